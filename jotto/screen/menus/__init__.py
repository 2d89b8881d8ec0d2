"""The home screen and the pages that it leads to. None is loaded until it is wanted."""
