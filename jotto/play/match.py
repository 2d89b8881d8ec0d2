"""A match: hands each line to the game flow of the right round, and keeps the score."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self

from jotto.engine import COMPUTER, Game, Outcome, Reason, RefusedError
from jotto.modes import Setup
from jotto.play.activity import Activity, Step
from jotto.play.events import (
    Ended,
    Event,
    MatchEnded,
    Prompt,
    Refused,
    Result,
    Standing,
    Started,
    Wanted,
)
from jotto.play.game import GameFlow
from jotto.store.records import GameRecord, MatchRecord, Origin, Record


@dataclass(frozen=True)
class MatchFlow(Activity):
    record: MatchRecord
    confirm: bool = False
    """Whether a secret is typed twice, as it should be when it is typed unseen."""
    unconfirmed: str | None = None

    @property
    def setup(self) -> Setup:
        return self.record.setup

    @property
    def saveable(self) -> MatchRecord:
        return self.record

    @property
    def _index(self) -> int:
        """The round in play, or the last one when all is over."""
        index = self.record.match.current(self.record.rounds)
        return len(self.record.games) - 1 if index is None else index

    @property
    def _round(self) -> GameFlow:
        return GameFlow(self.record.games[self._index])

    @property
    def _over(self) -> bool:
        return self.record.match.over(self.record.rounds)

    @property
    def prompt(self) -> Prompt | None:
        prompt = None if self._over else self._round.prompt
        if prompt and self.unconfirmed:
            return prompt._replace(wanted=Wanted.SECRET_AGAIN)
        return prompt

    @property
    def commands(self) -> Mapping[str, str]:
        return self._round.commands

    def opening(self) -> list[Event]:
        games = self.record.games if self.record.match.race else self.record.games[-1:]
        events = [event for game in games for event in GameFlow(game).opening()]
        return self._annotated(events + self._closing())

    def move(self, line: str) -> Step[Self]:
        prompt = self.prompt
        if self.confirm and prompt and prompt.hidden and prompt.player != COMPUTER:
            if prompt.wanted is Wanted.SECRET:
                return Step(
                    replace(self, unconfirmed=self._round.secret_rules.read_secret(line)), []
                )
            if not self._confirms(line):
                refusal = Refused("", Reason.SYMBOL, "The two did not match. Start again.")
                return Step(replace(self, unconfirmed=None), [refusal])
        return self._after(self._round.move(line))

    def command(self, name: str, argument: str) -> Step[Self]:
        return self._after(self._round.command(name, argument))

    def own_move(self) -> str | None:
        prompt = self.prompt
        if not prompt or prompt.player != COMPUTER:
            return None
        if prompt.wanted is Wanted.SECRET:
            return self.setup.rules.draw()
        from jotto import solver

        flow, skill = self._round, self.record.match.skill
        return solver.choose(flow.secret_rules, flow.game.turns, skill, flow.record.id) or ":giveup"

    def preview(self, text: str) -> str | None:
        return self._round.preview(text)

    def caught_up(self, record: Record) -> Self:
        assert isinstance(record, MatchRecord)
        return replace(self, record=deal(record), unconfirmed=None)

    def _confirms(self, line: str) -> bool:
        try:
            return self._round.secret_rules.read_secret(line) == self.unconfirmed
        except RefusedError:
            return False

    def _after(self, step: Step[GameFlow]) -> Step[Self]:
        games, events = list(self.record.games), step.events
        games[self._index] = step.state.record
        if self._with(games)._over:
            stops = [GameFlow(game).stop() for game in games]
            games = [stop.state.record for stop in stops]
            events += [event for stop in stops for event in stop.events]
        played = self._with(games)
        events = played._annotated(events + played._closing())
        after = replace(played, record=deal(played.record))
        if after.record is not played.record:
            events += after._annotated(after._round.opening())
        return Step(after, events)

    def _with(self, games: list[GameRecord]) -> Self:
        return replace(self, record=replace(self.record, games=tuple(games)), unconfirmed=None)

    def _closing(self) -> list[Event]:
        winner = self.record.match.winner(self.record.rounds)
        return [MatchEnded(standing(self.record), winner)] if self._over else []

    def _annotated(self, events: list[Event]) -> list[Event]:
        score = standing(self.record)
        return [
            event._replace(standing=score) if isinstance(event, Started | Ended) else event
            for event in events
        ]


def deal(record: MatchRecord) -> MatchRecord:
    """Lay out the next round, if one is due. Its secret is the first thing it asks for."""
    match, rounds = record.match, record.rounds
    if match.over(rounds) or match.current(rounds) is not None:
        return record
    maker, breaker = match.roles(rounds)
    game = GameRecord(
        id=f"{record.id}.{len(rounds) + 1}",
        setup=record.setup,
        game=Game(record.setup.rules, None),
        origin=Origin.MATCH,
        maker=maker,
        breaker=breaker,
        paper=match.manual and maker != COMPUTER,
    )
    return replace(record, games=(*record.games, game))


def standing(record: MatchRecord) -> Standing:
    match, rounds = record.match, record.rounds
    results = tuple(
        Result(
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
    return Standing(record.id, match, match.number(rounds[:-1]), match.points(rounds), results)
