"""Wrong clocks, locks, full disks and damage."""

import sqlite3
from contextlib import closing, contextmanager
from datetime import UTC, date, datetime, timedelta
from functools import partial

import pytest

from jotto import files, records
from jotto.cli.launch import storage
from jotto.engine import Match
from jotto.files import games_file
from jotto.modes import Mode, Options
from jotto.play.statistics import glance
from jotto.store import database
from jotto.store.database import StorageError
from jotto.store.settings import read_settings
from jotto.ui import narration
from tests.helpers import events, lobby, only, play, send, setup


def number(**options):
    return lobby(**options).play(setup(), secret="0123")


def sql(statement, *values):
    with closing(sqlite3.connect(games_file())) as connection, connection:
        return connection.execute(statement, values).fetchall()


@contextmanager
def clock(year):
    class Stopped(datetime):
        @classmethod
        def now(cls, zone):
            return datetime(year, 1, 1, tzinfo=UTC)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(records, "datetime", Stopped)
        yield


@pytest.mark.parametrize("year", [1970, 2090])
def test_a_game_played_with_a_wrong_clock_is_a_game_like_any_other(jotto, year):
    with clock(year):
        first = play(number(), "4567")[0]["id"]
    second = play(number(), "4567")[0]["id"]
    assert play(lobby().resume(None))[0]["id"] == second
    play(lobby().resume(first), "8901")
    assert play(lobby().resume(None))[0]["id"] == first
    for command in ["history"], ["stats"], ["history", "export", "a.csv"]:
        result = jotto(*command)
        assert (result.returncode, result.stderr) == (0, "")
    assert events(jotto("history", "export", "a.json", "--json")) == [{"games": 2}]
    assert events(jotto("history", "import", "a.json", "--json"))[0]["known"] == 2


def test_one_bad_record_is_named_and_passed_over(jotto):
    good, bad = (play(number(), "4567")[0]["id"] for _ in range(2))
    sql("UPDATE records SET document = '{', started = 'x' WHERE id = ?", bad)
    for command in ["history"], ["resume"], ["history", "export", "a.json"]:
        result = jotto(*command)
        assert (result.returncode, f"{bad} is damaged" in result.stderr) == (0, True)
    assert [game["id"] for game in events(jotto("history", "--json"))[0]] == [good]
    assert "damaged" in jotto("resume", bad).stderr


def test_a_damaged_word_list_is_mended_by_the_next_game():
    first = play(lobby().play(setup("word")), "hello")[0]["id"]
    ((words,),) = sql("SELECT words FROM vocabularies")
    sql("UPDATE vocabularies SET words = ?", words[:99] + bytes([words[99] ^ 1]) + words[100:])
    second = play(lobby().play(setup("word")), "hello")[0]["id"]
    assert [len(play(lobby().resume(id_))[0]["turns"]) for id_ in (first, second)] == [1, 1]


def test_a_line_from_a_window_left_in_an_earlier_round_is_dropped():
    play(lobby().match(setup(), Match(("Ann", "Bo"), 4)), "0123")
    stale, other = lobby().resume(None), lobby().resume(None)
    play(stale)
    play(other, "0123", "4567", "4567", "8901")
    told = send(stale, ":giveup")
    assert ([event["event"] for event in told], told[0]["round"]) == (["start"], 3)


def test_a_lock_is_waited_for_once_named_and_outlasted(monkeypatch, capsys):
    waits, connect = [], sqlite3.connect
    monkeypatch.setattr(database, "FIRST_WAIT", 0.1)
    play(session := number())
    with closing(connect(games_file())) as other:
        other.execute("BEGIN EXCLUSIVE")
        monkeypatch.setattr(
            sqlite3, "connect", lambda *a, **k: waits.append(k["timeout"]) or connect(*a, **k)
        )
        send(session, "4567", "4568", "4569")
    assert waits == [0.1, database.LATER_WAITS, database.LATER_WAITS]
    assert capsys.readouterr().err.count("Another program has") == 1
    assert session.pause().saved
    assert len(play(lobby().resume(None))[0]["turns"]) == 3


def test_a_disk_that_fills_twice_gives_two_warnings_and_a_true_farewell(capsys):
    def full(*_):
        raise StorageError("The disk is full.")

    play(session := number())
    for guess, fails in ("4567", True), ("4568", False), ("4569", True):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(database.Archive, "save", full if fails else database.Archive.save)
            send(session, guess)
            last = session.pause() if guess == "4569" else None
    warnings = capsys.readouterr().err
    assert (warnings.count("not being saved"), warnings.count("saved again")) == (2, 1)
    (farewell,) = narration.sentences(setup(), last.events[-1], last.saved)
    assert farewell.startswith("Saved with 2 of its 3 guesses.")


def solve_daily(day, **options):
    session = lobby(**options).daily(Mode.NUMBER, Options(), day)
    return play(session, session.activity.saveable.secret)


def streaks(today):
    with storage().open() as games:
        found = glance(games.summaries(), [], None, today).by_rules
    return [(each.streak, each.longest_streak) for each in found]


def test_the_longest_streak_does_not_fall_with_the_time_zone():
    today = date.today()
    for back in 2, 1, 0:
        solve_daily(today - timedelta(back))
    assert streaks(today) == streaks(today - timedelta(1)) == [(3, 3)]


def test_a_daily_played_early_does_not_count_or_use_up_its_day():
    day = date.today()
    told = solve_daily(day, today=lambda: day - timedelta(5))
    assert "no streak" in only("note", told)[0]["message"]
    assert (told[-1]["outcome"], streaks(day)) == ("solved", [])
    assert solve_daily(day)[0]["turns"] == []
    assert streaks(day) == [(1, 1)]


def test_a_version_in_quotation_marks_is_a_version():
    assert read_settings(b'version = "1"\nname = "Ann"').name == "Ann"
    with pytest.raises(ValueError, match="version must be 1"):
        read_settings(b'version = "one"')


def test_on_macos_games_are_found_wherever_they_were_put(tmp_path, monkeypatch):
    monkeypatch.setattr(files.Path, "home", lambda: tmp_path)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "xdg"))
    find = partial(files.mac_folder, "XDG_DATA_HOME", files.GAMES)
    usual = tmp_path / "Library" / "Application Support" / "jotto"
    assert find() == usual
    for place in tmp_path / "xdg" / "jotto", usual:
        place.mkdir(parents=True)
        (place / files.GAMES).touch()
        assert find() == place
        (place / files.GAMES).unlink()
