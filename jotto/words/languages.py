"""The languages that jotto knows: their letters, and what a spelling checker said of them."""

import gzip
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from pathlib import Path
from string import ascii_lowercase
from typing import NamedTuple

from jotto.engine import InputError, Spelling
from jotto.english import listed, quote
from jotto.files import SOURCES

LATIN = ascii_lowercase
HEBREW = "אבגדהוזחטיכלמנסעפצקרשת"
HIRAGANA = "".join(map(chr, range(ord("ぁ"), ord("ん") + 1))) + "ー"
KATAKANA = "".join(map(chr, range(ord("ァ"), ord("ヴ") + 1))) + "ー"


class Accents(Enum):
    KEPT = auto()
    FOLDED = auto()
    NATIVE = auto()
    """Those of the language's own letters are kept, and those of loans such as Café are folded."""


@dataclass(frozen=True)
class Language:
    code: str
    name: str
    letters: str
    """Every letter that its words use, before any folding."""
    accents: Accents = Accents.KEPT
    never_folded: str = ""

    @property
    def primary(self) -> str:
        """The code without its region."""
        return self.code.partition("-")[0]

    @property
    def capital_nouns(self) -> bool:
        return self.code == "de"

    def spelling(self, fold_accents: bool | None = None) -> Spelling:
        """Return the language's rules of spelling.

        Accents are folded as its players expect, unless told.
        """
        own_letters = self.never_folded
        if fold_accents is None:
            fold_accents = self.accents is not Accents.KEPT
            if self.accents is Accents.NATIVE:
                own_letters = self.letters.removeprefix(LATIN)
        return Spelling(fold_accents, own_letters, dotless_i=self.code == "tr")


KEPT, FOLDED, NATIVE = Accents
UNKNOWN = Language("", "", "", KEPT, "ñй")
LANGUAGES = {
    language.code: language
    for language in (
        Language("bg", "Bulgarian", "абвгдежзийклмнопрстуфхцчшщъьюя", KEPT, "й"),
        Language("ca", "Catalan", LATIN + "àçèéíïòóúü", FOLDED, "ç"),
        Language("cs", "Czech", LATIN + "áčďéěíňóřšťúůýž"),
        Language("da", "Danish", LATIN + "æøå", NATIVE),
        Language("de", "German", LATIN + "äöüß", NATIVE),
        Language("el", "Greek", "αβγδεζηθικλμνξοπρσςτυφχψωάέήίόύώϊϋΐ", FOLDED),
        Language("en", "English", LATIN, FOLDED),
        Language("en-GB", "English", LATIN, FOLDED),
        Language("es", "Spanish", LATIN + "áéíñóúü", FOLDED, "ñ"),
        Language("fi", "Finnish", LATIN + "åäö", NATIVE),
        Language("fr", "French", LATIN + "àâæçéèêëîïôœùûüÿ", FOLDED),
        Language("hu", "Hungarian", LATIN + "áéíóöőúüű"),
        Language("id", "Indonesian", LATIN),
        Language("is", "Icelandic", LATIN + "áðéíóúýþæö"),
        Language("it", "Italian", LATIN + "àèéìòù", FOLDED),
        Language("lt", "Lithuanian", LATIN + "ąčęėįšųūž"),
        Language("lv", "Latvian", LATIN + "āčēģīķļņšūž"),
        Language("mk", "Macedonian", "абвгдѓежзѕијклљмнњопрстќуфхцчџш"),
        Language("nb", "Norwegian", LATIN + "æøå", NATIVE),
        Language("nl", "Dutch", LATIN + "éèêëïöü", FOLDED),
        Language("pl", "Polish", LATIN + "ąćęłńóśźż"),
        Language("pt", "Portuguese", LATIN + "áâãàçéêíóôõúü", FOLDED),
        Language("ro", "Romanian", LATIN + "ăâîșț"),
        Language("ru", "Russian", "абвгдеёжзийклмнопрстуфхцчшщъыьэюя", FOLDED, "й"),
        Language("sk", "Slovak", LATIN + "áäčďéíĺľňóôŕšťúýž"),
        Language("sl", "Slovene", LATIN + "čšž"),
        Language("sv", "Swedish", LATIN + "åäö", NATIVE),
        Language("tr", "Turkish", LATIN + "çğıöşü", NATIVE),
        Language("uk", "Ukrainian", "абвгґдеєжзиіїйклмнопрстуфхцчшщьюя", KEPT, "їй"),
    )
}
BRITISH = ("en-gb", "en-uk")
# wordfreq has these too, but a guess in them is no row of letters from left to right.
UNPLAYABLE = {
    "ar": "Arabic",
    "bn": "Bengali",
    "fa": "Persian",
    "he": "Hebrew",
    "hi": "Devanagari",
    "ja": "Japanese",
    "ko": "Korean",
    "ta": "Tamil",
    "ur": "Urdu",
    "zh": "Chinese",
}


