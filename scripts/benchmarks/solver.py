"""The solver's speed, and the strength of the computer's skills. Times are CPU times."""

import math
import sys
import time
from collections.abc import Callable, Iterator
from functools import cache, partial
from statistics import mean
from typing import Any

import numpy as np

from jotto import solver
from jotto.cli.launch import library
from jotto.engine import Position, Rules, Skill, Turn
from jotto.modes import Mode, Options
from jotto.solver.bench import strategies
from jotto.solver.candidates.codes import (
    Codes,
    Sizes,
    decode,
    every_code,
    features,
    feedback_numbers,
    group_sizes,
    tally,
)
from jotto.solver.search.space import whole_space

Row = tuple[str, str, str, bool]
Turns = tuple[Turn, ...]

HINT_BOARDS = {
    "word": (Mode.WORD, Options()),
    "word, jots": (Mode.WORD, Options(jots=True)),
    "word, 10 letters": (Mode.WORD, Options(length=10)),
    "number": (Mode.NUMBER, Options()),
    "number, 8 digits": (Mode.NUMBER, Options(length=8)),
    "colour": (Mode.COLOUR, Options()),
    "colour, 6 by 10": (Mode.COLOUR, Options(length=6, colours=10, limit=0)),
    "colour, 8 by 10": (Mode.COLOUR, Options(length=8, colours=10, limit=0)),
}
# Half of what mmstrat, a C++ program, takes.
OPTIMAL_SECONDS = {
    "7 colours": (Mode.COLOUR, Options(colours=7), 33 / 2),
    "number, no guess repeats": (Mode.NUMBER, Options(guess_repeats=False), 215 / 2),
}
HINT_GAMES = 3
SKILL_GAMES = 1000


def measure() -> Iterator[Row]:
    yield from _hints()  # First, while the peak of memory is still theirs.
    yield _grouping()
    for name, (mode, options, most) in OPTIMAL_SECONDS.items():
        seconds = _seconds(strategies.Bench(_rules(mode, options), solver.Strategy.OPTIMAL).run)
        yield f"optimal, {name}", f"{seconds:.1f} s", f"{most} s", seconds <= most


def measure_skills() -> Iterator[Row]:
    """Perfect plays every secret. The others, which play by chance, get a seeded draw."""
    for mode in Mode:
        rules = _rules(mode, Options(limit=0))
        every = [decode(rules, code) for code in whole_space(rules).secrets]
        drawn = [rules.draw(game) for game in range(SKILL_GAMES)]
        weaker = math.inf
        for skill in Skill:
            choose = cache(partial(_choose, rules))
            perfect = skill is Skill.PERFECT
            guesses = mean(
                len(
                    _play(
                        rules,
                        secret,
                        partial(choose, skill=skill, seed="" if perfect else f"{game}"),
                    )
                )
                for game, secret in enumerate(every if perfect else drawn)
            )
            target = "fewer than the skill before" if weaker < math.inf else "none"
            yield f"{mode}, {skill}", f"{guesses:.3f} guesses", target, guesses < weaker
            weaker = guesses


def _rules(mode: Mode, options: Options) -> Rules:
    return library().set_up(mode, options, own_changes=False).rules


def _choose(rules: Rules, turns: Turns, skill: Skill, seed: str) -> str | None:
    return solver.choose(Position(rules, turns), skill, seed)


def _seconds(work: Callable[[], Any], runs: int = 1) -> float:
    """Return the quickest of some runs, since other programs can only add time."""
    times = []
    for _ in range(runs):
        started = time.process_time()
        work()
        times.append(time.process_time() - started)
    return min(times)


def _play(rules: Rules, secret: str, move: Callable[[Turns], str | None]) -> Turns:
    turns: Turns = ()
    while not (turns and turns[-1].solved):
        guess = move(turns)
        assert guess is not None
        turns += (Turn(guess, rules.reply(secret, guess)),)
    return turns


def _hints() -> Iterator[Row]:
    """Time the slowest count or guess, in random games that leave the stored trees."""
    for name, (mode, options) in HINT_BOARDS.items():
        rules = _rules(mode, options)
        slowest = 0.0
        for game in range(HINT_GAMES):
            move = partial(_choose, rules, skill=Skill.NORMAL, seed=f"{game}")
            turns = _play(rules, rules.draw(game), move)
            for row in range(len(turns)):
                for hint in (solver.survey, solver.suggest):
                    slowest = max(
                        slowest, _seconds(partial(hint, Position(rules, turns[:row])), runs=3)
                    )
        yield f"slowest hint, {name}", f"{slowest * 1000:.0f} ms", "200 ms", slowest <= 0.2
    if sys.platform != "win32":
        import resource

        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        megabytes = peak / 10**6 * (1 if sys.platform == "darwin" else 1024)
        yield "peak memory of hints", f"{megabytes:.0f} MB", "200 MB", megabytes < 200


def _grouping() -> Row:
    rules = _rules(Mode.COLOUR, Options(length=5, colours=8))
    codes = every_code(len(rules.alphabet), rules.length, repeats=True)
    secrets = codes[::8]
    guesses = codes[::13]

    def ours() -> Sizes:
        both = features(rules, secrets), features(rules, guesses)
        return group_sizes(rules, *both)

    baseline = partial(_compare_and_bincount, rules, secrets, guesses)
    assert np.array_equal(ours(), baseline())
    fast, plain = (
        len(secrets) * len(guesses) / _seconds(run, 5) / 10**6 for run in (ours, baseline)
    )
    figure = f"{fast / plain:.1f} times: {fast:.0f} against {plain:.0f} million pairs a second"
    return "scoring and grouping", figure, "8 times the baseline", fast >= 8 * plain


def _compare_and_bincount(rules: Rules, secrets: Codes, guesses: Codes) -> Sizes:
    """Group in the usual NumPy way: compare each guess with all the secrets, and bincount."""
    numbers = feedback_numbers(rules.length, rules.jots)
    held, wanted = (tally(codes, len(rules.alphabet)) for codes in (secrets, guesses))
    places = np.ascontiguousarray(secrets.T)
    sizes = []
    for guess, copies in zip(guesses, wanted.T, strict=True):
        bulls = (places == guess[:, None]).sum(axis=0)
        jots = np.minimum(held, copies[:, None]).sum(axis=0, dtype=np.intp)
        sizes.append(np.bincount(rules.length * bulls + jots, minlength=numbers[-1] + 1)[numbers])
    return np.array(sizes).T
