"""Keeps one record saved, and lets the game go on when it cannot be."""

from dataclasses import dataclass

from jotto.store.archive import open_archive
from jotto.store.database import StorageError, UnusableFileError
from jotto.store.records import Record


@dataclass
class Journal:
    saving: bool = True
    revision: int = 0
    """Of the stored record; 0 until there is one."""
    current: bool = False
    """Whether what is stored has every move."""
    warned: bool = False

    def save(self, record: Record) -> str | None:
        """Gives a warning at the first failure. Raises StaleError if another process was first."""
        self.current = False
        if not self.saving:
            return None
        try:
            with open_archive(write=True) as archive:
                revision = archive.save(record, self.revision)
        except StorageError as error:
            # A full disk may clear, so the next turn tries again. A damaged file is left alone.
            self.saving = not isinstance(error, UnusableFileError)
            warning = None if self.warned else f"This game is not being saved. {error}"
            self.warned = True
            return warning
        self.revision, self.current = revision, True
        return None

    def unfinished(self) -> tuple[str, ...]:
        if not self.saving:
            return ()
        try:
            with open_archive() as archive:
                return tuple(archive.unfinished())
        except StorageError:
            return ()  # Saving is about to fail too, and will say why.
