"""The view for programs: one JSON object for each event."""

from collections.abc import Iterable

from jotto.engine import Feedback, Rules, Turn
from jotto.modes import Setup
from jotto.play import events as e
from jotto.store.records import PAUSED
from jotto.ui.terminal import emit, read_line, warn

Json = dict[str, object]


class JsonView:
    def show(self, event: e.Event) -> None:
        if isinstance(event, e.Warned):
            warn(event.message)
        elif value := _game_json(event) or _aid_json(event) or _ending_json(event):
            emit(value)

    def ask(self, prompt: e.Prompt) -> str:
        return read_line(hidden=prompt.hidden)


def setup_json(setup: Setup) -> Json:
    rules = setup.rules
    words = {"dictionary": setup.dictionary, "level": setup.level, "any_word": rules.any_word}
    return {
        "mode": setup.mode,
        "length": rules.length,
        "limit": rules.limit,
        "symbols": rules.alphabet.symbols,
        "repeats": rules.repeats,
        "guess_repeats": rules.guess_repeats,
        "jots": rules.jots,
        **(words if setup.dictionary else {}),
    }


def feedback_json(rules: Rules, feedback: Feedback) -> Json:
    return {"jots": feedback.jots} if rules.jots else dict(feedback._asdict())


def turn_json(rules: Rules, row: int, turn: Turn) -> Json:
    counts = feedback_json(rules, turn.feedback)
    return {"turn": row, "guess": turn.guess, **counts, "solved": turn.solved}


def _turns(rules: Rules, turns: Iterable[Turn]) -> list[Json]:
    return [turn_json(rules, row, turn) for row, turn in enumerate(turns, 1)]


def _if_any(**values: object) -> Json:
    """Keys that only some games have."""
    return {key: value for key, value in values.items() if value}


def _game_json(event: e.Event) -> Json | None:
    match event:
        case e.Started(standing=standing):
            return {
                "event": "start",
                "id": event.id,
                **setup_json(event.setup),
                "turns": _turns(event.setup.rules, event.turns),
                **_if_any(date=event.day and str(event.day), unfinished=event.unfinished),
                **_if_any(maker=event.maker, breaker=event.breaker),
                **_if_any(progress=event.progress and event.progress._asdict()),
                **({"match": standing.id, "round": standing.number} if standing else {}),
            }
        case e.Guessed(_, row, guess, breaker):
            return {"event": "guess", "turn": row, "guess": guess, "breaker": breaker}
        case e.Revealing(maker):
            return {"event": "reveal", "maker": maker}
        case e.Scored(rules, row, turn, breaker):
            extras = _if_any(anagram=event.anagram, breaker=breaker)
            return {"event": "feedback", **turn_json(rules, row, turn), **extras}
        case e.Refused(line, reason, message, suggestions):
            refusal = {"event": "refused", "input": line, "reason": reason, "message": message}
            return refusal | _if_any(suggestions=suggestions)
        case e.Suggested():
            return {
                "event": "suggestion",
                "guess": event.guess,
                "remaining": event.remaining,
                "possible": event.possible,
                **_if_any(candidates=event.candidates, widened=event.widened),
            }
        case e.Conflicted(_, _, suspects, message):
            return {"event": "conflict", "suspects": suspects, "message": message}
    return None


def _aid_json(event: e.Event) -> Json | None:
    match event:
        case e.Hinted(level, remaining, message, rows, guess, possible):
            hint = {"event": "hint", "level": level, "remaining": remaining, "message": message}
            return (
                hint
                | _if_any(rows=rows)
                | ({"guess": guess, "possible": possible} if guess else {})
            )
        case e.Marked(_, marks, proven, assist, breaker):
            return {
                "event": "marks",
                "marks": dict(marks),
                "proven": dict(proven),
                "assist": assist,
                **_if_any(breaker=breaker),
            }
        case e.Recap(rules, turns, breaker):
            return {"event": "board", "turns": _turns(rules, turns), **_if_any(breaker=breaker)}
        case e.Helped(_, commands):
            return {"event": "help", "commands": dict(commands)}
        case e.Clued(meaning):
            return {"event": "clue", "meaning": meaning or None, "message": event.message}
        case e.Noted(message):
            return {"event": "note", "message": message}
    return None


def _ending_json(event: e.Event) -> Json | None:
    match event:
        case e.Ended(standing=standing):
            errors = [
                {"turn": row, **feedback_json(event.rules, right)}
                for row, right in event.corrections.items()
            ]
            return {
                "event": "end",
                "outcome": event.outcome,
                "guesses": len(event.turns),
                "secret": event.secret,
                **event.gloss.fields(),
                **_if_any(progress=event.progress and event.progress._asdict()),
                **_if_any(share="\n".join(event.share), breaker=event.breaker),
                **_if_any(spoiled=event.spoiled, corrections=errors),
                **_if_any(points=standing and dict(standing.points)),
            }
        case e.Paused(_, guesses):
            return {"event": "end", "outcome": PAUSED, "guesses": guesses}
        case e.StudyEnded(_, progress, missed):
            return {"event": "study-end", "progress": progress._asdict(), "missed": missed}
        case e.MatchEnded(standing, winner):
            return {"event": "match-end", "points": dict(standing.points), "winner": winner}
    return None
