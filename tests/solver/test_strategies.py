"""Known totals, and what each strategy plays."""

import pytest

from jotto.engine import Alphabet, InputError, Rules, Vocabulary
from jotto.solver import Strategy
from jotto.solver.bench import strategies
from jotto.solver.bench.strategies import Bench
from jotto.solver.search.space import SECOND
from tests.solver.exhaustive import replayed
from tests.solver.games import WORDS, codes, colour, number, word

DISTINCT = number(guess_repeats=False)


def play_all(rules, strategy, **options):
    return Bench(rules, strategy, **options).run()


@pytest.fixture
def rollouts_alone(monkeypatch):
    monkeypatch.setattr(strategies, "fits", lambda *_: False)
    monkeypatch.setattr(strategies, "BEST_WORK", SECOND // 10)


@pytest.mark.parametrize(
    ("rules", "strategy", "total", "worst"),
    [
        (colour(), "first", 7471, 9),
        (colour(), "knuth", 5801, 5),
        (colour(), "size", 5696, 6),
        (colour(), "parts", 5668, 6),
        (colour(), "entropy", 5722, 6),
        (colour(), "optimal", 5625, 6),
        (DISTINCT, "first", 28024, 9),
        (DISTINCT, "knuth", 27139, 7),
        (DISTINCT, "size", 26551, 7),
    ],
)
def test_a_strategy_takes_its_known_total(rules, strategy, total, worst):
    tree = play_all(rules, Strategy(strategy))
    counts = replayed(rules, tree, codes(rules, rules.repeats))
    assert (sum(counts), max(counts)) == (tree.total, tree.worst) == (total, worst)


@pytest.mark.slow
def test_mastermind_within_five_guesses_costs_one_more():
    tree = play_all(colour(), Strategy.OPTIMAL, max_depth=5)
    assert (tree.total, tree.worst) == (5626, 5)


@pytest.mark.slow
def test_more_effort_finds_a_better_strategy(rollouts_alone):
    little, more = (play_all(colour(), Strategy.BEST, effort=effort) for effort in (1, 8))
    assert 5625 <= more.total < little.total
    assert sum(replayed(colour(), more)) == more.total
    assert not more.proved


def test_rollouts_keep_to_a_depth_or_say_that_they_could_not(rollouts_alone):
    tree = play_all(colour(), Strategy.BEST, max_depth=5, effort=8)
    assert max(replayed(colour(), tree)) == 5
    with pytest.raises(InputError, match="within 4 guesses, though there may be one"):
        play_all(colour(), Strategy.BEST, max_depth=4, effort=1)


@pytest.mark.parametrize(
    "rules",
    [
        number(4, 5, jots=True),
        Rules(Alphabet("abcdefghijklmnopqrstuvwx"), 2, repeats=True),
        colour(10, 2),
    ],
    ids=["anagrams", "many symbols", "many places"],
)
def test_rollouts_end_where_the_exact_search_would_not(rules, rollouts_alone):
    tree = play_all(rules, Strategy.BEST)
    assert sum(replayed(rules, tree)) == tree.total <= play_all(rules, Strategy.FIRST).total


def test_best_proves_a_small_game():
    rules = colour(3, 5)
    best = play_all(rules, Strategy.BEST)
    assert best.proved
    assert best == play_all(rules, Strategy.OPTIMAL)


def test_the_stored_tree_serves_an_opening_of_the_same_kind():
    tree = play_all(colour(), Strategy.BEST, opening="opgp")
    assert (tree.guess, tree.total) == ("opgp", 5625)


@pytest.mark.parametrize("strategy", Strategy)
@pytest.mark.parametrize("opening", [None, "llama"])
def test_only_familiar_words_are_played_unless_asked_for(strategy, opening):
    rules = word(jots=True)
    tree = play_all(rules, strategy, opening=opening)
    guesses, level = set(), list(tree.branches.values())
    while level:
        guesses |= {tree.guess for tree in level}
        level = [branch for tree in level for branch in tree.branches.values()]
    assert guesses <= {*WORDS.secrets, *WORDS.familiar}
    assert tree.guess in ([opening] if opening else WORDS.secrets + WORDS.familiar)
    assert sum(replayed(rules, tree, WORDS.secrets)) == tree.total


@pytest.mark.parametrize("strategy", Strategy)
def test_a_single_secret_takes_one_guess(strategy):
    assert play_all(word(vocabulary=Vocabulary(("crane",))), strategy).histogram == {1: 1}
