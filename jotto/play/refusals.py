"""A refusal, with whatever would help the player on."""

from jotto.engine import InputError, Reason, RefusedError
from jotto.engine.phrases import listed, printable
from jotto.modes import ENGLISH, Setup
from jotto.play.activity import Activity, command_names
from jotto.play.events import Refused
from jotto.words import near_spellings


def refused(activity: Activity, line: str, refusal: InputError, *, hidden: bool) -> Refused:
    if not isinstance(refusal, RefusedError):  # Too much for the solver. The game goes on.
        return Refused("" if hidden else line, Reason.COMMAND, str(refusal))
    if hidden:
        return Refused("", refusal.reason, refusal.message)
    setup, parts = activity.setup, [refusal.message]
    bare = ":" + "".join(line.lower().split()).replace("exit", "quit")
    near: list[str] = []
    if bare in command_names(activity.commands):
        parts.append(f"Commands start with a colon: type {bare}.")
    elif ":forfeit" in activity.commands:
        parts.append("If that is what you wrote down, type :forfeit.")
    elif refusal.reason is Reason.NOT_A_WORD and setup.rules.vocabulary:
        word = setup.rules.alphabet.read(line)
        if near := near_spellings(word, setup.rules.vocabulary):
            parts.append(f"Did you mean {listed(near, 'or')}?")
        parts.append(f"To allow it: jotto dict add {word}{_dict_option(setup)}")
    return Refused(line, refusal.reason, " ".join(parts), tuple(near))


def _dict_option(setup: Setup) -> str:
    name = printable(setup.asked_for or setup.dictionary or ENGLISH)
    if name == ENGLISH:
        return ""
    return f' --dict "{name}"' if " " in name else f" --dict {name}"
