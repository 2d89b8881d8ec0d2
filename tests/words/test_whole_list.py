"""A list keeps every entry, and the build, the table and a game all say the same of it."""

import csv
import io
import json
import os
import shutil
import subprocess
import time
from pathlib import Path

import pytest

from jotto.cli.launch import library
from jotto.live.rounds import Terms, plan_rounds
from jotto.modes import Mode, Options
from jotto.words.glosses import parse_glosses
from tests.helpers import COMMAND, events, lines, only

RELEASES = Path(__file__).parents[1] / "fixtures" / "releases"
WEEK = """Unit,Word,Meaning
1,plant,it grows
1,school,a place to learn
2,sea lion,a seal
2,well-read,knowing many books
2,cloud,it rains
"""
EVERY_WORD = {"plant", "school", "sealion", "wellread", "cloud"}


@pytest.fixture
def tool(jotto):
    def run(*args):
        result = jotto("dict", *args)
        assert result.returncode == 0, result.stderr
        return json.loads(result.stdout) if "--json" in args else result.stdout

    return run


@pytest.fixture
def week(tool, write):
    write(WEEK, "week.csv")
    return tool("build", "week", "--from", "week.csv")


@pytest.fixture
def meanings(tool, jotto):
    """A list's meanings by its table, once a pack of it has been seen to have the same."""

    def of(name="week"):
        table = tool("export", name, "--table", "--json")
        tool("pack", name, "copy.jotto", "--force")
        assert tool("export", "copy.jotto", "--table", "--json") == table
        return {row["word"]: row["meaning"] for row in table}

    return of


def studied(jotto, name):
    return {
        each["word"] for each in json.loads(jotto("study", name, "--progress", "--json").stdout)
    }


def said_by_a_game(jotto, word):
    return events(jotto("--dict", "week", "--secret", word, "--json", input=word))[-1]["meaning"]


def test_study_a_sheet_a_room_a_pack_and_the_table_have_every_entry(week, jotto, meanings):
    assert "Kept 5 entries, each with a meaning." in week
    assert meanings().keys() == EVERY_WORD
    for name in "week", "copy.jotto", "week.csv":
        assert studied(jotto, name) == EVERY_WORD
        sheet = jotto("puzzle", "--dict", name, "--all", "--sheet", "s.html", "--force", "--json")
        assert events(sheet)[0]["puzzles"] == 5
    room = plan_rounds(library(), Mode.WORD, Options(dictionary="week"), Terms(whole_list=True))
    assert set(room.secrets) == EVERY_WORD


@pytest.mark.parametrize(
    ("options", "drawn"),
    [
        ([], "plant cloud"),
        (["--repeats"], "plant cloud school"),
        (["--phrases"], "plant cloud sealion"),
        (["--repeats", "--phrases"], "plant cloud school sealion wellread"),
    ],
)
def test_the_options_decide_only_what_an_ordinary_game_draws(tool, write, jotto, options, drawn):
    tool("build", "week", "--from", write(WEEK), *options)
    assert tool("export", "week").split() == drawn.split()
    assert studied(jotto, "week") == EVERY_WORD


def test_a_phrase_is_studied_with_its_breaks(week, jotto):
    told = events(jotto("study", "week", "-n", 8, "--json", input=lines("well-read")))
    assert told[0]["breaks"] == "4-4"
    assert only("end", told)[0]["outcome"] == "solved"


@pytest.mark.parametrize("text", ["any one\nanyone\n", "anyone\nany one\n"])
def test_a_word_that_has_the_letters_of_a_phrase_keeps_its_own_spelling(tool, write, text):
    tool("build", "x", "--from", write(text), "--repeats", "--column", "1")
    rows = tool("export", "x", "--table", "--json")
    assert [(row["entry"], row["level"]) for row in rows] == [
        ("anyone", "easy"),
        ("any one", "easy"),
    ]


def test_a_list_that_no_ordinary_game_can_play_is_still_studied(tool, write, jotto):
    tool("build", "hard", "--from", write("necessary\naccommodate\n"))
    tool("pack", "hard", "hard.jotto")
    assert studied(jotto, "hard.jotto") == {"necessary", "accommodate"}
    refused = jotto("--dict", "hard")
    assert (refused.returncode, "jotto study" in refused.stderr) == (2, True)


@pytest.mark.slow
def test_banned_and_screened_words_and_those_of_a_base_are_no_entries(tool, write, jotto):
    tool("build", "x", "--from", write("sheep\ncock\ngoose\nhorse\n"), "--base", "en")
    assert studied(jotto, "x") == {"sheep", "cock", "goose", "horse"}
    tool("rebuild", "x", "--screen")
    tool("ban", "goose", "--dict", "x")
    assert studied(jotto, "x") == {"sheep", "horse"}


