"""The course: short lessons, each with one goal and fresh exercises."""

import random

from jotto.engine.feedback import read_feedback
from jotto.modes import Mode, Options
from jotto.play.course.lesson import Exercise, Lesson, Verdict
from jotto.play.library import Library


def _scoring(chance: random.Random, library: Library) -> Exercise:
    setup = library.set_up(Mode.NUMBER, Options())
    rules = setup.rules
    secret, guess = (rules.draw(chance.getrandbits(64)) for _ in range(2))
    right = rules.reply(secret, guess)
    said = f"{guess} scores {rules.describe(right)} against {secret}."
    question = f"The secret is {secret}. What does {guess} score? Type bulls, then cows."

    def judge(line: str) -> Verdict:
        return Verdict(read_feedback(rules, guess, line) == right, said)

    return Exercise(setup, (), question, f"{right.bulls} {right.cows}", judge)


LESSONS = (
    Lesson(
        "scoring",
        "Bulls and cows",
        "Score a guess.",
        ("A bull is a right digit in the right place. A cow is a right digit in another place.",),
        _scoring,
    ),
)
