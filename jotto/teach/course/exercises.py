"""What lessons are made of: the small games that they draw, their questions, and the answers."""

import random
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, wraps
from itertools import permutations, product
from typing import NamedTuple, Self, TypeVar

from jotto.deduction.findings import Voice
from jotto.engine import (
    Feedback,
    JottoError,
    Level,
    Reason,
    RefusedError,
    Rules,
    Turn,
    repeats_a_symbol,
    score,
)
from jotto.english import NUMBERS, ORDINALS, bulls_and_cows, listed, sentences
from jotto.modes import Mode, Options, Setup
from jotto.play.library import Library


class Judgement(NamedTuple):
    right: bool
    explanation: str
    """Why it is right, or why this wrong answer is wrong."""


class Exercise(NamedTuple):
    """One question of a lesson, with a way to mark an answer to it."""

    setup: Setup
    turns: tuple[Turn, ...]
    question: str
    answer: str
    """One right answer, as it would be typed."""
    judge: Callable[[str], Judgement]
    """Raises RefusedError for a line that is no answer at all."""
    choices: tuple[str, ...] = ()


class Lesson(NamedTuple):
    name: str
    title: str
    goal: str
    text: tuple[str, ...]
    """The idea and a worked example, in a few short paragraphs."""
    make: Callable[[random.Random, Library], Exercise]
    exercises: int = 3
    """How many must be answered rightly."""


MOST_DRAWS = 5_000

GameKind = tuple[Mode, Options]
THREE_DIGITS: GameKind = Mode.NUMBER, Options(length=3)
FOUR_DIGITS: GameKind = Mode.NUMBER, Options(length=4, guess_repeats=False)
COLOURS: GameKind = Mode.COLOUR, Options(limit=0)
DIFFERENT_COLOURS: GameKind = Mode.COLOUR, Options(limit=0, repeats=False)
WORDS: GameKind = Mode.WORD, Options(level=Level.EASY)

Maker = Callable[[random.Random, Library], Exercise]
Item = TypeVar("Item")


def secrets(rules: Rules) -> Sequence[str]:
    if rules.vocabulary:
        return rules.vocabulary.secrets
    symbols = rules.alphabet.symbols
    length = rules.length
    codes = product(symbols, repeat=length) if rules.repeats else permutations(symbols, length)
    return tuple(map("".join, codes))


@dataclass(frozen=True)
class Scenario:
    """The rules and the rows that an exercise shows."""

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
    def say(self) -> Voice:
        return Voice(self.rules)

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
        """Name a guess's row: "row 2 (4567)"."""
        return f"row {self.row_of(guess)} ({self.say.code(guess)})"


class UnsuitableError(Exception):
    """What was drawn would not teach the lesson."""


def require(condition: object) -> None:
    """Give up on this draw of an exercise unless a condition holds."""
    if not condition:
        raise UnsuitableError


def pick(rng: random.Random, items: Iterable[Item]) -> Item:
    found = list(items)
    require(found)
    return rng.choice(found)


def shuffled(rng: random.Random, items: Sequence[Item]) -> list[Item]:
    return rng.sample(items, len(items))


def mixed(rng: random.Random, symbols: Sequence[str]) -> str:
    return "".join(shuffled(rng, symbols))


def redrawn(game: GameKind) -> Callable[[Callable[[random.Random, Setup], Exercise]], Maker]:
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


# The kinds of question that several lessons ask.
#
# Each takes the `reason` for its right answer, which ends by giving that answer. A wrong answer is
# told its own fault first, and then the reason.


def ask(
    board: Scenario,
    question: str,
    answer: str,
    reason: str,
    fault: Callable[[str], str],
    choices: Iterable[str] = (),
) -> Exercise:
    """Make an exercise. `fault` says what is wrong with a typed line, or nothing if it is right."""

    def judge(text: str) -> Judgement:
        wrong = fault(text)
        return Judgement(not wrong, sentences(wrong, reason))

    return Exercise(board.setup, board.turns, question, answer, judge, tuple(choices))


def ask_symbols(
    board: Scenario,
    question: str,
    answer: Sequence[str],
    reason: str,
    objection: Callable[[str], str],
    among: Sequence[str] = (),
) -> Exercise:
    """Ask for some symbols.

    `objection` says why a symbol does not belong in the answer. One that is not `among` the choices
    is refused.
    """
    say = board.say

    def fault(text: str) -> str:
        typed = read_symbols(board.rules, text)
        if among and not set(typed) <= set(among):
            raise RefusedError(Reason.SYMBOL, f"Choose from {say.names(dict.fromkeys(among))}.")
        if len(typed) > len(answer) == 1:
            raise RefusedError(Reason.LENGTH, f"Type just one {say.noun}.")
        extra = [symbol for symbol in typed if symbol not in answer]
        missing = [symbol for symbol in answer if symbol not in typed]
        if extra:
            return objection(extra[0])
        return f"you missed {say.names(missing)}" if missing else ""

    return ask(board, question, " ".join(map(say.name, answer)), reason, fault)


def ask_places(
    board: Scenario,
    question: str,
    answer: Sequence[int],
    reason: str,
    objection: Callable[[int], str],
) -> Exercise:
    """Ask for some places. They count from 0 here, and from 1 for the learner."""

    def fault(text: str) -> str:
        typed = read_places(board.rules, text)
        if len(typed) > len(answer) == 1:
            raise RefusedError(Reason.LENGTH, "Type just one place.")
        if extra := typed.difference(answer):
            return objection(min(extra))
        missing = [ORDINALS[place] for place in answer if place not in typed]
        return f"you missed the {listed(missing)} place" if missing else ""

    return ask(board, question, " ".join(str(place + 1) for place in answer), reason, fault)


