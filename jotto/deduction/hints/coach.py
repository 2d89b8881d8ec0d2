"""Choosing the next hint. The coach lists all that it could say, and gives the first that is new.

The order is that of a person's own reasoning:

1. a note of the player's that the rows refute;
2. a fact that the rows prove, with its shortest proof;
3. the two or three cases that the rows leave;
4. an experiment to play, and what each score would prove;
5. how to choose a guess;
6. weaker counts and longer proofs.

A proof builds only on what the player has been shown. The coach never names a letter because few
words are left, since that gives the secret away and teaches nothing. Only a nudge does that.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain, islice, takewhile
from typing import NamedTuple

from jotto.deduction.everyday import Everyday
from jotto.deduction.explainer import narrate, refute
from jotto.deduction.findings import Clue, Finding, Known, Voice, plainest, support
from jotto.deduction.grid import Facts, first, union
from jotto.deduction.hints.counts import CASES, FEW_CODES, counts, few_codes
from jotto.deduction.hints.experiments import as_hint, best_lesson
from jotto.deduction.hints.facts import MOST_WORDS, in_parts, length, proved, worded
from jotto.deduction.hints.guessing import building_a_guess, last_place, new_symbols, telling_apart
from jotto.deduction.proof import QUICK_WORK, Proof
from jotto.deduction.techniques.order import DIRECT
from jotto.engine import Pool, Position
from jotto.engine.steps import Fact, Reasoning, SymbolShare, Technique
from jotto.solver import some_codes
from jotto.solver.candidates.pools import MAX_SAMPLE
from jotto.solver.limits import countable

FEW_CASES = 3
"""A count that can be true in no more ways than this comes before an experiment."""
FEW_WORDS = 6
"""With no more words left than this, a hint that leaned on them would give the secret away."""
LAST_ROWS = 2
"""With no more rows left than this, there is no time for an experiment."""
INTRICATE = (Technique.JOINED_ROWS, Technique.SPLIT_ROW, Technique.OVERLAP, Technique.LIST_THE_WAYS)
STEPS_OF_A_KIND = 8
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
    """Return the next hint, in one part or several.

    A puzzle gets only its proof, since any count would be its answer.
    """
    hints = Coach(position, heard, everyday, puzzle).hints()
    return in_parts(
        next(hint for hint in hints if not hint.topic or hint.topic not in heard.topics)
    )


def _is_easy(proof: Reasoning) -> bool:
    """Say whether a proof is short, and ends with a step that a beginner could find."""
    last = proof.steps[-1]
    if last.technique is Technique.BULLS_OVERLAP:
        return False
    is_intricate = last.technique in INTRICATE and len(last.rows) > 2
    return length(proof.lines) <= MOST_WORDS and not is_intricate


class Coach:
    def __init__(
        self, position: Position, heard: Heard, everyday: Everyday | None, puzzle: bool
    ) -> None:
        self._position = position
        self._rules = position.rules
        self._heard = heard
        self._everyday = everyday.in_play(position.turns) if everyday else None
        self._is_puzzle = puzzle
        self._voice = Voice(position.rules)
        self._proof = Proof(position, QUICK_WORK if puzzle else QUICK_WORK // 4)
        self._grid = self._proof.grid
        self._refuted = {mark: steps for mark in heard.marks if (steps := refute(position, mark))}
        list(self._proof.direct())

    def hints(self) -> Iterator[Reasoning]:
        """Yield every hint, the most useful first. The last is always there to be given."""
        if self._proof.conflict:
            yield Reasoning(("No secret fits these rows, so check their scores.",))
        yield from self._wrong_marks()
        yield from self._among_the_cases()
        if not self._is_puzzle:
            yield from last_place(self._rules, self._known)
        facts = sorted(
            [*self._next_steps(), *self._facts(self._proof.findings)], key=self._remoteness
        )
        yield from filter(_is_easy, facts)
        if self._is_puzzle:
            yield from chain(facts, self._suppositions(), self._word_sense())
        elif self._everyday and self._position.turns:
            yield from self._on_words(facts)
        elif self._position.turns:
            yield from self._on_codes(facts)
        yield from self._all_letters()
        if not self._position.turns:
            yield from self._new_symbols()
        yield self._nothing_more()

    def _remoteness(self, hint: Reasoning) -> tuple[bool, bool, int]:
        """Rank a proof. A player's mind is on the last row and, in the end, its places."""
        (last, feedback), facts = self._position.turns[-1], hint.steps[-1].facts
        wants_places = feedback.jots >= self._rules.length - 1
        is_apart = not any(fact.symbol in last for fact in facts)
        return is_apart, wants_places and not any(fact.place for fact in facts), length(hint.lines)

    def _among_the_cases(self) -> Iterator[Reasoning]:
        """Recall the few codes that an earlier hint listed, if the rows have left only one."""
        earlier = [topic for topic in self._heard.topics if topic.startswith(CASES)]
        if earlier and len(self._codes) == 1:
            lead = f"The secret is {earlier[-1].removeprefix(CASES)}, as you were told."
            how = "Take each in turn for the secret. Only one of them gives every row its score."
            yield Reasoning((lead, how), topic=lead)

    def _on_words(self, facts: list[Reasoning]) -> Iterator[Reasoning]:
        yield from self._all_letters()
        yield from self._counts(most_ways=FEW_CASES)
        if self._position.pool is not Pool.CODES:
            yield from self._word_sense()
        yield from self._no_word_fits()
        yield from self._what_to_play()
        yield from self._counts()
        yield from (hint for hint in facts if length(hint.lines) <= LONGEST_IN_A_GAME)

    def _on_codes(self, facts: list[Reasoning]) -> Iterator[Reasoning]:
        codes = self._codes
        if len(codes) == 1:  # The rows prove everything, so no experiment is needed.
            yield from self._counts(most_ways=FEW_CASES)
            yield from islice(building_a_guess(self._rules, self._known), 1)
            yield from chain(facts, self._suppositions())
            return
        yield from self._counts(most_ways=FEW_CASES)
        if 1 < len(codes) <= FEW_CODES:  # The cases say all that a long argument could.
            steps = 1 if len(codes) <= FEW_CASES else 2
            yield from islice(building_a_guess(self._rules, self._known), steps)
            yield from few_codes(self._rules, codes)
            yield telling_apart(self._rules, codes)
            return
        yield from self._what_to_play()
        yield from self._counts()
        for hints in facts, self._suppositions():
            yield from (hint for hint in hints if length(hint.lines) <= LONGEST_IN_A_GAME)

    def _what_to_play(self) -> Iterator[Reasoning]:
        """Yield the ways to choose a guess. After a row that scored little, new symbols lead."""
        ways = [self._experiment(), self._new_symbols()]
        if self._position.turns[-1].feedback.jots <= 1:
            ways.reverse()
        first, second = ways
        yield from first
        building = building_a_guess(self._rules, self._known)
        yield from islice(building, 1)
        yield from second
        yield from building

    def _new_symbols(self) -> Iterator[Reasoning]:
        if not self._is_puzzle and (self._candidates is None or len(self._candidates) > MANY):
            yield from new_symbols(self._rules, self._known, self._suggestible)

    def _no_word_fits(self) -> Iterator[Reasoning]:
        if self._candidates == []:
            lead = "No word in the dictionary fits, so look for a rarer one."
            yield Reasoning((lead, "Check an idea against each row in turn."), topic=lead)

    @cached_property
    def _suggestible(self) -> list[str] | None:
        """The words that a hint may offer. It is None where any code may be played."""
        if not self._everyday:
            return None
        return list(filter(self._position.may_name, self._everyday.suggestible))

    def _experiment(self) -> Iterator[Reasoning]:
        """Yield one experiment for this row, if any would tell something."""
        rules, turns = self._rules, self._position.turns
        if rules.limit and rules.limit - len(turns) <= LAST_ROWS:
            return
        fitting = self._candidates or []
        if self._everyday and len(fitting) <= FEW_WORDS:
            return
        if not (lesson := best_lesson(rules, self._known, self._suggestible, fitting)):
            return
        advice = None
        if self._everyday:
            question = lesson.question
            having = sum(map(question.holds_of, fitting))
            advice = SymbolShare(question.symbol, having, len(fitting), question.place)
        yield replace(as_hint(rules, lesson), advice=advice, topic=f"experiment {len(turns)}")

    @cached_property
    def _granted(self) -> Facts:
        """What the player takes to be so, with what a row shows at a glance."""
        grid, heard = self._grid, self._heard
        marks = (mark for mark in heard.marks if mark not in self._refuted)
        facts = union(map(grid.write, (*marks, *heard.told, *heard.nudged)))
        return grid.implied(facts | union(map(self._at_a_glance, self._proof.so_far.clues)))

    def _at_a_glance(self, clue: Clue) -> Facts:
        """Return what a row shows if it scored nothing or everything, or has only one symbol."""
        grid = self._grid
        if clue.jots == grid.length:
            return clue.copies | grid.no(grid.copy_cells & ~clue.copies)
        if not clue.jots or len(clue.symbols) == 1:
            scoring = first(clue.copies, clue.jots)
            return scoring | grid.no(clue.copies & ~scoring)
        return 0

    @cached_property
    def _known(self) -> Known:
        """What the player knows that is sure to be true, with what a row without bulls shows."""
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

    @property
    def _codes(self) -> Sequence[str]:
        """The codes that fit, in a game without words. It is empty if they are too many."""
        return () if self._everyday else self._candidates or ()

    def _wrong_marks(self) -> Iterator[Reasoning]:
        for mark, steps in self._refuted.items():
            hint = worded(self._rules, steps, steps)
            name, (conclusion, *reasons) = self._voice.name(mark.symbol), hint.lines
            lines = f"Check your note on {name}: {conclusion}", *reasons
            yield replace(hint, lines=lines, wrong=mark, topic=f"wrong {mark.as_json()}")

    def _next_steps(self) -> Iterator[Reasoning]:
        """Yield the facts that are one step from what the player knows.

        The whole proof takes its steps in the order of its techniques, and may go a long way round
        to a fact that this player can now see at once.
        """
        proof = self._proof
        if proof.conflict:
            return
        shown = Known(self._grid, proof.so_far.clues, proof.so_far.known & self._granted)
        for method in DIRECT:
            for finding in islice(method(shown), STEPS_OF_A_KIND):
                steps = [*proof.findings, plainest(shown, finding)]
                yield from self._facts(steps, len(proof.findings))

    def _facts(self, findings: Sequence[Finding], start: int = 0) -> Iterator[Reasoning]:
        """Yield the findings that settle something new: in, out, a place, or how many times."""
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
        """Yield what follows from how words are spelled, where there is a reason to give.

        It stops short of arranging the letters, which would name the secret. A puzzle's solution
        may also rest on the dictionary's bare word, and so may its hints.
        """
        findings, found = self._proof.findings, self._proof.word_sense()
        for _ in takewhile(lambda each: each.technique is not Technique.ARRANGE, found):
            for hint in self._facts(findings, len(findings) - 1):
                if not any("dictionary" in line for line in hint.lines):
                    if length(hint.lines) <= MOST_WORDS:
                        yield hint
                elif self._is_puzzle:
                    yield hint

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

    def _nothing_more(self) -> Reasoning:
        if self._known.solved:
            return Reasoning(("You have every place. Put them together, and play it.",))
        lead = "You have had every hint for these rows."
        if self._is_puzzle or len(self._candidates or ()) == 1:
            lead = f"Only one {self._everyday.noun if self._everyday else 'code'} fits."
        return Reasoning(
            (lead, "Play your best idea, or ask for a :nudge about the secret itself.")
        )
