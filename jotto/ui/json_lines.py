"""The view for programs: one JSON object for each event.

Every key is spelled out here, since programs depend on them.
"""

from collections.abc import Iterable
from functools import singledispatch

from jotto.engine import Feedback, Rules, Turn
from jotto.engine.steps import Reasoning
from jotto.modes import Setup
from jotto.play import events as e
from jotto.play.board import Board
from jotto.play.events import Update
from jotto.records import PAUSED, Challenge
from jotto.ui import hint_text, narration
from jotto.ui.sharing import result_lines
from jotto.ui.terminal import emit, read_line, warn
from jotto.words.glosses import Gloss


class JsonView:
    def __init__(self) -> None:
        self._board = Board()

    def show(self, update: Update) -> None:
        for event in update.events:
            self._board = self._board.apply(event)
            if isinstance(event, e.Warned):
                warn(event.message)
            elif value := event_json(event, self._board.setup):
                emit(value)

    def ask(self, prompt: e.Prompt) -> str:
        return read_line(hidden=prompt.hidden)


Json = dict[str, object]


@singledispatch
def event_json(event: e.Event, setup: Setup) -> Json | None:
    """Return an event as JSON, or None if programs are not told of it.

    Each kind of event has a function below.
    """
    raise NotImplementedError(f"{type(event).__name__} has no JSON")


@event_json.register
def _untold(event: e.Solving | e.Warned | e.Joined, setup: Setup) -> None:
    """Tell nothing. `solve` opens with its first suggestion, and the views tell of the others."""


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


def _rated(rated: e.Rated | None) -> Json:
    return {"difficulty": rated.difficulty, "rating": rated.rating} if rated else {}


def remaining_json(left: e.Remaining | None) -> Json:
    if not left:
        return {"remaining": None}
    return {
        "remaining": left.total,
        **({} if left.listed is None else {"listed": left.listed}),
        **_if_any(
            widened=left.widened or left.listed == 0 < left.total, incomplete=not left.complete
        ),
    }


def _reasoning(reasoning: Reasoning) -> Json:
    wrong = reasoning.wrong
    advised = reasoning.advice
    return {
        "steps": [step.as_json() for step in reasoning.steps],
        "rows": reasoning.rows,
        **_if_any(wrong=wrong and wrong.as_json(), advice=advised and advised.as_json()),
        **_if_any(experiment=reasoning.guess),
    }


def _one_line(lines: Iterable[str]) -> str:
    return " ".join(map(str.strip, lines))


def _if_any(**values: object) -> Json:
    """Keep only the keys that have a value, for those that only some games have."""
    return {key: value for key, value in values.items() if value}


@event_json.register
def _started(event: e.Started, setup: Setup) -> Json:
    standing = event.standing
    return {
        "event": "start",
        "id": event.id,
        **setup_json(setup),
        "turns": _turns(setup.rules, event.turns),
        **_if_any(date=event.day and str(event.day), unfinished=event.unfinished),
        **_if_any(maker=event.maker, breaker=event.breaker, breaks=event.breaks),
        **challenge_json(event.challenge),
        **_rated(event.rated),
        **({"match": standing.id, "round": standing.number} if standing else {}),
        **_progress(event.progress),
    }


@event_json.register
def _guessed(event: e.Guessed, setup: Setup) -> Json:
    return {"event": "guess", "turn": event.row, "guess": event.guess, "breaker": event.breaker}


@event_json.register
def _revealing(event: e.Revealing, setup: Setup) -> Json:
    return {"event": "reveal", "maker": event.maker}


@event_json.register
def _scored(event: e.Scored, setup: Setup) -> Json:
    extras = _if_any(anagram=event.anagram, breaker=event.breaker, remaining=event.left)
    return {"event": "feedback", **turn_json(setup.rules, event.row, event.turn), **extras}


@event_json.register
def _refused(event: e.Refused, setup: Setup) -> Json:
    return {
        "event": "refused",
        "input": event.input,
        "reason": event.reason,
        "message": hint_text.refusal(setup.rules, event),
        **_if_any(suggestions=event.suggestions, rows=event.rows),
    }


@event_json.register
def _hinted(event: e.Hinted, setup: Setup) -> Json:
    return {
        "event": "hint",
        "level": event.level,
        **remaining_json(event.remaining),
        "message": _one_line(hint_text.hint(setup, event)),
        **(_reasoning(event.reasoning) if event.reasoning else {}),
        **({"guess": event.guess, "possible": event.possible} if event.guess else {}),
    }


@event_json.register
def _explained(event: e.Explained, setup: Setup) -> Json:
    message = _one_line(event.reasoning.lines)
    return {"event": "why", **_reasoning(event.reasoning), "message": message}


@event_json.register
def _nudged(event: e.Nudged, setup: Setup) -> Json:
    return {
        "event": "nudge",
        "facts": [event.fact.as_json()] if event.fact else [],
        **_if_any(meaning=event.meaning),
        "message": hint_text.nudge(setup.rules, event),
    }


@event_json.register
def _suggested(event: e.Suggested, setup: Setup) -> Json:
    return {
        "event": "suggestion",
        "guess": event.guess,
        **remaining_json(event.remaining),
        "possible": event.possible,
        **_if_any(candidates=event.candidates),
    }


@event_json.register
def _conflicted(event: e.Conflicted, setup: Setup) -> Json:
    message = hint_text.conflict(setup, event)
    return {"event": "conflict", "suspects": event.suspects, "message": message}


@event_json.register
def _clued(event: e.Clued, setup: Setup) -> Json:
    return {"event": "clue", "meaning": event.meaning or None, "message": hint_text.clue(event)}


