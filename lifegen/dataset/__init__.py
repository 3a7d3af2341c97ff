"""Generating, saving, loading and verifying datasets."""
