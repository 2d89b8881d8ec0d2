"""All that is on the screen, as the events so far have told it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from enum import Enum, auto

from jotto.engine import Rules, Turn
from jotto.modes import Setup
from jotto.play import events as e
from jotto.play.activity import command_names
from jotto.play.lobby import Debrief
from jotto.store.records import Mark
from jotto.ui import narration
from jotto.ui.board.entry import Entry


class Page(Enum):
    BOARD = auto()
    HELP = auto()
    ENDING = auto()


@dataclass
class Sheet:
    """One codebreaker's rows and notes."""

    turns: tuple[Turn, ...] = ()
    marks: Mapping[str, Mark] = field(default_factory=dict)
    proven: Mapping[str, Mark] = field(default_factory=dict)
    assist: bool = False

    def mark(self, symbol: str) -> Mark | None:
        return self.proven.get(symbol) or self.marks.get(symbol)


@dataclass
class Scene:
    setup: Setup
    sheets: dict[str, Sheet] = field(default_factory=dict)
    """By codebreaker. Only a race has two."""
    prompt: e.Prompt | None = None
    commands: Mapping[str, str] = field(default_factory=dict)
    day: date | None = None
    standing: e.Standing | None = None
    progress: e.Progress | None = None
    clue: str = ""
    study_end: e.StudyEnded | None = None
    solving: bool = False
    suspects: tuple[int, ...] = ()
    endings: list[e.Ended] = field(default_factory=list)
    match_end: e.MatchEnded | None = None
    paused: e.Paused | None = None
    debrief: Debrief | None = None
    notes: list[str] = field(default_factory=list)
    """What is said below the board, until the next move."""
    refusal: e.Refused | None = None
    hints: dict[int, str] = field(default_factory=dict)
    entry: Entry = field(default_factory=Entry)
    """The code, or the feedback, that is being typed."""
    command: str | None = None
    """A line that begins with a colon, typed apart so that the row is kept."""
    warning: str | None = None
    marking: bool = False
    question: str | None = None
    """The command that waits for a yes."""
    helping: bool = False
    between_rounds: bool = False

    @property
    def rules(self) -> Rules:
        return self.setup.rules

    @property
    def race(self) -> bool:
        return bool(self.standing and self.standing.match.race)

    @property
    def wanted(self) -> e.Wanted | None:
        return self.prompt.wanted if self.prompt and not self.between_rounds else None

    @property
    def wants_a_code(self) -> bool:
        return self.wanted not in (None, e.Wanted.FEEDBACK, e.Wanted.CLUE)

    @property
    def breaker(self) -> str:
        """Whose sheet is in play."""
        if self.prompt and self.wanted is e.Wanted.GUESS and self.prompt.player in self.sheets:
            return self.prompt.player
        return next(reversed(self.sheets), "")

    @property
    def sheet(self) -> Sheet:
        return self.sheets.get(self.breaker) or Sheet()

    @property
    def page(self) -> Page:
        if self.helping:
            return Page.HELP
        return Page.ENDING if self.endings and not self.wanted else Page.BOARD

    def offers(self, command: str) -> bool:
        return bool(self.wanted) and command in command_names(self.commands)

    def apply(self, event: e.Event) -> None:
        match event:
            case e.Started():
                self._start(event)
            case e.Solving():
                self.solving, self.sheets = True, {"": Sheet()}
            case e.Scored(_, _, turn, breaker):
                self.sheets[breaker].turns += (turn,)
                self.notes += [narration.ANAGRAM] if event.anagram else []
            case e.Marked(_, marks, proven, assist, breaker):
                self.sheets[breaker] = Sheet(self.sheets[breaker].turns, marks, proven, assist)
            case e.Suggested() | e.Conflicted():
                self._advise(event)
            case e.Ended():
                self.endings.append(event)
                self.standing, self.progress = event.standing, event.progress
                if self.race and self.prompt:
                    self.notes += [*narration.verdict(event), "The other side has one last guess."]
            case e.MatchEnded():
                self.match_end = event
            case _:
                self._tell(event)

    def _start(self, event: e.Started) -> None:
        self.setup, self.day, self.standing = event.setup, event.day, event.standing
        self.progress, self.clue = event.progress, ""
        if not self.race:
            self.sheets, self.endings = {}, []
        self.sheets[event.breaker] = Sheet(event.turns)
        if event.unfinished:
            self.notes.append(narration.unfinished(event.unfinished))

    def _advise(self, event: e.Suggested | e.Conflicted) -> None:
        self.sheet.turns = event.turns
        if isinstance(event, e.Conflicted):
            self.suspects, self.notes = event.suspects, [event.message]
        else:
            self.suspects, self.notes = (), narration.suggestion(event)

    def _tell(self, event: e.Event) -> None:
        match event:
            case e.Refused():
                self.refusal = event
            case e.Paused():
                self.paused = event
            case e.Clued():
                self.clue = event.message
            case e.StudyEnded():
                self.study_end = event
            case e.Helped():
                self.helping = True
            case e.Hinted(level, message=message):
                self.hints[level], self.notes = message, []
            case e.Noted(message) | e.Warned(message):
                self.notes.append(message)
