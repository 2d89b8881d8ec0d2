"""A search that prunes nothing and knows no symmetry, on plain strings with the plain scorer."""

import itertools
import math
from collections import defaultdict
from functools import cache

from tests.solver.games import codes


def secrets_and_guesses(rules):
    if words := rules.vocabulary:
        return tuple(words.secrets), words.secrets + words.familiar
    return tuple(codes(rules, rules.repeats)), codes(rules, rules.guess_repeats)


class Exhaustive:
    """A group is a number, with a bit for each secret in it."""

    def __init__(self, rules):
        self.secrets, self.guesses = secrets_and_guesses(rules)
        self._bits = {secret: 1 << place for place, secret in enumerate(self.secrets)}
        self._replies = {guess: defaultdict(int) for guess in self.guesses}
        for guess, secret in itertools.product(self.guesses, self.secrets):
            if guess != secret:
                self._replies[guess][rules.reply(secret, guess)] |= self._bits[secret]
        self._least = cache(self._search)

    def least(self, secrets, depth=math.inf):
        return self._least(sum(map(self._bits.get, secrets)), depth)

    def after(self, secrets, guess):
        children = self._children(sum(map(self._bits.get, secrets)), guess)
        return len(secrets) + sum(self._least(child, math.inf) for child in children)

    def _children(self, group, guess):
        return frozenset(filter(None, map(group.__and__, self._replies[guess].values())))

    def _search(self, group, depth):
        if not depth or group.bit_count() == 1:
            return 1 if depth else math.inf
        return group.bit_count() + min(
            sum(self._least(child, depth - 1) for child in children)
            for children in {self._children(group, guess) for guess in self.guesses}
            if group not in children
        )


def replayed(rules, tree, secrets=None):
    """The guesses that each secret takes."""
    counts = []
    for secret in secrets or secrets_and_guesses(rules)[0]:
        node, count = tree, 1
        while node.guess != secret:
            node, count = node.branches[rules.reply(secret, node.guess)], count + 1
        counts.append(count)
    return counts
