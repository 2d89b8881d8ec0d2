"""Puzzles with one answer, and their grades."""
