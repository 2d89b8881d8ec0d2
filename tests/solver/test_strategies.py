"""Known totals, and the exact search against a search that prunes nothing."""

import math
from collections import defaultdict
from functools import cache

import pytest

from jotto.engine import InputError, Vocabulary
from jotto.solver import Strategy, play_all, strategies
from tests.solver.games import WORDS, codes, colour, number, word

DISTINCT = number(guess_repeats=False)


def replayed(rules, tree, secrets):
    """The guesses that each secret takes, by the plain scorer."""
    counts = []
    for secret in secrets:
        node, count = tree, 1
        while node.guess != secret:
            node, count = node.branches[rules.reply(secret, node.guess)], count + 1
        counts.append(count)
    return counts


def least_total(rules, secrets, guesses, depth):
    reply = cache(rules.reply)

    @cache
    def least(group, depth):
        if not depth or len(group) == 1:
            return 1 if depth else math.inf
        totals = [math.inf]
        for guess in guesses:
            children = defaultdict(tuple)
            for secret in group:
                if secret != guess:
                    children[reply(secret, guess)] += (secret,)
            if group not in children.values():
                totals.append(
                    len(group) + sum(least(child, depth - 1) for child in children.values())
                )
        return min(totals)

    return least(tuple(secrets), depth)


@pytest.mark.parametrize(
    ("rules", "strategy", "total", "worst"),
    [
        (colour(), "first", 7471, 9),
        (colour(), "knuth", 5801, 5),
        (colour(), "size", 5696, 6),
        (colour(), "parts", 5668, 6),
        (colour(), "entropy", 5722, 6),
        (colour(), "optimal", 5625, 6),
        (colour(), "best", 5625, 6),
        (colour(colours=7), "best", 11228, 6),
        (DISTINCT, "first", 28024, 9),
        (DISTINCT, "knuth", 27139, 7),
        (DISTINCT, "size", 26551, 7),
        (DISTINCT, "best", 26274, 7),
        (number(), "best", 26254, 7),
    ],
)
def test_known_totals(rules, strategy, total, worst):
    tree = play_all(rules, Strategy(strategy))
    counts = replayed(rules, tree, codes(rules, rules.repeats))
    assert (sum(counts), max(counts)) == (tree.total, tree.worst) == (total, worst)


def test_five_pegs_of_eight_colours_beat_the_lowest_published_total():
    assert play_all(colour(5, 8), Strategy.BEST).total == 178_951


def test_mastermind_within_five_guesses_costs_one_more():
    tree = play_all(colour(), Strategy.OPTIMAL, max_depth=5)
    assert (tree.total, tree.worst) == (5626, 5)


@pytest.mark.parametrize(
    "rules",
    [
        colour(1, 5),
        colour(2, 5),
        colour(3, 3),
        colour(5, 2),
        colour(3, 4, repeats=False),
        number(2, 7),
        number(3, 4, guess_repeats=False),
        number(2, 4, jots=True),
        word(),
        word(jots=True),
    ],
)
@pytest.mark.parametrize("depth", [None, 1, 2, 3, 4])
def test_optimal_is_the_least_total_there_is(rules, depth):
    secrets = WORDS.secrets if rules.vocabulary else codes(rules, rules.repeats)
    guesses = secrets + WORDS.familiar if rules.vocabulary else codes(rules, rules.guess_repeats)
    least = least_total(rules, secrets, guesses, depth or math.inf)
    if least == math.inf:
        with pytest.raises(InputError, match="No strategy finds every secret within"):
            play_all(rules, Strategy.OPTIMAL, max_depth=depth)
        return
    counts = replayed(rules, play_all(rules, Strategy.OPTIMAL, max_depth=depth), secrets)
    assert sum(counts) == least
    assert max(counts) <= (depth or math.inf)


def test_more_work_finds_a_better_strategy_and_always_the_same_one(monkeypatch):
    monkeypatch.setattr(strategies, "QUICK_PROOF_SECRETS", 0)
    rules = colour()
    none, some, again = (
        strategies.search_afresh(rules, work) for work in (0, 10**9 // 2, 10**9 // 2)
    )
    assert 5625 <= some.total < none.total
    assert some == again
    assert sum(replayed(rules, some, codes(rules, True))) == some.total


def test_best_proves_a_small_game():
    rules = colour(3, 5)
    assert play_all(rules, Strategy.BEST).total == play_all(rules, Strategy.OPTIMAL).total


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


@pytest.mark.parametrize("strategy", Strategy)
def test_progress_only_moves_forward(strategy):
    reports = []
    play_all(colour(4, 4), strategy, progress=lambda done, total: reports.append(done / total))
    assert reports == sorted(reports)
    assert 0 < reports[0] < reports[-1] == 1
