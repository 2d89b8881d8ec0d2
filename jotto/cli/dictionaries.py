"""`jotto dict`: looking at dictionaries, a player's own changes to them, and packs."""

import csv
import io
import os
import sys
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

import typer

from jotto.cli.auditing import audit, diff
from jotto.cli.building import build, counts_table, rebuild, remove
from jotto.cli.options import AsJson, Force, Group, examples, option
from jotto.engine import InputError, JottoError, Level
from jotto.english import command_line, counted, printable
from jotto.files import Output, cell, data_folder, expanded
from jotto.store.settings import load_settings
from jotto.ui import narration
from jotto.ui.terminal import emit, is_a_file, say, table, warn, wrap
from jotto.words import editing, folder, registry
from jotto.words.contents import Gloss
from jotto.words.dictionary import Dictionary
from jotto.words.folder import notice_files
from jotto.words.importing.word_table import TableRow, table_rows
from jotto.words.pack import make_pack, read_pack, write_pack
from jotto.words.registry import open_dictionary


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
    for remark in dictionary.remarks:
        warn(printable(remark))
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


app = typer.Typer(cls=Group, rich_markup_mode=None)

Name = Annotated[
    str, typer.Argument(metavar="NAME", help="A dictionary's name or folder, or a word file.")
]
Which = Annotated[
    str | None,
    typer.Option("--dict", metavar="NAME", help="The dictionary, if not your usual one."),
]
Words = Annotated[list[str], typer.Argument(metavar="WORD...", help="One word or several.")]


@app.callback(invoke_without_command=True)
@examples(
    "jotto dict build week3 --from words.xlsx --base en",
    "jotto dict pack week3 week3.jotto",
    "jotto dict build de --lang de",
    "jotto dict add yeet",
    "jotto dict check hands",
)
def dictionaries(context: typer.Context) -> None:
    """Build, inspect and customise dictionaries."""
    if context.invoked_subcommand is None:
        say(context.get_help())


@app.command("list")
@examples("jotto dict list")
def list_dictionaries(as_json: AsJson = False) -> None:
    """List the dictionaries that can be played by name."""
    found = []
    for name in registry.names(data_folder()):
        try:
            found.append(_open(name))
        except JottoError as error:  # One damaged dictionary should not hide the others.
            warn(str(error))
    if as_json:
        emit([_as_json(dictionary) for dictionary in found])
        return
    rows = [
        [
            dictionary.name,
            dictionary.playable_lengths(Level.HARD),
            *dictionary.manifest.totals().values(),
            dictionary.manifest.licence or "your own",
        ]
        for dictionary in found
    ]
    say(*table(["Name", "Lengths", "Easy", "Normal", "Hard", "Guesses", "Licence"], rows))


@app.command()
@examples("jotto dict show en", "jotto dict show words.txt")
def show(name: Name, as_json: AsJson = False) -> None:
    """Show a dictionary's counts, sources, licence and changes."""
    dictionary = _open(name)
    if as_json:
        emit(_as_json(dictionary))
        return
    manifest, changes = dictionary.manifest, dictionary.changes()
    spelling = manifest.alphabet.spelling
    other = "other " if set(spelling.own_letters) & set(manifest.alphabet.symbols) else ""
    accents = f"{other}accents are folded" if spelling.fold_accents else "accents are kept"
    facts = {
        "Letters": f"{manifest.alphabet.describe()} ({accents})",
        "Secrets": "may repeat a letter" if manifest.repeats else "",
        "Sources": "; ".join(manifest.sources),
        "Licence": manifest.licence or "that of your own words",
        "Credit": manifest.credit,
        "Notices": ", ".join(map(str, notice_files(dictionary.path))),
        "Remarks": " ".join(dictionary.remarks),
        "Added as guesses": " ".join(sorted(changes.added - changes.secrets)),
        "Added as secrets": " ".join(sorted(changes.secrets)),
        "Banned": " ".join(sorted(changes.banned)),
    }
    say(printable(f"{dictionary.name}, in {dictionary.path}"), "")
    say(*counts_table(manifest), "")
    for label, fact in facts.items():
        if fact:
            say(*wrap(printable(f"{label}: {fact}")))


@app.command()
@examples("jotto dict check hands", "jotto dict check käfig --dict de")
def check(
    word: Annotated[str, typer.Argument(metavar="WORD", help="The word to look up.")],
    which: Which = None,
    as_json: AsJson = False,
) -> None:
    """Say whether a word is a secret, only a guess or neither, and why."""
    dictionary = _open(which)
    status = editing.check(dictionary, word)
    gloss = Gloss() if status.status == "neither" else dictionary.gloss(status.word)
    if as_json:
        emit(asdict(status) | {"dictionary": dictionary.name} | gloss.fields(status.word))
    else:
        say(
            *(
                line
                for text in (status.message, *narration.gloss(status.word, gloss))
                for line in wrap(text)
            )
        )


app.command()(build)
app.command()(rebuild)
app.command()(audit)
app.command()(diff)
app.command()(pack)
app.command()(install)


