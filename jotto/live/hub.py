"""Passes players' messages to the referee, and tells each player what is theirs to know."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Literal, NamedTuple

from jotto import __version__
from jotto.engine import InputError, Reason
from jotto.live.claims import Claims
from jotto.live.connection import Connection
from jotto.live.hosted_game import Delivery, RejectedError, Rejection
from jotto.live.protocol import (
    LINES_A_SECOND,
    LINES_AT_ONCE,
    SPOKEN,
    VERSION,
    Allowance,
    Hello,
    TypedLine,
    Welcome,
    read_from_player,
)
from jotto.live.referee import MOVED, REMOVED, Referee, Seat, TakenError
from jotto.live.room import Room
from jotto.live.views import Screen, Views
from jotto.play import events as e
from jotto.play.events import Message, Update, split_command
from jotto.scene.values import CONTINUE
from jotto.ui.json_lines import Json
from jotto.ui.rooms import LEADERS, SMALL_ROOM

TICK = 0.1
SECONDS_PER_PLAYER = 0.01
"""Between one round of progress reports and the next, so a large room gets them less often."""
BETWEEN_REPORTS = 0.002
CLOCK_NOTED_EVERY = 3
ASKED = "If the seat is yours, wait: the host is being asked. If not, choose another name."
ASKED_BACK = "The host is being asked to let you back."
REFUSED = "The host has said no."
NONSENSE = "The host cannot understand that message. Upgrade jotto on both machines, or reload."


SeatChange = Literal["removed", "released", "restored", "claimed"]
"""A seat is claimed when somebody asks for one that is taken, or was removed."""


class SeatNews(NamedTuple):
    what: SeatChange
    name: str
    shown: str

    @property
    def sentence(self) -> str:
        name = self.shown
        return {
            "removed": f"{name} has been removed. To let them back, type :release {name}",
            "released": f"The next to join as {name} takes that seat, with its rows and points.",
            "restored": f"{name} is back, with their points.",
            "claimed": f"Somebody wants {name}'s seat. If it is {name}, type :release {name}",
        }[self.what]


class Begun(NamedTuple):
    gathered: e.Gathered
    clue: Sequence[e.Event]


class Switched(NamedTuple):
    what: Literal["paused", "locked"]
    on: bool


News = e.Joined | SeatNews | Begun | Switched | e.RoundEnded | e.Warned
"""For the host's own screen."""


