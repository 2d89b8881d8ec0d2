"""Passes players' messages to the referee, and tells each player what is theirs to know."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable
from typing import NamedTuple

import msgspec

from jotto import __version__, formats
from jotto.live.hosted_game import Delivery, RejectedError, Rejection
from jotto.live.page_view import PageView
from jotto.live.protocol import (
    LINES_A_SECOND,
    LINES_AT_ONCE,
    VERSIONS,
    Allowance,
    Hello,
    Rejected,
    TypedLine,
    Updated,
    Welcome,
    encode_update,
    read_from_player,
)
from jotto.live.referee import REMOVED, Referee, Seat
from jotto.live.room import Room
from jotto.play import events as e
from jotto.play.events import Message, Update, split_command

MOST_UNREAD = 200
"""Messages that may wait for one player, who is then dropped and catches up on returning."""


class Connection:
    def __init__(self) -> None:
        self.client = ""
        self._unread: asyncio.Queue[str | None] = asyncio.Queue()
        self.closing = asyncio.Event()

    @property
    def behind(self) -> bool:
        return self._unread.qsize() > 1

    def send(self, message: Welcome | Rejected) -> None:
        self._queue(formats.dump(message))

    def send_view(self, view: str, *, ack: int | None = None, reset: bool = False) -> None:
        """The view is JSON already, since many players may be sent the same."""
        self._queue(msgspec.json.encode(Updated(ack, reset, msgspec.Raw(view))).decode())

    def reject(self, error: RejectedError) -> None:
        self.send(Rejected(error.reason, str(error)))
        self.close()

    def close(self) -> None:
        self._unread.put_nowait(None)
        self.closing.set()

    async def deliver(self, write: Callable[[str], Awaitable[None]]) -> None:
        """Until all that was sent before the close has been written."""
        while text := await self._unread.get():
            await write(text)

    def _queue(self, text: str) -> None:
        if self._unread.qsize() >= MOST_UNREAD:
            self.close()
        if not self.closing.is_set():
            self._unread.put_nowait(text)


SMALL_ROOM, LEADERS = 40, 10
TICK = 0.1
SECONDS_PER_PLAYER = 0.01
"""Between one round of progress reports and the next, so a large room gets them less often."""
CLOCK_NOTED_EVERY = 3
NONSENSE = "The host cannot understand that message. Upgrade jotto on both machines, or reload."


class Removed(NamedTuple):
    name: str


class Begun(NamedTuple):
    gathered: e.Gathered


News = e.Joined | Removed | Begun | e.RoundEnded | e.Warned
"""For the host's own screen."""


