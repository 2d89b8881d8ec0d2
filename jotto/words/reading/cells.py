"""What one cell of a list holds: a word, a number or a heading."""

import math
import re
import unicodedata
from collections.abc import Iterable
from enum import Enum, auto

from jotto.words.languages import LANGUAGES

Row = list[str]

MARKER = re.compile(r"\(?(?:\d{1,7}[.)]+\s*|[a-z][.)]\s+)(?=\D)|[-*+–]\s+|[•·▪◦●]\s*")
REMARK = re.compile(r"\s{1,9}(?:\([^()]*\)|\[[^\[\]]*\])$")
QUOTES = "\"'“”„‘’«»"
INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200e\u200f\u2060\ufeff"))
NUMBER = re.compile(
    r"\(?([-+−]?(?:[0-9]{1,30}(?:[.,'’_ \xa0\u202f][0-9]{1,30}){0,9}|[.,][0-9]{1,30})"
    r"(?:[eE][-+]?[0-9]{1,3})?)\s?%?\)?"
)
WIDE_DIGITS = str.maketrans("０１２３４５６７８９．，", "0123456789.,")
GROUPED = re.compile(r"[-+−]?[1-9][0-9]{0,2}(?:[.,][0-9]{3})+")


class Heading(Enum):
    WORD = auto()
    COUNT = auto()
    RANK = auto()
    OTHER = auto()


HEADINGS = {
    name: heading
    for heading, names in {
        Heading.WORD: "word words wordlist term terms lemma lemmas headword token vocabulary vocab "
        "spelling spellings front wort wörter vokabel mot mots palabra palabras parola parole "
        "palavra palavras woord woorden ord słowo słowa слово слова",
        Heading.COUNT: "count counts frequency frequencies freq freqcount occurrences uses hits "
        "total n zipf weight anzahl häufigkeit frequenz fréquence frecuencia frequenza frequência "
        "frequentie aantal antal frekvens liczba częstość частота",
        Heading.RANK: "rank ranks ranking position rang rango platz ранг",
        Heading.OTHER: "no nr number id index pos definition meaning translation example notes "
        "note category topic week level back length "
        + " ".join(language.name.lower() for language in LANGUAGES.values()),
    }.items()
    for name in names.split()
}


def entry(cell: str) -> str:
    """A cell without what people put around a word: a number, a bullet, quotes or a remark."""
    if cell.isascii() and cell.isalpha():
        return cell
    text = unicodedata.normalize("NFKC", cell.translate(INVISIBLE)).strip()
    if marker := MARKER.match(text):
        text = text[marker.end() :]
    text = REMARK.sub("", text[:200]).rstrip(",;").strip()
    if len(text) > 2 and text[0] in QUOTES and text[-1] in QUOTES:
        text = text[1:-1].strip()
    return text


def is_word(cell: str) -> bool:
    text = entry(cell)
    return text[:1].isalpha() and all(unicodedata.category(char)[0] in "LM" for char in text)


def is_number(cell: str) -> bool:
    return bool(_numeral(cell))


def heading(cell: str) -> Heading | None:
    """What a column of this name holds. "Word count" is a count, and "count rank" a rank."""
    names = re.findall(r"[^\W\d_]+", unicodedata.normalize("NFC", cell[:60].lower()))
    kinds = {HEADINGS.get(name) for name in names}
    if len(names) > 3 or (kinds == {Heading.WORD, Heading.OTHER} and names[0] in ("word", "words")):
        return None
    order = (Heading.RANK, Heading.COUNT, Heading.WORD, Heading.OTHER)
    return next((kind for kind in order if kind in kinds), None)


def decimal_mark(cells: Iterable[str]) -> str:
    """The mark that a column uses for fractions, if any. Without one, 1.200 is twelve hundred."""
    for found in filter(None, map(_numeral, cells)):
        marks = re.findall("[.,]", found[1])
        if marks and (len(set(marks)) == 2 or not GROUPED.fullmatch(found[1])):
            return str(marks[-1]) if marks.count(marks[-1]) == 1 else ""
    return ""


def number(cell: str, mark: str) -> float | None:
    if cell.isascii() and cell.isdigit() and len(cell) < 30:
        return int(cell)
    if not (found := _numeral(cell)):
        return None
    mark = mark or decimal_mark([cell])
    digits = re.sub(f"[^-+0-9eE{mark}]", "", found[1].replace("−", "-")).replace(",", ".")
    try:
        value = float(digits)
    except ValueError:
        return None
    return value if math.isfinite(value) else None


def _numeral(cell: str) -> re.Match[str] | None:
    return NUMBER.fullmatch(cell if cell.isascii() else cell[:200].translate(WIDE_DIGITS))


def as_cell(value: object) -> str:
    """A value from JSON or a spreadsheet. An exponent keeps 1.234 from passing for thousands."""
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() else f"{value:.15e}"
    return "" if value is None or isinstance(value, list | dict) else str(value).strip()
