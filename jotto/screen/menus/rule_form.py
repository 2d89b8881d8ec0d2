"""A form on which a mode and its rules are chosen."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from jotto.engine import Level
from jotto.lobby import Lobby
from jotto.modes import DIGITS, STANDARD, Mode, Options, Setup
from jotto.overview import Overview, Shelved
from jotto.screen.menus.form import SWITCH, Form, Setting, named

MODES = "Word is Jotto, number is Bulls and Cows, and colour is Mastermind."
SYMBOLS = {DIGITS: "0-9", DIGITS[1:]: "1-9", DIGITS[1:7]: "1-6", f"{DIGITS}abcdef": "0-9 a-f"}
LIMITS = {0: "no limit", **named(6, 8, 10, 12, 15, 20, 30)}
RULES = {
    "dictionary": ("Dictionary", "Add a language with: jotto dict build NAME --lang CODE"),
    "level": ("Level", "How common the secret word is."),
    "length": ("Length", "How many places a code has."),
    "colours": ("Colours", "How many colours there are to choose from."),
    "symbols": ("Digits", "What a code is made of."),
    "repeats": ("Secret may repeat", "Whether a symbol can be in the secret twice."),
    "blanks": ("Empty places", "A place may be left empty, which acts as one more colour."),
    "limit": ("Guesses", "How many rows you get."),
    "jots": ("One count (jots)", "Classic Jotto: you are told only how many symbols are right."),
    "strict": ("Strict", "The hard mode: every guess must fit all the rows before it."),
    "guess_repeats": ("Guess may repeat", "Whether a symbol can be in a guess twice."),
    "any_word": ("Any letters", "Accept guesses that the dictionary lacks."),
}


class RuleForm(Form):
    left_out: tuple[str, ...] = ()
    """The rules that have no bearing here."""

    def __init__(self) -> None:
        super().__init__()
        self.mode = Mode.WORD
        self._options: dict[Mode, Options] = {}
        self._shelf: list[Shelved] = []

    @property
    def options(self) -> Options:
        return self._options[self.mode]

    def setup(self, lobby: Lobby) -> Setup:
        return lobby.library.set_up(self.mode, self.options)

    async def load(self) -> None:
        if not self._options:
            settings = self.shell.lobby.settings
            self.mode, self._options = settings.mode, dict(settings.options)
            self._shelf = await self.shell.work(Overview(self.shell.lobby).dictionaries)
        await super().load()

    def settings(self) -> list[Setting]:
        mode = Setting("Mode", self.mode, named(*Mode), partial(setattr, self, "mode"), MODES)
        return [mode, *self.rules()]

    def rules(self) -> list[Setting]:
        choices, values = self._choices(), self._values()
        return [
            Setting(label, values.get(name), choices[name], partial(self.change, name), about)
            for name, (label, about) in RULES.items()
            if name in choices and name not in self.left_out
        ]

    def change(self, name: str, value: Any) -> None:
        changes = {name: value}
        if name == "dictionary":  # The next may have no words of this length, or none that repeat.
            changes |= {"length": None, "repeats": None}
        self._options[self.mode] = replace(self.options, **changes)

    @property
    def _shelved(self) -> Shelved | None:
        name = self.options.over(STANDARD[self.mode]).dictionary
        return next((each for each in self._shelf if each.name == name), None)

    def _values(self) -> dict[str, Any]:
        usual = {"blanks": False, "strict": False, **STANDARD[self.mode].given()}
        if shelved := self._shelved:
            usual |= {"repeats": shelved.repeats, "length": shelved.usual_length}
        return usual | self.options.given()

    def _choices(self) -> dict[str, Mapping[Any, str]]:
        common = {"limit": LIMITS, "jots": SWITCH, "strict": SWITCH, "guess_repeats": SWITCH}
        codes = {"length": named(*range(2, 11)), "repeats": SWITCH}
        if self.mode is Mode.NUMBER:
            return {**common, **codes, "symbols": SYMBOLS}
        if self.mode is Mode.COLOUR:
            return {**common, **codes, "colours": named(*range(2, 11)), "blanks": SWITCH}
        shelved = self._shelved
        return {
            **common,
            **({"repeats": SWITCH} if shelved and shelved.repeats else {}),
            "dictionary": named(*(each.name for each in self._shelf)),
            "level": named(*Level),
            "length": named(*shelved.lengths)
            if shelved
            else {None: "usual", **named(*range(3, 11))},
            "any_word": SWITCH,
        }
