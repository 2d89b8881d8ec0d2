"""How a challenge was played: `jotto reply`, and `jotto review` of one."""

from typing import Annotated

import typer

from jotto.cli.launch import lobby
from jotto.cli.options import NoSave
from jotto.cli.output import AsJson, emit, examples, say, warn, wrap
from jotto.cli.signatures import option
from jotto.engine import InputError
from jotto.engine.phrases import printable
from jotto.play.overview import Overview
from jotto.play.reply import write_reply
from jotto.records import GameRecord
from jotto.store.settings import Settings, load_settings
from jotto.ui import advice, challenges, replies, reviews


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
        emit(replies.reply_json(opened))
        return
    _show_game(opened.game)
    _tell(*replies.remarks(opened))
    if opened.kept and opened.game.turns:
        say(f"See it turn by turn: jotto review {opened.game.id}")
    if opened.head_to_head:
        _tell("", *replies.score_lines(opened.head_to_head))


def review_challenge(game: GameRecord, as_json: bool) -> None:
    """Its rows and its reply can be had even where the solver cannot judge them."""
    reviewed, code = None, write_reply(game)
    try:
        reviewed = lobby(Settings()).review(game)
    except InputError as error:
        warn(printable(str(error)))
    if as_json:
        value = reviews.review_json(reviewed) if reviewed else replies.game_json(game)
        emit(value | challenges.challenge_json(game.challenge) | ({"reply": code} if code else {}))
        return
    if reviewed:
        say(*reviews.review_lines([reviewed]))
    else:
        _show_game(game)
    if code:
        say("", *challenges.reply_lines(game.challenge, code))


def _show_game(game: GameRecord) -> None:
    _tell(replies.heading(game))
    say(*advice.rows(game.setup.rules, game.turns), *wrap(replies.verdict(game)))


def _tell(*sentences: str) -> None:
    for sentence in sentences:
        say(*wrap(printable(sentence)))
