"""One game. Dailies, challenges, study and the rounds of a match all go through it."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Self

from jotto.engine import COMPUTER, Game, Position, Reason, RefusedError, Rules
from jotto.engine.rules import read_feedback
from jotto.engine.steps import Fact, Reasoning, Step
from jotto.modes import Setup
from jotto.play import events as e
from jotto.play.aids import (
    after_mark,
    after_strike,
    candidates,
    count_remaining,
    par_of,
    proven_marks,
    shuffled,
    suggested_guess,
    try_code,
)
from jotto.play.events import Briefing, Event, Notice, Prompt, Wanted
from jotto.play.library import Library
from jotto.play.nudges import next_nudge
from jotto.play.session import Activity, Command, Move
from jotto.records import GameRecord, Help, Hint, Notes, Record

NUDGES_BEFORE_THE_MEANING = 2
NUDGES_A_ROW = 3
"""How many `:hint more` gives before it comes to a guess."""


@dataclass(frozen=True)
class GameActivity(Activity):
    """The flow of one game: its prompts, its commands and the events that each line causes."""

    record: GameRecord
    library: Library
    earlier_notes: tuple[Notes, ...] = ()
    """What :undo goes back through."""
    counted_for_free: bool = False
    untold_parts: tuple[Reasoning, ...] = ()
    """The parts of the last hint that are yet to be asked for."""
    first: bool = False
    """Whether the player has never finished a game."""
    daily_standing: Callable[[GameRecord], e.DailyStanding] | None = None
    """Says how the player's dailies stand once this one is saved."""

    @property
    def setup(self) -> Setup:
        return self.record.setup

    @property
    def saveable(self) -> GameRecord:
        return self.record

    @property
    def game(self) -> Game:
        return self.record.game

    @property
    def rules(self) -> Rules:
        return self.setup.rules

    @property
    def position(self) -> Position:
        """All that advice may rest on."""
        record = self.record
        return Position(self.rules, record.turns, record.pool, self.library.banned(self.setup))

    @property
    def prompt(self) -> Prompt | None:
        record = self.record
        row = len(self.record.turns) + 1
        if record.round.finished:
            return None
        if record.secret is None and (self.game.over or not record.manual):
            return Prompt(Wanted.REVEAL if record.manual else Wanted.SECRET, row, record.maker)
        if record.pending:
            return Prompt(Wanted.FEEDBACK, row, record.maker, record.pending)
        return Prompt(Wanted.GUESS, row, record.breaker)

    @property
    def commands(self) -> list[Command[Self]]:
        """The commands that can be typed at the current prompt."""
        prompt = self.prompt
        record = self.record
        if not prompt or prompt.hidden:
            return []
        board = Command(":board", "show the rows so far", self._recap, player="")
        if prompt.wanted is Wanted.REVEAL:
            purpose = "if your secret broke the rules: the round is spoiled"
            return [board, Command(":forfeit", purpose, lambda _: self._then(stopped=True))]
        dispute = []
        if record.manual and record.turns and record.breaker != COMPUTER:
            purpose = "have the secret revealed and the rows checked"
            dispute.append(Command(":dispute", purpose, self._dispute, record.breaker))
        if prompt.wanted is Wanted.FEEDBACK:
            return [board, *dispute]
        own = [
            Command(":mark out ABC", "note symbols: in, out, unsure or clear", self._mark),
            Command(":mark at A 2", "note a place: at, not or open", self._mark),
            Command(
                ":mark cow 1 2", "note row 1's second tile: bull, cow, miss or plain", self._mark
            ),
            Command(":strike ROW", "note all of a row as out", self._strike),
            Command(":shuffle", "see what you have marked as in, in a new order", self._shuffle),
            Command(":undo", "take back the last note", self._undo),
            Command(":giveup", "end the game and see the secret", self._give_up),
        ]
        return [*self._aids(), board, *own, *dispute]

    def _aids(self) -> list[Command[Self]]:
        if self.record.maker not in ("", COMPUTER):
            return []  # Between two people, points won with the solver's help would not be fair.
        return [
            Command(":hint", "how many could be it; ask again for more help", self._hint),
            Command(":why", "the next thing that the rows show, and why", self._why),
            Command(":nudge", "be told a little of the secret; counts as a hint", self.nudge),
            Command(":assist", "mark what the rows prove, or stop; counts as a hint", self.assist),
            Command(":try GUESS", "with the assist on, check a guess against the rows", self._try),
        ]

    def opening(self, unfinished: tuple[str, ...] = ()) -> list[Event]:
        """Return `Started`, followed by any notes and whatever the round is waiting for."""
        record = self.record
        started = e.Started(
            id=record.id,
            briefing=Briefing.of(record.setup),
            turns=record.turns,
            day=record.day,
            maker=record.maker,
            breaker=record.breaker,
            unfinished=unfinished,
            challenge=record.challenge,
            breaks=self.library.breaks(self.setup, record.secret),
            first=self.first,
        )
        return [started, *(self._notes() if self.prompt else []), *self._waiting()]

    def closing(self) -> list[Event]:
        from jotto.play.challenge import write_reply

        record = self.record
        ended = e.Ended(
            id=record.id,
            outcome=record.round.outcome,
            turns=record.turns,
            guesses=record.guesses,
            secret=record.secret,
            gloss=self.library.gloss(self.setup, record.secret or ""),
            day=record.day,
            hinted=bool(record.hints),
            maker=record.maker,
            breaker=record.breaker,
            overtaken=not self.game.over,
            checked=record.manual,
            corrections=self.game.corrections(),
            solution=self._solution(),
            challenge=record.challenge,
            reply=write_reply(record),
            given_away=record.given_away,
            par=self._par(),
            first=self.first,
            daily=self.daily_standing(record) if self.daily_standing else None,
        )
        return [ended]

    def answer(self, line: str) -> Move[Self]:
        match self.prompt:
            case Prompt(Wanted.SECRET | Wanted.REVEAL):
                return self._then(secret=self.read_secret(line))
            case Prompt(Wanted.FEEDBACK, guess=str(guess)):
                return self._scored(self.game.told(guess, read_feedback(self.rules, guess, line)))
            case _ if self.record.manual:
                return self._then(pending=self.game.read_guess(line))
        return self._scored(self.game.guess(line))

    def read_secret(self, line: str) -> str:
        if self.record.breaker != COMPUTER:
            return self.rules.read_secret(line)
        # The computer can only break a word that its dictionary has, and that it may name.
        secret = replace(self.rules, any_word=False).read_secret(line)
        if not (self.record.manual or self.position.may_name(secret)):
            raise RefusedError(Reason.NOT_A_WORD, "The computer never plays that word.")
        return secret

    def preview(self, text: str) -> e.Tried | None:
        if not self.record.assist:
            return None
        tried = try_code(self.position, self.rules.alphabet.read(text))
        return tried if tried.rows or tried.ruled_out else None

    def caught_up(self, record: Record) -> Self:
        return replace(self, record=record.games[0], earlier_notes=())

    def helped(self, given: Help) -> Self:
        """Record that help was given. Each nudge counts, and any other kind once a row."""
        hint = Hint(len(self.record.turns) + 1, given)
        if hint in self.record.hints and given is not Help.NUDGE:
            return self
        return self._with(hints=(*self.record.hints, hint))

    def nudge(self, _: str = "") -> Move[Self]:
        """Give away a little: a symbol, a place, the meaning, then more symbols and places."""
        record = self.record
        secret = self.record.secret or ""
        left = candidates(self.position, self.library.everyday(self.setup))
        fact = next_nudge(secret, self._known(), record.nudged, left)
        is_due = not fact or len(record.nudged) == NUDGES_BEFORE_THE_MEANING
        if is_due and not self.knows_the_meaning and (meaning := self.clue):
            return Move(self.helped(Help.CLUE), [e.Nudged(None, meaning)])
        if not fact:
            raise RefusedError(Reason.COMMAND, "Another nudge would give the secret away.")
        after = self.helped(Help.NUDGE)._with(nudged=(*record.nudged, fact))
        return Move(replace(after, untold_parts=()), [e.Nudged(fact, breaker=record.breaker)])

    @property
    def clue(self) -> str:
        """The secret's meaning, if it has one that does not give it away."""
        from jotto.words.clues import clue_for

        secret = self.record.secret or ""
        return clue_for(secret, self.library.gloss(self.setup, secret))

    @property
    def knows_the_meaning(self) -> bool:
        return any(hint.help is Help.CLUE for hint in self.record.hints)

    def assist(self, argument: str) -> Move[Self]:
        """Turn the assist on or off. With no argument, switch it over."""
        if argument.lower() not in ("", "on", "off"):
            raise RefusedError(Reason.COMMAND, "Type :assist, :assist on or :assist off.")
        on = argument.lower() == "on" or (not argument and not self.record.assist)
        after = (self.helped(Help.ASSIST) if on else self)._with(assist=on)
        return Move(
            after, [e.Noted(Notice.ASSIST_ON if on else Notice.ASSIST_OFF), after._marked()]
        )

    def _with(self, **changes: Any) -> Self:
        """Return the activity with some fields of its record changed."""
        return replace(self, record=replace(self.record, **changes)) if changes else self

    def _then(self, *events: Event, **changes: Any) -> Move[Self]:
        """Make a move that changes the record and tells these events."""
        after = self._with(**changes)
        return Move(after, [*events, *after._waiting()])

    def _waiting(self) -> list[Event]:
        """Return what the round needs from a codemaker who keeps the secret on paper."""
        match self.prompt:
            case Prompt(Wanted.FEEDBACK, row, _, str(guess)):
                return [e.Guessed(row, guess, self.record.breaker)]
            case Prompt(Wanted.REVEAL, _, maker):
                return [e.Revealing(maker)]
        return []

    def _scored(self, game: Game) -> Move[Self]:
        """Make the move for a game that has just gained a row."""
        after = replace(self, record=self.record.with_game(game), untold_parts=())
        turn = game.turns[-1]
        anagram = self.rules.jots and turn.feedback == (0, self.rules.length)
        left = None
        if self.record.breaker == COMPUTER:
            remaining = count_remaining(after.position, needed=False)
            left = remaining.total if remaining else None
        scored = e.Scored(len(game.turns), turn, self.record.breaker, anagram, left)
        if self.record.assist and not game.over:
            return after._then(scored, after._marked())
        if self.record.manual and not game.over and after._nothing_fits():
            return after._then(scored, e.Noted(Notice.NOTHING_FITS), gave_up=True)
        return after._then(scored)

    def _nothing_fits(self) -> bool:
        """Say whether no code fits the rows.

        With too many to count, the reveal will find any error.
        """
        left = count_remaining(self.position, needed=False)
        return left is not None and left.complete and not left.total

    def _par(self) -> int | None:
        return par_of(self.record, self.library)

    def _solution(self) -> tuple[Step, ...]:
        return ()

    def _give_up(self, _: str) -> Move[Self]:
        return self._then(gave_up=True, pending=None)

    def _dispute(self, _: str) -> Move[Self]:
        return self._then(e.Noted(Notice.DISPUTED), gave_up=True, pending=None)

    def _recap(self, _: str) -> Move[Self]:
        return Move(self, [e.Recap(self.record.turns, self.record.breaker), *self._notes()])

    def _mark(self, argument: str) -> Move[Self]:
        return self._noted(after_mark(self.rules, self.record.turns, self.record.notes, argument))

    def _strike(self, argument: str) -> Move[Self]:
        return self._noted(after_strike(self.record.turns, self.record.notes, argument))

    def _noted(self, notes: Notes) -> Move[Self]:
        earlier = self.earlier_notes
        if notes != self.record.notes:
            earlier = (*earlier, self.record.notes)
        after = replace(self._with(notes=notes), earlier_notes=earlier)
        return Move(after, [after._marked()])

    def _undo(self, _: str) -> Move[Self]:
        if not self.earlier_notes:
            raise RefusedError(Reason.COMMAND, "There is no note to take back.")
        after = replace(
            self._with(notes=self.earlier_notes[-1]), earlier_notes=self.earlier_notes[:-1]
        )
        return Move(after, [after._marked()])

    def _hint(self, argument: str) -> Move[Self]:
        """Give the next level of hint for this row: the count, a reason, and then a guess.

        ":hint more" puts nudges before the guess, and ":hint guess" skips to it.
        """
        wanted = argument.lower()
        if wanted not in ("", "more", "guess"):
            raise RefusedError(Reason.COMMAND, "Type :hint, :hint more or :hint guess.")
        if wanted == "guess":
            return self._suggest(asking=False)

        wants_more = wanted == "more"
        row = len(self.record.turns) + 1
        given = [hint.help for hint in self.record.hints if hint.row == row]
        has_the_count = Help.COUNT in given or (row == 1 and self.counted_for_free)
        if not has_the_count:
            return self._count()
        if Help.FACT not in given or (wants_more and self.untold_parts):
            after, reasoning = self._reasoned()
            left = self.count_left(needed=False)
            return Move(after.helped(Help.FACT), [e.Hinted(2, left, reasoning)])
        nudges_given = given.count(Help.NUDGE) + given.count(Help.CLUE)
        if wants_more and nudges_given < NUDGES_A_ROW:
            with suppress(RefusedError):  # No nudge is left, so the guess comes next.
                return self.nudge()
        return self._suggest(asking=wants_more)

    def count_left(self, *, needed: bool) -> e.Remaining | None:
        """Count what fits, as the coach does."""
        return count_remaining(self.position, self.library.everyday(self.setup), needed=needed)

    def _count(self) -> Move[Self]:
        left = self.count_left(needed=not self.setup.lacks_words)
        # Before the first guess the count only repeats the rules.
        after = (
            self.helped(Help.COUNT) if self.record.turns else replace(self, counted_for_free=True)
        )
        return Move(after, [e.Hinted(1, left)])

    def _suggest(self, *, asking: bool) -> Move[Self]:
        """Suggest a guess. With `asking`, stop short of one that must be the secret."""
        left = self.count_left(needed=not self.setup.lacks_words)
        hint = suggested_guess(self.position, self.library.everyday(self.setup), left)
        if asking and hint.possible and left and left.total == 1:
            return Move(self, [e.Noted(Notice.ONLY_THE_ANSWER)])
        return Move(self.helped(Help.GUESS)._having_suggested(hint.guess), [hint])

    def _having_suggested(self, guess: str | None) -> Self:
        """Remember a guess that a hint has named, so that no review blames the player for it."""
        if not guess:
            return self
        record = self.record
        suggested = dict.fromkeys([*record.suggested, (len(record.turns) + 1, guess)])
        given_away = record.given_away or guess == record.secret
        return self._with(suggested=tuple(suggested), given_away=given_away)

    def _why(self, _: str) -> Move[Self]:
        after, reasoning = self._reasoned()
        return Move(after.helped(Help.WHY), [e.Explained(reasoning)])

    def _reasoned(self) -> tuple[Self, Reasoning]:
        """Get the coach's next hint, and return it with the activity that remembers it."""
        from jotto.deduction.hints.coach import PlayerKnowledge, next_hint

        record = self.record
        parts: Sequence[Reasoning] = self.untold_parts
        if not parts:
            player = PlayerKnowledge(self._marks(), record.told, record.nudged, record.topics)
            everyday = self.library.everyday(self.setup)
            parts = next_hint(self.position, player, everyday, puzzle=bool(self.setup.grade))
        hint, *rest = parts
        # Until its last part, a long proof has shown only its conclusion.
        shown = hint.steps[-1].facts if rest else hint.shown
        told = dict.fromkeys([*record.told, *shown])
        topics = dict.fromkeys(filter(None, [*record.topics, hint.topic]))
        after = self._with(told=tuple(told), topics=tuple(topics))._having_suggested(hint.guess)
        return replace(after, untold_parts=tuple(rest)), hint

    def _marks(self) -> list[Fact]:
        return list(self.record.notes.facts(self.record.turns))

    def _known(self) -> list[Fact]:
        """Return all that the player has noted or been told."""
        known = [*self._marks(), *self.record.told, *self.record.nudged]
        if self.record.assist:
            known += Notes(proven_marks(self.position)).facts(())
        return known

    def _shuffle(self, _: str) -> Move[Self]:
        return Move(self, [e.Shuffled(shuffled(self.rules, self.record.turns, self._known()))])

    def _try(self, text: str) -> Move[Self]:
        if not self.record.assist:
            raise RefusedError(Reason.COMMAND, ":try needs the assist. Type :assist first.")
        return Move(self, [try_code(self.position, self.rules.read_code(text))])

    def _notes(self) -> list[Event]:
        """Return the events that show a view the player's nudges and marks again."""
        record = self.record
        nudges: list[Event] = [e.Nudged(fact, breaker=record.breaker) for fact in record.nudged]
        return [*nudges, self._marked()] if record.notes or record.assist else nudges

    def _marked(self) -> e.Marked:
        record = self.record
        proven = proven_marks(self.position) if record.assist else {}
        return e.Marked(record.notes, proven, record.assist, record.breaker)
