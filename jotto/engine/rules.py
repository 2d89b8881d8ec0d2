"""The rules: how a guess is scored, what may be played, and the feedback that can occur."""

import hashlib
import math
import operator
import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from enum import StrEnum
from typing import NamedTuple

from jotto.engine.alphabet import Alphabet, german_spellings
from jotto.engine.errors import (
    InputError,
    Reason,
    RefusedError,
    RulesError,
    check_instance,
    check_switch,
    check_text,
    check_texts,
    check_whole_number,
)
from jotto.english import counted, quote


class Feedback(NamedTuple):
    """A bull is a right symbol in the right place; a cow is a right symbol in another."""

    bulls: int
    cows: int

    @property
    def jots(self) -> int:
        """The one count of classic Jotto."""
        return self.bulls + self.cows


class Turn(NamedTuple):
    """A guess and what the codebreaker was told about it."""

    guess: str
    feedback: Feedback

    @property
    def solved(self) -> bool:
        return self.feedback.bulls == len(self.guess)


def score(secret: str, guess: str) -> Feedback:
    """Count bulls, then cows, using each symbol of either code at most once."""
    try:
        if len(secret) != len(guess):
            raise RefusedError(Reason.LENGTH, "A secret and a guess must have the same length.")
    except TypeError:
        raise InputError('secret and guess must be strings, such as "0123".') from None
    bulls = sum(map(operator.eq, secret, guess))
    shared = sum(min(secret.count(each), guess.count(each)) for each in set(guess) & set(secret))
    return Feedback(bulls, shared - bulls)


def repeats_a_symbol(code: str) -> bool:
    return len(set(code)) < len(code)


def surplus(secret: str, guess: str) -> list[str]:
    """Return the symbols that both codes have, but in different numbers."""
    shared = [symbol for symbol in dict.fromkeys(guess) if symbol in secret]
    return [symbol for symbol in shared if secret.count(symbol) != guess.count(symbol)]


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
        """Make the four lists agree: every word is a guess, and no blocked word is a secret."""
        for name in "secrets", "guesses", "familiar", "blocked":
            given = getattr(self, name)
            if not isinstance(given, frozenset):
                object.__setattr__(self, name, check_texts(name, given))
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
        """Raise RulesError if no game could be played by these rules."""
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
        check_instance("alphabet", self.alphabet, Alphabet, "an Alphabet")
        if self.vocabulary is not None:
            check_instance("vocabulary", self.vocabulary, Vocabulary, "a Vocabulary")
        for name in ("length",) if self.limit is None else ("length", "limit"):
            object.__setattr__(self, name, check_whole_number(name, getattr(self, name)))
        for name in "repeats", "guess_repeats", "jots", "any_word", "strict":
            object.__setattr__(self, name, check_switch(name, getattr(self, name)))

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
        """Draw a random secret. A seed gives the same one on every machine and Python version."""
        noise = os.urandom(32) if seed is None else hashlib.sha256(f"{seed}".encode()).digest()
        number = int.from_bytes(noise)
        if self.vocabulary:
            return self.vocabulary.secrets[number % self.secret_count]
        pool = list(self.alphabet.symbols)
        secret = ""
        for _ in range(self.length):
            number, index = divmod(number, len(pool))
            secret += pool[index] if self.repeats else pool.pop(index)
        return secret

    def reply(self, secret: str, guess: str) -> Feedback:
        """Return what the codebreaker is told.

        Jots hide the places, so all are cows until the win.
        """
        feedback = score(secret, guess)
        return Feedback(0, feedback.jots) if self.jots and guess != secret else feedback

    def disagreements(self, secret: str, turns: Iterable[Turn]) -> dict[int, Feedback]:
        """Return each row that this secret would have scored differently, with that score."""
        return {
            row: right
            for row, turn in enumerate(turns, 1)
            if (right := self.reply(secret, turn.guess)) != turn.feedback
        }

    def contradiction(self, code: str, turns: Sequence[Turn]) -> str:
        """Say why a code cannot be the secret, by the first row that shows it.

        The sentence is empty if the code fits every row.
        """
        for row, would_be in self.disagreements(code, turns).items():
            guess, feedback = turns[row - 1]
            return (
                f"If {self.alphabet.write(code)} were the secret, row {row} "
                f"({self.alphabet.write(guess)}) would score {self.describe(would_be)}. "
                f"It scored {self.describe(feedback)}."
            )
        return ""

    def describe(self, feedback: Feedback) -> str:
        """Write feedback for a player: "1 bull, 2 cows" or "3 jots"."""
        if self.jots:
            return counted(feedback.jots, "jot")
        return f"{counted(feedback.bulls, 'bull')}, {counted(feedback.cows, 'cow')}"

    def accepts(self, code: str) -> bool:
        """Say whether a code passes the dictionary check, if there is one."""
        return self.any_word or not self.vocabulary or code in self.vocabulary.guesses

    def read_code(self, text: str) -> str:
        """Read typed text as a code of the right symbols and length, legal or not."""
        code = self.alphabet.read(text)
        if self.vocabulary and "ß" in self.alphabet.symbols and 0 < len(code) - self.length <= 4:
            words = self.vocabulary.guesses
            code = next((word for word in german_spellings(code) if word in words), code)
        if len(code) != self.length:
            raise RefusedError(Reason.LENGTH, f"Type {self._size()}; that was {len(code)}.")
        return code

    def read_guess(self, text: str) -> str:
        """Read typed text as a legal guess, or raise RefusedError."""
        guess = self.read_code(text)
        if not self.guess_repeats and repeats_a_symbol(guess):
            raise RefusedError(Reason.REPEATS, f"A guess may not repeat a {self.alphabet.noun}.")
        if not self.accepts(guess):
            word = quote(self.alphabet.write(guess))
            raise RefusedError(Reason.NOT_A_WORD, f"{word} is not in the dictionary.")
        return guess

    def read_secret(self, text: str, *, any_word: bool = False) -> str:
        """Read typed text as a legal secret.

        A refusal never repeats it, since others must not see it.
        """
        noun = self.alphabet.noun
        text = check_text("secret", text)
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


