"""All that a player has played and could play: what a home screen shows."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from jotto.engine import InputError, JottoError, Level
from jotto.lobby import Lobby
from jotto.modes import Mode, Options, Setup
from jotto.play.challenge import (
    HeadToHead,
    Reply,
    challenge_id,
    head_to_heads,
    keep_reply,
    read_reply,
    signed,
    write_challenge,
)
from jotto.play.daily import daily_game
from jotto.play.statistics import Glance
from jotto.records import PAUSED, GameRecord, Summary, read_name
from jotto.store.database import StorageError
from jotto.teach.course.lessons import LESSONS
from jotto.teach.review.verdicts import Review, find_reviewable
from jotto.words import registry

GAMES_TO_RATE = 20
MOST_LISTS = 6


class Daily(NamedTuple):
    """Today's game in one mode."""

    mode: Mode
    game: Summary | None
    """None until it is begun."""

    @property
    def done(self) -> bool:
        return bool(self.game and self.game.outcome != PAUSED)


class NamedDictionary(NamedTuple):
    """A dictionary that can be played by name."""

    name: str
    lengths: tuple[int, ...]
    secrets: int
    repeats: bool
    usual_length: int


class LessonStatus(NamedTuple):
    """A lesson, and whether it has been done."""

    name: str
    title: str
    done: bool


class DueList(NamedTuple):
    """A list that has been studied, with how many of its words are due."""

    name: str
    words: int
    options: Options
    clues: bool


class Career(NamedTuple):
    """A player's statistics, with their scores against friends."""

    glance: Glance
    set_aside: int
    """How many games were played before the figures were started afresh."""
    complaints: list[str]
    """A sentence for each game that could not be read."""
    friends: Sequence[HeadToHead] = ()


@dataclass(frozen=True)
class Overview:
    """Answers the home screen's questions about a player's games, lessons and lists."""

    lobby: Lobby

    def history(self) -> list[Summary]:
        """List every game, the newest first."""
        with self.lobby.storage.open() as archive:
            return archive.summaries()[::-1]

    def unfinished(self) -> list[Summary]:
        """List the unfinished games that have a guess, the latest played first."""
        with self.lobby.storage.open() as archive:
            return [game for id_ in archive.unfinished() for game in archive.summaries(id_)]

    def dailies(self) -> list[Daily]:
        today = self.lobby.today()
        library = self.lobby.library
        ids = {mode: daily_game(mode, Options(), today, library).id for mode in Mode}
        with self.lobby.storage.open() as archive:
            return [
                Daily(mode, next(iter(archive.summaries(id_)), None)) for mode, id_ in ids.items()
            ]

    def dictionaries(self) -> list[NamedDictionary]:
        """Return the dictionaries that can be played by name."""
        home = self.lobby.library.home
        found = []
        for name in registry.names(home):
            with suppress(JottoError):  # One damaged dictionary should not hide the others.
                dictionary = registry.open_dictionary(name, home)
                manifest = dictionary.manifest
                lengths = tuple(n for n, counts in manifest.counts.items() if counts[Level.HARD])
                secrets = manifest.totals()[Level.HARD]
                usual = dictionary.default_length
                found.append(NamedDictionary(name, lengths, secrets, manifest.repeats, usual))
        return found

    def lessons(self) -> list[LessonStatus]:
        done = self.lobby.lessons_done()
        return [LessonStatus(lesson.name, lesson.title, lesson.name in done) for lesson in LESSONS]

    def due(self) -> list[DueList]:
        """List the recently studied lists that have words due, the latest first."""
        from jotto.play.study.sitting import options_of

        games = self.lobby.studied()
        latest_of_each_list: dict[object, GameRecord] = {}
        for game in reversed(games):
            latest_of_each_list.setdefault((game.setup.dictionary, game.setup.path), game)
        library = self.lobby.library
        still_here = (x for x in latest_of_each_list.values() if library.dictionary_of(x.setup))

        found = []
        for game in islice(still_here, MOST_LISTS):
            with suppress(JottoError, OSError):
                options = options_of(game.setup)
                if due := self.lobby.study_of(options, games).due:
                    name = game.setup.dictionary or ""
                    found.append(DueList(name, len(due), options, game.clued))
        return found

    def reviews(self, id_: str | None) -> list[Review]:
        """Review a game, each round of a match, or else the game that was finished last."""
        with self.lobby.storage.open() as archive:
            _, games = find_reviewable(archive, id_)
        return [self.lobby.review(game) for game in games]

    def figures(self) -> Career:
        with self.lobby.storage.open() as archive:
            glance = self.lobby.glance(archive)
            aside = len(archive.set_aside_ids())
            friends = head_to_heads(archive, self.lobby.signature())
        return Career(glance, aside, list(dict.fromkeys(archive.complaints)), friends)

    def unrated(self) -> list[Summary]:
        """Return the recent games that have no accuracy yet."""
        recent = [game for game in self.history() if game.counts and not game.setup.grade][
            :GAMES_TO_RATE
        ]
        return [game for game in recent if game.accuracy is None and game.guesses]

    def rate(self, games: Iterable[Summary]) -> None:
        """Review some games to find their accuracy, which takes up to a second each."""
        for game in games:
            with suppress(InputError):  # Too large for the solver.
                self.reviews(game.id)

    def start_afresh(self, afresh: bool = True) -> None:
        """Leave the finished games out of the figures, or count them all again. None is lost."""
        with self.lobby.storage.open(write=True) as archive:
            archive.set_aside(afresh)

    def challenge_code(self, setup: Setup, secret: str, name: str | None = None) -> str:
        """Write a challenge code, and note that it was set here.

        That note is how other people's games of it are later known to be a friend's.
        """
        code = write_challenge(setup, secret, self.lobby.signature(name))
        if self.lobby.save:
            with suppress(StorageError), self.lobby.storage.open(write=True) as archive:
                archive.note_sent(challenge_id(setup, secret))
        return code

    def open_reply(self, code: str, name: str = "") -> Reply:
        """Keep a friend's game, under `name` if one is given. If it cannot be kept, it is shown."""
        lobby = self.lobby
        name = read_name(name)
        game = read_reply(code, lobby.library)
        try:
            with lobby.storage.open(write=lobby.save) as archive:
                reply = keep_reply(archive, game, name, lobby.signature(), lobby.save)
        except StorageError as error:
            game = signed(game, name or game.player)
            reply = Reply(game, is_new=True, trouble=f"This reply could not be kept. {error}")
        return reply._replace(code=code)
