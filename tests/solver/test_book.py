"""Every stored strategy, replayed with the plain scorer, and the advice that follows them."""

import gzip
import json
import random
import string
import sys
from collections import defaultdict
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

from jotto.engine import Alphabet, Rules, Skill, Vocabulary
from jotto.solver import Strategy, choose, suggest
from jotto.solver.bench.strategies import Bench
from jotto.solver.search import book
from jotto.teach.review.ratings import rate_turns
from scripts import build_trees
from tests.helpers import setup
from tests.solver.exhaustive import replayed, secrets_and_guesses
from tests.solver.games import at, colour, number, play, played

DATA = Path(book.__file__).with_name("data")
# The total, the worst case and whether the total is proved least.
STORED = {
    "3x10-guess-repeats": (3575, 7, True),
    "4x6-guess-repeats": (1435, 5, True),
    "4x6-repeats": (5625, 6, True),
    "4x6-repeats-from-0000": (6318, 7, True),
    "4x6-repeats-from-0001": (5791, 6, True),
    "4x6-repeats-from-0011": (5702, 6, True),
    "4x6-repeats-from-0123": (5673, 6, True),
    "4x6-repeats-within-5": (5626, 5, True),
    "4x7-repeats": (11228, 6, True),
    "4x8-repeats": (20471, 7, True),
    "4x9-repeats": (34666, 8, True),
    "4x10-distinct": (26274, 7, True),
    "4x10-guess-repeats": (26254, 7, True),
    "4x10-guess-repeats-from-0000": (29663, 8, True),
    "4x10-guess-repeats-from-0001": (27551, 7, True),
    "4x10-guess-repeats-from-0011": (27565, 7, True),
    "4x10-guess-repeats-from-0012": (26614, 8, True),
    "4x10-repeats": (55632, 8, True),
    "5x5-repeats": (13496, 6, True),
    "5x6-repeats": (36721, 7, True),
    "5x7-repeats": (85650, 7, False),
    "5x8-repeats": (178450, 8, False),
    "5x8-repeats-within-7": (178554, 7, False),
    "5x10-guess-repeats": (171739, 8, False),
    "6x6-repeats": (241347, 7, False),
    "words-b70b11dc967173ce-guess-repeats": (5178, 6, True),
    "words-c68ad49abdb00c36-guess-repeats": (5191, 6, True),
}


def guesses_needed(rules, node, secrets, legal, turn=1):
    """Where the tree ends, at most two secrets may be left, which are tried in turn."""
    if node is None:
        assert len(secrets) <= 2
        return list(range(turn, turn + len(secrets)))
    assert node["guess"] in legal
    groups = defaultdict(list)
    for secret in secrets:
        groups["{0.bulls},{0.cows}".format(rules.reply(secret, node["guess"]))].append(secret)
    counts = [turn] * len(groups.pop(f"{rules.length},0", []))
    for reply, group in groups.items():
        counts += guesses_needed(rules, node["replies"].get(reply), group, legal, turn + 1)
    return counts


@cache
def benches():
    return {build_trees.file_name(bench): bench for bench in build_trees.benches()}


def test_every_stored_strategy_is_listed_here_and_can_be_built_again():
    names = {f"{name}.json.gz" for name in STORED}
    assert names == {path.name for path in DATA.iterdir()} == set(benches())


@pytest.mark.slow
@pytest.mark.parametrize("name", STORED)
def test_a_stored_strategy_finds_every_secret_in_its_total(name):
    bench = benches()[f"{name}.json.gz"]
    contents = json.loads(gzip.decompress((DATA / f"{name}.json.gz").read_bytes()))
    secrets, guesses = secrets_and_guesses(bench.rules)
    counts = guesses_needed(bench.rules, contents["tree"], secrets, set(guesses))
    assert len(counts) == len(secrets)
    assert (sum(counts), max(counts), contents["proved"]) == STORED[name]
    tree = Bench(bench.rules, Strategy.BEST, bench.opening, bench.max_depth).run()
    assert (tree.total, tree.worst, tree.proved) == STORED[name]


