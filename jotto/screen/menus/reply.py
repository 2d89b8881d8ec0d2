"""The page that shows a friend's reply to a challenge."""

from functools import partial
from typing import ClassVar

from jotto.play.challenge import Reply
from jotto.records import Summary
from jotto.scene.home import look_back
from jotto.scene.review import reply_blocks
from jotto.screen.board import blocks
from jotto.screen.canvas import Block
from jotto.screen.keys import key
from jotto.screen.page import Bindings, Document


class ReplyPage(Document):
    """How a friend played a challenge, and how the two now stand."""

    BINDINGS: ClassVar[Bindings] = [key("r", "review", "r", "Review")]

    def __init__(self, reply: Reply) -> None:
        super().__init__()
        self.reply = reply
        self.game = reply.game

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
        return blocks.drawn(reply_blocks(self.reply, self.shell.lobby.venue), width)
