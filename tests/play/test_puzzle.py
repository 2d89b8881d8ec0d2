"""Puzzles as they are played, saved and printed."""

import re
from datetime import date

import pytest

from jotto.cli.launch import library
from jotto.modes import Grade, Mode, Options
from tests.helpers import events, lines, lobby, only, play, send, setup
from tests.play.test_truth import holds

CLASS_LIST = "bread chair cloud dance field grape horse juice lemon night plant pilot snake tiger"


def puzzle(mode="number", grade=Grade.EASY, seed=None):
    return lobby().puzzle(setup(mode), grade, seed)


@pytest.mark.parametrize("mode", list(Mode))
def test_a_wrong_answer_is_refused_with_its_rows_and_the_right_one_ends_it(mode):
    session = puzzle(mode, seed=1)
    answer = session.activity.record.secret
    (start,) = only("start", play(session))
    assert (start["grade"], answer in str(start)) == ("easy", False)
    (refused,) = send(session, start["turns"][0]["guess"])
    assert (refused["reason"], 1 in refused["rows"]) == ("contradicts", True)
    end = send(session, answer)[-1]
    assert (end["outcome"], end["guesses"]) == ("solved", 2)
    assert all(holds(fact, answer) for step in end["solution"] for fact in step["facts"])


def test_hints_walk_through_a_puzzle_and_never_count_or_guess():
    session = puzzle(seed=2)
    hints = only("hint", play(session, *[":hint"] * 3))
    assert [hint["level"] for hint in hints] == [2, 2, 2]
    assert len({hint["message"] for hint in hints}) == 3
    assert send(session, ":assist")[0]["event"] == "refused"


def test_the_worked_solution_is_the_one_that_the_puzzle_was_graded_by():
    end = play(puzzle(grade=Grade.MEDIUM, seed=4), ":giveup")[-1]
    assert end["solution"]
    assert not any("suppose" in step for step in end["solution"])


def test_a_puzzle_resumes_and_has_statistics_of_its_own(jotto):
    session = puzzle()
    record = session.activity.record
    play(session, record.turns[0].guess, ":quit")
    end = events(jotto("resume", "--json", input=lines(record.secret)))[-1]
    assert (end["outcome"], end["guesses"]) == ("solved", 2)
    ((figures,),) = events(jotto("stats", "--json"))
    assert (figures["grade"], figures["solved"], figures["best"]) == ("easy", 1, 2)


def test_the_daily_puzzle_is_the_same_for_everyone_and_differs_by_day():
    def rows(day):
        session = lobby(save=False).daily_puzzle(Mode.NUMBER, Options(), Grade.EASY, day)
        return session.activity.record.turns

    assert rows(date(2026, 3, 1)) == rows(date(2026, 3, 1)) != rows(date(2026, 3, 2))


def test_no_answer_on_a_sheet_comes_twice(tmp_path):
    from jotto.teach.sheets.generating import different_puzzles

    (tmp_path / "week.txt").write_text(CLASS_LIST.replace(" ", "\n"))
    words = setup("word", dictionary=str(tmp_path / "week.txt"))
    puzzles = list(different_puzzles(library(), words, Grade.EASY, 1, 5))
    answers = [each.answer for each in puzzles]
    assert len(set(answers)) == len(answers) == 5


def test_a_sheet_for_a_class_list_has_its_word_bank(jotto, tmp_path):
    (tmp_path / "week.txt").write_text(CLASS_LIST.replace(" ", "\n"))
    result = jotto("puzzle", "--dict", "week.txt", "--sheet", "p.html", "--count", 3, "--json")
    assert events(result) == [{"path": "p.html", "puzzles": 3}]
    words = re.findall(r"\w+", (tmp_path / "p.html").read_text(encoding="utf-8").lower())
    assert set(CLASS_LIST.split()) <= set(words)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--sheet", "p.doc"], ".html"),
        (["--count", "3"], "--sheet"),
        (["--seed", "1", "--date", "today"], "only one"),
        (["number", "--jots"], "Jots cannot tell"),
    ],
)
def test_mistakes_are_named(jotto, arguments, cause):
    result = jotto("puzzle", *arguments)
    assert (result.returncode, cause in result.stderr) == (2, True)
