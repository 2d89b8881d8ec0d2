"""An activity, and the session that feeds it lines, saves what changed and only then answers."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, NamedTuple, Self, TypeVar

from jotto.engine import InputError, Reason, RefusedError
from jotto.english import listed, quote
from jotto.links import TERMINAL, Venue
from jotto.modes import ENGLISH, Setup
from jotto.play.events import (
    MAX_LINE,
    Ended,
    Event,
    Glossed,
    Helped,
    Message,
    Paused,
    Prompt,
    Refused,
    Tried,
    Update,
    Warned,
    command_names,
    split_command,
)
from jotto.play.library import Library
from jotto.records import Record, Summary
from jotto.store.database import Saved, StaleError, Storage, StorageError, UnusableFileError
from jotto.words.near_spellings import near_spellings
from jotto.words.registry import as_path

T = TypeVar("T", covariant=True)
U = TypeVar("U")


class Move(NamedTuple, Generic[T]):
    """An activity after a line, and what happened."""

    state: T
    events: Sequence[Event] = ()


class Command(NamedTuple, Generic[T]):
    """A line that begins with a colon, and what it does."""

    usage: str
    """As the help shows it, such as ":try GUESS"."""
    purpose: str
    run: Callable[[str], Move[T]]
    """Takes what was typed after the name, and may raise RefusedError."""
    player: str | None = None
    """Who may give it: "" for anyone, and None for the player whose turn it is."""

    @property
    def name(self) -> str:
        return self.usage.split()[0]

    def then(self, after: Callable[[Move[T]], Move[U]]) -> "Command[U]":
        """Wrap the command for an outer activity, such as a match: its move goes to `after`."""
        return Command(self.usage, self.purpose, lambda text: after(self.run(text)), self.player)


class Activity(ABC):
    """A game, a match, a puzzle, a study or a lesson, as an immutable state.

    It takes lines and returns its next state with some events. It neither saves nor shows anything.
    """

    @property
    @abstractmethod
    def setup(self) -> Setup: ...

    @property
    @abstractmethod
    def prompt(self) -> Prompt | None:
        """What the next line should be, or None once the activity is over."""

    @property
    @abstractmethod
    def commands(self) -> Sequence[Command[Self]]:
        """The commands that are on offer just now."""

    @abstractmethod
    def opening(self, unfinished: tuple[str, ...] = ()) -> list[Event]:
        """Return the events that bring a view up to date. They mention the `unfinished` games."""

    @abstractmethod
    def answer(self, line: str) -> Move[Self]:
        """Answer the prompt, or raise RefusedError."""

    def closing(self) -> list[Event]:
        """Return what there is to say once it is over."""
        return []

    def to_look_at(self) -> Glossed:
        """Return the words that are worth another look, if the player stops now."""
        return ()

    @property
    def saveable(self) -> Record | None:
        """What must be stored for the activity to resume."""
        return None

    @property
    def guesses(self) -> int:
        return sum(each.guesses for each in self.saveable.games) if self.saveable else 0

    @property
    def stage(self) -> str:
        """Which game a line would go to. A line that was meant for one is not played in another."""
        return ""

    @property
    def completed(self) -> str:
        """The name of the lesson that this has completed, if any."""
        return ""

    def own_line(self) -> str | None:
        """Return the computer's line, when it is the computer's turn."""
        return None

    def following(self) -> Self | None:
        """Return what comes next with a record of its own, once this is over."""
        return None

    def caught_up(self, record: Record) -> Self:
        """Return this activity as another window has saved it."""
        return self

    def preview(self, text: str) -> Tried | None:
        """Return what the assist has against a row that is being typed."""
        return None


@dataclass
class Autosave:
    """Saves a session's record after each move, and carries on with a warning if it cannot."""

    storage: Storage | None
    """None if nothing is to be stored."""
    stored: Saved | None = None
    """The record as it was last saved or read."""
    failing: bool = False
    seconds: float = 0
    """The time played since the last save."""

    def has(self, record: Record | None) -> bool:
        return self.stored is not None and self.stored.record == record

    def guesses_of(self, record: Record | None) -> int | None:
        """Return how many of a record's guesses are stored, or None if the record is not."""
        stored = self._earlier(record)
        return Summary.of(stored.record).guesses if stored else None

    def save(self, record: Record | None) -> list[Warned]:
        """Save a record, and return a warning if saving has just stopped or begun to work.

        It raises StaleError if another process saved the record first.
        """
        if not (self.storage and record) or self.has(record):
            return []
        earlier = self._earlier(record)
        was_failing = self.failing
        try:
            with self.storage.open(write=True) as archive:
                revision = archive.save(
                    record, earlier.revision if earlier else 0, int(self.seconds)
                )
        except StorageError as error:
            # A full disk or a lock may clear, so the next line tries again.
            if isinstance(error, UnusableFileError):
                self.storage = None
            self.failing = True
            return [] if was_failing else [Warned(f"This game is not being saved. {error}")]
        self.stored = Saved(record, revision)
        self.failing = False
        self.seconds %= 1  # Only whole seconds were stored.
        return [Warned("This game is being saved again, with every move.")] if was_failing else []

    def complete_lesson(self, name: str) -> list[Warned]:
        try:
            if self.storage:
                with self.storage.open(write=True) as archive:
                    archive.complete_lesson(name)
        except StorageError as error:
            return [Warned(f"This lesson could not be marked as done. {error}")]
        return []

    def unfinished(self) -> tuple[str, ...]:
        """Return the ids of other unfinished games, but only while this one is new."""
        if self.storage and not self.stored:
            # Saving is about to fail too, and will say why.
            with suppress(StorageError), self.storage.open() as archive:
                return tuple(archive.unfinished())
        return ()

    def _earlier(self, record: Record | None) -> Saved | None:
        """Return the last saved state of this record, if it has one."""
        if self.stored and record and self.stored.record.id == record.id:
            return self.stored
        return None


