"""The order in which `optimal` and `best` spend their work.

A short proof comes first, which is all that most games need. Failing that, rollouts find a good
strategy, and then the proof goes on with that to beat. Where that strategy is far above the lower
bound the proof may take days, so the two take turns for as long as rollouts have more to try.

`best` takes the very same steps and stops when its work runs out, so an `optimal` that ends sooner
cannot have found anything better. A game that is too large for a proof has rollouts alone.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from jotto.solver.bench.checkpoint import Checkpoint
from jotto.solver.bench.processes import Processes
from jotto.solver.bench.progress_meter import ProgressMeter
from jotto.solver.bench.tasks import PlayOut, Solve, Workers
from jotto.solver.search.exact import Bound, Branch, Branching, raise_bounds
from jotto.solver.search.measures import NEVER
from jotto.solver.search.plans import FEWEST_PLANNED, Findings, Node, Plan, combine_plans
from jotto.solver.search.rollout import QUICK, Breadth, Pending, Rollout
from jotto.solver.search.space import SECOND, SearchSpace

FEW_GUESSES = 16
LARGE = 600
"""A node up to this size hands out all its guesses, however few they are."""
FIRST_LOTS = 4
"""So many lots of guesses are handed out before any result is heeded."""
LOT_SHARE, MOST_IN_LOT = 3, 20
"""A lot holds a third as many guesses as go before it, or after it, up to a point."""
LARGEST_TASK = 120
"""A node up to this size is one task, if it is also a small part of the game."""
LARGEST_BESIDE_OTHERS = 320
"""The same where its siblings must all be solved too, and so keep the other processes busy."""


class SharedSearch:
    """The top of the exact search, where each guess is a task that any process may take.

    A node with many guesses hands them all out, likeliest first. Were each to be given the lowest
    total found so far as its limit, results would depend on which process was quicker. So the limit
    for the nth is set by a fixed part of those before it, about half. Little is lost, since the
    best guess is nearly always among the first few.

    A node with few guesses, such as the start of a game of pegs, would keep few processes busy. It
    takes its guesses in turn, and it is their children's guesses that are handed out. The first
    guess of any large node is taken in that way too, since as one task it would outlast all the
    others.

    The plans that it finds go to `findings`, and the plans there are its first limits.
    """

    def __init__(
        self,
        space: SearchSpace,
        depth: int,
        workers: Workers,
        findings: Findings,
        meter: ProgressMeter,
    ) -> None:
        self._space = space
        self._depth = depth
        self._workers = workers
        self._findings = findings
        self._meter = meter
        self._largest_task = min(LARGEST_TASK, len(space.secrets) // 10)
        self._largest_beside_others = min(LARGEST_BESIDE_OTHERS, len(space.secrets) // 10)
        self._lower: dict[tuple[int, ...], int] = {}
        self._refuted: dict[tuple[tuple[int, ...], int], int] = {}
        """The highest limit that each node's guess has been shown not to beat."""

    def solve_all(self, nodes: Sequence[Node]) -> bool:
        """Find each node's least total. False if one has no plan within the depth."""
        nodes = sorted(nodes, key=len)
        small = [node for node in nodes if len(node) <= self._largest_beside_others]
        begun = [
            self._begin(node, best)
            for node in reversed(small)
            if self._lower_total(node) < (best := self._findings.best(node).total)
        ]
        large = self._meter.steps(nodes[len(small) :], lambda node: len(node) ** 4)
        if any(self._solve(node, NEVER).total >= NEVER for node in large):
            return False
        for pending in begun:
            pending()
        return all(self._findings.best(node).total < NEVER for node in small)

    def _begin(self, node: Node, limit: int) -> Pending:
        """Hand out a whole node."""

        def heed(plan: Plan) -> None:
            self._findings.record(node, plan)
            self._lower[node.name] = plan.total

        return self._workers.begin(Solve(node, self._depth, limit), heed)

    def _lower_total(self, node: Node) -> int:
        """Return what the node's total is known to be at least."""
        if len(node) < FEWEST_PLANNED:
            return self._findings.best(node).total
        return self._lower.get(node.name, 0)

    def _solve(self, node: Node, limit: int) -> Bound:
        """Return the node's least total if that is below the limit, or else a bound as high."""
        lower = self._lower_total(node)
        best = self._findings.best(node).total
        if lower < min(limit, best):
            lower = self._lower[node.name] = self._search(node, min(limit, best), limit >= best)
            best = self._findings.best(node).total
        return Bound(min(lower, best), exact=best <= lower)

    def _search(self, node: Node, limit: int, in_full: bool) -> int:
        """Search a node for a total below the limit, and return that total or else a bound as high.

        `in_full` says that the limit is no lower than the least total.
        """
        if len(node) <= self._largest_task:
            return self._begin(node, limit)().total
        depth = self._depth - len(node.played)
        branching = Branching(self._space, node.group, node.played, depth)
        branches = self._best_first(node, branching.below(limit))
        if not branches:
            return min(branching.least, NEVER)
        large = len(node) > LARGE
        few = len(branches) <= FEW_GUESSES
        if large and in_full:
            with self._meter.portion(2 / 3 if few else 1 / 5):
                limit = min(limit, self._in_full(node, branches.pop(0)))
        if not (large and few):
            return self._hand_out(node, branches, limit)
        for branch in self._meter.steps(branches):
            limit = min(limit, self._total(node, branch, limit))
        return limit

    def _best_first(self, node: Node, branches: list[Branch]) -> list[Branch]:
        guesses = self._findings.best(node).guesses
        best = self._space.guess_id(guesses[0]) if guesses else None
        return sorted(branches, key=lambda branch: branch.guess != best)

    def _hand_out(self, node: Node, branches: list[Branch], limit: int) -> int:
        """Give a node's guesses to the workers in lots. Return the lowest total, or the limit."""
        record = partial(self._findings.record, node)
        waiting = deque(_lots(branches))
        begun = deque[tuple[list[Branch], Pending | None]]()
        for heeded in self._meter.steps(range(len(waiting)), lambda rank: 10**6 // (rank + 20)):
            while waiting and len(begun) < FIRST_LOTS + heeded:
                lot = [b for b in waiting.popleft() if self._lower_bound(node, b) < limit]
                task = Solve(node, self._depth, limit, tuple(lot))
                begun.append((lot, self._workers.begin(task, record) if lot else None))
            lot, pending = begun.popleft()
            if pending:
                plan = pending()
                self._refuted |= {(node.name, branch.guess): plan.total for branch in lot}
                limit = min(limit, plan.total)
        return limit

    def _lower_bound(self, node: Node, branch: Branch) -> int:
        return self._refuted.get((node.name, branch.guess), branch.total)

    def _in_full(self, node: Node, branch: Branch) -> int:
        """Return the least total after a guess, however high."""
        children = node.children(self._space, branch.guess)
        return self._record(node, branch, children) if self.solve_all(children) else NEVER

    def _total(self, node: Node, branch: Branch, limit: int) -> int:
        """Return the least total after a guess.

        If that reaches the limit, any bound as high will do.
        """

        def solve(child: Node, limit: int) -> Bound:
            with self._meter.portion(len(child) / len(node) / 3):
                return self._solve(child, limit)

        children = node.children(self._space, branch.guess)
        planned = [child for child in children if len(child) >= FEWEST_PLANNED]
        unsolved = list(zip(planned, filter(None, branch.bounds), strict=True))
        total = branch.total + raise_bounds(unsolved, limit - branch.total, solve, self._space.work)
        return total if total >= limit else self._record(node, branch, children)

    def _record(self, node: Node, branch: Branch, children: list[Node]) -> int:
        word = self._space.word(branch.guess)
        plan = combine_plans(len(node), word, map(self._findings.best, children))
        self._findings.record(node, plan, children)
        return plan.total


def _lots(branches: list[Branch]) -> Iterator[list[Branch]]:
    """Group guesses into tasks. Unlikely ones are soon ruled out, so several go together.

    The last lots are small again, so that the processes finish together.
    """
    first = 0
    while first < len(branches):
        size = 1 + min(first, len(branches) - first, MOST_IN_LOT * LOT_SHARE) // LOT_SHARE
        yield branches[first : first + size]
        first += size


BEST_WORK = 60 * SECOND
SHORT_PROOF_WORK = 8 * SECOND
FIRST_ROLLOUTS_WORK = 8 * SECOND
FAR = 3 / 4
"""Guesses for each secret above the bound. 4 by 10, whose proof takes minutes, is just within."""
TASKS = 12
"""A rollout's task is at most this part of the game."""


class SharedRollout(Rollout):
    """A rollout that hands all but the largest groups to the workers."""

    def __init__(
        self, space: SearchSpace, depth: int, findings: Findings, workers: Workers
    ) -> None:
        super().__init__(space, depth, findings)
        self._workers = workers
        self._record = findings.record
        self._largest_task = max(self._small, len(space.secrets) // TASKS)

    def _begin(self, node: Node, effort: Breadth) -> Pending:
        if FEWEST_PLANNED <= len(node) <= self._largest_task:
            task = PlayOut(node, self._depth, effort)
            return self._workers.begin(task, partial(self._record, node))
        return super()._begin(node, effort)


class Campaign:
    """One search for a whole strategy, which may have its opening and its depth set."""

    def __init__(
        self,
        space: SearchSpace,
        opening: int | None,
        depth: int,
        pool: Processes,
        checkpoint: Checkpoint,
        meter: ProgressMeter,
    ) -> None:
        self._space = space
        self._meter = meter
        self._findings = Findings(depth)
        self._workers = Workers(pool, space.work, checkpoint, self._show)
        if opening is None and len(space.secrets) < FEWEST_PLANNED:
            opening = int(space.as_guess[0])
        self._rollout = SharedRollout(space, depth, self._findings, self._workers)
        root = Node(space.everything)
        self._opening = opening
        self._nodes = [root] if opening is None else root.children(space, opening)
        self._depth = depth
        self._next_report = 0
        self._work: int | None = None
        self.proved = False
        """Whether `plan` is the best there is, or, if it is no plan, that there is none."""

    @property
    def plan(self) -> Plan:
        """The best so far."""
        plans = [self._findings.best(node) for node in self._nodes]
        if self._opening is None:
            return plans[0]
        return combine_plans(len(self._space.secrets), self._space.word(self._opening), plans)

    def prove(self, work: int | None = None) -> None:
        """Search until the proof is whole, or for about this much work."""
        self._work, meter = work, ProgressMeter() if work else self._meter
        proof = SharedSearch(self._space, self._depth, self._workers, self._findings, meter)
        for turn in self._turns_of_proof():
            meter.rewind()
            with self._allowing(turn):
                proof.solve_all(self._nodes)
                self.proved = True
            if self.proved:
                return

    def improve(self, work: int) -> None:
        """Search for about this much work, with no thought of a proof."""
        self._work = work
        self._roll_out(work)

    def _turns_of_proof(self) -> Iterator[int | None]:
        """Yield the work that each attempt at the proof may take, playing rollouts between them."""
        yield SHORT_PROOF_WORK
        far = self._lower_bound() + FAR * len(self._space.secrets)
        finished = self._roll_out(FIRST_ROLLOUTS_WORK)
        turn = BEST_WORK - SHORT_PROOF_WORK - FIRST_ROLLOUTS_WORK
        while far < self.plan.total < NEVER and not finished and not self._spent:
            finished = self._roll_out(turn)
            if not (finished or self._spent):
                yield turn
            turn *= 2
        if not self._spent:
            yield None

    def _lower_bound(self) -> int:
        least = (Branching(self._space, n.group, n.played, NEVER).least for n in self._nodes)
        return sum(least) + (0 if self._opening is None else len(self._space.secrets))

    def _roll_out(self, work: int) -> bool:
        """Play rollouts for about this much work, and say whether every effort has been made."""
        rollout = self._rollout
        end = self._space.work.done + work
        list(rollout.plans(self._nodes, QUICK))  # There must be a plan, whatever the work.
        with self._allowing(end - self._space.work.done):
            for effort in rollout.efforts:
                list(rollout.plans(self._nodes, effort))
            return True
        return False

    @property
    def _spent(self) -> bool:
        return self._work is not None and self._space.work.done >= self._work

    @contextmanager
    def _allowing(self, work: int | None) -> Iterator[None]:
        """Run a block for this much work, or for what is left of the campaign's."""
        if self._work is not None:
            left = self._work - self._space.work.done
            work = left if work is None else min(work, left)
        with self._space.work.allowing(work):
            yield
            return
        self._workers.drop()

    def _show(self) -> None:
        done = self._space.work.done
        if self._work:
            self._meter.reach(min(1, done / self._work))
        if done >= self._next_report:
            self._next_report = done + SECOND
            total = self.plan.total
            if total < NEVER:
                self._meter.found(total)
