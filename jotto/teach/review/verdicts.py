"""A finished game, judged turn by turn."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import TYPE_CHECKING

from jotto.engine import InputError, Position, Rules, Turn
from jotto.engine.rules import Credit, credit_symbols
from jotto.english import quote
from jotto.play.library import Library
from jotto.records import GameRecord, Origin, Record
from jotto.store.database import Archive

if TYPE_CHECKING:
    from jotto.teach.review.ratings import Oversight, TurnReview


GOOD_SKILL = 85
FAIR_SKILL = 60
FAIR_CHANCE = 12
"""With more candidates than this, the chance of winning at once is no reason for a guess."""
LEAST_COST = 0.2
"""A move that lost less of a guess than this is not worth going back to."""


class Verdict(StrEnum):
    """What a review makes of one row."""

    SOLVED = "solved"
    BEST = "best"
    """As good as the solver's guess."""
    GOOD = "good"
    PROBE = "probe"
    """It did not fit the rows, and was a good guess for what it would tell."""
    FAIR = "fair"
    WEAK = "weak"
    WASTED = "wasted"
    """It ignored a row, and told little or told it too late."""
    HINTED = "hinted"
    """A hint suggested it, so it is not the player's to answer for."""
    UNRATED = "unrated"
    """It was chosen after a wrong score, so it cannot be judged on the right ones."""


FAULTS = (Verdict.FAIR, Verdict.WEAK, Verdict.WASTED)
"""Those of a guess that another would clearly have bettered."""


@dataclass(frozen=True)
class Review:
    """A finished game with the figures for each row. Rows are counted from 1."""

    record: GameRecord
    turns: "tuple[TurnReview, ...]"
    par: int
    solver: tuple[Turn, ...] = ()
    """The solver's own game on this secret."""
    is_everyday: bool = False
    """Whether the counts are of everyday words, as they are unless the secret is a rare one."""
    oversight: "Oversight | None" = None
    """The deduction that the costliest move missed, if there was a short one."""

    @property
    def rules(self) -> Rules:
        return self.record.game.rules

    @property
    def noun(self) -> str:
        """What its counts are of."""
        if not self.rules.vocabulary:
            return "code"
        return "everyday word" if self.is_everyday else "word"

    @property
    def rows(self) -> range:
        return range(1, len(self.turns) + 1)

    @property
    def solved(self) -> bool:
        return any(each.turn.solved for each in self.turns)

    @property
    def informed(self) -> range:
        """The rows that were chosen on right scores."""
        return self.rows[: min(self.record.game.corrections(), default=None)]

    @property
    def rated(self) -> list[int]:
        """The informed rows that the player chose without a hint."""
        return [row for row in self.informed if not self.was_suggested(row)]

    def was_suggested(self, row: int) -> bool:
        return (row, self.turns[row - 1].turn.guess) in self.record.suggested

    @property
    def accuracy(self) -> int | None:
        """The mean skill of the rated rows."""
        skills = [self.turns[row - 1].skill for row in self.rated]
        return sum(skills) // len(skills) if skills else None

    @property
    def costliest(self) -> int | None:
        """The row that lost most, if any lost much. Of equals, the first that ignored a row."""
        costly = {
            row: (each.cost, bool(each.contradicts))
            for row, each in enumerate(self.turns, 1)
            if self.verdict(row) in FAULTS and (each.cost >= LEAST_COST or row == self.rules.limit)
        }
        return max(costly, key=costly.__getitem__, default=None)

    def verdict(self, row: int) -> Verdict:
        """Return the one word that sums up a row."""
        each = self.turns[row - 1]
        if each.turn.solved:
            return Verdict.SOLVED
        if self.was_suggested(row):
            return Verdict.HINTED
        if row not in self.rated:
            return Verdict.UNRATED
        if each.skill >= GOOD_SKILL:
            if each.contradicts:
                return Verdict.PROBE
            return Verdict.BEST if each.skill == 100 else Verdict.GOOD
        if each.skill >= FAIR_SKILL:
            return Verdict.FAIR
        told_little = 2 * each.after > each.before
        wasted = each.contradicts and (told_little or row == self.rules.limit)
        return Verdict.WASTED if wasted else Verdict.WEAK

    def had_to_fit(self, row: int) -> bool:
        """Say whether a row's guess should have been one that could win.

        Early on it loses little if not.
        """
        return self.verdict(row) is Verdict.WASTED or self.turns[row - 1].before <= FAIR_CHANCE

    def credits(self, row: int) -> tuple[Credit, ...]:
        """Return what each tile of a row scored."""
        return credit_symbols(self.rules, self.record.secret or "", self.turns[row - 1].turn.guess)


def find_reviewable(archive: Archive, id_: str | None) -> tuple[Record, list[GameRecord]]:
    """Return the latest finished or the named game or match; "ID.2" is a match's second round."""
    start, dot, number = (id_ or "").partition(".")
    saved = archive.latest_finished() if id_ is None else archive.find(start)
    if not saved:
        raise InputError("There is no finished game to review. Play one with jotto.")
    record = saved.record
    games = finished_games(record)
    if not games and record.origin is Origin.FRIEND:
        raise InputError(f"{record.id} is a friend's game, and they had not finished it.")
    if not games:
        raise InputError(
            f"{record.id} is not finished, and a review would give it away. "
            f"Continue it with jotto resume {record.id}."
        )
    chosen = [game for game in games if not dot or game.id == f"{record.id}.{number}"]
    if not chosen:
        raise InputError(f"{record.id} has no finished round {quote(number)}.")
    return record, chosen


def finished_games(record: Record) -> list[GameRecord]:
    return [game for game in record.games if game.round.finished and game.secret]


def review_game(record: GameRecord, library: Library) -> Review:
    """Review a finished game. Rows that a codemaker scored wrongly are given their right scores."""
    from jotto.deduction.suggesting import par_for
    from jotto.teach.review.ratings import oversight, rate_turns, solvers_game

    if record.origin is Origin.GUEST and (record.clued or record.setup.lacks_words):
        why = "had a clue" if record.clued else "was played on a word list that is not here"
        raise InputError(f"That round {why}, so its guesses cannot be rated.")
    rules = record.game.rules
    turns = record.game.right_turns()
    secret = record.secret or ""
    position = Position(rules, turns, record.pool, library.banned(record.setup))
    everyday = library.everyday(record.setup)
    review = Review(
        record,
        rate_turns(position, secret, everyday),
        par_for(rules, secret, everyday),
        solvers_game(position, secret, everyday),
        is_everyday=bool(everyday and secret in everyday.words),
    )
    row = review.costliest
    if row and (worst := review.turns[row - 1]).contradicts:
        missed = oversight(position.before(row), worst.turn.guess, worst.choice)
        # A symbol that is out wastes a place. Another slip matters only near the end.
        if missed and (missed.fact.most == 0 or review.had_to_fit(row)):
            return replace(review, oversight=missed)
    return review
