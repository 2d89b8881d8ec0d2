"""All that is on the screen: what the updates have told, and what the keys have done."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from jotto.engine import Rules, Turn
from jotto.modes import Setup
from jotto.notes import Mark
from jotto.play import events as e
from jotto.play.briefing import Briefing
from jotto.play.lobby import Debrief
from jotto.play.update import Update, command_names
from jotto.ui import advice, narration
from jotto.ui.fullscreen.typing_row import TypingRow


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
class Keyboard:
    """What the keys have done. Only the controls write it."""

    row: TypingRow = field(default_factory=TypingRow)
    """The code, or the feedback, that is being typed."""
    command: str | None = None
    """A line that begins with a colon, typed apart so that the row is kept."""
    refusal: e.Refused | None = None
    warning: e.Tried | None = None
    marking: bool = False
    question: str | None = None
    """The command that waits for a yes."""
    helping: bool = False


@dataclass
class Remarks:
    """What is said below the board, until the next move."""

    notes: list[str] = field(default_factory=list)
    hints: dict[int, str] = field(default_factory=dict)
    suspects: tuple[int, ...] = ()


class Scene:
    """What the updates have told. Only its own methods write it."""

    def __init__(self, opening: Update) -> None:
        self.start = next(x for x in opening.events if isinstance(x, e.Started | e.Solving))
        self.update = opening
        self.keyboard, self.remarks = Keyboard(), Remarks()
        self.sheets: dict[str, Sheet] = {}
        """By codebreaker. Only a race has two."""
        self.clue = ""
        self.endings: list[e.Ended] = []
        self.finale: e.MatchEnded | e.StudyEnded | e.Paused | None = None
        self.debrief: Debrief | None = None
        self._next_round: Sequence[e.Event] = ()

    @property
    def briefing(self) -> Briefing:
        return self.start.briefing

    @property
    def setup(self) -> Setup:
        return self.briefing.setup

    @property
    def rules(self) -> Rules:
        return self.setup.rules

    @property
    def prompt(self) -> e.Prompt | None:
        return self.update.prompt

    @property
    def solving(self) -> bool:
        return isinstance(self.start, e.Solving)

    @property
    def round(self) -> e.Started | e.Ended | None:
        """The latest word on the round: its day, and how its match or study stands."""
        return [self.start if isinstance(self.start, e.Started) else None, *self.endings][-1]

    @property
    def standing(self) -> e.Standing | None:
        return self.round and self.round.standing

    @property
    def progress(self) -> e.Progress | None:
        return self.round and self.round.progress

    @property
    def race(self) -> bool:
        return bool(self.standing and self.standing.match.race)

    @property
    def between_rounds(self) -> bool:
        return bool(self._next_round)

    @property
    def wanted(self) -> e.Wanted | None:
        return self.prompt.wanted if self.prompt and not self.between_rounds else None

    @property
    def wants_a_code(self) -> bool:
        return self.wanted not in (None, e.Wanted.FEEDBACK, e.Wanted.TURN)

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
        if self.keyboard.helping:
            return Page.HELP
        return Page.ENDING if self.endings and not self.wanted else Page.BOARD

    def offers(self, command: str) -> bool:
        return bool(self.wanted) and command in command_names(self.update.commands)

    def take(self, update: Update, *, moved: bool) -> None:
        self.update, self.remarks = update, Remarks() if moved else self.remarks
        self._show(update.events)

    def take_debrief(self, debrief: Debrief) -> None:
        self.debrief = debrief

    def next_round(self) -> None:
        self.remarks = Remarks()
        self._show(self._next_round)

    def _show(self, events: Sequence[e.Event]) -> None:
        """Stop at the end of a round, so that the players see how it went."""
        self._next_round = ()
        for index, event in enumerate(events):
            if index and isinstance(event, e.Started) and self.endings and not self.race:
                self._next_round = events[index:]
                return
            self._apply(event)

    def _apply(self, event: e.Event) -> None:
        notes = self.remarks.notes
        match event:
            case e.Started():
                self._start(event)
            case e.Solving():
                self.sheets = {"": Sheet()}
            case e.Scored(_, turn, breaker, anagram):
                self.sheets[breaker].turns += (turn,)
                notes += [narration.ANAGRAM] if anagram else []
            case e.Marked(own, proven, assist, breaker):
                self.sheets[breaker] = Sheet(self.sheets[breaker].turns, own.marks, proven, assist)
            case e.Ended():
                self.endings.append(event)
                if self.race and self.prompt:
                    notes += [*narration.verdict(self.rules, event), narration.LAST_GUESS]
            case e.MatchEnded() | e.StudyEnded() | e.Paused():
                self.finale = event
            case _:
                self._tell(event)

    def _start(self, event: e.Started) -> None:
        if not self.race:
            self.sheets, self.endings = {}, []
        self.start, self.clue, self.sheets[event.breaker] = event, "", Sheet(event.turns)
        if event.unfinished:
            self.remarks.notes.append(narration.unfinished(event.unfinished))

    def _tell(self, event: e.Event) -> None:
        match event:
            case e.Suggested(turns):
                self.sheet.turns, self.remarks = (
                    turns,
                    Remarks(advice.suggestion(self.rules, event)),
                )
            case e.Conflicted(turns, suspects):
                self.sheet.turns = turns
                self.remarks = Remarks([advice.conflict(self.setup, event)], suspects=suspects)
            case e.Hinted(level):
                self.remarks.hints[level], self.remarks.notes = (
                    " ".join(advice.hint(self.setup, event)),
                    [],
                )
            case e.Clued():
                self.clue = advice.clue(event)
            case e.Tried() | e.Noted() | e.Explained():
                self.remarks.notes += narration.sentences(self.setup, event, self.update.saved)
            case e.Warned(message):
                self.remarks.notes.append(message)