LONGEST_THOUGHT = 600  # Seconds. A game that was left for longer was not being played.


class Session:
    """Feeds typed lines to an activity. It saves each new state before it returns the events."""

    def __init__(
        self,
        activity: Activity,
        autosave: Autosave,
        library: Library,
        *notes: Event,
        venue: Venue = TERMINAL,
    ) -> None:
        self.activity = activity
        self._autosave = autosave
        self._library = library
        self._notes = notes
        self._venue = venue
        self._paused = False
        self._last_line = time.monotonic()

    @property
    def prompt(self) -> Prompt | None:
        """What the next line should be, or None once the activity is over or paused."""
        return None if self._paused else self.activity.prompt

    def open(self) -> Update:
        """Save the activity, and return the update that shows it to a view."""
        unfinished = self._autosave.unfinished()
        events = [*self._save_or_catch_up(), *self._opening(unfinished), *self._notes]
        return self._update([*events, *self._carry_on()], "")

    def send(self, line: str, sender: str = "") -> Update:
        """Play a typed line. A blank one is ignored. Players who share a keyboard have no name."""
        prompt = self.prompt
        if not prompt or not (line.strip() or len(line) > MAX_LINE):
            return self._update([], sender)
        earlier = self._last_line
        self._last_line = time.monotonic()
        self._autosave.seconds += min(self._last_line - earlier, LONGEST_THOUGHT)
        events = [*self._play(line, prompt, sender), *self._carry_on()]
        return self._update(events, sender or prompt.player)

    def pause(self) -> Update:
        """Stop for now. Saving has a last try, in case what kept it from working has cleared."""
        return self._update([*self._save_or_catch_up(), *self._pause()], "")

    def preview(self, text: str) -> Tried | None:
        try:
            return self.activity.preview(text)
        except RefusedError:
            return None

    def _update(self, events: list[Event], sender: str) -> Update:
        events = [x.replace(venue=self._venue) if isinstance(x, Ended) else x for x in events]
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
        was_going = self.prompt is not None
        self._paused = True
        if not was_going:
            return []
        record = self.activity.saveable
        id_ = record.id if record else ""
        saved = self._autosave.guesses_of(record)
        return [Paused(id_, self.activity.guesses, saved, self.activity.to_look_at())]

    def _carry_on(self) -> Iterator[Event]:
        """Do whatever needs no person: the computer's moves, and the step to the next game."""
        while (prompt := self.prompt) and (line := self.activity.own_line()):
            yield from self._play(line, prompt, prompt.player, repeatable=False)
        if not self.activity.prompt and (following := self.activity.following()):
            self.activity = following
            yield from (*self._save_or_catch_up(), *self._opening())

    def _play(
        self, line: str, prompt: Prompt, sender: str, *, repeatable: bool = True
    ) -> list[Event]:
        """Play a line and save the result.

        If another window has moved first, catch up, and play a `repeatable` line again.
        """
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
            if now and now.replace(row=prompt.row) == prompt:
                told += self._play(line, now, sender)
            return told
        if self._paused:
            return list(events)
        self.activity = after
        if after.completed:
            warnings += self._autosave.complete_lesson(after.completed)
        return [*warnings, *events, *self._closing()]

    def _move(self, line: str, prompt: Prompt, sender: str) -> Move[Activity]:
        """Give a line to the activity, or run it as a command if it begins with a colon."""
        if len(line) > MAX_LINE:
            raise RefusedError(Reason.LENGTH, f"A line may have {MAX_LINE:,} characters at most.")
        if not line.lstrip().startswith(":"):
            _check_sender(sender, prompt.player)
            return self.activity.answer(line)
        name, argument = split_command(line)
        commands = {command.name: command for command in self._commands()}
        command = commands.get(name)
        if not command:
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


def refused(
    activity: Activity, library: Library, line: str, error: InputError, commands: Mapping[str, str]
) -> Refused:
    """Make the event for a refused line, with any command or spelling that may have been meant."""
    # Any other error is about a game that is too much for the solver, and the game goes on.
    reason = error.reason if isinstance(error, RefusedError) else Reason.COMMAND
    if activity.prompt and activity.prompt.hidden:
        return Refused("", reason, str(error))
    rows = error.rows if isinstance(error, RefusedError) else ()
    refusal = Refused(line, reason, str(error), rows=rows)
    setup = activity.setup
    bare = ":" + "".join(line.lower().split()).replace("exit", "quit")
    for command in (bare, ":forfeit"):
        if reason is not Reason.TURN and command in command_names(commands):
            return refusal.replace(command=command)
    if reason is not Reason.NOT_A_WORD or not (words := setup.rules.vocabulary):
        return refusal
    word = setup.rules.alphabet.read(line)
    near = near_spellings(word, words, library.common_words(setup), library.banned(setup))
    add = ("jotto", "dict", "add", setup.rules.alphabet.write(word), *_dict_option(setup))
    return refusal.replace(suggestions=tuple(near), to_allow=add)


def _dict_option(setup: Setup) -> list[str]:
    if not setup.path:
        return [] if setup.dictionary == ENGLISH else ["--dict", setup.dictionary or ""]
    path = Path(setup.path)
    here = Path.cwd().resolve()
    return ["--dict", as_path(str(path.relative_to(here) if path.is_relative_to(here) else path))]
