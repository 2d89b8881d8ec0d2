"""The commands that teach: the rules, the course, puzzles, explanations and reviews."""

from datetime import date
from pathlib import Path
from typing import Annotated

import typer

from jotto.cli.launch import Request, launch, library, lobby, open_archive
from jotto.cli.options import (
    AsJson,
    Force,
    NoSave,
    Plain,
    examples,
    option,
    progress,
    read_date,
    with_rules,
)
from jotto.cli.together import review_challenge
from jotto.engine import InputError, Position, Rules, repeats_a_symbol
from jotto.engine.rules import read_turns
from jotto.english import counted, printable
from jotto.files import Output
from jotto.modes import STANDARD, Grade, Mode, Setup
from jotto.overview import Overview
from jotto.play.aids import count_remaining
from jotto.play.events import Briefing
from jotto.play.library import code_alphabet
from jotto.play.puzzle import solution
from jotto.records import GameRecord, MatchRecord, chosen_pool
from jotto.store.settings import Settings, load_settings
from jotto.teach.review.report import review_json, review_lines
from jotto.teach.review.verdicts import find_reviewable
from jotto.ui import advice, guide
from jotto.ui.json_lines import feedback_json, remaining_json, setup_json, turn_json
from jotto.ui.terminal import emit, say, table, warn, wrap


@examples("jotto score word float balsa", "jotto score colour rbgy rgpb")
@with_rules
def score(
    request: Request,
    secret: Annotated[str, typer.Argument(metavar="SECRET", help="The hidden code.")],
    guess: Annotated[str, typer.Argument(metavar="GUESS", help="The code played against it.")],
    as_json: AsJson = False,
) -> None:
    """Score one guess, to settle an argument.

    Any two codes of one length are scored, whether or not a game would allow them.
    """
    if request.mode is Mode.WORD:
        alphabet = library().open(request.options).alphabet
    else:
        alphabet = code_alphabet(request.mode, request.options)
    secret, guess = alphabet.read(secret), alphabet.read(guess)
    length = len(secret) if request.given.length is None else request.given.length
    if not len(secret) == len(guess) == length:
        raise InputError(
            f"Both codes need {counted(length, alphabet.noun)}, but the secret has "
            f"{len(secret)} and the guess has {len(guess)}."
        )
    options = request.options.over(STANDARD[request.mode])
    rules = Rules(alphabet, length, repeats=True, jots=bool(options.jots))
    if repeats_a_symbol(secret) and not options.repeats:
        warn(f"In a game by these rules the secret could not repeat a {alphabet.noun}.")
    feedback = rules.reply(secret, guess)
    if as_json:
        emit(feedback_json(rules, feedback))
        return
    say(rules.describe(feedback))
    if explanation := guide.explain_repeats(rules, secret, guess):
        say(*wrap(explanation))


@examples("jotto rules", "jotto rules colour --blanks")
@with_rules
def rules(request: Request, as_json: AsJson = False) -> None:
    """Learn how to play, with a worked example."""
    setup = request.setup()
    if as_json:
        emit(setup_json(setup) | {"secrets": setup.rules.secret_count})
    else:
        say(*(part for line in guide.how_to_play(Briefing.of(setup)) for part in wrap(line)))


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
    from jotto.deduction import explainer

    setup = request.setup()
    rules = setup.rules
    position = Position(
        rules, read_turns(rules, turns), chosen_pool(rules), library().banned(setup)
    )
    found, left = explainer.explain(position), count_remaining(position, needed=False)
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
    from jotto.teach.sheets.making import write_sheet

    for remark in setup.remarks:
        warn(printable(remark))
    with progress(f"Making {counted(count, 'puzzle')}") as advance:
        made = write_sheet(library(), setup, grade, seed, file, count, advance)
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
        rows = [
            [number, name, title, "done" if done else ""]
            for number, (name, title, done) in enumerate(lessons, 1)
        ]
        say(*table(["", "Name", "Lesson", ""], rows))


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
    """Go through a finished game or puzzle, turn by turn."""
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
        values = [review_json(each) for each in reviewed]
        whole = isinstance(record, MatchRecord) and "." not in (id_ or "")
        if as_json:
            emit({"id": record.id, "rounds": values} if whole else values[0])
        else:
            say(*review_lines(reviewed))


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
