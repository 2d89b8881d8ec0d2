"""How well each word is known and when it is due, worked out afresh from the saved games.

A word is known by its letters and its language, not by its list. So what was learnt outlives a
rebuild or a new pack, and moves with an export. The `fsrs` library sets the days. A word that was
restored from a hand-in code has a start, and only the games after that count.
"""

from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple

from fsrs import Card, Rating, Scheduler, State

from jotto.engine import Outcome
from jotto.play.library import Library, WholeList
from jotto.records import PAUSED, GameRecord, Help, local
from jotto.store.progress import Knowledge, Schedule, Start
from jotto.words.dictionary import PlayableDictionary

QUICK, SLOW = 4, 6
"""Guesses without a clue, within which a word is found well, and at all."""
MOST_HINTS = 2
EARLIEST = date(2020, 1, 1)
"""An earlier date comes from a clock that has lost its battery."""
LONGEST_BREAK = timedelta(hours=2)
"""Games that are no further apart than this are one sitting, even across midnight."""

# The gaps within a sitting are jotto's own, so it has no learning steps. Without the fuzz, the
# same games give the same days on every machine.
SCHEDULER = Scheduler(
    learning_steps=(), relearning_steps=(), maximum_interval=365, enable_fuzzing=False
)

KNOWLEDGE = {
    Rating.Again: Knowledge.MISSED,
    Rating.Hard: Knowledge.LEARNING,
    Rating.Good: Knowledge.KNOWN,
}


def grade(game: GameRecord) -> Rating:
    """Grade a finished game. With a clue the word must be spelt at once; without, only found."""
    asked = next((hint.row for hint in game.hints if hint.help is Help.CLUE), None)
    hints = sum(hint.help not in (Help.CLUE, Help.COUNT) for hint in game.hints)
    clue_row = 1 if game.clued and not game.nudged else asked
    is_spelt_at_once = clue_row is None or game.guesses == clue_row
    is_found = game.outcome == Outcome.SOLVED and game.guesses <= SLOW and hints <= MOST_HINTS
    if game.misspelt or not (is_found and is_spelt_at_once):
        return Rating.Again
    if hints or game.inexact or game.guesses > QUICK:
        return Rating.Hard
    return Rating.Good


class StudyResult(NamedTuple):
    """How one finished game at a word went."""

    word: str
    rating: Rating
    started: datetime
    lap: int
    day: date | None
    """The day on which its sitting began. None if the clock was wrong then, or is now."""

    @property
    def missed(self) -> bool:
        return self.rating is Rating.Again


class Memory(NamedTuple):
    """How one word stands."""

    seen: int = 0
    known: bool = False
    due: date | None = None
    schedule: Schedule | None = None
    """None until it has been met on a day that the clock knew."""
    latest: datetime | None = None
    """When that was last known to be so."""


def day_of(moment: datetime, earlier: Sequence[StudyResult]) -> date:
    """Return the day that a moment counts for, after these results."""
    last = earlier[-1] if earlier else None
    if last and last.day and timedelta(0) <= moment - last.started <= LONGEST_BREAK:
        return last.day
    return local(moment).date()


def next_result(game: GameRecord, earlier: Sequence[StudyResult], now: datetime) -> StudyResult:
    """Return a finished game as the result that follows the earlier ones."""
    day = day_of(game.started, earlier) if _has_a_true_date(game, now) else None
    return StudyResult(game.secret or "", grade(game), game.started, game.lap, day)


def results_for(
    words: WholeList, games: Iterable[GameRecord], library: Library, now: datetime
) -> tuple[StudyResult, ...]:
    """Return every result for the words of a list, the oldest first."""
    wanted = set(words.secrets)
    finished = (game for game in games if game.secret in wanted and game.outcome != PAUSED)
    own = filter(_SameLanguage(words, library).has, finished)
    results: list[StudyResult] = []
    for game in _in_order(own, now):
        results.append(next_result(game, results, now))
    return tuple(results)


