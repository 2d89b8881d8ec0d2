"""A game in which the task is to spell a word. Study and a class with clues both play it."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Self

from jotto.engine import JottoError, Reason, RefusedError
from jotto.english import counted
from jotto.play import events as e
from jotto.play.game import GameActivity
from jotto.play.library import Library
from jotto.play.session import Move
from jotto.records import GameRecord, Help
from jotto.words.clues import clue_for, entries_in_turn
from jotto.words.glosses import NO_GLOSS, Gloss
from jotto.words.marking import SpellingTask, Spelt, mark_spelling

ANOTHER_IS_WANTED = "That is right too, but another word is wanted."


class ListLookup:
    """Looks up words of any length in a game's dictionary, and reads each of its files once."""

    def __init__(self, record: GameRecord, library: Library) -> None:
        self._dictionary = library.dictionary_of(record.setup)
        self._words: Callable[[int], frozenset[str]] = cache(self._read_words)
        self._glosses: Callable[[int], Mapping[str, Gloss]] = cache(self._read_glosses)
        self.gloss_of_secret = library.gloss(record.setup, record.secret or "")

    def is_a_word(self, letters: str) -> bool:
        return letters in self._words(len(letters))

    def gloss_of(self, letters: str) -> Gloss:
        return self._glosses(len(letters)).get(letters, NO_GLOSS)

    def _read_words(self, length: int) -> frozenset[str]:
        with suppress(JottoError, OSError):  # A game outlives its dictionary.
            if self._dictionary:
                return frozenset(self._dictionary.words(length))
        return frozenset()

    def _read_glosses(self, length: int) -> Mapping[str, Gloss]:
        with suppress(JottoError, OSError):
            if self._dictionary:
                return self._dictionary.glosses_with_changes(length)
        return {}


@dataclass(frozen=True, kw_only=True)
class SpellingGame(GameActivity):
    """A game that marks each guess as a spelling before it scores it."""

    lookup: ListLookup = field(compare=False)
    turn: int = 0
    """Chooses the entry that the clue is for, where côte and côté are played alike."""
    true_form: str = ""
    """How the word is written, if it was accepted with another accent or article."""

    @property
    def prompt(self) -> e.Prompt | None:
        prompt = super().prompt
        return prompt.replace(is_spelling=True) if prompt else None

    def answer(self, line: str) -> Move[Self]:
        marking = mark_spelling(line, self._question())
        match marking.spelt:
            case Spelt.RIGHT:
                return self.attempt(marking.attempt)
            case Spelt.INEXACT:
                inexact = replace(self._with(inexact=True), true_form=marking.true_form)
                return inexact.attempt(marking.attempt)
            case Spelt.OTHER_WORD:
                return Move(self, [e.Refused(line, Reason.OTHER_WORD, ANOTHER_IS_WANTED)])
            case Spelt.SLIP:
                return self._slip(line, marking.attempt)
            case Spelt.GUESS:
                return self.attempt(marking.attempt)

    def attempt(self, line: str) -> Move[Self]:
        """Play a guess as it is. A refusal has no near spellings, which would name the word."""
        try:
            return super().answer(line)
        except RefusedError as refusal:
            if refusal.reason is not Reason.NOT_A_WORD:
                raise
            return Move(self, [e.Refused(line, refusal.reason, refusal.message)])

    def _slip(self, line: str, attempt: str) -> Move[Self]:
        """Remember a misspelling. It takes a row only if the rules can score it."""
        slipped = self._with(misspelt=True)
        try:
            return slipped.attempt(attempt)
        except RefusedError as refusal:
            cause = refusal.message
            if refusal.reason is Reason.LENGTH:
                typed = len(self.rules.alphabet.read(attempt))
                wanted = self.rules.length
                cause = f"That is a misspelling: the word has {counted(wanted, 'letter')}"
                cause += f", and you typed {typed}."
            return Move(slipped, [e.Refused(line, refusal.reason, cause)])

    def closing(self) -> list[e.Event]:
        return e.with_details(
            super().closing(), true_form=self.true_form, slips=self.record.misspelt
        )

    @property
    def clue(self) -> str:
        return clue_for(self.record.secret or "", self._asked_for)

    def give_clue(self, _: str = "") -> Move[Self]:
        """Show the meaning. A nudge takes the place of one that the list lacks."""
        if meaning := self.clue:
            return Move(self if self.record.clued else self.helped(Help.CLUE), [e.Clued(meaning)])
        nudged = self.nudge()
        return nudged._replace(events=[e.Clued(""), *nudged.events])

    def with_clue(self) -> Self:
        """Return the game with the clue as its prompt, which is then no hint."""
        record = self.record
        if not self.clue and len(record.secret or "") > 1:
            record = replace(self.nudge().state.record, hints=record.hints)
        return replace(self, record=replace(record, clued=True))

    def shown_clue(self) -> list[e.Event]:
        """Return the clue, if the player has had it."""
        has_it = self.prompt and self.knows_the_meaning
        return [e.Clued(self.clue)] if has_it else []

    @property
    def knows_the_meaning(self) -> bool:
        return self.record.clued or super().knows_the_meaning

    def _suggest(self, *, asking: bool) -> Move[Self]:
        """Give a count and no guess, since on a short list the solver's would be the word."""
        return Move(self, [e.Hinted(3, self.count_left(needed=False))])

    @property
    def _asked_for(self) -> Gloss:
        """The entries that the clue stands for."""
        return entries_in_turn(self.record.secret or "", self.lookup.gloss_of_secret, self.turn)

    def _question(self) -> SpellingTask:
        """Gather what `mark_spelling` needs to know about this word and its list."""
        words = self.rules.vocabulary
        secrets = words.secrets if words else ()
        guesses = words.guesses if words else frozenset()
        has_clue = self.knows_the_meaning and bool(self.clue)

        def is_a_word(letters: str) -> bool:
            return letters in guesses or self.lookup.is_a_word(letters)

        return SpellingTask(
            word=self.record.secret or "",
            gloss=self._asked_for if has_clue else self.lookup.gloss_of_secret,
            alphabet=self.rules.alphabet,
            has_clue=has_clue,
            is_listed=lambda letters: letters in secrets,
            is_a_word=is_a_word,
            gloss_of=self.lookup.gloss_of,
        )
