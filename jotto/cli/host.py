"""The commands that host: a room, and a match whose second player is elsewhere."""

import signal
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from jotto.cli.host_options import Bind, Hosted, Port, Resume
from jotto.cli.launch import library, storage
from jotto.cli.options import NoSave, Plain, with_rules
from jotto.cli.output import AsJson, Force, examples, say, warn
from jotto.cli.request import Request
from jotto.cli.signatures import option
from jotto.engine import COMPUTER, InputError, RulesError, Skill
from jotto.engine.phrases import printable
from jotto.play.events import Phase
from jotto.play.live.duel import Duel
from jotto.play.live.room import MOST_MINUTES
from jotto.play.live.venue import read_name
from jotto.play.lobby import MATCH_LIMITS
from jotto.store.archive import StaleError
from jotto.store.database import StorageError
from jotto.together.host.plan import Terms
from jotto.ui import terminal

if TYPE_CHECKING:  # The server is imported only to host, and not to list the commands.
    from jotto.together.host.hosting import Hosting
    from jotto.together.host.opening import Opener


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
    from jotto.cli.host_lines import HostLines
    from jotto.together.host.opening import Opener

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
                from jotto.cli.host_screen import run_screen

                run_screen(hosting, resumed=resumed)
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
    terms = Terms(rounds=rounds, host=read_name(names[0]), manual=manual, race=race)
    terms.match(("One", "Another"))  # Bad terms are refused before anybody joins.
    return terms


def host_match(request: Request, terms: Terms, options: Hosted) -> None:
    """The host plays through its own server, as the guest does."""
    from jotto.cli.host_lines import HostLines
    from jotto.cli.join import play_remotely
    from jotto.together.host.opening import Opener
    from jotto.together.host.own_seat import OwnSeat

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
    duel = hosting.venue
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
