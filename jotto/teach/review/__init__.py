"""A finished game: `ratings` count, `verdicts` judge, and `comments` and `layout` tell."""
