"""The commands with which people play each other: matches, challenges and rooms."""

import signal
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from jotto.cli.games import Name, Secret
from jotto.cli.launch import Request, launch, library, lobby, remote_session, storage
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
from jotto.engine import COMPUTER, InputError, Match, RefusedError, Rules, RulesError, Skill
from jotto.english import printable
from jotto.live.duel import Duel
from jotto.live.guest_lines import Typist, play_as_guest
from jotto.live.hosted_game import read_seat_name
from jotto.live.log import Terms
from jotto.live.network import read_address
from jotto.live.room import MOST_MINUTES
from jotto.lobby import MATCH_LIMITS
from jotto.overview import Overview
from jotto.play.challenge import write_reply
from jotto.play.events import Phase, Prompt
from jotto.play.session import Remote
from jotto.records import GameRecord
from jotto.store.database import StaleError, StorageError
from jotto.store.settings import Settings, load_settings
from jotto.teach.review.report import review_json, review_lines
from jotto.ui import advice, terminal
from jotto.ui.json_lines import challenge_json
from jotto.ui.narration import reply_lines
from jotto.ui.reports import (
    game_json,
    head_to_head_lines,
    reply_heading,
    reply_json,
    reply_remarks,
    reply_verdict,
)
from jotto.ui.terminal import emit, say, warn, wrap

if TYPE_CHECKING:
    from jotto.live.hosting import Hosting, Opener


@examples("jotto challenge --name Ann", "jotto challenge number --secret 0427 --limit 8")
@with_rules
def challenge(
    request: Request,
    secret: Secret = None,
    name: Name = None,
    as_json: AsJson = False,
    no_save: NoSave = False,
) -> None:
    """Set a secret, and get a code for a friend to play."""
    from jotto.overview import Overview

    setup, home = request.setup(), lobby(request.settings, no_save=no_save)
    name = home.signature(name)  # A bad one is refused before the secret is typed.
    secret = _ask_secret(setup.rules) if secret is None else secret
    code = Overview(home).challenge_code(setup, secret, name)
    if as_json:
        emit({"code": code})
    else:
        say("Send this to a friend:", f"jotto play --challenge {code}")


def _ask_secret(rules: Rules) -> str:
    try:
        if not terminal.at_keyboard():
            return terminal.read_line()
        while True:
            try:
                secret = rules.read_secret(terminal.read_line("Secret (hidden): ", hidden=True))
                if rules.read_secret(terminal.read_line("Once more: ", hidden=True)) == secret:
                    return secret
                warn("The two did not match. Start again.")
            except RefusedError as refusal:
                warn(refusal.message)
    except EOFError:
        raise InputError("No secret was given. Type one, or use --secret.") from None


@examples(
    "jotto match colour --players Ann,Bo --rounds 4",
    "jotto match number --players Ann,computer --skill easy",
    "jotto match --players Ann,Bo --race --jots",
    "jotto match --host --players Ann",
)
@with_rules
def match(
    request: Request,
    players: Annotated[
        str | None,
        typer.Option(
            metavar="A,B",
            help="The first makes the first code; computer is the solver. By default, you and it.",
        ),
    ] = None,
    rounds: Annotated[int, typer.Option(metavar="N", help="An even number.")] = 2,
    manual: Annotated[
        bool, typer.Option("--manual", help="Keep secrets on paper and type the feedback.")
    ] = False,
    race: Annotated[
        bool, typer.Option("--race", help="Both hold a secret and guess in turn.")
    ] = False,
    skill: Annotated[
        Skill | None, typer.Option(help="How well the computer plays. By default, normal.")
    ] = None,
    host: Annotated[
        bool,
        typer.Option("--host", help="The second player joins from elsewhere, and gives a name."),
    ] = False,
    bind: Bind = None,
    port: Port = None,
    resume: Resume = None,
    plain: Plain = None,
    as_json: AsJson = False,
    no_save: NoSave = False,
) -> None:
    """Play for points, against a friend or the computer."""
    settings = request.settings
    if request.given.limit == 0:
        raise RulesError("A match always has a limit. Give another --limit, or leave it out.")
    if host:
        hosted = match_terms(players or settings.name, rounds, skill, manual=manual, race=race)
        options = Hosted(bind, port, resume, plain, as_json, no_save)
        return host_match(request, hosted, options)
    if (bind, port, resume) != (None, None, None):
        raise InputError("--bind, --port, --resume and --fresh go with --host.")
    if players is None:
        you = settings.name or "Player"
        players = (
            f"{you},{COMPUTER}" if race else f"{COMPUTER},{you}"
        )  # Either way you guess first.
    typed = [name.strip() for name in players.split(",")]
    names = tuple(COMPUTER if name.lower() == COMPUTER else name for name in typed)
    terms = Match(names, rounds, manual=manual, race=race, skill=skill or settings.skill)
    if skill and COMPUTER not in names:
        raise RulesError("--skill is the computer's. Name it as a player, or leave --skill out.")
    return launch(
        lambda lobby: lobby.match(request.setup(), terms),
        settings,
        as_json=as_json,
        plain=plain,
        no_save=no_save,
    )


