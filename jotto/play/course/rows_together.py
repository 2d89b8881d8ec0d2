"""Lessons in what two rows say together that neither says alone."""

import random
from functools import partial

from jotto.engine import score
from jotto.engine.phrases import name_rows
from jotto.engine.prose import NUMBERS, amount, sentences, some
from jotto.modes import Setup
from jotto.play.course.boards import (
    FOUR_DIGITS,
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


@redrawn(WORDS)
def _compare_rows(rng: random.Random, setup: Setup) -> Exercise:
    words = secrets(setup.rules)
    old = rng.choice(words)
    new = pick(rng, (word for word in words if len(set(word).difference(old)) == 1))
    (added,), (dropped,) = set(new) - set(old), set(old) - set(new)
    shared = set(old) & set(new)
    secrets_told_apart = (word for word in words if (added in word) != (dropped in word))
    secret = pick(rng, (w for w in secrets_told_apart if len(shared.intersection(w)) in (1, 2)))
    board = Board.played(setup, secret, [old, new])
    # Then a common word shows, for each of the shared letters, that it is not settled.
    require(shared.isdisjoint(board.always_in | board.always_out))
    say = board.say
    before, after = (NUMBERS[turn.feedback.jots] for turn in board.turns)
    change, inside, outside = (
        ("up", added, dropped) if added in secret else ("down", dropped, added)
    )
    reason = sentences(
        f"{say.code(new)} has the letters of {say.code(old)}, "
        f"with {say.name(added)} instead of {say.name(dropped)}",
        f"the total went {change} from {before} to {after}",
        f"so {say.that(inside, 'in')} and {say.that(outside, 'out')}",
    )
    state, answer, objection = rng.choice(
        [("in", inside, need_not_be_in), ("out of", outside, need_not_be_out)]
    )
    question = f"Which letter of these rows must be {state} the secret? Type it."
    return ask_symbols(board, question, answer, reason, partial(objection, board), among=old + new)


@redrawn(FOUR_DIGITS)
def _cover(rng: random.Random, setup: Setup) -> Exercise:
    digits = mixed(rng, setup.rules.alphabet.symbols)
    played, rest, count = digits[:8], sorted(digits[8:]), rng.randint(0, 2)
    secret = mixed(rng, rest[:count] + rng.sample(played, 4 - count))
    board = Board.played(setup, secret, [played[:4], played[4:]])
    one, other = (turn.feedback.jots for turn in board.turns)
    require(one and other)
    names, total = board.say.names(rest), one + other
    outcomes = f"{names} are both out", f"just one of {names} is in", f"{names} are both in"
    reason = sentences(
        f"row 1 has {amount(one)} of the secret's digits, and row 2 has {amount(other)}",
        f"they share no digit, so you can add them: {amount(total)}",
        f"the secret has four digits, so {outcomes[count]}",
    )
    objections = {
        typed: f"then the secret would have {some(total + typed, 'digit')}, not four"
        for typed in range(3)
    }
    question = f"{names} have not been tried. How many of them are in the secret? Type 0, 1 or 2."
    return ask_count(board, question, count, reason, objections)


@redrawn(FOUR_DIGITS)
def _overlap(rng: random.Random, setup: Setup) -> Exercise:
    # Each two rows share a digit, so only the scores tell which digit is the answer.
    answer, left, right, *own = shuffled(rng, setup.rules.alphabet.symbols)
    three = mixed(rng, [answer, left, *own[:2]])
    two = mixed(rng, [answer, right, *own[2:4]])
    one = mixed(rng, [left, right, *own[4:6]])
    secret = mixed(rng, [answer, left, own[0], own[2]])
    board = Board.played(setup, secret, shuffled(rng, [three, two, one]))
    require(board.always_in == {answer})
    pair = sorted([three, two], key=board.row_of)
    totals = " and ".join(NUMBERS[score(secret, guess).jots] for guess in pair)
    reason = sentences(
        f"{name_rows([board.row_of(guess) for guess in pair])} have totals of {totals}",
        "that makes five, but the secret has only four digits, so one was counted twice",
        f"the only digit in both rows is {answer}, so {answer} is in",
    )
    question = "Only one digit is sure to be in the secret. Which? Type it."
    return ask_symbols(board, question, answer, reason, partial(need_not_be_in, board))


COMPARE_ROWS = Lesson(
    "compare-rows",
    "Spot the difference",
    "Compare two rows that differ by one letter.",
    (
        "A row's total is its bulls and cows added together. Moving letters about never changes "
        "the total. So if two rows differ by just one letter, any change in the total comes "
        "from that swap.",
        "Say ROCKY has a total of two, and CROAK has three. Both have R, O, C and K, but CROAK "
        "has A instead of Y. The total went up, so A is in and Y is out.",
        "If the total had gone down, Y would be in and A would be out.",
    ),
    _compare_rows,
)

COVER = Lesson(
    "cover",
    "Add up the rows",
    "Learn about digits that you have not tried.",
    (
        "When two rows share no digit, you can add their totals. Whatever is still missing from "
        "the secret must be among the digits that you have not tried.",
        "Say 0123 scores one cow and 4567 scores one bull. That makes two of the secret's four "
        "digits. The other two must be 8 and 9, because nothing else is left.",
        "If the rows had made three, just one of 8 and 9 would be in. If they had made four, "
        "both would be out.",
    ),
    _cover,
)

OVERLAP = Lesson(
    "overlap",
    "Counted twice",
    "Find a digit that scored in two rows.",
    (
        "Sometimes the totals of two rows add up to more digits than the secret has. Then a "
        "digit was counted twice. It must be in both rows, and in the secret.",
        "Say 1234 scores three cows and 4567 scores two cows. That makes five, but the secret "
        "has only four digits. The only digit in both rows is 4. So 4 is in.",
        "Look for two rows whose totals make five or more.",
    ),
    _overlap,
)
