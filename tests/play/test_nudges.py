"""Nudges, the ladder of hints, shuffling, and what a first game says."""

from datetime import date

import pytest

from jotto.engine import Match
from jotto.modes import Mode, Options
from tests.helpers import lines, lobby, only, play, send, setup
from tests.play.test_truth import holds

KNEAD = ["slate", "round", "tower"]


def knead(*typed):
    session = lobby().play(setup("word"), seed=1151)
    play(session, *KNEAD, *typed)
    return session


def lone_word():
    session = lobby().play(setup("word"), secret="clump")
    play(session, "crane", "child", "cough")
    return session


def test_a_nudge_gives_a_letter_then_its_place_then_the_meaning():
    letter, place, meaning = send(knead(), *[":nudge"] * 3)
    assert (letter["event"], letter["facts"][0]["least"]) == ("nudge", 1)
    assert place["facts"][0]["symbol"] == letter["facts"][0]["symbol"]
    assert place["facts"][0]["is"]
    assert (meaning["facts"], "dough" in meaning["meaning"]) == ([], True)


@pytest.mark.parametrize(
    ("mode", "options"),
    [
        ("word", {}),
        ("number", {}),
        ("colour", {}),
        ("number", {"length": 1}),
        ("colour", {"length": 2}),
    ],
)
def test_nudges_are_true_and_never_give_the_whole_secret(mode, options):
    for seed in range(6):
        session = lobby(save=False).play(setup(mode, **options), seed=seed)
        secret, told = session.activity.record.secret, play(session, *[":nudge"] * 12)
        facts = [fact for nudge in only("nudge", told) for fact in nudge["facts"]]
        assert all(holds(fact, secret) for fact in facts)
        assert sum("place" in fact for fact in facts) <= max(0, len(secret) - 2)
        assert "would give the secret away" in told[-1]["message"]
        assert len(session.activity.record.hints) == len(only("nudge", told))


def test_a_nudge_helps_and_leaves_something_to_find():
    session = lobby().play(setup("word"), seed=396)
    (fact,) = play(session, "crane", "moist", ":nudge")[-1]["facts"]
    game = session.activity
    fit = game.library.everyday(game.setup).fitting(game.record.turns)
    assert 1 < sum(holds(fact, word) for word in fit) < len(fit)


def test_a_nudge_outlives_a_pause():
    nudge = send(knead(), ":nudge", ":quit")[0]
    told = play(lobby().resume(None), ":why")
    assert only("nudge", told) == [nudge]
    assert told[-1]["event"] == "why"


def test_people_have_no_nudges_against_each_other():
    session = lobby().match(setup(), Match(("Ann", "Bo")))
    assert play(session, "0123", ":nudge")[-1]["reason"] == "command"


def test_three_hints_are_three_levels_and_the_ladder_stops_before_the_secret():
    assert [hint["level"] for hint in send(knead(), *[":hint"] * 3)] == [1, 2, 3]
    climbed = send(session := lone_word(), *[":hint more"] * 6)
    assert [each["event"] for each in climbed] == ["hint"] * 2 + ["nudge"] * 3 + ["note"]
    assert "clump" not in str(climbed)
    assert send(session, ":hint guess")[0]["guess"] == "clump"


def test_a_game_has_one_count_and_the_player_can_list_its_words(jotto):
    session = lobby().play(setup("word"), secret="knead")
    start = play(session, ":hint")[-1]
    after = send(session, "slate", ":hint", "knead")[1]
    review = lobby().review(session.activity.saveable)
    assert (start["remaining"], after["remaining"]) == (
        review.turns[0].before,
        review.turns[0].after,
    )
    assert after["message"] == f"{after['remaining']} everyday words still fit."
    listed = jotto("dict", "export", "en", "--everyday", "--length", 5).stdout.split()
    assert len(listed) == start["remaining"]


def test_a_daily_that_was_given_away_says_so():
    def shared(day, hints):
        session = lobby().daily(Mode.NUMBER, Options(), date(2026, 1, day))
        secret = session.activity.record.secret
        play(session, "0123", ":why")
        while hints and (guess := send(session, ":hint guess")[0]["guess"]) != secret:
            send(session, guess)
        return send(session, secret)[-1]["share"]

    assert "given away by a hint" in shared(1, hints=True)
    assert "with hints" in shared(2, hints=False)
    assert "par 5" in shared(3, hints=False)


def test_shuffling_keeps_to_the_notes_and_is_no_hint():
    session = knead(":mark in kned", ":mark at d 5", ":mark not k 2")
    orders = {send(session, ":shuffle")[0]["message"] for _ in range(20)}
    assert len(orders) > 5
    assert all(sorted(order.split()) == sorted("KNED_") for order in orders)
    assert all(order[-1] == "D" and order[2] != "K" for order in orders)
    assert not session.activity.record.hints
    assert send(knead(), ":shuffle")[0]["event"] == "refused"


def test_only_a_first_game_explains_itself_and_leads_on(jotto):
    first, second = (jotto("--secret", "float", input=lines("crane", "float")).stdout for _ in "12")
    for words in "One letter of crane is in the secret", "jotto daily", "jotto learn":
        assert (words in first, words in second) == (True, False)
