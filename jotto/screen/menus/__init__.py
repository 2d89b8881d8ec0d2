"""Every page but the board. None is loaded until it is wanted."""
