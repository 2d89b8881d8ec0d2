"""The view for programs: one JSON object for each event.

Every key is spelled out here, since programs depend on them.
"""

from collections.abc import Iterable

from jotto.engine import Feedback, Rules, Turn
from jotto.modes import Setup
from jotto.play import events as e
from jotto.play.events import Update
from jotto.records import PAUSED, Challenge
from jotto.ui import advice, narration
from jotto.ui.narration import share_lines
from jotto.ui.terminal import emit, read_line, warn


class JsonView:
    def __init__(self) -> None:
        self._setup: Setup | None = None

    def show(self, update: Update) -> None:
        for event in update.events:
            if isinstance(event, e.Briefed):
                self._setup = event.briefing.setup
            if isinstance(event, e.Warned):
                warn(event.message)
            elif isinstance(event, e.Joined):  # It may come before any briefing.
                emit(joined_json(event))
            elif self._setup and (value := event_json(self._setup, event)):
                emit(value)

    def ask(self, prompt: e.Prompt) -> str:
        return read_line(hidden=prompt.hidden)


Json = dict[str, object]


def event_json(setup: Setup, event: e.Event) -> Json | None:
    """None for an event that programs are not told of."""
    makers = _game_json, _advice_json, _aid_json, _ending_json, _lesson_json, _room_json
    return next(filter(None, (make(setup, event) for make in makers)), None)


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
        **_if_any(strict=rules.strict, grade=setup.grade),
    }


def feedback_json(rules: Rules, feedback: Feedback) -> Json:
    if rules.jots:
        return {"jots": feedback.jots}
    return {"bulls": feedback.bulls, "cows": feedback.cows}


def turn_json(rules: Rules, row: int, turn: Turn) -> Json:
    counts = feedback_json(rules, turn.feedback)
    return {"turn": row, "guess": turn.guess, **counts, "solved": turn.solved}


def _turns(rules: Rules, turns: Iterable[Turn]) -> list[Json]:
    return [turn_json(rules, row, turn) for row, turn in enumerate(turns, 1)]


def _progress(progress: e.Progress | None) -> Json:
    return {"progress": {"done": progress.done, "total": progress.total}} if progress else {}


def remaining_json(left: e.Remaining | None) -> Json:
    if not left:
        return {"remaining": None}
    return {
        "remaining": left.total,
        **({} if left.listed is None else {"listed": left.listed}),
        **_if_any(widened=left.listed == 0 < left.total, incomplete=not left.complete),
    }


def _reasoning(reasoning: e.Reasoning) -> Json:
    return {
        "steps": [step.as_json() for step in reasoning.steps],
        **_if_any(rows=reasoning.rows, wrong=reasoning.wrong and reasoning.wrong.as_json()),
    }


def _one_line(lines: Iterable[str]) -> str:
    return " ".join(map(str.strip, lines))


def _if_any(**values: object) -> Json:
    """Keys that only some games have."""
    return {key: value for key, value in values.items() if value}


def _game_json(setup: Setup, event: e.Event) -> Json | None:
    match event:
        case e.Started(standing=standing):
            return {
                "event": "start",
                "id": event.id,
                **setup_json(setup),
                "turns": _turns(setup.rules, event.turns),
                **_if_any(date=event.day and str(event.day), unfinished=event.unfinished),
                **_if_any(maker=event.maker, breaker=event.breaker),
                **challenge_json(event.challenge),
                **({"match": standing.id, "round": standing.number} if standing else {}),
                **_progress(event.progress),
            }
        case e.Guessed(row, guess, breaker):
            return {"event": "guess", "turn": row, "guess": guess, "breaker": breaker}
        case e.Revealing(maker):
            return {"event": "reveal", "maker": maker}
        case e.Scored(row, turn, breaker, anagram, left):
            extras = _if_any(anagram=anagram, breaker=breaker, remaining=left)
            return {"event": "feedback", **turn_json(setup.rules, row, turn), **extras}
        case e.Refused():
            return {
                "event": "refused",
                "input": event.input,
                "reason": event.reason,
                "message": advice.refusal(setup.rules, event),
                **_if_any(suggestions=event.suggestions, rows=event.rows),
            }
    return None


def _advice_json(setup: Setup, event: e.Event) -> Json | None:
    match event:
        case e.Hinted(guess=guess):
            return {
                "event": "hint",
                "level": event.level,
                **remaining_json(event.remaining),
                "message": _one_line(advice.hint(setup, event)),
                **(_reasoning(event.reasoning) if event.reasoning else {}),
                **({"guess": guess, "possible": event.possible} if guess else {}),
            }
        case e.Explained(reasoning):
            message = _one_line(advice.argument(setup.rules, reasoning))
            return {"event": "why", **_reasoning(reasoning), "message": message}
        case e.Suggested():
            return {
                "event": "suggestion",
                "guess": event.guess,
                **remaining_json(event.remaining),
                "possible": event.possible,
                **_if_any(candidates=event.candidates),
            }
        case e.Conflicted(_, suspects):
            message = advice.conflict(setup, event)
            return {"event": "conflict", "suspects": suspects, "message": message}
        case e.Clued(meaning):
            return {"event": "clue", "meaning": meaning or None, "message": advice.clue(event)}
    return None


