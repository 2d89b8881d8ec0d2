"""Every exercise is checked against all the codes there are, knowing only what the learner sees."""

import random
import re
import subprocess
import sys
import textwrap
from collections import Counter
from functools import cache
from itertools import combinations, permutations, product
from pathlib import Path

import pytest

from jotto.engine import JottoError, RefusedError, score
from jotto.play.library import Library
from jotto.teach.course import exercises
from jotto.teach.course.lessons import LESSONS

SEEDS = range(10)
BY_NAME = {lesson.name: lesson for lesson in LESSONS}
COUNTS = {"no": 0, "none": 0, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
PLACES = ["first", "second", "third", "fourth"]
COLOUR = "(?:red|blue|green|yellow|purple|orange)"
CODE = rf"(?:\b\d{{3,4}}\b|\b[A-Z]{{5}}\b|{COLOUR}(?: {COLOUR}){{3}})"
SCORE = r"(?:nothing|\w+ bulls?(?: and \w+ cows?)?|\w+ cows?(?: and no bulls)?)"

every_lesson = pytest.mark.parametrize("name", BY_NAME)


@cache
def exercises_of(name):
    library = Library(Path("no-such-home"))
    return [BY_NAME[name].make(random.Random(seed), library) for seed in SEEDS]


@cache
def legal(rules):
    """Every secret that a person could choose."""
    if rules.vocabulary:
        return [word for word in rules.vocabulary.guesses if len(set(word)) == len(word)]
    symbols, length = rules.alphabet.symbols, rules.length
    codes = product(symbols, repeat=length) if rules.repeats else permutations(symbols, length)
    return list(map("".join, codes))


def fitting(exercise, turns=None):
    codes = legal(exercise.setup.rules)
    for guess, feedback in exercise.turns if turns is None else turns:
        if exercise.setup.rules.vocabulary:  # Quicker than scoring, and most words fail it.
            shared = set(guess).intersection
            codes = [code for code in codes if len(shared(code)) == feedback.jots]
        codes = [code for code in codes if score(code, guess) == feedback]
    assert codes
    return codes


def codes_in(exercise, text):
    return [exercise.setup.rules.read_code(code) for code in re.findall(CODE, text)]


def colour_in(text):
    return re.search(COLOUR, text.lower())[0][0]


def feedback_of(text):
    found = {noun: COUNTS[count] for count, noun in re.findall(r"(\w+) (bull|cow)", text)}
    return found.get("bull", 0), found.get("cow", 0)


def sets_near(right, everything):
    """Each single item, and a right list with one more, one fewer or no change."""
    near = [{item} for item in everything]
    if len(right) > 1:
        near += [right, *(right ^ {item} for item in everything)]
    return {" ".join(sorted(each)): each == right for each in near if each}


def tells_apart(guess, codes, feature):
    seen = {}
    return all(
        seen.setdefault(score(code, guess), feature(code)) == feature(code) for code in codes
    )


# For each lesson, lines that could be typed and whether each is right.


def scoring(exercise):
    right = score(*codes_in(exercise, exercise.question))
    return {f"{bulls} {cows}": (bulls, cows) == right for bulls in range(5) for cows in range(5)}


def symbols_in_or_out(exercise):
    question, codes = exercise.question, fitting(exercise)
    symbols = set(exercise.setup.rules.alphabet.symbols)
    if named := codes_in(exercise, question):
        symbols = set(named[0])
    elif "these rows" in question:
        symbols = {symbol for turn in exercise.turns for symbol in turn.guess}
    elif question.startswith("One of"):
        symbols = set(re.findall(r"\d", question))
    out = "be out" in question or "cannot be in" in question
    return sets_near(symbols.difference(*codes) if out else symbols.intersection(*codes), symbols)


def barred_places(exercise):
    colour = colour_in(exercise.question)
    possible = {str(code.find(colour) + 1) for code in fitting(exercise)}
    return sets_near(set("1234") - possible, "1234")


def last_place(exercise):
    colour = colour_in(exercise.question)
    (place,) = {code.index(colour) for code in fitting(exercise) if colour in code}
    return sets_near({str(place + 1)}, "1234")


def last_symbol(exercise):
    place = PLACES.index(re.search(r"goes (\w+)", exercise.question)[1])
    (digit,) = {code[place] for code in fitting(exercise)}
    return sets_near({digit}, "0123456789")


def the_bull(exercise):
    (row,) = codes_in(exercise, exercise.question)
    (bull,) = {a for code in fitting(exercise) for a, b in zip(code, row, strict=True) if a == b}
    return sets_near({bull}, row)


def copies(exercise):
    (right,) = {code.count(colour_in(exercise.question)) for code in fitting(exercise)}
    return {str(count): count == right for count in range(5)}


def untried(exercise):
    digits = set(re.findall(r"\d", exercise.question)[:2])
    assert not any(digits.intersection(turn.guess) for turn in exercise.turns)
    (right,) = {len(digits.intersection(code)) for code in fitting(exercise)}
    return {str(count): count == right for count in range(3)}


def whole_code(exercise):
    (secret,) = fitting(exercise)
    others = [*map("".join, permutations(secret)), *(turn.guess for turn in exercise.turns)]
    return {code: code == secret for code in [*others, secret[0] * len(secret)]}


def opening(exercise):
    words = exercise.setup.rules.vocabulary.secrets

    def left(choice):
        return sum(n * n for n in Counter(score(w, choice.lower()) for w in words).values())

    return {choice: choice == min(exercise.choices, key=left) for choice in exercise.choices}


def one_change(exercise):
    dead, asked = re.findall(r"\d", exercise.question)
    codes = [code for code in fitting(exercise) if dead not in code]
    row = exercise.turns[0].guess
    guesses = [row, *random.Random(0).sample(legal(exercise.setup.rules), 6)]
    guesses += [row.replace(digit, dead) for digit in row] + [exercise.answer[::-1]]
    return {guess: tells_apart(guess, codes, lambda code: asked in code) for guess in guesses}


def probe(exercise):
    left = codes_in(exercise, exercise.question)[:3]
    assert set(left) <= set(fitting(exercise))
    assert sum(tells_apart(choice.lower(), left, str) for choice in exercise.choices) == 1
    guesses = [*map(str.lower, exercise.choices), *exercise.setup.rules.vocabulary.secrets[:40]]
    return {guess: tells_apart(guess, left, str) for guess in guesses}


ORACLES = {
    "bulls-and-cows": scoring,
    "repeats": scoring,
    "nothing-scored": symbols_in_or_out,
    "no-bulls": barred_places,
    "all-accounted-for": symbols_in_or_out,
    "strike-and-restate": symbols_in_or_out,
    "find-the-bull": the_bull,
    "last-place": last_place,
    "last-symbol": last_symbol,
    "counting-copies": copies,
    "compare-rows": symbols_in_or_out,
    "cover": untried,
    "overlap": symbols_in_or_out,
    "suppose": symbols_in_or_out,
    "crack-a-code": whole_code,
    "word-sense": symbols_in_or_out,
    "arrange": whole_code,
    "opening": opening,
    "one-change": one_change,
    "probe": probe,
}


def check_examples(exercise, text):
    """A code that is said to fit does, and shows what it is said to."""
    rules, turns = exercise.setup.rules, exercise.turns
    read = rules.read_code
    for code in re.findall(rf"the secret could be ({CODE})", text):
        assert not rules.disagreements(read(code), turns)
    for code, name in re.findall(rf"({CODE}), which has no (\w)", text):
        assert name not in code
    for code, name in re.findall(rf"({CODE}), which has (\w) in it", text):
        assert name in code
    for name, place, code in re.findall(rf"(\w+) could still go (\w+): [^.]*?({CODE})", text):
        assert read(code)[PLACES.index(place)] == rules.alphabet.read(name)


def check_scores(exercise, text):
    """What is said of a row's score, or of one that a guess might get, is so."""
    rules, turns = exercise.setup.rules, exercise.turns
    read = rules.read_code
    for row, code, said in re.findall(rf"[Rr]ow (\d) \(({CODE})\) scored ({SCORE})", text):
        assert turns[int(row) - 1] == (read(code), feedback_of(said))
    for name, place, row in re.findall(r"(\w+) cannot go (\w+): row (\d) has it there", text):
        guess, feedback = turns[int(row) - 1]
        assert (guess[PLACES.index(place)], feedback.bulls) == (rules.alphabet.read(name), 0)
    for code, row, said in re.findall(rf"were ({CODE}), row (\d) would score ({SCORE})", text):
        guess, feedback = turns[int(row) - 1]
        assert score(read(code), guess) == feedback_of(said) != feedback
    for guess, said, doubt in re.findall(rf"If ({CODE}) scored ({SCORE}), ([^.]*)", text):
        alike = codes_in(exercise, doubt)
        assert len(alike) > 1
        assert {score(code, read(guess)) for code in alike} == {feedback_of(said)}
        assert not any(rules.disagreements(code, turns) for code in alike)
    for guess, outcomes in re.findall(rf"({CODE}) gets a different score from each(.*)", text):
        for said, code in re.findall(rf"({SCORE}) means ({CODE})", outcomes.replace("; ", " | ")):
            assert score(read(code), read(guess)) == feedback_of(said)


@pytest.mark.slow
@every_lesson
def test_each_answer_is_judged_as_brute_force_would_with_a_true_explanation(name):
    for exercise in exercises_of(name):
        truth, model = ORACLES[name](exercise), exercise.judge(exercise.answer)
        assert model.right
        assert set(truth.values()) == {True, False}
        for line, right in truth.items():
            verdict = exercise.judge(line)
            assert verdict.right == right, (exercise, line)
            check_examples(exercise, verdict.explanation)
            check_scores(exercise, verdict.explanation)
            if not right:
                fault = verdict.explanation.removesuffix(model.explanation)
                assert 0 < len(fault) < len(verdict.explanation)
            assert len(textwrap.wrap(verdict.explanation, 80)) <= 10


@pytest.mark.parametrize(
    ("name", "too_few"), [("overlap", 1), ("suppose", 2), ("nothing-scored", 1)]
)
def test_fewer_rows_than_the_idea_takes_do_not_give_the_answer(name, too_few):
    for exercise in exercises_of(name)[:4]:
        answer = set(exercise.answer.split())
        for turns in combinations(exercise.turns, too_few):
            codes = fitting(exercise, turns)
            proved = answer.intersection(*codes) | answer.difference(*codes)
            assert proved != answer


def test_scoring_each_peg_by_itself_is_wrong_in_the_lesson_on_repeats():
    for exercise in exercises_of("repeats"):
        secret, guess = codes_in(exercise, exercise.question)
        bulls = score(secret, guess).bulls
        verdict = exercise.judge(f"{bulls} {sum(peg in secret for peg in guess) - bulls}")
        assert not verdict.right
        assert "each peg scores only once" in verdict.explanation


def test_a_wrong_count_is_told_what_would_follow_from_it():
    for exercise in exercises_of("counting-copies"):
        colour, row = colour_in(exercise.question), exercise.turns[1].guess
        codes = fitting(exercise, exercise.turns[:1])
        for count in set(range(5)) - {int(exercise.answer)}:
            totals = {score(code, row).jots for code in codes if code.count(colour) == count}
            said = re.findall(r"would score (\w+) in all", exercise.judge(str(count)).explanation)
            assert {COUNTS[word] for word in said} == totals
    for exercise in exercises_of("cover"):
        found = sum(turn.feedback.jots for turn in exercise.turns)
        for count in set(range(3)) - {int(exercise.answer)}:
            said = re.search(r"would have (\w+)", exercise.judge(str(count)).explanation)[1]
            assert COUNTS[said] == found + count


@every_lesson
def test_exercises_differ_and_a_seed_repeats_one(name):
    drawn = [(exercise.turns, exercise.question) for exercise in exercises_of(name)]
    assert len(set(drawn)) >= len(drawn) - 2
    again = BY_NAME[name].make(random.Random(SEEDS[0]), Library(Path("no-such-home")))
    assert (again.turns, again.question) == drawn[0]


@every_lesson
def test_case_and_spacing_do_not_matter(name):
    for exercise in exercises_of(name):
        answer = exercise.answer
        for line in answer.upper(), answer.lower(), f"  {answer.replace(' ', ' , ')} ":
            assert exercise.judge(line).right
        assert exercise.judge(answer.replace(" ", "")).right


@pytest.mark.parametrize("name", ["nothing-scored", "strike-and-restate", "no-bulls"])
def test_a_list_may_be_in_any_order_and_one_missed_is_named(name):
    for exercise in exercises_of(name):
        first, *others = exercise.answer.split()
        assert exercise.judge(f"{', '.join(reversed(others))} and {first}").right
        missing = f"the {PLACES[int(first) - 1]} place" if name == "no-bulls" else first
        assert exercise.judge(" ".join(others)).explanation.startswith(f"You missed {missing}.")


def test_scores_places_and_counts_may_be_typed_in_words():
    words = ["zero", "one", "two", "three", "four"]
    for exercise in exercises_of("repeats"):
        bulls, cows = map(int, exercise.answer.split())
        assert exercise.judge(f"{words[cows]} cows and {bulls} bulls").right
        assert exercise.judge(f"{bulls} bulls").right == (cows == 0)
    for exercise in exercises_of("last-place"):
        assert exercise.judge(f"the {PLACES[int(exercise.answer) - 1]} place").right
    for exercise in exercises_of("counting-copies"):
        assert exercise.judge(f"{words[int(exercise.answer)]} pegs").right


@every_lesson
@pytest.mark.parametrize("line", ["", " , ", "?", "huh?", "99 ß", "\x1b[2J", "²"])
def test_a_line_that_is_no_answer_is_refused(name, line):
    with pytest.raises(RefusedError) as refusal:
        exercises_of(name)[0].judge(line)
    assert str(refusal.value).isprintable()


@pytest.mark.parametrize("name", ["last-place", "last-symbol", "overlap"])
def test_hedging_with_several_answers_is_refused_where_there_is_one(name):
    with pytest.raises(RefusedError, match="just one"):
        exercises_of(name)[0].judge("1 2 3 4")


@every_lesson
def test_the_text_fits_a_small_screen(name):
    lesson = BY_NAME[name]
    assert sum(len(textwrap.wrap(paragraph, 80)) + 1 for paragraph in lesson.text) - 1 <= 12
    assert len(lesson.title) <= 30
    assert max(map(len, " ".join(lesson.text).split())) <= 40


@pytest.mark.parametrize(
    ("name", "secret"),
    [
        ("no-bulls", "bgpo"),
        ("all-accounted-for", "2058"),
        ("strike-and-restate", "ideal"),
        ("counting-copies", "bbrg"),
        ("last-symbol", "4321"),
        ("cover", "4389"),
        ("overlap", "2145"),
        ("suppose", "706"),
        ("crack-a-code", "564"),
        ("arrange", "melon"),
    ],
)
def test_the_scores_in_a_worked_example_can_occur(name, secret):
    read = exercises_of(name)[0].setup.rules.read_code
    rows = re.findall(rf"({CODE}) scores ({SCORE})", " ".join(BY_NAME[name].text))
    assert rows
    assert [score(secret, read(code)) for code, _ in rows] == [feedback_of(s) for _, s in rows]


def test_a_lesson_that_can_draw_nothing_says_so(home):
    make = exercises.redrawn(exercises.THREE_DIGITS)(lambda rng, _: exercises.pick(rng, []))
    with pytest.raises(JottoError, match="No exercise could be made"):
        make(random.Random(0), Library(home))


def test_the_course_is_listed_without_numpy():
    script = "import sys, jotto.teach.course.lessons; sys.exit('numpy' in sys.modules)"
    root = Path(exercises.__file__).parents[3]
    assert subprocess.run([sys.executable, "-c", script], cwd=root).returncode == 0
