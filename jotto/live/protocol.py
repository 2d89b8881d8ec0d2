"""The messages between a host and its players, and how far a player believes a host.

What a host sends came from another machine. It is held to limits, then to its types, and then to
the rules and to the board so far, because the views rely on all three.
"""

import json
import re
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Annotated, Any, cast

import msgspec
from msgspec import Meta

from jotto import formats
from jotto.engine import MAX_LENGTH, Feedback, JottoError, Rules, Turn
from jotto.engine.alphabet import MAX_SYMBOLS
from jotto.engine.match import MAX_NAME
from jotto.english import QUOTE_WIDTH, printable
from jotto.formats import Count, Value
from jotto.live.hosted_game import ENGLISH_EXAMPLES
from jotto.modes import Mode, Setup
from jotto.play import events as e
from jotto.play.board import Board
from jotto.play.events import Briefing, Message, Update, command_names

VERSION = 2
SPOKEN = {"page": (1, VERSION), "jotto": (VERSION,)}
"""For each kind of player. A page's messages only gained keys in version 2."""
LINES_AT_ONCE, LINES_A_SECOND = 100, 20

LineId = Annotated[int, Meta(ge=0, le=2**53)]
Token = Annotated[str, Meta(pattern=r"^[!-~]{1,200}\Z")]


class Hello(Value, frozen=True, tag="hello"):
    protocol: Any = None
    """It may be anything, so that a player of any other version is told of the difference."""
    client: str = ""
    name: str | None = None
    seat: str | None = None
    offer: Annotated[str, Meta(pattern=r"^[!-~]{16,200}\Z")] | None = None
    """The token for a new seat. Who made it up can return even if the welcome is lost."""
    since: Count | None = None
    """The last stage that the player knows of."""


class TypedLine(Value, frozen=True, tag="line"):
    id: LineId
    text: str
    stage: Count | None = None


class Welcome(Value, frozen=True, tag="welcome"):
    seat: Token
    name: Annotated[str, Meta(min_length=1, max_length=MAX_NAME)]
    last: LineId

    def __post_init__(self) -> None:
        formats.check_printable(self.name)


class Rejected(Value, frozen=True, tag="rejected"):
    reason: Any
    """A `Rejection`, unless the host is of a later release."""
    message: str = ""


class Updated(Value, frozen=True, tag="update"):
    ack: LineId | None
    reset: bool
    stage: Count
    view: Any
    """For the page, see `page_view.py`. For jotto, it is a `SentUpdate`."""


SentEvent = (
    e.Started | e.Guessed | e.Revealing | e.Scored | e.Refused | e.Ended | e.MatchEnded
    | e.Clued | e.Nudged | e.Shuffled | e.Marked | e.Recap | e.Helped | e.Noted | e.Warned
    | e.Gathered | e.RoundEnded
)  # fmt: skip
"""All that can happen in a hosted game. Each needs its checks in `checked`."""


class SentUpdate(Value, frozen=True):
    events: Annotated[tuple[SentEvent, ...], Meta(max_length=500)]
    prompt: e.Prompt | None
    commands: Mapping[str, str]


FROM_A_PLAYER = msgspec.json.Decoder(Hello | TypedLine)


def read_from_player(text: str) -> Hello | TypedLine | None:
    """Half a surrogate pair, as of an emoji that was cut short, becomes a question mark."""
    try:
        if "\\ud" in text:
            text = (
                json.dumps(formats.parse(text), ensure_ascii=False)
                .encode(errors="replace")
                .decode()
            )
        return FROM_A_PLAYER.decode(text)
    except (ValueError, RecursionError):
        return None


def read_from_host(text: str) -> Welcome | Rejected | Updated:
    try:
        message = formats.load(cast(Any, Welcome | Rejected | Updated), text)
    except ValueError:
        raise WireError("no message of the protocol") from None
    return cast(Welcome | Rejected | Updated, message)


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


MOST_ITEMS = 5000
MOST_COMMANDS = 40
LONGEST_TEXT = 4000
DEEPEST = 24
LARGEST = 1_000_000
COUNTS_OF_SECRETS = ("secrets", "total", "listed", "left")
"""The keys whose numbers may be as large as the number of all codes."""
USAGE = re.compile(r":[a-z]{1,20}( [\w ]{1,30})?")
NOUNS = {Mode.WORD: ["letter"], Mode.NUMBER: ["digit", "symbol"], Mode.COLOUR: ["colour"]}
PROMPTS = set(e.Wanted) - {e.Wanted.TURN, e.Wanted.ANSWER}


class WireError(JottoError):
    def __init__(self, what: str) -> None:
        super().__init__(f"The host sent something that jotto cannot use ({what}).")


