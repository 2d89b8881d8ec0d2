"""What the coach works out from its set of words: the guess that it would play, and par."""

from dataclasses import replace

from jotto.deduction.everyday import Everyday
from jotto.engine import Position, Rules
from jotto.solver.answers import suggest
from jotto.solver.candidates.pools import Candidates, Tier, fitting, nameable
from jotto.solver.limits import check_size
from jotto.solver.par import par
from jotto.solver.search.next_guess import plan


def coachs_guess(position: Position, everyday: Everyday | None) -> str | None:
    """Return the best guess on the coach's words, or on all codes. None if it may name none."""
    if not everyday:
        choice = suggest(position)
        return choice.guess if choice and not choice.blocked else None
    position = replace(position, rules=everyday.rules)
    candidates = nameable(position, everyday.candidates(position.turns))
    # A stored strategy was made for the listed secrets, which no player has seen.
    return plan(position, candidates, use_stored=False) if candidates.count else None


def coachs_candidates(position: Position, everyday: Everyday | None) -> Candidates:
    """Return the coach's words that fit the rows or, without words, all the codes that do."""
    if everyday:
        return everyday.candidates(position.turns)
    check_size(position.rules)
    return fitting(position.rules, position.turns, Tier.CODES)


def par_for(rules: Rules, secret: str, everyday: Everyday | None) -> int:
    """Return the guesses that a careful player usually takes to find this secret."""
    words = everyday.for_secret(secret) if everyday else None
    return par(coachs_candidates(Position(rules), words), secret)
