"""Telling a table's titles and headings from its data, and what a heading says of its column."""

import re
import unicodedata
from collections import Counter
from enum import Enum, auto
from typing import NamedTuple

from jotto.words.importing.grammars import LENIENT, WORD_CLASSES, Trim, terms
from jotto.words.importing.table import MARKER, Row, entry_in, is_number, is_word, width
from jotto.words.importing.trimming import trimmed
from jotto.words.languages import LANGUAGES


class ColumnKind(Enum):
    """What a heading says that its column holds.

    In a heading of several words, the kind that comes first here decides.
    """

    RANK = auto()
    COUNT = auto()
    MEANING = auto()
    WORD = auto()
    OTHER = auto()
    LANGUAGE = auto()


NAMES = {
    ColumnKind.WORD: "word words wordlist term terms lemma lemmas headword token vocabulary vocab "
    "spelling spellings front wort wörter vokabel vokabeln mot mots palabra palabras parola parole "
    "palavra palavras woord woorden ord słowo słowa słówko слово слова kelime sözcük",
    ColumnKind.COUNT: "count counts frequency frequencies freq freqcount occurrences uses hits "
    "total n zipf weight anzahl häufigkeit frequenz fréquence frecuencia frequenza frequência "
    "frequentie aantal antal frekvens liczba częstość частота",
    ColumnKind.RANK: "rank ranks ranking position rang rango platz ранг",
    ColumnKind.MEANING: "meaning meanings definition definitions def translation translations "
    "gloss clue back bedeutung übersetzung définition traduction signification significado "
    "definición traducción significato definizione traduzione tradução definição betekenis "
    "vertaling betydelse översättning znaczenie tłumaczenie значение перевод anlam anlamı çeviri "
    "means explanation",
    ColumnKind.OTHER: "no nr number id guid index pos type class example examples sentence notes "
    "note category topic unit lesson chapter week level length deck notetype tags gender article "
    "plural pronunciation ipa audio image beispiel beispielsatz artikel genus wortart lektion "
    "exemple ejemplo esempio exemplo voorbeeld exempel przykład пример örnek",
}
# Besides its English name and its code.
LANGUAGE_NAMES = {
    "en": "englisch anglais inglés ingles inglese inglês engels engelska angielski английский "
    "ingilizce eng",
    "de": "deutsch allemand alemán aleman tedesco alemão duits tyska niemiecki немецкий almanca",
    "es": "español espanol castellano spanisch espagnol spagnolo espanhol spaans spanska "
    "hiszpański испанский ispanyolca",
    "fr": "français francais französisch francés francese francês frans franska francuski "
    "французский fransızca",
    "it": "italiano italienisch italien italiaans italienska włoski итальянский italyanca",
    "nl": "nederlands niederländisch néerlandais neerlandés olandese holandês",
    "pl": "polski polnisch polonais polaco polacco pools polska польский",
    "pt": "português portugues portugiesisch portugais portugués portoghese portugees",
    "ru": "русский russisch russe ruso russo ryska rosyjski rusça",
    "sv": "svenska schwedisch suédois sueco svedese zweeds szwedzki шведский",
    "tr": "türkçe turkce türkisch turc turco turks turkiska turecki турецкий",
    "bg": "български",
    "ca": "català",
    "cs": "čeština česky",
    "da": "dansk",
    "el": "ελληνικά",
    "fi": "suomi",
    "hu": "magyar",
    "nb": "norsk",
    "ro": "română",
    "uk": "українська",
    "ar": "arabic",
    "he": "hebrew",
    "ja": "japanese",
    "ko": "korean",
    "la": "latin latein",
    "vi": "vietnamese",
    "zh": "chinese",
}
CODES = {
    **{language.name.lower(): language.primary for language in LANGUAGES.values()},
    **{name: code for code, names in LANGUAGE_NAMES.items() for name in (code, *names.split())},
}
HEADINGS = {
    **dict.fromkeys(CODES, ColumnKind.LANGUAGE),
    **{name: kind for kind, names in NAMES.items() for name in names.split()},
}
FORM_LABELS = terms(
    "name date class score mark teacher signature week datum klasse klas naam nom prénom classe "
    "nombre fecha clase nome data namn imię klasa имя дата класс ad soyad tarih sınıf"
)
"""What stands beside the blanks at the top of a worksheet."""
MOST_WORDS = 3


def column_kind(cell: str) -> ColumnKind | None:
    """Return what a column of this name holds. "Word count" is a count, and "count rank" a rank."""
    names = _names(cell)
    kinds = {HEADINGS.get(name) for name in names}
    if kinds == {ColumnKind.WORD, ColumnKind.OTHER} and names[0] in ("word", "words"):
        return None  # "Word type" and "word class" do not hold the words.
    return next((kind for kind in ColumnKind if kind in kinds), None)