@examples("jotto reply CODE", "jotto reply CODE --name Bo")
def reply(
    code: Annotated[
        list[str], typer.Argument(metavar="CODE", help="What your friend's game ended with.")
    ],
    name: Annotated[str | None, option("--name", "NAME", "What to call the friend.")] = None,
    as_json: AsJson = False,
    no_save: NoSave = False,
) -> None:
    """See how a friend played your challenge, and keep the score."""
    opened = Overview(lobby(load_settings(), no_save=no_save)).open_reply("".join(code), name or "")
    if opened.trouble:
        warn(printable(opened.trouble))
    if as_json:
        emit(reply_json(opened))
        return
    _show_game(opened.game)
    _tell(*reply_remarks(opened))
    if opened.kept and opened.game.turns:
        say(f"See it turn by turn: jotto review {opened.game.id}")
    if opened.head_to_head:
        _tell("", *head_to_head_lines(opened.head_to_head))


def review_challenge(game: GameRecord, as_json: bool) -> None:
    """Its rows and its reply can be had even where the solver cannot judge them."""
    reviewed, code = None, write_reply(game)
    try:
        reviewed = lobby(Settings()).review(game)
    except InputError as error:
        warn(printable(str(error)))
    if as_json:
        value = review_json(reviewed) if reviewed else game_json(game)
        emit(value | challenge_json(game.challenge) | ({"reply": code} if code else {}))
        return
    if reviewed:
        say(*review_lines([reviewed]))
    else:
        _show_game(game)
    if code:
        say("", *reply_lines(game.challenge, code))


def _show_game(game: GameRecord) -> None:
    _tell(reply_heading(game))
    say(*advice.rows(game.setup.rules, game.turns), *wrap(reply_verdict(game)))


def _tell(*sentences: str) -> None:
    for sentence in sentences:
        say(*wrap(printable(sentence)))


@examples(
    "jotto host",
    "jotto host --dict week3.jotto --rounds 5 --minutes 4 --results class.csv",
    "jotto host number --secret 0427",
    "jotto host --resume",
)
@with_rules
def host(
    request: Request,
    rounds: Annotated[int | None, option("--rounds", "N", "By default, one.")] = None,
    secret: Annotated[
        list[str] | None, option("--secret", "CODE", "Use this secret. Repeat it for later rounds.")
    ] = None,
    minutes: Annotated[float | None, option("--minutes", "N", "A clock for each round.")] = None,
    results: Annotated[
        Path | None, option("--results", "FILE", "Write a CSV of results after each round.")
    ] = None,
    force: Force = False,
    bind: Bind = None,
    port: Port = None,
    resume: Resume = None,
    plain: Plain = None,
    as_json: AsJson = False,
    no_save: NoSave = False,
) -> None:
    """Host a room where everyone breaks the same secret.

    Players join in a browser or with jotto join. Traffic is not encrypted, so keep to a home or
    school network.
    """
    from jotto.live.host_lines import HostLines
    from jotto.live.hosting import Opener

    if minutes is not None and not 0 < minutes <= MOST_MINUTES:
        raise InputError(f"--minutes must be above 0 and at most {MOST_MINUTES}.")
    chosen = tuple(secret or ())
    terms = Terms(
        rounds=max(1, len(chosen)) if rounds is None else rounds,
        chosen=chosen,
        seconds=minutes and 60 * minutes,
    )
    # Whether a file may be replaced depends on which room it is, so the opener settles that.
    named = results and request.output(results, "--results", force=True).path.absolute()
    opener = Opener(library(), bind, port, named, force=force, save=not no_save)
    hosting, resumed = _open(opener, request, terms, resume)
    lines = HostLines(hosting, as_json=as_json)
    plain = request.settings.plain if plain is None else plain
    try:
        with hosting:
            if as_json or plain or not terminal.suits_a_board():
                lines.run(resumed=resumed)
            else:
                from jotto.live.host_screen import run_screen

                run_screen(lobby(request.settings), hosting, resumed=resumed)
                lines.conclude()
    finally:
        _say_what_is_kept(hosting, "jotto host --resume")


