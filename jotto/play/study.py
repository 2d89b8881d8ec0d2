"""Studying a list: one game after another, until each of its secrets has been found."""

import random
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self

from jotto.modes import Options, Setup
from jotto.play.events import Clued, Event, Progress, Prompt, StudyEnded, Tried, within
from jotto.play.game import GameActivity
from jotto.play.library import WholeList
from jotto.play.session import Activity, Command, Move
from jotto.records import PAUSED, Draw, GameRecord, Help, Lap, Origin, Record
from jotto.words.clues import clue_for
from jotto.words.dictionary import FEW_GUESSES

REST = 3  # The games between a miss and the word's return, while other words remain.


@dataclass(frozen=True)
class Study:
    secrets: frozenset[str]
    set_up: Callable[[int], Setup]
    """The rules for a word of this length."""
    lap: Lap
    """Its finished games."""
    clues: bool = False
    """Whether every word comes with its meaning."""

    @property
    def found(self) -> frozenset[str]:
        return self.secrets & {draw.secret for draw in self.lap.draws if draw.solved}

    @property
    def progress(self) -> Progress:
        return Progress(len(self.found), len(self.secrets))

    @property
    def missed(self) -> list[str]:
        """Those that were ever missed, the longest ago first."""
        latest_first = (draw.secret for draw in reversed(self.lap.draws) if not draw.solved)
        return [word for word in reversed(dict.fromkeys(latest_first)) if word in self.secrets]

    def after(self, record: GameRecord) -> Self:
        draw = Draw(record.id, record.secret or "", record.outcome)
        return replace(self, lap=Lap(self.lap.number, (*self.lap.draws, draw)))

    def deal(self) -> GameRecord | None:
        """A missed word that has rested, else a new one, else a missed one."""
        found, resting = self.found, {draw.secret for draw in self.lap.draws[-REST:]}
        missed = [word for word in self.missed if word not in found]
        new = list(self.secrets.difference(found, missed))
        due = [word for word in missed if word not in resting]
        if not (choices := due[:1] or new or missed[:1]):
            return None
        secret = random.choice(choices)
        setup = self.set_up(len(secret))
        return GameRecord(setup=setup, secret=secret, origin=Origin.STUDY, lap=self.lap.number)


def plan_study(words: WholeList, lap: Lap, clues: bool) -> Study:
    def set_up(length: int) -> Setup:
        # With only the list's own few words to guess, there would be nothing to work out.
        few = words.dictionary.manifest.counts.get(length, {}).get("guesses", 0) < FEW_GUESSES
        setup = words.setups(length)
        any_word = few if words.options.any_word is None else words.options.any_word
        return replace(setup, rules=replace(setup.rules, any_word=any_word))

    finished = tuple(draw for draw in lap.draws if draw.outcome != PAUSED)
    return Study(frozenset(words.secrets), set_up, Lap(lap.number, finished), clues)


def options_of(setup: Setup) -> Options:
    """Those of the study that a game belongs to."""
    rules = setup.rules
    return Options(
        dictionary=setup.path or setup.dictionary,
        level=setup.level,
        limit=rules.limit,
        repeats=rules.repeats,
        guess_repeats=rules.guess_repeats,
        jots=rules.jots,
        strict=rules.strict,
    )


@dataclass(frozen=True)
class StudyActivity(Activity):
    study: Study
    """As it stood before this game."""
    game: GameActivity

    @property
    def setup(self) -> Setup:
        return self.game.setup

    @property
    def saveable(self) -> GameRecord:
        return self.game.record

    @property
    def prompt(self) -> Prompt | None:
        return self.game.prompt

    @property
    def commands(self) -> list[Command[Self]]:
        clue = Command(":clue", "show the word's meaning; counts as a hint", self._give_clue)
        return [command.then(self._after) for command in (clue, *self.game.commands)]

    def opening(self, unfinished: tuple[str, ...] = ()) -> list[Event]:
        clued = self.study.clues or any(hint.help is Help.CLUE for hint in self.saveable.hints)
        events = within(self.game.opening(unfinished), progress=self.study.progress)
        return events + ([self._clue()] if clued and self.prompt else [])

    def closing(self) -> list[Event]:
        study = self.study.after(self.saveable)
        events = within(self.game.closing(), progress=study.progress)
        if study.found == study.secrets:
            events.append(StudyEnded(study.progress, tuple(study.missed)))
        return events

    def answer(self, line: str) -> Move[Self]:
        return self._after(self.game.answer(line))

    def preview(self, text: str) -> Tried | None:
        return self.game.preview(text)

    def following(self) -> Self | None:
        study = self.study.after(self.saveable)
        record = study.deal()
        return (
            replace(self, study=study, game=replace(self.game, record=record)) if record else None
        )

    def caught_up(self, record: Record) -> Self:
        return replace(self, game=self.game.caught_up(record))

    def _after(self, move: Move[GameActivity]) -> Move[Self]:
        return Move(replace(self, game=move.state), move.events)

    def _give_clue(self, _: str) -> Move[GameActivity]:
        return Move(self.game.helped(Help.CLUE), [self._clue()])

    def _clue(self) -> Clued:
        secret = self.saveable.secret or ""
        return Clued(clue_for(secret, self.game.library.gloss(self.setup, secret)))
