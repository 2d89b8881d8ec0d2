"""The layer under every view: takes a line, saves what changed, and only then gives an update."""

import time
from collections.abc import Iterator

from jotto.engine import InputError, Reason, RefusedError
from jotto.engine.phrases import listed, quote
from jotto.play.activities.base import Activity, Command, Move
from jotto.play.autosave import Autosave
from jotto.play.events import Event, Helped, Paused, Prompt, Tried, Warned
from jotto.play.library import Library
from jotto.play.refusals import refused
from jotto.play.update import MAX_LINE, Message, Update, split_command
from jotto.store.archive import StaleError

LONGEST_THOUGHT = 600  # Seconds. A game that was left for longer was not being played.


class Session:
    def __init__(
        self, activity: Activity, autosave: Autosave, library: Library, *notes: Event
    ) -> None:
        self.activity = activity
        self._autosave, self._library, self._notes = autosave, library, notes
        self._paused, self._last_line = False, time.monotonic()

    @property
    def prompt(self) -> Prompt | None:
        """None once the activity is over or paused."""
        return None if self._paused else self.activity.prompt

    def open(self) -> Update:
        unfinished = self._autosave.unfinished()
        events = [*self._save_or_catch_up(), *self._opening(unfinished), *self._notes]
        return self._update([*events, *self._carry_on()], "")

    def send(self, line: str, sender: str = "") -> Update:
        """Play a typed line. A blank one is ignored. Players who share a keyboard have no name."""
        prompt = self.prompt
        if not prompt or not (line.strip() or len(line) > MAX_LINE):
            return self._update([], sender)
        earlier, self._last_line = self._last_line, time.monotonic()
        self._autosave.seconds += min(self._last_line - earlier, LONGEST_THOUGHT)
        events = [*self._play(line, prompt, sender), *self._carry_on()]
        return self._update(events, sender or prompt.player)

    def pause(self) -> Update:
        """Saving has a last try, in case what kept it from working has cleared."""
        return self._update([*self._save_or_catch_up(), *self._pause()], "")

    def preview(self, text: str) -> Tried | None:
        try:
            return self.activity.preview(text)
        except RefusedError:
            return None

    def _update(self, events: list[Event], sender: str) -> Update:
        messages = tuple(Message.after(event, sender) for event in events)
        return Update(
            messages, self.prompt, self._usages(), self._autosave.has(self.activity.saveable)
        )

    def _commands(self) -> list[Command[Activity]]:
        activity = self.activity
        return [
            *activity.commands,
            Command(":quit", "stop for now", lambda _: Move(activity, self.pause().events), ""),
            Command(":help", "show this", lambda _: Move(activity, [Helped(self._usages())]), ""),
        ]

    def _usages(self) -> dict[str, str]:
        return {command.usage: command.purpose for command in self._commands()}

    def _opening(self, unfinished: tuple[str, ...] = ()) -> list[Event]:
        return self.activity.opening(unfinished) + self._closing()

    def _closing(self) -> list[Event]:
        return [] if self.activity.prompt else self.activity.closing()

    def _pause(self) -> list[Event]:
        record, going, self._paused = self.activity.saveable, self.prompt, True
        saved = self._autosave.guesses_of(record)
        return [Paused(record.id if record else "", self.activity.guesses, saved)] if going else []

    def _carry_on(self) -> Iterator[Event]:
        """Whatever needs no person: the computer's moves, and the step to the next game."""
        while (prompt := self.prompt) and (line := self.activity.own_line()):
            yield from self._play(line, prompt, prompt.player, repeatable=False)
        if not self.activity.prompt and (following := self.activity.following()):
            self.activity = following
            yield from (*self._save_or_catch_up(), *self._opening())

    def _play(
        self, line: str, prompt: Prompt, sender: str, *, repeatable: bool = True
    ) -> list[Event]:
        stage = self.activity.stage
        try:
            after, events = self._move(line, prompt, sender)
            warnings = [] if self._paused else self._autosave.save(after.saveable)
        except InputError as refusal:
            return [refused(self.activity, self._library, line[:MAX_LINE], refusal, self._usages())]
        except StaleError as stale:
            told = [*self._catch_up(stale), *self._opening()]
            # Only if the line still means the same: a secret must never be played as a guess.
            now = self.prompt if repeatable and self.activity.stage == stage else None
            if now and now._replace(row=prompt.row) == prompt:
                told += self._play(line, now, sender)
            return told
        if self._paused:
            return list(events)
        self.activity = after
        warnings += self._autosave.complete_lesson(after.completed) if after.completed else []
        return [*warnings, *events, *self._closing()]

    def _move(self, line: str, prompt: Prompt, sender: str) -> Move[Activity]:
        if len(line) > MAX_LINE:
            raise RefusedError(Reason.LENGTH, f"A line may have {MAX_LINE:,} characters at most.")
        if not line.lstrip().startswith(":"):
            _check_sender(sender, prompt.player)
            return self.activity.answer(line)
        name, argument = split_command(line)
        commands = {command.name: command for command in self._commands()}
        if not (command := commands.get(name)):
            culprit = "That" if prompt.hidden else quote(name)
            message = f"{culprit} is no command here. Use {listed(commands, 'or')}."
            raise RefusedError(Reason.COMMAND, message)
        _check_sender(sender, prompt.player if command.player is None else command.player)
        return command.run(argument)

    def _save_or_catch_up(self) -> list[Warned]:
        try:
            return self._autosave.save(self.activity.saveable)
        except StaleError as stale:  # Such as a daily that was begun in another window.
            return self._catch_up(stale)

    def _catch_up(self, stale: StaleError) -> list[Warned]:
        self._autosave.stored = stale.latest
        self.activity = self.activity.caught_up(stale.latest.record)
        return [Warned("This game has moved on in another window. Here is how it stands.")]


def _check_sender(sender: str, player: str) -> None:
    if sender and player and sender != player:
        raise RefusedError(Reason.TURN, f"That is for {player} to type.")
