"""The host's full screen: the keys that run a room, and the form that opens one."""

import math
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import ClassVar

from textual.widget import Widget

from jotto.files import expanded
from jotto.live.host_lines import RESUMED, HostLines
from jotto.live.hosting import Hosting
from jotto.live.hub import Begun, News, SeatNews
from jotto.live.opening import Opener
from jotto.live.projector import Projector
from jotto.live.rounds import Terms, plan_rounds
from jotto.lobby import Lobby
from jotto.modes import Mode
from jotto.play.events import Phase, RoundEnded, Warned
from jotto.screen.app import FullScreen, run_fullscreen
from jotto.screen.canvas import Canvas
from jotto.screen.dialogs import Ask, Confirm, OnAnswer
from jotto.screen.keys import key
from jotto.screen.menu import MenuItem
from jotto.screen.menus.forms import SWITCH, Choice, WordFileForm, attribute, named
from jotto.screen.page import Bindings, Page
from jotto.screen.tiles import Depth

REDRAWN_EVERY, SECONDS_A_PAGE = 0.25, 6


class HostPage(Page):
    BINDINGS: ClassVar[Bindings] = [
        key("enter", "start", "Enter", "Start"),
        key("enter", "next_round", "Enter", "Next round"),
        key("n", "end_round", "N", "End round"),
        key("n", "next_round", "Enter", "Next round"),
        key("p", "pause", "P", "Pause"),
        key("p,enter", "go_on", "P", "Go on"),
        key("l", "lock", "L", "Lock"),
        key("l", "unlock", "L", "Unlock"),
        key("k", "type(':kick ')", "K", "Kick"),
        key("r", "type(':release ')", "R", "Release"),
        key("j", "invite", "J", "QR"),
        key(":", "type(':')"),
        key("q", "close", "Q", "Close"),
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
        room = self._hosting.gathered
        is_playing, is_over = room.phase is Phase.PLAYING, room.phase is Phase.OVER
        return {
            "start": room.phase is Phase.GATHERING,
            "end_round": is_playing,
            "next_round": room.phase is Phase.BETWEEN,
            "invite": is_playing or room.phase is Phase.BETWEEN,
            "pause": is_playing and not room.paused,
            "go_on": room.paused,
            "lock": not (room.locked or is_over),
            "unlock": room.locked and not is_over,
        }.get(action, True)

    def action_start(self) -> None:
        self._command(":start")

    def action_pause(self) -> None:
        self._command(":pause")

    def action_lock(self) -> None:
        self._command(":lock")

    action_next_round, action_go_on, action_unlock = action_start, action_pause, action_lock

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
            case SeatNews("removed"):  # The name may be why.
                self.tell("Removed. To let them back, press R and give the name.", "warm")
            case SeatNews():
                self.tell(news.sentence, "warm")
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
            clue=self._hosting.referee.room.clue,
        )


class HostCommand(Ask):
    """A name may be hard to type, so Tab finishes it, and then goes on to the next."""

    BINDINGS: ClassVar[Bindings] = [key("tab", "finish_name", "Tab", "Finish the name")]

    def __init__(self, typed: str, names: Iterable[str], answer: OnAnswer) -> None:
        super().__init__("", answer, typed)
        self._names = sorted(names, key=str.lower)

    def action_finish_name(self) -> None:
        typed = self.field.value
        command = ":release" if typed.lower().startswith(":r") else ":kick"
        lines = [f"{command} {name}" for name in self._names]
        if typed in lines:
            self.field.step_through(lines, 1)
        else:
            fitting = (line for line in lines if line.lower().startswith(typed.lower()))
            self.field.fill(next(fitting, typed))


def run_room(lobby: Lobby, hosting: Hosting, remarks: Iterable[str]) -> None:
    first = partial(HostPage, hosting, RESUMED if hosting.resumed else " ".join(remarks))
    with HostLines(hosting, as_json=False).running(remarks) as lines:
        with suppress(KeyboardInterrupt):  # Ctrl-C leaves the room to be resumed, as Ctrl-Q does.
            run_fullscreen(FullScreen(lobby, first), "jotto host --resume")
        lines.conclude()


ROUNDS = {0: "the whole list", **named(*range(1, 11), 15, 20)}
GO_ON = "The room that was last left unfinished, with its players and points."
MINUTES = {0: "no clock", **named(1, 2, 3, 4, 5, 10, 15)}


class HostForm(WordFileForm):
    """It opens the room, so that any trouble is shown here. The room then takes over the screen."""

    name_shown = "host a room"
    left_out = ("guess_repeats", "strict", "any_word")
    rounds, minutes, clues, results, report = 1, 0, False, "", ""

    def actions(self) -> list[MenuItem]:
        about = "Players join in a browser. Keep to a home or school network."
        return [
            MenuItem("Open the room", partial(self._host, self._fresh), about=about),
            MenuItem("Go on with the last", partial(self._host, self._latest), about=GO_ON),
        ]

    def settings(self) -> list[Choice]:
        is_word = self.mode is Mode.WORD
        self.rounds = self.rounds or int(not is_word)
        rounds = {count: shown for count, shown in ROUNDS.items() if count or is_word}
        clues = attribute(self, "clues", "Clues", SWITCH, "The word's meaning is the prompt.")
        return [
            attribute(
                self, "rounds", "Rounds", rounds, "The whole list has words of every length."
            ),
            attribute(self, "minutes", "Minutes", MINUTES, "For each round."),
            *([clues] if is_word else []),
            attribute(self, "report", "Report file", {}, "A CSV of players by words."),
            attribute(self, "results", "Results file", {}, "A CSV with every player's rows."),
            *(x for x in super().settings() if self.rounds or x.label not in ("Length", "Level")),
        ]

    async def _host(self, open_: Callable[[Opener], tuple[Hosting, Iterable[str]]]) -> None:
        named_files = {"--results": self.results, "--report": self.report}
        files = {option: expanded(name).absolute() for option, name in named_files.items() if name}
        lobby = self.shell.lobby
        opener = Opener(lobby.library, files=files, save=lobby.save)
        opened = await self.shell.work(partial(open_, opener))
        self.shell.afterwards = partial(run_room, lobby, *opened)
        self.shell.exit()

    def _fresh(self, opener: Opener) -> tuple[Hosting, Iterable[str]]:
        terms = Terms(
            rounds=self.rounds or None,
            seconds=60 * self.minutes or None,
            whole_list=not self.rounds,
            clues=self.clues and self.mode is Mode.WORD,
        )
        options = (
            replace(self.options, length=None, level=None) if terms.whole_list else self.options
        )
        rounds = plan_rounds(opener.library, self.mode, options, terms)
        return opener.fresh(rounds), rounds.remarks

    def _latest(self, opener: Opener) -> tuple[Hosting, Iterable[str]]:
        return opener.latest(match=False), ()
