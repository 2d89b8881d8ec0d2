from hypothesis import given, settings

from jotto.solver import review, suggest
from tests.solver.games import at, colour, fitting, number, play, played, positions, told, word


@settings(max_examples=15)
@given(positions(honest=False))
def test_counts_and_contradictions_are_exact(position):
    rules, turns = position
    for row, entry in enumerate(review(at(rules, turns), rules.draw(1))):
        assert entry.before == len(fitting(rules, turns[:row]))
        assert entry.after == len(fitting(rules, turns[: row + 1]))
        assert entry.contradicts == tuple(
            earlier + 1
            for earlier in range(row)
            if not fitting(rules, [turns[earlier]], [entry.turn.guess])
        )
        assert 0 <= entry.skill <= 100
        assert entry.luck is None or 0 <= entry.luck <= 100


def test_the_solvers_own_game_rates_100():
    rules = number()
    turns = play(rules, "8615", lambda turns: suggest(at(rules, turns)).guess)
    assert [(entry.choice, entry.skill) for entry in review(at(rules, turns), "8615")] == [
        (turn.guess, 100) for turn in turns
    ]


def first(rules, secret, guess):
    return review(at(rules, played(rules, secret, guess)), secret)[0]


def test_equally_good_guesses_rate_the_same_on_any_board():
    assert first(colour(), "rbgy", "rrrb").skill == first(colour(), "pppp", "oyoo").skill < 100
    large = colour(6, 10)
    ours, theirs = (first(large, "rbgypo", guess) for guess in ("rrrbbg", "tmtmtw"))
    assert ours.skill == theirs.skill < 100


def test_skill_ignores_the_feedback_and_luck_is_all_about_it():
    lucky, usual, unlucky = (first(colour(), s, "rrrr") for s in ("rrrr", "rbbb", "bbbb"))
    assert lucky.skill == usual.skill == unlucky.skill < first(colour(), "bbbb", "rrbb").skill
    # 625 of the 1,296 secrets have no red, and 500 have one.
    assert (lucky.luck, usual.luck, unlucky.luck) == (100, 68, 24)


def test_a_guess_that_can_tell_nothing_has_no_skill_and_no_luck():
    last = review(at(colour(), told(("rrbb", 0, 0), ("rbrb", 0, 0))), "gggg")[-1]
    assert (last.before, last.after, last.contradicts) == (256, 256, (1,))
    assert (last.skill, last.luck) == (0, None)


def test_rows_that_no_listed_secret_fits_are_counted_over_the_dictionary():
    rows = review(
        at(word(), played(word(), "bight", "light", "night", "sight", "dight", "wight", "bight")),
        "bight",
    )
    assert [(row.before, row.after, row.widened) for row in rows[1:4]] == [
        (2, 1, False),
        (4, 3, True),
        (3, 2, True),
    ]
    assert rows[-1].choice is None
