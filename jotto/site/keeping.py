"""The player's files in a browser: which have changed, and what to say if they are not safe.

They are the same files as the terminal's, in a folder that lives in the worker's memory. After each
request the worker copies the changed ones to IndexedDB, and only then shows the answer.
"""

import itertools
import os
from pathlib import Path

from jotto.formats import Count, Value
from jotto.site.messages import Keeping
from jotto.stored_values import load_value, store_value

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
        self._stamps: dict[str, int] = {}
        self._next_stamp = itertools.count(1)
        self.changes()

    def changes(self) -> dict[str, bytes | None]:
        """Return each file that was written since the last call, and None for each that has gone.

        A browser's clock is coarse, and two writes can have one time. So each file that is seen is
        stamped with a time of its own in 1970, which any write then replaces.
        """
        files = {
            path.relative_to(self._path).as_posix(): path
            for path in self._path.rglob("*")
            if path.is_file()
        }
        changes: dict[str, bytes | None] = {}
        for name in self._stamps.keys() - files.keys():
            changes[name] = None
            del self._stamps[name]
        for name, path in files.items():
            if path.stat().st_mtime != self._stamps.get(name):
                changes[name] = path.read_bytes()
                stamp = self._stamps[name] = next(self._next_stamp)
                os.utime(path, (stamp, stamp))
        return changes


class LastBackup(Value, frozen=True):
    version: int
    games: Count
    """How many games were finished by then."""


def note_a_backup(home: Path, games: int) -> None:
    store_value(home / LAST_BACKUP, LastBackup(1, games))


def is_a_backup_due(home: Path, games: int) -> bool:
    """Say whether enough games have been finished since the last backup to suggest another."""
    last = load_value(home / LAST_BACKUP, LastBackup, 1)
    return games >= (last.games + LATER_REMINDERS if last else FIRST_REMINDER)
