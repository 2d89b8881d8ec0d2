"""Lessons in arguments of several steps, which the solver finds and words as it does for hints."""

import random
from collections.abc import Sequence
from functools import partial
from itertools import combinations
from typing import TYPE_CHECKING

from jotto.engine import Position, score
from jotto.engine.prose import sentences
from jotto.modes import Setup
from jotto.play.course.boards import (
    THREE_DIGITS,
    Board,
    mixed,
    redrawn,
    require,
    shuffled,
)
from jotto.play.course.lesson import Exercise, Lesson
from jotto.play.course.questions import ask_code, ask_symbols, need_not_be_out

if TYPE_CHECKING:
    from jotto.engine.steps import Step

MOST_STEPS = 5
"""More would not fit a small screen under the rows."""
TAUGHT = frozenset(
    {
        *("nothing-scored", "no-bulls", "all-accounted-for", "strike-and-restate", "score-used-up"),
        *("last-bulls", "bulls-used-up", "last-place", "last-symbol", "compare-rows"),
    }
)
"""The solver's names for the techniques that the last lesson may call on."""


@redrawn(THREE_DIGITS)
def _suppose(rng: random.Random, setup: Setup) -> Exercise:
    from jotto.engine.steps import Fact
    from jotto.solver.deduction.explainer import refute

    # Were the answer in, it would use up the score of two rows, and leave too little for the third.
    answer, left, right, *own = shuffled(rng, setup.rules.alphabet.symbols)
    rows = [answer, left, own[0]], [answer, right, own[1]], [left, right, own[2]]
    secret = mixed(rng, [left, right, own[3]])
    board = Board.played(setup, secret, shuffled(rng, [mixed(rng, row) for row in rows]))
    suspects = sorted([answer, left, right])
    require(board.always_out.intersection(suspects) == {answer})
    pairs = (Board(setup, turns) for turns in combinations(board.turns, 2))
    require(not any(answer in pair.always_out for pair in pairs))
    steps = refute(Position(setup.rules, board.turns), Fact(answer, least=1))
    require(len(steps) == 1 and 0 < len(steps[0].steps) <= len(rows))
    reason = sentences(
        f"see what happens if you suppose that {answer} is in",
        *(step.text for step in steps[0].steps),
        f"that cannot be, so {answer} is out",
    )
    question = (
        f"One of the digits {board.say.names(suspects)} cannot be in the secret. "
        "Suppose each is in, and see which goes wrong. Type that digit."
    )
    return ask_symbols(board, question, answer, reason, partial(need_not_be_out, board), suspects)


def _needed(steps: Sequence["Step"]) -> list["Step"]:
    """The steps that put a digit in its place, and those that they rest on."""
    wanted = {step.id for step in steps if any(fact.place and fact.there for fact in step.facts)}
    for step in reversed(steps):
        if step.id in wanted:
            wanted.update(step.uses)
    return [step for step in steps if step.id in wanted]


@redrawn(THREE_DIGITS)
def _crack_a_code(rng: random.Random, setup: Setup) -> Exercise:
    from jotto.solver.deduction.explainer import explain

    digits = mixed(rng, setup.rules.alphabet.symbols)
    secret, dead = digits[:3], digits[3:6]
    # Two digits that are in and one that is out, so that each row has something to cross out.
    hits = [mixed(rng, [*rng.sample(secret, 2), rng.choice(dead)]) for _ in range(2)]
    require(set("".join(hits)) > set(secret) and any(score(secret, hit).bulls for hit in hits))
    board = Board.played(setup, secret, shuffled(rng, [dead, *hits]))
    require(board.candidates == (secret,))
    steps = _needed(explain(Position(setup.rules, board.turns)).steps)
    require(len(steps) <= MOST_STEPS and TAUGHT.issuperset(step.technique for step in steps))
    require({row for step in steps for row in step.rows} == {1, 2, 3})
    reason = sentences(f"here is one way to reach {secret}", *(step.text for step in steps))
    return ask_code(board, "Only one code fits these rows. Type it.", secret, reason)


SUPPOSE = Lesson(
    "suppose",
    "Just suppose",
    "Rule out a digit by supposing that it is in.",
    (
        "When you are stuck, pretend that a digit is in, and follow what would happen. If some "
        "row could not get its score, the digit must be out.",
        "Say 561 scores one cow, 275 scores one cow and 687 scores two cows. Suppose 5 is in. "
        "Then it is the cow of 561, so 6 is out. It is the cow of 275 too, so 7 is out. But then "
        "687 has only 8 left, and cannot score two. So 5 is out.",
        "If nothing goes wrong, you have not proved anything. Try another digit.",
    ),
    _suppose,
)

CRACK_A_CODE = Lesson(
    "crack-a-code",
    "Crack a code",
    "Put the ideas together to find a whole secret.",
    (
        "Start with the row that tells you most. Find the digits first, and then their places. "
        "Each time you learn something, look at the other rows again.",
        "Say 123 scores nothing, 145 scores two cows and 562 scores two bulls. Cross out 1, 2 "
        "and 3. In 145 that leaves 4 and 5, so they are in. In 562 it leaves 5 and 6 as the "
        "bulls. The last place is for 4, so the secret is 564.",
        "Before you answer, check your code against every row.",
    ),
    _crack_a_code,
    exercises=2,
)
