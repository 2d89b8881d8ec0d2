"""`jotto join` against the real host, on loopback."""

import subprocess
import sys
from contextlib import contextmanager

import pytest

from jotto.cli.launch import remote_session
from jotto.engine import InputError, JottoError
from jotto.live.guest_table import GuestTable
from tests.helpers import COMMAND, Running, events, lines, only
from tests.screen.player import Player, piloted

HERE = "--bind", "127.0.0.1", "--port", "0"


@contextmanager
def hosting(*args):
    with Running(*args, *HERE) as host:
        yield host, host.read()["url"]


def until(running, kind):
    return next(event for event in iter(running.read, None) if event["event"] == kind)


@pytest.mark.slow
def test_piped_lines_wait_their_turn_and_the_process_stays_for_the_standings(tmp_path):
    (typed := tmp_path / "typed").write_text(lines("crane", "zzzzz", "float"))
    with hosting("host", "--secret", "float") as (host, url), typed.open() as source:
        address = url.removeprefix("http://").lower().split("/")
        command = [*COMMAND, "join", *address, "--name", "Ann", "--json"]
        with subprocess.Popen(command, stdin=source, stdout=subprocess.PIPE, text=True) as ann:
            until(host, "joined")
            host.write(":start")
            output, _ = ann.communicate(timeout=60)
    told = events(subprocess.CompletedProcess(command, ann.returncode, output))
    kinds = [event["event"] for event in told if event["event"] != "room"]
    assert kinds == ["start", "feedback", "refused", "feedback", "end", "standings"]
    assert only("standings", told)[0]["players"][0]["guesses"] == 2


@pytest.mark.slow
def test_a_killed_player_returns_to_the_same_rows_and_can_be_removed(jotto):
    with hosting("host", "number", "--secret", "0123") as (host, url):
        with Running("join", url, "--name", "Ann") as ann:
            until(host, "joined")
            host.write(":start")
            ann.write("4567")
            until(ann, "feedback")
            with pytest.raises(InputError, match='"ann" is taken'):
                remote_session(url, "ann").open()
        again = jotto("join", url, "--name", "Ann", input=lines(":quit"))
        assert " 1  4567  0 bulls, 0 cows" in again.stdout
        assert "Your seat is kept" in again.stdout
        assert ":hint" not in again.stdout
        host.write(":kick Ann")
        with pytest.raises(JottoError, match="There is no room NOSUCH at"):
            remote_session(url.rpartition("/")[0] + "/nosuch", "Bo").open()
        until(host, "removed")
        afresh = jotto("join", url, "--name", "Ann", input=lines(":quit"))
        assert (afresh.returncode, "4567" in afresh.stdout) == (0, False)


def test_a_name_is_needed_and_checked(jotto):
    result = jotto("join", "127.0.0.1:1/ROOM")
    assert (result.returncode, "--name" in result.stderr) == (2, True)
    with pytest.raises(InputError, match="all of them printable"):
        remote_session("127.0.0.1:1/ROOM", "\x1b[2J")


@pytest.mark.slow
@piloted
async def test_a_room_is_joined_from_home_and_outlives_its_host():
    async with Player(across_machines=True) as ann:
        with hosting("host", "number", "--secret", "0123", "--minutes", "9") as (host, url):
            await ann.choose("Play with others")
            await ann.choose("Join a game")
            for label, value in ("Address", url), ("Your name", "[b]Ann"):
                await ann.choose(label)
                await ann.paste(value)
                await ann.press("enter")
            await ann.choose("Join")
            ann.must_see("You are in, [b]Ann.", "Waiting for the host to start.")
            host.write(":start")
            await ann.until("0 of 1 done")
            await ann.play("4567")
            await ann.press("0", "1")
            assert ann.board.scene.clock.seconds > 60
        await ann.until("The link to the host is down")
        with Running("host", "--resume", "--bind", "127.0.0.1"):
            await ann.until("The link is back")
            await ann.play("23")
            await ann.until("Final standings")
        await ann.until("Esc Home")
        ann.must_see("Solved in 2 guesses!")
        assert not any(map(ann.sees, ["Review", "Retry", "New game", "Copy"]))
    assert "The secret was 0123" in ann.farewell[0]


@pytest.mark.slow
@piloted
async def test_a_race_on_the_smallest_board():
    with hosting("match", "number", "--host", "--race", "--players", "Ann") as (ann, url):
        ann.write(lines("0123", "4589", "4567").strip())  # Long before any of them is wanted.
        board = GuestTable(remote_session(url, "Bo"))
        async with Player(size=(40, 14), first=board) as bo:
            await bo.until("type your secret")
            await bo.play("4567")
            bo.must_see("Type it once more")
            await bo.play("4567")
            await bo.until("Ann, row 1: 4589")
            await bo.until("Bo, guess 1")
            assert not bo.sees("Home")
            await bo.play("0124")
            await bo.until("Bo, one last guess to draw")
            await bo.play("0125")
            await bo.until("Ann wins the race.")
        assert until(ann, "match-end")["winner"] == "Ann"


@pytest.mark.slow
def test_at_a_keyboard_news_comes_while_typing_and_a_secret_stays_unseen():
    pytest.importorskip("pexpect")  # Not installed on Windows.
    from tests.ui.test_terminal import Terminal

    with (
        hosting("match", "number", "--host", "--race", "--players", "Ann") as (ann, url),
        Terminal("join", url, "--plain") as bo,
    ):
        bo.see("Your name:", "Bo\r")
        bo.see("Waiting for Ann:")
        ann.write("0123")
        bo.see("type your secret", "4567\r")
        bo.see("once more", "4567\r")
        bo.see("Waiting for Ann:", "019\x7f")
        bo.see("Waiting for Ann: 01")
        ann.write("4589")
        bo.see("Bo, guess 1 of 10: 01", "24\r")
        bo.see("0124  3 bulls", "\x04")
        assert bo.end() == 0
    assert "4589  2 bulls" in bo.raw
    assert "4567" not in bo.raw


@pytest.mark.slow
def test_a_local_game_imports_nothing_of_the_network():
    script = "import jotto.cli.launch, jotto.cli.games, jotto.screen.menus.home, sys\n"
    script += "import jotto.screen.app; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not [x for x in modules if x.startswith(("aiohttp", "jotto.live"))]
