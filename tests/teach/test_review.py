import json
import re
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given, settings

from jotto.cli.launch import library
from jotto.engine import Feedback, Pool, Turn
from jotto.engine.rules import Credit, credit_symbols
from jotto.records import GameRecord
from jotto.teach.review.layout import (
    review_comment,
    review_heading,
    review_json,
    review_lines,
    review_scorers,
    review_summary,
)
from jotto.teach.review.verdicts import Verdict, review_game
from tests.helpers import events, lines, lobby, play, send, setup
from tests.solver.games import colour, played, positions

BULL, COW, JOT, NOTHING = Credit


def reviewed(rules, secret, guesses, **details):
    turns = tuple(played(rules.rules, secret, *guesses.split()))
    details = {"turns": turns, "gave_up": secret not in guesses, **details}
    return review_game(GameRecord(id="k7mq", setup=rules, secret=secret, **details), library())


@given(positions())
def test_the_tiles_add_up_to_the_feedback(position):
    rules, turns = position
    secret = rules.draw(1)
    for guess in (secret, *(turn.guess for turn in turns)):
        earned = Counter(credit_symbols(rules, secret, guess))
        assert (earned[BULL], earned[COW] + earned[JOT]) == rules.reply(secret, guess)
        assert not earned[COW if rules.jots else JOT]


def test_a_copy_in_place_scores_before_an_earlier_one():
    assert credit_symbols(colour(), "gbrb", "rrrb") == (NOTHING, NOTHING, BULL, BULL)
    assert credit_symbols(colour(), "gggr", "rrbb") == (COW, NOTHING, NOTHING, NOTHING)
    assert credit_symbols(colour(jots=True), "gbrb", "rrrb") == (NOTHING, NOTHING, JOT, JOT)


def test_scorers_are_named_copy_by_copy():
    review = reviewed(setup("colour"), "rbby", "bbry gbbg oooo yrrr")
    assert [review_scorers(review, row) for row in review.rows] == [
        "Bulls: yellow and the second blue. Cows: red and one blue.",
        "Bulls: both blues.",
        "Nothing scored.",
        "Cows: yellow and one red.",
    ]
    jots = reviewed(setup("word", jots=True), "stare", "geese")
    assert review_scorers(jots, 1) == "Jots: S and one E."


def test_a_good_probe_is_praised_and_a_wasted_guess_is_not():
    review = reviewed(setup(), "8615", "0123 4567 1856 0124")
    assert review_comment(review, 2).startswith(
        "A good test: any score would cut the 1,440 codes to 504 or fewer. It could not win, but "
        "it tried 4, 5, 6 and 7 for the first time"
    )
    assert review.verdict(4) is Verdict.WASTED
    assert review_comment(review, 4).startswith("It could not win, and it did not narrow")


def test_the_solvers_guess_is_explained_in_a_players_terms():
    review = reviewed(setup("colour"), "rbby", "rrrr")
    assert review_comment(review, 1).endswith(
        "The solver's rrbg was better. It tries three different colours, where yours tried one. "
        "One colour played twice tests less."
    )
    theirs = reviewed(setup("colour"), "rbby", "rrrr", maker="Ann", breaker="computer")
    assert "where the computer's tried one" in review_comment(theirs, 1)


def test_the_costliest_move_comes_with_its_deduction_and_a_retry():
    review = reviewed(setup(), "8615", "0234 0235 8615")
    figures, costliest, shown, step = review_summary(review)
    assert figures == f"Accuracy {review.accuracy} out of 100. Par is 6 guesses; this game took 3."
    assert review.accuracy == sum(each.skill for each in review.turns) // 3
    assert costliest.startswith("The costliest move was row 2, 0235, which used 0.")
    assert shown == "Row 1 had shown that there is no 0:"
    assert step.strip() == review.oversight.steps[0].text
    assert review_lines([review])[-1] == "Try again from row 2: jotto review k7mq --retry 2"


def test_a_guess_that_ignored_a_row_is_shown_why():
    review = reviewed(setup("colour"), "rppg", "rrgg rpgo rgpo rgpy")
    shown, how = review_summary(review)[2:4]
    assert review.turns[review.costliest - 1].choice_prospects.can_win
    assert re.match(r"Rows? [\d, and]+ had (ruled it out:|shown that)", shown)
    assert how.startswith("  ")


def test_a_good_game_has_no_costliest_move():
    review = reviewed(setup(), "1456", "0123 1456")
    assert (review.accuracy, review.costliest) == (100, None)
    assert not any("--retry" in line for line in review_lines([review]))


def test_a_game_without_a_guess_has_only_a_par():
    review = reviewed(setup(), "8615", "")
    assert (review.accuracy, review.costliest) == (None, None)
    assert review_summary(review) == ["Par is 6 guesses."]


def test_an_everyday_word_that_fits_is_good_though_it_is_unlisted():
    review = reviewed(setup("word"), "youth", "crane moist hello bulky flout youth")
    assert "flout" not in review.rules.vocabulary.secrets
    assert review.turns[4].skill == 100
    assert review_comment(review, 5).startswith("A good guess")


