"""The rows of the board: those played, the one being typed, and those that remain."""

from itertools import zip_longest
from typing import NamedTuple

from rich.text import Text

from jotto.engine import Feedback, Reason, Turn
from jotto.engine.phrases import counted, printable
from jotto.modes import Setup
from jotto.play.events import Prompt, Wanted
from jotto.ui.fullscreen import tiles
from jotto.ui.fullscreen.state import Scene, Sheet
from jotto.ui.fullscreen.tiles import ACCENT, ALERT, BOLD, QUIET

GUTTER = 4
REASONS = {
    Reason.SYMBOL: "not allowed",
    Reason.REPEATS: "no repeats",
    Reason.NOT_A_WORD: "not in the dictionary",
    Reason.ALREADY_GUESSED: "already played",
}


class Scale(NamedTuple):
    pitch: int
    brief: bool

    def width(self, setup: Setup) -> int:
        length = setup.rules.length
        widest = tiles.feedback(setup, Feedback(length, 0), brief=self.brief)
        return GUTTER + self.pitch * length + 1 + widest.cell_len


SCALES = (Scale(4, False), Scale(4, True), Scale(3, True), Scale(2, True))


def scale_for(setup: Setup, width: int) -> Scale:
    """The roomiest that fits."""
    return next((scale for scale in SCALES if scale.width(setup) <= width), SCALES[-1])


def least_width(setup: Setup) -> int:
    return SCALES[-1].width(setup)


def board(scene: Scene, width: int, height: int) -> list[Text]:
    """A race has its two boards side by side, where there is room."""
    if scene.prompt and scene.prompt.hidden:
        return _secret_row(scene, scene.prompt, scale_for(scene.setup, width))
    if not scene.race:
        return _column(scene, scene.breaker, width, height)
    # The first named guesses first, though the other's sheet was laid out first.
    names = list(reversed(scene.sheets))
    if width < 2 * least_width(scene.setup):
        names = [scene.breaker]
    share = width // len(names)
    columns = [[_name(scene, name), *_column(scene, name, share, height - 1)] for name in names]
    return side_by_side(columns, share)


def side_by_side(columns: list[list[Text]], width: int) -> list[Text]:
    """Every column but the last is made `width` wide."""
    return [
        Text().join([*(_padded(line, width) for line in lines), last])
        for *lines, last in zip_longest(*columns, fillvalue=Text())
    ]


def _secret_row(scene: Scene, prompt: Prompt, scale: Scale) -> list[Text]:
    typed = [tiles.slot("*", tiles.FACE_DOWN, scale.pitch)] * min(
        len(scene.keyboard.row.text), scene.rules.length
    )
    free = [tiles.free_slot(scale.pitch)] * (scene.rules.length - len(typed))
    surplus = [Text(" "), text] if (text := _surplus(scene)) else []
    title = Text.assemble(" " * GUTTER, (f"{prompt.player}'s secret", BOLD))
    return [title, Text(), Text.assemble(("  › ", ACCENT), *typed, *free, *surplus)]


def _name(scene: Scene, name: str) -> Text:
    style = ACCENT if name == scene.breaker else BOLD
    return Text.assemble(" " * GUTTER, (f"{name}'s guesses", style))


def _padded(line: Text, width: int) -> Text:
    line = line.copy()
    line.truncate(width, pad=True)
    return line


def _column(scene: Scene, name: str, width: int, height: int) -> list[Text]:
    sheet, scale = scene.sheets.get(name) or Sheet(), scale_for(scene.setup, width)
    active = name == scene.breaker and scene.wanted is not None
    rows = [
        played_row(
            scene.setup, sheet, row, turn, scale, doubted=row in scene.remarks.suspects, live=active
        )
        for row, turn in enumerate(sheet.turns, 1)
    ]
    if active:
        rows.append(_entry_row(scene, len(rows) + 1, scale))
    # Both boards of a race must agree, or their rows would not line up.
    played = [len(each.turns) for each in (sheet, *scene.sheets.values())]
    spaced = 2 * max(played) + 2 <= height
    if scene.race and not active and len(set(played)) == 1:
        rows.append(_empty_row(scene, len(rows) + 1, scale))
    lines = tiles.spaced(rows) if spaced else rows
    aside = _aside(scene) if active else None
    if aside and lines[-1].cell_len + 1 + aside.cell_len <= width:
        lines[-1] = Text.assemble(lines[-1], " ", aside)
        aside = None
    below = _rows_left(scene, len(rows), scale, height - len(lines), spaced)
    if aside:
        below[:1] = [Text.assemble(" " * GUTTER, aside)]
    return lines + below


