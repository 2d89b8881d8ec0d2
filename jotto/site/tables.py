"""A game as the site has it: with an address, a short heading, and no shell."""

from jotto.links import LinkKind
from jotto.play.events import Wanted
from jotto.records import Origin
from jotto.scene.menus import Step
from jotto.scene.table import LocalTable
from jotto.scene.values import Scene


class SiteTable(LocalTable):
    @property
    def origin(self) -> Origin | None:
        """What kind of game it is. A lesson is none, and nor is a code that jotto breaks."""
        record = self.session.activity.saveable
        return record.origin if record else None

    @property
    def address(self) -> str:
        """What leads back to this game. A reload must not start another."""
        record = self.session.activity.saveable
        if not record:
            return f"{LinkKind.LEARN}/{self.lesson}" if self.lesson else "home"
        is_todays = record.origin is Origin.DAILY and record.games[0].day == self.lobby.today()
        if is_todays and record.setup.is_standard:
            return f"{LinkKind.DAILY}/{record.setup.mode}"
        return f"game/{record.id}"

    @property
    def has_work_left(self) -> bool:
        """Whether a review is to be looked up. After a studied word, it would delay the next."""
        return self.awaits_a_debrief and self.origin is not Origin.STUDY

    def shown(self) -> Scene:
        """Return the scene with a title that fits a phone. The rules move to its status."""
        scene = self.scene
        record = self.session.activity.saveable
        title = scene.title
        rules = []
        if title == scene.look.setup.title:
            title, *rules = title.split(", ")
        title = title.removeprefix("lesson: ")
        status = [scene.round_name, *scene.status, *rules]
        day = record and record.games[0].day
        if day:
            title = f"daily {title}"
            status = [f"{day.day} {day:%B}" if part == f"daily {day}" else part for part in status]
        shown = (part for part in status if part not in ("", "no limit"))
        return scene.replace(title=title[0].upper() + title[1:], status=tuple(shown))

    def step_for(self, action: str) -> Step:
        """Return where an action leads, that has no line of its own."""
        return self.follow(action)

    def play_early(self, guesses: tuple[str, ...], rows_seen: int) -> str:
        """Play the guesses that were entered early, and return one that was not played, if any.

        None is played on a board that is not the one that the player saw.
        """
        entry = self.scene.entry
        if not (entry and entry.wanted is Wanted.GUESS and len(self.scene.side.rows) == rows_seen):
            return guesses[0]
        refused = [guess for guess in guesses if self.send(guess).refusal]
        if not refused:
            return ""
        self.send(refused[0])  # It is refused again, so that the reason is on the screen.
        return refused[0]
