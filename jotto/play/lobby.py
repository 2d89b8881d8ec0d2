"""Starts and resumes sessions, and says what there is to know when one is over."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date

from jotto.engine import COMPUTER, Game, InputError, JottoError, Match, RulesError
from jotto.engine.phrases import quote
from jotto.modes import Mode, Options, Setup
from jotto.play.challenge import read_challenge
from jotto.play.daily import daily_game
from jotto.play.events import Event, Noted, Warned
from jotto.play.game import GameFlow
from jotto.play.journal import Journal
from jotto.play.presets import dictionary_of, set_up, with_own_changes
from jotto.play.review import Review, finished_games, review_game
from jotto.play.rotation import next_secret
from jotto.play.session import Session, flow_of
from jotto.play.study import StudyFlow, left_out, options_of, plan_study
from jotto.store.archive import Saved, open_archive
from jotto.store.database import StorageError
from jotto.store.records import PAUSED, GameRecord, Lap, MatchRecord, Origin, Record, new_id
from jotto.store.settings import Settings
from jotto.store.statistics import Statistics, statistics

MATCH_LIMITS = {Mode.WORD: 20, Mode.NUMBER: 10, Mode.COLOUR: 10}


@dataclass(frozen=True)
class Debrief:
    reviews: list[Review]
    statistics: Statistics | None


@dataclass(frozen=True)
class Lobby:
    settings: Settings = field(default_factory=Settings)
    save: bool = True
    assist: bool = False
    confirm: bool = False
    """Whether secrets are typed unseen, and so twice."""

    def play(self, setup: Setup, *, secret: str | None = None, seed: int | None = None) -> Session:
        rules, lap = setup.rules, 0
        origin = Origin.RANDOM if seed is None else Origin.SEEDED
        if secret is not None:
            origin = Origin.CHOSEN
        elif rules.vocabulary and self.save and seed is None:
            earlier = self._lap(origin, lambda other: _pool(other) == _pool(setup))
            secret, lap = next_secret(rules.vocabulary.secrets, earlier)
        game = Game(rules, rules.draw(seed) if secret is None else secret)
        return self._begin(GameRecord(setup=setup, game=game, origin=origin, lap=lap))

    def study(self, options: Options, *, clues: bool = False, restart: bool = False) -> Session:
        """Carry on where the list was left, or go round it again if it was finished."""
        dictionary = dictionary_of(options)
        lap = self._lap(Origin.STUDY, lambda other: _pool(other)[:2] == dictionary.filing)
        finished = tuple(draw for draw in lap.draws if draw.outcome != PAUSED)
        study = plan_study(dictionary, options, lap._replace(draws=finished), clues)
        notes: list[Event] = [*map(Warned, dictionary.remarks), *map(Noted, left_out(dictionary))]
        waiting = study.secrets - study.found
        for draw in [] if restart else reversed(lap.draws):
            if (
                draw.outcome == PAUSED
                and draw.secret in waiting
                and (saved := self._look_up(draw.id))
            ):
                (record,) = _with_setup(saved.record, with_own_changes(saved.record.setup)).games
                journal = Journal(self.save, saved.revision, record == saved.record)
                return Session(StudyFlow(study, record), journal, *notes)
        if restart or not waiting:
            study = replace(study, lap=Lap(lap.number + 1))
            notes += [] if restart else [Noted("You had found every word, so this starts afresh.")]
        first = study.deal()
        assert first
        return Session(StudyFlow(study, first), Journal(self.save), *notes)

    def challenge(self, code: str) -> Session:
        record = read_challenge(code)
        if self._look_up(record.id):  # The secret may be known by now, so this try does not count.
            record = replace(record, id=new_id(), origin=Origin.CHOSEN)
        if not _lacks_words(record.setup):
            return self._begin(record)
        name = quote(record.setup.dictionary or "")
        note = f"The dictionary {name} is not here, so any letters are a guess."
        return self._begin(record, Noted(note))

    def daily(self, mode: Mode, options: Options, day: date) -> Session:
        record = daily_game(mode, options, day)
        saved = self._look_up(record.id)
        return self._continue(saved) if saved else self._begin(record)

    def resume(self, id_: str | None) -> Session:
        with open_archive() as archive:
            saved = archive.latest_unfinished() if id_ is None else archive.find(id_.split(".")[0])
        if not saved:
            raise InputError("There is no unfinished game. Start one with jotto.")
        if saved.record.outcome != PAUSED:
            found = saved.record.id
            raise InputError(f"{found} is finished. Look back at it with jotto review {found}.")
        if isinstance(saved.record, GameRecord) and saved.record.origin is Origin.STUDY:
            with suppress(InputError):  # If its list has gone, it is a game like any other.
                session = self.study(options_of(saved.record.setup))
                if session.activity.saveable and session.activity.saveable.id == saved.record.id:
                    return session
        return replace(self, assist=False)._continue(saved)  # The game remembers its own choice.

    def match(self, setup: Setup, match: Match) -> Session:
        if setup.rules.limit is None:
            setup = replace(setup, rules=replace(setup.rules, limit=MATCH_LIMITS[setup.mode]))
        if COMPUTER in match.players:
            from jotto import solver

            try:
                solver.check_size(setup.rules)
            except InputError as error:
                raise RulesError(f"The computer cannot play this match. {error}") from None
        return self._begin(MatchRecord(setup=setup, match=match))

    def solve(self, setup: Setup, clues: list[str]) -> Session:
        from jotto.play.solve import SolveFlow

        return Session(
            SolveFlow.from_clues(setup, clues), Journal(saving=False), *map(Warned, setup.remarks)
        )

    def another(self, session: Session, *, next_mode: bool = False) -> Session:
        """The same activity again, by the same rules or in the next mode."""
        setup, record = session.activity.setup, session.activity.saveable
        if isinstance(session.activity, StudyFlow) and not next_mode:
            return self.study(options_of(setup), clues=session.activity.study.clues, restart=True)
        if next_mode or _lacks_words(setup):
            modes = list(Mode)
            mode = modes[(modes.index(setup.mode) + next_mode) % len(modes)]
            setup = set_up(mode, self.settings.options[mode])
        if isinstance(record, MatchRecord):
            return self.match(setup, record.match)
        return self.play(setup) if record else self.solve(setup, [])

    def debrief(self, session: Session) -> Debrief:
        """As much as can be had: a board may be too big to review, or the file out of reach."""
        record, reviews, figures = session.activity.saveable, [], []
        if record:
            with suppress(JottoError):
                reviews = [review_game(game) for game in finished_games(record)]
        if record and self.save:
            with suppress(JottoError), open_archive() as archive:
                figures = statistics(archive, self.settings.name, date.today())
        title = session.activity.setup.title
        return Debrief(reviews, next((each for each in figures if each.setup.title == title), None))

    def _lap(self, origin: Origin, belongs: Callable[[Setup], bool]) -> Lap:
        if self.save:
            with suppress(StorageError), open_archive() as archive:
                return archive.latest_lap(origin, belongs)
        return Lap()

    def _look_up(self, id_: str) -> Saved | None:
        if self.save:
            with (
                suppress(StorageError),
                open_archive() as archive,
            ):  # Saving will say what is wrong.
                return archive.load(id_)
        return None

    def _begin(self, record: Record, *notes: Event, saved: Saved | None = None) -> Session:
        activity = flow_of(record, confirm=self.confirm)
        notes += tuple(map(Warned, record.setup.remarks))
        if (
            self.assist
            and isinstance(activity, GameFlow)
            and activity.prompt
            and not activity.record.assist
        ):
            try:
                activity = activity.command(":assist", "on").state
            except InputError as refusal:
                notes += (Warned(f"The assist is off. {refusal}"),)
        revision = saved.revision if saved else 0
        current = bool(saved and saved.record == activity.saveable)
        return Session(activity, Journal(self.save, revision, current), *notes)

    def _continue(self, saved: Saved) -> Session:
        record = saved.record
        if record.outcome == PAUSED:
            record = _with_setup(record, with_own_changes(record.setup))
        return self._begin(record, saved=saved)


def _pool(setup: Setup) -> tuple[object, ...]:
    """What tells one list of secrets from another."""
    return setup.dictionary, setup.path, setup.rules.length, setup.level, setup.rules.repeats


def _lacks_words(setup: Setup) -> bool:
    """True of a challenge on a dictionary that this machine does not have."""
    return bool(setup.dictionary) and not setup.rules.vocabulary


def _with_setup(record: Record, setup: Setup) -> Record:
    def moved(played: GameRecord) -> GameRecord:
        return replace(played, setup=setup, game=replace(played.game, rules=setup.rules))

    if isinstance(record, GameRecord):
        return moved(record)
    return replace(record, setup=setup, games=tuple(map(moved, record.games)))
