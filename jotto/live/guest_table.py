"""A guest's side on the full screen: the host's scene, with what this machine has to add."""

from collections.abc import Callable

from jotto.live.client import Heard, RemoteSession
from jotto.scene.table import RemoteTable
from jotto.scene.values import Ink, Scene, prose

RESULTS = ("standings", "match-end")


class GuestTable(RemoteTable):
    """The table that the full screen draws for a player in somebody else's game."""

    def __init__(self, session: RemoteSession) -> None:
        """Take a seat. Raises JottoError if there is none to be had."""
        self._session = session
        self._warning = ""
        """The latest word on the link, until the next move."""
        self._serial = 0
        self._last_result: tuple[str, ...] = ()
        self._take(session.open())

    def send(self, line: str) -> Scene:
        return self._take(self._session.send(line))

    def listen(self, wake: Callable[[], object]) -> None:
        self._session.listen(wake)

    def news(self) -> Scene:
        return self._take(self._session.news())

    def leave(self) -> list[str]:
        self._take(self._session.pause())
        return list(self._last_result)

    def _take(self, heard: Heard) -> Scene:
        """Make the scene to show, with any trouble on the link before the host's own words."""
        scene = self._session.scene
        failure = self._session.failure
        if heard.warnings:
            self._warning = heard.warnings[-1]
        elif scene.serial != self._serial:
            self._warning = ""
        self._serial = scene.serial
        for told in heard.events:
            if told.event in RESULTS:
                self._last_result = told.say
        trouble = (
            prose(str(failure), ink=Ink.ALERT) if failure else prose(self._warning, ink=Ink.WARM)
        )
        if scene.ending:
            scene = scene.replace(
                ending=scene.ending.replace(blocks=(*trouble, *scene.ending.blocks))
            )
        self.scene = scene.replace(talk=(*trouble, *scene.talk))
        return self.scene
