"""`jotto stats` and `jotto history`, with its export and import."""

from datetime import date
from pathlib import Path
from typing import Annotated

import typer

from jotto.cli.help import GroupedHelp
from jotto.cli.launch import lobby, open_archive, show_overview
from jotto.cli.options import AsJson, Force, Group, examples, option, progress
from jotto.engine import InputError
from jotto.english import counted, printable
from jotto.files import Output
from jotto.overview import Overview
from jotto.records import (
    PAUSED,
    Challenge,
    MatchRecord,
    Origin,
    Summary,
    local,
    read_name,
    signature,
)
from jotto.store import transfer
from jotto.store.settings import load_settings
from jotto.store.transfer import Arrival, write_table
from jotto.teach.progress import overview_lines
from jotto.ui import reports
from jotto.ui.json_lines import Json, challenge_json
from jotto.ui.narration import challenge_notes
from jotto.ui.reports import (
    HOW_IT_IS_SCORED,
    head_to_head_json,
    head_to_head_table,
    statistics_json,
)
from jotto.ui.terminal import emit, say, table, warn, wrap

NO_FRIENDS = "No score yet. Send a challenge with jotto challenge, and open the reply."


@examples("jotto stats --overview", "jotto stats --rate", "jotto stats --reset")
def stats(
    one_page: Annotated[
        bool, typer.Option("--overview", help="Only the one page for all that you have played.")
    ] = False,
    rate: Annotated[
        bool, typer.Option("--rate", help="First work out the accuracy of the recent games.")
    ] = False,
    reset: Annotated[
        bool | None,
        typer.Option(
            "--reset/--restore",
            help="Start the figures afresh, or count every game again. No game is lost.",
            show_default=False,
        ),
    ] = None,
    friends: Annotated[
        bool, typer.Option("--friends", help="Only the head-to-head scores of challenges.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Show your streak, ratings and trend, and your figures for each set of rules.

    Games with --secret or --seed are left out, and games with hints are counted apart.
    """
    overview = Overview(lobby(load_settings()))
    if reset is not None:
        overview.start_afresh(reset)
    if rate:
        with progress("Rating the recent games"):
            overview.rate(overview.unrated())
    if one_page:
        show_overview(as_json=as_json)
        return
    figures = overview.figures()
    for complaint in figures.complaints:
        warn(complaint)
    if as_json:
        scores = map(head_to_head_json, figures.friends)
        emit(list(scores if friends else map(statistics_json, figures.glance.by_rules)))
        return
    score_table = head_to_head_table(figures.friends)
    if friends:
        say(*score_table or [NO_FRIENDS], *wrap(HOW_IT_IS_SCORED))
        return
    blocks = ["\n".join(map(printable, overview_lines(figures.glance)))]
    blocks += [
        "\n  ".join([printable(each.setup.title), *reports.statistics_lines(each)])
        for each in figures.glance.by_rules
    ]
    blocks += [
        "\n".join(reports.calendar_lines(figures.glance.calendar, date.today())),
        "\n".join(score_table),
    ]
    if figures.set_aside:
        earlier = counted(figures.set_aside, "earlier game")
        blocks.append(f"Set aside: {earlier}. To count all again: jotto stats --restore")
    say("\n\n".join(filter(None, blocks)))


LISTED = 20

history = typer.Typer(cls=Group)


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
                _summary_json(game, matches.get(game.id)) | challenge_json(terms.get(game.id))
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
    """Return a game's row in the table of `jotto history`."""
    notes = [] if game.origin == Origin.RANDOM else [f"{game.origin} {game.day or ''}".strip()]
    if record:
        points = record.match.points(record.rounds).items()
        kind = "race" if record.match.race else "match"
        notes = [f"{kind}: " + ", ".join(f"{player} {total}" for player, total in points)]
    if challenge:
        notes = challenge_notes(challenge, friends=game.origin == Origin.FRIEND)
    if game.hinted:
        notes.append("hints")
    title = game.setup.title + (f" ({'; '.join(notes)})" if notes else "")
    return [game.id, local(game.started).date(), game.outcome, game.guesses, title]


@history.command("export", cls=GroupedHelp)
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
    output.write((write_table if as_table else transfer.write_history)(records))
    if as_json:
        emit({"games": len(records)})
    else:
        say(f"Exported {counted(len(records), 'game')} to {output}.")


@history.command("import", cls=GroupedHelp)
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
    records = transfer.load_history(file)
    friend = read_name(friend or "")
    if friend:
        records = [each for each in records if each.challenge and each.origin is not Origin.FRIEND]
    me = signature(None, load_settings().name)
    with open_archive(write=True) as archive:
        arrivals = transfer.merge(archive, records, me=me, friend=friend)
    if as_json:
        emit({arrival: arrivals[arrival] for arrival in Arrival})
    else:
        say(transfer.arrivals_sentence(arrivals))
