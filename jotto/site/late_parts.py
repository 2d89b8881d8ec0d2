"""The parts of the site that the first guess does without, such as NumPy and the longer words.

Each part is a zip file that is unpacked the first time that anything in it is imported or opened.
So no other code needs to know what has arrived. The worker downloads the parts in the background,
and `fetch` waits for one that is wanted sooner.
"""

import io
import sys
import zipfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from jotto.formats import Value


class Part(Value, frozen=True):
    name: str
    modules: tuple[str, ...] = ()
    """The top-level modules in it."""
    files: tuple[str, ...] = ()
    """The other files in it, as paths within the folder that it is unpacked in."""


class LateParts:
    def __init__(self, parts: Sequence[Part], folder: Path, fetch: Callable[[str], bytes]) -> None:
        self._folder = folder
        self._fetch = fetch
        self._by_module = {module: part for part in parts for module in part.modules}
        self._by_file = {str(folder / file): part for part in parts for file in part.files}
        self._unpacked: set[str] = set()

    def install(self) -> None:
        """Watch all imports and all files that are opened. Until then each file is an empty one."""
        for path in map(Path, self._by_file):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch()
        sys.meta_path.insert(0, self)
        sys.addaudithook(self._notice)

    def find_spec(self, name: str, *_: object) -> None:
        """Unpack a module's part, and leave it to Python's own finders to find it there."""
        if part := self._by_module.get(name):
            self._unpack(part)

    def _notice(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and (part := self._by_file.get(str(arguments[0]))):
            self._unpack(part)

    def _unpack(self, part: Part) -> None:
        if part.name in self._unpacked:
            return
        archive = zipfile.ZipFile(io.BytesIO(self._fetch(part.name)))
        self._unpacked.add(part.name)  # Writing its files opens them, which leads back here.
        archive.extractall(self._folder)
        sys.path_importer_cache.clear()  # Its finders remember what each folder held.
