"""The history as a table for spreadsheets: a row for each game or round."""

import csv
import io
from collections.abc import Sequence

from jotto.engine.phrases import cell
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
    game, challenge = record.game, record.challenge
    rows = (f"{turn.guess} ({game.rules.describe(turn.feedback)})" for turn in game.turns)
    return [
        cell(record.id),
        f"{local(record.started):%Y-%m-%d %H:%M:%S}",
        record.setup.mode,
        record.setup.title,
        record.origin,
        record.day,
        cell(challenge.sender if challenge else record.maker),
        cell(record.player),
        record.outcome,
        len(game.turns),
        len(record.hints),
        "" if record.outcome == PAUSED else cell(game.secret or ""),
        cell(" ".join(rows)),
    ]
