"""The site's home menu: the terminal's, with a backup and a way to paste a link."""

from functools import partial

from jotto.overview import Overview
from jotto.records import PAUSED
from jotto.scene.home import Home
from jotto.scene.menus import Item, Option, Question, Step, detailed
from jotto.scene.values import Ink
from jotto.site.addresses import address_in, step_for
from jotto.site.keeping import is_a_backup_due
from jotto.site.pages import BackupPage


class SiteHome(Home):
    def groups(self) -> list[list[Option]]:
        """Return the terminal's groups. What waits to be played comes first, and stands out."""
        groups = [group for group in super().groups() if group]
        first = groups[0][0]
        if first.item.ink is not Ink.GOOD and first.item.ink is not Ink.ALERT:
            groups[0][0] = detailed(first, is_main=True)
        return groups

    def other_ways(self) -> list[Option]:
        # On iOS, a link opens in Safari, which does not share the home-screen app's storage.
        paste = Item("Open a link", about="Paste a challenge, a reply or a word list.")
        return [
            *super().other_ways(),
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
