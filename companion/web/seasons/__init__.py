"""A club's seasons and their champions."""
