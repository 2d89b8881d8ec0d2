"""Putting a new build of a dictionary in its folder, and settling it with the person's changes.

A list can be corrected in its source file or with a command, and the later correction wins. This
is where a command's change is dropped, once the source has overruled it.
"""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from jotto.engine import JottoError
from jotto.english import listed, quote
from jotto.words import folder, registry
from jotto.words.changes import Changes, forget_changes, load_changes, store_changes
from jotto.words.contents import Contents
from jotto.words.corrections import Correction
from jotto.words.dictionary import PlayableDictionary
from jotto.words.glosses import NO_GLOSS
from jotto.words.identity import file_identity


class Installed(NamedTuple):
    dictionary: PlayableDictionary
    overruled: list[str]
    """A sentence for each change that the source has overruled."""


def install(
    place: Path,
    contents: Contents,
    home: Path,
    *,
    force: bool,
    request: str = "",
    table_saved: float | None = None,
) -> Installed:
    """Write a dictionary to a folder, in place of any that is there.

    If the source is jotto's own table, `table_saved` is the Unix time at which that was saved. A
    table says all that is in a list, so it overrules every change that was made before then.
    """
    folder.check_replaceable(place, force=force)
    filing = registry.filing_of(place, home)
    if not folder.locate(place):
        forget_changes(filing, home)  # They belonged to another list of this name.
        file_identity(filing, home, None)
    new = registry.with_stored_changes(PlayableDictionary.in_memory(filing, contents), home)
    before = new.changes()
    after = _with_sources_noted(before, place, home)
    if table_saved is not None:
        older = new.with_changes(load_changes(filing, home, table_saved)).changes()
        after = _without_older(after, older, new)
    after = _without_outdated_meanings(after, new)
    overruled = _overruled(before, after, new)
    folder.write(place, contents, force=force, request=request)
    store_changes(filing, home, before, after, new.spell)
    return Installed(replace(new, path=place), overruled)


def _with_sources_noted(changes: Changes, place: Path, home: Path) -> Changes:
    """Note what each correction from before 1.3 replaces, while the old build can still be read."""
    if all(correction.replaces is not None for correction in changes.corrections):
        return changes
    with suppress(JottoError):  # A damaged dictionary can be built again.
        old = registry.open_dictionary(str(place), home)
        noted = (
            each._replace(replaces=_source_meaning(each, old)) if each.replaces is None else each
            for each in changes.corrections
        )
        return replace(changes, corrections=tuple(noted))
    return changes


def _source_meaning(correction: Correction, dictionary: PlayableDictionary) -> str:
    source = dictionary.glosses(len(correction.word)).get(correction.word, NO_GLOSS)
    return correction.source_meaning(source, dictionary.spell)


def _without_older(changes: Changes, older: Changes, table: PlayableDictionary) -> Changes:
    """Drop the changes that a table speaks of. A further guess is in no table, and so stays."""
    in_table = {word for word in older.added | older.banned if _is_entry(word, table)}
    guesses = changes.added - changes.secrets - in_table
    outdated = {each.key for each in older.corrections if each.word not in guesses}
    return Changes(
        added=changes.added - older.secrets - (in_table & older.added),
        secrets=changes.secrets - older.secrets,
        banned=changes.banned - (in_table & older.banned),
        corrections=tuple(each for each in changes.corrections if each.key not in outdated),
    )


def _is_entry(word: str, dictionary: PlayableDictionary) -> bool:
    """Say whether the source itself has the word as an entry."""
    words = dictionary.words(len(word))
    return word in words.secrets or word in words.undrawn_entries


def _without_outdated_meanings(changes: Changes, new: PlayableDictionary) -> Changes:
    holding = (
        correction
        for correction in changes.corrections
        if correction.holds(
            new.glosses(len(correction.word)).get(correction.word, NO_GLOSS), new.spell
        )
    )
    return replace(changes, corrections=tuple(holding))


def _overruled(before: Changes, after: Changes, new: PlayableDictionary) -> list[str]:
    """Describe the dropped changes that make a difference to the list."""
    sentences = []
    kept = {each.key for each in after.corrections}
    for correction in before.corrections:
        meaning = _source_meaning(correction, new)
        is_dropped = correction.key not in kept
        differs = correction.meaning and meaning != correction.meaning
        if is_dropped and differs and _is_entry(correction.word, new):
            now = f"the meaning {quote(meaning)}" if meaning else "no meaning"
            sentences.append(
                f"The source now gives {quote(correction.text)} {now}, "
                f"in place of your earlier {quote(correction.meaning)}."
            )
    if gone := sorted(w for w in before.secrets - after.secrets if not _is_entry(w, new)):
        sentences.append(f"Dropped {listed(gone)}, which you had added and the table lacks.")
    if allowed := sorted(before.banned - after.banned):
        sentences.append(f"Lifted your ban on {listed(allowed)}, which the table has.")
    return sentences
