"""A room of players who all guess together, against the real host on loopback."""

import asyncio
import gc
import json
import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

import aiohttp

from benchmarks.release import ROOT, VERSION, released
from benchmarks.startup import Figure
from jotto.cli.launch import library
from jotto.live.protocol import VERSION as PROTOCOL
from jotto.modes import Mode, Options

SECRET = "float"
GUESSES = 10
PAIRS = 5
RELEASED_PROTOCOL = 2
SECONDS_APART = 1.0
"""Between one player's guesses, on average: far faster than people think."""


def measure() -> Iterator[Figure]:
    gc.disable()  # The players' own pauses would be counted against the host.
    for players in 20, 200:
        for what, together in ("each guessing every second", False), ("all at one instant", True):
            waits, megabytes = _play(players, together)
            median, slow = (1000 * waits[int(share * len(waits))] for share in (0.5, 0.99))
            figure = f"{slow:.0f} ms (median {median:.0f} ms)"
            yield f"{players} players, {what}, 99% of replies", figure, "100 ms", slow <= 100
        if megabytes:
            memory = f"{megabytes:.0f} MB"
            yield f"{players} players, host's memory", memory, "150 MB", megabytes < 150
    with released() as folder:
        pairs = [[_slow_reply(folder), _slow_reply(None)] for _ in range(PAIRS)]
    gc.enable()
    then, now = map(statistics.median, zip(*pairs, strict=True))
    figure = f"{now / then:.2f} ({1000 * now:.0f} ms against {1000 * then:.0f} ms)"
    yield f"200 players at one instant, beside {VERSION}", figure, "1.1", now <= 1.1 * then


def _slow_reply(release: Path | None) -> float:
    waits, _ = _play(200, True, release)
    return waits[int(0.99 * len(waits))]


def _play(players: int, together: bool, release: Path | None = None) -> tuple[list[float], float]:
    arguments = ["host", "--json", "--bind", "127.0.0.1", "--port", "0", "--secret", SECRET]
    with (
        tempfile.TemporaryDirectory() as home,
        subprocess.Popen(
            [sys.executable, "-m", "jotto", *arguments],
            cwd=release or ROOT,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"JOTTO_HOME": home},
            bufsize=0,
        ) as host,
    ):
        assert host.stdin and host.stdout  # noqa: PT018
        url = json.loads(host.stdout.readline())["url"]
        protocol = RELEASED_PROTOCOL if release else PROTOCOL
        waits = asyncio.run(_room(url, host.stdin, players, together, protocol))
        megabytes = _peak_megabytes(host.pid)
        host.communicate(b":quit\n")
    return sorted(waits), megabytes


async def _room(
    url: str, host: IO[bytes], players: int, together: bool, protocol: int
) -> list[float]:
    words = library().set_up(Mode.WORD, Options()).rules.vocabulary
    assert words
    chance = random.Random(players)
    wrong = sorted(set(words.secrets) - {SECRET})
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as client:
        seated = [Player(await client.ws_connect(f"{url}/socket")) for _ in range(players)]
        for number, player in enumerate(seated):
            await player.join(f"Player {number}", "page" if number % 4 else "jotto", protocol)
        host.write(b":start\n")
        await asyncio.gather(*(player.started.wait() for player in seated))
        start = time.perf_counter() + SECONDS_APART

        def moment(row: int) -> float:
            return start + SECONDS_APART * (row + (0 if together else chance.random()))

        games = [[*chance.sample(wrong, GUESSES - 1), SECRET] for _ in seated]
        await asyncio.gather(
            *(
                player.play([(moment(row), guess) for row, guess in enumerate(game)])
                for player, game in zip(seated, games, strict=True)
            )
        )
    return [wait for player in seated for wait in player.waits]


class Player:
    """It reads all that it is sent, but parses little, since it shares the host's machine."""

    def __init__(self, socket: Any) -> None:
        self._socket = socket
        self.waits: list[float] = []
        self.started = asyncio.Event()
        self._answered = asyncio.Event()
        self._reading = asyncio.create_task(self._read())

    async def join(self, name: str, client: str, protocol: int) -> None:
        hello = {
            "type": "hello",
            "protocol": protocol,
            "client": client,
            "name": name,
            "seat": None,
            "events": client != "page",  # As the page does. The release ignores this.
        }
        await self._ask(hello)

    async def play(self, guesses: list[tuple[float, str]]) -> None:
        for id_, (moment, guess) in enumerate(guesses, 1):
            await asyncio.sleep(moment - time.perf_counter())
            began = time.perf_counter()
            await self._ask({"type": "line", "id": id_, "text": guess})
            self.waits.append(time.perf_counter() - began)

    async def _ask(self, message: dict[str, object]) -> None:
        self._answered.clear()
        await self._socket.send_json(message)
        async with asyncio.timeout(30):
            await self._answered.wait()

    async def _read(self) -> None:
        async for message in self._socket:
            if not message.data.startswith('{"type":"update","ack":null'):
                self._answered.set()
            elif not self.started.is_set() and '"wanted":"guess"' in message.data:
                self.started.set()


def _peak_megabytes(pid: int) -> float:
    if sys.platform != "linux":
        return 0
    status = Path(f"/proc/{pid}/status").read_text()
    return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) * 1024 / 1e6
