"""A game turn by turn, with the choice of each guess judged apart from its reply."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from jotto.engine import Feedback, Rules, Turn
from jotto.solver.advice import suggest
from jotto.solver.candidates.codes import encode
from jotto.solver.candidates.pools import fitting, locate
from jotto.solver.limits import check_size
from jotto.solver.search.measures import estimate

Split = dict[Feedback, int]


@dataclass(frozen=True)
class TurnReview:
    turn: Turn
    before: int
    after: int
    choice: str | None
    """The solver's guess. None if the earlier clues conflict or leave only blocked words."""
    contradicts: tuple[int, ...]
    """The earlier rows, counted from 1, which showed that this guess was not the secret."""
    skill: int
    """From 0 for a guess that could tell nothing to 100 for one as good as the solver's."""
    luck: int | None
    """The share of secrets that would have left more, with ties halved. None without chance."""
    widened: bool
    """Whether no listed secret fits this row, so that both counts are of the whole dictionary."""


def review(rules: Rules, turns: Sequence[Turn]) -> tuple[TurnReview, ...]:
    check_size(rules)
    return tuple(_review_turn(rules, turns[:row], turn) for row, turn in enumerate(turns))


def _review_turn(rules: Rules, earlier: Sequence[Turn], turn: Turn) -> TurnReview:
    after = locate(rules, [*earlier, turn])
    position = after if after.candidates.count else locate(rules, earlier)
    before = fitting(rules, earlier, position.scope)
    choice, skill, luck = suggest(rules, earlier), 0, None
    if choice:
        ours, best = (before.split(code) for code in encode(rules, [turn.guess, choice.guess]))
        skill, luck = _skill(rules, ours, best), _luck(rules, ours, turn.feedback)
    return TurnReview(
        turn,
        before.count,
        after.candidates.count,
        choice.guess if choice and not choice.blocked else None,
        tuple(rules.disagreements(turn.guess, earlier)),
        skill,
        luck,
        position.widened,
    )


def _left(rules: Rules, split: Split) -> Split:
    """How many secrets each reply leaves to be found."""
    return {reply: size * (reply.bulls < rules.length) for reply, size in split.items()}


def _skill(rules: Rules, ours: Split, best: Split) -> int:
    """The guesses that one split saves, as a share of what the other saves."""
    wasted = int(estimate(np.array([sum(ours.values())]), rules.jots)[0])
    saved, most = (
        wasted - int(estimate(np.array([*_left(rules, split).values()]), rules.jots).sum())
        for split in (ours, best)
    )
    return 100 if saved >= most else 100 * saved // most


def _luck(rules: Rules, split: Split, reply: Feedback) -> int | None:
    if len(split) == 1 or reply not in split:
        return None
    left = _left(rules, split)
    worse = sum(size for other, size in split.items() if left[other] > left[reply])
    same = sum(size for other, size in split.items() if left[other] == left[reply])
    return round((100 * worse + 50 * same) / sum(split.values()))
