"""Hints are true, short and new, and say what people reason with."""

import re
from collections import Counter

import pytest

from jotto.cli.launch import library
from jotto.deduction.hints.coach import PlayerKnowledge, next_hint
from jotto.engine import Position, Turn, score
from jotto.engine.steps import Fact
from jotto.english import ORDINALS, in_words
from tests.deduction.positions import check, colours, english, left, numbers, played, position
from tests.helpers import setup

ENDINGS = ("You have had every hint", "Only one", "You have every place")


def every_hint(reached, everyday=None, *, puzzle=False, **heard):
    """Each in its parts, until there is nothing more to say."""
    told, topics, hints = [], [], []
    for _ in range(80):
        so_far = PlayerKnowledge(told=told, topics=topics, **heard)
        hints.append(parts := next_hint(reached, so_far, everyday, puzzle=puzzle))
        if parts[0].lines[0].startswith(ENDINGS):
            return hints
        told += parts[0].shown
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


@pytest.mark.slow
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
            assert secret.upper() not in " ".join(hint.lines) or len(fit) > 6
            if advice := hint.advice:
                at = slice(advice.place - 1, advice.place) if advice.place else slice(None)
                assert (advice.having, advice.of) == (
                    sum(advice.symbol in w[at] for w in fit),
                    len(fit),
                )
                assert hint.lines[0] == f"Try {hint.guess.upper()} as a test."
                advised += 1
    assert advised > 3


def test_no_letter_is_named_because_few_words_are_left():
    turns = [Turn(guess, score("clump", guess)) for guess in ("crane", "child", "cough")]
    reached = Position(english(), tuple(turns))
    assert len(words().fitting(reached.turns)) <= 3
    hints = every_hint(reached, words())
    for hint, *_ in hints:
        assert not hint.advice
        assert not re.search("probably|that fits has|CLUMP", " ".join(hint.lines))
        check(reached, hint.steps)
    assert ":nudge" in hints[-1][0].lines[-1]


def changes_foretold(hint, rules, secret):
    """What an experiment says of the score that the secret gives it."""
    said = " ".join(hint.lines).replace('"', "")
    score = rules.reply(secret, hint.guess)
    if "bull" in said and "add up" not in said:
        counts = ["no", "one", "two", "three", "four", "five"]
        return re.findall(rf"If it has {counts[score.bulls]} bulls?(?: again)?, ([^.]*)\.", said)
    total = in_words(score.jots) if score.jots else "zero"
    return re.findall(rf"If (?:its bulls and cows add up to )?{total}(?: again)?, ([^.]*)\.", said)


@pytest.mark.slow
def test_an_experiment_is_a_real_word_and_foretells_the_truth():
    checked = 0
    for seed in range(30):
        secret, reached = played(english(), seed, 1 + seed % 3)
        for hint, *_ in every_hint(reached, words()):
            if not hint.lines[0].endswith("as a test."):
                continue
            row = reached.turns[hint.rows[0] - 1].guess
            assert hint.guess in english().vocabulary.guesses
            assert (Counter(hint.guess) - Counter(row)).total() == 1
            (outcome,) = changes_foretold(hint, english(), secret)
            for letter, state in re.findall(r"\b([A-Z]) is (in|out)", outcome):
                assert (letter.lower() in secret) == (state == "in")
                checked += 1
            for letter, place in re.findall(r"\b([A-Z]) goes (\w+)", outcome):
                assert secret[ORDINALS.index(place)] == letter.lower()
    assert checked > 10


def test_a_proof_builds_only_on_what_the_player_was_shown():
    reached = position(colours(), "pbpo=0,1 oroy=0,2 yypo=0,2 rpyr=1,0 boyg=3,0")
    for hint, *_ in every_hint(reached):
        said = " ".join(hint.lines).lower()
        assert all(colours().alphabet.name(fact.symbol) in said for fact in hint.shown)
    assert Fact("o", least=1) not in [
        fact for hint, *_ in every_hint(reached)[:2] for fact in hint.shown
    ]


def test_colour_hints_count_the_colours_and_say_why():
    assert any(
        "uses exactly two colours" in each and "must repeat" in each
        for each in messages(position(colours(), "rrbb=0,0 oypg=1,1"))[:2]
    )
    said = messages(position(colours(), "rrrr=0,0 bbbb=0,0 gpyp=0,1 rggr=0,1 oypg=2,0"))
    green = next(each for each in said if each.startswith("Green"))
    assert ("Row 4 scored one cow" in green, "Red is out" in green) == (True, True)
    assert "Part" not in green


def test_the_coach_counts_only_what_fits_the_nudges():
    reached = position(colours(), "rrgg=2,0 bbyy=0,0 rpgo=2,1")
    codes = left(colours(), reached.turns)
    nudge = next(
        fact
        for fact in (Fact(symbol, place=place) for symbol in "rgpo" for place in (1, 2, 3, 4))
        if 1 < sum(map(fact.holds_of, codes)) < len(codes)
    )
    said = [hint.lines[0] for hint, *_ in every_hint(reached, nudged=[nudge])]
    (listing,) = (line for line in said if line.startswith("Only") and "still fit" in line)
    assert holds_of_all(colours(), listing, set(filter(nudge.holds_of, codes)))


def test_a_mark_that_the_rows_refute_is_no_premise():
    reached = position(numbers(), "0123=1,1 0124=1,0")
    wrong = Fact("3", most=0)
    correction, *others = every_hint(reached, marks=[wrong])
    assert correction[0].lines[0].startswith("Check your note on 3")
    heard = PlayerKnowledge(marks=[wrong], topics=[correction[0].topic])
    unmarked = PlayerKnowledge(topics=[correction[0].topic])
    assert next_hint(reached, heard) == next_hint(reached, unmarked)
    for hint, *_ in others:
        check(reached, hint.steps)


def test_what_the_rows_leave_over_comes_before_a_row_read_back():
    first, *_ = messages(position(numbers(), "1234=0,1 4321=1,0 5678=2,0 8765=0,2"))
    assert first.startswith("Exactly one of 0 and 9 is in.")


def test_a_few_codes_are_shown_in_place_of_a_long_argument():
    said = messages(position(colours(), "rrgg=2,0 bbyy=0,0 rpgo=2,1"))
    assert any(each.startswith("Only four codes still fit") for each in said)
    assert not any("Suppose" in each for each in said)


def test_a_bound_that_nobody_needs_is_no_hint():
    said = messages(position(colours(), "rrbb=1,0 ggyy=1,1 ppoo=1,0"))
    assert not any(each.startswith("Keep") for each in said)
    assert not any("at most" in each.partition(".")[0] for each in said)


def test_a_row_that_scores_nothing_is_no_hint():
    said = messages(position(numbers(), "0123=0,0"))
    assert not any(each.partition(".")[0].endswith("are out") for each in said)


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
    (hint,) = next_hint(position(numbers(), "0123=0,0 0123=1,0"), PlayerKnowledge())
    assert hint.lines[0].startswith("No secret fits")
