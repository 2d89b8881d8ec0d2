"""Matches: who makes which code, and what each round is worth."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from enum import StrEnum

from jotto.engine.errors import RulesError
from jotto.engine.game import Game, Outcome
from jotto.english import is_printable

COMPUTER = "computer"
MAX_ROUNDS = 100
MAX_NAME = 20
POINTS_FOR_A_SCORING_ERROR = 3


class Skill(StrEnum):
    """How well the computer breaks codes."""

    EASY = "easy"
    NORMAL = "normal"
    PERFECT = "perfect"


@dataclass(frozen=True)
class Round:
    """A game and the two players' roles in it."""

    maker: str
    breaker: str
    game: Game
    stopped: bool = False
    """Ended from outside: its race was decided, or its codemaker could show no legal secret."""

    @property
    def finished(self) -> bool:
        """Whether the round counts. A secret kept on paper has to be revealed first."""
        return self.stopped or (self.game.over and self.game.secret is not None)

    @property
    def outcome(self) -> Outcome:
        """How a finished round ended. The loser of a race has run out of guesses."""
        return self.game.outcome or Outcome.OUT_OF_GUESSES

    @property
    def spoiled(self) -> bool:
        """Whether the codemaker scored a row wrongly, or could show no legal secret."""
        return bool(self.game.corrections()) or (self.stopped and self.game.secret is None)

    @property
    def points(self) -> dict[str, int]:
        """What a finished round earns each player."""
        if self.spoiled:
            return {self.maker: 0, self.breaker: POINTS_FOR_A_SCORING_ERROR}
        rows = len(self.game.turns)
        if self.outcome is Outcome.SOLVED:
            return {self.maker: rows, self.breaker: 0}
        # A code that is given up on survives every row. Else giving up at once would be best.
        return {self.maker: (self.game.rules.limit or rows) + 1, self.breaker: 0}


@dataclass(frozen=True)
class Match:
    """What two players agreed before the first code. Its methods judge the rounds so far."""

    players: tuple[str, ...]
    rounds: int = 2
    _: KW_ONLY
    manual: bool = False
    """Whether people keep their secrets on paper and type the feedback."""
    race: bool = False
    skill: Skill = Skill.NORMAL

    def __post_init__(self) -> None:
        """Raise RulesError if no match could be played on these terms."""
        if len(self.players) != 2 or len({name.casefold() for name in self.players}) != 2:
            raise RulesError("A match needs two different players, such as --players Ann,Bo.")
        if not all(0 < len(name) <= MAX_NAME and is_printable(name) for name in self.players):
            raise RulesError(f"A player's name must be 1 to {MAX_NAME} printable characters.")
        if self.rounds % 2 or not 2 <= self.rounds <= MAX_ROUNDS:
            raise RulesError(
                f"A match needs an even number of rounds, 2 to {MAX_ROUNDS}, so that both "
                f"players make as many codes; {self.rounds} will not do."
            )
        if self.race and self.rounds != 2:
            raise RulesError("A race is one secret each, so it takes no --rounds.")
        if self.race and self.manual:
            raise RulesError("A race is scored by jotto. Choose --race or --manual.")

    def roles(self, rounds: Sequence[Round]) -> tuple[str, str]:
        """Return the maker and the breaker of the round after these.

        A spoiled round is replayed.
        """
        fair = sum(not played.spoiled for played in rounds)
        return self.players[fair % 2], self.players[1 - fair % 2]

    def number(self, rounds: Sequence[Round]) -> int:
        """Return the number of the round after these. A race is all one round."""
        return 1 if self.race else 1 + sum(not played.spoiled for played in rounds)

    def current(self, rounds: Sequence[Round]) -> int | None:
        """Return the index of the round to move in; None when a new one is due or all is over."""
        if not self.race:
            return len(rounds) - 1 if rounds and not rounds[-1].finished else None
        if rounds and rounds[-1].game.secret is None:
            return len(rounds) - 1
        if len(rounds) < 2 or self.over(rounds):
            return None
        # The first named made code 0, and so guesses first at code 1.
        return 0 if len(rounds[0].game.turns) < len(rounds[1].game.turns) else 1

    def over(self, rounds: Sequence[Round]) -> bool:
        if not self.race:
            return self.number(rounds) > self.rounds and rounds[-1].finished
        games = [played.game for played in rounds]
        if len(games) < 2:
            return False
        level = len(games[0].turns) == len(games[1].turns)
        return any(game.gave_up or (game.over and level) for game in games)

    def points(self, rounds: Sequence[Round]) -> dict[str, int]:
        """Return each player's total.

        A race gives one point, for solving or for being conceded to.
        """
        totals = dict.fromkeys(self.players, 0)
        for played in rounds:
            if self.race:
                if played.game.outcome is Outcome.SOLVED:
                    totals[played.breaker] = 1
                if played.game.gave_up:
                    totals[played.maker] = 1
            elif played.finished:
                for player, points in played.points.items():
                    totals[player] += points
        return totals

    def winner(self, rounds: Sequence[Round]) -> str | None:
        """Return the player who is ahead, or None for a draw."""
        totals = self.points(rounds)
        if len(set(totals.values())) == 1:
            return None
        return max(totals, key=lambda player: totals[player])
