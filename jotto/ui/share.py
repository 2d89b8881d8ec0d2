"""A daily result to paste into a chat. It has no guesses in it, and needs no colour."""

from jotto.engine import Outcome, Rules, Turn
from jotto.engine.phrases import counted
from jotto.modes import Setup
from jotto.play.events import Ended

ROWS_TO_A_LINE = 6


def share_lines(setup: Setup, event: Ended) -> tuple[str, ...]:
    if not event.day:
        return ()
    verdict = "Solved in" if event.outcome is Outcome.SOLVED else "Not solved after"
    aided = " with hints" if event.hinted else ""
    legend = "J jot" if setup.rules.jots else "B bull, C cow"
    rows = [_row(setup.rules, turn) for turn in event.turns]
    return (
        f"jotto daily {event.day}: {setup.title}",
        f"{verdict} {counted(len(rows), 'guess')}{aided} ({legend})",
        *(" ".join(rows[at : at + ROWS_TO_A_LINE]) for at in range(0, len(rows), ROWS_TO_A_LINE)),
    )


def _row(rules: Rules, turn: Turn) -> str:
    bulls, cows = turn.feedback
    letters = "J" * (bulls + cows) if rules.jots else "B" * bulls + "C" * cows
    return letters.ljust(rules.length, "-")
