"""A sitting with a list: one word after another, with the missed ones coming back."""

import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from functools import cached_property
from typing import Self

from jotto.engine import InputError
from jotto.modes import Options, Setup
from jotto.play import events as e
from jotto.play.library import Library, WholeList
from jotto.play.session import Activity, Command, Move
from jotto.play.study.memory import Memory, StudyResult, day_of, memories, next_result, results_for
from jotto.play.study.spelling import ListLookup, SpellingGame
from jotto.records import GameRecord, Help, Origin, Record
from jotto.store.progress import Start

REST = 3
"""The games between a miss and the word's return, while other words remain."""
MOST_MISSES = 3
"""Of one word in one sitting. After that it is left for another time."""
NEW_A_DAY = 10


class NothingDueError(InputError):
    """No word of a list is due today, and none is new."""

    def __init__(self, name: str, next_due: date | None) -> None:
        when = f" The next is due on {next_due:%A} {next_due}." if next_due else ""
        super().__init__(f"No word of {name} is due today.{when}")
        self.next_due = next_due


@dataclass(frozen=True)
class Study:
    """A list, and all that the player has done with its words."""

    words: WholeList
    results: tuple[StudyResult, ...]
    clock: Callable[[], datetime]
    starts: Mapping[str, Start]
    """The progress that has been restored from a hand-in code."""

    @classmethod
    def of(
        cls,
        words: WholeList,
        games: Sequence[GameRecord],
        library: Library,
        clock: Callable[[], datetime],
        starts: Mapping[str, Start],
    ) -> Self:
        return cls(words, results_for(words, games, library, clock()), clock, starts)

    @property
    def today(self) -> date:
        return day_of(self.clock(), self.results)

    @cached_property
    def memories(self) -> dict[str, Memory]:
        """The memory of every word, in the order of the list."""
        seen = memories(self.results, self.starts, self.today)
        return {word: seen.get(word, Memory()) for word in self.words.secrets}

    @property
    def due(self) -> list[str]:
        """The words that have been seen and are due by today."""
        dates = {word: memory.due for word, memory in self.memories.items()}
        return [word for word, due in dates.items() if due and due <= self.today]

    @property
    def new(self) -> list[str]:
        """A random choice of as many unseen words as today still has room for."""
        first_days: dict[str, date | None] = {}
        for result in self.results:
            first_days.setdefault(result.word, result.day)
        for word, start in self.starts.items():
            first_days[word] = start.schedule.studied
        met_today = list(first_days.values()).count(self.today)
        room = max(0, NEW_A_DAY - met_today)
        unseen = [word for word in self.words.secrets if word not in first_days]
        return random.sample(unseen, min(room, len(unseen)))

    @property
    def next_due(self) -> date | None:
        """The next day on which a word is due. Unseen words are due tomorrow."""
        tomorrow = self.today + timedelta(days=1)
        return min((memory.due or tomorrow for memory in self.memories.values()), default=None)

    @property
    def lap(self) -> int:
        """Which time round the list this is."""
        return max((result.lap for result in self.results), default=1)

    def found_in(self, lap: int) -> frozenset[str]:
        """Return the words that were not missed at their latest game of a lap."""
        latest = {each.word: each.missed for each in self.results if each.lap == lap}
        return frozenset(word for word, missed in latest.items() if not missed)


