"""What follows from a story: its answer keys."""
