"""Events in sentences, shared by the plain lines and the full screen."""

from collections.abc import Mapping

from jotto.engine import Outcome, Rules
from jotto.engine.phrases import counted, listed
from jotto.engine.replies import how_to_reply
from jotto.play import hints
from jotto.play.events import (
    Ended,
    Guessed,
    MatchEnded,
    Paused,
    Progress,
    Prompt,
    Standing,
    Started,
    StudyEnded,
    Suggested,
    Wanted,
)
from jotto.store.records import Mark
from jotto.ui import guide
from jotto.ui.layout import table
from jotto.words import Gloss

ANAGRAM = "That is an anagram of the secret: all are right, but not in this order."


def round_heading(event: Started, standing: Standing) -> str:
    roles = f"{event.maker} makes the code and {event.breaker} breaks it."
    if standing.match.race:
        return f"Race: {roles}"
    again = ", replayed" if standing.results and standing.results[-1].spoiled else ""
    return f"Round {standing.number} of {standing.match.rounds}{again}: {roles}"


def unfinished(ids: tuple[str, ...]) -> str:
    latest = "the latest" if len(ids) > 1 else "it"
    return f"You have {counted(len(ids), 'unfinished game')}. For {latest}: jotto resume {ids[0]}"


def request(prompt: Prompt, rules: Rules) -> str:
    """What a prompt asks for, in a few words."""
    who = f"{prompt.player}, " if prompt.player else ""
    of = f" of {rules.limit}" if rules.limit else ""
    counts = "jots" if rules.jots else "bulls and cows"
    guess = rules.alphabet.write(prompt.guess or "")
    text = {
        Wanted.GUESS: f"guess {prompt.row}{of}",
        Wanted.FEEDBACK: f"{counts} for {guess}",
        Wanted.CLUE: f"{counts} for {guess}" if prompt.guess else "correction",
        Wanted.SECRET: "type your secret (it stays hidden)",
        Wanted.SECRET_AGAIN: "type it once more",
        Wanted.REVEAL: "reveal your secret",
    }[prompt.wanted]
    return who + text if who else text[0].upper() + text[1:]


def guessed(event: Guessed) -> str:
    guess = event.rules.alphabet.write(event.guess)
    return f"{event.breaker} guesses {guess}. Type {how_to_reply(event.rules)}."


def gloss(word: str, found: Gloss) -> list[str]:
    """For example "der Hund: dog", where there is more to say than the word itself."""
    written = found.entry or found.spelling or word
    if found.meaning:
        return [f"{written}: {found.meaning}"]
    return [f"It is written {written}."] if written != word else []


def study_heading(event: Started, progress: Progress) -> str:
    return f"Found {progress.done:,} of {progress.total:,}. {guide.goal(event.setup)}"


def study_verdict(event: StudyEnded) -> list[str]:
    total, missed = event.progress.total, map(event.rules.alphabet.write, event.missed)
    again = [f"Worth another look: {listed(missed)}."] if event.missed else []
    return [f"You have found every word: {total:,} of {total:,}!", *again]


def verdict(event: Ended) -> list[str]:
    spelling = event.gloss.spelling or event.secret or ""
    return [*_outcome(event, f"The secret was {spelling}."), *gloss(spelling, event.gloss)]


def _outcome(event: Ended, secret: str) -> list[str]:
    guesses = counted(len(event.turns), "guess")
    if event.spoiled:
        cause = secret if event.secret else f"{event.maker} had no legal secret."
        return [cause, *_corrections(event)]
    if event.overtaken:
        return [f"The race ended before {event.breaker} found it. {secret}"]
    if not event.breaker:
        opening = {
            Outcome.SOLVED: f"Solved in {guesses}!",
            Outcome.OUT_OF_GUESSES: "Out of guesses.",
            Outcome.GAVE_UP: f"You gave up after {guesses}.",
        }
    else:
        opening = {
            Outcome.SOLVED: f"{event.breaker} solved it in {guesses}.",
            Outcome.OUT_OF_GUESSES: f"{event.breaker} did not find it in {guesses}.",
            Outcome.GAVE_UP: f"{event.breaker} gave up after {guesses}.",
        }
    checked = " Every row was scored correctly." if event.checked and event.turns else ""
    return [f"{opening[event.outcome]} {secret}{checked}"]


def _corrections(event: Ended) -> list[str]:
    describe, write = event.rules.describe, event.rules.alphabet.write
    lines = [
        f"Row {row}: {write(event.turns[row - 1].guess)} was scored "
        f"{describe(event.turns[row - 1].feedback)}; the right score is {describe(right)}."
        for row, right in event.corrections.items()
    ]
    return [*lines, f"{event.breaker} gets the points for the error, and the round is replayed."]


def scoreboard(standing: Standing) -> list[str]:
    players = standing.match.players
    rows: list[list[object]] = [
        [
            result.number,
            result.breaker,
            result.rows,
            "spoiled" if result.spoiled else "solved" if result.solved else "unsolved",
            *(result.points[player] for player in players),
        ]
        for result in standing.results
    ]
    rows.append(["Total", "", "", "", *(standing.points[player] for player in players)])
    return table(["Round", "Breaker", "Rows", "Result", *players], rows)


def match_verdict(event: MatchEnded) -> str:
    kind = "race" if event.standing.match.race else "match"
    high, low = sorted(event.standing.points.values(), reverse=True)
    points = "" if event.standing.match.race else f", {high} to {low}"
    return (
        f"{event.winner} wins the {kind}{points}."
        if event.winner
        else f"The {kind} is drawn{points}."
    )


def closing(event: Ended) -> list[str]:
    """The last word on a game outside a match."""
    pointer = [_review_pointer(event.id)] if event.saved and event.turns else []
    return [*verdict(event), *pointer, *([""] if event.share else []), *event.share]


def match_closing(event: MatchEnded) -> list[str]:
    return [match_verdict(event), *([_review_pointer(event.standing.id)] if event.saved else [])]


def _review_pointer(id_: str) -> str:
    return f"See it turn by turn: jotto review {id_}"


def farewell(event: Paused) -> list[str]:
    if event.saved:
        return [f"Saved. To continue: jotto resume {event.id}"]
    return ["Stopped, and not saved."] if event.id else []


def suggestion(event: Suggested) -> list[str]:
    write = event.rules.alphabet.write
    left = hints.remaining(event.remaining, event.widened)
    if len(event.candidates) > 1:
        left = f"{left.removesuffix('.')}: {', '.join(map(write, event.candidates))}."
    if event.remaining == 1 and event.possible:
        return [left, f"It must be {write(event.guess)}."]
    return [left, f"Try {write(event.guess)}. {hints.role(event.possible)}"]


def marks(rules: Rules, own: Mapping[str, Mark], proven: Mapping[str, Mark]) -> list[str]:
    def sentence(title: str, marked: Mapping[str, Mark]) -> str:
        groups = {
            mark: [rules.alphabet.name(s) for s in rules.alphabet.symbols if marked.get(s) is mark]
            for mark in Mark
        }
        parts = [f"{listed(names)} {mark}" for mark, names in groups.items() if names]
        return f"{title}: {'; '.join(parts) or 'none'}."

    pads = {"Your marks": own, "Proven": proven}
    return [sentence(title, marked) for title, marked in pads.items() if marked]
