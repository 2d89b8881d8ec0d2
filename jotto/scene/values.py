"""The scene: one plain value that says all that a view of a game has to show.

It holds no rule and no secret that is still to be found, so it can be sent to another machine.
"""

from collections.abc import Mapping
from enum import StrEnum, auto

from jotto.formats import Value
from jotto.modes import Setup
from jotto.play.events import Wanted
from jotto.records import Notes

CONTINUE = ":continue"
"""The line that moves on from a result, or from anything else that waits to be read."""
SKIP_AHEAD = ":continue all"


class Ink(StrEnum):
    """The tone of some text. Each view has its own colour for it."""

    PLAIN = ""
    STRONG = auto()
    QUIET = auto()
    ACCENT = auto()
    GOOD = auto()
    WARM = auto()
    ALERT = auto()


class Action(Value, frozen=True):
    """Something that the player can do. A view words it as a command, a key or a button."""

    name: str
    label: str
    line: str = ""
    """What to send for it. Without a line, it leads away from this game."""
    usage: str = ""
    """How it is typed, if it is a command."""
    purpose: str = ""
    question: str = ""
    """What to ask first, if it cannot be taken back."""
    consequence: str = ""


class Row(Value, frozen=True):
    """A guess, with its score."""

    number: int
    code: str
    labels: tuple[str, ...]
    """What each tile shows."""
    notes: tuple[str, ...]
    """How each tile is marked: out, in, unsure, bull, cow or not at all."""
    counts: tuple[int, ...]
    """Bulls and cows, or jots. It is empty until the guess has been scored."""
    spoken: str
    is_solved: bool = False
    is_wrong: bool = False
    """Whether the codemaker scored it wrongly."""
    left: int | None = None
    """How many secrets still fitted after it, where the computer is the codebreaker."""


class Break(Value, frozen=True):
    """Where a phrase is parted."""

    after: int
    """How many letters come before it."""
    sign: str
    """A space, a hyphen or an apostrophe."""


class Side(Value, frozen=True):
    """One codebreaker's rows."""

    name: str = ""
    rows: tuple[Row, ...] = ()
    secret: Row | None = None
    """The secret, once it has been revealed, unless the last row shows it."""
    breaks: tuple[Break, ...] = ()
    is_in_play: bool = True
    """Whether the typing row, the notes and the keys belong to this side."""


# The blocks, of which all running text is made.


class Line(Value, frozen=True):
    """A sentence or a short paragraph."""

    text: str
    ink: Ink = Ink.PLAIN
    action: str = ""
    """The name of an action that it offers."""


class Prose(Value, frozen=True, tag=True):
    """Lines that belong together."""

    lines: tuple[Line, ...]


class TableRow(Value, frozen=True):
    cells: tuple[str, ...]
    rank: int = 0
    is_you: bool = False


class Table(Value, frozen=True, tag=True):
    """A name in the first column, and figures in the others."""

    caption: str
    headings: tuple[str, ...]
    rows: tuple[TableRow, ...]


class Steps(Value, frozen=True, tag=True):
    """A numbered argument. Each step has one line or several."""

    caption: str
    steps: tuple[tuple[str, ...], ...]


class Meter(Value, frozen=True, tag=True):
    """A figure out of 100."""

    label: str
    share: int


class Bars(Value, frozen=True, tag=True):
    """How many games took each number of guesses."""

    counts: Mapping[int, int]
    latest: int | None = None
    """The number that the game just played took."""


class ToCopy(Value, frozen=True, tag=True):
    """Text that the player may want to send to somebody."""

    name: str
    """It is `result` or `reply`."""
    caption: str
    text: str
    plain: str
    """The same without emoji."""


class Example(Value, frozen=True, tag=True):
    """Rows that are only to be read."""

    caption: str
    side: Side


Block = Prose | Table | Steps | Meter | Bars | ToCopy | Example


class Key(Value, frozen=True):
    """One symbol, as it is typed, drawn and spoken."""

    symbol: str
    label: str
    name: str
    colour: str = ""
    """That of a peg, as in #d70000."""
    ink: str = ""


