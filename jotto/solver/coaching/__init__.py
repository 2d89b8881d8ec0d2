"""What a review says beyond its counts: how good a guess was, what it missed, and par."""
