"""The pages that take the board's place: the help, and the end of a game or a round."""

from collections.abc import Iterable, Sequence

from rich.text import Text

from jotto.engine import Turn
from jotto.engine.phrases import printable
from jotto.play.events import Ended, MatchEnded, StudyEnded
from jotto.play.review import Review
from jotto.ui import guide, narration, reports
from jotto.ui.fullscreen import rows, tiles
from jotto.ui.fullscreen.state import Scene, Sheet
from jotto.ui.fullscreen.tiles import ACCENT, BOLD, QUIET
from jotto.ui.reviews import REVIEW_KEY, review_columns, review_notes
from jotto.ui.share import share_lines
from jotto.ui.tables import table

KEYS = {
    "Enter": "play the row; Backspace edits it, Esc clears it",
    "Up, Down": "recall earlier guesses",
    "Tab": "mark: each symbol typed goes out, in, unsure, clear",
    "Click": "a symbol on the pad or in a row, to mark it",
    "PgUp, PgDn": "scroll",
    "Ctrl-Q": "save and leave, as Ctrl-C does",
}
AIRY_ROWS = 6
# Most telling first: a narrow screen shows as many as it has room for.
REVIEW_COLUMNS = ("Skill", "After", "Luck", "Solver")


def prose(lines: Iterable[str]) -> list[Text]:
    return [Text(printable(line)) for line in lines]


def help_page(scene: Scene) -> list[Text]:
    rules = [*guide.solving_introduction(scene.setup), ""] if scene.solving else []
    return [
        Text("How to play", ACCENT),
        *prose([*rules, *guide.how_to_play(scene.briefing)]),
        Text(),
        Text("Keys", ACCENT),
        *prose(table(["", ""], KEYS.items())[1:]),
        Text(),
        Text("Commands: type a colon first", ACCENT),
        *prose(table(["", ""], scene.update.commands.items())[1:]),
    ]


def ending_page(scene: Scene, width: int) -> list[Text]:
    finale = scene.finale
    lines = (
        [Text(narration.match_verdict(finale), ACCENT)] if isinstance(finale, MatchEnded) else []
    )
    if isinstance(finale, StudyEnded):
        done, *again = narration.study_verdict(scene.rules, finale)
        lines += [Text(done, ACCENT), *prose(again), Text()]
    for ending in scene.endings:
        first, *rest = narration.verdict(scene.rules, ending)
        lines += [Text(printable(first), BOLD), *prose(rest)]
    if scene.standing and scene.standing.results:
        lines += [Text(), *prose(narration.scoreboard(scene.standing))]
    reviews = scene.debrief.reviews if scene.debrief else []
    for review in reviews:
        lines += [Text(), *_reviewed(scene, review, width)]
    for ending in [] if reviews else scene.endings:
        lines += [Text(), *_unreviewed(scene, ending, width)]
    if share := share_lines(scene.setup, scene.endings[-1]):
        lines += [Text(), *prose(share)]
    return lines + ([Text(), Text(REVIEW_KEY, QUIET)] if any(r.turns for r in reviews) else [])


def statistics_panel(scene: Scene, width: int) -> list[Text]:
    if not scene.debrief or not scene.debrief.statistics:
        return []
    figures = reports.statistics_lines(scene.debrief.statistics, bar_width=min(30, width - 10))
    return [Text("Statistics", ACCENT), *prose(figures)]


def _unreviewed(scene: Scene, ending: Ended, width: int) -> list[Text]:
    scale = rows.scale_for(scene.setup, width)
    heading = Text(f"{ending.breaker}'s guesses" if ending.breaker else "", BOLD)
    return _aired([heading, *_played(scene, ending.turns, ending.secret, scale)])


def _played(
    scene: Scene, turns: Sequence[Turn], secret: str | None, scale: rows.Scale
) -> list[Text]:
    """The rows, and then the secret unless the last row shows it."""
    lines = [rows.played_row(scene.setup, Sheet(), *each, scale) for each in enumerate(turns, 1)]
    if secret and (not turns or turns[-1].guess != secret):
        code = tiles.word(scene.setup, secret, scale.pitch)
        lines.append(Text.assemble(("  = ", ACCENT), *code, (" secret", ACCENT)))
    return lines


def _reviewed(scene: Scene, review: Review, width: int) -> list[Text]:
    record, columns = review.record, review_columns(review)
    for count in range(len(REVIEW_COLUMNS), -1, -1):
        names = [name for name in columns if name in REVIEW_COLUMNS[:count]]
        figures = table(names, zip(*(columns[name] for name in names), strict=True))
        room = width - max(map(len, figures)) - 2
        if rows.least_width(scene.setup) <= room:
            break
    scale = rows.scale_for(scene.setup, room)
    played = _played(scene, [each.turn for each in review.turns], record.game.secret, scale)
    lines = [
        Text.assemble((f"{record.breaker}'s guesses" if record.breaker else "", BOLD)),
        *played,
    ]
    for index, beside in enumerate(figures if review.turns else []):
        lines[index].truncate(scale.width(scene.setup) + 2, pad=True)
        lines[index].append(beside, None if index else QUIET)
    notes = prose(review_notes(review))
    return _aired(lines) + ([Text(), *notes] if notes else [])


def _aired(lines: list[Text]) -> list[Text]:
    """A heading and its rows, spaced out if they are few."""
    heading, *played = lines
    played = tiles.spaced(played) if len(played) <= AIRY_ROWS else played
    return [heading, *played] if heading else played
