"""x"""

import re
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import is_dataclass
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

from jotto.engine import Feedback, JottoError, Rules, Turn
from jotto.engine.alphabet import MAX_SYMBOLS
from jotto.engine.match import MAX_NAME
from jotto.engine.rules import MAX_LENGTH
from jotto.engine.steps import Fact, Step
from jotto.english import QUOTE_WIDTH, printable
from jotto.modes import Mode, Setup
from jotto.play import events as e
from jotto.play.events import Briefing, Message, Update, command_names

MOST_CONNECTIONS = 600
LARGEST_MESSAGE = 16_384  # Bytes: the longest line, with every character escaped.
LARGEST_ID = 2**53
SECONDS_FOR_HELLO = 10
LINES_AT_ONCE, LINES_A_SECOND = 100, 20
MOST_UNREAD = 200
"""Messages that may wait for one player, who is then dropped and catches up on returning."""
WRONG_CODES_AT_ONCE, WRONG_CODES_A_SECOND = 30, 1
SECONDS_HELD = 1.0
MOST_HELD = 256


class Allowance:
    """So many at once, which come back at a steady rate."""

    def __init__(
        self, at_once: int, a_second: float, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._most, self._rate, self._clock = at_once, a_second, clock
        self._left, self._counted = float(at_once), clock()

    @property
    def spent(self) -> bool:
        earlier, self._counted = self._counted, self._clock()
        self._left = min(self._most, self._left + (self._counted - earlier) * self._rate)
        return self._left < 1

    def take(self) -> bool:
        """Whether there was one to take."""
        allowed = not self.spent
        self._left -= allowed
        return allowed


# An update as JSON, for a player's own jotto. The events' type hints are the format.
#
# A record is an object of its fields, a mapping is a list of pairs, and a member of an enumeration
# is its name. Whatever is read here came from another machine, and is believed no further than its
# types and these limits. `scrutiny` then holds it against the rules.

MOST_ITEMS = 5000
MOST_EVENTS = 500
MOST_COMMANDS = 40
LONGEST_TEXT = 4000
DEEPEST = 24
LARGEST = 1_000_000
LARGEST_COUNT_OF_SECRETS = MAX_SYMBOLS**MAX_LENGTH
USAGE = re.compile(r":[a-z]{1,20}( [\w ]{1,30})?")

TOKEN = re.compile(r"[!-~]{1,200}")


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


NOUNS = {Mode.WORD: ["letter"], Mode.NUMBER: ["digit", "symbol"], Mode.COLOUR: ["colour"]}
PROMPTS = set(e.Wanted) - {e.Wanted.TURN, e.Wanted.ANSWER}


class Scrutiny:
    def __init__(self) -> None:
        self.briefing: Briefing | None = None
        self.rows: dict[str, int] = {}
        """By codebreaker, how many have been played. Only a race has two."""
        self._race = False

    @property
    def rules(self) -> Rules:
        if not self.briefing:
            raise WireError("a move before the rules")
        return self.briefing.rules

    def check(self, update: Update) -> None:
        """Raises WireError."""
        for event in update.events:
            self._check_round(event)
            self._check_aid(event, update)
            self._check_result(event)
        rules = self.rules
        if prompt := update.prompt:
            _require(prompt.wanted in PROMPTS and len(prompt.player) <= MAX_NAME, "the prompt")
            _require(prompt.wanted is e.Wanted.NOTHING or self.rows, "a prompt before a round")
            _codes(rules, [] if prompt.guess is None else [prompt.guess])

    def _check_round(self, event: e.Event) -> None:
        match event:
            case e.Gathered():
                self._brief(event.briefing)
                _places(event.places)
            case e.Started():
                self._brief(event.briefing)
                self._start(event)
            case e.Guessed(_, guess, breaker):
                self._rows_of(breaker)
                _codes(self.rules, [guess])
            case e.Scored(row, turn, breaker):
                most = self.rules.limit or MOST_ITEMS
                _require(row == self._rows_of(breaker) + 1 <= most, "a row out of order")
                _turns(self.rules, [turn])
                self.rows[breaker] = row
            case e.Recap(turns, breaker):
                self._rows_of(breaker)
                _turns(self.rules, turns)
            case _:
                _require(self.briefing, "a move before the rules")

    def _check_aid(self, event: e.Event, update: Update) -> None:
        rules = self.rules
        match event:
            case e.Refused():
                _codes(rules, event.suggestions)
                _require(event.command in ("", *command_names(update.commands)), "a command")
            case e.Hinted(reasoning=e.Reasoning() as reasoning) | e.Explained(reasoning):
                _facts(rules, [*filter(None, [reasoning.wrong]), *_step_facts(reasoning.steps)])
                _require(0 not in reasoning.rows, "a row")
            case e.Tried(code, _, ruled_out):
                _symbols(rules, code + ruled_out)
            case e.Marked(notes, proven, _, breaker):
                rows, places = range(1, self._rows_of(breaker) + 1), range(1, rules.length + 1)
                _symbols(rules, [*notes.marks, *proven, *(symbol for symbol, _ in notes.places)])
                _require(all(at in places for _, at in (*notes.places, *notes.tiles)), "a place")
                _require(all(row in rows for row, _ in notes.tiles), "a row")
            case e.Helped(commands):
                check_commands(commands)

    def _check_result(self, event: e.Event) -> None:
        rules = self.rules
        match event:
            case e.Ended():
                _require(len(event.turns) == self._rows_of(event.breaker), "the rows")
                _require(len(event.maker) <= MAX_NAME, "a name")
                _turns(rules, event.turns)
                _codes(rules, [] if event.secret is None else [event.secret])
                for row, right in event.corrections.items():
                    _require(1 <= row <= len(event.turns) and _can_be(rules, right), "a correction")
                _standing(event.standing)
            case e.MatchEnded(standing, winner):
                _standing(standing)
                _require(winner in (None, *standing.match.players), "the winner")
            case e.RoundEnded():
                _places(event.places)
                _codes(rules, [event.secret])

    def _brief(self, briefing: Briefing) -> None:
        """A room keeps its rules, so that rows on the table stay good."""
        setup, alphabet = briefing.setup, briefing.rules.alphabet
        _require(not self.briefing or self.briefing.setup == setup, "a change of rules")
        _require(alphabet.noun in NOUNS[setup.mode], "the alphabet")
        _require(bool(alphabet.names) == (setup.mode is Mode.COLOUR), "the alphabet")
        _require(all(re.fullmatch("[a-z]{1,20}", name) for name in alphabet.names), "the alphabet")
        _require(1 <= len(briefing.examples) <= 5, "the examples")
        _codes(briefing.rules, briefing.examples)
        self.briefing = briefing

    def _start(self, event: e.Started) -> None:
        _require(max(len(event.maker), len(event.breaker)) <= MAX_NAME, "a name")
        _turns(self.rules, event.turns)
        _standing(event.standing)
        race = bool(event.standing and event.standing.match.race)
        if event.standing:
            _require({event.maker, event.breaker} == set(event.standing.match.players), "a name")
        _require(not self.rows or race == self._race, "a change of rules")
        self.rows = {**(self.rows if race else {}), event.breaker: len(event.turns)}
        self._race = race
        _require(len(self.rows) <= 2, "a third player")

    def _rows_of(self, breaker: str) -> int:
        _require(breaker in self.rows, "a move outside a round")
        return self.rows[breaker]


def _require(condition: object, what: str) -> None:
    if not condition:
        raise WireError(what)


def _symbols(rules: Rules, symbols: Iterable[str]) -> None:
    _require(set(symbols) <= set(rules.alphabet.symbols), "a symbol")


def _codes(rules: Rules, codes: Sequence[str]) -> None:
    _require(all(len(code) == rules.length for code in codes), "a code")
    _symbols(rules, "".join(codes))


def _can_be(rules: Rules, feedback: Feedback) -> bool:
    return feedback.jots <= rules.length


def _turns(rules: Rules, turns: Sequence[Turn]) -> None:
    _require(len(turns) <= (rules.limit or MOST_ITEMS), "the rows")
    _codes(rules, [turn.guess for turn in turns])
    _require(all(_can_be(rules, turn.feedback) for turn in turns), "feedback")


def _step_facts(steps: Iterable[Step]) -> Iterable[Fact]:
    for step in steps:
        yield from (*step.facts, *filter(None, [step.suppose]), *_step_facts(step.steps))


def _facts(rules: Rules, facts: Iterable[Fact]) -> None:
    _symbols(rules, [fact.symbol for fact in facts])


def _places(places: Sequence[e.Place]) -> None:
    _require(all(0 < len(place.name) <= MAX_NAME for place in places), "a name")


def _standing(standing: e.Standing | None) -> None:
    if not standing:
        return
    players = set(standing.match.players)
    _require(set(standing.points) == players, "the points")
    for result in standing.results:
        _require(set(result.points) == {result.maker, result.breaker} == players, "the points")
