"""Facts that a memory must keep."""
