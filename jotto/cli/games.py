"""The commands with which one plays alone."""

from datetime import date
from typing import TYPE_CHECKING, Annotated

import typer

from jotto.cli.launch import RuleRequest, launch, library, lobby, open_the_screen
from jotto.cli.options import (
    AsJson,
    Assist,
    NoSave,
    Plain,
    examples,
    option,
    read_date,
    with_rules,
    with_word_rules,
)
from jotto.engine import InputError
from jotto.english import command_line, counted, printable
from jotto.lobby import Lobby
from jotto.modes import Options
from jotto.overview import Daily, DueList, Overview
from jotto.play.events import Progress, StudyEnded
from jotto.play.session import Session
from jotto.store.settings import load_settings
from jotto.ui import terminal
from jotto.ui.json_lines import study_end_json
from jotto.ui.terminal import emit, say, table

if TYPE_CHECKING:
    from jotto.play.study.memory import Memory
    from jotto.play.study.sitting import Study

Secret = Annotated[str | None, typer.Option("--secret", metavar="CODE", help="Use this secret.")]
Name = Annotated[
    str | None,
    typer.Option(
        "--name",
        metavar="NAME",
        help="Sign a challenge or its reply, in place of your name setting.",
    ),
]


@examples(
    "jotto play --level easy --length 4",
    "jotto play number --limit 10",
    "jotto play colour --colours 8 --length 5",
    "jotto play --jots",
)
@with_rules
def play(
    request: RuleRequest,
    secret: Secret = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="The same seed gives the same secret.")
    ] = None,
    challenge: Annotated[
        str | None, typer.Option(metavar="CODE", help="Play a friend's challenge.")
    ] = None,
    name: Name = None,
    assist: Assist = None,
    plain: Plain = None,
    as_json: AsJson = False,
    no_save: NoSave = False,
) -> None:
    """Break a secret word, number or colour code."""
    if sum(choice is not None for choice in (secret, seed, challenge)) > 1:
        raise InputError("--secret, --seed and --challenge each fix the secret. Give only one.")
    if name is not None and challenge is None:
        raise InputError("--name signs the reply to a challenge. Add --challenge, or leave it out.")

    def start(lobby: Lobby) -> Session:
        if challenge is None:
            return lobby.play(request.setup(), secret=secret, seed=seed)
        session = lobby.challenge(challenge, name)
        if request.given.given() or request.named not in (None, session.activity.setup.mode):
            raise InputError("A challenge brings its own rules. Leave out the mode and options.")
        return session

    launch(start, request.settings, as_json=as_json, plain=plain, no_save=no_save, assist=assist)


@examples("jotto daily", "jotto daily colour --date 2026-10-01")
@with_rules
def daily(
    request: RuleRequest,
    day: Annotated[
        str | None, typer.Option("--date", metavar="YYYY-MM-DD", help="Another day's puzzle.")
    ] = None,
    assist: Assist = None,
    plain: Plain = None,
    as_json: AsJson = False,
    no_save: NoSave = False,
) -> None:
    """Play the day's puzzle, the same for everyone.

    Rule options in config.toml do not apply. Those given here make a separate daily series.
    """
    when = date.today() if day is None else read_date(day)
    launch(
        lambda lobby: lobby.daily(request.mode, request.given, when),
        request.settings,
        as_json=as_json,
        plain=plain,
        no_save=no_save,
        assist=assist,
    )


@examples(
    "jotto study week3.jotto --clues",
    "jotto study week3.jotto --due",
    "jotto study words.txt",
    "jotto study week3.jotto --hand-in --name Ann",
)
@with_word_rules
def study(
    options: Options,
    name: Annotated[
        str,
        typer.Argument(metavar="NAME|PATH", help="A dictionary, a pack, a link or a word file."),
    ],
    clues: Annotated[bool, typer.Option("--clues", help="Give each word's meaning first.")] = False,
    due: Annotated[
        bool,
        typer.Option("--due", help="Study only the words that are due, and up to ten new ones."),
    ] = False,
    progress: Annotated[
        bool, typer.Option("--progress", help="Show which words you know.")
    ] = False,
    restart: Annotated[
        bool, typer.Option("--restart", help="Go round the whole list again.")
    ] = False,
    hand_in: Annotated[
        bool, typer.Option("--hand-in", help="Print a code with your progress, for your teacher.")
    ] = False,
    pupil: Annotated[str | None, option("--name", "NAME", "Your name, for that code.")] = None,
    code: Annotated[
        str | None, option("--restore", "CODE", "Take up the progress in such a code.")
    ] = None,
    plain: Plain = None,
    as_json: AsJson = False,
    no_save: NoSave = False,
) -> None:
    """Learn every word of a list, today and on the days when it is due.

    Any attempt of the right length is scored. It carries on where you left it, and a word that you
    miss comes back.
    """
    from jotto.play.study.sitting import NothingDueError

    if [due, progress, restart, hand_in, code is not None].count(True) > 1:
        raise InputError("Give only one of --due, --progress, --restart, --hand-in and --restore.")
    if pupil is not None and not hand_in:
        raise InputError("--name is for a code. Add --hand-in, or leave it out.")
    if no_save and (hand_in or code is not None):
        raise InputError("A code is of saved progress, so leave out --no-save.")
    options = Options(dictionary=name).over(options)
    settings = load_settings()
    if hand_in or code is not None:
        from jotto.cli import homework

        if code is None:
            homework.hand_in(lobby(settings), name, pupil, as_json)
        else:
            homework.restore(lobby(settings), name, code, as_json)
        return
    if progress:
        home = lobby(settings)
        _show_progress(home.study_of(options, home.studied()), as_json)
        return
    try:
        launch(
            lambda lobby: lobby.study(options, clues=clues, restart=restart, due=due),
            settings,
            as_json=as_json,
            plain=plain,
            no_save=no_save,
        )
    except NothingDueError as nothing:
        if as_json:
            emit(study_end_json(StudyEnded(Progress(0, 0), (), nothing.next_due)))
        else:
            say(printable(str(nothing)))


