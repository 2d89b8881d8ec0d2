"""What the page asks of the worker, and the view that it is given in return."""

from enum import StrEnum, auto

import msgspec

from jotto import formats
from jotto.formats import Value
from jotto.scene.menus import Download, Menu
from jotto.scene.review import ReviewSheet
from jotto.scene.values import Line, Look, Scene, ToCopy


class Open(Value, frozen=True, tag=True):
    """Go to an address, which is the part of a link after the #."""

    address: str
    visit: str = ""
    """The page that was there, if the browser has gone back to it."""
    early: tuple[str, ...] = ()
    """Guesses that were entered before Python had started."""
    rows_seen: int = 0
    """How many rows the board had on which they were entered."""


class OnAPage(Value, frozen=True, tag=True):
    """A request about one page. It is ignored once another has opened, as after a double click."""

    visit: str


class Send(OnAPage, frozen=True):
    """Play a line."""

    line: str


class Preview(OnAPage, frozen=True):
    """Have the assist look at a row that is being typed."""

    text: str


class Follow(OnAPage, frozen=True):
    """Do an action that has no line."""

    name: str


class Retry(OnAPage, frozen=True):
    """Play a reviewed game again from one of its rows."""

    sheet: int
    row: int


class Choose(OnAPage, frozen=True):
    """Choose a menu's item. A setting comes with its value, and a file with its name."""

    position: int
    label: str
    """What the item was called. An edit on its way to the worker may have moved it since."""
    value: str | None = None


class Edit(OnAPage, frozen=True):
    """Change a cell of a menu's grid."""

    row: int
    column: int
    text: str


class Answer(OnAPage, frozen=True):
    """Answer the question that was asked."""

    text: str


class Leave(OnAPage, frozen=True):
    """Go to the page that this one was opened from."""


class WorkOn(OnAPage, frozen=True):
    """Do the next piece of the slow work that a view has said is left."""


class Return(OnAPage, frozen=True):
    """The tab is in sight again, perhaps on another day."""


Request = Open | Send | Preview | Follow | Retry | Choose | Edit | Answer | Leave | WorkOn | Return


def read_request(text: str) -> Request:
    request: Request = msgspec.convert(formats.parse(text), Request)
    return request


class Keeping(StrEnum):
    """How well the browser keeps the player's files."""

    SAFE = auto()
    AT_RISK = auto()
    """They are saved, but the browser has not promised to leave them."""
    NEARLY_FULL = auto()
    FULL = auto()
    REFUSED = auto()


class Asking(Value, frozen=True):
    """A line of text that is being asked for."""

    text: str
    is_hidden: bool
    is_long: bool
    trouble: str = ""
    """What was wrong with the last answer."""


class Reviewing(Value, frozen=True):
    """The reviews of a game, or of each round of a match."""

    look: Look
    sheets: tuple[ReviewSheet, ...]
    first: int


class Passing(Value, frozen=True):
    """What is shown or done once, over whichever page is open."""

    notice: Line | None = None
    asking: Asking | None = None
    to_copy: ToCopy | None = None
    download: Download | None = None
    retype: str = ""
    """An early guess that was not played, to be put back in the typing row."""


class View(Value, frozen=True, kw_only=True):
    """All that the site shows. It has one of a scene, a menu and a review."""

    visit: str
    address: str
    day: str
    scene: Scene | None = None
    menu: Menu | None = None
    review: Reviewing | None = None
    is_home: bool = False
    passing: Passing = Passing()
    warning: str = ""
    """Why the player should take a backup now."""
    has_work_left: bool = False
    has_motion: bool = True
