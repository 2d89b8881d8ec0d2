import os
import sqlite3
import subprocess
from contextlib import ExitStack, closing

import pytest

from jotto import InputError
from jotto.cli.launch import storage
from jotto.engine import Match
from jotto.files import games_file
from jotto.store.database import StorageError
from tests.helpers import COMMAND, Running, events, lobby, only, play, send, setup


def number(secret="0123"):
    return lobby().play(setup(), secret=secret)


def test_a_killed_game_loses_nothing_that_was_shown(jotto):
    with Running("play", "--secret", "float") as game:
        start = game.read()
        shown = [game.ask(guess) for guess in ("crane", "moist")]
    assert b"float" not in games_file().read_bytes()
    told = events(jotto("resume", "--json", input="float\n"))
    assert told[0]["id"] == start["id"]
    assert [{"event": "feedback", **turn} for turn in told[0]["turns"]] == shown
    assert told[-1]["guesses"] == 3


@pytest.mark.slow
def test_eight_games_at_once():
    with ExitStack() as stack:
        games = [stack.enter_context(Running("number", "--secret", "0123")) for _ in range(8)]
        ids = {game.read()["id"] for game in games}
        for guess in ("4567", "4568", "4569", "0123"):
            for game in games:
                game.write(guess)
            assert {game.read()["guess"] for game in games} == {guess}
    with storage().open() as archive:
        stored = {(each.id, each.outcome, each.guesses) for each in archive.summaries()}
    assert stored == {(id_, "solved", 4) for id_ in ids}


def test_two_windows_on_one_game_keep_every_row(capsys):
    play(number())
    first, second = lobby().resume(None), lobby().resume(None)
    play(first, "4567")
    assert play(second, "8901")[-1]["turn"] == 2
    assert "another window" in capsys.readouterr().err
    assert send(first, "0123")[-1]["guesses"] == 3
    assert send(second, "2345")[-1]["guesses"] == 3
    assert second.prompt is None


def test_a_secret_typed_in_a_stale_window_is_not_played_as_a_guess():
    play(lobby().match(setup(), Match(("Ann", "Bo"))))
    first, second = lobby().resume(None), lobby().resume(None)
    play(first, "0123")
    assert not only("feedback", play(second, "4567"))
    assert second.pause().saved


def test_a_game_outlives_its_dictionary(tmp_path):
    words = tmp_path / "week.txt"
    words.write_text("plant\nhouse\ncloud\n")
    play(lobby().play(setup("word", dictionary=str(words)), secret="house"), "plant")
    words.unlink()
    told = play(lobby().resume(None), "crane", "cloud", ":hint")
    assert [event["event"] for event in told] == ["start", "refused", "feedback", "hint"]
    assert told[-1]["remaining"] == 1


def test_a_word_added_since_is_accepted_on_resuming(jotto):
    play(lobby().play(setup("word"), secret="float"), "zxcvb")
    jotto("dict", "add", "zxcvb")
    assert play(lobby().resume(None), "zxcvb")[-1]["event"] == "feedback"
    assert len(play(lobby().resume(None))[0]["turns"]) == 1


def test_a_new_game_mentions_unfinished_ones_and_does_not_hide_them():
    begun = play(number(), "4567")[0]["id"]
    assert play(number())[0]["unfinished"] == [begun]
    assert play(lobby().resume(None))[0]["id"] == begun
    assert play(lobby().resume(begun[:6].upper()), "0123")[0]["id"] == begun
    with pytest.raises(InputError, match="jotto review"):
        lobby().resume(begun)
    with pytest.raises(InputError, match="No game"):
        lobby().resume("%' OR 1 --")


def test_looking_and_no_save_create_nothing(jotto, home):
    assert events(jotto("history", "--json")) == [[]]
    assert "not saved" in jotto("number", "--no-save", input="1234\n").stdout
    assert not home.exists()


def newer(path):
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA user_version = 99")


def holed(data):
    """The second page holds word lists, which a number game never reads."""
    return data[:4096] + b"\xff" * 4096 + data[8192:]


def foreign(path):
    path.unlink()
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("CREATE TABLE recipes (name)")


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda path: path.write_bytes(b"not a database" * 99), "damaged"),
        (lambda path: path.write_bytes(b"x"), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:5000]), "damaged"),
        (lambda path: path.write_bytes(holed(path.read_bytes())), "damaged"),
        (foreign, "not a jotto database"),
        (newer, "newer jotto"),
    ],
)
def test_an_unusable_file_is_explained_and_left_alone(spoil, words, capsys):
    play(number())
    spoil(games_file())
    before = games_file().read_bytes()
    assert play(number(), "4567", "0123")[-1]["outcome"] == "solved"
    assert capsys.readouterr().err.count(words) == 1
    with pytest.raises(StorageError, match=words), storage().open(write=True):
        pass
    assert games_file().read_bytes() == before


def test_a_folder_that_cannot_be_made_gives_one_warning(jotto, home):
    home.write_text("a file is in the way")
    result = jotto("number", "--secret", "0123", "--json", input="4567\n0123\n")
    assert events(result)[-1]["outcome"] == "solved"
    assert result.stderr.count("not being saved") == 1


@pytest.mark.skipif(os.name == "nt", reason="file size limits are for Unix")
def test_a_full_disk_gives_one_warning_and_keeps_what_was_stored():
    import resource

    play(number(), "4567")
    result = subprocess.run(
        [*COMMAND, "resume"],
        input="8901\n0123\n",
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0)),
    )
    assert (result.returncode, result.stderr.count("not being saved")) == (0, 1)
    assert "Solved in 3" in result.stdout
    assert "jotto review" not in result.stdout
    assert len(play(lobby().resume(None))[0]["turns"]) == 1
