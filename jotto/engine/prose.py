"""Sentences about a code. Counts and places are words, so as not to be taken for its digits."""

NUMBERS = (
    *("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen"),
    "nineteen",
)
TENS = ("twenty", "thirty", "forty", "fifty", "sixty")
ORDINALS = (
    *("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"),
    *("tenth", "eleventh", "twelfth", "thirteenth", "fourteenth", "fifteenth", "sixteenth"),
    *("seventeenth", "eighteenth", "nineteenth", "twentieth"),
)


def number(count: int) -> str:
    tens, units = divmod(count, 10)
    if 2 <= tens < 2 + len(TENS):
        return TENS[tens - 2] + f"-{NUMBERS[units]}" * bool(units)
    return NUMBERS[count] if 0 <= count < len(NUMBERS) else str(count)


def amount(count: int) -> str:
    return number(count) if count else "none"


def ordinal(place: int) -> str:
    return ORDINALS[place - 1]


def some(count: int, noun: str) -> str:
    """For example "no bulls", "one cow" or "two places"."""
    return f"{number(count)} {noun}{'' if count == 1 else 's'}"


def agree(count: int, one: str, many: str) -> str:
    return one if count == 1 else many


def sentences(*parts: str) -> str:
    """Each part that is not empty, with a capital and a full stop. ß has no capital."""
    return " ".join(
        f"{part[0].upper() if part[0].isascii() else part[0]}{part[1:].removesuffix('.')}."
        for part in parts
        if part
    )


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{number(count)} times")
