"""Playing every secret: long searches, shared among processes and kept in checkpoints."""
