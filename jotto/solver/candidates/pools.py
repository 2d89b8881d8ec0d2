"""The candidates of a position: the secrets of its pool that still fit its turns."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from enum import IntEnum
from functools import cache, lru_cache, partial
from itertools import chain, combinations

import numpy as np

from jotto.engine import Feedback, InputError, Pool, Position, Rules, Turn, Vocabulary
from jotto.solver.candidates.codes import (
    Codes,
    Ids,
    Knowledge,
    can_occur,
    decode,
    encode,
    every_feedback,
    feedback_number,
    noise,
    score_one,
    spelled,
    tally,
    without,
    without_repeats,
)
from jotto.solver.candidates.meet_in_middle import MeetInMiddle
from jotto.solver.limits import check_size, countable

# The candidates of a position: the secrets of its pool that still fit its turns.
#
# The pool says what is possible, and every count and claim rests on it. Tiers say only what is
# likely: a person who chooses a word mostly chooses a common one, so guesses are planned on those.

MAX_SAMPLE = 1500
"""No guess is planned on more candidates than this."""


class Tier(IntEnum):
    """From the likeliest secrets to the least likely. Each tier includes the ones before it."""

    LISTED = 0
    FAMILIAR = 1
    DICTIONARY = 2
    CODES = 3


class CodeList:
    """The codes of a list that fit the turns. It answers the same questions as `MeetInMiddle`."""

    def __init__(self, rules: Rules, turns: Sequence[Turn], codes: Codes) -> None:
        for guess, feedback in turns:
            numbers = score_one(rules, codes, encode(rules, [guess])[0])
            codes = codes[numbers == feedback_number(rules.length, feedback)]
        self.rules, self.codes, self.count = rules, codes, len(codes)

    def take(self, ranks: Ids) -> Codes:
        return self.codes[ranks]

    def knowledge(self) -> Knowledge:
        return Knowledge.of(self.codes.T, list(tally(self.codes, len(self.rules.alphabet))))

    def split(self, guess: Codes) -> dict[Feedback, int]:
        length = self.rules.length
        numbers = score_one(self.rules, self.codes, guess)
        sizes = np.bincount(numbers, minlength=length * (length + 1) + 1)
        return {
            feedback: size
            for feedback in every_feedback(length, self.rules.jots)
            if (size := int(sizes[feedback_number(length, feedback)]))
        }


Candidates = MeetInMiddle | CodeList


class Tiers:
    """The candidates of one position, tier by tier. Each tier is worked out on first use.

    If no listed secret fits a `LISTED` position, then jotto did not draw the secret after all,
    and `position` is the same one with a wider pool.
    """

    def __init__(self, position: Position) -> None:
        check_size(position.rules)
        self._fitting = cache(partial(fitting, position.rules, position.turns))
        self.position = replace(position, pool=self._widen(position))

    def __getitem__(self, tier: Tier) -> Candidates:
        return self._fitting(tier)

    def _widen(self, position: Position) -> Pool:
        if position.pool is not Pool.LISTED or self[Tier.LISTED].count:
            return position.pool
        if position.rules.any_word and not self[Tier.DICTIONARY].count:
            return Pool.CODES if self[Tier.CODES].count else Pool.DICTIONARY
        return Pool.DICTIONARY

    @property
    def within_reach(self) -> list[Tier]:
        """The tiers of the pool that can be counted, likeliest first."""
        rules, pool = self.position.rules, self.position.pool
        if not rules.vocabulary:
            return [Tier.CODES]
        if pool is Pool.LISTED:
            return [Tier.LISTED]
        return list(Tier)[: None if pool is Pool.CODES and countable(rules) else Tier.CODES]

    @property
    def counted(self) -> Tier:
        """The whole pool, except that non-words would drown the words while any word fits."""
        if self.position.rules.vocabulary and self.position.pool is Pool.CODES:
            return Tier.DICTIONARY if self[Tier.DICTIONARY].count else self.within_reach[-1]
        return self.within_reach[-1]

    @property
    def widened(self) -> bool:
        """Whether no listed secret fits, but something else does."""
        return not self.listed and self[self.counted].count > 0

    @property
    def listed(self) -> int:
        """How many listed secrets fit. Without a vocabulary every code is one."""
        return self[self.within_reach[0]].count

    def covers_pool(self, tier: Tier) -> bool:
        """Of the tier that is counted or the widest: whether the secret must be in it."""
        return tier is Tier.CODES or self.position.pool is not Pool.CODES

    def playable(self, tier: Tier) -> bool:
        """Whether the tier's candidates are legal guesses."""
        rules = self.position.rules
        return tier is not Tier.CODES or rules.any_word or not rules.vocabulary

    def likeliest(self) -> tuple[Tier, Candidates] | None:
        """The first tier with candidates that may be named, and those."""
        for tier in self.within_reach:
            if (candidates := nameable(self.position, self[tier])).count:
                return tier, candidates
        return None


