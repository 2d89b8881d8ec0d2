import re
import threading

import pytest

from jotto.engine import Alphabet, Match, Rules, Spelling
from jotto.lobby import Lobby
from jotto.modes import Grade, Mode, Options, Setup
from jotto.play import aids
from jotto.records import TileMark
from jotto.scene import making
from tests.helpers import lobby, play, setup
from tests.screen.player import Player, game, piloted, still


@pytest.mark.slow
@piloted
async def test_a_colour_row_takes_initials_names_and_the_mouse():
    async with Player(game("colour", "rbgy")) as player:
        await player.pilot.press(*"rgpb", "enter")
        await player.play("purple orange r green", "rbgyy")
        player.must_see("1 RGPB ●○○·", "2 PORG", "›3 RBGY ✗ 1 extra", "8 rows left")
        await player.press("escape")
        for initial in "RBGY":
            await player.click(f" {initial} ", after=46)
        await player.click("Enter")
        player.must_see("Solved in 3 guesses")


@pytest.mark.slow
@piloted
async def test_the_row_has_a_cursor_gaps_and_held_tiles():
    async with Player(game("number", "0123")) as player:
        await player.press("9", ".", "2", "right", "enter")
        player.must_see("wrong length")
        await player.press("7", "5", "home", "0", "left", "+", "shift+enter")
        player.must_see("1 0527", "›2 =0=")
        await player.play("124")
        await player.press("1", "2", "4", "shift+backspace", "3", "enter")
        player.must_see("Solved in 3 guesses")


@piloted
async def test_backspace_passes_over_a_held_tile():
    async with Player(game("number", "0123")) as player:
        await player.press("9", "1", "+", "2", "backspace", "backspace", "backspace")
        assert player.board.draft.row.cells == ("", "1", "", "")
        await player.play("023")
        player.must_see("Solved in 1 guess")


@piloted
async def test_a_refused_guess_stays_with_its_reason_and_up_recalls():
    async with Player(game()) as player:
        await player.play("craen")
        player.must_see("CRAEN ✗ unknown", "Did you mean crane")
        assert not player.sees("dict add")
        await player.press("backspace", "backspace", *"ne", "enter", "up")
        player.must_see("1 CRANE 0● 1○", "›2 CRANE")


@pytest.mark.slow
@piloted
async def test_notes_on_symbols_tiles_and_places_are_shown_undone_and_saved():
    async with Player(game("word", "float", "crane", "dumpy")) as player:
        await player.press("-", "tab", *"ttt", "up", "right", "right", " ", " ")
        await player.press("down", "down", "l", "down", "l", "l", "down", "x", "backspace", "tab")
        await player.click(" N ")
        await player.click(" F ", after=48, button=3)
    async with Player(lobby().resume(None)) as player:
        notes = player.board.scene.notes
        assert notes.marks == dict.fromkeys("dumpyf", "out") | {"t": "unsure"}
        assert notes.by_place == {("l", 1): False, ("l", 2): True}
        assert notes.by_tile == {(1, 3): TileMark.COW, (1, 4): TileMark.MISS}
        player.must_see("CR(A)NE", "T?", "1 × ·", "2 ● ·")


@pytest.mark.slow
@piloted
async def test_a_paste_goes_to_the_command_that_is_being_typed():
    async with Player(game()) as player:
        await player.press("f", *":mark unsure ")
        await player.paste("xz\n")
        await player.press("enter")
        player.must_see("Z? X?")
        assert player.board.draft.row.text == "f"


@piloted
async def test_the_assist_warns_and_an_argument_lights_its_rows():
    async with Player(game("number", "0123", "4567", "4561"), (40, 14)) as player:
        await player.press("=")
        assert any("▸2" in line for line in player.lines)
        player.must_see("1 is in")
        await player.press("*", "4")
        player.must_see("! no fit", "rule out 4")


@piloted
async def test_a_strict_refusal_lights_the_row_that_it_breaks():
    async with Player(game("number", "0123", "4567", strict=True)) as player:
        assert not any("▸1" in line for line in player.lines)
        await player.play("4012")
        assert any("▸1" in line for line in player.lines)


@piloted
async def test_keys_are_heard_while_a_hint_is_worked_out(monkeypatch):
    release, real = threading.Event(), aids.count_remaining
    monkeypatch.setattr(aids, "count_remaining", lambda *a, **k: release.wait(60) and real(*a, **k))
    async with Player(game("number", "0123")) as player:
        player.hit(*"!98")
        await player.until("›1 98")
        release.set()
        await player.settle()
        player.must_see("5,040 secrets", "›1 98")


