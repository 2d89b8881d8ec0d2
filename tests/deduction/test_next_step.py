import pytest

from jotto.deduction import explainer as choosing
from jotto.deduction.explainer import explain, next_step, what_to_test
from jotto.engine.steps import Fact, Technique
from tests.deduction.positions import (
    check,
    colours,
    english,
    facts_of,
    left,
    numbers,
    played,
    position,
    summary,
)


def ask_until_the_end(reached):
    known = set()
    while (found := next_step(reached, known)).steps:
        assert not known.issuperset(found.steps[-1].facts)
        known |= facts_of(found.steps)
    assert not found.stopped_short or reached.rules.vocabulary
    return known


@pytest.mark.parametrize("rules", [numbers(3, "0123456"), colours(), colours(4, 3, jots=True)])
def test_asking_again_goes_on_until_all_is_told(rules):
    for seed in range(12):
        _, reached = played(rules, seed)
        check(reached, next_step(reached).steps)
        told = left(rules, facts=ask_until_the_end(reached))
        assert summary(rules, told) == summary(rules, left(rules, reached.turns))


def test_word_steps_end_and_are_true():
    for seed in range(3):
        secret, reached = played(english(), seed, 6)
        assert all(fact.holds_of(secret) for fact in ask_until_the_end(reached))


def test_the_next_step_leads_to_more_than_a_row_read_back():
    reached = position(numbers(), "0123=0,0 0145=0,2")
    found = next_step(reached, ())
    assert [step.technique for step in found.steps] == ["nothing-scored", "strike-and-restate"]
    assert not found.minor
    marked = next_step(reached, [Fact("0", most=0), Fact("1", most=0)])
    assert marked.steps == found.steps[1:]


def test_a_detail_is_marked_as_minor():
    found = next_step(position(numbers(), "0123=0,1"), ())
    assert found.steps[-1].technique is Technique.NO_BULLS
    assert found.minor


def test_wrong_marks_are_never_reasoned_from():
    reached = position(numbers(), "0123=1,1 4567=0,1")
    marks = [Fact("0", most=0), Fact("1", most=0), Fact("x", least=1), Fact("2", place=9)]
    assert facts_of(next_step(reached, marks).steps) <= facts_of(explain(reached).steps)


def test_the_next_step_says_when_the_search_gave_up(monkeypatch):
    reached = position(numbers(), "7853=0,2 1685=0,2 9813=0,3 2420=0,0")
    monkeypatch.setattr(choosing, "QUICK_WORK", 0)
    assert next_step(reached, facts_of(explain(reached).steps)).stopped_short


@pytest.mark.parametrize(
    ("rules", "clues", "advice"),
    [
        (numbers(), "", "Open with different digits"),
        (numbers(), "0123=0,1", "You have not tried 4, 5, 6, 7, 8 or 9."),
        (numbers(), "0123=1,2", "three of 0, 1, 2 and 3 are in"),
        (numbers(), "0123=0,2 0124=0,2", "3 and 4 are both in or both out"),
        (numbers(), "0123=0,0 0145=0,1", "either 4 or 5 is in, not both"),
        (numbers(), "0123=0,4", "0 could go second, third or fourth"),
        (numbers(jots=True), "0123=0,4", "try them in a new order"),
        (colours(), "rbgy=0,0 ppoo=1,2", "Row 2"),
        (colours(), "rbgy=0,0 porb=1,1", "There may be more of purple or orange."),
        (numbers(), "0123=4,0", "nothing left to test"),
        (numbers(), "0123=0,0 0123=1,0", "No secret fits"),
    ],
)
def test_what_to_test(rules, clues, advice):
    assert advice in what_to_test(position(rules, clues))


def test_untried_vowels_are_named():
    assert "the vowels I, O, U and Y." in what_to_test(position(english(), "crane=0,1"))
