"""Turning a language, a spelling list or somebody's own words into a dictionary."""
