"""The history as a table for spreadsheets: a row for each game or round."""

import csv
import io
from collections.abc import Sequence

from jotto.records import PAUSED, GameRecord, Record, local

HEADER = (
    "id",
    "started",
    "mode",
    "rules",
    "origin",
    "day",
    "codemaker",
    "codebreaker",
    "outcome",
    "guesses",
    "hints",
    "secret",
    "rows",
)


def write_table(records: Sequence[Record]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(HEADER)
    writer.writerows(_row(played) for record in records for played in record.games)
    return text.getvalue().encode("utf-8-sig", "replace")  # Excel needs the mark to see UTF-8.


def _row(record: GameRecord) -> list[object]:
    game = record.game
    rows = (f"{turn.guess} ({game.rules.describe(turn.feedback)})" for turn in game.turns)
    return [
        _text(record.id),
        f"{local(record.started):%Y-%m-%d %H:%M:%S}",
        record.setup.mode,
        record.setup.title,
        record.origin,
        record.day,
        _text(record.maker),
        _text(record.breaker),
        record.outcome,
        len(game.turns),
        len(record.hints),
        "" if record.outcome == PAUSED else _text(game.secret or ""),
        _text(" ".join(rows)),
    ]


def _text(value: str) -> str:
    """An apostrophe keeps =SUM from becoming a formula, 0123 a number and false a truth value."""
    plain = not value or (value[0].isalpha() and value.lower() not in ("true", "false"))
    return value if plain else f"'{value}"
