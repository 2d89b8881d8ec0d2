"""What a player may like to do next. Each view words an offer as a command, a key or a button."""

from typing import NamedTuple

from jotto.play import events as e


class Offer(NamedTuple):
    name: str
    label: str
    """What a key or a button is called."""
    purpose: str
    command: str
    """What a shell would be given."""

    @property
    def as_a_command(self) -> str:
        return f"{self.purpose}: {self.command}"


def after_a_first_game(ended: e.Ended) -> list[Offer]:
    """Return where a new player can go from their first game. It is empty after any other."""
    if not ended.first or ended.day:
        return []
    return [
        Offer("daily", "Daily", "Try today's secret, the same for everyone", "jotto daily"),
        Offer("learn", "Lessons", "Learn to reason", "jotto learn"),
    ]


def review_of(id_: str, *, is_a_puzzle: bool = False) -> Offer:
    purpose = "See how it is worked out" if is_a_puzzle else "See it turn by turn"
    return Offer("review", "Review", purpose, f"jotto review {id_}")


def after_a_lesson(ended: e.LessonEnded) -> Offer:
    if ended.following:
        return Offer("another", "Next lesson", "Next", f"jotto learn {ended.following}")
    purpose = "That is the whole course. To practise"
    return Offer("puzzles", "Puzzles", purpose, "jotto puzzle --rated")
