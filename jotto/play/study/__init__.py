"""Learning a list: the `spelling` game for one word, the `memory` of it, and a `sitting`."""