def _aid_json(setup: Setup, event: e.Event) -> Json | None:
    match event:
        case e.Marked(notes, proven, assist, breaker):
            return {
                "event": "marks",
                "marks": dict(notes.marks),
                "places": [
                    {"symbol": symbol, "place": place, "is": there}
                    for (symbol, place), there in notes.places.items()
                ],
                "tiles": [
                    {"turn": row, "place": place, "mark": mark}
                    for (row, place), mark in notes.tiles.items()
                ],
                "proven": dict(proven),
                "assist": assist,
                **_if_any(breaker=breaker),
            }
        case e.Recap(turns, breaker):
            return {
                "event": "board",
                "turns": _turns(setup.rules, turns),
                **_if_any(breaker=breaker),
            }
        case e.Helped(commands):
            return {"event": "help", "commands": dict(commands)}
        case e.Tried():
            return {"event": "note", "message": advice.tried(setup.rules, event)}
        case e.Noted():
            return {"event": "note", "message": narration.note(setup, event)}
    return None


def _ending_json(setup: Setup, event: e.Event) -> Json | None:
    match event:
        case e.Ended(standing=standing, gloss=gloss):
            errors = [
                {"turn": row, **feedback_json(setup.rules, right)}
                for row, right in event.corrections.items()
            ]
            return {
                "event": "end",
                "outcome": event.outcome,
                "guesses": event.guesses,
                "secret": event.secret,
                **_if_any(spelling=gloss.spelling, entry=gloss.entry, meaning=gloss.meaning),
                **_if_any(share="\n".join(share_lines(setup, event)), breaker=event.breaker),
                **_if_any(solution=[step.as_json() for step in event.solution]),
                **_if_any(spoiled=event.spoiled, corrections=errors, reply=event.reply),
                **_if_any(points=standing and dict(standing.points)),
                **_progress(event.progress),
            }
        case e.Paused(_, guesses):
            return {"event": "end", "outcome": PAUSED, "guesses": guesses}
        case e.MatchEnded(standing, winner):
            return {"event": "match-end", "points": dict(standing.points), "winner": winner}
        case e.StudyEnded(progress, missed):
            return {"event": "study-end", **_progress(progress), "missed": missed}
    return None


def _lesson_json(setup: Setup, event: e.Event) -> Json | None:
    match event:
        case e.Taught(_, name, title, goal, text):
            return {"event": "lesson", "name": name, "title": title, "goal": goal, "text": text}
        case e.Asked(_, turns, question, choices, progress):
            return {
                "event": "exercise",
                **setup_json(setup),
                "turns": _turns(setup.rules, turns),
                "question": question,
                **_if_any(choices=choices),
                **_progress(progress),
            }
        case e.Judged(right, explanation, answer):
            return {
                "event": "verdict",
                "right": bool(right),
                "answer": answer,
                "message": explanation,
            }
        case e.LessonEnded(name, exercises, following):
            return {
                "event": "lesson-end",
                "name": name,
                "exercises": exercises,
                "next": following or None,
            }
    return None


def joined_json(event: e.Joined) -> Json:
    return {"event": "joined", "name": event.name}


def _room_json(setup: Setup, event: e.Event) -> Json | None:
    match event:
        case e.Gathered(seconds=seconds):
            return {
                "event": "room",
                "phase": event.phase,
                "round": event.round,
                "rounds": event.rounds,
                "seconds": seconds and round(seconds, 1),
                "present": event.present,
                "done": event.done,
                "seated": event.seated,
                "players": list(map(_place, event.places)),
            }
        case e.RoundEnded(gloss=gloss):
            return {
                "event": "standings",
                "round": event.round,
                "rounds": event.rounds,
                "players": list(map(_place, event.places)),
                "secret": event.secret,
                **_if_any(spelling=gloss.spelling, entry=gloss.entry, meaning=gloss.meaning),
            }
    return None


def _place(place: e.Place) -> Json:
    return {
        "name": place.name,
        "guesses": place.guesses,
        "solved": place.solved,
        "finished": place.finished,
        "points": place.points,
        "present": place.present,
    }


def challenge_json(challenge: Challenge | None) -> dict[str, object]:
    if not challenge:
        return {}
    names = {"from": challenge.sender or None, "name": challenge.player or None}
    return {"challenge": names | {"attempt": challenge.attempt}}
