"""The history as a table for spreadsheets: a row for each game or round."""

import csv
import io
from collections.abc import Iterable, Sequence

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
    return csv_file(HEADER, (_row(played) for record in records for played in record.games))


def csv_file(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([header, *rows])
    return text.getvalue().encode("utf-8-sig", "replace")  # Excel needs the mark to see UTF-8.


def turns_cell(record: GameRecord) -> str:
    describe = record.setup.rules.describe
    return cell(" ".join(f"{turn.guess} ({describe(turn.feedback)})" for turn in record.turns))


def _row(record: GameRecord) -> list[object]:
    game, challenge = record.game, record.challenge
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
        turns_cell(record),
    ]
