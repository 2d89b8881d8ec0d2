"""Reading the word files that people really have."""
