"""Every page but the board."""
