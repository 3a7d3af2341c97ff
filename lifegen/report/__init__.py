"""Datasets and runs, shown as HTML pages and in the terminal."""
