"""What a review says of each row, and of the costliest move."""

from typing import TYPE_CHECKING

from jotto.engine import COMPUTER, Rules, repeats_a_symbol
from jotto.engine.rules import Credit
from jotto.english import (
    agree,
    amount,
    counted,
    listed,
    name_rows,
    ordinal,
    plural,
    printable,
    sentences,
    times,
)
from jotto.teach.review.verdicts import FAIR_CHANCE, FAULTS, Review, Verdict
from jotto.ui.guide import explain_repeats

if TYPE_CHECKING:
    from jotto.teach.review.ratings import Prospects

FEW = 8
LUCKY = 60
CLEARLY_FEWER = 0.85
"""Where the worst cases are closer than this, the averages say more."""
COMMON, RARE = 0.25, 0.17
"""The shares of the candidates above which a symbol is worth testing, and below which it is not."""


def comment(review: Review, row: int) -> list[str]:
    """Say how good the guess was and why, what needs explaining in its score, and what it left."""
    remarks = (
        _repeats(review, row),
        _correction(review, row),
        _judgement(review, row),
        _better_guess(review, row),
        _left(review, row),
    )
    return [printable(remark) for remark in remarks if remark]


def _judgement(review: Review, row: int) -> str | None:
    """Say how good a row's guess was, and why. A row that is not rated gets None."""
    each = review.turns[row - 1]
    match review.verdict(row):
        case Verdict.SOLVED:
            among = f", out of {counted(each.before, review.noun)} that fitted"
            solved = "Solved with the hint's guess" if review.was_suggested(row) else "Solved"
            return f"{solved}{among}." if each.before > 1 else f"{solved}."
        case Verdict.HINTED:
            return "A hint suggested this guess, so it is not rated."
        case Verdict.BEST | Verdict.GOOD if each.prospects.can_win and each.before <= FEW:
            among = counted(each.before, review.noun)
            return f"A good guess: it was one of only {among} that fitted."
        case Verdict.BEST | Verdict.GOOD:
            praise = "No guess was better" if each.skill == 100 else "A good guess"
            return f"{praise}: {_promise(review, row)}.{_habit(review, row)}"
        case Verdict.PROBE:
            return f"A good test: {_promise(review, row)}. {_as_a_test(review, row)}"
        case Verdict.FAIR | Verdict.WEAK:
            return _excuse(review, row) or _shortfall(review, row)
        case Verdict.WASTED:
            return _waste(review, row)
    return None


def _shortfall(review: Review, row: int) -> str | None:
    each = review.turns[row - 1]
    if not each.contradicts and each.prospects.can_win and row > 1:
        return "It fitted every row, which is a sound habit."
    if each.contradicts and review.had_to_fit(row):
        is_in_the_summary = row == review.costliest and missed(review)
        return sentences("it could not win", "" if is_in_the_summary else _clash(review, row))
    if _better_guess(review, row):
        return None
    return "A fair guess." if review.verdict(row) is Verdict.FAIR else "Another promised more."


def _promise(review: Review, row: int) -> str:
    each = review.turns[row - 1]
    worst = each.prospects.worst
    candidates = counted(each.before, review.noun)
    if worst == 1 < each.before:
        return f"any score would tell the {candidates} apart"
    if worst < each.before:
        return f"any score would cut the {candidates} to {worst:,} or fewer"
    return "it tested what was still in doubt"


def _habit(review: Review, row: int) -> str:
    """Say what was good about a guess that the player could do again."""
    each = review.turns[row - 1]
    rules = review.rules
    if row == 1:
        return _as_an_opening(review)
    if each.contradicts:
        return ""
    new = set(each.turn.guess).difference(*(x.turn.guess for x in review.turns[: row - 1]))
    tried = ""
    if new:
        tried = f", and tried {amount(len(new))} new {plural(len(new), rules.alphabet.noun)}"
    return f" It fitted every row, so it could have won{tried}." if each.prospects.can_win else ""


def _as_an_opening(review: Review) -> str:
    """Say what makes a good first guess good."""
    each = review.turns[0]
    alphabet = review.rules.alphabet
    symbols = dict.fromkeys(each.turn.guess)
    different = f"{amount(len(symbols))} different {plural(len(symbols), alphabet.noun)}"
    if not review.rules.vocabulary:
        return f" It tests {different}, and before the first row any others would do as well."
    common = [alphabet.name(each_) for each_ in symbols if each.prospects.shares[each_] >= COMMON]
    if not common:
        return f" It tests {different}."
    are = agree(len(common), "is", "are")
    return f" It tests {different}, and {listed(common)} {are} among the commonest."


