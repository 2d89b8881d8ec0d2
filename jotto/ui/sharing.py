"""What a player sends to a friend: a result, a challenge or a reply.

A result has counts, and never a position or a symbol.
"""

import math

from jotto.engine import Outcome, Rules, Turn
from jotto.english import counted
from jotto.links import LinkKind, Venue
from jotto.modes import Setup
from jotto.play.events import Ended

EMOJI = {"bull": "🐂", "cow": "🐄", "jot": "✨", "win": "🎯"}
LETTERS = {"bull": "B", "cow": "C", "jot": "J", "win": "solved"}
MOST_LINES = 8
COMMANDS = {LinkKind.CHALLENGE: "jotto play --challenge ", LinkKind.REPLY: "jotto reply "}


def code_lines(kind: LinkKind, code: str, venue: Venue) -> list[str]:
    """Return the ways to open a challenge or a reply: a command, a link, or both."""
    lines = []
    if venue.has_shell:
        lines.append(COMMANDS[kind] + code)
    if venue.site:
        lines.append(venue.link(kind, code))
    return lines


def is_to_be_copied(line: str) -> bool:
    """Say whether a line is a command or a link, which a break in it would spoil."""
    return line.lower().startswith((*COMMANDS.values(), "http://", "https://"))


def result_lines(setup: Setup, ended: Ended, *, emoji: bool = False) -> list[str]:
    """Return a finished game's result. A code that jotto broke for the player has none."""
    if not ended.id:
        return []
    lines = [_heading(setup, ended), _verdict(setup, ended)]
    if ended.turns and not setup.grade:
        if not emoji:
            lines[-1] += " (J jots)" if setup.rules.jots else " (B bulls, C cows)"
        lines += _grid(setup.rules, ended.turns, EMOJI if emoji else LETTERS)
    if ended.venue.site:
        lines.append(ended.venue.link(_kind_of(setup, ended), setup.mode))
    return lines


def _heading(setup: Setup, ended: Ended) -> str:
    daily = f" daily {ended.day}" if ended.day else ""
    par = f", par {ended.par}" if ended.par else ""
    return f"jotto{daily}: {setup.title}{par}"


def _verdict(setup: Setup, ended: Ended) -> str:
    outcome = "Solved in" if ended.outcome is Outcome.SOLVED else "Not solved after"
    verdict = f"{outcome} {counted(ended.guesses, 'try' if setup.grade else 'guess')}"
    if ended.given_away:
        return f"{verdict}, given away by a hint"
    return f"{verdict} with hints" if ended.hinted else verdict


def _grid(rules: Rules, turns: tuple[Turn, ...], signs: dict[str, str]) -> list[str]:
    """Return the scores. A long game has several to a line."""
    scores = [_score(rules, turn, signs) for turn in turns]
    in_a_line = math.ceil(len(scores) / MOST_LINES)
    starts = range(0, len(scores), in_a_line)
    return [" | ".join(scores[start : start + in_a_line]) for start in starts]


def _score(rules: Rules, turn: Turn, signs: dict[str, str]) -> str:
    if turn.solved:
        return signs["win"]
    if rules.jots:
        return f"{turn.feedback.jots}{signs['jot']}"
    return f"{turn.feedback.bulls}{signs['bull']} {turn.feedback.cows}{signs['cow']}"


def _kind_of(setup: Setup, ended: Ended) -> LinkKind:
    """Return what a result should link to. A daily with other rules has another secret."""
    if setup.grade:
        return LinkKind.PUZZLE
    return LinkKind.DAILY if ended.day and setup.is_standard else LinkKind.PLAY
