"""Hints are true, short and new, and say what people reason with."""

import re

import pytest

from jotto.cli.launch import library
from jotto.deduction.hints.coach import Heard, next_hint
from jotto.engine.steps import Fact
from tests.deduction.positions import check, colours, english, left, numbers, played, position
from tests.helpers import setup

ENDINGS = ("The rows cannot tell", "There is nothing more", "Only one", "You have every place")


def every_hint(reached, everyday=None, *, puzzle=False, **heard):
    """Each in its parts, until there is nothing more to say."""
    told, topics, hints = [], [], []
    for _ in range(80):
        so_far = Heard(told=told, topics=topics, **heard)
        hints.append(parts := next_hint(reached, so_far, everyday, puzzle=puzzle))
        if parts[0].lines[0].startswith(ENDINGS):
            return hints
        told += [fact for step in parts[0].steps for fact in step.facts]
        topics.append(parts[0].topic)
    raise AssertionError("the hints never end")


def messages(reached, everyday=None):
    return [" ".join(part.lines) for hint in every_hint(reached, everyday) for part in hint]


def words():
    return library().everyday(setup("word"))


def holds_of_all(rules, conclusion, codes):
    """Hold a count, as the player reads it, against every code that fits."""
    numerals = {"one": 1, "two": 2, "three": 3, "four": 4}
    symbol = {rules.alphabet.name(each).lower(): each for each in rules.alphabet.symbols}
    text = conclusion.lower().rstrip(".")
    if found := re.fullmatch(r"(exactly|at least) (\w+) of (.*) (?:is|are) in", text):
        named = {symbol[name] for name in re.split(", | and ", found[3])}
        counts, wanted = {len(named & set(code)) for code in codes}, numerals[found[2]]
        return counts == {wanted} if found[1] == "exactly" else min(counts) >= wanted
    if found := re.fullmatch(r"(\w+) and (\w+) are both in or both out", text):
        return all((symbol[found[1]] in code) == (symbol[found[2]] in code) for code in codes)
    places = ("first", "second", "third", "fourth")
    if text.startswith("either"):
        ways = [
            (symbol[name], places.index(at)) for name, at in re.findall(r"(\w+) goes (\w+)", text)
        ]
        return all(any(code[at] == each for each, at in ways) for code in codes)
    if found := re.fullmatch(r"(\w+) can go only (.*)", text):
        barred = [at for at, name in enumerate(places[: rules.length]) if name not in found[2]]
        return all(code[at] != symbol[found[1]] for code in codes for at in barred)
    if found := re.fullmatch(r"only \w+ codes still fit: (.*)", text):
        return set(re.split(", | and ", found[1])) == codes
    if found := re.fullmatch(r"in some order, the secret is (.*)", text):
        sets = {"".join(sorted(each)) for each in re.split(", | or ", found[1])}
        return sets == {"".join(sorted(code)) for code in codes}
    return None


@pytest.mark.parametrize(
    "rules", [numbers(), numbers(3, "0123456"), colours(), colours(4, 3, jots=True)]
)
def test_every_hint_is_true_short_and_new(rules):
    counted = 0
    for seed in range(25):
        _, reached = played(rules, seed)
        if reached.turns[-1].solved:
            continue
        hints, codes = every_hint(reached), left(rules, reached.turns)
        for first, *_ in hints:
            check(reached, first.steps)
            verdict = holds_of_all(rules, first.lines[0], codes)
            assert verdict is not False, first.lines
            counted += bool(verdict)
        said = [" ".join(part.lines) for parts in hints for part in parts]
        assert len(set(said)) == len(said)
        assert max(len(each.split()) for each in said) <= 60
    assert counted > 5


def test_word_hints_are_true_and_advice_counts_the_everyday_words():
    advised = 0
    for seed in range(8):
        secret, reached = played(english(), seed, 4)
        fit = [word for word in words().words if not english().disagreements(word, reached.turns)]
        for hint, *_ in every_hint(reached, words()):
            assert all(fact.holds_of(secret) for step in hint.steps for fact in step.facts)
            assert secret.upper() not in " ".join(hint.lines)
            if advice := hint.advice:
                at = slice(advice.place - 1, advice.place) if advice.place else slice(None)
                assert (advice.having, advice.of) == (
                    sum(advice.symbol in w[at] for w in fit),
                    len(fit),
                )
                assert re.search("probably|^Try|^Keep", hint.lines[0])
                advised += 1
    assert advised > 10


def test_a_word_hint_names_a_letter_and_ends_by_offering_a_nudge():
    said = messages(position(english(), "slate=0,2 round=1,1 tower=0,1"), words())
    assert said[0] == "D is probably in. Both everyday words that fit have it."
    assert ":nudge" in said[-1]
    assert not any("not tried" in each for each in said)


def test_what_the_rows_leave_over_comes_before_a_row_read_back():
    first, *_ = messages(position(numbers(), "1234=0,1 4321=1,0 5678=2,0 8765=0,2"))
    assert first.startswith("Exactly one of 0 and 9 is in.")


def test_a_few_codes_are_shown_in_place_of_a_long_argument():
    said = messages(position(colours(), "rrgg=2,0 bbyy=0,0 rpgo=2,1"))
    assert any(each.startswith("Only four codes still fit") for each in said[:3])
    assert not any("Suppose" in each for each in said)


def test_a_bound_that_nobody_needs_is_no_hint():
    said = messages(position(colours(), "rrbb=1,0 ggyy=1,1 ppoo=1,0"))
    assert said[0].startswith("Keep green in your next guess")
    assert not any("at most" in each.partition(".")[0] for each in said)


def test_a_row_that_scores_nothing_is_no_hint():
    assert not any("are out" in each for each in messages(position(numbers(), "0123=0,0")))


def test_a_puzzle_is_argued_to_its_end_in_parts_with_the_conclusion_first():
    from jotto import puzzle

    made = puzzle(numbers(), "hard", seed=2)
    hints = every_hint(made.position, puzzle=True)
    assert hints[-1][0].lines[0].startswith("You have every place")
    parts = max(hints, key=len)
    conclusion = parts[0].lines[0].partition(" Part")[0]
    assert [part.lines[0] for part in parts] == [
        f"{conclusion} Part {number} of {len(parts)}." for number in range(1, len(parts) + 1)
    ]
    assert len(parts) > 1


def test_wrong_marks_are_never_reasoned_from():
    reached = position(numbers(), "0123=1,1 4567=0,1")
    marks = [Fact("0", most=0), Fact("1", most=0), Fact("x", least=1), Fact("2", place=9)]
    for hint, *_ in every_hint(reached, marks=marks):
        check(reached, hint.steps)
        assert holds_of_all(numbers(), hint.lines[0], left(numbers(), reached.turns)) is not False


def test_rows_that_conflict_are_named():
    (hint,) = next_hint(position(numbers(), "0123=0,0 0123=1,0"), Heard())
    assert hint.lines[0].startswith("No secret fits")
