"""How a friend played a challenge, and how the two now stand."""

from functools import partial

from jotto.engine import Outcome
from jotto.play.friends import Reply
from jotto.records import Summary
from jotto.ui import advice, replies
from jotto.ui.fullscreen.keys import Shortcut
from jotto.ui.fullscreen.menus.document import Document
from jotto.ui.fullscreen.menus.review import open_review
from jotto.ui.fullscreen.text import Block, prose, say, stacked


class ReplyPage(Document):
    def __init__(self, reply: Reply) -> None:
        super().__init__()
        self.reply, self.game = reply, reply.game

    def heading(self, width: int) -> tuple[str, str]:
        return "reply", self.game.player

    def shortcuts(self) -> list[Shortcut]:
        review = Shortcut("r", "Review", ("r",), partial(open_review, self, Summary.of(self.game)))
        return [*[review] * bool(self.reply.kept and self.game.turns), *super().shortcuts()]

    def lines(self, width: int) -> Block:
        game, reply = self.game, self.reply
        score = replies.score_lines(reply.head_to_head) if reply.head_to_head else []
        ink = "good" if game.outcome == Outcome.SOLVED else "strong"
        return stacked(
            [
                [say(replies.heading(game), "accent")],
                prose(advice.rows(game.setup.rules, game.turns)),
                [say(replies.verdict(game), ink), *prose(replies.remarks(reply), "warm")],
                prose(filter(None, [reply.trouble]), "alert"),
                [*prose(score[:1], "accent"), *prose(score[1:])],
            ]
        )
