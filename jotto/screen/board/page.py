"""The page on which a session is played."""

from collections.abc import Awaitable, Collection, Iterable
from functools import partial
from typing import TYPE_CHECKING, ClassVar

from textual.containers import Vertical
from textual.geometry import Size
from textual.timer import Timer
from textual.widget import Widget

from jotto.engine.alphabet import BREAKS
from jotto.modes import Mode, Options, Setup
from jotto.play import events as e
from jotto.play.events import Update, split_command
from jotto.play.session import Playable, Session
from jotto.screen import tiles
from jotto.screen.board import talk
from jotto.screen.board.controls import Controls, Draft, TypingRow
from jotto.screen.board.rows import SECONDS_A_FRAME, Motion, confetti
from jotto.screen.board.scene import Pause, Scene
from jotto.screen.board.table import TablePainter
from jotto.screen.canvas import Block, Canvas, centred, indented, width_of, wrapped
from jotto.screen.field import Field
from jotto.screen.keys import COMMAND_KEYS, key, legend
from jotto.screen.page import LEAST, Bindings, Target
from jotto.screen.sharing import SHARING_KEYS, SharingPage
from jotto.ui import narration

if TYPE_CHECKING:
    from jotto.screen.board.ending import Ending


COMPUTER_SECONDS = 0.9
LEAST_SIDE = 33
"""The columns that the pad and the talk need beside the rows. With fewer, they go below."""
LEAST_ROWS = 4
SLOW = (":hint", ":why", ":nudge", ":assist")
"""These change nothing that a key depends on, so typing goes on while they are worked out."""
QUESTIONS = {
    ":forfeit": "Spoil the round, because your secret broke the rules?",
    ":giveup": "Give up and see the secret?",
    ":dispute": "Dispute the scoring? If every row is right, that counts as giving up.",
}
SPELLING_MARKS = ("?", "!", ",", "/")
"""Keys that are part of a spelling once it has been begun."""
TELL_IT = "The next hint would be the secret itself. Show it?"
NOTING = {COMMAND_KEYS[name].action for name in (":strike", ":undo")}
SPARE = {
    *("move", "hold", "play", "scroll", "copy_plain", "another", *NOTING),
    *(COMMAND_KEYS[name].action for name in (":shuffle", ":assist")),
}


