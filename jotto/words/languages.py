"""The languages that jotto knows how to spell."""

from dataclasses import dataclass
from enum import Enum, auto
from string import ascii_lowercase

from jotto.engine import InputError, Spelling
from jotto.engine.phrases import listed, quote

LATIN = ascii_lowercase
HEBREW = "אבגדהוזחטיכלמנסעפצקרשת"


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
        """As its players expect, unless told otherwise."""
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
    """The language of exactly this code. A region, as in pt-BR, matters only in en-GB."""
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
