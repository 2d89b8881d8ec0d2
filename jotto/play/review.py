"""A finished game, judged turn by turn."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from jotto.engine import InputError, Position, Turn
from jotto.engine.phrases import quote
from jotto.play.library import Library
from jotto.records import GameRecord, Record
from jotto.store.archive import Archive

if TYPE_CHECKING:
    from jotto.solver import TurnReview


@dataclass(frozen=True)
class Review:
    record: GameRecord
    turns: "tuple[TurnReview, ...]"


def find_reviewable(archive: Archive, id_: str | None) -> tuple[Record, list[GameRecord]]:
    """The latest finished or the named game or match; "ID.2" is a match's second round."""
    start, dot, number = (id_ or "").partition(".")
    saved = archive.latest_finished() if id_ is None else archive.find(start)
    if not saved:
        raise InputError("There is no finished game to review. Play one with jotto.")
    record = saved.record
    games = finished_games(record)
    if not games:
        raise InputError(
            f"{record.id} is not finished, and a review would give it away. "
            f"Continue it with jotto resume {record.id}."
        )
    chosen = [game for game in games if not dot or game.id == f"{record.id}.{number}"]
    if not chosen:
        raise InputError(f"{record.id} has no finished round {quote(number)}.")
    return record, chosen


def finished_games(record: Record) -> list[GameRecord]:
    return [game for game in record.games if game.round.finished and game.secret]


def review_game(record: GameRecord, library: Library) -> Review:
    """Rows that a codemaker scored wrongly are reviewed with their right scores."""
    from jotto import solver

    game, turns = record.game, []
    corrections = game.corrections()
    for row, (guess, feedback) in enumerate(game.turns, 1):
        turns.append(Turn(guess, corrections.get(row, feedback)))
        if turns[-1].solved:
            break
    position = Position(game.rules, tuple(turns), record.pool, library.banned(record.setup))
    return Review(record, solver.review(position, record.secret or ""))
