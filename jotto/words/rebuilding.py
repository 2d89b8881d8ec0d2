"""What somebody asked of a build, as they gave it. A dictionary keeps it, to be built again.

It is the dictionary's `build.json`. That has the maker's paths, and so goes into no pack.
"""

import glob
import json
import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

from jotto import formats
from jotto.engine import InputError, JottoError
from jotto.english import printable, quote
from jotto.files import STANDARD_STREAM
from jotto.formats import NewerFormatError, Value
from jotto.words import folder
from jotto.words.building.build import BuildPlan
from jotto.words.building.from_files import GivenRows
from jotto.words.building.recipe import read_lengths
from jotto.words.contents import REQUEST, Manifest
from jotto.words.dictionary import PlayableDictionary
from jotto.words.importing.file_kinds import is_own_table
from jotto.words.importing.table import Condition, ReadOptions
from jotto.words.languages import UNKNOWN, find_language

VERSION = 1


class BuildRequest(Value, frozen=True, kw_only=True, omit_defaults=True):
    """The options of one `dict build`. Each is None unless it was given."""

    files: tuple[str, ...] | None = None
    lang: str | None = None
    base: str | None = None
    repeats: bool | None = None
    phrases: bool | None = None
    screen: bool | None = None
    lengths: str | None = None
    fold_accents: bool | None = None
    column: str | None = None
    meanings: str | None = None
    where: tuple[str, ...] | None = None
    text: bool | None = None
    counts: str | None = None
    ranks: str | None = None
    sheet: str | None = None
    encoding: str | None = None
    lexicon: str | None = None
    recipe: str | None = None
    thresholds: dict[str, dict[str, float]] | None = None

    def over(self, earlier: Self) -> Self:
        """Return the earlier options, with these in their place. An empty one drops the earlier."""
        given = {name: getattr(self, name) for name in self.__struct_fields__}
        given = {name: value for name, value in given.items() if value is not None}
        if self.counts or self.ranks:
            earlier = earlier.replace(counts=None, ranks=None)
        if self.text:
            earlier = earlier.without_columns()
        return earlier.replace(**given)

    def without_columns(self) -> Self:
        """Return the request without the options that pick rows and columns out of a file."""
        return self.replace(column=None, meanings=None, where=None, counts=None, ranks=None)

    @property
    def paths(self) -> list[Path]:
        """The word files, with any wildcards expanded."""
        return [match for file in self.files or () if file for match in _matches(file)]

    @property
    def inputs(self) -> list[Path]:
        """Every file that it names."""
        return [*self.paths, *map(Path, filter(None, [self.lexicon, self.recipe]))]

    def plan(self, base: PlayableDictionary | None, rows: Sequence[GivenRows] = ()) -> BuildPlan:
        """Turn the options into a plan. `base` is the dictionary that they name as the base."""
        return BuildPlan(
            files=[*self.paths, *rows],
            options=self._read_options(),
            lexicon=_optional_path(self.lexicon),
            base=base,
            fold_accents=self.fold_accents,
            recipe=_optional_path(self.recipe),
            lengths=_lengths(self.lengths) if self.lengths else None,
            thresholds=self.thresholds or {},
            repeats=bool(self.repeats),
            screen=bool(self.screen),
        )

    def _read_options(self) -> ReadOptions:
        """Return the options that are about reading the files. An empty one is not given."""
        language = find_language(self.lang) if self.lang else None
        conditions = [_condition(text) for text in self.where or () if text]
        return ReadOptions(
            column=_unless_empty(self.column),
            counts=_unless_empty(self.counts),
            ranks=_unless_empty(self.ranks),
            sheet=_unless_empty(self.sheet),
            encoding=_unless_empty(self.encoding),
            language=language,
            meanings=_unless_empty(self.meanings),
            where=tuple(conditions),
            text=bool(self.text),
            phrases=bool(self.phrases),
        )

    def stored(self, plan: BuildPlan) -> str:
        """Return the text of `build.json`.

        Its paths are whole, so a rebuild can run from any folder.
        """
        base = plan.base and (plan.base.filing.path or plan.base.name)
        whole = self.replace(
            files=self.files and tuple(map(_whole, filter(None, self.files))),
            lexicon=self.lexicon and _whole(self.lexicon),
            recipe=self.recipe and _whole(self.recipe),
            base=base,
        )
        fields: dict[str, Any] = {"version": VERSION} | formats.plain(whole)
        return json.dumps(fields, indent=2) + "\n"


