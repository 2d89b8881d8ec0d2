"""One value that describes any game."""

import hashlib
import math
import os
from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass

from jotto.engine import arguments
from jotto.engine.alphabet import Alphabet
from jotto.engine.errors import Reason, RefusedError, RulesError
from jotto.engine.phrases import counted, quote
from jotto.engine.scoring import Feedback, Turn, repeats_a_symbol, score
from jotto.engine.spelling import german_spellings
from jotto.engine.vocabulary import Vocabulary

MAX_LENGTH = 20
MAX_LIMIT = 1000


@dataclass(frozen=True)
class Rules:
    """What a secret and a guess may be, and what the codebreaker is told."""

    alphabet: Alphabet
    length: int
    _: KW_ONLY
    repeats: bool = False
    """Whether the secret may repeat a symbol."""
    guess_repeats: bool = True
    limit: int | None = None
    jots: bool = False
    """Whether feedback is one count instead of two."""
    vocabulary: Vocabulary | None = None
    any_word: bool = False
    """Whether codes outside the vocabulary are accepted."""
    strict: bool = False
    """Whether a guess must fit every earlier turn."""

    def __post_init__(self) -> None:
        self._check_arguments()
        if not 1 <= self.length <= MAX_LENGTH:
            raise RulesError(f"The length must be 1 to {MAX_LENGTH}, not {self.length}.")
        if self.limit is not None and not 1 <= self.limit <= MAX_LIMIT:
            raise RulesError(f"A limit must be 1 to {MAX_LIMIT:,} guesses, not {self.limit}.")
        if self.repeats and not self.guess_repeats:
            raise RulesError(
                f"A secret that repeats a {self.alphabet.noun} could never be guessed. "
                "Allow repeats in guesses (--guess-repeats) or in neither (--no-repeats)."
            )
        if self.vocabulary:
            self._check_vocabulary(self.vocabulary)
        elif not self.repeats and self.length > len(self.alphabet):
            raise RulesError(
                f"A secret cannot have {self.length} different {self.alphabet.noun}s when there "
                f"are only {len(self.alphabet)}. Use a length up to {len(self.alphabet)}, "
                "or allow repeats (--repeats)."
            )

    def _check_arguments(self) -> None:
        arguments.instance("alphabet", self.alphabet, Alphabet, "an Alphabet")
        if self.vocabulary is not None:
            arguments.instance("vocabulary", self.vocabulary, Vocabulary, "a Vocabulary")
        for name in ("length",) if self.limit is None else ("length", "limit"):
            object.__setattr__(self, name, arguments.whole_number(name, getattr(self, name)))
        for name in "repeats", "guess_repeats", "jots", "any_word", "strict":
            object.__setattr__(self, name, arguments.switch(name, getattr(self, name)))

    def _check_vocabulary(self, vocabulary: Vocabulary) -> None:
        if not vocabulary.secrets:
            raise RulesError(f"There is no secret word of {self._size()}. Try another length.")
        if set(map(len, vocabulary.guesses)) != {self.length}:
            raise RulesError(f"Every word of the vocabulary must have {self._size()}.")
        strays = "".join(vocabulary.guesses).strip(self.alphabet.symbols)
        if strays:
            raise RulesError(f"The vocabulary uses {quote(strays[0])}, which the alphabet lacks.")
        if not self.repeats and any(map(repeats_a_symbol, vocabulary.secrets)):
            raise RulesError(f"A secret of the vocabulary repeats a {self.alphabet.noun}.")

    def _size(self) -> str:
        return counted(self.length, self.alphabet.noun)

    @property
    def secret_count(self) -> int:
        """How many secrets can be drawn."""
        if self.vocabulary:
            return len(self.vocabulary.secrets)
        if self.repeats:
            return int(len(self.alphabet) ** self.length)
        return math.perm(len(self.alphabet), self.length)

    def draw(self, seed: int | str | None = None) -> str:
        """A random secret. A seed gives the same one on every machine and Python version."""
        noise = os.urandom(32) if seed is None else hashlib.sha256(f"{seed}".encode()).digest()
        number = int.from_bytes(noise)
        if self.vocabulary:
            return self.vocabulary.secrets[number % self.secret_count]
        pool, secret = list(self.alphabet.symbols), ""
        for _ in range(self.length):
            number, index = divmod(number, len(pool))
            secret += pool[index] if self.repeats else pool.pop(index)
        return secret

    def reply(self, secret: str, guess: str) -> Feedback:
        """What the codebreaker is told. Jots hide the places, so all are cows until the win."""
        feedback = score(secret, guess)
        return Feedback(0, feedback.jots) if self.jots and guess != secret else feedback

    def disagreements(self, secret: str, turns: Iterable[Turn]) -> dict[int, Feedback]:
        """The rows that this secret would have scored otherwise, and how."""
        return {
            row: right
            for row, turn in enumerate(turns, 1)
            if (right := self.reply(secret, turn.guess)) != turn.feedback
        }

    def contradiction(self, code: str, turns: Sequence[Turn]) -> str:
        """Why a code cannot be the secret, by the first row that says so. Empty if none does."""
        for row, would_be in self.disagreements(code, turns).items():
            guess, feedback = turns[row - 1]
            return (
                f"If {self.alphabet.write(code)} were the secret, row {row} "
                f"({self.alphabet.write(guess)}) would score {self.describe(would_be)}. "
                f"It scored {self.describe(feedback)}."
            )
        return ""

    def describe(self, feedback: Feedback) -> str:
        """For example "1 bull, 2 cows" or "3 jots"."""
        if self.jots:
            return counted(feedback.jots, "jot")
        return f"{counted(feedback.bulls, 'bull')}, {counted(feedback.cows, 'cow')}"

    def accepts(self, code: str) -> bool:
        """Whether a code passes the dictionary check, if there is one."""
        return self.any_word or not self.vocabulary or code in self.vocabulary.guesses

    def read_code(self, text: str) -> str:
        """Any code of the right symbols and length, legal or not."""
        code = self.alphabet.read(text)
        if self.vocabulary and "ß" in self.alphabet.symbols and 0 < len(code) - self.length <= 4:
            code = next(filter(self.vocabulary.guesses.__contains__, german_spellings(code)), code)
        if len(code) != self.length:
            raise RefusedError(Reason.LENGTH, f"Type {self._size()}; that was {len(code)}.")
        return code

    def read_guess(self, text: str) -> str:
        guess = self.read_code(text)
        if not self.guess_repeats and repeats_a_symbol(guess):
            raise RefusedError(Reason.REPEATS, f"A guess may not repeat a {self.alphabet.noun}.")
        if not self.accepts(guess):
            word = quote(self.alphabet.write(guess))
            raise RefusedError(Reason.NOT_A_WORD, f"{word} is not in the dictionary.")
        return guess

    def read_secret(self, text: str, *, any_word: bool = False) -> str:
        """A legal secret. A refusal never repeats the text, which others must not see."""
        noun, text = self.alphabet.noun, arguments.text("secret", text)
        try:
            secret = self.read_code(text)
        except RefusedError as refusal:
            message = f"The secret must be {self._size()} from {self.alphabet.describe()}."
            raise RefusedError(refusal.reason, message) from None
        if not self.repeats and repeats_a_symbol(secret):
            raise RefusedError(Reason.REPEATS, f"The secret may not repeat a {noun}.")
        if not (any_word or self.accepts(secret)):
            raise RefusedError(Reason.NOT_A_WORD, "The secret must be a word in the dictionary.")
        return secret
