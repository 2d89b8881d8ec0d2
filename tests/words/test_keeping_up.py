"""Checking a list and keeping it up: its table, a rebuild, a corrected meaning, and phrases."""

import csv
import io
import json
import shutil
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from tests.helpers import events, lines, only
from tests.words.importing.test_vocabulary import ENTRIES

WEEK = """Week,French,English
1,plaindre,to pity
1,se plaindre,to complain
1,la forêt,"=forest, wood"
1,pêche,peach
1,le péché,sin
2,la chauve-souris,bat
2,la pomme de terre,potato
2,le chat,cat
"""
RELEASES = Path(__file__).parents[1] / "fixtures" / "releases"


@pytest.fixture
def tool(jotto):
    def run(*args, **more):
        result = jotto("dict", *args, **more)
        assert result.returncode == 0, result.stderr
        return json.loads(result.stdout) if "--json" in args else result.stdout

    return run


@pytest.fixture
def week(tool, write):
    write(WEEK, "week.csv")
    return tool("build", "week", "--from", "week.csv", "--lang", "fr", "--repeats", "--phrases")


def entries(tool, word, name="week"):
    found = tool("check", word, "--dict", name, "--json")["entries"]
    return [(each["entry"], each["meaning"]) for each in found]


def table(tool, name="week"):
    return list(csv.DictReader(io.StringIO(tool("export", name, "--table"))))


def test_each_entry_keeps_its_meaning_from_the_file_to_the_screen(week, tool, jotto):
    assert entries(tool, "plaindre") == [("plaindre", "to pity"), ("se plaindre", "to complain")]
    assert entries(tool, "peche") == [("pêche", "peach"), ("le péché", "sin")]
    assert "--keep-accents" in week
    assert "le chat: cat" in week
    game = "--dict", "week", "-n", 8, "--secret", "plaindre"
    assert "plaindre: to pity\nse plaindre: to complain\n" in jotto(*game, input="plaindre").stdout
    assert len(events(jotto(*game, "--json", input="plaindre"))[-1]["entries"]) == 2


def test_a_table_is_read_back_to_the_same_words_and_can_be_edited(week, tool, write, jotto):
    rows = table(tool)
    assert {
        "word": "foret",
        "entry": "la forêt",
        "meaning": "'=forest, wood",
        "level": "easy",
    } in rows
    write(text := tool("export", "week", "--table"), "table.csv")
    tool("build", "again", "--from", "table.csv", "--lang", "fr")
    assert tool("diff", "week", "again", "--json") == {"added": [], "removed": [], "changed": []}
    assert table(tool, "again") == rows
    write(text.replace("bat,easy", "a bat,hard") + ",le chien,dog,\n", "table.csv")
    changes = tool("rebuild", "again", "--json")
    assert (changes["added"], changes["changed"][0]["to"]) == (["chien"], "hard")
    assert entries(tool, "chauve-souris", "again") == [("la chauve-souris", "a bat")]
    write(text.replace("chat,le chat", "chat,le chaton"), "table.csv")
    assert '"chat" is not in its entry' in jotto("dict", "rebuild", "again").stderr


@pytest.mark.slow
@pytest.mark.parametrize("code", [code for code in ENTRIES if code])
def test_any_entry_survives_the_table(tool, write, code):
    texts = (example.partition(" = ")[0] for example in ENTRIES[code].split(" | "))
    write("Word\tMeaning\n" + "".join(f"{text}\tsense {n}\n" for n, text in enumerate(texts)))
    tool("build", "one", "--from", "words.txt", "--lang", code, "--phrases", "--column", "1")
    write(tool("export", "one", "--table"), "table.csv")
    tool("build", "two", "--from", "table.csv", "--lang", code)
    assert table(tool, "two") == table(tool, "one")


@pytest.mark.slow
def test_a_rebuild_remembers_takes_new_options_and_says_what_changed(
    week, tool, write, tmp_path, jotto
):
    write(WEEK.replace("cat", "tomcat") + "2,le chien,dog\n", "week.csv")
    (elsewhere := tmp_path / "elsewhere").mkdir()
    said = tool("rebuild", "week", cwd=elsewhere)
    assert "1 added, 0 removed, 1 changed." in said
    assert "explained anew (1): chat" in said
    assert tool("rebuild", "week", "--where", "Week=1", "--json")["removed"][:2] == [
        "chat",
        "chien",
    ]
    assert tool("rebuild", "week", "--json")["added"] == []
    assert tool("rebuild", "week", "--where", "", "--no-phrases", "--json")["added"] == [
        "chat",
        "chien",
        "chauvesouris",
        "pommedeterre",
    ]
    before = table(tool)
    (tmp_path / "week.csv").unlink()
    failed = jotto("dict", "rebuild", "week")
    assert (failed.returncode, "no such file" in failed.stderr, table(tool)) == (2, True, before)


