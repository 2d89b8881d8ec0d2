"""Taking the course. Its exercises are checked in test_course."""

from jotto.teach.course.lessons import LESSONS
from tests.helpers import events, lines, lobby, only, play, send


def test_a_lesson_ends_after_enough_right_answers_and_is_remembered(jotto):
    session = lobby().learn()
    told = play(session, ":skip")
    assert only("lesson", told)[0]["name"] == LESSONS[0].name
    while session.activity.prompt:
        told += send(session, session.activity.exercise.answer)
    rights = [verdict["right"] for verdict in only("verdict", told)]
    assert rights == [False] + [True] * LESSONS[0].exercises
    assert len({str(asked["turns"]) + asked["question"] for asked in only("exercise", told)}) == 4
    (listed,) = events(jotto("learn", "--list", "--json"))
    assert [each["done"] for each in listed] == [True] + [False] * (len(LESSONS) - 1)
    assert events(jotto("learn", "--json"))[0]["name"] == LESSONS[1].name


def test_a_wrong_answer_is_explained_and_junk_is_no_mistake():
    session = lobby().learn("1")
    play(session)
    assert send(session, "what?")[0]["event"] == "refused"
    wrong = "0 0" if session.activity.exercise.judge("1 1").right else "1 1"
    verdict, asked = send(session, wrong)
    assert (verdict["right"], asked["progress"]["done"]) == (False, 0)
    assert len(verdict["message"].split()) > 8


def test_a_lesson_that_is_left_is_not_done(jotto):
    assert "Rule out places" in jotto("learn", "no-bulls", input=lines(":quit")).stdout
    assert not lobby().lessons_done()


def test_an_unknown_lesson_points_to_the_list(jotto):
    assert "jotto learn --list" in jotto("learn", "99").stderr
