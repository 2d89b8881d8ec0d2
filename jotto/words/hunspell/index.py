"""Finding the affixes that fit a word, without trying each of them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache

from jotto.words.hunspell.affixes import Affix
from jotto.words.hunspell.flags import Flag, Flags
from jotto.words.hunspell.limits import Budget

NODE_STEPS = 50


class Node(dict[str, "Node"]):
    """A trie of conditions, which grows only along the words that are looked up.

    Take the suffixes -ies after [^aeiou]y, -s after [aeiou]y and -es after s, and read "pony" from
    its end. At the root all three are undecided. "y" leads to a node with the first two, and "n"
    to one where -ies fits and nothing is undecided. "tiny" then costs two look-ups, however many
    rules there are. A trie built in advance would need a branch for each letter outside [aeiou].
    """

    __slots__ = ("_budget", "_depth", "fitting", "undecided")

    def __init__(self, affixes: Sequence[Affix], depth: int, budget: Budget) -> None:
        self.fitting = tuple(affix for affix in affixes if len(affix.condition) == depth)
        self.undecided = tuple(affix for affix in affixes if len(affix.condition) > depth)
        self._depth = depth
        self._budget = budget

    def __missing__(self, letter: str) -> "Node":
        self._budget.spend(NODE_STEPS + len(self.undecided))
        left = [affix for affix in self.undecided if affix.condition[self._depth].admits(letter)]
        child = self[letter] = Node(left, self._depth + 1, self._budget)
        return child


class Index:
    """The prefixes or the suffixes, in a trie for each class and each number of spare letters."""

    def __init__(
        self, affixes: Iterable[Affix], room_needed: Callable[[Affix], int], budget: Budget
    ) -> None:
        self._classes: dict[Flag, list[tuple[int, Affix]]] = defaultdict(list)
        for affix in affixes:
            self._classes[affix.flag].append((room_needed(affix), affix))
        self._budget = budget
        self._trie = cache(self._new_trie)
        self._tries = lru_cache(maxsize=20_000)(self._find_tries)
        self.among = lru_cache(maxsize=20_000)(self._among)

    def fitting(self, letters: str, flags: Flags, room: int) -> list[Affix]:
        """The affixes of these classes for a word, whose `letters` start at the affixed end."""
        found: list[Affix] = []
        steps = 1 + len(flags) // 16  # Even a cached look-up has to hash them.
        for node in self._tries(flags, room):
            found += node.fitting
            for letter in letters:
                if not node.undecided:
                    break
                node = node[letter]
                found += node.fitting
                steps += 1
        self._budget.spend(steps + len(found))
        return found

    def _among(self, flags: Flags) -> Flags:
        """Those of the flags that are classes of this index."""
        self._budget.spend(len(flags))
        return "".join(filter(self._classes.__contains__, flags))

    def _find_tries(self, flags: Flags, room: int) -> tuple[Node, ...]:
        self._budget.spend(len(flags))
        tries = (self._trie(flag, room) for flag in flags if flag in self._classes)
        return tuple(trie for trie in tries if trie.fitting or trie.undecided)

    def _new_trie(self, flag: Flag, room: int) -> Node:
        members = self._classes[flag]
        self._budget.spend(NODE_STEPS + len(members))
        return Node([affix for needed, affix in members if needed <= room], 0, self._budget)
