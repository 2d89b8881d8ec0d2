"""Shares out the terminal's cells among the parts of the scene."""

from typing import NamedTuple

from rich.console import Console
from rich.text import Text

from jotto.ui.fullscreen import frame, pages, rows, sidebar
from jotto.ui.fullscreen.state import Page, Scene

LEAST_WIDTH, LEAST_HEIGHT = 40, 14
SIDE_WIDTHS = (27, 21)
GAP = 2
STATISTICS_WIDTH = 22

_WRAPPER = Console()


class Picture(NamedTuple):
    lines: list[Text]
    """Exactly as many as the terminal has."""
    scrolled: int
    """As far as was asked, or as far as there is."""


def draw(scene: Scene, columns: int, height: int, scrolled: int) -> Picture:
    """`scrolled` counts lines from where a page rests: the newest row, or the top of the text."""
    least = max(LEAST_WIDTH, rows.least_width(scene.setup) + 2)
    if columns < least or height < LEAST_HEIGHT:
        size = f"The board needs {least}x{LEAST_HEIGHT}, and has {columns}x{height}."
        advice = "Enlarge the window, or press Ctrl-Q and play with --plain."
        return Picture(_wrapped([Text(f"{size} {advice}")], columns), 0)
    width = columns - 2
    keys = frame.footer(scene, width)
    said = _latest(frame.message(scene), width, max(4, height // 4))
    if scene.page is Page.BOARD:
        said += [Text()] * (2 - len(said))  # So that the board stays put as messages come and go.
    room = height - 1 - len(said) - len(keys)
    if scene.page is Page.BOARD:
        body = _board(scene, width, room, scrolled)
    else:
        body = _page(scene, width, room, scrolled)
    lines = [Text.assemble(" ", line) for line in (*body.lines, *said, *keys)]
    return body._replace(lines=[frame.heading(scene, columns), *lines])


def _board(scene: Scene, width: int, height: int, scrolled: int) -> Picture:
    needed = rows.least_width(scene.setup) * (1 + scene.race)
    roomy = rows.SCALES[2].width(scene.setup) * (1 + scene.race)
    fitting = [
        each for least in (roomy, needed) for each in SIDE_WIDTHS if least + GAP + each <= width
    ]
    if fitting and width >= 56:
        main = min(width - GAP - fitting[0], 52 * (1 + scene.race))
        panel = [Text(), *sidebar.panel(scene, fitting[0], height - 1)]
        window = _window(
            [Text(), *rows.board(scene, main, height - 1)], height, scrolled, newest=True
        )
        return window._replace(lines=rows.side_by_side([window.lines, panel[:height]], main + GAP))
    panel = sidebar.panel(scene, width, height // 3)[: height // 2]
    height -= len(panel)
    window = _window([Text(), *rows.board(scene, width, height - 1)], height, scrolled, newest=True)
    return window._replace(lines=window.lines + panel)


def _page(scene: Scene, width: int, height: int, scrolled: int) -> Picture:
    if scene.page is Page.HELP:
        return _window(_wrapped([Text(), *pages.help_page(scene)], width), height, scrolled)
    main = width - GAP - STATISTICS_WIDTH
    wide = main >= rows.least_width(scene.setup) + 22 + scene.rules.length and not scene.race
    figures = pages.statistics_panel(scene, STATISTICS_WIDTH if wide else width)
    if wide and figures:
        text = _wrapped([Text(), *pages.ending_page(scene, main)], main)
        lines = rows.side_by_side(
            [text, _wrapped([Text(), *figures], STATISTICS_WIDTH)], main + GAP
        )
    else:
        lines = _wrapped([Text(), *pages.ending_page(scene, width), Text(), *figures], width)
    return _window(lines, height, scrolled)


def _window(lines: list[Text], height: int, scrolled: int, *, newest: bool = False) -> Picture:
    reach = max(0, len(lines) - height)
    scrolled = max(0, min(reach, scrolled))
    start = reach - scrolled if newest else scrolled
    shown = lines[start : start + height]
    return Picture(shown + [Text()] * (height - len(shown)), scrolled)


def _latest(paragraphs: list[Text], width: int, most: int) -> list[Text]:
    """The last paragraphs that fit, each of them whole."""
    while len(lines := _wrapped(paragraphs, width)) > most and len(paragraphs) > 1:
        paragraphs = paragraphs[1:]
    return lines[:most]


def _wrapped(lines: list[Text], width: int) -> list[Text]:
    """Lines that fit are left alone, since wrapping would strip a tile's trailing space."""
    return [
        part
        for line in lines
        for part in ([line] if line.cell_len <= width else line.wrap(_WRAPPER, max(1, width)))
    ]