def _as_a_test(review: Review, row: int) -> str:
    """Say why a guess that could not win was worth playing."""
    alphabet = review.rules.alphabet
    if new := _new_symbols(review, row, review.turns[row - 1].turn.guess):
        what = f"tried {listed(map(alphabet.mention, new))} for the first time"
    else:
        what = f"tried {plural(2, alphabet.noun)} that were in doubt in a new mix"
    return f"It could not win, but it {what}, and so was sure to tell something."


def _new_symbols(review: Review, row: int, guess: str) -> list[str]:
    tried = "".join(each.turn.guess for each in review.turns[: row - 1])
    return [symbol for symbol in dict.fromkeys(guess) if symbol not in tried]


def _waste(review: Review, row: int) -> str:
    """Say why a guess was wasted. That it could not win counts only if the better guess could."""
    each = review.turns[row - 1]
    waste = "it told little" if each.after < each.before else "it did not narrow the search"
    if row == review.rules.limit:
        waste = "it was the last guess"
    if not _better_could_win(review, row):
        return sentences(waste)
    clash = "" if row == review.costliest else _clash(review, row)  # The summary has that one's.
    return sentences(f"it could not win, and {waste}", clash)


def _better_could_win(review: Review, row: int) -> bool:
    better = review.turns[row - 1].choice_prospects
    return not better or better.can_win


def _excuse(review: Review, row: int) -> str | None:
    """Explain a guess that fitted the rows and yet could not be the secret."""
    each = review.turns[row - 1]
    rules = review.rules
    if each.contradicts or each.prospects.can_win or row == 1 or each.before > FAIR_CHANCE:
        return None
    if repeats_a_symbol(each.turn.guess) and not rules.repeats:
        return f"It fitted every row, but the secret never repeats a {rules.alphabet.noun}."
    return "It fitted every row, but it is not in the dictionary."


def _better_guess(review: Review, row: int) -> str | None:
    """Say why the solver's guess was better, where it clearly was, and what to learn from that."""
    each = review.turns[row - 1]
    if not each.choice or review.verdict(row) not in FAULTS:
        return None
    choice = mention(review.rules, each.choice)
    if each.before == 1 and each.choice == review.record.secret:
        return f"Only one {review.noun} still fitted: {choice}."
    reason = _reason(review, row, choice)
    if not reason:
        return None
    better = "a little better" if review.verdict(row) is Verdict.FAIR else "better"
    if not _better_could_win(review, row):
        better += ", although it could not win"
    if each.choice == review.record.secret:
        better += ", even without knowing the secret"
    return f"The solver's {choice} was {better}. {reason}"


def _reason(review: Review, row: int, choice: str) -> str:
    """Return the reason that a player could best use again. It is empty if there is none."""
    each = review.turns[row - 1]
    is_last = row == review.rules.limit
    mine = each.prospects
    its = each.choice_prospects
    if not its:
        return ""
    if its.can_win and not mine.can_win and (is_last or each.before <= FAIR_CHANCE):
        return f"With so few left, play one that fits every row, as {choice} does."
    if is_last or each.before <= 2 or its.mean >= mine.mean:
        return ""
    ignored_a_row = each.contradicts and review.had_to_fit(row)
    return (
        (_what_it_confuses(review, choice, mine, its) if each.before <= FEW else "")
        or _what_it_tests(review, row, mine, its)
        or ("" if ignored_a_row else _what_it_leaves(review, mine, its))
    )


def _what_it_confuses(review: Review, choice: str, mine: "Prospects", its: "Prospects") -> str:
    """Name the candidates that the player's guess could not have told apart."""
    if len(mine.confused) != mine.worst or its.worst >= mine.worst or not mine.confused_score:
        return ""
    rules = review.rules
    group = listed(map(rules.alphabet.write, mine.confused))
    parted = "gives each a different score"
    if its.worst > 1:
        parted = f"gives no more than {amount(its.worst)} the same score"
    return sentences(
        f'{_yours(review)} scores "{rules.describe(mine.confused_score)}" against {group} alike, '
        f"but {choice} {parted}",
        "when few are left, try a guess against them before you play it",
    )


