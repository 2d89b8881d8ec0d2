"""The row that is being typed: its places, its cursor and the symbols that are held."""

from dataclasses import dataclass, replace
from typing import Self

from jotto.engine import Alphabet, RefusedError
from jotto.play.events import MAX_LINE

GAP = ""


@dataclass(frozen=True)
class TypingRow:
    """Places count from 0 here. The cursor may stand one past the last."""

    cells: tuple[str, ...]
    cursor: int = 0
    held: frozenset[int] = frozenset()
    surplus: str = ""
    """What was typed past the end. It is sent too, so that no key is dropped in silence."""
    spelling: "tuple[TypingRow, str] | None" = None
    """The row before the latest run of keys, and those: "gr" is two pegs until an "e" follows."""

    @classmethod
    def empty(cls, length: int) -> Self:
        return cls((GAP,) * length)

    @classmethod
    def of(cls, code: str) -> Self:
        return cls(tuple(code), len(code))

    @property
    def text(self) -> str:
        return "".join(self.cells) + self.surplus

    @property
    def begun(self) -> bool:
        return self.text != self.next_row().text

    def next_row(self) -> "TypingRow":
        cells = tuple(cell if at in self.held else GAP for at, cell in enumerate(self.cells))
        return TypingRow(cells, held=self.held)._advanced(0)

    def typed(self, alphabet: Alphabet, keys: str) -> "TypingRow":
        """Raises RefusedError if the keys are no symbols, nor the start of one's name."""
        if not alphabet.names:
            return self._with(alphabet.read(keys))
        before, run = self.spelling or (self, "")
        run = (run + keys)[:MAX_LINE]
        return replace(before._with(_read_names(alphabet, run)), spelling=(before, run))

    def moved_to(self, place: int) -> Self:
        return replace(self, cursor=max(0, min(len(self.cells) - 1, place)), spelling=None)

    def skipped(self) -> Self:
        """With a gap left at the cursor."""
        return self.deleted()._advanced(self.cursor + 1) if self._inside else self

    def deleted(self) -> Self:
        return self._put(self.cursor, GAP) if self._inside else self

    def rubbed_out(self) -> Self:
        """Backspace takes the symbol under the cursor or, failing that, the one before it."""
        if self.surplus:
            return replace(self, surplus=self.surplus[:-1], spelling=None)
        if self._inside and self.cells[self.cursor]:
            return self.deleted()
        free = [at for at in range(self.cursor) if at not in self.held]
        return self.moved_to(free[-1]).deleted() if free else self

    def holding(self) -> Self:
        """Hold, or let go of, the symbol under the cursor or else the last one before it."""
        taken = [at for at, cell in enumerate(self.cells[: self.cursor + 1]) if cell]
        return replace(self, held=self.held ^ set(taken[-1:]), spelling=None)

    @property
    def _inside(self) -> bool:
        return self.cursor < len(self.cells)

    def _with(self, symbols: str) -> Self:
        row = self
        for symbol in symbols:
            if not row._inside and GAP in row.cells:
                row = row.moved_to(row.cells.index(GAP))
            if row._inside:
                row = row._put(row.cursor, symbol)._advanced(row.cursor + 1)
            else:
                row = replace(row, surplus=(row.surplus + symbol)[: MAX_LINE // 2])
        return row

    def _put(self, place: int, symbol: str) -> Self:
        cells = (*self.cells[:place], symbol, *self.cells[place + 1 :])
        return replace(self, cells=cells, held=self.held - {place}, surplus="", spelling=None)

    def _advanced(self, start: int) -> Self:
        free = (at for at in range(start, len(self.cells)) if at not in self.held)
        return replace(self, cursor=next(free, len(self.cells)))


def _read_names(alphabet: Alphabet, keys: str) -> str:
    try:
        return alphabet.read(keys)
    except RefusedError:
        *words, last = keys.lower().replace(",", " ").split()
        if not (names := [name for name in alphabet.names if name.startswith(last)]):
            raise
        return alphabet.read(" ".join([*words, names[0]]))
