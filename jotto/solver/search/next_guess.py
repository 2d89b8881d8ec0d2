"""Choosing one guess within the work that a hint may take, and what any guess would cost."""

from functools import lru_cache

import numpy as np

from jotto.engine import Position, Rules
from jotto.solver.candidates.codes import (
    Codes,
    decode,
    distinct,
    encode,
    features,
    group_sizes,
    noise,
    without,
    without_repeats,
)
from jotto.solver.candidates.pools import MAX_SAMPLE, Candidates, sample
from jotto.solver.search import book
from jotto.solver.search.exact import ExactSearch
from jotto.solver.search.measures import (
    MAX_FEEDBACKS,
    NEVER,
    FeedbackTable,
    fewest_empty_groups,
    group_count,
    guesses_left,
)
from jotto.solver.search.plans import FEWEST_PLANNED, Findings, Node, obvious_plan, unfold
from jotto.solver.search.rollout import Rollout
from jotto.solver.search.space import SearchSpace, grouping_work, usual_guesses, whole_space

FIRST_LOOK_WORK = 40_000_000
SEARCH_WORK = 110_000_000
PROOF_WORK = 70_000_000
"""The part of that which a proof may take."""
PROVED_SECRETS = 200
MAX_LISTED_GUESSES = 10_000
INVENTED_GUESSES = 4000


def plan(position: Position, candidates: Candidates, *, use_stored: bool = True) -> str:
    """Choose the guess with the fewest to follow. Near the limit, choose the one that is likeliest
    to win in time.

    It is one of the candidates, or a probe that may be named.
    """
    rules = position.rules
    turns = position.turns
    turns_left = rules.limit - len(turns) if rules.limit else None
    if candidates.count <= 2 or turns_left == 1:
        return decode(rules, candidates.take(np.array([0]))[0])
    follows_the_book = use_stored and turns_left != 2 and not rules.strict
    guess = book.follow(rules, turns) if follows_the_book else None
    if guess and position.may_name(guess):
        return guess
    space = _space(position, candidates)
    if turns_left == 2:
        return space.word(_likeliest_in_two(space))
    if len(space.secrets) < candidates.count:
        return space.word(Rollout(space).shortlist(Node(space.everything))[0])
    return _proved(space) or _rolled_out(space)


def is_provable(space: SearchSpace, secrets: int) -> bool:
    """Say whether so many of the space's secrets are worth trying a quick proof on."""
    feedbacks = len(space.feedbacks)
    return secrets <= min(feedbacks**2, PROVED_SECRETS) and feedbacks <= MAX_FEEDBACKS


def _proved(space: SearchSpace) -> str | None:
    """Return the best of the space's guesses, if a hint's work can prove it so."""
    if is_provable(space, len(space.secrets)):
        with space.work.allowing(PROOF_WORK):
            guesses = ExactSearch(FeedbackTable(space.within(space.everything, ()))).plan().guesses
            return guesses[0] if guesses else None
    return None


def _rolled_out(space: SearchSpace) -> str:
    findings = Findings()
    node = Node(space.everything)
    rollout = Rollout(space, findings=findings)
    likeliest = space.word(rollout.shortlist(node)[0])  # This much is done whatever the work.
    with space.work.allowing(SEARCH_WORK - space.work.done):
        for effort in rollout.efforts:
            rollout.plan(node, effort)
    return (findings.best(node).guesses or [likeliest])[0]


def best_probe(position: Position, candidates: Candidates) -> str | None:
    """Return the word, if any, that best tells apart candidates which are no legal guesses."""
    rules = position.rules
    secrets = _affordable_sample(candidates)
    probes = without(rules, _affordable_words(rules, secrets), position.banned)
    if not len(probes) or rules.strict:
        return None
    sizes = group_sizes(rules, features(rules, secrets), features(rules, probes))
    best = guesses_left(sizes, rules.jots).argmin()
    return decode(rules, probes[best]) if group_count(sizes)[best] > 1 else None


