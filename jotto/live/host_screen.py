"""The host's full screen: the room as a class sees it, and the keys that run it."""

import math
import os
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from rich.console import Console, Group
from rich.text import Text
from textual import events
from textual.app import App, ComposeResult
from textual.driver import Driver
from textual.widgets import Static

from jotto.engine import InputError, JottoError
from jotto.engine.match import MAX_NAME
from jotto.english import counted, printable
from jotto.live.host_lines import ONLY_HERE, RESUMED, inverted, is_only_here, qr_blocks
from jotto.live.hosting import Hosting
from jotto.live.hub import Begun, Removed
from jotto.play.events import Gathered, Phase, Place, RoundEnded, Warned
from jotto.screen import driver, palette
from jotto.ui import guide, narration, rooms

GAP = 3
SHORTEST_NAME = 8
LONGEST_BAR = 20
HURRY = 30
MEASURER = Console()
QR_STYLE = "color(16) on color(231)"
KEYS = {
    Phase.GATHERING: "Enter start",
    Phase.PLAYING: "N end the round",
    Phase.BETWEEN: "Enter next round",
    Phase.OVER: "",
}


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

    def lines(self, notice: Text) -> list[Text]:
        top = [self._heading(), Text("─" * self.width, "faint")]
        bottom = [notice, self._keys()]
        height = max(1, self.height - len(top) - len(bottom))
        if self.room.phase is Phase.GATHERING or self.inviting:
            body = self._invitation(height)
        else:
            body = self._standings(self.ended, height) if self.ended else self._progress(height)
        return [*top, *(body + [Text()] * height)[:height], *bottom]

    def _heading(self) -> Text:
        room, right = self.room, Text()
        if room.phase is not Phase.OVER:
            right = Text.assemble(("Join at ", "quiet"), (self._address, "accent"))
        stage = rooms.round_name(room) if room.round and room.rounds > 1 else "jotto"
        title = Text(f"  {printable(room.briefing.setup.title)}", "quiet")
        title.truncate(max(0, self.width - len(stage) - right.cell_len - 2), overflow="ellipsis")
        return _apart(Text.assemble((stage, "strong"), title), right, self.width)

    @property
    def _address(self) -> str:
        return self.urls[0].removeprefix("http://")

    def _keys(self) -> Text:
        phase = self.room.phase
        code = "" if phase in (Phase.GATHERING, Phase.OVER) else "J QR code"
        parts = (key.partition(" ") for key in (KEYS[phase], code, "K kick", "Q quit") if key)
        return Text("   ").join(
            Text.assemble((key, "accent"), (f" {what}", "quiet")) for key, _, what in parts
        )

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
            *_wrapped(ONLY_HERE * only_here, width, "warm"),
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
                place._replace(present=True),
                Text.assemble(_progress(place, 0), (f" {place.points:>{digits}}", "strong")),
            )
            for rank, place in ranks
        ]
        return top + self._grid(cells, self.width, height - len(top))

    def _grid(
        self, cells: Sequence[tuple[Text, Place, Text]], width: int, height: int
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


def _name(place: Place, width: int) -> Text:
    name = Text(printable(place.name), "" if place.present else "gone")
    name.truncate(width, overflow="ellipsis")
    return _padded(name, width)


def _progress(place: Place, bar: int) -> Text:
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
LONGEST_COMMAND = 2 * MAX_NAME
QUESTIONS = {":next": "End the round for everyone?", ":quit": "Close the room for good?"}


class HostScreen(App[None]):
    TITLE = "jotto"
    CSS = "Static { height: 100%; padding: 0 1; text-wrap: nowrap; text-overflow: clip; }"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False

    def __init__(self, hosting: Hosting, notice: str = "") -> None:
        super().__init__(ansi_color=True)
        if not os.environ.get("JOTTO_DEBUG"):
            self.error_console = Console(quiet=True)  # Textual would print every local variable.
        self._depth = palette.Depth.of(self.console, self.no_color)
        self.console.push_theme(palette.theme(self._depth))
        self._hosting, self._urls = hosting, hosting.urls
        self._notice, self._typed, self._asked = Text(notice, "warm"), "", ""
        self._inviting, self._turned, self._turned_at = False, 0, time.monotonic()
        self._drawn: object = None

    def get_driver_class(self) -> type[Driver]:
        return driver.guarded(super().get_driver_class())

    def compose(self) -> ComposeResult:
        yield Static()

    def on_mount(self) -> None:
        self.set_interval(REDRAWN_EVERY, self._draw)
        self._draw()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key):
            self._press(event.key, event.character if event.is_printable else None)
            self._draw()
        elif isinstance(event, events.Paste) and self._typed:
            self._typed = (self._typed + printable(event.text.strip()))[:LONGEST_COMMAND]
        else:
            await super().on_event(event)

    def _press(self, key: str, character: str | None) -> None:
        asked, self._asked, self._notice = self._asked, "", Text()
        if key in ("ctrl+c", "ctrl+d", "ctrl+q"):
            self.exit()
        elif asked:
            self._run(asked if key.lower() == "y" else "")
        elif self._typed or character == ":":
            self._type(key, character)
        elif action := self._actions().get(key.lower()):
            action()

    def _actions(self) -> dict[str, Callable[[], None]]:
        phase = self._hosting.gathered.phase
        return {
            "enter": lambda: self._run(":start" * (phase is not Phase.PLAYING)),
            "n": lambda: self._ask(":next", phase is Phase.PLAYING),
            "q": lambda: self._ask(":quit", phase is not Phase.OVER),
            "k": lambda: setattr(self, "_typed", ":kick "),
            "j": lambda: setattr(self, "_inviting", not self._inviting),
            "right": lambda: self._turn(self._turned + 1),
            "left": lambda: self._turn(self._turned - 1),
        }

    def _type(self, key: str, character: str | None) -> None:
        if key in ("enter", "escape"):
            line, self._typed = self._typed, ""
            self._run(line if key == "enter" else "")
        elif key == "backspace":
            self._typed = self._typed[:-1]
        elif key == "tab":
            self._typed = self._completed()
        else:
            self._typed = (self._typed + (character or ""))[:LONGEST_COMMAND]

    def _completed(self) -> str:
        """A name may be hard to type, so Tab finishes it, and then goes on to the next."""
        lines = sorted(
            (f":kick {each.name}" for each in self._hosting.gathered.places), key=str.lower
        )
        if self._typed in lines:
            return lines[(lines.index(self._typed) + 1) % len(lines)]
        begun = self._typed.lower()
        return next((line for line in lines if line.lower().startswith(begun)), self._typed)

    def _ask(self, command: str, drastic: bool) -> None:
        if drastic:
            self._asked = command
        else:
            self._run(command)

    def _run(self, line: str) -> None:
        try:
            self._hosting.command(line)
        except InputError as error:
            self._notice = Text(str(error), "alert")
        if self._hosting.closed:
            self.exit()

    def _turn(self, page: int) -> None:
        self._turned, self._turned_at = page, time.monotonic()

    def _hear_news(self) -> None:
        while not self._hosting.news.empty():
            match self._hosting.news.get():
                case Warned(message):
                    self._notice = Text(printable(message), "alert")
                case Removed(name):
                    self._notice = Text(f"{name} has been removed.", "warm")
                case Begun() | RoundEnded():
                    self._inviting = False
                    self._turn(0)

    def _foot(self) -> Text:
        if self._asked:
            return Text(f"{QUESTIONS[self._asked]} y/n", "alert")
        if self._typed:
            hint = "   Tab finishes a name" * self._typed.startswith(":kick")
            return Text.assemble((self._typed, "strong"), ("_", "accent"), (hint, "quiet"))
        return self._notice

    def _draw(self) -> None:
        if not self.is_headless and driver.hung_up():
            self.exit()
        self._hear_news()
        if time.monotonic() - self._turned_at > SECONDS_A_PAGE:
            self._turn(self._turned + 1)
        room, (width, height) = self._hosting.gathered, self.size
        wall = Projector(
            room._replace(seconds=room.seconds and math.ceil(room.seconds)),
            self._hosting.last_round,
            self._urls,
            max(1, width - 2),
            height,
            self._turned,
            self._inviting,
            colour=self._depth is not palette.Depth.NONE,
        )
        if (drawn := (wall, self._foot())) != self._drawn:
            self._drawn = drawn
            lines = wall.lines(drawn[1])
            for line in lines:
                line.truncate(wall.width, overflow="crop")
            self.query_one(Static).update(Group(*lines))


def run_screen(hosting: Hosting, *, resumed: bool) -> None:
    screen = HostScreen(hosting, RESUMED * resumed)
    screen.run()
    if screen.return_code:
        raise JottoError("The full screen failed. Go on with jotto host --resume --plain.")