def _rows_left(scene: Scene, used: int, scale: Scale, room: int, spaced: bool) -> list[Text]:
    """As many as there is room for, closing up before any is left out."""
    limit = 0 if scene.solving else scene.rules.limit or 0
    numbers = range(used + 1, min(limit, used + room) + 1)
    empty = [_empty_row(scene, row, scale) for row in numbers]
    if spaced and 2 * len(empty) <= room:
        empty = tiles.spaced(empty)
    return ([Text(), *empty] if spaced and used and empty else empty)[: max(0, room)]


def _empty_row(scene: Scene, row: int, scale: Scale) -> Text:
    holes = [tiles.slot("·", QUIET, scale.pitch)] * scene.rules.length
    return Text.assemble((f"{row:>3} ", QUIET), *holes)


def played_row(
    setup: Setup,
    sheet: Sheet,
    row: int,
    turn: Turn,
    scale: Scale,
    *,
    doubted: bool = False,
    live: bool = False,
) -> Text:
    """Only the tiles of the board in play are `live`, and so take a mark when clicked."""
    code = tiles.word(setup, turn.guess, scale.pitch, sheet.mark)
    if live:
        code = [tiles.clickable(tile, mark=s) for tile, s in zip(code, turn.guess, strict=True)]
    feedback = tiles.feedback(setup, turn.feedback, brief=scale.brief)
    number = (f"{row:>3}?", ALERT) if doubted else (f"{row:>3} ", QUIET)
    return Text.assemble(number, *code, " ", feedback)


def _entry_row(scene: Scene, row: int, scale: Scale) -> Text:
    setup, prompt = scene.setup, scene.prompt
    guessing = scene.wanted in (Wanted.GUESS, Wanted.FEEDBACK, Wanted.TURN)
    number = Text.assemble((f"{'›' + (str(row) if guessing else ''):>3} ", ACCENT))
    if not scene.wants_a_code:
        guess = (prompt and prompt.guess) or ""
        return Text.assemble(number, *tiles.word(setup, guess, scale.pitch))
    typed = tiles.word(
        setup, scene.keyboard.row.text[: scene.rules.length], scale.pitch, scene.sheet.mark
    )
    free = [tiles.free_slot(scale.pitch)] * (scene.rules.length - len(typed))
    return Text.assemble(number, *typed, *free)


def _surplus(scene: Scene) -> Text | None:
    extra = len(scene.keyboard.row.text) - scene.rules.length
    return Text(f"✗ {extra} too many", ALERT) if extra > 0 else None


def _aside(scene: Scene) -> Text | None:
    """What stands beside the row in play: the score being typed, or why the row will not do."""
    if not scene.wants_a_code:
        label = "jots" if scene.rules.jots else "bulls, cows"
        label = label if scene.prompt and scene.prompt.guess else "correction"
        return Text.assemble(
            (f"{label}: ", QUIET), (printable(scene.keyboard.row.text[-24:]), BOLD), ("_", ACCENT)
        )
    if surplus := _surplus(scene):
        return surplus
    if scene.keyboard.refusal and scene.keyboard.refusal.reason is Reason.LENGTH:
        return Text(f"✗ needs {counted(scene.rules.length, scene.rules.alphabet.noun)}", ALERT)
    if (
        scene.keyboard.refusal
        and scene.keyboard.refusal.input
        and scene.keyboard.refusal.reason in REASONS
    ):
        return Text(f"✗ {REASONS[scene.keyboard.refusal.reason]}", ALERT)
    return Text("! against the rows", ALERT) if scene.keyboard.warning else None
