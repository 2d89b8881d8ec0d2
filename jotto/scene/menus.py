"""Menus and forms as plain values, and what can follow from a choice in one.

A `MenuPage` has no view. It gives a `Menu` to draw, is told which item was chosen, and returns the
next `Step`.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple, Union

from jotto.formats import Value
from jotto.lobby import Lobby
from jotto.play.session import Session
from jotto.scene.sections import Grid, Section
from jotto.scene.table import LocalTable, Playable, Reviews
from jotto.scene.values import Ink, Line, ToCopy

if TYPE_CHECKING:
    from jotto.play.challenge import Reply

ANY_FILE = "*/*"
SWITCH = {False: "no", True: "yes"}


class Item(Value, frozen=True):
    """One line of a menu: something to do, or a setting to change."""

    label: str
    detail: str = ""
    """What is shown beside it. For a setting, that is its value."""
    ink: Ink = Ink.QUIET
    key: str = ""
    about: str = ""
    choices: tuple[str, ...] = ()
    """The values of a setting that is chosen from a list."""
    is_typed: bool = False
    """Whether it is a setting whose value is typed."""
    busy: str = ""
    """What to say while it is being done, if that takes a while."""
    begins_a_group: bool = False
    is_main: bool = False
    """Whether it is what its page is for, as Start is on a form."""
    question: str = ""
    """What to ask first, if it is not to be done by mistake."""
    file_kinds: str = ""
    """If it takes a file, the endings to offer, as in ".csv,.txt". It is given the file's path."""


class Menu(Value, frozen=True):
    title: str
    items: tuple[Item, ...]
    status: str = ""
    notice: str = ""
    start: int = 0
    """The item to begin on."""
    above: tuple[Section, ...] = ()
    """What is to be read before the items."""
    grid: Grid | None = None
    """It stands before the last group of items."""


class Question(NamedTuple):
    """A line of text to ask for. If `answer` raises InputError, it is asked for again."""

    text: str
    answer: "Callable[[str], Step]"
    is_hidden: bool = False
    is_long: bool = False
    """Whether the answer may have many lines."""


class Elsewhere(Enum):
    """A page that is no menu."""

    BOARD = auto()
    STATISTICS = auto()


class Leaving(NamedTuple):
    """The view should close, and then run this."""

    afterwards: Callable[[], None]


class Download(Value, frozen=True):
    """A file that a browser should save."""

    name: str
    media_type: str
    data: bytes


Step = Union[
    "MenuPage",
    Session,
    Playable,
    Reviews,
    "Reply",
    Question,
    Line,
    ToCopy,
    Elsewhere,
    Leaving,
    Download,
    None,
]
"""What follows a choice. A `Line` is a notice, and None stays on the same page."""


class Option(NamedTuple):
    """An item, with what it does. A setting is given its new value."""

    item: Item
    act: Callable[..., Step]


@dataclass
class Player:
    """What every page shares. A setting that is changed on one page changes the lobby for all."""

    lobby: Lobby
    table: Playable | None = None
    """The game that lies beneath the menus."""
    join: "Callable[[Player], MenuPage] | None" = None
    host: "Callable[[Player], MenuPage] | None" = None
    """These two make the forms for play across machines, where that is possible."""

    def use(self, lobby: Lobby) -> None:
        self.lobby = lobby
        if isinstance(self.table, LocalTable):
            self.table.lobby = lobby


class MenuPage:
    """A list to choose from."""

    title = ""
    address = ""
    """What leads back to it on the site, if anything does."""

    def __init__(self, player: Player) -> None:
        self.player = player
        self._options: list[Option] = []

    @property
    def lobby(self) -> Lobby:
        return self.player.lobby

    def load(self) -> None:
        """Fetch what is shown. A view calls this each time that the page comes to the top."""

    def groups(self) -> Sequence[Sequence[Option]]:
        raise NotImplementedError

    def above(self) -> Sequence[Section]:
        """Return what is to be read before the items."""
        return ()

    def menu(self) -> Menu:
        """Return what to draw. `choose` and `change` count its items from 0."""
        self._options = [
            option._replace(item=option.item.replace(begins_a_group=index == 0))
            for group in self.groups()
            for index, option in enumerate(group)
        ]
        items = tuple(option.item for option in self._options)
        return Menu(self.title, items, above=tuple(self.above()))

    @property
    def has_work_left(self) -> bool:
        """Whether something slow is still to be done, while the page is already in sight."""
        return False

    def work_on(self) -> None:
        """Do the next piece of that work."""

    def item(self, position: int) -> Item:
        return self._options[position].item

    def position_of(self, label: str, last_seen_at: int) -> int | None:
        """Return where the item with a label is now, or None if it has gone."""
        positions = [index for index, each in enumerate(self._options) if each.item.label == label]
        return min(positions, key=lambda position: abs(position - last_seen_at), default=None)

    def choose(self, position: int) -> Step:
        return self._options[position].act()

    def change(self, position: int, value: str) -> Step:
        """Give a setting one of its choices, or the text that was typed."""
        return self._options[position].act(value)

    def edit(self, row: int, column: int, text: str) -> None:
        """Change a cell of the menu's grid. Both are counted from 0."""

    def starting(self, label: str, begin: Callable[[Lobby], Session], about: str = "") -> Option:
        """Return an option that starts a session."""
        return Option(Item(label, about=about), lambda: begin(self.lobby))

    def opening(
        self, label: str, page: "Callable[[Player], MenuPage]", about: str = "", key: str = ""
    ) -> Option:
        """Return an option that opens another page."""
        return Option(Item(label, key=key, about=about), partial(page, self.player))


def setting(
    label: str, value: Any, choices: Mapping[Any, str], change: Callable[[Any], Step], about: str
) -> Option:
    """Return a setting. `choices` says how each value is shown. Without any, the value is typed."""
    if not choices:
        return Option(Item(label, value or "", Ink.PLAIN, about=about, is_typed=True), change)
    values = {shown: each for each, shown in choices.items()}
    shown = choices.get(value, str(value))
    item = Item(label, shown, Ink.PLAIN, about=about, choices=tuple(values))
    return Option(item, lambda chosen: change(values[chosen]))


def attribute(
    page: object, name: str, label: str, choices: Mapping[Any, str], about: str
) -> Option:
    """Return a setting that is kept in an attribute of the page."""
    return setting(label, getattr(page, name), choices, partial(setattr, page, name), about)


def detailed(option: Option, **changes: object) -> Option:
    """Return an option whose item has a key, a detail or the like."""
    return option._replace(item=option.item.replace(**changes))


def named(*values: object) -> dict[Any, str]:
    """Return choices that are shown as they are."""
    return {value: str(value) for value in values}
