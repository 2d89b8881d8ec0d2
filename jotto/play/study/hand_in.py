"""The code that a pupil hands in: their name, and each word's place in their schedule.

A code is JOTTO, a version digit, three characters that give the length of the rest, and then
`sealed` bytes. So it can be found in any text, even if a mail program has wrapped it.

The bytes are the ids of the list and the pupil, the time, the width of a key, and the name. Then
each word that has been met has a key and 24 bits of schedule. A key is the start of a hash of the
word, wide enough to tell the list's words apart, so a code still fits a list that has been
corrected. The schedule keeps the due date exactly, and rounds what decides the dates after that.
"""

import hashlib
import re
import struct
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from itertools import islice
from typing import NamedTuple

from jotto import sealed
from jotto.engine import InputError
from jotto.english import is_printable
from jotto.store.progress import PUPIL_ID_BYTES, Knowledge, Pupil, Schedule
from jotto.words.identity import ID_BYTES

VERSION = 1
OPENING = re.compile("JOTTO([1-9])")
LENGTH_WIDTH = 3
WRAPPING = re.compile(r"<wbr>|<br ?/?>|&gt;|[\s>=\u00ad\u200b]")
"""What mail and chat programs put in where they break a long line."""
HEAD = struct.Struct(f">{ID_BYTES}s{PUPIL_ID_BYTES}sIBB")
NAME_BYTES = 48
SPARE_KEY_BITS = 14
"""A word that is added to the list later has about one chance in 2 ** 14 of another's key."""
MOST_KEY_BITS = 64
WIDTHS = (2, 9, 9, 4)
"""The bits for the knowledge, the days since it was studied, the stability and the difficulty."""
FINE_DAYS, STEPS_A_DAY = 8, 16
"""A stability of under eight days is kept in sixteenths of a day, and a longer one in days."""
FINE_STEPS = FINE_DAYS * STEPS_A_DAY
EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
DIFFICULTY_STEP = 0.6


class HandIn(NamedTuple):
    """What a hand-in code holds."""

    list_id: str
    pupil_id: str
    name: str
    made: datetime
    key_bits: int
    schedules: Mapping[int, Schedule]
    """By the word's key."""

    @classmethod
    def of(
        cls, list_id: str, pupil: Pupil, made: datetime, words: Mapping[str, Schedule | None]
    ) -> "HandIn":
        """Gather a pupil's progress. `words` has the whole list, with None for a word not met."""
        bits = SPARE_KEY_BITS + len(words).bit_length()
        while len({_key(word, bits) for word in words}) < len(words):
            bits += 1
        schedules = {_key(word, bits): schedule for word, schedule in words.items() if schedule}
        return cls(list_id, pupil.id, pupil.name, made, bits, schedules)

    def schedules_of(self, words: Collection[str]) -> dict[str, Schedule]:
        """Return the schedule of each of these words that the code has."""
        keys = {word: _key(word, self.key_bits) for word in words}
        return {word: self.schedules[key] for word, key in keys.items() if key in self.schedules}


