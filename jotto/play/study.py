"""Studying a list: one game after another, until each of its secrets has been found."""

import random
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Self

from jotto.engine import Game, Level, Outcome, Spelling, repeats_a_symbol
from jotto.engine.phrases import counted
from jotto.modes import Options, Setup
from jotto.play import lookup
from jotto.play.activity import Activity, Step
from jotto.play.events import Clued, Ended, Event, Progress, Prompt, Started, StudyEnded
from jotto.play.game import GameFlow
from jotto.play.presets import read_level, word_setup
from jotto.store.records import Draw, GameRecord, Help, Lap, Origin, Record
from jotto.words.dictionary import FEW_GUESSES, Dictionary
from jotto.words.lists import GuessOnlyReason

CLUE = {":clue": "show the word's meaning; counts as a hint"}
REST = 3  # The games between a miss and the word's return, while other words remain.
SHORTEST_STEM = 4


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
        draw = Draw(record.id, record.game.secret or "", record.outcome)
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
        game = Game(setup.rules, secret)
        return GameRecord(setup=setup, game=game, origin=Origin.STUDY, lap=self.lap.number)


def plan_study(dictionary: Dictionary, options: Options, lap: Lap, clues: bool) -> Study:
    options = options.over(Options(level=Level.HARD))

    @cache
    def set_up(length: int) -> Setup:
        # With only the list's own few words to guess, there would be nothing to work out.
        few = dictionary.manifest.counts.get(length, {}).get("guesses", 0) < FEW_GUESSES
        setup = word_setup(dictionary, options.over(Options(length=length, any_word=few)))
        return replace(setup, remarks=())

    secrets = frozenset(
        word
        for word in dictionary.secrets(read_level(options.level))
        if options.length in (None, len(word))
        and not (options.repeats is False and repeats_a_symbol(word))
    )
    if not secrets:
        word_setup(dictionary, options)  # This says why.
    return Study(secrets, set_up, lap, clues)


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
    )


def left_out(dictionary: Dictionary) -> Iterator[str]:
    """Somebody's own list is meant to be studied whole, as a language is not."""
    lists = map(dictionary.words, dictionary.manifest.counts)
    others = (
        [words.others for words in lists]
        if dictionary.manifest.totals()[Level.HARD] < FEW_GUESSES
        else []
    )
    if count := sum(len(each.get(GuessOnlyReason.REPEATS, ())) for each in others):
        yield (
            f"Left out for a repeated letter: {counted(count, 'word')}. To keep such words, "
            "build the list or study its word file with --repeats."
        )


@dataclass(frozen=True)
class StudyFlow(Activity):
    study: Study
    """As it stood before this game."""
    record: GameRecord

    @property
    def _game(self) -> GameFlow:
        return GameFlow(self.record)

    @property
    def setup(self) -> Setup:
        return self.record.setup

    @property
    def saveable(self) -> GameRecord:
        return self.record

    @property
    def prompt(self) -> Prompt | None:
        return self._game.prompt

    @property
    def commands(self) -> Mapping[str, str]:
        return {**CLUE, **self._game.commands}

    def opening(self) -> list[Event]:
        clued = self.study.clues or any(hint.help is Help.CLUE for hint in self.record.hints)
        return self._annotated(self._game.opening()) + ([self._clue()] if clued else [])

    def move(self, line: str) -> Step[Self]:
        return self._after(self._game.move(line))

    def command(self, name: str, argument: str) -> Step[Self]:
        if name in CLUE:
            return self._after(Step(self._game.helped(Help.CLUE), [self._clue()]))
        return self._after(self._game.command(name, argument))

    def preview(self, text: str) -> str | None:
        return self._game.preview(text)

    def following(self) -> Self | None:
        study = self.study.after(self.record)
        record = study.deal()
        return replace(self, study=study, record=record) if record else None

    def caught_up(self, record: Record) -> Self:
        return replace(self, record=record.games[0])

    def _after(self, step: Step[GameFlow]) -> Step[Self]:
        after = replace(self, record=step.state.record)
        return Step(after, after._annotated(step.events))

    def _annotated(self, events: list[Event]) -> list[Event]:
        study = self.study if self.prompt else self.study.after(self.record)
        progress = study.progress
        events = [
            event._replace(progress=progress) if isinstance(event, Started | Ended) else event
            for event in events
        ]
        if progress.done == progress.total and self.record.outcome == Outcome.SOLVED:
            events.append(StudyEnded(self.setup.rules, progress, tuple(study.missed)))
        return events

    def _clue(self) -> Clued:
        secret = self.record.game.secret or ""
        return Clued(masked(lookup.gloss(self.setup, secret).meaning, secret))


def masked(meaning: str, secret: str) -> str:
    """A meaning without the secret in it: for école, "an ecole or école" is "an ___ or ___"."""
    fold = Spelling(fold_accents=True).normalise
    stem = fold(secret)

    def mask(word: re.Match[str]) -> str:
        tells = fold(word[0]) == stem or (len(stem) >= SHORTEST_STEM and stem in fold(word[0]))
        return "___" if tells else word[0]

    return re.sub(r"\w+", mask, meaning)
