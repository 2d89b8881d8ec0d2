"""What a review says of the costliest move."""

from jotto.engine.phrases import name_rows
from jotto.engine.prose import ordinal, times
from jotto.play.review import Review
from jotto.ui.coaching.wording import mention

COSTS = (
    (0.85, "about a whole guess"),
    (0.6, "most of a guess"),
    (0.4, "about half a guess"),
    (0.29, "about a third of a guess"),
    (0, "about a quarter of a guess"),
)


def costliest_move(review: Review) -> str | None:
    if not (row := review.costliest):
        return None
    each = review.turns[row - 1]
    cost = next(words for least, words in COSTS if each.cost >= least)
    if row == review.rules.limit:
        cost = "the last chance to win"
    guess, (slip, _) = mention(review.rules, each.turn.guess), _slip_and_fact(review)
    return f"The costliest move was row {row}, {guess}{slip and f', which {slip}'}. It cost {cost}."


def missed(review: Review) -> list[str]:
    """What showed that the costliest move was not the secret, and then each step of the reason."""
    if found := review.oversight:
        _, fact = _slip_and_fact(review)
        shown = f"{name_rows(found.rows).capitalize()} had shown that {fact}:"
        return [shown, *(step.text for step in found.steps)]
    if not review.costliest or not (each := review.turns[review.costliest - 1]).contradicts:
        return []
    rules, row = review.rules, each.contradicts[0]
    guess, earlier = each.turn.guess, review.turns[row - 1].turn
    would = rules.describe(rules.reply(guess, earlier.guess))
    return [
        f"Row {row} had ruled it out:",
        f"If {mention(rules, guess)} were the secret, {mention(rules, earlier.guess)} would have "
        f"scored {would}. It scored {rules.describe(earlier.feedback)}.",
    ]


def _slip_and_fact(review: Review) -> tuple[str, str]:
    """What the guess did, and the fact that it went against. Both are empty without one."""
    if not review.oversight:
        return "", ""
    fact, alphabet = review.oversight.fact, review.rules.alphabet
    name = alphabet.name(fact.symbol)
    if fact.place:
        place, unit = ordinal(fact.place), "peg" if alphabet.names else alphabet.noun
        if fact.there:
            return f"did not put {name} {place}", f"the {place} {unit} is {name}"
        return f"put {name} {place}", f"the {place} {unit} is not {name}"
    if fact.most == 0:
        return f"used {name}", f"there is no {name}"
    if fact.least == 1:
        return f"left out {name}", f"{name} is in the secret"
    if fact.most:
        return f"used {name} too often", f"{name} appears at most {times(fact.most)}"
    return f"was short of {name}", f"{name} appears at least {times(fact.least or 0)}"
