"""Follows the events of a session, and lets them out at a pace that a person can follow."""

from collections.abc import Sequence
from enum import Enum, auto

from jotto.engine import COMPUTER, Rules
from jotto.modes import Setup
from jotto.play import events as e
from jotto.play.board import Board, BoardSide
from jotto.play.events import Update

REMARKS = (e.Scored, e.Hinted, e.Explained, e.Nudged, e.Tried, e.Noted, e.Warned, e.Judged)
"""The events that are put into words beside the rows, until the next move."""
MOST_REMARKS = 6
ON_A_SEAT = (e.Notice.SEAT_CLAIMED, e.Notice.SEAT_RELEASED, e.Notice.SEAT_KEPT)


class Pause(Enum):
    """Why the rest of an update is held back."""

    COMPUTER = auto()
    """The computer's guesses come one at a time."""
    RESULT = auto()
    READING = auto()
    TASK = auto()
    """A codemaker has to write a secret on paper."""


class Stage:
    """The board and what has been said of it, as one player or one shared screen has them."""

    def __init__(self, *, you: str = "", is_paced: bool = False, seen: str = "") -> None:
        """Begin empty. `you` names a player at another machine, who has moved on to `seen`."""
        self.you = you
        self.is_paced = is_paced
        self.seen = self._seen_before = seen
        self.board = Board()
        self.update = Update((), None, {}, saved=False)
        self.serial = 0
        self.pause: Pause | None = None
        self.said: list[e.Event] = []
        """What there is to say until the next move, oldest first."""
        self.latest: list[e.Event] = []
        """The events of the last move."""
        self.earlier: Board | None = None
        """The board as the round before this one left it."""
        self.is_earlier_unread = False
        self.is_seat_claimed = False
        self.is_secret_accepted = False
        """Whether the player has entered a secret, and no row has been played since."""
        self._held_back: list[e.Event] = []

    @property
    def setup(self) -> Setup:
        return self.board.setup

    @property
    def rules(self) -> Rules:
        return self.board.rules

    @property
    def prompt(self) -> e.Prompt | None:
        return None if self.pause else self.update.prompt

    @property
    def wanted(self) -> e.Wanted | None:
        """What the player should type now, if anything."""
        prompt = self.prompt
        return prompt.wanted if prompt and prompt.wanted is not e.Wanted.NOTHING else None

    @property
    def is_a_room(self) -> bool:
        return bool(self.board.room and self.board.room.rounds)

    @property
    def is_over(self) -> bool:
        return not (self.update.prompt or self.pause)

    @property
    def has_ended(self) -> bool:
        """Whether a game or a round lies finished on the table."""
        if self.wanted or self.pause is Pause.COMPUTER:
            return False
        if self.board.race:
            return bool(self.board.endings) and self.is_over
        return bool(self.board.endings or self.board.result)

    @property
    def breaker(self) -> str:
        """Whose side is in play. A person's comes before the computer's."""
        sides = self.board.sides
        prompt = self.prompt
        if self.you and self.you in sides:
            return self.you
        if prompt and prompt.wanted is e.Wanted.GUESS and prompt.player in sides:
            return prompt.player
        return max(reversed(list(sides)), key=lambda name: name != COMPUTER)

    @property
    def side(self) -> BoardSide:
        return self.board.sides[self.breaker]

    def take(self, update: Update) -> None:
        """Follow an update, as far as the first thing that the player must stop to read."""
        before = self.update.prompt
        self.update = update
        if self.pause and self.you:
            self._hold(update.events)
        else:
            self._follow(update, before)
        if self.you and not update.prompt:  # The host will hear no more from this player.
            self.catch_up()

    def _follow(self, update: Update, before: e.Prompt | None) -> None:
        events = update.events
        has_moved_on = update.prompt != before
        if has_moved_on or any(isinstance(event, e.Ended) for event in events):
            self.said = []
        if has_moved_on and before and before.hidden and self.you:
            self.is_secret_accepted = True
        if has_moved_on or not all(isinstance(event, e.Gathered) for event in events):
            self._begin_a_move()
        self._show(events)

    def carry_on(self) -> None:
        """Let out what was held back, as far as the next pause."""
        if not self.pause:
            return
        if not self.board.race:
            self.said = []
        if self.board.started:
            self.seen = self.board.started.id
        self._begin_a_move()
        self._show(self._held_back, has_paused=True)

    def catch_up(self) -> None:
        """Let out all that was held back."""
        while self.pause:
            self.carry_on()

    def _begin_a_move(self) -> None:
        self.serial += 1
        self.latest = []

    def _hold(self, events: Sequence[e.Event]) -> None:
        """Keep events for later. The game goes on elsewhere while this player reads."""
        for event in events:
            if isinstance(event, e.Gathered) or _is_on_a_seat(event):
                self._hear(event)
            else:
                self._held_back.append(event)

    def _show(self, events: Sequence[e.Event], *, has_paused: bool = False) -> None:
        """Take in events until one calls for a pause, and hold the rest back.

        `has_paused` says that the player has already waited for the first of them.
        """
        self.pause = None
        self._held_back = []
        for index, event in enumerate(events):
            if index or (self.you and not has_paused):
                self.pause = self._pause_before(event)
            if self.pause:
                self._held_back = list(events[index:])
                return
            self._hear(event)
            if self._sets_a_paper_task(event):
                self.pause = Pause.TASK
                self._held_back = list(events[index + 1 :])
                return
            if isinstance(event, e.Started):
                self.seen = event.id

    def _pause_before(self, event: e.Event) -> Pause | None:
        match event:
            case e.Started() if self._would_hide_a_result(event):
                return Pause.RESULT
            case e.Scored(breaker=breaker) if breaker == COMPUTER and self.is_paced:
                return Pause.COMPUTER
            case e.Asked():
                return Pause.READING
        return None

    def _would_hide_a_result(self, event: e.Started) -> bool:
        """Say whether a new round must wait. A room waits for nobody, and keeps it as `earlier`."""
        board = self.board
        if not board.endings or board.race or self.is_a_room:
            return False
        return not self.you or self._is_news(event)

    def _is_news(self, event: e.Started) -> bool:
        """Say whether a player who may be returning to their seat has yet to see a round begin."""
        return event.id not in (self.seen, self._seen_before) and not event.turns

    def _sets_a_paper_task(self, event: e.Event) -> bool:
        if not (isinstance(event, e.Started) and event.standing and event.standing.match.manual):
            return False
        return bool(self.you) and event.maker == self.you and self._is_news(event)

    def _hear(self, event: e.Event) -> None:
        """Take in one event: update the board, and keep the event if it is something to say."""
        if isinstance(event, e.Started):
            self._note_a_new_round(event)
        elif isinstance(event, e.Noted) and _is_on_a_seat(event):
            self.is_seat_claimed = event.notice is e.Notice.SEAT_CLAIMED
        elif isinstance(event, e.Scored):
            self.is_secret_accepted = False

        if isinstance(event, e.Suggested | e.Conflicted):
            self.said = [event]
        elif isinstance(event, REMARKS):
            others = [each for each in self.said if each != event and not _is_a_hints_cost(each)]
            self.said = [*others, event][-MOST_REMARKS:]
        if not isinstance(event, e.Gathered):
            self.latest.append(event)
        self.board = self.board.apply(event)

    def _note_a_new_round(self, event: e.Started) -> None:
        board = self.board
        is_another = board.started is not None and board.started.id != event.id
        if not (is_another and self.you) or board.race:
            return
        self.said = []
        if board.endings:
            self.earlier = board
            self.is_earlier_unread = self.is_a_room and board.endings[-1] in self.latest


def _is_on_a_seat(event: e.Event) -> bool:
    return isinstance(event, e.Noted) and event.notice in ON_A_SEAT


def _is_a_hints_cost(event: e.Event) -> bool:
    """Say whether an event is the warning before a hint, which the next remark outdates."""
    return isinstance(event, e.Noted) and event.notice is e.Notice.HINT_COSTS
