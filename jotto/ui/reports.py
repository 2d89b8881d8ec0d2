"""Statistics, a friend's game and the head-to-head scores, as lines and as JSON."""

from calendar import day_abbr
from collections.abc import Iterator, Mapping, Sequence
from datetime import date, timedelta

from jotto.engine import Outcome
from jotto.english import counted
from jotto.links import TERMINAL, Venue
from jotto.play.challenge import HeadToHead, Reply
from jotto.play.statistics import RECENT, Day, Figures, Statistics
from jotto.records import Attempt, GameRecord, Origin
from jotto.ui.json_lines import Json, challenge_json, setup_json, turn_json
from jotto.ui.terminal import bars, table

WEEKS = 4
CALENDAR_KEY = "* a daily solved, + another game played"


def statistics_lines(statistics: Statistics, bar_width: int = 30) -> list[str]:
    """Return the figures for one set of rules, with a chart of the guesses."""
    unaided = statistics.unaided
    hinted = statistics.hinted
    if statistics.setup.grade:  # The tries that a puzzle took make no chart.
        first_try = f"{unaided.histogram.get(1, 0):,} at the first try without a hint"
        played = unaided.played + hinted.played
        solved = unaided.solved + hinted.solved
        streak = f" Daily streak {statistics.streak}." if statistics.longest_streak else ""
        return [f"Played {played:,}, solved {solved:,}, {first_try}.{streak}"]
    lines = []
    if unaided.played:
        lines += [
            _figures("Played", unaided),
            *bars(unaided.histogram, bar_width),
            *_trend(unaided),
        ]
    if hinted.played:
        lines.append(_figures("With hints: played", hinted))
        if not unaided.solved:
            lines += bars(hinted.histogram, bar_width)
    if statistics.dailies.played:
        lines.append(_figures("Dailies: played", statistics.dailies))
        if statistics.free_play.played:
            lines.append(_figures("Free play: played", statistics.free_play))
    if statistics.longest_streak:
        lines.append(f"Daily streak {statistics.streak}, longest {statistics.longest_streak}.")
    return lines


def duration(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes} min {rest} s" if minutes else f"{rest} s"


def calendar_lines(days: Mapping[date, Day], today: date) -> list[str]:
    """Return the last few weeks, if anything was played in them."""
    first = today - timedelta(today.weekday() + 7 * (WEEKS - 1))
    shown = [first + timedelta(offset) for offset in range((today - first).days + 1)]
    if not days.keys() & shown:
        return []
    signs = {day: "*" if played.dailies else "+" for day, played in days.items()}
    cells = [f"{day.day:>3}{signs.get(day, ' ')}" for day in shown]
    weeks = ("".join(cells[at : at + 7]).rstrip() for at in range(0, len(cells), 7))
    return [
        f"{first.day} {first:%b} to {today.day} {today:%b}",
        " ".join(day_abbr),
        *weeks,
        CALENDAR_KEY,
    ]


def _figures(label: str, figures: Figures) -> str:
    """Write one line of figures."""
    guesses = f", mean {figures.mean:.2f}, best {figures.best}" if figures.solved else ""
    time = f", usually in {duration(figures.seconds)}" if figures.seconds else ""
    return f"{label} {figures.played:,}, solved {figures.solved:,}{guesses}{time}."


def _trend(figures: Figures) -> Iterator[str]:
    if figures.accuracies:
        recent = " ".join(map(str, figures.accuracies[-RECENT:]))
        yield f"Accuracy: {recent} (mean {figures.accuracy:.0f})"
    if figures.solved > 1:
        line = f"Last {len(figures.recent)} solved: {' '.join(map(str, figures.recent))}"
        if figures.earlier_mean is not None:
            line += f" (mean {figures.recent_mean:.1f}, before {figures.earlier_mean:.1f})"
        yield line


HOW_IT_IS_SCORED = (
    "A round is one challenge each way. Solving wins it, then no hints, then fewer guesses."
)


def reply_heading(game: GameRecord) -> str:
    who = (game.player or "A friend") if game.origin is Origin.FRIEND else "You"
    sender = game.challenge and game.challenge.sender
    source = f" from {sender}" if sender else ""
    what = "as a guest" if game.origin is Origin.GUEST else f"a challenge{source}"
    return f"{who} played {what} ({game.setup.title})."


def reply_verdict(game: GameRecord) -> str:
    guesses = counted(game.guesses, "guess")
    outcome = {
        Outcome.SOLVED: f"Solved in {guesses}",
        Outcome.OUT_OF_GUESSES: f"Not found in {guesses}",
        Outcome.GAVE_UP: f"Gave up after {guesses}",
    }[game.round.outcome]
    hints = counted(len(game.hints), "hint") if game.hints else "no hints"
    secret = game.setup.rules.alphabet.write(game.secret or "")
    return f"{outcome}, with {hints}. The secret was {secret}."