class Look(Value, frozen=True):
    """All that stays the same while the rules do."""

    setup: Setup
    """The rules, without their words."""
    length: int
    counts: tuple[str, ...]
    """What a score counts: bull and cow, or jot."""
    keys: tuple[Key, ...]
    keyboard: tuple[str, ...]
    """The symbols in rows, as the language's own keyboard has them."""
    accents: str
    """Further letters that a spelling may need."""
    is_right_to_left: bool
    guide: tuple[Block, ...]
    """How to play."""


class Entry(Value, frozen=True):
    """What the player is being asked to type."""

    wanted: Wanted
    label: str
    turn: str
    """It changes whenever something else is asked for."""
    round: str
    player: str = ""
    number: int = 0
    """That of the row, if it is a numbered one."""
    is_a_code: bool = True
    """Whether it goes on tiles, and not in a line of text."""
    is_hidden: bool = False
    is_spelling: bool = False
    placeholder: str = ""
    choices: tuple[str, ...] = ()
    guess: str = ""
    """The guess that waits to be scored."""
    check: str = ""
    """What to say before the line is sent, if a slip would spoil the round."""


class Refusal(Value, frozen=True):
    """What is wrong with a line."""

    cause: str
    remedy: str = ""
    word: str = ""
    """The same in a word or two, to stand beside the row."""
    rows: tuple[int, ...] = ()
    """Those that it contradicts."""


class Ending(Value, frozen=True):
    """How a game, a round or a match came out."""

    is_won: bool
    blocks: tuple[Block, ...]


class Person(Value, frozen=True):
    """How one player is getting on."""

    name: str
    tally: str
    spoken: str
    is_you: bool = False
    is_solved: bool = False
    is_away: bool = False


class Players(Value, frozen=True):
    """Who else is playing."""

    heading: str
    people: tuple[Person, ...]
    unlisted: int = 0
    is_a_match: bool = False


class Earlier(Value, frozen=True):
    """The round before this one."""

    summary: str
    blocks: tuple[Block, ...]
    is_unread: bool


class Clock(Value, frozen=True):
    """What was left of the round when the host last said. A view counts it down."""

    seconds: float
    is_running: bool


class Scene(Value, frozen=True, kw_only=True):
    """All that there is to show."""

    look: Look
    serial: int = 0
    """It rises with every move. A refusal, a question or a shuffle is acted on once for each."""
    title: str = ""
    round_name: str = ""
    status: tuple[str, ...] = ()
    """How things stand, the most pressing first."""
    you: str = ""
    """The player's name, in a game across machines."""
    seen: str = ""
    """The round that the player has moved on to."""
    clock: Clock | None = None
    players: Players | None = None
    earlier: Earlier | None = None

    clue: tuple[str, ...] = ()
    sides: tuple[Side, ...] = ()
    rows_ahead: int = 0
    """How many rows to lay out in all, counting the empty ones."""
    lit: tuple[int, ...] = ()
    """The rows that the latest remark is about."""
    marks: Mapping[str, str] = {}
    """What is known of each symbol."""
    notes: Notes = Notes()
    """What the player has noted, which the next note changes."""
    has_assist: bool = False

    entry: Entry | None = None
    refusal: Refusal | None = None
    shuffled: tuple[str, ...] = ()
    """Tiles to put in the typing row."""
    question: Action | None = None
    """What to ask the player now."""
    talk: tuple[Block, ...] = ()
    """What is said beside the rows, the most pressing first."""
    ending: Ending | None = None

    actions: tuple[Action, ...] = ()
    way_on: Action | None = None
    """What Enter does, when nothing is to be typed."""
    moves_on_after: float = 0
    """The seconds after which the view should send `CONTINUE` by itself."""
    is_over: bool = False
    """Whether nothing more will happen in this session."""

    @property
    def side(self) -> Side:
        """The side that is in play."""
        return next((side for side in self.sides if side.is_in_play), Side())

    def action(self, name: str) -> Action | None:
        return next((action for action in self.actions if action.name == name), None)


def prose(*texts: str, ink: Ink = Ink.PLAIN) -> list[Block]:
    """Return some sentences as a block, or no block if they are all empty."""
    return lines(*(Line(text, ink) for text in texts))


def lines(*given: Line) -> list[Block]:
    """Return some lines as a block, or no block if they are all empty."""
    said = tuple(line for line in given if line.text)
    return [Prose(said)] if said else []
