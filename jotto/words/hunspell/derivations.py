"""Putting affixes on a stem.

Hunspell takes a word apart into at most a prefix, a stem, an inner suffix and an outer one. We go
the other way. Given drink/A, with -able/BU in class A, -s in B and un- in U:

    drink + able              the stem has the flag A
    drink + able + s          -able has B among its continuation classes
    un + drink + able (+ s)   -able has U, though the stem does not: there is no "undrink"

The prefix goes on last, because its condition applies to the word with its suffixes.

Length bounds the search. An affix is tried only if the word has room for it, allowing for the most
that later affixes could strip. So a stem of nine letters never meets most of Hungarian's suffixes
when ten letters are wanted.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache

from jotto.words.hunspell.affix_file import AffixFile
from jotto.words.hunspell.affixes import Affix
from jotto.words.hunspell.entries import Entry
from jotto.words.hunspell.flags import Flag, Flags
from jotto.words.hunspell.index import Index
from jotto.words.hunspell.limits import Budget
from jotto.words.hunspell.orthography import is_letters

# The word, its prefix, its inner suffix and its outer one. A named tuple takes far longer to make.
Derivation = tuple[str, Affix | None, Affix | None, Affix | None]
Suffixed = tuple[str, None, Affix, Affix | None]


class Deriver:
    def __init__(self, file: AffixFile, budget: Budget) -> None:
        self._budget = budget
        stripped = "".join(affix.strip for affix in file.prefixes + file.suffixes)
        self._removable = str.maketrans("", "", stripped + "".join(file.orthography.converted))
        prefixes = [affix for affix in file.prefixes if self.may_give_letters(affix.append)]
        suffixes = [affix for affix in file.suffixes if self.may_give_letters(affix.append)]
        by_suffix = _most_shrinkage(suffixes)
        after = cache(lambda flags: max((by_suffix[flag] for flag in flags), default=0))
        self._slack = max(_most_shrinkage(prefixes).values(), default=0)
        self._prefixes = Index(prefixes, lambda affix: affix.growth, budget)
        self._outer = Index(suffixes, lambda affix: affix.growth, budget)
        self._inner = Index(
            (affix for affix in suffixes if not affix.only_in_compound),
            lambda affix: affix.growth - after(affix.continuation),
            budget,
        )
        self._continuations: dict[Flag, set[Flags]] = defaultdict(set)
        for prefix in prefixes:
            self._continuations[prefix.flag].add(self._inner.among(prefix.continuation))
        self._brought_by = lru_cache(maxsize=20_000)(self._suffix_classes_of)

    def may_give_letters(self, text: str) -> bool:
        """False if every word made with the text would have a hyphen, a digit or the like."""
        return text.isalpha() or is_letters(text.translate(self._removable))

    def derive(self, entry: Entry, longest: int) -> Iterator[Derivation]:
        """Every way to make a word of at most `longest` characters."""
        yield from self.with_prefix_only(entry, longest)
        prefix_classes = self._prefixes.among(entry.flags)
        classes = entry.flags + self._brought_by(prefix_classes)
        for suffixed in self._suffixed(entry.stem, classes, longest + self._slack):
            word, _, inner, outer = suffixed
            if len(word) <= longest and _is_complete(entry.flags, inner, outer):
                yield suffixed
            allowed = prefix_classes
            if inner.continuation:
                allowed += self._prefixes.among(inner.continuation)
            if outer and outer.continuation:
                allowed += self._prefixes.among(outer.continuation)
            if allowed:
                for prefix in self._prefixes.fitting(word, allowed, longest - len(word)):
                    if _go_together(entry.flags, prefix, inner, outer):
                        yield prefix.append + word[len(prefix.strip) :], prefix, inner, outer

    def with_prefix_only(self, entry: Entry, longest: int) -> Iterator[Derivation]:
        stem, flags = entry
        for prefix in self._prefixes.fitting(stem, flags, longest - len(stem)):
            if not (prefix.needs_affix or prefix.only_in_compound):
                yield prefix.append + stem[len(prefix.strip) :], prefix, None, None

    def _suffixed(self, stem: str, classes: Flags, longest: int) -> Iterator[Suffixed]:
        for inner in self._inner.fitting(stem[::-1], classes, longest - len(stem)):
            word = stem[: len(stem) - len(inner.strip)] + inner.append
            if len(word) <= longest:
                yield word, None, inner, None
            if inner.continuation:
                room = longest - len(word)
                for outer in self._outer.fitting(word[::-1], inner.continuation, room):
                    yield word[: len(word) - len(outer.strip)] + outer.append, None, inner, outer

    def _suffix_classes_of(self, prefix_classes: Flags) -> Flags:
        """The suffixes that some of these prefixes allow."""
        allowed: set[Flag] = set()
        for flag in prefix_classes:
            for continuation in self._continuations[flag]:
                self._budget.spend(1 + len(continuation))
                allowed.update(continuation)
        return "".join(sorted(allowed))


def _most_shrinkage(affixes: Iterable[Affix]) -> dict[Flag, int]:
    """By how many letters each class can shorten a word."""
    most: dict[Flag, int] = defaultdict(int)
    for affix in affixes:
        most[affix.flag] = max(most[affix.flag], -affix.growth)
    return most


def _is_complete(flags: Flags, inner: Affix, outer: Affix | None) -> bool:
    """Whether suffixes make a word without a prefix. Hunspell heeds no mark on an outer one."""
    return inner.flag in flags and not inner.circumfix and not (inner.needs_affix and not outer)


def _go_together(flags: Flags, prefix: Affix, inner: Affix, outer: Affix | None) -> bool:
    if not prefix.cross_product or (outer and not outer.cross_product):
        return False
    if outer and prefix.flag in outer.continuation:
        return _is_complete(flags, inner, outer)
    if not outer and (prefix.only_in_compound or (prefix.needs_affix and inner.needs_affix)):
        return False
    return (
        inner.cross_product
        and inner.circumfix == prefix.circumfix
        and (inner.flag in flags or inner.flag in prefix.continuation)
        and (prefix.flag in flags or prefix.flag in inner.continuation)
    )