class Credit(StrEnum):
    """What one symbol of a guess scored."""

    BULL = "bull"
    COW = "cow"
    JOT = "jot"
    NOTHING = "nothing"


def credit_symbols(rules: Rules, secret: str, guess: str) -> tuple[Credit, ...]:
    """Say what each symbol of a guess scored.

    Where a symbol is repeated, the copies in the right place score first, and then those on the
    left.
    """
    bull = Credit.BULL
    cow = Credit.COW
    if rules.jots and guess != secret:
        bull = cow = Credit.JOT
    pairs = list(zip(secret, guess, strict=True))
    unmatched = [hidden for hidden, played in pairs if hidden != played]
    earned = []
    for hidden, played in pairs:
        if hidden == played:
            earned.append(bull)
        elif played in unmatched:
            earned.append(cow)
            unmatched.remove(played)
        else:
            earned.append(Credit.NOTHING)
    return tuple(earned)


WINNING_WORDS = ("yes", "solved")


def how_to_score(rules: Rules) -> str:
    if rules.jots:
        return 'the number of jots, or "yes" if that is the secret'
    return 'bulls then cows, such as "1 0"'


def read_feedback(rules: Rules, guess: str, text: str) -> Feedback:
    """Read feedback typed as "1 2", "1,2", "12", "yes" or one count of jots.

    Feedback that cannot occur is refused, with the reason.
    """
    words = text.lower().replace(",", " ").split()
    if not rules.jots and rules.length < 10 and [len(word) for word in words] == [2]:
        words = list(words[0])
    counts_wanted = 1 if rules.jots else 2
    if len(words) == 1 and words[0] in WINNING_WORDS:
        feedback = Feedback(rules.length, 0)
    elif len(words) == counts_wanted and all(re.fullmatch("[0-9]{1,3}", word) for word in words):
        feedback = Feedback(0 if rules.jots else int(words[0]), int(words[-1]))
    else:
        raise RefusedError(Reason.FEEDBACK, f"Type {how_to_score(rules)}.")
    if reason := _impossibility(rules, guess, feedback):
        raise RefusedError(Reason.FEEDBACK, f"{rules.describe(feedback)} cannot occur: {reason}.")
    return feedback


def read_turns(rules: Rules, texts: Iterable[str]) -> tuple[Turn, ...]:
    """Read turns from a game elsewhere, each written as GUESS=B,C."""
    turns: dict[str, Feedback] = {}
    for text in texts:
        typed, _, feedback = text.partition("=")
        try:
            guess = rules.read_code(typed)
            if guess in turns:
                raise RefusedError(Reason.ALREADY_GUESSED, "That guess is given twice.")
            turns[guess] = read_feedback(rules, guess, feedback)
        except RefusedError as refusal:
            cause = refusal if feedback else f"Write it as GUESS={'N' if rules.jots else 'B,C'}."
            raise InputError(f"{quote(text)} is refused. {cause}") from None
    return tuple(map(Turn._make, turns.items()))


def _impossibility(rules: Rules, guess: str, feedback: Feedback) -> str | None:
    """Return the reason why no secret gives a guess this feedback, or None if one may."""
    noun = rules.alphabet.noun
    kinds = len(set(guess))
    if feedback.jots > rules.length:
        return f"a code has only {counted(rules.length, noun)}"
    if not rules.jots and feedback == (rules.length - 1, 1):
        return f"the last {noun} would have no other place to go"
    if not rules.jots and feedback.cows and kinds == 1:
        return f"a guess of one {noun} throughout can only score bulls"
    if rules.repeats:
        return None
    if feedback.jots > kinds:
        return f"the secret has no {noun} twice, so this guess can match at most {kinds}"
    least = rules.length + kinds - len(rules.alphabet)
    if feedback.jots < least:
        return f"with so few {noun}s to choose from, this guess must match at least {least}"
    return None
