"""A whole list as the DATA of a link, SITE/#list/DATA.

DATA is `sealed` bytes: a version, the list's id and revision, and deflated text. The first line of
the text is JSON, with the list's title, its language and how it is spelt. Each further line is an
entry: how its word stands, its spelling, its text, its meaning and its word, with tabs between.
Empty fields at the end are left out, and so is the word wherever its spelling gives it.

The link holds entries that have been read already, and so no change to the importer can change what
it means.
"""

import hashlib
import json
import re
import struct
import zlib
from collections.abc import Iterator
from dataclasses import replace

from jotto import formats, sealed
from jotto.engine import Alphabet, InputError, JottoError, Level, Spelling
from jotto.engine.alphabet import Speller, speller
from jotto.english import printable
from jotto.formats import Value
from jotto.words.contents import Contents, GuessOnlyReason, Manifest, by_length, parse_contents
from jotto.words.glosses import LONGEST_ENTRY, NO_GLOSS, parse_glosses
from jotto.words.identity import ID_BYTES, Identity
from jotto.words.pack import Pack

VERSION = 1
HEAD = struct.Struct(f">B{ID_BYTES}sI")
MOST_ENTRIES = 2000
MOST_CHARACTERS = 100_000
MOST_BYTES = 500_000
SAFE_LENGTH = 2000
"""Some chat programs cut a longer message."""
RAW_DEFLATE = -15
STANDINGS: dict[str, Level | GuessOnlyReason] = {
    "e": Level.EASY,
    "n": Level.NORMAL,
    "h": Level.HARD,
    "r": GuessOnlyReason.REPEATS,
    "p": GuessOnlyReason.PHRASE,
}
ENGLISH = "en"
FIELDS = 5


class LinkHeader(Value, frozen=True, array_like=True):
    title: str
    language: str
    letters: str
    own_letters: str
    fold_accents: bool
    dotless_i: bool
    has_phrases: bool
    draws_repeats: bool
    draws_phrases: bool
    rests_on_english: bool


def write_list(pack: Pack) -> str:
    """Return a pack's entries as DATA. Further guesses are left out, unless they are English."""
    text = _text_of(pack).encode()
    head = HEAD.pack(VERSION, bytes.fromhex(pack.identity.id), pack.identity.revision)
    data = sealed.seal(head + zlib.compress(text, 9, RAW_DEFLATE))
    if text.count(b"\n") > MOST_ENTRIES or len(text) > MOST_BYTES or len(data) > MOST_CHARACTERS:
        raise InputError(
            f"A link holds {MOST_ENTRIES:,} entries and {MOST_CHARACTERS:,} characters at most. "
            "Hand out a pack instead."
        )
    return data


def digest_of(pack: Pack) -> str:
    """Return a short text that changes whenever the pack's link would."""
    return hashlib.sha256(_text_of(pack).encode()).hexdigest()[:16]


def length_warning(link: str) -> str:
    if len(link) <= SAFE_LENGTH:
        return ""
    return (
        f"This link has {len(link):,} characters, and some apps cut one over {SAFE_LENGTH:,}. "
        "If yours does, hand out the pack, which the site opens too."
    )


def _text_of(pack: Pack) -> str:
    manifest = pack.contents.manifest
    spelling = manifest.alphabet.spelling
    header = LinkHeader(
        title=pack.title or pack.name,
        language=manifest.language,
        letters=manifest.alphabet.symbols,
        own_letters=spelling.own_letters,
        fold_accents=spelling.fold_accents,
        dotless_i=spelling.dotless_i,
        has_phrases=spelling.phrases,
        draws_repeats=manifest.repeats,
        draws_phrases=manifest.phrases,
        rests_on_english=pack.base == ENGLISH,
    )
    first_line = json.dumps(formats.plain(header), ensure_ascii=False, separators=(",", ":"))
    return "\n".join([first_line, *_entry_lines(pack.contents)])


