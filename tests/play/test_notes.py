"""Notes that replace paper, and the strict game."""

import pytest

from jotto.engine import COMPUTER, Match
from jotto.play.challenge import write_challenge
from tests.helpers import events, lines, lobby, only, play, send, setup


def game(*typed, **options):
    session = lobby().play(setup(**options), secret="4618")
    play(session, *typed)
    return session


def test_places_and_tiles_are_noted_and_saved():
    notes = ":mark not 3 2", ":mark at 4 1", ":mark cow 1 2", ":mark in 6"
    before = send(game("0123"), *notes, ":quit")[-2]
    assert before["places"] == [
        {"symbol": "3", "place": 2, "is": False},
        {"symbol": "4", "place": 1, "is": True},
    ]
    assert before["tiles"] == [{"turn": 1, "place": 2, "mark": "cow"}]
    assert only("marks", play(lobby().resume(None))) == [before]


def test_a_row_is_struck_out_and_notes_are_undone_in_order():
    session = game("0235", ":mark in 4")
    struck, undone, bare, refused = send(session, ":strike 1", ":undo", ":undo", ":undo")
    assert struck["marks"] == {"4": "in", **dict.fromkeys("0235", "out")}
    assert (undone["marks"], bare["marks"]) == ({"4": "in"}, {})
    assert refused["message"] == "There is no note to take back."


@pytest.mark.parametrize(
    "line",
    [":mark at 3 5", ":mark at 3", ":mark at x 1", ":mark cow 2 1", ":mark cow 1 0", ":strike 2"],
)
def test_a_note_off_the_board_is_refused(line):
    session = game("0123")
    assert send(session, line)[0]["event"] == "refused"
    assert not session.activity.record.notes


def test_notes_are_no_hint():
    assert not game("0235", ":strike 1", ":mark at 4 1").activity.record.hints


def test_plain_mode_reads_notes_back(jotto):
    typed = lines("0123", ":mark not 3 2", ":mark not 0 2", ":mark bull 1 4")
    said = jotto("number", "--secret", "4618", input=typed).stdout
    assert "Place 2: not 3 or 0." in said
    assert "Row 1: place 4 a bull." in said


def test_a_strict_game_refuses_a_guess_that_contradicts_a_row(jotto):
    typed = lines("0123", "4567", "0145", "4618")
    told = events(jotto("number", "--strict", "--secret", "4618", "--json", input=typed))
    first, second = only("refused", told)
    assert (first["reason"], first["rows"], second["rows"]) == ("contradicts", [1], [1])
    assert (told[0]["strict"], told[-1]["guesses"]) == (True, 2)


def test_strict_survives_a_pause_and_a_write_challenge():
    game("0123", ":quit", strict=True)
    assert only("refused", play(lobby().resume(None), "4567"))
    code = write_challenge(setup(strict=True), "4618")
    assert only("refused", play(lobby().challenge(code), "0123", "4567"))


@pytest.mark.parametrize("mode", ["word", "number", "colour"])
def test_every_hinted_guess_is_legal_in_a_strict_game(mode):
    session = lobby().play(setup(mode, strict=True), seed=5)
    play(session)
    while session.activity.prompt:
        guess = send(session, *[":hint"] * 3)[-1]["guess"]
        assert send(session, guess)[0]["event"] == "feedback"


def test_the_computer_plays_by_the_strict_rule_and_says_what_it_has_left():
    rules = setup(strict=True)
    session = lobby().match(rules, Match(("Ann", COMPUTER), rounds=2))
    told = play(session, "4618")
    rows = [row for row in only("feedback", told) if row["breaker"] == COMPUTER]
    left = [row["remaining"] for row in rows[:-1]]
    assert left == sorted(set(left), reverse=True)
    turns = session.activity.record.games[0].turns
    assert not any(rules.rules.disagreements(t.guess, turns[:at]) for at, t in enumerate(turns))
