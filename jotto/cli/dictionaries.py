"""`jotto dict`: looking at dictionaries, and a player's own changes to them."""

import io
import sys
from dataclasses import asdict
from typing import Annotated, Any

import typer

from jotto.cli import dictionary_builds, dictionary_checks, dictionary_packs
from jotto.cli.build_summary import counts_table
from jotto.cli.output import AsJson, emit, examples, say, table, warn, wrap
from jotto.engine import JottoError, Level
from jotto.engine.phrases import printable
from jotto.files import data_folder
from jotto.store.settings import load_settings
from jotto.ui import narration
from jotto.words import Dictionary, Gloss, editing, open_dictionary, registry
from jotto.words.folder import notice_files

app = typer.Typer(rich_markup_mode=None)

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
        emit(asdict(status) | {"dictionary": dictionary.name} | gloss.fields())
    else:
        say(
            *(
                line
                for text in (status.message, *narration.gloss(status.word, gloss))
                for line in wrap(text)
            )
        )


app.command()(dictionary_builds.build)
app.command()(dictionary_checks.audit)
app.command()(dictionary_checks.diff)
app.command()(dictionary_packs.pack)
app.command()(dictionary_packs.install)


@app.command()
@examples("jotto dict add yeet", "jotto dict add zorb glamp --secret --dict week3")
def add(
    words: Words,
    which: Which = None,
    secret: Annotated[bool, typer.Option("--secret", help="Let them be the secret too.")] = False,
    as_json: AsJson = False,
) -> None:
    """Make words legal guesses. Your changes outlive rebuilds and upgrades."""
    dictionary = _open(which)
    _confirm(dictionary, editing.add(dictionary, words, secret=secret), as_json)


@app.command()
@examples("jotto dict ban crypt", "jotto dict ban spinne --dict de")
def ban(words: Words, which: Which = None, as_json: AsJson = False) -> None:
    """Keep words from being a secret or a hint. They stay legal guesses."""
    dictionary = _open(which)
    _confirm(dictionary, editing.ban(dictionary, words), as_json)


@app.command()
@examples("jotto dict reset crypt")
def reset(words: Words, which: Which = None, as_json: AsJson = False) -> None:
    """Undo add or ban."""
    dictionary = _open(which)
    _confirm(dictionary, editing.reset(dictionary, words), as_json)


@app.command()
@examples("jotto dict export en --length 5 --level easy", "jotto dict export en -n 4 --guesses")
def export(
    name: Name,
    length: Annotated[
        int | None, typer.Option("--length", "-n", help="Letters in a word; else every length.")
    ] = None,
    level: Annotated[
        Level, typer.Option(case_sensitive=False, help="How common the secrets are.")
    ] = Level.NORMAL,
    guesses: Annotated[
        bool, typer.Option("--guesses", help="Every accepted guess instead, in alphabetical order.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Print the secrets, one a line: by length, and then commonest first.

    Your own changes are included. Any credit that must go with the words is on standard error.
    """
    dictionary = _open(name)
    changes = dictionary.changes()
    if guesses:
        every = sorted({*dictionary.manifest.counts, *map(len, changes.added)})
        lengths = every if length is None else [length]
        words = sorted(w for n in lengths for w in dictionary.gather(n, level, changes).guesses)
    else:
        words = dictionary.secrets(level) if length is None else []
    # Where there is no word, this says why.
    size = dictionary.default_length if length is None else length
    words = words or list(dictionary.vocabulary(size, level).secrets)
    if dictionary.manifest.credit:
        warn(dictionary.manifest.credit)
    if as_json:
        emit(words)
        return
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8")  # Windows would lose letters to its code page.
    say(*map(dictionary.alphabet.write, words))


app.command()(dictionary_builds.remove)


def _open(name: str | None) -> Dictionary:
    return open_dictionary(load_settings().dictionary if name is None else name, data_folder())


def _confirm(dictionary: Dictionary, words: list[str], as_json: bool) -> None:
    """Say what each word is now."""
    statuses = [editing.check(dictionary, word) for word in words]
    if as_json:
        emit([asdict(status) for status in statuses])
    else:
        say(*(line for status in statuses for line in wrap(status.message)))


def _as_json(dictionary: Dictionary) -> dict[str, Any]:
    changes = {change: sorted(words) for change, words in dictionary.changes()._asdict().items()}
    return dictionary.manifest.fields() | {
        "name": dictionary.name,
        "path": str(dictionary.path),
        "notices": list(map(str, notice_files(dictionary.path))),
        "changes": changes,
    }
