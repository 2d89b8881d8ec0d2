"""Dictionaries built from a language, a lexicon and a recipe."""

import subprocess
import sys

import pytest

from jotto import extras
from jotto.engine import InputError, Level, Spelling
from jotto.engine.alphabet import speller
from jotto.words.building.build import BuildPlan, build
from jotto.words.building.from_language import sort_lexicon
from jotto.words.building.recipe import language_recipe, load_recipe, parse_recipe
from jotto.words.contents import GuessOnlyReason
from jotto.words.importing.hunspell.dic import Lexeme
from jotto.words.importing.report import Report
from jotto.words.importing.table import ReadOptions
from jotto.words.languages import LANGUAGES, LATIN, find_language


@pytest.mark.slow
def test_french_from_one_command(jotto):
    built = jotto("dict", "build", "fr", "--lang", "fr")
    assert built.returncode == 0, built.stderr
    exported = jotto("dict", "export", "fr", "--length", 5)
    secrets = set(exported.stdout.split())
    assert len(secrets) >= 500
    assert {"foret", "table", "hotel", "chien"} <= secrets
    assert not {"merde", "paris", "marie", "ecole", "chats", "about"} & secrets
    assert "Robyn Speer" in exported.stderr
    game = jotto("play", "--dict", "fr", "--secret", "forêt", "--json", input="chats\nFORET\n")
    assert '"outcome": "solved", "guesses": 2' in game.stdout


def test_a_lexicon_decides_what_is_a_word(write):
    lexicon = write("rumah\nmakan\nkursi\nJakarta\nxqzvw\n")
    contents, report = build(
        BuildPlan(options=ReadOptions(language=LANGUAGES["id"]), lexicon=lexicon)
    )
    assert list(contents.words[5].secrets) == ["rumah", "kursi"]
    assert contents.words[5].others == {
        GuessOnlyReason.REPEATS: ["makan"],
        GuessOnlyReason.RARE: ["xqzvw"],
    }
    assert "not read through" in report.advice[0]


def test_a_lexicon_beside_own_words_adds_guesses(write):
    contents, _ = build(BuildPlan([write("tiger")], lexicon=write("zebra\ntiger", "more.txt")))
    assert (contents.words[5].secrets, list(contents.words[5])) == (
        {"tiger": Level.EASY},
        ["tiger", "zebra"],
    )


@pytest.mark.parametrize("code", ["cy", "la", "sw", "eo", "english", "", "../de"])
def test_an_unsupported_code_is_refused_with_the_supported_ones(code):
    with pytest.raises(InputError, match="de, el, en, en-GB, es"):
        find_language(code)


def test_a_language_is_found_by_its_code_however_written():
    assert find_language("PT_br").name == "Portuguese"
    with pytest.raises(InputError, match="Devanagari script"):
        find_language("hi")
    with pytest.raises(InputError, match="The code for German is de"):
        find_language("German")


def test_both_libraries_have_every_supported_language():
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES
    from wordfreq import available_languages

    assert {each.primary for each in LANGUAGES.values()} <= SUPPORTED_LANGUAGES & set(
        available_languages()
    )


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_language_has_a_block_list(code):
    language = LANGUAGES[code]
    names = {"bg": "хитлер", "el": "χιτλερ", "mk": "хитлер", "ru": "гитлер", "uk": "гітлер"}
    name = names.get(code, "whore" if language.primary == "en" else "hitler")
    recipe, spell = language_recipe(language), speller(language.spelling())
    found = sort_lexicon([Lexeme(name)], recipe, spell, language.letters, lambda _: 5, Report())
    assert found.others[name] is GuessOnlyReason.BLOCKED


@pytest.mark.parametrize(
    ("code", "fold", "typed", "word"),
    [
        ("de", None, "KA\u0308FIG", "käfig"),
        ("de", None, "Größe", "größe"),
        ("de", True, "Käfig", "kafig"),
        ("fr", None, "Forêt", "foret"),
        ("fr", False, "Forêt", "forêt"),
        ("es", None, "Añadió", "añadio"),
        ("ru", None, "Тёплый", "теплый"),
        ("tr", None, "KIZ", "kız"),
    ],
)
def test_accents_follow_the_language_unless_told(code, fold, typed, word):
    assert LANGUAGES[code].spelling(fold).normalise(typed) == word


