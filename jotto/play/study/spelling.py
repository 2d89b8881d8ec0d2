"""A game in which the task is to spell a word. Study and a class with clues both play it."""

import re
from dataclasses import dataclass, replace
from typing import Self

from jotto.engine import Reason, RefusedError, Spelling
from jotto.play import events as e
from jotto.play.aids import count_remaining
from jotto.play.game import GameActivity
from jotto.play.session import Move
from jotto.records import Help
from jotto.words.importing.grammars import LENIENT

SHORTEST_SLIP = 5
"""In a shorter word, two wrong letters make another word altogether."""

_bare = Spelling(fold_accents=True, phrases=True).normalise


@dataclass(frozen=True)
class SpellingGame(GameActivity):
    true_form: str = ""
    """How the word is written, if it was accepted with another accent or article."""

    def answer(self, line: str) -> Move[Self]:
        secret, typed = self.record.secret or "", " ".join(line.replace("’", "'").split())
        if self._is_the_word(typed):
            played = super().answer(secret)
            return played._replace(state=replace(played.state, true_form=self._form_for(typed)))
        played = self.attempt(self._without_article(typed))
        if played.state is self:
            return played
        game = played.state
        return played._replace(state=game._with(misspelt=True) if game._has_slipped else game)

    def attempt(self, line: str) -> Move[Self]:
        """A guess as it is typed. A refusal gives no near spellings, which would name the word."""
        try:
            return super().answer(line)
        except RefusedError as refusal:
            if refusal.reason is not Reason.NOT_A_WORD:
                raise
            return Move(self, [e.Refused(line, refusal.reason, refusal.message)])

    def closing(self) -> list[e.Event]:
        return e.within(super().closing(), true_form=self.true_form)

    def give_clue(self, _: str = "") -> Move[Self]:
        """A nudge takes the place of a meaning that the list lacks."""
        if meaning := self.clue:
            return Move(self if self.record.clued else self.helped(Help.CLUE), [e.Clued(meaning)])
        nudged = self.nudge()
        return nudged._replace(events=[e.Clued(""), *nudged.events])

    def with_clue(self) -> Self:
        """With the clue as its prompt, which is then no hint."""
        record = self.record
        if not self.clue and len(record.secret or "") > 1:
            record = replace(self.nudge().state.record, hints=record.hints)
        return replace(self, record=replace(record, clued=True))

    def shown_clue(self) -> list[e.Event]:
        """The clue, if the player has had it."""
        has_it = self.prompt and (self.record.clued or self.knows_the_meaning)
        return [e.Clued(self.clue)] if has_it else []

    @property
    def knows_the_meaning(self) -> bool:
        return self.record.clued or super().knows_the_meaning

    def _suggest(self, *, asking: bool) -> Move[Self]:
        """It names no guess, since on a short list the solver's would be the word."""
        return Move(self, [e.Hinted(3, count_remaining(self.position, needed=False))])

    def _is_the_word(self, typed: str) -> bool:
        """But for its accents and an article. The board sends an article with no space after it."""
        word, text = _bare(self.record.secret or ""), _bare(typed)
        if self.rules.vocabulary and self._read(typed) in self.rules.vocabulary.secrets:
            return self._read(typed) == self.record.secret  # Where schon and schön are both listed.
        return text.endswith(word) and text.removesuffix(word) in {"", *map(_bare, LENIENT.openers)}

    def _read(self, typed: str) -> str:
        return self.rules.alphabet.spelling.normalise(typed)

    def _without_article(self, typed: str) -> str:
        if (found := re.fullmatch(r"(\w+'|\w+ )(.+)", typed)) and (
            found[1].strip().lower() in LENIENT.openers
            and len(self._read(found[2])) == self.rules.length
        ):
            return found[2]
        return typed

    def _form_for(self, typed: str) -> str:
        secret = self.record.secret or ""
        gloss, spelling = self.library.gloss(self.setup, secret), self.rules.alphabet.spelling
        forms = [gloss.spelling or secret]
        if len(_bare(typed)) > len(_bare(secret)):
            forms = [entry.text for entry in gloss.written_out(secret)]
        letters = Spelling(dotless_i=spelling.dotless_i, phrases=True).normalise
        return "" if any(letters(typed) in letters(form) for form in forms) else forms[0]

    @property
    def _has_slipped(self) -> bool:
        """Whether the last row is nearly the word, and no word itself, as recieve is."""
        (guess, feedback), words = self.record.turns[-1], self.rules.vocabulary
        is_near = SHORTEST_SLIP <= self.rules.length <= feedback.bulls + 2
        return is_near and bool(words and guess not in words.guesses)
