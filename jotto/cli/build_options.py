"""The options of a build, which `jotto dict build` and the word-list script share."""

import glob
import os
from pathlib import Path
from typing import Annotated

import typer

from jotto.cli.read_options import read_options
from jotto.cli.signatures import option, taking
from jotto.engine import InputError
from jotto.engine.phrases import quote
from jotto.files import data_folder
from jotto.words import open_dictionary
from jotto.words.building.build import Plan
from jotto.words.building.recipe import read_lengths
from jotto.words.reading.table import ReadOptions


@taking(read_options)
def build_plan(
    options: ReadOptions,
    files: Annotated[
        list[Path] | None,
        option("--from", "FILE", "A word file, or - for standard input. Can be repeated."),
    ] = None,
    base: Annotated[
        str | None, option("--base", "NAME", "A dictionary whose words are legal guesses too.")
    ] = None,
    repeats: Annotated[
        bool, typer.Option("--repeats", help="Let a secret repeat a letter.")
    ] = False,
    screen: Annotated[
        bool, typer.Option("--screen", help="Keep rude words in your files from being secrets.")
    ] = False,
    lengths: Annotated[
        str | None, option("--lengths", "N-N", "The lengths to keep, such as 5, 4-6 or 3,5,7.")
    ] = None,
    lexicon: Annotated[
        Path | None, option("--lexicon", "FILE", "A spelling list or a Hunspell .dic file.")
    ] = None,
    recipe: Annotated[
        Path | None, option("--recipe", "FILE", "Thresholds and words to add to the language's.")
    ] = None,
    fold_accents: Annotated[
        bool | None,
        typer.Option(
            "--fold-accents/--keep-accents",
            help="Whether é counts as e. The language decides if you do not.",
            show_default=False,
        ),
    ] = None,
) -> Plan:
    return Plan(
        files=[match for file in files or () for match in _matches(file)],
        options=options,
        lexicon=lexicon,
        base=None if base is None else open_dictionary(base, data_folder()),
        fold_accents=fold_accents,
        recipe=recipe,
        lengths=None if lengths is None else _lengths(lengths),
        repeats=repeats,
        screen=screen,
    )


def _matches(file: Path) -> list[Path]:
    """The shells of Windows leave *.csv to the program."""
    if not any(wildcard in str(file) for wildcard in "*?") or os.path.lexists(file):
        return [file]
    return sorted(map(Path, glob.glob(str(file).replace("[", "[[]")))) or [file]  # noqa: PTH207


def _lengths(text: str) -> frozenset[int]:
    spans = [part.strip().split("-") for part in text.split(",")]
    if not all(len(span) <= 2 and n.isdecimal() and len(n) <= 2 for span in spans for n in span):
        raise InputError(f"{quote(text)} is no list of lengths. Write 5, 4-6 or 3,5,7.")
    return read_lengths([n for span in spans for n in range(int(span[0]), int(span[-1]) + 1)])
