"""`jotto dict audit` and `diff`."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from importlib.util import find_spec
from itertools import islice
from pathlib import Path
from typing import Annotated, Any

import typer

from jotto.cli.options import AsJson, examples, option
from jotto.engine import InputError, Level
from jotto.engine.alphabet import speller
from jotto.english import command_line, counted, printable
from jotto.extras import install_command
from jotto.files import data_folder
from jotto.ui.terminal import emit, say, warn, wrap
from jotto.words.audit import Audit
from jotto.words.audit import audit as audit_words
from jotto.words.building.from_files import read_lexicon
from jotto.words.contents import Contents
from jotto.words.dictionary import Dictionary
from jotto.words.editing import GUESS, Difference, compare
from jotto.words.importing.report import Report
from jotto.words.importing.table import ReadOptions
from jotto.words.languages import LANGUAGES, find_language
from jotto.words.registry import open_dictionary

SHOWN = 40
BUILDING = ("wordfreq", "simplemma")
WHAT = "A dictionary's name or folder, a pack or a word file."
Every = Annotated[bool, typer.Option("--all", help=f"List every word, not the first {SHOWN}.")]


@examples("jotto dict audit de", "jotto dict audit week3 --against textbook.txt")
def audit(
    name: Annotated[str, typer.Argument(metavar="NAME", help=WHAT)],
    against: Annotated[
        Path | None, option("--against", "FILE", "Words to check in place of the commonest.")
    ] = None,
    lang: Annotated[
        str | None, option("--lang", "CODE", "Its language, if it does not say.")
    ] = None,
    every: Every = False,
    as_json: AsJson = False,
) -> None:
    """Show which common words a dictionary refuses, and which secrets deserve a look."""
    dictionary = open_dictionary(name, data_folder())
    found = _audit(dictionary, against, lang)
    if as_json:
        suspect = [{"word": word, "reason": reason} for word, reason in found.suspect.items()]
        emit(_counts(found) | {"missing": found.missing, "suspect": suspect})
        return
    write, reasons = dictionary.alphabet.write, defaultdict(list)
    for word, reason in found.suspect.items():
        reasons[f"Look at these, because {reason.replace('it ', 'each ', 1)}"].append(write(word))
    say(*wrap(_verdict(found, against)))
    say(*_lists({"Refused": found.missing, **reasons}, every))
    which = command_line("--dict", name)
    if found.missing:
        say("", f"To allow a word: jotto dict add WORD {which}")
    if found.suspect:
        gap = [] if found.missing else [""]
        say(*gap, f"To drop a secret: jotto dict ban WORD {which}")


def _audit(dictionary: Dictionary, against: Path | None, code: str | None) -> Audit:
    manifest, alphabet = dictionary.manifest, dictionary.alphabet
    language = find_language(code) if code else LANGUAGES.get(manifest.language)
    wanted = None
    if against:
        spell, options = (
            speller(alphabet.spelling, alphabet.symbols),
            ReadOptions(language=language),
        )
        wanted = [each.text for each in read_lexicon(against, options, spell, Report(), None)]
    guesses = [word for length in manifest.counts for word in dictionary.words(length)]
    guesses += dictionary.changes().added
    secrets, thorough = dictionary.secrets(Level.HARD), all(map(find_spec, BUILDING))
    lengths = set(map(len, secrets))
    glosses = {
        word: each for n in lengths for word, each in dictionary.glosses_with_changes(n).items()
    }
    found = audit_words(
        secrets, guesses, alphabet, language, wanted, glosses=glosses, thorough=thorough
    )
    if found.language and found.language.primary != "en" and not thorough:
        warn(f"To find inflected and misspelled secrets too, run: {install_command()}")
    if not found.language and not against:
        raise InputError(
            f"The language of {dictionary.name} cannot be told. Name it with --lang CODE, "
            "or give words to check with --against FILE."
        )
    return found


def audit_build(contents: Contents) -> Audit:
    lists, manifest = contents.words.values(), contents.manifest
    return audit_words(
        [word for words in lists for word in words.secrets],
        (word for words in lists for word in words),
        manifest.alphabet,
        LANGUAGES.get(manifest.language),
        glosses=contents.glosses,
    )


def verdict_json(found: Audit) -> dict[str, Any]:
    return {"audit": _counts(found) | {"suspect": len(found.suspect)}}


def verdict_line(found: Audit) -> str:
    if not found.language:
        return "Audit: none, since the words' language cannot be told. Name it with --lang."
    more = "" if found.language.primary == "en" else " jotto dict audit looks further."
    return f"Audit: {_verdict(found, None)}{more}"


def _counts(found: Audit) -> dict[str, Any]:
    language = found.language and found.language.code
    return {"language": language, "checked": found.checked, "accepted": found.accepted}


def _verdict(found: Audit, against: Path | None) -> str:
    kind = f"common {found.language.name} words" if found.language else ""
    words = f"words of {printable(against.name)}" if against else kind
    count = len(found.suspect)
    look = f"{counted(count, 'secret')} to look at" if count else "no secret to look at"
    secrets = f"; {look}" if found.language else ""
    return f"{found.accepted:,} of {found.checked:,} {words} accepted{secrets}."


@examples("jotto dict diff week3 week4", "jotto dict diff en british --json")
def diff(
    old: Annotated[str, typer.Argument(metavar="A", help=WHAT)],
    new: Annotated[str, typer.Argument(metavar="B", help="Another.")],
    every: Every = False,
    as_json: AsJson = False,
) -> None:
    """Show the words that B adds to A, removes, and moves between guesses and levels."""
    difference = compare(*(open_dictionary(name, data_folder()) for name in (old, new)))
    if as_json:
        emit(difference_json(difference))
    else:
        say(*difference_lines(difference, every=every))


def difference_json(difference: Difference) -> dict[str, Any]:
    added, removed, changed, explained = difference
    moves = [{"word": word, "from": was, "to": now} for word, (was, now) in changed.items()]
    fields = {"added": added, "removed": removed, "changed": moves}
    return fields | {"explained": explained} if explained else fields


def difference_lines(difference: Difference, *, every: bool) -> list[str]:
    added, removed, changed, explained = difference
    groups = defaultdict(list)
    for word, (was, now) in sorted(changed.items(), key=lambda each: each[1]):
        groups[f"From {_role(was)} to {_role(now)}"].append(word)
    lists = {"Added": added, "Removed": removed, **groups, "Written or explained anew": explained}
    moved = len(changed) + len(explained)
    counts = f"{len(added):,} added, {len(removed):,} removed, {moved:,} changed."
    return [counts, *_lists(lists, every)]


def _role(role: str) -> str:
    return "only a guess" if role == GUESS else role


def _lists(groups: dict[str, list[str]], every: bool) -> Iterator[str]:
    for title, words in groups.items():
        if words:
            shown = some(words, len(words) if every else SHOWN)
            yield from ("", *wrap(printable(f"{title} ({len(words):,}): {shown}")))
    if not every and any(len(words) > SHOWN for words in groups.values()):
        yield from ("", "To see every word, add --all.")


SHOWN_WORDS = 5


def some(words: Iterable[str], most: int = SHOWN_WORDS) -> str:
    shown = list(islice(words, most + 1))
    return ", ".join(shown[:most]) + (", ..." if shown[most:] else "")
