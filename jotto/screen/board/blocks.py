"""Draws a scene's running text, and the list of the other players."""

import os
import textwrap
from collections.abc import Iterable

from rich.text import Text

from jotto.scene import values
from jotto.scene.values import Line, Players, Scene
from jotto.screen import charts
from jotto.screen.canvas import Block, clickable, fitted, hanging, prose, say, spread, stacked
from jotto.screen.keys import key_for

LIST_WIDTH = 28
"""The narrowest that the talk can be, clear of its scroll bar."""
TABLE_WIDTH = 34


def drawn(blocks: Iterable[values.Block], width: int, *, emoji: bool = False) -> Block:
    """Return the lines of some blocks, with a gap between each and the next."""
    return stacked(_block(block, width, emoji) for block in blocks)


def _block(block: values.Block, width: int, emoji: bool) -> Block:
    """Draw one of a scene's blocks as lines of text."""
    match block:
        case values.Prose():
            return list(map(_line, block.lines))
        case values.Table():
            return _table(block, min(width, TABLE_WIDTH))
        case values.Steps():
            return _steps(block, width)
        case values.Meter(label, share):
            figure = say(f"{label} ", "quiet") + say(f"{share:<4}", "strong")
            return [figure + charts.meter(share, min(20, width - figure.cell_len))]
        case values.Bars(counts, latest):
            return charts.histogram(counts, min(36, width), latest)
        case values.ToCopy():
            return _to_copy(block, width, emoji)
        case values.Example(caption, side):
            rows = [f"{row.number:>2}  {row.spoken}" for row in side.rows]
            return prose([caption, *rows] if caption else rows)


def _line(line: Line) -> Text:
    """Return a line, followed by the key or the command for any action that it offers."""
    text = say(line.text, line.ink)
    if not line.action:
        return text
    return clickable([text + say(f" ({key_for(line.action)})", "accent")], "action", line.action)[0]


def _table(table: values.Table, width: int) -> Block:
    """Draw a table, with its first column at the left and its figures at the right."""
    columns = list(zip(table.headings, *(row.cells for row in table.rows), strict=False))
    widths = [max(map(len, column)) for column in columns[1:]]

    def figures(cells: tuple[str, ...]) -> str:
        return "".join(f" {cell:>{size}}" for cell, size in zip(cells[1:], widths, strict=False))

    headings = spread(Text(), say(figures(table.headings), "quiet"), width)
    lines = [say(table.caption, "accent"), headings]
    for row in table.rows:
        pointer = "▸" if row.is_you else " "
        rank = f"{row.rank:<3}" if row.rank else ""
        name = say(f"{pointer}{rank}{''.join(row.cells[:1])}", "accent" if row.is_you else "")
        lines.append(spread(name, say(figures(row.cells), "strong"), width))
    return lines


def _steps(steps: values.Steps, width: int) -> Block:
    lines = [say(steps.caption, "accent")]
    for number, step in enumerate(steps.steps, 1):
        for index, text in enumerate(step):
            label = "" if index else f"{number}."
            lines += hanging(say(f"{label:4}", "quiet"), say(text), width)
    return lines


def _to_copy(block: values.ToCopy, width: int, emoji: bool) -> Block:
    caption = say(block.caption, "accent")
    if block.name == "result":
        has_emoji = emoji and os.environ.get("TERM") != "linux"  # Its console has none.
        return [caption, *prose((block.text if has_emoji else block.plain).split("\n"), "quiet")]
    # A code is broken only between its groups.
    texts = block.plain.replace("-", "- ").splitlines()
    broken = [line for text in texts for line in textwrap.wrap(text, max(1, width))]
    return [caption, *prose((line.replace("- ", "-") for line in broken), "strong")]


def others(players: Players, most_lines: int) -> Block:
    """Return how far the others in a room have got, in no more than so many lines."""
    people = [person for person in players.people if not person.is_you]
    count = len(people) + players.unlisted
    if most_lines < 2 or not count:
        return []
    shown = people if count <= most_lines else people[: most_lines - 1]
    lines = [
        spread(say(each.name), say(each.spoken, "good" if each.is_solved else "quiet"), LIST_WIDTH)
        for each in shown
    ]
    if len(shown) < count:
        lines.append(say(f"and {count - len(shown):,} more", "quiet"))
    return lines


def status(scene: Scene, seconds: str, width: int) -> str:
    """Return as much of how things stand as fits beside the title."""
    parts = [seconds] if seconds else []
    players = scene.players
    if players and players.is_a_match:
        room = max(1, (width - 20) // 2)
        scores = (f"{fitted(say(x.name), room).plain.rstrip()} {x.tally}" for x in players.people)
        parts.append(" – ".join(scores))
    elif players:
        parts.append(players.heading)
    parts += filter(None, [scene.round_name, *scene.status])
    while len(parts) > 1 and len(" · ".join(parts)) > width - 9:
        parts.pop()
    return fitted(say(" · ".join(parts)), max(1, width - 9)).plain.rstrip()
