"""What a scene says at the end of a game or a round, and what it offers next."""

from typing import TYPE_CHECKING, NamedTuple

from jotto.engine import COMPUTER, Outcome, Rules
from jotto.english import counted
from jotto.links import LinkKind, Venue
from jotto.modes import Mode, Setup
from jotto.play import events as e
from jotto.play.board import Board
from jotto.scene import company, talk
from jotto.scene.sides import side_of
from jotto.scene.stage import Stage
from jotto.scene.values import (
    Action,
    Bars,
    Block,
    Earlier,
    Ending,
    Example,
    Ink,
    Line,
    Meter,
    Steps,
    Table,
    TableRow,
    ToCopy,
    lines,
    prose,
)
from jotto.ui import hint_text, narration, offers, sharing

if TYPE_CHECKING:
    from jotto.play.statistics import Statistics
    from jotto.teach.review.verdicts import Review


class Afterwards(NamedTuple):
    """What is looked up once a game on this machine is over. A scene need not wait for it."""

    review: "Review | None" = None
    statistics: "Statistics | None" = None
    next_daily: Mode | None = None
    """A mode whose daily is still to be played."""


def ending_of(stage: Stage, afterwards: Afterwards) -> Ending:
    """Return the ending of whatever lies finished on the table."""
    board = stage.board
    blocks = company.seat_claim(stage) + _finale(board) + _verdicts(board)
    blocks += talk.warnings(stage) + _score(stage)
    if board.result:
        blocks += [*company.waiting(stage), *company.round_result(board.result, stage.you)]
    elif stage.you:
        blocks += company.waiting(stage)
    else:
        blocks += _looking_back(stage, board.endings[-1], afterwards)
    return Ending(_is_won(stage), tuple(blocks))


def earlier_of(board: Board, *, is_unread: bool) -> Earlier:
    """Return a round that has made way for the next."""
    ended = board.endings[-1]
    summary, *more = narration.verdict(board.rules, ended)
    side = side_of(board.setup, board.sides[ended.breaker], ended.breaker, ended.corrections)
    return Earlier(summary, (Example("", side.replace(secret=None)), *prose(*more)), is_unread)


def _is_won(stage: Stage) -> bool:
    board = stage.board
    if stage.you and isinstance(board.finale, e.MatchEnded):
        return board.finale.winner == stage.you
    if board.race or not board.endings:
        return False
    ended = board.endings[-1]
    is_yours = ended.breaker in ("", stage.you) if stage.you else ended.breaker != COMPUTER
    return is_yours and _is_a_success(ended)


def _is_a_success(ended: e.Ended) -> bool:
    """Say whether an ending deserves praise. A word that was misspelt on the way does not."""
    return ended.outcome is Outcome.SOLVED and not (ended.spoiled or ended.slips)


def _finale(board: Board) -> list[Block]:
    match board.finale:
        case e.MatchEnded() as finale:
            return prose(narration.match_verdict(finale), ink=Ink.ACCENT)
        case e.StudyEnded() as finale:
            done, *again = narration.study_verdict(finale)
            return lines(Line(done, Ink.GOOD), *map(Line, again))
    return []


def _verdicts(board: Board) -> list[Block]:
    if board.result and not board.endings:  # The player had not joined this round.
        over, *meaning = narration.round_secret(board.rules, board.result)
        return lines(Line(over, Ink.STRONG), *map(Line, meaning))
    return [block for ended in board.endings for block in _verdict(board.rules, ended)]


def _verdict(rules: Rules, ended: e.Ended) -> list[Block]:
    first, *rest = narration.verdict(rules, ended)
    ink = Ink.GOOD if _is_a_success(ended) else Ink.STRONG
    return lines(Line(first, ink), *map(Line, rest))


def _score(stage: Stage) -> list[Block]:
    """Say how a match's score came about."""
    standing = stage.board.standing
    if not (standing and standing.results):
        return []
    rows = []
    for player, total in standing.points.items():
        earned = [str(each.points[player]) for each in standing.results if each.points[player]]
        shown = f"{' + '.join(earned)} = {total}" if 1 < len(earned) <= 3 else str(total)
        rows.append(TableRow((player, shown), is_you=player == stage.you))
    table = Table("Score", ("Player", "Points"), tuple(rows))
    return [*prose(narration.points(standing.results[-1])), table]


