"""A room: everyone breaks the same secret at their own pace, each in a game of their own."""

import math
import random
import time
from bisect import bisect_right
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, Self

from jotto.engine import Outcome, Pool, Reason, RefusedError, Rules, RulesError
from jotto.engine.match import MAX_ROUNDS
from jotto.english import counted
from jotto.files import cell, csv_file
from jotto.live.hosted_game import ALWAYS, Delivery, HostedGame, RejectedError, Rejection
from jotto.modes import Setup
from jotto.play import events as e
from jotto.play.events import MAX_LINE, Briefing, split_command
from jotto.play.game import GameActivity
from jotto.play.library import Library
from jotto.play.session import Autosave, Command, Move, Session
from jotto.records import GameRecord
from jotto.store.transfer import turns_cell


@dataclass(frozen=True)
class RoomGame(GameActivity):
    briefing: Briefing = field(kw_only=True)

    @property
    def solved(self) -> bool:
        return self.game.outcome is Outcome.SOLVED

    @cached_property
    def prompt(self) -> e.Prompt | None:
        """Each line asks for it ten times, and a whole class may send one at once."""
        return super().prompt

    @property
    def commands(self) -> list[Command[Self]]:
        return [
            command._replace(purpose="give up this round") if command.name == ":giveup" else command
            for command in super().commands
        ]

    def _aids(self) -> list[Command[Self]]:
        return []

    def opening(self, unfinished: tuple[str, ...] = ()) -> list[e.Event]:
        breaks = self.library.breaks(self.setup, self.record.secret)
        started = e.Started(self.record.id, self.briefing, self.record.turns, breaks=breaks)
        return [started, *(self._notes() if self.prompt else [])]

    def closing(self) -> list[e.Event]:
        """While others play on, a player is told nothing that could be passed to them."""
        if not self.solved:
            return [e.Noted(e.Notice.SECRET_WAITS)]
        record = self.record
        return [e.Ended(record.id, Outcome.SOLVED, record.turns, record.guesses, record.secret)]

    def revelation(self) -> list[e.Event]:
        """The end of the game, once the round is over for everyone."""
        return super().closing()

    def stopped(self) -> Self:
        return self._with(stopped=True) if self.prompt else self

    def answer(self, line: str) -> Move[Self]:
        try:
            return super().answer(line)
        except RefusedError as refusal:
            if refusal.reason is not Reason.NOT_A_WORD:
                raise
            # Without near spellings, which in a short list would name the secret.
            return Move(self, [e.Refused(line, refusal.reason, refusal.message)])


HEADER = "round", "name", "solved", "guesses", "points", "total", "outcome", "secret", "rows"
OUT_OF_TIME = "out-of-time"


class Result(NamedTuple):
    round: int
    record: GameRecord
    points: int


def award(games: Mapping[str, GameRecord]) -> dict[str, int]:
    """A point for solving it, and one for each player who needed more guesses or failed."""
    solved = {name: game.guesses for name, game in games.items() if _solved(game)}
    counts = sorted(solved.values())
    return {
        name: 1 + len(games) - bisect_right(counts, solved[name]) if name in solved else 0
        for name in games
    }


def results_table(results: Mapping[str, Iterable[Result]]) -> bytes:
    """A row for each player in each round, the best of a round first."""
    rows = []
    for name, own in results.items():
        total = 0
        for result in own:
            total += result.points
            rows.append(((result.round, -result.points), _row(name, result, total)))
    return csv_file(HEADER, (row for _, row in sorted(rows, key=lambda x: x[0])))


def _solved(record: GameRecord) -> bool:
    return record.game.outcome is Outcome.SOLVED


def _row(name: str, result: Result, total: int) -> list[object]:
    record = result.record
    return [
        result.round,
        cell(name),
        "yes" if _solved(record) else "no",
        record.guesses,
        result.points,
        total,
        record.game.outcome or OUT_OF_TIME,
        cell(record.secret or ""),
        turns_cell(record),
    ]


MOST_PLAYERS = 250
MOST_MINUTES = 600
SECONDS_AWAITED = 120
WAITS = {
    e.Phase.GATHERING: "The host has not started yet.",
    e.Phase.PLAYING: "You have finished this round. Wait for the others.",
    e.Phase.BETWEEN: "The host has not started the next round yet.",
    e.Phase.OVER: "The last round is over.",
}


