"""Showing and copying a finished game's result."""

import os
import textwrap
from functools import partial
from typing import TYPE_CHECKING

from jotto.modes import Setup
from jotto.play.events import Ended
from jotto.screen.keys import Shortcut
from jotto.screen.page import Page
from jotto.screen.text import Block, prose, say
from jotto.ui.narration import REPLY_COMMAND, reply_lines, share_lines

if TYPE_CHECKING:
    from jotto.screen.app import FullScreen


def shortcuts(page: Page, setup: Setup, ended: Ended | None) -> list[Shortcut]:
    if not (ended and share_lines(setup, ended)):
        return []

    def copy(emoji: bool) -> None:
        copy_out(page, "\n".join(share_lines(setup, ended, emoji=emoji)))

    emoji = page.shell.lobby.settings.emoji
    return [
        Shortcut("c", "Copy", ("c",), partial(copy, emoji)),
        Shortcut("p", "Copy plain" * emoji, ("p",), partial(copy, False), spare=True),
    ]


def reply_shortcuts(page: Page, code: str) -> list[Shortcut]:
    copy = partial(copy_out, page, REPLY_COMMAND + code)
    return [Shortcut("y", "Copy reply", ("y",), copy)] if code else []


def reply(ended: Ended, width: int) -> Block:
    if not (lines := reply_lines(ended.challenge, ended.reply)):
        return []
    *rest, request, command = lines
    broken = textwrap.wrap(command.replace("-", "- "), max(1, width))  # Only between its groups.
    code = (line.replace("- ", "-") for line in broken)
    return [say(request, "accent"), *prose(code, "strong"), *prose(rest, "quiet")]


def copy_out(page: Page, text: str) -> None:
    """A terminal never says whether it took the text, so it is printed on leaving too."""
    page.shell.copy_to_clipboard(text)
    page.notice = say("Copied. If it will not paste, it is also printed when you quit.", "good")


def preview(shell: "FullScreen", setup: Setup, ended: Ended | None) -> Block:
    emoji = shell.lobby.settings.emoji and os.environ.get("TERM") != "linux"
    lines = share_lines(setup, ended, emoji=emoji) if ended else ()
    return [say("To share", "accent"), *prose(lines, "quiet")] if lines else []
