"""Numbers and codes as a review's sentences have them."""

from jotto.engine import Rules

NUMBERS = ("none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
ORDINALS = (
    *("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"),
    "tenth",
)


def number(count: int) -> str:
    """In words, so that it is not taken for a digit of a code."""
    return NUMBERS[count] if count < len(NUMBERS) else str(count)


def ordinal(place: int) -> str:
    return ORDINALS[place - 1] if place <= len(ORDINALS) else f"{place}th"


def mention(rules: Rules, code: str) -> str:
    """A word is quoted, so that it is not read as a part of the sentence."""
    written = rules.alphabet.write(code)
    return f'"{written}"' if rules.alphabet.noun == "letter" else written
