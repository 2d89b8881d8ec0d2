"""The page from which a game on another machine is joined."""

from functools import partial

from jotto.engine import InputError
from jotto.play.events import Update
from jotto.play.session import Remote
from jotto.screen.menus.form import Form, Setting
from jotto.screen.menus.menu import Entry
from jotto.screen.menus.starts import attribute
from jotto.screen.remote.screen import RemoteBoard
from jotto.screen.text import say


class JoinForm(Form):
    name_shown = "join a game"
    width = 46

    def __init__(self, you: str) -> None:
        super().__init__()
        self.address, self.you = "", you

    def settings(self) -> list[Setting]:
        return [
            attribute(self, "address", "Address", {}, "As the host's screen shows it."),
            attribute(self, "you", "Your name", {}, "What the other players see."),
        ]

    def afterwards(self) -> list[Entry]:
        return [Entry("Join", self._join, about="Take a seat, or return to yours.")]

    async def _join(self) -> None:
        if not (self.address and self.you):
            raise InputError("Give the address and your name first.")
        self.notice = say("Calling the host.", "quiet")
        self.shell.redraw()
        session, opening = await self.shell.work_apart(partial(self._call, self.address, self.you))
        moving = self.shell.lobby.settings.motion
        await self.shell.lay_table(RemoteBoard(session, opening, moving=moving))

    def _call(self, address: str, name: str) -> tuple[Remote, Update]:
        assert self.shell.join, "the home screen offers this page only then"
        session = self.shell.join(address, name)
        return session, session.open()
