"""Lessons in what a score means."""

import random

from jotto.engine import Feedback, repeats_a_symbol, score
from jotto.engine.prose import ORDINALS, agree, amount, sentences, some
from jotto.modes import Setup
from jotto.play.course.answers import read_score
from jotto.play.course.boards import COLOURS, FOUR_DIGITS, Board, mixed, redrawn, require
from jotto.play.course.lesson import Exercise, Lesson
from jotto.play.course.questions import ask
from jotto.play.course.wording import Wording, scored


@redrawn(FOUR_DIGITS)
def _score_digits(rng: random.Random, setup: Setup) -> Exercise:
    digits = rng.sample(setup.rules.alphabet.symbols, 6)
    secret, guess = (mixed(rng, digits)[:4] for _ in range(2))
    require(all(score(secret, guess)))
    return _ask_score(Board(setup), secret, guess)


@redrawn(COLOURS)
def _score_repeats(rng: random.Random, setup: Setup) -> Exercise:
    colours = rng.sample(setup.rules.alphabet.symbols, 4)
    secret, guess = ("".join(rng.choices(colours, k=4)) for _ in range(2))
    require(repeats_a_symbol(guess) and len(set(guess)) > 1 and _unmatched(secret, guess))
    return _ask_score(Board(setup), secret, guess)


def _unmatched(secret: str, guess: str) -> list[str]:
    """The symbols that are in the secret, but not as often as they were guessed."""
    return [each for each in dict.fromkeys(guess) if 0 < secret.count(each) < guess.count(each)]


def _ask_score(board: Board, secret: str, guess: str) -> Exercise:
    say, right = board.say, score(secret, guess)
    question = (
        f"The secret is {say.code(secret)}. The guess is {say.code(guess)}. "
        'What does it score? Type bulls then cows, such as "1 0".'
    )
    reason = sentences(
        *(_share(say, secret, guess, symbol) for symbol in dict.fromkeys(guess)),
        f"that makes {some(right.bulls, 'bull')} and {some(right.cows, 'cow')}",
    )

    def fault(text: str) -> str:
        typed = read_score(board.rules, text)
        return "" if typed == right else _slip(say, secret, guess, typed)

    return ask(board, question, f"{right.bulls} {right.cows}", reason, fault)


def _share(say: Wording, secret: str, guess: str, symbol: str) -> str:
    """What one symbol adds to the score."""
    name, held, guessed = say.name(symbol), secret.count(symbol), guess.count(symbol)
    bulls = [place for place, each in enumerate(guess) if each == secret[place] == symbol]
    earned = scored(Feedback(len(bulls), min(held, guessed) - len(bulls)))
    if not held:
        return f"{name} is not in the secret"
    if held > 1 or guessed > 1:
        counts = f"the guess has {some(guessed, name)} and the secret has {amount(held)}"
        return f"{counts}, so {name} scores {earned}"
    if bulls:
        return f"{name} is {ORDINALS[bulls[0]]} in both: a bull"
    return f"{name} is in the secret, but in another place: a cow"


def _slip(say: Wording, secret: str, guess: str, typed: Feedback) -> str:
    """The mistake that most likely led to this score."""
    right, spare = score(secret, guess), _unmatched(secret, guess)
    if spare and typed.jots > right.jots:
        name = say.name(spare[0])
        held = some(secret.count(spare[0]), name)
        return f"that is too many: the secret has only {held}, and each peg scores only once"
    if typed == right[::-1]:
        return "you have the two numbers the wrong way round: bulls come first"
    if typed == (right.bulls, right.jots):
        return "your bulls are right, but a bull does not count as a cow too"
    if typed.bulls == right.bulls:
        return f"your bulls are right, but that is too {_off(typed.cows, right.cows)} cows"
    matches = f"{amount(right.bulls)} {agree(right.bulls or 1, 'is', 'are')} in the right place"
    return f"that is too {_off(typed.bulls, right.bulls)} bulls: {matches}"


def _off(typed: int, right: int) -> str:
    return "many" if typed > right else "few"


BULLS_AND_COWS = Lesson(
    "bulls-and-cows",
    "Bulls and cows",
    "Work out the score of a guess.",
    (
        "You are trying to find a secret code. Each guess gets a score. A bull is a right digit "
        "in the right place. A cow is a right digit in the wrong place.",
        "Say the secret is 1234 and you guess 1562. The 1 is first in both, so it is a bull. "
        "The 2 is in the secret, but in another place, so it is a cow. 5 and 6 are not in the "
        "secret. The score is one bull and one cow.",
        "In a real game you see only the score, and not which digits earned it. "
        "This course shows you how to work that out.",
    ),
    _score_digits,
)

REPEATS = Lesson(
    "repeats",
    "The same colour twice",
    "Score a guess that repeats a colour.",
    (
        "A code can be made of coloured pegs, and a colour can come more than once. Each peg of "
        "the secret scores only once. Count the bulls first. Then look for cows among the pegs "
        "that are left.",
        "Say the secret is red blue green green, and you guess red red red blue. The first red "
        "is a bull. That uses up the secret's only red, so your other reds score nothing. Blue "
        "is a cow. The score is one bull and one cow.",
        "Repeated letters and digits are scored in just the same way.",
    ),
    _score_repeats,
)
