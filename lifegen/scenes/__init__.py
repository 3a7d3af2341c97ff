"""In what setting it is told: the jobs that people bring to an assistant, planned as data before any words."""
