"""The kinds of question that several lessons ask.

Each takes the `reason` for its right answer, which ends by giving that answer. A wrong answer is
told its own fault first, and then the reason.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence

from jotto.engine import Reason, RefusedError, repeats_a_symbol
from jotto.engine.phrases import listed
from jotto.engine.prose import ORDINALS, sentences
from jotto.play.course.answers import read_count, read_places, read_symbols
from jotto.play.course.boards import Board
from jotto.play.course.lesson import Exercise, Verdict
from jotto.play.course.wording import scored


def ask(
    board: Board,
    question: str,
    answer: str,
    reason: str,
    fault: Callable[[str], str],
    choices: Iterable[str] = (),
) -> Exercise:
    """`fault` says what is wrong with a typed line, or nothing if it is right."""

    def judge(text: str) -> Verdict:
        wrong = fault(text)
        return Verdict(not wrong, sentences(wrong, reason))

    return Exercise(board.setup, board.turns, question, answer, judge, tuple(choices))


def ask_symbols(
    board: Board,
    question: str,
    answer: Sequence[str],
    reason: str,
    objection: Callable[[str], str],
    among: Sequence[str] = (),
) -> Exercise:
    """`objection` says why a symbol does not belong in the answer. Any not `among` is refused."""
    say = board.say

    def fault(text: str) -> str:
        typed = read_symbols(board.rules, text)
        if among and not set(typed) <= set(among):
            raise RefusedError(Reason.SYMBOL, f"Choose from {say.names(dict.fromkeys(among))}.")
        if len(typed) > len(answer) == 1:
            raise RefusedError(Reason.LENGTH, f"Type just one {say.noun}.")
        extra = [symbol for symbol in typed if symbol not in answer]
        missing = [symbol for symbol in answer if symbol not in typed]
        if extra:
            return objection(extra[0])
        return f"you missed {say.names(missing)}" if missing else ""

    return ask(board, question, " ".join(map(say.name, answer)), reason, fault)


def ask_places(
    board: Board, question: str, answer: Sequence[int], reason: str, objection: Callable[[int], str]
) -> Exercise:
    """Places count from 0 here, and from 1 for the learner."""

    def fault(text: str) -> str:
        typed = read_places(board.rules, text)
        if len(typed) > len(answer) == 1:
            raise RefusedError(Reason.LENGTH, "Type just one place.")
        if extra := typed.difference(answer):
            return objection(min(extra))
        missing = [ORDINALS[place] for place in answer if place not in typed]
        return f"you missed the {listed(missing)} place" if missing else ""

    return ask(board, question, " ".join(str(place + 1) for place in answer), reason, fault)


def ask_count(
    board: Board, question: str, answer: int, reason: str, objections: Mapping[int, str]
) -> Exercise:
    """`objections` has every count that may be typed, from 0 up. The answer's is not used."""

    def fault(text: str) -> str:
        count = read_count(text, max(objections))
        return "" if count == answer else objections[count]

    return ask(board, question, str(answer), reason, fault)


def ask_code(board: Board, question: str, answer: str, reason: str) -> Exercise:
    """The answer is the only secret that fits, so any other code that fits is no secret."""
    rules, say = board.rules, board.say

    def fault(text: str) -> str:
        code = rules.read_code(text)
        if not rules.repeats and repeats_a_symbol(code):
            return f"the secret never has the same {say.noun} twice"
        if wrong := rules.disagreements(code, board.turns):
            row = min(wrong)
            would = f"row {row} would score {scored(wrong[row])}"
            did = scored(board.turns[row - 1].feedback)
            return f"if the secret were {say.code(code)}, {would}. But it scored {did}"
        return "" if code == answer else f"{say.code(code)} fits, but it is not in the dictionary"

    return ask(board, question, say.code(answer), reason, fault)


def could_be(board: Board, test: Callable[[str], bool]) -> str:
    """A code that shows something to be unproved."""
    return f"the secret could be {board.say.code(next(filter(test, board.candidates)))}"


def need_not_be_in(board: Board, symbol: str) -> str:
    name = board.say.name(symbol)
    if why := _scored_nothing(board, symbol):
        return f"{name} is out, because {why}"
    example = could_be(board, lambda code: symbol not in code)
    return f"{name} does not have to be in: {example}, which has no {name}"


def need_not_be_out(board: Board, symbol: str) -> str:
    name, example = board.say.name(symbol), could_be(board, lambda code: symbol in code)
    return f"you cannot cross out {name}: {example}, which has {name} in it"


def _scored_nothing(board: Board, symbol: str) -> str:
    guesses = [guess for guess, feedback in board.turns if symbol in guess and not feedback.jots]
    return f"{board.row(guesses[0])} scored nothing" if guesses else ""


def no_bull_at(board: Board, symbol: str, place: int) -> str:
    """Why a symbol cannot go in a place where a row with no bulls has it."""
    guess = next(g for g, feedback in board.turns if g[place] == symbol and not feedback.bulls)
    name, ordinal = board.say.name(symbol), ORDINALS[place]
    return f"{name} cannot go {ordinal}: row {board.row_of(guess)} has it there, with no bulls"
