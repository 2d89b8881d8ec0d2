"""What activities tell their views: small, plain values, which the views put into words.

Each event is declared here once, and `ui/json_lines.py` gives its keys for programs. Only a
`Briefing` has the rules, and no event holds a word list, or a secret before its round has ended.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date
from enum import StrEnum, auto
from typing import NamedTuple

from jotto.engine import Feedback, Match, Outcome, Reason, Rules, Turn, repeats_a_symbol, score
from jotto.engine.rules import surplus
from jotto.engine.steps import Fact, Reasoning, Step
from jotto.formats import Value
from jotto.links import TERMINAL, Venue
from jotto.modes import Setup
from jotto.records import Challenge, Mark, Notes
from jotto.words.glosses import NO_GLOSS, Gloss

SAMPLE_CODES = 200


class Briefing(Value, frozen=True):
    """The rules as a view is told them, with no word list and with a worked example."""

    setup: Setup
    secrets: int | None
    """How many can be drawn; None if the dictionary is missing."""
    examples: tuple[str, ...]
    """A secret, a guess with a bull and a cow, and one whose repeated symbol counts once."""

    @classmethod
    def of(cls, setup: Setup) -> "Briefing":
        rules = setup.rules
        bare = replace(setup, rules=replace(rules, vocabulary=None), path=None, remarks=())
        return cls(bare, None if setup.lacks_words else rules.secret_count, _examples(rules))

    @property
    def rules(self) -> Rules:
        return self.setup.rules


def _examples(rules: Rules) -> tuple[str, ...]:
    """Choose a secret and the guesses that best show how scoring works."""
    words = rules.vocabulary
    secret = rules.draw("example")
    if words:
        secret = "float" if "float" in words.secrets else words.secrets[0]
    mixed = (c for c in _codes(rules) if not repeats_a_symbol(c) and min(score(secret, c)))
    doubled = (code for code in _codes(rules) if surplus(secret, code))
    other = next(mixed, None) or next((code for code in _codes(rules) if code != secret), None)
    return secret, *dict.fromkeys(filter(None, (other, next(doubled, None), secret)))


def _codes(rules: Rules) -> Iterator[str]:
    """Legal guesses that are fit to show, the best examples first."""
    return (code for code in _any_codes(rules) if rules.guess_repeats or not repeats_a_symbol(code))


def _any_codes(rules: Rules) -> Iterator[str]:
    if words := rules.vocabulary:
        yield from sorted(({"front", "balsa"} & words.guesses) - words.blocked, reverse=True)
        yield from (*words.secrets, *words.familiar)
        yield from sorted(words.guesses - words.blocked)
        return
    for each in range(SAMPLE_CODES):
        code = rules.draw(f"example {each}")
        yield from (code, code[0] + code[:-1])


class Wanted(StrEnum):
    """The kind of line that a prompt asks for."""

    GUESS = auto()
    FEEDBACK = auto()
    SECRET = auto()
    SECRET_AGAIN = auto()
    REVEAL = auto()
    TURN = auto()
    """Feedback for the suggested guess, or another guess with its feedback."""
    ANSWER = auto()
    NOTHING = auto()
    """Somebody elsewhere has to move first. Commands may still be typed."""


class Prompt(Value, frozen=True):
    """What the next line should be, and who types it. Outside matches players have no name."""

    wanted: Wanted
    row: int = 0
    player: str = ""
    guess: str | None = None
    """The guess that waits for feedback."""
    to_draw: bool = False
    """Whether it is the last guess of a race, which the rival has just solved."""
    is_spelling: bool = False
    """Whether the line is marked as a spelling, so that it must be sent exactly as typed."""

    @property
    def hidden(self) -> bool:
        return self.wanted in (Wanted.SECRET, Wanted.SECRET_AGAIN)


class RoundResult(Value, frozen=True):
    """A line of a match's scoreboard."""

    number: int
    maker: str
    breaker: str
    rows: int
    solved: bool
    spoiled: bool
    points: Mapping[str, int]


class Standing(Value, frozen=True):
    """Where a match stands."""

    id: str
    match: Match
    number: int
    points: Mapping[str, int]
    results: tuple[RoundResult, ...]


