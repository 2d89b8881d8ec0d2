"""Rated puzzles, and the overview that they are part of."""

import random
import re
from datetime import timedelta
from statistics import mean, median

import pytest

import jotto as api
from jotto.engine.steps import Technique
from jotto.modes import Grade, Mode, Options
from jotto.overview import Overview
from jotto.play.rated import FIRST_RATING, REST, difficulty
from jotto.records import new_id
from jotto.teach.course.lessons import LESSONS
from jotto.teach.course.topics import LESSON_FOR
from jotto.teach.progress import weakest
from jotto.ui.narration import verdict
from tests.helpers import events, lines, lobby, only, play, send, setup


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    """A rated puzzle is made from a new id."""
    chance = random.Random(1)
    monkeypatch.setattr("jotto.play.puzzle.new_id", lambda _=None: new_id(chance.randbytes(8)))


def solve(session):
    return send(session, session.activity.record.secret)


@pytest.mark.slow
def test_a_rating_rises_with_each_solution_and_the_puzzles_follow_it():
    session = lobby().rated_puzzles(setup())
    starts, ends = only("start", play(session)), []
    for _ in range(14):
        told = solve(session)
        starts, ends = starts + only("start", told), ends + only("end", told)
    ratings = [start["rating"] for start in starts]
    assert ratings[0] == FIRST_RATING
    assert ratings == sorted(set(ratings))
    assert [end["rating"] for end in ends] == ratings[1:]
    assert (
        mean(x["difficulty"] for x in starts[-4:]) > mean(x["difficulty"] for x in starts[:3]) + 200
    )
    assert median(abs(start["difficulty"] - start["rating"]) for start in starts) <= 100
    assert starts[-1]["grade"] == "hard"


def test_a_person_is_warned_before_a_hint_costs_points_and_told_why_after():
    session = lobby(confirm=True).rated_puzzles(setup())
    play(session)
    (warning,) = send(session, ":why")
    cost = int(re.findall(r"costs (\d+) points", warning["message"])[0])
    assert not session.activity.record.hints
    assert send(session, ":why")[0]["event"] == "why"
    ended, *_ = (
        x for x in session.send(session.activity.record.secret).events if hasattr(x, "outcome")
    )
    said = " ".join(verdict(setup().rules, ended))
    assert said.startswith("Solved with a hint.")
    assert f"(-{cost}), since a hint counts as a miss" in said


def test_the_heading_gives_the_cost_of_a_hint(jotto):
    shown = " ".join(jotto("puzzle", "number", "--rated").stdout.split())
    assert re.search(r"A hint or a wrong answer costs \d+ points", shown)


def test_only_the_usual_rules_are_rated():
    session = lobby().rated_puzzles(setup(length=2, symbols="0123"))
    told = play(session) + solve(session)
    assert "Only the usual rules are rated" in only("note", told)[0]["message"]
    assert not Overview(lobby()).figures().glance.ratings


def test_the_overview_moves_on_once_its_lesson_is_done(jotto):
    play(lobby().rated_puzzles(setup()), ":giveup")
    lesson, _ = weakest(Overview(lobby()).figures().glance)
    with lobby().storage.open(write=True) as archive:
        archive.complete_lesson(lesson)
    assert weakest(Overview(lobby()).figures().glance) is None


def test_a_daily_ends_the_same_when_it_is_reopened(jotto):
    home = lobby()
    for days_ago in 1, 0:
        daily = home.daily(Mode.NUMBER, Options(), home.today() - timedelta(days_ago))
        play(daily, "0123" if daily.activity.record.secret != "0123" else "4567")
        (end,) = only("end", solve(daily))
    assert (end["streak"], end["next"]) == (2, str(home.today() + timedelta(1)))
    assert only("end", events(jotto("daily", "number", "--json"))) == [end]
    shown = " ".join(jotto("daily", "number").stdout.split())
    assert "Streak: 2 days. The next daily comes at midnight" in shown


