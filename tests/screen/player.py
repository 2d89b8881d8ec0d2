"""Plays the full screen with Textual's pilot, and reads it as a player would."""

import asyncio
import functools
import os
from dataclasses import replace
from unittest import mock

from textual import events

from jotto.cli.launch import host_form, join_form
from jotto.files import settings_file
from jotto.scene import menus
from jotto.screen.app import FullScreen
from jotto.store.settings import Settings
from scripts.screenshot import come_to_rest, leaves
from tests.helpers import lobby, play, setup

ORNAMENTS = str.maketrans("", "", " │┃▐▌▸◂")


def still(**options):
    """A lobby without motion."""
    return replace(lobby(**options), settings=Settings(motion=False), settings_file=settings_file())


def game(mode="word", secret="float", *played, **options):
    session = lobby().play(setup(mode, **options), secret=secret)
    play(session, *played)
    return session


def piloted(test):
    @functools.wraps(test)
    def run(*args, **kwargs):
        asyncio.run(asyncio.wait_for(test(*args, **kwargs), 100))

    return run


class Player:
    def __init__(self, session=None, size=(80, 24), given=None, first=None, across_machines=False):
        forms = {"join": join_form, "host": host_form} if across_machines else {}
        with mock.patch.dict(os.environ, TERM="xterm-256color", NO_COLOR=""):
            self.app = FullScreen(menus.Player(given or still(), **forms), session or first)
        self.running = self.app.run_test(size=size)

    async def __aenter__(self):
        self.pilot = await self.running.__aenter__()
        await self.settle()
        return self

    async def __aexit__(self, *error):
        await self.running.__aexit__(*error)
        self.farewell = self.app.last_words()
        if self.app.failure:
            raise self.app.failure

    @property
    def panes(self):
        for region, strips in leaves(self.app):
            yield region, [strip.text for strip in strips]

    @property
    def board(self):
        return self.app.board

    @property
    def lines(self):
        width, height = self.app.size
        lines = [" " * width] * height
        for region, texts in self.panes:
            for y, text in enumerate(texts, region.y):
                lines[y] = lines[y][: region.x] + text + lines[y][region.x + len(text) :]
        return lines

    def sees(self, words):
        """Spaces and borders are left out of it, since tiles and text are set to suit the width."""
        texts = ("".join(texts).translate(ORNAMENTS) for _, texts in self.panes)
        return any(words.translate(ORNAMENTS) in text for text in texts)

    def must_see(self, *phrases):
        missing = [each for each in phrases if not self.sees(each)]
        assert not missing, "\n".join([str(missing), *self.lines])

    async def settle(self):
        await self.pilot.pause(0)
        await self.app.settled()
        await come_to_rest(self.pilot)

    async def until(self, words):
        while not self.sees(words):
            await self.pilot.pause(0.01)

    def hit(self, *keys):
        """All at once, as from a fast typist."""
        for key in keys:
            self.app.post_message(events.Key(key, key if len(key) == 1 else None))

    async def press(self, *keys):
        self.hit(*keys)
        await self.settle()

    async def play(self, *lines):
        await self.press(*(key for line in lines for key in (*line, "enter")))

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        await self.settle()

    async def click(self, words, after=0, button=1):
        y, line = next(each for each in enumerate(self.lines) if words in each[1][after:])
        x = line.index(words, after) + len(words) // 2
        await self.pilot.click(offset=(x, y), button=button)
        await self.settle()

    async def choose(self, label):
        """With the arrows and Enter alone, which every keyboard has."""
        labels = [entry.label for entry in self.app.page.menu.items]
        await self.press("home", *["down"] * labels.index(label), "enter")

    async def resize(self, width, height):
        await self.pilot.resize_terminal(width, height)
        while self.app.screen.size != (width, height):
            await self.pilot.pause(0.01)
        await self.settle()
