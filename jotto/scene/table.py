"""A session as a view plays it: lines go in, and scenes come out."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from jotto.engine import COMPUTER, InputError, JottoError
from jotto.lobby import Lobby
from jotto.modes import Mode, Options
from jotto.play import events as e
from jotto.play.session import Session
from jotto.scene.ending import Afterwards
from jotto.scene.look import look_of
from jotto.scene.making import SceneMaker
from jotto.scene.stage import Pause, Stage
from jotto.scene.values import CONTINUE, SKIP_AHEAD, Look, Refusal, Scene
from jotto.ui import hint_text, narration

if TYPE_CHECKING:
    from jotto.teach.review.verdicts import Review


class Playable(ABC):
    """A game that a view can play, on this machine or on another."""

    scene: Scene
    """The latest scene."""

    @abstractmethod
    def send(self, line: str) -> Scene:
        """Play a line, and return the scene after it."""

    def preview(self, text: str) -> Refusal | None:
        """Return what the assist has against a row that is being typed."""
        return None

    @abstractmethod
    def leave(self) -> list[str]:
        """Stop playing, and return the sentences that are worth keeping in a terminal."""


class RemoteTable(Playable):
    """A game in which things happen that no line of the player's asked for."""

    @abstractmethod
    def listen(self, wake: Callable[[], object]) -> None:
        """Have `wake` called, on any thread, whenever there may be news."""

    @abstractmethod
    def news(self) -> Scene:
        """Return the scene as it stands now, without waiting."""


class Reviews(NamedTuple):
    """Reviews to be read: all those of a match, and the one to begin with."""

    every: "list[Review]"
    first: "Review"


class Debriefed(NamedTuple):
    """What has been looked up about one ending."""

    ended: e.Ended | None = None
    afterwards: Afterwards = Afterwards()
    reviews: "tuple[Review, ...]" = ()


class LocalTable(Playable):
    """A session on this machine."""

    def __init__(self, lobby: Lobby, session: Session) -> None:
        """Open the session. Any error comes now, before a view has been drawn."""
        self.lobby = lobby
        self.session = session
        self._stage = Stage(is_paced=lobby.settings.motion)
        self._maker = SceneMaker(self._stage, self._look)
        self._debriefed = Debriefed()
        self._stage.take(session.open())
        self.scene = self._maker.scene()

    @property
    def is_paused(self) -> bool:
        """Whether the player has asked to stop."""
        return isinstance(self._stage.board.finale, e.Paused)

    @property
    def game_id(self) -> str:
        played = self._stage.board.round
        return played.id if played else ""

    @property
    def has_remarks(self) -> bool:
        """Whether anything has been said since the last move, such as a hint or a warning."""
        return bool(self._stage.said)

    @property
    def lesson(self) -> str:
        """The name of the lesson that is being taken, if one is."""
        taught = self._stage.board.lesson
        return taught.name if taught else ""

    def send(self, line: str) -> Scene:
        """Play a line, or move on from a pause, and return the new scene."""
        stage = self._stage
        stage.is_paced = self.lobby.settings.motion
        if line == CONTINUE:
            stage.carry_on()
        elif line == SKIP_AHEAD:
            while stage.pause is Pause.COMPUTER:
                stage.carry_on()
        else:
            stage.catch_up()
            stage.take(self.session.send(line))
        return self._redraw()

    def preview(self, text: str) -> Refusal | None:
        tried = self.session.preview(text)
        if not tried:
            return None
        return Refusal(hint_text.tried(self._stage.rules, tried), word="no fit", rows=tried.rows)

    def leave(self) -> list[str]:
        last = self.session.pause()
        self._stage.catch_up()
        board = self._stage.board
        paused = [event for event in last.events if isinstance(event, e.Paused)]
        events = [*board.endings, *filter(None, [board.finale]), *paused]
        return narration.sentences(board.setup, events[-1], last.saved) if events else []

    @property
    def awaits_a_debrief(self) -> bool:
        """Whether a game has ended whose review and figures are yet to be looked up."""
        endings = self._stage.board.endings
        return bool(self.scene.ending and endings) and self._debriefed.ended not in endings

    def debrief(self) -> Debriefed:
        """Look up the review and the figures of the game that has ended.

        It takes up to a second and only reads, so a view may run it beside the next move.
        """
        endings = self._stage.board.endings
        if not endings:
            return Debriefed()
        reviews, statistics = self.lobby.debrief(self.session)
        ids = [ended.id for ended in endings]
        own = [review for review in reviews if review.record.id in ids and review.turns]
        # In a race, a person's review comes before the computer's.
        review = max(own, key=lambda each: each.record.breaker != COMPUTER, default=None)
        afterwards = Afterwards(review, statistics, self._next_daily(endings[-1]))
        return Debriefed(endings[-1], afterwards, tuple(reviews))

    def show_debrief(self, debriefed: Debriefed) -> Scene:
        self._debriefed = debriefed
        return self._redraw()

    def follow(self, action: str) -> Session | Reviews:
        """Return where an action leads, that has no line of its own."""
        lobby = self.lobby
        review = self._afterwards.review
        next_daily = self._afterwards.next_daily
        match action:
            case "another":
                return lobby.another(self.session)
            case "next_mode":
                return lobby.another(self.session, next_mode=True)
            case "daily" | "next_daily":
                mode = next_daily or self._stage.setup.mode
                return lobby.daily(mode, Options(), lobby.today())
            case "learn":
                return lobby.learn()
            case "review" if review:
                return Reviews(list(self._debriefed.reviews), review)
            case "retry" if review:
                return lobby.retry(review.record, review.costliest or 1)
        raise InputError("That cannot be done just now.")

    @property
    def _afterwards(self) -> Afterwards:
        """What has been looked up, unless the game has moved on since."""
        is_current = self._debriefed.ended in self._stage.board.endings
        return self._debriefed.afterwards if is_current else Afterwards()

    def _redraw(self) -> Scene:
        self.scene = self._maker.scene(self._afterwards)
        return self.scene

    def _look(self, briefing: e.Briefing) -> Look:
        return look_of(briefing, self.lobby.library.language_of(self.session.activity.setup))

    def _next_daily(self, ended: e.Ended) -> Mode | None:
        from jotto.overview import Overview

        if ended.day and self.lobby.save and not self._stage.setup.grade:
            with suppress(JottoError):
                dailies = Overview(self.lobby).dailies()
                return next((each.mode for each in dailies if not each.done), None)
        return None
