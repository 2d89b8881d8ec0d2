"""Opening, changing, replacing and removing dictionaries."""

import json
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from itertools import islice, permutations
from pathlib import Path

import pytest

from jotto.engine import InputError, JottoError, Level, RulesError
from jotto.files import WORD_CHANGES
from jotto.words import folder, registry
from jotto.words.changes import Filing, load_changes
from jotto.words.editing import add, ban, check, reset
from jotto.words.registry import open_dictionary
from tests.helpers import change

FORMAT_1 = Path(__file__).parents[1] / "fixtures" / "format1" / "dictionary"


def secrets(dictionary, length=5, level=Level.NORMAL, **options):
    return " ".join(dictionary.vocabulary(length, level, **options).secrets)


def test_format_1_opens(tmp_path):
    """These files are never regenerated: every release has to read them."""
    home = shutil.copytree(FORMAT_1, tmp_path / "old")
    dictionary = open_dictionary("tiere", home)
    assert [secrets(dictionary, level=level, own_changes=False) for level in Level] == [
        "katze pferd",
        "katze vogel pferd",
        "katze vogel pferd käfer",
    ]
    vocabulary = dictionary.vocabulary(5, Level.NORMAL)
    assert vocabulary.secrets == ("katze", "pferd", "luchs")
    assert vocabulary.blocked == {"vogel", "köter"}
    assert {"hunde", "otter", "lemur"} < vocabulary.guesses
    assert vocabulary.credit == "Words chosen for this test."
    assert dictionary.alphabet.read("KA\u0308FER") == "käfer"
    assert check(dictionary, "hunde").reason == "inflected"


def test_a_word_file_or_a_folder_is_played_as_it_is(write, install, home):
    played = open_dictionary(str(write("Fox\nwolf\nbear\nr2d2\n")), home)
    assert (played.name, played.default_length, secrets(played, 4)) == ("words.txt", 4, "wolf bear")
    assert played.alphabet.describe() == "a-z"
    assert '"r2d2"' in played.remarks[-1]
    assert not home.exists()
    with pytest.raises(RulesError, match="a length of 3 or 4"):
        secrets(played)
    assert secrets(open_dictionary(str(install("tiger").path), home)) == "tiger"


def test_what_cannot_be_opened_is_explained(write, install, home, tmp_path):
    install("tiger")
    for name in "nothing", "", "x" * 5000, "a\0b":
        with pytest.raises(InputError, match="Use en or mine"):
            open_dictionary(name, home)
    with pytest.raises(InputError, match="no manifest"):
        open_dictionary(str(tmp_path), home)
    with pytest.raises(InputError, match=r"--column.*jotto dict build"):
        open_dictionary(str(write("dog,chien\ncat,chat\n")), home)


def test_a_small_list_in_another_script_gets_its_whole_alphabet(install):
    assert len(install("книга\nшкола\n").alphabet) == 33


def test_a_base_adds_guesses_with_their_block_list_and_notices(install, home):
    dictionary = install("Tiger\ncafé\n", base=open_dictionary("en", home))
    vocabulary = dictionary.vocabulary(5, Level.HARD)
    assert (vocabulary.secrets, secrets(dictionary, 4)) == (("tiger",), "cafe")
    assert "hello" in vocabulary.guesses
    assert "bitch" in vocabulary.blocked
    assert "Speer" in vocabulary.credit
    assert (dictionary.path / "SCOWL-COPYRIGHT.txt").is_file()


def test_easy_is_the_top_of_a_long_list_only_if_that_is_ranked(install):
    words = list(map("".join, islice(permutations("abcdefg", 5), 700)))
    ranked = install("\n".join(f"{word} {7 * count}" for count, word in enumerate(words)))
    assert secrets(ranked, level=Level.EASY).split() == words[:99:-1]
    assert len(secrets(ranked).split()) == 700
    assert secrets(install("\n".join(words)), level=Level.EASY).split() == words


def test_add_ban_and_reset(install):
    mine = install("tiger\nzebra\nsheep\n")
    change(add, mine, ["Llama, camel"], secret=False)
    change(add, mine, ["horse", "fox"], secret=True)
    change(ban, mine, ["tiger", "camel"])
    vocabulary = mine.vocabulary(5, Level.EASY)
    assert (vocabulary.secrets, vocabulary.blocked) == (("zebra", "horse"), {"tiger", "camel"})
    assert {"llama", "tiger", "camel"} < vocabulary.guesses
    assert (secrets(mine, 3), secrets(mine, own_changes=False)) == ("fox", "tiger zebra")
    words = ["zebra", "horse", "llama", "tiger", "sheep", "whale", "r2d2"]
    assert [f"{s.status} {s.reason}" for s in (check(mine, word) for word in words)] == [
        *("secret listed", "secret added", "guess added", "guess banned", "guess repeats"),
        *("neither unknown", "neither symbol"),
    ]
    change(reset, mine, ["TIGER", "horse", "llama"])
    assert secrets(mine) == "tiger zebra"
    assert "llama" not in mine.vocabulary(5, Level.EASY).guesses


