"""What a player can do during a game, with the words for a button and for a question."""

import re
from collections.abc import Collection
from functools import lru_cache

from jotto.scene.stage import Pause, Stage
from jotto.scene.values import CONTINUE, SKIP_AHEAD, Action, Ink, Line
from jotto.ui import rooms

LABELS = {
    ":giveup": "Give up",
    ":release": "Let them in",
    ":refuse": "Keep them out",
    ":strike": "Strike row",
    ":why": "Why?",
}
ON_A_SEAT = (":release", ":refuse")
LINES = {":hint": ":hint more"}
"""One button climbs the whole ladder of hints."""
QUESTIONS = {
    ":forfeit": ("Spoil the round?", "Do this if your secret broke the rules."),
    ":dispute": (
        "Dispute the scoring?",
        "The secret is revealed and the rows are checked. If they are right, you have given up.",
    ),
}
TELL_THE_SECRET = Action(
    ":hint",
    "Show it",
    ":hint guess",
    question="The next hint would be the secret itself. Show it?",
)
A_COMMAND = re.compile(r"(?:\b(?:type|use) )?(:[a-z]+)\b")


def commands_of(stage: Stage) -> tuple[Action, ...]:
    """Return an action for each command that is on offer."""
    usages = []
    for usage, purpose in stage.update.commands.items():
        is_on_offer = stage.is_seat_claimed if usage in ON_A_SEAT else stage.prompt
        if is_on_offer:
            usages.append((usage, purpose))
    return _commands(tuple(usages), _on_giving_up(stage))


@lru_cache(maxsize=64)
def _commands(
    usages: tuple[tuple[str, str], ...], on_giving_up: tuple[str, str]
) -> tuple[Action, ...]:
    actions = []
    for usage, purpose in usages:
        name = usage.split()[0]
        label = LABELS.get(name, name.removeprefix(":").capitalize())
        question, cost = on_giving_up if name == ":giveup" else QUESTIONS.get(name, ("", ""))
        actions.append(Action(name, label, LINES.get(name, name), usage, purpose, question, cost))
    return tuple(actions)


def _on_giving_up(stage: Stage) -> tuple[str, str]:
    """Return the question before giving up, and what it would cost."""
    standing = stage.board.standing
    if standing or stage.is_a_room:
        return "Give up?", rooms.cost_of_giving_up(
            stage.rules, standing.match if standing else None
        )
    return "Give up and see the secret?", ""


def way_past(stage: Stage) -> Action | None:
    """Return the action that ends a pause, if there is one."""
    board = stage.board
    match stage.pause:
        case Pause.COMPUTER:
            return Action(CONTINUE, "Skip ahead", SKIP_AHEAD)
        case Pause.TASK:
            label = "I have written it down"
        case Pause.READING:
            label = "Next" if board.asked else "Begin"
        case Pause.RESULT if board.endings[-1].progress:
            label = "Next word"
        case Pause.RESULT:
            label = "Next puzzle" if stage.setup.grade else "Next round"
        case _:
            return None
    return Action(CONTINUE, label, CONTINUE)


def offering(text: str, ink: Ink, on_offer: Collection[str]) -> Line:
    """Return jotto's own sentence as a line that offers the command which it names.

    So "ask for a :nudge" reads "ask for a nudge", and a view adds its key or its button.
    """
    found = A_COMMAND.search(text) if ":" in text else None
    if not found or found[1] not in (":nudge", ":shuffle", ":forfeit") or found[1] not in on_offer:
        return Line(text, ink)
    plain = text[: found.start()] + found[1].removeprefix(":") + text[found.end() :]
    return Line(plain, ink, found[1])
