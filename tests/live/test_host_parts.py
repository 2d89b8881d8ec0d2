"""The host's guards and its screen, where a real run would have to wait or to fill a disk."""

import asyncio
import socket
from contextlib import ExitStack
from functools import partial

import ifaddr
import pytest
from aiohttp import web

from jotto.cli.launch import library
from jotto.live import hub, network, server
from jotto.live.host_lines import directions, inverted, qr_blocks, qr_lines
from jotto.live.host_screen import HostForm, HostPage
from jotto.live.hub import Connection
from jotto.live.opening import Opener
from jotto.live.projector import Projector
from jotto.live.referee import Referee
from jotto.live.server import Doorman
from jotto.play import events as e
from jotto.store.database import StorageError
from tests.helpers import setup
from tests.live.hosting import empty_room, rounds_of
from tests.screen.player import Player, piloted

URLS = ["http://127.0.0.1:8123/KXQ7BC"]


def test_a_flood_of_codes_gets_few_answers(monkeypatch):
    monkeypatch.setattr(server, "SECONDS_HELD", 0.01)
    doorman = Doorman("RIGHT")

    async def flood():
        codes = [*["wrong"] * server.MOST_HELD, "wrong", "right"]
        checks = [*(doorman.admits("one", code) for code in codes), doorman.admits("two", "right")]
        answers = await asyncio.gather(*checks, return_exceptions=True)
        return [*answers[-4:], await doorman.admits("one", "right")]

    last_held, *refused, elsewhere, later = asyncio.run(flood())
    assert (last_held, elsewhere, later) == (False, True, True)
    assert list(map(type, refused)) == [web.HTTPTooManyRequests] * 2


def test_a_player_who_reads_nothing_is_dropped():
    connection = Connection()
    for _ in range(hub.MOST_UNREAD):
        connection.send_view(b"{}", 0)
    assert not connection.closing.is_set()
    connection.send_view(b"{}", 0)
    assert connection.closing.is_set()


def test_play_goes_on_with_a_full_disk_and_is_saved_later():
    class File:
        full, log = True, ()

        def entries(self):
            return self.log

        def append(self, entries):
            if self.full:
                raise StorageError("The disk is full.")
            self.log += tuple(entries)

    file, warnings = File(), []
    referee = Referee(empty_room(), file, warnings.append)
    for name in "Ann", "Bo":
        referee.join(name)
        referee.save()
    assert (len(warnings), referee.saved) == (1, False)
    file.full = False
    referee.begin_round()
    referee.save()
    assert Referee(empty_room(), file, warnings.append).seats == referee.seats


@pytest.mark.parametrize(
    "other",
    [
        ("tun0", "10.8.0.6", 24),
        ("docker0", "172.17.0.1", 16),
        ("Hyper-V Virtual Ethernet Adapter", "172.20.16.5", 20),
        ("Cisco AnyConnect Secure Mobility Client", "10.1.2.3", 16),
        ("work0", "10.9.9.9", 32),
        ("Ethernet 2", "192.168.56.1", 24),
    ],
)
def test_the_printed_address_is_one_that_others_can_reach(monkeypatch, other):
    found = [
        ("lo", "127.0.0.1", 8),
        ("eth0", "169.254.0.9", 16),
        other,
        ("wlan0", "192.168.1.7", 24),
    ]
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, bits, name)]) for name, ip, bits in found]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert network.reachable("0.0.0.0") == ["192.168.1.7", other[1]]
    assert "--bind" in directions(["http://192.168.1.7:1/A", f"http://{other[1]}:1/A"])[-1]
    assert network.room_url("::1", 80, "AB") == "http://[::1]:80/AB"


def test_one_socket_too_many_is_hung_up_on_and_the_next_gets_in(monkeypatch):
    monkeypatch.setattr(network, "MOST_SOCKETS", 1)
    with network.listen("127.0.0.1", 0) as listener, ExitStack() as callers:
        for _ in range(3):
            callers.enter_context(socket.create_connection(listener.getsockname()))
        with listener.accept()[0], pytest.raises(ConnectionAbortedError):
            listener.accept()
        with listener.accept()[0] as third:
            assert third.getsockname() == listener.getsockname()


