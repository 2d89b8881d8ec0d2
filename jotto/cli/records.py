"""The commands that look back: review, statistics and history."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from typing import Annotated

import typer

from jotto.cli.launch import launch, lobby, storage
from jotto.cli.options import Plain
from jotto.cli.output import AsJson, emit, examples, progress, say, table, warn, wrap
from jotto.cli.replies import review_challenge
from jotto.cli.signatures import option
from jotto.engine import InputError
from jotto.engine.phrases import counted, listed, printable
from jotto.names import read_name, signature
from jotto.play.activities.puzzle import solution
from jotto.play.overview import Overview
from jotto.play.review import find_reviewable
from jotto.play.statistics import Figures, Statistics
from jotto.records import PAUSED, Challenge, GameRecord, MatchRecord, Origin, Summary, local
from jotto.store import spreadsheet, transfer
from jotto.store.archive import Archive
from jotto.store.settings import Settings, load_settings
from jotto.store.transfer import Arrival
from jotto.ui import advice, challenges, replies, reports, reviews
from jotto.ui.json_events import Json, setup_json, turn_json

LISTED = 20
NO_FRIENDS = "No score yet. Send a challenge with jotto challenge, and open the reply."

history = typer.Typer()


@contextmanager
def _archive(*, write: bool = False) -> Iterator[Archive]:
    with storage().open(write=write) as archive:
        yield archive
    for complaint in dict.fromkeys(archive.complaints):
        warn(complaint)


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
    with _archive() as archive:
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


@examples("jotto stats", "jotto stats --rate", "jotto stats --reset")
def stats(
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
    """Show your figures for each set of rules.

    Games with --secret or --seed are left out, and games with hints are counted apart.
    """
    overview = Overview(lobby(load_settings()))
    if reset is not None:
        overview.start_afresh(reset)
    if rate:
        with progress("Rating the recent games"):
            overview.rate()
    figures = overview.figures()
    for complaint in figures.complaints:
        warn(complaint)
    if as_json:
        scores = map(replies.score_json, figures.friends)
        emit(list(scores if friends else map(_statistics_json, figures.by_rules)))
        return
    score_table = replies.score_table(figures.friends)
    if friends:
        say(*score_table or [NO_FRIENDS], *wrap(replies.HOW_IT_IS_SCORED))
        return
    blocks = [
        "\n  ".join([printable(each.setup.title), *reports.statistics_lines(each)])
        for each in figures.by_rules
    ] or ["No finished game counts yet. Play one with jotto."]
    blocks += [
        "\n".join(reports.calendar_lines(figures.calendar, date.today())),
        "\n".join(score_table),
    ]
    if figures.set_aside:
        earlier = counted(figures.set_aside, "earlier game")
        blocks.append(f"Set aside: {earlier}. To count all again: jotto stats --restore")
    say("\n\n".join(filter(None, blocks)))


def _statistics_json(statistics: Statistics) -> Json:
    def figures(each: Figures) -> Json:
        return {
            "played": each.played,
            "solved": each.solved,
            "mean": each.mean,
            "best": each.best,
            "histogram": each.histogram,
            "recent": each.recent,
            "seconds": each.seconds,
            "accuracy": each.accuracies,
        }

    return {
        "rules": statistics.setup.title,
        **setup_json(statistics.setup),
        **figures(statistics.unaided),
        "with_hints": figures(statistics.hinted),
        "dailies": figures(statistics.dailies),
        "free_play": figures(statistics.free_play),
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
    with _archive(write=True) as archive:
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
