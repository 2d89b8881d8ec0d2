"""Lessons in what several rows say together, and in arguments of several steps."""

import random
from collections.abc import Sequence
from functools import partial
from itertools import combinations
from typing import TYPE_CHECKING

from jotto.engine import Position, score
from jotto.english import NUMBERS, amount, counted_in_words, name_rows, sentences
from jotto.modes import Setup
from jotto.teach.course.exercises import (
    FOUR_DIGITS,
    THREE_DIGITS,
    WORDS,
    Exercise,
    Lesson,
    Scenario,
    ask_code,
    ask_count,
    ask_symbols,
    mixed,
    need_not_be_in,
    need_not_be_out,
    pick,
    redrawn,
    require,
    secrets,
    shuffled,
)

if TYPE_CHECKING:
    from jotto.engine.steps import Step


@redrawn(WORDS)
def _compare_rows(rng: random.Random, setup: Setup) -> Exercise:
    """Draw an exercise whose two words differ in one letter, and in their totals."""
    words = secrets(setup.rules)
    old = rng.choice(words)
    new = pick(rng, (word for word in words if len(set(word).difference(old)) == 1))
    (added,), (dropped,) = set(new) - set(old), set(old) - set(new)
    shared = set(old) & set(new)
    secrets_told_apart = (word for word in words if (added in word) != (dropped in word))
    secret = pick(rng, (w for w in secrets_told_apart if len(shared.intersection(w)) in (1, 2)))
    board = Scenario.played(setup, secret, [old, new])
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
    """Draw an exercise whose two rows use eight digits, and so count the other two."""
    digits = mixed(rng, setup.rules.alphabet.symbols)
    played = digits[:8]
    rest = sorted(digits[8:])
    count = rng.randint(0, 2)
    secret = mixed(rng, rest[:count] + rng.sample(played, 4 - count))
    board = Scenario.played(setup, secret, [played[:4], played[4:]])
    one, other = (turn.feedback.jots for turn in board.turns)
    require(one and other)
    names = board.say.names(rest)
    total = one + other
    outcomes = f"{names} are both out", f"just one of {names} is in", f"{names} are both in"
    reason = sentences(
        f"row 1 has {amount(one)} of the secret's digits, and row 2 has {amount(other)}",
        f"they share no digit, so you can add them: {amount(total)}",
        f"the secret has four digits, so {outcomes[count]}",
    )
    objections = {
        typed: f"then the secret would have {counted_in_words(total + typed, 'digit')}, not four"
        for typed in range(3)
    }
    question = f"{names} have not been tried. How many of them are in the secret? Type 0, 1 or 2."
    return ask_count(board, question, count, reason, objections)


@redrawn(FOUR_DIGITS)
def _overlap(rng: random.Random, setup: Setup) -> Exercise:
    """Draw an exercise in which two rows score five between them, so their shared digit is in."""
    # Each two rows share a digit, so only the scores tell which digit is the answer.
    answer, left, right, *own = shuffled(rng, setup.rules.alphabet.symbols)
    three = mixed(rng, [answer, left, *own[:2]])
    two = mixed(rng, [answer, right, *own[2:4]])
    one = mixed(rng, [left, right, *own[4:6]])
    secret = mixed(rng, [answer, left, own[0], own[2]])
    board = Scenario.played(setup, secret, shuffled(rng, [three, two, one]))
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


MOST_STEPS = 5
"""More would not fit a small screen under the rows."""
TAUGHT = frozenset(
    {
        *("nothing-scored", "no-bulls", "all-accounted-for", "strike-and-restate", "score-used-up"),
        *("last-bulls", "bulls-used-up", "last-place", "last-symbol", "compare-rows"),
    }
)
"""The solver's names for the techniques that the last lesson may call on."""