@dataclass(frozen=True)
class Sitting:
    """The words that a player is working through now, and how far they have got."""

    study: Study
    lap: int
    words: frozenset[str]
    """All that the progress is counted out of."""
    waiting: frozenset[str]
    """The words that are still to be asked for."""
    found: frozenset[str] = frozenset()
    clues: bool = False
    missed: tuple[str, ...] = ()
    """A word for each miss in this sitting."""

    @classmethod
    def of_all(cls, study: Study, *, restart: bool) -> Self:
        """Carry on round the list, with any words that are due. A finished list starts again."""
        words = frozenset(study.words.secrets)
        lap = study.lap
        if restart or study.found_in(lap) == words:
            lap += 1
        found = study.found_in(lap)
        waiting = (words - found).union(study.due)
        return cls(study, lap, words, waiting, found)

    @classmethod
    def of_due(cls, study: Study, begun: Sequence[str]) -> Self:
        """Take the words that are due, and today's share of new ones.

        A new word whose game was `begun` and left keeps its place among them.
        """
        new = study.new
        begun_new = [word for word in begun if not study.memories[word].seen]
        room_today = len(new)
        todays_new = list(dict.fromkeys(begun_new + new))[:room_today]
        words = frozenset(study.due + todays_new)
        if not words:
            raise NothingDueError(study.words.dictionary.name, study.next_due)
        return cls(study, study.lap, words, waiting=words)

    @property
    def progress(self) -> e.Progress:
        return e.Progress(len(self.found), len(self.words))

    def after(self, game: GameRecord) -> Self:
        """Return the sitting once a game is over. A missed word goes on waiting."""
        result = next_result(game, self.study.results, self.study.clock())
        study = replace(self.study, results=(*self.study.results, result))
        word = result.word
        if not result.missed:
            waiting = self.waiting - {word}
            return replace(self, study=study, waiting=waiting, found=self.found | {word})
        missed = (*self.missed, word)
        waiting = self.waiting
        if missed.count(word) >= MOST_MISSES:
            waiting -= {word}
        return replace(self, study=study, waiting=waiting, found=self.found - {word}, missed=missed)

    def next_word(self) -> str:
        """Choose the word to ask for next.

        A missed word returns once it has rested for REST games. Two never return in a row while
        other words wait, so that every word is reached. Of the others, those that are due go first.
        """
        misses = self._waiting_misses()
        others = self.waiting.difference(misses)
        if misses:
            oldest = min(misses, key=lambda word: misses[word])
            has_rested = misses[oldest] < len(self.study.results) - REST
            if not others or (has_rested and not self._last_was_a_return):
                return oldest
        due = others.intersection(self.study.due)
        return random.choice(sorted(due or others))

    def _waiting_misses(self) -> dict[str, int]:
        """Return each waiting word that was missed at its latest game, with that game's index."""
        results = self.study.results
        latest = {result.word: index for index, result in enumerate(results)}
        return {
            word: index
            for word, index in latest.items()
            if word in self.waiting and results[index].missed
        }

    @property
    def _last_was_a_return(self) -> bool:
        """Whether the latest game was at a word that had been missed the time before."""
        *earlier, last = self.study.results
        return next((each.missed for each in reversed(earlier) if each.word == last.word), False)

    def deal(self, library: Library) -> SpellingGame:
        """Start a game at the next word."""
        word = self.next_word()
        words = self.study.words
        record = GameRecord(
            setup=words.setups(len(word)),
            secret=word,
            origin=Origin.STUDY,
            started=self.study.clock(),
            lap=self.lap,
            language=words.language,
        )
        game = self._game_of(record, library)
        return game.with_clue() if self.clues else game

    def take_up(self, record: GameRecord, library: Library) -> SpellingGame:
        """Continue a game that was left unfinished.

        A word that was left counts for the day on which it is finished.
        """
        rules = record.setup.rules
        rules = replace(rules, any_word=rules.any_word or bool(self.study.words.options.any_word))
        record = record.with_setup(replace(record.setup, rules=rules))
        game = self._game_of(replace(record, started=self.study.clock(), lap=self.lap), library)
        if not self.clues or game.knows_the_meaning:
            return game
        return game.helped(Help.CLUE) if record.turns else game.with_clue()

    def _game_of(self, record: GameRecord, library: Library) -> SpellingGame:
        """Make a record's game. Each time that a word is found, its next entry has a turn."""
        results = self.study.results
        turn = sum(each.word == record.secret and not each.missed for each in results)
        return SpellingGame(record, library, lookup=ListLookup(record, library), turn=turn)


def options_of(setup: Setup) -> Options:
    """Return the options of the study that a game belongs to."""
    rules = setup.rules
    return Options(
        dictionary=setup.path or setup.dictionary,
        level=setup.level,
        limit=rules.limit,
        guess_repeats=rules.guess_repeats,
        jots=rules.jots,
        strict=rules.strict,
    )


@dataclass(frozen=True)
class StudyActivity(Activity):
    """Study as an activity. It passes each line to the current game, and then deals the next."""

    sitting: Sitting
    """As it stood before this game."""
    game: SpellingGame

    @property
    def setup(self) -> Setup:
        return self.game.setup

    @property
    def saveable(self) -> GameRecord:
        return self.game.record

    @property
    def prompt(self) -> e.Prompt | None:
        return self.game.prompt

    @property
    def commands(self) -> list[Command[Self]]:
        clue = Command(":clue", "show the word's meaning; counts as a hint", self.game.give_clue)
        return [command.then(self._after) for command in (clue, *self.game.commands)]

    def opening(self, unfinished: tuple[str, ...] = ()) -> list[e.Event]:
        started, *notes = e.with_details(
            self.game.opening(unfinished), progress=self.sitting.progress
        )
        return [started, *self.game.shown_clue(), *notes]

    def closing(self) -> list[e.Event]:
        sitting = self.sitting.after(self.saveable)
        returns = self.saveable.secret in sitting.waiting
        events = e.with_details(self.game.closing(), progress=sitting.progress, returns=returns)
        if sitting.waiting:
            return events
        missed = self._glossed(sitting.missed)
        next_due = sitting.study.next_due
        return [*events, e.StudyEnded(sitting.progress, missed, next_due)]

    def to_look_at(self) -> e.Glossed:
        """Return the words that were missed, except the one in play, which is still a secret."""
        return self._glossed([x for x in self.sitting.missed if x != self.saveable.secret])

    def answer(self, line: str) -> Move[Self]:
        return self._after(self.game.answer(line))

    def preview(self, text: str) -> e.Tried | None:
        return self.game.preview(text)

    def following(self) -> Self | None:
        sitting = self.sitting.after(self.saveable)
        game = sitting.deal(self.game.library) if sitting.waiting else None
        return replace(self, sitting=sitting, game=game) if game else None

    def caught_up(self, record: Record) -> Self:
        return replace(self, game=self.game.caught_up(record))

    def _after(self, move: Move[SpellingGame]) -> Move[Self]:
        return Move(replace(self, game=move.state), move.events)

    def _glossed(self, words: Sequence[str]) -> e.Glossed:
        return tuple(self.game.library.glosses(self.setup, words).items())