@pytest.mark.slow
@piloted
async def test_a_win_shows_what_scored_and_can_be_copied_reviewed_and_retried():
    async with Player(game("number", "0123", "4567", "4568", "1024"), given=lobby()) as player:
        await player.play("0123")
        await player.until("4 0123 4●")
        player.must_see("3 (1)(0)[2]4", "Accuracy", "Par", "costliest move was row 2")
        await player.press("c")
        assert "1🐂 2🐄" in player.app.clipboard
        await player.press("p")
        assert player.app.clipboard.isascii()
        assert "1024" not in player.app.clipboard
        await player.press("r")
        player.must_see("Row 2 weak, the costliest")
        await player.press("down", "t")
        player.must_see("2 4568", "›3")


@pytest.mark.slow
@piloted
async def test_a_cyrillic_keyboard_can_answer_questions_and_go_on():
    async with Player(lobby().play(setup("number"))) as player:
        await player.press(*"0000", "enter", "ctrl+п", "т", *":giveup now", "enter")
        player.must_see("Give up and see the secret?")
        await player.press("н")
        player.must_see("The secret was", "Solved 0 of 1")
        await player.press("т", "?")
        player.must_see("How to play")
        await player.press("escape", "f4", "up", "enter", "ь")
        player.must_see("colour, 4 pegs")


@piloted
async def test_a_match_hides_secrets_and_says_how_the_score_came_about():
    unseen = still(confirm=True)
    match = unseen.match(setup("colour"), Match(("[/b]", "Bartholomew Longname")))
    async with Player(match, given=unseen) as player:
        await player.press(*"rbgyy")
        player.must_see("**** ✗ 1 extra", "[/b]'s secret", "colour, 4 pegs, 6 colours")
        player.must_see("[/b] 0 – Bartholomew Longname 0 · Round 1 of 2")
        await player.press("backspace", "enter", *"rbgy", "enter", "up")
        assert player.board.draft.row.text == ""
        await player.play("rbgy")
        player.must_see("solved it in 1 guess", "[/b] gets 1 point, one for each guess")
        await player.press("enter")
        player.must_see("Longname's secret")


@piloted
async def test_the_computer_plays_a_row_at_a_time_until_a_key_skips_ahead(monkeypatch):
    monkeypatch.setattr(making, "COMPUTER_SECONDS", 1000)
    match = lobby().match(setup(), Match(("Ann", "computer")))
    async with Player(match, given=lobby()) as player:
        await player.play("9876")
        assert len(player.board.scene.side.rows) == 1
        player.must_see("secrets left", "Skip ahead")
        await player.press(" ")
        player.must_see("computer solved it", "Next round")


@pytest.mark.slow
@piloted
async def test_a_manual_match_takes_feedback_and_a_reveal():
    async with Player(lobby().match(setup(), Match(("Ann", "Bo"), manual=True))) as player:
        await player.play("0123", "9 9")
        player.must_see("cannot occur", "Ann, score 0123")
        await player.press("escape")
        await player.play("4 0", "0123")
        player.must_see("Every row was scored correctly")


@piloted
async def test_a_race_shows_the_rival_at_any_width():
    session = lobby().match(setup("word", length=10), Match(("Ann", "Bo"), race=True))
    play(session, "background", "importance", "understand", "playground")
    async with Player(session) as player:
        player.must_see("1 UNDERSTAND 1● 4○ 1 PLAYGROUND 6● 1○")
        await player.resize(40, 14)
        player.must_see("1 UNDERSTAND", "Bo, row 1: PLAYGROUND 6● 1○")


@piloted
async def test_the_computer_solves_on_the_board():
    async with Player(lobby().solve(setup("colour"), ["rrbb=0,0", "ggyy=0,0"])) as player:
        await player.play("ppoo 0 0")
        player.must_see("could be wrong")
        await player.press("ctrl+z")
        await player.play("ppoo 4 0")
        player.must_see("Solved in 3 guesses")


@piloted
async def test_a_puzzle_ends_with_its_solution_which_can_be_read_to_the_end():
    session = lobby().puzzle(setup(), Grade.EASY, seed=1)
    async with Player(session, (40, 14)) as player:
        player.must_see("Only one code")
        await player.play(session.activity.record.secret)
        await player.press("end")
        player.must_see("To share")
        await player.resize(140, 45)
        await player.press("home")
        player.must_see("How it is worked out")


@pytest.mark.slow
@piloted
async def test_a_lesson_is_read_answered_and_followed_by_the_next():
    session = lobby().learn()
    async with Player(session) as player:
        await player.press("enter", "ctrl+s")
        player.must_see("The answer is")
        while session.prompt:
            await player.press("enter")
            await player.play(session.activity.exercise.answer)
            player.must_see("Right!")
        player.must_see("Lesson done!", "● ● ●")
        await player.press("enter")
        assert player.board.table.session.activity.lesson.name != session.activity.lesson.name


@piloted
async def test_study_gives_clues_and_goes_word_by_word():
    async with Player(lobby().study(Options(level="easy", length=3))) as player:
        await player.press("#")
        assert player.board.scene.clue
        await player.play(player.board.table.session.activity.saveable.secret)
        await player.press("enter")
        player.must_see("found 1 of", "›1")


