import hashlib
import shutil
import time
from datetime import UTC, date, datetime, timedelta

import pytest

from jotto.cli.launch import library, storage
from jotto.modes import Mode, Options
from jotto.play.daily import daily_game, word_cycle
from jotto.play.statistics import glance
from jotto.words import folder
from tests.helpers import events, lobby, play, setup

DAY = date(2026, 10, 1)


def secret(day=DAY, mode="word", **options):
    return daily_game(Mode(mode), Options(**options), day, library()).game.secret


def test_dailies_are_pinned():
    """No release may change these."""
    assert [secret(mode=mode) for mode in Mode] == ["layer", "1796", "obog"]
    assert [secret(length=length) for length in (3, 4, 6, 7, 8, 9, 10)] == [
        "bar",
        "play",
        "devour",
        "postage",
        "organism",
        "boulevard",
        "manuscript",
    ]
    assert daily_game(Mode.WORD, Options(), DAY, library()).id == "xspph8vj"


def test_no_word_comes_twice_in_three_years():
    cycle = word_cycle(setup("word"))
    words = [cycle[(DAY.toordinal() + days) % len(cycle)] for days in range(3 * 366)]
    assert [secret(DAY + timedelta(days)) for days in range(0, 1098, 200)] == words[::200]
    assert len(set(words)) == len(words)
    assert hashlib.sha256(" ".join(words).encode()).hexdigest()[:16] == "8f4ddfd9b20fdfbf"


def test_editing_the_lists_does_not_reshuffle(tmp_path, monkeypatch):
    before = secret()
    edited = shutil.copytree(folder.bundled("en"), tmp_path / "en")
    kept = (edited / "secrets-5.txt").read_text("utf-8").splitlines(keepends=True)
    (edited / "secrets-5.txt").write_text("".join(k for k in kept if k[0] not in f"s{before[0]}"))
    monkeypatch.setattr(folder, "bundled", lambda name: edited)
    assert secret() == before


def test_own_words_and_settings_do_not_change_it(jotto, home):
    before = secret()
    assert jotto("dict", "add", "--secret", "zxcvb").returncode == 0
    assert jotto("dict", "ban", before).returncode == 0
    (home / "config.toml").write_text('level = "easy"\nlength = 4')
    told = events(jotto("daily", "--date", DAY, "--json", input=f"zxcvb\n{before}\n"))
    assert (told[-1]["outcome"], told[-1]["guesses"]) == ("solved", 2)


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="TZ is for Unix")
@pytest.mark.parametrize(("zone", "hours"), [("WEST12", -12), ("EAST-14", 14)])
def test_the_date_is_the_local_one(jotto_process, zone, hours):
    """These zones are 26 hours apart, so at any moment one of them disagrees with UTC."""

    def today():
        return str((datetime.now(UTC) + timedelta(hours=hours)).date())

    before = today()
    start = events(jotto_process("daily", "number", "--json", env={"TZ": zone}))[0]
    assert start["date"] in (before, today())


def test_a_begun_daily_resumes_and_a_finished_one_shows_its_result():
    def daily():
        return lobby().daily(Mode.WORD, Options(), DAY)

    play(daily(), "crane")
    told = play(daily(), secret())
    assert len(told[0]["turns"]) == 1
    share = told[-1]["share"]
    assert "2026-10-01" in share
    assert share.endswith("0B 3C\nsolved")
    assert secret() not in share
    assert "crane" not in share
    again = daily()
    assert play(again)[-1] == told[-1]
    assert again.prompt is None


def test_the_assist_is_recorded_before_it_shows_anything():
    play(lobby().daily(Mode.NUMBER, Options(), DAY), "0000")
    assert play(lobby(assist=True).daily(Mode.NUMBER, Options(), DAY))[-1]["proven"]
    with storage().open() as archive:
        assert archive.summaries()[0].hinted


def test_a_daily_counts_for_its_own_date_whenever_it_is_finished():
    def streaks(today):
        with storage().open() as archive:
            (figures,), *_ = glance(
                archive.summaries(), archive.matches(), None, DAY + timedelta(today)
            )
        return figures.streak, figures.longest_streak

    for offset in (0, 1, 2, 4):
        day = DAY + timedelta(offset)
        play(lobby().daily(Mode.NUMBER, Options(), day), "0000")
        play(lobby().resume(None), secret(day, "number"))
    assert [streaks(today) for today in (2, 3, 4, 5, 6)] == [(3, 3), (3, 3), (1, 3), (1, 3), (0, 3)]
    play(lobby().daily(Mode.NUMBER, Options(), DAY + timedelta(5)), ":giveup")
    assert streaks(5) == (0, 3)