@pytest.mark.parametrize("slip", [":giveup", ":hint", "0000"])
def test_a_missed_puzzle_costs_rating_and_returns_for_practice(slip):
    session = lobby().rated_puzzles(setup())
    (first,) = only("start", play(session))
    told = send(session, slip)
    told += [] if only("end", told) else solve(session)
    assert only("end", told)[0]["rating"] < FIRST_RATING
    for _ in range(REST):
        told = solve(session)
    (again,) = only("start", told)
    assert (again["turns"], again["difficulty"]) == (first["turns"], first["difficulty"])
    assert only("end", solve(session))[0]["rating"] == again["rating"]


def test_a_puzzle_that_was_left_is_the_next_one_and_each_mode_has_its_rating(jotto):
    def start(mode, *typed):
        return only(
            "start", events(jotto("puzzle", mode, "--rated", "--json", input=lines(*typed)))
        )

    _, left = start("number", ":giveup")
    assert start("number")[0]["id"] == left["id"]
    assert (
        events(jotto("resume", left["id"], "--json"))[0]["rating"] == left["rating"] < FIRST_RATING
    )
    assert start("colour")[0]["rating"] == FIRST_RATING
    assert jotto("puzzle", "--rated", "--grade", "hard").returncode == 2


def test_ratings_move_with_an_export(jotto, tmp_path):
    jotto("puzzle", "number", "--rated", input=":giveup\n")
    (here,) = events(jotto("stats", "--overview", "--json"))
    jotto("history", "export", "all.json")
    elsewhere = {"JOTTO_HOME": str(tmp_path / "other")}
    jotto("history", "import", "all.json", env=elsewhere)
    assert events(jotto("stats", "--json", "--overview", env=elsewhere)) == [here]
    assert (here["played"], list(here["ratings"])) == (1, ["number"])
    assert here["weakest"] in [lesson.name for lesson in LESSONS]


def test_harder_grades_have_higher_difficulties():
    rules = api.preset("number")
    easy, medium, hard = (
        mean(difficulty(api.puzzle(rules, grade, seed).steps) for seed in range(6))
        for grade in Grade
    )
    assert easy + 150 < medium < hard - 150


def test_every_technique_has_a_lesson():
    assert {LESSON_FOR[technique] for technique in Technique} <= {x.name for x in LESSONS}


@pytest.mark.parametrize("length", [8, 9, 10])
def test_long_words_have_a_puzzle_and_other_grades_are_refused_at_once(jotto, length):
    assert events(jotto("puzzle", "-n", length, "--seed", 2, "--json"))[0]["grade"] == "medium"
    assert "Use --grade medium" in jotto("puzzle", "-n", length, "--grade", "hard").stderr


def test_the_overview_adds_up_and_leaves_out_ones_own_challenge(jotto):
    assert events(jotto("stats", "--overview", "--json")) == [
        {"played": 0, "solved": 0, "streak": 0, "ratings": {}, "weakest": None}
    ]
    home = lobby()
    code = Overview(home).challenge_code(setup(), "0123")
    daily = home.daily(Mode.COLOUR, Options(), home.today())
    for session in home.play(setup()), home.play(setup("word")), daily, home.challenge(code):
        play(session, ":why")
        solve(session)
    (overview,) = events(jotto("stats", "--overview", "--json"))
    (by_rules,) = events(jotto("stats", "--json"))
    assert overview["played"] == sum(x["played"] + x["with_hints"]["played"] for x in by_rules) == 3
    assert overview["streak"] == 1
    assert "3 games, 3 solved. 1 other did not count." in jotto("stats").stdout


def test_the_last_lesson_leads_to_those_that_are_not_done():
    session = lobby().learn("20")
    play(session)
    while session.prompt:
        told = send(session, session.activity.exercise.answer)
    assert told[-1]["next"] == LESSONS[0].name
