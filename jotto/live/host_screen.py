"""The host's full screen: the room as a class sees it, and the keys that run it."""

import math
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import zip_longest
from typing import ClassVar

from rich.console import Console
from rich.text import Text
from textual.widget import Widget

from jotto.english import counted, printable
from jotto.live.host_lines import ONLY_HERE, RESUMED, inverted, is_only_here, qr_blocks
from jotto.live.hosting import Hosting
from jotto.live.hub import Begun, News, Removed
from jotto.lobby import Lobby
from jotto.play.events import Contestant, Gathered, Phase, RoundEnded, Warned
from jotto.screen.app import FullScreen, run_fullscreen
from jotto.screen.canvas import Canvas
from jotto.screen.dialogs import Ask, Confirm, OnAnswer
from jotto.screen.keys import key
from jotto.screen.page import Bindings, Page
from jotto.screen.tiles import Depth
from jotto.ui import guide, narration, rooms

GAP = 3
SHORTEST_NAME = 8
LONGEST_BAR = 20
HURRY = 30
MEASURER = Console()
QR_STYLE = "color(16) on color(231)"


@dataclass(frozen=True)
class Projector:
    room: Gathered
    ended: RoundEnded | None
    urls: Sequence[str]
    width: int
    height: int
    page: int = 0
    """Counts on without end. Players who do not fit take turns."""
    inviting: bool = False
    """Whether the QR code is wanted although play has begun."""
    colour: bool = True

    def lines(self) -> list[Text]:
        height = max(1, self.height - 1)
        if self.room.phase is Phase.GATHERING or self.inviting:
            body = self._invitation(height)
        else:
            body = self._standings(self.ended, height) if self.ended else self._progress(height)
        return [Text("─" * self.width, "faint"), *body[:height]]

    def heading(self) -> tuple[str, str]:
        room = self.room
        stage = f"{rooms.round_name(room)}: " if room.round and room.rounds > 1 else ""
        address = "" if room.phase is Phase.OVER else f"Join at {self._address}"
        return stage + room.briefing.setup.title, address

    @property
    def _address(self) -> str:
        return self.urls[0].removeprefix("http://")

    def _invitation(self, height: int) -> list[Text]:
        code = self._code(height)
        width = self.width - (code[0].cell_len + GAP if code else 0)
        room, only_here = self.room, is_only_here(self.urls[0])
        here = f"{counted(room.present, 'player')} here" if room.seated else "Nobody is here yet."
        side = [
            Text("Scan the code, or open this in a browser:" if code else "Open in a browser:"),
            *_wrapped(self.urls[0], width, "accent"),
            *_wrapped(f"Or type: jotto join {self._address}", width, "quiet"),
            *(Text(f"Also at {url}", "quiet") for url in self.urls[1:3]),
            *_wrapped(ONLY_HERE if only_here else "", width, "warm"),
            Text(),
            *_wrapped(guide.goal(room.briefing.setup), width),
            Text(),
            Text(here, "strong"),
        ]
        names = [(Text(), place, Text()) for place in room.places]
        side += self._grid(names, width, height - len(side))
        if not code:
            return side
        rows = zip_longest(code, side, fillvalue=Text())
        return [Text.assemble(_padded(left, self.width - width), right) for left, right in rows]

    def _code(self, height: int) -> list[Text]:
        """As large as leaves half of the screen for the names."""
        for scale in 3, 2, 1:
            blocks = qr_blocks(self.urls[0], scale)
            if len(blocks) <= height and 2 * len(blocks[0]) <= self.width:
                if self.colour:
                    return [Text.assemble((line, QR_STYLE)) for line in blocks]
                return [Text(inverted(line)) for line in blocks]
        return []

    def _progress(self, height: int) -> list[Text]:
        room, clock = self.room, Text()
        if room.seconds is not None:
            style = "alert" if room.seconds <= HURRY else "strong"
            clock = Text(f"{rooms.clock(room.seconds)} left", style)
        done = Text(f"{room.done} of {room.seated} finished", "strong")
        top = [
            _apart(done, clock, self.width),
            *_wrapped(guide.goal(room.briefing.setup), self.width, "quiet"),
            Text(),
        ]
        height -= len(top)
        columns = max(1, -(-room.seated // max(1, height)))
        longest = max((Text(place.name).cell_len for place in room.places), default=0)
        bar = min(LONGEST_BAR, (self.width + GAP) // columns - GAP - longest - 6)
        cells = [(Text(), place, _progress(place, bar if bar > 5 else 0)) for place in room.places]
        return top + self._grid(cells, self.width, height)

    def _standings(self, ended: RoundEnded, height: int) -> list[Text]:
        over, *meaning = narration.round_secret(self.room.briefing.rules, ended)
        top = [
            *_wrapped(over, self.width, "good"),
            *_wrapped(" ".join(meaning), self.width)[:3],
            *_wrapped(" ".join(rooms.verdict(ended)), self.width, "strong"),
            Text(),
            Text("Guesses in this round, and points in all:", "quiet"),
        ]
        ranks = rooms.ranked(ended)
        digits = len(str(max([len(ranks), *(place.points for place in ended.places)])))
        cells = [
            (
                Text(f"{rank:>{len(str(len(ranks)))}} ", "quiet"),
                place.replace(present=True),
                Text.assemble(_progress(place, 0), (f" {place.points:>{digits}}", "strong")),
            )
            for rank, place in ranks
        ]
        return top + self._grid(cells, self.width, height - len(top))

    def _grid(
        self, cells: Sequence[tuple[Text, Contestant, Text]], width: int, height: int
    ) -> list[Text]:
        """Each name between its two texts, down the columns. Names are cut before pages turn."""
        if not cells or height < 1:
            return []
        fixed = max(before.cell_len + after.cell_len for before, _, after in cells)
        longest = max(Text(place.name).cell_len for _, place, _ in cells)
        most = max(1, (width + GAP) // (fixed + min(longest, SHORTEST_NAME) + GAP))
        columns, foot = min(most, -(-len(cells) // height)), []
        if len(cells) > columns * height:
            height = max(1, height - 1)
            pages = -(-len(cells) // (columns * height))
            foot = [Text(f"Page {self.page % pages + 1} of {pages}", "quiet")]
            cells = cells[self.page % pages * columns * height :][: columns * height]
        else:
            height = -(-len(cells) // columns)
        room = max(1, min(longest, (width + GAP) // columns - GAP - fixed))
        drawn = [
            _padded(Text.assemble(before, _name(place, room), after), fixed + room)
            for before, place, after in cells
        ]
        return [*(Text(" " * GAP).join(drawn[row::height]) for row in range(height)), *foot]


def _name(place: Contestant, width: int) -> Text:
    name = Text(printable(place.name), "" if place.present else "gone")
    name.truncate(width, overflow="ellipsis")
    return _padded(name, width)


def _progress(place: Contestant, bar: int) -> Text:
    """A sign says whatever colour says."""
    style, sign = ("good", "✓") if place.solved else ("quiet", "✗")
    if not place.finished:
        style, sign = "accent", " " if place.present else "?"
    dots = f" {'●' * min(place.guesses, bar):{bar}}" if bar else ""
    return Text(f" {place.guesses:>2} {sign}{dots}", style)


def _padded(text: Text, width: int) -> Text:
    return Text.assemble(text, " " * (width - text.cell_len))


def _apart(left: Text, right: Text, width: int) -> Text:
    return Text.assemble(_padded(left, width - right.cell_len), right)


def _wrapped(text: str, width: int, style: str = "") -> list[Text]:
    return list(Text(printable(text), style).wrap(MEASURER, max(1, width))) if text else []


REDRAWN_EVERY, SECONDS_A_PAGE = 0.25, 6


class HostPage(Page):
    BINDINGS: ClassVar[Bindings] = [
        key("enter", "start", "Enter", "Start"),
        key("enter", "next_round", "Enter", "Next round"),
        key("n", "end_round", "N", "End the round"),
        key("n", "next_round", "Enter", "Next round"),
        key("j", "invite", "J", "QR code"),
        key("k", "type(':kick ')", "K", "Kick"),
        key(":", "type(':')"),
        key("q", "close", "Q", "Close the room"),
        key("right", "turn(1)"),
        key("left", "turn(-1)"),
        key("ctrl+d", "app.quit"),
    ]

    def __init__(self, hosting: Hosting, notice: str = "") -> None:
        super().__init__()
        self._hosting, self._urls = hosting, hosting.urls
        self._inviting, self._turned, self._turned_at = False, 0, time.monotonic()
        self._drawn: Projector | None = None
        self.tell(notice, "warm")

    def parts(self) -> Iterable[Widget]:
        yield Canvas(lambda width: self._projector(width).lines(), "projector")

    def heading(self, width: int) -> tuple[str, str]:
        return self._projector(width).heading()

    def on_mount(self) -> None:
        self.set_interval(REDRAWN_EVERY, self._keep_up)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        phases = {
            "start": [Phase.GATHERING],
            "end_round": [Phase.PLAYING],
            "next_round": [Phase.BETWEEN],
            "invite": [Phase.PLAYING, Phase.BETWEEN],
        }
        return self._hosting.gathered.phase in phases.get(action, list(Phase))

    def action_start(self) -> None:
        self._command(":start")

    action_next_round = action_start

    async def action_end_round(self) -> None:
        await self.shell.open(Confirm("End the round for everyone?", self._end_round))

    async def action_close(self) -> None:
        close = partial(self._command, ":quit")
        if self._hosting.gathered.phase is Phase.OVER:
            close()
        else:
            await self.shell.open(Confirm("Close the room for good?", close))

    def action_invite(self) -> None:
        self._inviting = not self._inviting

    async def action_type(self, typed: str) -> None:
        names = [each.name for each in self._hosting.gathered.places]
        await self.shell.open(HostCommand(typed, names, self._command))

    def action_turn(self, step: int) -> None:
        self._turned, self._turned_at = self._turned + step, time.monotonic()

    def _end_round(self) -> None:
        """It may have ended while the question stood, and :next would then begin another."""
        if self._hosting.gathered.phase is Phase.PLAYING:
            self._command(":next")

    def _command(self, line: str) -> None:
        self._hosting.command(line)
        if self._hosting.closed:
            self.app.exit()

    def _keep_up(self) -> None:
        told = not self._hosting.news.empty()
        while not self._hosting.news.empty():
            self._hear(self._hosting.news.get())
        if time.monotonic() - self._turned_at > SECONDS_A_PAGE:
            self.action_turn(1)
        if (now := self._projector(self.room.width)) != self._drawn or told:
            self._drawn = now
            self.shell.redraw()

    def _hear(self, news: News) -> None:
        match news:
            case Warned(message):
                self.tell(message, "alert")
            case Removed(name):
                self.tell(f"{name} has been removed.", "warm")
            case Begun() | RoundEnded():
                self._inviting = False
                self.action_turn(-self._turned)

    def _projector(self, width: int) -> Projector:
        room = self._hosting.gathered
        return Projector(
            room.replace(seconds=room.seconds and math.ceil(room.seconds)),
            self._hosting.last_round,
            self._urls,
            width,
            self.room.height,
            self._turned,
            self._inviting,
            colour=self.shell.depth is not Depth.NONE,
        )


class HostCommand(Ask):
    """A name may be hard to type, so Tab finishes it, and then goes on to the next."""

    BINDINGS: ClassVar[Bindings] = [key("tab", "finish_name", "Tab", "Finish the name")]

    def __init__(self, typed: str, names: Iterable[str], answer: OnAnswer) -> None:
        super().__init__("", answer, typed)
        self._lines = sorted((f":kick {name}" for name in names), key=str.lower)

    def action_finish_name(self) -> None:
        typed = self.field.value
        if typed in self._lines:
            self.field.step_through(self._lines, 1)
        else:
            fitting = (line for line in self._lines if line.lower().startswith(typed.lower()))
            self.field.fill(next(fitting, typed))


def run_screen(lobby: Lobby, hosting: Hosting, *, resumed: bool) -> None:
    first = partial(HostPage, hosting, RESUMED if resumed else "")
    with suppress(KeyboardInterrupt):  # Ctrl-C leaves the room to be resumed, as Ctrl-Q does.
        run_fullscreen(FullScreen(lobby, first), "jotto host --resume")
