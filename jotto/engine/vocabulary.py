"""The words of one game."""

from dataclasses import dataclass
from enum import StrEnum

from jotto.engine import arguments


class Level(StrEnum):
    """How common a secret word is. Each level includes the ones before it."""

    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"


@dataclass(frozen=True, repr=False)
class Vocabulary:
    """Words of one length, spelled in the symbols of the game's alphabet."""

    secrets: tuple[str, ...]
    """What a secret is drawn from, commonest first."""
    guesses: frozenset[str] = frozenset()
    """Every accepted guess. The secrets and the familiar words are added to it."""
    familiar: tuple[str, ...] = ()
    """Words besides the secrets that are common enough to suggest, commonest first."""
    blocked: frozenset[str] = frozenset()
    """Legal guesses that are never drawn or suggested."""
    credit: str = ""
    """The notice that goes with any copy of these words."""

    def __post_init__(self) -> None:
        for name in "secrets", "guesses", "familiar", "blocked":
            if not isinstance(given := getattr(self, name), frozenset):
                object.__setattr__(self, name, arguments.texts(name, given))
        object.__setattr__(self, "blocked", frozenset(self.blocked))
        secrets = dict.fromkeys(word for word in self.secrets if word not in self.blocked)
        familiar = dict.fromkeys(
            word for word in self.familiar if word not in secrets and word not in self.blocked
        )
        guesses = frozenset(self.guesses).union(self.secrets, self.familiar)
        object.__setattr__(self, "secrets", tuple(secrets))
        object.__setattr__(self, "familiar", tuple(familiar))
        object.__setattr__(self, "guesses", guesses)
        object.__setattr__(self, "blocked", guesses.intersection(self.blocked))

    def __repr__(self) -> str:
        return f"<Vocabulary of {len(self.secrets)} secrets and {len(self.guesses)} guesses>"