def test_the_script_builds_a_stored_strategy_again(tmp_path, monkeypatch):
    arguments = ["4x6-guess", "--into", str(tmp_path / "trees"), "--jobs", "1"]
    monkeypatch.setattr(sys, "argv", ["build_trees.py", *arguments])
    build_trees.main()
    [built] = (tmp_path / "trees").iterdir()
    assert gzip.decompress(built.read_bytes()) == gzip.decompress((DATA / built.name).read_bytes())


@pytest.mark.slow
@pytest.mark.parametrize(
    ("mode", "total"),
    [("colour", 5625), ("word", 5191), pytest.param("number", 26254, marks=pytest.mark.slow)],
)
def test_the_perfect_computer_takes_the_least_total_in_a_default_game(mode, total):
    rules = setup(mode).rules
    move = cache(lambda turns: choose(at(rules, turns), Skill.PERFECT, seed=""))
    secrets, _ = secrets_and_guesses(rules)
    games = [play(rules, secret, lambda turns: move(tuple(turns))) for secret in secrets]
    assert sum(map(len, games)) == total


@pytest.mark.parametrize("mode", ["word", "number", "colour"])
def test_hints_and_reviews_name_the_stored_guess(mode):
    rules = setup(mode).rules
    secret, tree = rules.draw(3), Bench(rules, Strategy.BEST).run()
    turns = play(rules, secret, lambda turns: suggest(at(rules, turns)).guess)
    assert [len(turns)] == replayed(rules, tree, [secret])
    for row in rate_turns(at(rules, turns), secret):
        assert (row.choice, row.skill) == (row.turn.guess, 100)


@pytest.mark.parametrize("rules", [colour(), number()])
def test_every_opening_of_pegs_or_digits_has_a_stored_sequel(rules):
    chance = random.Random(0)
    for pattern in "aaaa", "abaa", "abba", "abcb", "abcd":
        symbols = "".join(chance.sample(rules.alphabet.symbols, 4))
        opening = pattern.translate(str.maketrans("abcd", symbols))
        tree = Bench(rules, Strategy.BEST, opening).run()
        assert (tree.guess, tree.proved) == (opening, True)
        secret = next(s for s in map(rules.draw, range(99)) if rules.reply(s, opening).jots == 1)
        turns = played(rules, secret, opening)
        assert suggest(at(rules, turns)).guess == tree.branches[turns[0].feedback].guess


@pytest.mark.slow
def test_a_limit_is_kept_where_a_stored_strategy_can_keep_it():
    rules = colour(limit=5)
    move = cache(lambda turns: suggest(at(rules, turns)).guess)
    games = [
        play(rules, s, lambda turns: move(tuple(turns))) for s in secrets_and_guesses(rules)[0]
    ]
    assert max(map(len, games)) == 5


def test_a_strategy_for_words_serves_only_those_very_words():
    rules = setup("word").rules
    secrets, familiar, guesses = (
        getattr(rules.vocabulary, n) for n in ("secrets", "familiar", "guesses")
    )

    def opening(secrets=secrets, familiar=familiar, blocked=(), **changes):
        words = Vocabulary(secrets, guesses, familiar, frozenset(blocked))
        return book.follow(replace(rules, vocabulary=words, **changes), [])

    assert opening() == opening(secrets[::-1]) == "trace"
    assert opening(secrets[:-1]) is None
    assert opening((*secrets, familiar[0])) is None
    assert opening(familiar=familiar[:-1]) is None
    assert opening(blocked=[secrets[0]]) is None
    assert opening(jots=True) is None
    assert opening(guess_repeats=False) is None


def test_rare_words_are_guessed_only_when_asked_for_and_blocked_ones_never():
    secrets = "bake", "cake", "fake", "lake", "make"
    words = Vocabulary(secrets, frozenset(["bclf", "bcxx"]), blocked=frozenset(["bclf"]))
    rules = Rules(Alphabet(string.ascii_lowercase), 4, repeats=True, vocabulary=words)
    plain, rare = (Bench(rules, Strategy.OPTIMAL, rare_words=b).run() for b in (False, True))
    assert (plain.total, rare.total) == (15, 13)
    assert "bclf" not in json.dumps(rare.as_json(rules))


def test_a_banned_word_is_not_taken_from_the_book():
    assert suggest(at(setup("word").rules, [], banned=["trace"])).guess != "trace"
