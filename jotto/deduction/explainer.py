"""What the turns prove and why, in steps that a person can follow. No secret is ever seen."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from jotto.budget import OutOfWorkError
from jotto.deduction.findings import (
    Finding,
    Voice,
    argument,
    sources,
    stating,
    with_asides,
)
from jotto.deduction.grid import Facts, each, first, grid_of
from jotto.deduction.proof import FULL_WORK, QUICK_WORK, Proof
from jotto.deduction.techniques.suppositions import suppose
from jotto.engine import Position, Rules
from jotto.engine.steps import MOST_ROWS, Fact, Step, Technique
from jotto.english import counted_in_words, sentences


class _Told(NamedTuple):
    finding: Finding
    id: int
    dictionary: bool = False


class Narrator:
    """Turns findings into numbered steps with sentences. Each may use the ones before it."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._grid = grid_of(rules)
        self._ids = count(1)
        self._told: list[_Told] = []

    def tell(self, finding: Finding) -> Step:
        return self._tell(finding, self._told)

    def _tell(self, finding: Finding, told: list[_Told]) -> Step:
        """Make the step for a finding, and add it to those that are `told`."""
        grid = self._grid
        step_id = next(self._ids)
        supplied = sources(grid, finding.given, [earlier.finding for earlier in told])
        used = [told[index] for index in supplied]
        worded = finding._replace(given=self._as_told(finding.given, used))
        voice = Voice(self._rules, finding.clues)

        # The steps inside a supposition may also use the fact that is supposed.
        inside = [*told, _Told(finding._replace(gives=finding.supposed), step_id)]
        inner_steps = tuple(self._tell(inner, inside) for inner in finding.inner)
        rows = _rows_within(inner_steps) or tuple(sorted(clue.row for clue in finding.clues))
        is_about_words = finding.technique in (Technique.WORD_SENSE, Technique.ARRANGE)
        rests_on_words = is_about_words or any(earlier.dictionary for earlier in used)
        step = Step(
            id=step_id,
            technique=finding.technique,
            rows=rows,
            uses=tuple(earlier.id for earlier in used),
            text=finding.wording(voice, worded),
            facts=tuple(voice.read(grid.essential(finding.gives))),
            dictionary=rests_on_words,
            suppose=grid.read(finding.supposed) if finding.supposed else None,
            steps=inner_steps,
            conflict=finding.conflict,
        )
        told.append(_Told(finding, step_id, step.dictionary))
        return step

    def _as_told(self, given: Facts, used: Sequence[_Told]) -> Facts:
        """Restate reasons as earlier steps gave them: "4 is out" for "4 is not first"."""
        grid = self._grid
        for barred in each(given & grid.no(grid.place_cells)):
            said = (stating(grid, earlier.finding.gives, barred) for earlier in used)
            given = given & ~barred | first(next(filter(None, said)))
        return given


def _rows_within(steps: Sequence[Step]) -> tuple[int, ...]:
    """Return the rows of a supposition's steps, or as many as it may cite of the last ones."""
    rows = dict.fromkeys(row for step in reversed(steps) for row in step.rows)
    return tuple(sorted(list(rows)[:MOST_ROWS]))


def narrate(rules: Rules, findings: Sequence[Finding]) -> tuple[Step, ...]:
    return tuple(map(Narrator(rules).tell, findings))


@dataclass(frozen=True)
class Explanation:
    """Every step that some rows lead to."""

    steps: tuple[Step, ...]
    complete: bool
    """False if it stopped short, so that the turns may prove more."""
    conflict: Step | None = None
    """The last step, if the turns contradict each other. The others then only lead up to it."""


def explain(position: Position) -> Explanation:
    """Work out all that a position's rows prove, as steps."""
    proof = Proof(position, FULL_WORK)
    findings = list(with_asides(proof.grid, proof.everything()))
    if not proof.conflict:
        return Explanation(narrate(position.rules, findings), not proof.stopped_short)
    *earlier, conflict = findings
    steps = narrate(position.rules, [*argument(proof.grid, conflict.given, earlier), conflict])
    return Explanation(steps, True, steps[-1])


def unfold(position: Position) -> Iterator[Step]:
    """Return the steps of `explain`, each worked out when it is asked for. A conflict ends them."""
    proof = Proof(position, FULL_WORK)
    return map(Narrator(position.rules).tell, with_asides(proof.grid, proof.everything()))


def refute(position: Position, fact: Fact) -> tuple[Step, ...]:
    """Return the steps that show a fact to be false, if the rows do. No dictionary is used."""
    proof = Proof(position, QUICK_WORK)
    grid = proof.grid
    mark = grid.write(fact)
    if not mark:
        return _against_the_rules(position, fact)
    goal = grid.opposite(mark)
    _prove(proof, goal)
    return narrate(position.rules, argument(grid, goal, proof.findings))


def _prove(proof: Proof, goal: Facts) -> None:
    """Extend a proof until it reaches one fact, by the shortest way that works."""
    for _ in proof.direct():
        if goal & proof.so_far.known:
            return
    if proof.conflict or goal & proof.so_far.denied:
        return
    with suppress(OutOfWorkError):
        if finding := suppose(proof.so_far, goal, proof.work):
            proof.add(finding)
        elif not proof.witnesses.find(proof.so_far.adding(proof.grid.opposite(goal))):
            # No code has the opposite, so the full logic will come to the goal in the end.
            for _ in proof.logic():
                if goal & proof.so_far.known:
                    return


def _against_the_rules(position: Position, fact: Fact) -> tuple[Step, ...]:
    """Return the one step that refutes a fact which the rules themselves forbid."""
    rules = position.rules
    voice = Voice(rules)
    most = voice.grid.most_copies
    if fact.symbol not in rules.alphabet.symbols or (fact.least or 0) <= most:
        return ()
    limit = (
        f"has only {counted_in_words(most, voice.unit)}"
        if rules.repeats
        else f"never repeats a {voice.noun}"
    )
    text = sentences(f"the secret {limit}")
    return (Step(1, Technique.COUNTING_COPIES, (), (), text, (Fact(fact.symbol, most=most),)),)
