"""A match whose players sit at different machines, and so are each told their own side of it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from jotto.engine import Outcome, Reason
from jotto.live.hosted_game import (
    ALWAYS,
    Delivery,
    HostedGame,
    RejectedError,
    Rejection,
    public_briefing,
)
from jotto.live.rounds import Rounds
from jotto.modes import Setup
from jotto.play import events as e
from jotto.play.events import MAX_LINE, Message, Update
from jotto.play.library import Library
from jotto.play.match import MatchActivity, deal, standing
from jotto.play.session import Autosave, Session
from jotto.records import GameRecord, MatchRecord
from jotto.ui import rooms

FOR_THE_HOST = {
    ":release": "let your rival take their seat on another device",
    ":refuse": "turn down a request for your rival's seat",
}
FULL = "This match has both of its players. If you are one of them, give the name that you had."


class Duel(HostedGame):
    """A hosted match.

    It begins when its second player is seated, and the first makes the first code.
    """

    def __init__(self, id_: str, rounds: Rounds, library: Library) -> None:
        super().__init__(public_briefing(rounds.setup(), library), rounds, library)
        self._id = id_
        self._setup = rounds.setup()
        self._names: tuple[str, ...] = ()
        self._session: Session | None = None

    @property
    def record(self) -> MatchRecord | None:
        record = self._session and self._session.activity.saveable
        return record if isinstance(record, MatchRecord) else None

    @property
    def phase(self) -> e.Phase:
        if not self._session:
            return e.Phase.GATHERING
        return e.Phase.PLAYING if self._session.prompt else e.Phase.OVER

    @property
    def stage(self) -> int:
        """The count of rounds and secrets so far.

        A secret counts so that one which is sent twice is never played as a guess.
        """
        return _stage(self.record.games if self.record else ())

    def guide(self, setup: Setup) -> list[str]:
        assert self.match
        return rooms.match_guide(setup, self.match)

    def admit(self, name: str) -> list[Delivery]:
        """Seat a player. Seating the second begins the match."""
        if self._session:
            raise RejectedError(Rejection.FULL, FULL)
        if not self._names:
            self._names = (name,)
            return []
        self._names += (name,)
        record = MatchRecord(id=self._id, setup=self._setup, match=self.terms.match(self._names))
        activity = MatchActivity(deal(record), self.library)
        self._session = Session(activity, Autosave(None), self.library)
        return [self.tell(self._names[0], *self.recap(self._names[0]))]

    def play(self, name: str, line: str) -> list[Delivery]:
        if not (self._session and self._session.prompt):
            cause = "The match is over." if self._session else "The other player has not joined."
            return [self.tell(name, e.Refused(line[:MAX_LINE], Reason.TURN, cause))]
        before = self._session.prompt
        update = self._session.send(line, name)
        deliveries = [self.tell(name, *self._seen(update, name))]
        for other in set(self._names) - {name}:
            events = self._seen(update, other)
            if events or update.prompt != before:
                deliveries.append(self.tell(other, *events))
        return deliveries

    def progress(self, name: str) -> object:
        return self.record

    def gathered(self) -> e.Gathered:
        places = tuple(map(self._place, self._names))
        record = self.record
        return e.Gathered(
            self.briefing,
            self.phase,
            standing(record).number if record else 0,
            0,
            places,
            present=len(self.present),
            done=sum(place.finished for place in places),
            seated=len(places),
        )

    def recap(self, name: str) -> list[e.Event]:
        return self._seen(self._session.open(), name) if self._session else []

    def missed(self, name: str, since: int) -> list[e.Event]:
        record = self.record
        if not record or record.match.race or len(record.games) < 2:
            return []
        earlier = replace(record, games=record.games[:-1])
        if since > _stage(earlier.games):
            return []
        messages = (Message.after(x, name) for x in MatchActivity(earlier, self.library).opening())
        return list(self._for_a_guest(messages, name))

    def prompt(self, name: str) -> e.Prompt | None:
        if not self._session:
            return e.Prompt(e.Wanted.NOTHING)
        prompt = self._session.prompt
        if not prompt or prompt.player == name:
            return prompt
        return e.Prompt(e.Wanted.NOTHING, prompt.row, prompt.player)

    def commands(self, name: str) -> Mapping[str, str]:
        if not (self._session and (prompt := self._session.prompt)):
            return ALWAYS
        own = {
            each.usage: each.purpose
            for each in self._session.activity.commands
            if (prompt.player if each.player is None else each.player) in ("", name)
        }
        return own | (FOR_THE_HOST if name == self.terms.host else {}) | ALWAYS

    def _seen(self, update: Update, name: str) -> list[e.Event]:
        return list(self._for_a_guest(update.seen_by(name).messages, name))

    def _for_a_guest(self, messages: Iterable[Message], name: str) -> Iterable[e.Event]:
        """Yield events without what a player at another machine must not see or cannot use."""
        for event, _ in messages:
            match event:
                case e.Started():
                    yield event.replace(briefing=self.briefing)
                case e.Refused():
                    yield event.replace(to_allow=())  # Only the host's dictionary counts.
                case e.Helped():
                    yield e.Helped(self.commands(name))
                case _:
                    yield event

    def _place(self, name: str) -> e.Contestant:
        """Return how a player stands, by their points and the last round that they broke."""
        record = self.record
        place = e.Contestant(
            name, guesses=0, solved=False, finished=False, points=0, present=name in self.present
        )
        if not record:
            return place
        place = place.replace(points=standing(record).points[name])
        games = [game for game in record.games if game.breaker == name]
        if not games:
            return place
        latest = games[-1]
        is_solved = latest.game.outcome is Outcome.SOLVED
        return place.replace(
            guesses=latest.guesses, solved=is_solved, finished=latest.round.finished
        )


def _stage(games: Sequence[GameRecord]) -> int:
    return len(games) + sum(game.secret is not None for game in games)
