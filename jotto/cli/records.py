"""The commands that look back: review, statistics and history."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from typing import Annotated

import typer

from jotto.cli.launch import library, storage
from jotto.cli.output import AsJson, emit, examples, say, table, warn, wrap
from jotto.engine import InputError
from jotto.engine.phrases import counted, listed, printable
from jotto.play.review import find_reviewable, review_game
from jotto.play.statistics import Figures, Statistics, statistics
from jotto.records import PAUSED, MatchRecord, Origin, Summary, local
from jotto.store import spreadsheet, transfer
from jotto.store.archive import Archive
from jotto.store.settings import load_settings
from jotto.store.transfer import Arrival
from jotto.ui import reports, reviews
from jotto.ui.json_events import Json, setup_json

LISTED = 20

history = typer.Typer()


@contextmanager
def _archive(*, write: bool = False) -> Iterator[Archive]:
    with storage().open(write=write) as archive:
        yield archive
    for complaint in dict.fromkeys(archive.complaints):
        warn(complaint)


@examples("jotto review", "jotto review k7mq", "jotto review k7mq.2   (a match's second round)")
def review(
    id_: Annotated[
        str | None, typer.Argument(metavar="ID", help="From jotto history; its start will do.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Go through a finished game turn by turn, beside the solver."""
    with _archive() as archive:
        record, games = find_reviewable(archive, id_)
    reviewed = [review_game(game, library()) for game in games]
    if as_json:
        values = [reviews.review_json(each) for each in reviewed]
        whole = isinstance(record, MatchRecord) and "." not in (id_ or "")
        emit({"id": record.id, "rounds": values} if whole else values[0])
        return
    say(*reviews.review_lines(reviewed, wrap))


@examples("jotto stats", "jotto stats --json")
def stats(as_json: AsJson = False) -> None:
    """Show your figures for each set of rules.

    Games with --secret or --seed are left out, and games with hints are counted apart.
    """
    name = load_settings().name
    with _archive() as archive:
        everything = statistics(archive.summaries(), archive.matches(), name, date.today())
    if as_json:
        emit([_statistics_json(each) for each in everything])
    elif not everything:
        say("No finished game counts yet. Play one with jotto.")
    else:
        blocks = (
            [printable(each.setup.title), *reports.statistics_lines(each)] for each in everything
        )
        say("\n\n".join("\n  ".join(block) for block in blocks))


def _statistics_json(statistics: Statistics) -> Json:
    def figures(each: Figures) -> Json:
        keys = ("played", "solved", "mean", "best", "histogram", "recent")
        return {key: getattr(each, key) for key in keys}

    return {
        "rules": statistics.setup.title,
        **setup_json(statistics.setup),
        **figures(statistics.unaided),
        "with_hints": figures(statistics.hinted),
        "streak": statistics.streak,
        "longest_streak": statistics.longest_streak,
    }


@history.callback(invoke_without_command=True)
@examples("jotto history --all", "jotto history export games.json")
def list_games(
    ctx: typer.Context,
    every: Annotated[bool, typer.Option("--all", help=f"Not just the last {LISTED}.")] = False,
    as_json: AsJson = False,
) -> None:
    """List your games, newest first, or move them to another machine."""
    if ctx.invoked_subcommand and (every or as_json):
        raise InputError(f"Options go after {ctx.invoked_subcommand}, not before it.")
    if ctx.invoked_subcommand:
        return
    with _archive() as archive:
        games = archive.summaries()[::-1]
        matches = {record.id: record for record in archive.matches()}
    if as_json:
        emit([_summary_json(game, matches.get(game.id)) for game in games])
    elif not games:
        say("No games yet. Play one with jotto.")
    else:
        shown = games if every else games[:LISTED]
        rows = [_summary_row(game, matches.get(game.id)) for game in shown]
        say(*table(["Id", "Date", "Outcome", "Rows", "Game"], rows))
        if len(shown) < len(games):
            say(f"For all {len(games):,}: jotto history --all")


def _summary_json(game: Summary, record: MatchRecord | None) -> Json:
    value: Json = {
        "id": game.id,
        "mode": game.setup.mode,
        "outcome": game.outcome,
        "guesses": game.guesses,
        "rules": game.setup.title,
        "started": game.started.isoformat(timespec="seconds"),
        "origin": game.origin,
        "date": game.day and str(game.day),
        "hinted": game.hinted,
    }
    if record:
        value["points"] = record.match.points(record.rounds)
    if record and game.outcome != PAUSED:
        value["winner"] = record.match.winner(record.rounds)
    return value


def _summary_row(game: Summary, record: MatchRecord | None) -> list[object]:
    notes = [] if game.origin == Origin.RANDOM else [f"{game.origin} {game.day or ''}".strip()]
    if record:
        points = record.match.points(record.rounds).items()
        kind = "race" if record.match.race else "match"
        notes = [f"{kind}: " + ", ".join(f"{player} {total}" for player, total in points)]
    notes += ["hints"] if game.hinted else []
    title = game.setup.title + (f" ({'; '.join(notes)})" if notes else "")
    return [game.id, local(game.started).date(), game.outcome, game.guesses, title]


@history.command("export")
@examples("jotto history export games.json", "jotto history export games.csv")
def export_games(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="JSON, or a table if named .csv.")],
    as_json: AsJson = False,
) -> None:
    """Write every game to a file."""
    with _archive() as archive:
        records = archive.everything()
    as_table = file.suffix.lower() == ".csv"
    transfer.save_export(
        file, (spreadsheet.write_table if as_table else transfer.write_history)(records)
    )
    if as_json:
        emit({"games": len(records)})
    else:
        say(f"Exported {counted(len(records), 'game')} to {printable(str(file))}.")


@history.command("import")
@examples("jotto history import games.json")
def import_games(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="JSON from jotto history export.")],
    as_json: AsJson = False,
) -> None:
    """Add the games of an export to your own."""
    if file.suffix.lower() == ".csv":
        raise InputError("A .csv export is only for spreadsheets. Export to a .json name instead.")
    records = transfer.load_history(file)
    with _archive(write=True) as archive:
        arrivals = transfer.merge(archive, records)
    if as_json:
        emit({arrival: arrivals[arrival] for arrival in Arrival})
        return
    others = {
        Arrival.ADVANCED: "brought up to date",
        Arrival.KNOWN: "already here",
        Arrival.DIFFERENT: "played differently here, and kept as played here",
    }
    notes = [f"{arrivals[kind]:,} {words}" for kind, words in others.items() if arrivals[kind]]
    say(f"Imported {counted(arrivals[Arrival.ADDED], 'game')}{'; ' * bool(notes)}{listed(notes)}.")
