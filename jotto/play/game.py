"""The flow of one game. Dailies, challenges and the rounds of a match all go through it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from jotto.engine import COMPUTER, Game, InputError, Reason, RefusedError, Rules
from jotto.engine.replies import read_feedback
from jotto.modes import Setup
from jotto.play import hints, lookup, pad
from jotto.play.activity import EVERYWHERE, Activity, Step
from jotto.play.events import (
    Ended,
    Event,
    Guessed,
    Marked,
    Noted,
    Prompt,
    Recap,
    Revealing,
    Scored,
    Started,
    Wanted,
)
from jotto.play.share import share_lines
from jotto.store.records import GameRecord, Help, Hint, Record

BOARD = {":board": "show the rows so far"}
DISPUTE = {":dispute": "have the secret revealed and the rows checked"}
FORFEIT = {":forfeit": "if your secret broke the rules: the round is spoiled"}
HELP_FROM_THE_SOLVER = {
    ":hint": "how many secrets fit; again for a fact; again for a guess",
    ":assist": "mark what the clues prove, or stop; counts as a hint",
    ":try GUESS": "with the assist on, check a guess against the clues",
}


@dataclass(frozen=True)
class GameFlow(Activity):
    record: GameRecord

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
        return self.game.rules

    @property
    def prompt(self) -> Prompt | None:
        record, row = self.record, len(self.game.turns) + 1
        if record.round.finished:
            return None
        if self.game.secret is None and (self.game.over or not record.paper):
            return Prompt(Wanted.REVEAL if record.paper else Wanted.SECRET, row, record.maker)
        if record.pending:
            return Prompt(Wanted.FEEDBACK, row, record.maker, record.pending)
        return Prompt(Wanted.GUESS, row, record.breaker)

    @property
    def commands(self) -> Mapping[str, str]:
        prompt, record = self.prompt, self.record
        if not prompt or prompt.hidden:
            return EVERYWHERE
        if prompt.wanted is Wanted.REVEAL:
            return BOARD | FORFEIT | EVERYWHERE
        dispute = DISPUTE if record.paper and self.game.turns and record.breaker != COMPUTER else {}
        if prompt.wanted is Wanted.FEEDBACK:
            return BOARD | dispute | EVERYWHERE
        # Between two people, points won with the solver's help would not be fair.
        aids = HELP_FROM_THE_SOLVER if record.maker in ("", COMPUTER) else {}
        own = {
            ":mark out ABC": "keep notes: in, out, unsure or clear",
            ":giveup": "end the game and see the secret",
        }
        return aids | BOARD | own | dispute | EVERYWHERE

    def opening(self) -> list[Event]:
        record = self.record
        events: list[Event] = [
            Started(
                id=record.id,
                setup=record.setup,
                turns=self.game.turns,
                day=record.day,
                maker=record.maker,
                breaker=record.breaker,
            )
        ]
        if self.prompt and (record.marks or record.assist):
            events.append(self._marked())
        return events + self._waiting()

    def move(self, line: str) -> Step[Self]:
        match self.prompt:
            case Prompt(Wanted.SECRET | Wanted.REVEAL):
                secret = self.secret_rules.read_secret(line)
                return self._then([], game=replace(self.game, secret=secret))
            case Prompt(Wanted.FEEDBACK, guess=str(guess)):
                return self._scored(self.game.told(guess, read_feedback(self.rules, guess, line)))
            case _ if self.record.paper:
                return self._then([], pending=self.game.read_guess(line))
        return self._scored(self.game.guess(line))

    def command(self, name: str, argument: str) -> Step[Self]:
        match name:
            case ":hint":
                return self._hint()
            case ":assist":
                return self._switch_assist(argument.lower())
            case ":try":
                return Step(self, [Noted(self._try(argument))])
            case ":mark":
                after = self._with(marks=pad.apply_marks(self.rules, self.record.marks, argument))
                return Step(after, [after._marked()])
            case ":board":
                recap = Recap(self.rules, self.game.turns, self.record.breaker)
                noted = self.record.marks or self.record.assist
                return Step(self, [recap, self._marked()] if noted else [recap])
            case ":forfeit":
                return self._then([], stopped=True)
            case ":dispute":
                note = Noted("The scoring is disputed. If every row is right, that is giving up.")
                return self._then([note], game=self.game.give_up(), pending=None)
        return self._then([], game=self.game.give_up(), pending=None)

    def preview(self, text: str) -> str | None:
        if not self.record.assist:
            return None
        return pad.contradiction(self.rules, self.game.turns, self.rules.alphabet.read(text))

    @property
    def secret_rules(self) -> Rules:
        """The computer can only break a word that its dictionary has."""
        listed_only = self.rules.any_word and self.record.breaker == COMPUTER
        return replace(self.rules, any_word=False) if listed_only else self.rules

    def _ending(self) -> Ended:
        record = self.record
        return Ended(
            id=record.id,
            rules=self.rules,
            outcome=record.round.outcome,
            turns=self.game.turns,
            secret=self.game.secret,
            maker=record.maker,
            breaker=record.breaker,
            overtaken=not self.game.over,
            checked=record.paper,
            corrections=self.game.corrections(),
            share=share_lines(record),
            gloss=lookup.gloss(self.setup, self.game.secret or ""),
        )

    def caught_up(self, record: Record) -> Self:
        return replace(self, record=record.games[0])

    def helped(self, given: Help) -> Self:
        return self._with(hints=self._noting(given))

    def stop(self) -> Step[Self]:
        """End a round whose race has been decided."""
        return self._then([], stopped=True) if self.prompt else Step(self, [])

    def _with(self, **changes: Any) -> Self:
        return replace(self, record=replace(self.record, **changes))

    def _then(self, events: list[Event], **changes: Any) -> Step[Self]:
        after = self._with(**changes)
        return Step(after, events + after._waiting())

    def _scored(self, game: Game) -> Step[Self]:
        events: list[Event] = [
            Scored(self.rules, len(game.turns), game.turns[-1], self.record.breaker)
        ]
        if self.record.assist and not game.over:
            events.append(self._with(game=game)._marked())
        if self.record.paper and not game.over and self._nothing_fits(game):
            events.append(Noted("No secret fits these rows, so one of them was scored wrongly."))
            game = game.give_up()
        return self._then(events, game=game, pending=None)

    def _nothing_fits(self, game: Game) -> bool:
        from jotto import solver

        if self.secret_rules.any_word:
            return False  # The secret need not be a word that the solver knows.
        try:
            return not solver.survey(self.secret_rules, game.turns).count
        except InputError:
            return False  # Too big to search. The reveal will find any error.

    def _waiting(self) -> list[Event]:
        """How the round ended, or what it needs from a codemaker who keeps the secret on paper."""
        match self.prompt:
            case None:
                return [self._ending()]
            case Prompt(Wanted.FEEDBACK, row, _, str(guess)):
                return [Guessed(self.rules, row, guess, self.record.breaker)]
            case Prompt(Wanted.REVEAL, _, maker):
                return [Revealing(maker)]
        return []

    def _hint(self) -> Step[Self]:
        row = len(self.game.turns) + 1
        fresh = (step for step in hints.STEPS if Hint(row, step) not in self.record.hints)
        step = next(fresh, Help.GUESS)
        hinted = hints.hint(self.rules, self.game.turns, step)
        return Step(self.helped(step), [hinted])

    def _switch_assist(self, argument: str) -> Step[Self]:
        if argument not in ("", "on", "off"):
            raise RefusedError(Reason.COMMAND, "Type :assist, :assist on or :assist off.")
        on = argument == "on" or (not argument and not self.record.assist)
        if on:
            from jotto import solver

            solver.check_size(self.rules)
        after = self._with(assist=on, hints=self._noting(Help.ASSIST) if on else self.record.hints)
        note = "The assist is on, which counts as a hint." if on else "The assist is off."
        return Step(after, [Noted(note), after._marked()])

    def _noting(self, given: Help) -> tuple[Hint, ...]:
        return tuple(dict.fromkeys([*self.record.hints, Hint(len(self.game.turns) + 1, given)]))

    def _try(self, text: str) -> str:
        if not self.record.assist:
            raise RefusedError(Reason.COMMAND, ":try needs the assist. Type :assist first.")
        code = self.rules.read_code(text)
        return self.preview(code) or f"{self.rules.alphabet.write(code)} fits every clue."

    def _marked(self) -> Marked:
        record = self.record
        proven = pad.proven_marks(self.rules, self.game.turns) if record.assist else {}
        return Marked(self.rules, record.marks, proven, record.assist, record.breaker)
