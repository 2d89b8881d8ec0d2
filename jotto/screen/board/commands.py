"""The commands that have a key of their own."""

from typing import NamedTuple


class Keyed(NamedTuple):
    shown: str
    label: str
    keys: tuple[str, ...]
    """The first is one that every layout has, and that no set of symbols can claim."""


KEYED = {
    ":hint": Keyed("!", "Hint", ("f2", "!")),
    ":clue": Keyed("#", "Clue", ("f5", "#", "№")),
    ":why": Keyed("=", "Why", ("=",)),
    ":skip": Keyed("^S", "Skip", ("ctrl+s",)),
    ":lesson": Keyed("^L", "Lesson", ("ctrl+l",)),
    ":dispute": Keyed("^D", "Dispute", ("ctrl+d",)),
    ":giveup": Keyed("^G", "Give up", ("f4", "ctrl+g")),
    ":strike": Keyed("-", "Strike row", ("f6", "-")),
    ":undo": Keyed("^Z", "Undo", ("ctrl+z", "ctrl+u")),
    ":assist": Keyed("*", "Assist", ("f3", "*")),
}
SPARE = (":giveup", ":strike", ":undo", ":assist")
"""A narrow footer leaves these to the list of commands."""
SLOW = (":hint", ":why", ":assist")
"""These change nothing that a key depends on, so typing goes on while they are worked out."""
QUESTIONS = {
    ":forfeit": "Spoil the round, because your secret broke the rules?",
    ":giveup": "Give up and see the secret?",
    ":dispute": "Dispute the scoring? If every row is right, that counts as giving up.",
}
