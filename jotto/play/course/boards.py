"""The small games that exercises are set in, and how their rows are drawn."""

import random
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, wraps
from itertools import permutations, product
from typing import Self, TypeVar

from jotto.engine import JottoError, Level, Rules, Turn, score
from jotto.modes import Mode, Options, Setup
from jotto.play.course.lesson import Exercise
from jotto.play.course.wording import Wording
from jotto.play.library import Library

MOST_DRAWS = 5_000

Game = tuple[Mode, Options]
THREE_DIGITS: Game = Mode.NUMBER, Options(length=3)
FOUR_DIGITS: Game = Mode.NUMBER, Options(length=4, guess_repeats=False)
COLOURS: Game = Mode.COLOUR, Options(limit=0)
DIFFERENT_COLOURS: Game = Mode.COLOUR, Options(limit=0, repeats=False)
WORDS: Game = Mode.WORD, Options(level=Level.EASY)

Maker = Callable[[random.Random, Library], Exercise]
Item = TypeVar("Item")


def secrets(rules: Rules) -> Sequence[str]:
    if rules.vocabulary:
        return rules.vocabulary.secrets
    symbols, length = rules.alphabet.symbols, rules.length
    codes = product(symbols, repeat=length) if rules.repeats else permutations(symbols, length)
    return tuple(map("".join, codes))


@dataclass(frozen=True)
class Board:
    setup: Setup
    turns: tuple[Turn, ...] = ()

    @classmethod
    def played(cls, setup: Setup, secret: str, guesses: Sequence[str]) -> Self:
        require(secret not in guesses and len(set(guesses)) == len(guesses))
        return cls(setup, tuple(Turn(guess, score(secret, guess)) for guess in guesses))

    @property
    def rules(self) -> Rules:
        return self.setup.rules

    @property
    def say(self) -> Wording:
        return Wording(self.rules)

    @cached_property
    def candidates(self) -> tuple[str, ...]:
        """The secrets that fit every row. In a word game, only the common ones."""
        return tuple(
            code
            for code in secrets(self.rules)
            if all(score(code, guess) == feedback for guess, feedback in self.turns)
        )

    @property
    def always_in(self) -> set[str]:
        return set(self.rules.alphabet.symbols).intersection(*self.candidates)

    @property
    def always_out(self) -> set[str]:
        return set(self.rules.alphabet.symbols).difference(*self.candidates)

    def row_of(self, guess: str) -> int:
        return [turn.guess for turn in self.turns].index(guess) + 1

    def row(self, guess: str) -> str:
        """For example "row 2 (4567)"."""
        return f"row {self.row_of(guess)} ({self.say.code(guess)})"


class UnsuitableError(Exception):
    """What was drawn would not teach the lesson."""


def require(condition: object) -> None:
    if not condition:
        raise UnsuitableError


def pick(rng: random.Random, items: Iterable[Item]) -> Item:
    require(found := list(items))
    return rng.choice(found)


def shuffled(rng: random.Random, items: Sequence[Item]) -> list[Item]:
    return rng.sample(items, len(items))


def mixed(rng: random.Random, symbols: Sequence[str]) -> str:
    return "".join(shuffled(rng, symbols))


def redrawn(game: Game) -> Callable[[Callable[[random.Random, Setup], Exercise]], Maker]:
    """Make exercises in this game, drawing again until one has all that it requires."""

    def decorate(draw: Callable[[random.Random, Setup], Exercise]) -> Maker:
        @wraps(draw)
        def make(rng: random.Random, library: Library) -> Exercise:
            setup = library.set_up(*game, own_changes=False)
            for _ in range(MOST_DRAWS):
                with suppress(UnsuitableError):
                    return draw(rng, setup)
            raise JottoError(f"No exercise could be made for this lesson in {setup.title}.")

        return make

    return decorate
