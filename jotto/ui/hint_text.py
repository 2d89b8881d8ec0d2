"""Hints, suggestions, marks and refusals in sentences, for every view."""

from collections.abc import Mapping, Sequence

from jotto import english
from jotto.engine import Rules, Turn
from jotto.engine.steps import Step
from jotto.english import agree, command_line, counted, listed, name_rows, ordinal
from jotto.modes import Mode, Setup
from jotto.play import events as e
from jotto.records import Mark

STOPPED_SHORT = "This board is too large to work through, so the rows may prove more."


def sentences(setup: Setup, event: e.Event) -> list[str]:
    """Word an event that is a hint, a refusal or a note."""
    rules = setup.rules
    match event:
        case e.Refused():
            return [refusal(rules, event)]
        case e.Hinted():
            return hint(setup, event)
        case e.Explained(reasoning):
            return list(reasoning.lines)
        case e.Tried():
            return [tried(rules, event)]
        case e.Marked():
            return marks(rules, event)
        case e.Suggested():
            return suggestion(rules, event)
        case e.Conflicted():
            return [conflict(setup, event)]
    return _clue_nudge_or_shuffle(rules, event)


def _clue_nudge_or_shuffle(rules: Rules, event: e.Event) -> list[str]:
    match event:
        case e.Clued():
            return [clue(event)]
        case e.Nudged():
            return [nudge(rules, event)]
        case e.Shuffled(cells):
            return [" ".join(rules.alphabet.name(cell) if cell else "_" for cell in cells)]
    return []


def remaining(left: e.Remaining, examples: Sequence[str] = (), *, always: bool = False) -> str:
    """Say how many words or codes fit, and name the examples."""
    if not left.complete and not left.total:
        return "No word in your dictionary fits, so the secret is one that it lacks."
    text = _how_many_fit(left)
    if examples and (always or left.total > 1):
        # Without the words that are never named, the rest must not look like all.
        text += ": " if len(examples) == left.total else ", such as "
        text += ", ".join(examples)
    caveat = "" if left.complete else " The secret may be a word that it lacks."
    return f"{text}.{caveat}"


def _how_many_fit(left: e.Remaining) -> str:
    """Say how many words or codes still fit, and which set was counted."""
    fit = agree(left.total, "fits", "fit")
    words = counted(left.total, "word")
    if left.everyday:
        return f"{counted(left.total, 'everyday word')} still {fit}"
    if left.widened:
        does = agree(left.total, "does", "do")
        return f"No everyday word fits, but {words} in the dictionary still {does}"
    if left.listed is None:
        return f"{counted(left.total, 'secret')} still {fit}"
    return f"{words} in the dictionary still {fit}"


def hint(setup: Setup, event: e.Hinted) -> list[str]:
    if event.reasoning:
        return list(event.reasoning.lines)
    if event.guess:
        return [_advised(setup.rules, event.guess, bool(event.possible))]
    return [_count(setup, event)]


def nudge(rules: Rules, event: e.Nudged) -> str:
    fact = event.fact
    if not fact:
        return f"The secret means: {event.meaning}"
    where = f"goes {ordinal(fact.place)}" if fact.place else "is in the secret"
    return english.sentences(f"{rules.alphabet.mention(fact.symbol)} {where}")


def step_lines(step: Step) -> list[str]:
    """Return a step as lines.

    A supposition is followed through, indented, before its conclusion.
    """
    if not step.steps:
        return [step.text]
    supposed, _, conclusion = step.text.partition(". Then ")
    inner = (f"  {line}" for inner in step.steps for line in step_lines(inner))
    return [f"{supposed}.", *inner, f"Then {conclusion}"]


def rows(rules: Rules, turns: Sequence[Turn], first: int = 1) -> list[str]:
    return [
        f"{row:>2}  {rules.alphabet.write(guess)}  {rules.describe(feedback)}"
        for row, (guess, feedback) in enumerate(turns, first)
    ]


def numbered(steps: Sequence[Step]) -> list[str]:
    """Return steps as lines, with a number before the first line of each."""
    lines = []
    for number, step in enumerate(steps, 1):
        first, *rest = step_lines(step)
        lines.append(f"{number}.".ljust(4) + first)
        lines += [f"    {line}" for line in rest]
    return lines


