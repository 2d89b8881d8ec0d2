"""Hints and reviews as modelled players get them, and their speed. Times are CPU times.

A modelled player knows the words that wordfreq puts at Zipf 2.3 or more, less the inflected ones,
and has never seen jotto's lists. Each guess is one of those that fits every row, the commoner the
likelier. With numbers and colours it is any code that fits.
"""

import random
import tempfile
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from statistics import mean, median

from wordfreq import zipf_frequency

from jotto import solver
from jotto.engine import Position, Rules, Turn, repeats_a_symbol
from jotto.engine.steps import Reasoning
from jotto.modes import Mode, Options, Setup
from jotto.play.aids import par_of
from jotto.play.events import Explained
from jotto.play.game import GameActivity
from jotto.play.library import Library
from jotto.play.puzzle import rated_puzzle
from jotto.play.rated import Ladder
from jotto.records import GameRecord, Origin, Summary
from jotto.teach.review.verdicts import FAIR_SKILL, review_game
from jotto.words.contents import GuessOnlyReason

Row = tuple[str, str, str, bool]

LIBRARY = Library(Path(tempfile.gettempdir(), "jotto-benchmark-has-no-dictionaries"))
LEAST_ZIPF = 2.3
GAMES = 100
ASKED = 3
"""How often the player asks after each row."""
RATED_PUZZLES = 40
BOARDS = {
    "word": (Mode.WORD, Options(), GAMES, 100),
    "number": (Mode.NUMBER, Options(), GAMES, 100),
    "colour": (Mode.COLOUR, Options(), GAMES, 100),
    "colour, 8 by 10": (Mode.COLOUR, Options(length=8, colours=10, limit=0), 3, 500),
}
"""With the number of games, and the target in milliseconds."""


def measure() -> Iterator[Row]:
    for name, (mode, options, count, most) in BOARDS.items():
        games = list(modelled_games(LIBRARY.set_up(mode, options), count))
        asked = [each for game in games for each in _hints(game)]
        times = [1000 * seconds for *_, seconds in asked]
        figure = f"median {median(times):.0f} ms, worst of {len(times):,} {max(times):.0f} ms"
        yield f"hint, {name}", figure, f"{most} ms", max(times) < most
        longest = max(len(" ".join(hint.lines).split()) for *_, hint, _ in asked)
        yield f"longest hint, {name}", f"{longest} words", "60", longest <= 60
        if mode is Mode.WORD:
            yield _usefulness([hint for row, turn, hint, _ in asked if row > 1 and not turn])
            yield from _fairness(games)
    yield from map(_rated, Mode)


def modelled_games(setup: Setup, count: int, careless: float = 0) -> Iterator[GameRecord]:
    """Yield games by a modelled player.

    A `careless` share of the guesses heed only the last row.
    """
    rules = setup.rules
    for seed in range(count):
        chance = random.Random(seed)
        secret = rules.draw(f"coaching {seed}")
        turns: list[Turn] = []
        while not (turns and turns[-1].solved) and len(turns) != rules.limit:
            heeded = turns[-1:] if chance.random() < careless else turns
            played = {turn.guess for turn in turns}
            guess = _think_of(rules, heeded, chance, played) or secret
            turns.append(Turn(guess, rules.reply(secret, guess)))
        yield GameRecord(setup=setup, secret=secret, turns=tuple(turns))


def _think_of(rules: Rules, turns: Sequence[Turn], chance: random.Random, played: set[str]) -> str:
    if not rules.vocabulary:
        codes = [c for c in solver.some_codes(Position(rules, tuple(turns))) if c not in played]
        return chance.choice(codes)
    known = _known_words(rules.length)
    fit = [word for word in known if word not in played and not rules.disagreements(word, turns)]
    return chance.choices(fit, [known[word] ** 2 for word in fit])[0] if fit else ""


@cache
def _known_words(length: int) -> dict[str, float]:
    words = LIBRARY.open(Options()).words(length)
    unfit = {*words.blocked, *words.others[GuessOnlyReason.INFLECTED]}
    plain = (word for word in sorted(words) if word not in unfit and not repeats_a_symbol(word))
    return {word: zipf for word in plain if (zipf := zipf_frequency(word, "en")) >= LEAST_ZIPF}


def _hints(game: GameRecord) -> Iterator[tuple[int, int, Reasoning, float]]:
    """Yield the row, which asking it is, the hint and its seconds.

    The player remembers the answers.
    """
    activity = GameActivity(replace(game, turns=()), LIBRARY)
    for row, turn in enumerate(game.turns[:-1], 1):
        activity = activity.answer(turn.guess).state
        for asking in range(ASKED):
            why = next(command for command in activity.commands if command.name == ":why")
            start = time.process_time()
            activity, (event,) = why.run("")
            assert isinstance(event, Explained)
            yield row, asking, event.reasoning, time.process_time() - start


def _usefulness(hints: Sequence[Reasoning]) -> Row:
    """Useful is a letter's being in, out or in a place, by advice or by more than a single row."""

    def is_useful(hint: Reasoning) -> bool:
        rows = {row for step in hint.steps for row in step.rows}
        return bool(hint.advice) or len(rows) > 1 or any(step.dictionary for step in hint.steps)

    share = mean(map(is_useful, hints))
    figure = f"{share:.1%} of {len(hints)} positions"
    return "first :why says something of a letter", figure, "90%", share >= 0.9


def _fairness(games: Sequence[GameRecord]) -> Iterator[Row]:
    """Measure how often a guess that fitted the rows is called weak, which would be unfair."""
    skills: dict[bool, list[int]] = {True: [], False: []}
    for game in games:
        words = game.setup.rules.vocabulary
        for each in review_game(game, LIBRARY).turns[1:]:
            skills[bool(words and each.turn.guess in words.secrets)].append(each.skill)
    listed, unlisted = (mean(s < FAIR_SKILL for s in skills[key]) for key in (True, False))
    figure = f"{unlisted:.1%} of {len(skills[False])}; of {len(skills[True])} listed, {listed:.1%}"
    yield (
        "unlisted guesses that are called weak",
        figure,
        "as for listed",
        unlisted <= listed + 0.02,
    )
    share = mean(game.guesses <= (par_of(game, LIBRARY) or 0) for game in games)
    yield "games within their secret's par", f"{share:.0%}", "50%", share >= 0.5


def _rated(mode: Mode) -> Row:
    """Time rated puzzles for a player who solves four in five, and so meets every grade."""
    setup = LIBRARY.set_up(mode, Options())
    ladder = Ladder(())
    times = []
    gaps = []
    for played in range(RATED_PUZZLES):
        start = time.process_time()
        puzzle = rated_puzzle(LIBRARY, setup, ladder)
        times.append(time.process_time() - start)
        gaps.append(abs(puzzle.difficulty - ladder.rating))
        outcome = "gave-up" if played % 5 == 4 else "solved"
        result = Summary.of(puzzle)._replace(outcome=outcome, guesses=1, origin=Origin.RATED)
        ladder = ladder.after(result)
    figure = f"median {median(times):.2f} s, worst {max(times):.2f} s, up to {ladder.rating}"
    figure += f", a median of {median(gaps):.0f} points from the rating"
    return f"rated puzzle, {mode}", figure, "1 s", max(times) < 1