@app.command()
@examples(
    "jotto dict add yeet",
    "jotto dict add zorb glamp --secret --dict week3",
    'jotto dict add "se plaindre" --meaning "to complain" --dict week3',
)
def add(
    words: Words,
    which: Which = None,
    secret: Annotated[bool, typer.Option("--secret", help="Let them be the secret too.")] = False,
    meaning: Annotated[
        str | None, option("--meaning", "TEXT", "Give or correct the meaning of one word.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Make words legal guesses, or give one a meaning. Your changes outlive rebuilds."""
    dictionary = _open(which)
    added = editing.add(dictionary, words, secret=secret, meaning=meaning)
    _confirm(dictionary, added, as_json, explained=meaning is not None)


@app.command()
@examples("jotto dict ban crypt", "jotto dict ban spinne --dict de")
def ban(words: Words, which: Which = None, as_json: AsJson = False) -> None:
    """Keep words from being a secret or a hint. They stay legal guesses."""
    dictionary = _open(which)
    _confirm(dictionary, editing.ban(dictionary, words), as_json)


@app.command()
@examples("jotto dict reset crypt")
def reset(words: Words, which: Which = None, as_json: AsJson = False) -> None:
    """Undo add or ban, and take back a meaning that you gave."""
    dictionary = _open(which)
    _confirm(dictionary, editing.reset(dictionary, words), as_json)


@app.command()
@examples(
    "jotto dict export week3 --table > week3.csv",
    "jotto dict export en --length 5 --level easy",
    "jotto dict export en -n 4 --guesses",
)
def export(
    name: Name,
    length: Annotated[
        int | None, typer.Option("--length", "-n", help="Letters in a word; else every length.")
    ] = None,
    level: Annotated[
        Level | None,
        typer.Option(case_sensitive=False, help="Up to which level: normal, or in a table hard."),
    ] = None,
    as_table: Annotated[
        bool,
        typer.Option("--table", help="CSV with the meanings, to proofread, edit and read back."),
    ] = False,
    guesses: Annotated[
        bool, typer.Option("--guesses", help="Every accepted guess instead, in alphabetical order.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Print the secrets, one a line: by length, and then commonest first.

    Your own changes are included. Any credit that must go with the words is on standard error.
    """
    dictionary = _open(name)
    if as_table and guesses:
        raise InputError("A table has the secrets and their meanings. Leave out --guesses.")
    level = level or (Level.HARD if as_table else Level.NORMAL)
    words = _words(dictionary, length, level, guesses=guesses)
    if dictionary.manifest.credit:
        warn(dictionary.manifest.credit)
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8")  # Windows would lose letters to its code page.
    rows = (row for row in table_rows(dictionary, level) if length in (None, len(row.word)))
    if as_json:
        emit([row._asdict() for row in rows] if as_table else words)
    elif as_table:
        _print_table(rows)
    else:
        say(*map(dictionary.alphabet.write, words))


def _words(dictionary: Dictionary, length: int | None, level: Level, *, guesses: bool) -> list[str]:
    changes = dictionary.changes()
    if guesses:
        every = sorted({*dictionary.manifest.counts, *map(len, changes.added)})
        lengths = every if length is None else [length]
        words = sorted(w for n in lengths for w in dictionary.gather(n, level, changes).guesses)
    else:
        words = dictionary.secrets(level) if length is None else []
    # Where there is no word, this says why.
    size = dictionary.default_length if length is None else length
    return words or list(dictionary.vocabulary(size, level).secrets)


def _print_table(rows: Iterable[TableRow]) -> None:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(
        [TableRow._fields, *(map(cell, r) for r in rows)]
    )
    # Excel needs a byte order mark to see UTF-8 in a file, and a pipe has no use for one.
    mark = "\ufeff" if is_a_file(sys.stdout) and not text.getvalue().isascii() else ""
    say(mark + text.getvalue().removesuffix("\n"))


app.command()(remove)


def _open(name: str | None) -> Dictionary:
    return open_dictionary(load_settings().dictionary if name is None else name, data_folder())


def _confirm(
    dictionary: Dictionary, words: list[str], as_json: bool, *, explained: bool = False
) -> None:
    """Say what each word is now."""
    statuses = [editing.check(dictionary, word) for word in words]
    glosses = {word: dictionary.gloss(word) if explained else Gloss() for word in words}
    if as_json:
        emit(
            [
                asdict(each) | glosses[word].fields(word)
                for word, each in zip(words, statuses, strict=True)
            ]
        )
        return
    for word, status in zip(words, statuses, strict=True):
        for text in status.message, *narration.gloss(word, glosses[word]):
            say(*wrap(text))


def _as_json(dictionary: Dictionary) -> dict[str, Any]:
    changes = {change: sorted(words) for change, words in dictionary.changes()._asdict().items()}
    return dictionary.manifest.fields() | {
        "name": dictionary.name,
        "path": str(dictionary.path),
        "notices": list(map(str, notice_files(dictionary.path))),
        "changes": changes,
    }
