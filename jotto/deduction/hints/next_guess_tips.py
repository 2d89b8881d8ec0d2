"""How to find the next guess, when the rows prove nothing that is easy to see.

There are three ways, and none needs a list of the words left. Early on, play symbols that are new.
Later, build a guess from the best row, and hold it against the others. At the end, with a few codes
left, play the one whose score tells the rest apart.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from jotto.deduction.findings import LONG_LIST, Clue, Known, Voice
from jotto.deduction.grid import union
from jotto.deduction.hints.facts import MOST_WORDS, word_count
from jotto.engine import Feedback, Rules
from jotto.engine.steps import Reasoning
from jotto.english import (
    agree,
    bulls_and_cows,
    counted_in_words,
    in_words,
    listed,
    ordinal,
    plural,
    sentences,
)

ROWS_TO_CHECK = 2


def new_symbols(rules: Rules, known: Known, words: Sequence[str] | None) -> Iterator[Reasoning]:
    """Yield advice to play untried symbols, while no row has found more than half of the secret.

    `words` are those that may be suggested. Where any code may be played, it is None.
    """
    voice = Voice(rules)
    noun = rules.alphabet.noun
    played = union(clue.copies for clue in known.clues)
    untried = voice.symbols(known.open & known.grid.first_copies & ~played)
    if not played:
        lead = f"Open with different {plural(2, noun)}."
        yield Reasoning((lead, "That tests the most at once."), topic=lead)
        return
    if len(untried) < 2 or any(2 * clue.jots > rules.length for clue in known.clues):
        return
    left = voice.that(untried, "untried")
    if len(untried) > LONG_LIST:
        left = f"{counted_in_words(len(untried), noun)} are untried"
    example = _with_most(untried, rules, words)
    if not example:
        return
    lines = (
        f"Test new {plural(2, noun)}, as {voice.code(example)} does.",
        sentences(f"no row has found more than half of the secret, and {left}"),
        f"Its score shows how many of its {plural(2, voice.unit)} are in.",
    )
    yield Reasoning(lines, guess=example, topic=f"new symbols {len(known.clues)}")


def _with_most(untried: Sequence[str], rules: Rules, words: Sequence[str] | None) -> str | None:
    """Return the commonest guess that is made wholly of untried symbols, if there is one."""
    if rules.strict:
        return None
    if words is not None:
        return next((word for word in words if len(set(word) & set(untried)) == len(word)), None)
    if len(untried) < rules.length and not rules.guess_repeats:
        return None
    chosen = (list(untried) * rules.length)[: rules.length]
    return "".join(sorted(chosen, key=untried.index))


def building_a_guess(rules: Rules, known: Known) -> Iterator[Reasoning]:
    """Yield how to build a guess from the best row, and then how to check it against others."""
    voice = Voice(rules)
    count = len(known.clues)
    scoring = [clue for clue in known.clues if clue.jots]
    scoring.sort(key=lambda clue: (clue.jots, clue.bulls or 0, clue.row), reverse=True)
    if not scoring:
        out = voice.symbols(union(clue.copies for clue in known.clues))
        lines = [
            f"Leave {voice.names(out)} out of every guess from now on.",
            f"A row that scores nothing has none of the secret's {plural(2, voice.noun)}.",
        ]
        yield Reasoning(tuple(lines), topic=f"build {count}")
        return
    best, *others = scoring
    lines = [
        f"Build a guess from {_row(voice, best)}.",
        sentences(_recipe(voice, best)),
    ]
    if others:
        check = "Then check that it gives each other row its score."
        start = _where_to_start(voice, known, best)
        lines += [start, check] if word_count([*lines, start, check]) <= MOST_WORDS else [check]
    yield Reasoning(tuple(filter(None, lines)), rows=(best.row,), topic=f"build {count}")
    for clue in others[:ROWS_TO_CHECK]:
        lines = [
            f"Check your idea against {_row(voice, clue)}, which scored {voice.score(clue)}.",
            f"The secret has {_share(voice, clue)}.",
            "Change your idea until that is true of it too.",
        ]
        yield Reasoning(tuple(lines), rows=(clue.row,), topic=f"check {count} {clue.row}")


def _where_to_start(voice: Voice, known: Known, best: Clue) -> str:
    """Say which of a row's symbols the player knows to keep, or else to drop."""
    firsts = best.copies & known.grid.first_copies
    if found := voice.symbols(known.yes & firsts):
        return sentences(f"you know that {voice.that(found, 'in')}")
    if out := voice.symbols(known.denied & firsts):
        return sentences(f"you know that {voice.that(out, 'out')}")
    return ""


