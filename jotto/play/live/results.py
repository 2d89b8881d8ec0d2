"""Who did best in a room's round, what that is worth, and the table of it all."""

from bisect import bisect_right
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from jotto.engine import Outcome
from jotto.engine.phrases import cell
from jotto.records import GameRecord
from jotto.store.spreadsheet import csv_file, turns_cell

HEADER = "round", "name", "solved", "guesses", "points", "total", "outcome", "secret", "rows"
OUT_OF_TIME = "out-of-time"


class Result(NamedTuple):
    round: int
    record: GameRecord
    points: int


def award(games: Mapping[str, GameRecord]) -> dict[str, int]:
    """A point for solving it, and one for each player who needed more guesses or failed."""
    solved = {name: game.guesses for name, game in games.items() if _solved(game)}
    counts = sorted(solved.values())
    return {
        name: 1 + len(games) - bisect_right(counts, solved[name]) if name in solved else 0
        for name in games
    }


def results_table(results: Mapping[str, Iterable[Result]]) -> bytes:
    """A row for each player in each round, the best of a round first."""
    rows = []
    for name, own in results.items():
        total = 0
        for result in own:
            total += result.points
            rows.append(((result.round, -result.points), _row(name, result, total)))
    return csv_file(HEADER, (row for _, row in sorted(rows, key=lambda x: x[0])))


def _solved(record: GameRecord) -> bool:
    return record.game.outcome is Outcome.SOLVED


def _row(name: str, result: Result, total: int) -> list[object]:
    record = result.record
    return [
        result.round,
        cell(name),
        "yes" if _solved(record) else "no",
        record.guesses,
        result.points,
        total,
        record.game.outcome or OUT_OF_TIME,
        cell(record.secret or ""),
        turns_cell(record),
    ]