@piloted
async def test_turkish_tiles_have_turkish_capitals():
    letters = Alphabet("abcçdefgğhıijklmnoöprsştuüvyz", "letter", spelling=Spelling(dotless_i=True))
    session = lobby(save=False).play(Setup(Mode.WORD, Rules(letters, 5)), secret="kitap")
    async with Player(session) as player:
        await player.play("kadın")
        await player.press(*"KİTAP")
        player.must_see("1 KADIN", "›2 KİTAP", "JKLŞİ")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("mode", "options", "secret", "guess", "row"),
    [
        ("word", {"length": 10}, "background", "playground", "1 PLAYGROUND 6● 1○"),
        ("colour", {"length": 8, "colours": 10}, "rbgypocw", "rbygmmtt", "1 RBYGMMTT 2● 2○"),
        ("number", {"jots": True}, "0123", "3245", "1 3245 2◆"),
    ],
)
@piloted
async def test_boards_fit_every_size(mode, options, secret, guess, row):
    async with Player(game(mode, secret, guess, **options)) as player:
        for size in (80, 24), (40, 14), (140, 45):
            await player.resize(*size)
            player.must_see(row, "Esc Home", "Tab Notes", "More", "Quit")


@pytest.mark.slow
@piloted
async def test_a_long_game_scrolls_and_survives_resizing():
    async with Player(game("number", "0123", *map(str, range(5000, 5040)))) as player:
        player.must_see("40 5039")
        await player.press(*["pageup"] * 3)
        player.must_see("1 5000")
        await player.press("7")
        await player.resize(30, 10)
        player.must_see("40x14", "--plain")
        await player.resize(40, 14)
        player.must_see("›41 7")


@pytest.mark.slow
@pytest.mark.parametrize("motion", [True, False])
@piloted
async def test_motion_can_be_turned_off_and_holds_up_no_key(motion, monkeypatch):
    monkeypatch.setattr("jotto.screen.board.page.SECONDS_A_FRAME", 1000)
    async with Player(game("number", "0123"), given=lobby() if motion else still()) as player:
        await player.play("0145")
        assert player.sees("1 0145 2●") != motion
        await player.press("9")
        player.must_see("1 0145 2●", "›2 9")


@piloted
async def test_leaving_does_not_wait_for_a_review(monkeypatch):
    release = threading.Event()
    monkeypatch.setattr(Lobby, "debrief", lambda *_: release.wait(60))
    async with Player(game("number", "0123")) as player:
        player.hit(*"0123", "enter")
        await player.until("Solved in 1 guess")
    release.set()
    assert "Solved in 1 guess" in player.farewell[0]


@pytest.mark.slow
@piloted
async def test_one_key_climbs_the_ladder_and_asks_before_it_names_the_secret():
    async with Player(lobby().play(setup("word"), secret="clump")) as player:
        for word in "crane", "child", "cough":
            await player.press(*word, "enter")
        await player.press(*"!!!!!")
        player.must_see("is in the secret", "The secret means")
        await player.press("!")
        player.must_see("Show it?")
        await player.press("n")
        assert "clump" not in " ".join(player.lines).lower()
        await player.press("!")
        await player.press("y")
        player.must_see("Try clump.")


@piloted
async def test_a_blank_row_greys_its_keys_and_shuffling_fills_the_row():
    session = lobby().play(setup("word"), secret="float")
    async with Player(session) as player:
        await player.press(*"prime", "enter", "tab", *"ffllooaatt", "tab", "/")
        board = player.board
        assert [board.scene.marks.get(letter, "") for letter in "pq"] == ["out", ""]
        assert sorted(board.draft.row.text) == sorted("float")
        assert not session.activity.record.hints


@piloted
async def test_a_spelling_is_sent_as_it_was_typed_and_its_tiles_grow(tmp_path):
    (tmp_path / "fr.csv").write_text("Word,Meaning\nle château,castle\n", "utf-8")
    options = Options(dictionary=str(tmp_path / "fr.csv"))
    async with Player(lobby().study(options, clues=True)) as player:
        await player.press(*"chatteaux")
        assert "CHATTEAUX" in re.sub(r"[^A-Z]", "", "".join(line[:45] for line in player.lines))
        await player.press("enter")
        player.must_see("That is a misspelling")
        await player.press(*["backspace"] * 9, *"le", "space", *"château", "enter")
        player.must_see("Solved in 1 guess, after a")
        assert "Mind how" not in " ".join(player.lines)


@piloted
async def test_the_cost_of_a_rated_hint_is_named_only_until_the_hint_is_given():
    at_the_keys = still(confirm=True)
    async with Player(at_the_keys.rated_puzzles(setup()), given=at_the_keys) as player:
        await player.press("!")
        player.must_see("To have one, ask again")
        await player.press("!")
        assert not player.sees("ask again")
