"""`jotto review`."""

from typing import Annotated

import typer

from jotto.cli.archive import open_archive
from jotto.cli.launch import launch, lobby
from jotto.cli.options import Plain
from jotto.cli.output import AsJson, emit, examples, say, wrap
from jotto.cli.replies import review_challenge
from jotto.cli.signatures import option
from jotto.engine import InputError
from jotto.play.activities.puzzle import solution
from jotto.play.review import find_reviewable
from jotto.records import GameRecord, MatchRecord
from jotto.store.settings import Settings, load_settings
from jotto.ui import advice, reviews
from jotto.ui.json_events import setup_json, turn_json


@examples(
    "jotto review", "jotto review k7mq.2   (a match's second round)", "jotto review --retry 3"
)
def review(
    id_: Annotated[
        str | None, typer.Argument(metavar="ID", help="From jotto history; its start will do.")
    ] = None,
    retry: Annotated[
        int | None, option("--retry", "ROW", "Play on from before this row. It counts for nothing.")
    ] = None,
    plain: Plain = None,
    as_json: AsJson = False,
) -> None:
    """Go through a finished game turn by turn, or see how a puzzle is worked out."""
    with open_archive() as archive:
        record, games = find_reviewable(archive, id_)
    if retry is not None:
        if len(games) > 1:
            raise InputError(f"Name the round to try again, such as {games[0].id}.")
        launch(
            lambda home: home.retry(games[0], retry), load_settings(), as_json=as_json, plain=plain
        )
    elif record.setup.grade:
        _solution(games[0], as_json)
    elif record.challenge:
        review_challenge(games[0], as_json)
    else:
        reviewed = list(map(lobby(Settings()).review, games))
        values = [reviews.review_json(each) for each in reviewed]
        whole = isinstance(record, MatchRecord) and "." not in (id_ or "")
        if as_json:
            emit({"id": record.id, "rounds": values} if whole else values[0])
        else:
            say(*reviews.review_lines(reviewed))


def _solution(record: GameRecord, as_json: bool) -> None:
    rules, steps, turns = record.setup.rules, solution(record), record.turns[: record.given]
    if as_json:
        rows = [turn_json(rules, row, turn) for row, turn in enumerate(turns, 1)]
        result = {"id": record.id, "outcome": record.outcome, "secret": record.secret}
        worked = {"turns": rows, "solution": [step.as_json() for step in steps]}
        emit(result | setup_json(record.setup) | worked)
        return
    answer = f"The answer is {rules.alphabet.write(record.secret or '')}."
    lines = (part for line in advice.numbered(steps) for part in wrap(line))
    say(*advice.rows(rules, turns), "", *lines, "", answer)
