"""Regenerate docs/pictures/board.svg by playing the real board: python scripts/screenshot.py"""

import asyncio
import os
import tempfile
from collections.abc import Iterator
from html import escape
from pathlib import Path

from rich.color import Color
from rich.style import Style
from textual.geometry import Region
from textual.pilot import Pilot
from textual.strip import Strip
from textual.widget import Widget

from jotto.cli.launch import library, storage
from jotto.lobby import Lobby
from jotto.modes import Mode, Options
from jotto.scene.menus import Player
from jotto.scene.table import LocalTable
from jotto.screen.app import FullScreen
from jotto.store.settings import Settings

TARGET = Path(__file__).parents[1] / "docs" / "pictures" / "board.svg"
COLUMNS = 104
LINES = 23
WIDTH = 9
HEIGHT = 18
MARGIN = 14
INK, PAPER = "#d8d8d8", "#16181d"
FONTS = "'DejaVu Sans Mono', Menlo, Consolas, monospace"

TURNS = 6
KEYS = [
    "c",
    "r",
    "a",
    "n",
    "e",
    "enter",
    "m",
    "o",
    "i",
    "s",
    "t",
    "enter",
    "d",
    "u",
    "m",
    "p",
    "y",
    "enter",
    "s",
    "l",
    "a",
    "n",
    "t",
    "enter",
    "tab",
    "up",
    "-",
    "a",
    "a",
    "l",
    "l",
    "t",
    "t",
    "o",
    "o",
    "o",
    "down",
    "down",
    "a",
    "down",
    "l",
    "l",
    "down",
    "down",
    "down",
    "t",
    "t",
    "tab",
    "!",
    "f",
    "l",
    "o",
]
"""Four guesses, some notes, a hint, and the start of the next guess."""
# Drawn, and not set in a font, so that the tiles have no seams: each is a path within its cell.
BLOCKS = {"▀": "h9v9h-9z", "▄": "m0 9h9v9h-9z"}
LINES_OF_BOXES = {
    "─━": "m0 9h9",
    "│┃": "m4.5 0v18",
    "╭┏": "m9 9q-4.5 0-4.5 4.5v4.5",
    "╮┓": "m0 9q4.5 0 4.5 4.5v4.5",
    "╰┗": "m9 9q-4.5 0-4.5-4.5v-4.5",
    "╯┛": "m0 9q4.5 0 4.5-4.5v-4.5",
}


async def photograph() -> str:
    lobby = Lobby(storage(), library(), Settings(motion=False), save=False)
    session = lobby.play(lobby.library.set_up(Mode.WORD, Options()), secret="float")
    app = FullScreen(Player(lobby), LocalTable(lobby, session))
    async with app.run_test(size=(COLUMNS, LINES)) as pilot:
        await pilot.press(*KEYS)
        await app.settled()
        await come_to_rest(pilot)
        shapes = "\n".join(filter(None, (drawn(*cell) for cell in cells(app))))
    width = COLUMNS * WIDTH + 2 * MARGIN
    height = LINES * HEIGHT + 2 * MARGIN
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
        f'font-family="{FONTS}" font-size="15" text-anchor="middle">\n'
        "<title>A word game in jotto, four guesses in</title>\n"
        f'<rect width="{width}" height="{height}" rx="10" fill="{PAPER}"/>\n{shapes}\n</svg>\n'
    )


async def come_to_rest(pilot: Pilot[None]) -> None:
    """Wait out the layout that follows a key, and the new footer that follows the layout."""
    for _ in range(TURNS):
        await pilot.pause(0)


def leaves(app: FullScreen) -> Iterator[tuple[Region, list[Strip]]]:
    """Yield each widget that holds no others, with as much of it as is in view."""
    for widget in app.screen.walk_children(Widget):
        if not widget.children and widget.visible and widget.region.area:
            region = widget.region.intersection(app.screen.find_widget(widget).clip)
            yield region, widget.render_lines(region - widget.region.offset)


def cells(app: FullScreen) -> Iterator[tuple[int, int, str, Style]]:
    for region, strips in leaves(app):
        for line, strip in enumerate(strips, region.y):
            styled = ((each, part.style or Style()) for part in strip for each in part.text)
            for column, (character, style) in enumerate(styled, region.x):
                yield MARGIN + column * WIDTH, MARGIN + line * HEIGHT, character, style


def drawn(x: int, y: int, character: str, style: Style) -> str:
    ink = _hex(style.color, INK)
    paper = _hex(style.bgcolor, PAPER)
    behind = _filled(x, y, "h9v18h-9z", paper) if paper != PAPER else ""
    if character in BLOCKS:
        return behind + _filled(x, y, BLOCKS[character], ink)
    for thin_and_thick, path in LINES_OF_BOXES.items():
        if character in thin_and_thick:
            stroke = f'stroke="{ink}" stroke-width="{1 + 2 * thin_and_thick.index(character)}"'
            return f'<path d="M{x} {y}{path}" fill="none" {stroke}/>'
    looks = ' font-weight="bold"' if style.bold else ""
    looks += ' text-decoration="line-through"' if style.strike else ""
    letter = (
        f'<text x="{x + WIDTH / 2}" y="{y + 14}" fill="{ink}"{looks}>{escape(character)}</text>'
    )
    return behind + (letter if character != " " else "")


def _filled(x: int, y: int, path: str, colour: str) -> str:
    return f'<path d="M{x} {y}{path}" fill="{colour}" stroke="{colour}" stroke-width=".6"/>'


def _hex(colour: Color | None, default: str) -> str:
    return colour.get_truecolor().hex if colour and not colour.is_default else default


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(JOTTO_HOME=home, TERM="xterm-256color", NO_COLOR="")
        TARGET.write_text(asyncio.run(photograph()), "utf-8")