class Progress(NamedTuple):
    """How many of a list's words, or of a lesson's exercises, are done."""

    done: int
    total: int


class Rated(NamedTuple):
    """A rated puzzle's difficulty, and the player's rating."""

    difficulty: int
    rating: int
    change: int = 0
    """What the puzzle has added to the rating, once it is over."""
    stake: int = 0
    """What a hint or a wrong answer would take from the rating, while the puzzle goes on."""


class DailyStanding(NamedTuple):
    """Where a player stands once a daily is over."""

    streak: int
    next_day: date
    """The date of the next daily that they have not been offered."""
    is_out: bool
    """Whether that one can be played already."""


class Remaining(Value, frozen=True):
    """How many words or codes fit the turns."""

    total: int
    listed: int | None = None
    """How many of them are listed secrets, where a person may have chosen any word."""
    complete: bool = True
    """False where these are the dictionary's words, and the secret may be one that it lacks."""
    everyday: bool = False
    """Whether they are everyday words, as the coach counts them."""
    widened: bool = False
    """Whether they are the whole dictionary's because no likelier word fits."""


Glossed = tuple[tuple[str, Gloss], ...]
"""Words, each with its gloss."""


class Event(Value, frozen=True, tag=True):
    """Something that a view is told of. Its tag is the name of its class."""


class Started(Event, frozen=True):
    """A game or a round is on the table, with its turns so far."""

    id: str
    briefing: Briefing
    turns: tuple[Turn, ...] = ()
    day: date | None = None
    maker: str = ""
    breaker: str = ""
    standing: Standing | None = None
    progress: Progress | None = None
    unfinished: tuple[str, ...] = ()
    """Other games that wait to be resumed."""
    challenge: Challenge | None = None
    breaks: str = ""
    """How a phrase is parted, as a crossword gives it: 6-6 or 3,5."""
    first: bool = False
    """Whether the player has never finished a game."""
    rated: Rated | None = None


class Solving(Event, frozen=True):
    """The computer is the codebreaker, and the player gives the feedback."""

    briefing: Briefing


class Guessed(Event, frozen=True):
    """A guess waits for the codemaker's feedback."""

    row: int
    guess: str
    breaker: str


class Revealing(Event, frozen=True):
    """The round is over, and waits for the secret that was kept on paper."""

    maker: str


class Scored(Event, frozen=True):
    """A row has been played and scored."""

    row: int
    turn: Turn
    breaker: str = ""
    anagram: bool = False
    """A full count of jots that does not win, which needs saying."""
    left: int | None = None
    """How many secrets fit now, where the computer is the codebreaker."""


class Refused(Event, frozen=True):
    """A typed line was not accepted, and cost no turn."""

    input: str
    reason: Reason
    cause: str
    suggestions: tuple[str, ...] = ()
    """Near spellings."""
    command: str = ""
    """The command that the player may have wanted."""
    to_allow: tuple[str, ...] = ()
    """The arguments of the command line that would add the word."""
    rows: tuple[int, ...] = ()
    """Those that the guess contradicts."""


class Hinted(Event, frozen=True):
    """The answer to `:hint`: a count at level 1, a reason at level 2 and a guess at level 3."""

    level: int
    remaining: Remaining | None
    """None where they cannot be counted."""
    reasoning: Reasoning | None = None
    guess: str | None = None
    possible: bool | None = None


class Explained(Event, frozen=True):
    """The answer to `:why`."""

    reasoning: Reasoning


class Nudged(Event, frozen=True):
    """One thing about the secret itself: a fact, or else its meaning."""

    fact: Fact | None
    meaning: str = ""
    breaker: str = ""


class Shuffled(Event, frozen=True):
    """The answer to `:shuffle`."""

    cells: tuple[str, ...]
    """A symbol for each place, or nothing for a gap."""


class Tried(Event, frozen=True):
    """Why a whole or begun code cannot be the secret, if the turns show that."""

    code: str
    rows: tuple[int, ...] = ()
    """Those that it contradicts."""
    ruled_out: str = ""
    """Its symbols that are proven to be out."""


class Clued(Event, frozen=True):
    """The meaning of the secret, given as a clue."""

    meaning: str
    """Empty if the list gives none."""


