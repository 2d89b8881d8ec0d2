"""A room: everyone breaks the same secret at their own pace, each in a game of their own."""

import math
import time
from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count
from typing import Self, cast

from jotto.engine import InputError, Outcome, Pool, Reason
from jotto.english import quote
from jotto.live import results
from jotto.live.hosted_game import (
    ALWAYS,
    Delivery,
    HostedGame,
    RejectedError,
    Rejection,
    public_briefing,
)
from jotto.live.names import LATECOMER
from jotto.live.results import PlayedRound
from jotto.live.rounds import Rounds
from jotto.modes import Setup
from jotto.play import events as e
from jotto.play.events import MAX_LINE, Briefing, split_command
from jotto.play.library import Library
from jotto.play.session import Autosave, Command, Move, Session
from jotto.play.study.spelling import ListLookup, SpellingGame
from jotto.records import GameRecord, chosen_pool, id_from
from jotto.ui import rooms


@dataclass(frozen=True)
class RoomGame(SpellingGame):
    """One player's game in a round. It has no hints, and keeps the secret until the round ends."""

    briefing: Briefing = field(kw_only=True)
    as_in_study: bool = field(kw_only=True)

    @property
    def solved(self) -> bool:
        return self.game.outcome is Outcome.SOLVED

    @cached_property
    def prompt(self) -> e.Prompt | None:
        """The prompt, cached because each line asks for it ten times."""
        prompt = super().prompt
        return prompt.replace(is_spelling=self.as_in_study) if prompt else None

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
        return [started, *self.shown_clue(), *(self._notes() if self.prompt else [])]

    def closing(self) -> list[e.Event]:
        """Tell a solver of the word. Anyone else must wait, or they could pass it on."""
        if not self.solved:
            return [e.Noted(e.Notice.SECRET_WAITS)]
        record = self.record
        ended = e.Ended(record.id, Outcome.SOLVED, record.turns, record.guesses, record.secret)
        gloss = self.lookup.gloss_of_secret
        return [ended.replace(gloss=gloss, true_form=self.true_form, slips=record.misspelt)]

    def revelation(self) -> list[e.Event]:
        """Return the end of the game, for when the round is over for everyone."""
        return super(RoomGame, self._with(stopped=True) if self.prompt else self).closing()

    def _par(self) -> None:
        return None

    def answer(self, line: str) -> Move[Self]:
        return super().answer(line) if self.as_in_study else self.attempt(line)

    def after(self, line: str, *, as_a_guess: bool = False) -> Move["RoomGame"]:
        """Play a line.

        A good guess does without a session, since a whole class may send one at once.
        """
        if len(line) <= MAX_LINE and not line.lstrip().startswith(":"):
            with suppress(InputError):
                game, events = self.attempt(line) if as_a_guess else self.answer(line)
                return Move(game, events if game.prompt else [*events, *game.closing()])
        session = Session(self, Autosave(None), self.library)
        events = session.send(line).events
        return Move(cast(RoomGame, session.activity), events)


MOST_PLAYERS = 250
SECONDS_AWAITED = 120
PAUSED = "The host has paused the round."
WAITS = {
    e.Phase.GATHERING: "The host has not started yet.",
    e.Phase.PLAYING: "You have finished this round. Wait for the others.",
    e.Phase.BETWEEN: "The host has not started the next round yet.",
    e.Phase.OVER: "The last round is over.",
}


@dataclass
class RoomPlayer:
    """All that one player has played in the room."""

    games: dict[int, RoomGame] = field(default_factory=dict)
    """For each round that they were there for."""
    finishes: dict[int, int] = field(default_factory=dict)
    """For each round, how many had finished it when they did."""

    def take_over(self, earlier: "RoomPlayer") -> None:
        """Take the rounds of an earlier seat, except those that this one has played too."""
        for number, game in earlier.games.items():
            own = self.games.get(number)
            if own and results.was_played(own.record):
                continue
            self.games[number] = game
            if number in earlier.finishes:
                self.finishes[number] = earlier.finishes[number]


