import unicodedata

import pytest

from jotto import Alphabet, Game, InputError, Rules, Vocabulary, preset, score, suggest, survey


def test_clues_may_be_written_by_hand():
    assert survey(preset("number"), iter([("0 1 2 3", (0, 0))])).count == 360
    assert suggest(preset(), [("CRANE", (1, 1))]).remaining > 0
    jots = preset("number", jots=True)
    assert survey(jots, [("0123", (1, 3))]).count == survey(jots, [("0123", (0, 4))]).count == 23


@pytest.mark.parametrize("clue", [("012", (1, 1)), ("012x", (1, 1)), ("0123", (4, 1))])
def test_a_bad_clue_is_refused(clue):
    with pytest.raises(InputError):
        suggest(preset("number"), [clue])


def test_options_are_spelled_as_on_the_command_line(tmp_path):
    (tmp_path / "words.txt").write_text("plant\nhouse\n")
    assert preset(dictionary=tmp_path / "words.txt").secret_count == 2
    assert preset("color", colors=8).secret_count == 8**4
    with pytest.raises(InputError, match="no option"):
        preset(size=4)


@pytest.mark.parametrize(
    ("call", "argument"),
    [
        (lambda: preset(jots="false"), "jots"),
        (lambda: preset("number", limit=2.5), "limit"),
        (lambda: preset("colour", colours="8"), "colours"),
        (lambda: preset(dictionary=3), "dictionary"),
        (lambda: preset(4), "mode"),
        (lambda: Game(preset("number"), 1234), "secret"),
        (lambda: Game("number", "1234"), "rules"),
        (lambda: Game(preset("number"), "1234").guess(5678), "guess"),
        (lambda: Rules("abc", 2), "alphabet"),
        (lambda: Rules(Alphabet("abc"), "2"), "length"),
        (lambda: Alphabet(["red", "blue"]), "symbols"),
        (lambda: Vocabulary("cat"), "secrets"),
        (lambda: score(1234, 1243), "secret and guess"),
        (lambda: survey(preset("number"), ["0123"]), "turns"),
    ],
)
def test_a_wrong_argument_is_named(call, argument):
    with pytest.raises(InputError, match=f"^{argument} must be"):
        call()


def test_an_argument_is_taken_as_it_was_meant():
    assert Rules(Alphabet(list("abc")), 2.0, jots=1) == Rules(Alphabet("abc"), 2, jots=True)


def test_every_drawn_secret_can_be_typed():
    rules = preset("number", symbols="\u1161\u1162\u1100\u1102\u1103", length=3)
    for seed in range(30):
        secret = rules.draw(seed)
        assert Game(rules, secret).guess(unicodedata.normalize("NFC", secret)).over
