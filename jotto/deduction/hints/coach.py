"""Choosing the next hint: the first in order of use that the player has not had."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain, filterfalse, takewhile
from typing import NamedTuple

from jotto.deduction.everyday import Everyday
from jotto.deduction.explainer import narrate, refute
from jotto.deduction.findings import LONG_LIST, Clue, Finding, Known, Voice, support
from jotto.deduction.grid import Facts, first, union
from jotto.deduction.hints.advice import Adviser, advised, near_miss
from jotto.deduction.hints.counts import CASES, FEW_CODES, counts, few_codes, few_sets
from jotto.deduction.hints.facts import MOST_WORDS, in_parts, length, proved, worded
from jotto.deduction.proof import QUICK_WORK, Proof
from jotto.deduction.techniques.word_sense import is_vowel
from jotto.engine import Pool, Position
from jotto.engine.steps import Fact, Reasoning, Technique
from jotto.english import agree, listed, number, sentences, some
from jotto.solver import some_codes
from jotto.solver.candidates.pools import MAX_SAMPLE
from jotto.solver.limits import countable

TELLING = 4
"""A count that can be true in no more ways than this comes before advice."""
VERY_FEW = 3
"""With no more codes than this left, naming them beats any argument."""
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
        if self._everyday and self._position.turns and not self._is_puzzle:
            yield from self._adviser.on_a_near_miss(self._position.turns[-1])
        yield from self._among_the_cases()
        if not (self._everyday or self._is_puzzle) and 1 < len(self._candidates or ()) <= VERY_FEW:
            yield from (*few_codes(self._rules, self._candidates or ()), self._nothing_more())
        found = filterfalse(self._only_confirms, self._facts(self._proof.findings))
        facts = sorted(found, key=self._remoteness)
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

    def _only_confirms(self, hint: Reasoning) -> bool:
        """Whoever has been told which letter of a row is wrong is already keeping the others."""
        guess = self._position.turns[-1].guess
        return near_miss(guess) in self._heard.topics and all(
            fact.holds_of(guess) for fact in hint.steps[-1].facts
        )

    def _remoteness(self, hint: Reasoning) -> tuple[bool, bool, int]:
        """A player's mind is on the last row, and once that is nearly right, on its places."""
        (last, feedback), facts = self._position.turns[-1], hint.steps[-1].facts
        wants_places = feedback.jots >= self._rules.length - 1
        is_apart = not any(fact.symbol in last for fact in facts)
        return is_apart, wants_places and not any(fact.place for fact in facts), length(hint.lines)

    def _among_the_cases(self) -> Iterator[Reasoning]:
        """The few codes that an earlier hint listed, if the rows since have left only one."""
        earlier = [topic for topic in self._heard.topics if topic.startswith(CASES)]
        if earlier and len(self._candidates or ()) == 1:
            lead = f"The secret is {earlier[-1].removeprefix(CASES)}, as you were told."
            how = "Take each in turn for the secret. Only one of them gives every row its score."
            yield Reasoning((lead, how), topic=lead)

    def _on_words(self, facts: list[Reasoning]) -> Iterator[Reasoning]:
        """A long argument is no help with a word, where the dictionary gives a shorter one."""
        if self._position.pool is not Pool.CODES:
            yield from filter(self._finds_a_letter, map(self._by_the_dictionary, facts))
            yield from self._word_sense()
        yield from self._all_letters()
        yield from self._adviser.on_words(self._heard.topics)
        yield from self._counts()

    def _finds_a_letter(self, hint: Reasoning) -> bool:
        """The dictionary's word alone is worth having for a new letter or a place, and no less."""
        return any(
            (fact.place and fact.there)
            or (fact.least and not advised(fact.symbol, self._heard.topics))
            for fact in hint.steps[-1].facts
        )

    def _on_codes(self, facts: list[Reasoning]) -> Iterator[Reasoning]:
        codes = self._candidates or ()
        yield from few_codes(self._rules, codes)
        if 1 < len(codes) <= FEW_CODES:  # The cases say all that an argument could.
            return
        yield from self._counts(most_ways=TELLING) if len(codes) != 1 else ()
        yield from few_sets(self._rules, codes)
        if len(codes) != 1:
            yield from chain(self._adviser.on_codes() if codes else (), self._counts())
        longest = math.inf if len(codes) == 1 else LONGEST_IN_A_GAME
        for hints in facts, self._suppositions():
            yield from (hint for hint in hints if length(hint.lines) <= longest)

    @property
    def _adviser(self) -> Adviser:
        candidates, nudged = self._candidates or (), bool(self._heard.nudged)
        return Adviser(self._voice, self._known, self._granted, candidates, self._everyday, nudged)

    @cached_property
    def _granted(self) -> Facts:
        """What the player takes to be so, with what a row shows at a glance."""
        grid, heard = self._grid, self._heard
        marks = (mark for mark in heard.marks if mark not in self._refuted)
        facts = union(map(grid.write, (*marks, *heard.told, *heard.nudged)))
        return grid.implied(facts | union(map(self._at_a_glance, self._proof.so_far.clues)))

    def _at_a_glance(self, clue: Clue) -> Facts:
        """A row that scored nothing, that has just the right symbols, or that has only one."""
        grid = self._grid
        if clue.jots == grid.length:
            return clue.copies | grid.no(grid.copy_cells & ~clue.copies)
        if not clue.jots or len(clue.symbols) == 1:
            scoring = first(clue.copies, clue.jots)
            return scoring | grid.no(clue.copies & ~scoring)
        return 0

    @property
    def _known(self) -> Known:
        """As much of that as is sure to be true, with what a row without bulls shows."""
        grid, so_far = self._grid, self._proof.so_far
        sure = grid.implied(union(map(grid.write, (*self._heard.told, *self._heard.nudged))))
        plain = grid.no(union(clue.places for clue in so_far.clues if clue.bulls == 0))
        return Known(grid, so_far.clues, so_far.known & self._granted | sure | plain)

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
                elif self._is_puzzle or self._finds_a_letter(hint):
                    yield self._by_the_dictionary(hint)

    def _by_the_dictionary(self, hint: Reasoning) -> Reasoning:
        reason = "That is true of every word in the dictionary that fits the rows."
        return replace(hint, lines=(hint.lines[0], reason))

    def _counts(self, most_ways: float = math.inf) -> Iterator[Reasoning]:
        for ways, hint in counts(self._rules, self._known):
            if ways <= most_ways and length(hint.lines) <= MOST_WORDS:
                yield hint

    def _all_letters(self) -> Iterator[Reasoning]:
        known, grid = self._known, self._grid
        if self._rules.vocabulary and known.symbols_found and not known.solved:
            letters = known.yes & grid.copy_cells
            lead = f"You have every letter: {self._voice.copies(letters)}."
            findings = self._proof.findings
            steps = narrate(self._rules, [findings[at] for at in support(grid, letters, findings)])
            rows = tuple(sorted({row for step in steps for row in step.rows}))
            how = "To see them in a new order, use :shuffle."
            yield Reasoning((lead, how), rows, steps, topic="letters")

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
        if not self._everyday and 1 < len(codes := self._candidates or ()) <= FEW_CODES:
            lead = f"The rows cannot tell the {number(len(codes))} codes apart"
            offer = f"Play {min(codes)}, and cross off each that would have scored it otherwise"
        if self._is_puzzle or len(self._candidates or ()) == 1:
            lead = f"Only one {'everyday word' if self._everyday else 'code'} fits"
            offer = "Check an idea against each row in turn"
        return Reasoning((f"{lead}.", f"{offer}, or ask for a :nudge about the secret itself."))
