"""`jotto dict`: looking at dictionaries, a player's own changes to them, and packs."""

import csv
import io
import json
import os
import sys
from collections.abc import Callable, Iterable
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from jotto.api.dictionaries import Dictionary, base_to_name
from jotto.cli.auditing import audit, diff
from jotto.cli.building import build, rebuild, remove
from jotto.cli.help import GroupedHelp
from jotto.cli.homework import link, report
from jotto.cli.options import AsJson, Force, Group, examples, option
from jotto.cli.summary import counts_table
from jotto.engine import InputError, JottoError, Level
from jotto.english import command_line, counted, printable
from jotto.files import Output, data_folder, spreadsheet_cell
from jotto.modes import Options
from jotto.play.library import Library, WholeList, word_setup
from jotto.store.settings import load_settings
from jotto.ui import narration
from jotto.ui.terminal import emit, is_a_file, say, say_in_utf8, table, warn, wrap
from jotto.words import editing, folder, installing, registry
from jotto.words.building.lexicons import WORDFREQ_CREDIT
from jotto.words.dictionary import PlayableDictionary
from jotto.words.editing import EditResult, WordStatus
from jotto.words.folder import notice_files
from jotto.words.glosses import Gloss
from jotto.words.identity import Filed, file_identity, filed_identity
from jotto.words.importing.word_table import WordTableRow
from jotto.words.list_link import digest_of
from jotto.words.pack import Pack, read_pack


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
    dictionary = _open(name)
    for remark in dictionary.playable.remarks:
        warn(printable(remark))
    size = dictionary.pack(file, force=force, without_base=without_base).stat().st_size
    base = base_to_name(dictionary, without_base)
    entries = len(dictionary.entries())
    if as_json:
        emit(
            {
                "name": registry.name_from(dictionary.name),
                "path": str(file),
                "bytes": size,
                "entries": entries,
                "secrets": len(dictionary.secrets(level=Level.HARD)),
                "base": base.name if base else None,
            }
        )
        return
    kilobytes = max(1, round(size / 1000))
    say(*wrap(printable(f"Packed {counted(entries, 'entry')} into {file} ({kilobytes:,} KB).")))
    if base and base.name not in registry.BUNDLED:
        say(*wrap(f"Each pupil needs a dictionary named {base.name}."))
    say(f"On a pupil's machine: {command_line('jotto', 'study', registry.as_path(file.name))}")