def encode_update(update: Update) -> SentUpdate:
    """Every message is written, so pass what one player may see."""
    events = []
    for event in map(_portable, update.events):
        if not isinstance(event, SentEvent):
            raise TypeError(f"{type(event).__name__} is no event of a hosted game")
        events.append(event)
    return SentUpdate(tuple(events), update.prompt, update.commands)


def decode_update(view: object) -> Update:
    """It is never `saved`, since nothing on this machine can be resumed or reviewed from it."""
    try:
        sent = formats.read(SentUpdate, _within_limits(view))
    except ValueError:
        raise WireError("an update of another form") from None
    _check_commands(sent.commands)
    messages = tuple(Message(_portable(event)) for event in sent.events)
    return Update(messages, sent.prompt, sent.commands, saved=False)


def _within_limits(value: object, key: str = "", depth: int = 0) -> object:
    """Parsed JSON with its text made printable. Anything too large or too deep is refused."""
    _require(depth <= DEEPEST, "something nested too deeply")
    if isinstance(value, str):
        _require(len(value) <= LONGEST_TEXT, "a text too long")
        return printable(value)
    if isinstance(value, int | float):
        most = MAX_SYMBOLS**MAX_LENGTH if key in COUNTS_OF_SECRETS else LARGEST
        _require(0 <= value <= most, "a number out of range")
    if isinstance(value, list | tuple | dict):
        _require(len(value) <= MOST_ITEMS, "a list too long")
    if isinstance(value, dict):
        return {_within_limits(k): _within_limits(v, k, depth + 1) for k, v in value.items()}
    if isinstance(value, list | tuple):
        return [_within_limits(item, key, depth + 1) for item in value]
    return value


def _portable(event: e.Event) -> e.Event:
    """Without what is about the host's own files and games, which is neither sent nor believed."""
    if isinstance(event, e.Started | e.Gathered):
        event = event.replace(briefing=_portable_briefing(event.briefing))
    if isinstance(event, e.Started | e.Ended):
        event = event.replace(id=_label(event.id), day=None, progress=None, challenge=None)
    if isinstance(event, e.Started | e.Ended | e.MatchEnded) and event.standing:
        event = event.replace(standing=event.standing.replace(id=_label(event.standing.id)))
    match event:
        case e.Started():
            return event.replace(unfinished=())
        case e.Ended():
            return event.replace(solution=(), reply="")
        case e.Refused():
            return event.replace(to_allow=())
    return event


def _portable_briefing(briefing: Briefing) -> Briefing:
    setup = briefing.setup
    rules = replace(setup.rules, vocabulary=None) if setup.rules.vocabulary else setup.rules
    name = setup.dictionary and _label(setup.dictionary)
    return briefing.replace(setup=Setup(setup.mode, rules, name, setup.level))


def _label(text: str) -> str:
    """Text that may end up in a command to type or a result to share keeps no punctuation."""
    return re.sub(r"[^\w.-]", "_", text[:QUOTE_WIDTH])


def checked(board: Board, update: Update) -> Board:
    """The board after an update from a host. Raises WireError if the update cannot be true."""
    for event in update.events:
        if isinstance(event, e.Gathered | e.Started):
            _check_briefing(board, event.briefing)
        else:
            _require(board.briefing, "a move before the rules")
        _check_move(board, event)
        _check_aid(board, event, update.commands)
        _check_result(board, event)
        board = board.apply(event)
    _require(board.briefing, "a move before the rules")
    _require(len(board.sides) <= 2, "a third player")
    if prompt := update.prompt:
        _require(prompt.wanted in PROMPTS and len(prompt.player) <= MAX_NAME, "the prompt")
        _require(prompt.wanted is e.Wanted.NOTHING or board.started, "a prompt before a round")
        _check_codes(board.rules, [] if prompt.guess is None else [prompt.guess])
    return board


def _check_briefing(board: Board, briefing: Briefing) -> None:
    """A room keeps its symbols, though each round may have a length of its own."""
    setup, alphabet, examples = briefing.setup, briefing.rules.alphabet, briefing.examples
    is_same = board.briefing and (board.setup.mode, board.rules.alphabet) == (setup.mode, alphabet)
    _require(is_same or not board.briefing, "a change of rules")
    _require(alphabet.noun in NOUNS[setup.mode], "the alphabet")
    _require(bool(alphabet.names) == (setup.mode is Mode.COLOUR), "the alphabet")
    _require(all(re.fullmatch("[a-z]{1,20}", name) for name in alphabet.names), "the alphabet")
    _require(1 <= len(examples) <= 5, "the examples")
    if not (setup.mode is Mode.WORD and examples == ENGLISH_EXAMPLES):
        _check_codes(briefing.rules, examples)


