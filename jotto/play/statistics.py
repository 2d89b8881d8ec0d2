"""A player's figures, for each set of rules."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import groupby

from jotto.engine import COMPUTER, Outcome
from jotto.modes import Setup
from jotto.records import PAUSED, MatchRecord, Origin, Summary

RECENT = 10
DAY = timedelta(1)
EARLIEST_ZONE = timedelta(hours=14)
COUNTED = (Origin.RANDOM, Origin.DAILY, Origin.CHALLENGE)


@dataclass(frozen=True)
class Figures:
    played: int
    guesses: tuple[int, ...]
    """What each solved game took, oldest first."""

    @classmethod
    def of(cls, games: Sequence[Summary]) -> "Figures":
        return cls(len(games), tuple(g.guesses for g in games if g.outcome == Outcome.SOLVED))

    @property
    def solved(self) -> int:
        return len(self.guesses)

    @property
    def mean(self) -> float | None:
        return _mean(self.guesses)

    @property
    def best(self) -> int | None:
        return min(self.guesses, default=None)

    @property
    def histogram(self) -> dict[int, int]:
        return dict(sorted(Counter(self.guesses).items()))

    @property
    def recent(self) -> tuple[int, ...]:
        return self.guesses[-RECENT:]

    @property
    def recent_mean(self) -> float | None:
        return _mean(self.recent)

    @property
    def earlier_mean(self) -> float | None:
        return _mean(self.guesses[:-RECENT])


@dataclass(frozen=True)
class Statistics:
    setup: Setup
    unaided: Figures
    hinted: Figures
    streak: int
    """Daily puzzles solved in a row, up to today or yesterday."""
    longest_streak: int


def statistics(
    summaries: Iterable[Summary], matches: Iterable[MatchRecord], player: str | None, today: date
) -> list[Statistics]:
    """One entry for each set of rules, the latest played first."""
    games = [game for game in summaries if game.origin in COUNTED and not _is_early(game)]
    games += _own_rounds(matches, player)
    games.sort(key=lambda game: game.started, reverse=True)
    groups: dict[str, list[Summary]] = defaultdict(list)
    titles: dict[int, str] = {}  # Thousands of games share a few setups.
    for game in games:
        if game.outcome != PAUSED:
            key = id(game.setup)
            groups[titles.get(key) or titles.setdefault(key, game.setup.title)].append(game)
    return [_statistics(group[::-1], today) for group in groups.values()]


def _is_early(game: Summary) -> bool:
    """Whether a daily was begun before its day had come anywhere on Earth."""
    return game.day is not None and game.day > (game.started + EARLIEST_ZONE).date()


def _own_rounds(matches: Iterable[MatchRecord], player: str | None) -> Iterator[Summary]:
    """Rounds broken by the named player or, with no name set, by the computer's opponent."""
    for record in matches:
        if record.match.race:
            continue
        for played in record.games:
            if player is None:
                own = played.maker == COMPUTER
            else:
                own = played.breaker.casefold() == player.casefold()
            if own and not played.round.spoiled:
                yield Summary.of(played)


def _statistics(games: Sequence[Summary], today: date) -> Statistics:
    solved = {game.day for game in games if game.day and game.outcome == Outcome.SOLVED}
    lost_today = today in {game.day for game in games} - solved
    runs = _runs(list(solved))
    alive = (
        [] if lost_today else [run for run in runs if run[0] <= today and today - run[-1] <= DAY]
    )
    return Statistics(
        games[-1].setup,
        Figures.of([game for game in games if not game.hinted]),
        Figures.of([game for game in games if game.hinted]),
        streak=len(alive[-1]) if alive else 0,
        longest_streak=max(map(len, runs), default=0),
    )


def _runs(days: list[date]) -> list[list[date]]:
    """Stretches of consecutive days."""
    stretches = groupby(enumerate(sorted(days)), lambda each: each[1].toordinal() - each[0])
    return [[day for _, day in stretch] for _, stretch in stretches]


def _mean(values: Sequence[int]) -> float | None:
    return sum(values) / len(values) if values else None
