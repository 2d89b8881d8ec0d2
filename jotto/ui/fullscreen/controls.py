"""What keys and clicks do: they edit the scene, or become a line for the session."""

from collections import deque
from collections.abc import Callable

from jotto.engine import RefusedError
from jotto.notes import Mark
from jotto.play import events as e
from jotto.play.lobby import Debrief
from jotto.play.update import MAX_LINE, Update, split_command
from jotto.ui.fullscreen.frame import HELP, QUESTIONS, SHORTCUTS
from jotto.ui.fullscreen.state import Page, Scene
from jotto.ui.fullscreen.typing_row import TypingRow
from jotto.ui.fullscreen.worker import Delivery, Opened, Worker

NEXT_MARK = {None: Mark.OUT, Mark.OUT: Mark.IN, Mark.IN: Mark.UNSURE, Mark.UNSURE: "clear"}


class Controls:
    """A key is a printable character, or a name such as "enter"."""

    def __init__(self, worker: Worker) -> None:
        self.worker = worker
        self.leaving = False
        self._typed_ahead: deque[Callable[[], None]] = deque()
        self._recalled = 0
        self._open(worker.open())

    def act(self, action: Callable[[], None]) -> None:
        """Input waits its turn behind a move, since the move decides what the input means."""
        self._typed_ahead.append(action)
        self._catch_up()

    def receive(self, delivery: Delivery) -> None:
        self.worker.done()
        match delivery:
            case Exception():
                raise delivery
            case Debrief():
                self.scene.take_debrief(delivery)
            case Opened():
                self._open(delivery)
            case _:
                self._take(delivery)
        self._catch_up()

    def _catch_up(self) -> None:
        while self._typed_ahead and not self.worker.blocked:
            self._typed_ahead.popleft()()
        scene = self.scene
        checking = scene.wanted is e.Wanted.GUESS and scene.sheet.assist and scene.keyboard.row.text
        if not checking or self.worker.idle:
            scene.keyboard.warning = (
                self.worker.preview(scene.keyboard.row.text) if checking else None
            )

    def _open(self, opened: Opened) -> None:
        self.scene = Scene(opened.update)
        self._take(opened.update)

    def _take(self, update: Update) -> None:
        scene = self.scene
        refusal = next((event for event in update.events if isinstance(event, e.Refused)), None)
        moved = update.prompt != scene.prompt or (scene.solving and not refusal)
        if moved := moved or bool(update.prompt and update.prompt.hidden):
            scene.keyboard.row, scene.keyboard.marking, self._recalled = TypingRow(), False, 0
        scene.keyboard.refusal = refusal
        scene.keyboard.helping |= any(isinstance(event, e.Helped) for event in update.events)
        scene.take(update, moved=moved)
        self._finish()

    def _finish(self) -> None:
        scene = self.scene
        if scene.prompt or scene.between_rounds:
            return
        if isinstance(scene.finale, e.Paused) or not scene.endings:
            self.leaving = True
        elif not scene.debrief:
            self.worker.debrief()

    def press(self, key: str) -> None:
        scene = self.scene
        if scene.page is Page.HELP:
            scene.keyboard.helping = key not in ("escape", "enter", "q", *HELP.keys)
        elif scene.keyboard.question:
            command, scene.keyboard.question = scene.keyboard.question, None
            if key.lower() == "y":
                self._send(command)
        elif scene.page is Page.ENDING:
            self._press_at_the_end(key.lower())
        elif scene.keyboard.command is not None:
            self._press_in_a_command(key)
        elif not self._press_a_shortcut(key):
            self._press_in_the_row(key)

    def _press_at_the_end(self, key: str) -> None:
        if key in ("q", "escape"):
            self.leaving = True
        elif key in HELP.keys:
            self.scene.keyboard.helping = True
        elif self.scene.between_rounds:
            if key == "enter":
                self.scene.next_round()
                self._finish()
        elif key in ("n", "m"):
            self.worker.another(next_mode=key == "m")

    def _press_in_a_command(self, key: str) -> None:
        scene, line = self.scene, self.scene.keyboard.command or ""
        if key in ("enter", "escape"):
            scene.keyboard.command = None
            if key == "enter":
                self._command(line)
        else:
            scene.keyboard.command = _edited(line, key) or None

    def _press_a_shortcut(self, key: str) -> bool:
        scene = self.scene
        if len(key) == 1 and key in scene.rules.alphabet.symbols:
            return False  # --symbols may claim ? or !, which have function keys too.
        command = next((name for name, each in SHORTCUTS.items() if key in each.keys), None)
        if command:
            self._command(command)
        elif key in HELP.keys:
            scene.keyboard.helping = True
        elif key == ":":
            scene.keyboard.command = key
        elif key == "tab" or (scene.keyboard.marking and key in ("enter", "escape")):
            scene.keyboard.marking = not scene.keyboard.marking and scene.offers(":mark")
        else:
            return False
        return True

    def _press_in_the_row(self, key: str) -> None:
        scene = self.scene
        if key == "enter":
            self._send(scene.keyboard.row.text)
            return
        scene.keyboard.refusal = None
        if len(key) == 1:
            (self.mark if scene.keyboard.marking else self.type)(key)
        elif key in ("up", "down"):
            self._recall(1 if key == "up" else -1)
        elif key in ("escape", "backspace"):
            scene.keyboard.row = TypingRow.of(
                "" if key == "escape" else scene.keyboard.row.text[:-1]
            )

    def type(self, text: str) -> None:
        """Add to the row: one key, a click on the keys, or a paste."""
        scene = self.scene
        if scene.page is Page.BOARD and not scene.keyboard.question:
            scene.keyboard.refusal = None
            if scene.wants_a_code:
                scene.keyboard.row = self._with_symbols(scene.keyboard.row, text)
            else:
                scene.keyboard.row = TypingRow((scene.keyboard.row.text + text)[:MAX_LINE])

    def mark(self, text: str) -> None:
        if (
            self.scene.offers(":mark")
            and len(symbol := self._with_symbols(TypingRow(), text).text) == 1
        ):
            self._send(f":mark {NEXT_MARK[self.scene.sheet.marks.get(symbol)]} {symbol}")

    def _with_symbols(self, row: TypingRow, text: str) -> TypingRow:
        scene = self.scene
        try:
            return row.with_symbols(scene.rules.alphabet, text)
        except RefusedError as refusal:
            hidden = scene.prompt and scene.prompt.hidden
            message = (
                f"That key is no {scene.rules.alphabet.noun} here." if hidden else str(refusal)
            )
            scene.keyboard.refusal = e.Refused("", refusal.reason, message)
            return row

    def _recall(self, step: int) -> None:
        scene = self.scene
        if scene.wanted is e.Wanted.GUESS:
            guesses = ["", *(turn.guess for turn in reversed(scene.sheet.turns))]
            self._recalled = max(0, min(len(guesses) - 1, self._recalled + step))
            scene.keyboard.row = TypingRow.of(guesses[self._recalled])

    def _command(self, line: str) -> None:
        name, _ = split_command(line)
        if name in QUESTIONS and self.scene.offers(name):
            self.scene.keyboard.question = name
        else:
            self._send(line, blocking=name not in (":hint", ":assist"))

    def _send(self, line: str, *, blocking: bool = True) -> None:
        if line.strip():
            self.scene.keyboard.refusal = None
            self.worker.send(line, blocking=blocking)


def _edited(text: str, key: str) -> str:
    if key == "backspace":
        return text[:-1]
    return (text + key)[:MAX_LINE] if len(key) == 1 else text
