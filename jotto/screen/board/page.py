"""The page on which a game is played. It draws a scene, and turns keys into lines."""

import time
from collections.abc import Awaitable, Collection, Iterable
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.containers import Vertical
from textual.geometry import Size
from textual.timer import Timer
from textual.widget import Widget

from jotto.engine.alphabet import BREAKS
from jotto.modes import Mode
from jotto.play.events import split_command
from jotto.scene.table import LocalTable, Playable
from jotto.scene.values import CONTINUE, Action, Scene, Table, ToCopy
from jotto.screen import tiles
from jotto.screen.board import blocks
from jotto.screen.board.controls import Controls, InGrid, Typing, TypingRow
from jotto.screen.board.rows import SECONDS_A_FRAME, Motion, confetti
from jotto.screen.board.table import TablePainter
from jotto.screen.canvas import (
    Block,
    Canvas,
    centred,
    clickable,
    indented,
    prose,
    say,
    stacked,
    width_of,
    wrapped,
)
from jotto.screen.charts import banner
from jotto.screen.field import Field
from jotto.screen.keys import COMMAND_KEYS, key, legend
from jotto.screen.page import LEAST, Bindings, Target
from jotto.screen.sharing import SHARING_KEYS, SharingPage
from jotto.ui.rooms import clock

LEAST_SIDE = 33
"""The columns that the pad and the talk need beside the rows. With fewer, they go below."""
LEAST_ROWS = 4
BANNER_COLUMNS, BANNER_LINES = 80, 22
"""The least size of a screen that has room for the banner."""
SLOW = (":hint", ":why", ":nudge", ":assist")
"""These change nothing that a key depends on, so typing goes on while they are worked out."""
SPELLING_MARKS = ("?", "!", ",", "/")
"""Keys that are part of a spelling once it has been begun."""
NOTING = {COMMAND_KEYS[name].action for name in (":strike", ":undo")}
SPARE = {
    "move",
    "hold",
    "play",
    "scroll",
    "copy_plain",
    "follow('another')",
    *NOTING,
    COMMAND_KEYS[":shuffle"].action,
    COMMAND_KEYS[":assist"].action,
}
WAYS_ON = (
    "Begin",
    "Next",
    "Next lesson",
    "Next word",
    "Next round",
    "Next puzzle",
    "New game",
    "New match",
    "New puzzle",
    "Study again",
    "I have written it down",
    *(f"Daily {mode}" for mode in Mode),
)
"""The footer needs a binding for each label that Enter can have. Any other reads "Next"."""


