"""In which words it is told."""
