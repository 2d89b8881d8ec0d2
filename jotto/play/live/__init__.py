"""Play between people at different machines, with no word of how their lines arrive."""
