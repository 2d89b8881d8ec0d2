import pytest

from jotto.english import command_line
from jotto.modes import Mode
from tests.helpers import lobby, only, play, send, setup


def word(secret="float", **options):
    return lobby().play(setup("word", **options), secret=secret)


def test_a_refused_guess_says_why_and_costs_no_turn():
    told = play(word(), "crand", "quit", ":hnit", "crane", "CRANE", "x" * 1001, "", "moist")
    refusals = only("refused", told)
    reasons = ["not-a-word", "length", "command", "already-guessed", "length"]
    assert [each["reason"] for each in refusals] == reasons
    assert "crane" in refusals[0]["suggestions"]
    assert "dict add" not in refusals[0]["message"]  # A slip needs only its near spelling.
    assert ":quit" in refusals[1]["message"]
    assert "0 bulls, 1 cow" in refusals[3]["message"]
    assert [each["turn"] for each in only("feedback", told)] == [1, 2]


def test_a_word_file_says_what_it_skipped_and_how_to_add_to_it(tmp_path, capsys):
    words = tmp_path / "week 3.txt"
    words.write_text("plant\nhouse\ncl0ud\n")
    told = play(word("plant", dictionary=str(words)), "crane")
    assert told[-1]["message"].endswith(command_line("crane", "--dict", words))
    assert "cl0ud" in capsys.readouterr().err


def test_hint_and_quit_are_words():
    told = play(word("lamp", length=4), "hint", "quit", "help")
    assert len(only("feedback", told)) == 3


def test_any_word_turns_the_dictionary_off():
    assert play(word(any_word=True), "aeiou")[-1]["cows"] == 2


@pytest.mark.parametrize(
    ("typed", "outcome"), [(["4567", "4568"], "out-of-guesses"), (["4567", ":GiveUp"], "gave-up")]
)
def test_losing_shows_the_secret(typed, outcome):
    end = play(lobby().play(setup(limit=2), secret="0123"), *typed)[-1]
    assert (end["outcome"], end["secret"]) == (outcome, "0123")


def test_hints_go_a_step_further_each_time_and_start_again_each_turn():
    told = play(word(), "crane", *[":hint"] * 4, "moist", ":hint")
    hints = only("hint", told)
    assert [hint["level"] for hint in hints] == [1, 2, 3, 3, 1]
    assert hints[2]["guess"] in hints[2]["message"]
    assert ("probe" in hints[2]["message"]) != hints[2]["possible"]
    assert hints[4]["remaining"] < hints[0]["remaining"]
    assert play(lobby().resume(None), ":hint")[-1]["level"] == 2


def test_hints_follow_from_the_clues_alone():
    def hints(secret):
        return only("hint", play(lobby().play(setup(), secret=secret), "0123", *[":hint"] * 3))

    assert hints("4567") == hints("9876")
    assert hints("4567")[0]["remaining"] == 360


def test_a_board_too_big_for_hints_still_plays():
    session = lobby(assist=True).play(setup("colour", length=9, colours=10), secret="r" * 9)
    told = play(session, ":hint", "r" * 9)
    assert "8 positions" in only("refused", told)[0]["message"]
    assert told[-1]["outcome"] == "solved"


def test_a_hint_says_so_when_the_secret_is_no_word():
    told = play(word("qzjxvk", length=6, any_word=True), "qzjxvb", ":hint", ":hint")
    assert (told[2]["remaining"], told[2]["incomplete"]) == (0, True)
    assert "one that it lacks" in told[2]["message"]
    assert "look for a rarer one" in told[3]["message"]


def test_marks_are_saved_with_the_game():
    play(word(), ":mark out x y z", ":mark in A", ":mark unsure b", ":mark clear y")
    session = lobby().resume(None)
    assert play(session)[-1]["marks"] == {"x": "out", "z": "out", "a": "in", "b": "unsure"}
    assert send(session, ":mark maybe a")[0]["reason"] == "command"
    assert send(session, ":mark clear")[0]["marks"] == {}


def test_the_assist_marks_what_is_proved_and_counts_as_a_hint():
    session = lobby().play(setup(), secret="0123")
    assert play(session, ":try 4567")[-1]["event"] == "refused"
    told = send(session, ":assist", "4567")
    assert told[-1]["proven"] == dict.fromkeys("4567", "out")
    assert "row 1" in send(session, ":try 0124")[0]["message"]
    assert session.preview("04").ruled_out == "4"
    assert session.preview("01") is None
    assert send(session, ":assist off")[-1]["proven"] == {}
    assert session.activity.saveable.hints


def test_another_game_keeps_the_rules_and_another_mode_moves_on():
    session = lobby().play(setup(length=3), secret="012")
    assert lobby().another(session).activity.setup.rules.length == 3
    assert lobby().another(session, next_mode=True).activity.setup.mode is Mode.COLOUR
