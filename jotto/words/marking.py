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
from jotto.words.glosses import Gloss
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


class WrittenForm(NamedTuple):
    """One way in which an entry writes its word."""

    articles: frozenset[str]
    """The articles that stand before it, without their apostrophes."""
    word: str
    text: str
    """The whole entry."""


@dataclass(frozen=True)
class SpellingTask:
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
    def forms(self) -> list[WrittenForm]:
        spelling = self.gloss.spelling or self.word
        found: list[WrittenForm] = []
        for entry in self.gloss.written_out(self.word):
            # An entry such as "bueno/a" does not spell out the word buena.
            found += list(_forms_in(entry.text, self.word)) or _forms_in(spelling, self.word)
        return found or [WrittenForm(frozenset(), self.word, spelling)]

    @cached_property
    def played(self) -> Callable[[str], str]:
        """A function that gives the letters that the game would play for some text."""
        return speller(replace(self.alphabet.spelling, phrases=True), self.alphabet.symbols)

    def exactly(self, text: str) -> str:
        """Return the letters of a text with their accents. Few keyboards have a key for œ."""
        spelling = replace(self.alphabet.spelling, fold_accents=False, phrases=True)
        letters = speller(spelling, self.alphabet.symbols)(text)
        return letters.translate(str.maketrans(LIGATURES))


def mark_spelling(typed: str, task: SpellingTask) -> Marking:
    """Say what a pupil's text is, as an attempt at a word."""
    text = " ".join(SENTENCE_MARKS.sub("", typed).translate(PLAIN_APOSTROPHES).split())
    if any(_is_the_whole_entry(text, form, task) for form in task.forms):
        return Marking(Spelt.RIGHT, task.word)
    readings = list(_readings(text, task))
    for article, attempt in readings:
        if _is_the_word(attempt, task):
            return _mark_the_details(article, attempt, task)
    attempts = [attempt for _, attempt in readings]
    for attempt in attempts:
        if task.has_clue and _fits_the_clue(task.played(attempt), task):
            return Marking(Spelt.OTHER_WORD, attempt)
    nearest = min(attempts, key=lambda attempt: _distance_in_length(attempt, task))
    is_a_slip = _is_a_slip(task.played(nearest), task)
    return Marking(Spelt.SLIP if is_a_slip else Spelt.GUESS, nearest)


def _bare(text: str) -> str:
    """Return the letters of a text, without case, accents or breaks."""
    return _without_accents(text).translate(STROKED_LETTERS)


def _forms_in(text: str, word: str) -> Iterator[WrittenForm]:
    """Yield each place where an entry spells the word, as "der See, die See" does twice."""
    parts = list(WORD.finditer(text))
    for first, last in combinations_with_replacement(parts, 2):
        written = text[first.start() : last.end()]
        if _bare(written) == _bare(word):
            before = frozenset(WORD.findall(text[: first.start()].lower()))
            yield WrittenForm(before & ARTICLES, written, text)


def _is_the_whole_entry(text: str, form: WrittenForm, task: SpellingTask) -> bool:
    typed, entry = ("".join(WORD.findall(each)) for each in (text, form.text))
    return task.exactly(typed) == task.exactly(entry)


def _readings(text: str, task: SpellingTask) -> Iterator[tuple[str, str]]:
    """Yield each way to read a text as an article, which may be empty, and an attempt."""
    yield "", text
    for gap in re.finditer("[ ']+", text):
        article = text[: gap.end()].strip().lower()
        rest = text[gap.end() :]
        if article in LENIENT.openers and rest:
            yield article, rest
    if any(form.articles for form in task.forms):
        for article in ARTICLES:  # On-screen keys may have no space: lechâteau.
            rest = text[len(article) :]
            if text.lower().startswith(article) and _bare(rest) == _bare(task.word):
                yield article, rest


def _is_the_word(attempt: str, task: SpellingTask) -> bool:
    """Say whether an attempt has the word's letters, whatever its accents."""
    played = task.played(attempt)
    if played != task.word and task.is_listed(played):
        return False  # The list has both schon and schön.
    with_digraphs = (form.word.lower().translate(AS_DIGRAPHS) for form in task.forms)
    spellings = {task.word, *with_digraphs}
    return played == task.word or _bare(attempt) in map(_bare, spellings)


def _mark_the_details(article: str, attempt: str, task: SpellingTask) -> Marking:
    """Mark the accents and the article of an attempt that has the word's letters.

    An article may be left out, since the tiles do not ask for it. If the list gives none, any
    article will do.
    """
    given = set(WORD.findall(article))
    forms = [form for form in task.forms if given <= form.articles or not form.articles]
    if not forms:
        return Marking(Spelt.INEXACT, task.word, task.forms[0].text)
    if any(task.exactly(attempt) == task.exactly(form.word) for form in forms):
        return Marking(Spelt.RIGHT, task.word)
    return Marking(Spelt.INEXACT, task.word, forms[0].word)


def _fits_the_clue(other: str, task: SpellingTask) -> bool:
    """Say whether another word shares a meaning with this one, or an entry, as grey/gray does."""
    alternatives = (each for form in task.forms for each in form.text.split("/"))
    if len(other) > 1 and other in map(task.played, alternatives):
        return True
    return bool(_senses(task.gloss_of(other)) & _senses(task.gloss))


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


def _distance_in_length(attempt: str, task: SpellingTask) -> int:
    return abs(len(task.played(attempt)) - len(task.word))


def _is_a_slip(played: str, task: SpellingTask) -> bool:
    """Say whether some letters were meant to be the word.

    With a clue, the pupil is trying to spell it, so half of its letters are enough to tell. Without
    one they may be probing, so it must be very near, and no word in its own right.
    """
    word = task.word
    if task.has_clue:
        return _letters_wrong(played, word) <= len(word) // 2
    is_near = len(word) >= SHORTEST_SLIP and _letters_wrong(played, word) <= SLIP_LETTERS
    return is_near and not task.is_a_word(played)


def _letters_wrong(attempt: str, word: str) -> int:
    """Count the letters that are missing, extra or changed. Two that are swapped count as one."""
    blocks = SequenceMatcher(None, attempt, word, autojunk=False).get_matching_blocks()
    return max(len(attempt), len(word)) - sum(block.size for block in blocks)