def find_language(code: str) -> Language:
    """Return the language of exactly this code. A region, as in pt-BR, matters only in en-GB."""
    tag = code.strip().lower().replace("_", "-")
    plain = "en-GB" if tag in BRITISH else tag.partition("-")[0]
    if plain in LANGUAGES:
        return LANGUAGES[plain]
    cause = f"{quote(code)} is no supported language code."
    if plain in UNPLAYABLE:
        cause = f"The {UNPLAYABLE[plain]} script cannot be played letter by letter."
    for language in LANGUAGES.values():
        if language.name.lower() == plain:
            cause = f"The code for {language.name} is {language.primary}, not {quote(code)}."
    raise InputError(
        f"{cause} Use {listed(LANGUAGES, 'or')}, or give words of your own with --from FILE."
    )


CHUNK = 16_000
WORD, NAME, REFUSED = "wnx"


class Verdicts(NamedTuple):
    """What a language's spelling checker said of wordfreq's tokens.

    The checkers' own dictionaries are large and mostly copyleft, so `scripts/check_spellings.py`
    asks them once, and jotto keeps the answers. A file is gzipped text: comments that begin with
    `#`, then each field of `Verdicts` as a heading such as `[common]`, with its lines below it.
    """

    common: Sequence[str] = ()
    """The commonest words that it accepts, commonest first."""
    lacking: Sequence[str] = ()
    """Words that it accepts, and that simplemma lacks."""
    marks: Sequence[str] = ()
    """A letter for each of `lexicons.checked_spellings`: a `WORD`, only a `NAME`, or `REFUSED`."""

    def packed(self, notice: Iterable[str]) -> bytes:
        lines = [f"# {line}" for line in notice]
        lines += [line for name, words in self._asdict().items() for line in (f"[{name}]", *words)]
        return gzip.compress("\n".join([*lines, ""]).encode(), mtime=0)


def verdicts_file(language: Language) -> Path:
    return SOURCES / "verdicts" / f"{language.primary}.txt.gz"


def load_verdicts(language: Language) -> Verdicts:
    sections = gzip.decompress(verdicts_file(language).read_bytes()).decode().split("\n[")[1:]
    return Verdicts(*(section.split()[1:] for section in sections))


@cache
def common_words(language: Language) -> tuple[str, ...]:
    """Return a language's commonest words.

    Only the file's first section is read, which is quick.
    """
    with gzip.open(verdicts_file(language), "rt", encoding="utf-8") as file:
        text = ""
        while text.count("\n[") < 2 and (more := file.read(CHUNK)):
            text += more
    return tuple(text.split("\n[")[1].split()[1:])


def with_whole_kana(letters: str) -> str:
    """Add the rest of each kana script that some letters are from.

    No list uses all the kana, and an attempt may have any of them.
    """
    scripts = [script for script in (HIRAGANA, KATAKANA) if set(script[:-1]) & set(letters)]
    return "".join(dict.fromkeys(letters + "".join(scripts)))