def test_an_added_entry_may_repeat_a_letter_or_be_a_phrase(tool, write, jotto, meanings):
    tool("build", "x", "--from", write("plant\ncloud\n"))
    tool("add", "sheep", "--secret", "--dict", "x")
    tool("add", "sea lion", "--secret", "--meaning", "a seal", "--dict", "x")
    assert meanings("x").keys() == studied(jotto, "x") == {"plant", "cloud", "sheep", "sealion"}
    assert tool("export", "x").split() == tool("export", "copy.jotto").split() == ["plant", "cloud"]
    assert events(jotto("study", "x", "-n", 7, "--json"))[0]["breaks"] == "3,4"


def test_a_list_and_a_pack_from_an_earlier_release_gain_the_entries_that_they_hold(jotto, home):
    shutil.copytree(RELEASES / "1.2.0" / "home", home)
    for name in "farm", RELEASES / "1.2.0" / "farm.jotto":
        assert studied(jotto, name) == {"horse", "sheep", "goose"}


@pytest.mark.slow
def test_a_meaning_holds_until_the_file_gives_a_new_one(week, tool, write, jotto, meanings):
    tool("add", "plant", "--meaning", "a factory", "--dict", "week")
    assert "plant: a factory" in tool("rebuild", "week")
    assert meanings()["plant"] == said_by_a_game(jotto, "plant") == "a factory"

    write(WEEK.replace("it grows", "a green thing"), "week.csv")
    said = tool("rebuild", "week")
    assert "plant: a green thing" in said
    assert 'the meaning "a green thing", in place of your earlier "a factory"' in said
    assert meanings()["plant"] == said_by_a_game(jotto, "plant") == "a green thing"

    write(WEEK, "week.csv")
    tool("rebuild", "week")
    assert meanings()["plant"] == "it grows"


def test_the_later_correction_wins_in_a_file_that_is_played_as_it_is(tool, write, meanings):
    write(WEEK, "week.csv")
    tool("add", "plant", "--meaning", "a factory", "--dict", "week.csv")
    assert meanings("week.csv")["plant"] == "a factory"
    write(WEEK.replace("it grows", "a green thing"), "week.csv")
    assert meanings("week.csv")["plant"] == "a green thing"


def test_a_meaning_that_an_earlier_release_stored_gives_way_too(tool, home, write, meanings):
    shutil.copytree(RELEASES / "1.2.0" / "home", home)
    text = (home / "sea.csv").read_text("utf-8")
    tool("rebuild", "sea", "--from", write(text))
    assert (meanings("sea")["whale"], meanings("sea")["squid"]) == ("enormous", "inky")
    tool("rebuild", "sea", "--from", write(text.replace("it spouts", "it sings")))
    assert (meanings("sea")["whale"], meanings("sea")["squid"]) == ("it sings", "inky")


def test_a_new_list_inherits_nothing_from_a_removed_one(week, tool, write, meanings):
    tool("add", "plant", "--meaning", "a factory", "--dict", "week")
    tool("add", "brick", "--secret", "--dict", "week")
    tool("ban", "cloud", "--dict", "week")
    assert tool("remove", "week") == "Removed week, with your 1 added word, 1 ban and 1 meaning.\n"
    tool("build", "week", "--from", write("plant\ncloud\n"))
    assert meanings() == {"plant": "", "cloud": ""}


def test_a_new_list_inherits_nothing_that_an_earlier_release_left(tool, home, write, meanings):
    shutil.copytree(RELEASES / "1.2.0" / "home", home)
    shutil.rmtree(home / "dictionaries" / "sea")
    tool("build", "sea", "--from", write("whale\n"))
    assert meanings("sea") == {"whale": ""}


def test_a_table_that_is_read_back_is_the_whole_truth(week, tool, write, meanings):
    tool("add", "brick", "--secret", "--dict", "week")
    tool("add", "zorbs", "--dict", "week")
    tool("add", "plant", "--meaning", "a factory", "--dict", "week")
    tool("ban", "cloud", "--dict", "week")
    rows = [row for row in tool("export", "week", "--table").splitlines() if "brick" not in row]
    table = write(lines(*rows, "cloud,cloud,fog,easy").replace("a factory", "it grows"), "t.csv")
    os.utime(table, (time.time() + 1,) * 2)  # A file's clock can lag by a few milliseconds.
    said = tool("rebuild", "week", "--from", table)
    assert "Dropped brick" in said
    assert meanings().keys() == EVERY_WORD
    assert (meanings()["plant"], meanings()["cloud"]) == ("it grows", "fog")
    assert tool("check", "zorbs", "--dict", "week", "--json")["status"] == "guess"


