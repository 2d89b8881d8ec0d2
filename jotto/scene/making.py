"""Makes the scene. This is the one place that decides what any view of a game shows."""

from collections.abc import Callable
from typing import Generic, TypeVar

from jotto.engine import Turn
from jotto.engine.steps import Reasoning
from jotto.english import counted
from jotto.modes import Setup
from jotto.play import events as e
from jotto.play.board import Board
from jotto.scene import company, talk
from jotto.scene.actions import TELL_THE_SECRET, commands_of, way_past
from jotto.scene.ending import Afterwards, actions_after, another, earlier_of, ending_of
from jotto.scene.sides import side_of, unscored_row, with_true_spelling
from jotto.scene.stage import Pause, Stage
from jotto.scene.values import Action, Clock, Earlier, Entry, Look, Players, Row, Scene, Side
from jotto.ui import narration, rooms

COMPUTER_SECONDS = 0.9
ROWS_AHEAD = 10
IN_A_LINE = (e.Wanted.FEEDBACK, e.Wanted.TURN, e.Wanted.ANSWER)
CHECK_THE_PAPER = (
    "Check it against your paper. If it does not fit your scores, the round is spoiled."
)
NOTHING_YET = Afterwards()

Source = TypeVar("Source")
Made = TypeVar("Made")


class _Latest(Generic[Source, Made]):
    """Remembers what was made from the latest source, since most moves leave it as it is."""

    def __init__(self, make: Callable[[Source], Made]) -> None:
        self._make = make
        self._last: tuple[Source, Made] | None = None

    def of(self, source: Source) -> Made:
        if not self._last or self._last[0] is not source:
            self._last = source, self._make(source)
        return self._last[1]


class SceneMaker:
    """Makes the scenes of one stage."""

    def __init__(self, stage: Stage, look_of: Callable[[e.Briefing], Look]) -> None:
        self.stage = stage
        self._look = _Latest(look_of)
        self._title = _Latest[Setup, str](lambda setup: setup.title)
        self._rows = _Latest[Setup, dict[Turn, Row]](lambda _: {})
        self._room_players = _Latest[e.Gathered, Players](
            lambda room: company.room_players(room, stage.you)
        )
        self._earlier = _Latest[Board, Earlier | None](
            lambda board: earlier_of(board, is_unread=stage.is_earlier_unread)
        )

    def scene(self, afterwards: Afterwards = NOTHING_YET) -> Scene:
        """Return what to show now."""
        stage = self.stage
        board = stage.board
        side = stage.side
        has_ended = stage.has_ended
        assert board.briefing, "a session opens with its rules"
        look = self._look.of(board.briefing)
        said = [] if has_ended else talk.talk_of(stage)
        if stage.you and not (board.started or has_ended):
            said += look.guide
        shuffles = [event.cells for event in stage.latest if isinstance(event, e.Shuffled)]
        is_only_the_answer_left = e.Noted(e.Notice.ONLY_THE_ANSWER) in stage.latest
        question = TELL_THE_SECRET if is_only_the_answer_left else None
        ending = ending_of(stage, afterwards) if has_ended else None
        moves_on_after = COMPUTER_SECONDS if stage.pause is Pause.COMPUTER else 0
        return Scene(
            look=look,
            serial=stage.serial,
            title=_special_title(stage) or self._title.of(stage.setup),
            round_name=_round_name(stage),
            status=tuple(_status(stage)),
            you=stage.you,
            seen=stage.seen,
            clock=_clock(stage),
            players=self._players(),
            earlier=self._previous_round(),
            clue=talk.clue_of(stage),
            sides=_sides(stage, self._rows.of(stage.setup)),
            rows_ahead=_rows_ahead(stage),
            lit=_lit(stage),
            marks=side.marks,
            notes=side.notes,
            has_assist=side.assist,
            entry=_entry(stage),
            refusal=talk.refusal_of(stage),
            shuffled=shuffles[0] if shuffles else (),
            question=question,
            talk=tuple(said),
            ending=ending,
            actions=_actions(stage, afterwards),
            way_on=way_past(stage) or _way_on(stage, afterwards),
            moves_on_after=moves_on_after,
            is_over=stage.is_over,
        )

    def _players(self) -> Players | None:
        board = self.stage.board
        if board.room and self.stage.is_a_room:
            return self._room_players.of(board.room)
        if board.standing and not board.race:
            return company.match_players(self.stage, board.standing)
        return None

    def _previous_round(self) -> Earlier | None:
        return self._earlier.of(self.stage.earlier) if self.stage.earlier else None


def _special_title(stage: Stage) -> str:
    board = stage.board
    if board.lesson:
        return f"lesson: {board.lesson.title}"
    if board.round and board.round.progress:
        return f"study: {stage.setup.dictionary}"
    return ""


def _round_name(stage: Stage) -> str:
    room = stage.board.room
    standing = stage.board.standing
    if stage.board.race:
        return "Race"
    if standing and stage.board.started:
        return narration.match_round(stage.board.started.standing or standing)
    return rooms.round_name(room) if room and room.round and room.rounds > 1 else ""


def _status(stage: Stage) -> list[str]:
    """Return the short phrases of the status line, such as "3 rows left"."""
    board = stage.board
    limit = stage.rules.limit
    if board.lesson:
        return _lesson_progress(stage)
    parts = [f"({stage.side.breaks})"] if stage.side.breaks else []
    if played := board.round:
        parts += _occasion(played)
    if board.solving:
        parts.append("solving")
    if stage.wanted is e.Wanted.GUESS and not (board.standing or stage.setup.grade):
        if limit:
            parts.append(f"{counted(limit - len(stage.side.turns), 'row')} left")
        elif not stage.you:
            parts.append("no limit")
    return [*parts, "assist"] if stage.side.assist else parts


