"""A refusal, with whatever would help the player on. None of it depends on the secret."""

from collections.abc import Mapping
from pathlib import Path

from jotto.engine import InputError, Reason, RefusedError
from jotto.modes import ENGLISH, Setup
from jotto.play.activities.base import Activity
from jotto.play.events import Refused
from jotto.play.library import Library
from jotto.play.update import command_names
from jotto.words import near_spellings
from jotto.words.registry import as_path


def refused(
    activity: Activity, library: Library, line: str, error: InputError, commands: Mapping[str, str]
) -> Refused:
    # Any other error is about a game that is too much for the solver, and the game goes on.
    reason = error.reason if isinstance(error, RefusedError) else Reason.COMMAND
    if activity.prompt and activity.prompt.hidden:
        return Refused("", reason, str(error))
    rows = error.rows if isinstance(error, RefusedError) else ()
    refusal, setup = Refused(line, reason, str(error), rows=rows), activity.setup
    bare = ":" + "".join(line.lower().split()).replace("exit", "quit")
    for command in (bare, ":forfeit") if reason is not Reason.TURN else ():
        if command in command_names(commands):
            return refusal._replace(command=command)
    if reason is not Reason.NOT_A_WORD or not (words := setup.rules.vocabulary):
        return refusal
    word = setup.rules.alphabet.read(line)
    near = near_spellings(word, words, library.common_words(setup), library.banned(setup))
    add = ("jotto", "dict", "add", setup.rules.alphabet.write(word), *_dict_option(setup))
    return refusal._replace(suggestions=tuple(near), to_allow=add)


def _dict_option(setup: Setup) -> list[str]:
    if not setup.path:
        return [] if setup.dictionary == ENGLISH else ["--dict", setup.dictionary or ""]
    path, here = Path(setup.path), Path.cwd().resolve()
    return ["--dict", as_path(str(path.relative_to(here) if path.is_relative_to(here) else path))]
