"""What a guess costs if perfect play follows it.

That is far cheaper to find than the best guess, since only the groups that it leaves are solved.
"""

from functools import lru_cache

import numpy as np

from jotto.engine import Position, Rules
from jotto.solver.candidates.codes import distinct, encode, without
from jotto.solver.candidates.pools import MAX_SAMPLE, Candidates, sample
from jotto.solver.search import book
from jotto.solver.search.exact import ExactSearch
from jotto.solver.search.measures import NEVER
from jotto.solver.search.next_guess import MAX_LISTED_GUESSES, is_provable
from jotto.solver.search.plans import FEWEST_PLANNED, Node, obvious
from jotto.solver.search.space import SearchSpace, usual_guesses, whole_space
from jotto.solver.search.table import Table
from jotto.solver.search.trees import unfold

WORK = 200_000_000


def least_total(position: Position, candidates: Candidates, guess: str) -> int | None:
    """The guesses that the candidates take in all, from this one on, with no limit on turns.

    Later guesses are those that a hint may name. None if it would take long to find.
    """
    rules = position.rules
    if rules.strict or _guess_count(rules) > MAX_LISTED_GUESSES:
        return None
    if not (position.turns or rules.vocabulary) and (stored := _stored_total(rules, guess)):
        return stored
    if candidates.count > MAX_SAMPLE:
        return None
    space = _space(position, candidates, guess)
    children = Node(space.everything).children(space, space.guess_id(guess))
    if all(is_provable(space, len(child)) for child in children):
        with space.work.allowing(WORK):
            return candidates.count + sum(_solved(space, child) for child in children)
    return None


def _guess_count(rules: Rules) -> int:
    return len(usual_guesses(rules)) if rules.vocabulary else len(rules.alphabet) ** rules.length


@lru_cache(maxsize=64)
def _stored_total(rules: Rules, opening: str) -> int | None:
    proved = (each.guesses for each in book.strategies(rules, opening, None) if each.proved)
    guesses = next(proved, None)
    return unfold(whole_space(rules), guesses).total if guesses else None


def _space(position: Position, candidates: Candidates, guess: str) -> SearchSpace:
    rules, secrets = position.rules, sample(candidates, candidates.count)
    if not rules.vocabulary:
        played = encode(rules, [turn.guess for turn in position.turns])
        return SearchSpace(rules, secrets, usual_guesses(rules), played)
    probes = without(rules, usual_guesses(rules), position.banned)
    guesses = distinct(np.vstack([secrets, probes, encode(rules, [guess])]))
    return SearchSpace(rules, secrets, guesses)


def _solved(space: SearchSpace, node: Node) -> int:
    if len(node) < FEWEST_PLANNED:
        return obvious(len(node), NEVER).total
    return ExactSearch(Table(space.within(node.group, node.played))).plan().total
