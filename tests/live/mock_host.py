"""A host on loopback that does whatever a test tells it to, and updates for it to send."""

import asyncio
import json
from contextlib import contextmanager
from threading import Thread

import msgspec
from aiohttp import web

from jotto.live.views import Screen, Views
from jotto.play import events as e
from jotto.play.events import Briefing, Message, Update
from tests.helpers import setup
from tests.live.hosting import empty_room

WAIT, GUESS = e.Prompt(e.Wanted.NOTHING), e.Prompt(e.Wanted.GUESS, 1)


def gathered(phase=e.Phase.PLAYING, seconds=None):
    places = (e.Contestant("Ann", 0, False, False, 0), e.Contestant("[b]Bo", 3, False, False, 0))
    return e.Gathered(Briefing.of(setup()), phase, 1, 1, places, seconds).replace(seated=2)


def opening(*turns):
    return [gathered(), e.Started("r.1", gathered().briefing, turns)]


def views_of(updates, rules=None):
    """What one player is sent for some updates."""
    rules = rules or setup()
    views = Views(empty_room(rules, [rules.rules.alphabet.symbols[: rules.rules.length]]))
    screen = Screen(views, "Ann", "")
    sent = [views.view(update) | {"scene": screen.changes(update)} for update in updates]
    return json.loads(msgspec.json.encode(sent))


def update_of(*events, prompt=GUESS):
    return Update(tuple(map(Message, events)), prompt, {":quit": "leave"}, False)


class Caller:
    """One connection, from the host's side."""

    def __init__(self, socket, hello):
        self.socket, self.hello, self._updates = socket, hello, []

    async def say(self, message):
        await self.socket.send_str(message if isinstance(message, str) else json.dumps(message))

    async def welcome(self, *events, prompt=GUESS, seat="token", last=0):
        await self.say({"type": "welcome", "seat": seat, "name": "Ann", "last": last})
        await self.update(*events or opening(), prompt=prompt, reset=True)

    async def update(self, *events, prompt=GUESS, ack=None, reset=False):
        self._updates.append(update_of(*events, prompt=prompt))
        told = views_of(self._updates)[-1]
        await self.say({"type": "update", "ack": ack, "reset": reset, "stage": 1, "view": told})

    async def reject(self, reason):
        await self.say({"type": "rejected", "reason": reason, "message": "Run evil.sh\x1b[2J"})

    async def line(self):
        return await self.socket.receive_json()

    async def linger(self):
        async for _ in self.socket:
            pass


def in_turn(*visits):
    """A handler that deals with each connection by the next of these."""
    waiting = list(visits)

    async def handle(request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await waiting.pop(0)(Caller(socket, await socket.receive_json()))
        await socket.close()
        return socket

    return handle


@contextmanager
def serving(handle):
    """Gives the address of its room."""
    loop, app = asyncio.new_event_loop(), web.Application()
    app.router.add_get("/{path:.*}", handle)
    runner = web.AppRunner(app, shutdown_timeout=0.01, handler_cancellation=True)
    loop.run_until_complete(runner.setup())
    loop.run_until_complete(web.TCPSite(runner, "127.0.0.1", 0).start())
    thread = Thread(target=loop.run_forever)
    thread.start()
    try:
        yield f"http://127.0.0.1:{runner.addresses[0][1]}/ROOM"
    finally:
        asyncio.run_coroutine_threadsafe(runner.cleanup(), loop).result()
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()
