"""What holds of every legal word that fits, when the rows have said all that they can."""

import unicodedata
from collections.abc import Iterator
from functools import lru_cache, partial, reduce
from itertools import combinations
from operator import and_

import numpy as np
from numpy.typing import NDArray

from jotto.deduction.findings import Clue, Finding, Known, Voice
from jotto.deduction.grid import Cells, Facts, each, grid_of, union
from jotto.engine import Position, Rules
from jotto.engine.steps import MOST_ROWS, Fact, Technique
from jotto.english import listed, ordinal, sentences

Words = int
"""A set of words, one bit for each. Their order differs from run to run, so nothing may use it."""


class Lexicon:
    """Every legal word of a game, indexed by cell so that a set of facts filters them at once."""

    def __init__(self, rules: Rules, words: frozenset[str]) -> None:
        self._grid = grid = grid_of(rules)
        self._text = "".join(words)
        self._having: dict[Cells, Words] = {}
        self.everything: Words = (1 << len(words)) - 1
        points = np.frombuffer(self._text.encode("utf-32-le"), "<u4").reshape(-1, grid.length)
        columns = np.ascontiguousarray(points.T)
        repeating = 0
        for symbol in grid.symbols:
            places = [_as_bits(flags) for flags in columns == ord(symbol)]
            at_least = self._at_least(places)
            self._having.update(zip(each(grid.places_of[symbol]), places, strict=True))
            self._having.update(zip(each(grid.copies_of[symbol]), at_least[1:], strict=False))
            repeating |= at_least[2]
        if not rules.repeats:
            self.everything &= ~repeating

    def holding(self, facts: Facts) -> Words:
        """Return the words of which all these facts are true."""
        grid = self._grid
        words = self.everything
        for cell in each(facts & grid.cells):
            words &= self._having[cell]
        for cell in each(grid.opposite(facts) & grid.cells):
            words &= ~self._having[cell]
        return words

    def fitting(self, clue: Clue) -> Words:
        words = self.everything & self._exactly(clue.jots, clue.copies)
        if clue.bulls is None:
            return words & ~self.holding(clue.places)
        return words & self._exactly(clue.bulls, clue.places)

    def common(self, words: Words, facts: Facts) -> Facts:
        """Return those of the facts that hold of all these words."""
        return sum(fact for fact in each(facts) if words & self.holding(fact) == words)

    def spell(self, words: Words) -> list[str]:
        length = self._grid.length
        ends = (word.bit_length() * length for word in each(words))
        return sorted(self._text[end - length : end] for end in ends)

    def _exactly(self, count: int, cells: Cells) -> Words:
        at_least = self._at_least([self._having[cell] for cell in each(cells)])
        return at_least[count] & ~at_least[count + 1] if count + 1 < len(at_least) else 0

    def _at_least(self, sets: list[Words]) -> list[Words]:
        """Return a list whose nth item is the words that are in at least n of the sets."""
        # The last item stays empty, so that a caller can always look one further.
        at_least = [self.everything] + [0] * (len(sets) + 1)
        for seen, words in enumerate(sets, 1):
            # Going downwards keeps one set from counting twice.
            for count in range(seen, 0, -1):
                at_least[count] |= at_least[count - 1] & words
        return at_least


def _as_bits(flags: NDArray[np.bool_]) -> Words:
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")


@lru_cache(maxsize=2)
def lexicon_of(rules: Rules) -> Lexicon:
    return Lexicon(rules, rules.vocabulary.guesses if rules.vocabulary else frozenset())


VOWELS = "aeiouyıæøœаеиоуыэюяαεηιουω"
Q_NEEDS_U = {Fact("u", least=1): Fact("q", least=1), Fact("q", most=0): Fact("u", most=0)}
"""Each fact that the rule can give, and the fact that it starts from."""
LATEST_ROWS = 10
"""How many unsettled rows are tried together."""


