"""`jotto dict audit` and `diff`."""

import json

import pytest

from tests.words.test_commands import run


def value(*args):
    return json.loads(run(*args, "--json").stdout)


@pytest.mark.slow
def test_an_audit_finds_refused_words_slips_names_and_rude_words(install):
    install("house\nplant\nwater\nfreind\nmike\nhands\nbitch\n")
    found = value("audit", "mine")
    assert (found["language"], found["checked"], found["missing"][0]) == ("en", 5000, "the")
    assert found["accepted"] == 5000 - len(found["missing"]) > 0
    assert {each["word"]: each["reason"] for each in found["suspect"]} == {
        "mike": "it is mostly a name",
        "hands": "it is a plural or another inflected form",
        "bitch": "it may offend",
        "freind": "it is not in the English dictionary",
    }
    run("ban", "bitch", "--dict", "mine")
    assert "bitch" not in run("audit", "mine").stdout


@pytest.mark.slow
def test_an_audit_in_another_language_and_against_a_file(install, write):
    install("Haus\nKatze\nschloß\nThomas\n")
    against = write("Haus\nHund\n", "book.txt")
    found = value("audit", "mine", "--lang", "de", "--against", against)
    assert (found["checked"], found["accepted"], found["missing"]) == (2, 1, ["Hund"])
    assert "schloß" in [each["word"] for each in found["suspect"]]
    assert "haus" not in [each["word"] for each in found["suspect"]]


def test_a_language_that_cannot_be_told_is_asked_for(install, jotto):
    install("qxzvw\nwvzxq\n")
    refused = jotto("dict", "audit", "mine")
    assert (refused.returncode, "--lang" in refused.stderr) == (2, True)


def test_the_bundled_english_has_no_secret_to_look_at():
    found = value("audit", "en")
    assert (found["suspect"], found["accepted"] > 4950) == ([], True)


def test_a_diff_names_what_was_added_removed_and_moved(install):
    install("tiger\nsheep\nfox\n", name="old")
    install("tiger\nsheep\nzebra\n", name="new", repeats=True)
    assert value("diff", "old", "new") == {
        "added": ["zebra"],
        "removed": ["fox"],
        "changed": [{"word": "sheep", "from": "guess", "to": "easy"}],
    }
    assert "From only a guess to easy (1): sheep" in run("diff", "old", "new").stdout
