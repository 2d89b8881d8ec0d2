"""What the turns prove, and how to say it."""