def _entry_lines(contents: Contents) -> Iterator[str]:
    """Yield a link's line for each entry. The module's docstring gives their fields."""
    spell = _speller(contents.manifest.alphabet)
    marks = {standing: mark for mark, standing in STANDINGS.items()}
    secrets, others = contents.flattened()
    standings: dict[str, Level | GuessOnlyReason] = dict(secrets)
    if not contents.manifest.is_a_language:
        standings |= {word: why for word, why in others.items() if why in marks}
    for word, standing in standings.items():
        gloss = contents.glosses.get(word, NO_GLOSS)
        spelling = gloss.spelling or word
        unspelt = "" if spell(spelling) == word else word
        for text, meaning in gloss.entries or [("", "")]:
            yield "\t".join([marks[standing], spelling, text, meaning, unspelt]).rstrip("\t")


def _speller(alphabet: Alphabet) -> Speller:
    return speller(replace(alphabet.spelling, phrases=True), alphabet.symbols)


def read_list(data: str) -> Pack:
    """Return the list in a link's DATA. A link may have been wrapped, or have text after it."""
    if len(data) > 2 * MOST_CHARACTERS:
        raise InputError(f"That link is over the limit of {MOST_CHARACTERS:,} characters.")
    letters_and_digits = re.split("[^0-9A-Za-z]", "".join(data.split()))[0]
    try:
        return _parse(sealed.unseal(letters_and_digits))
    except formats.NewerFormatError:
        raise JottoError("That link is from a newer jotto. Update this one to open it.") from None
    except (ValueError, LookupError, struct.error, zlib.error) as error:
        cause = printable(str(error)).rstrip(".")
        raise InputError(
            f"That link to a list cannot be used: {cause}. "
            "Copy all of it again, or ask for the list as a pack."
        ) from None


def _parse(data: bytes) -> Pack:
    """Return the pack that a link's bytes hold, or raise ValueError."""
    if data[0] > VERSION:
        raise formats.NewerFormatError
    _, id_, revision = HEAD.unpack_from(data)
    first_line, *lines = _inflated(data[HEAD.size :]).decode().split("\n")
    if len(lines) > MOST_ENTRIES:
        raise ValueError(f"it has over {MOST_ENTRIES:,} entries")
    header = formats.load(LinkHeader, first_line)
    # Going through a pack's own files holds the entries to every rule that a pack keeps to.
    files = {name: text.decode() for name, text in _contents(header, lines).files()}
    contents = parse_contents(files)
    if not contents.has_entries:
        raise ValueError("it has no entry")
    title = printable(header.title)[:LONGEST_ENTRY]
    base = ENGLISH if header.rests_on_english else ""
    return Pack(title, contents, base, Identity(id_.hex(), revision), title)


def _inflated(deflated: bytes) -> bytes:
    inflater = zlib.decompressobj(RAW_DEFLATE)
    text = inflater.decompress(deflated, MOST_BYTES + 1)
    if len(text) > MOST_BYTES:
        raise ValueError(f"it unpacks to more than {MOST_BYTES // 1000} KB")
    if not inflater.eof:
        raise ValueError("it is incomplete")
    return text


def _contents(header: LinkHeader, lines: list[str]) -> Contents:
    """Return the dictionary that a link's header and lines describe."""
    spelling = Spelling(header.fold_accents, header.own_letters, header.dotless_i)
    alphabet = Alphabet(
        header.letters, "letter", spelling=replace(spelling, phrases=header.has_phrases)
    )
    spell = _speller(alphabet)
    secrets: dict[str, Level] = {}
    others: dict[str, GuessOnlyReason] = {}
    gloss_lines = []
    for line in lines:
        mark, written, text, meaning, word = (line + "\t" * FIELDS).split("\t")[:FIELDS]
        word = word or spell(written)
        if not word.isalpha():
            raise ValueError("one of its entries has no word")
        standing = STANDINGS[mark]
        if isinstance(standing, Level):
            secrets[word] = standing
        else:
            others[word] = standing
        entry = [text, meaning] if text or meaning else []
        if entry or written != word:
            gloss_lines.append("\t".join([word, "" if written == word else written, *entry]))
    manifest = Manifest(
        alphabet,
        counts={},
        language=header.language,
        sources=("a link",),
        repeats=header.draws_repeats,
        base=ENGLISH if header.rests_on_english else "",
        phrases=header.draws_phrases,
    )
    glosses = parse_glosses("\n".join(gloss_lines))
    return Contents(manifest, {}, glosses).with_words(by_length(secrets, others))
