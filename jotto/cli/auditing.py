"""`jotto dict audit` and `diff`."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from jotto.api.dictionaries import Dictionary, open_dictionary
from jotto.cli.options import AsJson, examples, option
from jotto.cli.summary import audit_json, first_few, typo_names, words_to_look_at
from jotto.engine import InputError
from jotto.english import command_line, printable
from jotto.extras import install_command
from jotto.ui.terminal import emit, say, warn, wrap
from jotto.words.audit import Audit
from jotto.words.comparison import GUESS, Difference
from jotto.words.languages import LANGUAGES
from jotto.words.typos import can_find_typos

SHOWN = 40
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
    """Show which common words a dictionary refuses, and which of its own deserve a look."""
    dictionary = open_dictionary(name)
    found = dictionary.audit(against, lang=lang)
    if not found.language and not against:
        raise InputError(
            f"The language of {dictionary.name} cannot be told. Name it with --lang CODE, "
            "or give words to check with --against FILE."
        )
    if found.language and not can_find_typos(LANGUAGES[found.language]):
        warn(f"To find inflected and misspelled words too, run: {install_command()}")
    if as_json:
        suspect = [{"word": word, "reason": reason} for word, reason in found.suspect.items()]
        emit(audit_json(found) | {"missing": found.missing, "suspect": suspect})
        return
    say(*wrap(_verdict(found, against)))
    say(*_lists(_findings(dictionary, found), every))
    which = command_line("--dict", name)
    if found.missing or found.suspect:
        say("")
    if found.missing:
        say(f"To allow a word: jotto dict add WORD {which}")
    if found.suspect:
        say(f"To drop a word: jotto dict ban WORD {which}")


def _findings(dictionary: Dictionary, found: Audit) -> dict[str, list[str]]:
    """Group the words of an audit under titles, with the maker's own slips first."""
    misspelt = set(map(dictionary.playable.spell, found.typos))
    groups = defaultdict(list, {"Check the spelling of these": typo_names(found)})
    for word, reason in found.suspect.items():
        if word not in misspelt:
            title = f"Look at these, because {reason.replace('it ', 'each ', 1)}"
            groups[title].append(dictionary.playable.alphabet.write(word))
    return {**groups, "Refused": found.missing}


def _verdict(found: Audit, against: Path | None) -> str:
    if against:
        words = f"words of {printable(against.name)}"
    else:
        words = f"common {LANGUAGES[found.language].name} words"
    doubts = f"; {words_to_look_at(found)}" if found.language else ""
    return f"{found.accepted:,} of {found.checked:,} {words} accepted{doubts}."


@examples("jotto dict diff week3 week4", "jotto dict diff en british --json")
def diff(
    old: Annotated[str, typer.Argument(metavar="A", help=WHAT)],
    new: Annotated[str, typer.Argument(metavar="B", help="Another.")],
    every: Every = False,
    as_json: AsJson = False,
) -> None:
    """Show the words that B adds to A, removes, and moves between guesses and levels."""
    difference = open_dictionary(old).compare(open_dictionary(new))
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
            shown = first_few(words, len(words) if every else SHOWN)
            yield from ("", *wrap(printable(f"{title} ({len(words):,}): {shown}")))
    if not every and any(len(words) > SHOWN for words in groups.values()):
        yield from ("", "To see every word, add --all.")
