"""A dictionary, ready to play: its own words together with the player's changes."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from itertools import filterfalse, islice, product
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from jotto.engine import (
    Alphabet,
    JottoError,
    Level,
    RulesError,
    Spelling,
    Vocabulary,
    repeats_a_symbol,
)
from jotto.engine.alphabet import Speller, speller
from jotto.english import counted, listed, printable
from jotto.files import WORD_CHANGES
from jotto.words.contents import NO_GLOSS, Entry, Gloss, Manifest, WordList, runs_of_words

if TYPE_CHECKING:
    import sqlite3


# The words that a player has added, banned or given a meaning.
#
# They are kept apart from the dictionaries, so that they outlive a rebuild and an upgrade, and in
# SQLite, so that neither a crash nor two commands at once can lose one.

FORMAT = 2  # Format 1 lacks the meanings, and gains their table when it is next written to.
SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS changes (
    dictionary TEXT NOT NULL,
    word TEXT NOT NULL,
    change TEXT NOT NULL CHECK (change IN ('added', 'secrets', 'banned')),
    PRIMARY KEY (dictionary, word, change)
);
CREATE TABLE IF NOT EXISTS meanings (
    dictionary TEXT NOT NULL,
    word TEXT NOT NULL,
    entry TEXT NOT NULL,
    meaning TEXT NOT NULL,
    PRIMARY KEY (dictionary, word, entry)
);
PRAGMA user_version = {FORMAT};
COMMIT;
"""
INSERT = "INSERT OR IGNORE INTO changes VALUES (?, ?, ?)"
DELETE = "DELETE FROM changes WHERE dictionary = ? AND word = ? AND change = ?"
EXPLAIN = "INSERT OR REPLACE INTO meanings VALUES (?, ?, ?, ?)"
UNEXPLAIN = "DELETE FROM meanings WHERE dictionary = ? AND word = ?"

Edits = Mapping[str, Iterable[str]]
"""The words for each kind of change, named as in `Changes`."""


class Filing(NamedTuple):
    """What a dictionary's changes are filed under."""

    name: str
    path: str | None = None
    """The full path of one that is played from a file or a folder."""

    @property
    def keys(self) -> tuple[str, str]:
        """Its own first. Release 1.0 filed a path under its last part, and those still apply."""
        return self.path or self.name, self.name


class Changes(NamedTuple):
    added: frozenset[str] = frozenset()
    """Legal guesses."""
    secrets: frozenset[str] = frozenset()
    """Those of the added words that can be the secret too."""
    banned: frozenset[str] = frozenset()

    def of_length(self, length: int) -> "Changes":
        return Changes(*(frozenset(w for w in words if len(w) == length) for words in self))

    def spelled_in(self, alphabet: Alphabet) -> "Changes":
        """A rebuild may have altered the alphabet since they were made."""
        spell, letters = speller(alphabet.spelling, alphabet.symbols), alphabet.symbols
        return Changes(
            *(frozenset(w for w in map(spell, words) if not w.strip(letters)) for words in self)
        )


def load_changes(filing: Filing, home: Path) -> Changes:
    """They outlive the dictionary itself."""
    if not (home / WORD_CHANGES).exists():
        return Changes()
    with _database(home) as database:
        query = "SELECT word, change FROM changes WHERE dictionary IN (?, ?)"
        rows = database.execute(query, tuple(map(printable, filing.keys))).fetchall()
    return Changes(
        *(frozenset(str(word) for word, to in rows if to == change) for change in Changes._fields)
    )


def load_meanings(filing: Filing, home: Path) -> list[tuple[str, Entry]]:
    """Each word with an entry that the player has given or corrected, the oldest first."""
    if not (home / WORD_CHANGES).exists():
        return []
    with _database(home) as database:
        if not database.execute("SELECT 1 FROM sqlite_master WHERE name = 'meanings'").fetchone():
            return []
        query = "SELECT word, entry, meaning FROM meanings WHERE dictionary = ? ORDER BY rowid"
        rows = database.execute(query, [printable(filing.keys[0])]).fetchall()
    return [(str(word), Entry(*(printable(str(part)) for part in entry))) for word, *entry in rows]


def record_changes(
    filing: Filing,
    home: Path,
    make: Edits,
    undo: Edits | None = None,
    entries: Mapping[str, Entry | None] | None = None,
) -> None:
    """Make and undo changes, all of them or none. A word with no entry loses those that it had."""
    home.mkdir(parents=True, exist_ok=True)
    with _database(home, write=True) as database, database:
        own, shared = map(printable, filing.keys)
        for statement, key, edits in (
            (DELETE, own, undo),
            (DELETE, shared, undo),
            (INSERT, own, make),
        ):
            rows = [(key, w, change) for change, words in (edits or {}).items() for w in words]
            database.executemany(statement, rows)
        for word, entry in (entries or {}).items():
            database.execute(EXPLAIN if entry else UNEXPLAIN, (own, word, *(entry or ())))


