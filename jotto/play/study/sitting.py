"""A sitting with a list: one word after another, with the missed ones coming back."""

import random
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from functools import cached_property
from typing import Self

from jotto.engine import InputError
from jotto.modes import Options, Setup
from jotto.play import events as e
from jotto.play.library import Library, WholeList
from jotto.play.session import Activity, Command, Move
from jotto.play.study.memory import Attempt, Memory, attempts_at, day_of, memories, next_attempt
from jotto.play.study.spelling import ListLookup, SpellingGame
from jotto.records import GameRecord, Help, Origin, Record
from jotto.store.progress import Start

REST = 3
"""The games between a miss and the word's return, while other words remain."""
MOST_MISSES = 3
"""Of one word in one sitting. After that it is left for another time."""
NEW_A_DAY = 10


class NothingDueError(InputError):
    def __init__(self, name: str, next_due: date | None) -> None:
        when = f" The next is due on {next_due:%A} {next_due}." if next_due else ""
        super().__init__(f"No word of {name} is due today.{when}")
        self.next_due = next_due


@dataclass(frozen=True)
class Study:
    """A list, and all that the player has done with its words."""

    words: WholeList
    attempts: tuple[Attempt, ...]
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
        return cls(words, attempts_at(words, games, library, clock()), clock, starts)

    @property
    def today(self) -> date:
        return day_of(self.clock(), self.attempts)

    @cached_property
    def memories(self) -> dict[str, Memory]:
        """Of every word, in the order of the list."""
        seen = memories(self.attempts, self.starts, self.today)
        return {word: seen.get(word, Memory()) for word in self.words.secrets}

    @property
    def due(self) -> list[str]:
        dates = {word: memory.due for word, memory in self.memories.items()}
        return [word for word, due in dates.items() if due and due <= self.today]

    @property
    def new(self) -> list[str]:
        """As many unseen words as today still has room for."""
        firsts = {each.word: each.day for each in reversed(self.attempts)}
        firsts |= {word: start.schedule.studied for word, start in self.starts.items()}
        room = NEW_A_DAY - sum(day == self.today for day in firsts.values())
        unseen = [word for word in self.words.secrets if word not in firsts]
        return random.sample(unseen, max(0, min(room, len(unseen))))

    @property
    def next_due(self) -> date | None:
        """Unseen words that today had no room for are due tomorrow."""
        tomorrow = date.fromordinal(self.today.toordinal() + 1)
        return min((memory.due or tomorrow for memory in self.memories.values()), default=None)

    @property
    def lap(self) -> int:
        """Which time round the list this is."""
        return max((attempt.lap for attempt in self.attempts), default=1)

    def found_in(self, lap: int) -> frozenset[str]:
        latest = {each.word: each.missed for each in self.attempts if each.lap == lap}
        return frozenset(word for word, missed in latest.items() if not missed)


@dataclass(frozen=True)
class Sitting:
    study: Study
    lap: int
    words: frozenset[str]
    """Those that its progress counts."""
    waiting: frozenset[str]
    found: frozenset[str] = frozenset()
    clues: bool = False
    missed: tuple[str, ...] = ()
    """A word for each miss in this sitting."""

    @classmethod
    def of_all(cls, study: Study, *, restart: bool) -> Self:
        """It carries on round the list, with any words that are due, or goes round again."""
        words = frozenset(study.words.secrets)
        lap = study.lap + (restart or study.found_in(study.lap) == words)
        found = study.found_in(lap)
        return cls(study, lap, words, (words - found).union(study.due), found)

    @classmethod
    def of_due(cls, study: Study, begun: Sequence[str]) -> Self:
        """A new word that was `begun` is among today's."""
        unseen = [word for word in begun if not study.memories[word].seen]
        new = study.new
        if not (words := frozenset([*study.due, *[*dict.fromkeys([*unseen, *new])][: len(new)]])):
            raise NothingDueError(study.words.dictionary.name, study.next_due)
        return cls(study, study.lap, words, words)

    @property
    def progress(self) -> e.Progress:
        return e.Progress(len(self.found), len(self.words))

    def after(self, game: GameRecord) -> Self:
        attempt = next_attempt(game, self.study.attempts, self.study.clock())
        study, word = replace(self.study, attempts=(*self.study.attempts, attempt)), attempt.word
        if not attempt.missed:
            return replace(
                self, study=study, waiting=self.waiting - {word}, found=self.found | {word}
            )
        missed = (*self.missed, word)
        spent = {word for word, count in Counter(missed).items() if count >= MOST_MISSES}
        waiting, found = self.waiting - spent, self.found - {word}
        return replace(self, study=study, waiting=waiting, found=found, missed=missed)

    def next_word(self) -> str:
        """Missed words take turns with the others, so that every word is reached."""
        attempts, waiting = self.study.attempts, self.waiting
        latest = {each.word: (at, each.missed) for at, each in enumerate(attempts)}
        missed = sorted((at, word) for word, (at, was) in latest.items() if was and word in waiting)
        has_rested = missed and missed[0][0] < len(attempts) - REST
        others = waiting.difference(word for _, word in missed)
        others = others.intersection(self.study.due) or others
        if others and (not has_rested or self._last_was_a_return):
            return random.choice(list(others))
        return missed[0][1]

    @property
    def _last_was_a_return(self) -> bool:
        *earlier, last = self.study.attempts
        return next((each.missed for each in reversed(earlier) if each.word == last.word), False)

    def deal(self, library: Library) -> SpellingGame:
        word, words = self.next_word(), self.study.words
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
        """A word that was left counts for the day on which it is finished."""
        rules = record.setup.rules
        rules = replace(rules, any_word=rules.any_word or bool(self.study.words.options.any_word))
        record = record.with_setup(replace(record.setup, rules=rules))
        game = self._game_of(replace(record, started=self.study.clock(), lap=self.lap), library)
        if not self.clues or game.knows_the_meaning:
            return game
        return game.helped(Help.CLUE) if record.turns else game.with_clue()

    def _game_of(self, record: GameRecord, library: Library) -> SpellingGame:
        """Make a record's game. Each time that a word is found, its next entry has a turn."""
        attempts = self.study.attempts
        turn = sum(each.word == record.secret and not each.missed for each in attempts)
        return SpellingGame(record, library, lookup=ListLookup(record, library), turn=turn)


def options_of(setup: Setup) -> Options:
    """Those of the study that a game belongs to."""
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
        started, *notes = e.within(self.game.opening(unfinished), progress=self.sitting.progress)
        return [started, *self.game.shown_clue(), *notes]

    def closing(self) -> list[e.Event]:
        sitting = self.sitting.after(self.saveable)
        returns = self.saveable.secret in sitting.waiting
        events = e.within(self.game.closing(), progress=sitting.progress, returns=returns)
        if sitting.waiting:
            return events
        missed, next_due = self._glossed(sitting.missed), sitting.study.next_due
        return [*events, e.StudyEnded(sitting.progress, missed, next_due)]

    def to_look_at(self) -> e.Glossed:
        """Without the word in play, which may be one of them."""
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
