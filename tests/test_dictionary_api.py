"""Dictionaries from Python."""

import re
import runpy
from contextlib import chdir
from pathlib import Path

import pytest

import jotto as api
from jotto import InputError, build_dictionary, open_dictionary, preset
from jotto.api.keywords import in_keywords
from tests.words.importing.files import workbook

ROOT = Path(__file__).parents[1]
SEA = [("whale", "it spouts"), ("shell", "a case"), ("sea lion", "a seal")]


@pytest.fixture(autouse=True)
def in_its_own_folder(tmp_path):
    with chdir(tmp_path):
        yield


def run_example(name):
    runpy.run_path(str(ROOT / "docs" / "examples" / name), run_name="__main__")


def test_the_example_of_a_themed_dictionary(capsys):
    run_example("themed.py")
    assert "sea lion" in capsys.readouterr().out
    assert preset(dictionary="seaside").accepts("crane")


@pytest.mark.slow
def test_the_example_of_another_threshold():
    run_example("threshold.py")
    easy = open_dictionary("simple-english").secrets(5, "easy")
    assert set(easy) < set(open_dictionary("en").secrets(5, "easy"))


@pytest.mark.slow
def test_the_example_of_a_class_list(capsys):
    rows = [["Unit", "French", "English"], [1, "le chat", "cat"], [2, "le jardain", "garden"]]
    Path("course.xlsx").write_bytes(workbook(Words=[*rows, [2, "la pomme de terre", "potato"]]))
    run_example("class_list.py")
    assert "jardin" in capsys.readouterr().out
    texts = [each.text for each in open_dictionary("unit2.jotto").entries()]
    assert texts == ["le jardain", "la pomme de terre"]


def test_a_build_writes_nothing_and_gives_its_entries(home, tmp_path):
    sea = build_dictionary([*SEA, "r2d2"], base="en")
    assert sea.entries() == [
        ("whale", "whale", "it spouts", "easy"),
        ("shell", "shell", "a case", None),
        ("sealion", "sea lion", "a seal", None),
    ]
    assert (sea.secrets(), sea.secrets(length=4), sea.language) == (["whale"], [], "en")
    assert "crane" in sea.guesses(5)
    assert [(each.entry, each.reason) for each in sea.skipped] == [("r2d2", "not only letters")]
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("source", [dict(SEA), iter(SEA), [list(pair) for pair in SEA]])
def test_rows_can_come_in_any_collection(source):
    assert build_dictionary(source).entries() == build_dictionary(SEA).entries()


def test_a_script_and_the_command_build_the_same_files(jotto, home):
    Path("w.csv").write_text(
        "Unit,Word,Meaning\n1,plant,it grows\n2,sheep,it bleats\n2,cat,a pet\n"
    )
    jotto("dict", "build", "one", "--from", "w.csv", "--where", "Unit=2", "--lengths", "3,5")
    saved = build_dictionary("w.csv", where={"Unit": 2}, lengths=[3, 5]).save("two")

    def files(folder):
        return {path.name: path.read_bytes() for path in folder.iterdir()}

    assert files(saved) == files(home / "dictionaries" / "one")
    assert "0 added, 0 removed" in jotto("dict", "rebuild", "two").stdout


def test_a_change_makes_a_copy_and_is_saved_with_it(home):
    sea = build_dictionary(SEA)
    changed = sea.with_added({"squid": "it has ink"}, secret=True).with_banned(["whale"])
    assert (sea.secrets(), changed.secrets()) == (["whale"], ["squid"])
    assert sea.compare(changed) == (["squid"], [], {"whale": ("easy", "guess")}, [])
    assert changed.with_added(["zorbs"]).check("zorbs").status == "guess"
    for path in changed.save("sea"), changed.pack("sea.jotto"):
        assert open_dictionary(path).entries() == changed.entries()
    assert not home.exists()


