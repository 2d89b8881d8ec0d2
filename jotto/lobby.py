"""Starts and resumes sessions, and says what there is to know when one is over.

Each kind of session is imported where it is started, so that a plain game waits for none of them.
"""

import random
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta
from functools import reduce
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from jotto.engine import COMPUTER, Game, InputError, JottoError, Match, Pool, RulesError
from jotto.english import counted
from jotto.links import Venue
from jotto.modes import Grade, Mode, Options, Setup
from jotto.play.daily import daily_game
from jotto.play.events import DailyStanding, Event, Noted, Notice, Warned
from jotto.play.game import GameActivity
from jotto.play.library import Library, WholeList
from jotto.play.session import Activity, Autosave, Session
from jotto.records import (
    PAUSED,
    GameRecord,
    Lap,
    MatchRecord,
    Origin,
    Record,
    Summary,
    chosen_pool,
    new_id,
    now,
    signature,
)
from jotto.store.database import Archive, Saved, StaleError, Storage, StorageError
from jotto.store.settings import Settings, change_setting

if TYPE_CHECKING:
    from jotto.play.statistics import Glance, Statistics
    from jotto.play.study.sitting import Study
    from jotto.teach.review.verdicts import Review


MATCH_LIMITS = {Mode.WORD: 20, Mode.NUMBER: 10, Mode.COLOUR: 10}


class Debrief(NamedTuple):
    """What there is to look back at when a session is over."""

    reviews: "list[Review]"
    statistics: "Statistics | None"


