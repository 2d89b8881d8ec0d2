"""Marking a spelling, as a fair teacher would. Study and rooms both ask this one judge.

It is given the text exactly as it was typed. For the entry "la fenêtre", meaning "window":

    fenêtre, La Fenêtre     right
    fenetre, le fenêtre     right but for an accent or an article
    vitre                   another word that fits, if the list gives it the same meaning
    fenettre, fentre        a slip
    maison                  a plain guess
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from enum import Enum, auto
from functools import cached_property
from itertools import combinations_with_replacement
from typing import NamedTuple

from jotto.engine import Alphabet, Spelling
from jotto.engine.alphabet import APOSTROPHES, GERMAN_DIGRAPHS, HYPHENS, LIGATURES, speller
from jotto.words.contents import Gloss
from jotto.words.importing.grammars import LENIENT

SHORTEST_SLIP = 5
"""Without a clue, a shorter word that is nearly right may be only a lucky guess."""
SLIP_LETTERS = 2
"""How many letters a slip may have wrong, without a clue."""

SENTENCE_MARKS = re.compile(r"[¿¡]|[?!.,…]+(?=\s|$)")
WORD = re.compile(rf"[^{HYPHENS}{APOSTROPHES} /,;:()\[\]¿?¡!.…]+")
ARTICLES = frozenset(part for opener in LENIENT.openers for part in WORD.findall(opener))
"""Articles and whatever else may stand before a word, such as "to" and "se"."""
PLAIN_APOSTROPHES = str.maketrans(dict.fromkeys(APOSTROPHES, "'"))
STROKED_LETTERS = str.maketrans({"ł": "l", "ø": "o", "đ": "d", "ı": "i", "ß": "ss"})
AS_DIGRAPHS = str.maketrans({letter: pair for pair, letter in GERMAN_DIGRAPHS.items()})
_without_accents = Spelling(fold_accents=True, phrases=True).normalise


class Spelt(Enum):
    """What an attempt at a word turned out to be."""

    RIGHT = auto()
    INEXACT = auto()
    """Right but for an accent or an article."""
    OTHER_WORD = auto()
    """Another word that fits the clue."""
    SLIP = auto()
    GUESS = auto()


class Marking(NamedTuple):
    """The judge's answer."""

    spelt: Spelt
    attempt: str
    """The text to score, without its article and punctuation."""
    true_form: str = ""
    """How the word is written, if the attempt was inexact."""


class Form(NamedTuple):
    """One way in which an entry writes its word."""

    articles: frozenset[str]
    """The articles that stand before it, without their apostrophes."""
    word: str
    text: str
    """The whole entry."""


@dataclass(frozen=True)
class Question:
    """A word to be spelt, with what the judge has to know about its list."""

    word: str
    """The letters that are played."""
    gloss: Gloss
    """Holds the entries that are being asked for."""
    alphabet: Alphabet
    has_clue: bool
    """Whether the pupil has seen the meaning."""
    is_listed: Callable[[str], bool]
    """Says whether some letters are one of the list's own words."""
    is_a_word: Callable[[str], bool]
    """Says whether they are any word that the dictionary knows."""
    gloss_of: Callable[[str], Gloss]

    @cached_property
    def forms(self) -> list[Form]:
        spelling = self.gloss.spelling or self.word
        found: list[Form] = []
        for entry in self.gloss.written_out(self.word):
            # An entry such as "bueno/a" does not spell out the word buena.
            found += list(_forms_in(entry.text, self.word)) or _forms_in(spelling, self.word)
        return found or [Form(frozenset(), self.word, spelling)]

    @cached_property
    def played(self) -> Callable[[str], str]:
        """Gives the letters that the game would play for some text."""
        return speller(replace(self.alphabet.spelling, phrases=True), self.alphabet.symbols)

    def exactly(self, text: str) -> str:
        """Return the letters of a text with their accents. Few keyboards have a key for œ."""
        spelling = replace(self.alphabet.spelling, fold_accents=False, phrases=True)
        letters = speller(spelling, self.alphabet.symbols)(text)
        return letters.translate(str.maketrans(LIGATURES))


def mark_spelling(typed: str, question: Question) -> Marking:
    """Say what a pupil's text is, as an attempt at a word."""
    text = " ".join(SENTENCE_MARKS.sub("", typed).translate(PLAIN_APOSTROPHES).split())
    if any(_is_the_whole_entry(text, form, question) for form in question.forms):
        return Marking(Spelt.RIGHT, question.word)
    readings = list(_readings(text, question))
    for article, attempt in readings:
        if _is_the_word(attempt, question):
            return _mark_the_details(article, attempt, question)
    attempts = [attempt for _, attempt in readings]
    for attempt in attempts:
        if question.has_clue and _fits_the_clue(question.played(attempt), question):
            return Marking(Spelt.OTHER_WORD, attempt)
    nearest = min(attempts, key=lambda attempt: _distance_in_length(attempt, question))
    is_a_slip = _is_a_slip(question.played(nearest), question)
    return Marking(Spelt.SLIP if is_a_slip else Spelt.GUESS, nearest)


