"""`jotto dict`: through the real command, and in this process where that shows as much."""

import gzip
import json

import pytest
from typer.testing import CliRunner

from jotto.cli.dictionaries import app
from jotto.engine import InputError
from tests.helpers import events, lines


def run(*args):
    return CliRunner().invoke(app, list(map(str, args)), catch_exceptions=False)


@pytest.mark.parametrize(
    "command", ["list", "show", "check", "build", "add", "ban", "reset", "export", "remove"]
)
def test_help_has_examples(command):
    assert f"jotto dict {command}" in run(command, "--help").stdout


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ([], "--from FILE or --lang CODE"),
        (["--lang", "de", "--column", "2"], "belong to a file"),
        (["--from", "a", "--counts", "1", "--ranks", "2"], "Only one column"),
        (["--from", "a", "--recipe", "b"], "--lexicon"),
        (["--from", "missing.txt"], "missing.txt: there is no such file"),
        (["--from", "."], "it is a folder"),
    ],
)
def test_options_that_cannot_work_build_nothing(home, options, message):
    with pytest.raises(InputError, match=message):
        run("build", "mine", *options)
    assert not home.exists()


@pytest.mark.slow
def test_a_teacher_builds_plays_and_removes(jotto, write):
    write("Week 3;\nWord;Count\nZebra;30\nTiger;1.200\nsheep;7\nsea lion;2\n", "zoo.csv")
    small = jotto("dict", "build", "zoo", "--from", "zoo.csv")
    assert "Kept 3 entries" in small.stdout
    assert '1 not a word or a short phrase: "sea lion"' in small.stdout
    assert "--base en" in small.stdout

    again = "dict", "build", "zoo", "--from", "zoo.csv", "--base", "en", "--json"
    refused = jotto(*again)
    assert (refused.returncode, "--force" in refused.stderr) == (2, True)
    assert json.loads(jotto(*again, "--force").stdout)["kept"] == 3

    exported = run("export", "zoo", "--length", 5)
    assert exported.stdout == "tiger\nzebra\n"
    game = jotto("--dict", "zoo", "--secret", "zebra", "--json", input=lines("hello", "zebra"))
    assert events(game)[-1]["guesses"] == 2

    listing = json.loads(run("list", "--json").stdout)
    assert [(each["name"], each["lengths"]["5"]["normal"] > 2) for each in listing] == [
        ("en", True),
        ("zoo", False),
    ]
    assert run("remove", "zoo").stdout == "Removed zoo.\n"
    with pytest.raises(InputError, match="built no dictionary"):
        run("remove", "zoo")


def test_a_player_adds_bans_and_resets(jotto, home):
    assert "legal guess" in jotto("dict", "add", "zorbs").stdout
    assert "you banned it" in run("ban", "about").stdout
    game = jotto("--secret", "house", "--json", input=lines("zorbs"))
    assert events(game)[1]["event"] == "feedback"
    assert run("export", "en", "-n", 5).stdout.startswith("their\n")
    shown = run("show", "en").stdout
    assert all(text in shown for text in ("Banned: about", "SCOWL-COPYRIGHT.txt", "CC-BY-SA-4.0"))
    run("reset", "about")
    standing = json.loads(run("check", "ABOUT", "--json").stdout)
    assert (standing["status"], standing["levels"]) == ("secret", ["easy", "normal", "hard"])


def test_standard_input_may_be_packed(jotto):
    jotto("dict", "build", "piped", "--from", "-", input=gzip.compress(b"tiger\nsheep\n"))
    assert run("export", "piped", "--guesses").stdout == "sheep\ntiger\n"


def test_a_failed_build_leaves_the_old_dictionary(jotto, install, write):
    install("tiger\n")
    failed = jotto("dict", "build", "mine", "--force", "--from", write("\n", "empty.txt"))
    assert (failed.returncode, "empty.txt" in failed.stderr) == (2, True)
    assert run("export", "mine").stdout == "tiger\n"


def test_a_damaged_dictionary_does_not_hide_the_others(install):
    (install("tiger").path / "manifest.json").write_text("{")
    listing = run("list")
    assert ("\nen " in listing.stdout, "damaged" in listing.stderr) == (True, True)


@pytest.mark.slow
def test_escapes_and_markup_in_a_file_reach_the_terminal_as_text(jotto_process, write):
    write("[/bold]\n\x1b[2Jcat\n123²\ntiger\nzebra\nкнига\ncamel\n", "[red]x.txt")
    built = jotto_process(
        "dict", "build", "x", "--from", "[red]x.txt", env={"PYTHONIOENCODING": "ascii"}
    )
    assert '"[/bold]", "\\x1b[2Jcat"' in built.stdout
    exported = jotto_process("dict", "export", "x", env={"PYTHONIOENCODING": "cp1252"})
    assert exported.stdout == "tiger\nzebra\nкнига\ncamel\n"
    assert "Sources: [red]x.txt" in run("show", "x").stdout
