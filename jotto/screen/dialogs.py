"""Boxes that float over a page: a choice, a question, a line of text."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from functools import partial
from typing import ClassVar

from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Label

from jotto.engine import InputError
from jotto.english import printable
from jotto.screen.field import Field
from jotto.screen.keys import QUIT_KEY, Action, key
from jotto.screen.menu import Choosing, MenuItem
from jotto.screen.page import Bindings, run

OnAnswer = Callable[[str], Awaitable[None] | None]


class Dialog(Choosing, ModalScreen[None]):
    """It closes before it acts."""

    BINDINGS: ClassVar[Bindings] = [QUIT_KEY]

    def __init__(self, question: str, choices: Sequence[MenuItem] = (), position: int = 0) -> None:
        super().__init__()
        self.question = question
        self._choices = choices
        self._position = position

    def parts(self) -> Iterable[Widget]:
        question = Label(printable(self.question), id="question", markup=False)
        question.display = bool(self.question)
        yield Vertical(question, *self.fields(), self.menu, self.about, id="box")

    def fields(self) -> list[Field]:
        return []

    def items(self) -> list[MenuItem]:
        return [item._replace(action=partial(self.close, item.action)) for item in self._choices]

    async def load(self) -> None:
        self.menu.offer(self.items(), self._position)

    async def close(self, action: Action) -> None:
        await self.shell.back()
        await run(action)


class Picker(Dialog):
    """A narrow list of the values that a setting can have."""


class Confirm(Dialog):
    def __init__(self, question: str, action: Action) -> None:
        answers = [MenuItem("Yes", action, key="y"), MenuItem("No", lambda: None, key="n")]
        super().__init__(question, answers, position=1)


class Ask(Dialog):
    """An answer that raises InputError is asked for again."""

    BINDINGS: ClassVar[Bindings] = [
        key("enter", "submit", "Enter", "Done"),
        key("escape", "back", "Esc", "Cancel"),
    ]

    def __init__(
        self, question: str, answer: OnAnswer, value: str = "", *, hidden: bool = False
    ) -> None:
        super().__init__(question)
        self.answer = answer
        self.field = Field(value, hidden=hidden)

    @property
    def takes_text(self) -> bool:
        return True

    def fields(self) -> list[Field]:
        return [self.field]

    def receiver(self) -> Widget:
        return self.field

    async def action_submit(self) -> None:
        value = self.field.value.strip()
        hidden = self.field.password
        try:
            await self.close(partial(self.answer, value))
        except InputError:
            again = Ask(self.question, self.answer, "" if hidden else value, hidden=hidden)
            await self.shell.open(again)
            raise

    async def press_unbound(self, pressed: str) -> None:
        if len(pressed) == 1:
            self.field.write(pressed)

    async def paste(self, pasted: str) -> None:
        self.field.write(pasted)
