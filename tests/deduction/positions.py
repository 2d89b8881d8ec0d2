"""Positions to explain, and a check of each step against every code."""

import random
from functools import cache
from itertools import permutations, product

from jotto import preset
from jotto.engine import Alphabet, Feedback, Pool, Position, Rules, Turn, Vocabulary
from jotto.engine.steps import MOST_ROWS
from jotto.play.library import COLOURS

LETTERS = Alphabet("abcdefghijklmnopqrstuvwxyz", "letter")


def numbers(length=4, symbols="0123456789", **options):
    return Rules(Alphabet(symbols, "digit"), length, **options)


def colours(length=4, count=6, repeats=True, **options):
    names = COLOURS[:count]
    alphabet = Alphabet("".join(name[0] for name in names), "colour", names)
    return Rules(alphabet, length, repeats=repeats, **options)


def words(text, alphabet=LETTERS, **vocabulary):
    secrets = tuple(text.split())
    return Rules(alphabet, len(secrets[0]), vocabulary=Vocabulary(secrets, **vocabulary))


@cache
def english(**options):
    return preset("word", **options)


def position(rules, clues, pool=Pool.LISTED, **more):
    """From clues such as "0123=1,2 4567=0,0"."""
    pairs = (clue.split("=") for clue in clues.split())
    turns = tuple(Turn(guess, Feedback(*map(int, counts.split(",")))) for guess, counts in pairs)
    return Position(rules, turns, pool, **more)


@cache
def every_code(rules):
    symbols, length = rules.alphabet.symbols, rules.length
    codes = product(symbols, repeat=length) if rules.repeats else permutations(symbols, length)
    return frozenset(map("".join, codes))


def played(rules, seed, most_rows=5):
    """A secret, and a position reached by guessing at random."""
    chance, secret = random.Random(seed), rules.draw(seed)
    guesses = [
        rules.draw(f"{seed} {row}")
        if rules.vocabulary or chance.random() < 0.7
        else "".join(chance.choices(rules.alphabet.symbols, k=rules.length))
        for row in range(chance.randint(1, most_rows))
    ]
    return secret, Position(rules, tuple(Turn(g, rules.reply(secret, g)) for g in guesses))


def within(steps):
    for step in steps:
        yield step
        yield from within(step.steps)


def facts_of(steps):
    return {fact for step in steps for fact in step.facts}


@cache
def holding(rules, fact):
    return frozenset(filter(fact.holds_of, every_code(rules)))


@cache
def fitting(rules, turn):
    return frozenset(c for c in every_code(rules) if rules.reply(c, turn.guess) == turn.feedback)


def left(rules, turns=(), facts=()):
    sets = [*(fitting(rules, turn) for turn in turns), *(holding(rules, fact) for fact in facts)]
    return frozenset.intersection(*sorted(sets, key=len), every_code(rules))


def check(position, steps, earlier=None):
    """Each step follows from what it cites, and from nothing else."""
    rules, earlier = position.rules, dict(earlier or {})
    for step in steps:
        turns = [position.turns[row - 1] for row in step.rows]
        symbols = [symbol for turn in turns for symbol in set(turn.guess)]
        assert len(turns) <= MOST_ROWS or len(symbols) == len(set(symbols))
        assert step.dictionary or not any(earlier[used][1] for used in step.uses)
        codes = left(rules, turns, [fact for used in step.uses for fact in earlier[used][0]])
        if step.dictionary:
            codes &= rules.vocabulary.guesses
        if step.suppose:
            check(position, step.steps, earlier | {step.id: ([step.suppose], False)})
            assert step.steps[-1].conflict
            codes -= holding(rules, step.suppose)
        if step.conflict:
            assert not codes, step.text
        else:
            assert step.facts
            assert all(codes <= holding(rules, fact) for fact in step.facts), step.text
        assert step.id not in earlier
        earlier[step.id] = step.facts, step.dictionary


def summary(rules, codes):
    """All that is true of single symbols and places."""
    copies = [{code.count(symbol) for code in codes} for symbol in rules.alphabet.symbols]
    return [(min(c), max(c)) for c in copies], [set(place) for place in zip(*codes, strict=True)]