class BoardPage(SharingPage):
    # Where a key has several bindings, it runs the first whose action is `offered`.
    BINDINGS: ClassVar[Bindings] = [
        key("escape", "clear", "Esc", "Clear"),
        key("escape", "home", "Esc", "Home"),
        key("tab", "take_notes", "Tab", "Notes"),
        key("tab,escape", "stop_notes", "Tab", "Done"),
        legend("←→", "move", "Move"),
        legend("←↑↓→", "move_note", "Move"),
        legend("↑↓ ", "choose", "Choose"),
        key("insert,+", "hold", "+", "Keep tile"),
        key("space", "mark", "Space", "Mark"),
        key("space", "skip_ahead", "Space", "Skip ahead"),
        key("enter", "stop_notes", "Tab", "Done"),
        key("enter", "play", "Enter", "Play"),
        key("enter", "send", "Enter", "Send"),
        *(
            key("enter", f"go_on('{label}')", "Enter", label)
            for label in (
                *("Begin", "Next", "Next lesson", "Next word", "Next round", "Next puzzle"),
                *("New game", "New match", "New puzzle", "Study again"),
                *(f"Daily {mode}" for mode in Mode),
            )
        ),
        key("delete", "strike"),
        key("backspace", "undo"),
        *COMMAND_KEYS.values(),
        key(":", "list_commands", ":", "More"),
        key("d", "daily", "d", "Daily"),
        key("l", "learn", "l", "Lessons"),
        key("r", "review", "r", "Review"),
        key("t", "retry", "t", "Retry"),
        legend("↑↓", "scroll", "Scroll"),
        *SHARING_KEYS,
        key("m", "next_mode", "m", "Mode"),
        key("n", "another", "n", "New"),
        key("q", "leave"),
        key("pagedown", "read_on", "PgDn", "Read on"),
        key("f1,?", "help", "?", "Help"),
    ]
    is_local = True

    def __init__(self, session: Playable, opening: Update, scene: Scene | None = None) -> None:
        super().__init__()
        self.session = session
        self.scene = scene or Scene(opening, paced=self.shell.lobby.settings.motion)
        self.draft = Draft(TypingRow.empty(self.scene.rules.length))
        self.controls = Controls(self.scene, self.draft, self.send)
        self.rows, self.pad = (
            Canvas(self._row_lines, "rows", flows=False),
            Canvas(self._pad_lines, "pad"),
        )
        self.talk, self.field = Canvas(self._talk_lines, "talk"), Field()
        self.motion: Motion | None = None
        self.ending: Ending | None = None
        self._timer: Timer | None = None
        self._focus = range(0)
        """The lines of the rows that must be in view."""
        self._shown: tuple[object, object] = (None, None)
        """What the rows and the talk last scrolled to. Until it changes, the player may scroll."""

    @property
    def local_session(self) -> Session:
        assert isinstance(self.session, Session)
        return self.session

    async def load(self) -> None:
        self.scene.paced = self.shell.lobby.settings.motion
        self._follow()

    def last_words(self, last: Update | None) -> list[str]:
        """`last` is None if the session was too busy to be paused."""
        if not last:
            return ["Stopped while jotto was thinking. To continue: jotto resume"]
        while self.scene.pause:
            self.scene.carry_on()
        board = self.scene.board
        closing = (event for event in last.events if isinstance(event, e.Paused))
        events = [*board.endings, *filter(None, [board.finale]), *closing]
        return narration.sentences(board.setup, events[-1], last.saved) if events else []

    # What is shown.

    def parts(self) -> Iterable[Widget]:
        yield self.rows
        yield Vertical(self.pad, self.talk, self.field, id="side")

    def heading(self, width: int) -> tuple[str, str]:
        return talk.heading(self.scene, width)

    def least_size(self) -> Size:
        return Size(max(LEAST.width, self._table.width(tiles.BARE, 1) + 1), LEAST.height)

    def paragraphs(self) -> Block:
        return talk.paragraphs(self.scene, self.draft, self.field.value)

    def new_ending(self) -> "Ending":
        from jotto.screen.board.ending import Ending

        ending = Ending(self.scene, self.shell)
        self.shell.aside(partial(ending.load, self.local_session))
        return ending

    def draw(self) -> None:
        scene = self.scene
        self.set_class(self._is_stacked, "-stacked")
        self.set_class(scene.ended or bool(scene.board.lesson), "-finished")
        self.set_class(scene.is_bare, "-bare")
        self.set_class(scene.wants_a_line, "-line")
        self.pad.display, self.field.display = scene.wants_a_code, scene.wants_a_line
        super().draw()
        rows, words = (self._focus, self.draft.row, self.rows.size), self.paragraphs()
        if rows != self._shown[0]:
            self.rows.reveal(self._focus)
        if words != self._shown[1]:
            self.talk.reveal(range(1))
        self._shown = rows, words

    @property
    def _table(self) -> TablePainter:
        return TablePainter(self.scene, self.draft, self.shell.depth, self.motion)

    @property
    def _is_stacked(self) -> bool:
        table = self._table
        return table.width(tiles.PACKED, len(table.names)) + LEAST_SIDE > self.room.width

    def _row_lines(self, _: int) -> Block:
        """The largest tiles that the page has room for. Beside the talk, they set its width."""
        width, height = self.room
        if not self._is_stacked:
            width, height = width - LEAST_SIDE, self.rows.size.height or height
        elif self.has_class("-finished"):
            width, height = width - 1, height // 2
        else:
            width, height = width - 1, self.rows.size.height or LEAST_ROWS
        lines, used, self._focus = self._table.drawn(width, height)
        if self.motion and self.motion.won and len(lines) <= height:
            lines = confetti(lines, used, height, self.motion.frame)
        if self._is_stacked:
            return indented(lines, max(0, width - max(used, width_of(lines[-1:]))) // 2)
        return lines

    def _pad_lines(self, width: int) -> Block:
        height, said = self.room.height, len(self._talk_lines(width))
        if self._is_stacked:
            free = height - max(2, min(said, height // 2)) - LEAST_ROWS
            lines = self._table.pad(width, max(2, height // 5), free, roomy=height > 30)
        else:
            lines = self._table.pad(
                width, max(5, (height - 1) * 2 // 3), height - said - 2, roomy=True
            )
        return centred(lines, width)

    def _talk_lines(self, width: int) -> Block:
        return self.ending.lines(width) if self.ending else wrapped(self.paragraphs(), width)

    # Which keys do something just now.

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "command":
            return bool(self.scene.wanted) and self.scene.offers(str(parameters[0]))
        if action == "go_on":
            return parameters[0] == self.way_on()
        return action in self.offered()

    def offered(self) -> set[str]:
        scene, more_to_read = self.scene, {"read_on"} if self.talk.overflows else set()
        if self.ending:
            return self._after_the_end(self.ending)
        if scene.pause is Pause.COMPUTER:
            return {"skip_ahead", "home"}
        if not scene.wanted:
            return {"home", *more_to_read}
        return {"list_commands", "help", *more_to_read, *self._while_typing()}

    def _while_typing(self) -> set[str]:
        scene = self.scene
        if self.draft.noting:
            return {"stop_notes", "move_note", "mark", "strike", "undo"}
        begun = self.field.value if scene.wants_a_line else self.draft.row.begun
        actions = {"clear" if begun else "home", "send" if scene.wants_a_line else "play"}
        if scene.board.asked and scene.board.asked.choices:
            actions.add("choose")
        if scene.offers(":mark"):
            actions |= {"take_notes", "move", "hold"}
        return actions

    def _after_the_end(self, ending: "Ending") -> set[str]:
        actions = {"home", "help", "leave", *self.sharing_actions()}
        if ending.review:
            actions.add("review")
        if ending.invites:
            actions |= {"daily", "learn"}
        if self.talk.overflows or self.rows.overflows:
            actions.add("scroll")
        if self.scene.pause is Pause.ROUND:
            return actions
        if ending.review and ending.review.costliest:
            actions.add("retry")
        return actions | {"next_mode", "another"}

    def way_on(self) -> str | None:
        """What Enter leads to, when nothing is to be typed."""
        scene, board = self.scene, self.scene.board
        if not self.ending:
            if scene.wanted or scene.pause is Pause.COMPUTER:
                return None
            return "Next lesson" if board.finale else "Next" if board.asked else "Begin"
        studying = self.ending.ended.progress
        if scene.pause:
            kind = "word" if studying else "puzzle" if scene.setup.grade else "round"
            return f"Next {kind}"
        if self.ending.next_daily:
            return f"Daily {self.ending.next_daily}"
        kind = "match" if board.standing else "puzzle" if scene.setup.grade else "game"
        return "Study again" if studying else f"New {kind}"

    def is_spare(self, action: str) -> bool:
        if self.draft.noting:
            return action not in {*self._while_typing(), *NOTING, "quit"}
        if action == "help":
            return bool(self.ending) or self.talk.overflows
        return action in SPARE and (bool(self.ending) or self.scene.offers(":mark"))

    # What keys, pastes and clicks do.

    @property
    def takes_text(self) -> bool:
        return bool(self.scene.wanted)

    def receiver(self) -> Widget | None:
        return self.field if self.scene.wants_a_line else None

    async def press(self, pressed: str) -> None:
        scene, self.motion = self.scene, None
        if scene.pause is Pause.COMPUTER and pressed != "escape":
            while scene.pause is Pause.COMPUTER:
                scene.carry_on()
            self._follow()
            if not (scene.board.race and scene.wanted):  # There, the key begins the next guess.
                return
        if scene.wants_a_spelling and self._is_a_break(pressed, SPELLING_MARKS):
            self.controls.type(pressed)
            return
        if scene.rules.alphabet.spelling.phrases and self._is_a_break(pressed):
            return
        is_symbol = scene.wants_a_code and pressed in set(scene.rules.alphabet.symbols)
        within_text = scene.wants_a_line and len(pressed) == 1 and self.field.value
        self.field.display = scene.wants_a_line  # It may be wanted before it has been drawn.
        await (self.press_unbound(pressed) if is_symbol or within_text else super().press(pressed))
        self._preview()

    def _is_a_break(self, pressed: str, others: Collection[str] = ()) -> bool:
        """Say whether a key parts a phrase. There a hyphen strikes out no row."""
        is_typing = self.scene.wants_a_code and self.draft.row.begun and not self.draft.noting
        return is_typing and (bool(BREAKS.fullmatch(pressed)) or pressed in others)

    async def press_unbound(self, pressed: str) -> None:
        scene, asked = self.scene, self.scene.board.asked
        if pressed in ("pageup", "pagedown") or not scene.wanted:
            in_the_talk = self.talk.overflows and (pressed != "pageup" or self.talk.scroll_y)
            (self.talk if in_the_talk else self.rows).turn(pressed)
        elif scene.wants_a_code:
            await self.controls.press(pressed)
        elif pressed in ("up", "down") and asked and asked.choices:
            self.field.step_through(asked.choices, 1 if pressed == "down" else -1)
        elif len(pressed) == 1:
            self.draft.refusal = None
            self.field.write(pressed)

    async def paste(self, pasted: str) -> None:
        if self.scene.wants_a_line:
            self.field.write(pasted)
        elif self.scene.wanted and pasted.startswith(":"):
            await self.action_list_commands(pasted)
        elif self.scene.wanted:
            self.draft.refusal = self.draft.noting = None
            self.controls.type(pasted)
            self._preview()

    async def click(self, target: Target, *, other_button: bool) -> None:
        if target[0] == "answer":
            await self.send(str(target[1]))
        elif self.scene.wants_a_code:
            await self.controls.click(target, other_button=other_button)
            self._preview()

    def action_clear(self) -> None:
        self.controls.clear()
        self.field.fill("")

    def action_hold(self) -> None:
        self.controls.hold()

    def action_take_notes(self) -> None:
        self.controls.toggle_notes()

    action_stop_notes = action_take_notes

    async def action_mark(self) -> None:
        await self.controls.note_here()

    async def action_strike(self) -> None:
        await self.controls.strike()

    async def action_undo(self) -> None:
        await self.send(":undo")

    async def action_play(self) -> None:
        await self.controls.play()

    async def action_send(self) -> None:
        await self.send(self.field.value)

    def action_read_on(self) -> None:
        self.talk.turn("pagedown")

    async def action_command(self, line: str) -> None:
        name, argument = split_command(line)
        if name in QUESTIONS and self.scene.offers(name):
            from jotto.screen.dialogs import Confirm

            await self.shell.open(Confirm(QUESTIONS[name], partial(self.send, name)))
        elif name == ":help":
            await self.action_help()
        elif name == ":strike" and not argument:
            await self.controls.strike()
        elif name in SLOW:
            self.draft.refusal = None
            line = ":hint more" if (name, argument) == (":hint", "") else line
            coming = self.shell.work(partial(self.session.send, line))
            self.shell.aside(partial(self._receive, coming))
        else:
            await self.send(line)

    async def action_list_commands(self, typed: str = ":") -> None:
        from jotto.screen.board.commands import CommandList

        await self.shell.open(CommandList(typed, self.scene.update.commands, self.action_command))

    async def action_help(self) -> None:
        from jotto.screen.board.help import HelpPage

        scene = self.scene
        await self.shell.open(HelpPage(scene.board.briefing, scene.update.commands, self.is_local))

    async def action_home(self) -> None:
        await self.shell.go_home()

    def action_leave(self) -> None:
        self.shell.exit()

    async def action_go_on(self, _label: str) -> None:
        if self.scene.pause:
            self.scene.carry_on()
            self.draft.take_up(self.scene.update.prompt, self.scene.rules.length)
            self._follow()
        elif self.ending and (mode := self.ending.next_daily):
            await self.shell.start(lambda lobby: lobby.daily(mode, Options(), lobby.today()))
        else:
            await self.action_another()

    async def action_another(self) -> None:
        await self.shell.start(lambda lobby: lobby.another(self.local_session))

    async def action_daily(self) -> None:
        mode = self.scene.setup.mode
        await self.shell.start(lambda lobby: lobby.daily(mode, Options(), lobby.today()))

    async def action_learn(self) -> None:
        await self.shell.start(lambda lobby: lobby.learn())

    async def action_next_mode(self) -> None:
        await self.shell.start(lambda lobby: lobby.another(self.local_session, next_mode=True))

    async def action_review(self) -> None:
        from jotto.screen.board.review import ReviewPage

        if self.ending and (review := self.ending.review):
            await self.shell.open(ReviewPage(self.ending.debrief.reviews, review))

    async def action_retry(self) -> None:
        if self.ending and (review := self.ending.review):
            await self.shell.start(lambda lobby: lobby.retry(review.record, review.costliest or 1))

    def result(self) -> tuple[Setup, e.Ended | None]:
        ended = self.scene.board.shareable
        return self.scene.setup, None if ended and ended.progress else ended

    def reply_code(self) -> str:
        return self.ending.ended.reply if self.ending else ""

    # Talking to the session.

    async def send(self, line: str) -> None:
        if line.strip():
            await self._receive(self.shell.work(partial(self.session.send, line)))

    async def _receive(self, coming: Awaitable[Update]) -> None:
        update, scene, draft = await coming, self.scene, self.draft
        before = scene.update.prompt
        draft.refusal = next((x for x in update.events if isinstance(x, e.Refused)), None)
        scene.take(update)
        if update.prompt != before or (before and before.hidden):
            draft.put_down(before, fresh=any(isinstance(x, e.Started) for x in update.events))
            draft.take_up(update.prompt, scene.rules.length)
        if not draft.refusal:
            self.field.fill("")
        for event in update.events:
            await self._act_on(event)
        self._follow()
        self._preview()

    async def _act_on(self, event: e.Event) -> None:
        match event:
            case e.Scored(_, turn, breaker) if self.scene.paced and not self.motion:
                self.motion = Motion(breaker, turn.solved)
            case e.Shuffled(cells):
                self.draft.row = TypingRow(cells).moved_to(cells.index("") if "" in cells else 0)
            case e.Noted(e.Notice.ONLY_THE_ANSWER):
                from jotto.screen.dialogs import Confirm

                await self.shell.open(Confirm(TELL_IT, partial(self.send, ":hint guess")))

    def _follow(self) -> None:
        """Do whatever the scene calls for, now that it has changed."""
        scene = self.scene
        self.field.placeholder = talk.entry_help(scene)
        if isinstance(scene.board.finale, e.Paused):
            self.app.exit()
        elif not scene.ended:
            self.ending = None
        elif not self.ending:
            self.ending = self.new_ending()
        if self._timer:
            self._timer.stop()
        if self.motion or scene.pause is Pause.COMPUTER:
            seconds = SECONDS_A_FRAME if self.motion else COMPUTER_SECONDS
            self._timer = self.set_timer(seconds, partial(self.shell.aside, self._tick))

    def _tick(self) -> None:
        if self.motion:
            self.motion = self.motion.next()
        elif self.scene.pause is Pause.COMPUTER:
            self.scene.carry_on()
        self._follow()

    def _preview(self) -> None:
        """Have the assist look at the row. Its answer counts only if the row is still the same."""
        typed, self.draft.warning = self.draft.row.text, None

        async def look() -> None:
            warning = await self.shell.work(partial(self.session.preview, typed))
            if typed == self.draft.row.text:
                self.draft.warning = warning

        if typed and self.scene.side.assist and self.scene.wanted is e.Wanted.GUESS:
            self.shell.aside(look)
