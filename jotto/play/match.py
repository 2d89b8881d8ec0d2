"""A match: hands each line to the game of the right round, and keeps the score."""

from dataclasses import dataclass, replace
from typing import Self

from jotto.engine import COMPUTER, Outcome, Pool, Reason, RefusedError
from jotto.modes import Setup
from jotto.play import events as e
from jotto.play.events import Event, Prompt, Wanted
from jotto.play.game import GameActivity
from jotto.play.library import Library
from jotto.play.session import Activity, Command, Move
from jotto.records import GameRecord, MatchRecord, Origin, Record, chosen_pool


@dataclass(frozen=True)
class MatchActivity(Activity):
    record: MatchRecord
    library: Library
    confirm: bool = False
    """Whether a secret is typed twice, as it should be when it is typed unseen."""
    unconfirmed: str | None = None
    visited: tuple[GameActivity, ...] = ()
    """The rounds as they were last left, with what their records do not hold."""

    @property
    def setup(self) -> Setup:
        return self.record.setup

    @property
    def saveable(self) -> MatchRecord:
        return self.record

    @property
    def stage(self) -> str:
        return self._round.record.id

    @property
    def _index(self) -> int:
        """The round in play, or the last one when all is over."""
        index = self.record.match.current(self.record.rounds)
        return len(self.record.games) - 1 if index is None else index

    @property
    def _round(self) -> GameActivity:
        record = self.record.games[self._index]
        known = (game for game in self.visited if game.record == record)
        return next(known, GameActivity(record, self.library))

    @property
    def prompt(self) -> Prompt | None:
        prompt = None if self.record.match.over(self.record.rounds) else self._round.prompt
        if prompt and self.unconfirmed:
            return prompt.replace(wanted=Wanted.SECRET_AGAIN)
        is_solved = any(each.outcome == Outcome.SOLVED for each in self.record.games)
        if prompt and self.record.match.race and is_solved:
            return prompt.replace(to_draw=True)
        return prompt

    @property
    def commands(self) -> list[Command[Self]]:
        return [command.then(self._after) for command in self._round.commands]

    def opening(self, unfinished: tuple[str, ...] = ()) -> list[Event]:
        """Return the events that show the round in play, or both sides of a race."""
        score = standing(self.record)
        on_the_table = self.record.games if self.record.match.race else self.record.games[-1:]
        events: list[Event] = []
        for record in on_the_table:
            game = GameActivity(record, self.library)
            opening = game.opening(() if events else unfinished)
            events += e.with_details(opening, standing=score)
            if not game.prompt:
                events += e.with_details(game.closing(), standing=score)
        return events

    def closing(self) -> list[Event]:
        return [e.MatchEnded(standing(self.record), self.record.match.winner(self.record.rounds))]

    def answer(self, line: str) -> Move[Self]:
        prompt = self.prompt
        # The computer refuses a slip that is no word, and nobody else is wronged by one that is.
        if self.confirm and prompt and prompt.hidden and COMPUTER not in self.record.match.players:
            if prompt.wanted is Wanted.SECRET:
                return Move(replace(self, unconfirmed=self._round.read_secret(line)))
            if not self._confirms(line):
                refusal = e.Refused("", Reason.SYMBOL, "The two did not match. Start again.")
                return Move(replace(self, unconfirmed=None), [refusal])
        return self._after(self._round.answer(line))

    def own_line(self) -> str | None:
        prompt = self.prompt
        if not prompt or prompt.player != COMPUTER:
            return None
        if prompt.wanted is Wanted.SECRET:
            return self.setup.rules.draw()
        from jotto import solver

        return solver.choose(self._round.position, self.record.match.skill, self.stage) or ":giveup"

    def preview(self, text: str) -> e.Tried | None:
        return self._round.preview(text)

    def caught_up(self, record: Record) -> Self:
        assert isinstance(record, MatchRecord)
        return replace(self, record=deal(record), unconfirmed=None)

    def _confirms(self, line: str) -> bool:
        try:
            return self._round.read_secret(line) == self.unconfirmed
        except RefusedError:
            return False

    def _after(self, move: Move[GameActivity]) -> Move[Self]:
        """Take a round's move into the match: end any round that it finished, and deal the next."""
        played = _settled(self.record, self._index, move.state.record)
        events = list(move.events)
        others = set(range(len(played.games))) - {self._index}
        for index in (self._index, *others):
            if played.rounds[index].finished and not self.record.rounds[index].finished:
                ending = GameActivity(played.games[index], self.library).closing()
                events += e.with_details(ending, standing=standing(played))
        visited = (move.state, *(game for game in self.visited if game.record.id != self.stage))
        after = replace(self, record=deal(played), unconfirmed=None, visited=visited[:2])
        if after.record is not played:
            events += e.with_details(after._round.opening(), standing=standing(after.record))
        return Move(after, events)


def _settled(record: MatchRecord, index: int, game: GameRecord) -> MatchRecord:
    """Put one round's new state into a match. If that decides a race, stop the other round."""
    record = replace(record, games=(*record.games[:index], game, *record.games[index + 1 :]))
    if not record.match.over(record.rounds):
        return record
    games = (each if each.round.finished else replace(each, stopped=True) for each in record.games)
    return replace(record, games=tuple(games))


def deal(record: MatchRecord) -> MatchRecord:
    """Lay out the next round, if one is due. Its secret is the first thing it asks for."""
    match = record.match
    rounds = record.rounds
    if match.over(rounds) or match.current(rounds) is not None:
        return record
    maker, breaker = match.roles(rounds)
    game = GameRecord(
        id=f"{record.id}.{len(rounds) + 1}",
        setup=record.setup,
        secret=None,
        pool=Pool.LISTED if maker == COMPUTER else chosen_pool(record.setup.rules, breaker),
        origin=Origin.MATCH,
        maker=maker,
        breaker=breaker,
        manual=match.manual and maker != COMPUTER,
    )
    return replace(record, games=(*record.games, game))


def standing(record: MatchRecord) -> e.Standing:
    match = record.match
    rounds = record.rounds
    results = tuple(
        e.RoundResult(
            number=match.number(rounds[:index]),
            maker=played.maker,
            breaker=played.breaker,
            rows=len(played.game.turns),
            solved=played.game.outcome is Outcome.SOLVED,
            spoiled=played.spoiled,
            points=played.points,
        )
        for index, played in enumerate(rounds)
        if played.finished and not match.race
    )
    return e.Standing(record.id, match, match.number(rounds[:-1]), match.points(rounds), results)
