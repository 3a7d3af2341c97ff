"""What can be true: attributes, their values, regions and people."""
