"""The values that an explanation is made of."""

from jotto.engine.steps import MOST_ROWS, Fact, Step, Technique

__all__ = ["MOST_ROWS", "Fact", "Step", "Technique"]
