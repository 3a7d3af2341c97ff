"""Facts that replace others."""
