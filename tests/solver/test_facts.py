"""Facts are read back from their sentences, and checked against every code."""

import pytest
from hypothesis import given, settings

from jotto.engine import Pool, Rules, Vocabulary
from jotto.solver import Fact, Proven, fact, proven
from jotto.solver.deduction.logic import deduce
from tests.solver.games import (
    LETTERS,
    at,
    colour,
    fitting,
    holds,
    number,
    played,
    positions,
    told,
    word,
)


@settings(max_examples=120)
@given(positions())
def test_a_fact_is_true_and_its_rows_prove_it(position):
    rules, turns = position
    found = fact(at(rules, turns))
    assert (found is None) == (not turns)
    if found:
        cited = [turns[row - 1] for row in found.rows]
        assert all(holds(found.sentence, code) for code in fitting(rules, cited or turns))
        for turn in cited if len(cited) == 2 else []:
            assert not all(holds(found.sentence, code) for code in fitting(rules, [turn]))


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


@pytest.mark.parametrize(
    ("rules", "clues", "sentence", "rows"),
    [
        (colour(), [("rrbb", 0, 0)], "There is no red or blue.", (1,)),
        (colour(), [("rrrr", 2, 0)], "The secret contains red at least twice.", (1,)),
        (number(), [("0123", 1, 1)], "The secret contains exactly two of 0, 1, 2 and 3.", (1,)),
        (number(), [("0123", 1, 0), ("0124", 2, 0)], "The fourth digit is 4.", (1, 2)),
        (word(), [("crane", 0, 0)], "There is no A, C, E, N or R.", (1,)),
        (word(), [("light", 4, 0), ("night", 4, 0)], "The second letter is I.", (1, 2)),
        (
            colour(8, 10),
            [("rrrrbbbb", 2, 0), ("rrrrbbbt", 3, 0)],
            "The eighth colour is tan.",
            (1, 2),
        ),
    ],
)
def test_sentences(rules, clues, sentence, rows):
    assert fact(at(rules, told(*clues))) == Fact(sentence, rows)


def test_a_fact_that_rests_on_the_words_rests_on_the_dictionary_and_says_so():
    rules = word(vocabulary=Vocabulary(("night", "crane"), frozenset({"light", "sight"})))
    listed = fact(at(rules, played(rules, "night", "light")))
    assert listed == Fact("Going by the dictionary, the second letter is I.", ())
    everywhere = fact(at(word(), played(word(), "night", "light")))
    assert everywhere == Fact("Going by the dictionary, the second letter is I.", ())


def test_conflicting_clues_prove_nothing():
    assert fact(at(colour(), told(("rbgy", 4, 0), ("rrrr", 0, 0)))) is None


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
