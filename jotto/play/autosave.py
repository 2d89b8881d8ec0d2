"""Keeps one record saved, and lets the game go on when it cannot be."""

from contextlib import suppress
from dataclasses import dataclass

from jotto.play.events import Warned
from jotto.records import Record, Summary
from jotto.store.archive import Saved, Storage
from jotto.store.database import StorageError, UnusableFileError


@dataclass
class Autosave:
    storage: Storage | None
    """None if nothing is to be stored."""
    stored: Saved | None = None
    """The record as it was last saved or read."""
    failing: bool = False
    seconds: float = 0
    """Of play since the last save."""

    def has(self, record: Record | None) -> bool:
        return self.stored is not None and self.stored.record == record

    def guesses_of(self, record: Record | None) -> int | None:
        """How many are stored; None if the record is not."""
        stored = self._earlier(record)
        return Summary.of(stored.record).guesses if stored else None

    def save(self, record: Record | None) -> list[Warned]:
        """Says when saving stops or resumes. Raises StaleError if another process was first."""
        if not (self.storage and record) or self.has(record):
            return []
        earlier, was_failing = self._earlier(record), self.failing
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
        self.stored, self.failing, self.seconds = Saved(record, revision), False, self.seconds % 1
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
        """The other games, when this one is new."""
        if self.storage and not self.stored:
            # Saving is about to fail too, and will say why.
            with suppress(StorageError), self.storage.open() as archive:
                return tuple(archive.unfinished())
        return ()

    def _earlier(self, record: Record | None) -> Saved | None:
        return (
            self.stored if self.stored and record and self.stored.record.id == record.id else None
        )
