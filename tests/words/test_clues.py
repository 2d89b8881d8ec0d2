"""A clue hides every form of its word, and is never empty of meaning."""

import pytest

from jotto.words.clues import clue_for
from jotto.words.glosses import Gloss, GlossEntry


def clue(word, meaning, spelling=""):
    return clue_for(word, Gloss(spelling, (GlossEntry("", meaning),)))


@pytest.mark.parametrize(
    ("word", "meaning", "shown"),
    [
        ("write", "I am writing", "I am ___"),
        ("write", "She wrote it down", "She ___ it down"),
        ("knife", "Two knives", "Two ___"),
        ("knives", "More than one knife", "More than one ___"),
        ("spielen", "Er spielt gern", "Er ___ gern"),
        ("spielen", "Wir haben gespielt", "Wir haben ___"),
        ("study", "what he studies", "what he ___"),
        ("run", "She is running late", "She is ___ late"),
        ("mouse", "Three blind mice", "Three blind ___"),
        ("buy", "I bought bread", "I ___ bread"),
        ("happy", "They lived happily", "They lived ___"),
        ("haus", "Zwei Häuser", "Zwei ___"),
        ("ecole", "Écoles and a pre-école", "___ and a pre-___"),
    ],
)
def test_every_form_is_blanked(word, meaning, shown):
    assert clue(word, meaning) == shown


@pytest.mark.parametrize(
    ("word", "meaning"),
    [
        ("chat", "cat"),
        ("visiter", "to visit"),
        ("musique", "music"),
        ("receive", "to get"),
        ("foret", "forest, wood"),
        ("lampe", "a lamp"),
        ("singen", "to sing"),
        ("tomate", "tomato"),
    ],
)
def test_a_translation_that_only_looks_alike_is_kept(word, meaning):
    assert clue(word, meaning) == meaning


@pytest.mark.parametrize("meaning", ["table", "tables", "a table", "", "?"])
def test_a_clue_with_nothing_left_is_no_clue(meaning):
    assert clue("table", meaning) == ""


def test_only_the_senses_that_help_are_kept():
    assert clue("table", "table; you eat at it") == "you eat at it"


def test_each_part_of_a_phrase_is_hidden():
    assert clue("icecream", "cold cream, with ice", "ice cream") == "cold ___, with ___"
