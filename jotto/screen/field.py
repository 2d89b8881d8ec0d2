"""A line of text to type in."""

from collections.abc import Sequence

from textual.widgets import Input

from jotto.english import printable
from jotto.play.events import MAX_LINE


class Field(Input, inherit_css=False):
    COMPONENT_CLASSES = Input.COMPONENT_CLASSES
    DEFAULT_CSS = """
    Field { height: 1; border-left: outer ansi_cyan; padding-left: 1; text-style: bold; }
    Field > .input--cursor, Field > .input--selection { text-style: reverse; }
    Field > .input--placeholder { text-style: italic not bold; }
    """

    def __init__(self, value: str = "", *, hidden: bool = False) -> None:
        super().__init__(value, password=hidden, max_length=MAX_LINE, select_on_focus=False)
        self.cursor_blink = False

    def write(self, text: str) -> None:
        self.insert_text_at_cursor(printable(text)[: MAX_LINE - len(self.value)])

    def fill(self, text: str) -> None:
        self.value = text
        self.cursor_position = len(text)

    def step_through(self, choices: Sequence[str], step: int) -> None:
        here = choices.index(self.value) if self.value in choices else min(0, -step)
        self.fill(choices[(here + step) % len(choices)])