class Hub:
    def __init__(self, referee: Referee, tell: Callable[[News], None], host_key: str = "") -> None:
        """Whoever gives the `host_key` as a name takes the first seat, which is the host's."""
        self.referee, self._game, self._tell = referee, referee.game, tell
        self._host_key = host_key
        self._views: dict[str, Callable[[Update], object]] = {
            "jotto": encode_update,
            "page": PageView(self._game.briefing).view,
        }
        self._connections: dict[str, Connection] = {}
        self._seats: dict[Connection, Seat] = {}
        self._allowances = defaultdict[str, Allowance](
            lambda: Allowance(LINES_AT_ONCE, LINES_A_SECOND)
        )
        self._told: dict[Connection, e.Gathered] = {}
        self.gathered = self._game.gathered()
        """As of a moment ago, for a screen on another thread."""

    def receive(self, connection: Connection, text: str) -> None:
        try:
            match read_from_player(text), self._seats.get(connection):
                case Hello() as hello, None:
                    self._greet(connection, hello)
                case TypedLine(id_, line), Seat() as seat:
                    self._play(connection, seat, id_, line)
                case _:
                    raise RejectedError(Rejection.VERSION, NONSENSE)
        except RejectedError as error:
            connection.reject(error)
            self.drop(connection)

    def drop(self, connection: Connection, *, on_purpose: bool = False) -> None:
        self._told.pop(connection, None)
        if seat := self._seats.pop(connection, None):
            del self._connections[seat.name]
            self._game.leave(seat.name, on_purpose=on_purpose)

    def begin_round(self) -> None:
        deliveries = self.referee.begin_round()
        self.gathered = self._game.gathered()
        self._post(self._with_the_room(delivery) for delivery in deliveries)
        self._tell(Begun(self.gathered))

    def end_round(self, *, last: bool = False) -> None:
        deliveries, room = self.referee.end_round(last=last), self.referee.room
        self.gathered = room.gathered()
        # A player stops listening at the first update without a prompt, so that one comes last.
        waiting = e.Prompt(e.Wanted.NOTHING)
        ends = {delivery.to: delivery for delivery in deliveries[:-1]}
        for name in self._connections:
            delivery = self._with_the_room(ends.get((name,)) or room.tell(name))
            self._post([delivery._replace(update=delivery.update._replace(prompt=waiting))])
        self._post(deliveries[-1:])
        assert room.last_round
        self._tell(room.last_round)

    def remove(self, name: str) -> None:
        seat = self.referee.remove(name)
        self._turn_out(seat.name, RejectedError(Rejection.REMOVED, REMOVED))
        self._tell(Removed(seat.name))
        self.end_round_if_due()

    def close(self, farewell: str | None) -> None:
        """Without a farewell, players take it for a dropped link and try to return."""
        for connection in list(self._seats):
            if farewell:
                connection.reject(RejectedError(Rejection.CLOSED, farewell))
            connection.close()

    async def keep_time(self) -> None:
        noted = time.monotonic()
        while True:
            await asyncio.sleep(TICK)
            self.end_round_if_due()
            self.gathered = self._game.gathered()
            if self.gathered.seconds and time.monotonic() - noted > CLOCK_NOTED_EVERY:
                self.referee.note_the_clock(self.gathered.seconds)
                noted = time.monotonic()
            self.referee.save()

    async def report_progress(self) -> None:
        """However many guesses were played meanwhile, each player gets one report of them."""
        while True:
            await asyncio.sleep(TICK + SECONDS_PER_PLAYER * len(self._connections))
            for name, connection in list(self._connections.items()):
                if (
                    connection in self._seats
                    and not connection.behind
                    and self._has_news(connection, name)
                ):
                    self._post([self._with_the_room(self._game.tell(name))])
                    await asyncio.sleep(0)  # Guesses go first.

    def _greet(self, connection: Connection, hello: Hello) -> None:
        if hello.client not in VERSIONS:
            raise RejectedError(Rejection.VERSION, NONSENSE)
        if hello.protocol != VERSIONS[hello.client]:
            raise RejectedError(
                Rejection.VERSION,
                f"The host runs jotto {__version__}, which speaks another protocol than yours. "
                "Install the same version on both machines, or join in a browser.",
            )
        connection.client = hello.client
        seat, deliveries = self._seat_for(hello)
        self._charge(seat)
        replaced = "This seat has been opened in another window."
        self._turn_out(seat.name, RejectedError(Rejection.REPLACED, replaced))
        self._connections[seat.name], self._seats[connection] = connection, seat
        self._game.arrive(seat.name)
        self.gathered = self._game.gathered()
        connection.send(Welcome(seat.token, seat.name, seat.last))
        opening = self._with_the_room(self._game.tell(seat.name, *self._game.recap(seat.name)))
        connection.send_view(self._view(connection, opening.update), reset=True)
        self._post(map(self._with_the_room, deliveries))

    def _seat_for(self, hello: Hello) -> tuple[Seat, list[Delivery]]:
        match hello:
            case Hello(name=str(name)) if self._host_key and name == self._host_key:
                return self.referee.seats[0], []
            case Hello(seat=str(token)):
                return self.referee.seat(token), []
            case Hello(name=str(name)):
                seat, deliveries = self.referee.join(name)
                self._tell(e.Joined(seat.name))
                return seat, deliveries
        raise RejectedError(Rejection.NAME, "Give a name to join.")

    def _play(self, connection: Connection, seat: Seat, id_: int, line: str) -> None:
        self._charge(seat)
        self.end_round_if_due()  # A guess that comes after the bell does not count.
        quits = line.lstrip().startswith(":") and split_command(line)[0] == ":quit"
        answer, *others = self.referee.play(seat, id_, "" if quits else line)
        if quits:
            connection.send_view(
                self._view(connection, answer.update._replace(prompt=None)), ack=id_
            )
            connection.close()
            self.drop(connection, on_purpose=True)
        else:
            connection.send_view(self._view(connection, answer.update), ack=id_)
        self._post(others)

    def _charge(self, seat: Seat) -> None:
        if not self._allowances[seat.token].take():
            message = f"That is over {LINES_A_SECOND} lines a second. Slow down, and rejoin."
            raise RejectedError(Rejection.RATE, message)

    def end_round_if_due(self) -> None:
        if isinstance(self._game, Room) and self._game.due:
            self.end_round()

    def _turn_out(self, name: str, error: RejectedError) -> None:
        if connection := self._connections.get(name):
            connection.reject(error)
            self.drop(connection)

    def _as_seen_by(self, name: str) -> e.Gathered:
        places = self.gathered.places
        if len(places) > SMALL_ROOM:
            places = (*places[:LEADERS], *(each for each in places[LEADERS:] if each.name == name))
        return self.gathered.replace(places=places)

    def _has_news(self, connection: Connection, name: str) -> bool:
        """Players count the clock down for themselves."""
        return self._as_seen_by(name).replace(seconds=None) != self._told.get(connection)

    def _with_the_room(self, delivery: Delivery) -> Delivery:
        """A delivery to one player, with how the room stands before all else."""
        (name,), update = delivery
        gathered = self._as_seen_by(name)
        if connection := self._connections.get(name):
            self._told[connection] = gathered.replace(seconds=None)
        return Delivery((name,), update._replace(messages=(Message(gathered), *update.messages)))

    def _post(self, deliveries: Iterable[Delivery]) -> None:
        for names, update in deliveries:
            views: dict[str, str] = {}
            for connection in filter(None, map(self._connections.get, names)):
                if connection.client not in views:
                    views[connection.client] = self._view(connection, update)
                connection.send_view(views[connection.client])

    def _view(self, connection: Connection, update: Update) -> str:
        return formats.dump(self._views[connection.client](update))
