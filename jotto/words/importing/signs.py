"""The signs that show in the result when a table has been misread, whatever the cause.

Each function looks at words and meanings that a reading gave, and none at the kind of file:

    In the result                                     It means
    a column of I, you, we beside one language        a grammar table
    no word is in the list's language                 a table of something else
    every other line is in another language           words and meanings take turns
    each phrase goes on in another language           it is a word and its meaning
    the meaning is in the language, and the word not  the row is the wrong way round
    a word has a letter that its language lacks       the wrong code page
    a "meaning" is a sentence with the word in it     an example
    a "meaning" begins as its word does               the word's plural or other forms

`judging` acts on them.
"""

import re
from collections.abc import Callable, Sequence

from jotto.engine.alphabet import speller
from jotto.extras import is_installed
from jotto.words.importing.grammars import grammar_of, terms
from jotto.words.importing.identification import CANDIDATES, fits, is_common, words_of
from jotto.words.languages import Language

Pair = tuple[str, str]
"""A word's cell and its meaning."""

FEWEST_PERSONS = 3
PERSONS = terms(
    "i you he she it we they ich du er sie es wir ihr je j' tu il elle on nous vous ils elles yo "
    "tú él ella usted ud nosotros nosotras vosotros vosotras ellos ellas ustedes uds io lui lei "
    "noi voi loro eu ele ela você nós vós eles elas vocês ik jij hij zij wij jullie u ja ty ona "
    "ono my wy oni one я ты он она оно мы вы они jag han hon vi ni de ben sen o biz siz onlar"
)


def lists_persons(cells: Sequence[str]) -> bool:
    """Say whether a column is nothing but the persons of a verb, such as I, he/she and we."""
    persons = {cell.lower() for cell in cells if _is_a_person(cell)}
    return len(persons) >= FEWEST_PERSONS and sum(map(_is_a_person, cells)) >= 0.75 * len(cells)


def _is_a_person(cell: str) -> bool:
    words = words_of(cell)
    return bool(words) and PERSONS.issuperset(words)


def has_no_word_of(language: Language, cells: Sequence[str]) -> bool:
    """Say whether the cells are plainly in some language, and have no common word of this one."""
    found = fits(cells)
    if not found.plain or found.plain.primary == language.primary:
        return False
    return found.rule_out(language) and found[language] < 0.15


FEWEST_LINES = 6


def takes_turns(lines: Sequence[str]) -> bool:
    """Say whether the odd lines are in one language, and the even lines in another."""
    if len(lines) < FEWEST_LINES:
        return False
    odd = fits(lines[0::2])
    even = fits(lines[1::2])
    if not (odd.plain and even.plain):
        return False
    return odd.rule_out(even.plain) and even.rule_out(odd.plain)


def changes_language(starts: Sequence[str], ends: Sequence[str], given: Language | None) -> bool:
    """Say whether some lines start in one language, and go on with no word of it."""
    start = fits(starts)
    end = fits(ends)
    language = given if given and start.suggest(given) else start.plain
    if not language:
        return False
    if end.plain:
        return end.rule_out(language)
    return len(ends) >= FEWEST_LINES and end[language] < start[language] / 4


FEWEST_REVERSED = 3
LEAST_REVERSED_SHARE = 0.04
CLEAR_LEAD = 1.0
"""On the Zipf scale, so that a word is used ten times as often in one language as in the other."""

Leaning = Callable[[str], float]
"""Gives how much likelier a text is in the list's language than in that of its meanings."""


def reversed_rows(pairs: Sequence[Pair], language: Language) -> list[int]:
    """Return the places of the rows that have the meaning first, if enough have to be sure of it.

    A deck often holds each card both ways round. The commonest words of the two languages show
    whether this one does. If so, word frequencies judge each row, where they are installed.
    """
    both = fits([cell for pair in pairs for cell in pair if cell])
    others = (each for each in CANDIDATES if each.primary != language.primary)
    other = max(others, key=both.__getitem__)
    plain = _reversed_by(_leaning_by_common_words(language, other), pairs)
    if len(plain) < max(FEWEST_REVERSED, LEAST_REVERSED_SHARE * len(pairs)):
        return []
    if not is_installed("wordfreq"):
        return plain
    return _reversed_by(_leaning_by_frequency(language, other), pairs)


def _reversed_by(leaning: Leaning, pairs: Sequence[Pair]) -> list[int]:
    return [
        place
        for place, (word, meaning) in enumerate(pairs)
        if meaning and leaning(meaning) - leaning(word) > CLEAR_LEAD and leaning(meaning) > 0
    ]


def _leaning_by_common_words(own: Language, other: Language) -> Leaning:
    def lead(word: str) -> float:
        return float(is_common(word, own)) - float(is_common(word, other))

    return lambda text: _mean(list(map(lead, words_of(text))))


def _leaning_by_frequency(own: Language, other: Language) -> Leaning:
    from wordfreq import zipf_frequency

    def lead(word: str) -> float:
        return zipf_frequency(word, own.primary) - zipf_frequency(word, other.primary)

    return lambda text: _mean(list(map(lead, words_of(text))))


def _mean(values: Sequence[float]) -> float:
    return sum(values) / len(values) if values else 0


def garbled_word(cells: Sequence[str], language: Language | None) -> str:
    """Return a word that shows the wrong code page, if many of those beyond ASCII do."""
    beyond_ascii = [cell for cell in cells if not cell.isascii()]
    garbled = [cell for cell in beyond_ascii if _is_garbled(cell, language)]
    return garbled[0] if len(garbled) > len(beyond_ascii) / 4 else ""


SYMBOL_IN_A_WORD = re.compile(r"[±¶¦¬¹³¼½¾§®©¤£¥](?=[^\W\d_]{2})")


def _is_garbled(cell: str, language: Language | None) -> bool:
    if SYMBOL_IN_A_WORD.search(cell):
        return True
    if not language:
        return False
    played = speller(language.spelling(), language.letters)("".join(words_of(cell)))
    return any(
        letter not in language.letters and not letter.isascii() and not _is_of_a_loan(letter)
        for letter in played
    )


def _is_of_a_loan(letter: str) -> bool:
    """Say whether it is an accent that any language borrows, as in café."""
    return letter in "éèêçï"


SHORTEST_STEM = 3
SHORTEST_EXAMPLE = 3


def is_example(cell: str, word: str) -> bool:
    """Say whether a cell is a sentence that uses the word, in any of its forms."""
    used = words_of(cell)
    if len(used) < SHORTEST_EXAMPLE or not (own := words_of(word)):
        return False
    longest = max(own, key=len)
    stem = longest[: max(SHORTEST_STEM, len(longest) - 2)]
    return any(each.startswith(stem) for each in used)


def is_sentence(cell: str) -> bool:
    return cell[:1].isupper() and cell.endswith((".", "!", "?")) and " " in cell


def is_a_form(cell: str, word: str) -> bool:
    """Say whether a cell begins as the word does, as its plural or its lemma would."""
    return cell.split()[-1][:2].lower() == word.split()[-1][:2].lower()


def has_an_article(cell: str, language: Language | None) -> bool:
    words = words_of(cell)
    return len(words) > 1 and words[0] in grammar_of(language).openers
