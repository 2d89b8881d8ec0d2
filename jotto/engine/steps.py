"""The values that an explanation is made of."""

from dataclasses import KW_ONLY, dataclass
from enum import StrEnum
from typing import Any

from jotto.engine.errors import InputError

MOST_ROWS = 3
"""How many rows a step may cite, unless they share no symbol."""


class Technique(StrEnum):
    """The ways of reasoning, cheapest first."""

    NOTHING_SCORED = "nothing-scored"
    ALL_ACCOUNTED_FOR = "all-accounted-for"
    NO_BULLS = "no-bulls"
    SCORE_USED_UP = "score-used-up"
    STRIKE_AND_RESTATE = "strike-and-restate"
    BULLS_USED_UP = "bulls-used-up"
    LAST_BULLS = "last-bulls"
    LAST_PLACE = "last-place"
    LAST_SYMBOL = "last-symbol"
    NO_PLACE_LEFT = "no-place-left"
    COUNTING_COPIES = "counting-copies"
    COWS_USED_UP = "cows-used-up"
    NO_MORE_COWS = "no-more-cows"
    THE_REST = "the-rest"
    SURE_BULL = "sure-bull"
    SPOILS_TWO = "spoils-two"
    RESERVED_PLACES = "reserved-places"
    WRONG_ORDER = "wrong-order"
    COMPARE_ROWS = "compare-rows"
    COVER = "cover"
    COMPARE_BULLS = "compare-bulls"
    OVERLAP = "overlap"
    BULLS_OVERLAP = "bulls-overlap"
    BULLS_COVER = "bulls-cover"
    SPLIT_ROW = "split-row"
    LIST_THE_WAYS = "list-the-ways"
    JOINED_ROWS = "joined-rows"
    SUPPOSE = "suppose"
    WORD_SENSE = "word-sense"
    ARRANGE = "arrange"


@dataclass(frozen=True)
class Fact:
    """One thing about one symbol: give `least`, `most` or `place`.

    `Fact("e", least=1)` says that E is in, `Fact("e", most=0)` that it is out, and
    `Fact("e", place=2, there=False)` that it is not the second letter.
    """

    symbol: str
    _: KW_ONLY
    least: int | None = None
    most: int | None = None
    place: int | None = None
    there: bool = True

    def __post_init__(self) -> None:
        if [self.least, self.most, self.place].count(None) != 2:
            raise InputError("A fact needs exactly one of least, most and place.")

    @property
    def says_it_is_in(self) -> bool:
        """Whether the fact implies that the secret has the symbol."""
        return bool(self.least or (self.place and self.there))

    def holds_of(self, code: str) -> bool:
        if self.place is not None:
            return (code[self.place - 1] == self.symbol) == self.there
        copies = code.count(self.symbol)
        if self.most is not None:
            return copies <= self.most
        return copies >= (self.least or 0)

    def as_json(self) -> dict[str, Any]:
        if self.place is not None:
            return {"symbol": self.symbol, "place": self.place, "is": self.there}
        bound = {"least": self.least} if self.most is None else {"most": self.most}
        return {"symbol": self.symbol, **bound}


@dataclass(frozen=True)
class Step:
    """Facts that follow from the `rows` and from the facts of the steps in `uses`."""

    id: int
    technique: Technique
    rows: tuple[int, ...]
    uses: tuple[int, ...]
    text: str
    facts: tuple[Fact, ...]
    dictionary: bool = False
    """Whether it rests on which words exist, itself or through a step that it uses."""
    suppose: Fact | None = None
    steps: tuple["Step", ...] = ()
    """How `suppose` leads to a conflict. They name this step's id to mean the supposed fact."""
    conflict: bool = False

    def as_json(self) -> dict[str, Any]:
        optional = {
            "dictionary": self.dictionary,
            "suppose": self.suppose and self.suppose.as_json(),
            "steps": [step.as_json() for step in self.steps],
            "conflict": self.conflict,
        }
        return {
            "id": self.id,
            "technique": self.technique.value,
            "rows": list(self.rows),
            "uses": list(self.uses),
            "text": self.text,
            "facts": [fact.as_json() for fact in self.facts],
        } | {key: value for key, value in optional.items() if value}


@dataclass(frozen=True)
class SymbolShare:
    """How many of the everyday words that fit have the symbol that an experiment tests."""

    symbol: str
    having: int
    of: int
    place: int | None = None

    def as_json(self) -> dict[str, Any]:
        counts = {"symbol": self.symbol, "with": self.having, "of": self.of}
        return counts | {"place": self.place} if self.place else counts


@dataclass(frozen=True)
class Reasoning:
    """One hint, or one part of a long one."""

    lines: tuple[str, ...]
    """The conclusion, and then the reason for it."""
    rows: tuple[int, ...] = ()
    steps: tuple[Step, ...] = ()
    """The whole proof of a fact, with the steps that the lines take as known."""
    wrong: Fact | None = None
    """The player's own mark, if that is what the steps refute."""
    advice: SymbolShare | None = None
    guess: str | None = None
    """A guess that it suggests as an experiment."""
    shown: tuple[Fact, ...] = ()
    """What its lines establish. The whole proof may have steps that the player did not need."""
    topic: str = ""
    """What is remembered of a hint that proves no fact, so that it is not given twice."""
