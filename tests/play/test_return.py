"""What brings a player back: sharing, retrying, and figures that can start afresh."""

from datetime import date

import pytest

from jotto.modes import Mode, Options
from tests.helpers import events, lines, lobby, play, setup


def win(*first):
    session = lobby().play(setup())
    end = play(session, *first, session.activity.game.secret)[-1]
    return session.activity.record, end


def test_a_shared_grid_shows_neither_symbols_nor_positions():
    def shared(secret, guess):
        return play(lobby().play(setup(), secret=secret), guess, secret)[-1]["share"]

    assert shared("4618", "4023") == shared("9357", "0127")


@pytest.mark.parametrize("last", [":giveup", "4618"])
def test_every_finished_game_can_be_shared(last):
    share = play(lobby().play(setup(), secret="4618"), "0123", last)[-1]["share"]
    assert ("0B 1C" in share, "4618" in share) == (True, False)


def test_a_retry_begins_before_the_row_and_leaves_the_statistics(jotto):
    record, _ = win("0000", "1111")
    before = events(jotto("stats", "--json"))[0][0]["histogram"]
    told = events(jotto("review", record.id, "--retry", 2, "--json", input=lines(record.secret)))
    assert [turn["guess"] for turn in told[0]["turns"]] == ["0000"]
    assert (told[-1]["outcome"], told[-1]["guesses"]) == ("solved", 2)
    assert events(jotto("stats", "--json"))[0][0]["histogram"] == before == {"3": 1}
    assert "has 3 rows" in jotto("review", record.id, "--retry", 4).stderr


def test_the_figures_start_afresh_and_come_back_without_losing_a_game(jotto):
    win("0000")
    assert jotto("stats", "--reset").returncode == 0
    win()
    assert events(jotto("stats", "--json"))[0][0]["histogram"] == {"1": 1}
    assert len(events(jotto("history", "--json"))[0]) == 2
    assert jotto("stats", "--restore").returncode == 0
    assert events(jotto("stats", "--json"))[0][0]["histogram"] == {"1": 1, "2": 1}


def test_dailies_stand_apart_and_reviews_give_the_accuracy(jotto):
    record, _ = win("0123", "4567")
    daily = lobby().daily(Mode.NUMBER, Options(), date.today())
    play(daily, daily.activity.game.secret)
    accuracy = lobby().review(record).accuracy
    ((figures,),) = events(jotto("stats", "--json"))
    assert (figures["dailies"]["played"], figures["free_play"]["played"]) == (1, 1)
    assert figures["free_play"]["accuracy"] == [accuracy]
    assert date.today().strftime("%b") in jotto("stats").stdout


def test_a_daily_that_is_given_up_at_once_still_has_lines_to_share(jotto):
    assert "jotto daily" in jotto("daily", input=lines(":giveup")).stdout
