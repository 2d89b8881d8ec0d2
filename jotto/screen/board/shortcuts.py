"""The keys that the board offers just now."""

from functools import partial
from typing import TYPE_CHECKING

from jotto.screen.board import commands
from jotto.screen.board.state import Pause
from jotto.screen.keys import Shortcut

if TYPE_CHECKING:
    from jotto.screen.board.screen import Board


def shortcuts(board: "Board") -> list[Shortcut]:
    scene = board.scene
    home = Shortcut("Esc", "Home", ("escape",), board.shell.go_home)
    help_ = Shortcut("?", "Help", ("f1", "?"), board.show_help, spare=board.talk.overflows)
    scroll = [Shortcut("PgDn", "Read on", ("pagedown",))] * board.talk.overflows
    if board.ending:
        return [*board.ending.shortcuts(), home, help_._replace(spare=True)]
    if scene.pause is Pause.COMPUTER:
        return [Shortcut("Space", "Skip ahead", (" ",)), home]
    if not scene.wanted:
        label = "Next lesson" if scene.finale else "Next" if scene.asked else "Begin"
        return [Shortcut("Enter", label, ("enter",), board.carry_on), *scroll, home]
    own = board.controls.shortcuts() if scene.wants_a_code else _for_a_line(board)
    others = [*_for_commands(board), *scroll, help_]
    if board.hands.noting:
        return [*own, *(each._replace(label="") for each in others)]
    escapes = any("escape" in each.keys for each in own)
    return [*[home] * (not escapes), *own, *others]


def _for_a_line(board: "Board") -> list[Shortcut]:
    field, asked = board.field, board.scene.asked
    return [
        *[Shortcut("Esc", "Clear", ("escape",), partial(field.fill, ""))] * bool(field.value),
        *[Shortcut("↑↓", "Choose", ())] * bool(asked and asked.choices),
        Shortcut("Enter", "Send", ("enter",), lambda: board.send(field.value)),
    ]


def _for_commands(board: "Board") -> list[Shortcut]:
    crowded = board.scene.offers(":mark")
    keyed = [
        Shortcut(*key, partial(board.command, name), spare=crowded and name in commands.SPARE)
        for name, key in commands.KEYED.items()
        if board.scene.offers(name)
    ]
    return [*keyed, Shortcut(":", "More", (":",), board.list_commands)]
