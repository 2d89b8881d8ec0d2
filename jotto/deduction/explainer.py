"""What the turns prove and why, in steps that a person can follow. No secret is ever seen."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import IntEnum
from itertools import combinations, count
from typing import NamedTuple

from jotto.budget import OutOfWorkError
from jotto.deduction.findings import (
    LONG_LIST,
    Finding,
    Known,
    Voice,
    argument,
    sources,
    stating,
    support,
    with_asides,
)
from jotto.deduction.grid import Facts, each, first, grid_of, union
from jotto.deduction.proof import FULL_WORK, QUICK_WORK, Proof
from jotto.deduction.techniques.suppositions import size, suppose
from jotto.deduction.techniques.word_sense import is_vowel
from jotto.engine import Pool, Position, Rules
from jotto.engine.steps import MOST_ROWS, Fact, Step, Technique
from jotto.english import agree, listed, number, ordinal, sentences, some


class _Told(NamedTuple):
    finding: Finding
    id: int
    dictionary: bool = False


class Narrator:
    """Tells findings in turn. Each may use the ones told before it."""

    def __init__(self, rules: Rules) -> None:
        self._rules, self._grid = rules, grid_of(rules)
        self._ids = count(1)
        self._told: list[_Told] = []

    def tell(self, finding: Finding) -> Step:
        return self._tell(finding, self._told)

    def _tell(self, finding: Finding, told: list[_Told]) -> Step:
        grid, step_id = self._grid, next(self._ids)
        supplied = sources(grid, finding.given, [earlier.finding for earlier in told])
        used = [told[index] for index in supplied]
        worded = finding._replace(given=self._as_told(finding.given, used))
        voice = Voice(self._rules, finding.clues)
        inside = [*told, _Told(finding._replace(gives=finding.supposed), step_id)]
        steps = tuple(self._tell(inner, inside) for inner in finding.inner)
        step = Step(
            id=step_id,
            technique=finding.technique,
            rows=_rows_within(steps) or tuple(sorted(clue.row for clue in finding.clues)),
            uses=tuple(earlier.id for earlier in used),
            text=finding.wording(voice, worded),
            facts=tuple(voice.read(grid.essential(finding.gives))),
            dictionary=finding.technique in (Technique.WORD_SENSE, Technique.ARRANGE)
            or any(earlier.dictionary for earlier in used),
            suppose=grid.read(finding.supposed) if finding.supposed else None,
            steps=steps,
            conflict=finding.conflict,
        )
        told.append(_Told(finding, step_id, step.dictionary))
        return step

    def _as_told(self, given: Facts, used: Sequence[_Told]) -> Facts:
        """With "4 is out" for "4 is not first", if that is what the earlier step said."""
        grid = self._grid
        for barred in each(given & grid.no(grid.place_cells)):
            said = (stating(grid, earlier.finding.gives, barred) for earlier in used)
            given = given & ~barred | first(next(filter(None, said)))
        return given


def _rows_within(steps: Sequence[Step]) -> tuple[int, ...]:
    """The rows of a supposition's steps, or as many as it may cite of the last ones."""
    rows = dict.fromkeys(row for step in reversed(steps) for row in step.rows)
    return tuple(sorted(list(rows)[:MOST_ROWS]))


def narrate(rules: Rules, findings: Sequence[Finding]) -> tuple[Step, ...]:
    return tuple(map(Narrator(rules).tell, findings))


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
        if goal & proof.so_far.known:
            return
    if proof.conflict or goal & proof.so_far.denied:
        return
    with suppress(OutOfWorkError):
        if finding := suppose(proof.so_far, goal, proof.work):
            proof.add(finding)
        elif not proof.witnesses.find(proof.so_far.adding(proof.grid.opposite(goal))):
            any(goal & proof.so_far.known for _ in proof.logic())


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


SHORT = 6
"""The size of an argument that a beginner can hold in mind."""
READ_BACK = (Technique.NOTHING_SCORED, Technique.NO_BULLS)
PLAIN_TO_SEE = (Technique.NO_BULLS, Technique.NO_MORE_COWS)


