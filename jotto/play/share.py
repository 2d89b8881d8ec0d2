"""A daily result to paste into a chat. It has no guesses in it, and needs no colour."""

from jotto.engine import Outcome, Rules, Turn
from jotto.engine.phrases import counted
from jotto.store.records import GameRecord

ROWS_TO_A_LINE = 6


def share_lines(record: GameRecord) -> tuple[str, ...]:
    if not record.day:
        return ()
    game = record.game
    verdict = "Solved in" if game.outcome is Outcome.SOLVED else "Not solved after"
    aided = " with hints" if record.hints else ""
    legend = "J jot" if game.rules.jots else "B bull, C cow"
    rows = [_row(game.rules, turn) for turn in game.turns]
    return (
        f"jotto daily {record.day}: {record.setup.title}",
        f"{verdict} {counted(len(rows), 'guess')}{aided} ({legend})",
        *(" ".join(rows[at : at + ROWS_TO_A_LINE]) for at in range(0, len(rows), ROWS_TO_A_LINE)),
    )


def _row(rules: Rules, turn: Turn) -> str:
    bulls, cows = turn.feedback
    return ("J" * (bulls + cows) if rules.jots else "B" * bulls + "C" * cows).ljust(
        rules.length, "-"
    )
