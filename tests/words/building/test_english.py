"""The bundled lists, and the script that builds them."""

import gzip
import hashlib
import re
import subprocess
import sys
from pathlib import Path

import pytest

from jotto.engine import Level, RulesError, repeats_a_symbol
from jotto.words.building.recipe import load_recipe
from jotto.words.editing import check
from jotto.words.near_spellings import near_spellings
from jotto.words.registry import open_dictionary

ROOT = Path(__file__).parents[3]
SOURCES = ROOT / "wordlists" / "sources"


@pytest.fixture
def english(home):
    return open_dictionary("en", home)


@pytest.mark.parametrize("length", range(3, 11))
def test_levels_nest_and_no_secret_repeats_a_letter(english, length):
    easy, normal, hard = (english.vocabulary(length, level) for level in Level)
    assert set(easy.secrets) < set(normal.secrets) < set(hard.secrets) < hard.guesses
    assert {*easy.secrets, *easy.familiar} == set(hard.secrets)
    assert not any(map(repeats_a_symbol, hard.secrets))
    assert english.words(length).counts() == english.manifest.counts[length]


def test_there_are_enough_five_letter_words(english):
    least = {"easy": 550, "normal": 1200, "hard": 1600, "guesses": 11000}
    assert all(english.words(5).counts()[name] >= count for name, count in least.items())
    assert english.vocabulary(5, Level.EASY).secrets[0] == "about"


@pytest.mark.parametrize(
    ("words", "statuses"),
    [
        ("focus chaos bring lens email vegan fjord nymph gloat", {"secret"}),
        ("hands leger hello colour color wifi maths app", {"guess"}),
        ("wrote oxen knives paler sought shone women kinda mike wright info", {"guess"}),
        ("kelly james", {"guess", "neither"}),
    ],
)
def test_known_words_have_their_expected_status(english, words, statuses):
    assert {check(english, word).status for word in words.split()} <= statuses


def test_no_secret_is_a_regular_form_of_another_word(english):
    secrets = {word for length in range(3, 11) for word in english.words(length).secrets}
    forms = {word + ending for word in secrets for ending in ("s", "es", "ed", "ing")}
    forms |= {word[:-1] + ending for word in secrets if word[-1] == "e" for ending in ("ed", "ing")}
    assert secrets & forms == {"moped", "thing", "wicked"}


def test_offensive_words_and_their_forms_can_be_guessed_but_are_never_offered(english):
    vocabulary = english.vocabulary(5, Level.HARD)
    assert {"bitch", "whore", "sluts", "shits", "raped"} <= vocabulary.blocked
    assert "whore" not in near_spellings("whorr", vocabulary)
    assert "spiced" not in english.vocabulary(6, Level.HARD).blocked


@pytest.mark.parametrize(
    ("typed", "first"), [("hosue", "house"), ("plamt", "plant"), ("hellp", "hello")]
)
def test_the_likeliest_near_spelling_comes_first(english, typed, first):
    vocabulary = english.vocabulary(5, Level.NORMAL)
    assert near_spellings(typed, vocabulary, english.common_words())[0] == first


def test_near_spellings_are_few_and_common_first(english):
    vocabulary = english.vocabulary(5, Level.NORMAL)
    assert near_spellings("zight", vocabulary) == ["right", "might", "night"]
    assert near_spellings("qqqqq", vocabulary) == []


def test_a_missing_length_names_those_that_work(english):
    with pytest.raises(RulesError, match=r"11 letters\. Use a length of 3 to 10"):
        english.vocabulary(11, Level.NORMAL)


def test_every_list_carries_the_credits_and_no_frequency(english):
    for path in english.path.glob("*-[0-9]*.txt"):
        notice, words = re.split(r"\n(?!#)", path.read_text("utf-8"), maxsplit=1)
        assert all(name in notice for name in ("Speer", "SUBTLEX", "Atkinson"))
        assert path.name.startswith("glosses") or not re.search(r"\d", words)
    assert "Advanced Cryptics" in (english.path / "SCOWL-COPYRIGHT.txt").read_text("utf-8")
    assert "freely available" in (english.path / "NOTICE.md").read_text("utf-8")


