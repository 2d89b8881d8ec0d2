"""The host's side in plain lines or JSON: the invitation and the news go out, commands come in."""

import os
import queue
import shutil
import signal
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from threading import Thread
from typing import Self

from jotto.engine import InputError
from jotto.english import printable
from jotto.files import decoded
from jotto.live.desk import ONLY_HERE
from jotto.live.hosting import Hosting
from jotto.live.hub import Begun, News, SeatNews, Switched
from jotto.live.network import is_only_here
from jotto.play.events import MAX_LINE, Event, Joined, Phase, RoundEnded, Warned
from jotto.ui import hint_text, narration, rooms, terminal
from jotto.ui.json_lines import Json, event_json, joined_json, places_json
from jotto.ui.qr_code import qr_modules
from jotto.ui.terminal import encodable

PATIENCE = 0.05
SECONDS_FOR_THE_GUEST = 120
CONTROLS = (
    "Type :start to begin, and :next to end a round or begin another. "
    "Also :pause, :lock, :kick NAME, :release NAME and :quit. "
    ":desk opens a page with a view for the wall, and a button for each of these."
)
DESK_IS_OPEN = "The desk is open in your browser. Keep this window open too: it is the host."
NO_BROWSER = "No browser could be opened. On this machine, and off the wall, open:"


def run_room(
    hosting: Hosting, remarks: Iterable[str], *, as_json: bool = False, opens_the_desk: bool = False
) -> None:
    """Host a room until it is closed, or until the input ends."""
    with HostLines(hosting, as_json=as_json).running(remarks) as lines:
        lines.run(opens_the_desk=opens_the_desk)


class HostLines:
    """Prints a hosted game's news, and reads the host's commands."""

    def __init__(self, hosting: Hosting, *, as_json: bool) -> None:
        self._hosting = hosting
        self._as_json = as_json
        self._setup = hosting.game.briefing.setup

    @contextmanager
    def running(self, remarks: Iterable[str]) -> Iterator[Self]:
        """Keep the server running for the block, and afterwards say how to resume.

        A kill or a closed window stops it as Ctrl-C does, which clears a finished room away.
        """
        hosting = self._hosting
        for number in signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM):
            if signal.getsignal(number) is not signal.SIG_IGN:
                signal.signal(number, signal.default_int_handler)
        for remark in remarks:
            terminal.warn(printable(remark))
        try:
            with hosting:
                yield self
        finally:
            if hosting.resumable:
                kept = "every move" if hosting.referee.saved else "only the earlier moves"
                command = "match --host" if hosting.plan.terms.host else "host"
                terminal.warn(f"Stopped, with {kept} kept. To go on: jotto {command} --resume")

    def run(self, *, opens_the_desk: bool) -> None:
        """Obey commands until :quit. The end of input stops it too, and leaves it resumable."""
        self._invite()
        self._say(CONTROLS)
        if opens_the_desk:
            self._open_the_desk()
        if self._hosting.gathered.phase is Phase.PLAYING:
            self._show_clue(self._hosting.referee.room.clue)
        typed: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        Thread(target=_read_lines, args=[typed], daemon=True).start()
        while not self._hosting.closed:
            self._show_news(PATIENCE)
            with suppress(queue.Empty):
                line = typed.get_nowait()
                if line is None:
                    break
                self._command(line)
        self._show_news(0)
        self._last_words()

    def await_guest(self) -> None:
        """Show the invitation, and wait for the guest if the host is a person at a keyboard."""
        self._invite()
        hosting = self._hosting
        if terminal.at_keyboard() and hosting.gathered.phase is Phase.GATHERING:
            self._say("Waiting for the other player. Ctrl-C stops.")
            while hosting.gathered.phase is Phase.GATHERING:
                self._show_news(PATIENCE)
        self._show_news(0)

    def see_the_guest_off(self) -> None:
        """Give a guest who was away at the last move a while to come back for the result."""
        if not self._guest_stays_away(1):
            return
        guest = self._hosting.uninformed_guest
        self._say(f"{guest} has not seen the result. Waiting two minutes at most; Ctrl-C stops.")
        with suppress(KeyboardInterrupt):
            self._guest_stays_away(SECONDS_FOR_THE_GUEST)

    def _guest_stays_away(self, seconds: float) -> bool:
        deadline = time.monotonic() + seconds
        while self._hosting.uninformed_guest and time.monotonic() < deadline:
            time.sleep(PATIENCE)
        return bool(self._hosting.uninformed_guest)

    def _invite(self) -> None:
        """Print how to join, with a QR code if the terminal can draw one."""
        urls = self._hosting.urls
        resumed = self._hosting.resumed
        if self._as_json:
            extras: Json = {"resumed": True} if resumed else {}
            if desk := self._hosting.desk_url:
                extras["desk"] = desk
            terminal.emit({"event": "hosting", "url": urls[0], **extras})
            return
        if terminal.on_screen() and can_draw_a_code():
            terminal.say(*qr_lines(urls[0], colour=terminal.has_colour()))
        self._say(*directions(urls))
        if resumed:
            self._say(RESUMED)
        if resumed and not self._hosting.plan.terms.host:
            self._say(rooms.state(self._hosting.gathered))

    def _open_the_desk(self) -> None:
        url = self._hosting.desk_url or ""
        if _open_a_browser(url):
            self._say(DESK_IS_OPEN)
        elif not self._as_json:
            terminal.say(NO_BROWSER, url)  # On a line of its own, which is never broken.

    def _command(self, line: str) -> None:
        if line.strip().lower() == ":desk":
            self._open_the_desk()
            return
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
        """Print one piece of the server's news."""
        match news:
            case Joined():
                self._tell(joined_json(news), rooms.arrival(news))
            case SeatNews():
                self._show_seat(news)
            case Switched(what, on):
                self._tell({"event": what, what: on}, SWITCHES[what, on])
            case Begun(gathered, clue):
                self._setup = gathered.briefing.setup
                begun = {"event": "round", "round": gathered.round, "rounds": gathered.rounds}
                self._tell(begun, "", f"{rooms.round_name(gathered)} has begun.")
                self._show_clue(clue)
            case RoundEnded():
                said = narration.sentences(self._setup, news, saved=False)
                self._tell(event_json(news, self._setup), *said)
                self._show_standings(news)
            case Warned(message):
                terminal.warn(printable(message))

    def _show_seat(self, news: SeatNews) -> None:
        value: Json = {"event": news.what, "name": news.name}
        ended = self._hosting.last_round if news.what in ("removed", "restored") else None
        self._tell(value | ({"players": places_json(ended.places)} if ended else {}), news.sentence)
        if ended:
            self._show_standings(ended)

    def _show_clue(self, clue: Iterable[Event]) -> None:
        for event in clue:
            self._tell(event_json(event, self._setup), *hint_text.sentences(self._setup, event))

    def _show_standings(self, ended: RoundEnded) -> None:
        if not self._as_json:
            terminal.say("", *rooms.standings(ended), "")

    def _last_words(self) -> None:
        hosting = self._hosting
        ended = self._hosting.last_round
        if ended and ended.round < ended.rounds and hosting.closed:
            self._say(*rooms.hardest(ended))
        for file in hosting.files if ended else ():
            if file.option not in hosting.unwritten:
                what = "results are" if file.option == "--results" else "report is"
                self._say(f"The {what} in {file}")

    def _tell(self, value: object, *sentences: str) -> None:
        if self._as_json:
            terminal.emit(value)
        self._say(*sentences)

    def _say(self, *sentences: str) -> None:
        if not self._as_json:
            terminal.say(*(line for each in sentences for line in terminal.wrap(printable(each))))