def language_code(cell: str) -> str:
    """Return the language, if any, that a heading such as "Deutsch" or word_de names."""
    return next((CODES[name] for name in _names(cell) if name in CODES), "")


def heading_key(cell: str) -> str:
    """Return a key that is equal for headings that mean the same, as "Deutsch" and "German" do."""
    name = entry_in(cell).lower().rstrip(":")
    kind = HEADINGS.get(name)
    return CODES.get(name) or (kind.name if kind in (ColumnKind.WORD, ColumnKind.MEANING) else name)


def are_headings(row: Row, data: Row) -> bool:
    """Say whether a row names the columns beneath it, and is no entry like "mot, word"."""
    keys = [heading_key(cell) for cell in row if cell]
    return len(set(keys)) > 1 and _heads_the_data(row, _shape(data))


def _names(cell: str) -> list[str]:
    """Split a heading into its words, in small letters. One that is too long has none."""
    text = re.sub("(?<=[a-z])(?=[A-Z])", " ", cell[:60]).replace("İ", "i")
    names = re.findall(r"[^\W\d_]+", unicodedata.normalize("NFC", text.lower()))
    if len(names) > MOST_WORDS:
        return []
    # Codes are words too, as in "la casa", so one counts only alone or beside a known heading.
    is_known = all(name in HEADINGS for name in names)
    return [name for name in names if is_known or name not in LANGUAGE_NAMES]


MAX_TITLE_ROWS = 20
SURE_HEADINGS = ("translation", "meaning", "definition")


MOST_CELLS = 50
"""Only so many cells of a row are looked at."""
WORD_CELL, NUMBER_CELL, TEXT_CELL, EMPTY_CELL = "wnt "
Shape = str
"""A letter for each cell of a row. "Hund, dog, 12" is "wwn", and a title is often "t"."""


class Top(NamedTuple):
    """The part of a table that comes before its data."""

    height: int
    """How many rows it has, titles and headings together."""
    headings: Row
    """The last of those rows, if it names the columns. Otherwise it is empty."""


def split_top(rows: list[Row], named: set[str]) -> Top:
    """Find where a table's data begins, and its headings if it has any.

    Data rows mostly share one shape, so the search starts from the first row of that shape. It
    trusts the user first, then known headings such as "Word", and last the look of the rows:

        Year 7 French             a title
        French   English  Week    known headings, so the data begins on the next row
        chien    dog      1       the usual shape: two words and a number
        chat     cat      1

    `named` are the columns that the user has named, in lower case.
    """
    shapes = [_shape(row) for row in rows]
    usual = _usual_shape(shapes)
    first_usual = shapes.index(usual)
    place = _row_with_named_column(rows, named, first_usual)
    if place is None:
        place = _row_of_known_headings(rows, usual, first_usual)
    if place is not None:
        return Top(place + 1, rows[place])
    if width(rows[first_usual]) == 1:
        return _top_of_list(rows)
    return _top_by_its_look(rows, shapes, first_usual)


def _usual_shape(shapes: list[Shape]) -> Shape:
    """Return the commonest shape that has a word or a number in it, or else the commonest."""
    # Where shapes are equally common, the one that comes last is the data's.
    by_frequency = [shape for shape, _ in Counter(reversed(shapes)).most_common()]
    for shape in by_frequency:
        if WORD_CELL in shape or NUMBER_CELL in shape:
            return shape
    return by_frequency[0]


def _row_with_named_column(rows: list[Row], named: set[str], first_usual: int) -> int | None:
    """Find the first row that has a heading which the user named, and is no mere title."""
    least_width = min(2, width(rows[first_usual]))
    for place, row in enumerate(rows[:MAX_TITLE_ROWS]):
        if width(row) >= least_width and any(cell.lower() in named for cell in row):
            return place
    return None


def _row_of_known_headings(rows: list[Row], usual: Shape, first_usual: int) -> int | None:
    """Find a row of known headings, looking upwards from the data and then downwards."""
    places = range(min(len(rows), MAX_TITLE_ROWS))
    for place in reversed(places[: first_usual + 1]):
        if _heads_the_data(rows[place], usual):
            return place
    for place in places[first_usual + 1 :]:
        if _are_unmistakable_headings(rows[place]):
            return place
    return None


