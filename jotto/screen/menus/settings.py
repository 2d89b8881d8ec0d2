"""The player's settings. Each change is stored at once."""

from functools import partial

from jotto.engine import Skill
from jotto.modes import Mode
from jotto.screen.menus.form import SWITCH, Form, Setting, named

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

    def settings(self) -> list[Setting]:
        stored = self.shell.lobby.settings
        return [
            Setting(label, getattr(stored, key), choices, partial(self._store, key), about)
            for key, (label, choices, about) in SETTINGS.items()
        ]

    async def _store(self, key: str, value: object) -> None:
        change = partial(self.shell.lobby.with_setting, key, None if value == "" else value)
        self.shell.lobby = await self.shell.work(change)
