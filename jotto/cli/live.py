"""The commands that play across machines: hosting a room or a match, and joining one."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from jotto.cli.launch import RuleRequest, library, lobby, remote_session, storage
from jotto.cli.options import (
    AsJson,
    Bind,
    Force,
    Hosted,
    NoSave,
    Plain,
    Port,
    Resume,
    examples,
    option,
    with_rules,
)
from jotto.engine import COMPUTER, InputError, RulesError, Skill
from jotto.english import printable
from jotto.live.duel import Duel
from jotto.live.names import read_seat_name
from jotto.live.network import read_address
from jotto.live.rounds import MOST_MINUTES, Terms, plan_rounds
from jotto.play.events import Phase
from jotto.store.database import StaleError, StorageError
from jotto.store.settings import Settings, load_settings
from jotto.ui import terminal
from jotto.ui.terminal import say, warn, wrap

if TYPE_CHECKING:
    from jotto.live.client import RemoteSession
    from jotto.live.hosting import Hosting
    from jotto.live.opening import Opener


@examples(
    "jotto host",
    "jotto host --dict week3.jotto --all --clues --minutes 2 --report class.csv",
    "jotto host number --secret 0427",
    "jotto host --resume",
)
@with_rules
def host(
    request: RuleRequest,
    rounds: Annotated[
        int | None, option("--rounds", "N", "How many rounds. By default, one.")
    ] = None,
    whole_list: Annotated[
        bool, typer.Option("--all", help="A round for every word of the list, at its own length.")
    ] = False,
    clues: Annotated[
        bool, typer.Option("--clues", help="Give the meaning, and score any attempt at the word.")
    ] = False,
    secret: Annotated[
        list[str] | None, option("--secret", "CODE", "Use this secret. Repeat it for later rounds.")
    ] = None,
    minutes: Annotated[
        float | None, option("--minutes", "N", "End each round after so many minutes.")
    ] = None,
    results: Annotated[
        Path | None, option("--results", "FILE", "Write a CSV of results after each round.")
    ] = None,
    report: Annotated[
        Path | None, option("--report", "FILE", "Write a CSV of players by words, hardest first.")
    ] = None,
    any_name: Annotated[
        bool, typer.Option("--any-name", help="Do not screen names for rude words.")
    ] = False,
    force: Force = False,
    bind: Bind = None,
    port: Port = None,
    resume: Resume = None,
    plain: Plain = None,
    as_json: AsJson = False,
    no_save: NoSave = False,
) -> None:
    """Host a room where everyone breaks the same secret.

    Your desk opens in a browser, with a view for the wall and the buttons that run the room.
    Players join in a browser or with jotto join. Traffic is not encrypted, so keep to a home or
    school network.
    """
    from jotto.live.host_lines import run_room
    from jotto.live.opening import Opener

    if minutes is not None and not 0 < minutes <= MOST_MINUTES:
        raise InputError(f"--minutes must be above 0 and at most {MOST_MINUTES}.")
    terms = Terms(
        rounds=rounds,
        chosen=tuple(secret or ()),
        seconds=minutes and 60 * minutes,
        whole_list=whole_list,
        clues=clues,
        any_name=any_name,
    )
    # Whether a file may be replaced depends on which room it is, so the opener settles that.
    files = {
        name: request.output(path, name, force=True).path.absolute()
        for name, path in {"--results": results, "--report": report}.items()
        if path
    }
    opener = Opener(library(), bind, port, files, force=force, save=not no_save)
    hosting, remarks = _open(opener, request, terms, resume, as_json)
    plain = request.settings.plain if plain is None else plain
    is_for_a_person = terminal.at_keyboard() and not (as_json or plain)
    run_room(hosting, remarks, as_json=as_json, opens_the_desk=is_for_a_person)


def match_terms(
    players: str | None, rounds: int, skill: Skill | None, *, manual: bool, race: bool
) -> Terms:
    """Return the terms of a hosted match, whose host is the first of the players.

    The guest goes by the name that they join with.
    """
    names = [name.strip() for name in (players or "Host").split(",")]
    if skill or COMPUTER in map(str.lower, names) or len(names) > 2:
        raise RulesError("A hosted match is between two people. Give your name, as --players Ann.")
    terms = Terms(rounds=rounds, host=read_seat_name(names[0]), manual=manual, race=race)
    terms.match(("One", "Another"))  # Bad terms are refused before anybody joins.
    return terms


def host_match(request: RuleRequest, terms: Terms, options: Hosted) -> None:
    """Host a match and play in it. The host plays through its own server, as the guest does."""
    from jotto.live.host_lines import HostLines
    from jotto.live.hosting import OwnSeat
    from jotto.live.opening import Opener

    bind, port, resume, plain, as_json, no_save = options
    opener = Opener(library(), bind, port, save=not no_save)
    hosting, remarks = _open(opener, request, terms, resume, as_json)
    with HostLines(hosting, as_json=as_json).running(remarks) as lines:
        try:
            lines.await_guest()
            seat = OwnSeat(hosting, confirm=terminal.at_keyboard() and not as_json)
            play_remotely(seat, request.settings, as_json=as_json, plain=plain)
        finally:
            if not no_save:
                _keep_in_history(hosting, quiet=as_json)
        lines.see_the_guest_off()


def _open(
    opener: "Opener", request: RuleRequest, terms: Terms, resume: bool | None, as_json: bool
) -> tuple["Hosting", Iterable[str]]:
    """Open what is to be hosted. Return it with any remarks on how its words were read."""
    if resume:
        return opener.latest(match=bool(terms.host)), ()
    with request.naming_the_settings():
        rounds = plan_rounds(opener.library, request.mode, request.options, terms)
    agrees = _is_the_same_class if terminal.at_keyboard() and not as_json else bool
    earlier = opener.again(rounds, agrees) if resume is None else None
    return earlier or opener.fresh(rounds), rounds.remarks


def _is_the_same_class(description: str) -> bool:
    say(*wrap(printable(description)))
    answer = ""
    try:
        while answer not in ("y", "n"):
            answer = (
                terminal.read_line("Go on with it (y), or start anew (n)? ").strip().lower()[:1]
            )
    except EOFError:
        raise InputError("Give --resume to go on with it, or --fresh to start anew.") from None
    return answer == "y"


def _keep_in_history(hosting: "Hosting", *, quiet: bool) -> None:
    duel = hosting.game
    if not (isinstance(duel, Duel) and duel.record and duel.phase is Phase.OVER):
        return
    try:
        with suppress(StaleError), storage().open(write=True) as archive:
            archive.save(duel.record, 0)
    except StorageError as error:
        warn(f"This match was not saved. {error}")
    else:
        if not quiet:
            say(f"See it turn by turn: jotto review {duel.record.id}")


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
    no_save: NoSave = False,
) -> None:
    """Play in a room, a match or a race that someone else hosts.

    If you leave or lose the link, the same address and name return you to your seat.
    """
    settings = load_settings()
    where = str(read_address(" ".join(address)))
    name = (settings.name or _ask_name(as_json)) if name is None else name
    home = lobby(settings, no_save=no_save, as_json=as_json)
    session = remote_session(where, name, confirm=home.confirm, history=home)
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
    session: "RemoteSession", settings: Settings, *, as_json: bool, plain: bool | None
) -> None:
    plain = settings.plain if plain is None else plain
    try:
        if as_json or plain or not terminal.suits_a_board():
            _play_in_lines(session, as_json=as_json)
        else:
            _play_on_the_screen(session, settings)
    finally:
        session.pause()
    if session.failure:
        raise session.failure


def _play_in_lines(session: "RemoteSession", *, as_json: bool) -> None:
    from jotto.live.guest_lines import GuestJson, GuestLines, play_as_guest
    from jotto.live.typists import Keyboard, Pipe

    view = GuestJson(session) if as_json else GuestLines(session)
    play_as_guest(session, view, Keyboard(view.label) if terminal.at_keyboard() else Pipe())


def _play_on_the_screen(session: "RemoteSession", settings: Settings) -> None:
    from jotto.live.guest_table import GuestTable
    from jotto.scene.menus import Player
    from jotto.screen.app import FullScreen, run_fullscreen

    run_fullscreen(FullScreen(Player(lobby(settings)), GuestTable(session)))