@examples("jotto dict install week3.jotto", "jotto dict install week3.jotto --name spellings")
def install(
    file: Annotated[str, typer.Argument(metavar="FILE|LINK", help="A pack, or a link to a list.")],
    name: Annotated[
        str | None, option("--name", "NAME", "The name to play it by, if not its own.")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace one of that name.")] = False,
    as_json: AsJson = False,
) -> None:
    """Add a pack or a link to your dictionaries. A corrected list replaces its earlier self."""
    home = data_folder()
    received = registry.linked_pack(file) or _pack_in(file)
    place = registry.place_for(name or received.name, home)
    filing = registry.filing_of(place, home)
    force = force or _corrects(received, filed_identity(filing, home))
    folder.check_replaceable(place, force=force)
    contents = registry.unpacked(received, home)
    installed = installing.install(place, contents, home, force=force)
    file_identity(filing, home, Filed(received.identity, digest_of(received)))
    if as_json:
        emit(contents.manifest.fields() | {"name": place.name})
        return
    entries = counted(len(Dictionary(installed.dictionary).entries()), "entry")
    say(f"Installed {place.name}, with {entries}.")
    for sentence in installed.overruled:
        say(*wrap(sentence))
    say(f"Study it with: jotto study {place.name}")


def _pack_in(file: str) -> Pack:
    if not os.path.isfile(file):  # noqa: PTH113
        raise InputError(f"There is no file {printable(file)}. Check its name and folder.")
    return read_pack(Path(file))


def _corrects(pack: Pack, installed: Filed | None) -> bool:
    """Say whether a pack is a later revision of a list that is installed."""
    if not installed or pack.identity.id != installed.identity.id:
        return False
    return pack.identity.revision > installed.identity.revision


app = typer.Typer(cls=Group, rich_markup_mode=None)
add_command = partial(app.command, cls=GroupedHelp)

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


@add_command("list")
@examples("jotto dict list")
def list_dictionaries(as_json: AsJson = False) -> None:
    """List the dictionaries that can be played by name."""
    found = []
    for name in registry.names(data_folder()):
        try:
            found.append(_open(name).playable)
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


@add_command()
@examples("jotto dict show en", "jotto dict show words.txt")
def show(name: Name, as_json: AsJson = False) -> None:
    """Show a dictionary's counts, sources, licence and changes."""
    dictionary = _open(name).playable
    if as_json:
        emit(_as_json(dictionary))
        return
    manifest = dictionary.manifest
    changes = dictionary.changes()
    spelling = manifest.alphabet.spelling
    other = "other " if set(spelling.own_letters) & set(manifest.alphabet.symbols) else ""
    accents = f"{other}accents are folded" if spelling.fold_accents else "accents are kept"
    facts = {
        "Letters": f"{manifest.alphabet.describe()} ({accents})",
        "Secrets": "may repeat a letter" if manifest.repeats else "",
        "Sources": "; ".join(manifest.sources),
        "Licence": manifest.licence or "that of your own words",
        "Credit": manifest.credit,
        "Notices": ", ".join(_notice_paths(dictionary)),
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


@add_command()
@examples("jotto dict check hands", "jotto dict check käfig --dict de")
def check(
    word: Annotated[str, typer.Argument(metavar="WORD", help="The word to look up.")],
    which: Which = None,
    as_json: AsJson = False,
) -> None:
    """Say whether a word is a secret, only a guess or neither, and why."""
    dictionary = _open(which)
    status = dictionary.check(word)
    gloss = Gloss() if status.status == "neither" else dictionary.playable.gloss(status.word)
    if as_json:
        emit(asdict(status) | {"dictionary": dictionary.name} | gloss.fields(status.word))
    else:
        _say_status(status, gloss)


def _say_status(status: WordStatus, gloss: Gloss) -> None:
    for text in status.message, *narration.gloss(status.word, gloss):
        say(*wrap(text))


add_command()(build)
add_command()(rebuild)
add_command()(audit)
add_command()(diff)
add_command()(pack)
add_command()(install)
add_command()(link)
add_command()(report)


@add_command()
@examples(
    "jotto dict add yeet",
    "jotto dict add zorb glamp --secret --dict week3",
    'jotto dict add "se plaindre" --meaning "to complain" --dict week3',
)
def add(
    words: Words,
    which: Which = None,
    secret: Annotated[
        bool, typer.Option("--secret", help="Make them entries, which can be the secret.")
    ] = False,
    meaning: Annotated[
        str | None, option("--meaning", "TEXT", "Give or correct the meaning of one word.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Make words legal guesses, or give one a meaning.

    Your changes outlive a rebuild. A meaning holds until the source gives that word a new one.
    """
    edit = partial(editing.add, texts=words, secret=secret)
    if meaning is not None:
        edit = partial(editing.explain, texts=words, meaning=meaning, secret=secret)
    _change(which, edit, as_json, explained=meaning is not None)


@add_command()
@examples("jotto dict ban crypt", "jotto dict ban spinne --dict de")
def ban(words: Words, which: Which = None, as_json: AsJson = False) -> None:
    """Keep words from being a secret or a hint. They stay legal guesses."""
    _change(which, partial(editing.ban, texts=words), as_json)


@add_command()
@examples("jotto dict reset crypt")
def reset(words: Words, which: Which = None, as_json: AsJson = False) -> None:
    """Undo add or ban, and take back a meaning that you gave."""
    _change(which, partial(editing.reset, texts=words), as_json)


@add_command()
@examples(
    "jotto dict export week3 --table --output proofread.csv",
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
    everyday: Annotated[
        bool, typer.Option("--everyday", help="The words that hints and reviews count instead.")
    ] = False,
    output: Annotated[
        Path | None, option("--output", "FILE", "Write to this file, and not to the screen.")
    ] = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Print the secrets, one a line, or with --table every entry and its meaning.

    Your own changes are included. Any credit that must go with the words is on standard error.
    """
    dictionary = _open(name)
    if [as_table, guesses, everyday].count(True) > 1:
        raise InputError("Give only one of --table, --guesses and --everyday.")
    file = Output(output, "--output", force=force, inputs=dictionary.inputs()) if output else None
    if as_table:
        rows = _table_rows(dictionary, length, level or Level.HARD)
        count = counted(len(rows), "entry")
        text = json.dumps([row._asdict() for row in rows]) if as_json else _as_csv(rows)
    else:
        if everyday:
            words = _everyday_words(dictionary, length)
        else:
            words = _words(dictionary, length, level or Level.NORMAL, guesses=guesses)
        count = counted(len(words), "word")
        write = dictionary.playable.alphabet.write
        text = json.dumps(words) if as_json else "\n".join(map(write, words))
    if credit := _credit(dictionary.playable, with_base=guesses or everyday):
        warn(credit)
    # Excel needs a byte order mark to see UTF-8 in a file, and a pipe has no use for one.
    if as_table and not text.isascii() and (file or is_a_file(sys.stdout)):
        text = "\N{BYTE ORDER MARK}" + text
    if not file:
        say_in_utf8(text)
        return
    file.write(f"{text}\n".encode())
    if as_json:
        emit({"path": str(file.path)})
    else:
        say(f"Wrote {count} to {file}.")


def _words(dictionary: Dictionary, length: int | None, level: Level, *, guesses: bool) -> list[str]:
    words = dictionary.guesses(length) if guesses else dictionary.secrets(length, level)
    if not words:
        playable = dictionary.playable
        # This raises an error that says why there is no word.
        playable.vocabulary(playable.default_length if length is None else length, level)
    return words


def _everyday_words(dictionary: Dictionary, length: int | None) -> list[str]:
    """Return the coach's words for a game of this length, or of the dictionary's usual one."""
    setup = word_setup(dictionary.playable, Options(length=length))
    everyday = Library(data_folder()).everyday(setup)
    return list(everyday.words) if everyday else []


def _table_rows(dictionary: Dictionary, length: int | None, level: Level) -> list[WordTableRow]:
    """Return the entries that study would take with this length and level."""
    wanted = set(WholeList(dictionary.playable, Options(length=length, level=level)).secrets)
    spell = dictionary.playable.spell
    return [
        WordTableRow(entry.word, entry.text, entry.meaning, entry.level or "")
        for entry in dictionary.entries()
        if spell(entry.word) in wanted
    ]


def _as_csv(rows: Iterable[WordTableRow]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(WordTableRow._fields)
    writer.writerows(map(spreadsheet_cell, row) for row in rows)
    return text.getvalue().removesuffix("\n")


def _credit(dictionary: PlayableDictionary, *, with_base: bool) -> str:
    """Return the credit that an export needs. A maker's own words owe none to their base."""
    manifest = dictionary.manifest
    if with_base or manifest.is_a_language:
        return manifest.credit
    is_ranked = any(source.startswith("wordfreq ") for source in manifest.sources)
    return WORDFREQ_CREDIT if is_ranked else ""


add_command()(remove)


def _open(name: str | None) -> Dictionary:
    """Open a dictionary whose files are read only as they are needed."""
    name = load_settings().dictionary if name is None else name
    return Dictionary(registry.open_dictionary(name, data_folder()))


def _change(
    name: str | None,
    edit: Callable[[PlayableDictionary], EditResult],
    as_json: bool,
    *,
    explained: bool = False,
) -> None:
    """Store a change to a dictionary, and say what each of its words is now."""
    dictionary = _open(name).playable
    words = editing.store(dictionary, data_folder(), edit)
    results = [
        (editing.check(dictionary, word), dictionary.gloss(word) if explained else Gloss())
        for word in words
    ]
    if as_json:
        emit([asdict(status) | gloss.fields(status.word) for status, gloss in results])
        return
    for status, gloss in results:
        _say_status(status, gloss)


def _notice_paths(dictionary: PlayableDictionary) -> list[str]:
    return list(map(str, notice_files(dictionary.path))) if dictionary.path else []


def _as_json(dictionary: PlayableDictionary) -> dict[str, Any]:
    changes = dictionary.changes().words_by_kind()
    return dictionary.manifest.fields() | {
        "name": dictionary.name,
        "path": str(dictionary.path),
        "notices": _notice_paths(dictionary),
        "changes": {kind: sorted(words) for kind, words in changes.items()},
    }
