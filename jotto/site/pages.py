"""The menus that only the site has, or that the terminal lays out in a way of its own."""

from functools import partial
from pathlib import Path

from jotto.engine import InputError
from jotto.overview import Overview
from jotto.play.challenge import Reply
from jotto.play.events import Briefing
from jotto.records import PAUSED, Origin, Summary
from jotto.scene import statistics
from jotto.scene.home import History, look_back
from jotto.scene.look import look_of
from jotto.scene.menus import Download, Item, Menu, MenuPage, Option, Player, Question, Step
from jotto.scene.review import reply_blocks
from jotto.scene.sections import Section, Trend
from jotto.scene.values import Ink, Line, prose
from jotto.site.keeping import AT_RISK, note_a_backup
from jotto.store import transfer
from jotto.teach.progress import weakest

ABOUT_BACKUPS = (
    "A backup is one file with all your games. It opens here, in another browser, and in the "
    "terminal version of jotto. Opening one adds its games to yours, and removes nothing."
)


class SiteStatistics(MenuPage):
    title = "statistics"
    address = "statistics"

    def __init__(self, player: Player) -> None:
        super().__init__(player)
        self._unrated = Overview(self.lobby).unrated()

    def load(self) -> None:
        self._career = Overview(self.lobby).figures()

    @property
    def has_work_left(self) -> bool:
        return bool(self._unrated)

    def work_on(self) -> None:
        Overview(self.lobby).rate([self._unrated.pop(0)])

    def menu(self) -> Menu:
        notice = " ".join(self._career.complaints)
        return super().menu().replace(status=statistics.set_aside(self._career), notice=notice)

    def above(self) -> list[Section]:
        """Return the overview, the calendar, and a section for each set of rules."""
        glance = self._career.glance
        facts = statistics.overview_facts(glance)
        if not facts.pairs:
            return [Section("", tuple(prose(statistics.NOTHING_YET)))]
        calendar = statistics.calendar(glance.calendar, self.lobby.today())
        sections = [Section("Overview", (facts,)), Section("Calendar", (calendar,))]
        for index, figures in enumerate(glance.by_rules):
            blocks = tuple(statistics.by_rules(figures))
            sections.append(Section(figures.setup.title, blocks, is_folded=index > 0))
        if len(glance.accuracy) > 1:
            sections.append(Section("Accuracy, game by game", (Trend(tuple(glance.accuracy)),)))
        if self._career.friends:
            sections.append(Section("Head to head", (statistics.friends(self._career),)))
        return sections

    def groups(self) -> list[list[Option]]:
        overview = Overview(self.lobby)
        options = [self.opening("History", History, "Every game, with its review.")]
        if found := weakest(self._career.glance):
            options.append(Option(Item("Take that lesson"), partial(self.lobby.learn, found[0])))
        if self._career.glance.played:
            afresh = Item("Start afresh", question=statistics.AFRESH)
            options.append(Option(afresh, overview.start_afresh))
        if self._career.set_aside:
            count_all = partial(overview.start_afresh, afresh=False)
            options.append(Option(Item("Count every game again"), count_all))
        return [options]


class SiteReply(MenuPage):
    """How a friend played a challenge."""

    title = "reply"

    def __init__(self, player: Player, reply: Reply) -> None:
        super().__init__(player)
        self._reply = reply

    def above(self) -> list[Section]:
        look = look_of(Briefing.of(self._reply.game.setup))
        return [Section("", tuple(reply_blocks(self._reply, self.lobby.venue)), look=look)]

    def groups(self) -> list[list[Option]]:
        game = self._reply.game
        options = []
        if self._reply.kept and game.turns:
            review = Item("Review", about="See it turn by turn.", busy="Reviewing…")
            options.append(Option(review, partial(look_back, self.player, Summary.of(game))))
        if game.origin is Origin.FRIEND and not game.player:
            name = Item("Say whose it is", about="To keep score between you.")
            options.append(Option(name, partial(Question, "Your friend's name", self._name)))
        return [options]

    def _name(self, name: str) -> Step:
        return Overview(self.lobby).open_reply(self._reply.code, name)


class BackupPage(MenuPage):
    title = "backup"
    address = "backup"

    def above(self) -> list[Section]:
        return [Section("", (*prose(AT_RISK), *prose(ABOUT_BACKUPS)))]

    def groups(self) -> list[list[Option]]:
        download = Item("Download a backup", is_main=True)
        restore = Item("Open a backup…", about="Or any history export.", file_kinds=".json")
        table = Item("Download a spreadsheet", about="A row for each game, as CSV.")
        return [
            [Option(download, partial(backup, self.player))],
            [Option(restore, self._restore), Option(table, self._table)],
        ]

    def _restore(self, path: str) -> Step:
        try:
            records = transfer.read_history(Path(path).read_bytes())
        except InputError as error:
            raise InputError(f"Nothing was imported: {error}.") from None
        with self.lobby.storage.open(write=True) as archive:
            arrivals = transfer.merge(archive, records, me=self.lobby.signature())
        return Line(transfer.arrivals_sentence(arrivals), Ink.GOOD)

    def _table(self) -> Step:
        with self.lobby.storage.open() as archive:
            table = transfer.write_table(archive.everything())
        return Download(f"jotto-{self.lobby.today()}.csv", "text/csv", table)


def backup(player: Player) -> Download:
    """Return the history export, which is the terminal's."""
    lobby = player.lobby
    with lobby.storage.open() as archive:
        records = archive.everything()
    note_a_backup(lobby.library.home, sum(1 for each in records if each.outcome != PAUSED))
    name = f"jotto-{lobby.today()}.json"
    return Download(name, "application/json", transfer.write_history(records))
