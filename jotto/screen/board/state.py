"""All that the updates have told, let out at a pace that a person can follow."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from jotto.engine import COMPUTER, Rules, Turn
from jotto.modes import Setup
from jotto.play import events as e
from jotto.play.events import Update, command_names
from jotto.records import Mark, Notes

SPOKEN = (e.Hinted, e.Explained, e.Tried, e.Noted, e.Warned)


class Pause(Enum):
    """Why the rest of an update is held back."""

    COMPUTER = auto()
    ROUND = auto()
    READING = auto()


@dataclass(frozen=True)
class Sheet:
    """One codebreaker's rows and notes."""

    turns: tuple[Turn, ...] = ()
    notes: Notes = field(default_factory=Notes)
    proven: Mapping[str, Mark] = field(default_factory=dict)
    assist: bool = False
    left: Mapping[int, int] = field(default_factory=dict)
    """By row, how many secrets the computer had left."""
    secret: str | None = None
    """Once it has been revealed."""

    def mark(self, symbol: str) -> str:
        return self.proven.get(symbol) or self.notes.marks.get(symbol) or ""


class Scene:
    def __init__(self, opening: Update, *, paced: bool = True) -> None:
        self.briefing = next(x for x in opening.events if isinstance(x, e.Briefed)).briefing
        self.paced = paced
        """Whether the computer's guesses come one at a time."""
        self.started: e.Started | None = None
        self.lesson: e.Taught | None = None
        self.asked: e.Asked | None = None
        self.solving = False
        self.sheets: dict[str, Sheet] = {"": Sheet()}
        """By codebreaker. Only a race has two."""
        self.said: list[e.Event] = []
        """What there is to say until the next move, oldest first."""
        self.clue: e.Clued | None = None
        self.endings: list[e.Ended] = []
        self.shareable: e.Ended | None = None
        """The latest round that a person played."""
        self.finale: e.MatchEnded | e.StudyEnded | e.LessonEnded | e.Paused | None = None
        self.pause: Pause | None = None
        self._held_back: Sequence[e.Event] = ()
        self.update = opening
        self.take(opening)

    @property
    def setup(self) -> Setup:
        return self.briefing.setup

    @property
    def rules(self) -> Rules:
        return self.setup.rules

    @property
    def prompt(self) -> e.Prompt | None:
        return None if self.pause else self.update.prompt

    @property
    def wanted(self) -> e.Wanted | None:
        return self.prompt.wanted if self.prompt else None

    @property
    def wants_a_line(self) -> bool:
        return self.wanted in (e.Wanted.FEEDBACK, e.Wanted.TURN, e.Wanted.ANSWER)

    @property
    def wants_a_code(self) -> bool:
        return bool(self.wanted) and not self.wants_a_line

    @property
    def ended(self) -> bool:
        """Whether a game or a round lies finished on the table."""
        return bool(self.endings) and not self.wanted and self.pause is not Pause.COMPUTER

    @property
    def is_bare(self) -> bool:
        """Whether there is no row to draw, so that the talk has the whole screen."""
        return bool(self.lesson and not self.sheet.turns)

    @property
    def round(self) -> e.Started | e.Ended | None:
        """The latest word on the round: its day, and how its match or study stands."""
        return self.endings[-1] if self.endings else self.started

    @property
    def standing(self) -> e.Standing | None:
        return self.round and self.round.standing

    @property
    def race(self) -> bool:
        return bool(self.standing and self.standing.match.race)

    @property
    def breaker(self) -> str:
        """Whose sheet is in play. Against the computer, a race is seen from the person's side."""
        if self.prompt and self.wanted is e.Wanted.GUESS and self.prompt.player in self.sheets:
            return self.prompt.player
        return max(reversed(self.sheets), key=lambda name: name != COMPUTER)

    @property
    def sheet(self) -> Sheet:
        return self.sheets[self.breaker]

    @property
    def lit(self) -> tuple[int, ...]:
        """The rows that the latest remark is about."""
        match self.said[-1:]:
            case [e.Hinted(reasoning=e.Reasoning() as reasoning)] | [e.Explained(reasoning)]:
                return reasoning.rows
            case [e.Tried(rows=rows)] | [e.Conflicted(suspects=rows)]:
                return rows
        return ()

    def offers(self, command: str) -> bool:
        return bool(self.wanted) and command in command_names(self.update.commands)

    def take(self, update: Update) -> None:
        if update.prompt != self.update.prompt or any(
            isinstance(x, e.Ended) for x in update.events
        ):
            self.said = []
        self.update = update
        self._show(update.events)

    def carry_on(self) -> None:
        """Let out what was held back, as far as the next pause."""
        self.said = self.said if self.race else []
        self._show(self._held_back)

    def _show(self, events: Sequence[e.Event]) -> None:
        self.pause, self._held_back = None, ()
        for index, event in enumerate(events):
            if index and (pause := self._pause_before(event)):
                self.pause, self._held_back = pause, events[index:]
                return
            self._apply(event)

    def _pause_before(self, event: e.Event) -> Pause | None:
        match event:
            case e.Started() if self.endings and not self.race:
                return Pause.ROUND
            case e.Scored(breaker=breaker) if breaker == COMPUTER and self.paced:
                return Pause.COMPUTER
            case e.Asked():
                return Pause.READING
        return None

    def _apply(self, event: e.Event) -> None:
        match event:
            case e.Started() | e.Solving() | e.Taught() | e.Asked():
                self._begin(event)
            case e.Scored(row, turn, breaker):
                sheet = self.sheets[breaker]
                left = {} if event.left is None or turn.solved else {row: event.left}
                self._change(breaker, turns=(*sheet.turns, turn), left={**sheet.left, **left})
                self.said.append(event)
            case e.Marked(notes, proven, assist, breaker):
                self._change(breaker, notes=notes, proven=proven, assist=assist)
            case e.Ended():
                self.endings.append(event)
                self.shareable = event if event.breaker != COMPUTER else self.shareable
                self._change(event.breaker, turns=event.turns, secret=event.secret)
            case e.MatchEnded() | e.StudyEnded() | e.LessonEnded() | e.Paused():
                self.finale = event
            case e.Suggested(turns) | e.Conflicted(turns):
                self.sheets, self.said = {"": Sheet(turns)}, [event]
            case e.Clued():
                self.clue = event
            case _ if isinstance(event, (*SPOKEN, e.Judged)):
                self.said = [*(each for each in self.said if each != event), event]

    def _begin(self, event: e.Briefed) -> None:
        self.briefing = event.briefing
        match event:
            case e.Started():
                if not (self.race and event.breaker):
                    self.sheets, self.endings = {}, []
                self.started, self.clue = event, None
                self.sheets[event.breaker] = Sheet(event.turns)
            case e.Solving():
                self.solving = True
            case e.Taught():
                self.lesson, self.asked, self.sheets = event, None, {"": Sheet()}
            case e.Asked():
                self.asked, self.sheets = event, {"": Sheet(event.turns)}

    def _change(self, breaker: str, **changes: object) -> None:
        self.sheets[breaker] = replace(self.sheets[breaker], **changes)  # type: ignore[arg-type]
