"""What lies on the table, as the events so far have told it. Every view keeps one of these."""

from collections.abc import Mapping
from typing import Any, Self

from msgspec import field

from jotto.engine import COMPUTER, Rules, Turn
from jotto.engine.steps import Fact
from jotto.formats import Value
from jotto.modes import Setup
from jotto.play import events as e
from jotto.records import Mark, Notes


class BoardSide(Value, frozen=True):
    """One codebreaker's rows and notes."""

    turns: tuple[Turn, ...] = ()
    notes: Notes = field(default_factory=Notes)
    proven: Mapping[str, Mark] = {}
    assist: bool = False
    left: Mapping[int, int] = {}
    """For each row of the computer's, how many secrets still fitted after it."""
    secret: str | None = None
    """The secret, once it has been revealed."""
    breaks: str = ""
    """How the secret is parted, if it is a phrase."""

    nudged: Mapping[str, Mark] = {}
    is_lesson: bool = False
    """In a lesson nothing is worked out for the player."""

    @property
    def marks(self) -> dict[str, str]:
        """What is known of each symbol.

        A symbol of a row that scored nothing is out, which takes no thought and is no hint.
        """
        marks: dict[str, str] = {**self.notes.marks, **self.nudged, **self.proven}
        if self.is_lesson:
            return marks
        for guess, feedback in self.turns:
            if not feedback.jots:
                marks.update(dict.fromkeys(guess, Mark.OUT))
        return marks


class Board(Value, frozen=True):
    """The state of play that a view needs, built up by applying each event in turn."""

    briefing: e.Briefing | None = None
    """The rules, which every session opens with."""
    sides: Mapping[str, BoardSide] = field(default_factory=lambda: {"": BoardSide()})
    """Each codebreaker's side, by name. Outside a match the name is empty, and a race has two."""
    started: e.Started | None = None
    awaited: e.Guessed | e.Revealing | None = None
    """What a codemaker who keeps the secret on paper has yet to answer."""
    clue: e.Clued | None = None
    endings: tuple[e.Ended, ...] = ()
    """How the round on the table ended, for each side that has finished."""
    shareable: e.Ended | None = None
    """The latest round that a person played."""
    finale: e.MatchEnded | e.StudyEnded | e.LessonEnded | e.Paused | None = None
    solving: bool = False
    lesson: e.Taught | None = None
    asked: e.Asked | None = None
    room: e.Gathered | None = None
    result: e.RoundEnded | None = None
    """How the round on the table ended for the whole room."""

    @property
    def setup(self) -> Setup:
        assert self.briefing, "a session opens with its rules"
        return self.briefing.setup

    @property
    def rules(self) -> Rules:
        return self.setup.rules

    @property
    def round(self) -> e.Started | e.Ended | None:
        """The latest word on the round: its day, and how its match or study stands."""
        return self.endings[-1] if self.endings else self.started

    @property
    def standing(self) -> e.Standing | None:
        return self.round.standing if self.round else None

    @property
    def race(self) -> bool:
        return bool(self.standing and self.standing.match.race)

    def apply(self, event: e.Event) -> Self:
        """Return the board after an event.

        Many, such as a hint, only say something and change nothing.
        """
        if isinstance(event, e.Gathered) and self.started:  # Its rows keep their own round's rules.
            return self.replace(room=event)
        if isinstance(event, e.Briefed):
            return self.replace(briefing=event.briefing)._laid_out(event)
        return self._moved(event)._concluded(event)

    def _laid_out(self, event: e.Briefed) -> Self:
        """Apply an event that begins a game, a lesson, an exercise or a room."""
        match event:
            case e.Started():
                # The second side of a race joins the first. Any other round has the table alone.
                board = self if self.race and event.breaker else self.replace(sides={}, endings=())
                sides = {**board.sides, event.breaker: BoardSide(event.turns, breaks=event.breaks)}
                return board.replace(
                    sides=sides, started=event, awaited=None, clue=None, result=None
                )
            case e.Solving():
                return self.replace(solving=True)
            case e.Taught():
                return self.replace(lesson=event, asked=None, sides={"": BoardSide()})
            case e.Asked():
                return self.replace(asked=event, sides={"": BoardSide(event.turns, is_lesson=True)})
            case e.Gathered():
                return self.replace(room=event)

    def _moved(self, event: e.Event) -> Self:
        """Apply an event from the middle of a game, such as a scored row or a note."""
        match event:
            case e.Scored(row, turn, breaker):
                side = self.sides[breaker]
                left = {} if event.left is None or turn.solved else {row: event.left}
                board = self._with_side(
                    breaker, turns=(*side.turns, turn), left={**side.left, **left}
                )
                return board.replace(awaited=None)
            case e.Guessed() | e.Revealing():
                return self.replace(awaited=event)
            case e.Marked(notes, proven, assist, breaker):
                return self._with_side(breaker, notes=notes, proven=proven, assist=assist)
            case e.Suggested(turns) | e.Conflicted(turns):
                return self.replace(sides={"": BoardSide(turns)})
            case e.Clued():
                return self.replace(clue=event)
            case e.Nudged(Fact(symbol), _, breaker):
                nudged = {**self.sides[breaker].nudged, symbol: Mark.IN}
                return self._with_side(breaker, nudged=nudged)
        return self

    def _concluded(self, event: e.Event) -> Self:
        """Apply an event that ends a game, a round or the whole session."""
        match event:
            case e.Ended(breaker=breaker):
                # A player who returns to a seat is told of an ending again.
                others = (each for each in self.endings if each.breaker != breaker)
                return self._with_side(breaker, turns=event.turns, secret=event.secret).replace(
                    endings=(*others, event),
                    shareable=self.shareable if breaker == COMPUTER else event,
                    awaited=None,
                )
            case e.RoundEnded(secret=secret):
                sides = {name: side.replace(secret=secret) for name, side in self.sides.items()}
                return self.replace(result=event, sides=sides)
            case e.MatchEnded() | e.StudyEnded() | e.LessonEnded() | e.Paused():
                return self.replace(finale=event)
        return self

    def _with_side(self, breaker: str, **changes: Any) -> Self:
        return self.replace(sides={**self.sides, breaker: self.sides[breaker].replace(**changes)})
