"""Choosing the next hint: the first in order of use that the player has not had."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain, takewhile
from typing import NamedTuple

from jotto.deduction.everyday import Everyday
from jotto.deduction.explainer import refute
from jotto.deduction.findings import LONG_LIST, Finding, Known, Voice
from jotto.deduction.grid import Facts, first, union
from jotto.deduction.hints.advice import Adviser
from jotto.deduction.hints.counts import FEW_CODES, counts, few_codes, few_sets
from jotto.deduction.hints.facts import MOST_WORDS, in_parts, length, proved, worded
from jotto.deduction.proof import QUICK_WORK, Proof
from jotto.deduction.techniques.word_sense import is_vowel
from jotto.engine import Pool, Position
from jotto.engine.steps import Fact, Reasoning, Technique
from jotto.english import agree, listed, sentences, some
from jotto.solver import some_codes
from jotto.solver.candidates.pools import MAX_SAMPLE
from jotto.solver.limits import countable

MANY = 12
"""With more candidates than this, it pays to test new symbols."""
LONGEST_IN_A_GAME = 3 * MOST_WORDS
"""While several codes fit, another guess tells more than a longer argument would."""


class Heard(NamedTuple):
    """What the player has to go on besides the rows."""

    marks: Sequence[Fact] = ()
    """Their own notes, which are passed over but never trusted."""
    told: Sequence[Fact] = ()
    nudged: Sequence[Fact] = ()
    topics: Sequence[str] = ()


def next_hint(
    position: Position, heard: Heard, everyday: Everyday | None = None, *, puzzle: bool = False
) -> list[Reasoning]:
    """In one part or several. A puzzle gets only its proof, since any count would be its answer."""
    hints = Coach(position, heard, everyday, puzzle).hints()
    return in_parts(
        next(hint for hint in hints if not hint.topic or hint.topic not in heard.topics)
    )


class Coach:
    def __init__(
        self, position: Position, heard: Heard, everyday: Everyday | None, puzzle: bool
    ) -> None:
        self._position, self._heard, self._everyday = position, heard, everyday
        self._rules, self._is_puzzle = position.rules, puzzle
        self._voice = Voice(position.rules)
        self._proof = Proof(position, QUICK_WORK if puzzle else QUICK_WORK // 4)
        self._grid = self._proof.grid
        self._refuted = {mark: steps for mark in heard.marks if (steps := refute(position, mark))}
        list(self._proof.direct())

    def hints(self) -> Iterator[Reasoning]:
        """All of them, the most useful first. The last is always there to be given."""
        if self._proof.conflict:
            yield Reasoning(("No secret fits these rows, so check their scores.",))
        yield from self._wrong_marks()
        facts = sorted(self._facts(self._proof.findings), key=lambda hint: length(hint.lines))
        yield from (hint for hint in facts if length(hint.lines) <= MOST_WORDS)
        if self._is_puzzle:
            yield from chain(facts, self._suppositions(), self._word_sense())
        elif self._everyday and self._position.turns:
            yield from self._on_words(facts)
        elif self._position.turns:
            yield from self._on_codes(facts)
        yield from self._all_letters()
        yield from self._what_to_try()
        yield self._nothing_more()

    def _on_words(self, facts: list[Reasoning]) -> Iterator[Reasoning]:
        """A long argument is no help with a word, where the dictionary gives a shorter one."""
        if self._position.pool is not Pool.CODES:
            yield from filter(_finds_a_letter, map(self._by_the_dictionary, facts))
            yield from self._word_sense()
        yield from self._all_letters()
        yield from self._adviser.on_words(self._heard.topics)
        yield from self._counts()

    def _on_codes(self, facts: list[Reasoning]) -> Iterator[Reasoning]:
        codes = self._candidates or ()
        yield from few_codes(self._rules, codes)
        if 1 < len(codes) <= FEW_CODES:  # The cases say all that an argument could.
            return
        longest = math.inf if len(codes) == 1 else LONGEST_IN_A_GAME
        yield from self._counts()
        yield from few_sets(self._rules, codes)
        for hints in facts, self._suppositions():
            yield from (hint for hint in hints if length(hint.lines) <= longest)
        yield from self._adviser.on_codes() if len(codes) > 1 else ()

    @property
    def _adviser(self) -> Adviser:
        candidates, nudged = self._candidates or (), bool(self._heard.nudged)
        return Adviser(self._voice, self._known, self._granted, candidates, self._everyday, nudged)

    @cached_property
    def _granted(self) -> Facts:
        """What the player takes to be so, with what a row without bulls shows at a glance."""
        grid, heard, clues = self._grid, self._heard, self._proof.so_far.clues
        marks = (mark for mark in heard.marks if mark not in self._refuted)
        plain = union(clue.places if clue.jots else clue.copies for clue in clues if not clue.bulls)
        if self._rules.jots:
            plain = union(clue.copies for clue in clues if not clue.jots)
        facts = union(map(grid.write, (*marks, *heard.told, *heard.nudged)))
        return grid.implied(facts | grid.no(plain))

    @property
    def _known(self) -> Known:
        """As much of that as is sure to be true."""
        grid, so_far = self._grid, self._proof.so_far
        sure = grid.implied(union(map(grid.write, (*self._heard.told, *self._heard.nudged))))
        return Known(grid, so_far.clues, so_far.known & self._granted | sure)

    @cached_property
    def _candidates(self) -> list[str] | None:
        """The everyday words or the codes that fit the rows and the nudges; None if too many."""
        if self._everyday:
            codes = self._everyday.fitting(self._position.turns)
        elif not countable(self._rules) or len(codes := some_codes(self._position)) >= MAX_SAMPLE:
            return None
        return [code for code in codes if all(fact.holds_of(code) for fact in self._heard.nudged)]

    def _wrong_marks(self) -> Iterator[Reasoning]:
        for mark, steps in self._refuted.items():
            hint = worded(self._rules, steps, steps)
            name, (conclusion, *reasons) = self._voice.name(mark.symbol), hint.lines
            lines = f"Check your note on {name}: {conclusion}", *reasons
            yield replace(hint, lines=lines, wrong=mark, topic=f"wrong {mark.as_json()}")

    def _facts(self, findings: Sequence[Finding], start: int = 0) -> Iterator[Reasoning]:
        """Those that settle something new: in, out, a place, or exactly how many times."""
        grid, granted = self._grid, self._granted
        for index, finding in enumerate(findings[start:], start):
            after = granted | grid.implied(finding.gives)
            present = (copies for copies in grid.copies_of.values() if copies & after)
            exact = grid.no(union(first(copies & ~after) for copies in present))
            news = finding.gives & ~granted & (grid.firm | exact)
            if news and not self._is_idle(finding):
                yield proved(
                    self._rules, [*findings[:index], finding._replace(gives=news)], granted
                )

    def _is_idle(self, finding: Finding) -> bool:
        """Bookkeeping is worth telling only while it brings the player nearer to the secret."""
        return finding.aside and not finding.gives & self._grid.place_cells

    def _suppositions(self) -> Iterator[Reasoning]:
        proof = self._proof
        while not proof.only_details_left:
            start = len(proof.findings)
            if not proof.supposition():
                return
            list(proof.direct())
            yield from self._facts(proof.findings, start)

    def _word_sense(self) -> Iterator[Reasoning]:
        """It stops short of arranging the letters, which would name the secret."""
        findings, found = self._proof.findings, self._proof.word_sense()
        for _ in takewhile(lambda each: each.technique is not Technique.ARRANGE, found):
            for hint in self._facts(findings, len(findings) - 1):
                has_reason = not any("dictionary" in line for line in hint.lines)
                if has_reason and length(hint.lines) <= MOST_WORDS:
                    yield hint
                elif self._is_puzzle or _finds_a_letter(hint):
                    yield self._by_the_dictionary(hint)

    def _by_the_dictionary(self, hint: Reasoning) -> Reasoning:
        reason = "That is true of every word in the dictionary that fits the rows."
        return replace(hint, lines=(hint.lines[0], reason))

    def _counts(self) -> Iterator[Reasoning]:
        hints = counts(self._rules, self._known)
        return (hint for hint in hints if length(hint.lines) <= MOST_WORDS)

    def _all_letters(self) -> Iterator[Reasoning]:
        known = self._known
        if self._rules.vocabulary and known.symbols_found and not known.solved:
            letters = self._voice.copies(known.yes & self._grid.copy_cells)
            lines = (
                f"You have every letter: {letters}.",
                "To see them in a new order, use :shuffle.",
            )
            yield Reasoning(lines, topic="letters")

    def _what_to_try(self) -> Iterator[Reasoning]:
        voice, known, noun = self._voice, self._known, self._voice.noun
        played = union(clue.copies for clue in known.clues)
        untried = voice.symbols(self._proof.so_far.open & self._grid.first_copies & ~played)
        if self._is_puzzle or not untried or len(self._candidates or ()) in range(1, MANY + 1):
            return
        vowels = list(filter(is_vowel, untried)) if self._rules.vocabulary else []
        lead = f"next, test {voice.names(untried, 'or')}"
        reason = f"you have not tried {agree(len(untried), 'it', 'them')} yet"
        if not played:
            lead, reason = f"open with different {noun}s", "that tests the most at once"
        elif len(untried) > LONG_LIST:
            lead = f"next, play {noun}s that you have not tried"
            among = f", among them {listed(map(voice.name, vowels))}" if vowels else ""
            reason = f"{some(len(untried), noun)} are left{among}"
        yield Reasoning((sentences(lead), sentences(reason)), topic=lead)

    def _nothing_more(self) -> Reasoning:
        if self._known.solved:
            return Reasoning(("You have every place. Put them together, and play it.",))
        lead, offer = "There is nothing more to point out", "Play a guess"
        if self._is_puzzle or len(self._candidates or ()) == 1:
            lead = f"Only one {'everyday word' if self._everyday else 'code'} fits"
            offer = "Check an idea against each row in turn"
        return Reasoning((f"{lead}.", f"{offer}, or ask for a :nudge about the secret itself."))


def _finds_a_letter(hint: Reasoning) -> bool:
    """That the dictionary rules out one more letter is little help, beside advice."""
    return any(fact.least or (fact.place and fact.there) for fact in hint.steps[-1].facts)
