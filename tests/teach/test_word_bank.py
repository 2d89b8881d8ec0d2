"""Sheets for a class list: a puzzle for every word, which leaves one word of the bank."""

import re

import pytest

from jotto.cli.launch import library
from jotto.engine import score
from jotto.modes import Grade, Mode, Options
from jotto.teach.sheets.generating import SheetRequest, make_sheet

WEEK = "necessary receive believe accommodate rhythm house mouse horse listen silent cat"


def sheet_of(path, grade=Grade.EASY, puzzles=None, **options):
    options = Options(dictionary=str(path), **options)
    return make_sheet(
        library(), Mode.WORD, options, SheetRequest(grade, 1, puzzles), lambda *_: None
    )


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
        assert len(puzzle.solution) <= 4


@pytest.mark.parametrize("grade", Grade)
def test_every_row_is_needed_and_one_is_never_enough_among_three_words(week, grade):
    for puzzle in sheet_of(week, grade).puzzles:
        rivals = [w for w in WEEK.split() if len(w) == len(puzzle.answer) and w != puzzle.answer]
        assert len(puzzle.turns) >= min(2, max(1, len(rivals)))
        for spare in puzzle.turns if rivals else ():
            others = [turn for turn in puzzle.turns if turn != spare]
            assert any(all(score(word, g) == said for g, said in others) for word in rivals)


def test_a_worked_answer_names_the_rows_word_and_both_scores(week):
    (puzzle,) = (each for each in sheet_of(week).puzzles if each.answer == "believe")
    guess = puzzle.turns[0].guess.upper()
    assert re.search(
        f"If it were receive, {guess} would score .+, but it scored .+", puzzle.solution[1]
    )


def test_the_key_has_true_spellings_and_a_translation_is_a_clue(jotto, tmp_path):
    rows = "la pomme de terre,potato\nla forêt,forest\nla grand-mère,grandmother\n"
    (tmp_path / "fr.csv").write_text("Word,Meaning\n" + rows, "utf-8")
    result = jotto("puzzle", "--dict", "fr.csv", "--sheet", "p.html", "--all", "--clues")
    handout, _, key = (tmp_path / "p.html").read_text("utf-8").partition('id="answers"')
    assert "Clue: grandmother" in handout
    assert "If the secret were PEN, NET would score 1 bull (E) and 1 cow (N)." in handout
    assert ("<bdi>pomme de terre</bdi>" in key, "<bdi>forêt</bdi>" in key) == (True, True)
    assert "no meaning" not in result.stderr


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
    assert (
        "No clue was printed for table, since the meaning would give the word away" in result.stderr
    )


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