def reply_remarks(reply: Reply, venue: Venue = TERMINAL) -> list[str]:
    """Say what the reader should know of the try, and why it is not in the score if it is not."""
    game = reply.game
    attempt = game.challenge and game.challenge.attempt
    if game.origin is not Origin.FRIEND:
        return ["This is your own game. Send the code to whoever set the challenge."]
    lines = [] if reply.is_new else ["You have this game already."]
    if attempt is Attempt.AGAIN:
        return [*lines, "This was not a first try, so it does not count."]
    if attempt is Attempt.UNSAVED:
        lines.append("It was played with --no-save, so it may not have been a first try.")
    if not game.player:
        how = "open it with jotto reply CODE --name NAME" if venue.has_shell else "say whose it is"
        lines.append(f"It has no name. To keep score, {how}.")
    elif reply.kept and not reply.counts:
        lines.append("It is not in the score, which is of first tries at your own challenges.")
    return lines


def head_to_head_lines(score: HeadToHead) -> list[str]:
    name = score.name
    drawn = f", {score.drawn} drawn" if score.drawn else ""
    lines = [f"Head to head: you {score.won}, {name} {score.lost}{drawn}."]
    if score.theirs:
        lines.append(f"{name} solved {_solved(score.theirs)} of yours{_mean_of(score.theirs)}.")
    if score.yours:
        lines.append(f"You solved {_solved(score.yours)} of theirs{_mean_of(score.yours)}.")
    if len(score.theirs) > len(score.yours):
        lines.append(f"To finish the round, play a challenge from {name}.")
    return lines


def head_to_head_table(scores: Sequence[HeadToHead]) -> list[str]:
    header = ["Head to head", "Won", "Drawn", "Lost", "You solved", "They solved"]
    rows = (
        [x.name, x.won, x.drawn, x.lost, *(_solved(g) + _mean_of(g) for g in (x.yours, x.theirs))]
        for x in scores
    )
    return table(header, rows) if scores else []


def _guesses(games: Sequence[GameRecord]) -> list[int]:
    return [game.guesses for game in games if game.outcome == Outcome.SOLVED]


def _solved(games: Sequence[GameRecord]) -> str:
    return f"{len(_guesses(games))} of {len(games)}" if games else "-"


def _mean_of(games: Sequence[GameRecord]) -> str:
    guesses = _guesses(games)
    return f", mean {sum(guesses) / len(guesses):.1f}" if guesses else ""


def game_json(game: GameRecord) -> Json:
    rules = game.setup.rules
    return {
        "id": game.id,
        "name": game.player or None,
        **challenge_json(game.challenge),
        **setup_json(game.setup),
        "outcome": game.outcome,
        "guesses": game.guesses,
        "secret": game.secret,
        "hinted": bool(game.hints),
        "turns": [turn_json(rules, row, turn) for row, turn in enumerate(game.turns, 1)],
    }


def reply_json(reply: Reply) -> Json:
    return game_json(reply.game) | {
        "own": reply.game.origin is not Origin.FRIEND,
        "new": reply.is_new,
        "counts": reply.counts,
        "head_to_head": head_to_head_json(reply.head_to_head) if reply.head_to_head else None,
    }


def head_to_head_json(score: HeadToHead) -> Json:
    def figures(games: Sequence[GameRecord]) -> Json:
        guesses = _guesses(games)
        mean = sum(guesses) / len(guesses) if guesses else None
        return {"played": len(games), "solved": len(guesses), "mean": mean}

    tally = {"won": score.won, "drawn": score.drawn, "lost": score.lost}
    return {"name": score.name, **tally, "you": figures(score.yours), "they": figures(score.theirs)}


def statistics_json(statistics: Statistics) -> Json:
    def figures(each: Figures) -> Json:
        return {
            "played": each.played,
            "solved": each.solved,
            "mean": each.mean,
            "best": each.best,
            "histogram": each.histogram,
            "recent": each.recent,
            "seconds": each.seconds,
            "accuracy": each.accuracies,
        }

    return {
        "rules": statistics.setup.title,
        **setup_json(statistics.setup),
        **figures(statistics.unaided),
        "with_hints": figures(statistics.hinted),
        "dailies": figures(statistics.dailies),
        "free_play": figures(statistics.free_play),
        "streak": statistics.streak,
        "longest_streak": statistics.longest_streak,
    }