def _looking_back(stage: Stage, ended: e.Ended, afterwards: Afterwards) -> list[Block]:
    """Return what only a game on this machine has: a reply, a review, figures and a result."""
    offered = offers.after_a_first_game(ended)
    invitations = [Line(f"{offer.purpose}.", Ink.WARM, offer.name) for offer in offered]
    blocks = _reply(ended) + lines(*invitations)
    if ended.solution:
        steps = tuple(tuple(hint_text.step_lines(step)) for step in ended.solution)
        blocks.append(Steps("How it is worked out", steps))
    if afterwards.review and not ended.progress:
        blocks += _coaching(afterwards.review)
    if afterwards.statistics and not stage.board.standing:
        blocks += _figures(stage, ended, afterwards.statistics)
    return [*blocks, *_to_share(stage, ended)]


def _reply(ended: e.Ended) -> list[Block]:
    if not (ended.challenge and ended.reply):
        return []
    request = narration.reply_request(ended.challenge)
    unsigned = narration.unsigned_reply(ended.challenge, ended.venue)
    reply = code_to_send(LinkKind.REPLY, request, ended.reply, ended.venue)
    return [reply, *prose(*unsigned, ink=Ink.QUIET)]


def code_to_send(kind: LinkKind, caption: str, code: str, venue: Venue) -> ToCopy:
    text = "\n".join(sharing.code_lines(kind, code, venue))
    return ToCopy(kind, caption, text, text)


def _coaching(review: "Review") -> list[Block]:
    from jotto.teach.review.layout import review_summary

    if review.accuracy is None or review.record.breaker == COMPUTER:
        return []
    par = f"Par is {counted(review.par, 'guess')}."
    return [Meter("Accuracy", review.accuracy), *prose(par, *review_summary(review)[1:2])]


def _figures(stage: Stage, ended: e.Ended, statistics: "Statistics") -> list[Block]:
    """Return the player's record under these rules, with a chart once there are a few games."""
    figures = statistics.hinted if ended.hinted else statistics.unaided
    if not figures.played:
        return []
    kind = " with hints" if ended.hinted else ""
    mean = f", in {figures.mean:.1f} guesses on average" if figures.mean else ""
    blocks = prose(f"Solved {figures.solved:,} of {figures.played:,}{kind}{mean}", ink=Ink.QUIET)
    if figures.solved > 1 and not stage.setup.grade:
        latest = ended.guesses if ended.outcome is Outcome.SOLVED else None
        blocks.append(Bars(figures.histogram, latest))
    return blocks


def _to_share(stage: Stage, ended: e.Ended) -> list[Block]:
    shareable = stage.board.shareable
    if stage.pause or ended.progress or not shareable:
        return []
    result = result_to_share(stage.setup, shareable)
    return [result] if result.plain else []


def result_to_share(setup: Setup, ended: e.Ended) -> ToCopy:
    text = "\n".join(sharing.result_lines(setup, ended, emoji=True))
    return ToCopy("result", "To share", text, "\n".join(sharing.result_lines(setup, ended)))


def actions_after(stage: Stage, afterwards: Afterwards) -> list[Action]:
    """Return where a game on this machine can lead, once it has ended."""
    actions = [Action(x.name, x.label) for x in offers.after_a_first_game(stage.board.endings[-1])]
    if afterwards.review:
        actions.append(Action("review", "Review"))
    if stage.pause:
        return actions
    if afterwards.review and afterwards.review.costliest:
        actions.append(Action("retry", "Retry"))
    return [*actions, Action("next_mode", "Another mode"), another(stage)]


def another(stage: Stage) -> Action:
    """Return the action that starts the same activity again."""
    board = stage.board
    if board.lesson:
        label = "Next lesson"
    elif board.endings and board.endings[-1].progress:
        label = "Study again"
    elif board.standing:
        label = "New match"
    else:
        label = "New puzzle" if stage.setup.grade else "New game"
    return Action("another", label)
