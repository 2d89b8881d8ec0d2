"""Moving the history to another machine as JSON.

An export is one object: "format", "version", "vocabularies" (word lists in base64, by digest),
"setups", and "records", each of which names its setup by position.
"""

import base64
import json
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from enum import StrEnum
from functools import cache
from pathlib import Path

from jotto.engine import InputError, Vocabulary
from jotto.modes import Setup
from jotto.records import PAUSED, GameRecord, Origin, Record
from jotto.store import documents, vocabularies
from jotto.store.archive import Archive
from jotto.store.fields import need
from jotto.store.players import Players
from jotto.store.vocabularies import MAX_BYTES

FORMAT = "jotto-history"
VERSION = 2
NOT_AN_EXPORT = "it is not the JSON that jotto history export writes"


class Arrival(StrEnum):
    """What became of an imported record."""

    ADDED = "added"
    ADVANCED = "advanced"
    KNOWN = "known"
    DIFFERENT = "different"


def write_history(records: Sequence[Record]) -> bytes:
    setups = {setup: index for index, setup in enumerate({r.setup: None for r in records})}
    lists = [setup.rules.vocabulary for setup in setups if setup.rules.vocabulary]
    export = {
        "format": FORMAT,
        "version": VERSION,
        "credits": sorted({words.credit for words in lists} - {""}),
        "records": [
            documents.write_record(record)
            | {
                "setup": setups[record.setup],
                "seconds": record.seconds,
                "changed": record.changed and record.changed.isoformat(),
            }
            for record in records
        ],
        "setups": [documents.write_setup(_portable(setup)) for setup in setups],
        "vocabularies": {
            vocabularies.digest(words): base64.b64encode(vocabularies.pack(words)).decode()
            for words in lists
        },
    }
    return json.dumps(export).encode() + b"\n"


def _portable(setup: Setup) -> Setup:
    """A path means nothing on another machine, and a file must not choose which files are read."""
    return replace(setup, path=None)


def load_history(path: Path) -> list[Record]:
    """Every record of an export, or InputError if any part of it is bad."""
    try:
        if path.stat().st_size > MAX_BYTES:
            raise InputError("it is over the limit of 500 MB")
        with path.open("rb") as file:
            # The first bytes spare reading all of a large file that is plainly something else.
            if b"{" not in file.peek():
                raise InputError(NOT_AN_EXPORT)
            data = file.read(min(MAX_BYTES, path.stat().st_size or MAX_BYTES))
        return read_history(data)
    except OSError as error:
        cause = error.strerror
    except MemoryError:
        cause = "it is too large for the memory that is free"
    except InputError as error:
        cause = str(error)
    raise InputError(f"Nothing was imported from {path}: {cause}.")


def read_history(data: bytes) -> list[Record]:
    try:
        export = json.loads(data)
    except (ValueError, RecursionError):
        raise InputError(f"{NOT_AN_EXPORT}, or it was cut short") from None
    if not isinstance(export, dict) or export.get("format") != FORMAT:
        raise InputError(NOT_AN_EXPORT)
    version = export.get("version")
    if type(version) is int and version > VERSION:
        raise InputError("it is from a newer jotto, so upgrade this one")
    records: list[Record] = []
    place = "the file"
    try:
        if need(export, "version", int) < 1:
            raise ValueError('its "version" is unknown')
        find_words = _word_lists(need(export, "vocabularies", dict))
        setups = [
            _portable(documents.read_setup(each, find_words))
            for each in need(export, "setups", list)
        ]
        for document in need(export, "records", list):
            place = f"game {len(records) + 1}"
            if not 0 <= (index := need(document, "setup", int)) < len(setups):
                raise ValueError("its rules are missing")
            records.append(documents.read_record(document, setups[index]))
    except (ValueError, RecursionError) as error:
        raise InputError(f"{place} is damaged ({str(error)[:200].rstrip('.')})") from None
    return records


def _word_lists(texts: dict[str, object]) -> Callable[[str], Vocabulary]:
    packed = {digest: base64.b64decode(str(text), validate=True) for digest, text in texts.items()}
    vocabularies.check_size(packed.values())

    @cache
    def find(digest: str) -> Vocabulary:
        if digest not in packed:
            raise ValueError("a word list is missing")
        return vocabularies.unpack(packed[digest])

    return find


def merge(
    archive: Archive, records: Sequence[Record], *, me: str = "", friend: str = ""
) -> Counter[Arrival]:
    """Add what is new, and bring forward what was played on elsewhere. Nothing here is lost.

    `me` is the name of the player here, and `friend` that of whoever played these, if known.
    """
    arrivals: Counter[Arrival] = Counter()
    players = Players(archive, me, friend)
    # Each is stored as played before the others, so the one played last goes first.
    for record in sorted(records, key=lambda each: each.changed or each.started, reverse=True):
        filed = players.filed(record) if isinstance(record, GameRecord) else record
        here = archive.load(filed.id)
        arrival = _compare(filed, here.record) if here else Arrival.ADDED
        if arrival in (Arrival.ADDED, Arrival.ADVANCED):
            archive.adopt(filed, here.revision if here else 0)
        arrivals[arrival] += 1
    return arrivals


def _compare(incoming: Record, here: Record) -> Arrival:
    ahead, behind = _continues(incoming, here), _continues(here, incoming)
    renamed = incoming.challenge != here.challenge and incoming.origin is Origin.FRIEND
    if ahead and (not behind or renamed or _has_later_notes(incoming, here)):
        return Arrival.ADVANCED
    return Arrival.KNOWN if behind else Arrival.DIFFERENT


def _has_later_notes(incoming: Record, here: Record) -> bool:
    """Of two copies with the same rows. Hints only ever grow, but marks come and go."""
    theirs, ours = (
        [(bool(game.pending), len(game.hints)) for game in record.games]
        for record in (incoming, here)
    )
    if theirs != ours or [g.notes for g in incoming.games] == [g.notes for g in here.games]:
        return theirs > ours
    return bool(incoming.changed and here.changed and incoming.changed > here.changed)


def _continues(later: Record, earlier: Record) -> bool:
    """Whether `later` holds every move of `earlier`."""
    if type(later) is not type(earlier) or len(later.games) < len(earlier.games):
        return False
    return all(
        old.secret in (None, new.secret)
        and new.turns[: len(old.turns)] == old.turns
        and (old.outcome == PAUSED or (new.outcome, new.turns) == (old.outcome, old.turns))
        for new, old in zip(later.games, earlier.games, strict=False)
    )
