"""What a single cell says, for every step: a value, a date or a heading."""

# How many answers to remember: a line is looked at several times, and may have 16,384 cells.
REMEMBERED = 1 << 15
