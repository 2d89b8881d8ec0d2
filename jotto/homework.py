"""Homework: a pupil hands in or restores their progress, and a teacher reads what was handed in."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from jotto.engine import InputError
from jotto.english import counted, quote
from jotto.lobby import Lobby
from jotto.modes import Options
from jotto.play.library import WholeList
from jotto.play.study.hand_in import HandIn, Unreadable, codes_in, write_hand_in
from jotto.play.study.memory import is_newer
from jotto.play.study.sitting import Study
from jotto.store.progress import Knowledge, Pupil, Start, add_starts
from jotto.teach.class_report import WordColumn, hardest_first, report_csv
from jotto.words.dictionary import PlayableDictionary
from jotto.words.glosses import NO_GLOSS
from jotto.words.handing_out import lasting_id, progress_key
from jotto.words.identity import NO_ID

FORGERY = "A determined pupil could forge a code, so this is for practice and not for exams."
MOST_TEXT = 20_000_000


@dataclass(frozen=True)
class HomeworkList:
    """A list as both sides know it: by its id and its words."""

    dictionary: PlayableDictionary
    id: str

    @classmethod
    def open(cls, lobby: Lobby, name: str) -> "HomeworkList":
        dictionary = lobby.library.open(Options(dictionary=name))
        return cls(dictionary, lasting_id(dictionary, lobby.library.home))

    @cached_property
    def spellings(self) -> dict[str, str]:
        """How each word is written."""
        words = WholeList(self.dictionary, Options()).secrets
        glosses = {n: self.dictionary.glosses_with_changes(n) for n in set(map(len, words))}
        return {word: glosses[len(word)].get(word, NO_GLOSS).spelling or word for word in words}

    def is_that_of(self, hand_in: HandIn) -> bool:
        """Say whether a code is for this list. Where either has no id, the words must tell."""
        if NO_ID not in (self.id, hand_in.list_id):
            return self.id == hand_in.list_id
        return 2 * len(hand_in.schedules_of(self.spellings)) >= len(hand_in.schedules)


def hand_in(homework: HomeworkList, study: Study, pupil: Pupil) -> str:
    """Return the code that holds a pupil's progress."""
    schedules = {word: memory.schedule for word, memory in study.memories.items()}
    return write_hand_in(HandIn.of(homework.id, pupil, study.clock(), schedules))


def read_own_code(homework: HomeworkList, text: str) -> HandIn:
    """Return the one code in some text, or raise InputError if it cannot restore this list."""
    match [found for _, found in codes_in(text)]:
        case [HandIn() as code] if homework.is_that_of(code):
            return code
        case [HandIn()]:
            raise InputError(f"That code is for another list, not {homework.dictionary.name}.")
        case [Unreadable(problem)]:
            raise InputError(f"That code {problem}. Copy all of it again.")
        case []:
            raise InputError("That is no hand-in code. One begins with JOTTO.")
    raise InputError("That text has several codes in it. Give only your own latest.")


def restore(lobby: Lobby, study: Study, code: HandIn) -> str:
    """Take up each word that a code has newer news of, and return a sentence that says so."""
    schedules = code.schedules_of(study.memories)
    starts = {word: Start(schedule, code.made) for word, schedule in schedules.items()}
    newer = {word: start for word, start in starts.items() if is_newer(start, study.memories[word])}
    if newer:
        key = progress_key(study.words.dictionary, lobby.library.home)
        add_starts(lobby.storage.path, key, newer)
    said = f"Brought back {code.name}'s progress on {counted(len(newer), 'word')}."
    if kept := len(starts) - len(newer):
        said += f" For {counted(kept, 'word')}, what was here is as new or newer."
    return said


class Collected(NamedTuple):
    codes: dict[str, HandIn]
    """The latest of each pupil, by their id."""
    complaints: list[str]
    """A sentence for each code that was skipped."""


def collect(homework: HomeworkList, texts: Mapping[str, str]) -> Collected:
    """Find the codes in some texts. Each text is given under what a complaint should call it."""
    collected = Collected({}, [])
    for source, text in texts.items():
        for line, code in codes_in(text):
            skipped = f"Skipped the code on line {line:,} of {source}"
            if isinstance(code, Unreadable):
                whose = f", perhaps from {quote(code.name)}" if code.name else ""
                collected.complaints.append(f"{skipped}{whose}: it {code.problem}.")
            elif not homework.is_that_of(code):
                complaint = f"{skipped}, from {quote(code.name)}: it is for another list."
                collected.complaints.append(complaint)
            elif code.made >= collected.codes.get(code.pupil_id, code).made:
                collected.codes[code.pupil_id] = code
    return collected


class ClassReport(NamedTuple):
    pupils: dict[str, HandIn]
    """By name. Pupils who share one are numbered."""
    columns: list[WordColumn]
    """The hardest word first."""

    def as_csv(self) -> bytes:
        return report_csv(self.pupils, self.columns)

    @property
    def unknown_words(self) -> list[str]:
        """Those that at most half of the class knows."""
        return [each.word for each in self.columns if 2 * each.succeeded <= len(self.pupils)]


def class_report(homework: HomeworkList, codes: Iterable[HandIn]) -> ClassReport:
    pupils = _named_apart(sorted(codes, key=lambda code: (code.name.casefold(), code.pupil_id)))
    schedules = {name: code.schedules_of(homework.spellings) for name, code in pupils.items()}
    columns = []
    for word, spelling in sorted(homework.spellings.items()):
        marks = {name: own[word].knowledge for name, own in schedules.items() if word in own}
        counts = Counter(marks.values())
        known = counts[Knowledge.KNOWN]
        missed = counts[Knowledge.MISSED]
        columns.append(WordColumn(spelling, marks, known, len(marks), effort=missed))
    return ClassReport(pupils, hardest_first(columns))


def _named_apart(codes: Sequence[HandIn]) -> dict[str, HandIn]:
    """Give each pupil a name of their own, such as Sam and Sam (2)."""
    named: dict[str, HandIn] = {}
    seen = Counter[str]()
    for code in codes:
        name = code.name
        while name in named:
            seen[code.name] += 1
            name = f"{code.name} ({seen[code.name] + 1})"
        named[name] = code
    return named
