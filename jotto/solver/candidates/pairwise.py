"""What one or two turns prove, for games with too many codes to count."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, combinations

from jotto.engine import Rules, Turn
from jotto.solver.candidates.codes import (
    Possibilities,
    can_occur,
)

MAX_PARTNERS = 15
"""How many other turns a turn is paired with."""


def deduce(rules: Rules, turns: Sequence[Turn]) -> Possibilities | None:
    """Make pencil-and-paper deductions from one or two turns, for any number of codes.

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
    return Possibilities(
        tuple(map(frozenset, places)), tuple(map(min, copies)), tuple(map(max, copies))
    )


def deduce_by_pairs(rules: Rules, turns: Sequence[Turn]) -> Possibilities | None:
    """Return all that the latest turns show two at a time. None if they are seen to conflict."""
    if not all(can_occur(rules, turn.feedback) for turn in turns):
        return None
    pairs = combinations(turns[-MAX_PARTNERS:], min(2, len(turns)))
    found = [deduce(rules, pair) for pair in pairs]
    known = [each for each in found if each]
    if len(known) < len(found):
        return None
    sets_by_place = zip(*(each.places for each in known), strict=True)
    places = tuple(frozenset.intersection(*sets) for sets in sets_by_place)
    least = tuple(map(max, zip(*(k.least for k in known), strict=True)))
    most = tuple(map(min, zip(*(k.most for k in known), strict=True)))
    agree = all(places) and all(low <= high for low, high in zip(least, most, strict=True))
    return Possibilities(places, least, most) if agree else None


def _by_places(places: list[set[int]], copies: list[set[int]]) -> list[set[int]]:
    """Narrow each symbol's copies: as many as the places that need it, and no more than can hold
    it.
    """
    needed = _placed(places)
    room = Counter(chain.from_iterable(places))
    return [
        counts & set(range(needed[symbol], room[symbol] + 1))
        for symbol, counts in enumerate(copies)
    ]


def _by_copies(places: list[set[int]], copies: list[set[int]]) -> list[set[int]]:
    """Narrow each place's symbols: one whose copies are all placed is nowhere else."""
    placed = _placed(places)
    spent = {symbol for symbol, counts in enumerate(copies) if placed[symbol] >= max(counts)}
    return [held - spent if len(held) > 1 else held for held in places]


def _placed(places: list[set[int]]) -> Counter[int]:
    """Return how many places can hold only each symbol."""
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
    """Return what each number of copies adds, for a symbol that each turn played so many times."""
    return {n: _digits(base, [n, *(min(n, times) for times in played)]) for n in counts}


def _by_bulls(rules: Rules, turns: Sequence[Turn], places: list[set[int]]) -> list[set[int]]:
    """Keep the symbols in each place that can add up to each turn's bulls."""
    turns = [turn for turn in turns if turn.solved or not rules.jots]
    base = rules.length + 1
    options = []
    for place, held in enumerate(places):
        played = [rules.alphabet.symbols.index(turn.guess[place]) for turn in turns]
        bulls = {symbol: _digits(base, [symbol == each for each in played]) for symbol in played}
        options.append({symbol: bulls.get(symbol, 0) for symbol in held})
    return _usable(options, _digits(base, [turn.feedback.bulls for turn in turns]))


def _digits(base: int, totals: Sequence[int]) -> int:
    """Return several totals as one number. No turn scores more than the length, so none carries."""
    number = 0
    for total in totals:
        number = number * base + total
    return number


def _usable(options: list[dict[int, int]], target: int) -> list[set[int]]:
    """Return the options that can be among one from each dict whose values sum to the target.

    A set of sums is kept as the bits of a number, so a shift adds a value to all of them. The pass
    forwards finds what the first dicts can add up to. The pass backwards finds what they need to
    add up to, and keeps an option that leads from a reachable sum to a needed one.

    Here 7 can only be 2 + 5, since neither 1 nor 4 has a partner:

    >>> _usable([{0: 1, 1: 2, 2: 4}, {0: 0, 1: 5}], 7)
    [{1}, {1}]
    """
    reachable = [1]
    within = (2 << target) - 1
    for choices in options:
        sums = 0
        for value in set(choices.values()):
            sums |= reachable[-1] << value
        reachable.append(sums & within)
    usable = []
    needed = 1 << target
    for choices, before in zip(reversed(options), reversed(reachable[:-1]), strict=True):
        rests = {value: (needed >> value) & before for value in set(choices.values())}
        usable.append({option for option, value in choices.items() if rests[value]})
        needed = 0
        for rest in rests.values():
            needed |= rest
    return usable[::-1]
