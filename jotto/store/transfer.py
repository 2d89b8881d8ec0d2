"""Moving the history to another machine as JSON, or to a spreadsheet as a table."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import Any

from msgspec import UNSET

from jotto import formats
from jotto.engine import InputError, Vocabulary
from jotto.english import counted, listed
from jotto.files import csv_file, spreadsheet_cell
from jotto.formats import NewerFormatError, Value
from jotto.modes import Setup
from jotto.records import (
    PAUSED,
    Challenge,
    GameRecord,
    Origin,
    Record,
    are_different_people,
    id_from,
    local,
    same_name,
)
from jotto.store import documents, vocabularies
from jotto.store.database import Archive

FORMAT = "jotto-history"
VERSION = 3
NOT_AN_EXPORT = "it is not the JSON that jotto history export writes"


class Arrival(StrEnum):
    """What became of an imported record."""

    ADDED = "added"
    ADVANCED = "advanced"
    KNOWN = "known"
    DIFFERENT = "different"


class Export(Value, frozen=True, kw_only=True):
    format: str
    version: int
    credits: tuple[str, ...] = ()
    """The notices that go with the word lists."""
    records: list[Any]
    """Each names its setup by position. They are read one by one, to say which is damaged."""
    setups: list[documents.StoredSetup]
    vocabularies: dict[str, bytes]
    """The packed word lists, by digest."""


def write_history(records: Sequence[Record]) -> bytes:
    """Return the bytes of a JSON export of these records."""
    setups = list(dict.fromkeys(record.setup for record in records))
    positions = {setup: position for position, setup in enumerate(setups)}
    lists = [setup.rules.vocabulary for setup in setups if setup.rules.vocabulary]
    packed = {vocabularies.words_digest(words): vocabularies.pack_words(words) for words in lists}
    export = Export(
        format=FORMAT,
        version=VERSION,
        credits=tuple(sorted({words.credit for words in lists if words.credit})),
        records=[_exported(record, positions[record.setup]) for record in records],
        setups=[documents.write_setup(_portable(setup)) for setup in setups],
        vocabularies=packed,
    )
    return formats.dump(export).encode() + b"\n"


def _exported(record: Record, setup_position: int) -> documents.StoredRecord:
    changed = record.changed.isoformat() if record.changed else None
    stored = documents.write_record(record)
    return stored.replace(setup=setup_position, seconds=record.seconds, changed=changed)


def _portable(setup: Setup) -> Setup:
    """Drop a setup's path.

    It means nothing on another machine, and an export must not choose which files are read.
    """
    return replace(setup, path=None)


def load_history(path: Path) -> list[Record]:
    """Read every record of an export, or raise InputError if any part of it is bad."""
    try:
        if path.stat().st_size > vocabularies.MAX_BYTES:
            raise InputError("it is over the limit of 500 MB")
        with path.open("rb") as file:
            # The first bytes spare reading all of a large file that is plainly something else.
            if b"{" not in file.peek():
                raise InputError(NOT_AN_EXPORT)
            data = file.read(
                min(vocabularies.MAX_BYTES, path.stat().st_size or vocabularies.MAX_BYTES)
            )
        return read_history(data)
    except OSError as error:
        cause = error.strerror
    except MemoryError:
        cause = "it is too large for the memory that is free"
    except InputError as error:
        cause = str(error)
    raise InputError(f"Nothing was imported from {path}: {cause}.")


def read_history(data: bytes) -> list[Record]:
    """Return the games of an export, or raise InputError that names the damaged one."""
    try:
        parsed = formats.parse(data)
    except ValueError:
        raise InputError(f"{NOT_AN_EXPORT}, or it was cut short") from None
    if not isinstance(parsed, dict) or parsed.get("format") != FORMAT:
        raise InputError(NOT_AN_EXPORT)
    records: list[Record] = []
    place = "the file"
    try:
        export = formats.read_versioned(Export, parsed, VERSION)
        find_words = _word_lists(export.vocabularies)
        setups = [_portable(documents.read_setup(each, find_words)) for each in export.setups]
        for document in export.records:
            place = f"game {len(records) + 1}"
            stored = documents.stored_record(document)
            if stored.setup is UNSET or stored.setup >= len(setups):
                raise ValueError("its rules are missing")
            records.append(documents.read_record(stored, setups[stored.setup]))
    except NewerFormatError:
        raise InputError("it is from a newer jotto, so upgrade this one") from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"{place} is damaged ({str(error)[:200].rstrip('.')})") from None
    return records


def _word_lists(packed: dict[str, bytes]) -> Callable[[str], Vocabulary]:
    vocabularies.check_unpacked_size(packed.values())

    @cache
    def find(digest: str) -> Vocabulary:
        if digest not in packed:
            raise ValueError("a word list is missing")
        return vocabularies.unpack_words(packed[digest])

    return find


def merge(
    archive: Archive, records: Sequence[Record], *, me: str = "", friend: str = ""
) -> Counter[Arrival]:
    """Add what is new, and bring forward what was played on elsewhere. Nothing here is lost.

    `me` is the name of the player here, and `friend` that of whoever played these, if known.
    """
    arrivals: Counter[Arrival] = Counter()
    owners = ChallengeOwners(archive, me, friend)
    # Each is stored as played before the others, so the one played last goes first.
    for record in sorted(records, key=lambda each: each.changed or each.started, reverse=True):
        filed = owners.filed(record) if isinstance(record, GameRecord) else record
        here = archive.load(filed.id)
        arrival = _compare(filed, here.record) if here else Arrival.ADDED
        if arrival in (Arrival.ADDED, Arrival.ADVANCED):
            archive.adopt(filed, here.revision if here else 0)
        arrivals[arrival] += 1
    return arrivals


def arrivals_sentence(arrivals: Counter[Arrival]) -> str:
    """Say what an import did."""
    others = {
        Arrival.ADVANCED: "brought up to date",
        Arrival.KNOWN: "already here",
        Arrival.DIFFERENT: "played differently here, and kept as played here",
    }
    notes = [f"{arrivals[kind]:,} {words}" for kind, words in others.items() if arrivals[kind]]
    imported = f"Imported {counted(arrivals[Arrival.ADDED], 'game')}"
    return f"{imported}; {listed(notes)}." if notes else f"{imported}."


def _compare(incoming: Record, here: Record) -> Arrival:
    """Say how an imported record stands to the copy that is here."""
    ahead = _continues(incoming, here)
    behind = _continues(here, incoming)
    renamed = incoming.challenge != here.challenge and incoming.origin is Origin.FRIEND
    if ahead and (not behind or renamed or _has_later_notes(incoming, here)):
        return Arrival.ADVANCED
    return Arrival.KNOWN if behind else Arrival.DIFFERENT


def _has_later_notes(incoming: Record, here: Record) -> bool:
    """Say whether the imported copy of a game has later hints or notes, given the same rows.

    Hints only ever grow, so more of them is later. Notes come and go, so the clock decides.
    """
    theirs = [(bool(game.pending), len(game.hints)) for game in incoming.games]
    ours = [(bool(game.pending), len(game.hints)) for game in here.games]
    if theirs != ours:
        return theirs > ours
    if [game.notes for game in incoming.games] == [game.notes for game in here.games]:
        return False
    return bool(incoming.changed and here.changed and incoming.changed > here.changed)


def _continues(later: Record, earlier: Record) -> bool:
    """Say whether `later` holds every move of `earlier`."""
    if type(later) is not type(earlier) or len(later.games) < len(earlier.games):
        return False
    return all(
        old.secret in (None, new.secret)
        and new.turns[: len(old.turns)] == old.turns
        and (old.outcome == PAUSED or (new.outcome, new.turns) == (old.outcome, old.turns))
        for new, old in zip(later.games, earlier.games, strict=False)
    )


class ChallengeOwners:
    """Decides whose each imported game of a challenge is, so that no two owners' games collide.

    An export is taken for the player's own, unless something shows that it is not.
    """

    def __init__(self, archive: Archive, me: str, friend: str) -> None:
        self._me = me
        self._friend = friend
        self._sent = archive.sent()
        self._games: dict[str, list[GameRecord]] = defaultdict(list)
        for game in archive.challenges():
            self._games[game.challenge.id if game.challenge else ""].append(game)

    def filed(self, game: GameRecord) -> GameRecord:
        """Return the game under the id and the origin that it has, or is to have, here."""
        challenge = game.challenge
        if not challenge:
            return game
        known = self._games[challenge.id]
        if copy := next((each for each in known if is_same_game(game, each)), None):
            return self._as_copy(game, copy, copy.challenge or challenge)
        apart = id_from(challenge.id, game.started.timestamp())
        if game.origin is not Origin.FRIEND and self._is_a_friends(game, challenge):
            challenge = challenge._replace(player=self._friend or challenge.player)
            game = replace(game, id=apart, origin=Origin.FRIEND, challenge=challenge)
        elif any(x.id == game.id and Origin.FRIEND in (x.origin, game.origin) for x in known):
            game = replace(game, id=apart)
        known.append(game)
        return game

    def _as_copy(self, game: GameRecord, copy: GameRecord, here: Challenge) -> GameRecord:
        is_anothers = game.origin is Origin.FRIEND or same_name(here.player, self._me)
        friend = "" if is_anothers else self._friend
        player = friend or here.player or game.player
        return replace(
            game,
            id=copy.id,
            origin=Origin.FRIEND if friend else copy.origin,
            challenge=here._replace(player=player),
        )

    def _is_a_friends(self, game: GameRecord, challenge: Challenge) -> bool:
        if self._friend or are_different_people(challenge.player, self._me):
            return True
        if same_name(challenge.player, self._me):
            return False
        taken = any(each.id == game.id for each in self._games[challenge.id])
        return taken or challenge.id in self._sent or same_name(challenge.sender, self._me)


def is_same_game(one: GameRecord, other: GameRecord) -> bool:
    """Say whether both are one player's one go at a challenge, however far each has got."""
    if not (one.challenge and other.challenge and one.challenge.id == other.challenge.id):
        return False
    if one.started.microsecond and other.started.microsecond:
        return one.started == other.started
    if one.id == other.id and one.origin is other.origin is Origin.FRIEND:
        return True
    # A reply has only the second, in which several of a class may have begun.
    shorter, longer = sorted((one, other), key=lambda game: game.guesses)
    rows = longer.turns[: shorter.guesses] if shorter.outcome == PAUSED else longer.turns
    return (
        one.started.replace(microsecond=0) == other.started.replace(microsecond=0)
        and rows == shorter.turns
        and one.challenge.attempt is other.challenge.attempt
        and not are_different_people(one.challenge.player, other.challenge.player)
    )


HEADER = (
    "id",
    "started",
    "mode",
    "rules",
    "origin",
    "day",
    "codemaker",
    "codebreaker",
    "outcome",
    "guesses",
    "hints",
    "secret",
    "rows",
)


def write_table(records: Sequence[Record]) -> bytes:
    """Return the bytes of a CSV export, with a row for each game or round."""
    return csv_file(HEADER, (_row(played) for record in records for played in record.games))


def turns_cell(record: GameRecord) -> str:
    describe = record.setup.rules.describe
    return spreadsheet_cell(
        " ".join(f"{turn.guess} ({describe(turn.feedback)})" for turn in record.turns)
    )


def _row(record: GameRecord) -> list[object]:
    game = record.game
    challenge = record.challenge
    return [
        spreadsheet_cell(record.id),
        f"{local(record.started):%Y-%m-%d %H:%M:%S}",
        record.setup.mode,
        record.setup.title,
        record.origin,
        record.day,
        spreadsheet_cell(challenge.sender if challenge else record.maker),
        spreadsheet_cell(record.player),
        record.outcome,
        len(game.turns),
        len(record.hints),
        "" if record.outcome == PAUSED else spreadsheet_cell(game.secret or ""),
        turns_cell(record),
    ]
