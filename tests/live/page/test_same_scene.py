"""Each kind of activity has the same rows, marks and messages in Textual and in Chromium."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor

import msgspec
import pytest

from jotto.engine import Match
from jotto.modes import Grade, Mode, Options
from tests.helpers import lobby, setup
from tests.live.page.browsing import expect
from tests.screen import player as terminal

ACTIVITIES = {
    "game": (
        lambda: terminal.game(),
        ["crane", "zzzzz", ":mark cow 1 3", "flout", ":why", "float"],
    ),
    "pegs": (lambda: terminal.game("colour", "rbgy"), [":hint", "rbyy"]),
    "daily": (lambda: lobby().daily(Mode.NUMBER, Options(), lobby().today()), ["0000"]),
    "puzzle": (lambda: lobby().puzzle(setup(), Grade.EASY, seed=1), [":hint"]),
    "lesson": (lambda: lobby().learn(), ["", ":skip"]),
    "study": (lambda: lobby().study(Options(level="easy", length=3), clues=True), [":nudge"]),
    "solving": (lambda: lobby().solve(setup(), []), ["0123 1 1", "4567 0 1"]),
    "match": (lambda: lobby().match(setup(), Match(("Ann", "computer"))), ["9876"]),
    "manual": (lambda: lobby().match(setup(), Match(("A", "B"), manual=True)), ["0123", "1 0"]),
    "race": (
        lambda: lobby().match(setup(), Match(("Ann", "Bo"), race=True)),
        ["0123", "4567", "0124", "4568"],
    ),
}
ROWS = """() => [...document.querySelectorAll("#boards li")].map((row) => {
  const signs = row.matches(".solved") ? {} : { bull: "[_]", cow: "(_)" };
  const tiles = [...row.querySelectorAll(".tile")]
    .map((tile) => (signs[tile.dataset.mark] ?? "_").replace("_", tile.textContent));
  const counts = [...row.querySelectorAll("[data-count]")].map((count) => {
    const sign = count.matches(".bull") ? "●" : "○";
    return count.closest(".pegs") ? sign.repeat(count.textContent) : count.textContent + sign;
  });
  return [...tiles, ...counts].join("");
})"""
SENTENCES = "#table .prose p > span, #table .steps li, #clue, #message"


async def on_the_terminal(start, lines):
    """Each scene, with the text of each part of the screen."""
    shown = []
    async with terminal.Player(start(), size=(160, 70)) as player:
        for line in lines:
            await player.play(line)
            panes = ["".join(texts).translate(terminal.ORNAMENTS) for _, texts in player.panes]
            shown.append((player.board.scene, panes))
            if player.board.scene.refusal:
                await player.press("escape")
    return shown


@pytest.mark.parametrize("activity", ACTIVITIES)
def test_both_views_show_the_same(host, join, activity):
    with ThreadPoolExecutor() as apart:  # Playwright has this thread's event loop.
        shown = apart.submit(asyncio.run, on_the_terminal(*ACTIVITIES[activity])).result()
    sockets = []
    room = host("host", "number")
    page = join(room, "Ann", prepare=lambda x: x.route_web_socket("**/socket", sockets.append)).page
    while not sockets:
        page.wait_for_timeout(10)

    compared = 0
    for number, (scene, panes) in enumerate(shown):
        view = {"scene": msgspec.to_builtins(scene.replace(round_name=str(number), is_over=False))}
        update = {"type": "update", "ack": None, "reset": True, "stage": 0, "view": view}
        sockets[-1].send(json.dumps(update))
        expect(page.locator("#title")).to_have_text(str(number))
        rows = page.evaluate(ROWS)
        assert len(rows) == sum(len(side.rows) for side in scene.sides)
        for text in filter(None, [*rows, *page.locator(SENTENCES).all_text_contents()]):
            assert any(text.translate(terminal.ORNAMENTS) in pane for pane in panes), (text, panes)
            compared += 1
    assert compared
