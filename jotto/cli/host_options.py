"""The options that a room and a hosted match share."""

from typing import Annotated, NamedTuple

import typer

from jotto.cli.signatures import option

Bind = Annotated[
    str | None,
    option("--bind", "ADDRESS", "Listen only here: 127.0.0.1 for this machine. By default, all."),
]
Port = Annotated[int | None, option("--port", "N", "0 for any. By default, 8123 if it is free.")]
Resume = Annotated[
    bool | None,
    typer.Option(
        "--resume/--fresh",
        help="Go on with what was last hosted, or start anew. "
        "By default, the same command goes on if it was stopped within the hour.",
        show_default=False,
    ),
]


class Hosted(NamedTuple):
    bind: str | None
    port: int | None
    resume: bool | None
    plain: bool | None
    as_json: bool
    no_save: bool