class Hub:
    """Stands between the players' connections and the referee."""

    def __init__(self, referee: Referee, tell: Callable[[News], None], host_key: str = "") -> None:
        """Begin with no connections.

        Whoever gives the `host_key` as a name takes the host's seat.
        """
        self.referee = referee
        self._game = referee.game
        self._tell = tell
        self._host_key = host_key
        self._views = Views(self._game)
        self._connections: dict[str, Connection] = {}
        self._seats: dict[Connection, Seat] = {}
        self._allowances = defaultdict[str, Allowance](
            lambda: Allowance(LINES_AT_ONCE, LINES_A_SECOND)
        )
        self._told: dict[Connection, e.Gathered] = {}
        self.claims = Claims()
        self._gone: set[str] = set()
        """Those who have left on purpose."""
        self.gathered = self._game.gathered()
        """As of a moment ago, for a screen on another thread."""

    def receive(self, connection: Connection, text: str) -> None:
        """Act on a message from a player. One that is out of place ends the connection."""
        try:
            match read_from_player(text), self._seats.get(connection):
                case Hello() as hello, None:
                    self._greet(connection, hello)
                case TypedLine() as line, Seat() as seat:
                    self._play(connection, seat, line)
                case _:
                    raise RejectedError(Rejection.VERSION, NONSENSE)
        except RejectedError as error:
            connection.reject(error)
            self.drop(connection)

    def drop(self, connection: Connection, *, on_purpose: bool = False) -> None:
        """Forget a connection. Its seat is kept."""
        self._told.pop(connection, None)
        if seat := self._seats.pop(connection, None):
            del self._connections[seat.name]
            self._game.leave(seat.name, on_purpose=on_purpose)
            if on_purpose or (connection.protocol == 1 and self._game.phase is e.Phase.OVER):
                self._gone.add(seat.name)

    def has_seen_the_end(self, name: str) -> bool:
        """Say whether a player has had the result.

        A sleeping phone can seem connected, so from version 2 a player leaves to show it.
        """
        connection = self._connections.get(name)
        return connection.protocol == 1 if connection else name in self._gone

    def begin_round(self) -> None:
        deliveries = self.referee.begin_round()
        self.gathered = self._game.gathered()
        self._post(self._with_the_room(delivery) for delivery in deliveries)
        self._tell(Begun(self.gathered, self.referee.room.clue))

    def end_round(self, *, last: bool = False) -> None:
        self.referee.end_round(last=last)
        self._announce(self.referee.room.ending)
        assert self.referee.room.last_round
        self._tell(self.referee.room.last_round)

    def pause(self) -> None:
        self.referee.pause()
        self._announce()
        self._tell(Switched("paused", self.gathered.paused))

    def lock(self) -> None:
        self.referee.lock()
        self.gathered = self._game.gathered()
        self._tell(Switched("locked", self.gathered.locked))

    def remove(self, name: str) -> None:
        seat = self.referee.remove(name)
        self._turn_out(seat.name, RejectedError(Rejection.REMOVED, REMOVED))
        self._announce()
        self._tell_of("removed", seat)
        self.end_round_if_due()

    def release(self, name: str) -> None:
        """Let the next who gives this name take its seat. This also takes back a removal."""
        seat = self.referee.release(name)
        self.claims.settle(seat.name)
        self._tell_of("released", seat)
        if self.referee.give_back_rounds(seat):
            if connection := self._connections.get(seat.name):
                connection.close()  # It comes straight back, and is told of its rounds.
            self._announce()
            self._tell_of("restored", seat)

    def refuse(self, name: str) -> None:
        """Turn down whoever is asking for a seat."""
        self.claims.refuse(self.referee.named(name).name)

    def _tell_of(self, what: SeatChange, seat: Seat) -> None:
        self._tell(SeatNews(what, seat.name, self._game.shown(seat.name)))

    def _announce(self, events_of: Callable[[str], list[e.Event]] = lambda _: []) -> None:
        """Tell everyone how the room stands, and then the standings if a round has ended."""
        room = self.referee.room
        self.gathered = room.gathered()
        names = tuple(self._connections)
        for name in names:
            to, update = self._with_the_room(room.tell(name, *events_of(name)))
            # With no prompt, a player would stop listening and miss the standings.
            prompt = update.prompt or e.Prompt(e.Wanted.NOTHING)
            self._post([Delivery(to, update._replace(prompt=prompt))])
        if names and room.last_round:
            # Between rounds every player's update is the same, so it is made once and sent to all.
            standings = room.tell(names[0], room.last_round).update
            self._post([Delivery(names, standings)])

    def close(self, farewell: str | None) -> None:
        """End every connection.

        Without a farewell, players take it for a dropped link and try to return.
        """
        for connection in list(self._seats):
            if farewell:
                connection.reject(RejectedError(Rejection.CLOSED, farewell))
            connection.close()

    async def keep_time(self) -> None:
        """Run for ever, ending each round when it is due and noting the clock in the log."""
        noted = time.monotonic()
        while True:
            was_due = self._is_due  # The last answers are read before the long standings come.
            await asyncio.sleep(TICK)
            if was_due:
                self.end_round_if_due()
            self.gathered = self._game.gathered()
            is_running = self.gathered.seconds and not self.gathered.paused
            if is_running and time.monotonic() - noted > CLOCK_NOTED_EVERY:
                self.referee.note_the_clock()
                noted = time.monotonic()
            self.referee.save()

    async def report_progress(self) -> None:
        """Run for ever, telling each player now and then how the others are getting on."""
        while True:
            await asyncio.sleep(TICK + SECONDS_PER_PLAYER * len(self._connections))
            for name, connection in list(self._connections.items()):
                is_ready = connection in self._seats and not connection.behind
                if is_ready and self._has_news(connection, name):
                    self._post([self._with_the_room(self._game.tell(name))])
                    await asyncio.sleep(BETWEEN_REPORTS)  # Guesses go first.

    def _greet(self, connection: Connection, hello: Hello) -> None:
        """Seat a player who has said hello, and bring them up to date."""
        if hello.client not in SPOKEN:
            raise RejectedError(Rejection.VERSION, NONSENSE)
        if hello.protocol not in SPOKEN[hello.client]:
            raise RejectedError(
                Rejection.VERSION,
                f"The host runs jotto {__version__}, which speaks another protocol than yours. "
                "Install the same version on both machines, or join in a browser.",
            )
        connection.protocol = hello.protocol
        seat, deliveries = self._seat_or_claim(hello)
        if hello.protocol == VERSION:
            connection.screen = Screen(self._views, seat.name, hello.seen)
            connection.wants_events = hello.events
        self._charge(seat)
        replaced = "This seat has been opened in another window."
        self._turn_out(seat.name, RejectedError(Rejection.REPLACED, replaced))
        self._connections[seat.name] = connection
        self._seats[connection] = seat
        self._gone.discard(seat.name)
        self._game.arrive(seat.name)
        self.gathered = self._game.gathered()
        connection.send(Welcome(seat.token, seat.name, seat.last))
        missed = [] if hello.since is None else self._game.missed(seat.name, hello.since)
        is_asked = self._is_the_host(seat) and self.claims.seats
        claimed = [e.Noted(e.Notice.SEAT_CLAIMED)] if is_asked else []
        opening = self._game.tell(seat.name, *missed, *self._game.recap(seat.name), *claimed)
        self._answer(connection, self._with_the_room(opening).update, reset=True)
        self._post(map(self._with_the_room, deliveries))

    def _is_the_host(self, seat: Seat) -> bool:
        """Say whether a seat is that of the player who hosts a match."""
        return bool(self._host_key) and seat is self.referee.seats[0]

    def _seat_or_claim(self, hello: Hello) -> tuple[Seat, list[Delivery]]:
        """Find a player's seat. If only the host can give it, ask them."""
        removed = [seat for seat in self.referee.every_seat if seat.removed]
        try:
            seat, deliveries = self._seat_for(hello)
        except TakenError as taken:
            is_only_looking = taken.reason is Rejection.REMOVED and not hello.asks
            if is_only_looking:
                raise
            raise self._claim(taken, hello.offer or "") from None
        self.claims.withdraw(hello.offer or "")
        if seat in removed:  # Their points count again.
            self._announce()
            self._tell_of("restored", seat)
        return seat, deliveries

    def _claim(self, taken: TakenError, device: str) -> RejectedError:
        """Ask the host about a seat, and return what the player is told meanwhile."""
        name = taken.seat.name
        if self._is_the_host(taken.seat):
            return RejectedError(taken.reason, f"{taken} Choose another name.")
        is_new = name not in self.claims.seats
        if not self.claims.add(name, device):
            return RejectedError(taken.reason, f"{taken} {REFUSED}")
        if is_new:
            self._tell_of("claimed", taken.seat)
        if is_new and self._host_key:  # The host of a match is looking at its board.
            host = self.referee.seats[0].name
            self._post([self._game.tell(host, e.Noted(e.Notice.SEAT_CLAIMED))])
        waiting = ASKED if taken.reason is Rejection.NAME else ASKED_BACK
        return RejectedError(taken.reason, f"{taken} {waiting}", asked=True)

    def _seat_for(self, hello: Hello) -> tuple[Seat, list[Delivery]]:
        match hello:
            case Hello(name=str(name)) if self._host_key and name == self._host_key:
                return self.referee.seats[0], []
            case Hello(seat=str(token)):
                return self.referee.seat(token), []
            case Hello(offer=str(token)) if self.referee.knows(token):
                return self.referee.seat(token), []
            case Hello(name=str(name)):
                return self._join(name, hello.offer)
        raise RejectedError(Rejection.NAME, "Give a name to join.")

    def _join(self, name: str, token: str | None) -> tuple[Seat, list[Delivery]]:
        seat, deliveries = self.referee.join(name, token)
        self.claims.settle(seat.name)
        self._turn_out(seat.name, RejectedError(Rejection.MOVED, MOVED))
        self._tell(e.Joined(seat.name, late=self._game.shown(seat.name) != seat.name))
        return seat, deliveries

    def _play(self, connection: Connection, seat: Seat, line: TypedLine) -> None:
        """Act on a player's line.

        A few commands are the hub's own, and the rest go to the referee.
        """
        self._charge(seat)
        self.end_round_if_due()  # A guess that comes after the bell does not count.
        command, argument = split_command(line.text) if line.text.lstrip()[:1] == ":" else ("", "")
        stage = connection.screen.stage if connection.screen else None
        if command == ":quit":
            farewell = self._game.tell(seat.name).update._replace(prompt=None)
            self._answer(connection, farewell, ack=line.id)
            connection.close()
            self.drop(connection, on_purpose=True)
        elif command == CONTINUE and stage:
            stage.carry_on()
            self._answer(connection, self._game.tell(seat.name).update, ack=line.id)
        elif command in (":release", ":refuse") and self._is_the_host(seat):
            answer = self._game.tell(seat.name, self._answer_a_claim(command, argument))
            self._answer(connection, answer.update, ack=line.id)
        else:
            if stage and stage.pause and line.text.strip():  # A player who types has read enough.
                stage.catch_up()
            answer, *others = self.referee.play(seat, line.id, line.text, line.stage)
            self._answer(connection, answer.update, ack=line.id)
            self._post(others)

    def _answer_a_claim(self, command: str, name: str) -> e.Event:
        """Do what the host of a match has decided about the guest's seat."""
        guest = name or self.referee.seats[-1].name
        try:
            if command == ":refuse":
                self.refuse(guest)
                return e.Noted(e.Notice.SEAT_KEPT)
            self.claims.settle(self.referee.release(guest).name)
        except InputError as error:
            return e.Refused(f"{command} {name}", Reason.COMMAND, str(error))
        return e.Noted(e.Notice.SEAT_RELEASED)

    def _charge(self, seat: Seat) -> None:
        """Count a line against a seat's allowance, and turn the player out if that is spent."""
        if not self._allowances[seat.token].take():
            message = f"That is over {LINES_A_SECOND} lines a second. Slow down, and rejoin."
            raise RejectedError(Rejection.RATE, message)

    def end_round_if_due(self) -> None:
        if self._is_due:
            self.end_round()

    @property
    def _is_due(self) -> bool:
        return isinstance(self._game, Room) and self._game.due

    def _turn_out(self, name: str, error: RejectedError) -> None:
        if connection := self._connections.get(name):
            connection.reject(error)
            self.drop(connection)

    def _as_seen_by(self, name: str) -> e.Gathered:
        """Return the room as one player sees it.

        A large one shows only the leaders and the player.
        """
        places = self.gathered.places
        shown = self._game.shown(name)
        if len(places) > SMALL_ROOM:
            places = (*places[:LEADERS], *(each for each in places[LEADERS:] if each.name == shown))
        if shown != name:
            places = tuple(x.replace(name=name) if x.name == shown else x for x in places)
        return self.gathered.replace(places=places)

    def _has_news(self, connection: Connection, name: str) -> bool:
        """Say whether the room has changed for a player.

        They count the clock down for themselves.
        """
        return self._as_seen_by(name).replace(seconds=None) != self._told.get(connection)

    def _with_the_room(self, delivery: Delivery) -> Delivery:
        """Put the state of the room at the front of a delivery to one player."""
        (name,), update = delivery
        gathered = self._as_seen_by(name)
        if connection := self._connections.get(name):
            self._told[connection] = gathered.replace(seconds=None)
        return Delivery((name,), update._replace(messages=(Message(gathered), *update.messages)))

    def _answer(
        self, connection: Connection, update: Update, *, ack: int | None = None, reset: bool = False
    ) -> None:
        view = _with_the_scene(self._view(update, connection.wants_events), connection, update)
        connection.send_view(view, self._game.stage, ack=ack, reset=reset)

    def _view(self, update: Update, wants_events: bool) -> Json:
        return self._views.view(update if wants_events else update._replace(messages=()))

    def _post(self, deliveries: Iterable[Delivery]) -> None:
        """Send deliveries to those of their players who are connected."""
        for names, update in deliveries:
            connections = list(filter(None, map(self._connections.get, names)))
            kinds = {connection.wants_events for connection in connections}
            views = {wants_events: self._view(update, wants_events) for wants_events in kinds}
            for connection in connections:
                view = views[connection.wants_events]
                connection.send_view(_with_the_scene(view, connection, update), self._game.stage)


def _with_the_scene(view: Json, connection: Connection, update: Update) -> Json:
    return view | {"scene": connection.screen.changes(update)} if connection.screen else view
