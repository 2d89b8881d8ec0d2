"""`jotto dict pack` and `install`."""

import os
from pathlib import Path
from typing import Annotated

import typer

from jotto.cli.output import AsJson, Force, emit, examples, say, wrap
from jotto.cli.signatures import option
from jotto.engine import InputError, Level
from jotto.engine.phrases import counted, printable
from jotto.files import Output, data_folder, expanded
from jotto.shell import command_line
from jotto.words import Dictionary, folder, open_dictionary, registry
from jotto.words.pack import make_pack, read_pack, write_pack


@examples("jotto dict pack week3 week3.jotto", "jotto dict pack tiere tiere.jotto --without-base")
def pack(
    name: Annotated[str, typer.Argument(metavar="NAME", help="A dictionary, or a word file.")],
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Where to write the pack.")],
    without_base: Annotated[
        bool,
        typer.Option("--without-base", help="Only name its base, which pupils have built too."),
    ] = False,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Make one file to hand out, with the meanings, the notices and your added and banned words.

    English is never copied into it as a base, since everyone has that.
    """
    output = Output(file, "the pack", force=force, inputs=registry.word_files(expanded(name)))
    dictionary = open_dictionary(name, data_folder())
    made = make_pack(
        dictionary, registry.name_from(dictionary.name), _base(dictionary, without_base)
    )
    data = write_pack(made)
    output.write(data)
    secrets = made.contents.manifest.totals()[Level.HARD]
    if as_json:
        emit(
            {
                "name": made.name,
                "path": str(file),
                "bytes": len(data),
                "secrets": secrets,
                "base": made.base or None,
            }
        )
        return
    size = f"{max(1, round(len(data) / 1000)):,} KB"
    say(*wrap(printable(f"Packed {counted(secrets, 'secret')} into {file} ({size}).")))
    if made.base not in ("", *registry.BUNDLED):
        say(*wrap(f"Each pupil needs a dictionary named {made.base}."))
    say(f"On a pupil's machine: {command_line('jotto', 'study', registry.as_path(file.name))}")


def _base(dictionary: Dictionary, without_base: bool) -> Dictionary | None:
    """The base that is named and not copied, if any."""
    name = dictionary.manifest.base
    if without_base and name not in registry.names(data_folder()):
        raise InputError(
            f"{dictionary.name} has no base on this machine. Leave out --without-base."
        )
    named = without_base or name in registry.BUNDLED
    return open_dictionary(name, data_folder()) if named else None


@examples("jotto dict install week3.jotto", "jotto dict install week3.jotto --name spellings")
def install(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A pack from jotto dict pack.")],
    name: Annotated[
        str | None, option("--name", "NAME", "The name to play it by, if not its own.")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace one of that name.")] = False,
    as_json: AsJson = False,
) -> None:
    """Add a pack to your dictionaries."""
    if not os.path.isfile(file):  # noqa: PTH113
        raise InputError(f"There is no file {printable(str(file))}. Check its name and folder.")
    received = read_pack(file)
    place = registry.place_for(name or received.name, data_folder())
    folder.check_replaceable(place, force=force)
    contents = registry.unpacked(received, data_folder())
    folder.write(place, contents, force=force)
    if as_json:
        emit(contents.manifest.fields() | {"name": place.name})
        return
    secrets = counted(contents.manifest.totals()[Level.HARD], "secret")
    say(f"Installed {place.name}, with {secrets}.", f"Study it with: jotto study {place.name}")
