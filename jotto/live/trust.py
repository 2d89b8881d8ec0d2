"""How far `jotto join` believes a host.

What a host sends came from another machine. It is held to limits, its text is made harmless to a
terminal, and its scene is held to what the board can draw.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Annotated, Any

from msgspec import Meta

from jotto import formats
from jotto.english import QUOTE_WIDTH, printable
from jotto.formats import Value
from jotto.live.protocol import GuestRound, WireError
from jotto.modes import Mode, Setup
from jotto.play.events import Wanted
from jotto.scene.values import Example, Prose, Row, Scene, Table

MOST_ITEMS = 5000
MOST_ACTIONS = 40
LONGEST_TEXT = 4000
DEEPEST = 24
LARGEST = 1_000_000
MOST_ROWS_AHEAD = 20
USAGE = re.compile(r"(:[a-z]{1,20}( [\w ]{1,30})?)?")
NOUNS = {Mode.WORD: ["letter"], Mode.NUMBER: ["digit", "symbol"], Mode.COLOUR: ["colour"]}
NOTES = {"", "out", "in", "unsure", "bull", "cow"}
VIEW_ONLY_KEYS = {
    *("say", "table", "kept", "out", "parts", "tasks", "ranks", "verdict", "hard_words"),
    *("tiles", "keyboard", "phrases", "guide", "giving_up", "example"),
}
"""What a view adds to an event, beyond the keys that `--json` prints."""


class Told(Value, frozen=True):
    """One event, with the keys of it that a terminal reads."""

    event: str
    say: tuple[str, ...] = ()
    table: tuple[str, ...] = ()
    kept: GuestRound | None = None
    guide: tuple[str, ...] = ()
    tasks: Mapping[str, str] = {}
    maker: str = ""
    breaker: str = ""
    phase: str = ""
    round: int = 0
    rounds: int = 0
    done: int = 0
    seated: int = 0
    seconds: float | None = None
    paused: bool = False
    printed: Mapping[str, Any] = {}
    """The event as `--json` prints it."""


class HostPrompt(Value, frozen=True):
    """The prompt of a view."""

    wanted: Wanted
    row: int = 0
    label: str = ""


class _Sent(Value, frozen=True):
    events: Annotated[tuple[dict[str, Any], ...], Meta(max_length=500)]
    prompt: HostPrompt | None
    scene: dict[str, Any]


class BelievedView(Value, frozen=True):
    """An update from a host, as far as it is believed."""

    events: tuple[Told, ...]
    prompt: HostPrompt | None
    scene: Scene


class ViewReader:
    """Reads one view after another. Each has only the parts of the scene that have changed."""

    def __init__(self) -> None:
        self._scene: dict[str, Any] = {}

    def read(self, parsed: object) -> BelievedView:
        """Return a view with its whole scene. Raises WireError if it cannot be used."""
        try:
            sent = formats.read(_Sent, _within_limits(parsed))
            self._scene |= sent.scene
            scene = formats.read(Scene, self._scene)
            events = tuple(map(_told, sent.events))
        except ValueError:
            raise WireError("an update of another form") from None
        _check_scene(scene)
        return BelievedView(events, sent.prompt, scene)


def _told(event: dict[str, Any]) -> Told:
    """Read an event, and keep beside it the keys that `--json` prints."""
    hidden = VIEW_ONLY_KEYS
    if event.get("event") == "room":
        hidden = hidden | {"length", "jots"}
    elif event.get("event") == "marks":
        hidden = hidden - {"tiles"}
    printed = {key: value for key, value in event.items() if key not in hidden}
    told = formats.read(Told, event | {"printed": printed})
    if told.kept:
        return told.replace(kept=told.kept.replace(setup=_without_the_hosts_own(told.kept.setup)))
    return told


def _without_the_hosts_own(setup: Setup) -> Setup:
    """Return rules with no path and no words, and with a name that is safe in a command."""
    name = setup.dictionary and re.sub(r"[^\w.-]", "_", setup.dictionary[:QUOTE_WIDTH])
    _check_alphabet(setup)
    return Setup(setup.mode, replace(setup.rules, vocabulary=None), name, setup.level)


def _within_limits(value: object, key: object = "", depth: int = 0) -> object:
    """Return parsed JSON with its text made printable. Anything too large or deep is refused."""
    _require(depth <= DEEPEST, "something nested too deeply")
    if isinstance(value, str):
        _require(len(value) <= LONGEST_TEXT, "a text too long")
        return "\n".join(map(printable, value.split("\n"))) if key == "share" else printable(value)
    if isinstance(value, int | float):
        _require(0 <= value <= LARGEST, "a number out of range")
    if isinstance(value, list | dict):
        _require(len(value) <= MOST_ITEMS, "a list too long")
    if isinstance(value, dict):
        return {_within_limits(k): _within_limits(v, k, depth + 1) for k, v in value.items()}
    if isinstance(value, list):
        return [_within_limits(item, "", depth + 1) for item in value]
    return value


def _check_scene(scene: Scene) -> None:
    """Raise WireError if a scene has anything that the board could not draw."""
    look = scene.look
    _check_alphabet(look.setup)
    _require(look.length == look.setup.rules.length and all(look.keyboard), "the rules")
    _require(scene.you and not scene.moves_on_after, "a scene of another kind")
    _require(len(scene.sides) <= 2 and scene.rows_ahead <= MOST_ROWS_AHEAD, "too many rows")
    _require(set(scene.marks.values()) <= NOTES, "a mark")
    _require(len(scene.shuffled) in (0, look.length), "a row")
    _require(all(len(cell) <= 1 for cell in scene.shuffled), "a row")
    for side in scene.sides:
        _check_rows([*side.rows, *filter(None, [side.secret])], look.length)
    blocks = [*scene.talk, *look.guide]
    if scene.ending:
        blocks += scene.ending.blocks
    _require(all(isinstance(block, Prose | Table | Example) for block in blocks), "a block")
    _require(len(scene.actions) <= MOST_ACTIONS, "the actions")
    for action in scene.actions:  # Each is a line for the host, and never one for a shell.
        _require(USAGE.fullmatch(action.usage) and action.purpose, "the actions")


def _check_alphabet(setup: Setup) -> None:
    alphabet = setup.rules.alphabet
    _require(alphabet.noun in NOUNS[setup.mode], "the alphabet")
    _require(bool(alphabet.names) == (setup.mode is Mode.COLOUR), "the alphabet")
    _require(all(re.fullmatch("[a-z]{1,20}", name) for name in alphabet.names), "the alphabet")


def _check_rows(rows: Iterable[Row], length: int) -> None:
    for row in rows:
        _require(len(row.code) == len(row.labels) == len(row.notes) == length, "a row")
        _require(set(row.notes) <= NOTES and set(map(len, row.labels)) == {1}, "a tile")
        _require(len(row.counts) <= 2 and sum(row.counts) <= length, "a score")


def _require(condition: object, what: str) -> None:
    if not condition:
        raise WireError(what)
