"""What the turns prove and why, in steps that a person can follow. No secret is ever seen."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from jotto.engine import Position
from jotto.engine.prose import sentences, some
from jotto.engine.steps import Fact, Step, Technique
from jotto.solver.deduction.arguments import argument, with_asides
from jotto.solver.deduction.effort import TiredError
from jotto.solver.deduction.grid import Facts
from jotto.solver.deduction.proof import FULL_WORK, QUICK_WORK, Proof
from jotto.solver.deduction.techniques.suppositions import suppose
from jotto.solver.deduction.wording.narrator import Narrator, narrate
from jotto.solver.deduction.wording.voice import Voice


@dataclass(frozen=True)
class Explanation:
    steps: tuple[Step, ...]
    complete: bool
    """False if it stopped short, so that the turns may prove more."""
    conflict: Step | None = None
    """The last step, if the turns contradict each other. The others then only lead up to it."""


def explain(position: Position) -> Explanation:
    proof = Proof(position, FULL_WORK)
    findings = list(with_asides(proof.grid, proof.everything()))
    if not proof.conflict:
        return Explanation(narrate(position.rules, findings), not proof.stopped_short)
    *earlier, conflict = findings
    steps = narrate(position.rules, [*argument(proof.grid, conflict.given, earlier), conflict])
    return Explanation(steps, True, steps[-1])


def unfold(position: Position) -> Iterator[Step]:
    """The steps of `explain`, each worked out when it is asked for. A conflict ends them."""
    proof = Proof(position, FULL_WORK)
    return map(Narrator(position.rules).tell, with_asides(proof.grid, proof.everything()))


def refute(position: Position, fact: Fact) -> tuple[Step, ...]:
    """Why a fact is false, or nothing if the rows do not show that. No dictionary is used."""
    proof = Proof(position, QUICK_WORK)
    grid = proof.grid
    if not (mark := grid.write(fact)):
        return _against_the_rules(position, fact)
    goal = grid.opposite(mark)
    _prove(proof, goal)
    return narrate(position.rules, argument(grid, goal, proof.findings))


def _prove(proof: Proof, goal: Facts) -> None:
    """Go straight for one fact, and round about only if that fails."""
    for _ in proof.direct():
        if goal & proof.notes.known:
            return
    if proof.conflict or goal & proof.notes.denied:
        return
    with suppress(TiredError):
        if finding := suppose(proof.notes, goal, proof.effort):
            proof.add(finding)
        elif not proof.witnesses.find(proof.notes.adding(proof.grid.opposite(goal))):
            any(goal & proof.notes.known for _ in proof.logic())


def _against_the_rules(position: Position, fact: Fact) -> tuple[Step, ...]:
    rules = position.rules
    voice = Voice(rules)
    most = voice.grid.most_copies
    if fact.symbol not in rules.alphabet.symbols or (fact.least or 0) <= most:
        return ()
    limit = (
        f"has only {some(most, voice.unit)}" if rules.repeats else f"never repeats a {voice.noun}"
    )
    text = sentences(f"the secret {limit}")
    return (Step(1, Technique.COUNTING_COPIES, (), (), text, (Fact(fact.symbol, most=most),)),)
