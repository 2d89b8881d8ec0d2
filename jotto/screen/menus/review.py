"""A finished game, row by row, with the coach's comments."""

from collections.abc import Sequence
from functools import partial

from textual.geometry import Region
from textual.widget import Widget

from jotto.english import counted
from jotto.overview import Overview
from jotto.play.challenge import write_reply
from jotto.play.events import Ended
from jotto.records import Origin, Summary
from jotto.screen import charts, sharing, tiles
from jotto.screen.board import rows
from jotto.screen.board.rows import Rows
from jotto.screen.board.state import Sheet
from jotto.screen.keys import Shortcut
from jotto.screen.page import Canvas, Page, Target
from jotto.screen.text import Block, beside, clickable, prose, say, stacked, wrapped
from jotto.screen.tiles import Painter
from jotto.teach.review.report import review_comment, review_key, review_summary
from jotto.teach.review.verdicts import Review, Verdict

LEAST_SIDE, MOST_SIDE, SKILL = 30, 52, 5
INKS = {
    Verdict.FAIR: "warm",
    Verdict.WEAK: "alert",
    Verdict.WASTED: "alert",
    Verdict.UNRATED: "quiet",
}


async def open_review(page: Page, game: Summary) -> None:
    """A puzzle has no moves to judge, so it goes back on the table, with its solution."""
    shell = page.shell
    if game.setup.grade:
        await shell.start(lambda lobby: lobby.look_back(game.id))
        return
    page.notice = say("Reviewing…", "quiet")
    shell.redraw()
    found = await shell.work(partial(Overview(shell.lobby).reviews, game.id))
    page.notice = say("")
    await shell.open(ReviewPage(found, found[0]))


class ReviewPage(Page):
    def __init__(self, every: Sequence[Review], first: Review) -> None:
        super().__init__()
        self.every, self.review, self.row = every, first, first.costliest or 1
        self.table, self.talk = Canvas(), Canvas()
        self._revealed: object = None

    def parts(self) -> list[Widget]:
        return [self.table, self.talk]

    def heading(self, width: int) -> tuple[str, str]:
        review = self.review
        accuracy = "" if review.accuracy is None else f"accuracy {review.accuracy} · "
        record = review.record
        whose = (record.player or "a friend") if record.origin is Origin.FRIEND else "review"
        return f"{whose}: {record.setup.title}", f"{accuracy}par {review.par:,.1f}"

    def shortcuts(self) -> list[Shortcut]:
        record, row = self.review.record, self.row
        own = record.origin is not Origin.FRIEND
        retry = partial(self.shell.start, lambda lobby: lobby.retry(record, row))
        ended = Ended(record.id, record.round.outcome, record.turns, record.guesses, record.secret)
        shared = ended._replace(day=record.day, hinted=bool(record.hints))
        return [
            Shortcut("↑↓", "Row", ()),
            Shortcut("←→", "Round" * (len(self.every) > 1), ()),
            Shortcut("t", f"Retry {row}" * bool(record.turns), ("t",), retry),
            Shortcut("PgDn", "Read on" * self.talk.overflows, ("pagedown",)),
            *sharing.reply_shortcuts(self, write_reply(record)),
            *sharing.shortcuts(self, record.setup, shared if own else None),
            *super().shortcuts(),
        ]

    async def press_other(self, key: str) -> None:
        if key in ("up", "down"):
            self.row = max(1, min(len(self.review.turns), self.row + (1 if key == "down" else -1)))
        elif key in ("left", "right"):
            at = self.every.index(self.review) + (1 if key == "right" else -1)
            self.review = self.every[at % len(self.every)]
            self.row = self.review.costliest or 1
        else:
            self.talk.turn(key)

    async def click(self, target: Target, *, other_button: bool) -> None:
        if target[0] == "row":
            self.row = int(target[1])
        await super().click(target, other_button=other_button)

    def lay_out(self, room: Region) -> None:
        painter = Painter(self.review.record.setup, self.shell.depth, tiles.PACKED)
        count = len(self.review.turns) + (not self.review.solved)
        wide = rows.width(painter) + SKILL + LEAST_SIDE + 3 <= room.width
        height = room.height if wide else min(count + 1, room.height // 2)
        most = room.width - SKILL - (LEAST_SIDE + 3 if wide else 1)
        painter = rows.largest(painter, most, height - 1, count)
        lines, width = self._rows(painter), rows.width(painter) + SKILL + 1
        if wide:
            width += 3 * (room.width - width > MOST_SIDE)
            side = min(MOST_SIDE, room.width - width - 2)
            left, top = (
                (room.width - width - side) // 2,
                max(height > len(lines), (height - 36) // 2),
            )
            table = Region(left, room.y + top, width, height - top)
            talk = Region(table.right + 1, table.y, side, table.height)
        else:
            table = Region(max(0, room.width - width) // 2, room.y, width, height)
            talk = Region(1, table.bottom, room.width - 1, room.height - height)
        self.table.show(lines, table)
        self.talk.show(wrapped(self._comments(talk.width - 1), talk.width - 1), talk)
        if self._revealed != (now := (self.review.record.id, self.row, room)):
            self._revealed = now
            self.table.reveal(range(1 + self.row * painter.size.pitch))
            self.talk.reveal(range(1))

    def _rows(self, painter: Painter) -> Block:
        review, secret = self.review, self.review.record.secret or ""
        sheet = Sheet(tuple(each.turn for each in review.turns), secret=secret)
        drawing, blocks = Rows(painter, sheet, lit=[self.row]), []
        for row, each in enumerate(review.turns, 1):
            skill = say(f"{each.skill if row in review.rated else '-':>{SKILL}}", self._ink(row))
            block = beside([drawing.played(row), tiles.level(skill, painter.size)])
            blocks.append(clickable(block, "row", row))
        blocks += [] if review.solved else [drawing.revealed(secret)]
        titles = drawing.titles(say(review.record.breaker, "strong"))
        return [titles + say("skill", "quiet"), *stacked(blocks, painter.size.leading)]

    def _ink(self, row: int) -> str:
        return INKS.get(self.review.verdict(row), "good")

    def _comments(self, width: int) -> Block:
        review = self.review
        summary = [say("The game", "accent"), *prose(review_summary(review))]
        key = prose(review_key(review), "quiet")
        return stacked([*(self._on_the_row(width) if review.turns else []), summary, key])

    def _on_the_row(self, width: int) -> list[Block]:
        review, row = self.review, self.row
        each, write = review.turns[row - 1], review.rules.alphabet.write
        verdict = f"{review.verdict(row)}{', the costliest' * (row == review.costliest)}"
        figures = {"Skill": each.skill if row in review.rated else None, "Luck": each.luck}
        meters = [
            say(f"{label:7}", "quiet")
            + say(f"{share:<4}")
            + charts.meter(share, min(20, width - 11))
            for label, share in figures.items()
            if share is not None
        ]
        facts = {
            "Before": counted(each.before, "secret"),
            "After": f"{each.after:,}",
            "Solver": write(each.choice or ""),
        }
        return [
            [
                say(f"Row {row} ", "accent") + say(verdict, self._ink(row)),
                *prose(filter(None, [review_comment(review, row)])),
            ],
            [*meters, *(say(f"{x:7}", "quiet") + say(fact) for x, fact in facts.items() if fact)],
        ]