def test_a_legal_word_that_fits_is_never_weak_for_being_unlisted():
    review = reviewed(setup("word", jots=True), "stare", "tears rates strae")
    assert [each.skill for each in review.turns[1:]] == [100, 100]


def test_a_guess_costs_what_it_loses_on_the_words_that_are_shown():
    review = reviewed(setup("word"), "cough", "pizza stock bonus novel south cough")
    assert review.costliest == 5
    assert review.turns[4].cost == pytest.approx(0.5)
    assert sorted(review.turns[3].left) == ["cough", "mouth", "tough", "youth"]
    only_one = reviewed(setup("word"), "clump", "crane child cough plumb clump")
    assert (only_one.turns[3].before, only_one.turns[3].cost, only_one.turns[3].skill) == (1, 1, 0)


def test_a_guess_that_a_hint_suggested_is_neither_blamed_nor_counted():
    session = lobby().play(setup("word"), secret="lodge")
    play(session, "adieu")
    hint = next(each for each in send(session, *[":why"] * 4) if "experiment" in each)
    send(session, hint["experiment"], "lodge")
    review = lobby().review(session.activity.saveable)
    assert (review.verdict(2), review.rated) == (Verdict.HINTED, [1, 3])
    assert "hint" in review_comment(review, 2)


def test_a_guess_is_not_blamed_for_what_the_better_guess_shares():
    review = reviewed(setup("colour"), "rppg", "rrgg bbyy rppg")
    assert review.rules.disagreements(review.turns[1].choice, review.record.turns[:1])
    assert not re.search("ruled it out|It could not win", " ".join(review_lines([review])))


@pytest.mark.slow
def test_the_solvers_own_game_and_what_was_left_can_be_read(jotto):
    jotto("--seed", 396, input=lines("crane", "moist", "youth"))
    (review,) = events(jotto("review", "--json"))
    assert review["solver"][-1] == "youth"
    assert "Solver's game" in jotto("review").stdout
    (left,) = events(jotto("review", "--left", 1, "--json"))
    assert len(left["left"]) == left["after"] == review["turns"][0]["after"] > 8
    assert "youth" in jotto("review", "--left", 1).stdout
    assert jotto("review", "--left", 9).returncode == 2


def test_nobody_is_blamed_for_trusting_a_wrong_score():
    turns = (Turn("0123", Feedback(3, 0)), *played(setup().rules, "8615", "0124", "0125"))
    review = reviewed(setup(), "8615", "", turns=turns, maker="Ann", breaker="Bo")
    assert review_comment(review, 1).startswith(
        'It was scored "3 bulls, 0 cows" by mistake for "0 bulls, 1 cow". The guesses after it'
    )
    assert [review.verdict(row) for row in (2, 3)] == [Verdict.UNRATED] * 2
    assert (review.accuracy, review.costliest) == (100, None)


@pytest.mark.parametrize(
    ("turn", "ending"),
    [
        (Turn("0123", Feedback(4, 0)), "unsolved after 1 guess."),
        (Turn("8615", Feedback(0, 4)), "solved in 1 guess."),
    ],
)
def test_the_heading_goes_by_the_right_scores(turn, ending):
    assert review_heading(reviewed(setup(), "8615", "", turns=(turn,))).endswith(f", {ending}")


def test_a_name_cannot_drive_the_terminal():
    review = reviewed(setup("colour"), "rbby", "rrrr", maker="Ann", breaker="B\x1b[2J")
    assert "\x1b" not in "".join(review_lines([review]))


@pytest.mark.slow
@settings(max_examples=25)
@given(positions())
def test_praise_and_blame_never_meet(position):
    rules, turns = position
    secret, guesses = rules.draw(1), [turn.guess for turn in turns]
    guesses = guesses[: guesses.index(secret) + 1] if secret in guesses else guesses
    review = reviewed(replace(setup(), rules=rules), secret, " ".join(guesses), pool=Pool.CODES)
    assert json.loads(json.dumps(review_json(review)))["accuracy"] == review.accuracy
    for row, each in enumerate(review.turns, 1):
        said = review_comment(review, row)
        assert said
        if re.search("(?<!No guess )was better|could not win", said):
            assert each.skill < 85
            assert "good" not in said
        if "could not win" in said:
            assert each.contradicts


def test_the_command_coaches(jotto):
    jotto("number", "--secret", "8615", input=lines("0234", "0235", "8615"))
    (review,) = events(jotto("review", "--json"))
    assert (review["costliest"], review["par"]) == (2, 6)
    assert review["missed"]["fact"] == {"symbol": "0", "most": 0}
    assert review["turns"][1]["credits"] == ["nothing", "nothing", "nothing", "bull"]
    plain = jotto("review").stdout
    assert "Row 2, 0235. Bull: 5.\n" in plain
    assert plain.endswith(f"Try again from row 2: jotto review {review['id']} --retry 2\n")
