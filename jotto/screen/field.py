"""A line of text to type in. It is apart from the dialogs, so that a board starts without them."""

from collections.abc import Sequence

from textual.widgets import Input

from jotto.english import printable
from jotto.play.events import MAX_LINE


class Field(Input):
    def __init__(self, value: str = "", *, hidden: bool = False) -> None:
        super().__init__(value, password=hidden, max_length=MAX_LINE, select_on_focus=False)
        self.cursor_blink = False

    def check_consume_key(self, key: str, character: str | None) -> bool:
        """Leave it to the page to say what is text.

        A sign is a command while the field is empty.
        """
        return False

    def write(self, text: str) -> None:
        self.insert_text_at_cursor(printable(text)[: MAX_LINE - len(self.value)])

    def fill(self, text: str) -> None:
        self.value = text
        self.cursor_position = len(text)

    def step_through(self, choices: Sequence[str], step: int) -> None:
        here = choices.index(self.value) if self.value in choices else min(0, -step)
        self.fill(choices[(here + step) % len(choices)])
