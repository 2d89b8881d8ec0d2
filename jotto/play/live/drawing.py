"""A room's secrets, which have nothing to do with the host's own games."""

import random
from collections.abc import Sequence

from jotto.engine import Rules, RulesError
from jotto.engine.match import MAX_ROUNDS
from jotto.engine.phrases import counted


def draw_secrets(rules: Rules, rounds: int, chosen: Sequence[str] = ()) -> tuple[str, ...]:
    """The chosen ones first. None that is drawn comes twice."""
    if not 1 <= rounds <= MAX_ROUNDS:
        raise RulesError(f"A room has 1 to {MAX_ROUNDS} rounds, not {rounds}.")
    if len(chosen) > rounds:
        raise RulesError(f"There are {len(chosen)} secrets for {counted(rounds, 'round')}.")
    secrets = list(map(rules.read_secret, chosen))
    if len(secrets) < rounds > rules.secret_count:
        raise RulesError(
            f"These rules have {counted(rules.secret_count, 'secret')}, which is too few for "
            f"{rounds} rounds. Give fewer --rounds."
        )
    if words := rules.vocabulary:
        others = [word for word in words.secrets if word not in secrets]
        secrets += random.SystemRandom().sample(others, rounds - len(secrets))
    while len(secrets) < rounds:
        secrets += {rules.draw()}.difference(secrets)
    return tuple(secrets)
