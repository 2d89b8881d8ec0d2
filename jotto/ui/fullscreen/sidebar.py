"""What sits beside the rows: the scratch pad, and keys for the mouse."""

from collections.abc import Sequence

from rich.text import Text

from jotto.notes import Mark
from jotto.play.events import Wanted
from jotto.ui.fullscreen import tiles
from jotto.ui.fullscreen.state import Scene
from jotto.ui.fullscreen.tiles import ACCENT, BOLD, QUIET


def panel(scene: Scene, width: int, height: int) -> list[Text]:
    """The roomiest arrangement that fits. The keys go first, since a keyboard does their job."""
    keys = _keys(scene, width)
    if scene.wanted is not Wanted.GUESS:
        choices = [[Text("Click to type", QUIET), *keys], keys, []]
    else:
        title, legend = _title(scene), _legend()
        airy, packed = _pad(scene, width, airy=True), _pad(scene, width, airy=False)
        mouse = [Text(), Text("Click to type", QUIET), *keys]
        choices = [
            [title, Text(), *airy, Text(), legend, *mouse],
            [title, *packed, legend, *mouse],
            [*packed, legend, *keys],
            [*packed, *keys],
            packed,
        ]
    return next((lines for lines in choices if len(lines) <= height), choices[-1])


def _title(scene: Scene) -> Text:
    if scene.keyboard.marking:
        return Text("Scratch pad: marking", ACCENT)
    return Text.assemble(("Scratch pad", BOLD), (" + assist" if scene.sheet.assist else "", ACCENT))


def _legend() -> Text:
    return Text(" ".join(tiles.bracketed(mark, mark) for mark in Mark), QUIET)


def _pad(scene: Scene, width: int, *, airy: bool) -> list[Text]:
    symbols, pitch = scene.rules.alphabet.symbols, 4 if airy else 3
    cells = [
        tiles.clickable(tiles.tile(scene.setup, each, scene.sheet.mark(each), pitch), mark=each)
        for each in symbols
    ]
    lines = _grid(cells, width + airy)
    return tiles.spaced(lines) if airy else lines


def _keys(scene: Scene, width: int) -> list[Text]:
    setup = scene.setup
    if scene.wants_a_code and setup.rules.alphabet.names:
        keys = [(each, tiles.tile(setup, each)) for each in setup.rules.alphabet.symbols]
    elif scene.wants_a_code:
        keys = [(each, Text(f"{each} ")) for each in setup.rules.alphabet.symbols]
    else:
        keys = [(f"{count} ", Text(f"{count} ")) for count in range(setup.rules.length + 1)]
        keys += [("yes", Text("yes "))] if setup.rules.jots else []
    cells = [tiles.clickable(label, type=typed) for typed, label in keys]
    editing = [
        tiles.clickable(Text.assemble((label, ACCENT), "  "), key=key)
        for label, key in (("←Back", "backspace"), ("Enter", "enter"))
    ]
    return [*_grid(cells, width + 1), Text().join(editing)]


def _grid(cells: Sequence[Text], width: int) -> list[Text]:
    """Lines of about equal length."""
    most = max(1, width // max(cell.cell_len for cell in cells))
    lines = -(-len(cells) // most)
    each = -(-len(cells) // lines)
    return [Text().join(cells[at : at + each]) for at in range(0, len(cells), each)]
