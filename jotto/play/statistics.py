"""A player's figures, for each set of rules."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from operator import attrgetter
from typing import NamedTuple

from jotto.engine import COMPUTER, Outcome
from jotto.modes import Mode, Setup
from jotto.play.rated import Ladder
from jotto.records import PAUSED, MatchRecord, Origin, Summary, local

RECENT = 10
LATEST_MISSES = 30
DAY = timedelta(1)


@dataclass(frozen=True)
class Figures:
    """The results of some games."""

    played: int
    guesses: tuple[int, ...]
    """What each solved game took, oldest first."""
    seconds: float | None = None
    """The median time of those that were solved and timed."""
    accuracies: tuple[int, ...] = ()
    """The accuracy of each that has been reviewed, oldest first."""

    @classmethod
    def of(cls, games: Sequence[Summary]) -> "Figures":
        solved = [game for game in games if game.outcome == Outcome.SOLVED]
        times = sorted(game.seconds for game in solved if game.seconds)
        return cls(
            len(games),
            tuple(game.guesses for game in solved),
            times[len(times) // 2] if times else None,
            tuple(game.accuracy for game in games if game.accuracy is not None),
        )

    @property
    def accuracy(self) -> float | None:
        """The mean of the recent ones."""
        return _mean(self.accuracies[-RECENT:])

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
    """A player's figures for one set of rules."""

    setup: Setup
    unaided: Figures
    hinted: Figures
    streak: int
    """Daily puzzles solved in a row, up to today or yesterday."""
    longest_streak: int
    dailies: Figures
    free_play: Figures
    """Every game, with hints or without, is counted either here or in `dailies`."""


class Day(NamedTuple):
    games: int
    dailies: int
    """How many of that date's dailies were solved."""


def calendar(games: Sequence[Summary]) -> dict[date, Day]:
    played = Counter(local(game.started).date() for game in games)
    dailies = Counter(game.day for game in games if game.day and game.outcome == Outcome.SOLVED)
    return {day: Day(played[day], dailies[day]) for day in sorted({*played, *dailies})}


def _counted(
    summaries: Sequence[Summary], matches: Iterable[MatchRecord], player: str | None
) -> list[Summary]:
    """Return the finished games that count, oldest first."""
    games = [game for game in summaries if game.counts]
    aside = {game.id for game in summaries if game.set_aside}
    rounds = _own_rounds([match for match in matches if match.id not in aside], player)
    games += [game for game in rounds if game.outcome != PAUSED]
    return sorted(games, key=attrgetter("started"))


def _by_rules(games: Sequence[Summary], today: date) -> list[Statistics]:
    """Return the statistics for each set of rules, the latest played first.

    `games` must be in order, with the oldest first.
    """
    # A title is slow to make, and thousands of games share a few setups.
    setups = {id(game.setup): game.setup for game in games}
    titles = {key: setup.title for key, setup in setups.items()}
    groups: dict[str, list[Summary]] = defaultdict(list)
    for game in games:
        groups[titles[id(game.setup)]].append(game)
    in_order = sorted(groups.values(), key=lambda group: group[-1].started)
    return [_statistics(group, today) for group in reversed(in_order)]


def _own_rounds(matches: Iterable[MatchRecord], player: str | None) -> Iterator[Summary]:
    """Yield the rounds that the player broke. With no name set, that is the computer's rival."""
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
    runs = _runs(solved)
    lost_today = today not in solved and any(game.day == today for game in games)
    current = [run for run in runs if run[0] <= today and today - run[-1] <= DAY]
    streak = len(current[-1]) if current and not lost_today else 0
    unaided = [game for game in games if not game.hinted]
    hinted = [game for game in games if game.hinted]
    return Statistics(
        setup=games[-1].setup,
        unaided=Figures.of(unaided),
        hinted=Figures.of(hinted),
        streak=streak,
        longest_streak=max(map(len, runs), default=0),
        dailies=Figures.of([game for game in games if game.day]),
        free_play=Figures.of([game for game in games if not game.day]),
    )


def streak_of(setup: Setup, summaries: Iterable[Summary], today: date) -> int:
    """Return how many dailies with these rules have been solved in a row."""
    title = setup.title
    dailies = [game for game in summaries if game.day and game.counts and game.setup.title == title]
    return _statistics(dailies, today).streak if dailies else 0


def _runs(days: Iterable[date]) -> list[list[date]]:
    """Group days into stretches of consecutive ones."""
    runs: list[list[date]] = []
    for day in sorted(days):
        if runs and day - runs[-1][-1] == DAY:
            runs[-1].append(day)
        else:
            runs.append([day])
    return runs


def _mean(values: Sequence[int]) -> float | None:
    return sum(values) / len(values) if values else None


class Glance(NamedTuple):
    """Everything that counts, on one page. Its figures are the sums of those by rules."""

    by_rules: Sequence[Statistics]
    """The latest played first."""
    calendar: Mapping[date, Day]
    ratings: Mapping[Mode, int]
    accuracy: Sequence[int]
    """The accuracy of each game that has been reviewed, oldest first."""
    missed: Counter[str]
    """How often each technique was missed lately."""
    uncounted: int
    """How many finished games the figures leave out."""
    lessons_done: Collection[str] = ()

    @property
    def played(self) -> int:
        return sum(each.dailies.played + each.free_play.played for each in self.by_rules)

    @property
    def solved(self) -> int:
        return sum(each.dailies.solved + each.free_play.solved for each in self.by_rules)

    @property
    def streak(self) -> int:
        return max((each.streak for each in self.by_rules), default=0)

    @property
    def favourite(self) -> Statistics | None:
        """The game that has been solved most often without hints."""
        games = [each for each in self.by_rules if each.unaided.solved and not each.setup.grade]
        return max(games, key=lambda each: each.unaided.solved, default=None)


def glance(
    summaries: Sequence[Summary], matches: Iterable[MatchRecord], player: str | None, today: date
) -> Glance:
    """Work out all of a player's figures from their games and matches."""
    games = _counted(summaries, matches, player)
    rated = [game for game in summaries if game.difficulty]
    ladders = {mode: Ladder.of(mode, rated) for mode in Mode}
    ids = {game.id.partition(".")[0] for game in games}
    own = [game for game in summaries if game.origin != Origin.FRIEND and not game.set_aside]
    finished = [game for game in own if game.outcome != PAUSED]
    ratings = {mode: ladder.rating for mode, ladder in ladders.items() if ladder.results}
    misses = [game.missed for game in finished if game.missed]
    return Glance(
        by_rules=_by_rules(games, today),
        calendar=calendar(games),
        ratings=ratings,
        accuracy=[game.accuracy for game in games if game.accuracy is not None],
        missed=Counter(misses[-LATEST_MISSES:]),
        uncounted=sum(game.id not in ids for game in finished),
    )
