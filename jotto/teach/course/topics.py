"""The lesson that teaches each technique, or comes nearest to it."""

from jotto.engine.steps import Technique

SHARED = {
    "strike-and-restate": "score-used-up the-rest",
    "find-the-bull": "bulls-used-up last-bulls cows-used-up no-more-cows sure-bull spoils-two",
    "last-place": "no-place-left reserved-places wrong-order",
    "compare-rows": "compare-bulls",
    "cover": "bulls-cover",
    "overlap": "bulls-overlap split-row joined-rows",
    "suppose": "list-the-ways",
}
LESSON_FOR: dict[str, str] = {technique: technique.value for technique in Technique} | {
    technique: lesson for lesson, techniques in SHARED.items() for technique in techniques.split()
}
