"""The order in which `optimal` and `best` spend their work.

A short proof comes first, which is all that most games need. Failing that, rollouts find a good
strategy, and then the proof goes on with that to beat. Where that strategy is far above the lower
bound the proof may take days, so the two take turns for as long as rollouts have more to try.

`best` takes the very same steps and stops when its work runs out, so an `optimal` that ends sooner
cannot have found anything better. A game that is too large for a proof has rollouts alone.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from jotto.solver.bench.checkpoint import Checkpoint
from jotto.solver.bench.pool import Pool
from jotto.solver.bench.progress import Meter
from jotto.solver.bench.proof import Proof
from jotto.solver.bench.tasks import PlayOut, Workers
from jotto.solver.search.branching import Branching
from jotto.solver.search.measures import NEVER
from jotto.solver.search.plans import FEWEST_PLANNED, Findings, Node, Plan, joined
from jotto.solver.search.rollout import QUICK, Effort, Pending, Rollout
from jotto.solver.search.space import SearchSpace
from jotto.solver.search.work import SECOND

BEST_WORK = 60 * SECOND
SHORT_PROOF_WORK = 8 * SECOND
FIRST_ROLLOUTS_WORK = 8 * SECOND
FAR = 3 / 4
"""Guesses for each secret above the bound. 4 by 10, whose proof takes minutes, is just within."""
TASKS = 12
"""A rollout's task is at most this part of the game."""


class SharedRollout(Rollout):
    """Hands out all but the largest groups."""

    def __init__(
        self, space: SearchSpace, depth: int, findings: Findings, workers: Workers
    ) -> None:
        super().__init__(space, depth, findings)
        self._workers, self._record = workers, findings.record
        self._largest_task = max(self._small, len(space.secrets) // TASKS)

    def _begin(self, node: Node, effort: Effort) -> Pending:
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
        pool: Pool,
        checkpoint: Checkpoint,
        meter: Meter,
    ) -> None:
        self._space, self._meter, self._findings = space, meter, Findings(depth)
        self._workers = Workers(pool, space.work, checkpoint, self._show)
        if opening is None and len(space.secrets) < FEWEST_PLANNED:
            opening = int(space.as_guess[0])
        self._rollout = SharedRollout(space, depth, self._findings, self._workers)
        root = Node(space.everything)
        self._opening = opening
        self._nodes = [root] if opening is None else root.children(space, opening)
        self._depth, self._next_report = depth, 0
        self._work: int | None = None
        self.proved = False
        """Whether `plan` is the best there is, or, if it is no plan, that there is none."""

    @property
    def plan(self) -> Plan:
        """The best so far."""
        plans = [self._findings.best(node) for node in self._nodes]
        if self._opening is None:
            return plans[0]
        return joined(len(self._space.secrets), self._space.word(self._opening), plans)

    def prove(self, work: int | None = None) -> None:
        """Search until the proof is whole, or for about this much work."""
        self._work, meter = work, Meter() if work else self._meter
        proof = Proof(self._space, self._depth, self._workers, self._findings, meter)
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
        """The work that each may take. The rollouts are played between them."""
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
        """Whether every effort has been made."""
        rollout, end = self._rollout, self._space.work.done + work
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
        """This much work, or what is left of the campaign's."""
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
            if (total := self.plan.total) < NEVER:
                self._meter.found(total)
