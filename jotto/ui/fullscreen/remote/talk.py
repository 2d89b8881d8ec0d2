"""What is said of the other players: who is there, who is awaited, the clock and the standings."""

from collections.abc import Sequence

from rich.text import Text

from jotto.engine.phrases import counted
from jotto.play import events as e
from jotto.ui import guide, narration
from jotto.ui.fullscreen.remote.state import RemoteScene
from jotto.ui.fullscreen.text import Block, prose, say, spread, stacked

WIDTH = 28
"""The narrowest that the talk can be, clear of its scroll bar."""


def status(scene: RemoteScene, width: int) -> str:
    """For a room's heading, the most pressing first."""
    room, limit = scene.room, scene.rules.limit
    if not room or room.phase is e.Phase.GATHERING:
        return scene.you
    parts = [] if scene.seconds is None else ["{}:{:02}".format(*divmod(scene.seconds, 60))]
    if room.phase is e.Phase.PLAYING:
        parts.append(f"{sum(each.finished for each in room.places)}/{len(room.places)} done")
    parts += [f"round {room.round}/{room.rounds}"] * (room.rounds > 1)
    if limit and scene.wanted:
        parts.append(f"{counted(limit - len(scene.sheet.turns), 'row')} left")
    while len(" · ".join(parts)) > width - 9:
        parts.pop()
    return " · ".join(parts)


def waiting(scene: RemoteScene) -> Block:
    """Why no key does anything just now."""
    room, prompt = scene.room, scene.prompt
    if not prompt or scene.wanted:
        return []
    if room and room.rounds:
        playing = room.phase is e.Phase.PLAYING
        if playing and not any(each.finished for each in room.places if each.name == scene.you):
            return [say("Waiting for the host.", "strong")]
        next_ = "to start" if room.phase is e.Phase.GATHERING else "to go on"
        return [say(f"Waiting for {'the others' if playing else f'the host {next_}'}.", "strong")]
    players = scene.standing.match.players if scene.standing else ()
    rival = next((name for name in players if name != scene.you), "the other player")
    return [say(f"Waiting for {rival}.", "strong")]


def gathering(scene: RemoteScene) -> Block:
    """Before the first round."""
    names = [each.name for each in scene.room.places if each.present] if scene.room else []
    rules = [guide.goal(scene.setup), guide.feedback_meaning(scene.setup)]
    return stacked(
        [
            [say(f"You are in, {scene.you}.", "accent"), *waiting(scene)],
            [say(f"{len(names):,} here: ", "quiet") + say(", ".join(names))] * bool(names),
            prose(rules, "quiet"),
        ]
    )


def rival_news(scene: RemoteScene) -> Block:
    places = scene.room.places if scene.room and not scene.room.rounds else ()
    away = [each.name for each in places if not each.present and each.name != scene.you]
    return prose([f"{name} is away, and can come back." for name in away if not scene.over], "warm")


def progress(scene: RemoteScene, lines: int) -> Block:
    """How far the others in a room have got, in so many lines."""
    if not (room := scene.room) or not room.rounds or lines < 2:
        return []
    others = sorted((each for each in room.places if each.name != scene.you), key=_furthest)
    shown = others if len(others) <= lines else others[: lines - 1]
    more = [say(f"and {len(others) - len(shown):,} more", "quiet")] * (len(shown) < len(others))
    return [*(spread(say(each.name), _how_far(each), WIDTH) for each in shown), *more]


def _furthest(place: e.Place) -> tuple[bool, bool, int]:
    return not place.solved, not place.present, place.guesses * (1 if place.solved else -1)


def _how_far(place: e.Place) -> Text:
    if place.solved:
        return say(f"✓ in {place.guesses}", "good")
    if place.finished:
        return say("not solved", "quiet")
    return say(counted(place.guesses, "guess") if place.present else "away", "quiet")


def secret(scene: RemoteScene, result: e.RoundEnded) -> Block:
    spelling = result.gloss.spelling or scene.rules.alphabet.write(result.secret)
    meaning = prose(narration.gloss(spelling, result.gloss))
    return [say(f"The secret was {spelling}.", "strong"), *meaning]


def standings(scene: RemoteScene, result: e.RoundEnded) -> Block:
    title = f"Round {result.round} of {result.rounds}" if result.rounds > 1 else "Standings"
    places, several = result.places, result.rounds > 1
    rank = _ranks(places)
    lines = [spread(say(title, "accent"), say("points" * several, "quiet"), WIDTH)]
    for place in places:
        name = say(
            f"{'▸' if place.name == scene.you else ' '}{rank[place.name]:<2} {place.name}",
            "accent" * (place.name == scene.you),
        )
        score = _how_far(place) if place.solved else say("✗", "quiet")
        lines.append(spread(name, score + say(f"{place.points:>4}" * several, "strong"), WIDTH))
    return lines


def own_rank(scene: RemoteScene, result: e.RoundEnded) -> Block:
    """So that nobody has to scroll through a class to find it."""
    rank, places = _ranks(result.places).get(scene.you), result.places
    lines = [f"You are number {rank} of {len(places)}."] * bool(rank and len(places) > 1)
    if result.round == result.rounds > 1 and len(places) > 1:
        most = max(each.points for each in places)
        leaders = ", ".join(each.name for each in places if each.points == most)
        lines.append(f"Most points: {leaders}, with {most:,}.")
    return prose(lines)


def _ranks(places: Sequence[e.Place]) -> dict[str, int]:
    return {place.name: rank for rank, place in enumerate(places, 1)}