@contextmanager
def _database(home: Path, *, write: bool = False) -> Iterator["sqlite3.Connection"]:
    import sqlite3

    where = printable(str(home / WORD_CHANGES))
    try:
        with closing(sqlite3.connect(home / WORD_CHANGES, timeout=10)) as database:
            (version,) = database.execute("PRAGMA user_version").fetchone()
            if version > FORMAT:
                raise JottoError(f"A newer jotto wrote {where}. Upgrade jotto to use it.")
            if not version or (write and version < FORMAT):
                database.executescript(SCHEMA)
            yield database
    except sqlite3.Error as error:
        raise JottoError(
            f"Your added and banned words in {where} cannot be used: {printable(str(error))}. "
            "Check that the file can be written, or move it away to start afresh."
        ) from None


USUAL_LENGTH = 5


@dataclass(frozen=True)
class Dictionary:
    filing: Filing
    manifest: Manifest
    words: Callable[[int], WordList]
    """Fetches the words of one length, as they were built."""
    glosses: Callable[[int], Mapping[str, Gloss]]
    """Fetches the glosses of one length. A game needs them only at its end."""
    notices: Callable[[], Mapping[str, str]]
    """Fetches the licence files, by name."""
    path: Path
    """The dictionary's folder, or the pack or word file that is played as it is."""
    home: Path
    """Where the player's changes are kept."""
    remarks: tuple[str, ...] = ()
    """What had to be guessed or skipped in a word file that is played as it is."""

    @property
    def name(self) -> str:
        return self.filing.name

    @property
    def alphabet(self) -> Alphabet:
        return self.manifest.alphabet

    @property
    def default_length(self) -> int:
        """Five if that can be played, else the length with most secrets."""
        secrets = {length: count[Level.HARD] for length, count in self.manifest.counts.items()}
        if secrets.get(USUAL_LENGTH):
            return USUAL_LENGTH
        return max(secrets, key=secrets.__getitem__, default=USUAL_LENGTH)

    def playable_lengths(self, level: Level) -> str:
        """For example "3 to 10" or "4, 5 or 7"; empty if there is none."""
        lengths = [length for length, counts in self.manifest.counts.items() if counts[level]]
        if len(lengths) > 2 and lengths[-1] - lengths[0] == len(lengths) - 1:
            return f"{lengths[0]} to {lengths[-1]}"
        return listed(lengths, "or")

    def loaded(self) -> "Dictionary":
        """With all of its words in memory, so that its folder can be replaced."""
        words = {length: self.words(length) for length in self.manifest.counts}
        glosses = {length: self.glosses(length) for length in self.manifest.counts}
        return replace(
            self, words=lambda n: words.get(n, WordList()), glosses=lambda n: glosses.get(n, {})
        )

    def gloss(self, word: str) -> Gloss:
        return self.glosses_with_changes(len(word)).get(word, NO_GLOSS)

    def glosses_with_changes(self, length: int) -> Mapping[str, Gloss]:
        glosses = dict(self.glosses(length))
        spell = speller(self.alphabet.spelling, self.alphabet.symbols)
        for stored, entry in load_meanings(self.filing, self.home):
            if len(word := spell(stored)) == length:
                glosses[word] = _corrected(glosses.get(word), word, entry, spell)
        return glosses

    def common_words(self) -> tuple[str, ...]:
        """The commonest words of its language, if it names one."""
        from jotto.words.languages import LANGUAGES, common_words

        language = LANGUAGES.get(self.manifest.language)
        words = common_words(language) if language else ()
        return tuple(map(self.alphabet.spelling.normalise, words))

    def changes(self) -> Changes:
        changes = load_changes(self.filing, self.home).spelled_in(self.alphabet)
        if self.manifest.repeats:
            return changes
        # Folding the accents of a rebuilt dictionary can make a letter repeat.
        return changes._replace(secrets=frozenset(_without_repeats(changes.secrets)))

    def secrets(self, level: Level) -> list[str]:
        """Those of every length, shortest first, with the player's changes."""
        changes = self.changes()
        lengths = {length for length, counts in self.manifest.counts.items() if counts[level]}
        lengths |= set(map(len, changes.secrets))
        return [word for n in sorted(lengths) for word in self.gather(n, level, changes).secrets]

    def vocabulary(
        self, length: int, level: Level, *, own_changes: bool = True, repeats: bool = True
    ) -> Vocabulary:
        """The words of one game. Only the files of that length are read."""
        vocabulary = self.gather(length, level, self.changes() if own_changes else Changes())
        if not vocabulary.secrets:
            raise RulesError(self._no_secrets(length, level, vocabulary))
        if repeats or not self.manifest.repeats:
            return vocabulary
        if not (secrets := _without_repeats(vocabulary.secrets)):
            raise RulesError(
                f"Every secret of {counted(length, 'letter')} in {self.name} repeats a letter. "
                "Use another length, or leave out --no-repeats."
            )
        return replace(vocabulary, secrets=secrets, familiar=_without_repeats(vocabulary.familiar))

    def gather(self, length: int, level: Level, changes: Changes) -> Vocabulary:
        """Like `vocabulary`, but there need be no secret among the words."""
        words, changes = self.words(length), changes.of_length(length)
        offensive = frozenset(words.blocked) - changes.secrets
        return Vocabulary(
            secrets=(*words.at(level), *sorted(changes.secrets)),
            guesses=changes.added.union(*words.others.values()),
            familiar=tuple(words.secrets),
            blocked=offensive | changes.banned,
            credit=self.manifest.credit,
        )

    def _no_secrets(self, length: int, level: Level, left: Vocabulary) -> str:
        lack = f"The dictionary {self.name} has no {level} secret of {counted(length, 'letter')}"
        if self.words(length).at(level):
            return f"{lack} that you have not banned. Allow one again with: jotto dict reset WORD"
        lengths = self.playable_lengths(level)
        remedies = [f"a length of {lengths}"] if lengths else []
        remedies += ["--level hard"] if left.familiar else []
        return f"{lack}. Use {listed(remedies, 'or') or 'another dictionary'}."


