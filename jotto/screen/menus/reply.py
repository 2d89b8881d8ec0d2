"""How a friend played a challenge, and how the two now stand."""

from functools import partial

from jotto.engine import Outcome
from jotto.play.challenge import Reply
from jotto.records import Summary
from jotto.screen.keys import Shortcut
from jotto.screen.menus.document import Document
from jotto.screen.menus.review import open_review
from jotto.screen.text import Block, prose, say, stacked
from jotto.ui import advice
from jotto.ui.reports import head_to_head_lines, reply_heading, reply_remarks, reply_verdict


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