def test_adding_a_secret_lifts_a_ban(install):
    mine = install("tiger\n")
    change(ban, mine, ["tiger"])
    with pytest.raises(RulesError, match="jotto dict reset"):
        secrets(mine)
    change(add, mine, ["tiger"], secret=True)
    assert secrets(mine) == "tiger"


@pytest.mark.parametrize("bad", ["käfig", "x", "a'); DROP TABLE changes;--"])
def test_one_bad_word_changes_nothing(install, home, bad):
    with pytest.raises(InputError):
        change(add, install("tiger"), ["camel", bad], secret=True)
    assert not load_changes(Filing("mine"), home).added


def test_changes_outlive_a_rebuild(install, home):
    before = install("forêt\nécole\nécran\n")
    change(add, before, ["métro", "école"], secret=True)
    change(ban, before, ["forêt"])
    after = install("forêt\nécran\n", fold_accents=True)
    assert secrets(after) == "ecran metro"
    change(reset, after, ["foret"])
    change(ban, after, ["ecran"])
    assert secrets(after) == "foret metro"
    assert not load_changes(Filing("en"), home).added


def test_changes_made_at_once_are_all_kept(home):
    english, words = open_dictionary("en", home), [f"zz{letter}" for letter in "abcdefgh"]
    with ThreadPoolExecutor(len(words)) as pool:
        list(pool.map(lambda word: change(add, english, [word], secret=False), words))
    assert load_changes(Filing("en"), home).added == set(words)


def test_changes_that_are_newer_or_damaged_are_left_alone(install, home):
    change(ban, install("tiger"), ["tiger"])
    with closing(sqlite3.connect(home / WORD_CHANGES)) as database:
        database.execute("PRAGMA user_version = 4")
    with pytest.raises(JottoError, match="Upgrade"):
        load_changes(Filing("mine"), home)
    (home / WORD_CHANGES).write_text("no database")
    with pytest.raises(JottoError, match="move it away"):
        load_changes(Filing("mine"), home)
    assert (home / WORD_CHANGES).read_text() == "no database"


@pytest.mark.parametrize(
    "name",
    ["../x", "a/b", "a\\b", "/x", "C:x", ".", "", "a.b", "-x", "x" * 41, "\x1b[2J", "EN"],
)
def test_unsafe_names_are_refused(name, home):
    with pytest.raises(InputError) as refusal:
        registry.place_for(name, home)
    assert str(refusal.value).isprintable()


@pytest.mark.parametrize("name", ["con", "NUL", "Com1", "lpt²"])
def test_names_that_windows_reserves_are_refused(name, home):
    with pytest.raises(InputError, match="Windows"):
        registry.place_for(name, home)


def test_names_ignore_case_and_composition(install, home):
    install("tiger", name="Wo\u0308rter")
    assert registry.names(home) == ["en", "wörter"]
    assert secrets(open_dictionary("WÖRTER", home)) == "tiger"


def test_other_peoples_files_are_never_deleted(install, home):
    place = install("tiger").path
    (place / "notes.txt").write_text("mine")
    with pytest.raises(InputError, match=r"notes\.txt"):
        install("zebra")
    assert folder.remove(place) == [place / "notes.txt"]
    (place / "manifest.json").write_text('{"name": "a web page"}')
    with pytest.raises(InputError, match="did not build"):
        folder.remove(place)
    assert len(list(place.iterdir())) == 2


def test_a_link_is_not_followed_by_remove(install):
    place = install("tiger").path
    with suppress(OSError):
        place.with_name("link").symlink_to(place)
    if not place.with_name("link").is_symlink():
        pytest.skip("Windows lets only some users make links")
    with pytest.raises(InputError, match="did not build"):
        folder.remove(place.with_name("link"))
    assert folder.locate(place)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("manifest.json", "{", "damaged"),
        ("manifest.json", "[" * 100_000, "nested too deeply"),
        ("manifest.json", json.dumps({"format": 5}), "Upgrade jotto"),
        ("secrets-5.txt", "tiger\n", "not a word and its level"),
        ("secrets-5.txt", "sheep easy\n", "repeats a letter"),
        ("guesses-5.txt", "[rare]\nti\x1ber\n", r"ti\\x1ber"),
        ("guesses-5.txt", "zebra\n", "no heading"),
    ],
    ids=lambda value: value[:20],
)
def test_a_damaged_dictionary_is_explained_and_can_be_rebuilt(install, home, name, text, message):
    (install("tiger").path / name).write_text(text)
    with pytest.raises(JottoError, match=message):
        secrets(open_dictionary("mine", home))
    assert secrets(install("zebra")) == "zebra"


def test_changes_that_the_first_release_filed_under_a_files_name_still_apply(write, home):
    home.mkdir()
    shutil.copy(FORMAT_1 / WORD_CHANGES, home)
    with closing(sqlite3.connect(home / WORD_CHANGES)) as database, database:
        database.execute("INSERT INTO changes VALUES ('words.txt', 'tiger', 'banned')")
    played = open_dictionary(str(write("tiger\nzebra\n")), home)
    assert secrets(played) == "zebra"
    change(reset, played, ["tiger"])
    assert secrets(played) == "tiger zebra"
