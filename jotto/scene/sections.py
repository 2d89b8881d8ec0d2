"""What a page that is read, and not played, is made of: sections, and the figures in them."""

from jotto.formats import Value
from jotto.scene.values import Block, Line, Look


class Facts(Value, frozen=True, tag=True):
    """Labels, each with its text."""

    pairs: tuple[tuple[str, str], ...]


class CalendarDay(Value, frozen=True):
    spoken: str
    mark: str
    """It is `daily` if a daily was solved, `played` if only other games were, or else empty."""


class Calendar(Value, frozen=True, tag=True):
    """The last weeks, each from its Monday."""

    weeks: tuple[tuple[CalendarDay, ...], ...]
    spoken: str


class Trend(Value, frozen=True, tag=True):
    """Figures out of 100, the oldest first."""

    shares: tuple[int, ...]


class QrCode(Value, frozen=True, tag=True):
    rows: tuple[str, ...]
    """Each has a 1 for a dark square and a 0 for a light one."""


class MarksRow(Value, frozen=True):
    name: str
    about: str
    marks: tuple[str, ...]
    """Each is known, learning, missed or empty."""


class Marks(Value, frozen=True, tag=True):
    """Pupils by words."""

    words: tuple[str, ...]
    rows: tuple[MarksRow, ...]


class GridRow(Value, frozen=True):
    cells: tuple[str, ...]
    remark: Line | None = None


class Grid(Value, frozen=True):
    """A table whose cells can be changed."""

    headings: tuple[str, ...]
    rows: tuple[GridRow, ...]
    about: str


class Section(Value, frozen=True):
    """Things that are read together, under a heading."""

    heading: str
    blocks: tuple[Block | Facts | Calendar | Trend | QrCode | Marks, ...]
    is_folded: bool = False
    """Whether only its heading shows until it is asked for."""
    look: Look | None = None
    """How to draw any rows in it."""
