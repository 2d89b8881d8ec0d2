"""Rules, positions and brute-force answers for the solver's tests."""

import itertools
import random
from functools import cache

from hypothesis import strategies as st

from jotto.engine import (
    Alphabet,
    Feedback,
    Pool,
    Position,
    Rules,
    Turn,
    Vocabulary,
    repeats_a_symbol,
)

NAMES = ("red", "blue", "green", "yellow", "purple", "orange", "cyan", "white", "magenta", "tan")
LETTERS = Alphabet("abcdefghijklmnopqrstuvwxyz", "letter")
WORDS = Vocabulary(
    secrets=("crane", "slate", "react", "trace", "mount", "plumb", "light", "night", "sight"),
    familiar=("geese", "balsa", "flown"),
    guesses=frozenset({"wight", "bight", "dight", "fjord", "glyph", "llama"}),
    blocked=frozenset({"bight", "fjord"}),
)


def colour(length=4, colours=6, **options):
    alphabet = Alphabet("rbgypocwmt"[:colours], "colour", NAMES[:colours])
    return Rules(alphabet, length, **{"repeats": True, **options})


def number(length=4, digits=10, **options):
    return Rules(Alphabet("0123456789"[:digits], "digit"), length, **options)


def word(**options):
    return Rules(LETTERS, 5, **{"vocabulary": WORDS, **options})


def at(rules, turns, pool=Pool.LISTED, banned=()):
    return Position(rules, tuple(turns), pool, frozenset(banned))


def played(rules, secret, *guesses):
    return [Turn(guess, rules.reply(secret, guess)) for guess in guesses]


def told(*clues):
    return [Turn(guess, Feedback(bulls, cows)) for guess, bulls, cows in clues]


@cache
def codes(rules, repeats):
    every = map("".join, itertools.product(rules.alphabet.symbols, repeat=rules.length))
    return [code for code in every if repeats or not repeats_a_symbol(code)]


def fitting(rules, turns, among=None):
    among = codes(rules, rules.repeats) if among is None else among
    return [code for code in among if all(rules.reply(code, g) == told for g, told in turns)]


def play(rules, secret, move):
    """The turns of a whole game, each guess checked against the rules and those before it."""
    turns = []
    while not (turns and turns[-1].solved):
        guess = move(turns)
        assert rules.read_guess(guess) == guess
        assert guess not in [turn.guess for turn in turns]
        turns += played(rules, secret, guess)
    return turns


@st.composite
def small_rules(draw):
    length = draw(st.integers(1, 5))
    digits = draw(st.integers(2, {1: 9, 2: 9, 3: 7, 4: 5, 5: 3}[length]))
    repeats = length > digits or draw(st.booleans())
    guess_repeats = repeats or draw(st.booleans())
    jots = draw(st.integers(0, 3)) == 0
    return number(length, digits, repeats=repeats, guess_repeats=guess_repeats, jots=jots)


@st.composite
def positions(draw, honest=True):
    """Small rules and unsolved turns. A dishonest codemaker changes the secret midway."""
    rules, chance = draw(small_rules()), random.Random(draw(st.integers()))
    secrets, guesses = codes(rules, rules.repeats), codes(rules, rules.guess_repeats)
    secret, turns = chance.choice(secrets), []
    for guess in chance.sample(guesses, min(len(guesses), draw(st.integers(1, 5)))):
        if not honest and chance.random() < 0.3:
            secret = chance.choice(secrets)
        turns += played(rules, secret, guess) if guess != secret else []
    return rules, turns
