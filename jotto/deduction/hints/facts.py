"""A proof as a hint: its conclusion first, without the steps that the player has, and in parts."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from jotto.deduction.explainer import narrate
from jotto.deduction.findings import Finding, Voice, argument, support
from jotto.deduction.grid import Facts, grid_of, union
from jotto.engine import Rules
from jotto.engine.steps import Reasoning, Step
from jotto.english import name_rows, sentences

MOST_WORDS = 60
GOES_ON = "Ask why again for the rest."
SUPPOSE = "Suppose "
THEN = "Then "
STILL_SUPPOSING = "We are still only supposing."
ENDING = re.compile(r" (?:So|Either way,|Whichever it is,) ([^.]*)\.$")
PEGS = re.compile(r"(?<=\d) \([a-z ]+\)")
"""A row's colours, which are many words to read and plain to see."""


def proved(rules: Rules, findings: Sequence[Finding], granted: Facts) -> Reasoning:
    """Make the hint that proves the last finding. It speaks only the steps that are not granted."""
    grid, (*earlier, last) = grid_of(rules), findings
    whole = list(support(grid, last.given, earlier))
    steps = narrate(rules, [*argument(grid, last.given, earlier), last])
    unknown = support(grid, last.given, earlier, granted)
    spoken = [step for index, step in zip(whole, steps, strict=False) if index in unknown]
    return worded(rules, steps, [*spoken, steps[-1]], granted)


def worded(
    rules: Rules, steps: tuple[Step, ...], spoken: Sequence[Step], granted: Facts = 0
) -> Reasoning:
    """Make a hint from a proof's steps: its conclusion, and then the `spoken` steps as reasons."""
    *lines, last = (PEGS.sub("", line) for step in spoken for line in _lines(step))
    lines = [line.replace("no bulls. So", "no bulls, so") for line in lines]
    rows = tuple(sorted({row for step in spoken for row in _rows(step)}))
    reasons = filter(None, [*lines, ENDING.sub("", last)])
    shown = tuple(fact for step in spoken for fact in step.facts)
    return Reasoning((_conclusion(rules, steps[-1], granted), *reasons), rows, steps, shown=shown)


def _conclusion(rules: Rules, step: Step, granted: Facts) -> str:
    """Word a step's conclusion to stand alone.

    "At most once" becomes "exactly once" for a symbol that is known to be in.
    """
    grid = grid_of(rules)
    ending = ENDING.search(step.text)
    if not step.facts:
        return step.text
    if ending and "every other" in ending[1]:
        cited = name_rows(step.rows) if step.rows else ""
        return sentences(re.sub("those rows|that row", cited, ending[1]))
    bounded = union(grid.copies_of[fact.symbol] for fact in step.facts if fact.most)
    return sentences(Voice(rules).state(union(map(grid.write, step.facts)) | granted & bounded))


def _lines(step: Step) -> Iterator[str]:
    """Yield a step's sentences.

    A supposition is followed through before its conclusion is drawn.
    """
    if not step.steps:
        yield step.text
        return
    supposed, _, conclusion = step.text.partition(". Then ")
    yield f"{supposed}."
    yield from (line for inner in step.steps for line in _lines(inner))
    yield f"Then {conclusion}"


def _rows(step: Step) -> list[int]:
    return [*step.rows, *(row for inner in step.steps for row in _rows(inner))]


def word_count(lines: Sequence[str]) -> int:
    """Count the words in some lines."""
    return sum(len(line.split()) for line in lines)


def in_parts(hint: Reasoning) -> list[Reasoning]:
    """Split a long hint into parts that each begin with its conclusion."""
    if word_count(hint.lines) <= MOST_WORDS:
        return [hint]
    conclusion, *reasons = hint.lines
    # Without this reminder, a later part would seem to state what is only being supposed.
    supposed = [line for line in reasons if line.startswith(SUPPOSE)]
    reminder = [STILL_SUPPOSING] if supposed else []
    room = MOST_WORDS - word_count([conclusion, GOES_ON, "Part 2 of 3.", *reminder])
    parts: list[list[str]] = [[]]
    for piece in (piece for reason in reasons for piece in _pieces(reason, room)):
        if parts[-1] and word_count([*parts[-1], piece]) > room:
            parts.append([])
        parts[-1].append(piece)
    hints = []
    for number, part in enumerate(parts, 1):
        lines = [f"{conclusion} Part {number} of {len(parts)}."]
        if _is_within_a_supposition(parts[: number - 1]):
            lines += reminder
        lines += part
        if number < len(parts):
            lines.append(GOES_ON)
        hints.append(replace(hint, lines=tuple(lines)))
    return hints


def _is_within_a_supposition(earlier: Sequence[Sequence[str]]) -> bool:
    lines = [line for part in earlier for line in part]
    opened = sum(line.startswith(SUPPOSE) for line in lines)
    return opened > sum(line.startswith(THEN) for line in lines)


def _pieces(step: str, room: int) -> list[str]:
    """Return a step whole if it fits in a part, and otherwise as sentences."""
    return [step] if word_count([step]) <= room else re.split(r"(?<=\.) ", step)