class WordSense:
    """Finds what the dictionary adds to logic in one position."""

    def __init__(self, position: Position, clues: tuple[Clue, ...]) -> None:
        self._position = position
        self._lexicon = lexicon_of(position.rules)
        self._fitting = {clue: self._lexicon.fitting(clue) for clue in clues}
        self.words = reduce(and_, self._fitting.values(), self._lexicon.everything)
        """Those that fit every row."""

    def next(self, so_far: Known) -> Finding | None:
        if not self.words:
            return self._no_word(so_far)
        return (so_far.symbols_found and self.arrange(so_far)) or self._every_word(so_far)

    def arrange(self, so_far: Known, with_rows: bool = True) -> Finding | None:
        """Name the one word that the known letters make, if only one fits.

        The letters are A, C, E, N and R, and of the words that they make only CRANE fits.
        """
        if self.words.bit_count() != 1 or so_far.solved:
            return None
        (word,) = self._lexicon.spell(self.words)
        gives = so_far.grid.places_in(word)
        for clues, words in self._by_rows(so_far, MOST_ROWS if with_rows else 0):
            if words == self.words:
                wording = partial(_arranged, word if self._position.may_name(word) else None)
                letters = so_far.yes & so_far.grid.copy_cells
                given = letters | self._premises(so_far, clues, gives, letters)
                return Finding(Technique.ARRANGE, wording, clues, given, gives)
        return None

    def _every_word(self, so_far: Known) -> Finding | None:
        """Find a fact that holds of every word that fits.

        A, I, O, U and Y are out, and every word that fits needs a vowel. So E is in.
        It gives one fact at a time, and letters before places, so as to leave the player the rest.
        """
        grid = so_far.grid
        lexicon = self._lexicon
        letters = so_far.open & grid.copy_cells
        places = so_far.open & grid.place_cells
        choices = [letters, self._q_without_u(so_far), places]
        if lexicon.common(self.words, so_far.open):
            # Something more is true. If it takes too many rows, striking letters out may help.
            choices.append(grid.no(letters & union(clue.copies for clue in so_far.clues)))
        for facts in choices:
            if true := lexicon.common(self.words, facts):
                for clues, words in self._by_rows(so_far):
                    if shown := lexicon.common(words, true):
                        return self._simplest(so_far, clues, shown)
        return None

    def _q_without_u(self, so_far: Known) -> Facts:
        """Return the fact that Q is out, if it has been played and U is out."""
        grid = so_far.grid
        q, u = (grid.write(Fact(letter, least=1)) for letter in "qu")
        played = any(clue.copies & q for clue in so_far.clues)
        return grid.no(q & so_far.open) if played and u & so_far.denied else 0

    def _simplest(self, so_far: Known, clues: tuple[Clue, ...], facts: Facts) -> Finding:
        findings = []
        for fact in each(facts):
            spelling = Q_NEEDS_U.get(so_far.grid.read(fact))
            granted = so_far.grid.write(spelling) & so_far.known if spelling else 0
            given = granted | self._premises(so_far, clues, fact, granted)
            findings.append(Finding(Technique.WORD_SENSE, _sensed, clues, given, fact))
        return min(findings, key=lambda finding: finding.given.bit_count())

    def _no_word(self, so_far: Known) -> Finding | None:
        for clues, words in self._by_rows(so_far):
            if not words:
                given = self._premises(so_far, clues, 0)
                return Finding(Technique.WORD_SENSE, _sensed, clues, given, 0)
        return None

    def _by_rows(
        self, so_far: Known, most_rows: int = MOST_ROWS
    ) -> Iterator[tuple[tuple[Clue, ...], Words]]:
        """Yield the words that fit what is known and a few rows, for the fewest rows first."""
        noted = self._lexicon.holding(so_far.grid.essential(so_far.known))
        telling = [clue for clue, words in self._fitting.items() if noted & ~words]
        for count in range(most_rows + 1):
            for clues in combinations(telling[-LATEST_ROWS:], count):
                yield clues, reduce(and_, map(self._fitting.__getitem__, clues), noted)

    def _premises(
        self, so_far: Known, clues: tuple[Clue, ...], gives: Facts, granted: Facts = 0
    ) -> Facts:
        """Choose enough known facts to strike out every word that fits the rows but not `gives`."""
        lexicon = self._lexicon
        rivals = reduce(and_, map(self._fitting.__getitem__, clues), lexicon.holding(granted))
        if gives:
            rivals &= ~lexicon.holding(gives)
        facts = so_far.grid.essential(so_far.known) | so_far.yes
        holding = {fact: lexicon.holding(fact) for fact in each(facts)}
        premises = 0
        while rivals:
            best = min(holding, key=lambda fact: (rivals & holding[fact]).bit_count())
            premises = premises | best
            rivals = rivals & holding[best]
        return premises


def is_vowel(symbol: str) -> bool:
    return symbol != "й" and unicodedata.normalize("NFD", symbol)[0] in VOWELS


def _fits(voice: Voice, finding: Finding, given: Facts) -> str:
    """Word the limits on a word, to follow a noun: " that fits this and row 2 (CRANE)"."""
    limits = (["this"] if given else []) + [voice.row(clue) for clue in finding.clues]
    return f" that fits {listed(limits)}" if limits else ""


def _sensed(voice: Voice, finding: Finding) -> str:
    known = voice.state(finding.given)
    fits = _fits(voice, finding, finding.given)
    if finding.conflict:
        return sentences(known, f"the dictionary has no word{fits}")
    return sentences(known, _reason(voice, finding, fits), voice.so(finding))


def _reason(voice: Voice, finding: Finding, fits: str) -> str:
    """Explain a fact by a rule of spelling if one applies, and otherwise by the dictionary."""
    (fact,) = voice.read(finding.gives)
    name = voice.name(fact.symbol)
    given = voice.read(finding.given)
    out = {known.symbol for known in given if known.most == 0}
    if fact.least == 1 and set(filter(is_vowel, voice.grid.symbols)) - out == {fact.symbol}:
        return f"every word{fits} needs a vowel, and only {name} is left"
    if Q_NEEDS_U.get(fact) in given:
        return f"in every word{fits}, Q needs a U"
    if fact.most == 0:
        return f"no word in the dictionary{fits} has {name} in it"
    if fact.place:
        return f"every word in the dictionary{fits} has {name} in the {ordinal(fact.place)} place"
    return f"every word in the dictionary{fits} has {voice.copies(finding.gives)} in it"


def _arranged(word: str | None, voice: Voice, finding: Finding) -> str:
    letters = finding.given & voice.grid.copy_cells
    named = f": {voice.code(word)}" if word else ""
    if letters.bit_count() < voice.rules.length:
        only = f"the dictionary has only one word{_fits(voice, finding, finding.given)}"
        return sentences(voice.state(finding.given), only + named)
    limits = finding.given ^ letters
    spelled = Voice(voice.rules).copies(letters)
    only = f"those letters make only one word{_fits(voice, finding, limits)}"
    return sentences(f"the {voice.unit}s are {spelled}", voice.state(limits), only + named)
