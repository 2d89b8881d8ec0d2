"""The room as a class sees it on the wall."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

from rich.console import Console
from rich.text import Text

from jotto.english import counted, printable
from jotto.live.host_lines import ONLY_HERE, inverted, is_only_here, qr_blocks
from jotto.modes import ENGLISH
from jotto.play.events import Contestant, Event, Gathered, Phase, RoundEnded
from jotto.ui import advice, guide, narration, rooms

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
    clue: Sequence[Event] = ()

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
        address = f"{'Locked:' if room.locked else 'Join at'} {self._address}"
        setup = room.briefing.setup
        title = setup.title if setup.dictionary in (None, ENGLISH) else setup.dictionary
        return f"{stage}{title}", "" if room.phase is Phase.OVER else address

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
            *_wrapped("--bind picks one for the code." if self.urls[1:] else "", width, "quiet"),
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
                # The terminal may be light or dark, so the two take turns.
                return [Text(inverted(line) if self.page % 2 else line) for line in blocks]
        return []

    def _progress(self, height: int) -> list[Text]:
        room, clock = self.room, Text()
        if room.seconds is not None:
            style = "alert" if room.seconds <= HURRY else "strong"
            clock = Text(f"{rooms.clock(room.seconds)} left", style)
        done = Text(f"{room.done} of {room.seated} finished", "strong")
        done += Text("   Paused", "alert") if room.paused else ""
        said = (
            line for event in self.clue for line in advice.sentences(room.briefing.setup, event)
        )
        top = [
            _apart(done, clock, self.width),
            *_wrapped(" ".join(said), self.width, "accent")[: height // 3],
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
            *(self._hardest(ended) if ended.round == ended.rounds else ()),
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

    def _hardest(self, ended: RoundEnded) -> list[Text]:
        heading, *words = rooms.hardest(ended) or [""]
        lines = (line for word in words for line in _wrapped(f"  {word}", self.width))
        return [Text(), Text(heading, "accent"), *lines] if words else []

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
