import pytest

from jotto.budget import Work
from jotto.deduction.explainer import explain
from jotto.deduction.findings import Known, read_clues
from jotto.deduction.grid import grid_of
from jotto.deduction.techniques.order import DIRECT, cheapest
from jotto.engine import Pool
from jotto.engine.steps import Technique
from tests.deduction.examples import EXAMPLES
from tests.deduction.positions import numbers, position, words


@pytest.mark.parametrize(
    ("method", "rules", "clues", "text"), EXAMPLES, ids=[e[0] for e in EXAMPLES]
)
def test_each_technique_gives_its_sentence(method, rules, clues, text):
    assert text in [step.text for step in explain(position(rules, clues)).steps]
    notes, used = Known(grid_of(rules), read_clues(rules, position(rules, clues).turns)), set()
    while finding := cheapest(notes, DIRECT, Work(0)):
        used.add(next(m.__name__ for m in DIRECT if finding.gives in (f.gives for f in m(notes))))
        notes = notes.adding(finding.gives)
    assert method in used


def test_every_technique_has_an_example():
    assert {method for method, *_ in EXAMPLES} == {method.__name__ for method in DIRECT}
    steps = [step for _, r, clues, _ in EXAMPLES for step in explain(position(r, clues)).steps]
    wordless = set(Technique) - {Technique.WORD_SENSE, Technique.ARRANGE}
    assert {step.technique for step in steps} == wordless


def test_any_number_of_rows_that_share_nothing_can_cover():
    rules = numbers(4, "0123456789abcdefgh")
    steps = explain(position(rules, "0123=0,1 4567=0,1 89ab=0,1 cdef=0,1")).steps
    assert [step.rows for step in steps if step.technique is Technique.COVER] == [(1, 2, 3, 4)]


def texts(rules, clues, **more):
    return [step.text for step in explain(position(rules, clues, **more)).steps if step.dictionary]


def test_a_word_needs_a_vowel():
    rules = words("bed wet hen bad bid cot cut cry hay wit hop hub")
    assert texts(rules, "aio=0,0 uyz=0,0")[0] == (
        "A, I, O, U and Y are out. Every word that fits this needs a vowel, and only E is left. "
        "So E is in."
    )


def test_a_q_needs_a_u_only_if_every_legal_word_agrees():
    listed = "qua bed cat him"
    assert "Q needs a U. So Q is out." in texts(words(listed), "uxz=0,0 qad=1,0")[0]
    assert not texts(words(listed, guesses=frozenset({"qis"})), "uxz=0,0 qad=1,0")


def test_found_letters_are_arranged_but_an_unwanted_word_is_not_named():
    rules, clues = words("crane nacre blimp"), "nacre=1,4"
    assert texts(rules, clues)[-1].endswith("CRANE.")
    unnamed = texts(rules, clues, banned=frozenset({"crane"}))
    assert unnamed
    assert "CRANE" not in " ".join(unnamed)
    assert not texts(rules, clues, pool=Pool.CODES)


def test_rows_that_no_word_fits_conflict_by_the_dictionary():
    conflict = explain(position(words("crane blimp"), "crane=1,1")).conflict
    assert conflict.dictionary
    assert conflict.text == "The dictionary has no word that fits row 1 (CRANE)."
