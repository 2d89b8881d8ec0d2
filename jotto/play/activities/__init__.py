"""What there is to play, each as an immutable state that takes a line and gives events."""
