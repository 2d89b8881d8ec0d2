"""Regenerate docs/board.svg by playing the real board: python scripts/screenshot.py"""

import asyncio
import io
import os
import re
import tempfile
from pathlib import Path

from rich.console import Console
from rich.terminal_theme import MONOKAI

from jotto.cli.launch import library, storage
from jotto.modes import Mode, Options
from jotto.play.lobby import Lobby
from jotto.ui.fullscreen.app import FullScreen

TARGET = Path(__file__).parents[1] / "docs" / "board.svg"
SIZE = (80, 22)
KEYS = [
    *(key for word in ("crane", "moist", "dumpy", "slant") for key in (*word, "enter")),
    *("tab", *"dumpy", *"ttaalll", "tab"),
    *("!", "!", *"flo"),
]


async def photograph() -> str:
    lobby = Lobby(storage(), library(), save=False)
    board = FullScreen(
        lobby, lobby.play(lobby.library.set_up(Mode.WORD, Options()), secret="float")
    )
    async with board.run_test(size=SIZE) as pilot:
        await pilot.press(*KEYS)
        while not board.controls.worker.idle:
            await pilot.pause(0.05)
        # Textual's own export has no colours for a board on the terminal's background.
        console = Console(width=SIZE[0], record=True, file=io.StringIO(), color_system="256")
        console.print(board.canvas.render())
    svg = console.export_svg(title="jotto", theme=MONOKAI, unique_id="board")
    svg = re.sub(r"@font-face \{.*?\}\s*", "", svg, flags=re.DOTALL)  # No fonts from the web.
    return svg.replace("<svg ", '<svg xml:space="preserve" ', 1)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["JOTTO_HOME"] = home
        TARGET.write_text(asyncio.run(photograph()), "utf-8")
