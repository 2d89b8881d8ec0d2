"""The host's side in plain lines or JSON: the invitation and the news go out, commands come in."""

import os
import queue
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from threading import Thread
from urllib.parse import urlsplit

from jotto.engine import InputError
from jotto.english import printable
from jotto.files import decoded
from jotto.live.hosting import Hosting
from jotto.live.hub import Begun, News, Removed
from jotto.play.events import MAX_LINE, Joined, Phase, RoundEnded, Warned
from jotto.ui import narration, rooms, terminal
from jotto.ui.json_lines import event_json, joined_json
from jotto.ui.terminal import encodable

PATIENCE = 0.05
CONTROLS = "Type :start to begin, :next to end a round or begin another, :kick NAME or :quit."


class HostLines:
    def __init__(self, hosting: Hosting, *, as_json: bool) -> None:
        self._hosting, self._as_json, self._setup = hosting, as_json, hosting.setup

    def run(self, *, resumed: bool) -> None:
        """Until :quit, or the end of input, which leaves the room to be resumed."""
        self._invite(resumed)
        self._say(CONTROLS)
        typed: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        Thread(target=_read_lines, args=[typed], daemon=True).start()
        while not self._hosting.closed:
            self._show_news(PATIENCE)
            with suppress(queue.Empty):
                if (line := typed.get_nowait()) is None:
                    break
                self._command(line)
        self._show_news(0)
        self._point_to_results()

    def conclude(self) -> None:
        """What should stay in view once the full screen has gone."""
        if ended := self._hosting.last_round:
            self._show(ended)
        self._point_to_results()

    def await_guest(self, *, resumed: bool) -> None:
        """For a person the address stays in view until then. A program's lines wait their turn."""
        self._invite(resumed)
        hosting = self._hosting
        if terminal.at_keyboard() and hosting.gathered.phase is Phase.GATHERING:
            self._say("Waiting for the other player. Ctrl-C stops.")
            while hosting.gathered.phase is Phase.GATHERING:
                self._show_news(PATIENCE)
        self._show_news(0)

    def _invite(self, resumed: bool) -> None:
        urls = self._hosting.urls
        if self._as_json:
            extras = {"resumed": True} if resumed else {}
            terminal.emit({"event": "hosting", "url": urls[0], **extras})
            return
        if terminal.on_screen() and can_draw_a_code():
            terminal.say(*qr_lines(urls[0], colour=terminal.has_colour()))
        self._say(*directions(urls))
        if resumed:
            self._say(RESUMED)
        if resumed and not self._hosting.plan.terms.host:
            self._say(rooms.state(self._hosting.gathered))

    def _command(self, line: str) -> None:
        try:
            self._hosting.command(line)
        except InputError as error:
            refusal = {"input": line, "reason": "command", "message": str(error)}
            self._tell({"event": "refused", **refusal}, str(error))

    def _show_news(self, patience: float) -> None:
        with suppress(queue.Empty):
            self._show(self._hosting.news.get(timeout=patience))
            while True:
                self._show(self._hosting.news.get_nowait())

    def _show(self, news: News) -> None:
        match news:
            case Joined():
                self._tell(joined_json(news), rooms.arrival(news))
            case Removed(name):
                self._tell({"event": "removed", "name": name}, f"{name} has been removed.")
            case Begun(gathered):
                begun = {"event": "round", "round": gathered.round, "rounds": gathered.rounds}
                self._tell(begun, "", f"{rooms.round_name(gathered)} has begun.")
            case RoundEnded():
                said = narration.sentences(self._setup, news, saved=False)
                self._tell(event_json(news, self._setup), *said, "")
                if not self._as_json:
                    terminal.say(*rooms.standings(news), "")
            case Warned(message):
                terminal.warn(printable(message))

    def _point_to_results(self) -> None:
        hosting = self._hosting
        if hosting.plan.results and hosting.last_round and not hosting.results_failed:
            self._say(f"The results are in {hosting.plan.results}")

    def _tell(self, value: object, *sentences: str) -> None:
        if self._as_json:
            terminal.emit(value)
        self._say(*sentences)

    def _say(self, *sentences: str) -> None:
        if not self._as_json:
            terminal.say(*(line for each in sentences for line in terminal.wrap(printable(each))))


def _read_lines(typed: queue.SimpleQueue[str | None]) -> None:
    with suppress(OSError, ValueError):
        for line in _raw_lines():
            typed.put(decoded(line).rstrip("\r\n")[:MAX_LINE])
    typed.put(None)


def _raw_lines() -> Iterator[bytes]:
    # Through a buffer of its own: Python cannot exit while a thread waits in that of sys.stdin.
    with os.fdopen(sys.stdin.fileno(), "rb", closefd=False) as source:
        yield from iter(lambda: source.readline(4 * MAX_LINE), b"")


BLOCKS = " ▄▀█"
QUIET_ZONE = 2
DARK_ON_LIGHT, PLAIN = "\x1b[38;5;16;48;5;231m", "\x1b[0m"
RESUMED = "This goes on from where it was stopped. To start anew instead, give --fresh."
ONLY_HERE = "Only this machine can reach that address."


def directions(urls: Sequence[str]) -> list[str]:
    first, *others = urls
    return [
        f"Join in a browser: {first}",
        f"Or in a terminal:  jotto join {first}",
        *(f"On another network of this machine: {url}" for url in others),
        *([ONLY_HERE] if is_only_here(first) else []),
    ]


def is_only_here(url: str) -> bool:
    address = urlsplit(url).hostname or ""
    return address.startswith("127.") or address == "::1"


def can_draw_a_code() -> bool:
    return encodable(BLOCKS)


def qr_lines(url: str, *, colour: bool) -> list[str]:
    """Without colour it is drawn for a dark terminal, by its light parts."""
    if colour:
        return [f"{DARK_ON_LIGHT}{line}{PLAIN}" for line in qr_blocks(url)]
    return list(map(inverted, qr_blocks(url)))


def inverted(line: str) -> str:
    return line.translate(str.maketrans(BLOCKS, BLOCKS[::-1]))


@cache
def qr_blocks(url: str, scale: int = 1) -> list[str]:
    """The dark modules, two to a character."""
    import segno

    code = segno.make_qr(url, error="l")
    rows = [list(row) for row in code.matrix_iter(scale=scale, border=QUIET_ZONE)]
    rows += [[0] * len(rows[0])] * (len(rows) % 2)
    return [
        "".join(BLOCKS[2 * top + bottom] for top, bottom in zip(upper, lower, strict=True))
        for upper, lower in zip(rows[::2], rows[1::2], strict=True)
    ]