class Room(HostedGame):
    """A room's rounds and players.

    Points are worked out from the games of those who are seated, and are never kept apart.
    """

    def __init__(
        self,
        id_: str,
        rounds: Rounds,
        library: Library,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._briefings = {n: public_briefing(each, library) for n, each in rounds.setups.items()}
        super().__init__(self._briefings[rounds.setup().rules.length], rounds, library)
        self._id = id_
        self._rounds = rounds
        self._clock = clock
        self._players: dict[str, RoomPlayer] = {}
        self._removed: dict[str, RoomPlayer] = {}
        self._aliases: dict[str, str] = {}
        """For those who joined during this round, whose names could pass its secret on."""
        self._latecomers = count(1)
        self._guessing: set[str] = set()
        self._expected: dict[str, float] = {}
        """Until when each player who is away is waited for."""
        self._commands: Mapping[str, str] = {}
        """The commands of a player who is guessing. They are the same for all, and so are kept."""
        self._phase = e.Phase.GATHERING
        self._finishes = 0
        self._deadline = 0.0
        self._paused_at = math.inf
        self._timed_out: list[bool] = []
        """For each round that has ended."""
        self._points = Counter[str]()
        self._dealt: RoomGame | None = None
        """This round's game, as it begins for everyone."""
        self._result: e.RoundEnded | None = None
        self.round = 0
        self.locked = False
        self.clue: list[e.Event] = []
        """What all are told of this round's word."""

    @property
    def phase(self) -> e.Phase:
        return self._phase

    @property
    def stage(self) -> int:
        return self.round + len(self._timed_out)

    @property
    def last_round(self) -> e.RoundEnded | None:
        """The result of the round that has just ended, or None once the next has begun."""
        return None if self._phase is e.Phase.PLAYING else self._result

    @property
    def paused(self) -> bool:
        return self._paused_at < math.inf

    @property
    def seconds_left(self) -> float | None:
        if self._rounds.terms.seconds is None or self._phase is not e.Phase.PLAYING:
            return None
        return max(0.0, self._deadline - self._now)

    @property
    def _now(self) -> float:
        return min(self._clock(), self._paused_at)

    @property
    def due(self) -> bool:
        """Whether the round should end: its time is up, or there is nobody left to wait for."""
        if self._phase is not e.Phase.PLAYING or self.paused:
            return False
        if self.seconds_left == 0:
            return True
        # A class that has all lost its link must not come back to find the round over.
        has_anyone_finished = self._finishes > 0
        return has_anyone_finished and not any(map(self._is_awaited, self._guessing))

    def _is_awaited(self, name: str) -> bool:
        """Say whether a player is connected, or has not been away for long."""
        return name not in self._expected or self._expected[name] > self._clock()

    def set_clock(self, seconds: float) -> None:
        self._deadline = self._now + seconds

    def pause(self, paused: bool) -> None:
        left = self.seconds_left or 0
        self._paused_at = self._clock() if paused else math.inf
        self.set_clock(left)

    def guide(self, setup: Setup) -> list[str]:
        varied = len(set(map(len, self._rounds.secrets))) > 1
        return rooms.room_guide(setup, clues=self._rounds.terms.clues, varied=varied)

    def admit(self, name: str) -> list[Delivery]:
        if self._phase is e.Phase.OVER:
            raise RejectedError(Rejection.CLOSED, "This room has played its last round.")
        self._seat(name, RoomPlayer())
        self._aliases.pop(name, None)
        if self._phase is e.Phase.PLAYING:
            self._aliases[name] = f"{LATECOMER} {next(self._latecomers)}"
        return []

    def remove(self, name: str) -> None:
        player = self._players.pop(name)
        if earlier := self._removed.get(name):
            player.take_over(earlier)
        self._removed[name] = player
        self.present.discard(name)
        self._guessing.discard(name)
        self._add_up()

    def restore(self, name: str) -> None:
        """Let a removed player back, with all that they had played."""
        self._seat(name, self._removed[name])
        del self._removed[name]
        if self._phase is not e.Phase.PLAYING:
            self._aliases.pop(name, None)
        self._add_up()

    def merge(self, name: str, removed: str) -> None:
        """Give a player who has joined afresh the rounds of their seat that was removed."""
        player = self._players[name]
        if earlier := self._removed.pop(removed, None):
            player.take_over(earlier)
        if self.round in player.finishes:
            self._guessing.discard(name)
        self._add_up()

    def shown(self, name: str) -> str:
        return self._aliases.get(name, name)

    def arrive(self, name: str) -> None:
        super().arrive(name)
        self._expected.pop(name, None)

    def leave(self, name: str, *, on_purpose: bool = False) -> None:
        super().leave(name)
        self._expected[name] = self._clock() + (0 if on_purpose else SECONDS_AWAITED)

    def begin_round(self) -> list[Delivery]:
        """Deal the next secret to every player, and start the clock."""
        self.round += 1
        terms = self._rounds.terms
        setup = self._rounds.setup(self.round)
        self.briefing = self._briefings[setup.rules.length]
        pool = chosen_pool(setup.rules) if terms.chosen else Pool.LISTED
        record = GameRecord(setup=setup, secret=self._rounds.secrets[self.round - 1], pool=pool)
        game = RoomGame(
            record,
            self.library,
            lookup=ListLookup(record, self.library),
            briefing=self.briefing,
            as_in_study=terms.as_in_study,
        )
        self._dealt = game.with_clue() if terms.clues else game
        self.clue = self._dealt.opening()[1:]
        self._phase = e.Phase.PLAYING
        self._finishes = 0
        self.set_clock(terms.seconds or 0)
        return [self.tell(name, *self._deal(name).opening()) for name in self._players]

    def end_round(self, *, last: bool = False) -> None:
        self._timed_out.append(self.seconds_left == 0)
        self._paused_at = math.inf
        self._guessing = set()
        # A latecomer who was removed keeps their alias, since the host has seen no other name.
        self._aliases = {name: x for name, x in self._aliases.items() if name not in self._players}
        if last:
            self._rounds = self._rounds._replace(secrets=self._rounds.secrets[: self.round])
        is_over = self.round == len(self._rounds.secrets)
        self._phase = e.Phase.OVER if is_over else e.Phase.BETWEEN
        self._add_up()

    def ending(self, name: str) -> list[e.Event]:
        """Return what the end of the round adds for a player. A solver has been told already."""
        game = self._game(name)
        return game.revelation() if game and not game.solved else []

    def play(self, name: str, line: str, *, as_a_guess: bool = False) -> list[Delivery]:
        """Play a line in the player's own game.

        With `as_a_guess`, it is not marked as a spelling.
        """
        player = self._players[name]
        if self.paused or name not in self._guessing:
            return [self.tell(name, *self._while_waiting(line))]
        game, events = player.games[self.round].after(line, as_a_guess=as_a_guess)
        player.games[self.round] = game
        if events and isinstance(events[0], e.Helped):
            events = [e.Helped(self.commands(name))]
        if not game.prompt:
            self._finishes += 1
            player.finishes[self.round] = self._finishes
            self._guessing.remove(name)
        return [self.tell(name, *events)]

    def replay(self, name: str, line: str) -> None:
        """Play a line of the log. It keeps its row even if the list now calls it right too."""
        before = self._game(name)
        self.play(name, line)
        if before and before.prompt and self._game(name) is before:
            self.play(name, line, as_a_guess=True)

    def progress(self, name: str) -> object:
        return self._game(name)

    def gathered(self) -> e.Gathered:
        places = self._places(self.round)
        return e.Gathered(
            self.briefing,
            self._phase,
            self.round,
            len(self._rounds.secrets),
            places,
            self.seconds_left,
            present=len(self.present),
            done=sum(place.finished for place in places),
            seated=len(places),
            paused=self.paused,
            locked=self.locked,
        )

    def recap(self, name: str) -> list[e.Event]:
        if self._phase is not e.Phase.PLAYING:
            return self._whole_round(name)
        game = self._players[name].games[self.round]
        return game.opening() + ([] if game.prompt else game.closing())

    def missed(self, name: str, since: int) -> list[e.Event]:
        was_there = self.round - 1 in self._players[name].games
        is_news = self._phase is e.Phase.PLAYING and was_there and since < self.stage - 1
        return self._whole_round(name) if is_news else []

    def prompt(self, name: str) -> e.Prompt | None:
        if self._phase is e.Phase.OVER:
            return None
        is_asked = name in self._guessing and not self.paused
        return (
            self._players[name].games[self.round].prompt if is_asked else e.Prompt(e.Wanted.NOTHING)
        )

    def commands(self, name: str) -> Mapping[str, str]:
        if self.paused or name not in self._guessing:
            return ALWAYS
        if not self._commands and (game := self._game(name)):
            self._commands = {each.usage: each.purpose for each in game.commands} | ALWAYS
        return self._commands

    def played(self) -> list[PlayedRound]:
        rounds = []
        for number, timed_out in enumerate(self._timed_out, 1):
            secret = self._rounds.secrets[number - 1]
            seated = self._players.items()
            games = {name: p.games[number].record for name, p in seated if number in p.games}
            spelling = self.library.gloss(self._rounds.setup(number), secret).spelling
            rounds.append(PlayedRound(spelling or secret, games, timed_out))
        return rounds

    def _seat(self, name: str, player: RoomPlayer) -> None:
        if len(self._players) >= MOST_PLAYERS:
            raise RejectedError(Rejection.FULL, f"The room is full: it seats {MOST_PLAYERS}.")
        self._players[name] = player
        self.leave(name)  # Until they arrive, which after a resumed host may be never.
        if self._phase is e.Phase.PLAYING and self.round not in player.finishes:
            self._deal(name)

    def _deal(self, name: str) -> RoomGame:
        """Give a player this round's game, unless they have one from before they were removed.

        Its id is the same when a resumed host deals it again.
        """
        assert self._dealt
        record = replace(self._dealt.record, id=id_from(self._id, self.round, name))
        self._guessing.add(name)
        return self._players[name].games.setdefault(self.round, replace(self._dealt, record=record))

    def _game(self, name: str) -> RoomGame | None:
        return self._players[name].games.get(self.round)

    def _add_up(self) -> None:
        """Work out the points again, and the result of the latest round that has ended."""
        played = self.played()
        if not played:
            return
        self._points = results.totals(played)
        number = len(played)
        secret = self._rounds.secrets[number - 1]
        places = self._places(number, only_those_there=True)
        self._result = e.RoundEnded(
            number,
            len(self._rounds.secrets),
            places,
            secret,
            self.library.gloss(self._rounds.setup(number), secret),
            played[-1].timed_out,
            results.hardest(played),
            idle=len(places) - played[-1].result().players,
        )

    def _whole_round(self, name: str) -> list[e.Event]:
        """Return the latest round that has ended, as this player had it."""
        if not self._result:
            return []
        game = self._players[name].games.get(self._result.round)
        return [*([game.opening()[0], *game.revelation()] if game else []), self._result]

    def _while_waiting(self, line: str) -> list[e.Event]:
        if line.lstrip().startswith(":") and split_command(line)[0] == ":help":
            return [e.Helped(ALWAYS)]
        cause = f"{quote(line)} was not played. {PAUSED if self.paused else WAITS[self._phase]}"
        return [e.Refused(line[:MAX_LINE], Reason.TURN, cause)] if line.strip() else []

    def _places(self, number: int, *, only_those_there: bool = False) -> tuple[e.Contestant, ...]:
        """Rank a round's players: solvers by guesses and then speed, and the rest as seated."""
        ranked = []
        for name, player in self._players.items():
            game = player.games.get(number)
            if not game and only_those_there and min(player.games, default=math.inf) > number:
                continue
            is_over = number in player.finishes or number <= len(self._timed_out)
            place = e.Contestant(
                self.shown(name),
                guesses=game.record.guesses if game else 0,
                solved=bool(game and game.solved),
                finished=bool(game) and is_over,
                points=self._points[name],
                present=name in self.present,
            )
            rank = (place.guesses, player.finishes[number]) if place.solved else (math.inf, 0)
            ranked.append((rank, place))
        return tuple(place for _, place in sorted(ranked, key=lambda each: each[0]))
