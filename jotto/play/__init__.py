"""The modes, and each activity as lines in and events out."""
