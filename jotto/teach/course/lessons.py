"""The course in its order, and taking a lesson: fresh exercises until enough are right."""

import random
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from jotto.engine import InputError
from jotto.english import quote
from jotto.modes import Setup
from jotto.play import events as e
from jotto.play.events import Briefing
from jotto.play.library import Library
from jotto.play.session import Activity, Command, Move
from jotto.teach.course import guessing, rows_together
from jotto.teach.course.exercises import Exercise, Lesson
from jotto.teach.course.guessing import ARRANGE, WORD_SENSE
from jotto.teach.course.one_row import (
    ALL_ACCOUNTED_FOR,
    BULLS_AND_COWS,
    COUNTING_COPIES,
    FIND_THE_BULL,
    LAST_PLACE,
    LAST_SYMBOL,
    NO_BULLS,
    NOTHING_SCORED,
    REPEATS,
    STRIKE_AND_RESTATE,
)
from jotto.teach.course.rows_together import CRACK_A_CODE, SUPPOSE

LESSONS: tuple[Lesson, ...] = (
    BULLS_AND_COWS,
    REPEATS,
    NOTHING_SCORED,
    NO_BULLS,
    ALL_ACCOUNTED_FOR,
    STRIKE_AND_RESTATE,
    FIND_THE_BULL,
    LAST_PLACE,
    LAST_SYMBOL,
    COUNTING_COPIES,
    rows_together.COMPARE_ROWS,
    rows_together.COVER,
    rows_together.OVERLAP,
    SUPPOSE,
    CRACK_A_CODE,
    WORD_SENSE,
    ARRANGE,
    guessing.OPENING,
    guessing.ONE_CHANGE,
    guessing.PROBE,
)


DRAWS = 10  # In search of an exercise that the player has not had.


@dataclass(frozen=True)
class LessonActivity(Activity):
    lesson: Lesson
    library: Library
    seed: int
    done: frozenset[str] = frozenset()
    """The names of the lessons that were done before."""
    right: int = 0
    seen: tuple[Exercise, ...] = ()

    @property
    def asked(self) -> int:
        return len(self.seen)

    @cached_property
    def exercise(self) -> Exercise:
        seen = {(each.turns, each.question) for each in self.seen}
        for draw in range(DRAWS):
            chance = random.Random(f"{self.seed} {self.asked} {draw}")
            exercise = self.lesson.make(chance, self.library)
            if (exercise.turns, exercise.question) not in seen:
                break
        return exercise

    @property
    def setup(self) -> Setup:
        return self.exercise.setup

    @property
    def prompt(self) -> e.Prompt | None:
        return None if self.completed else e.Prompt(e.Wanted.ANSWER, self.asked + 1)

    @property
    def completed(self) -> str:
        return self.lesson.name if self.right == self.lesson.exercises else ""

    @property
    def commands(self) -> list[Command[Self]]:
        return [
            Command(":lesson", "read the lesson again", lambda _: Move(self, self.opening())),
            Command(":skip", "see the answer, and have another exercise", self._skip),
        ]

    def opening(self, unfinished: tuple[str, ...] = ()) -> list[e.Event]:
        name, title, goal, text, *_ = self.lesson
        return [e.Taught(Briefing.of(self.setup), name, title, goal, text), self._question()]

    def closing(self) -> list[e.Event]:
        """End the lesson, naming the next that is not done.

        After the last it goes back to the first.
        """
        at = LESSONS.index(self.lesson)
        undone = (
            each.name for each in LESSONS[at + 1 :] + LESSONS[:at] if each.name not in self.done
        )
        return [e.LessonEnded(self.lesson.name, self.asked, next(undone, ""))]

    def answer(self, line: str) -> Move[Self]:
        return self._next(*self.exercise.judge(line))

    def _skip(self, _: str) -> Move[Self]:
        return self._next(None, self.exercise.judge(self.exercise.answer).explanation)

    def _next(self, right: bool | None, explanation: str) -> Move[Self]:
        after = replace(self, seen=(*self.seen, self.exercise))
        if right:
            after = replace(after, right=self.right + 1)
        judged = e.Judged(right, explanation, self.exercise.answer)
        return Move(after, [judged, after._question()] if after.prompt else [judged])

    def _question(self) -> e.Asked:
        exercise = self.exercise
        progress = e.Progress(self.right, self.lesson.exercises)
        briefing = Briefing.of(exercise.setup)
        return e.Asked(briefing, exercise.turns, exercise.question, exercise.choices, progress)


def find_lesson(name: str | None, done: Collection[str]) -> Lesson:
    if name is None:
        return next((lesson for lesson in LESSONS if lesson.name not in done), LESSONS[0])
    for number, lesson in enumerate(LESSONS, 1):
        if name.strip().lower() in (lesson.name, str(number)):
            return lesson
    raise InputError(f"There is no lesson {quote(name)}. See them with: jotto learn --list")