@dataclass(frozen=True)
class NextStep:
    steps: tuple[Step, ...]
    """A step after the steps that it needs. Their ids, and those in `uses`, are `explain`'s."""
    stopped_short: bool
    """Whether the search gave up. If so, to have no step does not mean that nothing follows."""
    minor: bool = False
    """Whether it is only a detail, which helps less than advice on what to test."""


class _Worth(IntEnum):
    """The best first."""

    INSIGHT = 0
    OBVIOUS = 1
    LABOURED = 2
    NARROWING = 3
    WORD_SENSE = 4
    DETAIL = 5
    TRIVIA = 6


def next_step(position: Position, known: Collection[Fact] = ()) -> NextStep:
    """The most useful step beyond what is known. What is known is skipped, but never trusted."""
    proof = Proof(position, QUICK_WORK)
    grid = proof.grid
    granted = grid.implied(union(map(grid.write, known)))
    findings: list[Finding] = []
    best: tuple[_Worth, int, list[int]] | None = None
    for enough in _stages(proof):
        findings = list(with_asides(grid, proof.findings))
        best = min(_choices(proof.so_far, findings, granted), default=None)
        if best and best[0] <= enough:
            break
    if not best:
        return NextStep((), proof.stopped_short)
    worth, _, needed = best
    steps = narrate(position.rules, findings[: needed[-1] + 1])
    return NextStep(
        tuple(steps[index] for index in needed), proof.stopped_short, worth >= _Worth.DETAIL
    )


def _stages(proof: Proof) -> Iterator[_Worth]:
    """Advance the proof. Before each costly search, give the worth that makes it needless."""
    list(proof.direct())
    yield _Worth.INSIGHT
    details = _Worth.TRIVIA if proof.position.pool is Pool.CODES else _Worth.NARROWING
    while proof.supposition():
        list(proof.direct())
        yield details if proof.only_details_left else _Worth.LABOURED
    list(proof.word_sense())
    yield _Worth.TRIVIA


def _choices(
    so_far: Known, findings: list[Finding], granted: Facts
) -> Iterator[tuple[_Worth, int, list[int]]]:
    """Each finding that has news: its worth, its size, and the indexes of its argument."""
    grid = so_far.grid
    sensed = False
    for index, finding in enumerate(findings):
        sensed |= finding.technique in (Technique.WORD_SENSE, Technique.ARRANGE)
        if finding.aside or not (news := finding.gives & ~granted):
            continue
        needed = [*support(grid, finding.given, findings[:index], granted), index]
        load = sum(size(findings[step]) for step in needed)
        worth = _Worth.WORD_SENSE if sensed else _worth(so_far, finding, news, load)
        yield worth, load, needed


def _worth(so_far: Known, finding: Finding, news: Facts, load: int) -> _Worth:
    grid = so_far.grid
    if news & grid.firm:
        if finding.technique in READ_BACK:
            return _Worth.OBVIOUS
        return _Worth.INSIGHT if load <= SHORT else _Worth.LABOURED
    present = (symbol for symbol, copies in grid.copies_of.items() if copies & so_far.yes)
    if news & grid.about(present) and load <= SHORT:
        return _Worth.NARROWING
    return _Worth.DETAIL if finding.technique in PLAIN_TO_SEE else _Worth.TRIVIA


