"""Commands that answer a question about the rules."""

from typing import Annotated

import typer

from jotto.cli.launch import library
from jotto.cli.options import with_rules
from jotto.cli.output import AsJson, emit, examples, say, warn, wrap
from jotto.cli.request import Request
from jotto.engine import InputError, Rules, repeats_a_symbol
from jotto.engine.phrases import counted
from jotto.modes import STANDARD, Mode
from jotto.play.briefing import Briefing
from jotto.play.presets import code_alphabet
from jotto.ui import guide
from jotto.ui.json_events import feedback_json, setup_json


@examples("jotto score word float balsa", "jotto score colour rbgy rgpb")
@with_rules
def score(
    request: Request,
    secret: Annotated[str, typer.Argument(metavar="SECRET", help="The hidden code.")],
    guess: Annotated[str, typer.Argument(metavar="GUESS", help="The code played against it.")],
    as_json: AsJson = False,
) -> None:
    """Score one guess, to settle an argument.

    Any two codes of one length are scored, whether or not a game would allow them.
    """
    if request.mode is Mode.WORD:
        alphabet = library().open(request.options).alphabet
    else:
        alphabet = code_alphabet(request.mode, request.options)
    secret, guess = alphabet.read(secret), alphabet.read(guess)
    length = len(secret) if request.given.length is None else request.given.length
    if not len(secret) == len(guess) == length:
        raise InputError(
            f"Both codes need {counted(length, alphabet.noun)}, but the secret has "
            f"{len(secret)} and the guess has {len(guess)}."
        )
    options = request.options.over(STANDARD[request.mode])
    rules = Rules(alphabet, length, repeats=True, jots=bool(options.jots))
    if repeats_a_symbol(secret) and not options.repeats:
        warn(f"In a game by these rules the secret could not repeat a {alphabet.noun}.")
    feedback = rules.reply(secret, guess)
    if as_json:
        emit(feedback_json(rules, feedback))
        return
    say(rules.describe(feedback))
    if explanation := guide.explain_repeats(rules, secret, guess):
        say(*wrap(explanation))


@examples("jotto rules", "jotto rules colour --blanks")
@with_rules
def rules(request: Request, as_json: AsJson = False) -> None:
    """Learn how to play, with a worked example."""
    setup = request.setup()
    if as_json:
        emit(setup_json(setup) | {"secrets": setup.rules.secret_count})
    else:
        say(*(part for line in guide.how_to_play(Briefing.of(setup)) for part in wrap(line)))
