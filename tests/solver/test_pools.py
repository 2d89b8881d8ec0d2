"""Advice holds of the whole pool, whoever chose the secret."""

import random
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import jotto
from jotto.deduction.everyday import Everyday
from jotto.deduction.explainer import explain
from jotto.engine import Pool, Rules, Skill, Vocabulary
from jotto.solver import Survey, answers, choose, proven, suggest, survey, suspects
from jotto.teach.review.ratings import rate_turns
from tests.solver.games import LETTERS, at, codes, colour, fitting, number, played, told, word

TACOS = told(("stare", 0, 3), ("maker", 1, 0), ("handy", 1, 0))


def pool_of(position):
    """Commonest first."""
    rules, words = position.rules, position.rules.vocabulary
    legal = codes(rules, rules.repeats)
    if position.pool is Pool.CODES:
        return legal
    if position.pool is Pool.LISTED:
        return list(words.secrets)
    known = [*words.secrets, *words.familiar, *sorted(words.guesses)]
    return [code for code in dict.fromkeys(known) if code in legal]


def fits(position, pool=None):
    among = pool_of(position if pool is None else replace(position, pool=pool))
    return fitting(position.rules, position.turns, among)


@st.composite
def games(draw):
    """A position and its secret. The words are digits, so that every code can be listed."""
    chance = random.Random(draw(st.integers()))
    repeats, jots, any_word = (chance.random() < 0.3 for _ in range(3))
    rules = number(3, 5, repeats=repeats, jots=jots, limit=chance.choice([None, None, 4, 5]))
    words = chance.sample(codes(rules, True), chance.choice([6, 20, 60]))
    secrets = chance.sample(codes(rules, repeats), chance.choice([1, 4, 15]))
    blocked = chance.sample(words, len(words) // 3)
    vocabulary = Vocabulary(
        tuple(secrets), frozenset(words), tuple(words[:5]), frozenset(blocked) - {secrets[0]}
    )
    if chance.random() < 0.85:
        rules = replace(rules, vocabulary=vocabulary, any_word=any_word)
    banned = chance.sample(codes(rules, True), chance.choice([0, 10, 70]))
    position = at(rules, (), chance.choice(list(Pool)), [*banned, "no code"] if banned else [])
    secret = chance.choice(pool_of(position))
    legal = [code for code in codes(rules, True) if rules.accepts(code) and code != secret]
    guesses = chance.sample(legal, chance.randint(0, 3))
    return replace(position, turns=tuple(played(rules, secret, *guesses))), secret


@pytest.mark.slow
@settings(max_examples=300)
@given(games())
def test_a_survey_counts_the_pool(game):
    position, secret = game
    counted, words = fits(position), position.rules.vocabulary
    in_part = bool(words and position.pool is Pool.CODES and fits(position, Pool.DICTIONARY))
    if in_part:
        counted = fits(position, Pool.DICTIONARY)
    listed = len(fits(position, Pool.LISTED)) if words else len(counted)
    examples = tuple(filter(position.may_name, counted)) if len(counted) <= 12 else ()
    found = survey(position)
    assert found == Survey(len(counted), examples, not listed)
    assert (found.listed, found.complete) == (listed, not in_part)
    assert secret in counted or not found.complete


@pytest.mark.slow
@settings(max_examples=300)
@given(games())
def test_a_suggestion_is_legal_new_nameable_and_truly_labelled(game):
    position, _ = game
    rules, found, left = position.rules, suggest(position), fits(position)
    nameable = list(filter(position.may_name, left))
    if found is None:
        assert not any(map(rules.accepts, nameable or left)) or not nameable
        assert position.pool is Pool.CODES
        return
    assert rules.read_guess(found.guess) not in dict(position.turns)
    assert found.possible == position.allows(found.guess) == (found.guess in left)
    assert (found.remaining, found.widened) == (survey(position).count, survey(position).widened)
    assert found.blocked != position.may_name(found.guess)
    assert not (found.blocked and nameable)
    assert found.possible or len({rules.reply(code, found.guess) for code in left}) > 1


@settings(max_examples=200)
@given(games(), st.sampled_from(Skill))
def test_the_computer_plays_only_what_it_may_name(game, skill):
    position, _ = game
    guess, rules = choose(position, skill, "seed"), position.rules
    if guess is None:
        assert not any(position.may_name(code) and rules.accepts(code) for code in fits(position))
    else:
        assert position.may_name(guess)
        assert rules.read_guess(guess) not in dict(position.turns)


@settings(max_examples=300)
@given(games(), st.booleans())
def test_marks_hold_of_the_pool_and_never_rest_on_the_list(game, countable):
    position, _ = game
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(answers, "countable", lambda _: countable)
        marks = proven(position)
    left = fits(position, max(position.pool, Pool.DICTIONARY))
    assert all(marks.present <= set(code) and not marks.absent & set(code) for code in left)


@settings(max_examples=100)
@given(games(), st.integers(0, 2))
def test_suspects_are_the_rows_without_which_the_pool_has_a_fit(game, jots):
    position, _ = game
    rules = position.rules
    turns = (*position.turns, *told(("012", 0, jots)))
    if position.pool is Pool.LISTED:
        widest = replace(position, pool=Pool.CODES if rules.any_word else Pool.DICTIONARY)
    else:
        widest = position
    assert suspects(replace(position, turns=turns)) == tuple(
        row + 1
        for row in range(len(turns))
        if fitting(rules, turns[:row] + turns[row + 1 :], pool_of(widest))
    )


@pytest.mark.slow
@given(games())
def test_a_review_counts_the_secret_in_every_row(game):
    position, secret = game
    rules, among, everyday = position.rules, pool_of(position), None
    position = replace(position, turns=(*position.turns, *played(rules, secret, secret)))
    if rules.vocabulary:
        among = {*pool_of(replace(position, pool=Pool.DICTIONARY)), secret}
        everyday = Everyday(rules, tuple(sorted(among - {secret})))
    for row, each in enumerate(rate_turns(position, secret, everyday)):
        assert each.before == len(fitting(rules, position.turns[:row], among))
        assert each.after == len(fitting(rules, position.turns[: row + 1], among)) > 0
        assert each.choice in (None, each.turn.guess) or position.before(row + 1).may_name(
            each.choice
        )
        assert 0 <= each.skill <= 100
    assert each.before > 1 or each.skill == 100


def test_guesses_are_planned_on_listed_then_familiar_then_other_words():
    words = Vocabulary(("night",), frozenset({"dight", "wight"}), ("sight",))
    rules, turns = word(vocabulary=words), []
    for expected in ("night", "sight", "dight", "wight"):
        found = suggest(at(rules, turns, Pool.DICTIONARY))
        assert (found.guess, found.remaining, found.possible) == (expected, 4 - len(turns), True)
        turns += played(rules, "wight", expected)


def test_a_banned_code_is_not_taken_from_the_book():
    opening = suggest(at(colour(), ())).guess
    assert suggest(at(colour(), (), banned=[opening])).guess != opening


def test_a_secret_outside_the_dictionary_is_probed_with_words():
    position = at(word(), played(word(), "zelda", "crane", "slate", "light"), Pool.CODES)
    found, guess = survey(position), suggest(position)
    assert (found.widened, found.complete, guess.possible) == (True, True, False)
    assert word().accepts(guess.guess)


def test_codes_too_many_to_count_are_no_error():
    rules = Rules(LETTERS, 8, vocabulary=Vocabulary(("computer",)), any_word=True)
    position = at(rules, played(rules, "abcdefgh", "computer", "abcdefgi"), Pool.CODES)
    found = survey(position)
    assert (found.count, found.widened, found.complete) == (0, False, False)
    assert suggest(position) is None
    assert suspects(position) == (1, 2)
    rated = rate_turns(position, "abcdefgh", Everyday(rules, ("computer",)))
    assert [each.after for each in rated] == [1, 1]


def test_six_letters_without_a_dictionary_get_marks_from_logic():
    rules = Rules(LETTERS, 6)
    position = at(rules, played(rules, "planet", "bricks", "bricky", "brickt"))
    assert (proven(position).present, proven(position).absent) == ({"t"}, set("bricksy"))


def test_a_chosen_word_that_is_not_listed_is_not_called_a_probe():
    rules = jotto.preset("word")
    assert "argon" not in rules.vocabulary.secrets
    position = at(rules, played(rules, "argon", "radio"), Pool.DICTIONARY)
    found = suggest(position)
    assert found.possible == (not rules.disagreements(found.guess, position.turns))


@pytest.mark.parametrize("pool", [Pool.DICTIONARY, Pool.CODES])
def test_tacos_fits_as_well_as_waist(pool):
    position = at(jotto.preset("word"), TACOS, pool)
    found = survey(position)
    assert suggest(position).guess == "waist"
    assert position.allows("tacos")
    assert suggest(position).remaining == found.count > found.listed == 1
    assert all(fact.holds_of("tacos") for step in explain(position).steps for fact in step.facts)
    assert not proven(position).absent & set("tacos")


def test_a_blocked_word_is_counted_but_not_named():
    turns = told(
        ("stare", 2, 0), ("spiel", 0, 1), ("chafe", 2, 0), ("quake", 1, 0), ("claro", 1, 1)
    )
    position = at(jotto.preset("word"), turns, Pool.DICTIONARY)
    found = survey(position)
    assert (found.count, found.examples, suggest(position).blocked) == (1, (), True)
    assert [choose(position, skill, "") for skill in Skill] == [None] * 3


def test_the_api_takes_a_secret_that_a_person_chose():
    rules = jotto.preset("word")
    assert jotto.survey(rules, TACOS) == Survey(1, ("waist",), False)
    assert jotto.survey(rules, TACOS, chosen=True).count > 1
    assert jotto.suggest(rules, TACOS, chosen=True).remaining > 1
    assert not jotto.survey(replace(rules, any_word=True), TACOS, chosen=True).complete


def test_a_word_of_a_widened_list_could_be_the_secret():
    found = jotto.suggest(word(), played(word(), "wight", "light", "night", "sight"))
    assert (found.widened, found.possible) == (True, True)
