"""Which guess to play: from one hint to a whole strategy."""
