"""One round: a secret and the guesses made at it, and the position as the codebreaker knows it."""

from dataclasses import KW_ONLY, dataclass, field, replace
from enum import IntEnum, StrEnum
from typing import Self

from jotto.engine.errors import Reason, RefusedError, check_instance
from jotto.engine.rules import Feedback, Rules, Turn, repeats_a_symbol
from jotto.english import quote


class Outcome(StrEnum):
    SOLVED = "solved"
    OUT_OF_GUESSES = "out-of-guesses"
    GAVE_UP = "gave-up"


@dataclass(frozen=True)
class Game:
    """A game so far. Every move returns a new game and leaves this one as it was."""

    rules: Rules
    secret: str | None = field(repr=False)
    """None while only the codemaker knows it."""
    _: KW_ONLY
    turns: tuple[Turn, ...] = ()
    gave_up: bool = False
    any_secret: bool = False
    """Whether the secret may be a word that the vocabulary lacks. It is a legal guess even so."""

    def __post_init__(self) -> None:
        check_instance("rules", self.rules, Rules, 'Rules, such as preset("word")')
        if self.secret is not None:
            secret = self.rules.read_secret(self.secret, any_word=self.any_secret)
            object.__setattr__(self, "secret", secret)

    @property
    def outcome(self) -> Outcome | None:
        """How the game ended, or None while it goes on."""
        if self.turns and self.turns[-1].solved:
            return Outcome.SOLVED
        if len(self.turns) == self.rules.limit:
            return Outcome.OUT_OF_GUESSES
        return Outcome.GAVE_UP if self.gave_up else None

    @property
    def over(self) -> bool:
        return self.outcome is not None

    def guess(self, text: str) -> Self:
        """Play a guess as a player would type it, or raise RefusedError."""
        guess = self.read_guess(text)
        if self.secret is None:
            raise RefusedError(Reason.FEEDBACK, "Only the codemaker can score this guess.")
        return self._with_turn(Turn(guess, self.rules.reply(self.secret, guess)))

    def give_up(self) -> Self:
        return self if self.over else replace(self, gave_up=True)

    def read_guess(self, text: str) -> str:
        """Return the guess that `text` stands for, if it can be played now."""
        if self.over:
            raise RefusedError(Reason.COMMAND, "The game is over.")
        if self.any_secret and self.rules.read_code(text) == self.secret:
            return self.secret
        guess = self.rules.read_guess(text)
        for row, turn in enumerate(self.turns, 1):
            if turn.guess == guess:
                reminder = f"in row {row}: {self.rules.describe(turn.feedback)}"
                played = quote(self.rules.alphabet.write(guess))
                raise RefusedError(Reason.ALREADY_GUESSED, f"You played {played} {reminder}.")
        if self.rules.strict and (rows := tuple(self.rules.disagreements(guess, self.turns))):
            raise RefusedError(
                Reason.CONTRADICTS, self.rules.contradiction(guess, self.turns), rows
            )
        return guess

    def told(self, text: str, feedback: Feedback) -> Self:
        """Play a guess that the codemaker scored, rightly or not."""
        return self._with_turn(Turn(self.read_guess(text), feedback))

    def _with_turn(self, turn: Turn) -> Self:
        return replace(self, turns=(*self.turns, turn))

    def right_turns(self) -> tuple[Turn, ...]:
        """Return the turns as they should have been scored, up to the one that would have won."""
        right = self.corrections()
        turns = [
            Turn(guess, right.get(row, said)) for row, (guess, said) in enumerate(self.turns, 1)
        ]
        for row, turn in enumerate(turns, 1):
            if turn.solved:
                return tuple(turns[:row])
        return tuple(turns)

    def corrections(self) -> dict[int, Feedback]:
        """Return the right score for each wrongly scored row, once the secret is known."""
        return self.rules.disagreements(self.secret, self.turns) if self.secret else {}


class Pool(IntEnum):
    """The possible secrets, which depend on who chose. Each pool includes the ones before it."""

    LISTED = 0
    """jotto drew it from the vocabulary's secrets."""
    DICTIONARY = 1
    """A person chose it among the words that the vocabulary accepts."""
    CODES = 2
    """It can be any code, whether or not the vocabulary has it."""


@dataclass(frozen=True)
class Position:
    """What the codebreaker knows: the rules, the turns and the pool of possible secrets.

    All advice rests on one of these. It never holds the secret, and its pool always does.
    """

    rules: Rules
    turns: tuple[Turn, ...] = ()
    pool: Pool = Pool.LISTED
    banned: frozenset[str] = frozenset()
    """Words that the player does not want named. One may still be the secret."""

    def __post_init__(self) -> None:
        if not self.rules.vocabulary:
            object.__setattr__(self, "pool", Pool.CODES)

    def allows(self, code: str) -> bool:
        """Say whether this code could be the secret."""
        rules = self.rules
        words = self.rules.vocabulary
        legal = rules.repeats or not repeats_a_symbol(code)
        if words and self.pool is not Pool.CODES:
            pool = words.secrets if self.pool is Pool.LISTED else words.guesses
            legal = legal and code in pool
        return legal and not rules.disagreements(code, self.turns)

    def may_name(self, code: str) -> bool:
        """Say whether jotto may print a code.

        It names a blocked or banned word only if a person has played it.
        """
        words = self.rules.vocabulary
        unwanted = code in self.banned or (words is not None and code in words.blocked)
        return not unwanted or any(turn.guess == code for turn in self.turns)

    def before(self, row: int) -> Self:
        """Return the position when this row, counted from 1, was about to be played."""
        return replace(self, turns=self.turns[: row - 1])
