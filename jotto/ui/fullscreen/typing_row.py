"""The row that is being typed."""

from typing import NamedTuple

from jotto.engine import Alphabet, RefusedError
from jotto.play.update import MAX_LINE


class TypingRow(NamedTuple):
    text: str = ""
    """What the row shows and Enter sends. It may be too long, which the session will refuse."""
    keys: str = ""
    """As typed, since "gr" is green and red until an "e" makes it the start of a name."""

    @classmethod
    def of(cls, text: str) -> "TypingRow":
        return cls(text, f"{text} ")

    def with_symbols(self, alphabet: Alphabet, typed: str) -> "TypingRow":
        """Raises RefusedError if the row cannot be read with these keys added."""
        keys = (self.keys + typed)[:MAX_LINE]
        try:
            return TypingRow(alphabet.read(keys), keys)
        except RefusedError:
            *words, last = keys.lower().replace(",", " ").split()
            names = [name for name in alphabet.names if name.startswith(last)]
            if not names:
                raise
            return TypingRow(alphabet.read(" ".join([*words, names[0]])), keys)
