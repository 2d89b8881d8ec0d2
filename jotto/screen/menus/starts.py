"""The forms from which each kind of session is started."""

from collections.abc import Callable, Mapping
from datetime import timedelta
from functools import partial
from typing import Any

from jotto.engine import COMPUTER, InputError, Match, Skill
from jotto.lobby import Lobby
from jotto.modes import Grade, Mode, Options
from jotto.overview import Overview
from jotto.play.session import Session
from jotto.screen import sharing
from jotto.screen.menus.dialogs import Ask, Dialog
from jotto.screen.menus.form import SWITCH, Form, Setting, named
from jotto.screen.menus.menu import Entry
from jotto.screen.menus.rule_form import MODES, RULES, RuleForm
from jotto.screen.text import say

DAYS_BACK = 60
KINDS = {"match": "take turns", "race": "race", "manual": "secrets on paper"}
ABOUT_KINDS = (
    "Take turns to make and break a code, or race to break each other's. "
    "With secrets on paper, the codemaker types the feedback."
)


def starting(form: Form, label: str, begin: Callable[[Lobby], Session], about: str) -> Entry:
    return Entry(label, partial(form.shell.start, begin), about=about)


def attribute(form: Form, name: str, label: str, choices: Mapping[Any, str], about: str) -> Setting:
    return Setting(label, getattr(form, name), choices, partial(setattr, form, name), about)


class WordFileForm(RuleForm):
    def afterwards(self) -> list[Entry]:
        ask = partial(Ask, "The path of a word file or a pack", self._use_file)
        about = "Play from a list of your own: text, CSV, JSON, a workbook or a pack."
        entry = Entry("Use a word file…", lambda: self.shell.open(ask()), about=about)
        return [entry] if self.mode is Mode.WORD else []

    async def _use_file(self, path: str) -> None:
        self.change("dictionary", path.strip("\"'") or None)
        await self.load()


class NewGame(WordFileForm):
    name_shown = "new game"

    def actions(self) -> list[Entry]:
        return [starting(self, "Start", lambda x: x.play(self.setup(x)), "Play by these rules.")]

    def afterwards(self) -> list[Entry]:
        about = "From now on, jotto starts with this mode and these rules."
        return [*super().afterwards(), Entry("Keep as my usual game", self._keep, about=about)]

    async def _keep(self) -> None:
        def keep(lobby: Lobby) -> Lobby:
            self.setup(lobby)  # Rules that cannot be played must not be kept.
            for name, value in vars(self.options).items():
                if value != getattr(lobby.settings.options[self.mode], name):
                    lobby = lobby.with_setting(name, value, self.mode)
            return lobby.with_setting("mode", self.mode)

        self.shell.lobby = await self.shell.work(partial(keep, self.shell.lobby))
        self.notice = say("Kept.", "good")


class Puzzles(RuleForm):
    name_shown = "puzzles"
    left_out = ("limit", "strict", "guess_repeats", "any_word")
    grade = Grade.EASY

    def actions(self) -> list[Entry]:
        def daily(lobby: Lobby) -> Session:
            return lobby.daily_puzzle(self.mode, self.options, self.grade, lobby.today())

        about = "The rows are given, and only one secret fits them."
        return [
            starting(self, "New puzzle", lambda x: x.puzzle(self.setup(x), self.grade), about),
            starting(self, "Today's puzzle", daily, "The same for everyone today."),
        ]

    def settings(self) -> list[Setting]:
        about = "Easy takes a row at a time, medium rows together, and hard a supposition."
        return [attribute(self, "grade", "Grade", named(*Grade), about), *super().settings()]


class EarlierDailies(Form):
    name_shown = "earlier dailies"
    mode, ago = Mode.WORD, 1

    def actions(self) -> list[Entry]:
        def begin(lobby: Lobby) -> Session:
            return lobby.daily(self.mode, Options(), lobby.today() - timedelta(self.ago))

        return [starting(self, "Start", begin, "A day that is made up keeps your streak.")]

    def settings(self) -> list[Setting]:
        today = self.shell.lobby.today()
        days = {ago: f"{today - timedelta(ago):%a %d %b}" for ago in range(DAYS_BACK, 0, -1)}
        return [
            attribute(self, "ago", "Day", days, ""),
            attribute(self, "mode", "Mode", named(*Mode), MODES),
        ]


class Study(WordFileForm):
    name_shown = "study a word list"
    left_out = tuple(set(RULES) - {"dictionary", "level", "limit"})
    clues = False

    def actions(self) -> list[Entry]:
        def begin(restart: bool, lobby: Lobby) -> Session:
            return lobby.study(self.options, clues=self.clues, restart=restart)

        about = "One game after another through a list, from where you left it."
        return [
            starting(self, "Study", partial(begin, False), about),
            starting(self, "Start the list again", partial(begin, True), "With no word found yet."),
        ]

    def settings(self) -> list[Setting]:
        self.mode, about = Mode.WORD, "Show each word's meaning from the start."
        return [*self.rules(), attribute(self, "clues", "Clues", SWITCH, about)]


class Solve(RuleForm):
    name_shown = "have jotto solve"
    left_out = ("limit",)

    def actions(self) -> list[Entry]:
        about = "Think of a code and score jotto's guesses, or bring rows from another game."
        return [starting(self, "Start", lambda x: x.solve(self.setup(x), []), about)]


class MatchForm(RuleForm):
    def __init__(self, you: str, skill: Skill | None) -> None:
        """`skill` is None against a friend."""
        super().__init__()
        self.name_shown = "play the computer" if skill else "play a friend"
        self.you, self.rival, self.skill = you, COMPUTER if skill else "Friend", skill
        self.kind, self.rounds = "match", 2

    def actions(self) -> list[Entry]:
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

    def settings(self) -> list[Setting]:
        rounds = attribute(
            self, "rounds", "Rounds", named(2, 4, 6, 8, 10), "Half are yours to break."
        )
        skill = attribute(self, "skill", "Skill", named(*Skill), "How well the computer plays.")
        names = [
            attribute(self, "you", "First player", {}, "Guesses first."),
            attribute(self, "rival", "Second player", {}, ""),
        ]
        kind = attribute(self, "kind", "Play", KINDS, ABOUT_KINDS)
        own = [*([skill] if self.skill else names), kind, *[rounds] * (self.kind != "race")]
        return [*own, *super().settings()]


class Challenge(RuleForm):
    name_shown = "send a challenge"

    def actions(self) -> list[Entry]:
        ask = partial(Ask, "Your secret (it stays hidden)", self._confirm, hidden=True)
        about = "You get a code that holds the secret and the rules, to send to a friend."
        return [Entry("Choose the secret…", lambda: self.shell.open(ask()), about=about)]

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
        copy = Entry("Copy it", partial(sharing.copy_out, self, line), key="c")
        await self.shell.open(Dialog(f"Send this to a friend: {line}", [copy]))