def _open_a_browser(url: str) -> bool:
    """Open a link in a window. Without a display, a text browser would take over the terminal."""
    import webbrowser

    has_windows = sys.platform in ("win32", "darwin")
    has_a_display = any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
    return (has_windows or has_a_display) and webbrowser.open(url)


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
DARK_ON_LIGHT = "\x1b[38;5;16;48;5;231m"
PLAIN = "\x1b[0m"
RESUMED = "This goes on from where it was stopped. To start anew instead, give --fresh."
SWITCHES = {
    ("paused", True): "The round is paused. :pause goes on with it.",
    ("paused", False): "The round goes on.",
    ("locked", True): "The room is locked to new players. :lock opens it again.",
    ("locked", False): "The room is open again.",
}
OTHERS = "If players cannot connect, try one of those. --bind ADDRESS puts it in the QR code."


def directions(urls: Sequence[str]) -> list[str]:
    """Say how to join, at the likeliest address and then at any others."""
    first, *others = urls
    lines = [f"Join in a browser: {first}", f"Or in a terminal:  jotto join {first}"]
    lines += [f"On another network of this machine: {url}" for url in others]
    if others:
        lines.append(OTHERS)
    if is_only_here(first):
        lines.append(ONLY_HERE)
    return lines


def can_draw_a_code() -> bool:
    return encodable(BLOCKS)


def qr_lines(url: str, *, colour: bool) -> list[str]:
    """Draw a link's QR code.

    Without colour the terminal's own is unknown, so there is one for light and one for dark.
    """
    blocks = qr_blocks(url)
    if colour:
        return [f"{DARK_ON_LIGHT}{line}{PLAIN}" for line in blocks]
    both = [f"{line}    {inverted(line)}" for line in blocks]
    if len(both[0]) >= shutil.get_terminal_size().columns:
        both = [*blocks, "", *map(inverted, blocks)]
    return [*both, "Scan whichever code is dark on light."]


def inverted(line: str) -> str:
    return line.translate(str.maketrans(BLOCKS, BLOCKS[::-1]))


@cache
def qr_blocks(url: str) -> list[str]:
    """Return a QR code's dark modules as block characters, two to a character."""
    rows = [list(map(int, row)) for row in qr_modules(url, QUIET_ZONE)]
    if len(rows) % 2:
        rows.append([0] * len(rows[0]))
    return [
        "".join(BLOCKS[2 * top + bottom] for top, bottom in zip(upper, lower, strict=True))
        for upper, lower in zip(rows[::2], rows[1::2], strict=True)
    ]
