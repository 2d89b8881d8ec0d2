"""Playing a named strategy against every secret."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from jotto.engine import InputError, RefusedError, Rules
from jotto.english import counted
from jotto.solver.bench.campaign import BEST_WORK, Campaign
from jotto.solver.bench.checkpoint import Checkpoint
from jotto.solver.bench.processes import Processes
from jotto.solver.bench.progress_meter import Progress, ProgressMeter
from jotto.solver.limits import Strategy, check_strategy, fits
from jotto.solver.search import book, measures
from jotto.solver.search.measures import NEVER
from jotto.solver.search.plans import Node, Tree, grow, unfold
from jotto.solver.search.space import Group, Played, SearchSpace, whole_space

SEARCHES = Strategy.OPTIMAL, Strategy.BEST
SHARED_SECRETS = 4000
"""With fewer, a strategy that does not search is over before other processes could start."""


@dataclass(frozen=True)
class Bench:
    """A strategy to play against every secret to the end, whatever the rules' limit on guesses."""

    rules: Rules
    strategy: Strategy
    opening: str | None = None
    max_depth: int | None = None
    effort: int | None = None
    """Makes `best` search afresh, for so many times its usual work."""
    rare_words: bool = False
    """Makes every word of the dictionary a guess to choose from, but for the blocked ones."""

    def __post_init__(self) -> None:
        if self.rare_words:
            object.__setattr__(self, "rules", _with_rare_words(self.rules))
        check_strategy(self.rules, self.strategy)
        if self.max_depth is not None and self.strategy not in SEARCHES:
            raise InputError("Only best and optimal can keep to a depth. Add --strategy optimal.")
        if self.effort is not None and self.strategy is not Strategy.BEST:
            raise InputError("Only the strategy best takes an --effort. Leave one of them out.")
        if self.opening is not None:
            object.__setattr__(self, "opening", _read_opening(self.rules, self.opening))

    @property
    def name(self) -> str:
        """A name that only this search has, for its checkpoint."""
        game = book.shape(self.rules), self.rules.alphabet.symbols
        asked = *game, self.opening, self.max_depth, self.effort
        return f"{self.strategy}-{hashlib.sha256(ascii(asked).encode()).hexdigest()[:16]}"

    def run(
        self, jobs: int = 1, checkpoint: Checkpoint | None = None, progress: Progress | None = None
    ) -> Tree:
        """Play every secret, and return the tree. It is the same for any jobs and checkpoint."""
        probes = self.strategy is not Strategy.FIRST
        make_space = partial(whole_space, self.rules, self.opening, probes=probes)
        space = make_space()
        meter = ProgressMeter(progress)
        if self.strategy not in SEARCHES and len(space.secrets) < SHARED_SECRETS:
            jobs = 1
        pool = Processes(make_space, jobs)
        checkpoint = checkpoint or Checkpoint()
        opening = None if self.opening is None else space.guess_id(self.opening)
        try:
            if self.strategy in SEARCHES:
                depth = self.max_depth or NEVER
                tree = self._stored(space) or self._search(
                    space, Campaign(space, opening, depth, pool, checkpoint, meter)
                )
            else:
                tree = play(space, self.strategy, opening, pool, meter)
        except BaseException:
            checkpoint.write()
            raise
        finally:
            pool.stop()
        meter.rewind()
        meter.reach(1)
        return tree

    def _stored(self, space: SearchSpace) -> Tree | None:
        if self.strategy is Strategy.BEST and self.effort is None:
            for stored in book.strategies(self.rules, self.opening, self.max_depth):
                tree = unfold(space, stored.guesses)._replace(proved=stored.proved)
                if tree.worst <= (self.max_depth or NEVER):
                    return tree
        return None

    def _search(self, space: SearchSpace, campaign: Campaign) -> Tree:
        work = None if self.strategy is Strategy.OPTIMAL else BEST_WORK * (self.effort or 1)
        if work is None or fits(self.rules, Strategy.OPTIMAL):
            campaign.prove(work)
        else:
            campaign.improve(work)
        guesses = campaign.plan.guesses
        if guesses is None:
            raise self._too_deep(campaign.proved)
        tree = unfold(space, guesses)
        assert tree.total == campaign.plan.total, "what was proved is what is played"
        return tree._replace(proved=campaign.proved)

    def _too_deep(self, proved: bool) -> InputError:
        start = "" if self.opening is None else f" that opens with {self.opening}"
        goal = f"every secret within {counted(self.max_depth or 0, 'guess')}"
        if proved:
            return InputError(f"No strategy{start} finds {goal}. Raise --max-depth.")
        return InputError(
            f"The search met no strategy{start} that finds {goal}, though there may be one. "
            "Raise --max-depth or --effort."
        )


def _with_rare_words(rules: Rules) -> Rules:
    words = rules.vocabulary
    if not words:
        raise InputError("--rare-words is for word games. Leave it out.")
    familiar = *words.familiar, *sorted(words.guesses)
    return replace(rules, vocabulary=replace(words, familiar=familiar))


def _read_opening(rules: Rules, text: str) -> str:
    try:
        return rules.read_guess(text)
    except RefusedError as refusal:
        raise InputError(f"The --opening is no legal guess. {refusal}") from None


MEASURES: dict[Strategy, measures.Measure] = {
    Strategy.KNUTH: measures.largest_group,
    Strategy.SIZE: measures.expected_group,
    Strategy.PARTS: measures.fewest_empty_groups,
    Strategy.ENTROPY: measures.information_left,
}
TASKS = 16
"""A task is at most this part of the game."""


def play(
    space: SearchSpace,
    strategy: Strategy,
    opening: int | None,
    pool: Processes,
    meter: ProgressMeter,
) -> Tree:
    """Play a strategy that follows a rule.

    The top of the tree is grown here, and the rest is handed out.
    """
    secrets = len(space.secrets)
    played = 0

    def begin(node: Node, guess: int | None = None) -> Callable[[], Tree]:
        if guess is None and len(node) <= max(1, secrets // TASKS):
            return partial(count, pool.begin(partial(_subtree, strategy, node)))
        guess = _choose(space, strategy, node.group, node.played) if guess is None else guess
        begun = {
            feedback: begin(Node(child, (*node.played, guess)))
            for feedback, child in space.split(node.group, guess).items()
        }
        word = space.word(guess)
        return lambda: Tree(word, {feedback: wait() for feedback, wait in begun.items()}, len(node))

    def count(wait: Callable[[], Tree]) -> Tree:
        nonlocal played
        tree = wait()
        played += tree.secrets
        meter.reach(played / secrets)
        return tree

    return begin(Node(space.everything), opening)()


def _subtree(strategy: Strategy, node: Node, space: SearchSpace) -> Tree:
    return grow(space, partial(_choose, space, strategy), node)


def _choose(space: SearchSpace, strategy: Strategy, group: Group, played: Played) -> int:
    """Return the guess that measures best; then one that could win; then the lowest."""
    if strategy is Strategy.FIRST:
        return int(space.as_guess[group[0]])
    candidate, confused = space.best_candidate(group)
    if not confused:
        return candidate
    guesses = space.worth_trying(group, played)
    sizes = space.group_sizes(group, guesses)
    values = MEASURES[strategy](sizes)
    tied = np.flatnonzero(values == values.min())
    best = tied[sizes[-1, tied].argmax()]
    return int(best if guesses is None else guesses[best])
