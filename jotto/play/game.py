"""One game. Dailies, challenges, study and the rounds of a match all go through it."""

from dataclasses import dataclass, replace
from typing import Any, Self

from jotto.engine import COMPUTER, Game, Position, Reason, RefusedError, Rules
from jotto.engine.rules import read_feedback
from jotto.engine.steps import Step
from jotto.modes import Setup
from jotto.play import events as e
from jotto.play.aids import (
    HINT_LEVELS,
    after_mark,
    after_strike,
    count_remaining,
    next_reasoning,
    proven_marks,
    suggested_guess,
    try_code,
)
from jotto.play.events import Briefing, Event, Notice, Prompt, Wanted
from jotto.play.library import Library
from jotto.play.session import Activity, Command, Move
from jotto.records import GameRecord, Help, Hint, Notes, Record


@dataclass(frozen=True)
class GameActivity(Activity):
    record: GameRecord
    library: Library
    earlier_notes: tuple[Notes, ...] = ()
    """What :undo goes back through."""
    counted_for_free: bool = False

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
        record, row = self.record, len(self.record.turns) + 1
        if record.round.finished:
            return None
        if record.secret is None and (self.game.over or not record.manual):
            return Prompt(Wanted.REVEAL if record.manual else Wanted.SECRET, row, record.maker)
        if record.pending:
            return Prompt(Wanted.FEEDBACK, row, record.maker, record.pending)
        return Prompt(Wanted.GUESS, row, record.breaker)

    @property
    def commands(self) -> list[Command[Self]]:
        prompt, record = self.prompt, self.record
        if not prompt or prompt.hidden:
            return []
        board = Command(":board", "show the rows so far", self._recap, "")
        if prompt.wanted is Wanted.REVEAL:
            purpose = "if your secret broke the rules: the round is spoiled"
            return [board, Command(":forfeit", purpose, lambda _: self._then(stopped=True))]
        purpose = "have the secret revealed and the rows checked"
        disputable = record.manual and record.turns and record.breaker != COMPUTER
        dispute = (
            [Command(":dispute", purpose, self._dispute, record.breaker)] if disputable else []
        )
        if prompt.wanted is Wanted.FEEDBACK:
            return [board, *dispute]
        own = [
            Command(":mark out ABC", "note symbols: in, out, unsure or clear", self._mark),
            Command(":mark at A 2", "note a place: at, not or open", self._mark),
            Command(
                ":mark cow 1 2", "note row 1's second tile: bull, cow, miss or plain", self._mark
            ),
            Command(":strike ROW", "note all of a row as out", self._strike),
            Command(":undo", "take back the last note", self._undo),
            Command(":giveup", "end the game and see the secret", self._give_up),
        ]
        return [*self._aids(), board, *own, *dispute]

    def _aids(self) -> list[Command[Self]]:
        if self.record.maker not in ("", COMPUTER):
            return []  # Between two people, points won with the solver's help would not be fair.
        return [
            Command(
                ":hint", "how many secrets fit; again for a step; again for a guess", self._hint
            ),
            Command(":why", "the next thing that the rows prove, and why", self._why),
            Command(":assist", "mark what the rows prove, or stop; counts as a hint", self.assist),
            Command(":try GUESS", "with the assist on, check a guess against the rows", self._try),
        ]

    def opening(
        self,
        unfinished: tuple[str, ...] = (),
        standing: e.Standing | None = None,
        progress: e.Progress | None = None,
    ) -> list[Event]:
        record = self.record
        started = e.Started(
            id=record.id,
            briefing=Briefing.of(record.setup),
            turns=record.turns,
            day=record.day,
            maker=record.maker,
            breaker=record.breaker,
            standing=standing,
            progress=progress,
            unfinished=unfinished,
            challenge=record.challenge,
            breaks=self.library.breaks(self.setup, record.secret),
        )
        return [started, *(self._notes() if self.prompt else []), *self._waiting()]

    def closing(
        self, standing: e.Standing | None = None, progress: e.Progress | None = None
    ) -> list[Event]:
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
            standing=standing,
            progress=progress,
            solution=self._solution(),
            challenge=record.challenge,
            reply=write_reply(record),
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
        noted = dict.fromkeys([*self.record.hints, Hint(len(self.record.turns) + 1, given)])
        return self._with(hints=tuple(noted))

    def assist(self, argument: str) -> Move[Self]:
        if argument.lower() not in ("", "on", "off"):
            raise RefusedError(Reason.COMMAND, "Type :assist, :assist on or :assist off.")
        on = argument.lower() == "on" or (not argument and not self.record.assist)
        after = (self.helped(Help.ASSIST) if on else self)._with(assist=on)
        return Move(
            after, [e.Noted(Notice.ASSIST_ON if on else Notice.ASSIST_OFF), after._marked()]
        )

    def _with(self, **changes: Any) -> Self:
        return replace(self, record=replace(self.record, **changes)) if changes else self

    def _then(self, *events: Event, **changes: Any) -> Move[Self]:
        after = self._with(**changes)
        return Move(after, [*events, *after._waiting()])

    def _waiting(self) -> list[Event]:
        """What the round needs from a codemaker who keeps the secret on paper."""
        match self.prompt:
            case Prompt(Wanted.FEEDBACK, row, _, str(guess)):
                return [e.Guessed(row, guess, self.record.breaker)]
            case Prompt(Wanted.REVEAL, _, maker):
                return [e.Revealing(maker)]
        return []

    def _scored(self, game: Game) -> Move[Self]:
        after, turn = self._with(turns=game.turns, pending=None), game.turns[-1]
        anagram = self.rules.jots and turn.feedback == (0, self.rules.length)
        left = (
            count_remaining(after.position, needed=False)
            if self.record.breaker == COMPUTER
            else None
        )
        scored = e.Scored(
            len(game.turns), turn, self.record.breaker, anagram, left.total if left else None
        )
        if self.record.assist and not game.over:
            return after._then(scored, after._marked())
        if self.record.manual and not game.over and after._nothing_fits():
            return after._then(scored, e.Noted(Notice.NOTHING_FITS), gave_up=True)
        return after._then(scored)

    def _nothing_fits(self) -> bool:
        """If there is too much to search, the reveal will find any error."""
        left = count_remaining(self.position, needed=False)
        return left is not None and left.complete and not left.total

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

    def _hint(self, _: str) -> Move[Self]:
        row, position = len(self.record.turns) + 1, self.position
        given = {hint.help for hint in self.record.hints if hint.row == row}
        given |= {Help.COUNT} if row == 1 and self.counted_for_free else set()
        kind = next((kind for kind in HINT_LEVELS if kind not in given), Help.GUESS)
        left = count_remaining(
            position, needed=kind is not Help.FACT and not self.setup.lacks_words
        )
        if kind is Help.GUESS:
            return Move(self.helped(kind), [suggested_guess(position, left)])
        if kind is Help.FACT:
            after, reasoning = self._reasoned()
            return Move(after.helped(kind), [e.Hinted(2, left, reasoning)])
        # Before the first guess the count only repeats the rules.
        after = self.helped(kind) if row > 1 else replace(self, counted_for_free=True)
        return Move(after, [e.Hinted(1, left)])

    def _why(self, _: str) -> Move[Self]:
        after, reasoning = self._reasoned()
        return Move(after.helped(Help.WHY), [e.Explained(reasoning)])

    def _reasoned(self) -> tuple[Self, e.Reasoning]:
        record = self.record
        reasoning = next_reasoning(self.position, [*record.notes.facts(record.turns)], record.told)
        told = [*record.told, *(fact for step in reasoning.steps for fact in step.facts)]
        return self._with(told=tuple(dict.fromkeys(told))), reasoning

    def _try(self, text: str) -> Move[Self]:
        if not self.record.assist:
            raise RefusedError(Reason.COMMAND, ":try needs the assist. Type :assist first.")
        return Move(self, [try_code(self.position, self.rules.read_code(text))])

    def _notes(self) -> list[Event]:
        return [self._marked()] if self.record.notes or self.record.assist else []

    def _marked(self) -> e.Marked:
        record = self.record
        proven = proven_marks(self.position) if record.assist else {}
        return e.Marked(record.notes, proven, record.assist, record.breaker)
