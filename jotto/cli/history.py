"""`jotto history`, with its export and import."""

from pathlib import Path
from typing import Annotated

import typer

from jotto.cli.archive import open_archive
from jotto.cli.output import AsJson, Force, emit, examples, say, table
from jotto.cli.signatures import option
from jotto.engine import InputError
from jotto.engine.phrases import counted, listed
from jotto.files import Output
from jotto.names import read_name, signature
from jotto.records import PAUSED, Challenge, MatchRecord, Origin, Summary, local
from jotto.store import spreadsheet, transfer
from jotto.store.settings import load_settings
from jotto.store.transfer import Arrival
from jotto.ui import challenges
from jotto.ui.json_events import Json

LISTED = 20

history = typer.Typer()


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
    with open_archive() as archive:
        games = archive.summaries()[::-1]
        matches = {record.id: record for record in archive.matches()}
        terms = {record.id: record.challenge for record in archive.challenges()}
    if as_json:
        emit(
            [
                _summary_json(game, matches.get(game.id))
                | challenges.challenge_json(terms.get(game.id))
                for game in games
            ]
        )
    elif not games:
        say("No games yet. Play one with jotto.")
    else:
        shown = games if every else games[:LISTED]
        rows = [_summary_row(game, matches.get(game.id), terms.get(game.id)) for game in shown]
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


def _summary_row(
    game: Summary, record: MatchRecord | None, challenge: Challenge | None
) -> list[object]:
    notes = [] if game.origin == Origin.RANDOM else [f"{game.origin} {game.day or ''}".strip()]
    if record:
        points = record.match.points(record.rounds).items()
        kind = "race" if record.match.race else "match"
        notes = [f"{kind}: " + ", ".join(f"{player} {total}" for player, total in points)]
    if challenge:
        notes = challenges.notes(challenge, friends=game.origin == Origin.FRIEND)
    notes += ["hints"] if game.hinted else []
    title = game.setup.title + (f" ({'; '.join(notes)})" if notes else "")
    return [game.id, local(game.started).date(), game.outcome, game.guesses, title]


@history.command("export")
@examples("jotto history export games.json", "jotto history export games.csv")
def export_games(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="JSON, or a table if named .csv.")],
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Write every game to a file."""
    output = Output(file, "the export", force=force)
    with open_archive() as archive:
        records = archive.everything()
    as_table = file.suffix.lower() == ".csv"
    output.write((spreadsheet.write_table if as_table else transfer.write_history)(records))
    if as_json:
        emit({"games": len(records)})
    else:
        say(f"Exported {counted(len(records), 'game')} to {output}.")


@history.command("import")
@examples("jotto history import games.json", "jotto history import bo.json --from Bo")
def import_games(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="JSON from jotto history export.")],
    friend: Annotated[
        str | None, option("--from", "NAME", "Take only the challenges, as this friend's games.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Add the games of an export to your own."""
    if file.suffix.lower() == ".csv":
        raise InputError("A .csv export is only for spreadsheets. Export to a .json name instead.")
    records, friend = transfer.load_history(file), read_name(friend or "")
    if friend:
        records = [each for each in records if each.challenge and each.origin is not Origin.FRIEND]
    me = signature(None, load_settings().name)
    with open_archive(write=True) as archive:
        arrivals = transfer.merge(archive, records, me=me, friend=friend)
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
