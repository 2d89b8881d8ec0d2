"""Sheets for a class list: a puzzle for every word, which leaves one word of the bank."""

import pytest

from jotto.cli.launch import library
from jotto.engine import score
from jotto.modes import Grade, Mode, Options
from jotto.teach.sheets.making import Order, make_sheet

WEEK = "necessary receive believe accommodate rhythm house mouse horse listen silent cat"


def sheet_of(path, grade=Grade.EASY, puzzles=None, **options):
    options = Options(dictionary=str(path), **options)
    return make_sheet(library(), Mode.WORD, options, Order(grade, 1, puzzles), lambda *_: None)


@pytest.fixture
def week(tmp_path):
    (tmp_path / "week.txt").write_text(WEEK.replace(" ", "\n"))
    return tmp_path / "week.txt"


@pytest.mark.parametrize("grade", Grade)
@pytest.mark.parametrize("jots", [False, True])
def test_every_word_has_a_puzzle_that_only_it_fits(week, grade, jots):
    sheet = sheet_of(week, grade, jots=jots)
    assert sorted(puzzle.answer for puzzle in sheet.puzzles) == sorted(WEEK.split())
    assert sorted(sheet.word_bank) == sorted(WEEK.split())
    for puzzle in sheet.puzzles:
        fitting = [
            word
            for word in WEEK.split()
            if len(word) == len(puzzle.answer)
            and all(
                word != guess and (score(word, guess).jots == said.jots)
                if jots
                else score(word, guess) == said
                for guess, said in puzzle.turns
            )
        ]
        assert fitting == [puzzle.answer]
        assert len(puzzle.turns) >= 2
        assert len(puzzle.solution) <= 4


def test_a_short_sheet_takes_every_length_first(week):
    assert len({len(puzzle.answer) for puzzle in sheet_of(week, puzzles=6).puzzles}) == 6


def test_the_rows_of_an_english_list_are_english_words(week):
    english = library().open(Options())
    rows = [turn.guess for puzzle in sheet_of(week).puzzles for turn in puzzle.turns]
    assert all(english.words(len(row)).standing(row) for row in rows if len(row) <= 9)


def test_clues_are_printed_without_their_words(jotto, tmp_path):
    (tmp_path / "w.csv").write_text("Word,Meaning\nknife,Two knives cut\nlemon,sour\ntable,table\n")
    result = jotto("puzzle", "--dict", "w.csv", "--sheet", "p.html", "--all", "--clues")
    handout = (tmp_path / "p.html").read_text("utf-8").partition('id="answers"')[0]
    assert "Clue: Two ___ cut" in handout
    assert handout.count("Clue:") == 2
    assert "1 word had no meaning" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--all"], "--sheet"),
        (["--all", "--sheet", "p.html"], "a sheet holds 100"),
        (["number", "--all", "--sheet", "p.html"], "word list"),
        (["--all", "--count", "2", "--sheet", "p.html"], "only one"),
    ],
)
def test_what_cannot_be_printed_is_named(jotto, tmp_path, arguments, cause):
    result = jotto("puzzle", *arguments)
    assert (result.returncode, cause in result.stderr) == (2, True)
    assert not (tmp_path / "p.html").exists()