def recalled(place: Path, given: BuildRequest) -> BuildRequest:
    """Return what a folder's dictionary was built from, changed by whatever is given now."""
    if (place / REQUEST).exists():
        earlier = _read(place / REQUEST)
    else:
        manifest = folder.read_manifest(place)
        earlier = _implied_by(manifest)
        if not (given.files or (manifest.is_a_language and given.lang)):
            source = "--lang CODE" if manifest.is_a_language else "--from FILE"
            raise InputError(
                f"{printable(place.name)} does not say what it was built from, since it came in a "
                f"pack or from an earlier jotto. Give {source} and any other options this once."
            )
    if str(STANDARD_STREAM) in (earlier.files or ()) and not given.files:
        raise InputError(f"{printable(place.name)} was read from standard input. Give --from FILE.")
    paths = given.over(earlier).paths
    if paths and all(map(is_own_table, paths)):
        # These were about the maker's own file. jotto's table holds what they picked out of it.
        earlier = earlier.without_columns().replace(sheet=None, encoding=None, text=None)
    return given.over(earlier)


def remembered_files(place: Path) -> list[Path]:
    """Return the files that the dictionary in this folder was built from, if it says."""
    with suppress(JottoError, OSError):
        return _read(place / REQUEST).inputs
    return []


def _read(path: Path) -> BuildRequest:
    try:
        return formats.read_versioned(BuildRequest, formats.parse(folder.read_text(path)), VERSION)
    except NewerFormatError as error:
        raise JottoError(f"A newer jotto wrote {printable(str(path))}: {error}.") from None
    except ValueError as error:
        raise InputError(
            f"{printable(str(path))} is damaged: {printable(str(error))}. "
            "Use jotto dict build with --force."
        ) from None


def _implied_by(manifest: Manifest) -> BuildRequest:
    spelling = manifest.alphabet.spelling
    language = find_language(manifest.language) if manifest.language else UNKNOWN
    return BuildRequest(
        lang=None if manifest.base else manifest.language,
        base=manifest.base,
        repeats=manifest.repeats,
        phrases=manifest.phrases,
        fold_accents=None
        if spelling.fold_accents == language.spelling().fold_accents
        else spelling.fold_accents,
    )


def _whole(path: str) -> str:
    return path if path == str(STANDARD_STREAM) else str(Path(path).absolute())


def _unless_empty(option: str | None) -> str | None:
    return option or None


def _optional_path(option: str | None) -> Path | None:
    return Path(option) if option else None


def _condition(text: str) -> Condition:
    column, equals, value = text.partition("=")
    if not (equals and column.strip()):
        raise InputError(f"{quote(text)} is no COLUMN=VALUE. Write it as in --where Week=2.")
    return Condition(column.strip(), value.strip())


def _matches(file: str) -> list[Path]:
    """Expand the wildcards in a file's name, which the shells of Windows leave to the program."""
    if not any(wildcard in file for wildcard in "*?") or os.path.lexists(file):
        return [Path(file)]
    return sorted(map(Path, glob.glob(file.replace("[", "[[]")))) or [Path(file)]  # noqa: PTH207


def _lengths(text: str) -> frozenset[int]:
    spans = [part.strip().split("-") for part in text.split(",")]
    if not all(len(span) <= 2 and n.isdecimal() and len(n) <= 2 for span in spans for n in span):
        raise InputError(f"{quote(text)} is no list of lengths. Write 5, 4-6 or 3,5,7.")
    return read_lengths([n for span in spans for n in range(int(span[0]), int(span[-1]) + 1)])
