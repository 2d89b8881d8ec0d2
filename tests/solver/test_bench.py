import json
from collections import Counter

import pytest

from jotto.engine import score
from tests.helpers import events
from tests.solver.games import WORDS, codes, colour


def guesses_needed(tree, secret, key):
    if tree["guess"] == secret:
        return 1
    return 1 + guesses_needed(tree["replies"][key(score(secret, tree["guess"]))], secret, key)


def test_the_report_and_the_tree_agree(jotto, tmp_path):
    [report] = events(jotto("bench", "colour", "--strategy", "knuth", "--tree", "t.json", "--json"))
    tree = json.loads((tmp_path / "t.json").read_text())
    counts = Counter(
        str(guesses_needed(tree, secret, "{0.bulls},{0.cows}".format))
        for secret in codes(colour(), True)
    )
    assert (report["secrets"], report["total"], report["worst"]) == (1296, 5801, 5)
    assert report["histogram"] == counts
    assert tree["guess"] == report["opening"] == "rrbb"
    assert report["proved"] is False
    assert "4,0" not in tree["replies"]


def test_a_word_file_is_played_with_jots(jotto, tmp_path):
    (tmp_path / "words.txt").write_text("\n".join(WORDS.secrets))
    [report] = events(jotto("bench", "--dict", "words.txt", "--jots", "--tree", "t.json", "--json"))
    tree = json.loads((tmp_path / "t.json").read_text())
    counts = [guesses_needed(tree, secret, "{0.jots}".format) for secret in WORDS.secrets]
    assert (report["secrets"], report["total"]) == (len(counts), sum(counts))


def test_the_histogram_is_drawn_and_the_limit_is_mentioned(jotto):
    options = ["--strategy", "First", "--opening", "red red red red", "--limit", "8"]
    lines = jotto("bench", "colour", *options).stdout.splitlines()
    assert lines[0].endswith("first, opening with rrrr")
    assert [line.split()[0] for line in lines[1:10]] == list("123456789")
    assert lines[10].startswith("1,296 secrets in 7,471 guesses: mean 5.7647, worst 9")
    assert lines[11] == "6 secrets would outlast the limit of 8."


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("colour --strategy clever", "Use first, knuth, size, parts, entropy, optimal or best."),
        ("colour --strategy knuth --max-depth 5", "Add --strategy optimal."),
        ("colour --strategy optimal --max-depth 4", "every secret within 4 guesses"),
        ("colour --opening rrb", "--opening"),
        ("colour --tree missing/t.json", "its folder does not exist"),
        ("colour --tree .", ". is a folder"),
        ("colour --checkpoint missing/c", "Give --checkpoint another name."),
        ("colour --checkpoint t --tree ./t", "The checkpoint is deleted at the end"),
        ("colour --jobs 0", "--jobs"),
        ("colour --rare-words", "--rare-words is for word games."),
        ("colour --strategy optimal --effort 2", "Only the strategy best takes an --effort."),
        ("number -n 5 --strategy optimal", "up to 10,000 secrets, and these rules have 30,240"),
        ("colour -n 20 --colours 10 --strategy first", "up to 300,000 secrets"),
        ("colour -n 6 --jots", "720 guesses or more"),
    ],
)
def test_a_bench_that_cannot_be_run_is_refused_with_the_cause(jotto, options, message):
    result = jotto("bench", *options.split())
    assert (result.returncode, result.stdout) == (2, "")
    assert message in result.stderr


@pytest.mark.parametrize(
    ("options", "verdict"),
    [
        ("colour", "Proved: no strategy has a lower total."),
        (
            "colour --opening brrg --max-depth 5",
            "no strategy that opens with brrg and keeps within 5 guesses has a lower total.",
        ),
        ("word", "that guesses only secrets and familiar words has a lower total."),
        ("word --rare-words", "that guesses only unblocked dictionary words has a lower total."),
        ("colour -n 5 --colours 7", "This is the best found, and not proved least."),
    ],
)
def test_a_total_is_called_proved_only_as_far_as_it_is(jotto, home, options, verdict):
    assert " ".join(jotto("bench", *options.split()).stdout.split()).endswith(verdict)
    assert not (home / "checkpoints").exists()
