"""A language's words: its lexicon says what is a word, and its recipe which are secrets."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from jotto.words import folder, verdicts
from jotto.words.building import frequencies, lemmas, scowl
from jotto.words.building.meanings import load_meanings
from jotto.words.building.recipe import Recipe
from jotto.words.building.selection import Lexeme, Selection, Source
from jotto.words.building.sorting import sort_lexicon
from jotto.words.glosses import Gloss
from jotto.words.languages import Language
from jotto.words.report import Report
from jotto.words.speller import Speller

CHECKER = Source(
    "a spelling checker (verdicts)", credit="Checked with the spelling dictionary in NOTICE.md."
)


def from_language(
    language: Language,
    recipe: Recipe,
    spell: Speller,
    report: Report,
    own_lexicon: tuple[Source, Sequence[Lexeme]] | None = None,
) -> Selection:
    notices = folder.read_notices(folder.SOURCES)
    lexicon: Iterable[Lexeme]
    if language.primary == "en" and not own_lexicon:
        zipf = frequencies.zipf_scale("en")
        sources, lexicon = [scowl.SOURCE], scowl.lexicon(british=language.code == "en-GB")
    else:
        # First, so that simplemma has given its memory back before wordfreq asks for any.
        known = lemmas.load_lemmas(language, max(recipe.lengths))
        zipf = frequencies.zipf_scale(language.primary)
        checked, english = verdicts.load_verdicts(language), frequencies.zipf_scale("en")
        sources = [lemmas.source(), CHECKER]
        lexicon = lemmas.LemmaLexicon(known, checked, zipf, english)
        if own_lexicon:
            sources, lexicon = [own_lexicon[0]], lexicon.annotated(own_lexicon[1])
        del notices[scowl.COPYRIGHT]
    selection = sort_lexicon(lexicon, recipe, spell, spell(language.letters), zipf, report)
    return replace(
        selection,
        glosses=_with_meanings(selection, load_meanings(language)),
        sources=(*sources, frequencies.source()),
        notices=notices,
    )


def _with_meanings(selection: Selection, meanings: Mapping[str, str]) -> dict[str, Gloss]:
    glosses = dict(selection.glosses)
    for word in meanings.keys() & selection.secrets.keys():
        glosses[word] = glosses.get(word, Gloss())._replace(meaning=meanings[word])
    return glosses
