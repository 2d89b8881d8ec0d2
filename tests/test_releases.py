"""What each release stored still opens, and its options and JSON keys are still there."""

import json
import re
import shutil
import socket

import pytest

from jotto.cli.launch import storage
from jotto.live.client import SeatFile
from jotto.live.network import read_address
from scripts.record_release import RELEASES, SEARCH, ask
from tests.helpers import events, lobby, play
from tests.live.hosting import Network

ANSWERS = {
    path.parent.name: json.loads(path.read_text("utf-8"))
    for path in RELEASES.glob("*/answers.json")
}
ASKED = [(release, *each) for release, answers in ANSWERS.items() for each in answers["asked"]]
GAMES = {"1.0.0": 5, "1.1.0": 11, "1.2.0": 16}
since_the_second = pytest.mark.parametrize("release", ["1.1.0", "1.2.0"])


def restore(release, home):
    """Without the files' times, by which a room or a seat would have grown too old to keep."""
    shutil.copytree(RELEASES / release / "home", home, copy_function=shutil.copy)


def test_every_release_is_recorded():
    assert ANSWERS.keys() == GAMES.keys()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("release", "arguments", "lines", "keys"), ASKED, ids=[f"{x[0]} {x[1][:40]}" for x in ASKED]
)
def test_every_json_key_is_still_there_on_a_releases_own_files(
    jotto, release, arguments, lines, keys
):
    def run(home, arguments, lines):
        typed, env = lines.replace("|", "\n") + "\n", {"JOTTO_HOME": str(home)}
        result = jotto(*arguments.split(), input=typed, env=env, cwd=home)
        assert result.returncode == 0, result.stderr
        return result.stdout

    lost = set(keys) - ask(run, RELEASES / release, arguments, lines)
    assert lost <= {".notes[]: str"}  # A later release may have nothing to remark on.


@pytest.mark.parametrize("release", ANSWERS)
def test_every_option_is_still_there(jotto, release):
    for name, options in ANSWERS[release]["options"].items():
        shown = jotto(*name.split(), "--help").stdout
        assert set(options) - set(re.findall(r"--[a-z-]+", shown)) == set(), name


@pytest.mark.parametrize("release", ANSWERS)
def test_stored_games_are_read_as_they_are_and_come_through_an_upgrade_whole(release, home):
    restore(release, home)
    stored = (home / "games.sqlite").read_bytes()
    with storage().open() as archive:
        before = archive.everything()
    assert (len(before), archive.complaints) == (GAMES[release], [])
    assert (home / "games.sqlite").read_bytes() == stored
    play(lobby().play(before[0].setup))
    with storage().open() as archive:
        assert archive.everything()[: len(before)] == before


@since_the_second
def test_an_export_is_written_again_whole(jotto, home, tmp_path, release):
    restore(release, home)
    jotto("history", "export", "again.json")
    again, then = (
        json.loads(path.read_bytes())
        for path in (tmp_path / "again.json", RELEASES / release / "history.json")
    )
    assert again.pop("version") >= then.pop("version")
    assert within(then, again)


def within(old, new):
    """Whether all of the old is in the new, which may have more keys."""
    if isinstance(old, dict):
        return all(key in new and within(value, new[key]) for key, value in old.items())
    if isinstance(old, list):
        return len(old) == len(new) and all(map(within, old, new))
    return old == new


@since_the_second
def test_a_pack_keeps_its_meanings(jotto, release):
    jotto("dict", "install", RELEASES / release / "week.jotto")
    (found,) = events(jotto("dict", "check", "foret", "--dict", "week", "--json"))
    assert (found["status"], found["entry"], found["meaning"]) == ("secret", "la forêt", "forest")


@pytest.mark.slow
@since_the_second
def test_an_unfinished_room_goes_on_with_its_seats(home, release):
    restore(release, home)
    seat = SeatFile(home / "seats", read_address(ANSWERS[release]["room"]), "Bo")
    token = seat.open()
    seat.close()
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with Network() as network:
        host = network.start("host", "--resume", "--port", port)
        bo = network.connect(host.until("hosting")["url"], seat=token)
        (start,) = (event for event in bo.opening["events"] if event["event"] == "start")
        assert [turn["guess"] for turn in start["turns"]] == ["0123"]
        bo.play("0427")
        assert host.until("standings")["players"][0]["guesses"] == 2
        host.type(":next")
        bo.until("start")
        assert bo.play("1234")["events"][0]["solved"]


@pytest.mark.slow
@since_the_second
def test_a_stopped_search_carries_on(jotto, home, release):
    restore(release, home)
    result = jotto(*SEARCH.split(), "--json")
    assert "Carrying on from" in result.stderr
    assert events(result)[0]["total"] == 11_228
