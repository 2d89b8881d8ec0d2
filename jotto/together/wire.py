"""An update as JSON, for a player's own jotto. The events' type hints are the format.

A record is an object of its fields, a mapping is a list of pairs, and a member of an enumeration
is its name. Whatever is read here came from another machine, and is believed no further than its
types and these limits. `scrutiny` then holds it against the rules.
"""

import re
from collections.abc import Mapping
from dataclasses import is_dataclass
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

from jotto.engine import JottoError, Rules
from jotto.engine.alphabet import MAX_SYMBOLS
from jotto.engine.phrases import QUOTE_WIDTH, printable
from jotto.engine.rules import MAX_LENGTH
from jotto.modes import Setup
from jotto.play import events as e
from jotto.play.briefing import Briefing
from jotto.play.update import Message, Update

MOST_ITEMS = 5000
MOST_EVENTS = 500
MOST_COMMANDS = 40
LONGEST_TEXT = 4000
DEEPEST = 24
LARGEST = 1_000_000
LARGEST_COUNT_OF_SECRETS = MAX_SYMBOLS**MAX_LENGTH
USAGE = re.compile(r":[a-z]{1,20}( [\w ]{1,30})?")

EVENTS = {
    kind.__name__: kind
    for kind in (
        *(e.Started, e.Guessed, e.Revealing, e.Scored, e.Refused, e.Ended, e.MatchEnded),
        *(e.Hinted, e.Explained, e.Tried, e.Clued, e.Marked, e.Recap, e.Helped, e.Noted),
        *(e.Warned, e.Gathered, e.RoundEnded),
    )
}
"""No other event is sent. A pause, for one, is each machine's own affair."""
STAY_AT_HOME: dict[type, set[str]] = {
    Rules: {"vocabulary"},
    Setup: {"path", "remarks", "grade"},
    e.Started: {"day", "progress", "unfinished", "challenge"},
    e.Ended: {"day", "progress", "solution", "challenge", "reply"},
    e.Refused: {"to_allow"},
}
"""Fields about the host's own files and games. They are neither written nor read."""
COUNT_SECRETS = {
    (Briefing, "secrets"),
    (e.Remaining, "total"),
    (e.Remaining, "listed"),
    (e.Scored, "left"),
}
LABELS = {(Setup, "dictionary"), (e.Started, "id"), (e.Ended, "id"), (e.Standing, "id")}
"""Text that may end up in a command to type or a result to share. It keeps no punctuation."""


class WireError(JottoError):
    def __init__(self, what: str) -> None:
        super().__init__(f"The host sent something that jotto cannot use ({what}).")


def encode_update(update: Update) -> dict[str, Any]:
    """Every message is written, so pass what one player may see."""
    events = [event for event in update.events if type(event).__name__ in EVENTS]
    return {
        "events": [{"type": type(event).__name__, **_write(event)} for event in events],
        "prompt": _write(update.prompt),
        "commands": _write(update.commands),
    }


def decode_update(value: object) -> Update:
    """It is never `saved`: nothing on this machine can be resumed or reviewed from it."""
    whole = _exactly(dict, value, "the update")
    events = _items(whole.get("events"), "events", MOST_EVENTS)
    messages = tuple(Message(_event(each)) for each in events)
    prompt = _read(e.Prompt | None, whole.get("prompt"), "prompt")
    commands = _read(Mapping[str, str], whole.get("commands"), "commands")
    check_commands(commands)
    return Update(messages, prompt, commands, saved=False)


def check_commands(commands: Mapping[str, str]) -> None:
    """Each is a line for the host, and never one for a shell."""
    usable = (USAGE.fullmatch(usage) and purpose for usage, purpose in commands.items())
    if len(commands) > MOST_COMMANDS or not all(usable):
        raise WireError("commands")


@cache
def _fields(kind: type) -> dict[str, Any]:
    left_out = STAY_AT_HOME.get(kind, set()) | {"_"}
    return {name: hint for name, hint in get_type_hints(kind).items() if name not in left_out}


def _is_record(kind: type) -> bool:
    return hasattr(kind, "_fields") or is_dataclass(kind)


def _write(value: Any) -> Any:
    kind: type = type(value)
    if kind in (str, int, bool, float, NoneType):
        return value
    if isinstance(value, Enum):
        return value.name
    if _is_record(kind):
        return {name: _write(getattr(value, name)) for name in _fields(kind)}
    return [_write(item) for item in (value.items() if isinstance(value, Mapping) else value)]


def _event(value: object) -> Any:
    name = _exactly(str, _exactly(dict, value, "an event").get("type"), "an event")
    if name not in EVENTS:
        raise WireError("an unknown event")
    return _read(EVENTS[name], value, name)


def _read(hint: Any, value: object, where: str, depth: int = 0, most: int = LARGEST) -> Any:
    if depth > DEEPEST:
        raise WireError(where)
    origin, parts = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType):  # Every union here is of one type and None.
        return None if value is None else _read(parts[0], value, where, depth, most)
    if origin is Mapping:
        pair = tuple[parts]  # type: ignore[valid-type]
        return dict(_read(pair, each, where, depth + 1) for each in _items(value, where))
    if origin is tuple:
        items = _items(value, where)
        hints = parts[:1] * len(items) if parts[-1] is ... else parts
        if len(hints) != len(items):
            raise WireError(where)
        return tuple(_read(h, item, where, depth + 1) for h, item in zip(hints, items, strict=True))
    if _is_record(hint):
        return _record(hint, _exactly(dict, value, where), depth + 1)
    return _single(hint, value, where, most)


def _record(kind: type, given: dict[str, object], depth: int) -> Any:
    values = {}
    for name, hint in _fields(kind).items():
        most = LARGEST_COUNT_OF_SECRETS if (kind, name) in COUNT_SECRETS else LARGEST
        values[name] = _read(hint, given.get(name), f"{kind.__name__}.{name}", depth, most)
        if (kind, name) in LABELS and values[name]:
            values[name] = re.sub(r"[^\w.-]", "_", values[name][:QUOTE_WIDTH])
    try:
        return kind(**values)
    except JottoError:
        raise WireError(kind.__name__) from None


def _single(kind: type, value: Any, where: str, most: int) -> Any:
    if issubclass(kind, Enum):
        if _exactly(str, value, where) in kind.__members__:
            return kind[value]
    elif kind is str:
        if len(_exactly(str, value, where)) <= LONGEST_TEXT:
            return printable(value)
    elif kind is bool:
        return _exactly(bool, value, where)
    elif type(value) in (int, kind) and 0 <= value <= most:
        return value
    raise WireError(where)


def _items(value: object, where: str, most: int = MOST_ITEMS) -> list[Any]:
    if len(items := _exactly(list, value, where)) > most:
        raise WireError(where)
    return list(items)


def _exactly(kind: type, value: object, where: str) -> Any:
    if type(value) is not kind:
        raise WireError(where)
    return value