def test_without_colour_there_is_a_code_for_a_light_terminal_and_one_for_a_dark():
    dark_on_light = qr_blocks(URLS[0])
    *lines, _ = qr_lines(URLS[0], colour=False)
    assert [line[: len(dark_on_light[0])] for line in lines] == dark_on_light
    assert [inverted(line[-len(dark_on_light[0]) :]) for line in lines] == dark_on_light


@pytest.mark.parametrize(
    ("players", "width", "height"), [(0, 78, 24), (30, 158, 50), (200, 78, 24), (30, 20, 8)]
)
def test_the_wall_shows_everyone_and_no_guess(players, width, height):
    room, names = empty_room(secrets=["9876", "5432"]), [f"P{n:03}" for n in range(players)]

    def shown():
        walls = [
            Projector(room.gathered(), room.last_round, URLS, width, height, page)
            for page in range(8)
        ]
        pages = [wall.lines() for wall in walls]
        assert max(map(len, pages)) <= height
        text = "\n".join(line.plain for lines in pages for line in lines)
        if height > 8:
            assert max(line.cell_len for lines in pages for line in lines) <= width
            assert all(name in text for name in names)
        return text

    for name in names:
        room.admit(name)
    assert ("█▀▀▀▀▀█" in shown()) == (height == 24)
    room.begin_round()
    for name, guess in zip(names, ["4567", "9876"] * players, strict=False):
        room.play(name, guess)
    assert not any(code in shown() for code in ("4567", "9876"))
    room.end_round()
    assert "9876" in shown()


@pytest.fixture
def hosting():
    hosting = Opener(library(), "127.0.0.1", 0, save=False).fresh(rounds_of())
    for name in "Ann", "Bø":
        hosting.referee.join(name)
    hosting._hub.gathered = hosting.game.gathered()
    with hosting:
        yield hosting


@piloted
async def test_the_keys_run_the_room(hosting):
    async with Player(first=partial(HostPage, hosting)) as teacher:
        await teacher.press("k", "b", "tab", "enter", "enter", "n", "escape")
        assert [place.name for place in hosting.game.gathered().places] == ["Ann"]
        assert hosting.gathered.phase is e.Phase.PLAYING
        await teacher.press("n", "y")
        assert hosting.gathered.phase is e.Phase.BETWEEN


@piloted
async def test_q_asks_before_it_closes_the_room(hosting):
    async with Player(first=partial(HostPage, hosting)) as teacher:
        await teacher.press("q")
        teacher.must_see("Close the room for good?")
        await teacher.press("n")
        assert not hosting.closed
        await teacher.pilot.press("q", "y")
    assert hosting.closed


def test_the_wall_has_the_clue_and_at_the_end_the_hardest_words():
    room = empty_room(setup("word"), ["float", "horse"], clues=True)
    room.admit("Ann")

    def shown():
        wall = Projector(room.gathered(), room.last_round, URLS, 78, 22, clue=room.clue)
        return "\n".join(line.plain for line in wall.lines())

    room.begin_round()
    room.admit("it is float")
    assert ("Clue: " in shown(), "Latecomer 1" in shown(), "float" in shown()) == (
        True,
        True,
        False,
    )
    room.end_round()
    room.begin_round()
    room.play("Ann", "horse")
    room.end_round()
    assert "The hardest:\n  float: 0 of 2 found it" in shown()


@piloted
async def test_a_room_is_opened_from_a_form(monkeypatch, tmp_path):
    monkeypatch.setattr(network, "EVERYWHERE", "127.0.0.1")
    (words := tmp_path / "week.txt").write_text("cat\nhorse\ngiraffe\n")
    async with Player(first=HostForm) as teacher:
        await teacher.choose("Go on with the last")
        teacher.must_see("There is no room to resume")
        await teacher.choose("Use a word file…")
        await teacher.paste(str(words))
        await teacher.press("enter")
        await teacher.choose("Rounds")
        await teacher.press("home", "enter", "home")
        await teacher.pilot.press("enter")
        while not teacher.app.afterwards:
            await asyncio.sleep(0.01)
    _, hosting, _ = teacher.app.afterwards.args
    with hosting:
        assert sorted(hosting.plan.secrets) == ["cat", "giraffe", "horse"]
