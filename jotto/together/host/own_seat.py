"""The seat from which the host of a match plays, through its own server."""

from jotto.play import events as e
from jotto.play.update import Message, Update
from jotto.together.address import read_address
from jotto.together.client import RemoteSession
from jotto.together.host.hosting import Hosting
from jotto.together.host.network import from_here


class OwnSeat(RemoteSession):
    """The server's news comes among the game's events, so that only the view writes to a screen."""

    def __init__(self, hosting: Hosting, *, confirm: bool) -> None:
        address = read_address(hosting.url_at(from_here(hosting.plan.bind)))
        super().__init__(address, hosting.host_key, None, confirm=confirm)
        self._server_news = hosting.news
        self._warnings: list[Message] = []
        self._last_prompt = self.prompt

    def _update(self) -> Update:
        update = super()._update()
        news = [self._server_news.get() for _ in range(self._server_news.qsize())]
        joined = [Message(each) for each in news if isinstance(each, e.Joined)]
        self._warnings += [Message(each) for each in news if isinstance(each, e.Warned)]
        messages = [*joined, *update.messages]
        earlier, self._last_prompt = self._last_prompt, update.prompt
        # A move clears the board's remarks, so a warning waits to follow the one that caused it.
        if update.prompt != earlier or not all(isinstance(x, e.Gathered) for x in update.events):
            messages += self._warnings
            self._warnings = []
        return update._replace(messages=tuple(messages))