@pytest.mark.slow
def test_a_pack_carries_corrections_and_no_path(week, tool, tmp_path, jotto):
    tool("add", "se", "plaindre", "--meaning", "to moan", "--dict", "week")
    tool("add", "forêt", "--meaning", "forest", "--dict", "week")
    tool("add", "l'arc-en-ciel", "--meaning", "rainbow", "--secret", "--dict", "week")
    tool("rebuild", "week")
    tool("pack", "week", "week.jotto")
    with zipfile.ZipFile(tmp_path / "week.jotto") as pack:
        assert not any(tmp_path.name.encode() in pack.read(name) for name in pack.namelist())
    tool("install", "week.jotto", "--name", "theirs")
    for name in "week", "theirs":
        assert entries(tool, "plaindre", name) == [
            ("plaindre", "to pity"),
            ("se plaindre", "to moan"),
        ]
        assert entries(tool, "foret", name) == [("la forêt", "forest")]
        assert entries(tool, "arcenciel", name) == [("l'arc-en-ciel", "rainbow")]
        started = events(jotto("--dict", name, "-n", 9, "--json"))[0]
        assert started["breaks"] == "3-2-4"
    assert "--from FILE" in jotto("dict", "rebuild", "theirs").stderr
    tool("reset", "foret", "--dict", "week")
    assert entries(tool, "foret") == [("la forêt", "=forest, wood")]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["chat", "chien"], "one word at a time"), (["peche"], '"pêche" and "le péché"')],
)
def test_a_meaning_is_for_one_entry(tool, write, jotto, arguments, cause):
    tool("build", "week", "--from", write(WEEK), "--lang", "fr", "--repeats")
    refused = jotto("dict", "add", *arguments, "--meaning", "x", "--dict", "week")
    assert (refused.returncode, cause in refused.stderr) == (2, True)


def test_an_earlier_releases_dictionary_and_changes_can_be_kept_up(tool, home, write, jotto):
    shutil.copytree(RELEASES / "1.1.0" / "home", home)
    name = next(each["name"] for each in tool("list", "--json")[1:])
    changes = tool("show", "en", "--json")["changes"]
    tool("add", "float", "--meaning", "to stay up")
    assert tool("show", "en", "--json")["changes"] == changes
    assert entries(tool, "float", "en") == [("float", "to stay up")]
    with closing(sqlite3.connect(home / "word-changes.sqlite3")) as database:
        assert database.execute("PRAGMA user_version").fetchone() == (3,)
    assert "--from FILE" in jotto("dict", "rebuild", name).stderr
    write(tool("export", name, "--table"), "table.csv")
    assert tool("rebuild", name, "--from", "table.csv", "--json")["removed"] == []


@pytest.mark.parametrize("typed", ["chauve-souris", "Chauve souris", "chauvesouris"])
def test_a_phrase_shows_its_breaks_and_is_typed_either_way(week, jotto, typed):
    played = jotto("study", "week", "-n", 12, input=lines(typed, "pomme de terre", typed))
    assert "(6-6)" in played.stdout
    assert "The secret was chauve-souris." in played.stdout
    game = "--dict", "week", "-n", 12, "--secret", "pomme de terre", "--json"
    assert events(jotto(*game, input=typed))[0]["breaks"] == "5,2,5"
    assert only("end", events(jotto("resume", "--json", input="pomme-de-terre")))[0]["guesses"] == 2


@pytest.mark.slow
def test_a_sheet_shows_the_breaks(tool, write, jotto, tmp_path):
    write("ice cream\nsea horse\nwell-read\nmountain\nelephant\nsunshine\nhospital\n")
    tool("build", "zoo", "--from", "words.txt", "--phrases", "--repeats", "--base", "en")
    jotto("puzzle", "--dict", "zoo", "-n", 8, "--count", 7, "--seed", 1, "--sheet", "zoo.html")
    page = (tmp_path / "zoo.html").read_text("utf-8")
    assert "(3,5)" in page
    assert "ice cream" in page


@pytest.mark.parametrize(
    "command",
    [
        ["--dict"],
        ["study"],
        ["puzzle", "--count", "1", "--sheet", "x.html", "--dict"],
        ["dict", "pack"],
    ],
)
def test_whoever_gives_a_file_with_a_rude_word_is_warned(jotto, write, command):
    write("bitch\nhouse\nplant\nwater\ncloud\nstorm\n")
    after = ["x.jotto"] if "pack" in command else []
    assert "may offend" in jotto(*command, "words.txt", *after).stderr


def test_only_familiar_words_are_suggested(tool):
    assert not any(word in tool("check", "ipad") for word in ("ipid", "igad", "gpad"))
    assert "crane" in tool("check", "craen")
