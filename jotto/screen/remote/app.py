"""The full screen, opened straight onto a game that is refereed elsewhere."""

from jotto.lobby import Lobby
from jotto.play.session import Remote
from jotto.screen.app import FullScreen, run_app
from jotto.screen.remote.screen import RemoteBoard


class RemoteScreen(FullScreen):
    def __init__(self, lobby: Lobby, session: Remote) -> None:
        super().__init__(lobby, None)
        self._joined = session, session.open()

    def first_board(self) -> RemoteBoard:
        return RemoteBoard(*self._joined, moving=self.lobby.settings.motion)


def run_remotely(lobby: Lobby, session: Remote) -> None:
    run_app(RemoteScreen(lobby, session))
