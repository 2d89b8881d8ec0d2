"""Any input gives a value or a clear error. JOTTO_FUZZ sets the number of inputs per parser."""

import gzip
import os
import random
import shutil
from pathlib import Path

import pytest

from jotto.engine import JottoError, Level, Rules, Spelling
from jotto.engine.alphabet import speller
from jotto.words.building.from_language import sort_lexicon
from jotto.words.building.recipe import load_recipe
from jotto.words.contents import Manifest, WordList
from jotto.words.importing.grammars import GRAMMARS
from jotto.words.importing.hunspell.dic import Lexeme
from jotto.words.importing.report import Report
from jotto.words.importing.trimming import is_letters, trimmed
from jotto.words.languages import LATIN
from jotto.words.registry import open_dictionary
from tests.words.importing import files
from tests.words.importing.test_reading import LISTS
from tests.words.importing.test_vocabulary import ENTRIES
from tests.words.test_registry import FORMAT_1

INPUTS = int(os.environ.get("JOTTO_FUZZ", "300"))
PIECES = [
    *(bytes([byte]) for byte in b"\0\n\r\t ,;|:=#\"'[]{}/<>.*-\\\x80\xe4\xff"),
    *map(
        str.encode, ["\x1b[2J", "[/bold]", "123²", "１２", "ß", "İ", "ς", "\u0308", "ﬁ", "学", "ŉ"]
    ),
    *(b"word", b"count", b"null", b"true", b"NaN", b"1e999", b"-1", b"9" * 5000, b"\\ud800"),
    *(
        b"[" * 2000,
        b"\xef\xbb\xbf",
        b"\xff\xfe",
        b"#separator:",
        b"#columns:",
        b"sep=",
        b"[]",
        b"{}",
    ),
]
ROWS = [["Word", "Meaning"], ["tiger", "a cat"], ["the zebra", "it has stripes"], ["camel", ""]]
RECIPE = b"""lengths = [4, 5]
[levels]
easy = { zipf = 3.5, grade = 20 }
[extra]
easy = "email"
guesses = "wifi"
[not-secrets]
name = "mark"
blocked = "darn *ick*"
"""


def mutated(data, chance):
    for _ in range(chance.choice([1, 1, 2, 3, 8])):
        start = chance.randint(0, len(data))
        end = start + chance.choice([0, 0, 1, 1, 3, 12])
        copied = data[chance.randint(0, len(data)) :][:20]
        insert = chance.choice([b"", copied, chance.randbytes(1), *chance.choices(PIECES, k=3)])
        data = data[:start] + insert + data[end:]
    return data


def fuzz(attempt):
    chance, refusals = random.Random(8), []
    for _ in range(INPUTS):
        try:
            attempt(chance)
        except JottoError as error:
            refusals.append(str(error))
    assert [message for message in refusals if not message.isprintable()] == []
    assert 0 < len(refusals) < INPUTS


def play(dictionary):
    """What opened can be played, and would be read back if it were saved."""
    assert all(map(str.isprintable, (*dictionary.remarks, dictionary.manifest.credit)))
    length = dictionary.default_length
    rules = Rules(dictionary.alphabet, length, vocabulary=dictionary.vocabulary(length, Level.HARD))
    secret = rules.draw(1)
    assert rules.read_guess(secret) == secret
    words = dictionary.words(length)
    assert WordList.parse(*words.texts(dictionary.manifest.credit)) == words
    assert Manifest.parse(dictionary.manifest.text()) == dictionary.manifest


@pytest.mark.slow
@pytest.mark.parametrize("is_json", [False, True], ids=["text", "json"])
def test_a_damaged_word_file_is_read_or_refused(write, home, is_json):
    samples = [text + "\n" for kind, text in LISTS.items() if kind.startswith("JSON") == is_json]

    def attempt(chance):
        text = chance.choice(samples).replace("camel", chance.choice(["camel", "käfig", "книга"]))
        encoding = chance.choice(["utf-8"] * 6 + ["utf-16", "cp1252", "cp1251"])
        data = mutated(text.encode(encoding, "replace"), chance)
        if chance.random() < 0.05:
            data = chance.choice(
                [gzip.compress(data), mutated(gzip.compress(data, mtime=0), chance)]
            )
        play(
            open_dictionary(
                str(write(data, chance.choice(["a.txt", "a.txt", "a.dic", "a.js"]))), home
            )
        )

    fuzz(attempt)


@pytest.mark.parametrize("kind", ["xlsx", "ods", "docx", "odt", "old apkg", "new apkg"])
@pytest.mark.slow
def test_a_damaged_zipped_file_is_read_or_refused(write, home, kind):
    original = files.TABLES[kind](ROWS)
    members = files.unzipped(original)
    targets = [name for name in members if not name.startswith(("doc", "_rels", "xl/theme"))]

    def attempt(chance):
        target = chance.choice([*targets, "the archive"])
        if target in members:
            data = files.zipped(members | {target: mutated(members[target], chance)})
        else:
            data = mutated(original, chance)
        play(open_dictionary(str(write(data)), home))

    fuzz(attempt)


@pytest.mark.slow
def test_a_damaged_old_workbook_is_read_or_refused(write, home):
    original = files.xls(Zoo=ROWS)

    def attempt(chance):
        data = bytearray(original)  # Its parts are found by their offsets, so it keeps its length.
        for _ in range(chance.choice([1, 3, 20])):
            data[chance.randrange(len(data))] = chance.choice([0, 1, 255, chance.randrange(256)])
        play(open_dictionary(str(write(bytes(data))), home))

    fuzz(attempt)


def test_any_entry_gives_only_words_of_letters():
    chance = random.Random(8)
    examples = [example for text in ENTRIES.values() for example in text.split(" | ")]
    for _ in range(10 * INPUTS):
        entry = mutated(chance.choice(examples).partition(" = ")[0].encode(), chance)
        words = trimmed(entry.decode(errors="ignore"), chance.choice([*GRAMMARS.values()])).words
        assert all(map(is_letters, words))


@pytest.mark.parametrize("names", ["manifest.json", "*-5.txt"])
def test_a_damaged_dictionary_folder_is_read_or_refused(tmp_path, home, names):
    place = shutil.copytree(FORMAT_1 / "dictionaries" / "tiere", tmp_path / "tiere")
    originals = [(path, path.read_bytes()) for path in sorted(Path(place).glob(names))]

    def attempt(chance):
        path, data = chance.choice(originals)
        path.write_bytes(mutated(data, chance))
        try:
            play(open_dictionary(str(place), home))
        finally:
            path.write_bytes(data)

    fuzz(attempt)


def test_a_damaged_recipe_is_used_or_refused(write):
    def attempt(chance):
        recipe = load_recipe(write(mutated(RECIPE, chance)))
        lexicon = [Lexeme("trick"), Lexeme("house", forms=["houses"])]
        sifted = sort_lexicon(
            lexicon, recipe, speller(Spelling(True)), LATIN, lambda _: 4, Report()
        )
        assert all(len(word) in recipe.lengths for word in (*sifted.secrets, *sifted.others))

    fuzz(attempt)