def fitting(rules: Rules, turns: Sequence[Turn], tier: Tier) -> Candidates:
    if not all(can_occur(rules, turn.feedback) for turn in turns):
        return CodeList(rules, (), encode(rules, []))
    if rules.vocabulary and tier is not Tier.CODES:
        return CodeList(rules, turns, _words(rules, rules.vocabulary, tier))
    if not countable(rules):
        raise InputError(
            "No word in the dictionary fits these clues, and the solver cannot go through every "
            "other code of this length. Check the clues, or play without --any-word."
        )
    return MeetInMiddle(rules, turns)


@lru_cache(maxsize=8)
def _words(rules: Rules, vocabulary: Vocabulary, tier: Tier) -> Codes:
    """Commonest first, as far as that is known."""
    words = vocabulary.secrets
    if tier >= Tier.FAMILIAR:
        words += vocabulary.familiar
    if tier >= Tier.DICTIONARY:
        words += tuple(sorted(vocabulary.guesses.difference(words)))
    codes = encode(rules, words)
    return codes if rules.repeats else without_repeats(codes)


def nameable(position: Position, candidates: Candidates) -> Candidates:
    """Without blocked and banned words. Codes too many to list may come back as a sample."""
    rules = position.rules
    unwanted = position.banned | (rules.vocabulary.blocked if rules.vocabulary else frozenset())
    if isinstance(candidates, CodeList):
        return CodeList(rules, (), without(rules, candidates.codes, unwanted))
    fit = [word for word in spelled(rules, unwanted) if position.allows(word)]
    if not fit:
        return candidates
    return CodeList(rules, (), without(rules, sample(candidates, MAX_SAMPLE + len(fit)), fit))


def sample(candidates: Candidates, size: int) -> Codes:
    """All the candidates, or one from each of `size` equal stretches of them."""
    if not candidates.count:
        return encode(candidates.rules, [])
    if candidates.count <= size:
        return candidates.take(np.arange(candidates.count))
    edges = np.arange(size + 1, dtype=np.int64) * candidates.count // size
    return candidates.take(edges[:-1] + noise("sample", candidates.count, size) % np.diff(edges))


def any_of(candidates: Candidates, seed: str) -> str:
    return decode(candidates.rules, candidates.take(noise(seed, candidates.count, 1))[0])


MAX_PARTNERS = 15
"""How many other turns a turn is paired with."""


def deduce(rules: Rules, turns: Sequence[Turn]) -> Knowledge | None:
    """Pencil-and-paper deductions from one or two turns, for any number of codes.

    Each turn is a subset-sum problem twice over. Every symbol has some number of copies, and what
    those score must add up to the jots. Every place has some symbol, and what those score must add
    up to the bulls. An option that is in no such sum is dropped. The two results then narrow each
    other, until nothing changes. Whatever this finds is true of every code that fits, but it can
    miss something.

    If abc scores one bull and abd two, then the last place gained the bull, so it holds d:

    >>> from jotto.engine import Alphabet, Feedback
    >>> rules = Rules(Alphabet("abcdef"), 3)
    >>> known = deduce(rules, [Turn("abc", Feedback(1, 0)), Turn("abd", Feedback(2, 0))])
    >>> known.places[2], known.most[2]  # The third place is d, and there is no c.
    (frozenset({3}), 0)

    `places` has a set of symbols for each place, and `copies` a set of numbers for each symbol. The
    turns' sums are solved together, so each turn multiplies the work by the length plus one.

    None if the turns are seen to conflict.
    """
    symbols = rules.alphabet.symbols
    places = [set(range(len(symbols))) for _ in range(rules.length)]
    copies = [set(range((rules.length if rules.repeats else 1) + 1)) for _ in symbols]
    state = None
    while state != (places, copies):
        state = (places, copies)
        copies = _by_jots(rules, turns, _by_places(places, copies))
        if not all(copies):
            return None
        places = _by_bulls(rules, turns, _by_copies(places, copies))
    return Knowledge(
        tuple(map(frozenset, places)), tuple(map(min, copies)), tuple(map(max, copies))
    )


