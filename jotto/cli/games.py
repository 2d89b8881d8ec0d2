"""The commands that play."""

from datetime import date
from typing import Annotated

import typer

from jotto.cli.host_options import Bind, Hosted, Port, Resume
from jotto.cli.launch import launch, lobby
from jotto.cli.options import Assist, NoSave, Plain, read_date, with_rules, with_word_rules
from jotto.cli.output import AsJson, emit, examples, say, warn
from jotto.cli.request import Request
from jotto.engine import COMPUTER, InputError, Match, RefusedError, Rules, RulesError, Skill
from jotto.modes import Options
from jotto.play.lobby import Lobby
from jotto.play.session import Session
from jotto.store.settings import load_settings
from jotto.ui import terminal

Secret = Annotated[str | None, typer.Option("--secret", metavar="CODE", help="Use this secret.")]
Name = Annotated[
    str | None,
    typer.Option(
        "--name",
        metavar="NAME",
        help="Sign a challenge or its reply, in place of your name setting.",
    ),
]


@examples(
    "jotto play --level easy --length 4",
    "jotto play number --limit 10",
    "jotto play colour --colours 8 --length 5",
    "jotto play --jots",
)
@with_rules
def play(
    request: Request,
    secret: Secret = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="The same seed gives the same secret.")
    ] = None,
    challenge: Annotated[
        str | None, typer.Option(metavar="CODE", help="Play a friend's challenge.")
    ] = None,
    name: Name = None,
    assist: Assist = None,
    plain: Plain = None,
    as_json: AsJson = False,
    no_save: NoSave = False,
) -> None:
    """Break a secret word, number or colour code."""
    if sum(choice is not None for choice in (secret, seed, challenge)) > 1:
        raise InputError("--secret, --seed and --challenge each fix the secret. Give only one.")
    if name is not None and challenge is None:
        raise InputError("--name signs the reply to a challenge. Add --challenge, or leave it out.")

    def start(lobby: Lobby) -> Session:
        if challenge is None:
            return lobby.play(request.setup(), secret=secret, seed=seed)
        session = lobby.challenge(challenge, name)
        if request.given.given() or request.named not in (None, session.activity.setup.mode):
            raise InputError("A challenge brings its own rules. Leave out the mode and options.")
        return session

    launch(start, request.settings, as_json=as_json, plain=plain, no_save=no_save, assist=assist)


@examples("jotto daily", "jotto daily colour --date 2026-10-01")
@with_rules
def daily(
    request: Request,
    day: Annotated[
        str | None, typer.Option("--date", metavar="YYYY-MM-DD", help="Another day's puzzle.")
    ] = None,
    assist: Assist = None,
    plain: Plain = None,
    as_json: AsJson = False,
    no_save: NoSave = False,
) -> None:
    """Play the day's puzzle, the same for everyone.

    Rule options in config.toml do not apply. Those given here make a separate daily series.
    """
    when = date.today() if day is None else read_date(day)
    launch(
        lambda lobby: lobby.daily(request.mode, request.given, when),
        request.settings,
        as_json=as_json,
        plain=plain,
        no_save=no_save,
        assist=assist,
    )


@examples("jotto study week3.jotto", "jotto study tiere --clues", "jotto study words.txt --repeats")
@with_word_rules
def study(
    options: Options,
    name: Annotated[
        str, typer.Argument(metavar="NAME|PATH", help="A dictionary, a pack or a word file.")
    ],
    clues: Annotated[bool, typer.Option("--clues", help="Give each word's meaning first.")] = False,
    restart: Annotated[bool, typer.Option("--restart", help="Forget what was found.")] = False,
    plain: Plain = None,
    as_json: AsJson = False,
    no_save: NoSave = False,
) -> None:
    """Play through every word of a list, whatever its length.

    It carries on where you left it, and a word that you miss comes back. Where the list has few
    words of a length, any letters are a guess.
    """
    options = Options(dictionary=name).over(options)
    launch(
        lambda lobby: lobby.study(options, clues=clues, restart=restart),
        load_settings(),
        as_json=as_json,
        plain=plain,
        no_save=no_save,
    )


@examples("jotto resume", "jotto resume k7mq")
def resume(
    id_: Annotated[
        str | None, typer.Argument(metavar="ID", help="From jotto history; its start will do.")
    ] = None,
    plain: Plain = None,
    as_json: AsJson = False,
    no_save: NoSave = False,
) -> None:
    """Continue the latest unfinished game or match, or a named one."""
    launch(
        lambda lobby: lobby.resume(id_),
        load_settings(),
        as_json=as_json,
        plain=plain,
        no_save=no_save,
    )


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
    from jotto.play.overview import Overview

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
        from jotto.cli.host import host_match, match_terms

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


@examples(
    "jotto solve number", "jotto solve word crane=1,3 moist=0,1", "jotto solve colour rrbb=1,1"
)
@with_rules
def solve(
    request: Request,
    turns: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="GUESS=B,C", help="Guesses and their feedback, from a game played elsewhere."
        ),
    ] = None,
    plain: Plain = None,
    as_json: AsJson = False,
    no_save: NoSave = False,
) -> None:
    """Have the computer break your code, or help with another game."""
    launch(
        lambda lobby: lobby.solve(request.setup(), turns or []),
        request.settings,
        as_json=as_json,
        plain=plain,
        no_save=no_save,
    )
