"""Brief motion: a row turns over, and a win throws confetti. Each is a function of the frame."""

import random
from typing import NamedTuple

from rich.text import Text

from jotto.screen.palette import FILLS
from jotto.screen.text import Block

SECONDS_A_FRAME = 0.04
TURNING, CHEERING = 7, 30
CONFETTI = "✦•*+·"
INKS = ("good", "warm", "accent", "alert")


class Motion(NamedTuple):
    """Of the last row of one codebreaker."""

    breaker: str
    won: bool
    frame: int = 0

    def next(self) -> "Motion | None":
        last = CHEERING if self.won else TURNING
        return self._replace(frame=self.frame + 1) if self.frame < last else None

    def edge_on(self, length: int) -> int | None:
        """The index of the tile that is turning. Those after it have not turned yet."""
        frames = TURNING * (1 + self.won)
        return self.frame * length // frames if self.frame < frames else None


def confetti(block: Block, width: int, height: int, frame: int) -> Block:
    """It bursts from the bottom and falls back, and shows only where nothing else does."""
    chance, time, lines = random.Random(0), frame / CHEERING, [each.copy() for each in block]
    lines += [Text() for _ in range(height - len(lines))]
    for _ in range(2 * width):
        spread, lift = chance.uniform(-0.7, 0.7), chance.uniform(0.2, 1)
        piece = Text.assemble((chance.choice(CONFETTI), chance.choice(INKS)))
        x = round(width * (0.5 + spread * time**0.5))
        y = round(len(lines) * (1 - 4 * lift * time * (1 - time)))
        if 0 <= x < width and 0 <= y < len(lines):
            line = lines[y]
            line.pad_right(max(0, width - line.cell_len))
            if _is_free(line, x):
                lines[y] = line[:x] + piece + line[x + 1 :]
    return lines


def _is_free(line: Text, x: int) -> bool:
    filled = any(span.start <= x < span.end and str(span.style) in FILLS for span in line.spans)
    narrow = len(line) == line.cell_len  # Or columns and characters would not be the same.
    return narrow and not filled and line.plain[max(0, x - 2) : x + 3].isspace()
