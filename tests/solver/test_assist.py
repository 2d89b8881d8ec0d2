"""What the assist marks is checked against every code."""

from hypothesis import given

from jotto.engine import Pool, Rules, Vocabulary
from jotto.solver import Proven, proven
from jotto.solver.candidates.pairwise import deduce
from tests.solver.games import LETTERS, at, fitting, played, positions, told, word


@given(positions(honest=False))
def test_proven_symbols_are_exact(position):
    rules, turns = position
    fits = [set(code) for code in fitting(rules, turns)]
    expected = Proven(frozenset(), frozenset())
    if fits and turns:
        expected = Proven(set.intersection(*fits), set(rules.alphabet.symbols).difference(*fits))
    assert proven(at(rules, turns)) == expected


@given(positions())
def test_logic_never_rules_out_a_code_that_fits(position):
    rules, turns = position
    known = deduce(rules, turns[:2])
    for code in fitting(rules, turns[:2]):
        assert all(int(digit) in held for digit, held in zip(code, known.places, strict=True))
        for digit, (least, most) in enumerate(zip(known.least, known.most, strict=True)):
            assert least <= code.count(str(digit)) <= most


def test_proven_letters_hold_for_words_that_are_not_listed_secrets():
    found = proven(at(word(), played(word(), "sight", "light", "night")))
    assert found.present == set("ight")
    assert found.absent == set(LETTERS.symbols) - set("ightsbdw")


def test_with_any_word_only_logic_proves_a_letter():
    assert proven(at(word(any_word=True), told(("crane", 0, 0)), Pool.CODES)) == Proven(
        set(), set("crane")
    )
    rules = Rules(LETTERS, 8, vocabulary=Vocabulary(("computer",)), any_word=True)
    turns = played(rules, "computer", "abdfghij", "abdfghic")
    assert proven(at(rules, turns, Pool.CODES)) == Proven({"c"}, set("abdfghij"))
