"""The real host on loopback, and players who speak its protocol and keep all that they are sent."""

import asyncio
import json
import queue
import subprocess
import threading
import time
from contextlib import ExitStack, closing

import aiohttp

from jotto.cli.launch import library
from jotto.live.protocol import SPOKEN
from jotto.live.room import Room
from jotto.live.rounds import Rounds, Terms
from tests.helpers import COMMAND, setup

PATIENCE = 30


def rounds_of(rules=None, secrets=("1234", "5678"), **terms):
    rules = rules or setup()
    return Rounds(Terms(rounds=len(secrets), **terms), {rules.rules.length: rules}, tuple(secrets))


def empty_room(rules=None, secrets=("1234", "5678"), clock=time.monotonic, **terms):
    return Room("id", rounds_of(rules, secrets, **terms), library(), clock)


class Process:
    """A command with --json."""

    def __init__(self, *args):
        self.process = subprocess.Popen(
            [*COMMAND, *map(str, args), "--json"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            bufsize=1,
        )
        self.printed, self._lines = [], queue.Queue()
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self):
        with self.process.stdout as output:
            for line in output:
                self._lines.put(line)
        self._lines.put(None)

    def type(self, *lines):
        self.process.stdin.write("".join(f"{line}\n" for line in lines))

    def until(self, kind):
        while line := self._lines.get(timeout=PATIENCE):
            self.printed.append(event := json.loads(line))
            if event["event"] == kind:
                return event
        raise AssertionError(f"no {kind}: {self.printed} {self.process.stderr.read()}")

    def wait(self):
        return self.process.wait(PATIENCE), self.process.stderr.read()

    def close(self):
        self.process.kill()
        self.process.wait()
        self.process.stdin.close()
        self.process.stderr.close()


class Network(ExitStack):
    def __enter__(self):
        super().__enter__()
        self._loop = self.enter_context(closing(asyncio.new_event_loop()))
        self.client = self.run(self._client())
        self.callback(lambda: self.run(self.client.close()))
        return self

    async def _client(self):
        return aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0))

    def run(self, work):
        return self._loop.run_until_complete(asyncio.wait_for(work, PATIENCE))

    def start(self, *args):
        return self.enter_context(closing(Process(*args)))

    def host(self, *args):
        host = self.start(*args, "--bind", "127.0.0.1", "--port", 0)
        host.url = host.until("hosting")["url"]
        return host

    def get(self, url, **headers):
        async def fetch():
            async with self.client.get(url, headers=headers) as response:
                return response.status, response.headers, await response.text()

        return self.run(fetch())

    def connect(self, url, name=None, *, client="page", seat=None, protocol=None, **more):
        protocol = protocol or SPOKEN.get(client, [1])[0]
        player = Player(self, self.run(self.client.ws_connect(f"{url}/socket")))
        player.send(type="hello", protocol=protocol, client=client, name=name, seat=seat, **more)
        player.greeting = player.receive()
        if player.greeting["type"] == "welcome":
            player.seat, player.last = player.greeting["seat"], player.greeting["last"]
            player.opening = player.receive()["view"]
        return player


class Player:
    def __init__(self, network, socket):
        self.run, self.socket, self.heard, self.stage = network.run, socket, "", 0

    def send(self, **message):
        self.run(self.socket.send_json(message))

    def receive(self):
        """None once the host has hung up."""
        message = self.run(self.socket.receive())
        if message.type is not aiohttp.WSMsgType.TEXT:
            return None
        self.heard += message.data
        self.stage = (value := json.loads(message.data)).get("stage", self.stage)
        return value

    def play(self, text, id_=None, **more):
        """The view that answers a line."""
        self.last = id_ or self.last + 1
        self.send(type="line", id=self.last, text=text, **more)
        while (message := self.receive()).get("ack") != self.last:
            assert message["type"] == "update", message
        return message["view"]

    def until(self, kind):
        """The next event of a kind, or the rejection."""
        while (message := self.receive())["type"] == "update":
            for event in message["view"]["events"]:
                if kind in (event.get("event"), event.get("type")):
                    return event
        assert kind == "rejected", message
        return message
