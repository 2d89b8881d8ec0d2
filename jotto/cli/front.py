"""Choosing a view for a session, and the options that do so."""

from collections.abc import Callable
from typing import Annotated

import typer

from jotto.play.lobby import Lobby
from jotto.play.session import Session
from jotto.store.settings import Settings
from jotto.ui import stream, terminal

Plain = Annotated[
    bool | None,
    typer.Option("--plain/--no-plain", help="Plain lines, not the board.", show_default=False),
]
NoSave = Annotated[bool, typer.Option("--no-save", help="Store nothing.")]
Assist = Annotated[
    bool | None,
    typer.Option(
        "--assist/--no-assist",
        help="Mark what the clues prove. Counts as a hint.",
        show_default=False,
    ),
]


def host(
    start: Callable[[Lobby], Session],
    settings: Settings,
    *,
    as_json: bool,
    plain: bool | None,
    no_save: bool,
    assist: bool | None = None,
) -> None:
    """Start a session, and play it on the full screen, in lines or in JSON."""
    lobby = Lobby(
        settings,
        save=not no_save,
        assist=settings.assist if assist is None else assist,
        confirm=terminal.at_keyboard() and not as_json,
    )
    session = start(lobby)
    plain = settings.plain if plain is None else plain
    if as_json:
        from jotto.ui.json_lines import JsonView

        stream.run(session, JsonView())
    elif plain or not terminal.suits_a_board():
        from jotto.ui.lines import LineView

        stream.run(session, LineView(session.activity.setup))
    else:
        from jotto.ui.board.app import run_board

        run_board(lobby, session)
