"""A room's events in words and tables."""

import math
from collections.abc import Sequence
from functools import lru_cache

from jotto.engine import Match, Rules
from jotto.engine.match import POINTS_FOR_A_SCORING_ERROR
from jotto.english import agree, counted, listed
from jotto.modes import Mode, Setup
from jotto.play.events import Contestant, Gathered, Joined, Phase, RoundEnded, Started, WordResult
from jotto.ui import guide
from jotto.ui.terminal import table

MOST_NAMED = 4
SMALL_ROOM, LEADERS = 40, 10
"""In a larger room, a player is told only of the leaders and of themselves."""
NEVER_WHICH = "You are told how many, but never which. Compare your rows to find out."
POINTS = (
    "Finding the secret earns a point, and one more for each player who tried and did worse: "
    "who needed more guesses, or never found it."
)
MATCH = (
    "You take turns to make a secret and to find one. Its maker gets a point for each guess, and "
    "one more if it is not found."
)
MANUAL = (
    "The maker writes the secret on paper, and scores each guess. A wrong score gives the other "
    f"player {POINTS_FOR_A_SCORING_ERROR} points, and the round is played again."
)
RACE = (
    "This is a race. Each of you makes a secret, and you take turns to guess the other's. "
    "Whoever needs fewer guesses wins."
)


def room_guide(setup: Setup, *, clues: bool, varied: bool) -> list[str]:
    """Return a room's rules, for somebody who has read nothing else."""
    clue = ["Each round gives you the word's meaning as a clue."] if clues else []
    lengths = ["Other rounds have words of other lengths."] if varied else []
    return [*_basics(setup), *clue, *lengths, POINTS]


def match_guide(setup: Setup, match: Match) -> list[str]:
    return [*_basics(setup), *match_terms(match)]


def cost_of_giving_up(rules: Rules, match: Match | None) -> str:
    """Say what it costs to give up in a match or, without one, in a room."""
    if not match:
        return "You get no points for this round. You see the secret when it ends for everyone."
    if match.race:
        return "You lose the race."
    most = counted((rules.limit or 0) + 1, "point")
    return f"The codemaker gets {most}, the most that a code can earn."


def match_terms(match: Match) -> list[str]:
    """Say how a match is played and won."""
    if match.race:
        return [RACE]
    return [MATCH, MANUAL] if match.manual else [MATCH]


def _basics(setup: Setup) -> list[str]:
    rules = setup.rules
    size = counted(rules.length, rules.alphabet.noun)
    guess = f"A guess is any {size}."
    if setup.mode is Mode.WORD:
        how = "but any spelling is scored" if rules.any_word else "from the dictionary"
        guess = f"A guess is a word of {size}, {how}."
    return [guide.goal(setup), guess, *guide.scoring(setup), NEVER_WHICH]


def tasks(setup: Setup, event: Started) -> dict[str, str]:
    """Return what a round of a match asks of each player."""
    shape = guide.shape(setup)
    breaker = event.breaker
    make = f"Choose a secret {shape} for {breaker} to find."
    if event.standing and event.standing.match.manual:
        make = (
            f"Think of a secret {shape}, and write it down now. "
            f"You will score each of {breaker}'s guesses, and reveal it at the end."
        )
    return {event.maker: make, breaker: guide.goal(setup)}


def round_name(event: Gathered | RoundEnded) -> str:
    return f"Round {event.round} of {event.rounds}" if event.rounds > 1 else "The round"


def clock(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(math.ceil(seconds), 60))


def arrival(event: Joined) -> str:
    return "A latecomer has joined." if event.late else f"{event.name} has joined."


def state(event: Gathered) -> str:
    """Say in a sentence how a room or a hosted match stands."""
    if not event.rounds:
        return _match_state(event)
    if event.phase is Phase.GATHERING:
        return f"{counted(event.present, 'player')} here. Waiting for the host to start."
    if event.paused:
        return "The host has paused the round."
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
        return f"{listed(away)} is not connected, and can come back."
    return f"{' against '.join(place.name for place in event.places)}."


def verdict(event: RoundEnded) -> list[str]:
    """Say who did best in the round and, where there are several, in all."""
    solvers = [place for place in event.places if place.solved]
    late = ["Time is up."] if event.timed_out else []
    if not solvers:
        return [*late, "Nobody found it.", *_leaders(event)]
    fewest = solvers[0].guesses
    best = _names([place for place in solvers if place.guesses == fewest])
    found = f"{len(solvers)} of {len(event.places) - event.idle} found it."
    if event.idle:
        found += f" {counted(event.idle, 'other')} did not play."
    return [*late, f"{found} Best: {best}, in {counted(fewest, 'guess')}.", *_leaders(event)]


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


@lru_cache(maxsize=2)  # Every player's scene asks for it.
def ranked(event: RoundEnded) -> tuple[tuple[int, Contestant], ...]:
    """Rank the players by their points over all rounds. Equal points share a rank."""
    places = sorted(event.places, key=lambda place: -place.points)
    points = [place.points for place in places]
    return tuple((points.index(place.points) + 1, place) for place in places)


def standings(event: RoundEnded) -> list[str]:
    rows = [
        [rank, place.name, place.guesses, "solved" if place.solved else "unsolved", place.points]
        for rank, place in ranked(event)
    ]
    return table(["", "Player", "Guesses", "Result", "Points"], rows) if rows else []


def hardest(event: RoundEnded) -> list[str]:
    """Return a heading and a line for each word, if any was hard."""

    def line(result: WordResult) -> str:
        took = f", in {result.guesses:g} guesses on average" if result.guesses > 1 else ""
        return f"{result.word}: {result.found} of {result.players} found it{took}"

    return ["The hardest:", *map(line, event.hardest)] if event.hardest else []
