from datetime import timedelta

import pytest

from jotto.files import games_file
from jotto.modes import Grade, Mode, Options
from jotto.overview import Overview
from jotto.store.settings import load_settings
from tests.helpers import lobby, play, setup
from tests.screen.player import Player, game, piloted


def finished(session, *guesses):
    play(session, *guesses, session.activity.record.secret)


@pytest.mark.slow
@pytest.mark.parametrize("size", [(40, 14), (140, 45)])
@piloted
async def test_every_page_opens_and_closes(size):
    pages = ["More dailies", "New game", "Puzzles", "Lessons", "Study a word list"]
    pages += ["Play with others"]
    async with Player(size=size) as player:
        for label in [*pages, "Statistics", "History", "Settings"]:
            await player.choose(label)
            player.must_see(label.lower(), "Esc Back", "^Q Quit")
            await player.press("escape")


@pytest.mark.slow
@piloted
async def test_home_is_a_key_away_and_games_resume_with_a_key():
    game("colour", "rbgy", "rrbb")
    async with Player(game("number", "0123", "4567")) as player:
        await player.press("escape")
        player.must_see("Continue number, 4 digits", "Unfinished games 1")
        await player.press("u", "enter")
        await player.play("ggyy")
    async with Player() as player:
        await player.press("c")
        player.must_see("2 GGYY")


@pytest.mark.slow
@piloted
async def test_after_one_daily_the_next_is_a_key_away():
    async with Player() as player:
        await player.press("d")
        await player.play(player.board.table.session.activity.record.secret)
        player.must_see("Enter Daily number", "Streak: 1 day")
        await player.press("enter", *"0000", "enter", "escape")
        player.must_see("Daily word ✓ in 1")
        await player.press("m")
        player.must_see("Daily colour new")


@pytest.mark.slow
@piloted
async def test_rules_are_chosen_from_lists_and_impossible_ones_are_explained():
    async with Player() as player:
        await player.press("n", "down", "left")
        await player.choose("Length")
        await player.choose("8")
        await player.choose("More rules")
        await player.choose("Secret may repeat")
        await player.choose("no")
        await player.press("escape")
        await player.choose("Start")
        player.must_see("cannot have 8 different colours")
        await player.choose("Colours")
        await player.choose("9")
        await player.choose("Keep as my usual game")
        await player.choose("Start")
        player.must_see("colour, 8 pegs, 9 colours, no repeats")
    kept = load_settings()
    assert (kept.mode, kept.options[Mode.COLOUR].length) == (Mode.COLOUR, 8)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("keys", "seen"),
    [
        ("d", "daily"),
        ("p", "word puzzle, 5 letters"),
        ("l", "lesson:"),
        ("w", "found 0 of"),
        (["f", "enter"], "computer 0 – Player 0"),
        (["f", "down", "enter"], "Friend's secret"),
        (["f", "down", "down", "enter"], "solving"),
    ],
)
@piloted
async def test_every_kind_of_session_starts_from_home(keys, seen):
    async with Player() as player:
        await player.press(*keys, "enter")
        player.must_see(seen, "Esc Home")


@pytest.mark.slow
@piloted
async def test_a_challenge_is_sent_and_taken():
    async with Player() as player:
        await player.press("f")
        await player.choose("Send a challenge")
        await player.press("enter")
        await player.play("zzzzz")
        player.must_see("may not repeat")
        await player.press(*"float")
        assert not player.sees("float")
        await player.play("", "crane")
        player.must_see("did not match")
        await player.play("float")
        await player.press("c", "escape", "down", "enter")
        await player.paste(player.app.clipboard)
        await player.play("", "float")
        player.must_see("Solved in 1 guess")


@piloted
async def test_settings_are_stored():
    async with Player() as player:
        await player.press("o", "enter", *"Zoë", "enter")
        await player.choose("Emoji")
        await player.choose("no")
        player.must_see("Zoë")
    assert (load_settings().name, load_settings().emoji) == ("Zoë", False)


@pytest.mark.slow
@piloted
async def test_statistics_lead_to_reviews_and_start_afresh_without_losing_a_game():
    finished(lobby().daily(Mode.NUMBER, Options(), lobby().today() - timedelta(1)), "0000")
    finished(lobby().play(setup()), "0000", "1111")
    async with Player() as player:
        await player.press("s")
        player.must_see("2 games, 2 solved", "Streak 1 day", "Calendar", "Accuracy game by game")
        await player.press("right")
        player.must_see("Unaided Hinted Dailies", "Played 2 0 1", "Mean 2.5 - 2.0", "Time")
        await player.press("enter", "enter")
        player.must_see("review: number", "Skill")
        await player.press("escape", "escape", "a", "y")
        player.must_see("2 games set aside", "Finish a game")
        assert len(Overview(lobby()).history()) == 2
        await player.press("u")
        player.must_see("2 games, 2 solved")


@pytest.mark.slow
@piloted
async def test_the_overview_is_a_key_away_from_the_lesson_most_needed():
    play(lobby().rated_puzzles(setup()), ":giveup")
    async with Player() as player:
        await player.press("s")
        player.must_see("Ratings Number", "Work on")
        await player.press("l")
        player.must_see("lesson:")


@piloted
async def test_a_past_puzzle_opens_with_its_solution():
    finished(lobby().puzzle(setup(), Grade.EASY, seed=1))
    async with Player() as player:
        await player.press("h", "enter")
        player.must_see("How it is worked out")


@piloted
async def test_a_damaged_history_is_named_and_a_game_can_still_be_played():
    games_file().parent.mkdir(parents=True, exist_ok=True)
    games_file().write_bytes(b"no database" * 100)
    async with Player() as player:
        player.must_see("damaged")
        await player.press("n", "enter")
        player.must_see("›1")


@piloted
async def test_home_leads_to_the_words_that_are_due(tmp_path):
    (tmp_path / "week.txt").write_text("plant\nhouse\n")
    play(lobby().study(Options(dictionary=str(tmp_path / "week.txt"))), ":giveup")
    async with Player() as player:
        player.must_see("1 due")
        await player.press("w")
        player.must_see("week.txt", "Any list")
        await player.press("enter")
        player.must_see("found 0 of 2")
