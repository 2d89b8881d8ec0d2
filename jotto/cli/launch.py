"""Handing play its files, and choosing a view for a session. It does without Typer."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from jotto.files import SEATS, data_folder, games_file, settings_file
from jotto.play.library import Library
from jotto.play.lobby import Lobby
from jotto.play.session import Session
from jotto.store.archive import Storage
from jotto.store.settings import Settings
from jotto.ui import stream, terminal

if TYPE_CHECKING:
    from jotto.together.client import RemoteSession


def storage() -> Storage:
    return Storage(games_file())


def library() -> Library:
    return Library(data_folder())


def lobby(
    settings: Settings, *, no_save: bool = False, assist: bool | None = None, as_json: bool = False
) -> Lobby:
    return Lobby(
        storage(),
        library(),
        settings,
        save=not no_save,
        assist=settings.assist if assist is None else assist,
        confirm=terminal.at_keyboard() and not as_json,
        settings_file=settings_file(),
    )


def remote_session(address: str, name: str, *, confirm: bool = True) -> "RemoteSession":
    from jotto.together.address import read_address
    from jotto.together.client import RemoteSession

    return RemoteSession(read_address(address), name, data_folder() / SEATS, confirm=confirm)


def launch(
    start: Callable[[Lobby], Session],
    settings: Settings,
    *,
    as_json: bool = False,
    plain: bool | None = None,
    no_save: bool = False,
    assist: bool | None = None,
) -> None:
    """Start a session, and play it on the full screen, in lines or in JSON."""
    home = lobby(settings, no_save=no_save, assist=assist, as_json=as_json)
    session = start(home)
    plain = settings.plain if plain is None else plain
    if as_json:
        from jotto.ui.json_lines import JsonView

        stream.run(session, JsonView())
    elif plain or not terminal.suits_a_board():
        from jotto.ui.lines import LineView

        stream.run(session, LineView())
    else:
        from jotto.ui.fullscreen.app import run_fullscreen

        run_fullscreen(home, session, remote_session)
