"""What keeps time and memory finite: a thousand lines of affixes can make millions of words."""

from jotto.engine import InputError

MAX_WORD = 100  # Hunspell checks none so long.
MAX_CONDITION = 1_000
MAX_FLAGS = 5_000  # On one stem or affix.
MAX_CONVERSIONS = 100
MAX_CONVERTED = 10  # Characters on each side of a conversion.
MAX_AFFIX_LINES = 500_000
MAX_AFFIX_CHARACTERS = 20_000_000
MAX_ENTRIES = 5_000_000

# These two leave room for Hungarian up to ten letters. A word counts in each family that gives it.
MAX_FORMS = 30_000_000
MAX_STEPS = 80_000_000
MAX_HELD = 1_000_000  # The forms of one entry, or of all the forbidden ones.

SHORTER = "Ask for shorter words with --lengths."


class Budget:
    """The work and the forms that one expansion has left."""

    def __init__(self) -> None:
        self._steps = MAX_STEPS
        self._forms = MAX_FORMS

    def spend(self, steps: int) -> None:
        """A step is about a look at one affix, or eight bytes that are kept."""
        self._steps -= steps
        if self._steps < 0:
            raise InputError(f"its affixes combine in too many ways. {SHORTER}")

    def count(self, forms: int) -> None:
        self._forms -= forms
        if self._forms < 0:
            raise too_many_forms(MAX_FORMS)


def too_many_forms(limit: int) -> InputError:
    return InputError(f"its affixes make over {limit:,} words. {SHORTER}")
