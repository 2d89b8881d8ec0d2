"""The page on which a session is played."""

from collections.abc import Awaitable
from functools import partial
from typing import TYPE_CHECKING

from textual.geometry import Region, Size
from textual.timer import Timer
from textual.widget import Widget

from jotto.play import events as e
from jotto.play.events import Update, split_command
from jotto.play.session import Playable, Session
from jotto.screen import text, tiles
from jotto.screen.board import commands, motion, talk
from jotto.screen.board.controls import Controls
from jotto.screen.board.hands import Hands
from jotto.screen.board.layout import Layout
from jotto.screen.board.motion import Motion
from jotto.screen.board.shortcuts import shortcuts
from jotto.screen.board.state import Pause, Scene
from jotto.screen.board.table import Table
from jotto.screen.board.typing_row import TypingRow
from jotto.screen.field import Field
from jotto.screen.keys import Shortcut
from jotto.screen.page import LEAST, Canvas, Page, Target, place
from jotto.ui import narration

if TYPE_CHECKING:
    from jotto.screen.board.ending import Ending


COMPUTER_SECONDS = 0.9


class Board(Page):
    is_local = True

    def __init__(
        self, session: Playable, opening: Update, *, moving: bool, scene: Scene | None = None
    ) -> None:
        super().__init__()
        self.session, self.scene = session, scene or Scene(opening, paced=moving)
        self.hands = Hands(TypingRow.empty(self.scene.rules.length))
        self.controls = Controls(self.scene, self.hands, self.send)
        self.table, self.pad, self.talk, self.field = Canvas(), Canvas(), Canvas(), Field()
        self.motion: Motion | None = None
        self.ending: Ending | None = None
        self._timer: Timer | None = None
        self._shown: tuple[object, object] = (None, None)
        """What the table and the talk last scrolled to. Until it changes, the player may scroll."""

    @property
    def local_session(self) -> Session:
        assert isinstance(self.session, Session)
        return self.session

    def parts(self) -> list[Widget]:
        return [self.table, self.pad, self.talk, self.field]

    async def load(self) -> None:
        self.scene.paced = self.shell.lobby.settings.motion
        self._follow()

    def heading(self, width: int) -> tuple[str, str]:
        return talk.heading(self.scene, width)

    def least_size(self) -> Size:
        needed = Table(self.scene, self.hands, self.shell.depth).width(tiles.BARE, 1) + 1
        return Size(max(LEAST.width, needed), LEAST.height)

    def paragraphs(self) -> text.Block:
        return talk.paragraphs(self.scene, self.hands, self.field.value)

    def new_ending(self) -> "Ending":
        from jotto.screen.board.ending import Ending

        return Ending(self)

    def lay_out(self, room: Region) -> None:
        words = self.paragraphs()
        flow = self.ending.lines if self.ending else partial(text.wrapped, words)
        table = Table(self.scene, self.hands, self.shell.depth, self.motion)
        picture = Layout(table, flow, room).picture()
        lines, region = picture.table
        if self.motion and self.motion.won and len(lines) <= region.height:
            lines = motion.confetti(lines, region.width - 1, region.height, self.motion.frame)
        self.table.show(lines, region)
        self.pad.show(*picture.pad)
        self.talk.show(*picture.talk)
        place(self.field, picture.entry)
        focus = picture.focus, self.hands.row, region
        if focus != self._shown[0]:
            self.table.reveal(picture.focus)
        if words != self._shown[1]:
            self.talk.reveal(range(1))
        self._shown = focus, words

    def shortcuts(self) -> list[Shortcut]:
        return shortcuts(self)

    def receiver(self) -> Widget | None:
        return self.field if self.scene.wants_a_line else None

    async def press(self, key: str) -> None:
        scene, self.motion = self.scene, None
        if scene.pause is Pause.COMPUTER and key != "escape":
            while scene.pause is Pause.COMPUTER:
                scene.carry_on()
            self._follow()
            if not (scene.race and scene.wanted):  # There, the key is the start of the next guess.
                return
        self.takes_text = bool(scene.wanted)
        claimed = scene.wants_a_code and key in set(scene.rules.alphabet.symbols)
        within_text = scene.wants_a_line and len(key) == 1 and self.field.value
        await (self.press_other(key) if claimed or within_text else super().press(key))
        self._preview()

    async def press_other(self, key: str) -> None:
        scene = self.scene
        if key in ("pageup", "pagedown") or not scene.wanted:
            turning = self.talk.overflows and (key != "pageup" or self.talk.scroll_y)
            (self.talk if turning else self.table).turn(key)
        elif scene.wants_a_code:
            await self.controls.press(key)
        elif key in ("up", "down") and scene.asked and (choices := scene.asked.choices):
            self.field.step_through(choices, 1 if key == "down" else -1)
        elif len(key) == 1:
            self.hands.refusal = None
            self.field.write(key)
        else:
            await super().press_other(key)

    async def paste(self, pasted: str) -> None:
        if self.scene.wants_a_line:
            self.field.write(pasted)
        elif self.scene.wanted and pasted.startswith(":"):
            await self.list_commands(pasted)
        elif self.scene.wanted:
            self.hands.refusal = self.hands.noting = None
            self.controls.type(pasted)
            self._preview()

    async def click(self, target: Target, *, other_button: bool) -> None:
        if target[0] == "key":
            await super().click(target, other_button=other_button)
        elif target[0] == "answer":
            await self.send(str(target[1]))
        elif self.scene.wants_a_code:
            await self.controls.click(target, other_button=other_button)
            self._preview()

    async def command(self, line: str) -> None:
        name, _ = split_command(line)
        if name in commands.QUESTIONS and self.scene.offers(name):
            from jotto.screen.menus.dialogs import Confirm

            await self.shell.open(Confirm(commands.QUESTIONS[name], partial(self.send, name)))
        elif name == ":help":
            await self.show_help()
        elif name in commands.SLOW:
            self.hands.refusal = None
            coming = self.shell.work(partial(self.session.send, line))
            self.shell.aside(partial(self._receive, coming))
        else:
            await self.send(line)

    async def send(self, line: str) -> None:
        if line.strip():
            await self._receive(self.shell.work(partial(self.session.send, line)))

    async def _receive(self, coming: Awaitable[Update]) -> None:
        update, scene, hands = await coming, self.scene, self.hands
        before = scene.update.prompt
        hands.refusal = next((x for x in update.events if isinstance(x, e.Refused)), None)
        scene.take(update)
        if update.prompt != before or (before and before.hidden):
            hands.put_down(before, fresh=any(isinstance(x, e.Started) for x in update.events))
            hands.take_up(update.prompt, scene.rules.length)
        if not hands.refusal:
            self.field.fill("")
        scored = next((x for x in update.events if isinstance(x, e.Scored)), None)
        if scored and scene.paced:
            self.motion = Motion(scored.breaker, scored.turn.solved)
        self._follow()
        self._preview()

    async def carry_on(self) -> None:
        if not self.scene.pause:
            await self.shell.start(lambda lobby: lobby.another(self.local_session))
            return
        self.scene.carry_on()
        self.hands.take_up(self.scene.update.prompt, self.scene.rules.length)
        self._follow()

    def _follow(self) -> None:
        """Do whatever the scene calls for, now that it has changed."""
        scene = self.scene
        self.field.placeholder = talk.entry_help(scene)
        if isinstance(scene.finale, e.Paused):
            self.app.exit()
        elif not scene.ended:
            self.ending = None
        elif not self.ending:
            self.ending = self.new_ending()
            self.shell.aside(self.ending.load)
        if self._timer:
            self._timer.stop()
        if self.motion or scene.pause is Pause.COMPUTER:
            seconds = motion.SECONDS_A_FRAME if self.motion else COMPUTER_SECONDS
            self._timer = self.set_timer(seconds, partial(self.shell.aside, self._tick))

    def _tick(self) -> None:
        if self.motion:
            self.motion = self.motion.next()
        elif self.scene.pause is Pause.COMPUTER:
            self.scene.carry_on()
        self._follow()

    def _preview(self) -> None:
        """Have the assist look at the row. Its answer counts only if the row is still the same."""
        typed, self.hands.warning = self.hands.row.text, None

        async def look() -> None:
            warning = await self.shell.work(partial(self.session.preview, typed))
            self.hands.warning = warning if typed == self.hands.row.text else self.hands.warning

        if typed and self.scene.sheet.assist and self.scene.wanted is e.Wanted.GUESS:
            self.shell.aside(look)

    async def show_help(self) -> None:
        from jotto.screen.menus.help import Help

        await self.shell.open(Help(self.scene.briefing, self.scene.update.commands, self.is_local))

    async def list_commands(self, typed: str = ":") -> None:
        from jotto.screen.menus.dialogs import Commands

        await self.shell.open(Commands(typed, self.scene.update.commands, self.command))

    def last_words(self, last: Update | None) -> list[str]:
        """`last` is None if the session was too busy to be paused."""
        scene = self.scene
        if not last:
            return ["Stopped while jotto was thinking. To continue: jotto resume"]
        while scene.pause:
            scene.carry_on()
        closing = (x for x in last.events if isinstance(x, e.Paused))
        events = [*scene.endings, *filter(None, [scene.finale]), *closing]
        return narration.sentences(scene.setup, events[-1], last.saved) if events else []