def what_to_test(position: Position) -> str:
    proof = Proof(position, QUICK_WORK // 2)
    list(proof.logic())
    voice, so_far = Voice(position.rules), proof.so_far
    if proof.conflict:
        return sentences("no secret fits these rows, so check their scores before you guess again")
    if so_far.solved:
        return sentences("the rows settle every place, so there is nothing left to test")
    if not so_far.clues:
        return sentences(f"open with different {voice.noun}s, to test as many as you can at once")
    if so_far.symbols_found:
        return _places(voice, so_far)
    untried = _untried(voice, so_far)
    unsure = (so_far.open & voice.grid.first_copies).bit_count()
    warm = any(2 * clue.jots > voice.rules.length for clue in so_far.unsettled())
    if 2 * len(untried) > unsure and not warm and not _linked(voice, so_far):
        return _explore(voice, untried)
    return (
        _linked(voice, so_far)
        or _which_scored(voice, so_far)
        or (_explore(voice, untried) if untried else _copies(voice, so_far))
    )


def _untried(voice: Voice, so_far: Known) -> list[str]:
    played = union(clue.copies for clue in so_far.clues)
    return voice.symbols(so_far.open & voice.grid.first_copies & ~played)


def _explore(voice: Voice, untried: list[str]) -> str:
    if len(untried) > LONG_LIST:
        lack = f"you have not tried {number(len(untried))} of the {voice.noun}s"
        if voice.rules.vocabulary and (vowels := list(filter(is_vowel, untried))):
            lack += (
                f", among them the {agree(len(vowels), 'vowel', 'vowels')} {voice.names(vowels)}"
            )
        return sentences(lack, f"a guess made of new {voice.noun}s tests the most at once")
    lack = f"you have not tried {voice.names(untried, 'or')}"
    which = agree(len(untried), "it", "some of them")
    return sentences(lack, f"put {which} in your next guess, and see how the score changes")


def _linked(voice: Voice, so_far: Known) -> str:
    """Two symbols of which either settles the other."""
    for clue in so_far.clues:
        if (pair := clue.copies & so_far.open).bit_count() == 2 == len(voice.symbols(pair)):
            link = f"{voice.row(clue)} shows that either {voice.copies(pair, 'or')} is in, not both"
            return sentences(link, "play one without the other, and you will know about both")
    for one, other in combinations(so_far.clues, 2):
        ours = one.copies & ~other.copies & so_far.open
        theirs = other.copies & ~one.copies & so_far.open
        if ours.bit_count() == theirs.bit_count() == 1:
            both = f"{voice.copies(ours | theirs)} are both in or both out"
            link = f"{voice.rows((one, other))} show that {both}"
            return sentences(link, "test either of them, and you will know about both")
    return ""


def _which_scored(voice: Voice, so_far: Known) -> str:
    unsettled = so_far.unsettled()
    if not unsettled:
        return ""
    clue = min(reversed(unsettled), key=lambda c: ((c.copies & so_far.open).bit_count(), -c.jots))
    wanted = clue.jots - (clue.copies & so_far.yes).bit_count()
    unsure = Voice(voice.rules, [clue]).copies(clue.copies & so_far.open)
    if len(voice.symbols(clue.copies & so_far.open)) < (clue.copies & so_far.open).bit_count():
        unsure = f"these {voice.unit}s {agree(wanted, 'is', 'are')} in: {unsure}"
    else:
        unsure += f" {agree(wanted, 'is', 'are')} in"
    which = f"{number(wanted)} of {unsure}"
    test = "keep some of them in your next guess and leave the others out, to find which"
    return sentences(f"{voice.row(clue)} shows that {which}", test)


def _copies(voice: Voice, so_far: Known) -> str:
    symbols = voice.names(voice.symbols(so_far.open & voice.grid.copy_cells), "or")
    return sentences(f"there may be more of {symbols}", "play extra copies of one, to count them")


def _places(voice: Voice, so_far: Known) -> str:
    grid = voice.grid
    found = f"the rows settle which {voice.unit}s are in"
    if voice.rules.jots:
        return sentences(found, "jots say nothing of places, so try them in a new order")
    options = (places & so_far.open for places in grid.places_of.values())
    cells = min(filter(None, options), key=int.bit_count)
    facts = [grid.read(cell) for cell in each(cells)]
    where = listed((ordinal(fact.place or 0) for fact in facts), "or")
    could = f"{voice.name(facts[0].symbol)} could go {where}"
    return sentences(f"{found}, but not their order", f"{could}: try one, and watch the bulls")