def _count(setup: Setup, event: e.Hinted) -> str:
    if not event.remaining:
        task = "count the words that fit" if event.level == 1 else "suggest a word"
        return f"The dictionary {setup.dictionary} is not here, so jotto cannot {task}."
    if event.level == 1 or not event.remaining.total:
        return remaining(event.remaining)
    return "No hint may name a word here. For a little of the secret, ask for a :nudge."


def _advised(rules: Rules, guess: str, possible: bool) -> str:
    probe = "It is a probe: it cannot be the secret, but it tells the most."
    return f"Try {rules.alphabet.write(guess)}. {'It could be the secret.' if possible else probe}"


def suggestion(rules: Rules, event: e.Suggested) -> list[str]:
    left = event.remaining
    write = rules.alphabet.write
    count = remaining(left, list(map(write, event.candidates)))
    if not event.guess:
        unnamed = "What fits is a word that jotto never names. " if left.total else ""
        return [count, f"{unnamed}Type a guess of your own, with its feedback."]
    if left.total == 1 and left.complete and event.possible:
        return [count, f"It must be {write(event.guess)}."]
    return [count, _advised(rules, event.guess, event.possible)]


def conflict(setup: Setup, event: e.Conflicted) -> str:
    """Say that no code fits the rows, which of them may be wrong, and how to correct one."""
    rules = setup.rules
    last = event.turns[-1]
    listed_only = setup.mode is Mode.WORD and not rules.any_word
    nothing = "No word in the dictionary" if listed_only else "No code"
    cause = "More than one row must be wrong."
    if event.suspects:
        cause = f"{name_rows(event.suspects, 'or').capitalize()} could be wrong."
    if rules.jots and last.feedback == (0, rules.length):
        word = rules.alphabet.write(last.guess)
        cause += f" If {word} is the secret, type :fix {len(event.turns)} yes."
    remedy = f"Correct a row with :fix ROW {'N' if rules.jots else 'B C'}, or type :undo."
    return f"{nothing} fits all these rows. {cause} {remedy}"


def tried(rules: Rules, event: e.Tried) -> str:
    code = rules.alphabet.write(event.code)
    if event.rows:
        return f"{code} cannot be the secret: it contradicts {name_rows(event.rows)}."
    if event.ruled_out:
        return f"The rows rule out {listed(map(rules.alphabet.name, event.ruled_out))}."
    return f"{code} fits every row."


def clue(event: e.Clued) -> str:
    return f"Clue: {event.meaning}" if event.meaning else "The list has no clue to this word."


def remedy(rules: Rules, event: e.Refused) -> str:
    """Say what to do about a refusal: a command, a near spelling, or else how to add the word."""
    if event.command == ":forfeit":
        return "If that is what you wrote down, type :forfeit."
    if event.command:
        return f"Commands start with a colon: type {event.command}."
    if event.suggestions:
        return f"Did you mean {listed(map(rules.alphabet.write, event.suggestions), 'or')}?"
    return f"To allow it: {command_line(*event.to_allow)}" if event.to_allow else ""


def refusal(rules: Rules, event: e.Refused) -> str:
    return f"{event.cause} {remedy(rules, event)}".rstrip()


def marks(rules: Rules, event: e.Marked) -> list[str]:
    """List the player's notes, and what the assist has proved."""

    def sentence(title: str, marked: Mapping[str, Mark]) -> str:
        groups = {
            mark: [rules.alphabet.name(s) for s in rules.alphabet.symbols if marked.get(s) is mark]
            for mark in Mark
        }
        parts = [f"{listed(names)} {mark}" for mark, names in groups.items() if names]
        return f"{title}: {'; '.join(parts) or 'none'}."

    notes = event.notes
    name = rules.alphabet.name
    pads = {"Your marks": notes.marks, "Proven": event.proven}
    said = [sentence(title, marked) for title, marked in pads.items() if marked]
    for place in sorted({place for _, place, _ in notes.places}):
        noted = {symbol: there for symbol, at, there in notes.places if at == place}
        held, struck = ([name(s) for s in noted if noted[s] is there] for there in (True, False))
        parts = [*held, f"not {listed(struck, 'or')}"] if struck else held
        said.append(f"Place {place}: {'; '.join(parts)}.")
    for row in sorted({row for row, _, _ in notes.tiles}):
        tiles = [f"place {at} a {mark}" for of, at, mark in sorted(notes.tiles) if of == row]
        said.append(f"Row {row}: {listed(tiles)}.")
    return said or ([] if event.assist else ["No marks."])
