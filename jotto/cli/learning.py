"""The commands that teach deduction: `explain`, `puzzle` and `learn`."""

from datetime import date
from pathlib import Path
from typing import Annotated

import typer

from jotto.cli.launch import launch, library, lobby
from jotto.cli.options import NoSave, Plain, read_date, with_rules
from jotto.cli.output import AsJson, Force, emit, examples, progress, say, table, wrap
from jotto.cli.request import Request
from jotto.cli.signatures import option
from jotto.engine import InputError, Position
from jotto.engine.feedback import read_turns
from jotto.engine.phrases import counted, printable
from jotto.files import Output
from jotto.modes import Grade, Setup
from jotto.play import hints
from jotto.play.overview import Overview
from jotto.records import chosen_pool
from jotto.store.settings import load_settings
from jotto.ui import advice
from jotto.ui.json_events import remaining_json

MOST_ON_A_SHEET = 100


@examples("jotto explain number 0123=0,0 4567=1,2", "jotto explain word rocky=1,2 croak=1,3")
@with_rules
def explain(
    request: Request,
    turns: Annotated[
        list[str],
        typer.Argument(metavar="GUESS=B,C", help="Guesses and their feedback, from any game."),
    ],
    as_json: AsJson = False,
) -> None:
    """Show all that some rows prove, step by step."""
    from jotto import solver

    setup = request.setup()
    rules = setup.rules
    position = Position(
        rules, read_turns(rules, turns), chosen_pool(rules), library().banned(setup)
    )
    found, left = solver.explain(position), hints.count(position, needed=False)
    if as_json:
        flags = {"complete": found.complete, "conflict": bool(found.conflict)}
        emit({"steps": [step.as_json() for step in found.steps], **remaining_json(left), **flags})
        return
    lines = advice.numbered(found.steps) or ["These rows prove nothing about any one symbol yet."]
    if found.conflict:
        lines += ["", "So the rows cannot all be right."]
    elif left:
        few = solver.survey(position).examples
        lines += ["", advice.remaining(left, list(map(rules.alphabet.write, few)), always=True)]
    lines += [] if found.complete else [advice.STOPPED_SHORT]
    say(*advice.rows(rules, position.turns), "", *(part for line in lines for part in wrap(line)))


@examples(
    "jotto puzzle number --grade hard",
    "jotto puzzle --date today",
    "jotto puzzle --dict week3 --sheet puzzles.pdf --count 6",
)
@with_rules
def puzzle(
    request: Request,
    grade: Annotated[
        Grade,
        typer.Option(
            case_sensitive=False,
            help="Easy needs a row at a time, medium rows together, and hard a supposition.",
        ),
    ] = Grade.EASY,
    seed: Annotated[
        int | None, option("--seed", "N", "The same seed gives the same puzzle.")
    ] = None,
    day: Annotated[
        str | None, option("--date", "YYYY-MM-DD", "That day's puzzle; today will do.")
    ] = None,
    sheet: Annotated[
        Path | None, option("--sheet", "FILE", "Write a page to print, as .html or .pdf.")
    ] = None,
    count: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, max=MOST_ON_A_SHEET, help="Puzzles on it; by default 6."),
    ] = None,
    force: Force = False,
    plain: Plain = None,
    as_json: AsJson = False,
    no_save: NoSave = False,
) -> None:
    """Work out the one secret that fits a few rows."""
    if seed is not None and day is not None:
        raise InputError("--seed and --date each fix the puzzle. Give only one.")
    if count and not sheet:
        raise InputError("--count is about a sheet. Add --sheet FILE, or leave it out.")
    when = None if day is None else read_date(day)
    if sheet:
        output = request.output(sheet, "--sheet", force=force)
        _print(request.setup(), grade, seed if when is None else when, output, count or 6, as_json)
        return
    launch(
        lambda lobby: (
            lobby.daily_puzzle(request.mode, request.given, grade, when)
            if when
            else lobby.puzzle(request.setup(), grade, seed)
        ),
        request.settings,
        as_json=as_json,
        plain=plain,
        no_save=no_save,
    )


def _print(
    setup: Setup, grade: Grade, seed: int | date | None, file: Output, count: int, as_json: bool
) -> None:
    from jotto.cli.sheet import write_sheet

    with progress(f"Making {counted(count, 'puzzle')}") as advance:
        made = write_sheet(setup, grade, seed, file, count, advance)
    if as_json:
        emit({"path": str(file.path), "puzzles": made})
        return
    fewer = " The list has no more different answers." if made < count else ""
    say(
        *wrap(
            printable(f"Wrote {counted(made, 'puzzle')} to {file}, with the answers apart.{fewer}")
        )
    )


@examples("jotto learn", "jotto learn --list", "jotto learn 3")
def learn(
    lesson: Annotated[
        str | None,
        typer.Argument(metavar="LESSON", help="Its name or number. By default, the next one."),
    ] = None,
    listing: Annotated[bool, typer.Option("--list", help="List the lessons.")] = False,
    plain: Plain = None,
    as_json: AsJson = False,
    no_save: NoSave = False,
) -> None:
    """Take a course in deduction, a short lesson at a time."""
    settings = load_settings()
    if not listing:
        launch(
            lambda lobby: lobby.learn(lesson),
            settings,
            as_json=as_json,
            plain=plain,
            no_save=no_save,
        )
        return
    lessons = Overview(lobby(settings)).lessons()
    if as_json:
        emit([{"name": name, "title": title, "done": done} for name, title, done in lessons])
    else:
        rows = [[at, *each[:2], "done" * each.done] for at, each in enumerate(lessons, 1)]
        say(*table(["", "Name", "Lesson", ""], rows))
