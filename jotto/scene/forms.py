"""The pages on which things are set: the rules of each kind of session, and the settings."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import timedelta
from functools import partial
from typing import Any

from jotto.engine import COMPUTER, InputError, Level, Match, Skill
from jotto.english import counted
from jotto.links import LinkKind
from jotto.lobby import Lobby
from jotto.modes import DIGITS, STANDARD, Grade, Mode, Options, Setup
from jotto.overview import NamedDictionary, Overview
from jotto.play.session import Session
from jotto.scene.ending import code_to_send
from jotto.scene.menus import (
    SWITCH,
    Item,
    MenuPage,
    Option,
    Player,
    Question,
    Step,
    attribute,
    detailed,
    named,
    setting,
)
from jotto.scene.values import Ink, Line

MODES = "Word is Jotto, number is Bulls and Cows, and colour is Mastermind."
SYMBOLS = {DIGITS: "0-9", DIGITS[1:]: "1-9", DIGITS[1:7]: "1-6", f"{DIGITS}abcdef": "0-9 a-f"}
LIMITS = {0: "no limit", **named(6, 8, 10, 12, 15, 20, 30)}
RULES = {
    "dictionary": ("Dictionary", "The list that the secret comes from."),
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


class Form(MenuPage):
    """Settings, and what they are for. That comes first, so that Enter alone takes them all."""

    def actions(self) -> list[Option]:
        return []

    def settings(self) -> list[Option]:
        raise NotImplementedError

    def afterwards(self) -> list[Option]:
        return []

    def groups(self) -> list[list[Option]]:
        actions = self.actions()
        if actions:
            actions[0] = detailed(actions[0], is_main=True)
        return [actions, self.settings(), self.afterwards()]


class RuleForm(Form):
    """A form with the rules of a game. The rare ones are folded under "More rules"."""

    in_sight: tuple[str, ...] = ("dictionary", "level", "length", "colours")
    left_out: tuple[str, ...] = ()
    """The rules that have no bearing here."""

    def __init__(self, player: Player) -> None:
        super().__init__(player)
        self.mode = self.lobby.settings.mode
        self._chosen = dict(self.lobby.settings.options)
        self._shelf: list[NamedDictionary] = []

    @property
    def options(self) -> Options:
        return self._chosen[self.mode]

    def setup(self, lobby: Lobby) -> Setup:
        return lobby.library.set_up(self.mode, self.options)

    def load(self) -> None:
        self._shelf = self._shelf or Overview(self.lobby).dictionaries()

    def settings(self) -> list[Option]:
        return [attribute(self, "mode", "Mode", named(*Mode), MODES), *self.rules()]

    def rules(self) -> list[Option]:
        """Return the rules that are in sight, and the way to the others."""
        shown = [self._rule(name) for name in self._rule_names() if name in self.in_sight]
        usual = self._usual_values()
        values = self._values()
        rare = [name for name in self._rule_names() if name not in self.in_sight]
        changed = sum(values.get(name) != usual.get(name) for name in rare)
        detail = counted(changed, "change") if changed else ""
        more = Item("More rules", detail, Ink.WARM, about="Those that most games leave alone.")
        return [*shown, Option(more, partial(MoreRules, self))]

    def rare_rules(self) -> list[Option]:
        return [self._rule(name) for name in self._rule_names() if name not in self.in_sight]

    def set_rule(self, name: str, value: Any) -> None:
        changes = {name: value}
        if name == "dictionary":  # The next may have no words of this length, or none that repeat.
            changes |= {"length": None, "repeats": None}
        self._chosen[self.mode] = replace(self.options, **changes)

    def _rule_names(self) -> list[str]:
        choices = self._choices()
        return [name for name in RULES if name in choices and name not in self.left_out]

    def _rule(self, name: str) -> Option:
        label, about = RULES[name]
        change = partial(self.set_rule, name)
        return setting(label, self._values().get(name), self._choices()[name], change, about)

    @property
    def _shelved(self) -> NamedDictionary | None:
        name = self.options.over(STANDARD[self.mode]).dictionary
        return next((each for each in self._shelf if each.name == name), None)

    def _usual_values(self) -> dict[str, Any]:
        usual = {"blanks": False, "strict": False, **STANDARD[self.mode].given()}
        if shelved := self._shelved:
            usual |= {"repeats": shelved.repeats, "length": shelved.usual_length}
        return usual

    def _values(self) -> dict[str, Any]:
        return self._usual_values() | self.options.given()

    def _choices(self) -> dict[str, Mapping[Any, str]]:
        choices: dict[str, Mapping[Any, str]]
        choices = {"limit": LIMITS, "jots": SWITCH, "strict": SWITCH, "guess_repeats": SWITCH}
        if self.mode is Mode.WORD:
            return choices | self._word_choices()
        choices |= {"length": named(*range(2, 11)), "repeats": SWITCH}
        if self.mode is Mode.NUMBER:
            return choices | {"symbols": SYMBOLS}
        return choices | {"colours": named(*range(2, 11)), "blanks": SWITCH}

    def _word_choices(self) -> dict[str, Mapping[Any, str]]:
        choices: dict[str, Mapping[Any, str]] = {
            "dictionary": named(*(each.name for each in self._shelf)),
            "level": named(*Level),
            "length": {None: "usual"} | named(*range(3, 11)),
            "any_word": SWITCH,
        }
        if shelved := self._shelved:
            choices["length"] = named(*shelved.lengths)
        if shelved and shelved.repeats:
            choices["repeats"] = SWITCH
        return choices


class MoreRules(MenuPage):
    """The rare rules of another form."""

    title = "more rules"

    def __init__(self, form: RuleForm) -> None:
        super().__init__(form.player)
        self._form = form

    def groups(self) -> list[list[Option]]:
        return [self._form.rare_rules()]


class WordFileForm(RuleForm):
    """A form whose words may come from a file."""

    def afterwards(self) -> list[Option]:
        if self.mode is not Mode.WORD or not self.lobby.venue.has_shell:
            return []
        about = "Play from a list of your own: text, CSV, JSON, a workbook or a pack."
        ask = partial(Question, "The path of a word file or a pack", self._use_file)
        return [Option(Item("Use a word file…", about=about), ask)]

    def _use_file(self, path: str) -> None:
        self.set_rule("dictionary", path.strip("\"'") or None)


class NewGameForm(WordFileForm):
    title = "new game"

    def actions(self) -> list[Option]:
        return [self.starting("Start", lambda x: x.play(self.setup(x)), "Play by these rules.")]

    def afterwards(self) -> list[Option]:
        about = "From now on, jotto starts with this mode and these rules."
        keep = Option(Item("Keep as my usual game", about=about), self._keep)
        return [*super().afterwards(), keep]

    def _keep(self) -> Step:
        lobby = self.lobby
        self.setup(lobby)  # Rules that cannot be played must not be kept.
        for name, value in vars(self.options).items():
            if value != getattr(lobby.settings.options[self.mode], name):
                lobby = lobby.with_setting(name, value, self.mode)
        self.player.use(lobby.with_setting("mode", self.mode))
        return Line("Kept.", Ink.GOOD)


class PuzzleForm(RuleForm):
    title = "puzzles"
    address = "puzzles"
    in_sight = ()
    left_out = ("limit", "strict", "guess_repeats", "any_word")
    grade: Grade | None = None

    def actions(self) -> list[Option]:
        def rated(lobby: Lobby) -> Session:
            return lobby.rated_puzzles(lobby.library.set_up(self.mode, Options()))

        def single(lobby: Lobby) -> Session:
            return lobby.puzzle(self.setup(lobby), self.grade)

        def daily(lobby: Lobby) -> Session:
            return lobby.daily_puzzle(self.mode, self.options, self.grade, lobby.today())

        return [
            self.starting("Rated puzzles", rated, "By the usual rules, to suit your rating."),
            self.starting("New puzzle", single, "The rows are given, and only one secret fits."),
            self.starting("Today's puzzle", daily, "The same for everyone today."),
        ]

    def settings(self) -> list[Option]:
        about = "Easy needs one row at a time, medium several at once, and hard a 'what if'."
        grades = {None: "easiest", **named(Grade.MEDIUM, Grade.HARD)}
        return [attribute(self, "grade", "Grade", grades, about), *super().settings()]


DAYS_BACK = 60


class DailyForm(Form):
    title = "earlier dailies"
    mode = Mode.WORD
    days_ago = 1

    def actions(self) -> list[Option]:
        def begin(lobby: Lobby) -> Session:
            return lobby.daily(self.mode, Options(), lobby.today() - timedelta(self.days_ago))

        return [self.starting("Start", begin, "A day that is made up keeps your streak.")]

    def settings(self) -> list[Option]:
        today = self.lobby.today()
        days = {ago: f"{today - timedelta(ago):%a %d %b}" for ago in range(DAYS_BACK, 0, -1)}
        return [
            attribute(self, "days_ago", "Day", days, ""),
            attribute(self, "mode", "Mode", named(*Mode), MODES),
        ]


class StudyForm(WordFileForm):
    title = "study a word list"
    in_sight = ("dictionary",)
    left_out = tuple(set(RULES) - {"dictionary", "level", "limit"})
    clues = False

    def __init__(self, player: Player) -> None:
        super().__init__(player)
        self.mode = Mode.WORD

    def actions(self) -> list[Option]:
        def begin(lobby: Lobby, **how: bool) -> Session:
            return lobby.study(self.options, clues=self.clues, **how)

        due = partial(begin, due=True)
        restart = partial(begin, restart=True)
        return [
            self.starting("Study", begin, "One word after another, from where you left the list."),
            self.starting("Today's words", due, "The words that are due, and some new ones."),
            self.starting("Start the list again", restart, "From the top."),
        ]

    def settings(self) -> list[Option]:
        about = "Show each word's meaning from the start."
        return [attribute(self, "clues", "Clues", SWITCH, about), *self.rules()]


class SolveForm(RuleForm):
    title = "have jotto solve"
    left_out = ("limit",)

    def actions(self) -> list[Option]:
        about = "Think of a code and score jotto's guesses, or bring rows from another game."
        return [self.starting("Start", lambda x: x.solve(self.setup(x), []), about)]


KINDS = {"match": "take turns", "race": "race", "manual": "secrets on paper"}
ABOUT_KINDS = (
    "Take turns to make and break a code, or race to break each other's. "
    "With secrets on paper, the codemaker types the feedback."
)


class MatchForm(RuleForm):
    in_sight = ()
    kind = "match"
    rounds = 2

    def __init__(self, player: Player, *, against_the_computer: bool) -> None:
        super().__init__(player)
        self.title = "play the computer" if against_the_computer else "play a friend"
        self.you = self.lobby.settings.name or "Player"
        self.rival = COMPUTER if against_the_computer else "Friend"
        self.skill = self.lobby.settings.skill
        self._is_against_the_computer = against_the_computer

    def actions(self) -> list[Option]:
        about = "The codemaker gets a point for each guess that the codebreaker needs."
        return [self.starting("Start", self._begin, about)]

    def settings(self) -> list[Option]:
        who = [
            attribute(self, "you", "First player", {}, "Guesses first."),
            attribute(self, "rival", "Second player", {}, ""),
        ]
        if self._is_against_the_computer:
            who = [attribute(self, "skill", "Skill", named(*Skill), "How well it plays.")]
        return [*who, attribute(self, "kind", "Play", KINDS, ABOUT_KINDS), *super().settings()]

    def rare_rules(self) -> list[Option]:
        if self.kind == "race":
            return super().rare_rules()
        about = "Half are yours to break."
        rounds = attribute(self, "rounds", "Rounds", named(2, 4, 6, 8, 10), about)
        return [rounds, *super().rare_rules()]

    def _begin(self, lobby: Lobby) -> Session:
        is_race = self.kind == "race"
        players = (self.you, self.rival) if is_race else (self.rival, self.you)  # You guess first.
        rounds = 2 if is_race else self.rounds
        terms = Match(players, rounds, manual=self.kind == "manual", race=is_race, skill=self.skill)
        return lobby.match(self.setup(lobby), terms)


class ChallengeForm(RuleForm):
    title = "send a challenge"

    def actions(self) -> list[Option]:
        ask = partial(Question, "Your secret (it stays hidden)", self._confirm, is_hidden=True)
        about = "You get a code that holds the secret and the rules, to send to a friend."
        return [Option(Item("Choose the secret…", about=about), ask)]

    def _code(self, secret: str) -> str:
        return Overview(self.lobby).challenge_code(self.setup(self.lobby), secret)

    def _confirm(self, secret: str) -> Step:
        return Question("Once more", partial(self._show, self._code(secret)), is_hidden=True)

    def _show(self, code: str, secret: str) -> Step:
        if self._code(secret) != code:
            raise InputError("The two did not match. Type it again.")
        return code_to_send(LinkKind.CHALLENGE, "Send this to a friend:", code, self.lobby.venue)


SETTINGS = {
    "name": ("Your name", {}, "For matches. Your own rounds count in the statistics."),
    "mode": ("Usual mode", named(*Mode), "What jotto starts with. Its rules are under New game."),
    "skill": ("Computer's skill", named(*Skill), "How well it plays, unless you say otherwise."),
    "assist": ("Assist", SWITCH, "Mark what the rows prove in every game. It counts as a hint."),
    "motion": ("Motion", SWITCH, "Moving tiles, and the computer's rows one by one."),
    "emoji": ("Emoji", SWITCH, "In the result that you share."),
    "plain": ("Plain lines", SWITCH, "From the next start, play without the full screen."),
}


class SettingsForm(Form):
    title = "settings"
    address = "settings"

    def settings(self) -> list[Option]:
        stored = self.lobby.settings
        return [
            setting(label, getattr(stored, key), choices, partial(self._store, key), about)
            for key, (label, choices, about) in SETTINGS.items()
            if key != "plain" or self.lobby.venue.has_shell
        ]

    def _store(self, key: str, value: object) -> None:
        self.player.use(self.lobby.with_setting(key, None if value == "" else value))
