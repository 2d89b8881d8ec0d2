"""A friend's game and the head-to-head scores, as lines and as JSON."""

from collections.abc import Sequence

from jotto.engine import Outcome
from jotto.engine.phrases import counted
from jotto.play.friends import HeadToHead, Reply
from jotto.records import Attempt, GameRecord, Origin
from jotto.ui.challenges import challenge_json
from jotto.ui.json_events import Json, setup_json, turn_json
from jotto.ui.tables import table

HOW_IT_IS_SCORED = (
    "A round is one challenge each way. Solving wins it, then no hints, then fewer guesses."
)


def heading(game: GameRecord) -> str:
    who = (game.player or "A friend") if game.origin is Origin.FRIEND else "You"
    sender = game.challenge and game.challenge.sender
    source = f" from {sender}" if sender else ""
    return f"{who} played a challenge{source} ({game.setup.title})."


def verdict(game: GameRecord) -> str:
    guesses = counted(game.guesses, "guess")
    outcome = {
        Outcome.SOLVED: f"Solved in {guesses}",
        Outcome.OUT_OF_GUESSES: f"Not found in {guesses}",
        Outcome.GAVE_UP: f"Gave up after {guesses}",
    }[game.round.outcome]
    hints = counted(len(game.hints), "hint") if game.hints else "no hints"
    secret = game.setup.rules.alphabet.write(game.secret or "")
    return f"{outcome}, with {hints}. The secret was {secret}."


def remarks(reply: Reply) -> list[str]:
    """What the reader should know of the try, and why it is not in the score if it is not."""
    game = reply.game
    attempt = game.challenge and game.challenge.attempt
    if game.origin is not Origin.FRIEND:
        return ["This is your own game. Send the code to whoever set the challenge."]
    lines = [] if reply.is_new else ["You have this game already."]
    if attempt is Attempt.AGAIN:
        return [*lines, "This was not a first try, so it does not count."]
    if attempt is Attempt.UNSAVED:
        lines.append("It was played with --no-save, so it may not have been a first try.")
    if not game.player:
        lines.append("It has no name. To keep score, open it with jotto reply CODE --name NAME.")
    elif reply.kept and not reply.counts:
        lines.append("It is not in the score, which is of first tries at your own challenges.")
    return lines


def score_lines(score: HeadToHead) -> list[str]:
    name, drawn = score.name, f", {score.drawn} drawn" * bool(score.drawn)
    lines = [f"Head to head: you {score.won}, {name} {score.lost}{drawn}."]
    if score.theirs:
        lines.append(f"{name} solved {_solved(score.theirs)} of yours{_mean(score.theirs)}.")
    if score.yours:
        lines.append(f"You solved {_solved(score.yours)} of theirs{_mean(score.yours)}.")
    if len(score.theirs) > len(score.yours):
        lines.append(f"To finish the round, play a challenge from {name}.")
    return lines


def score_table(scores: Sequence[HeadToHead]) -> list[str]:
    header = ["Head to head", "Won", "Drawn", "Lost", "You solved", "They solved"]
    rows = (
        [x.name, x.won, x.drawn, x.lost, *(_solved(g) + _mean(g) for g in (x.yours, x.theirs))]
        for x in scores
    )
    return table(header, rows) if scores else []


def _guesses(games: Sequence[GameRecord]) -> list[int]:
    return [game.guesses for game in games if game.outcome == Outcome.SOLVED]


def _solved(games: Sequence[GameRecord]) -> str:
    return f"{len(_guesses(games))} of {len(games)}" if games else "-"


def _mean(games: Sequence[GameRecord]) -> str:
    guesses = _guesses(games)
    return f", mean {sum(guesses) / len(guesses):.1f}" if guesses else ""


def game_json(game: GameRecord) -> Json:
    rules = game.setup.rules
    return {
        "id": game.id,
        "name": game.player or None,
        **challenge_json(game.challenge),
        **setup_json(game.setup),
        "outcome": game.outcome,
        "guesses": game.guesses,
        "secret": game.secret,
        "hinted": bool(game.hints),
        "turns": [turn_json(rules, row, turn) for row, turn in enumerate(game.turns, 1)],
    }


def reply_json(reply: Reply) -> Json:
    return game_json(reply.game) | {
        "own": reply.game.origin is not Origin.FRIEND,
        "new": reply.is_new,
        "counts": reply.counts,
        "head_to_head": score_json(reply.head_to_head) if reply.head_to_head else None,
    }


def score_json(score: HeadToHead) -> Json:
    def figures(games: Sequence[GameRecord]) -> Json:
        guesses = _guesses(games)
        mean = sum(guesses) / len(guesses) if guesses else None
        return {"played": len(games), "solved": len(guesses), "mean": mean}

    tally = {"won": score.won, "drawn": score.drawn, "lost": score.lost}
    return {"name": score.name, **tally, "you": figures(score.yours), "they": figures(score.theirs)}
