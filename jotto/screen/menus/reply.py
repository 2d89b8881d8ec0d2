"""The page that shows a friend's reply to a challenge."""

from functools import partial
from typing import ClassVar

from jotto.engine import Outcome
from jotto.play.challenge import Reply
from jotto.records import Summary
from jotto.scene.home import look_back
from jotto.screen.canvas import Block, prose, say, stacked
from jotto.screen.keys import key
from jotto.screen.page import Bindings, Document
from jotto.ui import advice
from jotto.ui.reports import head_to_head_lines, reply_heading, reply_remarks, reply_verdict


class ReplyPage(Document):
    """How a friend played a challenge, and how the two now stand."""

    BINDINGS: ClassVar[Bindings] = [key("r", "review", "r", "Review")]

    def __init__(self, reply: Reply) -> None:
        super().__init__()
        self.reply, self.game = reply, reply.game

    def heading(self, width: int) -> tuple[str, str]:
        return "reply", self.game.player

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "review":
            return self.reply.kept and bool(self.game.turns)
        return super().check_action(action, parameters)

    async def action_review(self) -> None:
        review = partial(look_back, self.shell.player, Summary.of(self.game))
        await self.shell.follow(await self.shell.work(review))

    def lines(self, width: int) -> Block:
        game, reply = self.game, self.reply
        score = head_to_head_lines(reply.head_to_head) if reply.head_to_head else []
        ink = "good" if game.outcome == Outcome.SOLVED else "strong"
        return stacked(
            [
                [say(reply_heading(game), "accent")],
                prose(advice.rows(game.setup.rules, game.turns)),
                [say(reply_verdict(game), ink), *prose(reply_remarks(reply), "warm")],
                prose(filter(None, [reply.trouble]), "alert"),
                [*prose(score[:1], "accent"), *prose(score[1:])],
            ]
        )