class _SameLanguage:
    """Tells a list's "pain" from the "pain" of another language."""

    def __init__(self, words: WholeList, library: Library) -> None:
        self._words = words
        self._library = library
        self._dictionaries: dict[object, PlayableDictionary | None] = {}

    def has(self, game: GameRecord) -> bool:
        """Say whether a game was at this list's word. Without languages, the lists must tell."""
        words = self._words
        word = game.secret or ""
        if words.language and game.language:
            return words.language == game.language
        if game.setup.dictionary == words.dictionary.name:
            return True
        if other := self._dictionary_of(game):
            meaning = words.dictionary.gloss(word).meaning
            return bool(meaning) and meaning == other.gloss(word).meaning
        return not game.language and self._looks_renamed(game)

    def _dictionary_of(self, game: GameRecord) -> PlayableDictionary | None:
        key = game.setup.dictionary, game.setup.path
        if key not in self._dictionaries:
            self._dictionaries[key] = self._library.dictionary_of(game.setup)
        return self._dictionaries[key]

    def _looks_renamed(self, game: GameRecord) -> bool:
        """Say whether this list has at least half of what is known of a list that has gone."""
        vocabulary = game.setup.rules.vocabulary
        earlier = set(vocabulary.secrets if vocabulary else ())
        return 2 * len(earlier.intersection(self._words.secrets)) >= len(earlier)


def _has_a_true_date(game: GameRecord, now: datetime) -> bool:
    return EARLIEST <= local(game.started).date() <= local(now).date()


def _in_order(games: Iterable[GameRecord], now: datetime) -> list[GameRecord]:
    """Sort games by time. One with a wrong date stays after the one that was saved before it."""
    timed = []
    moment = datetime.min.replace(tzinfo=UTC)
    for game in games:
        if _has_a_true_date(game, now):
            moment = game.started
        timed.append((moment, game))
    return [game for _, game in sorted(timed, key=lambda each: each[0])]


def memories(
    results: Iterable[StudyResult], starts: Mapping[str, Start], today: date
) -> dict[str, Memory]:
    """Return the memory of each word that has been seen, here or elsewhere."""
    by_word: dict[str, list[StudyResult]] = {word: [] for word in starts}
    for result in results:
        by_word.setdefault(result.word, []).append(result)
    return {word: _memory(own, starts.get(word), today) for word, own in by_word.items()}


def is_newer(start: Start, memory: Memory) -> bool:
    """Say whether progress from elsewhere is later than what is here, and differs from it."""
    brought = start.schedule
    here = memory.schedule
    if not (here and memory.latest):
        return True
    if brought.studied != here.studied:
        return brought.studied > here.studied
    differs = (brought.knowledge, brought.due) != (here.knowledge, here.due)
    return differs and start.as_of > memory.latest


def _memory(results: Sequence[StudyResult], start: Start | None, today: date) -> Memory:
    """Work out one word's memory, from its start if it has one."""
    seen = len(results)
    schedule = latest = None
    if start:
        seen += 1
        schedule = start.schedule
        latest = start.as_of
        results = [result for result in results if _comes_after(result, start)]
    for result in sorted((x for x in results if x.day), key=lambda each: each.day or date.min):
        schedule = _after(result, schedule)
    if results:
        latest = results[-1].started
    if results and not results[-1].day:  # With no true date, it cannot be put off to another.
        undated = [result.rating for result in results if not result.day]
        return Memory(seen, undated[0] is undated[-1] is Rating.Good, today, schedule, latest)
    assert schedule
    due = today if schedule.knowledge is Knowledge.MISSED else schedule.due
    return Memory(seen, schedule.knowledge is Knowledge.KNOWN, due, schedule, latest)


def _comes_after(result: StudyResult, start: Start) -> bool:
    if result.day and result.day != start.schedule.studied:
        return result.day > start.schedule.studied
    return result.started > start.as_of


def _after(result: StudyResult, before: Schedule | None) -> Schedule:
    """Return a word's schedule after one more result.

    Only a day's first game shows what was remembered, since every game ends by showing the word.
    So only that one moves the schedule, or makes the word known.
    """
    assert result.day
    knowledge = KNOWLEDGE[result.rating]
    if before and before.studied == result.day:
        if knowledge is Knowledge.KNOWN and before.knowledge is not Knowledge.KNOWN:
            knowledge = Knowledge.LEARNING
        return before.replace(knowledge=knowledge)
    card, _ = SCHEDULER.review_card(_card(before), result.rating, _midnight(result.day))
    assert card.stability
    assert card.difficulty
    return Schedule(knowledge, result.day, card.due.date(), card.stability, card.difficulty)


def _card(schedule: Schedule | None) -> Card:
    if not schedule:
        return Card(card_id=0)
    return Card(
        card_id=0,
        state=State.Review,
        stability=schedule.stability,
        difficulty=schedule.difficulty,
        due=_midnight(schedule.due),
        last_review=_midnight(schedule.studied),
    )


def _midnight(day: date) -> datetime:
    return datetime.combine(day, time(), UTC)
