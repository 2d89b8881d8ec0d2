"""What a dictionary is to be built from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from jotto.engine import InputError
from jotto.words.dictionary import Dictionary
from jotto.words.reading.table import Hints


@dataclass(frozen=True)
class Plan:
    """The secrets come from `files` if there are any, else from the language in `hints`."""

    files: Sequence[Path] = ()
    hints: Hints = field(default_factory=Hints)
    lexicon: Path | None = None
    """A spelling list to use in place of simplemma's. Beside `files`, it adds guesses."""
    scowl: Path | None = None
    """A folder with the SCOWL extract and its notices, to use as the lexicon."""
    base: Dictionary | None = None
    fold_accents: bool | None = None
    recipe: Path | None = None
    adjustments: Mapping[str, Any] = field(default_factory=dict)
    """Lengths and thresholds that override the recipe's."""

    def __post_init__(self) -> None:
        hints = self.hints
        if not (self.files or self.lexicon) and replace(hints, language=None) != Hints():
            raise InputError(
                "Columns, sheets and encodings belong to a file. Give one with --from FILE."
            )
        if hints.counts and hints.ranks:
            raise InputError("Only one column can rank the words. Give --counts or --ranks.")
        if self.files and (self.recipe or self.adjustments.get("levels")):
            raise InputError(
                "A recipe and its thresholds choose among a language's words, and --from keeps "
                "all of yours. To have them chosen, give the file as --lexicon, with --lang."
            )