def deduce_by_pairs(rules: Rules, turns: Sequence[Turn]) -> Knowledge | None:
    """All that the latest turns show two at a time. None if they are seen to conflict."""
    if not all(can_occur(rules, turn.feedback) for turn in turns):
        return None
    pairs = combinations(turns[-MAX_PARTNERS:], min(2, len(turns)))
    found = [deduce(rules, pair) for pair in pairs]
    known = [each for each in found if each]
    if len(known) < len(found):
        return None
    places = tuple(
        frozenset.intersection(*held) for held in zip(*(k.places for k in known), strict=True)
    )
    least = tuple(map(max, zip(*(k.least for k in known), strict=True)))
    most = tuple(map(min, zip(*(k.most for k in known), strict=True)))
    agree = all(places) and all(low <= high for low, high in zip(least, most, strict=True))
    return Knowledge(places, least, most) if agree else None


def _by_places(places: list[set[int]], copies: list[set[int]]) -> list[set[int]]:
    """A symbol has as many copies as places that need it, and no more than can hold it."""
    needed, room = _placed(places), Counter(chain.from_iterable(places))
    return [
        counts & set(range(needed[symbol], room[symbol] + 1))
        for symbol, counts in enumerate(copies)
    ]


def _by_copies(places: list[set[int]], copies: list[set[int]]) -> list[set[int]]:
    """A symbol whose copies are all placed is nowhere else."""
    placed = _placed(places)
    spent = {symbol for symbol, counts in enumerate(copies) if placed[symbol] >= max(counts)}
    return [held - spent if len(held) > 1 else held for held in places]


def _placed(places: list[set[int]]) -> Counter[int]:
    """How many places can hold only each symbol."""
    return Counter(symbol for held in places if len(held) == 1 for symbol in held)


def _by_jots(rules: Rules, turns: Sequence[Turn], copies: list[set[int]]) -> list[set[int]]:
    """Keep the numbers of copies that can add up to the length, and to each turn's jots."""
    base = rules.length + 1
    played = [
        tuple(turn.guess.count(symbol) for turn in turns) for symbol in rules.alphabet.symbols
    ]
    options = [
        _jot_options(base, times, frozenset(counts))
        for times, counts in zip(played, copies, strict=True)
    ]
    return _usable(options, _digits(base, [rules.length, *(turn.feedback.jots for turn in turns)]))


@lru_cache(maxsize=1024)
def _jot_options(base: int, played: tuple[int, ...], counts: frozenset[int]) -> dict[int, int]:
    """What each number of copies adds, for a symbol that each turn played so many times."""
    return {n: _digits(base, [n, *(min(n, times) for times in played)]) for n in counts}


def _by_bulls(rules: Rules, turns: Sequence[Turn], places: list[set[int]]) -> list[set[int]]:
    """Keep the symbols in each place that can add up to each turn's bulls."""
    turns = [turn for turn in turns if turn.solved or not rules.jots]
    base, options = rules.length + 1, []
    for place, held in enumerate(places):
        played = [rules.alphabet.symbols.index(turn.guess[place]) for turn in turns]
        bulls = {symbol: _digits(base, [symbol == each for each in played]) for symbol in played}
        options.append({symbol: bulls.get(symbol, 0) for symbol in held})
    return _usable(options, _digits(base, [turn.feedback.bulls for turn in turns]))


def _digits(base: int, totals: Sequence[int]) -> int:
    """Several totals as one number. No turn scores more than the length, so none carries."""
    number = 0
    for total in totals:
        number = number * base + total
    return number


def _usable(options: list[dict[int, int]], target: int) -> list[set[int]]:
    """Which options can be in a choice of one from each dict whose values add up to the target.

    A set of sums is kept as the bits of a number, so a shift adds a value to all of them. The pass
    forwards finds what the first dicts can add up to. The pass backwards finds what they need to
    add up to, and keeps an option that leads from a reachable sum to a needed one.

    Here 7 can only be 2 + 5, since neither 1 nor 4 has a partner:

    >>> _usable([{0: 1, 1: 2, 2: 4}, {0: 0, 1: 5}], 7)
    [{1}, {1}]
    """
    reachable, within = [1], (2 << target) - 1
    for choices in options:
        sums = 0
        for value in set(choices.values()):
            sums |= reachable[-1] << value
        reachable.append(sums & within)
    usable, needed = [], 1 << target
    for choices, before in zip(reversed(options), reversed(reachable[:-1]), strict=True):
        rests = {value: (needed >> value) & before for value in set(choices.values())}
        usable.append({option for option, value in choices.items() if rests[value]})
        needed = 0
        for rest in rests.values():
            needed |= rest
    return usable[::-1]
