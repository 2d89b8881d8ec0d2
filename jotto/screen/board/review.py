"""A finished game, row by row, with the coach's comments."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from textual.containers import Vertical
from textual.widget import Widget

from jotto.english import counted
from jotto.play.board import Side
from jotto.play.challenge import write_reply
from jotto.play.events import Ended
from jotto.records import Origin
from jotto.scene.ending import result_to_share
from jotto.scene.sides import side_of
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
from jotto.teach.review.report import (
    review_comment,
    review_key,
    review_scope,
    review_summary,
    words_left,
)
from jotto.teach.review.verdicts import Review, Verdict
from jotto.ui.narration import REPLY_COMMAND

LEAST_SIDE, SKILL = 33, 5
"""The columns for the comments beside the rows, and for a row's skill."""
INKS = {
    Verdict.FAIR: "warm",
    Verdict.WEAK: "alert",
    Verdict.WASTED: "alert",
    Verdict.UNRATED: "quiet",
}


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

    def __init__(self, every: Sequence[Review], first: Review) -> None:
        super().__init__()
        self.every, self.review, self.row = every, first, first.costliest or 1
        self.rows = Canvas(self._row_lines, "rows")
        self.talk = Canvas(lambda width: wrapped(self._comments(width), width), "talk")
        self.browsing = False
        self._revealed: object = None

    def parts(self) -> Iterable[Widget]:
        yield self.rows
        yield Vertical(self.talk, id="side")

    def heading(self, width: int) -> tuple[str, str]:
        review = self.review
        accuracy = "" if review.accuracy is None else f"accuracy {review.accuracy} · "
        record = review.record
        whose = (record.player or "a friend") if record.origin is Origin.FRIEND else "review"
        return f"{whose}: {record.setup.title}", f"{accuracy}par {review.par}"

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
        record = self.review.record
        if name == "reply":
            command = REPLY_COMMAND + write_reply(record)
            return ToCopy(name, "", command, command) if command != REPLY_COMMAND else None
        if record.origin is Origin.FRIEND:
            return None
        ended = Ended(record.id, record.round.outcome, record.turns, record.guesses, record.secret)
        ended = ended.replace(day=record.day, hinted=bool(record.hints))
        ended = ended.replace(given_away=record.given_away, par=self.review.par)
        return result_to_share(record.setup, ended)

    def action_row(self, step: int) -> None:
        self.row = max(1, min(len(self.review.turns), self.row + step))

    def action_round(self, step: int) -> None:
        self.review = self.every[(self.every.index(self.review) + step) % len(self.every)]
        self.row = self.review.costliest or 1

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
        """At the largest size that there is room for."""
        count = len(self.review.turns) + (not self.review.solved)
        width, height = self.room
        if self._is_stacked:
            width, height = width - 1, min(count + 1, height // 2)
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
        review, secret = self.review, self.review.record.secret or ""
        turns = tuple(each.turn for each in review.turns)
        side = side_of(painter.setup, Side(turns, secret=secret))
        drawing, blocks = Rows(painter, side, lit=[self.row]), []
        for row, each in enumerate(review.turns, 1):
            skill = say(f"{each.skill if row in review.rated else '-':>{SKILL}}", self._ink(row))
            block = beside([drawing.played(side.rows[row - 1]), tiles.level(skill, painter.size)])
            blocks.append(clickable(block, "row", row))
        blocks += [drawing.revealed(side.secret)] if side.secret else []
        titles = drawing.titles(say(review.record.breaker, "strong"))
        own = [titles + say("skill", "quiet"), *stacked(blocks, painter.size.leading)]
        return stacked([own, self._solvers_rows(painter)])

    def _solvers_rows(self, painter: Painter) -> Block:
        """On one line each, whatever the size of the player's."""
        turns = self.review.solver
        small = painter._replace(size=painter.size._replace(height=1, leading=0))
        side = side_of(painter.setup, Side(turns, secret=self.review.record.secret))
        lines = [line for row in side.rows for line in Rows(small, side).played(row)]
        return [say(f"{' ' * rows.GUTTER}The solver's game", "quiet"), *lines] if lines else []

    def _ink(self, row: int) -> str:
        return INKS.get(self.review.verdict(row), "good")

    def _comments(self, width: int) -> Block:
        review = self.review
        if self.browsing:
            heading, *left = words_left(review, self.row)
            return stacked([[say(heading, "accent")], prose(left)])
        summary = [
            say("The game", "accent"),
            *prose([*review_summary(review), *review_scope(review)]),
        ]
        key = prose(review_key(review), "quiet")
        on_the_row = self._on_the_row(width) if review.turns else []
        return stacked([*on_the_row, summary, key])

    def _on_the_row(self, width: int) -> list[Block]:
        review, row = self.review, self.row
        each, write = review.turns[row - 1], review.rules.alphabet.write
        verdict = f"{review.verdict(row)}{', the costliest' if row == review.costliest else ''}"
        figures = {"Skill": each.skill if row in review.rated else None, "Luck": each.luck}
        meters = [
            say(f"{label:7}", "quiet")
            + say(f"{share:<4}")
            + charts.meter(share, min(20, width - 11))
            for label, share in figures.items()
            if share is not None
        ]
        facts = {
            "Before": counted(each.before, review.noun),
            "After": f"{each.after:,}",
            "Best": write(each.choice or ""),
        }
        return [
            [
                say(f"Row {row} ", "accent") + say(verdict, self._ink(row)),
                *prose(filter(None, [review_comment(review, row)])),
            ],
            [*meters, *(say(f"{x:7}", "quiet") + say(fact) for x, fact in facts.items() if fact)],
        ]
