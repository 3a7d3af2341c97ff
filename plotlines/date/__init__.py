"""Facts that must be placed in time."""