def _what_it_leaves(review: Review, mine: "Prospects", its: "Prospects") -> str:
    fewer = _rounded(its.mean)
    more = _rounded(mine.mean)
    yours = _yours(review)
    if its.worst < mine.worst and (its.worst <= CLEARLY_FEWER * mine.worst or fewer == more):
        leaves = f"at worst it leaves {counted(its.worst, review.noun)}"
        leaves += f", where {yours} could leave {mine.worst:,}"
    elif fewer != more:
        leaves = f"on average it leaves {fewer} {review.noun}s, where {yours} leaves {more}"
    else:
        return ""
    return sentences(leaves, "only a calculation would have found it")


def _what_it_tests(review: Review, row: int, mine: "Prospects", its: "Prospects") -> str:
    """Say what to do differently, where the symbols of the two guesses show it."""
    rules = review.rules
    yours = _yours(review)
    name = rules.alphabet.mention
    noun = rules.alphabet.noun
    blanks = "".join(x.turn.guess for x in review.turns[: row - 1] if not x.turn.feedback.jots)
    if out := [name(s) for s in mine.shares if s in blanks and s not in its.shares]:
        places = agree(len(out), "a place", "places")
        return sentences(f"{yours} spent {places} on {listed(out)}, which had scored nothing")
    if rules.vocabulary and len(mine.shares) == rules.length:
        own, theirs = (_new_symbols(review, row, "".join(x.shares)) for x in (mine, its))
        gained = [s for s in theirs if its.shares[s] >= COMMON and s not in own]
        spent = [s for s in own if mine.shares[s] < RARE and s not in theirs]
        if gained and spent:
            best = max(gained, key=its.shares.__getitem__)
            worst = min(spent, key=mine.shares.__getitem__)
            return sentences(
                f"it tests {name(best)}, which about {its.shares[best]:.0%} of the words left had",
                f"{yours} tested {name(worst)}, which about {mine.shares[worst]:.0%} had",
                "common letters tell more than rare ones",
            )
        if gained:
            best = max(gained, key=its.shares.__getitem__)
            return sentences(
                f"it tests {name(best)}, which about {its.shares[best]:.0%} of the words left had, "
                f"and {yours} did not",
                "think of a few words that fit, and test the letters that they share",
            )
    if its.new_symbols > mine.new_symbols:
        kind = f"{'new' if row > 1 else 'different'} {noun}"
        tries = f"it tries {amount(its.new_symbols)} {plural(max(1, its.new_symbols), kind)}"
        return sentences(
            f"{tries}, where {yours} tried {amount(mine.new_symbols)}",
            f"one {noun} played twice tests less" if row == 1 else _on_mixing(review, its),
        )
    return ""


def _on_mixing(review: Review, its: "Prospects") -> str:
    symbols = plural(2, review.rules.alphabet.noun)
    if its.new_symbols < len(its.shares):
        return f"a guess often tells more if it mixes untried {symbols} with tried ones"
    return f"only a guess that has untried {symbols} can show which of them are in"


def _repeats(review: Review, row: int) -> str | None:
    """Explain how a repeated symbol scored, but only for the first such row of a game."""
    secret = review.record.secret or ""
    *earlier, this = (
        explain_repeats(review.rules, secret, t.turn.guess) for t in review.turns[:row]
    )
    return None if any(earlier) else this


def _correction(review: Review, row: int) -> str | None:
    game = review.record.game
    if row not in game.corrections():
        return None
    told = game.turns[row - 1]
    right = review.turns[row - 1].turn
    given, due = ("solved" if t.solved else game.rules.describe(t.feedback) for t in (told, right))
    misled = row == review.informed[-1] < len(review.turns)
    unrated = " The guesses after it are not rated." if misled else ""
    return f'It was scored "{given}" by mistake for "{due}".{unrated}'


def _left(review: Review, row: int) -> str | None:
    each = review.turns[row - 1]
    if not each.left or each.after > FEW or (row > 1 and each.after == each.before):
        return None
    unnamed = each.after - len(each.left)
    names = list(map(review.rules.alphabet.write, each.left))
    if unnamed > 0:
        names.append(f"{unnamed} more")
    return f"{counted(each.after, review.noun)} left: {listed(names)}."


def _yours(review: Review) -> str:
    breaker = review.record.breaker
    if breaker == COMPUTER:
        return "the computer's"
    return f"{breaker}'s" if breaker else "yours"


def _rounded(mean: float) -> str:
    return f"{mean:,.0f}" if mean >= 10 else f"{mean:.1f}"


