"""A finished game, row by row, with the coach's comments."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from textual.containers import Vertical
from textual.widget import Widget

from jotto.links import Venue
from jotto.scene.review import RowReport, review_sheet
from jotto.scene.values import ToCopy
from jotto.screen import charts, tiles
from jotto.screen.board import rows
from jotto.screen.board.rows import Rows
from jotto.screen.canvas import (
    Block,
    Canvas,
    beside,
    centred,
    clickable,
    prose,
    say,
    stacked,
    wrapped,
)
from jotto.screen.keys import key
from jotto.screen.page import BACK, Bindings, Target
from jotto.screen.sharing import SHARING_KEYS, SharingPage
from jotto.screen.tiles import Painter
from jotto.teach.review.verdicts import Review

LEAST_SIDE, SKILL = 33, 5
"""The columns for the comments beside the rows, and for a row's skill."""


class ReviewPage(SharingPage):
    BINDINGS: ClassVar[Bindings] = [
        key("down", "row(1)", "↑↓", "Row"),
        key("up", "row(-1)"),
        key("right", "round(1)", "←→", "Round"),
        key("left", "round(-1)"),
        key("w", "browse", "w", "What was left"),
        key("t", "retry", "t", "Retry"),
        key("pagedown", "read_on", "PgDn", "Read on"),
        *SHARING_KEYS,
        BACK,
    ]

    def __init__(self, every: Sequence[Review], first: Review, venue: Venue) -> None:
        super().__init__()
        self.every = every
        self._venue = venue
        self._open(first)
        self.rows = Canvas(self._row_lines, "rows")
        self.talk = Canvas(lambda width: wrapped(self._comments(width), width), "talk")
        self.browsing = False
        self._revealed: object = None

    def _open(self, review: Review) -> None:
        self.review = review
        self.sheet = review_sheet(review, self._venue)
        self.row = self.sheet.first_row

    def parts(self) -> Iterable[Widget]:
        yield self.rows
        yield Vertical(self.talk, id="side")

    def heading(self, width: int) -> tuple[str, str]:
        return self.sheet.title, self.sheet.status

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action.startswith("copy"):
            return action in self.sharing_actions()
        wanted = {
            "round": len(self.every) > 1,
            "retry": bool(self.review.turns),
            "browse": bool(self.review.turns),
            "read_on": self.talk.overflows,
        }
        return wanted.get(action, True)

    def is_spare(self, action: str) -> bool:
        return action == "copy_plain"

    def to_copy(self, name: str) -> ToCopy | None:
        return next((each for each in self.sheet.to_copy if each.name == name), None)

    def action_row(self, step: int) -> None:
        self.row = max(1, min(len(self.review.turns), self.row + step))

    def action_round(self, step: int) -> None:
        position = self.every.index(self.review) + step
        self._open(self.every[position % len(self.every)])

    def action_browse(self) -> None:
        self.browsing = not self.browsing
        self.talk.reveal(range(1))

    async def action_retry(self) -> None:
        await self.shell.start(lambda lobby: lobby.retry(self.review.record, self.row))

    def action_read_on(self) -> None:
        self.talk.turn("pagedown")

    async def press_unbound(self, pressed: str) -> None:
        self.talk.turn(pressed)

    async def click(self, target: Target, *, other_button: bool) -> None:
        if target[0] == "row":
            self.row = int(target[1])

    def draw(self) -> None:
        self.set_class(self._is_stacked, "-stacked", "-finished")
        super().draw()
        if self._revealed != (now := (self.review.record.id, self.row, self.rows.size)):
            self._revealed = now
            self.rows.reveal(range(1 + self.row * self._painter.size.pitch))
            self.talk.reveal(range(1))

    @property
    def _is_stacked(self) -> bool:
        smallest = Painter(self.review.record.setup, self.shell.depth, tiles.PACKED)
        return rows.row_width(smallest) + SKILL + LEAST_SIDE > self.room.width

    @property
    def _painter(self) -> Painter:
        """Return the painter with the largest tiles that there is room for."""
        count = len(self.review.turns)
        if not self.review.solved:
            count += 1  # The secret has a row of its own.
        width, height = self.room
        if self._is_stacked:
            width = width - 1
            height = min(count + 1, height // 2)
        else:
            width -= LEAST_SIDE
        painter = Painter(self.review.record.setup, self.shell.depth)
        return rows.largest_painter(
            painter, width - SKILL, height - 3 - len(self.review.solver), count
        )

    def _row_lines(self, width: int) -> Block:
        lines = self._rows(self._painter)
        return centred(lines, width) if self._is_stacked else lines

    def _rows(self, painter: Painter) -> Block:
        """Draw the player's rows with their skill, and the solver's rows below them."""
        side = self.sheet.side
        drawing = Rows(painter, side, lit=[self.row])
        blocks = []
        for row, report in zip(side.rows, self.sheet.rows, strict=True):
            skill = tiles.level(say(f"{report.skill:>{SKILL}}", report.ink), painter.size)
            blocks.append(clickable(beside([drawing.played(row), skill]), "row", row.number))
        if side.secret:
            blocks.append(drawing.revealed(side.secret))
        titles = drawing.titles(say(side.name, "strong"))
        own = [titles + say("skill", "quiet"), *stacked(blocks, painter.size.leading)]
        return stacked([own, self._solvers_rows(painter)])

    def _solvers_rows(self, painter: Painter) -> Block:
        """Draw the solver's rows on one line each, whatever the size of the player's."""
        side = self.sheet.solver
        small = painter._replace(size=painter.size._replace(height=1, leading=0))
        lines = [line for row in side.rows for line in Rows(small, side).played(row)]
        return [say(f"{' ' * rows.GUTTER}{side.name}", "quiet"), *lines] if lines else []

    def _comments(self, width: int) -> Block:
        sheet = self.sheet
        report = sheet.rows[self.row - 1] if sheet.rows else None
        if report and self.browsing:
            heading, *left = report.left
            return stacked([[say(heading, "accent")], prose(left)])
        on_the_row = self._on_the_row(report, width) if report else []
        summary = [say("The game", "accent"), *prose(sheet.summary)]
        return stacked([*on_the_row, summary, prose(sheet.key, "quiet")])

    def _on_the_row(self, report: RowReport, width: int) -> list[Block]:
        heading = say(f"Row {self.row} ", "accent") + say(report.verdict, report.ink)
        comment = prose([report.comment]) if report.comment else []
        meters = [
            say(f"{meter.label:7}", "quiet")
            + say(f"{meter.share:<4}")
            + charts.meter(meter.share, min(20, width - 11))
            for meter in report.meters
        ]
        facts = [say(f"{label:7}", "quiet") + say(text) for label, text in report.facts.pairs]
        return [[heading, *comment], [*meters, *facts]]