class Marked(Event, frozen=True):
    """The player's own marks and, with the assist on, the proven ones."""

    notes: Notes
    proven: Mapping[str, Mark]
    assist: bool
    breaker: str = ""


class Recap(Event, frozen=True):
    """The turns so far, on request."""

    turns: tuple[Turn, ...]
    breaker: str = ""


class Helped(Event, frozen=True):
    """The answer to `:help`."""

    commands: Mapping[str, str]
    """How each command is typed, and what it does."""


class Notice(StrEnum):
    """The fixed remarks that an activity can make."""

    ASSIST_ON = auto()
    ASSIST_OFF = auto()
    DISPUTED = auto()
    NOTHING_FITS = auto()
    NO_DICTIONARY = auto()
    FUTURE_DAILY = auto()
    STUDY_AFRESH = auto()
    SECRET_WAITS = auto()
    ONLY_THE_ANSWER = auto()
    PUZZLE_RETURNS = auto()
    OPTIONS_WAIT = auto()
    HINT_COSTS = auto()
    UNRATED = auto()
    SEAT_CLAIMED = auto()
    SEAT_RELEASED = auto()
    SEAT_KEPT = auto()


class Noted(Event, frozen=True):
    """A fixed remark, with the number that it mentions, if any."""

    notice: Notice
    number: int = 0


class Warned(Event, frozen=True):
    """Trouble outside the game, which goes on."""

    message: str


class Ended(Event, frozen=True):
    """A game or a round is over, so its secret may be told."""

    id: str
    outcome: Outcome
    turns: tuple[Turn, ...]
    guesses: int
    """One for each turn; in a puzzle, for each answer."""
    secret: str | None
    """None if the codemaker forfeited."""
    gloss: Gloss = NO_GLOSS
    day: date | None = None
    hinted: bool = False
    maker: str = ""
    breaker: str = ""
    overtaken: bool = False
    """Whether its race was decided first."""
    checked: bool = False
    """Whether a person scored the rows, which have now been checked against the secret."""
    corrections: Mapping[int, Feedback] = {}
    standing: Standing | None = None
    progress: Progress | None = None
    solution: tuple[Step, ...] = ()
    """How a puzzle is worked out."""
    challenge: Challenge | None = None
    reply: str = ""
    """The code that tells a challenge's sender how it went."""
    given_away: bool = False
    par: int | None = None
    true_form: str = ""
    """How the word is written, if it was accepted with another accent or article."""
    returns: bool = False
    """Whether the word will come back in this sitting."""
    first: bool = False
    rated: Rated | None = None
    daily: DailyStanding | None = None
    slips: bool = False
    """Whether the word was misspelt on the way."""
    venue: Venue = TERMINAL

    @property
    def spoiled(self) -> bool:
        return bool(self.corrections) or self.secret is None


class Paused(Event, frozen=True):
    """The player has stopped for now."""

    id: str
    guesses: int
    saved_guesses: int | None
    """How many of them are stored; None if the game is not stored at all."""
    missed: Glossed = ()
    """The words of a sitting that are worth another look."""


class MatchEnded(Event, frozen=True):
    standing: Standing
    winner: str | None


class StudyEnded(Event, frozen=True):
    progress: Progress
    missed: Glossed
    next_due: date | None


class Suggested(Event, frozen=True):
    """The computer's next guess, where the player gives the feedback."""

    turns: tuple[Turn, ...]
    guess: str | None
    """None if all that fits is a word that jotto does not name."""
    remaining: Remaining
    possible: bool
    candidates: tuple[str, ...]
    """Those that remain and may be named, when they are few."""


class Conflicted(Event, frozen=True):
    """No code fits the feedback that the player has given."""

    turns: tuple[Turn, ...]
    suspects: tuple[int, ...]
    """The rows without which something would fit."""


class Taught(Event, frozen=True):
    """A lesson begins."""

    briefing: Briefing
    name: str
    title: str
    goal: str
    text: tuple[str, ...]


class Asked(Event, frozen=True):
    """A lesson sets an exercise."""

    briefing: Briefing
    turns: tuple[Turn, ...]
    question: str
    choices: tuple[str, ...]
    progress: Progress


