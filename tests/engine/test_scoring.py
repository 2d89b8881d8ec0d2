import pytest
from hypothesis import given
from hypothesis import strategies as st

from jotto import RefusedError, preset, score


@pytest.mark.parametrize(
    ("mode", "secret", "guess", "expected"),
    [
        ("colour", "red blue green yellow", "red green purple blue", (1, 2)),
        ("colour", "red blue green yellow", "red red red red", (1, 0)),
        ("colour", "red red blue green", "red blue yellow yellow", (1, 1)),
        ("colour", "red blue green yellow", "blue green yellow red", (0, 4)),
        ("number", "1234", "1122", (1, 1)),
        ("number", "0123", "1023", (2, 2)),
        ("word", "those", "geese", (2, 0)),
        ("word", "float", "balsa", (0, 2)),
    ],
)
def test_worked_examples_get_their_known_scores(mode, secret, guess, expected):
    rules = preset(mode)
    assert rules.reply(rules.read_secret(secret), rules.read_guess(guess)) == expected


def crossing_off(secret, guess):
    """Scoring as a person does it on paper."""
    left = [(s, g) for s, g in zip(secret, guess, strict=True) if s != g]
    unused, cows = [s for s, _ in left], 0
    for _, symbol in left:
        if symbol in unused:
            unused.remove(symbol)
            cows += 1
    return len(secret) - len(left), cows


@given(st.lists(st.tuples(*[st.sampled_from("abcd_")] * 2), min_size=1, max_size=20))
def test_agrees_with_crossing_off(pairs):
    secret, guess = map("".join, zip(*pairs, strict=True))
    assert score(secret, guess) == crossing_off(secret, guess) == score(guess, secret)
    assert (score(secret, guess).bulls == len(secret)) == (secret == guess)


def test_codes_of_two_lengths_are_refused():
    with pytest.raises(RefusedError, match="same length"):
        score("123", "1234")