@dataclass(frozen=True)
class Lobby:
    """Starts every kind of session, with one player's games, dictionaries and settings."""

    storage: Storage
    library: Library
    settings: Settings = field(default_factory=Settings)
    save: bool = True
    assist: bool = False
    confirm: bool = False
    """Whether a person is at the keyboard, to type a secret twice or to be warned of a cost."""
    today: Callable[[], date] = date.today
    clock: Callable[[], datetime] = now
    settings_file: Path | None = None
    running_at: str = ""
    """The address of the site, if jotto is running in a browser."""

    @property
    def venue(self) -> Venue:
        if self.running_at:
            return Venue(self.running_at, has_shell=False)
        return Venue(self.settings.site or "")

    def play(self, setup: Setup, *, secret: str | None = None, seed: int | None = None) -> Session:
        """Start an ordinary game. Its secret is the given one, a seeded one or a random one."""
        rules = setup.rules
        if secret is not None:
            secret = rules.read_secret(secret)
            pool = chosen_pool(rules)
            return self._begin(
                GameRecord(setup=setup, secret=secret, pool=pool, origin=Origin.CHOSEN)
            )
        if seed is not None:
            return self._begin(
                GameRecord(setup=setup, secret=rules.draw(seed), origin=Origin.SEEDED)
            )
        secret = rules.draw()
        lap = 0
        if rules.vocabulary and self.save:
            secret, lap = _next_secret(rules.vocabulary.secrets, self._lap(setup))
        return self._begin(GameRecord(setup=setup, secret=secret, lap=lap))

    def challenge(self, code: str, name: str | None = None) -> Session:
        """Start the game in a challenge code.

        A first try that was left unfinished is carried on, since a second would show its secret.
        """
        from jotto.play.challenge import next_try, read_challenge, unfinished_try

        record = read_challenge(code, self.library)
        known = []
        notes = [Noted(Notice.NO_DICTIONARY)] if record.setup.lacks_words else []
        with suppress(StorageError), self.storage.open() as archive:
            known = archive.challenges(record.id)
        begun = unfinished_try(record, known)
        if begun and (saved := self._look_up(begun.id)):
            return self._continue(saved, *notes, name=name)
        return self._begin(next_try(record, known, self.signature(name), self.save), *notes)

    def signature(self, name: str | None = None) -> str:
        return signature(name, self.settings.name)

    def daily(self, mode: Mode, options: Options, day: date) -> Session:
        return self._dated(daily_game(mode, options, day, self.library), day)

    def puzzle(self, setup: Setup, grade: Grade | None, seed: int | None = None) -> Session:
        from jotto.play.puzzle import new_puzzle

        return self._begin(
            new_puzzle(self.library, setup, grade, None if seed is None else str(seed))
        )

    def rated_puzzles(self, setup: Setup) -> Session:
        """Start the puzzle that was left, else a missed one that is due, else a new one to suit."""
        from jotto.play.puzzle import RatedActivity, new_puzzle, rated_puzzle, returned
        from jotto.play.rated import Ladder, has_usual_rules

        if not has_usual_rules(setup):
            return self._begin(new_puzzle(self.library, setup, None, None), Noted(Notice.UNRATED))

        def deal(ladder: Ladder) -> GameRecord:
            if ladder.due and (missed := self._look_up(ladder.due)):
                return returned(missed.record.games[0])
            return rated_puzzle(self.library, setup, ladder)

        played: list[Summary] = []
        with suppress(StorageError), self.storage.open() as archive:
            played = archive.summaries()
        ladder = Ladder.of(setup.mode, played)
        saved = self._look_up(ladder.waiting) if ladder.waiting else None
        record = saved.record.games[0] if saved else deal(ladder)
        activity = RatedActivity(record, self.library, ladder=ladder, deal=deal, warns=self.confirm)
        return self._session(activity, saved, *map(Warned, setup.remarks))

    def daily_puzzle(self, mode: Mode, options: Options, grade: Grade | None, day: date) -> Session:
        from jotto.play.puzzle import new_puzzle

        setup = self.library.set_up(mode, options, own_changes=False)
        return self._dated(new_puzzle(self.library, setup, grade, None, day), day)

    def retry(self, record: GameRecord, row: int) -> Session:
        """Start a finished game again from just before one of its rows. It counts for nothing."""
        if record.setup.grade:
            raise InputError("A puzzle has no rows of yours to try again. Start a new one.")
        turns = record.game.right_turns()
        if not 1 <= row <= len(turns):
            raise InputError(
                f"That game has {counted(len(turns), 'row')}, so --retry cannot be {row}."
            )
        again = GameRecord(setup=record.setup, secret=record.secret, pool=record.pool)
        return self._begin(replace(again, turns=turns[: row - 1], origin=Origin.RETRY))

    def learn(self, name: str | None = None) -> Session:
        """Start a lesson by its name or number, or else the first that is not done."""
        from jotto.teach.course.lessons import LessonActivity, find_lesson

        done = frozenset(self.lessons_done())
        activity = LessonActivity(
            find_lesson(name, done), self.library, random.getrandbits(64), done
        )
        return self._session(activity, None)

    def lessons_done(self) -> set[str]:
        with suppress(StorageError), self.storage.open() as archive:
            return archive.lessons_done()
        return set()

    def study(
        self, options: Options, *, clues: bool = False, restart: bool = False, due: bool = False
    ) -> Session:
        """Start a sitting with a list, taking up any word that was left unfinished.

        With `due` it has today's words. Otherwise it carries on round the list, or goes round again
        if the list was finished.
        """
        from jotto.play.study.sitting import Sitting, StudyActivity

        games = self.studied() if self.save else []
        study = self.study_of(options, games)
        begun = {} if restart else _unfinished_words(study, games)
        sitting = Sitting.of_due(study, [*begun]) if due else Sitting.of_all(study, restart=restart)
        sitting = replace(sitting, clues=clues)

        notes: list[Event] = [Warned(remark) for remark in study.words.dictionary.remarks]
        if sitting.lap > study.lap and not restart:
            notes.append(Noted(Notice.STUDY_AFRESH))

        waiting_ids = [id_ for word, id_ in begun.items() if word in sitting.waiting]
        saved = self._look_up(waiting_ids[-1]) if waiting_ids else None
        if not saved:
            return self._session(StudyActivity(sitting, sitting.deal(self.library)), None, *notes)
        game = sitting.take_up(self._refreshed(saved.record).games[0], self.library)
        if game.setup.title != study.words.setups(game.rules.length).title:
            notes.append(Noted(Notice.OPTIONS_WAIT))
        return self._session(StudyActivity(sitting, game), saved, *notes)

    def studied(self) -> list[GameRecord]:
        with suppress(StorageError), self.storage.open() as archive:
            return archive.studied()
        return []

    def study_of(self, options: Options, games: Sequence[GameRecord]) -> "Study":
        """Gather a list and the player's progress on it.

        Any attempt at a word is scored, whether or not the dictionary has it.
        """
        from jotto.play.study.sitting import Study
        from jotto.store.progress import load_starts
        from jotto.words.handing_out import progress_key

        words = WholeList(self.library.open(options), options.over(Options(any_word=True)))
        key = progress_key(words.dictionary, self.library.home)
        starts = load_starts(self.storage.path, key) if self.save else {}
        return Study.of(words, games, self.library, self.clock, starts)

    def resume(self, id_: str | None) -> Session:
        """Continue the game with this id, or the latest that is unfinished."""
        from jotto.play.rated import has_usual_rules

        with self.storage.open() as archive:
            saved = archive.latest_unfinished() if id_ is None else archive.find(id_.split(".")[0])
        if not saved:
            lost = " ".join(["", *archive.complaints])
            raise InputError(f"There is no unfinished game. Start one with jotto.{lost}")
        record = saved.record
        if record.origin is Origin.FRIEND:
            raise InputError(f"{record.id} is a friend's game, which only they can play.")
        if record.outcome != PAUSED:
            raise InputError(
                f"{record.id} is finished. Look back at it with jotto review {record.id}."
            )
        if record.games[0].difficulty and has_usual_rules(record.setup):
            return self.rated_puzzles(record.setup)
        if record.origin is Origin.STUDY:
            from jotto.play.study.sitting import options_of

            with suppress(InputError):  # If its list has gone, it is a game like any other.
                session = self.study(options_of(record.setup), clues=record.games[0].clued)
                if session.activity.saveable and session.activity.saveable.id == record.id:
                    return session
        # The game remembers whether it has the assist.
        return replace(self, assist=False)._continue(saved, *map(Warned, archive.complaints))

    def look_back(self, id_: str) -> Session:
        """Open a stored game as it stands. A finished puzzle comes with its solution."""
        with self.storage.open() as archive:
            return self._continue(archive.find(id_))

    def keep_as_a_guest(self, round_: GameRecord, guesses: Sequence[str]) -> list[Warned]:
        """Keep a round that another machine hosted. It is played again, so its rows are true."""
        if not self.save:
            return []
        setup = round_.setup
        if setup.dictionary:
            setup = self.library.with_dictionary(setup)
        if not all(map(setup.rules.accepts, guesses)):
            setup = replace(setup, rules=replace(setup.rules, any_word=True))
        is_known = setup.rules.vocabulary and round_.secret in setup.rules.vocabulary.guesses
        record = replace(round_, setup=setup, pool=Pool.DICTIONARY if is_known else Pool.CODES)
        with suppress(InputError, StaleError):
            game = reduce(Game.guess, guesses, replace(record, gave_up=False).game)
            record = replace(record, turns=game.turns, stopped=not (game.over or record.gave_up))
            return Autosave(self.storage).save(record)
        return []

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

    def solve(self, setup: Setup, turns: Sequence[str]) -> Session:
        from jotto.play.solve import SolveActivity

        activity = SolveActivity.from_turns(setup, self.library, turns)
        return self._session(activity, None, *map(Warned, setup.remarks))

    def another(self, session: Session, *, next_mode: bool = False) -> Session:
        """Start the same kind of session again, by the same rules or in the next mode."""
        from jotto.play.study.sitting import StudyActivity, options_of

        activity = session.activity
        setup = activity.setup
        record = activity.saveable
        if isinstance(activity, StudyActivity) and not next_mode:
            return self.study(options_of(setup), clues=activity.sitting.clues, restart=True)
        if activity.completed:
            return self.learn()
        grade = setup.grade
        setup = replace(setup, grade=None)
        if next_mode or setup.lacks_words:
            mode = _mode_after(setup.mode) if next_mode else setup.mode
            setup = self.library.set_up(mode, self.settings.options[mode])
        if grade and record and record.games[0].difficulty:
            return self.rated_puzzles(setup)
        if grade:
            return self.puzzle(setup, grade)
        if isinstance(record, MatchRecord):
            return self.match(setup, record.match)
        return self.play(setup) if record else self.solve(setup, [])

    def debrief(self, session: Session) -> Debrief:
        """Gather the reviews and statistics for a session that is over.

        Either may be missing, since a board may be too big to review or the file out of reach.
        """
        from jotto.teach.review.verdicts import finished_games

        record = session.activity.saveable
        reviews = []
        figures: Sequence[Statistics] = ()
        if record:
            with suppress(JottoError):
                reviews = [self.review(game) for game in finished_games(record) if not game.given]
        if record and self.save:
            with suppress(JottoError), self.storage.open() as archive:
                figures = self.glance(archive).by_rules
        title = session.activity.setup.title
        return Debrief(reviews, next((each for each in figures if each.setup.title == title), None))

    def glance(self, archive: Archive) -> "Glance":
        from jotto.play.statistics import glance

        figures = glance(archive.summaries(), archive.matches(), self.settings.name, self.today())
        return figures._replace(lessons_done=archive.lessons_done())

    def review(self, record: GameRecord) -> "Review":
        """Review a finished game, and store its accuracy for the statistics."""
        from jotto.teach.review.verdicts import review_game

        review = review_game(record, self.library)
        if self.save and (accuracy := review.accuracy) is not None:
            with suppress(StorageError), self.storage.open(write=True) as archive:
                missed = review.oversight.steps[-1].technique if review.oversight else None
                archive.rate(record.id, accuracy, missed)
        return review

    def with_setting(self, key: str, value: object, mode: Mode | None = None) -> "Lobby":
        """Store a setting, or a mode's rule option. None gives it its default again."""
        if not self.settings_file:
            raise JottoError("There is no settings file to change.")
        settings = change_setting(self.settings_file, key, value, mode)
        return replace(
            self, settings=settings, assist=settings.assist if key == "assist" else self.assist
        )

    def _dated(self, record: GameRecord, day: date) -> Session:
        """Start or continue the game of a date. One that is played early counts for nothing."""
        if saved := self._look_up(record.id):
            return self._continue(saved)
        if day <= self.today():
            return self._begin(record)
        early = replace(record, id=new_id(), origin=Origin.PREVIEW)
        return self._begin(early, Noted(Notice.FUTURE_DAILY))

    def _daily_standing(self, record: GameRecord) -> DailyStanding:
        """Return the streak after a finished daily, and the day of the next one to play."""
        from jotto.play.statistics import streak_of

        today = self.today()
        played = list[Summary]()
        if self.save:
            with suppress(StorageError), self.storage.open() as archive:
                played = archive.summaries()
        title = record.setup.title
        todays = (game for game in played if game.day == today and game.outcome != PAUSED)
        is_today_done = record.day == today or any(game.setup.title == title for game in todays)
        next_day = today + timedelta(days=1) if is_today_done else today
        return DailyStanding(streak_of(record.setup, played, today), next_day, not is_today_done)

    def _is_new_player(self) -> bool:
        with suppress(StorageError), self.storage.open() as archive:
            return not archive.has_finished_games()
        return False

    def _lap(self, setup: Setup) -> Lap:
        with suppress(StorageError), self.storage.open() as archive:
            return archive.latest_lap(lambda other: _word_list(other) == _word_list(setup))
        return Lap()

    def _look_up(self, id_: str) -> Saved | None:
        if self.save:
            # Saving will say what is wrong.
            with suppress(StorageError), self.storage.open() as archive:
                return archive.load(id_)
        return None

    def _continue(self, saved: Saved, *notes: Event, name: str | None = None) -> Session:
        from jotto.play.challenge import signed

        record = self._refreshed(saved.record)
        if isinstance(record, GameRecord) and (name is not None or not record.player):
            record = signed(record, self.signature(name))
        return self._begin(record, *notes, saved=saved)

    def _refreshed(self, record: Record) -> Record:
        """Give an unfinished game the words that the player has added since it began."""
        going = record.outcome == PAUSED and not record.setup.grade  # A puzzle keeps one answer.
        return record.with_setup(self.library.with_added_words(record.setup)) if going else record

    def _begin(self, record: Record, *notes: Event, saved: Saved | None = None) -> Session:
        """Make the session for a record, with the activity that suits it."""
        notes += tuple(map(Warned, record.setup.remarks))
        if isinstance(record, MatchRecord):
            from jotto.play.match import MatchActivity, deal

            return self._session(
                MatchActivity(deal(record), self.library, self.confirm), saved, *notes
            )
        standing = self._daily_standing if record.origin is Origin.DAILY else None
        if record.setup.grade:
            from jotto.play.puzzle import PuzzleActivity

            puzzle = PuzzleActivity(record, self.library, daily_standing=standing)
            return self._session(puzzle, saved, *notes)
        is_first = self._is_new_player()
        game = GameActivity(record, self.library, first=is_first, daily_standing=standing)
        if self.assist and game.prompt and not record.assist:
            game = game.assist("on").state
        return self._session(game, saved, *notes)

    def _session(self, activity: Activity, saved: Saved | None, *notes: Event) -> Session:
        autosave = Autosave(self.storage if self.save else None, saved)
        return Session(activity, autosave, self.library, *notes, venue=self.venue)


def _word_list(setup: Setup) -> tuple[object, ...]:
    """Return a key that tells one list of secrets from another."""
    return setup.dictionary, setup.path, setup.rules.length, setup.level, setup.rules.repeats


def _unfinished_words(study: "Study", games: Sequence[GameRecord]) -> dict[str, str]:
    """Return the id of the paused game for each word of a list that has one."""
    ids = {}
    for game in games:
        is_of_this_list = (game.setup.dictionary, game.setup.path) == study.words.dictionary.filing
        if is_of_this_list and game.outcome == PAUSED and game.secret in study.memories:
            ids[game.secret] = game.id
    return ids


def _next_secret(secrets: Sequence[str], lap: Lap) -> tuple[str, int]:
    """Draw a secret that has not had its turn, and return it with the number of its lap."""
    drawn = lap.drawn
    if waiting := list(set(secrets).difference(drawn)):
        return random.choice(waiting), lap.number
    # The last of one lap is not the first of the next.
    return random.choice(list(set(secrets).difference(drawn[-1:]) or secrets)), lap.number + 1


def _mode_after(mode: Mode) -> Mode:
    modes = list(Mode)
    return modes[(modes.index(mode) + 1) % len(modes)]
