import os
import re
import signal
import subprocess
import sys

import pytest

import jotto as package
from jotto.cli.commands import COMMANDS, app
from tests.helpers import COMMAND, Running, events, lines, only


def test_a_game_in_json(jotto):
    told = events(jotto("play", "--secret", "react", "--json", input="crane\nzzzzz\n React \n"))
    start, feedback, refused, _, end = told
    expected = {"event": "start", "mode": "word", "length": 5, "limit": None, "turns": []}
    assert start.items() >= expected.items()
    assert feedback == {
        "event": "feedback",
        "turn": 1,
        "guess": "crane",
        "bulls": 1,
        "cows": 3,
        "solved": False,
    }
    assert (refused["input"], refused["reason"]) == ("zzzzz", "not-a-word")
    assert "response" in end.pop("meaning")
    assert end.pop("share").endswith("1B 3C\nsolved")
    assert end == {"event": "end", "outcome": "solved", "guesses": 2, "secret": "react", "par": 5}


def test_jots_replace_the_two_counts_and_the_end_of_input_pauses(jotto):
    _, feedback, end = events(jotto("--jots", "--secret", "spear", "--json", input="pears"))
    assert (feedback["jots"], feedback["anagram"], "bulls" in feedback) == (5, True, False)
    assert end == {"event": "end", "outcome": "paused", "guesses": 1}


@pytest.mark.slow
@pytest.mark.parametrize("encoding", ["ascii", "cp1252", "utf-8"])
def test_a_pipe_gets_plain_text_in_any_encoding(jotto_process, encoding):
    typed = "rgpb\n[/bold]\n\x1b[2J\nжжжж\n".encode() + b"\xff\xfe\n:board\n\xef\xbb\xbfrbgy\r\n"
    result = jotto_process(
        "color", "--secret", "rbgy", input=typed, env={"PYTHONIOENCODING": encoding}
    )
    assert result.returncode == 0
    assert result.stdout.count("1 bull, 2 cows") == 2
    assert '"[/bold]" is no colour' in result.stdout
    assert "\x1b" not in result.stdout
    assert "Solved in 2 guesses" in result.stdout


def test_an_overlong_line_is_refused_once_and_the_game_goes_on(jotto):
    typed = lines("1" * 3_000_000, " " * 1500 + "0123", " " * 996 + "0123")
    told = events(jotto("number", "--secret", "0123", "--json", input=typed))
    assert [event["event"] for event in told] == ["start", "refused", "refused", "feedback", "end"]
    assert len(only("refused", told)[0]["input"]) == 1000


@pytest.mark.parametrize(
    ("args", "words"),
    [
        ("plya", "Did you mean play?"),
        ("play chess", "word, number or colour"),
        ("number -n 11", "up to 10"),
        ("number --length x", "--length"),
        ("--colours 8", "does not fit word"),
        ("--secret hello", "may not repeat"),
        ("--secret float --seed 1", "only one"),
        ("--challenge ABCDE", "mistyped"),
        ("daily --date 2026-02-30", "YYYY-MM-DD"),
        ("match --players A,B --limit 0", "always has a limit"),
        ("resume", "no unfinished game"),
        ("score number 123 1234", "Both codes"),
        ("solve colour -n 9 --colours 10", "8 positions"),
        ("history import missing.json", "missing.json"),
    ],
)
def test_bad_options_exit_with_2_and_a_sentence(jotto, args, words):
    result = jotto(*args.split())
    assert (result.returncode, result.stdout) == (2, "")
    assert words in result.stderr
    assert result.stderr.count("\n") == 1


def test_score_prints_the_feedback_for_two_codes(jotto):
    assert events(jotto("score", "colour", "red blue green yellow", "rgpb", "--json")) == [
        {"bulls": 1, "cows": 2}
    ]
    assert events(jotto("score", "word", "pat", "tap", "--jots", "--json")) == [{"jots": 3}]


