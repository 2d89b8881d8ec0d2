import pickle
from collections import Counter
from itertools import product

import pytest

from jotto import Alphabet, Game, Outcome, RefusedError, Rules, RulesError, Vocabulary, preset
from jotto.engine import Spelling
from jotto.engine.rules import read_feedback


@pytest.mark.parametrize(
    ("mode", "options", "count"),
    [
        ("number", {}, 5040),
        ("colour", {}, 1296),
        ("colour", {"repeats": False}, 360),
        ("color", {"blanks": True}, 2401),
        ("number", {"symbols": "0123456789ABCDEF", "length": 3}, 3360),
    ],
)
def test_the_count_of_secrets_is_that_of_the_legal_codes(mode, options, count):
    rules = preset(mode, **options)

    def legal(code):
        try:
            return rules.read_secret("".join(code))
        except RefusedError:
            return None

    every = product(rules.alphabet.symbols, repeat=rules.length)
    assert rules.secret_count == sum(bool(legal(code)) for code in every) == count


def test_the_standard_modes_have_their_usual_rules():
    rules = [preset(mode) for mode in ("word", "number", "colour")]
    assert [(r.length, r.repeats, r.guess_repeats, r.limit) for r in rules] == [
        (5, False, True, None),
        (4, False, True, None),
        (4, True, True, 10),
    ]
    assert preset("colour", colours=10).alphabet.symbols == "rbgypocwmt"


@pytest.mark.parametrize(
    ("mode", "options", "words"),
    [
        ("number", {"length": 11}, "up to 10"),
        ("number", {"length": 21, "repeats": True}, "1 to 20"),
        ("number", {"length": 0}, "1 to 20"),
        ("number", {"limit": -1}, "limit"),
        ("number", {"symbols": "aA"}, "twice"),
        ("number", {"symbols": "ab:"}, "cannot be a symbol"),
        ("number", {"symbols": "ab\x1b"}, r"\\x1b"),
        ("number", {"level": "easy"}, "level= does not fit number"),
        ("word", {"blanks": True}, "blanks= does not fit word"),
        ("word", {"repeats": True}, "Leave out repeats=True, or build"),
        ("word", {"length": 12}, "3 to 10"),
        ("word", {"level": "odd"}, "easy, normal or hard"),
        ("colour", {"colours": 11}, "2 to 10"),
        ("colour", {"guess_repeats": False}, "repeats=False"),
    ],
)
def test_impossible_rules_say_what_would_work(mode, options, words):
    with pytest.raises(RulesError, match=words):
        preset(mode, **options)


@pytest.mark.parametrize("words", [(), ("abc", "ab"), ("abz",), ("aab",)])
def test_a_vocabulary_must_fit_its_rules(words):
    with pytest.raises(RulesError):
        Rules(Alphabet("abc"), 3, vocabulary=Vocabulary(words))


def test_drawing_is_even_and_a_seed_is_pinned():
    rules = Rules(Alphabet("abcd"), 2)
    drawn = Counter(rules.draw(seed) for seed in range(6000))
    assert len(drawn) == 12
    assert 400 < min(drawn.values()) <= max(drawn.values()) < 600
    assert preset("number").draw(7) == "9845"
    assert len(preset("number", length=20, repeats=True).draw()) == 20


@pytest.mark.parametrize(
    ("options", "typed", "code"),
    [
        ({}, " RBGY ", "rbgy"),
        ({}, "red, blue green yellow", "rbgy"),
        ({}, "1234", "rbgy"),
        ({}, "1 b Green 6", "rbgo"),
        ({"blanks": True}, "blank _ red r", "__rr"),
        ({"colours": 10}, "10 tan 0 t", "tttt"),
        ({"colours": 10}, "1020", "rtbt"),
    ],
)
def test_ways_to_type_colours(options, typed, code):
    assert preset("colour", **options).read_guess(typed) == code


@pytest.mark.parametrize(
    ("spelling", "typed", "word"),
    [
        (Spelling(), "Ka\u0308fig", "käfig"),
        (Spelling(), "GRÜẞE", "grüße"),
        (Spelling(fold_accents=True), "Forêt cœur", "foret coeur"),
        (Spelling(fold_accents=True, own_letters="ñ"), "CAÑÓN", "cañon"),
        (Spelling(dotless_i=True), "IŞIK İL", "ışık il"),
    ],
)
def test_typed_text_is_normalised_by_the_spelling(spelling, typed, word):
    assert spelling.normalise(typed) == word


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("123", "length"),
        ("123²", "symbol"),
        ("１２３４", "already-guessed"),
        ("1123", "repeats"),
        ("1 2 3 4", "already-guessed"),
    ],
)
def test_an_illegal_guess_is_refused_with_its_reason(typed, reason):
    game = Game(preset("number", guess_repeats=False), "0123").guess("1234")
    with pytest.raises(RefusedError) as refusal:
        game.guess(typed)
    assert pickle.loads(pickle.dumps(refusal.value)).reason == reason


def test_a_game_ends_with_its_outcome_and_never_shows_its_secret():
    game = Game(preset("number", limit=2), "0123").guess("4567")
    assert game.outcome is None
    assert game.guess("0123").outcome is Outcome.SOLVED
    assert game.guess("0124").outcome is Outcome.OUT_OF_GUESSES
    assert game.give_up().outcome is Outcome.GAVE_UP
    assert "0123" not in repr(game).replace("0123456789", "")
    with pytest.raises(RefusedError, match="over"):
        game.give_up().guess("0123")


def test_an_anagram_scores_every_jot_without_winning():
    game = Game(preset("word", jots=True), "spear").guess("pears").guess("spare")
    assert [turn.feedback for turn in game.turns] == [(0, 5), (0, 5)]
    assert game.guess("spear").outcome is Outcome.SOLVED


@pytest.mark.parametrize("secret", ["hello", "qzjxv", "abc", "abc1d"])
def test_a_refused_secret_is_not_repeated(secret):
    with pytest.raises(RefusedError) as refusal:
        Game(preset("word"), secret)
    assert secret not in str(refusal.value)


@pytest.mark.parametrize("repeats", [False, True])
@pytest.mark.parametrize("guess", ["aaaa", "aabb", "abca", "abcd"])
def test_feedback_that_can_occur_is_never_refused(repeats, guess):
    rules = Rules(Alphabet("abcde"), 4, repeats=repeats)
    codes = ["".join(code) for code in product("abcde", repeat=4)]
    for bulls, cows in {rules.reply(c, guess) for c in codes if repeats or len(set(c)) == 4}:
        assert read_feedback(rules, guess, f"{bulls} {cows}") == (bulls, cows)


@pytest.mark.parametrize(
    ("guess", "typed", "words"),
    [
        ("1234", "3 1", "no other place"),
        ("1234", "3,2", "only 4 digits"),
        ("1111", "0 1", "only score bulls"),
        ("1122", "21", "at most 2"),
        ("1234", "² 1", "bulls then cows"),
        ("1234", "-1 1", "bulls then cows"),
    ],
)
def test_feedback_that_cannot_occur(guess, typed, words):
    with pytest.raises(RefusedError, match=words):
        read_feedback(preset("number"), guess, typed)
