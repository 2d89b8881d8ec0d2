"""Lessons in which symbols are in the secret, from one row at a time."""

import random
from functools import partial

from jotto.engine import score
from jotto.engine.phrases import name_rows
from jotto.engine.prose import NUMBERS, amount, sentences, some
from jotto.modes import Setup
from jotto.play.course.boards import (
    COLOURS,
    FOUR_DIGITS,
    THREE_DIGITS,
    WORDS,
    Board,
    mixed,
    pick,
    redrawn,
    require,
    secrets,
    shuffled,
)
from jotto.play.course.lesson import Exercise, Lesson
from jotto.play.course.questions import ask_count, ask_symbols, need_not_be_in, need_not_be_out
from jotto.play.course.wording import scored

WHICH_ARE_OUT = "Which digits must be out of the secret? Type them all."


@redrawn(THREE_DIGITS)
def _nothing_scored(rng: random.Random, setup: Setup) -> Exercise:
    digits = mixed(rng, setup.rules.alphabet.symbols)
    secret, others = digits[:3], digits[3:]
    misses = [mixed(rng, others)[:3] for _ in range(2)]
    hit = mixed(rng, secret[0] + others[:2])
    board = Board.played(setup, secret, shuffled(rng, [*misses, hit]))
    out = sorted(set("".join(misses)))
    require(len(out) > 3 and board.always_out == set(out))
    rows = name_rows(sorted(map(board.row_of, misses)))
    reason = f"{rows} scored nothing, so all their digits are out: {board.say.names(out)}"
    return ask_symbols(board, WHICH_ARE_OUT, out, reason, partial(need_not_be_out, board))


@redrawn(FOUR_DIGITS)
def _all_accounted_for(rng: random.Random, setup: Setup) -> Exercise:
    digits = mixed(rng, setup.rules.alphabet.symbols)
    secret, out = digits[:4], sorted(digits[4:])
    full, partial_hit = mixed(rng, secret), mixed(rng, digits[2:6])
    board = Board.played(setup, secret, shuffled(rng, [full, partial_hit]))
    found = f"{board.row(full)} scored {scored(score(secret, full))}"
    reason = sentences(
        f"{found}, so it has all four digits of the secret",
        f"every other digit is out: {board.say.names(out)}",
    )

    def objection(digit: str) -> str:
        return f"{digit} is in, because every digit of row {board.row_of(full)} scored"

    return ask_symbols(board, WHICH_ARE_OUT, out, reason, objection)


@redrawn(WORDS)
def _strike_and_restate(rng: random.Random, setup: Setup) -> Exercise:
    words = secrets(setup.rules)
    secret = rng.choice(words)
    hit = pick(rng, (word for word in words if len(set(word) & set(secret)) in (2, 3)))
    left = [letter for letter in hit if letter in secret]
    struck = [letter for letter in hit if letter not in secret]
    miss = pick(rng, (w for w in words if set(struck) <= set(w) and set(w).isdisjoint(secret)))
    board = Board.played(setup, secret, [miss, hit])
    say = board.say
    reason = sentences(
        f"{board.row(hit)} {say.tally(score(secret, hit))}",
        f"cross out {say.names(struck)}, which row 1 shows are out",
        f"only {NUMBERS[len(left)]} letters are left, so {say.that(left, 'in')}",
    )
    question = f"Which letters of {say.code(hit)} must be in the secret? Type them all."
    return ask_symbols(board, question, left, reason, partial(need_not_be_in, board), among=hit)


@redrawn(COLOURS)
def _counting_copies(rng: random.Random, setup: Setup) -> Exercise:
    known, asked, *others = shuffled(rng, setup.rules.alphabet.symbols)
    held, copies = rng.randint(1, 2), rng.randint(0, 2)
    secret = mixed(rng, ([known] * held + [asked] * copies + rng.choices(others, k=4))[:4])
    tried = rng.randint(2, 3)
    guess = known * (4 - tried) + asked * tried
    require(copies < tried)
    board = Board.played(setup, secret, [known * 4, guess])
    known, asked = board.say.name(known), board.say.name(asked)
    total = score(secret, guess).jots
    share = total - copies
    limit = f"it has only {some(share, known)}, so " if share < held else ""
    reason = sentences(
        f"row 1 shows that the secret has {some(held, known)}",
        f"row 2 has a total of {amount(total)}",
        f"{limit}{known} earned {amount(share)}",
        f"that leaves {amount(copies)} for {asked}, so the secret has {some(copies, asked)}",
    )
    objections = {
        count: f"with {some(count, asked)}, row 2 would score {amount(share + min(count, tried))} "
        "in all"
        for count in range(5 - held)
    } | {
        count: f"there is no room for {some(count, asked)} beside {some(held, known)}"
        for count in range(5 - held, 5)
    }
    question = f"How many {asked} pegs does the secret have? Type a number."
    return ask_count(board, question, copies, reason, objections)


NOTHING_SCORED = Lesson(
    "nothing-scored",
    "Nothing scored",
    "Cross out the digits of a row that scored nothing.",
    (
        'A digit is "in" if the secret has it, and "out" if not. A guess that scores nothing '
        "is good news, because every one of its digits is out.",
        "Say 123 scores no bulls and no cows. Then 1, 2 and 3 are all out.",
        "Be careful: if 456 scores no bulls but one cow, one of those digits is in. You do not "
        "know which, so you cannot cross out any of them yet.",
        "In these number games, the secret never has the same digit twice.",
    ),
    _nothing_scored,
)

ALL_ACCOUNTED_FOR = Lesson(
    "all-accounted-for",
    "All accounted for",
    "See when a row has every digit of the secret.",
    (
        "Add a row's bulls and cows together. That total is how many of its digits are in. "
        "If they are all in, the secret has no room for any other digit.",
        "Say 2580 scores one bull and three cows. That makes four, and the secret has only four "
        "digits. So they are 2, 5, 8 and 0, in some order.",
        "All the rest are out: 1, 3, 4, 6, 7 and 9. You did not even have to try them.",
    ),
    _all_accounted_for,
)

STRIKE_AND_RESTATE = Lesson(
    "strike-and-restate",
    "Cross out and look again",
    "Use letters that are out to find letters that are in.",
    (
        "The secret can be a word too. Here it has five different letters. When you learn that "
        "a letter is out, cross it out in every row. Then look at those rows again.",
        "Say CROWN scores nothing, so C, R, O, W and N are out. CRANE scores two cows, so two of "
        "its letters are in. Cross out C, R and N. Only A and E are left, so they must be the "
        "two that are in.",
    ),
    _strike_and_restate,
)

COUNTING_COPIES = Lesson(
    "counting-copies",
    "Counting copies",
    "Find how many pegs of one colour the secret has.",
    (
        "When colours can repeat, you need to know how many there are of each. A guess of one "
        "colour counts them. If red red red red scores one bull, the secret has exactly one red.",
        "Next you guess red blue blue blue. It scores one bull and two cows, which makes three. "
        "Red earned one of those, so blue earned the other two.",
        "You tried three blues and only two scored. So the secret has exactly two blues.",
    ),
    _counting_copies,
)
