"""Copying a finished game's result or its reply, from the board and from a review."""

from jotto.scene.values import ToCopy
from jotto.screen.keys import key
from jotto.screen.page import Bindings, Page

SHARING_KEYS: Bindings = [
    key("y", "copy_reply", "y", "Copy reply"),
    key("c", "copy", "c", "Copy"),
    key("p", "copy_plain", "p", "Copy plain"),
]


class SharingPage(Page):
    """A page that lists `SHARING_KEYS` among its bindings."""

    def to_copy(self, name: str) -> ToCopy | None:
        """Return the `result` or the `reply`, if there is one."""
        raise NotImplementedError

    def sharing_actions(self) -> set[str]:
        actions = {"copy", "copy_plain"} if self.to_copy("result") else set()
        return actions | {"copy_reply"} if self.to_copy("reply") else actions

    def action_copy(self) -> None:
        self._copy("result", emoji=self.shell.lobby.settings.emoji)

    def action_copy_plain(self) -> None:
        self._copy("result")

    def action_copy_reply(self) -> None:
        self._copy("reply")

    def _copy(self, name: str, *, emoji: bool = False) -> None:
        if found := self.to_copy(name):
            copy_out(self, found.text if emoji else found.plain)


def copy_out(page: Page, text: str) -> None:
    """Copy some text. A terminal never says whether it took it, so it is printed on leaving too."""
    page.shell.copy_to_clipboard(text)
    page.tell("Copied. If it will not paste, it is also printed when you quit.", "good")
