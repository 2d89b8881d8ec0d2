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
from itertools import chain, islice
from typing import NamedTuple

from jotto.deduction.everyday import Everyday
from jotto.deduction.explainer import narrate, refute
from jotto.deduction.findings import Clue, Finding, Known, Voice, plainest, support
from jotto.deduction.grid import Facts, first, union
from jotto.deduction.hints.counts import CASES, FEW_CODES, counts, few_codes
from jotto.deduction.hints.experiments import as_hint, best_experiment
from jotto.deduction.hints.facts import MOST_WORDS, in_parts, proved, word_count, worded
from jotto.deduction.hints.next_guess_tips import (
    building_a_guess,
    last_place,
    new_symbols,
    telling_apart,
)
from jotto.deduction.proof import QUICK_WORK, Proof
from jotto.deduction.techniques.order import DIRECT
from jotto.engine import Pool, Position
from jotto.engine.steps import Fact, Reasoning, Step, SymbolShare, Technique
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


class PlayerKnowledge(NamedTuple):
    """What the player has to go on besides the rows."""

    marks: Sequence[Fact] = ()
    """Their own notes, which are passed over but never trusted."""
    told: Sequence[Fact] = ()
    """The facts that earlier hints have proved."""
    nudged: Sequence[Fact] = ()
    topics: Sequence[str] = ()
    """The topics of earlier hints that proved no fact."""


def next_hint(
    position: Position,
    player: PlayerKnowledge,
    everyday: Everyday | None = None,
    *,
    puzzle: bool = False,
) -> list[Reasoning]:
    """Return the next hint, in one part or several.

    A puzzle gets only its proof, since any count would be its answer.
    """
    for hint in Coach(position, player, everyday, puzzle).hints():
        if not hint.topic or hint.topic not in player.topics:
            return in_parts(hint)
    raise AssertionError("the coach's last hint has no topic, so it is always given")


def _is_easy(proof: Reasoning) -> bool:
    """Say whether a proof is short, and ends with a step that a beginner could find."""
    last = proof.steps[-1]
    if last.technique is Technique.BULLS_OVERLAP:
        return False
    is_intricate = last.technique in INTRICATE and len(last.rows) > 2
    return word_count(proof.lines) <= MOST_WORDS and not is_intricate


def _is_short_enough(proof: Reasoning) -> bool:
    return word_count(proof.lines) <= LONGEST_IN_A_GAME