@dataclass
class Player:
    session: Session | None = None
    """Of the latest round."""
    results: list[Result] = field(default_factory=list)
    finish: int = 0
    """How many had finished the round when this player did."""

    @property
    def game(self) -> RoomGame | None:
        game = self.session and self.session.activity
        return game if isinstance(game, RoomGame) else None


class Room(HostedGame):
    def __init__(
        self,
        setup: Setup,
        library: Library,
        secrets: Sequence[str],
        *,
        pool: Pool = Pool.LISTED,
        seconds: float | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        super().__init__(setup, library)
        self._secrets, self._pool, self._seconds, self._clock = secrets, pool, seconds, clock
        self._players: dict[str, Player] = {}
        self._phase, self._deadline, self._finishes = e.Phase.GATHERING, 0.0, 0
        self._awaited: set[str] = set()
        self._expected: dict[str, float] = {}
        """Until when each player who is away is waited for."""
        self._commands: Mapping[str, str] = {}
        """The same for all who are guessing."""
        self.round = 0
        self.last_round: e.RoundEnded | None = None

    @property
    def phase(self) -> e.Phase:
        return self._phase

    @property
    def seconds_left(self) -> float | None:
        if self._seconds is None or self._phase is not e.Phase.PLAYING:
            return None
        return max(0.0, self._deadline - self._clock())

    @property
    def due(self) -> bool:
        """Whether the round should end: its time is up, or there is nobody to wait for."""
        now = self._clock()
        waiting = any(self._expected.get(name, math.inf) > now for name in self._awaited)
        settled = self._finishes > 0 and not waiting
        return self._phase is e.Phase.PLAYING and (settled or self.seconds_left == 0)

    def set_clock(self, seconds: float) -> None:
        self._deadline = self._clock() + seconds

    def admit(self, name: str) -> list[Delivery]:
        if self._phase is e.Phase.OVER:
            raise RejectedError(Rejection.CLOSED, "This room has played its last round.")
        if len(self._players) >= MOST_PLAYERS:
            raise RejectedError(Rejection.FULL, f"The room is full: it seats {MOST_PLAYERS}.")
        self._players[name] = Player()
        self.leave(name)  # Until they arrive, which after a resumed host may be never.
        if self._phase is e.Phase.PLAYING:
            self._deal(name)
        return []

    def remove(self, name: str) -> None:
        del self._players[name]
        self._awaited.discard(name)
        self.present.discard(name)
        if ended := self.last_round:
            places = tuple(place for place in ended.places if place.name != name)
            self.last_round = ended.replace(places=places)

    def arrive(self, name: str) -> None:
        super().arrive(name)
        self._expected.pop(name, None)

    def leave(self, name: str, *, on_purpose: bool = False) -> None:
        super().leave(name)
        self._expected[name] = self._clock() + (0 if on_purpose else SECONDS_AWAITED)

    def excuse_the_absent(self) -> None:
        self._expected = dict.fromkeys(self._players.keys() - self.present, -math.inf)

    def begin_round(self) -> list[Delivery]:
        self.round += 1
        self._phase, self._finishes, self.last_round = e.Phase.PLAYING, 0, None
        self.library.gloss(self.setup, self._secrets[self.round - 1])  # While nobody is waiting.
        self.set_clock(self._seconds or 0)
        return [self.tell(name, *self._deal(name).opening()) for name in self._players]

    def end_round(self, *, last: bool = False) -> list[Delivery]:
        games = {name: game.stopped() for name, p in self._players.items() if (game := p.game)}
        points = award({name: game.record for name, game in games.items()})
        for name, game in games.items():
            self._players[name].session = self._session(game)
            self._players[name].results.append(Result(self.round, game.record, points[name]))
        self._phase, self._awaited = e.Phase.BETWEEN, set()
        deliveries = [
            self.tell(n, *game.revelation()) for n, game in games.items() if not game.solved
        ]
        if last:
            self._secrets = self._secrets[: self.round]
        if self.round == len(self._secrets):
            self._phase = e.Phase.OVER
        secret = self._secrets[self.round - 1]
        gloss = self.library.gloss(self.setup, secret)
        self.last_round = e.RoundEnded(
            self.round, len(self._secrets), self._places(), secret, gloss
        )
        if names := tuple(self._players):  # It is long and the same for all, so it is made once.
            deliveries.append(self.tell(names[0], self.last_round)._replace(to=names))
        return deliveries

    def play(self, name: str, line: str) -> list[Delivery]:
        player = self._players[name]
        if not (player.session and name in self._awaited):
            return [self.tell(name, *self._while_waiting(line))]
        events = player.session.send(line).events
        if events and isinstance(events[0], e.Helped):
            events = [e.Helped(self.commands(name))]
        if not player.session.prompt:
            self._awaited.discard(name)
            player.finish = self._finishes = self._finishes + 1
        return [self.tell(name, *events)]

    def progress(self, name: str) -> object:
        return self._players[name].game

    def gathered(self) -> e.Gathered:
        places = self._places()
        return e.Gathered(
            self.briefing,
            self._phase,
            self.round,
            len(self._secrets),
            places,
            self.seconds_left,
            present=len(self.present),
            done=sum(place.finished for place in places),
            seated=len(places),
        )

    def recap(self, name: str) -> list[e.Event]:
        game, ended = self._players[name].game, [self.last_round] if self.last_round else []
        if not game:
            return [*ended]
        if ended:
            return [*game.opening(), *game.revelation(), *ended]
        return game.opening() + ([] if game.prompt else game.closing())

    def prompt(self, name: str) -> e.Prompt | None:
        if self._phase is e.Phase.OVER:
            return None
        game = self._players[name].game
        return (game and game.prompt) or e.Prompt(e.Wanted.NOTHING)

    def commands(self, name: str) -> Mapping[str, str]:
        if name not in self._awaited:
            return ALWAYS
        if not self._commands and (game := self._players[name].game):
            self._commands = {each.usage: each.purpose for each in game.commands} | ALWAYS
        return self._commands

    def results(self) -> bytes:
        return results_table({name: player.results for name, player in self._players.items()})

    def _deal(self, name: str) -> RoomGame:
        secret = self._secrets[self.round - 1]
        record = GameRecord(setup=self.setup, secret=secret, pool=self._pool)
        game = RoomGame(record, self.library, briefing=self.briefing)
        self._players[name].session, self._players[name].finish = self._session(game), 0
        self._awaited.add(name)
        return game

    def _session(self, game: RoomGame) -> Session:
        return Session(game, Autosave(None), self.library)

    def _while_waiting(self, line: str) -> list[e.Event]:
        if line.lstrip().startswith(":") and split_command(line)[0] == ":help":
            return [e.Helped(ALWAYS)]
        return [e.Refused(line[:MAX_LINE], Reason.TURN, WAITS[self._phase])] if line.strip() else []

    def _places(self) -> tuple[e.Contestant, ...]:
        """Solvers by their guesses and then their speed, and the rest as they were seated."""

        def rank(place: e.Contestant) -> tuple[int, ...]:
            return (0, place.guesses, self._players[place.name].finish) if place.solved else (1,)

        return tuple(sorted(map(self._place, self._players), key=rank))

    def _place(self, name: str) -> e.Contestant:
        game, results = self._players[name].game, self._players[name].results
        return e.Contestant(
            name,
            guesses=game.record.guesses if game else 0,
            solved=bool(game and game.solved),
            finished=bool(game) and name not in self._awaited,
            points=sum(result.points for result in results),
            present=name in self.present,
        )


def draw_secrets(rules: Rules, rounds: int, chosen: Sequence[str] = ()) -> tuple[str, ...]:
    """The chosen ones first. None that is drawn comes twice."""
    if not 1 <= rounds <= MAX_ROUNDS:
        raise RulesError(f"A room has 1 to {MAX_ROUNDS} rounds, not {rounds}.")
    if len(chosen) > rounds:
        raise RulesError(f"There are {len(chosen)} secrets for {counted(rounds, 'round')}.")
    secrets = list(map(rules.read_secret, chosen))
    if len(secrets) < rounds > rules.secret_count:
        raise RulesError(
            f"These rules have {counted(rules.secret_count, 'secret')}, which is too few for "
            f"{rounds} rounds. Give fewer --rounds."
        )
    if words := rules.vocabulary:
        others = [word for word in words.secrets if word not in secrets]
        secrets += random.SystemRandom().sample(others, rounds - len(secrets))
    while len(secrets) < rounds:
        secrets += {rules.draw()}.difference(secrets)
    return tuple(secrets)