def last_place(rules: Rules, known: Known) -> Iterator[Reasoning]:
    """Yield what is left to try, once the player has every place but one."""
    voice = Voice(rules)
    grid = known.grid
    unfilled = [place for place, cells in grid.in_place.items() if not cells & known.yes]
    if len(unfilled) != 1 or rules.length < 3:
        return
    (place,) = unfilled
    placed = {fact.place: fact.symbol for fact in voice.read(known.yes & grid.place_cells)}

    def fits(symbol: str) -> bool:
        code = "".join(placed.get(at, symbol) for at in range(1, rules.length + 1))
        return not rules.disagreements(code, [clue.turn for clue in known.clues])

    choices = [s for s in rules.alphabet.symbols if rules.repeats or s not in placed.values()]
    lead = f"Only the {ordinal(place)} place is still open."
    lines = [lead, f"Try each {voice.noun} there, and drop any that would change a row's score."]
    left = list(filter(fits, choices))
    if 1 < len(left) <= LONG_LIST:
        lines.append(f"That leaves {voice.names(left, 'or')}.")
    yield Reasoning(tuple(lines), topic=lead)


def _row(voice: Voice, clue: Clue) -> str:
    return f"row {clue.row}" if voice.rules.alphabet.names else voice.row(clue)


def _recipe(voice: Voice, clue: Clue) -> str:
    """Say what to do to a row to get a guess that would give it its score."""
    units = plural(2, voice.unit)
    bulls = clue.bulls
    if bulls is None:
        steps = [f"keep {in_words(clue.jots)} of its {units}"]
    elif not bulls:
        where = agree(clue.jots, "another place", "other places")
        steps = [f"move {in_words(clue.jots)} of its {units} to {where}"]
    else:
        steps = [f"keep {in_words(bulls)} of its {units} in place"]
        if cows := clue.jots - bulls:
            steps.append(f"move {in_words(cows)} more")
    if rest := voice.rules.length - clue.jots:
        steps.append(f"replace the other {in_words(rest)}" if rest > 1 else "replace the other")
    return f"it scored {voice.score(clue)}, so {listed(steps)}"


def _share(voice: Voice, clue: Clue) -> str:
    """Say how much of a row the secret has, such as "exactly two of those letters"."""
    share = f"exactly {in_words(clue.jots)} of those {plural(2, voice.unit)}"
    if clue.bulls is None:
        return share
    if not clue.bulls:
        return f"{share}, {agree(clue.jots, 'in another place', 'all in other places')}"
    if clue.bulls == clue.jots:
        return f"{share}, in the same {plural(clue.jots, 'place')}"
    return f"{share}, with {in_words(clue.bulls)} in the same {plural(clue.bulls, 'place')}"


def telling_apart(rules: Rules, codes: Sequence[str]) -> Reasoning:
    """Say which of a few codes to play, and what each of its scores would leave."""
    guess = max(sorted(codes), key=lambda code: len(_by_score(rules, code, codes)))
    outcomes = [
        f"if it scores {_score(rules, feedback)}, the secret is {listed(group, 'or')}"
        for feedback, group in _by_score(rules, guess, codes).items()
    ]
    lead = f"Play {guess}: it could win, and its score helps to tell the others apart."
    if len(codes) == 2:
        lead = f"Play {guess}. No row tells the two apart, so either is as good."
    return Reasoning((lead, sentences(*outcomes)), guess=guess, topic=lead)


def _by_score(rules: Rules, guess: str, codes: Sequence[str]) -> dict[Feedback, list[str]]:
    groups = defaultdict(list)
    for code in sorted(codes):
        if code != guess:
            groups[rules.reply(code, guess)].append(code)
    return groups


def _score(rules: Rules, feedback: Feedback) -> str:
    return counted_in_words(feedback.jots, "jot") if rules.jots else bulls_and_cows(*feedback)
