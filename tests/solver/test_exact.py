"""The exact search, its bounds and its symmetries, against a search that prunes nothing."""

import itertools
import math
import random
from functools import cache

import numpy as np
import pytest

from jotto.engine import Alphabet, InputError, Rules, Vocabulary
from jotto.solver import Strategy
from jotto.solver.bench import campaign
from jotto.solver.bench.strategies import Bench
from jotto.solver.search import exact, measures, space
from jotto.solver.search.exact import Branching, ExactSearch
from jotto.solver.search.measures import NEVER, FeedbackTable
from jotto.solver.search.plans import unfold
from jotto.solver.search.space import whole_space
from tests.solver.exhaustive import Exhaustive, replayed, secrets_and_guesses
from tests.solver.games import colour, number, word

exhaustive = cache(Exhaustive)


def random_words(seed):
    """Few letters make families of like words, which are the hard case for the bounds."""
    chance = random.Random(seed)
    letters, length = "abcdefg"[: chance.randint(4, 7)], chance.randint(3, 4)
    every = list(map("".join, itertools.product(letters, repeat=length)))
    jots = seed % 5 == 4
    secrets = chance.randint(8, 13) if jots else chance.randint(15, 32)
    words = chance.sample(every, secrets + chance.randint(0, 20))
    vocabulary = Vocabulary(tuple(words[:secrets]), familiar=tuple(words[secrets:]))
    return Rules(Alphabet(letters), length, repeats=True, jots=jots, vocabulary=vocabulary)


QUICK_GAMES = [
    *(colour(1, 5), colour(2, 3), colour(2, 5), colour(3, 3), colour(4, 2), colour(5, 2)),
    *(colour(3, 4, repeats=False), number(2, 7), number(3, 4, guess_repeats=False)),
    *(number(2, 4, jots=True), word(), word(jots=True)),
    *map(random_words, range(10)),
]
SLOW_GAMES = [
    *(colour(2, 6), colour(3, 4), colour(6, 2), colour(3, 2, jots=True)),
    *(number(3, 5, guess_repeats=False), number(2, 8, guess_repeats=False)),
    *map(random_words, range(10, 50)),
]
GAMES = [*QUICK_GAMES, *(pytest.param(rules, marks=pytest.mark.slow) for rules in SLOW_GAMES)]


@pytest.fixture(params=["as shipped", "every method"])
def thresholds(request, monkeypatch):
    """What is meant for large groups would never be reached in games this small."""
    if request.param == "every method":
        for module, name, value in [
            (exact, "FEW_BRANCHES", 0),
            (measures, "SMALLEST_FOR_PROBES", 3),
            (measures, "FIRST_TIER", 1),
            (exact, "TINY", 3),
            (exact, "SMALL", 4),
            (exact, "LARGE", 9),
            (exact, "LARGE", 5),
            (exact, "STEPPED", 6),
            (space, "SYMMETRY_SECRETS", 0),
            (campaign, "FEW_GUESSES", 20),
            (campaign, "LARGE", 12),
        ]:
            monkeypatch.setattr(module, name, value)


@pytest.mark.slow
@pytest.mark.parametrize("rules", GAMES)
def test_optimal_is_the_least_total_there_is_at_every_depth(rules, thresholds):
    plain = exhaustive(rules)
    for depth in [None, 1, 2, 3, 4, 5]:
        least = plain.least(plain.secrets, depth or math.inf)
        bench = Bench(rules, Strategy.OPTIMAL, max_depth=depth)
        alone = ExactSearch(FeedbackTable(whole_space(rules)), depth or NEVER).plan()
        assert alone.total == min(least, NEVER)
        if least == math.inf:
            with pytest.raises(InputError, match="No strategy finds every secret within"):
                bench.run()
            continue
        counts = replayed(rules, tree := bench.run())
        assert (sum(counts), tree.proved) == (least, True)
        assert max(counts) <= (depth or math.inf)


@pytest.mark.parametrize("rules", GAMES)
def test_a_limit_is_beaten_only_if_it_can_be(rules, thresholds):
    plain, table = exhaustive(rules), FeedbackTable(whole_space(rules))
    least, search = plain.least(plain.secrets), ExactSearch(table)
    for limit in range(least - 6, least + 1):
        for plan in search.plan(limit), ExactSearch(table).plan(limit):
            assert plan.guesses is None
            assert limit <= plan.total <= least
    assert search.plan(least + 1).total == least


