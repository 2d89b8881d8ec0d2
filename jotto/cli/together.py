"""The commands with which people play each other: matches and challenges."""

from typing import Annotated

import typer

from jotto.cli.games import Name, Secret
from jotto.cli.launch import RuleRequest, launch, lobby
from jotto.cli.options import (
    AsJson,
    Bind,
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
from jotto.links import LinkKind
from jotto.overview import Overview
from jotto.play.challenge import write_reply
from jotto.records import GameRecord
from jotto.store.settings import Settings, load_settings
from jotto.teach.review.layout import review_json, review_lines
from jotto.ui import hint_text, terminal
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
from jotto.ui.sharing import code_lines
from jotto.ui.terminal import emit, say, warn, wrap


@examples("jotto challenge --name Ann", "jotto challenge number --secret 0427 --limit 8")
@with_rules
def challenge(
    request: RuleRequest,
    secret: Secret = None,
    name: Name = None,
    as_json: AsJson = False,
    no_save: NoSave = False,
) -> None:
    """Set a secret, and get a code for a friend to play."""
    from jotto.overview import Overview

    setup = request.setup()
    home = lobby(request.settings, no_save=no_save)
    name = home.signature(name)  # A bad one is refused before the secret is typed.
    secret = _ask_secret(setup.rules) if secret is None else secret
    code = Overview(home).challenge_code(setup, secret, name)
    if as_json:
        link = home.venue.link(LinkKind.CHALLENGE, code)
        emit({"code": code, "link": link} if link else {"code": code})
    else:
        say("Send this to a friend:", *code_lines(LinkKind.CHALLENGE, code, home.venue))


def _ask_secret(rules: Rules) -> str:
    """Read a secret. A person at the keyboard types it unseen, and twice."""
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
    request: RuleRequest,
    players: Annotated[
        str | None,
        typer.Option(
            metavar="A,B",
            help="The first makes the first code; computer is the solver. By default, you and it.",
        ),
    ] = None,
    rounds: Annotated[int, typer.Option(metavar="N", help="How many rounds. It must be even.")] = 2,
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
        from jotto.cli.live import host_match, match_terms

        hosted = match_terms(players or settings.name, rounds, skill, manual=manual, race=race)
        options = Hosted(bind, port, resume, plain, as_json, no_save)
        return host_match(request, hosted, options)
    if (bind, port, resume) != (None, None, None):
        raise InputError("--bind, --port, --resume and --fresh go with --host.")
    if players is None:
        you = settings.name or "Player"
        # Either way you guess first.
        players = f"{you},{COMPUTER}" if race else f"{COMPUTER},{you}"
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


def review_anothers_secret(game: GameRecord, as_json: bool) -> None:
    """Review a challenge or a hosted round.

    Its rows and reply are shown even if it cannot be judged.
    """
    reviewed = None
    code = write_reply(game)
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
        say("", *reply_lines(game.challenge, code, lobby(load_settings()).venue))


def _show_game(game: GameRecord) -> None:
    _tell(reply_heading(game))
    say(*hint_text.rows(game.setup.rules, game.turns), *wrap(reply_verdict(game)))


def _tell(*sentences: str) -> None:
    for sentence in sentences:
        say(*wrap(printable(sentence)))
