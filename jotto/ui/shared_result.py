"""The lines that a player shares after a game: counts, and never a position or a symbol."""

from jotto.engine import Outcome, Rules, Turn
from jotto.english import counted
from jotto.modes import Setup
from jotto.play.events import Ended

EMOJI = {"bull": "🐂", "cow": "🐄", "jot": "✨", "win": "🎯"}
LETTERS = {"bull": "B", "cow": "C", "jot": "J", "win": "solved"}
MOST_LINES = 8


def share_lines(setup: Setup, event: Ended, *, emoji: bool = False) -> tuple[str, ...]:
    """Nothing for a code that jotto broke from the player's own feedback."""
    if not event.id:
        return ()
    signs, solved = EMOJI if emoji else LETTERS, event.outcome is Outcome.SOLVED
    heading = f"jotto{f' daily {event.day}' if event.day else ''}: {setup.title}"
    helped = ", given away by a hint" if event.given_away else " with hints" if event.hinted else ""
    tries = counted(event.guesses, "try" if setup.grade else "guess")
    verdict = f"{'Solved in' if solved else 'Not solved after'} {tries}{helped}"
    heading += f", par {event.par}" if event.par else ""
    if setup.grade or not event.turns:
        return heading, verdict
    legend = "" if emoji else " (J jots)" if setup.rules.jots else " (B bulls, C cows)"
    rows = [_row(setup.rules, turn, signs) for turn in event.turns]
    each = -(-len(rows) // MOST_LINES)
    grid = (" | ".join(rows[at : at + each]) for at in range(0, len(rows), each))
    return heading, verdict + legend, *grid


def _row(rules: Rules, turn: Turn, signs: dict[str, str]) -> str:
    if turn.solved:
        return signs["win"]
    if rules.jots:
        return f"{turn.feedback.jots}{signs['jot']}"
    return f"{turn.feedback.bulls}{signs['bull']} {turn.feedback.cows}{signs['cow']}"
