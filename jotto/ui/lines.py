"""The plain view: a line at a time, for pipes, screen readers and any terminal."""

import shutil
import sys
from collections.abc import Sequence
from typing import Protocol

from jotto.engine import Rules, Turn
from jotto.english import printable
from jotto.play import events as e
from jotto.play.board import Board
from jotto.play.events import Prompt, Update
from jotto.play.session import Session
from jotto.ui import guide, narration, pegs, terminal
from jotto.ui.narration import challenge_introduction
from jotto.ui.sharing import is_to_be_copied
from jotto.ui.terminal import encodable, table, width


class LinesView(Protocol):
    """What `play_lines` needs of a view."""

    def show(self, update: Update) -> None: ...

    def ask(self, prompt: Prompt) -> str:
        """Return the next line. Raises EOFError at the end of input."""


def play_lines(session: Session, view: LinesView) -> None:
    """Play a session to its end. It is paused if the input ends or Ctrl-C is pressed."""
    try:
        update = session.open()
        view.show(update)
        while update.prompt:
            update = session.send(view.ask(update.prompt))
            view.show(update)
    except EOFError:
        view.show(session.pause())
    except KeyboardInterrupt:
        view.show(session.pause())
        raise


ERASE_LINE_ABOVE = "\x1b[A\x1b[2K"


class LineView:
    """Prints events as sentences, and reads typed lines."""

    def __init__(self) -> None:
        self._colour = terminal.has_colour()
        self.board = Board()
        self._introduced = False
        self._lines_since_board = 0
        self._typed_line_above = False

    def ask(self, prompt: e.Prompt) -> str:
        """Read the next line, with a prompt if a person is typing it."""
        label = (
            f"{narration.request(prompt, self.board.rules, puzzle=bool(self.board.setup.grade))}: "
        )
        if not terminal.at_keyboard():
            return terminal.read_line()
        try:
            line = terminal.read_line(label, hidden=prompt.hidden)
        except (EOFError, KeyboardInterrupt):
            terminal.say("")
            raise
        self._lines_since_board += 1
        self._typed_line_above = width(label + line) < shutil.get_terminal_size().columns
        return line

    def show(self, update: Update) -> None:
        for event in update.events:
            self.board = self.board.apply(event)
            self._show(event, update.saved)
            self._typed_line_above = False

    def _show(self, event: e.Event, saved: bool) -> None:
        """Print one event."""
        match event:
            case e.Warned(message):
                return terminal.warn(printable(message))
            case e.Started():
                return self._start(event)
            case e.Scored():
                return self._scored(event)
            case e.Recap(turns, breaker):
                self._print(*self._rows(turns, breaker) or ["No guess has been played yet."])
            case e.Helped(commands):
                self._tell(guide.goal(self.board.setup), guide.feedback_meaning(self.board.setup))
                self._print(*table(["", ""], commands.items())[1:])
            case e.Asked(_, turns, progress=progress):
                self._print("", f"Exercise {progress.done + 1} of {progress.total}")
                self._print(*self._rows(turns))
            case e.Conflicted(turns):
                self._print(*self._rows(turns))
        self._tell(*narration.sentences(self.board.setup, event, saved))
        if isinstance(event, e.Ended) and event.standing and event.standing.results:
            self._print("", *narration.scoreboard(event.standing))
        return None

    def _start(self, event: e.Started) -> None:
        """Print a game's opening: what it is, its rules the first time, and any earlier rows."""
        gap = [""] if self._introduced else []
        if event.progress:
            self._tell(*gap, narration.study_heading(event, event.progress))
        if event.rated:
            self._tell(*gap, narration.rated_heading(event.rated))
        if event.day:
            self._tell(f"The daily puzzle for {event.day}.")
        if event.challenge:
            self._tell(*challenge_introduction(event.challenge))
        if not self._introduced:
            goal, *rest = guide.introduction(event.briefing.setup, match=bool(event.standing))
            if event.progress:  # Study's heading has given the goal.
                self._tell(*rest, guide.CLUES)
            else:
                self._tell(goal, *rest)
            self._introduced = True
            if event.standing and event.standing.results:
                self._print("", *narration.scoreboard(event.standing))
        if event.unfinished:
            self._tell(narration.unfinished(event.unfinished))
        if event.standing:
            self._tell("", narration.round_heading(event, event.standing))
        self._tell(*guide.parts(event.breaks))
        self._lines_since_board = 0
        self._print(*self._rows(event.turns, event.breaker))

    def _scored(self, event: e.Scored) -> None:
        """Print a row in place of the typed line, with any earlier rows that have scrolled away."""
        if self._colour and self._typed_line_above:
            sys.stdout.write(ERASE_LINE_ABOVE)
            self._lines_since_board -= 1
        rows = self._rows(self.board.sides[event.breaker].turns, event.breaker)
        room = shutil.get_terminal_size().lines - 2
        if left := narration.secrets_left(event):
            rows[-1] += f"  ({left})"
        if sys.stdout.isatty() and self._lines_since_board >= room >= 1.5 * len(rows):
            self._lines_since_board = 0
            self._print("", *rows)
        else:
            self._print(rows[-1])
        self._tell(*narration.on_the_row(self.board, event))

    def _rows(self, turns: Sequence[Turn], breaker: str = "") -> list[str]:
        rules = self.board.rules
        name = ""
        if self.board.race:
            name = breaker.ljust(max(map(len, self.board.sides))) + " "
        return [
            f"{name}{row:>2}  {self._code(rules, turn.guess)}  {self._feedback(rules, turn)}"
            for row, turn in enumerate(turns, 1)
        ]

    def _code(self, rules: Rules, code: str) -> str:
        if not (self._colour and rules.alphabet.names):
            return rules.alphabet.write(code)
        return " ".join(
            f"\x1b[1;38;5;{ink};48;5;{back}m {symbol} \x1b[0m"
            for symbol, (back, ink) in zip(code, map(pegs.paint, code), strict=True)
        )

    def _feedback(self, rules: Rules, turn: Turn) -> str:
        """Write a score in words, after its pegs in a game of colours."""
        words = rules.describe(turn.feedback)
        if not rules.alphabet.names or rules.jots:
            return words
        shapes = (pegs.BULL, pegs.COW, pegs.MISS)
        bull, cow, miss = shapes if encodable("".join(shapes)) else ("*", "o", ".")
        reds = bull * turn.feedback.bulls
        if self._colour:
            reds = f"\x1b[38;5;{pegs.RED_KEY}m{reds}\x1b[0m"
        rest = cow * turn.feedback.cows + miss * (rules.length - turn.feedback.jots)
        return f"{reds}{rest}  {words}"

    def _tell(self, *sentences: str) -> None:
        for each in map(printable, sentences):
            lines = [each] if is_to_be_copied(each) else terminal.wrap(each)
            self._print(*lines)

    def _print(self, *lines: str) -> None:
        if lines:
            terminal.say(*lines)
            self._lines_since_board += len(lines)
