"""What a scene says of the other players: who is here, who is awaited, and how they stand."""

from jotto.english import counted
from jotto.play import events as e
from jotto.scene.stage import Pause, Stage
from jotto.scene.values import (
    Block,
    Ink,
    Line,
    Person,
    Players,
    Table,
    TableRow,
    lines,
    prose,
)
from jotto.ui import rooms

FEW = 5
"""Among no more players than this, anyone can see their own rank."""


def room_players(room: e.Gathered, you: str) -> Players:
    """Return how far each player of a room has got."""
    is_gathering = room.phase is e.Phase.GATHERING
    people = tuple(person_of(place, you, is_gathering=is_gathering) for place in room.places)
    heading = f"{room.present} here" if is_gathering else f"{room.done} of {room.seated} done"
    return Players(heading, people, unlisted=room.seated - len(people))


def person_of(place: e.Contestant, you: str = "", *, is_gathering: bool = False) -> Person:
    guesses = counted(place.guesses, "guess")
    if is_gathering:
        tally = ""
        spoken = "here" if place.present else "away"
    elif place.solved:
        tally = f"✓ {place.guesses}"
        spoken = f"solved in {guesses}"
    elif place.finished:
        tally = f"✗ {place.guesses}"
        spoken = "not solved"
    else:
        tally = str(place.guesses)
        spoken = guesses if place.present else "away"
    return Person(place.name, tally, spoken, place.name == you, place.solved, not place.present)


def match_players(stage: Stage, standing: e.Standing) -> Players:
    """Return the score of a match."""
    finale = stage.board.finale
    points = finale.standing.points if isinstance(finale, e.MatchEnded) else standing.points
    away = _away(stage)
    people = (
        Person(name, str(score), counted(score, "point"), name == stage.you, False, name in away)
        for name, score in points.items()
    )
    return Players("Score", tuple(people), is_a_match=True)


def _away(stage: Stage) -> list[str]:
    """Return the rival, if they are not connected. It no longer matters once the match is over."""
    room = stage.board.room
    if not room or room.rounds or not stage.update.prompt:
        return []
    return [place.name for place in room.places if not place.present and place.name != stage.you]


def gathering(stage: Stage) -> list[Block]:
    """Welcome a player before the first round."""
    welcome = prose(f"You are in, {stage.you}.", ink=Ink.ACCENT)
    return [*welcome, *waiting(stage)]


def waiting(stage: Stage) -> list[Block]:
    """Say why there is nothing to type just now."""
    if not stage.prompt or stage.wanted:
        return []
    accepted = "Your secret is accepted." if stage.is_secret_accepted else ""
    away = [f"{name} is away, and can come back." for name in _away(stage)]
    return lines(
        Line(accepted, Ink.GOOD),
        Line(f"Waiting for {_awaited(stage, stage.prompt)}.", Ink.STRONG),
        *(Line(text, Ink.WARM) for text in away),
    )


def _awaited(stage: Stage, prompt: e.Prompt) -> str:
    match stage.board.room, stage.board.awaited:
        case _, e.Guessed() if prompt.player:
            return f"{prompt.player} to score it"
        case _, e.Revealing() if prompt.player:
            return f"{prompt.player} to reveal the secret"
        case e.Gathered(phase=e.Phase.GATHERING, rounds=rounds), _:
            return "the host to start" if rounds else "the other player"
        case e.Gathered(paused=True), _:
            return "the host, who has paused the round"
        case e.Gathered(phase=e.Phase.BETWEEN), _:
            return "the host to go on"
        case e.Gathered(rounds=rounds), _ if rounds:
            return "the others"
    return prompt.player or "the host"


def task(stage: Stage) -> list[Block]:
    """Tell the maker of a manual match to write a secret down."""
    started = stage.board.started
    if stage.pause is not Pause.TASK or not started:
        return []
    return prose(rooms.tasks(stage.setup, started)[stage.you], ink=Ink.STRONG)


def terms(stage: Stage) -> list[Block]:
    """Say how a match is played, until its first row. A guest has read nothing else."""
    standing = stage.board.standing
    has_begun = any(side.turns for side in stage.board.sides.values()) or stage.board.awaited
    if not standing or standing.results or has_begun:
        return []
    return prose(*rooms.match_terms(standing.match), ink=Ink.QUIET)


def seat_claim(stage: Stage) -> list[Block]:
    """Ask the host of a match about the other seat, until they have answered."""
    if not stage.is_seat_claimed:
        return []
    return lines(
        Line("Somebody asks for your rival's seat, from another device.", Ink.WARM),
        Line("If it is your rival, let them in.", Ink.WARM, ":release"),
        Line("If not, keep them out.", Ink.WARM, ":refuse"),
    )


def round_result(result: e.RoundEnded, you: str = "") -> list[Block]:
    """Return how a round ended for the room: who did best, the hardest words and the table."""
    ranked = rooms.ranked(result)
    own = [f"You are number {rank} of {len(ranked)}." for rank, x in ranked if x.name == you]
    blocks = prose(*rooms.verdict(result), *(own if len(ranked) > FEW else ()))
    if result.round == result.rounds:
        blocks += hardest(result)
    return [*blocks, standings(result, you)]


def hardest(result: e.RoundEnded) -> list[Block]:
    heading, *words = rooms.hardest(result) or [""]
    return lines(Line(heading, Ink.ACCENT), *map(Line, words))


def standings(result: e.RoundEnded, you: str = "") -> Table:
    is_last = result.round == result.rounds
    caption = "Final standings" if is_last else f"Standings after round {result.round}"
    ranked = rooms.ranked(result)
    if you and len(ranked) > rooms.SMALL_ROOM:
        own = (each for each in ranked[rooms.LEADERS :] if each[1].name == you)
        ranked = (*ranked[: rooms.LEADERS], *own)
    rows = (
        TableRow((place.name, _mark(place), str(place.points)), rank, place.name == you)
        for rank, place in ranked
    )
    return Table(caption, ("Player", "Guesses", "Points"), tuple(rows))


def _mark(place: e.Contestant) -> str:
    if place.solved:
        return str(place.guesses)
    return "missed" if place.guesses else "–"
