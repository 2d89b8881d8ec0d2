"""The host's guards and its screen, where a real run would have to wait or to fill a disk."""

import asyncio
from functools import partial

import pytest
from aiohttp import web

from jotto.cli.launch import library
from jotto.live import hub, network, server
from jotto.live.host_screen import HostPage, Projector
from jotto.live.hosting import Opener
from jotto.live.hub import Connection
from jotto.live.log import Terms
from jotto.live.referee import Referee
from jotto.live.room import Room
from jotto.live.server import Doorman
from jotto.play import events as e
from jotto.store.database import StorageError
from tests.helpers import setup
from tests.screen.player import Player, piloted

URLS = ["http://127.0.0.1:8123/KXQ7BC"]


def test_a_flood_of_codes_gets_few_answers(monkeypatch):
    monkeypatch.setattr(server, "SECONDS_HELD", 0.01)
    doorman = Doorman("RIGHT")

    async def flood():
        codes = [*["wrong"] * server.MOST_HELD, "wrong", "right"]
        checks = [*(doorman.check("one", code) for code in codes), doorman.check("two", "right")]
        answers = await asyncio.gather(*checks, return_exceptions=True)
        return [*answers[-4:], await doorman.check("one", "right")]

    kinds = [web.HTTPNotFound, *[web.HTTPTooManyRequests] * 2, *[type(None)] * 2]
    assert list(map(type, asyncio.run(flood()))) == kinds


def test_a_player_who_reads_nothing_is_dropped():
    connection = Connection()
    for _ in range(hub.MOST_UNREAD):
        connection.send_view("{}")
    assert not connection.closing.is_set()
    connection.send_view("{}")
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
    referee = Referee(Room(setup(), library(), ["1234"]), file, warnings.append)
    for name in "Ann", "Bo":
        referee.join(name)
        referee.save()
    assert (len(warnings), referee.saved) == (1, False)
    file.full = False
    referee.begin_round()
    referee.save()
    assert Referee(Room(setup(), library(), ["1234"]), file, warnings.append).seats == referee.seats


def test_the_printed_address_is_one_that_others_can_reach(monkeypatch):
    monkeypatch.setattr(network, "_of_interfaces", lambda: ["127.0.0.1", "169.254.0.9", "10.0.0.7"])
    assert network.reachable("0.0.0.0") == ["10.0.0.7"]
    assert network.room_url("::1", 80, "AB") == "http://[::1]:80/AB"


@pytest.mark.parametrize(
    ("players", "width", "height"), [(0, 78, 24), (30, 158, 50), (200, 78, 24), (30, 20, 8)]
)
def test_the_wall_shows_everyone_and_no_guess(players, width, height):
    room, names = Room(setup(), library(), ["9876", "5432"]), [f"P{n:03}" for n in range(players)]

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
    hosting = Opener(library(), "127.0.0.1", 0, save=False).fresh(setup(), Terms(rounds=2))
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
