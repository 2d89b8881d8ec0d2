"""Dictionaries: their format, and building them."""