def test_a_lexicon_is_sifted_and_what_is_skipped_is_counted():
    recipe = parse_recipe("""
        lengths = [4, 5]
        levels.easy = { zipf = 5, grade = 20 }
        extra = { hard = "vlog", guesses = "wifi" }
        not-secrets = { name = "mark", blocked = "darn *ick*" }
    """)
    zipf = {"about": 6, "après": 5.5, "house": 5.5, "plant": 3, "fjord": 2.7, "leger": 1}
    lexicon = [
        *map(Lexeme, ["plant", "house", "après", "fjord", "école", "mark", "trick", "oval", "cat"]),
        Lexeme("about", grade=35),
        Lexeme("darn", forms=["darns"]),
        Lexeme("hand", GuessOnlyReason.DOUBTFUL, forms=["hands", "handed", "hønd"]),
    ]
    report = Report()
    sifted = sort_lexicon(
        lexicon, recipe, speller(Spelling(True)), LATIN, lambda word: zipf.get(word, 0), report
    )
    assert [f"{word} {level}" for word, level in sifted.secrets.items()] == [
        *("about normal", "apres easy", "house easy", "plant normal", "fjord hard", "vlog hard")
    ]
    assert sifted.others == {
        **dict.fromkeys(["darn", "darns", "trick"], GuessOnlyReason.BLOCKED),
        **dict.fromkeys(["ecole", "wifi"], GuessOnlyReason.REPEATS),
        "mark": GuessOnlyReason.NAME,
        "oval": GuessOnlyReason.RARE,
        "hand": GuessOnlyReason.DOUBTFUL,
        "hands": GuessOnlyReason.INFLECTED,
    }
    assert report.skipped == {"of another length": 2, "not spelled in the alphabet": 1}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("lengths = [", "not TOML"),
        ("length = [5]", 'cannot have "length"'),
        ("lengths = [50]", "2 to 20"),
        ("levels.easy.zipf = 'high'", "must be numbers"),
        ("not-secrets.blocked = [1]", "must be words"),
    ],
)
def test_a_bad_recipe_is_explained(write, text, message):
    with pytest.raises(InputError, match=f"mine.toml.*{message}"):
        load_recipe(write(text, "mine.toml"))


def without_the_extra(*args):
    """The command, where the extra's packages cannot be imported."""
    code = (
        "import sys; sys.modules.update(dict.fromkeys(['wordfreq', 'simplemma', 'openpyxl']));"
        "from jotto.cli.main import main; main()"
    )
    command = [sys.executable, "-c", code, "dict", "build", "mine", *args]
    return subprocess.run(command, capture_output=True, text=True, encoding="utf-8")


@pytest.mark.slow
def test_only_languages_and_workbooks_need_the_extra(write):
    refused = without_the_extra("--lang", "de")
    assert refused.returncode == 1
    assert extras.install_command() in refused.stderr
    assert without_the_extra("--from", write("käfig;3\n".encode("cp1252"))).returncode == 0


def test_what_a_recipe_says_has_an_effect_or_is_named(write):
    recipe = write(
        '[extra]\neasy = "yeet"\n[not-secrets]\nblocked = "rumah, besar, qxzvw"', "id.toml"
    )
    options = ReadOptions(language=LANGUAGES["id"])
    contents, report = build(BuildPlan(options=options, recipe=recipe, lengths=frozenset([4, 5])))
    assert {"rumah", "besar"} <= set(contents.words[5].blocked)
    assert [warning.partition("recipe, ")[2] for warning in report.warnings] == [
        '"yeet" had no effect: a secret repeats no letter without --repeats.',
        '"qxzvw" had no effect: the dictionary has no such word.',
    ]
