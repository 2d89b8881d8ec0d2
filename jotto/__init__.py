"""Word and number Bulls and Cows and Mastermind on one engine."""

__version__ = "1.0.0"