class Coach:
    """Lists the hints for one player in one position.

    Most of its methods yield one kind of hint. They are generators, so that the slower kinds are
    worked out only if the player has had all the hints before them.
    """

    def __init__(
        self, position: Position, player: PlayerKnowledge, everyday: Everyday | None, puzzle: bool
    ) -> None:
        self._position = position
        self._rules = position.rules
        self._player = player
        self._everyday = everyday.in_play(position.turns) if everyday else None
        self._is_puzzle = puzzle
        self._voice = Voice(position.rules)
        self._proof = Proof(position, QUICK_WORK if puzzle else QUICK_WORK // 4)
        self._grid = self._proof.grid
        self._refuted: dict[Fact, tuple[Step, ...]] = {}
        """Each of the player's marks that the rows refute, with the steps that do."""
        for mark in player.marks:
            if steps := refute(position, mark):
                self._refuted[mark] = steps
        self._proof.run_direct()

    def hints(self) -> Iterator[Reasoning]:
        """Yield every hint, the most useful first. The last is always there to be given."""
        if self._proof.conflict:
            yield Reasoning(("No secret fits these rows, so check their scores.",))
        yield from self._wrong_marks()
        yield from self._among_the_cases()
        if not self._is_puzzle:
            yield from last_place(self._rules, self._known)
        facts = [*self._next_steps(), *self._new_facts(self._proof.findings)]
        facts.sort(key=self._remoteness)
        yield from filter(_is_easy, facts)
        if self._is_puzzle:
            yield from chain(facts, self._suppositions(), self._word_sense())
        elif self._everyday and self._position.turns:
            yield from self._for_a_word_game(facts)
        elif self._position.turns:
            yield from self._for_a_code_game(facts)
        yield from self._all_letters()
        if not self._position.turns:
            yield from self._new_symbols()
        yield self._nothing_more()

    def _remoteness(self, hint: Reasoning) -> tuple[bool, bool, int]:
        """Return a key by which the proof nearest to the player's thoughts sorts first.

        A player's mind is on the last row. Once that has nearly every symbol, it is on the places.
        """
        last_guess, feedback = self._position.turns[-1]
        facts = hint.steps[-1].facts
        ignores_the_last_row = not any(fact.symbol in last_guess for fact in facts)
        wants_places = feedback.jots >= self._rules.length - 1
        lacks_places = wants_places and not any(fact.place for fact in facts)
        return ignores_the_last_row, lacks_places, word_count(hint.lines)

    def _among_the_cases(self) -> Iterator[Reasoning]:
        """Recall the few codes that an earlier hint listed, if the rows have left only one."""
        earlier = [topic for topic in self._player.topics if topic.startswith(CASES)]
        if earlier and len(self._codes) == 1:
            lead = f"The secret is {earlier[-1].removeprefix(CASES)}, as you were told."
            how = "Take each in turn for the secret. Only one of them gives every row its score."
            yield Reasoning((lead, how), topic=lead)

    def _for_a_word_game(self, facts: list[Reasoning]) -> Iterator[Reasoning]:
        """Yield the hints that come after the easy facts, where the secret is a word."""
        yield from self._all_letters()
        yield from self._counts(most_ways=FEW_CASES)
        if self._position.pool is not Pool.CODES:
            yield from self._word_sense()
        yield from self._no_word_fits()
        yield from self._what_to_play()
        yield from self._counts()
        yield from filter(_is_short_enough, facts)

    def _for_a_code_game(self, facts: list[Reasoning]) -> Iterator[Reasoning]:
        """Yield the hints that come after the easy facts, where the secret is digits or colours."""
        codes = self._codes
        building = building_a_guess(self._rules, self._known)
        yield from self._counts(most_ways=FEW_CASES)
        if len(codes) == 1:
            # The rows prove everything, so no experiment is needed.
            yield from islice(building, 1)
            yield from facts
            yield from self._suppositions()
        elif 1 < len(codes) <= FEW_CODES:
            # A list of the cases says all that a long argument could.
            yield from islice(building, 1 if len(codes) <= FEW_CASES else 2)
            yield from few_codes(self._rules, codes)
            yield telling_apart(self._rules, codes)
        else:
            yield from self._what_to_play()
            yield from self._counts()
            yield from filter(_is_short_enough, chain(facts, self._suppositions()))

    def _what_to_play(self) -> Iterator[Reasoning]:
        """Yield the ways to choose a guess. After a row that scored little, new symbols lead."""
        if self._position.turns[-1].feedback.jots <= 1:
            first_way = self._new_symbols()
            second_way = self._experiment()
        else:
            first_way = self._experiment()
            second_way = self._new_symbols()
        building = building_a_guess(self._rules, self._known)
        yield from first_way
        yield from islice(building, 1)
        yield from second_way
        yield from building

    def _new_symbols(self) -> Iterator[Reasoning]:
        """Yield advice to play untried symbols, while many secrets still fit."""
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
        rules = self._rules
        turns = self._position.turns
        if rules.limit and rules.limit - len(turns) <= LAST_ROWS:
            return
        fitting = self._candidates or []
        if self._everyday and len(fitting) <= FEW_WORDS:
            return
        inference = best_experiment(rules, self._known, self._suggestible, fitting)
        if not inference:
            return
        advice = None
        if self._everyday:
            question = inference.question
            having = sum(map(question.holds_of, fitting))
            advice = SymbolShare(question.symbol, having, len(fitting), question.place)
        yield replace(as_hint(rules, inference), advice=advice, topic=f"experiment {len(turns)}")

    @cached_property
    def _granted(self) -> Facts:
        """The facts that a proof may take as known.

        They are the player's unrefuted marks, what they were told, and what rows show at a glance.
        """
        grid = self._grid
        player = self._player
        marks = [mark for mark in player.marks if mark not in self._refuted]
        facts = [*marks, *player.told, *player.nudged]
        believed = union(map(grid.write, facts))
        obvious = union(self._at_a_glance(clue) for clue in self._proof.so_far.clues)
        return grid.implied(believed | obvious)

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
        """What the player knows that is sure to be true.

        Unlike `_granted`, it leaves out a mark that the rows do not prove, which may be a hunch.
        """
        grid = self._grid
        so_far = self._proof.so_far
        told = union(grid.write(fact) for fact in (*self._player.told, *self._player.nudged))
        proved_and_granted = so_far.known & self._granted
        not_bulls = grid.no(union(clue.places for clue in so_far.clues if clue.bulls == 0))
        return Known(grid, so_far.clues, proved_and_granted | grid.implied(told) | not_bulls)

    @cached_property
    def _candidates(self) -> list[str] | None:
        """The everyday words or the codes that fit the rows and the nudges; None if too many."""
        if self._everyday:
            codes = self._everyday.fitting(self._position.turns)
        else:
            if not countable(self._rules):
                return None
            codes = some_codes(self._position)
            if len(codes) >= MAX_SAMPLE:
                return None
        return [code for code in codes if all(fact.holds_of(code) for fact in self._player.nudged)]

    @property
    def _codes(self) -> Sequence[str]:
        """The codes that fit, in a game without words. It is empty if they are too many."""
        return () if self._everyday else self._candidates or ()

    def _wrong_marks(self) -> Iterator[Reasoning]:
        """Yield a hint for each of the player's marks that the rows refute."""
        for mark, steps in self._refuted.items():
            hint = worded(self._rules, steps, steps)
            conclusion, *reasons = hint.lines
            lead = f"Check your note on {self._voice.name(mark.symbol)}: {conclusion}"
            yield replace(hint, lines=(lead, *reasons), wrong=mark, topic=f"wrong {mark.as_json()}")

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
                yield from self._new_facts(steps, len(proof.findings))

    def _new_facts(self, findings: Sequence[Finding], start: int = 0) -> Iterator[Reasoning]:
        """Yield a proof for each finding from `start` on that is news to the player."""
        for index, finding in enumerate(findings[start:], start):
            news = self._news_in(finding)
            if news and not self._is_idle(finding):
                proof = [*findings[:index], finding._replace(gives=news)]
                yield proved(self._rules, proof, self._granted)

    def _news_in(self, finding: Finding) -> Facts:
        """Return what a finding newly settles: in, out, a place, or exactly how many times."""
        grid = self._grid
        after = self._granted | grid.implied(finding.gives)
        present = [copies for copies in grid.copies_of.values() if copies & after]
        # "No further copy" of a symbol that is in gives its exact number.
        no_further_copy = grid.no(union(first(copies & ~after) for copies in present))
        return finding.gives & ~self._granted & (grid.firm | no_further_copy)

    def _is_idle(self, finding: Finding) -> bool:
        """Say whether a finding is bookkeeping that puts no symbol in a place."""
        return finding.aside and not finding.gives & self._grid.place_cells

    def _suppositions(self) -> Iterator[Reasoning]:
        """Extend the proof by one supposition at a time, and yield what each shows."""
        proof = self._proof
        while not proof.only_details_left:
            start = len(proof.findings)
            if not proof.supposition():
                return
            proof.run_direct()
            yield from self._new_facts(proof.findings, start)

    def _word_sense(self) -> Iterator[Reasoning]:
        """Yield what follows from how words are spelled, where there is a reason to give.

        It stops short of arranging the letters, which would name the secret. A puzzle's solution
        may also rest on the dictionary's bare word, and so may its hints.
        """
        findings = self._proof.findings
        for finding in self._proof.word_sense():
            if finding.technique is Technique.ARRANGE:
                return
            for hint in self._new_facts(findings, len(findings) - 1):
                gives_no_reason = any("dictionary" in line for line in hint.lines)
                is_fit = (
                    self._is_puzzle if gives_no_reason else word_count(hint.lines) <= MOST_WORDS
                )
                if is_fit:
                    yield hint

    def _counts(self, most_ways: float = math.inf) -> Iterator[Reasoning]:
        """Yield the short counts that can be true in at most this many ways."""
        for ways, hint in counts(self._rules, self._known):
            if ways <= most_ways and word_count(hint.lines) <= MOST_WORDS:
                yield hint

    def _all_letters(self) -> Iterator[Reasoning]:
        """Point out that the player has every letter of the word, if they have."""
        known = self._known
        grid = self._grid
        if self._rules.vocabulary and known.symbols_found and not known.solved:
            letters = known.yes & grid.copy_cells
            lead = f"You have every letter: {self._voice.copies(letters)}."
            findings = self._proof.findings
            steps = narrate(self._rules, [findings[at] for at in support(grid, letters, findings)])
            rows = tuple(sorted({row for step in steps for row in step.rows}))
            how = "To see them in a new order, use :shuffle."
            yield Reasoning((lead, how), rows, steps, topic="letters")

    def _nothing_more(self) -> Reasoning:
        """Return the hint for a player who has had all the others."""
        if self._known.solved:
            return Reasoning(("You have every place. Put them together, and play it.",))
        lead = "You have had every hint for these rows."
        if self._is_puzzle or len(self._candidates or ()) == 1:
            lead = f"Only one {self._everyday.noun if self._everyday else 'code'} fits."
        return Reasoning(
            (lead, "Play your best idea, or ask for a :nudge about the secret itself.")
        )
