"""Lessons in where the symbols go."""

import random
from collections.abc import Sequence

from jotto.engine import score
from jotto.engine.phrases import listed, name_rows
from jotto.engine.prose import ORDINALS, sentences
from jotto.modes import Setup
from jotto.play.course.boards import (
    DIFFERENT_COLOURS,
    FOUR_DIGITS,
    THREE_DIGITS,
    Board,
    mixed,
    pick,
    redrawn,
    require,
    secrets,
    shuffled,
)
from jotto.play.course.lesson import Exercise, Lesson
from jotto.play.course.questions import ask_places, ask_symbols, could_be, no_bull_at


def _guess_with(
    rng: random.Random, codes: Sequence[str], secret: str, symbol: str, place: int, bulls: int = 0
) -> str:
    """A guess that has the symbol in this place, and scores so many bulls and something."""
    scores = {code: score(secret, code) for code in codes if code[place] == symbol}
    return pick(rng, (code for code, got in scores.items() if got.bulls == bulls and got.jots))


def _ordinals(places: Sequence[int]) -> str:
    return listed((ORDINALS[place] for place in places), "or")


@redrawn(DIFFERENT_COLOURS)
def _no_bulls(rng: random.Random, setup: Setup) -> Exercise:
    codes = secrets(setup.rules)
    secret, colour = rng.choice(codes), rng.choice(setup.rules.alphabet.symbols)
    tempting, *barred = rng.sample(range(4), 3)
    barred.sort()
    misses = [_guess_with(rng, codes, secret, colour, place) for place in barred]
    hit = _guess_with(rng, codes, secret, colour, tempting, bulls=1)
    board = Board.played(setup, secret, shuffled(rng, [*misses, hit]))
    require(len({code.index(colour) for code in board.candidates if colour in code}) == 2)
    name = board.say.name(colour)
    reason = sentences(
        f"{name_rows(sorted(map(board.row_of, misses)))} have no bulls",
        f"so {name} cannot go where they have it: {_ordinals(barred)}",
    )

    def objection(place: int) -> str:
        example = could_be(board, lambda code: code[place] == colour)
        return f"{name} could still go {ORDINALS[place]}: {example}"

    question = f"In which places can {name} not go? Type their numbers, from 1 to 4."
    return ask_places(board, question, barred, reason, objection)


@redrawn(THREE_DIGITS)
def _find_the_bull(rng: random.Random, setup: Setup) -> Exercise:
    codes = secrets(setup.rules)
    secret = rng.choice(codes)
    hit = pick(rng, (code for code in codes if score(secret, code) == (1, 1)))
    (bull,) = (place for place in range(3) if hit[place] == secret[place])
    others = [place for place in range(3) if place != bull]
    misses = [_guess_with(rng, codes, secret, hit[place], place) for place in others]
    board = Board.played(setup, secret, [*shuffled(rng, misses), hit])
    # Two rows are needed, and neither may be a slight change of the last.
    require(all(score(hit, miss) in ((1, 0), (1, 1)) for miss in misses))
    reason = sentences(
        f"{board.row(hit)} has one bull",
        f"rows 1 and 2 have no bulls, and they have {board.say.names(hit[p] for p in others)} "
        "in the same places as row 3",
        f"so the bull is {hit[bull]}",
    )

    def objection(digit: str) -> str:
        return no_bull_at(board, digit, hit.index(digit))

    question = f"Which digit of {hit} is the bull? Type it."
    return ask_symbols(board, question, hit[bull], reason, objection, among=hit)


