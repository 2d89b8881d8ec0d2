"""A refusal, with whatever would help the player on."""

from pathlib import Path

from jotto.engine import InputError, Reason, RefusedError
from jotto.engine.phrases import listed
from jotto.modes import ENGLISH, Setup
from jotto.play import lookup
from jotto.play.activity import Activity, command_names
from jotto.play.events import Refused
from jotto.shell import command_line
from jotto.words import near_spellings
from jotto.words.registry import as_path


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
        word, write = setup.rules.alphabet.read(line), setup.rules.alphabet.write
        if near := near_spellings(word, setup.rules.vocabulary, lookup.common_words(setup)):
            parts.append(f"Did you mean {listed(map(write, near), 'or')}?")
        add = command_line("jotto", "dict", "add", write(word), *_dict_option(setup))
        parts.append(f"To allow it: {add}")
    return Refused(line, refusal.reason, " ".join(parts), tuple(near))


def _dict_option(setup: Setup) -> list[str]:
    if not setup.path:
        return [] if setup.dictionary == ENGLISH else ["--dict", setup.dictionary or ""]
    path, here = Path(setup.path), Path.cwd().resolve()
    return ["--dict", as_path(str(path.relative_to(here) if path.is_relative_to(here) else path))]
