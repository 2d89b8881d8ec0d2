"""What the clues prove."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, combinations

from jotto.engine import Rules, Turn
from jotto.engine.phrases import listed
from jotto.solver.candidates.knowledge import Knowledge
from jotto.solver.candidates.pools import Position, Scope, fitting, locate, scopes
from jotto.solver.deduction.claims import Claim, Kind, claims, in_words, most_telling
from jotto.solver.deduction.logic import deduce
from jotto.solver.limits import bag_pairs, check_size, countable

Rows = tuple[int, ...]

PROOF_WORK = 3_500_000
"""Bounds the exact counts behind one fact. Each costs its bag pairs and more."""
COUNT_WORK = 50_000
MAX_PARTNERS = 15
"""How many earlier rows a row is paired with."""
CITATION_WORTH = 4
PREFACES = {
    Scope.LISTED: "going by the listed secrets, ",
    Scope.DICTIONARY: "going by the dictionary, ",
    Scope.CODES: "",
}


@dataclass(frozen=True)
class Fact:
    sentence: str
    rows: tuple[int, ...]
    """The one or two rows, counted from 1, that prove it. Empty if it takes more."""


@dataclass(frozen=True)
class Proven:
    present: frozenset[str]
    absent: frozenset[str]


def proven(rules: Rules, turns: Sequence[Turn]) -> Proven:
    """The symbols that are in, and out of, every legal secret that fits."""
    check_size(rules)
    scope, symbols = scopes(rules)[-1], rules.alphabet.symbols
    if scope is Scope.CODES and not countable(rules):
        pairs = combinations(turns[-MAX_PARTNERS:], min(2, len(turns)))
        known = [found for pair in pairs if (found := deduce(rules, pair))]
    else:
        candidates = fitting(rules, turns, scope)
        known = [candidates.knowledge()] if turns and candidates.count else []
    return Proven(
        frozenset(s for k in known for s, least in zip(symbols, k.least, strict=True) if least),
        frozenset(s for k in known for s, most in zip(symbols, k.most, strict=True) if not most),
    )


def fact(rules: Rules, turns: Sequence[Turn]) -> Fact | None:
    """The most instructive thing that the clues prove. None without clues, or if they conflict.

    It is about the latest row that brought news, and if possible one or two rows prove it.
    """
    position = locate(rules, turns)
    if not turns or not position.candidates.count:
        return None
    prover = _Prover(rules, turns, position)
    for row in reversed(range(len(turns))):
        if found := list(prover.news(row)):
            claim, rows = max(found, key=_worth)
            preface = "" if rows else prover.preface(claim)
            return _fact(preface + claim.clause(rules), rows)
        if prover.work_left <= 0:
            break
    return _fact(_restated(rules, turns[-1]), (len(turns) - 1,))


def _worth(finding: tuple[Claim, Rows]) -> tuple[int, int]:
    """What two rows show together is less obvious than what one shows."""
    claim, rows = finding
    obvious = claim.kind is Kind.NOT_HERE and len(rows) == 1  # It mostly restates "no bulls".
    return claim.kind + CITATION_WORTH * (bool(rows) and not obvious) + (len(rows) == 2), len(rows)


def _fact(clause: str, rows: Rows) -> Fact:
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
    """Works out what each row added. Rows are counted from 0 here."""

    def __init__(self, rules: Rules, turns: Sequence[Turn], position: Position) -> None:
        self._rules, self._turns, self._scope = rules, turns, position.scope
        self._known = position.candidates.knowledge()
        self._by_logic = cache(self._work_out)
        self._count_work = COUNT_WORK + (0 if rules.vocabulary else bag_pairs(rules))
        self.work_left = PROOF_WORK

    def news(self, row: int) -> Iterator[tuple[Claim, Rows]]:
        """The best that each set of rows proves, of what was not known before this row."""
        before = self._exactly(self._turns[:row], self._scope)
        partners = range(max(0, row - MAX_PARTNERS), row)
        if self._rules.vocabulary:
            pairs = combinations(partners, min(2, len(partners)))
            old = [known for pair in pairs if (known := self._by_logic(pair))]
        elif not _beyond(self._known, [before]):
            return
        else:
            old = [before]
        cited: list[Knowledge] = []
        for rows in [(row,), *((partner, row) for partner in reversed(partners))]:
            if (known := self._by_logic(rows)) and (found := _beyond(known, old + cited)):
                cited.append(known)
                yield most_telling(found), rows
        if found := _beyond(self._known, [before, *old, *cited]):
            best = most_telling(found)
            # That no listed word has a Q says more about the list than about the clues.
            if not self._rules.vocabulary or best.kind >= Kind.ONE_OF:
                yield best, ()

    def preface(self, claim: Claim) -> str:
        """The words that limit a claim to the secrets of which it is true."""
        if self._scope is Scope.LISTED:
            dictionary = fitting(self._rules, self._turns, Scope.DICTIONARY)
            if claim.follows_from(dictionary.knowledge()):
                return PREFACES[Scope.DICTIONARY]
        return PREFACES[self._scope]

    def _work_out(self, rows: Rows) -> Knowledge | None:
        """What these rows prove without a dictionary."""
        turns = [self._turns[row] for row in rows]
        if self._rules.vocabulary or self.work_left <= 0:
            return deduce(self._rules, turns)
        return self._exactly(turns, Scope.CODES)

    def _exactly(self, turns: Sequence[Turn], scope: Scope) -> Knowledge:
        self.work_left -= self._count_work
        return fitting(self._rules, turns, scope).knowledge()


def _beyond(known: Knowledge, old: list[Knowledge]) -> list[Claim]:
    return [claim for claim in claims(known) if not any(map(claim.follows_from, old))]
