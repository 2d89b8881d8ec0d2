"""The course: short lessons, each with one goal and a fresh exercise whenever it is asked."""

from jotto.play.course import (
    arguments,
    guessing,
    places,
    rows_together,
    scores,
    symbols,
    word_sense,
)
from jotto.play.course.lesson import Lesson

LESSONS: tuple[Lesson, ...] = (
    scores.BULLS_AND_COWS,
    scores.REPEATS,
    symbols.NOTHING_SCORED,
    places.NO_BULLS,
    symbols.ALL_ACCOUNTED_FOR,
    symbols.STRIKE_AND_RESTATE,
    places.FIND_THE_BULL,
    places.LAST_PLACE,
    places.LAST_SYMBOL,
    symbols.COUNTING_COPIES,
    rows_together.COMPARE_ROWS,
    rows_together.COVER,
    rows_together.OVERLAP,
    arguments.SUPPOSE,
    arguments.CRACK_A_CODE,
    word_sense.WORD_SENSE,
    word_sense.ARRANGE,
    guessing.OPENING,
    guessing.ONE_CHANGE,
    guessing.PROBE,
)