def _top_by_its_look(rows: list[Row], shapes: list[Shape], first_usual: int) -> Top:
    """Find headings that are not known words: text above numbers, or the only capitals."""
    titles = next(place for place, row in enumerate(rows) if width(row) > 1)
    if NUMBER_CELL in shapes[first_usual]:
        for place in reversed(range(titles, min(first_usual, MAX_TITLE_ROWS))):
            is_wide_enough = width(rows[place]) >= width(rows[first_usual])
            if is_wide_enough and NUMBER_CELL not in shapes[place]:
                return Top(place + 1, rows[place])
    elif stands_out(rows[titles:]):
        return Top(titles + 1, rows[titles])
    return Top(titles, [])


def stands_out(rows: list[Row]) -> bool:
    """Say whether the first row alone has capitals, as headings often do."""
    if len(rows) < 3 or _has_article(rows[0]):
        return False
    capitals = [[cell[0].isupper() for cell in row if is_word(cell)] for row in rows]
    first, *others = capitals
    return bool(first) and all(first) and not any(map(any, others))


def _heads_the_data(row: Row, usual: Shape) -> bool:
    """Say whether a row is known headings, given that data of this shape comes beneath it."""
    if _looks_like_an_entry(row):
        return False
    exact = _exact_kinds(row)
    if len(exact) == 1:
        has_one_column = len(usual.strip()) == 1
        heads_numbers = usual == NUMBER_CELL and exact[0] is not None
        return has_one_column and (exact[0] is ColumnKind.WORD or heads_numbers)

    if exact[0] is ColumnKind.WORD and usual == WORD_CELL:
        return True  # The other columns are blanks to fill in: "Word, Look, Cover, Write".
    if _is_a_kind_and_a_language(row):
        return True
    if len(row) == 2 and row[1].lower() in SURE_HEADINGS:
        return True
    kinds = _known_kinds(row)
    names_the_words = ColumnKind.WORD in kinds
    if names_the_words and NUMBER_CELL in usual:
        return True
    # A list on one line may well include "word" or "count", so half of the row must be known.
    return len(kinds) >= len(exact) / 2 and (names_the_words or len(kinds) > 1)


def _are_unmistakable_headings(row: Row) -> bool:
    """Say whether a row is headings even though rows that look like data come before it."""
    if _looks_like_an_entry(row):
        return False
    exact = _exact_kinds(row)
    return len(exact) > 1 and ColumnKind.WORD in exact and len(set(_known_kinds(row))) > 1


def _looks_like_an_entry(row: Row) -> bool:
    return any(map(is_number, row)) or _has_article(row)


def _exact_kinds(row: Row) -> list[ColumnKind | None]:
    """Return the kind of each filled cell that is exactly a known heading, and None for others."""
    return [HEADINGS.get(entry_in(cell).lower().rstrip(":")) for cell in row if cell]


def _known_kinds(row: Row) -> list[ColumnKind]:
    """Return the kinds of the cells that contain a known heading, as "German word" does."""
    return [kind for kind in map(column_kind, row) if kind]


def _is_a_kind_and_a_language(row: Row) -> bool:
    """Say whether a row is like "Nouns, English". Without the language, "noun" may be an entry."""
    is_kind = entry_in(row[0]).lower().removesuffix("s") in WORD_CLASSES | {"phrase", "expression"}
    return is_kind and any(names_language([cell]) for cell in row[1:])


def names_language(row: Row) -> bool:
    """Say whether a row is a language's name.

    A code such as "it" may well be a list's first word.
    """
    name = entry_in("".join(row)).lower()
    return len(name) > 3 and HEADINGS.get(name) is ColumnKind.LANGUAGE


def _top_of_list(rows: list[Row]) -> Top:
    """Find the top of a single column: a language's name, or what comes before the bullets."""
    if names_language(rows[0]) and not any(map(names_language, rows[1:])):
        return Top(1, rows[0])
    has_marker = [bool(MARKER.match("".join(row))) for row in rows]
    if sum(has_marker) > len(rows) / 2:
        return Top(has_marker.index(True), [])
    return Top(0, [])


def _has_article(row: Row) -> bool:
    """Say whether a cell has an article, as "le mot" has. The DE of "DE Satz" is a language."""
    entries = (entry_in(cell) for cell in row[:MOST_CELLS] if not cell[:2].isupper())
    return any(Trim.ARTICLE in trimmed(entry, LENIENT).trims for entry in entries)


def _shape(row: Row) -> Shape:
    return "".join(map(_shape_of_cell, row[:MOST_CELLS])).rstrip()


def _shape_of_cell(cell: str) -> str:
    if is_word(cell):
        return WORD_CELL
    if is_number(cell):
        return NUMBER_CELL
    return TEXT_CELL if cell else EMPTY_CELL
