"""A room's finished rounds as points, as the hardest words, and as the teacher's two files."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

from jotto.engine import Outcome
from jotto.files import csv_file, spreadsheet_cell
from jotto.play.events import WordResult
from jotto.records import UNFINISHED, GameRecord
from jotto.store.transfer import turns_cell
from jotto.teach.class_report import WordColumn, hardest_first, report_csv

HEADER = "round", "name", "solved", "guesses", "points", "total", "outcome", "secret", "rows"
MOST_HARD = 5


class PlayedRound(NamedTuple):
    """A round that has ended, with each player's game."""

    word: str
    """The secret, as it is written."""
    games: Mapping[str, GameRecord]
    timed_out: bool

    @property
    def solvers(self) -> dict[str, int]:
        """The players who found the secret, each with their number of guesses."""
        games = self.games.items()
        return {name: game.guesses for name, game in games if game.game.outcome is Outcome.SOLVED}

    def points(self) -> dict[str, int]:
        """Give each solver one point, and one more for each player who guessed and did worse."""
        solvers = self.solvers
        tried = sum(bool(game.turns) for game in self.games.values())
        counts = sorted(solvers.values())
        return {name: 1 + tried - bisect_right(counts, n) for name, n in solvers.items()}

    def result(self) -> WordResult:
        """Return how the word went for those who played it. One who was absent did not."""
        guesses = list(self.solvers.values())
        players = sum(map(was_played, self.games.values()))
        return WordResult(self.word, len(guesses), players, round(fmean(guesses or [0]), 1))


def was_played(game: GameRecord) -> bool:
    return bool(game.turns or game.gave_up or game.misspelt)


def totals(rounds: Iterable[PlayedRound]) -> Counter[str]:
    return sum((Counter(each.points()) for each in rounds), Counter[str]())


def _columns(rounds: Iterable[PlayedRound]) -> list[WordColumn]:
    """Return the words by the share of players who found each, and then by their guesses."""
    columns = []
    for played in rounds:
        result = played.result()
        marks = {name: _mark(game) for name, game in played.games.items()}
        if marks:
            columns.append(
                WordColumn(played.word, marks, result.found, result.players, result.guesses)
            )
    return hardest_first(columns)


def _mark(game: GameRecord) -> str | int:
    """Return the guesses that a word took, or say why it has none."""
    if game.game.outcome is Outcome.SOLVED:
        return game.guesses
    return "missed" if was_played(game) else "no guess"


def hardest(rounds: Sequence[PlayedRound]) -> tuple[WordResult, ...]:
    """Return the hardest words. They are never all of them, nor any that everyone had at once."""
    played = [
        WordResult(x.word, x.succeeded, x.tried, x.effort) for x in _columns(rounds) if x.tried
    ]
    results = played[:-1][:MOST_HARD]
    return tuple(each for each in results if each.found < each.players or each.guesses > 1)


def results_table(rounds: Sequence[PlayedRound]) -> bytes:
    """Return a CSV with a row for each player in each round, the best of a round first."""
    rows = []
    total = Counter[str]()
    for number, played in enumerate(rounds, 1):
        points = Counter(played.points())
        total += points
        for name in sorted(played.games, key=points.__getitem__, reverse=True):
            game = played.games[name]
            outcome = game.game.outcome or ("out-of-time" if played.timed_out else UNFINISHED)
            scores = "yes" if points[name] else "no", game.guesses, points[name], total[name]
            rows.append(
                [
                    number,
                    spreadsheet_cell(name),
                    *scores,
                    outcome,
                    spreadsheet_cell(played.word),
                    turns_cell(game),
                ]
            )
    return csv_file(HEADER, rows)


def report_table(rounds: Sequence[PlayedRound]) -> bytes:
    """Return the players by the words, as CSV."""
    return report_csv({name for played in rounds for name in played.games}, _columns(rounds))