@event_json.register
def _marked(event: e.Marked, setup: Setup) -> Json:
    return {
        "event": "marks",
        "marks": dict(event.notes.marks),
        "places": [
            {"symbol": symbol, "place": place, "is": there}
            for symbol, place, there in event.notes.places
        ],
        "tiles": [
            {"turn": row, "place": place, "mark": mark} for row, place, mark in event.notes.tiles
        ],
        "proven": dict(event.proven),
        "assist": event.assist,
        **_if_any(breaker=event.breaker),
    }


@event_json.register
def _recap(event: e.Recap, setup: Setup) -> Json:
    return {
        "event": "board",
        "turns": _turns(setup.rules, event.turns),
        **_if_any(breaker=event.breaker),
    }


@event_json.register
def _helped(event: e.Helped, setup: Setup) -> Json:
    return {"event": "help", "commands": dict(event.commands)}


@event_json.register
def _remarked(event: e.Tried | e.Shuffled, setup: Setup) -> Json:
    return {"event": "note", "message": _one_line(hint_text.sentences(setup, event))}


@event_json.register
def _noted(event: e.Noted, setup: Setup) -> Json:
    return {"event": "note", "message": narration.note(setup, event)}


@event_json.register
def _ended(event: e.Ended, setup: Setup) -> Json:
    errors = [
        {"turn": row, **feedback_json(setup.rules, right)}
        for row, right in event.corrections.items()
    ]
    value: Json = {
        "event": "end",
        "outcome": event.outcome,
        "guesses": event.guesses,
        "secret": event.secret,
    }
    value |= _gloss(event.gloss, event.secret or "")
    value |= _if_any(
        share="\n".join(result_lines(setup, event)),
        breaker=event.breaker,
        solution=[step.as_json() for step in event.solution],
        spoiled=event.spoiled,
        corrections=errors,
        reply=event.reply,
        true_form=event.true_form,
        returns=event.returns,
        points=dict(event.standing.points) if event.standing else None,
        par=event.par,
    )
    if event.daily:
        value |= {"streak": event.daily.streak, "next": str(event.daily.next_day)}
    return value | _rated(event.rated) | _progress(event.progress)


@event_json.register
def _paused(event: e.Paused, setup: Setup) -> Json:
    return {
        "event": "end",
        "outcome": PAUSED,
        "guesses": event.guesses,
        **_if_any(missed=[word for word, _ in event.missed]),
    }


@event_json.register
def _match_ended(event: e.MatchEnded, setup: Setup) -> Json:
    return {"event": "match-end", "points": dict(event.standing.points), "winner": event.winner}


@event_json.register
def _study_ended(event: e.StudyEnded, setup: Setup) -> Json:
    return study_end_json(event)


def study_end_json(event: e.StudyEnded) -> Json:
    return {
        "event": "study-end",
        **_progress(event.progress),
        "missed": [word for word, _ in event.missed],
        "next": event.next_due and str(event.next_due),
    }


@event_json.register
def _taught(event: e.Taught, setup: Setup) -> Json:
    return {
        "event": "lesson",
        "name": event.name,
        "title": event.title,
        "goal": event.goal,
        "text": event.text,
    }


@event_json.register
def _asked(event: e.Asked, setup: Setup) -> Json:
    return {
        "event": "exercise",
        **setup_json(setup),
        "turns": _turns(setup.rules, event.turns),
        "question": event.question,
        **_if_any(choices=event.choices),
        **_progress(event.progress),
    }


@event_json.register
def _judged(event: e.Judged, setup: Setup) -> Json:
    return {
        "event": "verdict",
        "right": bool(event.right),
        "answer": event.answer,
        "message": event.explanation,
    }


@event_json.register
def _lesson_ended(event: e.LessonEnded, setup: Setup) -> Json:
    return {
        "event": "lesson-end",
        "name": event.name,
        "exercises": event.exercises,
        "next": event.following or None,
    }


def joined_json(event: e.Joined) -> Json:
    return {"event": "joined", "name": event.name}


@event_json.register
def _gathered(event: e.Gathered, setup: Setup) -> Json:
    return {
        "event": "room",
        "phase": event.phase,
        "round": event.round,
        "rounds": event.rounds,
        "seconds": event.seconds and round(event.seconds, 1),
        "present": event.present,
        "done": event.done,
        "seated": event.seated,
        "players": places_json(event.places),
        **_if_any(paused=event.paused, locked=event.locked),
    }


@event_json.register
def _round_ended(event: e.RoundEnded, setup: Setup) -> Json:
    return {
        "event": "standings",
        "round": event.round,
        "rounds": event.rounds,
        "players": places_json(event.places),
        "secret": event.secret,
        **_gloss(event.gloss, event.secret),
        **_if_any(timed_out=event.timed_out, hardest=list(map(_word_result, event.hardest))),
    }


def _word_result(result: e.WordResult) -> Json:
    counts = {"found": result.found, "players": result.players, "guesses": result.guesses}
    return {"word": result.word, **counts}


def places_json(places: Iterable[e.Contestant]) -> list[Json]:
    return list(map(_place, places))


def _place(place: e.Contestant) -> Json:
    return {
        "name": place.name,
        "guesses": place.guesses,
        "solved": place.solved,
        "finished": place.finished,
        "points": place.points,
        "present": place.present,
    }


def _gloss(gloss: Gloss, word: str) -> Json:
    """Return a gloss's keys. `entries` is left out where `entry` and `meaning` say it all."""
    fields = gloss.fields(word)
    return {key: value for key, value in fields.items() if key != "entries" or gloss.entries[1:]}


def challenge_json(challenge: Challenge | None) -> dict[str, object]:
    if not challenge:
        return {}
    names = {"from": challenge.sender or None, "name": challenge.player or None}
    return {"challenge": names | {"attempt": challenge.attempt}}
