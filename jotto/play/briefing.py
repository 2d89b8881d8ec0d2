"""The rules as a view is told them: once, and without the word lists."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from jotto.engine import Rules, repeats_a_symbol, score
from jotto.modes import Setup

SAMPLE_CODES = 200


class Briefing(NamedTuple):
    setup: Setup
    secrets: int | None
    """How many can be drawn; None if the dictionary is missing."""
    examples: tuple[str, ...]
    """A secret, a guess with a bull and a cow, and one whose repeated symbol counts once."""

    @classmethod
    def of(cls, setup: Setup) -> "Briefing":
        rules = setup.rules
        bare = replace(setup, rules=replace(rules, vocabulary=None), path=None, remarks=())
        return cls(bare, None if setup.lacks_words else rules.secret_count, _examples(rules))

    @property
    def rules(self) -> Rules:
        return self.setup.rules


def _examples(rules: Rules) -> tuple[str, ...]:
    words = rules.vocabulary
    secret = rules.draw("example")
    if words:
        secret = "float" if "float" in words.secrets else words.secrets[0]
    mixed = (c for c in _codes(rules) if not repeats_a_symbol(c) and min(score(secret, c)))
    doubled = (code for code in _codes(rules) if surplus(secret, code))
    other = next(mixed, None) or next((code for code in _codes(rules) if code != secret), None)
    return secret, *dict.fromkeys(filter(None, (other, next(doubled, None), secret)))


def _codes(rules: Rules) -> Iterator[str]:
    """Legal guesses that are fit to show, the best examples first."""
    return (code for code in _any_codes(rules) if rules.guess_repeats or not repeats_a_symbol(code))


def _any_codes(rules: Rules) -> Iterator[str]:
    if words := rules.vocabulary:
        yield from sorted(({"front", "balsa"} & words.guesses) - words.blocked, reverse=True)
        yield from (*words.secrets, *words.familiar)
        yield from sorted(words.guesses - words.blocked)
        return
    for each in range(SAMPLE_CODES):
        code = rules.draw(f"example {each}")
        yield from (code, code[0] + code[:-1])


def surplus(secret: str, guess: str) -> list[str]:
    """Symbols that both codes have, but in different numbers."""
    return [s for s in dict.fromkeys(guess) if 0 < secret.count(s) != guess.count(s)]
