"""The pages around the board: any menu or form, home, the statistics and a friend's reply."""
