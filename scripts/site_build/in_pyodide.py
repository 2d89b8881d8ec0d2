"""The steps of a build that run in Pyodide, since bytecode suits only the Python that made it."""

import json
import sys
from pathlib import Path

TWO_WORDS = (
    "0Ela5Mov4CdJDRKUssabV1Zwu6jZxNBAjs61V7nYOnMvzOqwEza2U4aNaulApICurn24sCzU703C0LlXuvSq5Wa7WN"
    "x6ziOnKBnHClA4bx5cL4weyL78TdBm9Idon206TKdAB5zsge267MI8q0dJ9dM3raJjPYkv36axmyPutSIx4nd"
)
"""A link to a list, since a pupil's first visit begins with one."""


def compile_all(*folders: str) -> None:
    """Replace each source file with its bytecode, so that no browser has to compile it."""
    import py_compile

    for folder in map(Path, folders):
        for source in sorted(folder.rglob("*.py")):
            py_compile.compile(
                str(source),
                f"{source}c",
                source.relative_to(folder).as_posix(),
                doraise=True,
                optimize=2,
                invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
            )
            source.unlink()


def rehearse(*folders: str) -> None:
    """Play the start of a visit. Print the blank boards, and every module that was imported."""
    sys.path += folders
    from jotto import formats
    from jotto.modes import Mode
    from jotto.site import bridge, messages  # noqa: F401
    from jotto.site.app import App

    home = Path("/home/rehearsal")
    home.mkdir()
    app = App(home, "https://example.org/")
    boards = {}
    for mode, guess in zip(Mode, ("adieu", "0000", "zzzz"), strict=True):
        app.handle(messages.Open(f"daily/{mode}"))
        scene = app.view().scene
        assert scene
        assert scene.entry
        # What names the day goes, so that the board suits any day and the build is repeatable.
        entry = scene.entry.replace(turn="early", round="early")
        boards[mode] = formats.plain(scene.replace(title=mode.capitalize(), status=(), entry=entry))
        app.handle(messages.Send(app.view().visit, guess))
    for address in "challenge/0", "learn", f"list/{TWO_WORDS}", "home":
        app.handle(messages.Open(address))
        app.view()
    print(json.dumps({"boards": boards, "modules": sorted(sys.modules)}))
