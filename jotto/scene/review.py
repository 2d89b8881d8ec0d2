"""Looking back at a game: a review and a friend's reply, as plain values for a view to draw."""

from jotto.engine import Outcome, Turn
from jotto.english import counted
from jotto.formats import Value
from jotto.links import LinkKind, Venue
from jotto.play import board
from jotto.play.challenge import Reply, write_reply
from jotto.play.events import Ended
from jotto.records import GameRecord, Origin
from jotto.scene.ending import code_to_send, result_to_share
from jotto.scene.sections import Facts
from jotto.scene.sides import side_of
from jotto.scene.values import Block, Example, Ink, Line, Meter, Side, ToCopy, lines, prose
from jotto.teach.review import layout
from jotto.teach.review.verdicts import Review, Verdict
from jotto.ui import narration, reports

INKS = {
    Verdict.FAIR: Ink.WARM,
    Verdict.WEAK: Ink.ALERT,
    Verdict.WASTED: Ink.ALERT,
    Verdict.UNRATED: Ink.QUIET,
}


class RowReport(Value, frozen=True):
    """All that a review says of one row."""

    skill: str
    """A figure out of 100, or a dash if the row is not rated."""
    verdict: str
    ink: Ink
    comment: str
    meters: tuple[Meter, ...]
    facts: Facts
    left: tuple[str, ...]
    """A heading, and then what still fitted."""


class ReviewSheet(Value, frozen=True):
    """All that a review says of one game."""

    title: str
    status: str
    side: Side
    solver: Side
    rows: tuple[RowReport, ...]
    first_row: int
    """The row to show first, counted from 1."""
    summary: tuple[str, ...]
    key: tuple[str, ...]
    to_copy: tuple[ToCopy, ...]


def review_sheet(review: Review, venue: Venue) -> ReviewSheet:
    """Return a review as the values that a page draws."""
    record = review.record
    whose = "review"
    if record.origin is Origin.FRIEND:
        whose = record.player or "a friend"
    accuracy = "" if review.accuracy is None else f"accuracy {review.accuracy} · "
    turns = tuple(each.turn for each in review.turns)
    summary = (*layout.review_summary(review), *layout.review_scope(review))
    return ReviewSheet(
        title=f"{whose}: {record.setup.title}",
        status=f"{accuracy}par {review.par}",
        side=_revealed(record, turns, record.breaker),
        solver=_revealed(record, review.solver, "The solver's game"),
        rows=tuple(_row_report(review, row) for row in review.rows),
        first_row=review.costliest or 1,
        summary=summary,
        key=tuple(layout.review_key(review)),
        to_copy=tuple(_to_copy(review, venue)),
    )


def _revealed(record: GameRecord, turns: tuple[Turn, ...], name: str = "") -> Side:
    """Return rows whose tiles show what scored."""
    return side_of(record.setup, board.BoardSide(turns, secret=record.secret), name)


def _row_report(review: Review, row: int) -> RowReport:
    """Return all that a review shows about one row."""
    judged = review.turns[row - 1]
    verdict = review.verdict(row)
    is_rated = row in review.rated
    meters = [Meter("Skill", judged.skill)] if is_rated else []
    if judged.luck is not None:
        meters.append(Meter("Luck", judged.luck))
    facts = [("Before", counted(judged.before, review.noun)), ("After", f"{judged.after:,}")]
    if judged.choice:
        facts.append(("Best", review.rules.alphabet.write(judged.choice)))
    return RowReport(
        skill=str(judged.skill) if is_rated else "-",
        verdict=f"{verdict}, the costliest" if row == review.costliest else str(verdict),
        ink=INKS.get(verdict, Ink.GOOD),
        comment=layout.review_comment(review, row),
        meters=tuple(meters),
        facts=Facts(tuple(facts)),
        left=tuple(layout.words_left(review, row)),
    )


def _to_copy(review: Review, venue: Venue) -> list[ToCopy]:
    """Return the reply to a challenge, and the result of a game that is the player's own."""
    record = review.record
    found = []
    if record.challenge and (code := write_reply(record)):
        request = narration.reply_request(record.challenge)
        found.append(code_to_send(LinkKind.REPLY, request, code, venue))
    if record.origin is not Origin.FRIEND:
        ended = Ended(
            id=record.id,
            outcome=record.round.outcome,
            turns=record.turns,
            guesses=record.guesses,
            secret=record.secret,
            day=record.day,
            hinted=bool(record.hints),
            given_away=record.given_away,
            par=review.par,
            venue=venue,
        )
        found.append(result_to_share(record.setup, ended))
    return found


def reply_blocks(reply: Reply, venue: Venue) -> list[Block]:
    """Say how a friend played a challenge, and how the two players now stand."""
    game = reply.game
    ink = Ink.GOOD if game.outcome == Outcome.SOLVED else Ink.STRONG
    remarks = [Line(remark, Ink.WARM) for remark in reports.reply_remarks(reply, venue)]
    blocks = prose(reports.reply_heading(game), ink=Ink.ACCENT)
    blocks.append(Example("", _revealed(game, game.turns).replace(secret=None)))
    blocks += lines(Line(reports.reply_verdict(game), ink), *remarks)
    blocks += prose(reply.trouble, ink=Ink.ALERT)
    if reply.head_to_head:
        score, *details = reports.head_to_head_lines(reply.head_to_head)
        blocks += lines(Line(score, Ink.ACCENT), *map(Line, details))
    return blocks
