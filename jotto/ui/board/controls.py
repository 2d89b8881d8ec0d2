"""What keys and clicks do: they edit the scene, or become a line for the session."""

from collections import deque
from collections.abc import Callable

from jotto.engine import RefusedError
from jotto.play import events as e
from jotto.play.activity import MAX_LINE, split_command
from jotto.store.records import Mark
from jotto.ui.board.entry import Entry
from jotto.ui.board.frame import HELP, QUESTIONS, SHORTCUTS
from jotto.ui.board.link import Link, Update
from jotto.ui.board.scene import Page, Scene

NEXT_MARK = {None: Mark.OUT, Mark.OUT: Mark.IN, Mark.IN: Mark.UNSURE, Mark.UNSURE: "clear"}


class Controls:
    """A key is a printable character, or a name such as "enter"."""

    def __init__(self, link: Link) -> None:
        self.link = link
        self.leaving = False
        self._typed_ahead: deque[Callable[[], None]] = deque()
        self._next_round: list[e.Event] = []
        self._recalled = 0
        self._take(link.open())

    def act(self, action: Callable[[], None]) -> None:
        """Input waits its turn behind a move, since the move decides what the input means."""
        self._typed_ahead.append(action)
        self._catch_up()

    def receive(self, update: Update) -> None:
        self.link.done()
        if update.failure:
            raise update.failure
        if update.debrief:
            self.scene.debrief = update.debrief
        else:
            self._take(update)
        self._catch_up()

    def _catch_up(self) -> None:
        while self._typed_ahead and not self.link.blocked:
            self._typed_ahead.popleft()()
        scene = self.scene
        checking = scene.wanted is e.Wanted.GUESS and scene.sheet.assist and scene.entry.text
        if not checking or self.link.idle:
            scene.warning = self.link.preview(scene.entry.text) if checking else None

    def _take(self, update: Update) -> None:
        if update.fresh:
            self.scene = Scene(update.fresh)
        scene = self.scene
        refused = any(isinstance(event, e.Refused) for event in update.events)
        moved = update.prompt != scene.prompt or (scene.solving and not refused)
        if moved or (update.prompt and update.prompt.hidden):
            scene.entry, scene.marking, self._recalled = Entry(), False, 0
            scene.notes, scene.hints = [], {}
        scene.prompt, scene.commands = update.prompt, update.commands
        self._show(update.events)

    def _show(self, events: list[e.Event]) -> None:
        """Stop at the end of a round, so that the players see how it went."""
        scene = self.scene
        scene.between_rounds = False
        for index, event in enumerate(events):
            if isinstance(event, e.Started) and scene.endings and not scene.race:
                if index:
                    scene.between_rounds, self._next_round = True, events[index:]
                    return
                scene.notes = []
            scene.apply(event)
        if not scene.prompt and (scene.paused or not scene.endings):
            self.leaving = True
        elif not scene.prompt and not scene.debrief:
            self.link.debrief()

    def press(self, key: str) -> None:
        scene = self.scene
        if scene.page is Page.HELP:
            scene.helping = key not in ("escape", "enter", "q", *HELP.keys)
        elif scene.question:
            command, scene.question = scene.question, None
            if key.lower() == "y":
                self._send(command)
        elif scene.page is Page.ENDING:
            self._press_at_the_end(key.lower())
        elif scene.command is not None:
            self._press_in_a_command(key)
        elif not self._press_a_shortcut(key):
            self._press_in_the_row(key)

    def _press_at_the_end(self, key: str) -> None:
        if key in ("q", "escape"):
            self.leaving = True
        elif key in HELP.keys:
            self.scene.helping = True
        elif self.scene.between_rounds:
            if key == "enter":
                self._show(self._next_round)
        elif key in ("n", "m"):
            self.link.another(next_mode=key == "m")

    def _press_in_a_command(self, key: str) -> None:
        scene, line = self.scene, self.scene.command or ""
        if key in ("enter", "escape"):
            scene.command = None
            if key == "enter":
                self._command(line)
        else:
            scene.command = _edited(line, key) or None

    def _press_a_shortcut(self, key: str) -> bool:
        scene = self.scene
        if len(key) == 1 and key in scene.rules.alphabet.symbols:
            return False  # --symbols may claim ? or !, which have function keys too.
        command = next((name for name, each in SHORTCUTS.items() if key in each.keys), None)
        if command:
            self._command(command)
        elif key in HELP.keys:
            scene.helping = True
        elif key == ":":
            scene.command = key
        elif key == "tab" or (scene.marking and key in ("enter", "escape")):
            scene.marking = not scene.marking and scene.offers(":mark")
        else:
            return False
        return True

    def _press_in_the_row(self, key: str) -> None:
        scene = self.scene
        if key == "enter":
            self._send(scene.entry.text)
            return
        scene.refusal = None
        if len(key) == 1:
            (self.mark if scene.marking else self.type)(key)
        elif key in ("up", "down"):
            self._recall(1 if key == "up" else -1)
        elif key in ("escape", "backspace"):
            scene.entry = Entry.of("" if key == "escape" else scene.entry.text[:-1])

    def type(self, text: str) -> None:
        """Add to the row: one key, a click on the keys, or a paste."""
        scene = self.scene
        if scene.page is Page.BOARD and not scene.question:
            scene.refusal = None
            if scene.wants_a_code:
                scene.entry = self._with_symbols(scene.entry, text)
            else:
                scene.entry = Entry((scene.entry.text + text)[:MAX_LINE])

    def mark(self, text: str) -> None:
        if (
            self.scene.offers(":mark")
            and len(symbol := self._with_symbols(Entry(), text).text) == 1
        ):
            self._send(f":mark {NEXT_MARK[self.scene.sheet.marks.get(symbol)]} {symbol}")

    def _with_symbols(self, entry: Entry, text: str) -> Entry:
        scene = self.scene
        try:
            return entry.with_symbols(scene.rules.alphabet, text)
        except RefusedError as refusal:
            hidden = scene.prompt and scene.prompt.hidden
            message = (
                f"That key is no {scene.rules.alphabet.noun} here." if hidden else str(refusal)
            )
            scene.refusal = e.Refused("", refusal.reason, message)
            return entry

    def _recall(self, step: int) -> None:
        scene = self.scene
        if scene.wanted is e.Wanted.GUESS:
            guesses = ["", *(turn.guess for turn in reversed(scene.sheet.turns))]
            self._recalled = max(0, min(len(guesses) - 1, self._recalled + step))
            scene.entry = Entry.of(guesses[self._recalled])

    def _command(self, line: str) -> None:
        name, _ = split_command(line)
        if name in QUESTIONS and self.scene.offers(name):
            self.scene.question = name
        else:
            self._send(line, blocking=name not in (":hint", ":assist"))

    def _send(self, line: str, *, blocking: bool = True) -> None:
        if line.strip():
            self.scene.refusal = None
            self.link.send(line, blocking=blocking)


def _edited(text: str, key: str) -> str:
    if key == "backspace":
        return text[:-1]
    return (text + key)[:MAX_LINE] if len(key) == 1 else text