def test_review_explains_a_repeat_and_a_contradiction(jotto):
    jotto("--secret", "float", input="crane\n")
    assert "give it away" in jotto("review", events(jotto("history", "--json"))[0][0]["id"]).stderr
    jotto("resume", input="balsa\nbrand\nfloat\n")
    (review,) = events(jotto("review", "--json"))
    first, balsa, brand, last = review["turns"]
    assert "A twice" in balsa["explanation"]
    assert brand["contradicts"] == [1, 2]
    assert first["after"] == balsa["before"]
    assert last["solved"]


def test_the_version_is_shown_and_options_are_completed(jotto):
    assert jotto("--version").stdout == f"jotto {package.__version__}\n"

    def complete(words):
        asked = {"COMP_WORDS": words, "COMP_CWORD": str(len(words.split()) - 1)}
        return jotto(env={"_JOTTO_COMPLETE": "complete_bash", **asked}).stdout.split()

    assert complete("jotto re") == ["resume", "reply", "review"]
    assert complete("jotto num") == ["number"]
    assert complete("jotto --lev") == ["--level"]
    assert complete("jotto play n") == ["number"]
    assert complete("jotto number --sy") == ["--symbols"]


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_help_with_examples(name):
    from typer.testing import CliRunner

    assert "Examples:" in CliRunner().invoke(app, [name, "--help"]).output


@pytest.mark.parametrize(
    ("options", "also"),
    [(["--level", "easy", "--jots"], {"typer", "pydantic"}), (["--no-assist"], set())],
)
def test_playing_imports_nothing_heavy(jotto_process, options, also):
    result = jotto_process(*options, input="crand\nfloat\n", env={"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.split("|")[-1].strip() for line in result.stderr.splitlines()}
    assert "sqlite3" in imported
    assert not imported & {"numpy", "textual", "rich", "wordfreq", "simplemma", *also}


@pytest.mark.skipif(sys.platform == "win32", reason="signals and pipes differ")
class TestEndingEarly:
    def test_ctrl_c_pauses_with_130(self):
        with Running("number") as game:
            game.read()
            game.ask("0000")
            game.process.send_signal(signal.SIGINT)
            assert game.read()["outcome"] == "paused"
            assert game.process.wait() == 130

    @pytest.mark.parametrize("args", [["number"], ["rules"], ["--help"]])
    def test_a_closed_pipe_is_quiet(self, args):
        reader, writer = os.pipe()
        os.close(reader)
        result = subprocess.run([*COMMAND, *args], input=b"", stdout=writer, stderr=subprocess.PIPE)
        os.close(writer)
        assert (result.returncode, result.stderr) == (0, b"")


def test_help_is_grouped_and_cuts_no_summary_off(jotto):
    text = jotto("--help").stdout
    headings = re.findall(r"^(\w+):$", text, re.MULTILINE)
    assert headings == ["Options", "Play", "Together", "Learn", "Dictionaries", "Tools"]
    assert set(re.findall(r"^  ([a-z]+)  ", text, re.MULTILINE)) == set(COMMANDS)
    for group in [], ["dict"], ["history"]:
        assert "..." not in jotto(*group, "--help").stdout.partition("Options:")[2]


def test_help_gives_everyday_options_before_the_rare_ones(jotto):
    text = jotto("dict", "build", "--help").stdout.partition("Arguments:")[2]
    in_order = ["Options:", "--from", "Reading a file:", "--encoding", "Output", "--json"]
    assert sorted(in_order, key=text.index) == in_order


@pytest.mark.parametrize(
    ("name", "remedy"),
    [("week3.csv", "Check the file's name"), ("de", "--lang de"), ("week3", "Use en, or make")],
)
def test_a_missing_dictionary_gets_the_remedy_that_suits_its_name(jotto, name, remedy):
    assert remedy in jotto("play", "--dict", name).stderr
