"""What the worker's JavaScript calls. JSON and bytes go in and out, and nothing else."""

import gc
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Protocol

from jotto import formats
from jotto.files import PACKAGE
from jotto.site.app import App
from jotto.site.keeping import Folder
from jotto.site.late_parts import LateParts, Part
from jotto.site.messages import Keeping, read_request

SLOW_TO_IMPORT = ("jotto.deduction.suggesting", "jotto.deduction.hints.coach")


class ScriptBytes(Protocol):
    """A JavaScript array of bytes, as Pyodide presents it."""

    def to_bytes(self) -> bytes: ...


class Bridge:
    def __init__(
        self, home: str, site: str, parts: str, fetch: Callable[[str], ScriptBytes]
    ) -> None:
        """Start jotto on the files in `home`. `parts` is the JSON that lists the late parts."""
        late = formats.load(list[Part], parts)
        LateParts(late, PACKAGE.parent, lambda name: fetch(name).to_bytes()).install()
        self._folder = Folder(Path(home))
        self._app = App(Path(home), site)

    def handle(self, request: str, file: ScriptBytes | None = None) -> dict[str, bytes | None]:
        """Carry out a request, and return the files that must be saved before its view is shown."""
        self._app.handle(read_request(request), file.to_bytes() if file else b"")
        return self._folder.changes()

    def view(self, keeping: str) -> str:
        view = formats.dump(self._app.view(Keeping(keeping)))
        if not gc.isenabled():
            gc.freeze()
            gc.enable()
        return view

    def warm_up(self) -> None:
        """Import what the first hint and the end of a game would otherwise wait for."""
        for module in SLOW_TO_IMPORT:
            import_module(module)
