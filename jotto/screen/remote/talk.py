"""What is said of the other players: who is there, who is awaited, the clock and the standings."""

from rich.text import Text

from jotto.english import counted
from jotto.play import events as e
from jotto.screen.remote.state import RemoteScene
from jotto.screen.text import Block, prose, say, spread, stacked
from jotto.ui import guide, narration, rooms

FEW = 5
WIDTH = 28
"""The narrowest that the talk can be, clear of its scroll bar."""


def status(scene: RemoteScene, width: int) -> str:
    """For a room's heading, the most pressing first."""
    room, limit = scene.room, scene.rules.limit
    if not room or room.phase is e.Phase.GATHERING:
        return scene.you
    parts = [] if scene.seconds is None else [rooms.clock(scene.seconds)]
    if room.phase is e.Phase.PLAYING:
        parts.append(f"{room.done}/{room.seated} done")
    parts += [f"round {room.round}/{room.rounds}"] * (room.rounds > 1)
    if limit and scene.wanted:
        parts.append(f"{counted(limit - len(scene.sheet.turns), 'row')} left")
    while len(" · ".join(parts)) > width - 9:
        parts.pop()
    return " · ".join(parts)


def waiting(scene: RemoteScene) -> Block:
    """Why no key does anything just now."""
    if not scene.prompt or scene.wanted:
        return []
    return [say(f"Waiting for {_awaited(scene, scene.prompt)}.", "strong")]


def _awaited(scene: RemoteScene, prompt: e.Prompt) -> str:
    match scene.room, scene.awaited:
        case _, e.Guessed() if prompt.player:
            return f"{prompt.player} to score it"
        case _, e.Revealing() if prompt.player:
            return f"{prompt.player} to reveal the secret"
        case e.Gathered(phase=e.Phase.GATHERING, rounds=rounds), _:
            return "the host to start" if rounds else "the other player"
        case e.Gathered(phase=e.Phase.BETWEEN), _:
            return "the host to go on"
        case e.Gathered(places=places, rounds=rounds), _ if rounds:
            finished = any(each.finished for each in places if each.name == scene.you)
            return "the others" if finished else "the host"
    return prompt.player or "the host"


def gathering(scene: RemoteScene) -> Block:
    """Before the first round."""
    names = [each.name for each in scene.room.places if each.present] if scene.room else []
    count = max(len(names), scene.room.present if scene.room else 0)
    others = f" and {count - len(names):,} more" * (count > len(names))
    rules = [guide.goal(scene.setup), guide.feedback_meaning(scene.setup)]
    return stacked(
        [
            [say(f"You are in, {scene.you}.", "accent"), *waiting(scene)],
            [say(f"{count:,} here: ", "quiet") + say(", ".join(names) + others)] * bool(names),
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
    count = max(len(others), room.seated - 1)
    shown = others if count <= lines else others[: lines - 1]
    more = [say(f"and {count - len(shown):,} more", "quiet")] * (len(shown) < count)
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
    title = f"After round {result.round}" if result.round < result.rounds else "Standings"
    lines = [spread(say(title, "accent"), say("points", "quiet"), WIDTH)]
    for rank, place in rooms.ranked(result):
        own = place.name == scene.you
        name = say(f"{'▸' if own else ' '}{rank:<2} {place.name}", "accent" * own)
        score = _how_far(place) if place.solved else say("✗", "quiet")
        lines.append(spread(name, score + say(f"{place.points:>4}", "strong"), WIDTH))
    return lines


def outcome(scene: RemoteScene, result: e.RoundEnded) -> Block:
    """With the player's own rank, so that nobody has to scroll through a class to find it."""
    ranks = [rank for rank, place in rooms.ranked(result) if place.name == scene.you]
    own = [f"You are number {rank} of {len(result.places)}." for rank in ranks]
    return prose([*rooms.verdict(result), *own * (len(result.places) > FEW)])
