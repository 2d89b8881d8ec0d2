import random
from collections import Counter
from dataclasses import replace
from functools import cache
from statistics import median

import pytest
from hypothesis import given, settings

from jotto.cli.launch import library
from jotto.deduction.everyday import Everyday
from jotto.deduction.suggesting import par_for
from jotto.engine import Pool, Vocabulary
from jotto.solver import suggest
from jotto.solver.search import next_guess
from jotto.teach.review.ratings import oversight
from jotto.teach.review.ratings import rate_turns as rated
from tests.helpers import setup
from tests.solver.exhaustive import Exhaustive
from tests.solver.games import at, colour, fitting, number, play, played, positions, told, word


def rate_turns(position, secret):
    words = position.rules.vocabulary
    return rated(
        position, secret, words and Everyday(position.rules, words.secrets + words.familiar)
    )


@settings(max_examples=15)
@given(positions(honest=False))
def test_counts_and_contradictions_are_exact(position):
    rules, turns = position
    for row, entry in enumerate(rate_turns(at(rules, turns), rules.draw(1))):
        assert entry.before == len(fitting(rules, turns[:row]))
        assert entry.after == len(fitting(rules, turns[: row + 1]))
        assert entry.contradicts == tuple(
            earlier + 1
            for earlier in range(row)
            if not fitting(rules, [turns[earlier]], [entry.turn.guess])
        )
        assert 0 <= entry.skill <= 100
        assert entry.luck is None or 0 <= entry.luck <= 100


def test_the_solvers_own_game_rates_100():
    rules = number()
    turns = play(rules, "8615", lambda turns: suggest(at(rules, turns)).guess)
    assert [(entry.choice, entry.skill) for entry in rate_turns(at(rules, turns), "8615")] == [
        (turn.guess, 100) for turn in turns
    ]


def first(rules, secret, guess):
    return rate_turns(at(rules, played(rules, secret, guess)), secret)[0]


def test_equally_good_guesses_rate_the_same_on_any_board():
    assert first(colour(), "rbgy", "rrrb").skill == first(colour(), "pppp", "oyoo").skill < 100
    large = colour(6, 10)
    ours, theirs = (first(large, "rbgypo", guess) for guess in ("rrrbbg", "tmtmtw"))
    assert ours.skill == theirs.skill < 100


@pytest.mark.parametrize(
    ("rules", "secret", "earlier"),
    [
        (colour(3, 3), "rbb", []),
        (colour(3, 4), "rbb", ["ggr"]),
        (number(3, 5), "301", ["012"]),
        (number(3, 5, guess_repeats=False), "301", ["012"]),
        (number(2, 5, jots=True), "30", []),
    ],
)
def test_a_rating_is_what_the_guess_loses_under_perfect_play(rules, secret, earlier):
    plain, turns = Exhaustive(rules), played(rules, secret, *earlier)
    left = fitting(rules, turns, plain.secrets)
    for guess in plain.guesses:
        entry = rate_turns(at(rules, turns + played(rules, secret, guess)), secret)[-1]
        lost = plain.after(left, guess) - plain.least(left)
        assert entry.cost == pytest.approx(lost / len(left)), guess
        assert entry.skill == 100 * (len(left) - lost) // len(left), guess


@pytest.mark.parametrize(
    ("rules", "secret", "opening", "lost"),
    [
        (colour(), "rbgy", "opgy", 5673 - 5625),
        (colour(), "rbgy", "ogyo", 0),
        (number(), "8615", "7479", 26614 - 26254),
    ],
)
def test_an_opening_is_rated_by_its_proved_total(rules, secret, opening, lost):
    entry = first(rules, secret, opening)
    assert entry.cost == pytest.approx(lost / rules.secret_count)
    assert (entry.skill == 100) == (not lost)


def test_a_rating_that_runs_out_of_work_is_estimated(monkeypatch):
    position = at(colour(), played(colour(), "pyoo", "rrbg", "ppyy"))
    exact = rate_turns(position, "pyoo")[-1]
    monkeypatch.setattr(next_guess, "WORK", 0)
    estimated = rate_turns(position, "pyoo")[-1]
    assert exact.cost != estimated.cost == pytest.approx(exact.cost, abs=0.2)


def test_skill_ignores_the_feedback_and_luck_is_all_about_it():
    lucky, usual, unlucky = (first(colour(), s, "rrrr") for s in ("rrrr", "rbbb", "bbbb"))
    assert lucky.skill == usual.skill == unlucky.skill < first(colour(), "bbbb", "rrbb").skill
    # 625 of the 1,296 secrets have no red, and 500 have one.
    assert (lucky.luck, usual.luck, unlucky.luck) == (100, 68, 24)


def test_a_guess_that_can_tell_nothing_has_no_skill_and_no_luck():
    last = rate_turns(at(colour(), told(("rrbb", 0, 0), ("rbrb", 0, 0))), "gggg")[-1]
    assert (last.before, last.after, last.contradicts) == (256, 256, (1,))
    assert (last.skill, last.luck) == (0, None)


def test_a_secret_that_is_no_everyday_word_is_counted_over_the_dictionary():
    rows = rate_turns(
        at(word(), played(word(), "bight", "light", "night", "sight", "dight", "wight", "bight")),
        "bight",
    )
    assert all(row.widened for row in rows)
    assert [row.after for row in rows[:-1]] == [row.before for row in rows[1:]]
    assert rows[-1].before == 1


