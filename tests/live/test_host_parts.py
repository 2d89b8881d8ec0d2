"""The host's guards and its screen, where a real run would have to wait or to fill a disk."""

import asyncio
import socket
from contextlib import ExitStack

import ifaddr
import pytest
from aiohttp import web

from jotto.live import network, server
from jotto.live.connection import MOST_UNREAD, Connection
from jotto.live.desk_door import is_same_machine
from jotto.live.host_lines import directions, inverted, qr_blocks, qr_lines
from jotto.live.referee import Referee
from jotto.live.server import Doorman
from jotto.store.database import StorageError
from tests.live.hosting import empty_room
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
    for _ in range(MOST_UNREAD):
        connection.send_view({}, 0)
    assert not connection.closing.is_set()
    connection.send_view({}, 0)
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


@pytest.mark.slow
@piloted
async def test_a_room_is_opened_from_a_form(monkeypatch, tmp_path):
    monkeypatch.setattr(network, "EVERYWHERE", "127.0.0.1")
    (words := tmp_path / "week.txt").write_text("cat\nhorse\ngiraffe\n")
    async with Player(across_machines=True) as teacher:
        await teacher.choose("Play with others")
        await teacher.choose("Host a room")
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
    hosting, _ = teacher.app.afterwards.args
    with hosting:
        assert sorted(hosting.plan.secrets) == ["cat", "giraffe", "horse"]


@pytest.mark.parametrize(
    ("caller", "is_the_host"),
    [
        ("127.0.0.1", True),
        ("::ffff:127.0.0.1", True),
        ("192.168.1.7", True),
        ("192.168.1.8", False),
    ],
)
def test_only_the_hosts_own_machine_reaches_the_desk(caller, is_the_host):
    assert is_same_machine(caller, "192.168.1.7") == is_the_host