@redrawn(THREE_DIGITS)
def _suppose(rng: random.Random, setup: Setup) -> Exercise:
    """Draw an exercise in which supposing a digit to be in leads to a conflict."""
    from jotto.deduction.explainer import refute
    from jotto.engine.steps import Fact

    # Were the answer in, it would use up the score of two rows, and leave too little for the third.
    answer, left, right, *own = shuffled(rng, setup.rules.alphabet.symbols)
    rows = [answer, left, own[0]], [answer, right, own[1]], [left, right, own[2]]
    secret = mixed(rng, [left, right, own[3]])
    board = Scenario.played(setup, secret, shuffled(rng, [mixed(rng, row) for row in rows]))
    suspects = sorted([answer, left, right])
    require(board.always_out.intersection(suspects) == {answer})
    pairs = (Scenario(setup, turns) for turns in combinations(board.turns, 2))
    require(not any(answer in pair.always_out for pair in pairs))
    steps = refute(Position(setup.rules, board.turns), Fact(answer, least=1))
    require(len(steps) == 1 and 0 < len(steps[0].steps) <= len(rows))
    reason = sentences(
        f"see what happens if you suppose that {answer} is in",
        *(step.text for step in steps[0].steps),
        f"that cannot be, so {answer} is out",
    )
    question = (
        f"One of the digits {board.say.names(suspects)} cannot be in the secret. "
        "Suppose each is in, and see which goes wrong. Type that digit."
    )
    return ask_symbols(board, question, answer, reason, partial(need_not_be_out, board), suspects)


def _needed(steps: Sequence["Step"]) -> list["Step"]:
    """Return the steps that put a digit in its place, and those that they rest on."""
    wanted = {step.id for step in steps if any(fact.place and fact.there for fact in step.facts)}
    for step in reversed(steps):
        if step.id in wanted:
            wanted.update(step.uses)
    return [step for step in steps if step.id in wanted]


@redrawn(THREE_DIGITS)
def _crack_a_code(rng: random.Random, setup: Setup) -> Exercise:
    """Draw three rows that leave one code, which the lessons so far are enough to find."""
    from jotto.deduction.explainer import explain

    digits = mixed(rng, setup.rules.alphabet.symbols)
    secret = digits[:3]
    dead = digits[3:6]
    # Two digits that are in and one that is out, so that each row has something to cross out.
    hits = [mixed(rng, [*rng.sample(secret, 2), rng.choice(dead)]) for _ in range(2)]
    require(set("".join(hits)) > set(secret) and any(score(secret, hit).bulls for hit in hits))
    board = Scenario.played(setup, secret, shuffled(rng, [dead, *hits]))
    require(board.candidates == (secret,))
    steps = _needed(explain(Position(setup.rules, board.turns)).steps)
    require(len(steps) <= MOST_STEPS and TAUGHT.issuperset(step.technique for step in steps))
    require({row for step in steps for row in step.rows} == {1, 2, 3})
    reason = sentences(f"here is one way to reach {secret}", *(step.text for step in steps))
    return ask_code(board, "Only one code fits these rows. Type it.", secret, reason)


SUPPOSE = Lesson(
    "suppose",
    "Just suppose",
    "Rule out a digit by supposing that it is in.",
    (
        "When you are stuck, pretend that a digit is in, and follow what would happen. If some "
        "row could not get its score, the digit must be out.",
        "Say 561 scores one cow, 275 scores one cow and 687 scores two cows. Suppose 5 is in. "
        "Then it is the cow of 561, so 6 is out. It is the cow of 275 too, so 7 is out. But then "
        "687 has only 8 left, and cannot score two. So 5 is out.",
        "If nothing goes wrong, you have not proved anything. Try another digit.",
    ),
    _suppose,
)

CRACK_A_CODE = Lesson(
    "crack-a-code",
    "Crack a code",
    "Put the ideas together to find a whole secret.",
    (
        "Start with the row that tells you most. Find the digits first, and then their places. "
        "Each time you learn something, look at the other rows again.",
        "Say 123 scores nothing, 145 scores two cows and 562 scores two bulls. Cross out 1, 2 "
        "and 3. In 145 that leaves 4 and 5, so they are in. In 562 it leaves 5 and 6 as the "
        "bulls. The last place is for 4, so the secret is 564.",
        "Before you answer, check your code against every row.",
    ),
    _crack_a_code,
    exercises=2,
)