def _bare(text: str) -> str:
    """Return the letters of a text, without case, accents or breaks."""
    return _without_accents(text).translate(STROKED_LETTERS)


def _forms_in(text: str, word: str) -> Iterator[Form]:
    """Yield each place where an entry spells the word, as "der See, die See" does twice."""
    parts = list(WORD.finditer(text))
    for first, last in combinations_with_replacement(parts, 2):
        written = text[first.start() : last.end()]
        if _bare(written) == _bare(word):
            before = frozenset(WORD.findall(text[: first.start()].lower()))
            yield Form(before & ARTICLES, written, text)


def _is_the_whole_entry(text: str, form: Form, question: Question) -> bool:
    typed, entry = ("".join(WORD.findall(each)) for each in (text, form.text))
    return question.exactly(typed) == question.exactly(entry)


def _readings(text: str, question: Question) -> Iterator[tuple[str, str]]:
    """Yield each way to read a text as an article, which may be empty, and an attempt."""
    yield "", text
    for gap in re.finditer("[ ']+", text):
        article, rest = text[: gap.end()].strip().lower(), text[gap.end() :]
        if article in LENIENT.openers and rest:
            yield article, rest
    if any(form.articles for form in question.forms):
        for article in ARTICLES:  # On-screen keys may have no space: lechâteau.
            rest = text[len(article) :]
            if text.lower().startswith(article) and _bare(rest) == _bare(question.word):
                yield article, rest


def _is_the_word(attempt: str, question: Question) -> bool:
    """Say whether an attempt has the word's letters, whatever its accents."""
    played = question.played(attempt)
    if played != question.word and question.is_listed(played):
        return False  # The list has both schon and schön.
    with_digraphs = (form.word.lower().translate(AS_DIGRAPHS) for form in question.forms)
    spellings = {question.word, *with_digraphs}
    return played == question.word or _bare(attempt) in map(_bare, spellings)


def _mark_the_details(article: str, attempt: str, question: Question) -> Marking:
    """Mark the accents and the article of an attempt that has the word's letters.

    An article may be left out, since the tiles do not ask for it. If the list gives none, any
    article will do.
    """
    given = set(WORD.findall(article))
    forms = [form for form in question.forms if given <= form.articles or not form.articles]
    if not forms:
        return Marking(Spelt.INEXACT, question.word, question.forms[0].text)
    if any(question.exactly(attempt) == question.exactly(form.word) for form in forms):
        return Marking(Spelt.RIGHT, question.word)
    return Marking(Spelt.INEXACT, question.word, forms[0].word)


def _fits_the_clue(other: str, question: Question) -> bool:
    """Say whether another word shares a meaning with this one, or an entry, as grey/gray does."""
    alternatives = (each for form in question.forms for each in form.text.split("/"))
    if len(other) > 1 and other in map(question.played, alternatives):
        return True
    return bool(_senses(question.gloss_of(other)) & _senses(question.gloss))


def _senses(gloss: Gloss) -> set[tuple[str, ...]]:
    """Return the meanings in a gloss. Commas part them only in a list of single words."""
    senses: set[tuple[str, ...]] = set()
    for sense in gloss.meaning.split(";"):
        parts = [_key_words(part) for part in re.split("[,/]", sense)]
        is_a_list = all(len(part) == 1 for part in parts)
        senses.update(parts if is_a_list else [_key_words(sense)])
    return senses - {()}


def _key_words(sense: str) -> tuple[str, ...]:
    """Return the words of a meaning, without the "to" or "the" that opens it."""
    words = WORD.findall(sense.lower())
    return tuple(words[1:] if len(words) > 1 and words[0] in ARTICLES else words)


def _distance_in_length(attempt: str, question: Question) -> int:
    return abs(len(question.played(attempt)) - len(question.word))


def _is_a_slip(played: str, question: Question) -> bool:
    """Say whether some letters were meant to be the word.

    With a clue, the pupil is trying to spell it, so half of its letters are enough to tell. Without
    one they may be probing, so it must be very near, and no word in its own right.
    """
    word = question.word
    if question.has_clue:
        return _letters_wrong(played, word) <= len(word) // 2
    is_near = len(word) >= SHORTEST_SLIP and _letters_wrong(played, word) <= SLIP_LETTERS
    return is_near and not question.is_a_word(played)


def _letters_wrong(attempt: str, word: str) -> int:
    """Count the letters that are missing, extra or changed. Two that are swapped count as one."""
    blocks = SequenceMatcher(None, attempt, word, autojunk=False).get_matching_blocks()
    return max(len(attempt), len(word)) - sum(block.size for block in blocks)