@pytest.mark.parametrize("rules", GAMES)
def test_any_opening_is_solved(rules, thresholds):
    plain = exhaustive(rules)
    for opening in random.Random(0).sample(plain.guesses, 3):
        tree = Bench(rules, Strategy.OPTIMAL, opening).run()
        assert tree.guess == opening
        assert sum(replayed(rules, tree)) == plain.after(plain.secrets, opening)


@pytest.mark.parametrize("seed", [75, 101, 179])
def test_a_narrow_search_plays_the_total_that_it_gives_however_little_room(seed, monkeypatch):
    """With these words, a group that was searched again would get another total."""
    monkeypatch.setattr(exact, "MAX_GROUPS", 5)
    every = list(map("".join, itertools.product("abcdef", repeat=4)))
    words = Vocabulary(tuple(random.Random(seed).sample(every, 300)))
    whole = whole_space(Rules(Alphabet("abcdef"), 4, repeats=True, vocabulary=words))
    plan = ExactSearch(FeedbackTable(whole), width=4).plan()
    assert unfold(whole, plan.guesses).total == plan.total


def positions(rules, count=6):
    """Groups of three or more after up to two random guesses, with the guesses."""
    whole, chance = whole_space(rules), random.Random(1)
    for turns in itertools.islice(itertools.cycle([0, 1, 1, 2, 1, 2]), count):
        group, played = whole.everything, ()
        for guess in chance.sample(range(len(whole.guesses)), turns):
            children = [c for c in whole.split(group, guess).values() if len(c) > 2]
            if children:
                group, played = chance.choice(children), (*played, guess)
        yield whole, group, played


def spelled(whole, group):
    return tuple(sorted(whole.word(guess) for guess in whole.as_guess[group]))


@pytest.mark.parametrize("rules", GAMES)
def test_no_bound_is_too_high_and_each_that_is_called_exact_is(rules, thresholds):
    plain = exhaustive(rules)
    for whole, group, played in positions(rules):
        for branch in Branching(whole, group, played, NEVER).below(
            NEVER, table=FeedbackTable(whole)
        ):
            children, slack = whole.split(group, branch.guess), 0
            for feedback, bound in zip(whole.feedbacks, branch.bounds, strict=False):
                if bound:
                    least = plain.least(spelled(whole, children[feedback]))
                    assert bound <= least
                    slack += least - bound
            total = plain.after(spelled(whole, group), whole.word(branch.guess))
            assert branch.total + slack == total


@pytest.mark.parametrize(
    "rules",
    [
        *(colour(2, 5), colour(3, 4), colour(4, 3), colour(3, 3, jots=True)),
        *(number(2, 6), number(3, 4), number(3, 5, guess_repeats=False)),
    ],
)
def test_every_guess_left_out_is_a_renaming_of_one_that_is_tried(rules, monkeypatch):
    """Some renaming and reordering that leaves the group as it is gives the same split."""
    monkeypatch.setattr(space, "SYMMETRY_SECRETS", 0)
    symbols, reply, dropped = rules.alphabet.symbols, cache(rules.reply), 0
    _, guesses = secrets_and_guesses(rules)
    for whole, group, played in positions(rules, 12):
        secrets = spelled(whole, group)
        moves = []
        for names, order in itertools.product(
            itertools.permutations(symbols), itertools.permutations(range(rules.length))
        ):
            rename = str.maketrans(symbols, "".join(names))
            moved = ["".join(code[place] for place in order).translate(rename) for code in secrets]
            if set(moved) == set(secrets):
                moves.append(moved)
        inner = whole.within(group, played)
        for seen in (whole, group, played), (inner, inner.everything, ()):
            kept = seen[0].worth_trying(*seen[1:])
            kept = np.arange(len(seen[0].guesses)) if kept is None else kept
            splits = {
                tuple(reply(secret, guess) for secret in moved)
                for guess in map(seen[0].word, kept)
                for moved in moves
            }
            for guess in guesses:
                assert tuple(reply(secret, guess) for secret in secrets) in splits
            dropped += len(guesses) - len(kept)
    assert dropped