@settings(max_examples=15)
@given(positions())
def test_prospects_and_what_is_left_are_exact(position):
    rules, turns = position
    for row, entry in enumerate(rate_turns(at(rules, turns), rules.draw(1))):
        before, after = fitting(rules, turns[:row]), fitting(rules, turns[: row + 1])
        assert list(entry.left) == after or len(after) > len(entry.left) == 300
        for guess, found in (
            (entry.turn.guess, entry.prospects),
            (entry.choice, entry.choice_prospects),
        ):
            sizes = Counter(rules.reply(code, guess) for code in before if code != guess).values()
            assert found.can_win == (guess in before)
            assert found.worst == max(sizes, default=0)
            assert found.mean == pytest.approx(sum(size**2 for size in sizes) / len(before))
        assert (entry.cost > 0) == (entry.skill < 100)


def test_blocked_and_banned_words_are_counted_but_not_named():
    position = at(word(), played(word(), "dight", "light"), Pool.DICTIONARY, banned=["wight"])
    (entry,) = rate_turns(position, "dight")
    assert (entry.after, entry.left) == (5, ("night", "sight", "dight"))


def test_a_common_word_is_as_good_as_the_solvers_where_a_person_chose():
    rare = frozenset({"crabs", "crews", "crimp", "crumb", "crown", "crazy"})
    rules = word(vocabulary=Vocabulary(("crane", "mould"), rare))
    (entry,) = rate_turns(at(rules, played(rules, "crane", "mould"), Pool.DICTIONARY), "crane")
    assert (entry.before, entry.choice) == (2, "mould")
    assert (entry.skill, entry.cost) == (100, 0)


def test_a_probe_is_worth_nothing_in_the_last_row():
    def skill(limit):
        rules = number(limit=limit)
        return rate_turns(at(rules, played(rules, "8615", "0123", "4567")), "8615")[-1].skill

    assert skill(2) == 0 < 85 < skill(None)


def test_an_oversight_is_the_plainest_fact_against_the_guess():
    position = at(number(), played(number(), "8615", "0234", "1567"))
    found = oversight(position, "1862")
    assert (found.fact.symbol, found.fact.most, found.rows) == ("2", 0, (1,))
    assert oversight(position, "8615") is None


@settings(max_examples=40)
@given(positions())
def test_an_oversight_is_true_of_every_candidate_and_false_of_the_guess(position):
    rules, turns = position
    guess = rules.draw(2)
    if found := oversight(at(rules, turns), guess):
        assert not found.fact.holds_of(guess)
        cited = [turns[row - 1] for row in found.rows]
        assert all(map(found.fact.holds_of, fitting(rules, cited)))


@pytest.mark.parametrize(("rules", "secret"), [(colour(), "rrby"), (number(3), "907")])
def test_par_is_what_careful_games_usually_take_on_that_secret(rules, secret):
    chance, taken = random.Random(1), []
    for _ in range(60):
        left, turns = fitting(rules, []), []
        while not (turns and turns[-1].solved):
            turns += played(rules, secret, chance.choice(left))
            left = [code for code in left if not rules.disagreements(code, turns[-1:])]
        taken.append(len(turns))
    assert abs(par_for(rules, secret, None) - median(taken)) <= 1


def test_par_differs_by_secret_is_never_under_three_and_is_the_same_everywhere():
    english = setup("word")
    words = library().everyday(english)
    pars = [par_for(english.rules, secret, words) for secret in ("react", "bulky", "waste")]
    assert pars == [5, 4, 5]
    assert par_for(number(1, 2), "0", None) == 3


def test_par_of_a_board_too_large_to_list():
    assert 3 <= par_for(colour(5, 10), "rbgyp", None) < 10


def least_guesses(rules, secrets, guesses):
    """Return a function that gives the least total of guesses after a first one."""
    replies = {guess: {s: rules.reply(s, guess) for s in secrets} for guess in guesses}

    def groups(left, row):
        parts = {}
        for secret in left:
            if row[secret].bulls < rules.length:
                parts.setdefault(row[secret], []).append(secret)
        return frozenset(map(tuple, parts.values()))

    distinct = list({tuple(row.values()): row for row in replies.values()}.values())

    @cache
    def least(left):
        if len(left) < 3:
            return 2 * len(left) - 1
        splits = {groups(left, row) for row in distinct} - {frozenset([left])}
        return len(left) + min(sum(map(least, split)) for split in splits)

    def after(guess):
        row = {secret: rules.reply(secret, guess) for secret in secrets}
        return len(secrets) + sum(map(least, groups(secrets, row)))

    return after, least(tuple(secrets))


@pytest.mark.slow
@pytest.mark.parametrize("mode", ["word", "number", "colour"])
def test_with_eight_left_a_cost_is_what_an_exact_search_of_the_listed_words_loses(mode):
    game = setup(mode, limit=0)
    rules, everyday, checked = game.rules, library().everyday(game), 0
    guesses = everyday.words if everyday else fitting(replace(rules, repeats=True), [])
    for seed in range(12):
        chance, secret = random.Random(seed), rules.draw(seed)
        turns, left = [], list(everyday.words) if everyday else fitting(rules, [])
        while len(left) > 8:
            turns += played(rules, secret, chance.choice([x for x in left if x != secret]))
            left = [code for code in left if not rules.disagreements(code, turns[-1:])]
        careless = [chance.choice(guesses), chance.choice(left)][seed % 3 == 0]
        rows = rated(at(rules, turns + played(rules, secret, careless)), secret, everyday)
        listed = rows[-2].left
        assert sorted(listed) == sorted(left)
        after, least = least_guesses(rules, listed, guesses)
        assert rows[-1].cost == pytest.approx((after(careless) - least) / len(listed))
        checked += rows[-1].cost > 0
    assert checked > 3
