"""`jotto menu`: the home screen, or the same choices as lines."""

from jotto.cli.launch import lobby, remote_session
from jotto.cli.options import NoSave, Plain
from jotto.cli.output import AsJson, emit, examples, say, table
from jotto.play.overview import Daily, Overview
from jotto.store.settings import load_settings
from jotto.ui import terminal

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
    """Open the home screen, from which all of the game can be reached."""
    settings = load_settings()
    home = lobby(settings, no_save=no_save)
    if not (as_json or (settings.plain if plain is None else plain)) and terminal.suits_a_board():
        from jotto.ui.fullscreen.app import run_fullscreen

        run_fullscreen(home, None, remote_session)
        return
    overview = Overview(home)
    games, dailies, lessons = overview.unfinished(), overview.dailies(), overview.lessons()
    if as_json:
        emit(
            {
                "unfinished": [
                    {"id": g.id, "rules": g.setup.title, "guesses": g.guesses} for g in games
                ],
                "dailies": [{"mode": each.mode, "done": each.done} for each in dailies],
                "lessons": {"done": sum(each.done for each in lessons), "total": len(lessons)},
                "dictionaries": [each.name for each in overview.dictionaries()],
            }
        )
        return
    rows = [
        *((f"Continue {game.setup.title}", f"jotto resume {game.id}") for game in games[:SHOWN]),
        *((f"Today's {each.mode}{_state(each)}", f"jotto daily {each.mode}") for each in dailies),
        (f"Lessons: {sum(each.done for each in lessons)} of {len(lessons)} done", "jotto learn"),
        *CHOICES.items(),
    ]
    say(*table(["To", "Type"], rows))


def _state(daily: Daily) -> str:
    return ": done" if daily.done else ": begun" if daily.game else ""
