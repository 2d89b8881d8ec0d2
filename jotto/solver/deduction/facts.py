"""What the turns prove."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, combinations

from jotto.engine import Pool, Position, Rules, Turn
from jotto.engine.phrases import listed
from jotto.solver.candidates.knowledge import Knowledge
from jotto.solver.candidates.pools import Tier, fitting
from jotto.solver.deduction.claims import Claim, Kind, claims, in_words, most_telling
from jotto.solver.deduction.logic import MAX_PARTNERS, deduce, deduce_by_pairs
from jotto.solver.limits import bag_pairs, countable

Rows = tuple[int, ...]

PROOF_WORK = 3_500_000
"""Bounds the exact counts behind one fact. Each costs its bag pairs and more."""
COUNT_WORK = 50_000
CITATION_WORTH = 4


@dataclass(frozen=True)
class Fact:
    sentence: str
    rows: tuple[int, ...]
    """The one or two rows, counted from 1, that prove it. Empty if it takes more."""


@dataclass(frozen=True)
class Proven:
    present: frozenset[str]
    absent: frozenset[str]


def proven(position: Position) -> Proven:
    """The symbols that are in, and out of, every secret that fits; none if the turns conflict."""
    known, symbols = _knowledge(position), position.rules.alphabet.symbols
    if not known:
        return Proven(frozenset(), frozenset())
    return Proven(
        frozenset(s for s, least in zip(symbols, known.least, strict=True) if least),
        frozenset(s for s, most in zip(symbols, known.most, strict=True) if not most),
    )


def fact(position: Position) -> Fact | None:
    """The most instructive thing that the turns prove. None without turns, or if they conflict.

    It is about the latest turn that brought news, and if possible one or two turns prove it.
    """
    rules, turns, known = position.rules, position.turns, _knowledge(position)
    if not known:
        return None
    prover = _Prover(position, known)
    preface = "going by the dictionary, " if _tier(position) is Tier.DICTIONARY else ""
    for row in reversed(range(len(turns))):
        if found := list(prover.news(row)):
            claim, rows = max(found, key=_worth)
            return _fact(("" if rows else preface) + claim.clause(rules), rows)
        if prover.work_left <= 0:
            break
    return _fact(_restated(rules, turns[-1]), (len(turns) - 1,))


def _tier(position: Position) -> Tier | None:
    """What a proof may go through, if anything. Never the listed secrets, which no player sees."""
    if position.pool is not Pool.CODES:
        return Tier.DICTIONARY
    return Tier.CODES if countable(position.rules) else None


def _knowledge(position: Position) -> Knowledge | None:
    rules, turns, tier = position.rules, position.turns, _tier(position)
    if not turns:
        return None
    if tier is None:
        return deduce_by_pairs(rules, turns)
    candidates = fitting(rules, turns, tier)
    return candidates.knowledge() if candidates.count else None


def _worth(finding: tuple[Claim, Rows]) -> tuple[int, int]:
    """What two rows show together is less obvious than what one shows."""
    claim, rows = finding
    obvious = claim.kind is Kind.NOT_HERE and len(rows) == 1  # It mostly restates "no bulls".
    return claim.kind + CITATION_WORTH * (bool(rows) and not obvious) + (len(rows) == 2), len(rows)


def _fact(clause: str, rows: Rows) -> Fact:
    """No clause begins with a symbol's name, whose case must not change."""
    return Fact(f"{clause[0].upper()}{clause[1:]}.", tuple(row + 1 for row in rows))


def _restated(rules: Rules, turn: Turn) -> str:
    """What a row says about its symbols together, when nothing is known of any one of them."""
    symbols, jots = dict.fromkeys(turn.guess), turn.feedback.jots
    copies = sorted((turn.guess.count(s) if rules.repeats else 1 for s in symbols), reverse=True)
    fewest = sum(total < jots for total in accumulate(copies, initial=0))
    how_many = "exactly" if fewest == min(jots, len(symbols)) else "at least"
    names = listed(map(rules.alphabet.name, symbols))
    if len(symbols) == 1:
        return f"the secret contains {names}" if jots else f"there is no {names}"
    return f"the secret contains {how_many} {in_words(fewest)} of {names}"


class _Prover:
    """Works out what each turn added. Rows are counted from 0 here."""

    def __init__(self, position: Position, known: Knowledge) -> None:
        self._rules, self._turns, self._known = position.rules, position.turns, known
        self._tier = _tier(position)
        self._counts_codes = self._tier is Tier.CODES and not self._rules.vocabulary
        self._by_logic = cache(self._work_out)
        self._count_work = COUNT_WORK + (bag_pairs(self._rules) if self._tier is Tier.CODES else 0)
        self.work_left = PROOF_WORK

    def news(self, row: int) -> Iterator[tuple[Claim, Rows]]:
        """The best that each set of rows proves, of what was not known before this row."""
        self.work_left -= self._count_work
        before = [] if self._tier is None else [self._exactly(self._turns[:row], self._tier)]
        partners = range(max(0, row - MAX_PARTNERS), row)
        if not self._counts_codes:
            pairs = combinations(partners, min(2, len(partners)))
            old = [known for pair in pairs if (known := self._by_logic(pair))]
        elif not _beyond(self._known, before):
            return
        else:
            old = before
        cited: list[Knowledge] = []
        for rows in [(row,), *((partner, row) for partner in reversed(partners))]:
            if (known := self._by_logic(rows)) and (found := _beyond(known, old + cited)):
                cited.append(known)
                yield most_telling(found), rows
        if before and (found := _beyond(self._known, [*before, *old, *cited])):
            best = most_telling(found)
            # That no word which fits has a Q says more about the language than about the turns.
            if self._tier is Tier.CODES or best.kind >= Kind.ONE_OF:
                yield best, ()

    def _work_out(self, rows: Rows) -> Knowledge | None:
        """What these rows prove without a dictionary."""
        turns = [self._turns[row] for row in rows]
        if not self._counts_codes or self.work_left <= 0:
            return deduce(self._rules, turns)
        self.work_left -= self._count_work
        return self._exactly(turns, Tier.CODES)

    def _exactly(self, turns: Sequence[Turn], tier: Tier) -> Knowledge:
        return fitting(self._rules, turns, tier).knowledge()


def _beyond(known: Knowledge, old: list[Knowledge]) -> list[Claim]:
    return [claim for claim in claims(known) if not any(map(claim.follows_from, old))]
