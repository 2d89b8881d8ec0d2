"""Hints, in three steps. They are given the clues and never the secret."""

from collections.abc import Sequence

from jotto.engine import Rules, Turn
from jotto.engine.phrases import counted, listed
from jotto.play.events import Hinted
from jotto.store.records import Help

STEPS = (Help.COUNT, Help.FACT, Help.GUESS)


def hint(rules: Rules, turns: Sequence[Turn], step: Help) -> Hinted:
    from jotto import solver

    level = STEPS.index(step) + 1
    survey = solver.survey(rules, turns)
    if not survey.count:
        return Hinted(level, 0, "No word in the dictionary fits the clues.")
    if step is Help.COUNT:
        return Hinted(level, survey.count, remaining(survey.count, survey.widened))
    if step is Help.FACT:
        fact = solver.fact(rules, turns)
        if not fact:
            return Hinted(level, survey.count, "The clues prove nothing simple yet.")
        source = f" See {name_rows(fact.rows)}." if fact.rows else ""
        return Hinted(level, survey.count, fact.sentence + source, rows=fact.rows)
    choice = solver.suggest(rules, turns)
    if not choice or choice.blocked:
        return Hinted(level, survey.count, "What still fits is a word that hints never name.")
    message = f"Try {rules.alphabet.write(choice.guess)}. {role(choice.possible)}"
    return Hinted(level, survey.count, message, guess=choice.guess, possible=choice.possible)


def remaining(count: int, widened: bool) -> str:
    fits = "fits" if count == 1 else "fit"
    if widened:
        return (
            f"No listed secret fits, so the search has widened to the whole dictionary: "
            f"{counted(count, 'word')} still {fits}."
        )
    return f"{counted(count, 'secret')} still {fits}."


def role(possible: bool) -> str:
    if possible:
        return "It could be the secret."
    return "It is a probe: it cannot be the secret, but it tells the most."


def name_rows(rows: Sequence[int], conjunction: str = "and") -> str:
    return f"row{'s' * (len(rows) > 1 and conjunction == 'and')} {listed(rows, conjunction)}"
