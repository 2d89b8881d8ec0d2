"""Remake wordlists/sources/verdicts by asking each language's spelling checker.

It needs the programs hunspell and voikkospell, and the dictionaries that NOTICE.md there names.
"""

import argparse
import textwrap

from spelling_checkers import Checker, real_words

from jotto.engine import JottoError
from jotto.engine.alphabet import speller
from jotto.words import languages
from jotto.words.building import lexicons
from jotto.words.contents import USUAL_LENGTHS
from jotto.words.languages import LANGUAGES, NAME, REFUSED, WORD, Language, Verdicts

COMMON = 5000
TOKENS = 60_000
SHORT = 6  # Most games have no more letters, so rarer tokens of this length are checked too.
NOTICE = (
    "Tokens from wordfreq, and what a spelling checker says of them. "
    "NOTICE.md names the checker. {}"
)


def main() -> None:
    codes = [code for code, language in LANGUAGES.items() if code == language.primary]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("codes", nargs="*", metavar="CODE", help="by default, every language")
    notice = textwrap.wrap(NOTICE.format(lexicons.WORDFREQ_CREDIT), 98, break_on_hyphens=False)
    for code in parser.parse_args().codes or codes:
        if code not in codes:
            parser.error(f"{code} is none of {', '.join(codes)}")
        try:
            found = _ask(LANGUAGES[code])
        except (JottoError, OSError) as error:
            parser.exit(2, f"{error}\n")
        languages.verdicts_file(LANGUAGES[code]).write_bytes(found.packed(notice))
        print(code, {name: len(words) for name, words in found._asdict().items()}, flush=True)


def _ask(language: Language) -> Verdicts:
    checker = Checker(language)
    tokens = lexicons.counted_tokens(language.code)
    spell = speller(language.spelling(), language.letters)
    tokens = tokens[:TOKENS] + [token for token in tokens[TOKENS:] if len(token) <= SHORT]
    if language.code == "en":  # SCOWL is its lexicon, and needs no help.
        return Verdicts(real_words(checker, tokens[:TOKENS])[:COMMON])
    real = real_words(checker, tokens)
    known = lexicons.load_lemmas(language, max(USUAL_LENGTHS) + 1)
    have = {spell(w) for lemma in known.ordinary() for w in (lemma, *known.forms.get(lemma, ()))}
    return Verdicts(
        common=real[:COMMON],
        lacking=sorted(word for word in real if spell(word) not in have),
        marks=textwrap.wrap(_marks(checker, lexicons.checked_spellings(language)), 100),
    )


def _marks(checker: Checker, spellings: list[str]) -> str:
    accepted = checker.accepted(spellings)
    # In German a word that needs a capital is a noun, and has a spelling of its own as one.
    refused = [] if checker.language.capital_nouns else sorted(set(spellings) - accepted)
    names = checker.accepted(list(map(checker.title, refused)))

    def mark(text: str) -> str:
        if text in accepted:
            return WORD
        return NAME if checker.title(text) in names else REFUSED

    return "".join(map(mark, spellings))


if __name__ == "__main__":
    main()
