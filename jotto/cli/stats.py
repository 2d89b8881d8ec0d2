"""`jotto stats`."""

from datetime import date
from typing import Annotated

import typer

from jotto.cli.launch import lobby
from jotto.cli.output import AsJson, emit, examples, progress, say, warn, wrap
from jotto.engine.phrases import counted, printable
from jotto.play.overview import Overview
from jotto.play.statistics import Figures, Statistics
from jotto.store.settings import load_settings
from jotto.ui import replies, reports
from jotto.ui.json_events import Json, setup_json

NO_FRIENDS = "No score yet. Send a challenge with jotto challenge, and open the reply."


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
