"""Telling a table's titles and headings from its data, and what a heading says of its column."""

import re
import unicodedata
from collections import Counter
from enum import Enum, auto

from jotto.words.importing.grammars import LENIENT, WORD_CLASSES, Trim, terms
from jotto.words.importing.table import MARKER, Row, entry_in, is_number, is_word, width
from jotto.words.importing.trimming import trimmed
from jotto.words.languages import LANGUAGES


class Heading(Enum):
    """In a heading of several words, the first of these that applies decides."""

    RANK = auto()
    COUNT = auto()
    MEANING = auto()
    WORD = auto()
    OTHER = auto()
    LANGUAGE = auto()


NAMES = {
    Heading.WORD: "word words wordlist term terms lemma lemmas headword token vocabulary vocab "
    "spelling spellings front wort wörter vokabel vokabeln mot mots palabra palabras parola parole "
    "palavra palavras woord woorden ord słowo słowa słówko слово слова kelime sözcük",
    Heading.COUNT: "count counts frequency frequencies freq freqcount occurrences uses hits "
    "total n zipf weight anzahl häufigkeit frequenz fréquence frecuencia frequenza frequência "
    "frequentie aantal antal frekvens liczba częstość частота",
    Heading.RANK: "rank ranks ranking position rang rango platz ранг",
    Heading.MEANING: "meaning meanings definition definitions def translation translations gloss "
    "clue back bedeutung übersetzung définition traduction signification significado definición "
    "traducción significato definizione traduzione tradução definição betekenis vertaling "
    "betydelse översättning znaczenie tłumaczenie значение перевод anlam anlamı çeviri",
    Heading.OTHER: "no nr number id guid index pos type class example examples sentence notes note "
    "category topic unit lesson chapter week level length deck notetype tags gender article plural "
    "pronunciation ipa audio image beispiel beispielsatz artikel genus wortart lektion exemple "
    "ejemplo esempio exemplo voorbeeld exempel przykład пример örnek",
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
    **dict.fromkeys(CODES, Heading.LANGUAGE),
    **{name: kind for kind, names in NAMES.items() for name in names.split()},
}
FORM_LABELS = terms(
    "name date class score mark teacher signature week datum klasse klas naam nom prénom classe "
    "nombre fecha clase nome data namn imię klasa имя дата класс ad soyad tarih sınıf"
)
"""What stands beside the blanks at the top of a worksheet."""
MOST_WORDS = 3


def heading(cell: str) -> Heading | None:
    """What a column of this name holds. "Word count" is a count, and "count rank" a rank."""
    names = _names(cell)
    kinds = {HEADINGS.get(name) for name in names}
    if kinds == {Heading.WORD, Heading.OTHER} and names[0] in ("word", "words"):
        return None
    return next((kind for kind in Heading if kind in kinds), None)


def language_code(cell: str) -> str:
    """The language that a heading such as "Deutsch", "German word" or word_de names, if any."""
    return next((CODES[name] for name in _names(cell) if name in CODES), "")


def heading_key(cell: str) -> str:
    """Equal for headings that mean the same, as "Deutsch" and "German" do."""
    name = entry_in(cell).lower().rstrip(":")
    kind = HEADINGS.get(name)
    return CODES.get(name) or (kind.name if kind in (Heading.WORD, Heading.MEANING) else name)


def are_headings(row: Row, data: Row) -> bool:
    """Whether a row names the columns of the data beneath it, and is no entry like "mot, word"."""
    keys = [heading_key(cell) for cell in row if cell]
    return len(set(keys)) > 1 and _has_known_headings(row, _shape(data), above_data=True)


def _names(cell: str) -> list[str]:
    text = re.sub("(?<=[a-z])(?=[A-Z])", " ", cell[:60]).replace("İ", "i")
    names = re.findall(r"[^\W\d_]+", unicodedata.normalize("NFC", text.lower()))
    if len(names) > MOST_WORDS:
        return []
    # Codes are words too, as in "la casa", so one counts only alone or beside a known heading.
    is_known = all(name in HEADINGS for name in names)
    return [name for name in names if is_known or name not in LANGUAGE_NAMES]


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
        if named & {cell.lower() for cell in row} and width(row) >= min(2, width(rows[first])):
            return place + 1, row
    for place in sorted(range(len(top)), key=lambda place: (place > first, abs(first - place))):
        if _has_known_headings(top[place], usual, above_data=place <= first):
            return place + 1, top[place]
    if width(rows[first]) == 1:
        return _top_of_list(rows)
    titles = next(place for place, row in enumerate(rows) if width(row) > 1)
    if "n" in usual:
        for place in reversed(range(titles, min(first, MAX_TITLE_ROWS))):
            if "n" not in shapes[place] and width(rows[place]) >= width(rows[first]):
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
    exact = [HEADINGS.get(entry_in(cell).lower().rstrip(":")) for cell in row if cell]
    if len(exact) == 1:
        alone = len(usual.strip()) == 1
        return above_data and alone and (exact == [Heading.WORD] or (usual == "n" and any(exact)))
    kinds = [kind for kind in map(heading, row) if kind]
    if not above_data:
        return Heading.WORD in exact and len(set(kinds)) > 1
    is_over_blanks = exact[0] is Heading.WORD and usual == "w"  # As in "Word, Look, Cover, Write".
    if (
        is_over_blanks
        or _is_a_kind_and_a_language(row)
        or (len(row) == 2 and row[1].lower() in SURE_HEADINGS)
    ):
        return True
    # A list on one line may well include "word" or "count".
    return (len(kinds) >= len(exact) / 2 and (Heading.WORD in kinds or len(kinds) > 1)) or (
        "n" in usual and Heading.WORD in kinds
    )


def _is_a_kind_and_a_language(row: Row) -> bool:
    """As is "Nouns, English". Without the language, "noun" may well be an entry's word class."""
    is_kind = entry_in(row[0]).lower().removesuffix("s") in WORD_CLASSES | {"phrase", "expression"}
    return is_kind and any(names_language([cell]) for cell in row[1:])


def names_language(row: Row) -> bool:
    """By name, since a code such as "it" may well be a list's first word."""
    name = entry_in("".join(row)).lower()
    return len(name) > 3 and HEADINGS.get(name) is Heading.LANGUAGE


def _top_of_list(rows: list[Row]) -> tuple[int, Row]:
    if names_language(rows[0]) and not any(map(names_language, rows[1:])):
        return 1, rows[0]
    marked = [bool(MARKER.match("".join(row))) for row in rows]
    return marked.index(True) if sum(marked) > len(rows) / 2 else 0, []


def _has_article(row: Row) -> bool:
    """Say whether a cell has an article, as "le mot" has. The DE of "DE Satz" is a language."""
    entries = (entry_in(cell) for cell in row[:50] if not cell[:2].isupper())
    return any(Trim.ARTICLE in trimmed(entry, LENIENT).trims for entry in entries)


def _shape(row: Row) -> str:
    """A letter for each cell: a word, a number, other text or nothing."""
    letters = ("w" if is_word(c) else "n" if is_number(c) else "t" if c else " " for c in row[:50])
    return "".join(letters).rstrip()