def _show_progress(study: "Study", as_json: bool) -> None:
    """Print how each word of a list stands, with the soonest due first."""
    memories = study.memories
    today = study.today
    if as_json:
        emit(
            [
                {"word": word, "seen": x.seen, "known": x.known, "due": x.due and str(x.due)}
                for word, x in memories.items()
            ]
        )
        return
    glosses = library().glosses(study.words.setups(len(study.words.secrets[0])), memories)
    rows = []
    for word in sorted(memories, key=lambda word: memories[word].due or date.max):
        memory = memories[word]
        spelling = glosses[word].spelling or word
        rows.append([spelling, memory.seen, _known(memory), _due(memory, today)])
    known = sum(memory.known for memory in memories.values())
    total = f"{known:,} of {counted(len(rows), 'word')} known; {len(study.due):,} due today."
    say(*table(["Word", "Seen", "Known", "Due"], rows), "", total)


def _known(memory: "Memory") -> str:
    if memory.known:
        return "yes"
    return "not yet" if memory.seen else "new"


def _due(memory: "Memory", today: date) -> str:
    if not memory.due:
        return ""
    return "today" if memory.due <= today else str(memory.due)


@examples("jotto resume", "jotto resume k7mq")
def resume(
    id_: Annotated[
        str | None, typer.Argument(metavar="ID", help="From jotto history; its start will do.")
    ] = None,
    plain: Plain = None,
    as_json: AsJson = False,
    no_save: NoSave = False,
) -> None:
    """Continue the latest unfinished game or match, or a named one."""
    launch(
        lambda lobby: lobby.resume(id_),
        load_settings(),
        as_json=as_json,
        plain=plain,
        no_save=no_save,
    )


@examples(
    "jotto solve number", "jotto solve word crane=1,3 moist=0,1", "jotto solve colour rrbb=1,1"
)
@with_rules
def solve(
    request: RuleRequest,
    turns: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="GUESS=B,C", help="Guesses and their feedback, from a game played elsewhere."
        ),
    ] = None,
    plain: Plain = None,
    as_json: AsJson = False,
    no_save: NoSave = False,
) -> None:
    """Have the computer break your code, or help with another game."""
    launch(
        lambda lobby: lobby.solve(request.setup(), turns or []),
        request.settings,
        as_json=as_json,
        plain=plain,
        no_save=no_save,
    )


SHOWN = 3
CHOICES = {
    "A new game": "jotto word, jotto number, jotto colour",
    "A puzzle": "jotto puzzle",
    "Study a word list": "jotto study NAME",
    "Play the computer": "jotto match",
    "Play a friend": "jotto match --players Ann,Bo, jotto challenge, jotto reply CODE",
    "Join a game": "jotto join ADDRESS",
    "Have jotto solve": "jotto solve",
    "Look back": "jotto stats, jotto history, jotto review",
}


@examples("jotto menu", "jotto menu --plain")
def menu(plain: Plain = None, as_json: AsJson = False, no_save: NoSave = False) -> None:
    """Open the home screen, which leads to all of the game."""
    settings = load_settings()
    home = lobby(settings, no_save=no_save)
    if not (as_json or (settings.plain if plain is None else plain)) and terminal.suits_a_board():
        open_the_screen(home, None)
        return
    overview = Overview(home)
    if as_json:
        emit(_menu_json(overview))
    else:
        say(*table(["To", "Type"], _menu_rows(overview)))


def _menu_json(overview: Overview) -> dict[str, object]:
    unfinished = [
        {"id": game.id, "rules": game.setup.title, "guesses": game.guesses}
        for game in overview.unfinished()
    ]
    dailies = [{"mode": each.mode, "done": each.done} for each in overview.dailies()]
    lessons = overview.lessons()
    lessons_done = sum(lesson.done for lesson in lessons)
    return {
        "unfinished": unfinished,
        "dailies": dailies,
        "lessons": {"done": lessons_done, "total": len(lessons)},
        "due": [{"dictionary": each.name, "words": each.words} for each in overview.due()],
        "dictionaries": [each.name for each in overview.dictionaries()],
    }


def _menu_rows(overview: Overview) -> list[tuple[str, str]]:
    """Return each thing that the home screen offers, with the command that does it."""
    rows = []
    for game in overview.unfinished()[:SHOWN]:
        rows.append((f"Continue {game.setup.title}", f"jotto resume {game.id}"))
    for each in overview.dailies():
        rows.append((f"Today's {each.mode}{_state(each)}", f"jotto daily {each.mode}"))
    for due in overview.due():
        rows.append((f"Study {due.name}: {due.words:,} due", _to_study(due)))
    lessons = overview.lessons()
    lessons_done = sum(lesson.done for lesson in lessons)
    rows.append((f"Lessons: {lessons_done} of {len(lessons)} done", "jotto learn"))
    return rows + list(CHOICES.items())


def _state(daily: Daily) -> str:
    if daily.done:
        return ": done"
    return ": begun" if daily.game else ""


def _to_study(due: DueList) -> str:
    repeats = ["--repeats"] if due.options.repeats and due.options.dictionary != due.name else []
    clues = ["--clues"] if due.clues else []
    return command_line("jotto", "study", due.options.dictionary, "--due", *clues, *repeats)
