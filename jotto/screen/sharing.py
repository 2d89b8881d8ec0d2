"""Showing and copying a finished game's result, on the board and in its review."""

import os
import textwrap

from jotto.modes import Setup
from jotto.play.events import Ended
from jotto.screen.canvas import Block, prose, say
from jotto.screen.keys import key
from jotto.screen.page import Bindings, Page
from jotto.ui.narration import REPLY_COMMAND, reply_lines
from jotto.ui.shared_result import share_lines

SHARING_KEYS: Bindings = [
    key("y", "copy_reply", "y", "Copy reply"),
    key("c", "copy", "c", "Copy"),
    key("p", "copy_plain", "p", "Copy plain"),
]


class SharingPage(Page):
    """A page that lists `SHARING_KEYS` among its bindings."""

    def result(self) -> tuple[Setup, Ended | None]:
        """The game to share, if there is one."""
        raise NotImplementedError

    def reply_code(self) -> str:
        raise NotImplementedError

    def sharing_actions(self) -> set[str]:
        actions = {"copy", "copy_plain"} if self._shared(emoji=False) else set()
        return actions | {"copy_reply"} if self.reply_code() else actions

    def action_copy(self) -> None:
        copy_out(self, self._shared(emoji=self.shell.lobby.settings.emoji))

    def action_copy_plain(self) -> None:
        copy_out(self, self._shared(emoji=False))

    def action_copy_reply(self) -> None:
        copy_out(self, REPLY_COMMAND + self.reply_code())

    def _shared(self, *, emoji: bool) -> str:
        setup, ended = self.result()
        return "\n".join(share_lines(setup, ended, emoji=emoji)) if ended else ""


def copy_out(page: Page, text: str) -> None:
    """A terminal never says whether it took the text, so it is printed on leaving too."""
    page.shell.copy_to_clipboard(text)
    page.tell("Copied. If it will not paste, it is also printed when you quit.", "good")


def reply(ended: Ended, width: int) -> Block:
    if not (lines := reply_lines(ended.challenge, ended.reply)):
        return []
    *rest, request, command = lines
    broken = textwrap.wrap(command.replace("-", "- "), max(1, width))  # Only between its groups.
    code = (line.replace("- ", "-") for line in broken)
    return [say(request, "accent"), *prose(code, "strong"), *prose(rest, "quiet")]


def preview(setup: Setup, ended: Ended | None, *, emoji: bool) -> Block:
    drawable = os.environ.get("TERM") != "linux"  # Its console has no emoji.
    lines = share_lines(setup, ended, emoji=emoji and drawable) if ended else ()
    return [say("To share", "accent"), *prose(lines, "quiet")] if lines else []
