"""The pages on which things are set: the rules of each kind of session, and the settings."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import replace
from datetime import timedelta
from functools import partial
from typing import Any, ClassVar, NamedTuple

from jotto.engine import COMPUTER, InputError, Level, Match, Skill
from jotto.lobby import Lobby
from jotto.modes import DIGITS, STANDARD, Grade, Mode, Options, Setup
from jotto.overview import NamedDictionary, Overview
from jotto.play.session import Session
from jotto.screen import sharing
from jotto.screen.dialogs import Ask, Dialog, Picker
from jotto.screen.keys import key
from jotto.screen.menu import MenuItem, MenuPage, in_groups
from jotto.screen.page import Bindings, run

SWITCH = {False: "no", True: "yes"}


class Choice(NamedTuple):
    label: str
    value: Any
    choices: Mapping[Any, str]
    """How each value is shown. Without any, the value is typed."""
    change: Callable[[Any], Awaitable[None] | None]
    about: str = ""


class Form(MenuPage):
    """What it is for comes first, so that Enter alone takes everything as it stands."""

    BINDINGS: ClassVar[Bindings] = [
        key("right,space", "step(1)", "←→", "Change"),
        key("left", "step(-1)"),
    ]

    def actions(self) -> list[MenuItem]:
        return []

    def settings(self) -> list[Choice]:
        raise NotImplementedError

    def afterwards(self) -> list[MenuItem]:
        return []

    def items(self) -> list[MenuItem]:
        entries = [
            MenuItem(x.label, partial(self._open, x), _shown(x), "", about=x.about)
            for x in self.settings()
        ]
        return in_groups(self.actions(), entries, self.afterwards())

    async def action_step(self, step: int) -> None:
        label = self.menu.chosen and self.menu.chosen.label
        if setting := next((x for x in self.settings() if x.label == label and x.choices), None):
            values = list(setting.choices)
            await self._change(setting, values[(_position(setting) + step) % len(values)])

    async def _open(self, setting: Choice) -> None:
        change = partial(self._change, setting)
        choices = [MenuItem(shown, partial(change, x)) for x, shown in setting.choices.items()]
        if choices:
            await self.shell.open(Picker(setting.label, choices, _position(setting)))
        else:
            await self.shell.open(Ask(setting.label, change, setting.value or ""))

    async def _change(self, setting: Choice, value: object) -> None:
        await run(partial(setting.change, value))
        self.menu.offer(self.items(), self.menu.position)


def named(*values: object) -> dict[Any, str]:
    return {value: str(value) for value in values}


def _shown(setting: Choice) -> str:
    if not setting.choices:
        return setting.value or "…"
    return f"‹ {setting.choices.get(setting.value, setting.value)} ›"


def _position(setting: Choice) -> int:
    return list(setting.choices).index(setting.value) if setting.value in setting.choices else 0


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
        self._shelf: list[NamedDictionary] = []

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

    def settings(self) -> list[Choice]:
        mode = Choice("Mode", self.mode, named(*Mode), partial(setattr, self, "mode"), MODES)
        return [mode, *self.rules()]

    def rules(self) -> list[Choice]:
        choices, values = self._choices(), self._values()
        return [
            Choice(label, values.get(name), choices[name], partial(self.change, name), about)
            for name, (label, about) in RULES.items()
            if name in choices and name not in self.left_out
        ]

    def change(self, name: str, value: Any) -> None:
        changes = {name: value}
        if name == "dictionary":  # The next may have no words of this length, or none that repeat.
            changes |= {"length": None, "repeats": None}
        self._options[self.mode] = replace(self.options, **changes)

    @property
    def _shelved(self) -> NamedDictionary | None:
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


DAYS_BACK = 60
KINDS = {"match": "take turns", "race": "race", "manual": "secrets on paper"}
ABOUT_KINDS = (
    "Take turns to make and break a code, or race to break each other's. "
    "With secrets on paper, the codemaker types the feedback."
)


def starting(form: Form, label: str, begin: Callable[[Lobby], Session], about: str) -> MenuItem:
    return MenuItem(label, partial(form.shell.start, begin), about=about)


def attribute(form: Form, name: str, label: str, choices: Mapping[Any, str], about: str) -> Choice:
    return Choice(label, getattr(form, name), choices, partial(setattr, form, name), about)


class WordFileForm(RuleForm):
    def afterwards(self) -> list[MenuItem]:
        ask = partial(Ask, "The path of a word file or a pack", self._use_file)
        about = "Play from a list of your own: text, CSV, JSON, a workbook or a pack."
        entry = MenuItem("Use a word file…", lambda: self.shell.open(ask()), about=about)
        return [entry] if self.mode is Mode.WORD else []

    async def _use_file(self, path: str) -> None:
        self.change("dictionary", path.strip("\"'") or None)
        await self.load()


class NewGameForm(WordFileForm):
    name_shown = "new game"

    def actions(self) -> list[MenuItem]:
        return [starting(self, "Start", lambda x: x.play(self.setup(x)), "Play by these rules.")]

    def afterwards(self) -> list[MenuItem]:
        about = "From now on, jotto starts with this mode and these rules."
        return [*super().afterwards(), MenuItem("Keep as my usual game", self._keep, about=about)]

    async def _keep(self) -> None:
        def keep(lobby: Lobby) -> Lobby:
            self.setup(lobby)  # Rules that cannot be played must not be kept.
            for name, value in vars(self.options).items():
                if value != getattr(lobby.settings.options[self.mode], name):
                    lobby = lobby.with_setting(name, value, self.mode)
            return lobby.with_setting("mode", self.mode)

        self.shell.lobby = await self.shell.work(partial(keep, self.shell.lobby))
        self.tell("Kept.", "good")


class PuzzleForm(RuleForm):
    name_shown = "puzzles"
    left_out = ("limit", "strict", "guess_repeats", "any_word")
    grade: Grade | None = None

    def actions(self) -> list[MenuItem]:
        def daily(lobby: Lobby) -> Session:
            return lobby.daily_puzzle(self.mode, self.options, self.grade, lobby.today())

        about = "The rows are given, and only one secret fits them."
        rated = (
            "One after another, to suit your rating. Their difficulty is computed, not measured."
        )
        return [
            starting(self, "Rated puzzles", lambda x: x.rated_puzzles(self.setup(x)), rated),
            starting(self, "New puzzle", lambda x: x.puzzle(self.setup(x), self.grade), about),
            starting(self, "Today's puzzle", daily, "The same for everyone today."),
        ]

    def settings(self) -> list[Choice]:
        about = "Easy takes a row at a time, medium rows together, and hard a supposition."
        grades = {None: "easiest", **named(Grade.MEDIUM, Grade.HARD)}
        return [attribute(self, "grade", "Grade", grades, about), *super().settings()]


class DailyForm(Form):
    name_shown = "earlier dailies"
    mode, ago = Mode.WORD, 1

    def actions(self) -> list[MenuItem]:
        def begin(lobby: Lobby) -> Session:
            return lobby.daily(self.mode, Options(), lobby.today() - timedelta(self.ago))

        return [starting(self, "Start", begin, "A day that is made up keeps your streak.")]

    def settings(self) -> list[Choice]:
        today = self.shell.lobby.today()
        days = {ago: f"{today - timedelta(ago):%a %d %b}" for ago in range(DAYS_BACK, 0, -1)}
        return [
            attribute(self, "ago", "Day", days, ""),
            attribute(self, "mode", "Mode", named(*Mode), MODES),
        ]


class StudyForm(WordFileForm):
    name_shown = "study a word list"
    left_out = tuple(set(RULES) - {"dictionary", "level", "limit"})
    clues = False

    def actions(self) -> list[MenuItem]:
        def begin(lobby: Lobby, **how: bool) -> Session:
            return lobby.study(self.options, clues=self.clues, **how)

        about = "One word after another through a list, from where you left it."
        today = "The words that are due, and some new ones."
        return [
            starting(self, "Study", begin, about),
            starting(self, "Today's words", partial(begin, due=True), today),
            starting(self, "Start the list again", partial(begin, restart=True), "From the top."),
        ]

    def settings(self) -> list[Choice]:
        self.mode, about = Mode.WORD, "Show each word's meaning from the start."
        return [*self.rules(), attribute(self, "clues", "Clues", SWITCH, about)]


class SolveForm(RuleForm):
    name_shown = "have jotto solve"
    left_out = ("limit",)

    def actions(self) -> list[MenuItem]:
        about = "Think of a code and score jotto's guesses, or bring rows from another game."
        return [starting(self, "Start", lambda x: x.solve(self.setup(x), []), about)]


class MatchForm(RuleForm):
    def __init__(self, you: str, skill: Skill | None) -> None:
        """`skill` is None against a friend."""
        super().__init__()
        self.name_shown = "play the computer" if skill else "play a friend"
        self.you, self.rival, self.skill = you, COMPUTER if skill else "Friend", skill
        self.kind, self.rounds = "match", 2

    def actions(self) -> list[MenuItem]:
        about = "The codemaker gets a point for each guess. Without a limit, the usual one holds."
        return [starting(self, "Start", self._begin, about)]

    def _begin(self, lobby: Lobby) -> Session:
        race = self.kind == "race"
        players = (self.you, self.rival) if race else (self.rival, self.you)  # You guess first.
        terms = Match(
            players,
            2 if race else self.rounds,
            manual=self.kind == "manual",
            race=race,
            skill=self.skill or Skill.NORMAL,
        )
        return lobby.match(self.setup(lobby), terms)

    def settings(self) -> list[Choice]:
        rounds = attribute(
            self, "rounds", "Rounds", named(2, 4, 6, 8, 10), "Half are yours to break."
        )
        skill = attribute(self, "skill", "Skill", named(*Skill), "How well the computer plays.")
        names = [
            attribute(self, "you", "First player", {}, "Guesses first."),
            attribute(self, "rival", "Second player", {}, ""),
        ]
        kind = attribute(self, "kind", "Play", KINDS, ABOUT_KINDS)
        own = [skill, kind] if self.skill else [*names, kind]
        if self.kind != "race":
            own.append(rounds)
        return [*own, *super().settings()]


class ChallengeForm(RuleForm):
    name_shown = "send a challenge"

    def actions(self) -> list[MenuItem]:
        ask = partial(Ask, "Your secret (it stays hidden)", self._confirm, hidden=True)
        about = "You get a code that holds the secret and the rules, to send to a friend."
        return [MenuItem("Choose the secret…", lambda: self.shell.open(ask()), about=about)]

    async def _code(self, secret: str) -> str:
        lobby = self.shell.lobby
        return await self.shell.work(
            lambda: Overview(lobby).challenge_code(self.setup(lobby), secret)
        )

    async def _confirm(self, secret: str) -> None:
        code = await self._code(secret)
        await self.shell.open(Ask("Once more", partial(self._show, code), hidden=True))

    async def _show(self, code: str, secret: str) -> None:
        await self.load()
        if await self._code(secret) != code:
            raise InputError("The two did not match. Type it again, or press Esc.")
        line = f"jotto play --challenge {code}"
        copy = MenuItem("Copy it", partial(sharing.copy_out, self, line), key="c")
        await self.shell.open(Dialog(f"Send this to a friend: {line}", [copy]))


SETTINGS = {
    "name": ("Your name", {}, "For matches. Your own rounds count in the statistics."),
    "mode": ("Usual mode", named(*Mode), "What jotto starts with. Its rules are under New game."),
    "skill": ("Computer's skill", named(*Skill), "How well it plays, unless you say otherwise."),
    "assist": ("Assist", SWITCH, "Mark what the rows prove in every game. It counts as a hint."),
    "motion": ("Motion", SWITCH, "Turning tiles, confetti, and the computer's rows one by one."),
    "emoji": ("Emoji", SWITCH, "In the result that you share."),
    "plain": ("Plain lines", SWITCH, "From the next start, play without the full screen."),
}


class SettingsPage(Form):
    name_shown = "settings"

    def settings(self) -> list[Choice]:
        stored = self.shell.lobby.settings
        return [
            Choice(label, getattr(stored, key), choices, partial(self._store, key), about)
            for key, (label, choices, about) in SETTINGS.items()
        ]

    async def _store(self, key: str, value: object) -> None:
        change = partial(self.shell.lobby.with_setting, key, None if value == "" else value)
        self.shell.lobby = await self.shell.work(change)