def _check_move(board: Board, event: e.Event) -> None:
    match event:
        case e.Gathered():
            _check_places(event.places)
        case e.Started(standing=standing):
            _require(max(len(event.maker), len(event.breaker)) <= MAX_NAME, "a name")
            _require(
                not standing or {event.maker, event.breaker} == {*standing.match.players}, "a name"
            )
            race = bool(standing and standing.match.race)
            _require(not board.started or race == board.race, "a change of rules")
            is_same = not board.started or event.briefing.rules == board.rules
            _require(is_same or not standing, "a change of rules")
            _check_turns(event.briefing.rules, event.turns)
            _require(re.fullmatch(r"(?:\d\d?(?:[-,']\d\d?){1,19})?", event.breaks), "the breaks")
            _check_standing(standing)
        case e.Guessed(_, guess, breaker):
            _rows_of(board, breaker)
            _check_codes(board.rules, [guess])
        case e.Scored(row, turn, breaker):
            most = board.rules.limit or MOST_ITEMS
            _require(row == _rows_of(board, breaker) + 1 <= most, "a row out of order")
            _check_turns(board.rules, [turn])
        case e.Recap(turns, breaker):
            _rows_of(board, breaker)
            _check_turns(board.rules, turns)


def _check_aid(board: Board, event: e.Event, commands: Mapping[str, str]) -> None:
    match event:
        case e.Refused():
            _check_codes(board.rules, event.suggestions)
            _require(event.command in ("", *command_names(commands)), "a command")
        case e.Nudged(fact, _, breaker):
            _rows_of(board, breaker)
            _require(fact and (fact.place or 0) <= board.rules.length, "a nudge")
            _check_symbols(board.rules, [fact.symbol] if fact else [])
        case e.Shuffled(cells):
            _require(len(cells) == board.rules.length, "a row")
            _check_symbols(board.rules, filter(None, cells))
        case e.Marked(notes, proven, _, breaker):
            _check_symbols(board.rules, proven)
            try:
                notes.check(board.rules, _rows_of(board, breaker))
            except ValueError as error:
                raise WireError(str(error)) from None
        case e.Helped():
            _check_commands(event.commands)


def _check_result(board: Board, event: e.Event) -> None:
    match event:
        case e.Ended():
            _require(len(event.turns) == _rows_of(board, event.breaker), "the rows")
            _require(len(event.maker) <= MAX_NAME, "a name")
            _check_turns(board.rules, event.turns)
            _check_codes(board.rules, [] if event.secret is None else [event.secret])
            for row, right in event.corrections.items():
                _require(
                    1 <= row <= len(event.turns) and _can_be(board.rules, right), "a correction"
                )
            _check_standing(event.standing)
        case e.MatchEnded(standing, winner):
            _check_standing(standing)
            _require(winner in (None, *standing.match.players), "the winner")
        case e.RoundEnded():
            _check_places(event.places)
            _check_codes(board.rules, [event.secret])


def _require(condition: object, what: str) -> None:
    if not condition:
        raise WireError(what)


def _rows_of(board: Board, breaker: str) -> int:
    _require(board.started and breaker in board.sides, "a move outside a round")
    return len(board.sides[breaker].turns)


def _check_commands(commands: Mapping[str, str]) -> None:
    """Each is a line for the host, and never one for a shell."""
    usable = (USAGE.fullmatch(usage) and purpose for usage, purpose in commands.items())
    _require(len(commands) <= MOST_COMMANDS and all(usable), "commands")


def _check_symbols(rules: Rules, symbols: Iterable[str]) -> None:
    _require(set(symbols) <= set(rules.alphabet.symbols), "a symbol")


def _check_codes(rules: Rules, codes: Sequence[str]) -> None:
    _require(all(len(code) == rules.length for code in codes), "a code")
    _check_symbols(rules, "".join(codes))


def _can_be(rules: Rules, feedback: Feedback) -> bool:
    return feedback.jots <= rules.length


def _check_turns(rules: Rules, turns: Sequence[Turn]) -> None:
    _require(len(turns) <= (rules.limit or MOST_ITEMS), "the rows")
    _check_codes(rules, [turn.guess for turn in turns])
    _require(all(_can_be(rules, turn.feedback) for turn in turns), "feedback")


def _check_places(places: Sequence[e.Contestant]) -> None:
    _require(all(0 < len(place.name) <= MAX_NAME for place in places), "a name")


def _check_standing(standing: e.Standing | None) -> None:
    if not standing:
        return
    players = set(standing.match.players)
    _require(set(standing.points) == players, "the points")
    for result in standing.results:
        _require(set(result.points) == {result.maker, result.breaker} == players, "the points")
