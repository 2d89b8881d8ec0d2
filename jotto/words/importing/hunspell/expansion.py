"""The words that each entry of a Hunspell dictionary gives."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from jotto.budget import OutOfWorkError, Work
from jotto.engine import InputError
from jotto.words.importing.hunspell.affixes import (
    FIRST_STEPS,
    MAX_FORMS,
    MAX_HELD,
    MAX_STEPS,
    MAX_WORD,
    SHORTER,
    STEPS_AN_ENTRY,
    Affix,
    AffixFile,
    DicEntry,
    Flag,
    Flags,
    SpecialFlags,
    is_letters,
    read_affix_file,
    read_entries,
    too_many_forms,
)

NODE_STEPS = 50


class Trie(dict[str, "Trie"]):
    """A trie of conditions, which grows only along the words that are looked up.

    Take the suffixes -ies after [^aeiou]y, -s after [aeiou]y and -es after s, and read "pony" from
    its end. At the root all three are undecided. "y" leads to a node with the first two, and "n"
    to one where -ies fits and nothing is undecided. "tiny" then costs two look-ups, however many
    rules there are. A trie built in advance would need a branch for each letter outside [aeiou].
    """

    __slots__ = ("_depth", "_work", "fitting", "undecided")

    def __init__(self, affixes: Sequence[Affix], depth: int, work: Work) -> None:
        self.fitting = tuple(affix for affix in affixes if len(affix.condition) == depth)
        self.undecided = tuple(affix for affix in affixes if len(affix.condition) > depth)
        self._depth = depth
        self._work = work

    def __missing__(self, letter: str) -> "Trie":
        self._work.spend(NODE_STEPS + len(self.undecided))
        left = [affix for affix in self.undecided if affix.condition[self._depth].admits(letter)]
        child = self[letter] = Trie(left, self._depth + 1, self._work)
        return child


class Index:
    """The prefixes or the suffixes, in a trie for each class and each number of spare letters."""

    def __init__(
        self, affixes: Iterable[Affix], room_needed: Callable[[Affix], int], work: Work
    ) -> None:
        self._classes: dict[Flag, list[tuple[int, Affix]]] = defaultdict(list)
        for affix in affixes:
            self._classes[affix.flag].append((room_needed(affix), affix))
        self._work = work
        self._trie = cache(self._new_trie)
        self._tries = lru_cache(maxsize=20_000)(self._find_tries)
        self.among = lru_cache(maxsize=20_000)(self._among)

    def fitting(self, letters: str, flags: Flags, room: int) -> list[Affix]:
        """Return the affixes of these classes that fit a word.

        Its `letters` start at the affixed end.
        """
        found: list[Affix] = []
        steps = 1 + len(flags) // 16  # Even a cached look-up has to hash them.
        for node in self._tries(flags, room):
            found += node.fitting
            for letter in letters:
                if not node.undecided:
                    break
                node = node[letter]
                found += node.fitting
                steps += 1
        self._work.spend(steps + len(found))
        return found

    def _among(self, flags: Flags) -> Flags:
        """Return those of the flags that are classes of this index."""
        self._work.spend(len(flags))
        return "".join(filter(self._classes.__contains__, flags))

    def _find_tries(self, flags: Flags, room: int) -> tuple[Trie, ...]:
        self._work.spend(len(flags))
        tries = (self._trie(flag, room) for flag in flags if flag in self._classes)
        return tuple(trie for trie in tries if trie.fitting or trie.undecided)

    def _new_trie(self, flag: Flag, room: int) -> Trie:
        members = self._classes[flag]
        self._work.spend(NODE_STEPS + len(members))
        return Trie([affix for needed, affix in members if needed <= room], 0, self._work)


# Putting affixes on a stem.
#
# Hunspell takes a word apart into at most a prefix, a stem, an inner suffix and an outer one. We go
# the other way. Given drink/A, with -able/BU in class A, -s in B and un- in U:
#
#     drink + able              the stem has the flag A
#     drink + able + s          -able has B among its continuation classes
#     un + drink + able (+ s)   -able has U, though the stem does not: there is no "undrink"
#
# The prefix goes on last, because its condition applies to the word with its suffixes.
#
# Length bounds the search. An affix is tried only if the word has room for it, allowing for the
# most that later affixes could strip. So a stem of nine letters never meets most of Hungarian's
# suffixes when ten letters are wanted.

# The word, its prefix, its inner suffix and its outer one. A named tuple takes far longer to make.
Derivation = tuple[str, Affix | None, Affix | None, Affix | None]
Suffixed = tuple[str, None, Affix, Affix | None]


class Deriver:
    """Makes the words that affixes give from a stem."""

    def __init__(self, file: AffixFile, work: Work) -> None:
        self._work = work
        stripped = "".join(affix.strip for affix in file.prefixes + file.suffixes)
        self._removable = str.maketrans("", "", stripped + "".join(file.orthography.converted))
        prefixes = [affix for affix in file.prefixes if self.may_give_letters(affix.append)]
        suffixes = [affix for affix in file.suffixes if self.may_give_letters(affix.append)]
        by_suffix = _most_shrinkage(suffixes)
        after = cache(lambda flags: max((by_suffix[flag] for flag in flags), default=0))
        self._slack = max(_most_shrinkage(prefixes).values(), default=0)
        self._prefixes = Index(prefixes, lambda affix: affix.growth, work)
        self._outer = Index(suffixes, lambda affix: affix.growth, work)
        self._inner = Index(
            (affix for affix in suffixes if not affix.only_in_compound),
            lambda affix: affix.growth - after(affix.continuation),
            work,
        )
        self._continuations: dict[Flag, set[Flags]] = defaultdict(set)
        for prefix in prefixes:
            self._continuations[prefix.flag].add(self._inner.among(prefix.continuation))
        self._brought_by = lru_cache(maxsize=20_000)(self._suffix_classes_of)

    def may_give_letters(self, text: str) -> bool:
        """Say whether any word made with the text could be free of hyphens, digits and the like."""
        return text.isalpha() or is_letters(text.translate(self._removable))

    def derive(self, entry: DicEntry, longest: int) -> Iterator[Derivation]:
        """Yield every way to make a word of at most `longest` characters."""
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

    def with_prefix_only(self, entry: DicEntry, longest: int) -> Iterator[Derivation]:
        stem, flags = entry
        for prefix in self._prefixes.fitting(stem, flags, longest - len(stem)):
            if not (prefix.needs_affix or prefix.only_in_compound or prefix.circumfix):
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
        """Return the suffixes that some of these prefixes allow."""
        allowed: set[Flag] = set()
        for flag in prefix_classes:
            for continuation in self._continuations[flag]:
                self._work.spend(1 + len(continuation))
                allowed.update(continuation)
        return "".join(sorted(allowed))


def _most_shrinkage(affixes: Iterable[Affix]) -> dict[Flag, int]:
    """Return by how many letters each class can shorten a word."""
    most: dict[Flag, int] = defaultdict(int)
    for affix in affixes:
        most[affix.flag] = max(most[affix.flag], -affix.growth)
    return most


def _is_complete(flags: Flags, inner: Affix, outer: Affix | None) -> bool:
    """Say whether suffixes make a word without a prefix. Hunspell heeds no mark on an outer one."""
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


# Which words a dictionary forbids.
#
# Hunspell goes by the first reading of a word that it finds, and looks among the stems before it
# takes off any affix. So a forbidden "gos" overrules go + s, and a listed "news" overrules a
# forbidden new + s. Of two homonyms the earlier line decides, and of two derivations the one that
# Hunspell tries first.
#
# We differ in one thing: a forbidden line never gives a word. Hunspell accepts its stem if the
# homonyms before it all need an affix or a compound.

Rank = tuple[int, ...]
FIRST: Rank = ()
STAGES = {(True, False): 0, (False, False): 1, (False, True): 2, (True, True): 3}
"""The order of derivations, by whether they have a prefix and whether they have two suffixes."""


class Bans:
    """The words that a dictionary forbids, and the readings that they overrule."""

    def __init__(
        self, entries: Sequence[DicEntry], marks: SpecialFlags, deriver: Deriver, longest: int
    ) -> None:
        self.stems = _forbidden_stems(entries, marks)
        self.ranks = dict.fromkeys(self.stems, FIRST)  # Of each word's first bad reading.
        readings = (
            (derivation[0], _rank(derivation, place))
            for place, entry in enumerate(entries)
            for derivation in _bad_readings(entry, marks, deriver, longest)
        )
        for count, (word, rank) in enumerate(readings):
            if count >= MAX_HELD:
                raise too_many_forms(MAX_HELD)
            self.ranks[word] = min(rank, self.ranks.get(word, rank))

    def overrule(self, derivation: Derivation, place: int) -> bool:
        """Say whether a bad reading comes before this one, which is of the entry at `place`."""
        bad = self.ranks.get(derivation[0])
        return bad is not None and bad < _rank(derivation, place)


def _forbidden_stems(entries: Sequence[DicEntry], marks: SpecialFlags) -> frozenset[str]:
    suspects = {stem for stem, flags in entries if marks.forbidden in flags}
    first = {stem: flags for stem, flags in reversed(entries) if stem in suspects}
    return frozenset(stem for stem, flags in first.items() if marks.forbidden in flags)


def _bad_readings(
    entry: DicEntry, marks: SpecialFlags, deriver: Deriver, longest: int
) -> Iterator[Derivation]:
    if marks.only_in_compound in entry.flags:
        # Hunspell passes over such a stem when it takes off a suffix, but gives up after a prefix.
        yield from deriver.with_prefix_only(entry, longest)
    elif marks.forbidden in entry.flags:
        yield from deriver.derive(entry, longest)


def _rank(derivation: Derivation, place: int) -> Rank:
    """Return when Hunspell would try a derivation: a prefix, one suffix, two, then all three."""
    _, prefix, inner, outer = derivation
    stage = STAGES[prefix is not None, outer is not None]
    return (stage, *_turn(prefix), *_turn(outer), *_turn(inner), place)


def _turn(affix: Affix | None) -> Rank:
    """Return when Hunspell would try an affix: none, then the shorter, then the later line."""
    return (len(affix.append), -affix.line) if affix else (-1, 0)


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


def expand_entries(
    dic_lines: Iterable[str], aff_lines: Iterable[str], longest: int
) -> Iterator[Family]:
    """Yield a family for each entry, in order, with its forms of at most `longest` letters.

    Compounds are not generated. Two families may give the same word. Bytes that the encoding does
    not allow may be flags, so decode with errors="surrogateescape".
    """
    file = read_affix_file(aff_lines)
    entries = read_entries(dic_lines, file)
    try:
        expansion = Expansion(file, entries, longest)
        for place, entry in enumerate(entries):
            yield expansion.family(entry, place)
    except OutOfWorkError:
        raise InputError(f"its affixes combine in too many ways. {SHORTER}") from None


class Expansion:
    def __init__(self, file: AffixFile, entries: Sequence[DicEntry], longest: int) -> None:
        self._marks = file.marks
        self._orthography = file.orthography
        self._longest = longest
        self._longest_kept = file.orthography.longest_kept(longest)
        self._work = Work(FIRST_STEPS)
        self._forms_made = 0
        self._deriver = Deriver(file, self._work)
        self._bans = Bans(entries, file.marks, self._deriver, self._longest_kept)

    def family(self, entry: DicEntry, place: int) -> Family:
        """Return an entry's stem and forms. `place` is how far into the file the entry is."""
        stem = self._orthography.written(entry.stem)
        never_suggest = self._marks.never_suggest in entry.flags
        # A real dictionary spreads its work, so one that is far ahead of that is refused at once.
        self._work.allowed = min(MAX_STEPS, FIRST_STEPS + STEPS_AN_ENTRY * place)
        if self._marks.forbidden in entry.flags or self._marks.warned in entry.flags:
            return Family(stem, False, (), never_suggest, FORBIDDEN)
        if self._marks.only_in_compound in entry.flags:
            return Family(stem, False, (), never_suggest, COMPOUND_ONLY)
        forms = self._forms(entry, place, stem)
        flaw = self._flaw_of_stem(entry, place)
        return Family(stem, not flaw, forms, never_suggest, "" if forms else flaw)

    def _flaw_of_stem(self, entry: DicEntry, place: int) -> str:
        if entry.stem in self._bans.stems:
            return FORBIDDEN
        if self._marks.needs_affix not in entry.flags:
            return ""
        # French marks most stems so, and gives them an empty suffix that names their grammar.
        length = min(len(entry.stem), MAX_WORD)
        return "" if entry.stem in self._derived(entry, place, length) else AFFIX_ONLY

    def _forms(self, entry: DicEntry, place: int, stem: str) -> tuple[str, ...]:
        """Return the playable words that affixes make from an entry, apart from its stem."""
        if not entry.flags or not self._deriver.may_give_letters(entry.stem):
            return ()
        words = self._derived(entry, place, self._longest_kept)
        self._forms_made += len(words)
        if self._forms_made > MAX_FORMS:
            raise too_many_forms(MAX_FORMS)
        if self._orthography.backwards or self._orthography.converted:
            self._work.spend(sum(map(len, words)))
            words = dict.fromkeys(map(self._orthography.written, words))
        return tuple(
            word
            for word in words
            if 0 < len(word) <= self._longest and word != stem and is_letters(word)
        )

    def _derived(self, entry: DicEntry, place: int, longest: int) -> dict[str, None]:
        """Return the words that are not forbidden, as a set that keeps its order."""
        words: dict[str, None] = {}
        contested = self._bans.ranks
        for derivation in self._deriver.derive(entry, longest):
            word = derivation[0]
            if word not in contested or not self._bans.overrule(derivation, place):
                words[word] = None
                if len(words) > MAX_HELD:
                    raise too_many_forms(MAX_HELD)
        return words
