"""The end of a game or a round: how it went, and what can come next."""

from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from rich.text import Text

from jotto.engine import COMPUTER, JottoError, Outcome
from jotto.english import counted
from jotto.lobby import Debrief
from jotto.modes import Mode, Options
from jotto.overview import Overview
from jotto.play import events as e
from jotto.screen import charts, sharing
from jotto.screen.board import talk
from jotto.screen.board.state import Pause
from jotto.screen.keys import Shortcut
from jotto.screen.text import Block, hanging, prose, say, spread, stacked, wrapped
from jotto.teach.review.report import review_summary
from jotto.teach.review.verdicts import Review
from jotto.ui import advice, narration

if TYPE_CHECKING:
    from jotto.screen.board.screen import Board


ROOM_FOR_A_BANNER = (80, 22)


class Ending:
    def __init__(self, board: "Board") -> None:
        self.board, self.scene, self.shell = board, board.scene, board.shell
        self.ended = board.scene.endings[-1]
        self.debrief = Debrief([], None)
        self.next_daily: Mode | None = None

    async def load(self) -> None:
        shell, lobby = self.shell, self.shell.lobby
        if self.ended.day and lobby.save and not self.scene.setup.grade:
            with suppress(JottoError):
                dailies = await shell.work(Overview(lobby).dailies)
                self.next_daily = next((each.mode for each in dailies if not each.done), None)
            shell.redraw()
        self.debrief = await shell.work_apart(partial(lobby.debrief, self.board.local_session))

    @property
    def _review(self) -> Review | None:
        """In a race, a person's before the computer's."""
        ids = [ending.id for ending in self.scene.endings]
        own = [each for each in self.debrief.reviews if each.record.id in ids and each.turns]
        return max(own, key=lambda each: each.record.breaker != COMPUTER, default=None)

    def shortcuts(self) -> list[Shortcut]:
        shell, review, between = self.shell, self._review, self.scene.pause is Pause.ROUND
        shortcuts = [self._onward(), *sharing.reply_shortcuts(self.board, self.ended.reply)]
        if review:
            shortcuts.append(Shortcut("r", "Review", ("r",), partial(self._open_review, review)))
        if review and (row := review.costliest) and not between:
            retry = partial(shell.start, lambda lobby: lobby.retry(review.record, row))
            shortcuts.append(Shortcut("t", f"Retry {row}", ("t",), retry))
        if self.board.talk.overflows or self.board.table.overflows:
            shortcuts.append(Shortcut("↑↓", "Scroll", (), spare=True))
        shortcuts += sharing.shortcuts(self.board, self.scene.setup, self.scene.shareable)
        if not between:
            shortcuts += [
                Shortcut("m", "Mode", ("m",), partial(self._another, True)),
                Shortcut("n", "New" * bool(self.next_daily), ("n",), self._another, spare=True),
            ]
        return [*shortcuts, Shortcut("q", "", ("q",), shell.exit)]

    def _onward(self) -> Shortcut:
        scene, enter = self.scene, partial(Shortcut, "Enter", keys=("enter",))
        if scene.pause:
            label = "Next word" if self.ended.progress else "Next round"
            return enter(label=label, action=self.board.carry_on)
        if mode := self.next_daily:
            begin = partial(self.shell.start, lambda x: x.daily(mode, Options(), x.today()))
            return enter(label=f"Daily {mode}", action=begin)
        kind = "match" if scene.standing else "puzzle" if scene.setup.grade else "game"
        label = "Study again" if self.ended.progress else f"New {kind}"
        return enter(label=label, action=self._another)

    async def _another(self, next_mode: bool = False) -> None:
        await self.shell.start(lambda x: x.another(self.board.local_session, next_mode=next_mode))

    async def _open_review(self, review: Review) -> None:
        from jotto.screen.menus.review import ReviewPage

        await self.shell.open(ReviewPage(self.debrief.reviews, review))

    def lines(self, width: int) -> Block:
        parts = [
            self._banner(),
            self._finale(),
            *map(self._verdict, self.scene.endings),
            talk.warnings(self.scene),
            sharing.reply(self.ended, width),
            self._score(width),
            self._solution(width),
            self._coaching(width),
            self._figures(width),
            sharing.preview(
                self.shell, self.scene.setup, None if self.scene.pause else self.scene.shareable
            ),
        ]
        return wrapped(stacked(parts), width)

    def _banner(self) -> Block:
        roomy = all(map(int.__ge__, self.shell.size, ROOM_FOR_A_BANNER))
        won = self.ended.outcome is Outcome.SOLVED and self.ended.breaker != COMPUTER
        alone = not (self.scene.race or self.ended.spoiled)
        return charts.banner("SOLVED!", "good") if roomy and won and alone else []

    def _finale(self) -> Block:
        match self.scene.finale:
            case e.MatchEnded() as finale:
                return [say(narration.match_verdict(finale), "accent")]
            case e.StudyEnded() as finale:
                done, *again = narration.study_verdict(self.scene.rules, finale)
                return [say(done, "good"), *prose(again)]
        return []

    def _verdict(self, ending: e.Ended) -> Block:
        first, *rest = narration.verdict(self.scene.rules, ending)
        won = ending.outcome is Outcome.SOLVED and not ending.spoiled
        return [say(first, "good" if won else "strong"), *prose(rest)]

    def _score(self, width: int) -> Block:
        if not (standing := self.scene.standing) or not standing.results:
            return []
        lines = [say(narration.points(standing.results[-1])), Text()]
        for player, total in standing.points.items():
            earned = [str(x.points[player]) for x in standing.results if x.points[player]]
            sum_ = f"{' + '.join(earned)} = " if 1 < len(earned) <= 3 else ""
            lines.append(
                spread(say(player), say(sum_, "quiet") + say(f"{total}", "strong"), min(width, 30))
            )
        return lines

    def _solution(self, width: int) -> Block:
        steps = advice.numbered(self.ended.solution)
        lines = [x for step in steps for x in hanging(say(step[:4], "quiet"), say(step[4:]), width)]
        return [say("How it is worked out", "accent"), *lines] if lines else []

    def _coaching(self, width: int) -> Block:
        if not (review := self._review) or review.accuracy is None:
            return []
        if review.record.breaker == COMPUTER:
            return []
        label = say("Accuracy ", "quiet") + say(f"{review.accuracy:<4}", "strong")
        par = say("Par      ", "quiet") + say(f"{review.par:,.1f} guesses")
        costliest = review_summary(review)[1:2]
        return [label + charts.meter(review.accuracy, min(20, width - 13)), par, *prose(costliest)]

    def _figures(self, width: int) -> Block:
        if not (statistics := self.debrief.statistics) or self.scene.standing:
            return []
        figures = statistics.hinted if self.ended.hinted else statistics.unaided
        mean = f", mean {figures.mean:.1f}" if figures.mean else ""
        kind = " with hints" if self.ended.hinted else ""
        title = say(f"Solved {figures.solved:,} of {figures.played:,}{kind}{mean}", "quiet")
        streak = [say(f"Streak: {counted(statistics.streak, 'day')}", "warm")] * bool(
            self.ended.day and statistics.streak
        )
        latest = self.ended.guesses if self.ended.outcome is Outcome.SOLVED else None
        bars = charts.histogram(figures.histogram, min(36, width), latest)
        return [*streak, title, *bars * (figures.solved > 1)] if figures.played else streak
