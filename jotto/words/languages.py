"""The languages that jotto knows how to spell."""

from dataclasses import dataclass, replace
from string import ascii_lowercase

from jotto.engine import InputError, Spelling
from jotto.engine.phrases import listed, quote

LATIN = ascii_lowercase
KEPT = Spelling()
FOLDED = Spelling(fold_accents=True)


@dataclass(frozen=True)
class Language:
    code: str
    name: str
    letters: str
    """Every letter that its words use, before any folding."""
    usual: Spelling = KEPT

    def spelling(self, fold_accents: bool | None = None) -> Spelling:
        """As its players expect, unless told otherwise."""
        return (
            self.usual if fold_accents is None else replace(self.usual, fold_accents=fold_accents)
        )


UNKNOWN = Language("", "", "", Spelling(own_letters="ñй"))
LANGUAGES = {
    language.code: language
    for language in (
        Language("bg", "Bulgarian", "абвгдежзийклмнопрстуфхцчшщъьюя", Spelling(False, "й")),
        Language("ca", "Catalan", LATIN + "àçèéíïòóúü", Spelling(True, "ç")),
        Language("cs", "Czech", LATIN + "áčďéěíňóřšťúůýž"),
        Language("da", "Danish", LATIN + "æøå"),
        Language("de", "German", LATIN + "äöüß"),
        Language("el", "Greek", "αβγδεζηθικλμνξοπρσςτυφχψωάέήίόύώϊϋΐ", FOLDED),
        Language("en", "English", LATIN, FOLDED),
        Language("es", "Spanish", LATIN + "áéíñóúü", Spelling(True, "ñ")),
        Language("fi", "Finnish", LATIN + "åäö"),
        Language("fr", "French", LATIN + "àâæçéèêëîïôœùûüÿ", FOLDED),
        Language("hu", "Hungarian", LATIN + "áéíóöőúüű"),
        Language("id", "Indonesian", LATIN),
        Language("is", "Icelandic", LATIN + "áðéíóúýþæö"),
        Language("it", "Italian", LATIN + "àèéìòù", FOLDED),
        Language("lt", "Lithuanian", LATIN + "ąčęėįšųūž"),
        Language("lv", "Latvian", LATIN + "āčēģīķļņšūž"),
        Language("mk", "Macedonian", "абвгдѓежзѕијклљмнњопрстќуфхцчџш"),
        Language("nb", "Norwegian", LATIN + "æøå"),
        Language("nl", "Dutch", LATIN + "éèêëïöü", FOLDED),
        Language("pl", "Polish", LATIN + "ąćęłńóśźż"),
        Language("pt", "Portuguese", LATIN + "áâãàçéêíóôõúü", FOLDED),
        Language("ro", "Romanian", LATIN + "ăâîșț"),
        Language("ru", "Russian", "абвгдеёжзийклмнопрстуфхцчшщъыьэюя", Spelling(True, "й")),
        Language("sk", "Slovak", LATIN + "áäčďéíĺľňóôŕšťúýž"),
        Language("sl", "Slovene", LATIN + "čšž"),
        Language("sv", "Swedish", LATIN + "åäö"),
        Language("tr", "Turkish", LATIN + "çğıöşü", Spelling(dotless_i=True)),
        Language("uk", "Ukrainian", "абвгґдеєжзиіїйклмнопрстуфхцчшщьюя", Spelling(False, "їй")),
    )
}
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
    """The language of exactly this code. A region, as in pt-BR, is ignored."""
    plain = code.strip().lower().replace("_", "-").partition("-")[0]
    if plain in LANGUAGES:
        return LANGUAGES[plain]
    cause = f"{quote(code)} is no supported language code."
    if plain in UNPLAYABLE:
        cause = f"The {UNPLAYABLE[plain]} script cannot be played letter by letter."
    for language in LANGUAGES.values():
        if language.name.lower() == plain:
            cause = f"The code for {language.name} is {language.code}, not {quote(code)}."
    raise InputError(
        f"{cause} Use {listed(LANGUAGES, 'or')}, or give words of your own with --from FILE."
    )
