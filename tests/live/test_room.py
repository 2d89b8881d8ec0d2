"""A room's rules, with no network."""

import csv
import io

import pytest

from jotto.engine import RulesError
from jotto.live.hosted_game import RejectedError
from jotto.live.referee import Referee
from jotto.live.results import results_table
from jotto.live.room import MOST_PLAYERS, SECONDS_AWAITED
from jotto.live.rounds import draw_secrets
from jotto.play import events as e
from jotto.ui import narration, rooms
from tests.helpers import setup
from tests.live.hosting import empty_room


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


def room_of(*names, rules=None, secrets=("1234", "5678"), **options):
    room = empty_room(rules, secrets, **options)
    for name in names:
        room.admit(name)
        room.arrive(name)
    room.begin_round()
    return room


def play(room, name, *lines):
    return [event for line in lines for event in room.play(name, line)[0].update.events]


def test_points_are_for_solving_and_for_each_player_beaten():
    room = room_of("Ann", "Bo", "Cy", "Di")
    play(room, "Cy", "0123", "1234")
    play(room, "Ann", "0123", "1234")
    play(room, "Di", "1234")
    assert not room.due
    play(room, "Bo", "0123", ":giveup")
    assert room.due
    room.end_round()
    ranked = [(rank, place.name, place.points) for rank, place in rooms.ranked(room.last_round)]
    assert ranked == [(1, "Di", 4), (2, "Cy", 2), (2, "Ann", 2), (4, "Bo", 0)]
    room.begin_round()
    play(room, "Ann", "5678")
    play(room, "Bo", "0123")
    play(room, "Cy", "0123")
    room.end_round()
    assert room.phase is e.Phase.OVER
    assert room.prompt("Ann") is None
    assert narration.sentences(setup(), room.last_round, False) == [
        "Round 2 of 2 is over. The secret was 5678.",
        "1 of 3 found it. 1 other did not play. Best: Ann, in 1 guess.",
        "Ann wins with 5 points.",
        "The hardest:",
        "5678: 1 of 3 found it",
    ]


@pytest.mark.parametrize("lines", [[":giveup"], ["0123", "0124"]])
def test_a_loser_learns_the_secret_only_when_the_round_ends(lines):
    room = room_of("Ann", "Bo", rules=setup(limit=2), secrets=["9876"])
    told = play(room, "Ann", *lines, ":board", ":giveup", "0125") + room.recap("Ann")
    assert e.Noted(e.Notice.SECRET_WAITS) in told
    assert "9876" not in repr(told)
    room.end_round()
    told = [*room.ending("Ann"), *room.ending("Bo"), room.last_round]
    assert [event.secret for event in told] == ["9876"] * 3


def test_marks_work_and_the_solver_does_not():
    room = room_of("Ann")
    marked, *refusals = play(room, "Ann", ":mark out 9", ":hint", ":why", ":assist", ":try 1234")
    assert marked.notes.marks == {"9": "out"}
    assert [refusal.reason for refusal in refusals] == ["command"] * 4
    assert marked in room.recap("Ann")


def test_a_short_list_shows_through_no_example_or_refusal(tmp_path):
    (words := tmp_path / "week.txt").write_text("zebra\nhorse\ncamel\n")
    rules = setup("word", dictionary=str(words), any_word=False)
    room = room_of("Ann", rules=rules, secrets=["zebra"])
    told = [room.gathered(), *room.recap("Ann"), *play(room, "Ann", "zebrq")]
    assert told[-1] == e.Refused("zebrq", "not-a-word", '"zebrq" is not in the dictionary.')
    assert not any(word in repr(told) for word in ("zebra", "horse", "camel", str(tmp_path)))


def test_the_clock_ends_a_round():
    room = room_of("Ann", seconds=60, clock=(clock := Clock()))
    clock.now = 59
    assert (room.due, room.gathered().seconds) == (False, 1)
    clock.now = 60
    assert room.due
    room.end_round()
    (ended,) = room.ending("Ann")
    assert rooms.verdict(room.last_round) == ["Time is up.", "Nobody found it."]
    assert b"out-of-time" in results_table(room.played())
    assert narration.verdict(setup().rules, ended) == [
        "The round ended before you found it. The secret was 1234."
    ]


def test_a_late_joiner_plays_and_one_who_is_away_is_awaited_for_a_while():
    room = room_of("Ann", clock=(clock := Clock()))
    room.admit("Bo")
    room.arrive("Bo")
    assert room.prompt("Bo") == e.Prompt(e.Wanted.GUESS, 1)
    play(room, "Ann", "1234")
    room.leave("Bo")
    assert not room.due
    clock.now = SECONDS_AWAITED
    assert room.due
    room.arrive("Bo")
    assert not room.due


def test_results_keep_names_and_codes_as_text():
    room = room_of("=1+1", "Zoë, Jr", "Gone", secrets=["0123"])
    play(room, "Zoë, Jr", "0123")
    room.remove("Gone")
    room.end_round()
    rows = list(csv.DictReader(io.StringIO(results_table(room.played()).decode("utf-8-sig"))))
    assert [(row["name"], row["outcome"], row["points"], row["secret"]) for row in rows] == [
        ("Zoë, Jr", "solved", "1", "'0123"),
        ("'=1+1", "unfinished", "0", "'0123"),
    ]


def test_a_room_fills():
    room = room_of(*map(str, range(MOST_PLAYERS)))
    with pytest.raises(RejectedError, match="full"):
        room.admit("Ann")


def test_no_secret_comes_twice():
    rules = setup(length=1).rules
    secrets = draw_secrets(rules, 10, ["7"])
    assert (secrets[0], sorted(secrets)) == ("7", list("0123456789"))
    with pytest.raises(RulesError, match="too few"):
        draw_secrets(rules, 11)


def test_seats_that_make_no_guess_earn_nobody_anything():
    room = room_of("Ann", "Bo", "X", "Y", "Z")
    for name in "XYZ":
        play(room, name, ":giveup")
    play(room, "Bo", "0123", "1234")
    play(room, "Ann", "1234")
    room.end_round()
    assert [place.points for place in room.last_round.places] == [2, 1, 0, 0, 0]


def test_one_who_dropped_just_before_the_start_is_awaited():
    referee = Referee(room := empty_room(), None, print)
    for name in "Ann", "Bo":
        referee.join(name)
        room.arrive(name)
    room.leave("Bo")
    referee.begin_round()
    play(room, "Ann", "1234")
    assert not room.due


def test_a_pause_stops_the_clock():
    room = room_of("Ann", seconds=60, clock=(clock := Clock()))
    clock.now = 20
    room.pause(True)
    clock.now = 500
    assert not room.due
    room.pause(False)
    clock.now = 510
    assert room.seconds_left == 30


def test_a_secret_of_pegs_is_told_by_its_colours():
    room = room_of("Ann", rules=setup("colour"), secrets=["rbgy"])
    room.end_round()
    (told,) = narration.round_secret(setup("colour").rules, room.last_round)
    assert told.endswith("rbgy (red, blue, green, yellow).")