@redrawn(DIFFERENT_COLOURS)
def _last_place(rng: random.Random, setup: Setup) -> Exercise:
    codes = secrets(setup.rules)
    secret, home = rng.choice(codes), rng.randrange(4)
    colour, barred = secret[home], [place for place in range(4) if place != home]
    misses = [_guess_with(rng, codes, secret, colour, place) for place in barred]
    board = Board.played(setup, secret, shuffled(rng, misses))
    name = board.say.name(colour)
    reason = sentences(
        f"no row has a bull, so {name} cannot go {_ordinals(barred)}",
        f"only one place is left: {name} goes {ORDINALS[home]}",
    )
    question = f"{name.title()} is in the secret. In which place? Type a number from 1 to 4."
    return ask_places(board, question, [home], reason, lambda at: no_bull_at(board, colour, at))


@redrawn(FOUR_DIGITS)
def _last_symbol(rng: random.Random, setup: Setup) -> Exercise:
    digits = mixed(rng, setup.rules.alphabet.symbols)
    secret, place = digits[:4], rng.randrange(4)
    answer, ordinal = secret[place], ORDINALS[place]
    first, *others = shuffled(rng, secret.replace(answer, ""))
    full = mixed(rng, secret)
    require(full[place] == first and not score(secret, full).bulls)
    codes = [mixed(rng, digits)[:4] for _ in range(80)]
    # Left out of the later rows, the answer cannot be found by the last place instead.
    codes = [code for code in codes if answer not in code]
    misses = [_guess_with(rng, codes, secret, digit, place) for digit in others]
    board = Board.played(setup, secret, [full, *misses])
    say = board.say
    reason = sentences(
        f"row 1 scored four cows, so the digits are {say.names(full)}",
        f"no row has a bull, so {say.names([first, *others])} cannot go {ordinal}",
        f"only {answer} is left for that place",
    )

    def objection(digit: str) -> str:
        if digit in secret:
            return no_bull_at(board, digit, place)
        return f"{digit} is out, because it is not in row 1"

    return ask_symbols(board, f"Which digit goes {ordinal}? Type it.", answer, reason, objection)


NO_BULLS = Lesson(
    "no-bulls",
    "No bulls",
    "Rule out places with a row that has no bulls.",
    (
        "If a row has no bulls, none of its pegs is in the right place. That is true however "
        "many cows it has.",
        "Say red blue green yellow scores two cows and no bulls. Then red cannot go first, blue "
        "cannot go second, green cannot go third and yellow cannot go fourth.",
        "A row with a bull is different: any of its pegs might be that bull. Places are counted "
        "from the left. Here the secret has four different colours, and a row may show each "
        "by its first letter: r for red, b for blue.",
    ),
    _no_bulls,
)

FIND_THE_BULL = Lesson(
    "find-the-bull",
    "Find the bull",
    "Work out which digit of a row is its bull.",
    (
        "You can cross out to find a bull too. A digit cannot be the bull if a row with no bulls "
        "has that digit in the same place.",
        "Say 123 has one bull. Is it 1, 2 or 3? 145 has no bulls, so 1 cannot go first. 627 has "
        "no bulls, so 2 cannot go second.",
        "Only 3 is left to be the bull. So 3 goes third.",
    ),
    _find_the_bull,
)

LAST_PLACE = Lesson(
    "last-place",
    "The last place",
    "Find the only place left for a colour.",
    (
        "A colour that is in has to go somewhere. Follow it down the rows, and cross off each "
        "place where it cannot go. If only one place is left, it goes there.",
        "Say you know that green is in. You have tried it first, second and fourth, and none of "
        "those rows had a bull. So green goes third, though you never tried it there.",
    ),
    _last_place,
)

LAST_SYMBOL = Lesson(
    "last-symbol",
    "The last digit",
    "Find the only digit left for a place.",
    (
        "Every place has to hold something. Look down one place, and cross off each digit that "
        "cannot go there. If only one digit is left, it goes there.",
        "Say 1234 scores four cows, so the digits are 1, 2, 3 and 4. Which goes first? Not 1, or "
        "that row would have a bull. 2567 and 3890 have no bulls either, so it is not 2 or 3.",
        "Only 4 is left. So 4 goes first.",
    ),
    _last_symbol,
)
