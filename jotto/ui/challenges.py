"""A challenge and its reply code, as the one who plays it is told of them."""

from jotto.records import Attempt, Challenge

COMMAND = "jotto reply "
AGAIN = "Its secret may be known here already, so this is no first try, and the reply says so."
UNSIGNED = "Your reply has no name. To sign the next, add --name NAME, or put one in the settings."


def label(challenge: Challenge) -> str:
    """For example "challenge from Ann"."""
    return f"challenge from {challenge.sender}" if challenge.sender else "challenge"


def notes(challenge: Challenge, *, friends: bool) -> list[str]:
    """What a list of games says of one."""
    player = challenge.player or "a friend" * friends
    again = challenge.attempt is Attempt.AGAIN
    return [label(challenge), *[f"played by {player}"] * bool(player), *["second try"] * again]


def introduction(challenge: Challenge) -> list[str]:
    opening = (
        f"A challenge from {challenge.sender or 'a friend'}. It ends with a code to send back."
    )
    return [opening, *[AGAIN] * (challenge.attempt is Attempt.AGAIN)]


def reply_lines(challenge: Challenge | None, code: str) -> list[str]:
    """The command comes last, on a line to itself, to be copied."""
    if not (challenge and code):
        return []
    whom = challenge.sender or "your friend"
    unsigned = [] if challenge.player else [UNSIGNED]
    return [*unsigned, f"To show {whom} how it went, send this:", COMMAND + code]


def challenge_json(challenge: Challenge | None) -> dict[str, object]:
    if not challenge:
        return {}
    names = {"from": challenge.sender or None, "name": challenge.player or None}
    return {"challenge": names | {"attempt": challenge.attempt}}
