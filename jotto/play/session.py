"""The layer under every view: takes lines, saves what changed, and only then gives the events."""

from collections.abc import Iterator
from dataclasses import replace

from jotto.engine import InputError, Reason, RefusedError
from jotto.play.activity import MAX_LINE, Activity, Step, read_command
from jotto.play.events import (
    Ended,
    Event,
    Helped,
    MatchEnded,
    Paused,
    Prompt,
    Started,
    Warned,
)
from jotto.play.game import GameFlow
from jotto.play.journal import Journal
from jotto.play.match import MatchFlow, deal
from jotto.play.refusals import refused
from jotto.store.archive import StaleError
from jotto.store.records import GameRecord, Record


def flow_of(record: Record, *, confirm: bool = False) -> Activity:
    return GameFlow(record) if isinstance(record, GameRecord) else MatchFlow(deal(record), confirm)


class Session:
    def __init__(self, activity: Activity, journal: Journal, *notes: Event) -> None:
        self.activity = activity
        self.journal = journal
        self._notes = notes
        self._paused = False

    @property
    def prompt(self) -> Prompt | None:
        """None once the activity is over or paused."""
        return None if self._paused else self.activity.prompt

    def open(self) -> Iterator[Event]:
        unfinished = () if self.journal.revision else self.journal.unfinished()
        if not self.journal.current:
            try:
                yield from self._save(self.activity)
            except StaleError as stale:  # The same daily was begun in another window.
                self._catch_up(stale)
        for event in self._stamped(self.activity.opening()):
            yield event._replace(unfinished=unfinished) if isinstance(event, Started) else event
            unfinished = ()
        yield from self._notes
        yield from self._computer_moves()

    def send(self, line: str) -> Iterator[Event]:
        """Play a typed line. A blank one is ignored."""
        if (line.strip() or len(line) > MAX_LINE) and (prompt := self.prompt):
            yield from self._play(line, prompt)
            yield from self._computer_moves()
            yield from self._move_on()

    def pause(self) -> list[Event]:
        record, going = self.activity.saveable, self.prompt
        self._paused = True
        id_ = record.id if record else ""
        return [Paused(id_, self.activity.guesses, saved=self.journal.current)] if going else []

    def preview(self, text: str) -> str | None:
        try:
            return self.activity.preview(text)
        except RefusedError:
            return None

    def _move_on(self) -> Iterator[Event]:
        if not self.activity.prompt and (following := self.activity.following()):
            self.activity, self.journal = following, replace(self.journal, revision=0)
            yield from self._save(following)
            yield from self._stamped(following.opening())

    def _computer_moves(self) -> Iterator[Event]:
        while (prompt := self.prompt) and (line := self.activity.own_move()):
            yield from self._play(line, prompt, repeatable=False)

    def _play(self, line: str, prompt: Prompt, *, repeatable: bool = True) -> Iterator[Event]:
        try:
            after, events = self._step(line, prompt)
            if after.saveable != self.activity.saveable:
                yield from self._save(after)
        except InputError as refusal:
            yield refused(self.activity, line[:MAX_LINE], refusal, hidden=prompt.hidden)
        except StaleError as stale:
            self._catch_up(stale)
            yield Warned("This game has moved on in another window. Here is how it stands.")
            yield from self._stamped(self.activity.opening())
            # Only if the line still means the same: a secret must never be played as a guess.
            if repeatable and (now := self.prompt) and now._replace(row=prompt.row) == prompt:
                yield from self._play(line, now)
        else:
            self.activity = after
            yield from self._stamped(events)

    def _step(self, line: str, prompt: Prompt) -> Step[Activity]:
        activity = self.activity
        if len(line) > MAX_LINE:
            raise RefusedError(Reason.LENGTH, f"A line may have {MAX_LINE:,} characters at most.")
        if not line.lstrip().startswith(":"):
            return activity.move(line)
        name, argument = read_command(line, activity.commands, hidden=prompt.hidden)
        if name == ":quit":
            return Step(activity, self.pause())
        if name == ":help":
            return Step(activity, [Helped(activity.setup, activity.commands)])
        return activity.command(name, argument)

    def _save(self, activity: Activity) -> Iterator[Event]:
        if activity.saveable and (warning := self.journal.save(activity.saveable)):
            yield Warned(warning)

    def _catch_up(self, stale: StaleError) -> None:
        record, self.journal.revision = stale.latest
        self.journal.current = True
        self.activity = self.activity.caught_up(record)

    def _stamped(self, events: list[Event]) -> Iterator[Event]:
        """An ending says whether it was stored, and so whether it can be reviewed later."""
        for event in events:
            if isinstance(event, Ended | MatchEnded):
                event = event._replace(saved=self.journal.current)
            yield event
