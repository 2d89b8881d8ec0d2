"""The words that each entry gives."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from jotto.words.hunspell import limits
from jotto.words.hunspell.affix_file import AffixFile, read_affix_file
from jotto.words.hunspell.bans import Bans
from jotto.words.hunspell.derivations import Deriver
from jotto.words.hunspell.entries import Entry, read_entries
from jotto.words.hunspell.orthography import is_letters

FORBIDDEN = "forbidden"
COMPOUND_ONLY = "only part of compounds"
AFFIX_ONLY = "only a stem for affixes"


class Family(NamedTuple):
    """One line of the .dic file, and the words that it gives."""

    stem: str  # As written, with its capitals, after OCONV and IGNORE.
    is_word: bool  # Whether the stem stands alone as a word, whatever its length and characters.
    forms: Sequence[str]  # The other words made from it by affixes: letters only, and not too long.
    never_suggest: bool
    flaw: str  # Why the line gives no word, worded to follow "is", or "" if it gives one.


def families(dic_lines: Iterable[str], aff_lines: Iterable[str], longest: int) -> Iterator[Family]:
    """A family for each entry, in order, with its forms of at most `longest` letters.

    Compounds are not generated. Two families may give the same word. Bytes that the encoding does
    not allow may be flags, so decode with errors="surrogateescape".
    """
    file = read_affix_file(aff_lines)
    entries = read_entries(dic_lines, file)
    expansion = Expansion(file, entries, longest)
    for place, entry in enumerate(entries):
        yield expansion.family(entry, place)


class Expansion:
    def __init__(self, file: AffixFile, entries: Sequence[Entry], longest: int) -> None:
        self._marks = file.marks
        self._orthography = file.orthography
        self._longest = longest
        self._longest_kept = file.orthography.longest_kept(longest)
        self._budget = limits.Budget()
        self._deriver = Deriver(file, self._budget)
        self._bans = Bans(entries, file.marks, self._deriver, self._longest_kept)

    def family(self, entry: Entry, place: int) -> Family:
        stem = self._orthography.written(entry.stem)
        never_suggest = self._marks.never_suggest in entry.flags
        if self._marks.forbidden in entry.flags:
            return Family(stem, False, (), never_suggest, FORBIDDEN)
        if self._marks.only_in_compound in entry.flags:
            return Family(stem, False, (), never_suggest, COMPOUND_ONLY)
        forms = self._forms(entry, place, stem)
        flaw = self._flaw_of_stem(entry, place)
        return Family(stem, not flaw, forms, never_suggest, "" if forms else flaw)

    def _flaw_of_stem(self, entry: Entry, place: int) -> str:
        if entry.stem in self._bans.stems:
            return FORBIDDEN
        if self._marks.needs_affix not in entry.flags:
            return ""
        # French marks most stems so, and gives them an empty suffix that names their grammar.
        length = min(len(entry.stem), limits.MAX_WORD)
        return "" if entry.stem in self._derived(entry, place, length) else AFFIX_ONLY

    def _forms(self, entry: Entry, place: int, stem: str) -> tuple[str, ...]:
        if not entry.flags or not self._deriver.may_give_letters(entry.stem):
            return ()
        words = self._derived(entry, place, self._longest_kept)
        self._budget.count(len(words))
        if self._orthography.backwards or self._orthography.converted:
            self._budget.spend(sum(map(len, words)))
            words = dict.fromkeys(map(self._orthography.written, words))
        return tuple(
            word
            for word in words
            if 0 < len(word) <= self._longest and word != stem and is_letters(word)
        )

    def _derived(self, entry: Entry, place: int, longest: int) -> dict[str, None]:
        """The words that are not forbidden, as a set that keeps its order."""
        words: dict[str, None] = {}
        contested = self._bans.ranks
        for derivation in self._deriver.derive(entry, longest):
            word = derivation[0]
            if word not in contested or not self._bans.overrule(derivation, place):
                words[word] = None
                if len(words) > limits.MAX_HELD:
                    raise limits.too_many_forms(limits.MAX_HELD)
        return words