def _likeliest_in_two(space: SearchSpace) -> int:
    """Return the guess with the most groups, since the last turn wins one secret in each."""
    sizes = space.group_sizes(space.everything, None)
    return int(np.lexsort((guesses_left(sizes, space.rules.jots), fewest_empty_groups(sizes)))[0])


def _space(position: Position, candidates: Candidates) -> SearchSpace:
    """Return all candidates and guesses if work allows, and otherwise a sample of each."""
    rules = position.rules
    secrets = _affordable_sample(candidates)
    if rules.strict:
        return SearchSpace(rules, secrets, secrets)
    if rules.vocabulary:
        probes = _affordable_words(rules, secrets)
    elif position.banned or len(rules.alphabet) ** rules.length > MAX_LISTED_GUESSES:
        probes = _invented(rules, secrets)
    else:
        played = encode(rules, [turn.guess for turn in position.turns])
        whole = len(secrets) == candidates.count
        return SearchSpace(rules, secrets, usual_guesses(rules), played if whole else None)
    probes = without(rules, probes, position.banned)
    return SearchSpace(rules, secrets, distinct(np.vstack([secrets, probes])))


def _affordable_sample(candidates: Candidates) -> Codes:
    size = MAX_SAMPLE
    while grouping_work(candidates.rules, size) * INVENTED_GUESSES > FIRST_LOOK_WORK:
        size -= 100
    return sample(candidates, size)


def _affordable_words(rules: Rules, secrets: Codes) -> Codes:
    affordable = FIRST_LOOK_WORK // grouping_work(rules, len(secrets))
    return usual_guesses(rules)[: min(MAX_LISTED_GUESSES, affordable)]


def _invented(rules: Rules, secrets: Codes) -> Codes:
    """Make probes by changing candidates a little, since good guesses resemble them."""
    count = INVENTED_GUESSES - len(secrets)
    probes = secrets[noise("probes", len(secrets), count)]
    rows = np.arange(count)
    for change in range(3):
        # A third of the probes get one change, a third two and a third three. A change is
        # a new symbol or, just as often, a swap of two places.
        some = rows[rows % 3 >= change]
        here, there = noise(f"places {change}", rules.length, 2 * len(some)).reshape(2, -1)
        symbols = noise(f"symbols {change}", 2 * len(rules.alphabet), len(some))
        swap = symbols >= len(rules.alphabet)
        old = probes[some, here]
        probes[some, here] = np.where(swap, probes[some, there], symbols)
        probes[some[swap], there[swap]] = old[swap]
    return probes if rules.guess_repeats else without_repeats(probes)


# What a guess costs if perfect play follows it.
#
# That is far cheaper to find than the best guess, since only the groups that it leaves are solved.

WORK = 200_000_000


def least_total(position: Position, candidates: Candidates, guess: str) -> int | None:
    """Return the guesses that the candidates take in all, from this one on, with no limit on turns.

    Later guesses are those that a hint may name. None if it would take long to find.
    """
    rules = position.rules
    if rules.strict or _guess_count(rules) > MAX_LISTED_GUESSES:
        return None
    if not (position.turns or rules.vocabulary) and (stored := _stored_total(rules, guess)):
        return stored
    if candidates.count > MAX_SAMPLE:
        return None
    space = _space_to_rate(position, candidates, guess)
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


def _space_to_rate(position: Position, candidates: Candidates, guess: str) -> SearchSpace:
    rules = position.rules
    secrets = sample(candidates, candidates.count)
    if not rules.vocabulary:
        played = encode(rules, [turn.guess for turn in position.turns])
        return SearchSpace(rules, secrets, usual_guesses(rules), played)
    probes = without(rules, usual_guesses(rules), position.banned)
    guesses = distinct(np.vstack([secrets, probes, encode(rules, [guess])]))
    return SearchSpace(rules, secrets, guesses)


def _solved(space: SearchSpace, node: Node) -> int:
    if len(node) < FEWEST_PLANNED:
        return obvious_plan(len(node), NEVER).total
    return ExactSearch(FeedbackTable(space.within(node.group, node.played))).plan().total