def _occasion(played: e.Started | e.Ended) -> list[str]:
    """Say what makes a game more than a game: a day, a list, a rating or a challenge."""
    parts = [f"daily {played.day}"] if played.day else []
    if played.progress:
        parts.append(f"found {played.progress.done:,} of {played.progress.total:,}")
    if played.rated:
        parts += [f"rating {played.rated.rating}", f"difficulty {played.rated.difficulty}"]
    if played.challenge:
        parts.append(narration.challenge_label(played.challenge))
    return parts


def _lesson_progress(stage: Stage) -> list[str]:
    asked = stage.board.asked
    if not asked:
        return []
    done = asked.progress.done
    if any(isinstance(event, e.Judged) and event.right for event in stage.said):
        done += 1
    return [" ".join("●" * done + "○" * (asked.progress.total - done))]


def _clock(stage: Stage) -> Clock | None:
    room = stage.board.room
    if not room or room.seconds is None or room.phase is not e.Phase.PLAYING:
        return None
    return Clock(room.seconds, is_running=not room.paused)


def _sides(stage: Stage, made: dict[Turn, Row]) -> tuple[Side, ...]:
    """Return the sides to draw. While a secret is typed, there is only its row."""
    board = stage.board
    prompt = stage.prompt
    if prompt and prompt.hidden:
        return (Side(f"{prompt.player}'s secret"),)
    has_no_rows = not stage.side.turns if board.lesson else stage.you and not board.started
    if has_no_rows:
        return ()
    # The first named guesses first, though the other's side was laid out first.
    names = list(reversed(list(board.sides))) if board.race else [stage.breaker]
    return tuple(_side(stage, name, made) for name in names)


def _side(stage: Stage, name: str, made: dict[Turn, Row]) -> Side:
    board = stage.board
    ended = next((each for each in board.endings if each.breaker == name), None)
    side = side_of(stage.setup, board.sides[name], name, ended.corrections if ended else (), made)
    if ended and ended.gloss.spelling:
        side = with_true_spelling(stage.setup, side, ended.gloss.spelling)
    if waiting := _unscored_guess(stage, name):
        row = unscored_row(stage.setup, len(side.rows) + 1, waiting)
        side = side.replace(rows=(*side.rows, row))
    return side if name == stage.breaker else side.replace(is_in_play=False)


def _unscored_guess(stage: Stage, name: str) -> str | None:
    """Return the guess of a codebreaker's that is waiting for its feedback, if there is one."""
    board = stage.board
    if board.sides[name].secret:
        return None
    if isinstance(board.awaited, e.Guessed):
        return board.awaited.guess if board.awaited.breaker == name else None
    return stage.prompt.guess if stage.prompt and name == stage.breaker else None


def _rows_ahead(stage: Stage) -> int:
    prompt = stage.prompt
    limit = stage.rules.limit
    if stage.board.lesson or stage.setup.grade or (prompt and prompt.hidden):
        return 0
    return ROWS_AHEAD if stage.board.solving else min(ROWS_AHEAD, limit or ROWS_AHEAD)


def _lit(stage: Stage) -> tuple[int, ...]:
    match stage.said[-1:]:
        case [e.Hinted(reasoning=Reasoning() as reasoning)] | [e.Explained(reasoning)]:
            return reasoning.rows
        case [e.Tried(rows=rows)] | [e.Conflicted(suspects=rows)]:
            return rows
    return ()


def _entry(stage: Stage) -> Entry | None:
    """Return what the player is being asked to type, if anything."""
    prompt = stage.prompt
    board = stage.board
    if not (prompt and stage.wanted):
        return None
    is_puzzle = bool(stage.setup.grade)
    round_id = board.started.id if board.started else ""
    exercise = board.asked.progress.done if board.asked else ""
    is_numbered = prompt.wanted is e.Wanted.GUESS and not is_puzzle
    number = prompt.row if is_numbered else 0
    check = CHECK_THE_PAPER if prompt.wanted is e.Wanted.REVEAL else ""
    return Entry(
        wanted=prompt.wanted,
        label=narration.request(prompt, stage.rules, puzzle=is_puzzle),
        turn=f"{round_id} {prompt.wanted.value} {prompt.row} {prompt.player} {exercise}",
        round=round_id,
        player=prompt.player,
        number=number,
        is_a_code=prompt.wanted not in IN_A_LINE,
        is_hidden=prompt.hidden,
        is_spelling=prompt.is_spelling,
        placeholder=_placeholder(stage, prompt),
        choices=board.asked.choices if board.asked else (),
        guess=prompt.guess or "",
        check=check,
    )


def _placeholder(stage: Stage, prompt: e.Prompt) -> str:
    """Return what an empty line of text says that it wants."""
    if prompt.wanted not in IN_A_LINE:
        return ""
    if stage.board.lesson:
        return "your answer"
    if not prompt.guess:
        return "guess and score"
    return 'jots, or "yes"' if stage.rules.jots else "bulls cows: 1 0"


def _actions(stage: Stage, afterwards: Afterwards) -> tuple[Action, ...]:
    commands = commands_of(stage)
    if stage.you:
        return commands
    after = actions_after(stage, afterwards) if stage.has_ended else []
    return *commands, *after, Action("home", "Home")


def _way_on(stage: Stage, afterwards: Afterwards) -> Action | None:
    """Return what follows a session on this machine that is over."""
    if stage.you or not stage.is_over or isinstance(stage.board.finale, e.Paused):
        return None
    if afterwards.next_daily:
        return Action("next_daily", f"Daily {afterwards.next_daily}")
    return another(stage)
