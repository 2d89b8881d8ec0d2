"""The site's home menu: the terminal's, with a backup and a way to paste a link."""

from functools import partial

from jotto.overview import Overview
from jotto.records import PAUSED, Origin, Summary
from jotto.scene.home import Home
from jotto.scene.menus import Item, Option, Question, Step, detailed
from jotto.scene.values import Ink
from jotto.site.addresses import TEACH, WORDS, address_in, step_for
from jotto.site.keeping import is_a_backup_due
from jotto.site.pages import BackupPage
from jotto.site.tables import SiteTable
from jotto.words.registry import kept_lists


class SiteHome(Home):
    _homework: tuple[Option, ...] = ()

    def unfinished(self) -> list[Summary]:
        """Return the unfinished games. A studied word is taken up with its list."""
        return [game for game in super().unfinished() if game.origin != Origin.STUDY]

    def load_lists(self) -> None:
        self._homework = ()
        if kept_lists(self.lobby.library.home):
            from jotto.site.homework.studying import Homework, options_of

            self._homework = tuple(option for _, option in options_of(Homework.all(self.player)))

    def groups(self) -> list[list[Option]]:
        """Return the terminal's groups. What waits to be played comes first, and stands out."""
        groups = [group for group in super().groups() if group]
        first = groups[0][0]
        if first.item.ink not in (Ink.GOOD, Ink.ALERT):
            groups[0][0] = detailed(first, is_main=True)
        return groups

    def to_continue(self) -> list[Option]:
        due = [option for option in self._homework if option.item.ink is Ink.WARM]
        options = super().to_continue()
        table = self.player.table
        if isinstance(table, SiteTable) and table.origin is Origin.STUDY:
            options = [option for option in options if option.item.label != "Continue"]
        return [*due, *options]

    def study(self) -> Option:
        count = f"{len(self._homework):,}" if self._homework else ""
        lists = Item("Word lists", count, about="Study a list, and hand it in.")
        return Option(lists, partial(step_for, self.player, WORDS))

    def other_ways(self) -> list[Option]:
        # On iOS, a link opens in Safari, which does not share the home-screen app's storage.
        teach = Item("Set homework", about="For teachers: your words, as a link.", busy="Opening…")
        paste = Item("Open a link", about="Paste a challenge, a reply or a word list.")
        return [
            *super().other_ways(),
            Option(teach, partial(step_for, self.player, TEACH)),
            Option(paste, partial(Question, "Paste the link", self._open)),
        ]

    def to_look_at(self) -> list[Option]:
        backup = self.opening("Backup", BackupPage, "Keep your games safe, or move them.")
        return [*super().to_look_at(), backup]

    def is_a_backup_due(self) -> bool:
        finished = [game for game in Overview(self.lobby).history() if game.outcome != PAUSED]
        return is_a_backup_due(self.lobby.library.home, len(finished))

    def _open(self, pasted: str) -> Step:
        return step_for(self.player, address_in(pasted))
