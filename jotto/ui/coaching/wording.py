"""Codes as a review's sentences have them."""

from jotto.engine import Rules


def mention(rules: Rules, code: str) -> str:
    """A word is quoted, so that it is not read as a part of the sentence."""
    written = rules.alphabet.write(code)
    return f'"{written}"' if rules.alphabet.noun == "letter" else written
