"""Which words a dictionary forbids.

Hunspell goes by the first reading of a word that it finds, and looks among the stems before it
takes off any affix. So a forbidden "gos" overrules go + s, and a listed "news" overrules a
forbidden new + s. Of two homonyms the earlier line decides, and of two derivations the one that
Hunspell tries first.

We differ in one thing: a forbidden line never gives a word. Hunspell accepts its stem if the
homonyms before it all need an affix or a compound.
"""

from collections.abc import Iterator, Sequence

from jotto.words.hunspell import limits
from jotto.words.hunspell.affix_file import Marks
from jotto.words.hunspell.affixes import Affix
from jotto.words.hunspell.derivations import Derivation, Deriver
from jotto.words.hunspell.entries import Entry

Rank = tuple[int, ...]
FIRST: Rank = ()


class Bans:
    def __init__(
        self, entries: Sequence[Entry], marks: Marks, deriver: Deriver, longest: int
    ) -> None:
        self.stems = _forbidden_stems(entries, marks)
        self.ranks = dict.fromkeys(self.stems, FIRST)  # Of each word's first bad reading.
        readings = (
            (derivation[0], _rank(derivation, place))
            for place, entry in enumerate(entries)
            for derivation in _bad_readings(entry, marks, deriver, longest)
        )
        for count, (word, rank) in enumerate(readings):
            if count >= limits.MAX_HELD:
                raise limits.too_many_forms(limits.MAX_HELD)
            self.ranks[word] = min(rank, self.ranks.get(word, rank))

    def overrule(self, derivation: Derivation, place: int) -> bool:
        """Whether a bad reading comes before this one, which is of the entry at `place`."""
        bad = self.ranks.get(derivation[0])
        return bad is not None and bad < _rank(derivation, place)


def _forbidden_stems(entries: Sequence[Entry], marks: Marks) -> frozenset[str]:
    suspects = {stem for stem, flags in entries if marks.forbidden in flags}
    first = {stem: flags for stem, flags in reversed(entries) if stem in suspects}
    return frozenset(stem for stem, flags in first.items() if marks.forbidden in flags)


def _bad_readings(
    entry: Entry, marks: Marks, deriver: Deriver, longest: int
) -> Iterator[Derivation]:
    if marks.only_in_compound in entry.flags:
        # Hunspell passes over such a stem when it takes off a suffix, but gives up after a prefix.
        yield from deriver.with_prefix_only(entry, longest)
    elif marks.forbidden in entry.flags:
        yield from deriver.derive(entry, longest)


def _rank(derivation: Derivation, place: int) -> Rank:
    """Hunspell tries a prefix, then one suffix, then two suffixes, and then all three."""
    _, prefix, inner, outer = derivation
    stage = (3 if prefix else 2) if outer else (0 if prefix else 1)
    return (stage, *_turn(prefix), *_turn(outer), *_turn(inner), place)


def _turn(affix: Affix | None) -> Rank:
    """No affix comes first, then the shorter, and of two alike the later in the file."""
    return (len(affix.append), -affix.line) if affix else (-1, 0)
