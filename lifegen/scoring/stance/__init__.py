"""Read what a text says of a value, for replies and passports alike. Start at `reader`."""
