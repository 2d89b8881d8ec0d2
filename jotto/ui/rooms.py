"""A room's events in words and tables."""

import math
from collections.abc import Sequence

from jotto.english import agree, counted, listed
from jotto.play.events import Contestant, Gathered, Joined, Phase, RoundEnded
from jotto.ui.terminal import table

MOST_NAMED = 4


def round_name(event: Gathered | RoundEnded) -> str:
    return f"Round {event.round} of {event.rounds}" if event.rounds > 1 else "The round"


def clock(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(math.ceil(seconds), 60))


def arrival(event: Joined) -> str:
    return f"{event.name} has joined."


def state(event: Gathered) -> str:
    if not event.rounds:
        return _match_state(event)
    if event.phase is Phase.GATHERING:
        return f"{counted(event.present, 'player')} here. Waiting for the host to start."
    if event.phase is Phase.PLAYING:
        number = f"{round_name(event)}. " if event.rounds > 1 else ""
        left = "" if event.seconds is None else f" {clock(event.seconds)} left."
        return f"{number}{event.done} of {counted(event.seated, 'player')} finished.{left}"
    if event.phase is Phase.BETWEEN:
        return f"Waiting for the host to start round {event.round + 1} of {event.rounds}."
    return "That was the last round."


def _match_state(event: Gathered) -> str:
    if event.phase is Phase.GATHERING:
        return "Waiting for the other player to join."
    away = [place.name for place in event.places if not place.present]
    if away and event.phase is not Phase.OVER:
        return f"{listed(away)} is not connected. The match will wait."
    return f"{' against '.join(place.name for place in event.places)}."


def verdict(event: RoundEnded) -> list[str]:
    """Who did best in the round and, where there are several, in all."""
    solvers = [place for place in event.places if place.solved]
    if not solvers:
        return ["Nobody found it.", *_leaders(event)]
    fewest = solvers[0].guesses
    best = _names([place for place in solvers if place.guesses == fewest])
    found = f"{len(solvers)} of {len(event.places)} found it."
    return [f"{found} Best: {best}, in {counted(fewest, 'guess')}.", *_leaders(event)]


def _leaders(event: RoundEnded) -> list[str]:
    most = max((place.points for place in event.places), default=0)
    if event.round == 1 or not most:
        return []
    leaders = [place for place in event.places if place.points == most]
    verb = "win" if event.round == event.rounds else "lead"
    return [
        f"{_names(leaders)} {agree(len(leaders), verb + 's', verb)} with {counted(most, 'point')}."
    ]


def _names(places: Sequence[Contestant]) -> str:
    names = [place.name for place in places]
    if len(names) > MOST_NAMED:
        names[MOST_NAMED - 1 :] = [f"{len(names) - MOST_NAMED + 1} others"]
    return listed(names)


def ranked(event: RoundEnded) -> list[tuple[int, Contestant]]:
    """By points over all rounds. Equal points share a rank."""
    places = sorted(event.places, key=lambda place: -place.points)
    points = [place.points for place in places]
    return [(points.index(place.points) + 1, place) for place in places]


def standings(event: RoundEnded) -> list[str]:
    rows = [
        [rank, place.name, place.guesses, "solved" if place.solved else "unsolved", place.points]
        for rank, place in ranked(event)
    ]
    return table(["", "Player", "Guesses", "Result", "Points"], rows) if rows else []
