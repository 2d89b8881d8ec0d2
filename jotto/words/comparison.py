"""Comparing two dictionaries, or one dictionary before and after a rebuild."""

from typing import NamedTuple

from jotto.words.contents import GuessOnlyReason
from jotto.words.dictionary import PlayableDictionary
from jotto.words.glosses import NO_GLOSS

GUESS = "guess"
LENT = "lent"
"""The role of a guess that came from a base, and is no part of the maker's own list."""


class Difference(NamedTuple):
    """What a second dictionary has that a first does not. Shorter words come first."""

    added: list[str]
    removed: list[str]
    changed: dict[str, tuple[str, str]]
    """A word's role before and after. A role is "guess" or a secret's first level."""
    explained: list[str]
    """Words that both have, but with other entries or meanings."""


def compare(old: PlayableDictionary, new: PlayableDictionary) -> Difference:
    """Compare two dictionaries as a player meets them, with the changes made to each."""
    difference = Difference([], [], {}, [])
    for length in sorted({*old.lengths(), *new.lengths()}):
        before = _roles(old, length)
        after = _roles(new, length)
        was = old.glosses_with_changes(length)
        now = new.glosses_with_changes(length)
        for word in sorted(before.keys() | after.keys()):
            old_role = before.get(word)
            new_role = after.get(word)
            if old_role == new_role:
                if was.get(word, NO_GLOSS) != now.get(word, NO_GLOSS):
                    difference.explained.append(word)
            elif old_role is None or (old_role == LENT and new_role):
                difference.added.append(word)
            elif new_role is None or new_role == LENT:
                difference.removed.append(word)
            else:
                difference.changed[word] = old_role, new_role
    return difference


def _roles(dictionary: PlayableDictionary, length: int) -> dict[str, str]:
    words = dictionary.words(length)
    added = dictionary.changes().of_length(length).added
    roles = dict.fromkeys([*words, *added], GUESS)
    if dictionary.manifest.base:
        for why in GuessOnlyReason.BASE, GuessOnlyReason.BLOCKED:
            roles |= dict.fromkeys(words.others.get(why, ()), LENT)
    for word, level in dictionary.entry_levels(length).items():
        roles[word] = level.value if level else GUESS
    return roles
