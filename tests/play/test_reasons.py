"""Hints that give the reason: `:hint`, `:why`, `jotto explain` and the API."""

import pytest

import jotto as api
from tests.helpers import events, lobby, only, play, send, setup


def game(secret, *typed, mode="number", **options):
    session = lobby().play(setup(mode, **options), secret=secret)
    play(session, *typed)
    return session


def facts(event):
    return [fact for step in event["steps"] for fact in step["facts"]]


def test_the_second_hint_argues_from_the_rows_that_it_names():
    session = game("about", "rocky", "croak", mode="word")
    _, hint = send(session, ":hint", ":hint")
    assert (hint["level"], hint["rows"]) == (2, [1, 2])
    assert {"symbol": "a", "least": 1} in facts(hint)
    assert {"symbol": "y", "most": 0} in facts(hint)
    assert "with A instead of Y" in hint["message"]


def test_what_the_player_has_marked_is_not_told():
    assert send(game("about", "rocky", "croak", mode="word"), ":why")[0]["message"].startswith(
        "A is in"
    )
    session = game("about", "rocky", "croak", ":mark in a", ":mark out y", mode="word")
    assert not send(session, ":why")[0]["message"].startswith(("A is in", "Y is out"))


def test_what_was_told_is_remembered_after_a_pause():
    session = game("about", "rocky", "croak", mode="word")
    earlier = [why["message"] for why in only("why", send(session, *[":why"] * 3, ":quit"))]
    assert only("why", play(lobby().resume(None), ":why"))[0]["message"] not in earlier


@pytest.mark.parametrize(
    ("mark", "wrong"),
    [
        (":mark in 2", {"symbol": "2", "least": 1}),
        (":mark at 3 3", {"symbol": "3", "place": 3, "is": True}),
    ],
)
def test_a_wrong_mark_is_pointed_out_first_and_once(mark, wrong):
    first, second = send(game("4618", "0235", "4679", mark), ":why", ":why")
    assert first["wrong"] == wrong
    assert first["message"].startswith("Check your note on")
    assert "wrong" not in second


def test_a_mark_that_the_rows_do_not_refute_is_left_alone():
    """To call it wrong would give the secret away."""
    assert "wrong" not in send(game("4618", "0235", ":mark out 4"), ":why")[0]


@pytest.mark.parametrize(
    ("typed", "hinted"),
    [([":hint"], False), ([":hint"] * 2, True), (["0123", ":hint"], True), ([":why"], True)],
)
def test_only_the_count_before_the_first_guess_is_free(typed, hinted):
    assert bool(game("4618", *typed).activity.record.hints) == hinted


def test_explain_takes_clues_from_anywhere(jotto):
    (found,) = events(jotto("explain", "number", "0123=0,0", "4567=1,2", "--json"))
    assert found["remaining"] == 72
    assert {"symbol": "0", "most": 0} in facts(found)
    text = jotto("explain", "number", "0123=0,0", "4567=1,2").stdout
    assert found["steps"][0]["text"][:30] in text
    assert "72 secrets still fit" in text


def test_explain_shows_why_clues_conflict(jotto):
    result = jotto("explain", "number", "0123=0,0", "0145=0,3")
    assert "cannot all be right" in result.stdout


def test_the_api_explains_and_makes_puzzles():
    rules = api.preset("number")
    puzzle = api.puzzle(rules, "medium", seed=3)
    assert puzzle == api.puzzle(rules, "medium", seed=3)
    assert api.survey(rules, puzzle.turns).examples == (puzzle.answer,)
    found = [fact for step in api.explain(rules, puzzle.turns).steps for fact in step.facts]
    assert all(fact.holds_of(puzzle.answer) for fact in found)
    assert {fact.place for fact in found if fact.place and fact.there} == {1, 2, 3, 4}
    with pytest.raises(api.InputError, match="easy"):
        api.puzzle(rules, "fiendish")
