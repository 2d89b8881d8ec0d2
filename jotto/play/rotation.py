"""Going round a word list, so that no secret returns until the rest have had a turn."""

import random
from collections.abc import Sequence

from jotto.store.records import Lap


def next_secret(secrets: Sequence[str], lap: Lap) -> tuple[str, int]:
    """A secret, and the number of the lap that it belongs to."""
    drawn = [draw.secret for draw in lap.draws]
    if waiting := list(set(secrets).difference(drawn)):
        return random.choice(waiting), lap.number
    # The last of one lap is not the first of the next.
    return random.choice(list(set(secrets).difference(drawn[-1:]) or secrets)), lap.number + 1