def _without_repeats(words: Iterable[str]) -> tuple[str, ...]:
    return tuple(filterfalse(repeats_a_symbol, words))


def _corrected(gloss: Gloss | None, word: str, given: Entry, spell: Speller) -> Gloss:
    """The given meaning takes the place of those of the entry that it names, or of the only one."""
    is_spelling = spell(given.text) == word
    if not gloss:
        written = next((text for text in runs_of_words(given.text) if spell(text) == word), word)
        gloss = Gloss("" if written == word else written)
    if not given.meaning:
        return gloss
    entries = gloss.written_out(word)
    named = [entry for entry in entries if entry.text.lower() == given.text.lower()]
    if not named and is_spelling and len({entry.text for entry in entries}) == 1:
        named = entries
    text = named[0].text if named else given.text
    place = entries.index(named[0]) if named else len(entries)
    kept = [entry for entry in entries if entry not in named]
    kept.insert(place, Entry(text, given.meaning))
    if not gloss.entries and not named:
        del kept[0]
    spelling = gloss.spelling or word
    return Gloss(gloss.spelling, tuple(Entry("" if t == spelling else t, m) for t, m in kept))


MOST = 3
MOST_ACCENTINGS = 5000


def near_spellings(
    word: str, vocabulary: Vocabulary, common: Sequence[str] = (), banned: Collection[str] = ()
) -> list[str]:
    """Up to three legal guesses: those that differ only in accents, then those one slip away.

    A slip leads only to a familiar word: a secret, or else one of the language's `common` words.
    """
    known = dict.fromkeys((*vocabulary.secrets, *vocabulary.familiar, *common))
    rank = {each: place for place, each in enumerate(known)}
    letters = sorted(set("".join(vocabulary.guesses)))

    def legal(words: Iterator[str]) -> list[str]:
        allowed = (w for w in words if w in vocabulary.guesses and w not in vocabulary.blocked)
        return sorted(allowed, key=lambda other: rank.get(other, len(rank)))

    slips = filter(known.__contains__, _slips(word, letters))
    near = dict.fromkeys(legal(_accentings(word, letters)) + legal(slips))
    return [other for other in near if other != word and other not in banned][:MOST]


def _accentings(word: str, letters: list[str]) -> Iterator[str]:
    """As zolty is to żółty, for a keyboard that lacks the letters."""
    fold = Spelling(fold_accents=True).normalise
    bare = {letter: fold(letter).translate(str.maketrans("łøı", "loi")) for letter in letters}
    choices = ([each for each in letters if typed in (each, bare[each])] for typed in word)
    return map("".join, islice(product(*choices), MOST_ACCENTINGS))


def _slips(word: str, letters: list[str]) -> Iterator[str]:
    """Two neighbours swapped, then one letter replaced. People seldom miss the first letter."""
    for place in range(len(word) - 1):
        yield word[:place] + word[place + 1] + word[place] + word[place + 2 :]
    for place in reversed(range(len(word))):
        yield from (word[:place] + letter + word[place + 1 :] for letter in letters)
