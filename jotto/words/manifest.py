"""`manifest.json`: what a dictionary holds, how it is spelled and where its words came from."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any, TypeVar

from jotto.engine import MAX_LENGTH, Alphabet, Level, Spelling
from jotto.engine.phrases import printable, quote

FORMAT = 2
MANIFEST = "manifest.json"
LENGTHS = {str(length): length for length in range(1, MAX_LENGTH + 1)}
COUNTED = (*map(str, Level), "guesses")

T = TypeVar("T")


class NewerFormatError(ValueError):
    """A later release wrote the dictionary."""


@dataclass(frozen=True)
class Manifest:
    alphabet: Alphabet
    counts: Mapping[int, Mapping[str, int]]
    """For each length, the number of secrets at each level and of all guesses."""
    language: str = ""
    sources: tuple[str, ...] = ()
    licence: str = ""
    credit: str = ""
    """The notice that goes with any copy of the words."""
    repeats: bool = False
    """Whether a secret may repeat a letter."""
    base: str = ""
    """The dictionary that lent its words as guesses."""
    format: int = FORMAT

    def totals(self) -> dict[str, int]:
        """The counts of all lengths together."""
        return {name: sum(counts[name] for counts in self.counts.values()) for name in COUNTED}

    def fields(self) -> dict[str, Any]:
        return {
            "format": self.format,
            "language": self.language,
            "letters": self.alphabet.symbols,
            "spelling": asdict(self.alphabet.spelling),
            "sources": self.sources,
            "licence": self.licence,
            "credit": self.credit,
            "repeats": self.repeats,
            "base": self.base,
            "lengths": self.counts,
        }

    def text(self) -> str:
        return json.dumps(self.fields(), ensure_ascii=False, indent=2) + "\n"

    @classmethod
    def parse(cls, text: str) -> "Manifest":
        """The reverse of `text`. A ValueError says what is wrong."""
        try:
            fields = json.loads(text)
        except RecursionError:
            raise ValueError("it is nested too deeply") from None
        version = _field(fields, "format", int)
        if version > FORMAT:
            raise NewerFormatError(f"it has format {version}, and this jotto reads up to {FORMAT}")
        if version < 1:
            raise ValueError(f"there is no format {version}")
        if version == 1:
            fields |= _added_in_format_2(_field(fields, "sources", list))
        rules = _field(fields, "spelling", dict)
        spelling = Spelling(
            _field(rules, "fold_accents", bool),
            _field(rules, "own_letters", str),
            _field(rules, "dotless_i", bool),
        )
        return cls(
            Alphabet(_field(fields, "letters", str), "letter", spelling=spelling),
            _counts(_field(fields, "lengths", dict)),
            printable(_field(fields, "language", str)),
            tuple(printable(str(source)) for source in _field(fields, "sources", list)),
            printable(_field(fields, "licence", str)),
            printable(_field(fields, "credit", str)),
            _field(fields, "repeats", bool),
            printable(_field(fields, "base", str)),
            version,
        )


def _added_in_format_2(sources: list[object]) -> dict[str, object]:
    """Format 1 names its base only among its sources, as in "en (guesses), from SCOWL"."""
    base, mark, _ = "".join(map(str, sources[-1:])).partition(" (guesses), from ")
    return {"repeats": False, "base": base if mark else ""}


def _counts(lengths: dict[str, Any]) -> dict[int, dict[str, int]]:
    for key in lengths:
        if key not in LENGTHS:
            raise ValueError(f"{quote(key)} is no length from 1 to {MAX_LENGTH}")
    return {
        length: {name: _field(lengths[key], name, int) for name in COUNTED}
        for key, length in LENGTHS.items()
        if key in lengths
    }


def _field(fields: object, key: str, kind: type[T]) -> T:
    value = fields.get(key) if isinstance(fields, dict) else None
    if type(value) is not kind:
        raise ValueError(f'"{key}" is missing or of the wrong kind')
    return value