def match_terms(
    players: str | None, rounds: int, skill: Skill | None, *, manual: bool, race: bool
) -> Terms:
    """The host is the first of the players. The guest goes by the name that they join with."""
    names = [name.strip() for name in (players or "Host").split(",")]
    if skill or COMPUTER in map(str.lower, names) or len(names) > 2:
        raise RulesError("A hosted match is between two people. Give your name, as --players Ann.")
    terms = Terms(rounds=rounds, host=read_seat_name(names[0]), manual=manual, race=race)
    terms.match(("One", "Another"))  # Bad terms are refused before anybody joins.
    return terms


def host_match(request: Request, terms: Terms, options: Hosted) -> None:
    """The host plays through its own server, as the guest does."""
    from jotto.live.host_lines import HostLines
    from jotto.live.hosting import Opener, OwnSeat

    bind, port, resume, plain, as_json, no_save = options
    opener = Opener(library(), bind, port, save=not no_save)
    hosting, resumed = _open(opener, request, terms, resume)
    try:
        with hosting:
            HostLines(hosting, as_json=as_json).await_guest(resumed=resumed)
            seat = OwnSeat(hosting, confirm=terminal.at_keyboard() and not as_json)
            play_remotely(seat, request.settings, as_json=as_json, plain=plain)
    finally:
        _say_what_is_kept(hosting, "jotto match --host --resume")
        if not no_save:
            _keep_in_history(hosting, quiet=as_json)


def _open(
    opener: "Opener", request: Request, terms: Terms, resume: bool | None
) -> tuple["Hosting", bool]:
    """What is to be hosted, and whether it goes on from earlier."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if resume:
        return opener.latest(match=bool(terms.host)), True
    setup = request.setup()
    if terms.host and setup.rules.limit is None:
        setup = replace(setup, rules=replace(setup.rules, limit=MATCH_LIMITS[setup.mode]))
    for remark in setup.remarks:
        warn(printable(remark))
    if resume is None and (hosting := opener.again(setup, terms)):
        return hosting, True
    return opener.fresh(setup, terms), False


def _say_what_is_kept(hosting: "Hosting", command: str) -> None:
    if hosting.resumable:
        kept = "every move" if hosting.referee.saved else "only the earlier moves"
        warn(f"Stopped, with {kept} kept. To go on: {command}")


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

            play_as_guest(session, session.open(), JsonView(), _typist(lambda _: ""))
        elif plain or not terminal.suits_a_board():
            from jotto.live.guest_lines import GuestLines

            opening = session.open()  # It settles the player's name.
            view = GuestLines(session.name)
            play_as_guest(session, opening, view, _typist(view.label), view.sift)
        else:
            from jotto.live.guest_screen import run_remotely

            run_remotely(lobby(settings), session)
    finally:
        session.pause()
    if session.failure:
        raise session.failure


def _typist(label: Callable[[Prompt], str]) -> Typist:
    from jotto.live.guest_lines import Keyboard, Pipe

    return Keyboard(label) if terminal.at_keyboard() else Pipe()
