"""Puzzles on paper, as a web page or a PDF, with the answers apart."""
