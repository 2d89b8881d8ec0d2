import asyncio
import functools
import threading

import pytest

from jotto.engine import Match
from jotto.play import hints
from jotto.ui.fullscreen.app import FullScreen
from tests.helpers import lobby, play, setup


class Player:
    """Types at the board with Textual's pilot, and reads the screen."""

    def __init__(self, session, size=(80, 24), given=None):
        self.app = FullScreen(given or lobby(), session)
        self.running = self.app.run_test(size=size)

    async def __aenter__(self):
        self.pilot = await self.running.__aenter__()
        await self.settle()
        return self

    async def __aexit__(self, *error):
        await self.running.__aexit__(*error)
        self.app.controls.worker.close()
        assert self.app.failure is None

    @property
    def lines(self):
        canvas = self.app.canvas
        return [strip.text for strip in canvas.render_lines(canvas.size.region)]

    def sees(self, words):
        """Spaces are left out of it, since tiles are spaced to suit the width."""
        return any(words.replace(" ", "") in line.replace(" ", "") for line in self.lines)

    async def settle(self):
        await self.pilot.pause(0.001)
        while not self.app.controls.worker.idle and not self.app.failure:
            await self.pilot.pause(0.001)
        await self.pilot.pause(0.001)

    async def until(self, happened):
        while not happened():
            await self.pilot.pause(0.01)
        await self.settle()

    async def press(self, *keys):
        await self.pilot.press(*keys)
        await self.settle()

    async def click(self, words, after=0):
        y, line = next(each for each in enumerate(self.lines) if words in each[1][after:])
        await self.pilot.click(offset=(line.index(words, after) + len(words) // 2, y))
        await self.settle()


def piloted(test):
    @functools.wraps(test)
    def run(*args, **kwargs):
        asyncio.run(asyncio.wait_for(test(*args, **kwargs), 100))

    return run


def game(mode="word", secret="float", *played, **options):
    session = lobby().play(setup(mode, **options), secret=secret)
    play(session, *played)
    return session


@piloted
async def test_a_colour_row_is_five_keys_and_the_mouse_works_too():
    async with Player(game("colour", "rbgy")) as player:
        await player.press(*"rgpb", "enter")
        assert player.sees("1 rgpb ●○○·")
        assert player.sees("9 rows left")
        keys = next(y for y, line in enumerate(player.lines) if "Click to type" in line) + 1
        for initial in "rbgy":
            await player.pilot.click(offset=(player.lines[keys].rindex(initial), keys))
        await player.click("Enter")
        assert player.sees("Solved in 2 guesses")


@piloted
async def test_colour_names_are_read_and_no_key_is_dropped_in_silence():
    async with Player(game("colour", "rbgy")) as player:
        await player.press(*"purple orange r green", "enter", *"rbgyy", "enter")
        assert player.sees("1 porg")
        assert player.sees("›2 rbgy ✗ 1 too many")
        await player.press("backspace", "enter")
        assert player.sees("Solved in 2 guesses")


@piloted
async def test_a_refused_guess_stays_with_its_reason_and_up_recalls():
    async with Player(game()) as player:
        await player.press(*"crand", "enter")
        assert player.sees("CRAND ✗ not in the dictionary")
        await player.press("backspace", "e", "enter", "up")
        assert player.sees("1 CRANE 0 bulls 1 cow")
        assert player.sees("›2 CRANE")


@piloted
async def test_marks_by_key_and_click_show_on_earlier_rows_and_are_saved():
    async with Player(game("word", "float", "crane")) as player:
        await player.press("tab", *"caa", "tab")
        await player.click(" N ", after=50)
        assert player.sees("-C- R [A] -N- E")
    async with Player(lobby().resume(None)) as player:
        assert player.sees("-C- R [A] -N- E")


@piloted
async def test_the_assist_marks_and_warns():
    async with Player(game("number", "0123", "4567")) as player:
        await player.press("4")
        assert not player.sees("against the rows")
        await player.press("*")
        assert player.sees("-4- -5- -6- -7-")
        assert player.sees("against the rows")


@piloted
async def test_keys_are_heard_while_a_hint_is_worked_out(monkeypatch):
    release, real = threading.Event(), hints.hint
    monkeypatch.setattr(hints, "hint", lambda *a, **k: release.wait(60) and real(*a, **k))
    async with Player(game("number", "0123")) as player:
        await player.pilot.press("!", "9", "8")
        typed = player.sees("›1 98")
        release.set()
        await player.settle()
        assert typed
        assert player.sees("5,040 secrets")
        assert player.sees("›1 98")


@piloted
async def test_giving_up_asks_first_and_the_end_offers_more():
    async with Player(lobby().play(setup("number"))) as player:
        await player.press(*"0000", "enter", "ctrl+g", "n", *":giveup now", "enter")
        assert player.sees("Give up and see the secret?")
        await player.press("y")
        assert all(map(player.sees, ["The secret was", "Skill", "Played 1, solved 0"]))
        await player.press("n")
        assert player.sees("number, 4 digits")
        await player.press("?")
        assert player.sees("How to play")
        await player.press("escape", "f4", "y", "m")
        assert player.sees("colour, 4 pegs")


@piloted
async def test_a_match_hides_secrets_and_stops_between_rounds():
    unseen = lobby(confirm=True)
    async with Player(unseen.match(setup(), Match(("[/b]", "Bo"))), given=unseen) as player:
        await player.press(*"98765")
        assert player.sees("› **** ✗ 1 too many")
        await player.press("backspace")
        assert player.sees("› ****")
        assert player.sees("[/b]'s secret")
        await player.press("enter", *"9876", "enter", "up")
        assert not player.sees("9876")
        await player.press(*"9876", "enter")
        assert player.sees("Bo solved it in 1 guess")
        await player.press("enter")
        assert player.sees("Bo's secret")


@piloted
async def test_solving():
    async with Player(lobby().solve(setup("colour"), ["rrbb=0,0", "ggyy=0,0"])) as player:
        await player.press(*"ppoo 0 0", "enter")
        assert player.sees("3? ppoo")
        await player.press("ctrl+u", *"ppoo 4 0", "enter")
        assert player.sees("Solved in 3 guesses")


@pytest.mark.parametrize("columns", [80, 40])
@pytest.mark.parametrize(
    ("mode", "options", "secret", "guess", "row"),
    [
        ("word", {"length": 10}, "background", "playground", "1 PLAYGROUND 6"),
        ("colour", {"length": 8, "colours": 10}, "rbgypocw", "rbygmmtt", "1 rbygmmtt ●●○○····"),
    ],
)
@piloted
async def test_big_boards_fit(columns, mode, options, secret, guess, row):
    async with Player(game(mode, secret, guess, **options), (columns, 24)) as player:
        assert all(map(player.sees, [row, "Enter", "Give up", "Quit"]))
        assert len(player.lines) == 24


@piloted
async def test_a_race_of_ten_letters_fits():
    session = lobby().match(setup("word", length=10), Match(("Ann", "Bo"), race=True))
    play(session, "background", "importance", "understand", "playground")
    async with Player(session) as player:
        assert player.sees("1 UNDERSTAND 1B 4C 1 PLAYGROUND 6B 1C")
        assert player.sees("XYZ")
        assert player.sees("3 ·········· 3 ··········")
        await player.click("P L")
        assert not player.sees("-L")
        await player.click("U N")
        assert player.sees("U-NDERSTA-ND")


@piloted
async def test_a_long_game_scrolls_and_survives_resizing():
    async with Player(game("number", "0123", *map(str, range(5000, 5040)))) as player:
        assert player.sees("40 5039")
        await player.press(*["pageup"] * 3)
        assert player.sees("1 5000")
        await player.press("7")
        await player.pilot.resize_terminal(30, 10)
        await player.until(lambda: player.app.canvas.size == (30, 10))
        assert player.sees("40x14")
        assert player.sees("--plain")
        await player.pilot.resize_terminal(40, 14)
        await player.until(lambda: player.app.canvas.size == (40, 14))
        assert player.sees("›41 7")
