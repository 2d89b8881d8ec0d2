import pytest
from hypothesis import given, settings

from jotto import solver
from jotto.engine import Alphabet, InputError, Pool, Rules, Skill, Vocabulary, score
from jotto.solver import Survey, choose, suggest, survey, suspects
from jotto.teach.review import ratings
from tests.solver.games import (
    LETTERS,
    WORDS,
    at,
    codes,
    colour,
    fitting,
    number,
    play,
    played,
    positions,
    told,
    word,
)

CONFLICT = told(("rrbb", 0, 0), ("ggyy", 0, 0), ("ppoo", 0, 0))
NO_LISTED_IGHT = played(word(), "wight", "light", "night", "sight")


@given(positions(honest=False))
def test_survey_and_suspects_are_exact(position):
    rules, turns = position
    fits = fitting(rules, turns)
    assert survey(at(rules, turns)) == Survey(len(fits), tuple(fits) * (len(fits) <= 12), False)
    rows = range(1, len(turns) + 1)
    assert suspects(at(rules, turns)) == tuple(
        row for row in rows if fitting(rules, turns[: row - 1] + turns[row:])
    )


@settings(max_examples=40)
@given(positions())
def test_a_suggestion_is_legal_new_and_rightly_labelled(position):
    rules, turns = position
    fits, suggestion = fitting(rules, turns), suggest(at(rules, turns))
    assert suggestion.guess in codes(rules, rules.guess_repeats)
    assert suggestion.guess not in [turn.guess for turn in turns]
    assert (suggestion.remaining, suggestion.possible) == (len(fits), suggestion.guess in fits)


def test_conflicting_clues_leave_nothing_and_any_row_could_be_wrong():
    assert survey(at(colour(), CONFLICT)) == Survey(0, (), False)
    assert suspects(at(colour(), CONFLICT)) == (1, 2, 3)
    assert suggest(at(colour(), CONFLICT)) is None
    assert [choose(at(colour(), CONFLICT), skill, "") for skill in Skill] == [None] * 3


@pytest.mark.parametrize("clue", [(3, 1), (5, 0), (0, 300), (-1, 1)])
def test_feedback_that_cannot_occur_is_a_conflict(clue):
    turns = told(("rbgy", 1, 0), ("rrbb", *clue))
    assert survey(at(colour(), turns)).count == 0
    assert suspects(at(colour(), turns)) == (2,)


def test_a_solved_game_needs_no_guess():
    turns = played(colour(), "rbgy", "rbgy")
    assert survey(at(colour(), turns)).examples == ("rbgy",)
    assert suggest(at(colour(), turns)) is None


def test_a_renamed_opening_still_leads_to_optimal_play():
    rules = colour(repeats=False)
    moves = {(): "gpoo"}

    def move(turns):
        if tuple(turns) not in moves:
            moves[tuple(turns)] = suggest(at(rules, turns)).guess
        return moves[tuple(turns)]

    assert sum(len(play(rules, secret, move)) for secret in codes(rules, False)) == 1435


def test_the_last_rows_go_for_the_win():
    turns = played(colour(), "gggo", "rbgy", "bppo")
    fits = fitting(colour(), turns)
    assert not suggest(at(colour(), turns)).possible
    assert suggest(at(colour(limit=3), turns)).possible

    def wins_in_two(guess):
        return len({score(secret, guess) for secret in fits})

    most = max(map(wins_in_two, codes(colour(), True)))
    assert wins_in_two(suggest(at(colour(limit=4), turns)).guess) == most


@pytest.mark.parametrize(
    ("rules", "rows"),
    [
        (colour(8, 10), 10),
        (number(7), 10),
        (number(6, guess_repeats=False), 9),
        (colour(20, 2), 12),
        (Rules(Alphabet("".join(map(chr, range(0x4E00, 0x4EC8)))), 2, repeats=True), 105),
    ],
)
def test_large_boards_are_broken(rules, rows):
    skill = Skill.PERFECT if rules.secret_count > 10**5 else Skill.NORMAL
    assert (
        len(play(rules, rules.draw(1), lambda turns: choose(at(rules, turns), skill, ""))) <= rows
    )


@pytest.mark.parametrize(
    "ask",
    [
        solver.survey,
        solver.suggest,
        solver.suspects,
        lambda position: ratings.rate_turns(position, "r" * 9),
        lambda position: choose(position, Skill.EASY, ""),
    ],
)
def test_a_board_past_the_limit_is_refused(ask):
    with pytest.raises(InputError, match="up to 8 positions by 10 colours"):
        ask(at(colour(9, 10), []))


def test_words_widen_to_the_dictionary_and_blocked_ones_stay_unsaid():
    assert survey(at(word(), NO_LISTED_IGHT[:2])) == Survey(1, ("sight",), False)
    assert survey(at(word(), NO_LISTED_IGHT)) == Survey(3, ("dight", "wight"), True)
    suggestion = suggest(at(word(), NO_LISTED_IGHT))
    assert (suggestion.guess, suggestion.widened, suggestion.blocked) == ("dight", True, False)


def test_a_blocked_word_is_guessed_only_when_nothing_else_fits():
    suggestion = suggest(
        at(word(), played(word(), "bight", "light", "night", "sight", "dight", "wight"))
    )
    assert (suggestion.guess, suggestion.remaining, suggestion.blocked) == ("bight", 1, True)


def test_widening_leaves_out_words_that_repeat_a_letter():
    turns = told(("llama", 5, 0))
    assert survey(at(word(), turns)).count == 0
    assert survey(at(word(repeats=True), turns)).examples == ("llama",)


@pytest.mark.parametrize("skill", Skill)
@pytest.mark.parametrize("jots", [False, True])
def test_every_skill_finds_every_word_that_may_be_named(skill, jots):
    rules = word(jots=jots)
    for secret in [*WORDS.secrets, "flown", "wight", "glyph"]:
        turns = play(rules, secret, lambda turns: choose(at(rules, turns), skill, "seed"))
        assert not {turn.guess for turn in turns} & WORDS.blocked


def test_with_any_word_a_secret_need_not_be_a_word():
    rules = word(any_word=True)
    play(rules, "xqzvj", lambda turns: choose(at(rules, turns, Pool.CODES), Skill.NORMAL, ""))


def test_with_any_word_a_long_non_word_is_not_called_a_conflict():
    rules = Rules(LETTERS, 8, vocabulary=Vocabulary(("computer",)), any_word=True)
    with pytest.raises(InputError, match="without --any-word"):
        survey(at(rules, played(rules, "abcdefgh", "computer")))


def test_skills_are_ordered_and_repeatable():
    rules = colour()

    def games(skill, seed):
        return [
            play(rules, rules.draw(game), lambda turns: choose(at(rules, turns), skill, seed))
            for game in range(25)
        ]

    easy, normal, perfect = (games(skill, "a") for skill in Skill)
    assert sum(map(len, easy)) > sum(map(len, normal)) > sum(map(len, perfect))
    assert games(Skill.EASY, "a") == easy != games(Skill.EASY, "b")
    for turns in normal:
        assert all(fitting(rules, turns[:row], [turn.guess]) for row, turn in enumerate(turns))
