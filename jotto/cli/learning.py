"""The commands that teach: the rules, the course, puzzles, explanations and reviews."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from jotto.cli.launch import RuleRequest, launch, library, lobby, open_archive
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
from jotto.cli.together import review_anothers_secret
from jotto.engine import InputError, Position, Rules, repeats_a_symbol
from jotto.engine.rules import read_turns
from jotto.english import counted, printable
from jotto.files import Output
from jotto.lobby import Lobby
from jotto.modes import STANDARD, Grade, Mode
from jotto.overview import Overview
from jotto.play.aids import count_remaining
from jotto.play.events import Briefing
from jotto.play.library import code_alphabet
from jotto.play.puzzle import solution
from jotto.play.session import Session
from jotto.records import GameRecord, MatchRecord, Origin, chosen_pool, new_id
from jotto.store.settings import Settings, load_settings
from jotto.teach.review.layout import review_json, review_lines, words_left
from jotto.teach.review.verdicts import Review, find_reviewable
from jotto.ui import guide, hint_text
from jotto.ui.json_lines import feedback_json, remaining_json, setup_json, turn_json
from jotto.ui.terminal import emit, say, table, warn, wrap

if TYPE_CHECKING:
    from jotto.teach.sheets.generating import SheetRequest


@examples("jotto score word float balsa", "jotto score colour rbgy rgpb")
@with_rules
def score(
    request: RuleRequest,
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
    secret = alphabet.read(secret)
    guess = alphabet.read(guess)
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
def rules(request: RuleRequest, as_json: AsJson = False) -> None:
    """Learn how to play, with a worked example."""
    setup = request.setup()
    if as_json:
        emit(setup_json(setup) | {"secrets": setup.rules.secret_count})
    else:
        say(*(part for line in guide.how_to_play(Briefing.of(setup)) for part in wrap(line)))


MOST_ON_A_SHEET = 100
REVIEWS_WITH_A_KEY = 2
"""After so many reviews, a player knows what the figures mean."""


@examples("jotto explain number 0123=0,0 4567=1,2", "jotto explain word rocky=1,2 croak=1,3")
@with_rules
def explain(
    request: RuleRequest,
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
    found = explainer.explain(position)
    left = count_remaining(position, needed=False)
    if as_json:
        flags = {"complete": found.complete, "conflict": bool(found.conflict)}
        emit({"steps": [step.as_json() for step in found.steps], **remaining_json(left), **flags})
        return
    lines = hint_text.numbered(found.steps) or [
        "These rows prove nothing about any one symbol yet."
    ]
    if found.conflict:
        lines += ["", "So the rows cannot all be right."]
    elif left:
        few = solver.survey(position).examples
        lines += ["", hint_text.remaining(left, list(map(rules.alphabet.write, few)), always=True)]
    if not found.complete:
        lines.append(hint_text.STOPPED_SHORT)
    say(
        *hint_text.rows(rules, position.turns), "", *(part for line in lines for part in wrap(line))
    )


@examples(
    "jotto puzzle --rated",
    "jotto puzzle number --grade hard",
    "jotto puzzle --date today",
    "jotto puzzle --dict week3 --sheet puzzles.pdf --all --clues",
)
@with_rules
def puzzle(
    request: RuleRequest,
    grade: Annotated[
        Grade | None,
        typer.Option(
            case_sensitive=False,
            show_default=False,
            help="Easy needs one row at a time, medium several at once, and hard a 'what if'.",
        ),
    ] = None,
    rated: Annotated[
        bool, typer.Option("--rated", help="One after another, chosen to suit your rating.")
    ] = False,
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
    every: Annotated[bool, typer.Option("--all", help="A puzzle on it for every word.")] = False,
    clues: Annotated[bool, typer.Option("--clues", help="Print each word's meaning.")] = False,
    force: Force = False,
    plain: Plain = None,
    as_json: AsJson = False,
    no_save: NoSave = False,
) -> None:
    """Work out the one secret that fits a few rows."""
    if rated and (grade or seed is not None or day or sheet):
        raise InputError(
            "--rated chooses the puzzles. Leave out --grade, --seed, --date and --sheet."
        )
    if seed is not None and day is not None:
        raise InputError("--seed and --date each fix the puzzle. Give only one.")
    for flag, given in ("--count", count), ("--all", every), ("--clues", clues):
        if given and not sheet:
            raise InputError(f"{flag} is about a sheet. Add --sheet FILE, or leave it out.")
    if count and every:
        raise InputError("--count and --all each say how many puzzles. Give only one.")
    when = None if day is None else read_date(day)
    if sheet:
        from jotto.teach.sheets.generating import USUAL_COUNT, SheetRequest

        chosen = when or (new_id() if seed is None else seed)
        order = SheetRequest(grade, chosen, None if every else count or USUAL_COUNT, clues)
        _print(request, order, request.output(sheet, "--sheet", force=force), as_json)
        return

    def start(home: Lobby) -> Session:
        if when:
            return home.daily_puzzle(request.mode, request.given, grade, when)
        if rated:  # Rules from the settings would leave every puzzle unrated.
            return home.rated_puzzles(home.library.set_up(request.mode, request.given))
        return home.puzzle(request.setup(), grade, seed)

    launch(start, request.settings, as_json=as_json, plain=plain, no_save=no_save)


def _print(request: RuleRequest, order: "SheetRequest", file: Output, as_json: bool) -> None:
    """Make a sheet of puzzles, and write it to a file."""
    from jotto.teach.sheets.generating import check_kind, make_sheet, missing_clues, render_sheet

    check_kind(file.path.suffix)
    options = request.options
    with progress("Making the puzzles") as advance:
        sheet = make_sheet(library(), request.mode, options, order, advance)
    file.write(render_sheet(sheet, file.path.suffix))
    made = len(sheet.puzzles)
    if request.mode is Mode.WORD:
        for remark in library().open(options).remarks:
            warn(printable(remark))
    if order.clues:
        for remark in missing_clues(sheet):
            warn(printable(remark))
    if as_json:
        emit({"path": str(file.path), "puzzles": made})
        return
    fewer = " There are no more different answers." if made < (order.puzzles or 0) else ""
    done = f"Wrote {counted(made, 'puzzle')} to {file}, with the answers apart.{fewer}"
    say(*wrap(printable(done)))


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
    left: Annotated[
        int | None, option("--left", "ROW", "List the words or codes that fitted after this row.")
    ] = None,
    plain: Plain = None,
    as_json: AsJson = False,
) -> None:
    """Go through a finished game or puzzle, turn by turn.

    Before and After count what fitted the rows. Skill is 100 for a guess as good as the best, and
    50 for one that costs half a guess on average. Luck is 50 for an average score. Accuracy is the
    average skill, and par is what a careful player takes on this secret.
    """
    with open_archive() as archive:
        record, games = find_reviewable(archive, id_)
        earlier_reviews = sum(each.accuracy is not None for each in archive.summaries())
    if len(games) > 1 and (retry, left) != (None, None):
        raise InputError(f"Name the round, such as {games[0].id}.")
    if retry is not None:
        launch(
            lambda home: home.retry(games[0], retry), load_settings(), as_json=as_json, plain=plain
        )
    elif left is not None:
        _left(lobby(Settings(), no_save=True).review(games[0]), left, as_json)
    elif record.setup.grade:
        _solution(games[0], as_json)
    elif record.challenge or record.origin is Origin.GUEST:
        review_anothers_secret(games[0], as_json)
    else:
        reviewed = list(map(lobby(Settings()).review, games))
        values = [review_json(each) for each in reviewed]
        whole = isinstance(record, MatchRecord) and "." not in (id_ or "")
        if as_json:
            emit({"id": record.id, "rounds": values} if whole else values[0])
        else:
            say(*review_lines(reviewed, with_key=earlier_reviews < REVIEWS_WITH_A_KEY))


def _left(reviewed: Review, row: int, as_json: bool) -> None:
    """List what still fitted after one row of a game."""
    if row not in reviewed.rows:
        has = counted(len(reviewed.turns), "row")
        raise InputError(f"That game has {has}, so --left cannot be {row}.")
    each = reviewed.turns[row - 1]
    if as_json:
        emit({"turn": row, "after": each.after, "left": each.left})
    else:
        say(*(part for line in words_left(reviewed, row) for part in wrap(line)))


def _solution(record: GameRecord, as_json: bool) -> None:
    """Show a puzzle's rows, and how its answer is worked out."""
    rules = record.setup.rules
    steps = solution(record)
    turns = record.turns[: record.given]
    if as_json:
        rows = [turn_json(rules, row, turn) for row, turn in enumerate(turns, 1)]
        result = {"id": record.id, "outcome": record.outcome, "secret": record.secret}
        worked = {"turns": rows, "solution": [step.as_json() for step in steps]}
        emit(result | setup_json(record.setup) | worked)
        return
    answer = f"The answer is {rules.alphabet.write(record.secret or '')}."
    lines = (part for line in hint_text.numbered(steps) for part in wrap(line))
    say(*hint_text.rows(rules, turns), "", *lines, "", answer)
