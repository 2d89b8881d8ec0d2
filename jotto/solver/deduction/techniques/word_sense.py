"""What holds of every legal word that fits, when the rows have said all that they can."""

import unicodedata
from collections.abc import Iterator
from functools import partial, reduce
from itertools import combinations
from operator import and_

from jotto.engine import Position
from jotto.engine.phrases import listed
from jotto.engine.prose import ordinal, sentences
from jotto.engine.steps import MOST_ROWS, Fact, Technique
from jotto.solver.deduction.grid import Facts, each, union
from jotto.solver.deduction.lexicon import Words, lexicon_of
from jotto.solver.deduction.notes import Clue, Finding, Notes
from jotto.solver.deduction.wording.voice import Voice

VOWELS = "aeiouyıæøœаеиоуыэюяαεηιουω"
Q_NEEDS_U = {Fact("u", least=1): Fact("q", least=1), Fact("q", most=0): Fact("u", most=0)}
"""Each fact that the rule can give, and the fact that it starts from."""
LATEST_ROWS = 10
"""How many unsettled rows are tried together."""


class WordSense:
    def __init__(self, position: Position, clues: tuple[Clue, ...]) -> None:
        self._position, self._lexicon = position, lexicon_of(position.rules)
        self._fitting = {clue: self._lexicon.fitting(clue) for clue in clues}
        self.words = reduce(and_, self._fitting.values(), self._lexicon.everything)
        """Those that fit every row."""

    def next(self, notes: Notes) -> Finding | None:
        if not self.words:
            return self._no_word(notes)
        return (notes.symbols_found and self.arrange(notes)) or self._every_word(notes)

    def arrange(self, notes: Notes, with_rows: bool = True) -> Finding | None:
        """The letters are A, C, E, N and R, and of the words that they make only CRANE fits."""
        if self.words.bit_count() != 1 or notes.solved:
            return None
        (word,) = self._lexicon.spell(self.words)
        gives = notes.grid.places_in(word)
        for clues, words in self._by_rows(notes, MOST_ROWS if with_rows else 0):
            if words == self.words:
                wording = partial(_arranged, word if self._position.may_name(word) else None)
                letters = notes.yes & notes.grid.copy_cells
                given = letters | self._premises(notes, clues, gives, letters)
                return Finding(Technique.ARRANGE, wording, clues, given, gives)
        return None

    def _every_word(self, notes: Notes) -> Finding | None:
        """A, I, O, U and Y are out, and every word that fits needs a vowel. So E is in.

        One fact at a time, and letters before places, so that the rest is left to the player.
        """
        grid, lexicon = notes.grid, self._lexicon
        letters, places = notes.open & grid.copy_cells, notes.open & grid.place_cells
        choices = [letters, self._q_without_u(notes), places]
        if lexicon.common(self.words, notes.open):
            # Something more is true. If it takes too many rows, striking letters out may help.
            choices.append(grid.no(letters & union(clue.copies for clue in notes.clues)))
        for facts in choices:
            if true := lexicon.common(self.words, facts):
                for clues, words in self._by_rows(notes):
                    if shown := lexicon.common(words, true):
                        return self._simplest(notes, clues, shown)
        return None

    def _q_without_u(self, notes: Notes) -> Facts:
        """That Q is out, if it has been played and U is out."""
        grid = notes.grid
        q, u = (grid.write(Fact(letter, least=1)) for letter in "qu")
        played = any(clue.copies & q for clue in notes.clues)
        return grid.no(q & notes.open) if played and u & notes.denied else 0

    def _simplest(self, notes: Notes, clues: tuple[Clue, ...], facts: Facts) -> Finding:
        findings = []
        for fact in each(facts):
            spelling = Q_NEEDS_U.get(notes.grid.read(fact))
            granted = notes.grid.write(spelling) & notes.known if spelling else 0
            given = granted | self._premises(notes, clues, fact, granted)
            findings.append(Finding(Technique.WORD_SENSE, _sensed, clues, given, fact))
        return min(findings, key=lambda finding: finding.given.bit_count())

    def _no_word(self, notes: Notes) -> Finding | None:
        for clues, words in self._by_rows(notes):
            if not words:
                given = self._premises(notes, clues, 0)
                return Finding(Technique.WORD_SENSE, _sensed, clues, given, 0)
        return None

    def _by_rows(
        self, notes: Notes, most_rows: int = MOST_ROWS
    ) -> Iterator[tuple[tuple[Clue, ...], Words]]:
        """The words that fit the notes and a few rows, for the fewest rows first."""
        noted = self._lexicon.holding(notes.grid.essential(notes.known))
        telling = [clue for clue, words in self._fitting.items() if noted & ~words]
        for count in range(most_rows + 1):
            for clues in combinations(telling[-LATEST_ROWS:], count):
                yield clues, reduce(and_, map(self._fitting.__getitem__, clues), noted)

    def _premises(
        self, notes: Notes, clues: tuple[Clue, ...], gives: Facts, granted: Facts = 0
    ) -> Facts:
        """Enough known facts to strike out every word that fits the rows but not `gives`."""
        lexicon = self._lexicon
        rivals = reduce(and_, map(self._fitting.__getitem__, clues), lexicon.holding(granted))
        rivals &= ~lexicon.holding(gives) if gives else rivals
        facts = notes.grid.essential(notes.known) | notes.yes
        holding = {fact: lexicon.holding(fact) for fact in each(facts)}
        premises = 0
        while rivals:
            best = min(holding, key=lambda fact: (rivals & holding[fact]).bit_count())
            premises, rivals = premises | best, rivals & holding[best]
        return premises


def is_vowel(symbol: str) -> bool:
    return symbol != "й" and unicodedata.normalize("NFD", symbol)[0] in VOWELS


def _fits(voice: Voice, finding: Finding, given: Facts) -> str:
    """For example " that fits this and row 2 (CRANE)"."""
    limits = ["this"] * bool(given) + [voice.row(clue) for clue in finding.clues]
    return f" that fits {listed(limits)}" * bool(limits)


def _sensed(voice: Voice, finding: Finding) -> str:
    known, fits = voice.state(finding.given), _fits(voice, finding, finding.given)
    if finding.conflict:
        return sentences(known, f"the dictionary has no word{fits}")
    return sentences(known, _reason(voice, finding, fits), voice.so(finding))


def _reason(voice: Voice, finding: Finding, fits: str) -> str:
    """A rule of spelling where one explains the fact, and otherwise the dictionary's word."""
    (fact,) = voice.read(finding.gives)
    name, given = voice.name(fact.symbol), voice.read(finding.given)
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
