"""The home menu, from which everything can be reached, and the short lists behind it."""

from functools import partial

from jotto.engine import JottoError, Outcome
from jotto.english import counted
from jotto.modes import Options
from jotto.overview import Daily, DueList, LessonStatus, Overview
from jotto.records import FINISHED, PAUSED, Origin, Summary, local
from jotto.scene import forms
from jotto.scene.menus import (
    Elsewhere,
    Item,
    Menu,
    MenuPage,
    Option,
    Player,
    Question,
    Step,
    detailed,
)
from jotto.scene.table import LocalTable, Reviews
from jotto.scene.values import Ink

AT_A_TIME = 100


class Home(MenuPage):
    title = "home"
    address = "home"

    def __init__(self, player: Player) -> None:
        super().__init__(player)
        self._unfinished: list[Summary] = []
        self._dailies: list[Daily] = []
        self._lessons: list[LessonStatus] = []
        self._due: list[DueList] = []
        self._trouble = ""

    def load(self) -> None:
        overview = Overview(self.lobby)
        self._trouble = ""
        try:
            self._lessons = overview.lessons()
            self._dailies = overview.dailies()
            self._unfinished = self.unfinished()
            self.load_lists()
        except JottoError as error:  # Games can be played even if the history cannot be read.
            self._trouble = str(error)

    def unfinished(self) -> list[Summary]:
        return Overview(self.lobby).unfinished()

    def load_lists(self) -> None:
        self._due = Overview(self.lobby).due()

    def menu(self) -> Menu:
        today = self.lobby.today()
        date = f"{today:%A} {today.day} {today:%B}"
        return super().menu().replace(status=date, notice=self._trouble)

    def groups(self) -> list[list[Option]]:
        return [self.to_continue(), self._first(), self.other_ways(), self.to_look_at()]

    def to_continue(self) -> list[Option]:
        """Return the options that go back to an unfinished game."""
        table = self.player.table
        others = self._unfinished
        options = []
        if table and not table.scene.is_over:
            item = Item("Continue", table.scene.title, key="c", about="Back to the board.")
            options.append(Option(item, lambda: Elsewhere.BOARD))
            playing = table.game_id if isinstance(table, LocalTable) else ""
            others = [game for game in others if not playing.startswith(game.id)]
        elif others:
            latest, *others = others
            about = f"{counted(latest.guesses, 'guess')} so far."
            item = Item("Continue", latest.setup.title, key="c", about=about)
            options.append(Option(item, partial(self.lobby.resume, latest.id)))
        if others:
            page = partial(Games, title="unfinished games", games=others)
            unfinished = self.opening("Unfinished games", page, "Every game is kept.", "u")
            options.append(detailed(unfinished, detail=f"{len(others):,}"))
        return options

    def _first(self) -> list[Option]:
        """Return what most players come for."""
        usual = [daily for daily in self._dailies if daily.mode is self.lobby.settings.mode]
        lessons = self.opening("Lessons", Lessons, "Learn to reason, one idea at a time.", "l")
        done = sum(lesson.done for lesson in self._lessons)
        return [
            *(detailed(daily_option(self, daily), key="d") for daily in usual),
            self.opening("New game", forms.NewGameForm, "Words, numbers or colours.", "n"),
            self.opening("Puzzles", forms.PuzzleForm, "The rows are given, and one fits.", "p"),
            detailed(lessons, detail=f"{done} of {len(self._lessons)}"),
        ]

    def study(self) -> Option:
        study = self.opening("Study a word list", forms.StudyForm, "Learn a list's words.", "w")
        if self._due:
            study = self.opening(study.item.label, partial(DueLists, due=self._due), key="w")
            words = sum(each.words for each in self._due)
            study = detailed(study, detail=f"{words:,} due", ink=Ink.WARM, about="Today's words.")
        return study

    def other_ways(self) -> list[Option]:
        has_rooms = self.player.host is not None
        about = (
            "The computer, a friend or a whole class." if has_rooms else "The computer or a friend."
        )
        return [
            self.opening("Play with others", Others, about, "f"),
            self.study(),
            self.opening("More dailies", Dailies, "The other modes, and missed days.", "m"),
        ]

    def to_look_at(self) -> list[Option]:
        statistics = Item("Statistics", key="s", about="Your streak, ratings and trend.")
        return [
            Option(statistics, lambda: Elsewhere.STATISTICS),
            self.opening("History", History, "Every game, with its review.", "h"),
            self.opening("Settings", forms.SettingsForm, "Your name, motion and more.", "o"),
        ]


def daily_option(page: MenuPage, daily: Daily) -> Option:
    detail, ink = how_it_stands(daily.game) if daily.game else ("new", Ink.WARM)
    item = Item(f"Daily {daily.mode}", detail, ink, about="The same secret for everyone today.")
    return Option(item, lambda: page.lobby.daily(daily.mode, Options(), page.lobby.today()))