class BoardPage(SharingPage):
    # Where a key has several bindings, it runs the first whose action is on offer.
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
        *(key("enter", f"go_on('{label}')", "Enter", label) for label in WAYS_ON),
        key("delete", "strike"),
        key("backspace", "undo"),
        *COMMAND_KEYS.values(),
        key(":", "list_commands", ":", "More"),
        key("d", "follow('daily')", "d", "Daily"),
        key("l", "follow('learn')", "l", "Lessons"),
        key("r", "follow('review')", "r", "Review"),
        key("t", "follow('retry')", "t", "Retry"),
        legend("↑↓", "scroll", "Scroll"),
        *SHARING_KEYS,
        key("m", "follow('next_mode')", "m", "Mode"),
        key("n", "follow('another')", "n", "New"),
        key("q", "leave"),
        key("pagedown", "read_on", "PgDn", "Read on"),
        key("f1,?", "help", "?", "Help"),
    ]

    def __init__(self, table: Playable) -> None:
        super().__init__()
        self.table = table
        self.scene = table.scene
        self.draft = Typing(TypingRow.empty(self.scene.look.length))
        self.draft.follow(self.scene)
        self.rows = Canvas(self._row_lines, "rows", flows=False)
        self.pad = Canvas(self._pad_lines, "pad")
        self.talk = Canvas(self._talk_lines, "talk")
        self.field = Field()
        self.motion: Motion | None = None
        self._clock_set_at = time.monotonic()
        self._timer: Timer | None = None
        self._focus = range(0)
        """The lines of the rows that must be in view."""
        self._shown: tuple[object, object] = (None, None)
        """What the rows and the talk last scrolled to. Until it changes, the player may scroll."""

    @property
    def controls(self) -> Controls:
        return Controls(self.scene, self.draft, self.send)

    @property
    def seconds_left(self) -> str:
        """What the round's clock shows, which runs on between the host's updates."""
        told = self.scene.clock
        if not told or self.scene.is_over:
            return ""
        passed = time.monotonic() - self._clock_set_at if told.is_running else 0
        return clock(max(0, told.seconds - passed))

    async def load(self) -> None:
        self._look_up_the_ending()
        self._keep_time()

    # What is shown.

    def parts(self) -> Iterable[Widget]:
        yield self.rows
        yield Vertical(self.pad, self.talk, self.field, id="side")

    def heading(self, width: int) -> tuple[str, str]:
        return self.scene.title, blocks.status(self.scene, self.seconds_left, width)

    def least_size(self) -> Size:
        return Size(max(LEAST.width, self._table.width(tiles.BARE, 1) + 1), LEAST.height)

    def draw(self) -> None:
        """Lay the page out for the scene, and scroll to whatever has changed."""
        scene = self.scene
        self.set_class(self._is_stacked, "-stacked")
        has_rows_to_come = not scene.ending and (scene.rows_ahead or self._wants_a_code)
        self.set_class(not has_rows_to_come, "-finished")
        self.set_class(not scene.sides, "-bare")
        self.set_class(self._wants_a_line, "-line")
        self.pad.display, self.field.display = self._wants_a_code, self._wants_a_line
        self.field.placeholder = scene.entry.placeholder if scene.entry else ""
        super().draw()
        rows = self._focus, self.draft.row, self.rows.size
        words = scene.serial, self.draft.refusal, self.draft.noting is None
        if rows != self._shown[0]:
            self.rows.reveal(self._focus)
        if words != self._shown[1]:
            self.talk.reveal(range(1))
        self._shown = rows, words

    @property
    def _wants_a_code(self) -> bool:
        return bool(self.scene.entry and self.scene.entry.is_a_code)

    @property
    def _wants_a_line(self) -> bool:
        return bool(self.scene.entry and not self.scene.entry.is_a_code)

    @property
    def _table(self) -> TablePainter:
        return TablePainter(self.scene, self.draft, self.shell.depth, self.motion)

    @property
    def _is_stacked(self) -> bool:
        sides = max(1, len(self.scene.sides))
        return self._table.width(tiles.PACKED, sides) + LEAST_SIDE > self.room.width

    def _row_lines(self, _: int) -> Block:
        """Return the rows, in the largest tiles that fit. Beside the talk, they set its width."""
        width, height = self.room
        if not self._is_stacked:
            width = width - LEAST_SIDE
            height = self.rows.size.height or height
        elif self.has_class("-finished"):
            width = width - 1
            height = height // 2
        else:
            width = width - 1
            height = self.rows.size.height or LEAST_ROWS
        lines, used, self._focus = self._table.drawn(width, height)
        if self.motion and self.motion.won and len(lines) <= height:
            lines = confetti(lines, used, height, self.motion.frame)
        if self._is_stacked:
            return indented(lines, max(0, width - max(used, width_of(lines[-1:]))) // 2)
        return lines

    def _pad_lines(self, width: int) -> Block:
        height = self.room.height
        said = len(self._talk_lines(width))
        if self._is_stacked:
            free = height - max(2, min(said, height // 2)) - LEAST_ROWS
            lines = self._table.pad(width, max(2, height // 5), free, roomy=height > 30)
        else:
            usual = max(5, (height - 1) * 2 // 3)
            lines = self._table.pad(width, usual, height - said - 2, roomy=True)
        return centred(lines, width)

    def _talk_lines(self, width: int) -> Block:
        scene = self.scene
        said = scene.ending.blocks if scene.ending else scene.talk
        parts = [
            self._banner(),
            self._objection(),
            prose(scene.clue, "warm"),
            blocks.drawn(said, width, emoji=self.shell.lobby.settings.emoji),
            self._choices(),
            self._how_to_note(),
            self._previous_round(),
            self._others(),
        ]
        return wrapped(stacked(parts), width)

    def _banner(self) -> Block:
        width, height = self.shell.size
        has_room = width >= BANNER_COLUMNS and height >= BANNER_LINES
        is_won = self.scene.ending and self.scene.ending.is_won
        return banner("SOLVED!", "good") if has_room and is_won and not self.scene.you else []

    def _objection(self) -> Block:
        """Return why the row was refused. The cause stands out, and the advice does not."""
        refusal = self.draft.refusal or self.draft.warning
        return [say(refusal.cause, "alert") + say(f" {refusal.remedy}")] if refusal else []

    def _choices(self) -> Block:
        lines = []
        for choice in self.scene.entry.choices if self.scene.entry else ():
            is_chosen = choice == self.field.value
            line = say(f"▸ {choice}", "accent") if is_chosen else say(f"  {choice}")
            lines += clickable([line], "answer", choice)
        return lines

    def _how_to_note(self) -> Block:
        cursor = self.draft.noting
        noun = self.scene.look.setup.rules.alphabet.noun
        if not cursor:
            return []
        how = (
            f"Type a {noun} to cross it out, again to mark it in (+), and again as unsure (?). "
            "Space marks a tile. Go down to note places."
        )
        if isinstance(cursor, InGrid):
            place = cursor.place
            how = f"Type a {noun} to note that it is not in place {place}, and again that it is."
        return [Text.assemble(("Notes: ", "accent"), (how, "quiet"))]

    def _previous_round(self) -> Block:
        earlier = self.scene.earlier
        if not earlier or self.scene.ending or self.scene.side.rows:
            return []
        return [say(f"Previous round: {earlier.summary}", "quiet")]

    def _others(self) -> Block:
        players, (width, height) = self.scene.players, self.shell.size
        if not players or players.is_a_match or self._has_standings:
            return []
        if not self.scene.entry:
            return blocks.others(players, height // 2)
        # While the player types, the keyboard needs the room, and the heading has the count.
        return blocks.others(players, (height - 16) // 2 if width >= 70 else 0)

    @property
    def _has_standings(self) -> bool:
        ending = self.scene.ending
        return bool(ending and any(isinstance(block, Table) for block in ending.blocks))

    # Which keys do something just now.

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Tell Textual whether a key's action is on offer just now."""
        scene = self.scene
        if action == "command":
            return scene.action(str(parameters[0])) is not None
        if action == "follow":
            name = str(parameters[0])
            return not scene.entry and scene.action(name) is not None
        if action == "go_on":
            label = scene.way_on.label if scene.way_on and not scene.moves_on_after else None
            return label is not None and parameters[0] == (label if label in WAYS_ON else "Next")
        return action in self.offered()

    def offered(self) -> set[str]:
        """Return the names of the actions that keys can run just now."""
        scene = self.scene
        home = {"home"} if self.leads_home else set()
        if scene.moves_on_after:
            return {"skip_ahead", *home}
        if scene.entry:
            more_to_read = {"read_on"} if self.talk.overflows else set()
            return {"list_commands", "help", *more_to_read, *self._while_typing(home)}
        actions = {"help", *home, *self.sharing_actions()}
        if self.talk.overflows or self.rows.overflows:
            actions.add("scroll")
        if scene.is_over or (scene.ending and not scene.you):
            actions.add("leave")
        if any(action.usage for action in scene.actions):
            actions.add("list_commands")
        return actions

    @property
    def leads_home(self) -> bool:
        return self.scene.action("home") is not None

    def _while_typing(self, home: set[str]) -> set[str]:
        """Return the actions that are on offer while the player is asked for something."""
        if self.draft.noting:
            return {"stop_notes", "move_note", "mark", "strike", "undo"}
        is_begun = self.field.value if self._wants_a_line else self.draft.row.begun
        actions = {"clear"} if is_begun else set(home)
        actions.add("send" if self._wants_a_line else "play")
        if self.scene.entry and self.scene.entry.choices:
            actions.add("choose")
        if self.scene.action(":mark"):
            actions |= {"take_notes", "move", "hold"}
        return actions

    def is_spare(self, action: str) -> bool:
        if self.draft.noting:
            return action not in {*self._while_typing(set()), *NOTING, "quit"}
        if action == "help":
            return bool(self.scene.ending) or self.talk.overflows
        return action in SPARE and bool(self.scene.ending or self.scene.action(":mark"))

    def to_copy(self, name: str) -> ToCopy | None:
        found = self.scene.ending.blocks if self.scene.ending else ()
        return next((x for x in found if isinstance(x, ToCopy) and x.name == name), None)

    # What keys, pastes and clicks do.

    @property
    def takes_text(self) -> bool:
        return self.scene.entry is not None

    def receiver(self) -> Widget | None:
        return self.field if self._wants_a_line else None

    async def press(self, pressed: str) -> None:
        """Take a key as a symbol or as text if it can be one, and otherwise as a shortcut."""
        self.motion = None
        if self.scene.moves_on_after and self.scene.way_on and pressed != "escape":
            await self.send(self.scene.way_on.line)
            if len(self.scene.sides) < 2 or not self.scene.entry:
                return  # Only in a race does the key begin the next guess.
        entry = self.scene.entry
        alphabet = self.scene.look.setup.rules.alphabet
        if entry and entry.is_spelling and self._is_a_break(pressed, SPELLING_MARKS):
            self.controls.type(pressed)
            return
        if alphabet.spelling.phrases and self._is_a_break(pressed):
            return
        is_symbol = self._wants_a_code and pressed in set(alphabet.symbols)
        is_within_text = self._wants_a_line and len(pressed) == 1 and self.field.value
        self.field.display = self._wants_a_line  # It may be wanted before it has been drawn.
        if is_symbol or is_within_text:
            await self.press_unbound(pressed)
        else:
            await super().press(pressed)
        self._preview()

    def _is_a_break(self, pressed: str, others: Collection[str] = ()) -> bool:
        """Say whether a key parts a phrase. There a hyphen strikes out no row."""
        is_typing = self._wants_a_code and self.draft.row.begun and not self.draft.noting
        return is_typing and (bool(BREAKS.fullmatch(pressed)) or pressed in others)

    async def press_unbound(self, pressed: str) -> None:
        """Scroll with a key, or give it to the typing row or the line of text."""
        entry = self.scene.entry
        if pressed in ("pageup", "pagedown") or not entry:
            is_in_the_talk = self.talk.overflows and (pressed != "pageup" or self.talk.scroll_y)
            (self.talk if is_in_the_talk else self.rows).turn(pressed)
        elif entry.is_a_code:
            await self.controls.press(pressed)
        elif pressed in ("up", "down") and entry.choices:
            self.field.step_through(entry.choices, 1 if pressed == "down" else -1)
        elif len(pressed) == 1:
            self.draft.refusal = None
            self.field.write(pressed)

    async def paste(self, pasted: str) -> None:
        if self._wants_a_line:
            self.field.write(pasted)
        elif self._wants_a_code and pasted.startswith(":"):
            await self.action_list_commands(pasted)
        elif self._wants_a_code:
            self.draft.refusal = self.draft.noting = None
            self.controls.type(pasted)
            self._preview()

    async def click(self, target: Target, *, other_button: bool) -> None:
        if target[0] == "answer":
            await self.send(str(target[1]))
        elif target[0] == "action":
            name = str(target[1])
            await (self.action_command if name.startswith(":") else self.action_follow)(name)
        elif self._wants_a_code:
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
        """Run a `:command`. Some are asked about first, and slow ones run in the background."""
        name, argument = split_command(line)
        action = self.scene.action(name)
        if action and action.question:
            await self._ask(action)
        elif name == ":help":
            await self.action_help()
        elif name == ":strike" and not argument:
            await self.controls.strike()
        elif action and name in SLOW:
            self.draft.refusal = None
            coming = self.shell.work(partial(self.table.send, line if argument else action.line))
            self.shell.aside(partial(self.receive, coming))
        else:
            await self.send(line)

    async def _ask(self, action: Action) -> None:
        from jotto.screen.dialogs import Confirm

        question = f"{action.question} {action.consequence}".strip()
        await self.shell.open(Confirm(question, partial(self.send, action.line)))

    async def action_list_commands(self, typed: str = ":") -> None:
        from jotto.screen.board.commands import CommandList

        await self.shell.open(CommandList(typed, self._usages, self.action_command))

    async def action_help(self) -> None:
        from jotto.screen.board.help import HelpPage

        await self.shell.open(HelpPage(self.scene.look, self._usages, local=not self.scene.you))

    @property
    def _usages(self) -> dict[str, str]:
        return {action.usage: action.purpose for action in self.scene.actions if action.usage}

    async def action_home(self) -> None:
        await self.shell.go_home()

    def action_leave(self) -> None:
        self.shell.exit()

    async def action_go_on(self, _label: str) -> None:
        if way_on := self.scene.way_on:
            await (self.send(way_on.line) if way_on.line else self.action_follow(way_on.name))

    async def action_follow(self, name: str) -> None:
        if name == "home":
            await self.action_home()
        elif isinstance(self.table, LocalTable):
            await self.shell.follow(await self.shell.work(partial(self.table.follow, name)))

    # Talking to the table.

    async def send(self, line: str) -> None:
        if line.strip():
            await self.receive(self.shell.work(partial(self.table.send, line)))

    async def receive(self, coming: Awaitable[Scene]) -> None:
        """Show the next scene, and do whatever it calls for."""
        scene = await coming
        before = self.scene
        self.scene = scene
        if scene.clock != before.clock:
            self._clock_set_at = time.monotonic()
        self.draft.follow(scene)
        if scene.serial != before.serial:
            if not scene.refusal:
                self.field.fill("")
            if self.shell.lobby.settings.motion and not (self.motion or scene.you):
                self.motion = _motion(before, scene)
            self._look_up_the_ending()
            self._preview()
            if scene.question:
                await self._ask(scene.question)
        if isinstance(self.table, LocalTable) and self.table.is_paused:
            self.app.exit()
        self._keep_time()

    def _look_up_the_ending(self) -> None:
        table = self.table
        if not (self.scene.ending and isinstance(table, LocalTable)):
            return

        async def look_up() -> None:
            debriefed = await self.shell.work_apart(table.debrief)
            await self.receive(self.shell.work(partial(table.show_debrief, debriefed)))

        self.shell.aside(look_up)

    def _keep_time(self) -> None:
        """Set the timer for the next frame of a motion, or for the computer's next guess."""
        if self._timer:
            self._timer.stop()
        seconds = SECONDS_A_FRAME if self.motion else self.scene.moves_on_after
        if seconds:
            self._timer = self.set_timer(seconds, partial(self.shell.aside, self._tick))

    async def _tick(self) -> None:
        if self.motion:
            self.motion = self.motion.next()
            self._keep_time()
        elif self.scene.moves_on_after:
            await self.send(CONTINUE)

    def _preview(self) -> None:
        """Have the assist look at the row. Its answer counts only if the row is still the same."""
        typed = self.draft.row.text
        self.draft.warning = None

        async def look() -> None:
            warning = await self.shell.work(partial(self.table.preview, typed))
            if typed == self.draft.row.text:
                self.draft.warning = warning

        entry = self.scene.entry
        if typed and self.scene.has_assist and entry and not entry.is_hidden:
            self.shell.aside(look)


def _motion(before: Scene, after: Scene) -> Motion | None:
    """Return the motion of a row that has just been scored, if one has."""
    scored = {side.name: sum(bool(row.counts) for row in side.rows) for side in before.sides}
    for side in after.sides:
        rows = [row for row in side.rows if row.counts]
        if len(rows) == scored.get(side.name, -2) + 1:
            return Motion(side.name, rows[-1].is_solved)
    return None