def test_an_opened_dictionary_has_the_players_changes_and_a_copy_leaves_them_alone(jotto):
    jotto("dict", "ban", "crypt")
    english = open_dictionary("en")
    assert english.check("crypt").reason == "banned"
    english.with_banned(["float"])
    assert open_dictionary("en").check("float").status == "secret"


def test_an_opened_dictionary_does_not_change_with_its_folder():
    old = open_dictionary(build_dictionary(["cat"]).save("pets"))
    build_dictionary(["dog"]).save("pets", force=True)
    assert old.compare(open_dictionary("pets"))[:2] == (["dog"], ["cat"])


def test_a_built_dictionary_is_a_base_and_a_game():
    pets = build_dictionary(["horse"], base=build_dictionary(["zebra", "tiger"]))
    rules = preset("word", dictionary=pets, limit=3)
    assert (rules.draw(), rules.accepts("zebra"), rules.limit) == ("horse", True, 3)


def test_an_audit_takes_words_to_check():
    found = build_dictionary(["plant", "freind"], lang="en").audit(["plant", "cloud"])
    assert (found.missing, found.typos) == (["cloud"], {"freind": "friend"})


def test_nothing_is_replaced_without_force_and_a_source_never_is():
    Path("w.txt").write_text("cat\n")
    words = build_dictionary("w.txt")
    for write in words.save, words.pack:
        write(write.__name__)
        with pytest.raises(InputError, match="force=True"):
            write(write.__name__)
        write(write.__name__, force=True)
    with pytest.raises(InputError, match="is read by"):
        words.pack("w.txt", force=True)
    with pytest.raises(InputError, match="did not write"):
        words.save(".", force=True)
    assert Path("w.txt").read_text() == "cat\n"


@pytest.mark.parametrize(
    ("call", "said"),
    [
        (
            lambda: build_dictionary("both.csv"),
            'as in column=1, or take them all with column="all"',
        ),
        (lambda: build_dictionary("both.csv", column="Dutch"), "Give column="),
        (lambda: build_dictionary("both.csv", where={"Unit": 1}), "Give where="),
        (lambda: build_dictionary("both.csv", text=True, column=1), "text=True"),
        (lambda: build_dictionary("both.csv", encoding="klingon"), 'encoding="iso8859-2"'),
        (lambda: build_dictionary("both.csv", zipf={"easy": 4}), "lexicon="),
        (lambda: build_dictionary(), "lang="),
        (lambda: build_dictionary(lang="xx"), "as a source"),
        (lambda: open_dictionary("both.csv"), "column=1"),
        (lambda: open_dictionary("en").with_added(["sheep"], secret=True), "secret=True"),
        (lambda: build_dictionary(5), "a source must be"),
        (lambda: build_dictionary([("a", "b", "c")]), "pairs of a word and its meaning"),
        (lambda: build_dictionary(["cat"], where="Unit=2"), "where must be a mapping"),
        (lambda: build_dictionary(["cat"], repeats="no"), "repeats must be"),
        (lambda: build_dictionary(["cat"]).with_added("dog"), "words must be a collection"),
        (lambda: build_dictionary(["cat"]).secrets(level="odd"), "easy, normal or hard"),
    ],
)
def test_an_error_names_keywords_and_no_option(call, said):
    Path("both.csv").write_text("English,French\ndog,chien\nhouse,maison\n")
    with pytest.raises(InputError) as refusal:
        call()
    assert said in str(refusal.value)
    assert not re.search(r"--\w", str(refusal.value))


def test_a_users_own_text_is_not_reworded():
    assert in_keywords('it has no column "--text".') == 'it has no column "--text".'


def test_every_public_name_is_there_and_in_the_manual():
    manual = (ROOT / "docs" / "api.md").read_text("utf-8")
    assert [name for name in api.__all__ if f"`{name}" not in manual] == []
    assert all(getattr(api, name) for name in api.__all__)


def test_a_note_about_building_a_language_names_no_command():
    notes = " ".join(build_dictionary(["chien", "jardin"], lang="fr").notes)
    assert 'lang="fr"' in notes
    assert "jotto dict" not in notes
