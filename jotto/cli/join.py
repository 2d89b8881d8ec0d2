"""`jotto join`: a seat in a room, a match or a race that another machine hosts."""

from collections.abc import Callable
from typing import Annotated

import typer

from jotto.cli.launch import lobby, remote_session
from jotto.cli.options import Plain
from jotto.cli.output import AsJson, examples
from jotto.engine import InputError
from jotto.play.events import Prompt
from jotto.play.playable import Remote
from jotto.store.settings import Settings, load_settings
from jotto.together.address import read_address
from jotto.ui import terminal
from jotto.ui.remote import stream


@examples("jotto join 192.168.1.20:8123/KXQ7PM --name Ann", "jotto join 192.168.1.20:8123 kxq7pm")
def join(
    address: Annotated[
        list[str], typer.Argument(metavar="ADDRESS", help="As the host's screen shows it.")
    ],
    name: Annotated[
        str | None,
        typer.Option(
            "--name", metavar="NAME", help="What others see. By default, the name in your settings."
        ),
    ] = None,
    plain: Plain = None,
    as_json: AsJson = False,
) -> None:
    """Play in a room, a match or a race that someone else hosts.

    If you leave or lose the link, the same address and name return you to your seat.
    """
    settings, where = load_settings(), str(read_address(" ".join(address)))
    name = (settings.name or _ask_name(as_json)) if name is None else name
    session = remote_session(where, name, confirm=terminal.at_keyboard() and not as_json)
    play_remotely(session, settings, as_json=as_json, plain=plain)
    if session.left_early and not as_json:
        terminal.say(f"Your seat is kept. To return, join {where} again as {session.name}.")


def _ask_name(as_json: bool) -> str:
    if terminal.at_keyboard() and not as_json:
        try:
            return terminal.read_line("Your name: ")
        except EOFError:
            terminal.say("")
    raise InputError("Say who you are with --name, such as --name Ann.")


def play_remotely(
    session: Remote, settings: Settings, *, as_json: bool, plain: bool | None
) -> None:
    plain = settings.plain if plain is None else plain
    try:
        if as_json:
            from jotto.ui.json_lines import JsonView

            stream.run(session, session.open(), JsonView(), _typist(lambda _: ""))
        elif plain or not terminal.suits_a_board():
            from jotto.ui.remote.lines import RemoteLines

            opening = session.open()  # It settles the player's name.
            view = RemoteLines(session.name)
            stream.run(session, opening, view, _typist(view.label), view.sift)
        else:
            from jotto.ui.fullscreen.remote.app import run_remotely

            run_remotely(lobby(settings), session)
    finally:
        session.pause()
    if session.failure:
        raise session.failure


def _typist(label: Callable[[Prompt], str]) -> stream.Typist:
    from jotto.ui.remote.keyboard import Keyboard
    from jotto.ui.remote.pipe import Pipe

    return Keyboard(label) if terminal.at_keyboard() else Pipe()
