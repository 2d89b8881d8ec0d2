"""What the turns prove and why: the `explainer`, its `techniques`, and `puzzles` made with it."""
