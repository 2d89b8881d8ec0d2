"""The token that returns a player to their seat, kept for when `jotto join` is run again."""

import hashlib
import json
import re
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import IO

from jotto.together.address import Address

VERSION = 1
KEPT_SECONDS = 30 * 24 * 3600
TOKEN = re.compile(r"[!-~]{1,200}")


class SeatFile:
    """One for each room and name, so that windows never write to the same file.

    It is locked while it is in use. A second window with the same name is then told that the name
    is taken, and does not push the first out of its seat.
    """

    def __init__(self, folder: Path, address: Address, name: str) -> None:
        key = hashlib.sha256(ascii((str(address), name.casefold())).encode()).hexdigest()[:20]
        self._path = folder / f"{key}.json"
        self._file: IO[bytes] | None = None
        self.token: str | None = None

    def open(self) -> None:
        """Without a file that can be used, the seat lasts as long as the process."""
        try:
            self._path.parent.mkdir(0o700, parents=True, exist_ok=True)
            _forget_old(self._path.parent)
            self._file = self._path.open("a+b", buffering=0)
            _lock(self._file)
            self._file.seek(0)
            self._read(self._file.read(1000))
        except OSError:
            self._let_go()

    def keep(self, token: str) -> bool:
        """Whether it is on the disk."""
        known, self.token = token == self.token, token
        if not self._file or known:
            return known
        try:
            self._file.truncate(0)
            self._file.write(json.dumps({"version": VERSION, "seat": token}).encode())
        except OSError:
            return False
        return True

    def close(self) -> None:
        unused = self._file and not self.token
        self._let_go()
        if unused:
            with suppress(OSError):
                self._path.unlink()

    def _read(self, data: bytes) -> None:
        with suppress(ValueError, RecursionError):
            match json.loads(data):
                case {"version": int(version)} if version > VERSION:
                    self._let_go()
                case {"seat": str(token)} if TOKEN.fullmatch(token):
                    self.token = token

    def _let_go(self) -> None:
        if self._file:
            self._file.close()
        self._file = None


def _forget_old(folder: Path) -> None:
    for path in folder.glob("*.json"):
        with suppress(OSError):
            if path.stat().st_mtime < time.time() - KEPT_SECONDS:
                path.unlink()


def _lock(file: IO[bytes]) -> None:
    """The system lets go of it when the process ends, however that happens."""
    if sys.platform == "win32":
        import msvcrt

        file.seek(0)
        msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
    else:
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
