"""Playing with no server: what a phone is given for that, and what it sends afterwards."""
