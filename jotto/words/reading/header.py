"""Telling a table's titles and headings from its data."""

from collections import Counter

from jotto.words.reading.cells import MARKER, Row, entry, is_number, is_word
from jotto.words.reading.headings import HEADINGS, Heading, heading
from jotto.words.reading.vocabulary.grammar import Trim
from jotto.words.reading.vocabulary.grammars import LENIENT
from jotto.words.reading.vocabulary.trimming import trimmed

MAX_TITLE_ROWS = 20
SURE_HEADINGS = ("translation", "meaning", "definition")


def split_top(rows: list[Row], named: set[str]) -> tuple[int, Row]:
    """How many rows come before the data, and the headings among them, if there are any.

    `named` are the columns that the user has named, in lower case.
    """
    shapes = list(map(_shape, rows))
    # Of shapes that are equally common, the last is the data's.
    common = [shape for shape, _ in Counter(reversed(shapes)).most_common()]
    usual = next((shape for shape in common if shape.strip("t ")), common[0])
    top, first = rows[:MAX_TITLE_ROWS], shapes.index(usual)
    for place, row in enumerate(top):
        if named & {cell.lower() for cell in row} and _width(row) >= min(2, _width(rows[first])):
            return place + 1, row
    for place in sorted(range(len(top)), key=lambda place: (place > first, abs(first - place))):
        if _has_known_headings(top[place], usual, above_data=place <= first):
            return place + 1, top[place]
    if _width(rows[first]) == 1:
        return _top_of_list(rows)
    titles = next(place for place, row in enumerate(rows) if _width(row) > 1)
    if "n" in usual:
        for place in reversed(range(titles, min(first, MAX_TITLE_ROWS))):
            if "n" not in shapes[place] and _width(rows[place]) >= _width(rows[first]):
                return place + 1, rows[place]
    elif stands_out(rows[titles:]):
        return titles + 1, rows[titles]
    return titles, []


def stands_out(rows: list[Row]) -> bool:
    """Whether the first row alone has capitals, as headings often do."""
    if len(rows) < 3 or _has_article(rows[0]):
        return False
    capitals = [[cell[0].isupper() for cell in row if is_word(cell)] for row in rows]
    return all(capitals[0] or [False]) and not any(map(any, capitals[1:]))


def _has_known_headings(row: Row, usual: str, *, above_data: bool) -> bool:
    if any(map(is_number, row)) or _has_article(row):
        return False
    exact = [HEADINGS.get(entry(cell).lower().rstrip(":")) for cell in row if cell]
    if len(exact) == 1:
        alone = len(usual.strip()) == 1
        return above_data and alone and (exact == [Heading.WORD] or (usual == "n" and any(exact)))
    kinds = [kind for kind in map(heading, row) if kind]
    if not above_data:
        return Heading.WORD in exact and len(set(kinds)) > 1
    is_over_blanks = exact[0] is Heading.WORD and usual == "w"  # As in "Word, Look, Cover, Write".
    if is_over_blanks or (len(row) == 2 and row[1].lower() in SURE_HEADINGS):
        return True
    # A list on one line may well include "word" or "count".
    return (len(kinds) >= len(exact) / 2 and (Heading.WORD in kinds or len(kinds) > 1)) or (
        "n" in usual and Heading.WORD in kinds
    )


def _names_language(row: Row) -> bool:
    """By name, since a code such as "it" may well be a list's first word."""
    name = entry("".join(row)).lower()
    return len(name) > 3 and HEADINGS.get(name) is Heading.LANGUAGE


def _top_of_list(rows: list[Row]) -> tuple[int, Row]:
    if _names_language(rows[0]) and not any(map(_names_language, rows[1:])):
        return 1, rows[0]
    marked = [bool(MARKER.match("".join(row))) for row in rows]
    return marked.index(True) if sum(marked) > len(rows) / 2 else 0, []


def _has_article(row: Row) -> bool:
    """As "le mot,word" has, which is no row of headings."""
    return any(Trim.ARTICLE in trimmed(entry(cell), LENIENT).trims for cell in row[:50])


def _shape(row: Row) -> str:
    """A letter for each cell: a word, a number, other text or nothing."""
    letters = ("w" if is_word(c) else "n" if is_number(c) else "t" if c else " " for c in row[:50])
    return "".join(letters).rstrip()


def _width(row: Row) -> int:
    return len(row) - row.count("")
