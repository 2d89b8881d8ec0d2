"""What is said at the end of a game or a round."""

from contextlib import suppress
from functools import partial

from rich.text import Text

from jotto.engine import COMPUTER, JottoError, Outcome
from jotto.english import counted
from jotto.lobby import Debrief
from jotto.modes import Mode
from jotto.overview import Overview
from jotto.play import events as e
from jotto.play.session import Session
from jotto.screen import charts, sharing
from jotto.screen.board import talk
from jotto.screen.board.scene import Scene
from jotto.screen.canvas import Block, hanging, prose, say, spread, stacked, wrapped
from jotto.screen.page import Shell
from jotto.teach.review.report import review_summary
from jotto.teach.review.verdicts import Review
from jotto.ui import advice, narration

BANNER_COLUMNS, BANNER_LINES = 80, 22
"""The least size of a screen that has room for the banner."""


class Ending:
    def __init__(self, scene: Scene, shell: Shell) -> None:
        self.scene, self.shell, self.ended = scene, shell, scene.board.endings[-1]
        self.debrief = Debrief([], None)
        self.next_daily: Mode | None = None

    async def load(self, session: Session) -> None:
        shell, lobby = self.shell, self.shell.lobby
        if self.ended.day and lobby.save and not self.scene.setup.grade:
            with suppress(JottoError):
                dailies = await shell.work(Overview(lobby).dailies)
                self.next_daily = next((each.mode for each in dailies if not each.done), None)
            shell.redraw()
        self.debrief = await shell.work_apart(partial(lobby.debrief, session))

    @property
    def review(self) -> Review | None:
        """In a race, a person's before the computer's."""
        ids = [ending.id for ending in self.scene.board.endings]
        own = [each for each in self.debrief.reviews if each.record.id in ids and each.turns]
        return max(own, key=lambda each: each.record.breaker != COMPUTER, default=None)

    def lines(self, width: int) -> Block:
        shareable = None if self.scene.pause or self.ended.progress else self.scene.board.shareable
        parts = [
            self._banner(),
            self._finale(),
            *map(self._verdict, self.scene.board.endings),
            talk.warnings(self.scene),
            sharing.reply(self.ended, width),
            self._score(width),
            self._what_next(),
            self._solution(width),
            self._coaching(width),
            self._figures(width),
            sharing.preview(self.scene.setup, shareable, emoji=self.shell.lobby.settings.emoji),
        ]
        return wrapped(stacked(parts), width)

    def _banner(self) -> Block:
        roomy = self.shell.size.width >= BANNER_COLUMNS and self.shell.size.height >= BANNER_LINES
        won = self.ended.outcome is Outcome.SOLVED and self.ended.breaker != COMPUTER
        alone = not (self.scene.board.race or self.ended.spoiled)
        return charts.banner("SOLVED!", "good") if roomy and won and alone else []

    def _finale(self) -> Block:
        match self.scene.board.finale:
            case e.MatchEnded() as finale:
                return [say(narration.match_verdict(finale), "accent")]
            case e.StudyEnded() as finale:
                done, *again = narration.study_verdict(finale)
                return [say(done, "good"), *prose(again)]
        return []

    def _verdict(self, ending: e.Ended) -> Block:
        first, *rest = narration.verdict(self.scene.rules, ending)
        won = ending.outcome is Outcome.SOLVED and not ending.spoiled
        return [say(first, "good" if won else "strong"), *prose(rest)]

    def _score(self, width: int) -> Block:
        if not (standing := self.scene.board.standing) or not standing.results:
            return []
        lines = [say(narration.points(standing.results[-1])), Text()]
        for player, total in standing.points.items():
            earned = [str(x.points[player]) for x in standing.results if x.points[player]]
            sum_ = f"{' + '.join(earned)} = " if 1 < len(earned) <= 3 else ""
            lines.append(
                spread(say(player), say(sum_, "quiet") + say(f"{total}", "strong"), min(width, 30))
            )
        return lines

    def _what_next(self) -> Block:
        invitation = (
            "Next: press d for today's secret, the same for everyone, or l to learn to reason."
        )
        return [say(invitation, "warm")] if self.invites else []

    @property
    def invites(self) -> bool:
        """Whether this is a first game, which leads to the daily and the course."""
        return self.ended.first and not self.ended.day

    def _solution(self, width: int) -> Block:
        steps = advice.numbered(self.ended.solution)
        lines = [x for step in steps for x in hanging(say(step[:4], "quiet"), say(step[4:]), width)]
        return [say("How it is worked out", "accent"), *lines] if lines else []

    def _coaching(self, width: int) -> Block:
        if not (review := self.review) or review.accuracy is None:
            return []
        if review.record.breaker == COMPUTER or self.ended.progress:
            return []
        label = say("Accuracy ", "quiet") + say(f"{review.accuracy:<4}", "strong")
        par = say("Par      ", "quiet") + say(counted(review.par, "guess"))
        costliest = review_summary(review)[1:2]
        return [label + charts.meter(review.accuracy, min(20, width - 13)), par, *prose(costliest)]

    def _figures(self, width: int) -> Block:
        if not (statistics := self.debrief.statistics) or self.scene.board.standing:
            return []
        figures = statistics.hinted if self.ended.hinted else statistics.unaided
        mean = f", mean {figures.mean:.1f}" if figures.mean else ""
        kind = " with hints" if self.ended.hinted else ""
        title = say(f"Solved {figures.solved:,} of {figures.played:,}{kind}{mean}", "quiet")
        lines = []
        if figures.played:
            lines.append(title)
        latest = self.ended.guesses if self.ended.outcome is Outcome.SOLVED else None
        if figures.solved > 1 and not self.scene.setup.grade:
            lines += charts.histogram(figures.histogram, min(36, width), latest)
        return lines
