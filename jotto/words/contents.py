"""Everything in a dictionary, and the files that hold it in a folder or a pack."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from jotto.engine import Level, repeats_a_symbol
from jotto.engine.phrases import counted, quote
from jotto.words.glosses import Gloss, gloss_lines, parse_glosses
from jotto.words.lists import GuessOnlyReason, WordList, credited, file_names
from jotto.words.manifest import FORMAT, MANIFEST, Manifest

LISTS = re.compile(r"(secrets|guesses|glosses)-\d+\.txt")
NOTICES = re.compile(r"NOTICE\.md|[A-Z]{1,40}-COPYRIGHT\.txt")


@dataclass(frozen=True)
class Contents:
    """Everything that goes into a dictionary's folder."""

    manifest: Manifest
    words: Mapping[int, WordList]
    glosses: Mapping[str, Gloss] = field(default_factory=dict)
    notices: Mapping[str, str] = field(default_factory=dict)

    def reasons(self) -> Counter[GuessOnlyReason]:
        """How many words are only guesses, for each reason."""
        lists = [words.others for words in self.words.values()]
        return +Counter(
            {why: sum(len(others.get(why, ())) for others in lists) for why in GuessOnlyReason}
        )

    def flattened(self) -> tuple[dict[str, Level], dict[str, GuessOnlyReason]]:
        """The reverse of `by_length`."""
        lists = self.words.values()
        return (
            {word: level for words in lists for word, level in words.secrets.items()},
            {word: why for words in lists for why, some in words.others.items() for word in some},
        )

    def with_words(self, words: Mapping[int, WordList]) -> Self:
        counts = {length: some.counts() for length, some in words.items()}
        manifest = replace(self.manifest, counts=counts, format=FORMAT)
        return replace(self, manifest=manifest, words=words)

    def glosses_of(self, length: int) -> dict[str, Gloss]:
        return {word: gloss for word, gloss in self.glosses.items() if len(word) == length}

    def files(self) -> Iterator[tuple[str, bytes]]:
        for length, words in self.words.items():
            texts = words.texts(self.manifest.credit)
            yield from zip(file_names(length), map(str.encode, texts), strict=True)
            if glosses := gloss_lines(self.glosses_of(length)):
                yield gloss_file(length), credited(glosses, self.manifest.credit).encode()
        for name, text in {**self.notices, MANIFEST: self.manifest.text()}.items():
            yield name, text.encode()


def gloss_file(length: int) -> str:
    return f"glosses-{length}.txt"


def parse_contents(files: Mapping[str, str]) -> Contents:
    """The reverse of `Contents.files`. A ValueError says what is wrong."""

    def text(name: str) -> str:
        if name not in files:
            raise ValueError(f"{name} is missing")
        return files[name]

    manifest = Manifest.parse(text(MANIFEST))
    lengths = manifest.counts
    words = {
        n: parse_words(*map(text, file_names(n)), manifest=manifest, length=n) for n in lengths
    }
    glosses = parse_glosses("\n".join(files.get(gloss_file(n), "") for n in lengths))
    notices = {name: text for name, text in files.items() if NOTICES.fullmatch(name)}
    return Contents(manifest, {}, glosses, notices).with_words(words)


def parse_words(*texts: str, manifest: Manifest, length: int) -> WordList:
    words = WordList.parse(*texts)
    every, letters = list(words), manifest.alphabet.symbols
    if set(map(len, every)) - {length} or "".join(every).strip(letters):
        misfit = next(word for word in every if len(word) != length or word.strip(letters))
        raise ValueError(f"{quote(misfit)} is not {counted(length, 'letter')} of its alphabet")
    for word in () if manifest.repeats else filter(repeats_a_symbol, words.secrets):
        raise ValueError(f"the secret {quote(word)} repeats a letter")
    return words