def ask_count(
    board: Scenario, question: str, answer: int, reason: str, objections: Mapping[int, str]
) -> Exercise:
    """Ask for a number.

    `objections` has every count that may be typed, from 0 up. The answer's is not used.
    """

    def fault(text: str) -> str:
        count = read_count(text, max(objections))
        return "" if count == answer else objections[count]

    return ask(board, question, str(answer), reason, fault)


def ask_code(board: Scenario, question: str, answer: str, reason: str) -> Exercise:
    """Ask for the secret. It is the only one that fits, so any other code that fits is no word."""
    rules = board.rules
    say = board.say

    def fault(text: str) -> str:
        code = rules.read_code(text)
        if not rules.repeats and repeats_a_symbol(code):
            return f"the secret never has the same {say.noun} twice"
        if wrong := rules.disagreements(code, board.turns):
            row = min(wrong)
            would = f"row {row} would score {bulls_and_cows(*wrong[row])}"
            did = bulls_and_cows(*board.turns[row - 1].feedback)
            return f"if the secret were {say.code(code)}, {would}. But it scored {did}"
        return "" if code == answer else f"{say.code(code)} fits, but it is not in the dictionary"

    return ask(board, question, say.code(answer), reason, fault)


def could_be(board: Scenario, test: Callable[[str], bool]) -> str:
    """Name a code that fits the rows and passes a test, to show that something is unproved."""
    return f"the secret could be {board.say.code(next(filter(test, board.candidates)))}"


def need_not_be_in(board: Scenario, symbol: str) -> str:
    name = board.say.name(symbol)
    if why := _scored_nothing(board, symbol):
        return f"{name} is out, because {why}"
    example = could_be(board, lambda code: symbol not in code)
    return f"{name} does not have to be in: {example}, which has no {name}"


def need_not_be_out(board: Scenario, symbol: str) -> str:
    name = board.say.name(symbol)
    example = could_be(board, lambda code: symbol in code)
    return f"you cannot cross out {name}: {example}, which has {name} in it"


def _scored_nothing(board: Scenario, symbol: str) -> str:
    guesses = [guess for guess, feedback in board.turns if symbol in guess and not feedback.jots]
    return f"{board.row(guesses[0])} scored nothing" if guesses else ""


def no_bull_at(board: Scenario, symbol: str, place: int) -> str:
    """Say why a symbol cannot go in a place where a row with no bulls has it."""
    guess = next(g for g, feedback in board.turns if g[place] == symbol and not feedback.bulls)
    name = board.say.name(symbol)
    ordinal = ORDINALS[place]
    return f"{name} cannot go {ordinal}: row {board.row_of(guess)} has it there, with no bulls"


FILLERS = frozenset({"and", "or", "the", "place", "places", "peg", "pegs"})
NOTHING = ("none", "nothing")
COUNTS = {
    **dict.fromkeys(("zero", "neither", *NOTHING), 0),
    "both": 2,
    **{word: count for count, word in enumerate(NUMBERS)},
    **{str(count): count for count in range(10)},
}


def _words(text: str) -> list[str]:
    """Split an answer into words. Each digit counts as one, so that "12" is "1 2"."""
    return [word for word in re.findall(r"\d|[^\W\d]+", text.lower()) if word not in FILLERS]


def read_symbols(rules: Rules, text: str) -> str:
    """Read typed symbols, each once and in the order typed. "none" is no symbol at all."""
    words = re.findall(r'[^\s,.;&"]+', text.lower())
    if len(words) == 1 and words[0] in NOTHING:
        return ""
    # Only between two others, since by itself it may mean the letters A, N and D.
    words[1:-1] = [word for word in words[1:-1] if word != "and"]
    if not words:
        raise RefusedError(Reason.SYMBOL, f"Type at least one {rules.alphabet.noun}.")
    return "".join(dict.fromkeys(rules.alphabet.read(" ".join(words))))


def read_places(rules: Rules, text: str) -> set[int]:
    """Read places typed as "1", "1st", "first" or "last", and count them from 0."""
    known = {"last": rules.length - 1}
    for place in range(rules.length):
        known |= dict.fromkeys((str(place + 1), NUMBERS[place + 1], ORDINALS[place]), place)
    words = [word for word in _words(text) if word not in ("st", "nd", "rd", "th")]
    if not words or not known.keys() >= set(words):
        raise RefusedError(Reason.SYMBOL, f"Type a place as a number from 1 to {rules.length}.")
    return {known[word] for word in words}


def read_count(text: str, most: int) -> int:
    """Read a count typed as "2", "two" or "2 blue pegs"."""
    first, *rest = text.lower().strip(" .").split() or [""]
    if COUNTS.get(first, most + 1) > most or not COUNTS.keys().isdisjoint(rest):
        raise RefusedError(Reason.SYMBOL, f"Type a number from 0 to {most}.")
    return COUNTS[first]


def read_score(rules: Rules, text: str) -> Feedback:
    """Read a score typed as "1 2" or "2 cows, 1 bull". An impossible one is just a wrong answer."""
    words = [word.removesuffix("s") for word in _words(text)]
    counts = [COUNTS[word] for word in words if word in COUNTS]
    kinds = [word for word in words if word not in COUNTS]
    if kinds in (["bull"], ["cow"]) and len(counts) == 1:
        counts.append(0)
    if kinds[:1] == ["cow"]:
        counts.reverse()
    if len(counts) != 2 or max(counts) > rules.length or set(kinds) - {"bull", "cow"}:
        message = f'Type bulls then cows, each from 0 to {rules.length}, such as "1 0".'
        raise RefusedError(Reason.FEEDBACK, message)
    return Feedback(*counts)
