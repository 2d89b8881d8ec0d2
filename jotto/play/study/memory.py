"""How well each word is known and when it is due, worked out afresh from the saved games.

A word is known by its letters and its language, not by its list. So what was learnt outlives a
rebuild or a new pack, and moves with an export. The `fsrs` library sets the days.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import UTC, date, datetime, time
from typing import NamedTuple

from fsrs import Card, Rating, Scheduler

from jotto.engine import Outcome
from jotto.records import PAUSED, GameRecord, Help, local

QUICK, SLOW = 4, 6
"""Guesses without a clue, within which a word is found well, and at all."""
MOST_HINTS = 2
EARLIEST = date(2020, 1, 1)
"""An earlier date comes from a clock that has lost its battery."""

# The gaps within a sitting are jotto's own, so it has no learning steps. Without the fuzz, the
# same games give the same days on every machine.
SCHEDULER = Scheduler(
    learning_steps=(), relearning_steps=(), maximum_interval=365, enable_fuzzing=False
)


def grade(game: GameRecord) -> Rating:
    """With the meaning to go on, the word is to be spelled at once. Without, it is to be found."""
    asked = next((hint.row for hint in game.hints if hint.help is Help.CLUE), None)
    hints = sum(hint.help not in (Help.CLUE, Help.COUNT) for hint in game.hints)
    clue_row = 1 if game.clued and not game.nudged else asked
    is_spelt_at_once = clue_row is None or game.guesses == clue_row
    is_found = game.outcome == Outcome.SOLVED and game.guesses <= SLOW and hints <= MOST_HINTS
    if game.misspelt or not (is_found and is_spelt_at_once):
        return Rating.Again
    return Rating.Hard if hints or game.guesses > QUICK else Rating.Good


class Attempt(NamedTuple):
    word: str
    rating: Rating
    started: datetime
    lap: int

    @classmethod
    def of(cls, game: GameRecord) -> "Attempt":
        return cls(game.secret or "", grade(game), game.started, game.lap)

    @property
    def missed(self) -> bool:
        return self.rating is Rating.Again

    def day(self, today: date) -> date | None:
        """None if the clock was wrong then, or is now."""
        day = local(self.started).date()
        return day if EARLIEST <= day <= today else None


class Memory(NamedTuple):
    """Of one word."""

    seen: int = 0
    known: bool = False
    due: date | None = None


def attempts_at(
    words: Iterable[str], language: str, games: Iterable[GameRecord], today: date
) -> tuple[Attempt, ...]:
    """Oldest first. A game with a wrong date stays after the one that was saved before it."""
    wanted, timed, moment = set(words), [], datetime.min.replace(tzinfo=UTC)
    for game in games:
        is_foreign = language and game.language and language != game.language
        if game.secret in wanted and game.outcome != PAUSED and not is_foreign:
            attempt = Attempt.of(game)
            moment = attempt.started if attempt.day(today) else moment
            timed.append((moment, attempt))
    return tuple(attempt for _, attempt in sorted(timed, key=lambda each: each[0]))


def memories(attempts: Iterable[Attempt], today: date) -> dict[str, Memory]:
    """Of the words that have been seen."""
    by_word = defaultdict(list)
    for attempt in attempts:
        by_word[attempt.word].append(attempt)
    return {word: _memory(own, today) for word, own in by_word.items()}


def _memory(attempts: Sequence[Attempt], today: date) -> Memory:
    """Only a day's first attempt moves the schedule, since the word is fresh in mind after it."""
    card, last = Card(card_id=0), attempts[-1]
    firsts = {attempt.day(today): attempt.rating for attempt in reversed(attempts)}
    for day in sorted(filter(None, firsts)):
        card, _ = SCHEDULER.review_card(card, firsts[day], datetime.combine(day, time(), UTC))
    is_waiting = last.missed or not last.day(today)
    return Memory(
        len(attempts), last.rating is Rating.Good, today if is_waiting else card.due.date()
    )