class Judged(Event, frozen=True):
    """An answer to an exercise has been marked."""

    right: bool | None
    """None if the exercise was skipped."""
    explanation: str
    answer: str


class LessonEnded(Event, frozen=True):
    name: str
    exercises: int
    following: str
    """The next lesson's name; empty once all are done."""


class Joined(Event, frozen=True):
    """A new player has taken a seat. Only the host is told."""

    name: str
    late: bool = False
    """Whether a round is under way, so that the name must not be put on a screen yet."""


class Contestant(Value, frozen=True):
    """How one player of a room is getting on. It never holds a guess."""

    name: str
    guesses: int
    """In this round."""
    solved: bool
    finished: bool
    points: int
    """Over the rounds that have ended."""
    present: bool = True


class Phase(StrEnum):
    GATHERING = "gathering"
    PLAYING = "playing"
    BETWEEN = "between"
    OVER = "over"


class Gathered(Event, frozen=True):
    """Who is there and how far they have got. It comes first, and again as things change."""

    briefing: Briefing
    phase: Phase
    round: int
    rounds: int
    """0 in a match, which has a `Standing` of its own."""
    places: tuple[Contestant, ...]
    """The best first. A player in a large room is sent only the leaders and their own."""
    seconds: float | None = None
    """What is left on the round's clock."""
    present: int = 0
    done: int = 0
    seated: int = 0
    """Like the two counts before it, of the whole room."""
    paused: bool = False
    locked: bool = False


class WordResult(Value, frozen=True):
    """How a class did with one word."""

    word: str
    found: int
    players: int
    guesses: float
    """The average of those who found it."""


class RoundEnded(Event, frozen=True):
    """A room's round is over, so its secret may be told."""

    round: int
    rounds: int
    places: tuple[Contestant, ...]
    """This round's best first."""
    secret: str
    gloss: Gloss = NO_GLOSS
    timed_out: bool = False
    hardest: tuple[WordResult, ...] = ()
    """Of the rounds so far, where there have been several."""
    idle: int = 0
    """How many of the places made no move. They do not count for how hard the word was."""


Briefed = Gathered | Started | Solving | Taught | Asked
"""The events that set the rules for those after them."""


MAX_LINE = 1000
PERSONAL = (Refused, Hinted, Explained, Nudged, Shuffled, Tried, Clued, Recap, Helped)
"""The events that answer a request. Only the player who asked may see them."""
PERSONAL_NOTICES = (Notice.ASSIST_ON, Notice.ASSIST_OFF)


class Message(NamedTuple):
    """An event, and who may see it."""

    event: Event
    audience: str | None = None
    """The one player who may see it, or None for all."""

    @classmethod
    def after(cls, event: Event, sender: str) -> "Message":
        """Address an event.

        Marks are their owner's alone, and the answer to a request is its sender's.
        """
        if isinstance(event, Marked):
            return cls(event, event.breaker)
        notice = isinstance(event, Noted) and event.notice in PERSONAL_NOTICES
        return cls(event, sender if notice or isinstance(event, PERSONAL) else None)


class Update(NamedTuple):
    """All that a session tells a view after one line."""

    messages: tuple[Message, ...]
    prompt: Prompt | None
    """None once the activity is over or paused."""
    commands: Mapping[str, str]
    """How each command is typed just now, and what it does."""
    saved: bool
    """Whether all that has happened is stored."""

    @property
    def events(self) -> list[Event]:
        """Every event, whatever its audience, for players who share one screen."""
        return [message.event for message in self.messages]

    def seen_by(self, player: str) -> "Update":
        own = tuple(each for each in self.messages if each.audience in (None, player))
        return self._replace(messages=own)


def command_names(commands: Mapping[str, str]) -> list[str]:
    return [usage.split()[0] for usage in commands]


def split_command(line: str) -> tuple[str, str]:
    """Return the name and the argument of a line that begins with a colon."""
    word, _, argument = " ".join(line.split()).removeprefix(":").lstrip().partition(" ")
    return f":{word.lower()}", argument


def with_details(events: Sequence[Event], **details: object) -> list[Event]:
    """Add details to the first of a game's opening or closing events.

    The match, study or series around a game uses it to add its own score or progress.
    """
    first, *rest = events
    return [first.replace(**details), *rest]
