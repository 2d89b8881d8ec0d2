"""A guest's full screen: the board with the other players beside it, and joining from home."""

import asyncio
import math
import time
from collections.abc import Awaitable
from contextlib import suppress
from functools import partial

from rich.text import Text

from jotto.engine import InputError
from jotto.english import counted
from jotto.lobby import Lobby
from jotto.play import events as e
from jotto.play.events import Update, command_names
from jotto.play.session import Join, Remote
from jotto.screen.app import FullScreen, run_fullscreen
from jotto.screen.board import talk as local_talk
from jotto.screen.board.controls import TypingRow
from jotto.screen.board.ending import Ending
from jotto.screen.board.page import BoardPage
from jotto.screen.board.scene import Pause, Scene
from jotto.screen.canvas import Block, prose, say, spread, stacked, wrapped
from jotto.screen.menu import MenuItem
from jotto.screen.menus.forms import Choice, Form, attribute
from jotto.ui import guide, narration, rooms

MOST_SAID = 6


class GuestScene(Scene):
    def __init__(self, opening: Update, you: str, *, paced: bool) -> None:
        self.you = you
        self._deadline: float | None = None
        super().__init__(opening, paced=paced)

    @property
    def prompt(self) -> e.Prompt | None:
        """A guess stays on the table while it waits for its feedback."""
        prompt = super().prompt
        if prompt and isinstance(self.board.awaited, e.Guessed):
            return prompt.replace(guess=self.board.awaited.guess)
        return prompt

    @property
    def wanted(self) -> e.Wanted | None:
        wanted = super().wanted
        return None if wanted is e.Wanted.NOTHING else wanted

    @property
    def over(self) -> bool:
        return not (self.update.prompt or self.pause)

    @property
    def ended(self) -> bool:
        return super().ended and (not self.board.race or self.over)

    @property
    def is_bare(self) -> bool:
        return not self.board.started

    @property
    def breaker(self) -> str:
        return self.you if self.you in self.board.sides else super().breaker

    @property
    def seconds(self) -> int | None:
        """What is left on the clock, which runs on between the host's updates."""
        if self._deadline is None or self.over:
            return None
        return max(0, math.ceil(self._deadline - time.monotonic()))

    def offers(self, command: str) -> bool:
        return bool(self.prompt) and command in command_names(self.update.commands)

    def take(self, update: Update) -> None:
        if self.pause:  # The next round goes on while the last one's result is being read.
            self.update, self._held_back = update, [*self._held_back, *update.events]
        else:
            super().take(update)
        del self.said[:-MOST_SAID]

    def _pause_before(self, event: e.Event) -> Pause | None:
        """A room waits for nobody."""
        begins = isinstance(event, e.Started) and event.standing and event.id != self._round_id
        return Pause.ROUND if begins and self.board.endings and not self.board.race else None

    @property
    def _round_id(self) -> str | None:
        return self.board.started.id if self.board.started else None

    def _hear(self, event: e.Event) -> None:
        match event:
            case e.Gathered(phase=phase, seconds=seconds, paused=paused):
                running = seconds if phase is e.Phase.PLAYING and not paused else None
                self._deadline = None if running is None else time.monotonic() + running
            case e.Started() if event.id != self._round_id:
                self.said = []
            case e.Warned():  # Only the latest word on the link is true.
                self.said = [each for each in self.said if not isinstance(each, e.Warned)]
        super()._hear(event)


CLOCK_SECONDS = 0.25
IN_PASSING = (e.Gathered, e.Warned)
"""News that leaves the player's hands as they are."""


