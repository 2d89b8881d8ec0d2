"""The player's files in a browser: which have changed, and what to say if they are not safe.

They are the same files as the terminal's, in a folder that lives in the worker's memory. After each
request the worker copies the changed ones to IndexedDB, and only then shows the answer.
"""

import os
from contextlib import suppress
from pathlib import Path

from jotto import formats
from jotto.formats import Count, Value
from jotto.site.messages import Keeping

WARNINGS = {
    Keeping.NEARLY_FULL: "This device is nearly out of room, so your games may soon not be saved.",
    Keeping.FULL: "Your latest moves are not saved, because this device has no room left.",
    Keeping.REFUSED: "This browser will not let jotto save. Your games last until the tab closes.",
}
AT_RISK = (
    "Your games are kept only in this browser, which may clear them if you stay away. "
    "Safari does so after a week, unless jotto is on your home screen."
)
LAST_BACKUP = "last-backup.json"
FIRST_REMINDER, LATER_REMINDERS = 2, 10
"""How many games are finished before a backup is suggested."""


class Folder:
    """A folder that can say what has changed in it."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._names: set[str] = set()
        self.changes()

    def changes(self) -> dict[str, bytes | None]:
        """Return each file that was written since the last call, and None for each that has gone.

        A file's time is set to zero once it is seen, so that even a write within the same
        millisecond is noticed.
        """
        files = {
            path.relative_to(self._path).as_posix(): path
            for path in self._path.rglob("*")
            if path.is_file()
        }
        changes: dict[str, bytes | None] = dict.fromkeys(self._names - files.keys())
        for name, path in files.items():
            if path.stat().st_mtime or name not in self._names:
                changes[name] = path.read_bytes()
                os.utime(path, (0, 0))
        self._names = set(files)
        return changes


class LastBackup(Value, frozen=True):
    version: int
    games: Count
    """How many games were finished by then."""


def note_a_backup(home: Path, games: int) -> None:
    (home / LAST_BACKUP).write_text(formats.dump(LastBackup(1, games)), "utf-8")


def is_a_backup_due(home: Path, games: int) -> bool:
    """Say whether enough games have been finished since the last backup to suggest another."""
    with suppress(OSError, ValueError):
        stored = formats.parse((home / LAST_BACKUP).read_bytes())
        return games >= formats.read_versioned(LastBackup, stored, 1).games + LATER_REMINDERS
    return games >= FIRST_REMINDER
