"""The spelling checkers that jotto's languages are held against."""

import os
import subprocess
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

from jotto.engine import JottoError
from jotto.engine.alphabet import speller
from jotto.words.building.lexicons import spellings_of
from jotto.words.contents import USUAL_LENGTHS
from jotto.words.languages import Language

FOLDERS = [*filter(None, os.environ.get("DICPATH", "").split(os.pathsep)), "/usr/share/hunspell"]
# Where the name is not the code twice, as in de_DE. A word is right if any of them accepts it.
NAMES = {
    "ca": "ca_ES",
    "cs": "cs_CZ",
    "da": "da_DK",
    "el": "el_GR",
    "en": "en_US en_GB",
    "nb": "nb_NO",
    "pt": "pt_BR pt_PT",
    "sl": "sl_SI",
    "sv": "sv_SE",
    "uk": "uk_UA",
}


class Checker:
    """Hunspell, or Voikko for Finnish, which Hunspell cannot describe."""

    def __init__(self, language: Language) -> None:
        self.language = language
        code = language.code
        names = [] if code == "fi" else NAMES.get(code, f"{code}_{code.upper()}").split()
        self._dictionaries = list(map(_find, names))

    def accepted(self, words: Collection[str]) -> set[str]:
        if not self._dictionaries:
            lines = _run(["voikkospell", "-d", "fi"], words)
            return {line[3:] for line in lines if line.startswith("C: ")}
        commands = (["hunspell", "-G", "-i", "utf-8", "-d", path] for path in self._dictionaries)
        return {line for command in commands for line in _run(command, words)} & set(words)

    def title(self, word: str) -> str:
        return self.language.spelling().capital(word[0]) + word[1:]


def real_words(checker: Checker, tokens: Sequence[str]) -> list[str]:
    """Return the true spellings of those of wordfreq's tokens that are playable words."""
    language = checker.language
    spell = speller(language.spelling(), language.letters)
    letters = spell(language.letters)
    spellings = [
        [text for text in spellings_of(token, language) if len(spell(text)) in USUAL_LENGTHS]
        for token in tokens
        if token.isalpha() and not spell(token).strip(letters)
    ]
    accepted = checker.accepted([text for texts in spellings for text in texts])
    real: dict[str, str] = {}
    for text in (text for texts in spellings for text in texts if text in accepted):
        real.setdefault(spell(text), text)
    return list(real.values())


def _find(name: str) -> str:
    for folder in FOLDERS:
        if Path(folder, f"{name}.dic").exists():
            return str(Path(folder, name))
    raise JottoError(
        f"There is no {name}.dic in {' or '.join(FOLDERS)}. Install it, or set DICPATH."
    )


def _run(command: list[str], words: Iterable[str]) -> list[str]:
    done = subprocess.run(
        command,
        input="".join(f"{word}\n" for word in words),
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        env=os.environ | {"LC_ALL": "C.UTF-8"},
        check=True,
    )
    return done.stdout.splitlines()
