"""Anki's notes, as it exports them in plain text."""

import html
import re
from collections.abc import Iterable

from jotto.engine import InputError
from jotto.words.reading.cells import is_number
from jotto.words.reading.formats.delimited import OnComment, delimited
from jotto.words.reading.headings import Heading, heading
from jotto.words.reading.table import Table

LONGEST_FIELD = 2000
SEPARATORS = {"tab": "\t", "semicolon": ";", "comma": ",", "pipe": "|", "colon": ":", "space": " "}
SETTING = re.compile(r"#(separator|html|columns|tags|deck|notetype|\w+ column):(.*)", re.I)
MARKUP = re.compile(r"\[sound:[^\[\]]*\]|\{\{c\d+::|(?:::[^{}:]*)?\}\}|<[^<>]*>")
LINE_BREAK = re.compile(r"<(?:br|div|p|li)\b[^<>]*>", re.I)
HTML = re.compile(r"</(?:b|i|u|div|span)>|<br>|&nbsp;|\[sound:")


def is_export(start: list[str]) -> bool:
    """Older exports have no settings: only tabs, HTML, and a note on the first line."""
    if {"separator", "html"} & {*_settings(start)}:
        return True
    return any("\t" in line and HTML.search(line) for line in start) and not any(
        is_number(cell) or heading(cell) not in (None, Heading.OTHER)
        for cell in start[0].split("\t")
    )


def export_table(lines: Iterable[str], start: list[str], on_comment: OnComment) -> Table:
    settings = _settings(start)
    name = settings.get("separator") or "tab"
    separator = SEPARATORS.get(name.lower(), name)
    if separator not in SEPARATORS.values():
        raise InputError("its #separator line is not one of Anki's. Export it again.")
    # Such as "#deck column:2", which is no field of the note.
    extras = {
        int(place) - 1: key.split()[0]
        for key, place in settings.items()
        if key.endswith(" column") and place.isdecimal() and len(place) < 3
    }
    header = [extras.get(place, "") for place in range(max(extras, default=-1) + 1)]
    notes = delimited(separator, lines, lambda line: SETTING.match(line) or on_comment(line))
    return Table(
        (list(map(without_markup, note)) for note in notes),
        header=settings["columns"].split(separator) if "columns" in settings else header,
        front=min({*range(len(extras) + 1)} - {*extras}),
    )


def without_markup(field: str) -> str:
    """A field of nothing but a picture or a sound stays, so that its note is counted."""
    lines = (
        html.unescape(MARKUP.sub("", s)).strip() for s in LINE_BREAK.split(field[:LONGEST_FIELD])
    )
    return "; ".join(filter(None, lines)) or (
        "[media]" if re.search(r"<img|\[sound:", field) else ""
    )


def _settings(start: list[str]) -> dict[str, str]:
    return {
        found[1].lower(): found[2].strip().strip('"')
        for found in map(SETTING.match, start)
        if found
    }