def scorers(review: Review, row: int) -> str:
    """Name the symbols that scored in a row: "Bull: L. Cows: A and T." """
    guess = review.turns[row - 1].turn.guess
    earned = review.credits(row)
    parts = []
    for credit in Credit.BULL, Credit.COW, Credit.JOT:
        if places := [place for place, each in enumerate(earned) if each is credit]:
            # Repeated symbols go last, since "one red and blue" would read as one of each.
            symbols = sorted(dict.fromkeys(guess[place] for place in places), key=guess.count)
            names = (_copies(review, guess, symbol, places, credit) for symbol in symbols)
            parts.append(f"{plural(len(places), credit.title())}: {listed(names)}.")
    return " ".join(parts) or "Nothing scored."


def _copies(review: Review, guess: str, symbol: str, scoring: list[int], credit: Credit) -> str:
    """Name the copies of a symbol that scored.

    A bull is one certain copy of a repeated symbol, and a cow is any of the others.
    """
    name = review.rules.alphabet.name(symbol)
    places = [place for place, each in enumerate(guess) if each == symbol]
    which = [copy for copy, place in enumerate(places, 1) if place in scoring]
    plural = f"{name}s" if review.rules.alphabet.names else f"{name}'s"
    if len(places) == 1:
        return name
    if len(which) == len(places):
        return f"both {plural}" if len(which) == 2 else f"all {amount(len(which))} {plural}"
    if credit is Credit.BULL:
        return f"the {listed(map(ordinal, which))} {name}"
    return f"one {name}" if len(which) == 1 else f"{amount(len(which))} {plural}"


COSTS = (
    (0.85, "about a whole guess"),
    (0.6, "most of a guess"),
    (0.4, "about half a guess"),
    (0.29, "about a third of a guess"),
    (0, "about a quarter of a guess"),
)


def costliest_move(review: Review) -> str | None:
    """Say which move cost the most and how much, or return None if none cost much."""
    row = review.costliest
    if not row:
        return None
    each = review.turns[row - 1]
    cost = next(words for least, words in COSTS if each.cost >= least)
    if row == review.rules.limit:
        cost = "the last chance to win"
    guess, (slip, _) = mention(review.rules, each.turn.guess), _slip_and_fact(review)
    price = f"it cost {cost}"
    if row != review.rules.limit and each.skill:
        lucky = "it turned out well, but " if (each.luck or 0) >= LUCKY else ""
        price = f"{lucky}on average such a move costs {cost}"
    return sentences(
        f"the costliest move was row {row}, {guess}{slip and f', which {slip}'}", price
    )


def missed(review: Review) -> list[str]:
    """Say what showed that the costliest move was not the secret, and then each step of that."""
    if found := review.oversight:
        _, fact = _slip_and_fact(review)
        shown = f"{name_rows(found.rows).capitalize()} had shown that {fact}:"
        return [shown, *(step.text for step in found.steps)]
    if not review.costliest or not _better_could_win(review, review.costliest):
        return []
    each = review.turns[review.costliest - 1]
    if not (each.contradicts and review.had_to_fit(review.costliest)):
        return []
    return [
        f"Row {each.contradicts[0]} had ruled it out:",
        sentences(_clash(review, review.costliest)),
    ]


def _clash(review: Review, row: int) -> str:
    """Say how a guess fails the first earlier row that it does not fit."""
    rules = review.rules
    each = review.turns[row - 1]
    guess = each.turn.guess
    earlier = review.turns[each.contradicts[0] - 1].turn
    would = rules.describe(rules.reply(guess, earlier.guess))
    return (
        f"if {mention(rules, guess)} were the secret, {mention(rules, earlier.guess)} would have "
        f"scored {would}. It scored {rules.describe(earlier.feedback)}"
    )


def _slip_and_fact(review: Review) -> tuple[str, str]:
    """Return what the guess did, and the fact that it went against. Both are empty without one."""
    if not review.oversight:
        return "", ""
    fact = review.oversight.fact
    alphabet = review.rules.alphabet
    name = alphabet.mention(fact.symbol)
    if fact.place:
        place = ordinal(fact.place)
        unit = "peg" if alphabet.names else alphabet.noun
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


def mention(rules: Rules, code: str) -> str:
    """Write a code for the middle of a sentence. A word is quoted, so that it stands apart."""
    written = rules.alphabet.write(code)
    return f'"{written}"' if rules.alphabet.noun == "letter" else written