def how_it_stands(game: Summary) -> tuple[str, Ink]:
    """Return a game's outcome in a few words, and the ink for them."""
    if game.outcome == Outcome.SOLVED:
        return f"✓ in {game.guesses}", Ink.GOOD
    if game.outcome == PAUSED:
        return f"… {counted(game.guesses, 'guess')}" if game.guesses else "begun", Ink.WARM
    return ("finished", Ink.QUIET) if game.outcome == FINISHED else ("✗ unsolved", Ink.ALERT)


class Dailies(MenuPage):
    title = "more dailies"
    _dailies: tuple[Daily, ...] = ()

    def load(self) -> None:
        self._dailies = tuple(Overview(self.lobby).dailies())

    def groups(self) -> list[list[Option]]:
        earlier = self.opening("Earlier dailies", forms.DailyForm, "Make up a missed day.")
        return [[daily_option(self, daily) for daily in self._dailies], [earlier]]


class DueLists(MenuPage):
    title = "study"

    def __init__(self, player: Player, due: list[DueList]) -> None:
        super().__init__(player)
        self._due = due

    def groups(self) -> list[list[Option]]:
        return [list(map(self._option, self._due)), [self.opening("Any list…", forms.StudyForm)]]

    def _option(self, due: DueList) -> Option:
        study = partial(self.lobby.study, due.options, clues=due.clues, due=True)
        return Option(Item(due.name, f"{due.words:,} due", Ink.WARM), study)


class Lessons(MenuPage):
    title = "lessons"
    address = "lessons"
    _lessons: tuple[LessonStatus, ...] = ()

    def load(self) -> None:
        self._lessons = tuple(Overview(self.lobby).lessons())

    def menu(self) -> Menu:
        undone = (index for index, lesson in enumerate(self._lessons) if not lesson.done)
        return super().menu().replace(start=next(undone, 0))

    def groups(self) -> list[list[Option]]:
        return [[self._option(*numbered) for numbered in enumerate(self._lessons, 1)]]

    def _option(self, number: int, lesson: LessonStatus) -> Option:
        item = Item(f"{number:>2}. {lesson.title}", "✓" if lesson.done else "", Ink.GOOD)
        return Option(item, partial(self.lobby.learn, lesson.name))


class Others(MenuPage):
    title = "play with others"

    def groups(self) -> list[list[Option]]:
        computer = partial(forms.MatchForm, against_the_computer=True)
        friend = partial(forms.MatchForm, against_the_computer=False)
        here = [
            self.opening("Play the computer", computer, "A match or a race."),
            self.opening("Play a friend here", friend, "A match or a race, with unseen secrets."),
            self.opening("Have jotto solve", forms.SolveForm, "It breaks a code that you score."),
        ]
        take = Item("Take a challenge", about="Play the code or link that a friend has sent.")
        reply = Item("Open a reply", about="See how a friend played your challenge.")
        open_reply = Overview(self.lobby).open_reply
        by_code = [
            self.opening("Send a challenge", forms.ChallengeForm, "Choose a secret for a friend."),
            Option(take, partial(Question, "Type or paste the code", self.lobby.challenge)),
            Option(reply, partial(Question, "Type or paste the reply code", open_reply)),
        ]
        return [here, by_code, self._across_machines()]

    def _across_machines(self) -> list[Option]:
        options = []
        if join := self.player.join:
            options.append(self.opening("Join a game", join, "One that another machine hosts."))
        if host := self.player.host:
            options.append(self.opening("Host a room", host, "For a class or a party."))
        return options


class Games(MenuPage):
    """Games to resume or to review."""

    def __init__(self, player: Player, title: str, games: list[Summary]) -> None:
        super().__init__(player)
        self.title = title
        self._games = games
        self._shown = AT_A_TIME

    def menu(self) -> Menu:
        notice = "" if self._games else "No game has been played yet."
        return super().menu().replace(status=counted(len(self._games), "game"), notice=notice)

    def groups(self) -> list[list[Option]]:
        options = list(map(self._option, self._games[: self._shown]))
        if len(self._games) > self._shown:
            options.append(Option(Item("Older games…"), self._show_older))
        return [options]

    def _option(self, game: Summary) -> Option:
        kind = "" if game.origin == Origin.RANDOM else f"{game.origin}: "
        label = f"{game.day or local(game.started):%d %b}  {kind}{game.setup.title}"
        item = Item(label, *how_it_stands(game))
        if game.outcome == PAUSED:
            return Option(item, partial(self.lobby.resume, game.id))
        return Option(item.replace(busy="Reviewing…"), partial(look_back, self.player, game))

    def _show_older(self) -> None:
        self._shown += AT_A_TIME


class History(Games):
    address = "history"

    def __init__(self, player: Player) -> None:
        super().__init__(player, "history", [])

    def load(self) -> None:
        games = Overview(self.lobby).history()
        self._games = [game for game in games if game.guesses or game.outcome != PAUSED]


def look_back(player: Player, game: Summary) -> Step:
    """Open a finished game. A puzzle has no moves to judge, so it comes back with its solution."""
    if game.setup.grade:
        return player.lobby.look_back(game.id)
    reviews = Overview(player.lobby).reviews(game.id)
    return Reviews(reviews, reviews[0])