def test_a_word_that_is_added_after_the_table_was_saved_stays(week, tool, meanings):
    tool("export", "week", "--table", "--output", "t.csv")
    tool("rebuild", "week", "--from", "t.csv")
    tool("add", "brick", "--secret", "--dict", "week")
    tool("rebuild", "week")
    assert meanings().keys() == EVERY_WORD | {"brick"}


def test_a_list_that_was_picked_out_of_a_file_is_rebuilt_from_its_table(tool, write, meanings):
    tool("build", "week", "--from", write(WEEK), "--where", "Unit=2", "--column", "Word")
    before = meanings()
    tool("export", "week", "--table", "--output", "t.csv")
    assert "0 added, 0 removed, 0 changed." in tool("rebuild", "week", "--from", "t.csv")
    assert meanings() == before


@pytest.mark.slow
def test_a_new_word_is_added_even_if_the_base_had_lent_it(tool, write):
    tool("build", "x", "--from", write("plant\n"), "--base", "en")
    write("cloud\n")
    changes = tool("rebuild", "x", "--json")
    assert (changes["added"], changes["removed"], changes["changed"]) == (["cloud"], ["plant"], [])


@pytest.mark.parametrize(
    "command",
    [
        ["dict", "export", "week", "--table", "--output"],
        ["dict", "pack", "week"],
        ["puzzle", "--dict", "week", "--all", "--sheet"],
    ],
)
def test_no_command_writes_over_the_source_of_a_list(week, jotto, tmp_path, command):
    refused = jotto(*command, "week.csv", "--force")
    assert (refused.returncode, "is read by this command" in refused.stderr) == (2, True)
    assert (tmp_path / "week.csv").read_text() == WEEK


def test_an_export_replaces_a_file_only_when_forced(tool, write, jotto, tmp_path):
    tool("build", "x", "--from", write("forêt\n"))
    write("mine", "t.csv")
    assert jotto("dict", "export", "x", "--table", "--output", "t.csv").returncode == 2
    tool("export", "x", "--table", "--output", "t.csv", "--force")
    text = (tmp_path / "t.csv").read_bytes().decode()
    assert list(csv.reader(io.StringIO(text)))[1] == ["forêt", "forêt", "", "easy"]
    assert text.startswith("\N{BYTE ORDER MARK}")


@pytest.mark.slow
def test_only_an_export_of_the_bases_words_carries_its_credit(tool, write, jotto):
    tool("build", "x", "--from", write("plant\n"), "--base", "en")
    assert jotto("dict", "export", "x", "--table").stderr == ""
    assert "SCOWL" in jotto("dict", "export", "x", "--guesses").stderr


@pytest.mark.slow
def test_an_export_that_is_cut_short_fails_even_without_a_buffer(tmp_path):
    resource = pytest.importorskip("resource")  # Windows lacks it.
    with (tmp_path / "out.txt").open("wb") as file:
        done = subprocess.run(
            [*COMMAND, "dict", "export", "en"],
            stdout=file,
            stderr=subprocess.PIPE,
            env=os.environ | {"PYTHONUNBUFFERED": "1", "PYTHONDONTWRITEBYTECODE": "1"},
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)),
        )
    assert done.returncode == 1
    assert b"Traceback" not in done.stderr


def test_a_picture_that_an_earlier_release_stored_as_a_meaning_is_none():
    assert parse_glosses("plant\t\t\t[media]\n")["plant"].meaning == ""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("words", "option", "named"),
    [
        ("le jardain\nla maizon\nle chien\n", "--lang=fr", "jardain (jardin?), maizon (maison?)"),
        ("l'ecole\nla forêt\nl'oeuf\n", "--lang=fr", "ecole (école?)"),
        ("die Ziet\nder Hundekorb\n", "--lang=de", "Ziet (Zeit?)"),
        ("accomodation\nWednesday\ncolour\n", "--base=en", "accomodation (accommodation?)"),
        ("sea lyon\nqzxvk\nsea horse\n", "--base=en", "qzxvk"),
    ],
)
def test_the_last_line_of_a_build_names_the_makers_slips(tool, write, words, option, named):
    last = tool("build", "x", "--from", write(words), option).splitlines()[-1]
    assert set(last.partition("so check: ")[2].rstrip(".").split(", ")) == set(named.split(", "))


@pytest.mark.slow
def test_a_base_vouches_for_a_word_and_the_audit_names_the_rest(tool, write):
    tool("build", "slang", "--from", write("chelou\nzarbix\n"), "--lang", "fr")
    tool("build", "x", "--from", write("zarbix\njardain\n"), "--base", "slang")
    found = tool("audit", "x", "--json")
    assert found["typos"] == [{"word": "jardain", "nearest": "jardin"}]
    assert [each["word"] for each in found["suspect"]] == ["jardain"]
