"""A word's meaning as a clue, with every form of the word blanked out."""

import re

from jotto.engine import Spelling
from jotto.engine.alphabet import BREAKS
from jotto.words.glosses import GAP, Gloss, GlossEntry
from jotto.words.importing.grammars import LENIENT, terms

SHORTEST_ROOT = 3
SHORTEST_HIDDEN = 4
"""A word this long gives itself away inside a longer one, as "play" does in "replaying"."""
VOWELS = "aeiouy"
PLAIN_ENDINGS = terms("e y f fe ie n en er ir re ar are ere ire o a us um is al")
"""What a word's plain form loses before it takes an ending: writ-e, kni-fe, spiel-en."""
FORM_ENDINGS = terms(
    "s es ed d ing ies ied ying ves er ers est ier iest ly ily n en t st et te ten test e ee ees "
    "ez ons ent ais ait ant is it aux x a as o os i ae an amos ado ido ando iendo ato ito iamo ano"
)
INFINITIVES = ("er", "ir", "re", "ar", "en")
IRREGULAR = tuple(
    terms(forms)
    for forms in [
        "be am is are was were been",
        " go went gone",
        " do did done",
        " have has had",
        " make made",
        " say said",
        " pay paid",
        " lay laid",
        " see saw seen",
        " eat ate eaten",
        " take took taken",
        " shake shook shaken",
        " buy bought",
        " bring brought",
        " think thought",
        " teach taught",
        " catch caught",
        " seek sought",
        " fight fought",
        " tell told",
        " sell sold",
        " stand stood",
        " leave left",
        " lose lost",
        " feel felt",
        " keep kept",
        " sleep slept",
        " sweep swept",
        " send sent",
        " spend spent",
        " lend lent",
        " build built",
        " fly flew flown",
        " speak spoke spoken",
        " break broke broken",
        " steal stole stolen",
        " wear wore worn",
        " tear tore torn",
        " light lit",
        " mouse mice",
        " louse lice",
        " person people",
        " good better best",
        " bad worse worst",
    ]
)
"""English forms that neither an ending nor a changed vowel explains."""

_fold = Spelling(fold_accents=True).normalise


def clue_for(word: str, gloss: Gloss) -> str:
    """Return a word's meaning with the word blanked out, or nothing if that leaves no help.

    For knife, "Two knives; a blade" gives "Two ___; a blade".
    """
    parts = [part for part in BREAKS.split(_fold(gloss.spelling)) if part not in LENIENT.openers]
    hidden = {_fold(word), *(part for part in parts if len(part) >= SHORTEST_ROOT)}
    senses = (sense.strip() for sense in gloss.meaning.split(";"))
    blanked = (_blanked(sense, _fold(word), hidden) for sense in senses)
    return "; ".join(filter(_says_something, blanked))


def entries_in_turn(word: str, gloss: Gloss, turn: int) -> Gloss:
    """Return a gloss with only the entries that one clue stands for.

    Entries that are played alike but written differently, as côte and côté are, take turns.
    """
    by_text: dict[str, list[GlossEntry]] = {}
    for entry in gloss.written_out(word):
        by_text.setdefault(entry.text, []).append(entry)
    if len(by_text) == 1:
        return gloss
    glosses = [gloss.with_entries(word, entries) for entries in by_text.values()]
    with_clues = [each for each in glosses if clue_for(word, each)] or [gloss]
    return with_clues[turn % len(with_clues)]


def _blanked(sense: str, word: str, hidden: set[str]) -> str:
    if all(_translates(part, word) for part in sense.split(",")) and not hidden & _words(sense):
        return sense
    return re.sub(
        r"\w+",
        lambda token: GAP if any(_is_form(_fold(token[0]), w) for w in hidden) else token[0],
        sense,
    )


def _words(sense: str) -> set[str]:
    return set(re.findall(r"\w+", _fold(sense)))


def _translates(sense: str, word: str) -> bool:
    """Say whether a meaning is only a translation, however like the word it looks: "forest" for
    forêt.
    """
    is_verb = sense.strip().startswith("to ") and word.endswith(INFINITIVES)
    tokens = [each for each in sense.lower().split() if each not in {"to", *LENIENT.openers}]
    return (is_verb or len(tokens) == 1) and word not in _fold(sense)


def _says_something(sense: str) -> bool:
    return any(token not in LENIENT.openers for token in re.findall(r"[^\W_]+", sense.lower()))


def _is_form(token: str, word: str) -> bool:
    if token == word or (len(word) >= SHORTEST_HIDDEN and word in token):
        return True
    if any({token, word} <= forms for forms in IRREGULAR):
        return True
    return any(_is_built_on(token, root) for root in _roots(word)) or _changes_a_vowel(token, word)


def _roots(word: str) -> list[str]:
    """Return the word and what it may be a form of, as "knives" is of "kni"."""
    cut = (word.removesuffix(ending) for ending in PLAIN_ENDINGS | FORM_ENDINGS)
    return [word, *(root for root in cut if len(root) >= SHORTEST_ROOT)]


def _is_built_on(token: str, root: str) -> bool:
    """Say whether a token is a root with an ending, as "running" and "gespielt" are."""
    for text in token, token.removeprefix("ge"):
        if text.startswith(root):
            ending = text.removeprefix(root)
            if {ending, ending.removeprefix(root[-1])} & {"", *FORM_ENDINGS, *PLAIN_ENDINGS}:
                return True
    return False


def _changes_a_vowel(token: str, word: str) -> bool:
    """Say whether a token is the word with another first vowel, as "sang" is for sing."""
    one, other = (re.sub(f"[{VOWELS}]+", "*", text, count=1) for text in (token, word))
    return one == other and len(one) >= SHORTEST_ROOT and not one.startswith("*")
