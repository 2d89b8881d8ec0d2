"""What the heading of a column says about it."""

import re
import unicodedata
from enum import Enum, auto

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


def _names(cell: str) -> list[str]:
    text = re.sub("(?<=[a-z])(?=[A-Z])", " ", cell[:60]).replace("İ", "i")
    names = re.findall(r"[^\W\d_]+", unicodedata.normalize("NFC", text.lower()))
    if len(names) > MOST_WORDS:
        return []
    # Codes are words too, as in "la casa", so one counts only alone or beside a known heading.
    is_known = all(name in HEADINGS for name in names)
    return [name for name in names if is_known or name not in LANGUAGE_NAMES]