class GuestBoard(BoardPage):
    session: Remote
    scene: GuestScene
    is_local = False

    def __init__(self, session: Remote, opening: Update, *, from_home: bool = False) -> None:
        super().__init__(session, opening, GuestScene(opening, session.name, paced=False))
        self._from_home = from_home
        self._news_due = False
        self._clock: int | None = None
        self._interrupted: tuple[object, TypingRow] | None = None
        """The row that was being typed when the link dropped, and what it was typed for."""

    def on_mount(self) -> None:
        loop = asyncio.get_running_loop()

        def wake() -> None:
            with suppress(RuntimeError):  # The screen has closed.
                loop.call_soon_threadsafe(self._expect_news)

        self.session.listen(wake)
        self.set_interval(CLOCK_SECONDS, self._watch_the_clock)

    def _expect_news(self) -> None:
        if self.is_attached and not self._news_due:
            self._news_due = True
            self.shell.queue(self._fetch_news)

    async def _fetch_news(self) -> None:
        self._news_due = False
        if not (news := await self.shell.work(self.session.news)):
            return
        unmoved = news.prompt == self.scene.update.prompt
        if unmoved and all(isinstance(event, IN_PASSING) for event in news.events):
            self.scene.take(news)
            self._follow()
        else:
            await self._receive(asyncio.sleep(0, news))

    async def _receive(self, coming: Awaitable[Update]) -> None:
        if self.scene.wanted is e.Wanted.GUESS:
            self._interrupted = self._occasion, self.draft.row
        await super()._receive(coming)
        if self._interrupted and self._interrupted[0] == self._occasion:
            self.draft.row = self._interrupted[1]
        if self.motion and self.motion.breaker not in ("", self.scene.you):
            self.motion = self.motion._replace(won=False)  # No confetti for a rival.
        if not self.scene.offers(":mark"):
            self.draft.noting = None

    @property
    def _occasion(self) -> object:
        scene = self.scene
        return scene.board.standing, scene.board.room and scene.board.room.round, scene.prompt

    def _watch_the_clock(self) -> None:
        if self._clock != self.scene.seconds:
            self._clock = self.scene.seconds
            self.shell.redraw()

    def heading(self, width: int) -> tuple[str, str]:
        title, status = super().heading(width)
        return title, status if self.scene.board.standing else room_status(self.scene, width)

    def paragraphs(self) -> Block:
        scene = self.scene
        if scene.is_bare and not scene.board.result:
            return stacked([self.trouble(), [] if scene.over else gathering(scene)])
        if scene.board.result:
            return stacked([self.trouble(), secret_lines(scene, scene.board.result), self.others()])
        if scene.over:
            return self.trouble()
        started = None if scene.side.turns else scene.board.started
        task = prose(rooms.paper_task(started, scene.you), "warm") if started else []
        lines = [task, waiting(scene), rival_news(scene), super().paragraphs(), self.others()]
        return stacked(lines)

    def trouble(self) -> Block:
        failure = self.session.failure
        return [say(str(failure), "alert")] if failure else local_talk.warnings(self.scene)

    def others(self) -> Block:
        scene, (width, height) = self.scene, self.shell.size
        if result := scene.board.result:
            parts = outcome_lines(scene, result), waiting(scene), standings_lines(scene, result)
            return stacked(parts)
        # While the player types, the keyboard needs the room, and the heading has the count.
        beside_the_keys = (height - 16) // 2 if width >= 70 else 0
        return progress_lines(scene, beside_the_keys if scene.wanted else height // 2)

    def new_ending(self) -> Ending:
        return GuestEnding(self)

    def offered(self) -> set[str]:
        scene = self.scene
        if scene.wanted:
            return super().offered() - {"home"}
        actions = {"help"}
        if self.talk.overflows or self.rows.overflows:
            actions.add("scroll")
        if scene.prompt:
            actions.add("list_commands")
        if scene.over:
            actions |= {"leave", "home"} if self._from_home else {"leave"}
        return actions

    def way_on(self) -> str | None:
        return "Next round" if self.scene.pause else None

    def last_words(self, last: Update | None) -> list[str]:
        scene = self.scene
        while scene.pause:
            scene.carry_on()
        told = (
            scene.board.finale
            if isinstance(scene.board.finale, e.MatchEnded)
            else scene.board.result
        )
        return narration.sentences(scene.setup, told, saved=False) if told else []


class GuestEnding(Ending):
    """The host has the records, so there is no review and there are no figures to look up."""

    scene: GuestScene

    def __init__(self, page: GuestBoard) -> None:
        super().__init__(page.scene, page.shell)
        self._page = page

    @property
    def _endings(self) -> list[e.Ended]:
        """In a room, the word's meaning comes only when the round is over for everyone."""
        result, endings = self.scene.board.result, self.scene.board.endings
        return [each.replace(gloss=result.gloss) if result else each for each in endings]

    def lines(self, width: int) -> Block:
        scene = self.scene
        parts = [
            self._page.trouble(),
            self._banner()
            if not scene.board.result and self.ended.breaker in ("", scene.you)
            else [],
            self._finale(),
            *map(self._verdict, self._endings),
            self._score(width),
            [] if scene.board.result else waiting(scene),
            self._page.others(),
        ]
        return wrapped(stacked(parts), width)


FEW = 5
WIDTH = 28
"""The narrowest that the talk can be, clear of its scroll bar."""


def room_status(scene: GuestScene, width: int) -> str:
    """For a room's heading, the most pressing first."""
    room, limit = scene.board.room, scene.rules.limit
    if not room or room.phase is e.Phase.GATHERING:
        return scene.you
    parts = [] if scene.seconds is None else [rooms.clock(scene.seconds)]
    if room.phase is e.Phase.PLAYING:
        parts.append(f"{room.done}/{room.seated} done")
    if room.rounds > 1:
        parts.append(f"round {room.round}/{room.rounds}")
    if limit and scene.wanted:
        parts.append(f"{counted(limit - len(scene.side.turns), 'row')} left")
    while len(" · ".join(parts)) > width - 9:
        parts.pop()
    return " · ".join(parts)


def waiting(scene: GuestScene) -> Block:
    """Why no key does anything just now."""
    if not scene.prompt or scene.wanted:
        return []
    return [say(f"Waiting for {_awaited(scene, scene.prompt)}.", "strong")]


def _awaited(scene: GuestScene, prompt: e.Prompt) -> str:
    match scene.board.room, scene.board.awaited:
        case _, e.Guessed() if prompt.player:
            return f"{prompt.player} to score it"
        case _, e.Revealing() if prompt.player:
            return f"{prompt.player} to reveal the secret"
        case e.Gathered(phase=e.Phase.GATHERING, rounds=rounds), _:
            return "the host to start" if rounds else "the other player"
        case e.Gathered(paused=True), _:
            return "the host, who has paused the round"
        case e.Gathered(phase=e.Phase.BETWEEN), _:
            return "the host to go on"
        case e.Gathered(places=places, rounds=rounds), _ if rounds:
            finished = any(each.finished for each in places if each.name == scene.you)
            return "the others" if finished else "the host"
    return prompt.player or "the host"


def gathering(scene: GuestScene) -> Block:
    """Before the first round."""
    names = (
        [each.name for each in scene.board.room.places if each.present] if scene.board.room else []
    )
    count = max(len(names), scene.board.room.present if scene.board.room else 0)
    others = f" and {count - len(names):,} more" if count > len(names) else ""
    rules = [guide.goal(scene.setup), guide.feedback_meaning(scene.setup), rooms.NEVER_WHICH]
    rules += [rooms.POINTS] if scene.board.room and scene.board.room.rounds else []
    return stacked(
        [
            [say(f"You are in, {scene.you}.", "accent"), *waiting(scene)],
            [say(f"{count:,} here: ", "quiet") + say(", ".join(names) + others)] if names else [],
            prose(rules, "quiet"),
        ]
    )


def rival_news(scene: GuestScene) -> Block:
    places = scene.board.room.places if scene.board.room and not scene.board.room.rounds else ()
    away = [each.name for each in places if not each.present and each.name != scene.you]
    return prose([f"{name} is away, and can come back." for name in away if not scene.over], "warm")


def progress_lines(scene: GuestScene, lines: int) -> Block:
    """How far the others in a room have got, in so many lines."""
    if not (room := scene.board.room) or not room.rounds or lines < 2:
        return []
    others = sorted((each for each in room.places if each.name != scene.you), key=_furthest)
    count = max(len(others), room.seated - 1)
    shown = others if count <= lines else others[: lines - 1]
    more = [say(f"and {count - len(shown):,} more", "quiet")] if len(shown) < count else []
    return [*(spread(say(each.name), _how_far(each), WIDTH) for each in shown), *more]


def _furthest(place: e.Contestant) -> tuple[bool, bool, int]:
    return not place.solved, not place.present, place.guesses * (1 if place.solved else -1)


def _how_far(place: e.Contestant) -> Text:
    if place.solved:
        return say(f"✓ in {place.guesses}", "good")
    if place.finished:
        return say("not solved", "quiet")
    return say(counted(place.guesses, "guess") if place.present else "away", "quiet")


def secret_lines(scene: GuestScene, result: e.RoundEnded) -> Block:
    spelling = result.gloss.spelling or scene.rules.alphabet.write(result.secret)
    meaning = prose(narration.gloss(spelling, result.gloss))
    return [say(narration.secret_was(scene.rules, spelling), "strong"), *meaning]


def standings_lines(scene: GuestScene, result: e.RoundEnded) -> Block:
    title = f"After round {result.round}" if result.round < result.rounds else "Standings"
    lines = [spread(say(title, "accent"), say("points", "quiet"), WIDTH)]
    for rank, place in rooms.ranked(result):
        own = place.name == scene.you
        name = say(f"{'▸' if own else ' '}{rank:<2} {place.name}", "accent" if own else "")
        score = _how_far(place) if place.solved else say("✗", "quiet")
        lines.append(spread(name, score + say(f"{place.points:>4}", "strong"), WIDTH))
    return lines


def outcome_lines(scene: GuestScene, result: e.RoundEnded) -> Block:
    """With the player's own rank, so that nobody has to scroll through a class to find it."""
    ranks = [rank for rank, place in rooms.ranked(result) if place.name == scene.you]
    own = [f"You are number {rank} of {len(result.places)}." for rank in ranks]
    hardest = rooms.hardest(result) if result.round == result.rounds else []
    return prose([*rooms.verdict(result), *(own if len(result.places) > FEW else ()), *hardest])


class JoinForm(Form):
    name_shown = "join a game"

    def __init__(self, join: Join) -> None:
        super().__init__()
        self._join_as, self.address, self.you = join, "", self.shell.lobby.settings.name or ""

    def settings(self) -> list[Choice]:
        return [
            attribute(self, "address", "Address", {}, "As the host's screen shows it."),
            attribute(self, "you", "Your name", {}, "What the other players see."),
        ]

    def afterwards(self) -> list[MenuItem]:
        return [MenuItem("Join", self._join, about="Take a seat, or return to yours.")]

    async def _join(self) -> None:
        if not (self.address and self.you):
            raise InputError("Give the address and your name first.")
        self.tell("Calling the host.", "quiet")
        self.shell.redraw()
        session, opening = await self.shell.work_apart(partial(self._call, self.address, self.you))
        await self.shell.open(GuestBoard(session, opening, from_home=True))

    def _call(self, address: str, name: str) -> tuple[Remote, Update]:
        session = self._join_as(address, name)
        return session, session.open()


def run_remotely(lobby: Lobby, session: Remote) -> None:
    run_fullscreen(FullScreen(lobby, partial(GuestBoard, session, session.open())))