def _key(word: str, bits: int) -> int:
    digest = hashlib.sha256(word.encode()).digest()
    return int.from_bytes(digest[: MOST_KEY_BITS // 8]) >> (MOST_KEY_BITS - bits)


def write_hand_in(hand_in: HandIn) -> str:
    name = hand_in.name.encode()[:NAME_BYTES].decode(errors="ignore").encode()
    ids = bytes.fromhex(hand_in.list_id), bytes.fromhex(hand_in.pupil_id)
    head = HEAD.pack(*ids, int(hand_in.made.timestamp()) % 2**32, hand_in.key_bits, len(name))
    bits = "".join(
        f"{key:0{hand_in.key_bits}b}{_schedule_bits(schedule, hand_in.made)}"
        for key, schedule in sorted(hand_in.schedules.items())
    )
    body = bytes(int(bits[start : start + 8].ljust(8, "0"), 2) for start in range(0, len(bits), 8))
    text = sealed.seal(head + name + body)
    if len(text) >= len(sealed.DIGITS) ** LENGTH_WIDTH:
        raise InputError("That is too many words for one code.")
    return f"JOTTO{VERSION}{sealed.write_number(len(text), LENGTH_WIDTH)}{text}"


def _schedule_bits(schedule: Schedule, made: datetime) -> str:
    """Write a schedule as a string of 0s and 1s, with the fields of WIDTHS."""
    days_ago = (_latest_day(made) - schedule.studied).days
    step = int(schedule.stability * STEPS_A_DAY)
    if step >= FINE_STEPS:
        step = FINE_STEPS + (schedule.due - schedule.studied).days - FINE_DAYS
    difficulty = round((schedule.difficulty - 1) / DIFFICULTY_STEP)
    numbers = list(Knowledge).index(schedule.knowledge), days_ago, step, difficulty
    return "".join(
        f"{min(max(number, 0), 2**width - 1):0{width}b}"
        for number, width in zip(numbers, WIDTHS, strict=True)
    )


def _latest_day(made: datetime) -> date:
    """Return the latest date that any place on Earth had when a code was made."""
    return made.astimezone(UTC).date() + timedelta(days=1)


class Unreadable(NamedTuple):
    """Something that began as a code does."""

    problem: str
    name: str = ""
    """Whose it seems to be, if its start can be read."""


def codes_in(text: str) -> Iterator[tuple[int, HandIn | Unreadable]]:
    """Yield each code in some text, with the number of the line on which it begins."""
    openings = list(OPENING.finditer(text))
    ends = [opening.start() for opening in openings[1:]] + [len(text)]
    line = 1
    counted_to = 0
    for opening, end in zip(openings, ends, strict=False):
        line += text.count("\n", counted_to, opening.start())
        counted_to = opening.start()
        yield line, _read(int(opening[1]), WRAPPING.sub("", text[opening.end() : end]))


def _read(version: int, text: str) -> HandIn | Unreadable:
    """Read a code from just after its version. Other text may follow it."""
    if version > VERSION:
        return Unreadable("is from a newer jotto")
    rest = text[LENGTH_WIDTH:]
    try:
        length = sealed.read_number(text[:LENGTH_WIDTH])
        return _parse(sealed.unseal(rest[:length]))
    except (ValueError, IndexError, struct.error):
        return Unreadable("is cut short or altered", _name_at_the_start(rest))


def _name_at_the_start(text: str) -> str:
    with suppress(ValueError, struct.error):
        return _name_in(sealed.readable_start(text[: 3 * sealed.WIDTHS[sealed.BLOCK_BYTES]]))
    return ""


def _name_in(data: bytes) -> str:
    *_, size = HEAD.unpack_from(data)
    name = data[HEAD.size : HEAD.size + size].decode()
    if size > NAME_BYTES or len(name.encode()) < size or not is_printable(name):
        raise ValueError("that is no name")
    return name


def _parse(data: bytes) -> HandIn:
    list_id, pupil_id, seconds, key_bits, name_size = HEAD.unpack_from(data)
    if not SPARE_KEY_BITS <= key_bits <= MOST_KEY_BITS:
        raise ValueError("its keys have no possible width")
    made = EPOCH + timedelta(seconds=seconds)
    bits = "".join(f"{byte:08b}" for byte in data[HEAD.size + name_size :])
    width = key_bits + sum(WIDTHS)
    words = (bits[start : start + width] for start in range(0, len(bits) - width + 1, width))
    schedules = {int(each[:key_bits], 2): _schedule(each[key_bits:], made) for each in words}
    return HandIn(list_id.hex(), pupil_id.hex(), _name_in(data), made, key_bits, schedules)


def _schedule(bits: str, made: datetime) -> Schedule:
    """Read back the schedule that `_schedule_bits` wrote."""
    digits = iter(bits)
    knowledge, days_ago, step, difficulty = (
        int("".join(islice(digits, width)), 2) for width in WIDTHS
    )
    # A fine step stands for its middle, which rounds to the same day as all the rest of it.
    stability = (step + 0.5) / STEPS_A_DAY if step < FINE_STEPS else step - FINE_STEPS + FINE_DAYS
    studied = _latest_day(made) - timedelta(days=days_ago)
    return Schedule(
        knowledge=list(Knowledge)[knowledge],
        studied=studied,
        due=studied + timedelta(days=max(1, round(stability))),
        stability=stability,
        difficulty=min(10, 1 + difficulty * DIFFICULTY_STEP),
    )
