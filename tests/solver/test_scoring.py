"""The fast scorers and counters agree with the plain scorer."""

import math
import random
from collections import Counter

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from jotto.engine import Alphabet, Rules
from jotto.solver.candidates.codes import (
    decode,
    encode,
    every_feedback,
    features,
    feedback_number,
    group_sizes,
    score_all,
    score_one,
)
from jotto.solver.candidates.meet_in_middle import MeetInMiddle
from jotto.solver.search import measures
from jotto.solver.search.space import representatives, symmetry_of
from tests.solver.games import codes, colour, fitting, played, positions

SYMBOLS = "".join(chr(0x4E00 + offset) for offset in range(200))


@settings(max_examples=60)
@given(
    st.sampled_from([2, 3, 10, 200]),
    st.integers(1, 20),
    st.booleans(),
    st.sampled_from([1, 8, 9, 33, 64, 65, 300]),
    st.integers(),
)
def test_bulk_scoring_matches_the_plain_scorer(symbols, length, jots, count, seed):
    rules, chance = (
        Rules(Alphabet(SYMBOLS[:symbols]), length, repeats=True, jots=jots),
        random.Random(seed),
    )
    pool = rules.alphabet.symbols[-chance.randint(1, symbols) :]
    secrets = ["".join(chance.choices(pool, k=length)) for _ in range(count)]
    guesses = [secrets[0], "".join(chance.sample(secrets[0], length)), rules.draw(seed)]
    plain = [[rules.reply(secret, guess) for secret in secrets] for guess in guesses]
    numbers = [[feedback_number(length, feedback) for feedback in row] for row in plain]
    ours, theirs = (features(rules, encode(rules, some)) for some in (secrets, guesses))

    assert score_all(rules, ours, theirs).tolist() == numbers
    one = score_one(rules, encode(rules, secrets), encode(rules, guesses)[1])
    assert one.tolist() == numbers[1]
    every = every_feedback(length, jots)
    sizes = group_sizes(rules, ours, theirs).T.tolist()
    assert sizes == [[counts[feedback] for feedback in every] for counts in map(Counter, plain)]


@given(positions(honest=False))
def test_halves_count_list_split_and_summarise_exactly(position):
    rules, turns = position
    expected, fit = fitting(rules, turns), MeetInMiddle(rules, turns)
    assert fit.count == len(expected)
    if not expected:
        return
    assert sorted(decode(rules, code) for code in fit.take(np.arange(fit.count))) == expected
    for guess in (expected[0], rules.draw(1)):
        sizes = Counter(rules.reply(secret, guess) for secret in expected)
        assert fit.split(encode(rules, [guess])[0]) == sizes
    known, symbols = fit.knowledge(), rules.alphabet.symbols
    assert known.places == tuple({int(s) for s in place} for place in zip(*expected, strict=True))
    assert known.least == tuple(min(code.count(s) for code in expected) for s in symbols)
    assert known.most == tuple(max(code.count(s) for code in expected) for s in symbols)


def test_the_largest_board_is_counted_exactly():
    rules = colour(8, 10)
    everything = MeetInMiddle(rules, [])
    split = everything.split(encode(rules, ["rrrrrrrr"])[0])
    assert split == {(bulls, 0): math.comb(8, bulls) * 9 ** (8 - bulls) for bulls in range(9)}
    split = everything.split(encode(rules, ["rrbbgypo"])[0])
    assert sum(split.values()) == everything.count == 10**8
    assert split[0, 0] == 4**8
    turns = played(rules, "tmwcopyg", "rrbbgypo")
    assert MeetInMiddle(rules, turns).count == split[turns[0].feedback]


@given(positions(), st.booleans())
def test_no_kind_of_guess_is_lost_to_symmetry(position, with_history):
    rules, turns = position
    secrets, guesses = fitting(rules, turns), encode(rules, codes(rules, rules.guess_repeats))
    alive = np.array([symbol in "".join(secrets) for symbol in rules.alphabet.symbols])
    history = encode(rules, [turn.guess for turn in turns]) if with_history else None
    kept = representatives(guesses, symmetry_of(history, alive))
    ours = features(rules, encode(rules, secrets))
    splits = group_sizes(rules, ours, features(rules, guesses)).T
    firsts = np.unique(splits, axis=0, return_index=True)[1]
    assert set(firsts) <= set(kept)


def test_mastermind_has_five_kinds_of_opening():
    rules = colour()
    guesses = encode(rules, codes(rules, True))
    kept = representatives(guesses, symmetry_of(encode(rules, []), np.ones(6, bool)))
    assert [decode(rules, code) for code in guesses[kept]] == [
        "rrrr",
        "rrrb",
        "rrbb",
        "rrbg",
        "rbgy",
    ]


def test_whole_number_logarithms_are_close():
    numbers = np.array([1, 2, 3, 7, 1296, 99_999, 10**8])
    assert np.abs(measures.log2(numbers) / measures.ONE - np.log2(numbers)).max() < 2 / measures.ONE
