"""A room's finished rounds as points, as the hardest words, and as the teacher's two files."""

import csv
import io
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from jotto.engine import Outcome
from jotto.files import cell, csv_file
from jotto.play.events import WordResult
from jotto.records import UNFINISHED, GameRecord
from jotto.store.transfer import turns_cell

HEADER = "round", "name", "solved", "guesses", "points", "total", "outcome", "secret", "rows"
MOST_HARD = 5
LARGEST_TABLE = 100_000_000


class PlayedRound(NamedTuple):
    word: str
    """The secret, as it is written."""
    games: Mapping[str, GameRecord]
    timed_out: bool

    @property
    def solvers(self) -> dict[str, int]:
        """With their guesses."""
        games = self.games.items()
        return {name: game.guesses for name, game in games if game.game.outcome is Outcome.SOLVED}

    def points(self) -> dict[str, int]:
        """One for solving it, and one for each player who guessed and did worse."""
        solvers, tried = self.solvers, sum(bool(game.turns) for game in self.games.values())
        counts = sorted(solvers.values())
        return {name: 1 + tried - bisect_right(counts, n) for name, n in solvers.items()}

    def result(self) -> WordResult:
        guesses = list(self.solvers.values())
        return WordResult(self.word, len(guesses), len(self.games), round(fmean(guesses or [0]), 1))


def totals(rounds: Iterable[PlayedRound]) -> Counter[str]:
    return sum((Counter(each.points()) for each in rounds), Counter[str]())


def hardest_first(rounds: Iterable[PlayedRound]) -> list[PlayedRound]:
    """By the share of players who found the word, and then by the guesses that it took them."""

    def ease(played: PlayedRound) -> tuple[float, float]:
        result = played.result()
        return result.found / result.players, -result.guesses

    return sorted((each for each in rounds if each.games), key=ease)


def hardest(rounds: Sequence[PlayedRound]) -> tuple[WordResult, ...]:
    """Never all of the words, and none that everyone had at the first guess."""
    results = (each.result() for each in hardest_first(rounds)[: min(MOST_HARD, len(rounds) - 1)])
    return tuple(each for each in results if each.found < each.players or each.guesses > 1)


def results_table(rounds: Sequence[PlayedRound]) -> bytes:
    """A row for each player in each round, the best of a round first."""
    rows, total = [], Counter[str]()
    for number, played in enumerate(rounds, 1):
        points = Counter(played.points())
        total += points
        for name in sorted(played.games, key=points.__getitem__, reverse=True):
            game = played.games[name]
            outcome = game.game.outcome or ("out-of-time" if played.timed_out else UNFINISHED)
            scores = "yes" if points[name] else "no", game.guesses, points[name], total[name]
            rows.append([number, cell(name), *scores, outcome, cell(played.word), turns_cell(game)])
    return csv_file(HEADER, rows)


def report_table(rounds: Sequence[PlayedRound]) -> bytes:
    """Players by words. A cell has the guesses that the word took, or says why it has none."""

    def mark(game: GameRecord | None) -> object:
        if not game:
            return ""
        if game.game.outcome is Outcome.SOLVED:
            return game.guesses
        return "missed" if game.turns or game.gave_up else "no guess"

    words = hardest_first(rounds)
    names = sorted({name for played in words for name in played.games}, key=str.casefold)
    rows = ([cell(name), *(mark(played.games.get(name)) for played in words)] for name in names)
    return csv_file(["name", *(cell(played.word) for played in words)], rows)


def is_earlier_copy(path: Path, table: bytes) -> bool:
    """Whether a file is this table as of some round. Another class's marks are not."""
    with suppress(OSError, ValueError, csv.Error):
        if path.is_file() and path.stat().st_size <= LARGEST_TABLE:
            return _marks(path.read_bytes()) <= _marks(table)
    return False


def _marks(table: bytes) -> set[tuple[str, ...]]:
    """What each player did, without what is worked out from that. Raises ValueError of others."""
    header, *rows = csv.reader(io.StringIO(table.decode("utf-8-sig")))
    if tuple(header) == HEADER:
        return {(number, name, guesses) for number, name, *_, guesses in rows}
    if header[:1] != ["name"]:
        raise ValueError("it is no table of a room's")
    return {(name, *each) for name, *marks in rows for each in zip(header[1:], marks, strict=True)}
