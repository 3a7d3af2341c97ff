"""Errors, options, and the rows of a dataset."""