def test_the_recipe_does_not_contradict_itself():
    recipe = load_recipe(SOURCES / "en.toml")
    assert not recipe.secrets.keys() & {*recipe.not_secrets, *recipe.blocked}


def test_playing_imports_nothing_that_building_needs():
    code = (
        "import sys, pathlib, jotto.words.registry as w;"
        "w.open_dictionary('en', pathlib.Path('nowhere')).vocabulary(5, 'normal');"
        "print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "jotto.words.registry" in loaded
    assert not {"wordfreq", "rich", "jotto.words.importing", "jotto.words.building"} & set(loaded)


def script(name, *args):
    command = [sys.executable, ROOT / "scripts" / name, *map(str, args)]
    return subprocess.run(command, capture_output=True, text=True, encoding="utf-8")


@pytest.mark.slow
def test_the_script_takes_lengths_and_thresholds_and_reports_each_stage(tmp_path, english):
    built = script("build_wordlists.py", "--lengths", 4, "--zipf", "easy=6", "--output", tmp_path)
    assert re.search(r"\d can only be guessed \(inflected\)", built.stdout), built.stderr
    short = open_dictionary(str(tmp_path), tmp_path)
    assert list(short.manifest.counts) == [4]
    assert list(short.words(4).secrets) == list(english.words(4).secrets)
    assert len(short.words(4).at(Level.EASY)) < 100
    name = "guesses-4.txt"
    assert (tmp_path / name).read_bytes() == (english.path / name).read_bytes()


@pytest.mark.slow
def test_the_script_takes_word_files_and_notices_stale_lists(write, tmp_path):
    options = "--from", write("tiger\nzebra\n"), "--output", tmp_path / "out"
    assert script("build_wordlists.py", *options).returncode == 0
    assert script("build_wordlists.py", *options, "--check").returncode == 0
    write("zebra\ntiger\n")
    stale = script("build_wordlists.py", *options, "--check")
    assert (stale.returncode, "secrets-5.txt" in stale.stderr) == (1, True)
    assert "--output" in script("build_wordlists.py", *options[:2]).stderr


def test_the_extract_keeps_each_lower_case_word_at_its_lowest_grade(write, tmp_path):
    write("color\nParis\ndon't\n", "american-words.20")
    write("colour\ncolor\n", "british-words.10")
    write("zyzzyva\nzax\n", "english-words.95")
    write("mph\n", "english-abbreviations.10")
    options = "--scowl", tmp_path, "--copyright", write("notice"), "--output", tmp_path / "out"
    assert script("extract_scowl.py", *options).returncode == 0
    extract = gzip.decompress((tmp_path / "out" / "scowl.txt.gz").read_bytes())
    assert extract == b"[10 british]\ncolor\ncolour\n[20 american]\ncolor\n[95 english]\nzax\n"


def test_everyday_words_are_legal_and_slurs_are_never_offered(english):
    words = "bot gameplay mixtape nerf elven minotaur yoyos niner lede janky merch outro monday"
    assert {check(english, word).status for word in words.split()} == {"guess"}
    assert "popery" in english.vocabulary(6, Level.HARD).blocked


def test_every_secret_has_a_short_meaning_that_does_not_give_it_away(english):
    for length in range(3, 11):
        glosses = english.glosses(length)
        for word in english.words(length).secrets:
            assert 3 < len(glosses[word].meaning) <= 70
            assert word not in re.findall(r"\w+", glosses[word].meaning.lower())


def test_the_secrets_are_those_of_the_first_release(english):
    lines = (f"{w} {level}" for n in range(3, 11) for w, level in english.words(n).secrets.items())
    assert hashlib.sha256(" ".join(lines).encode()).hexdigest()[:16] == "c709f105360b368d"
