"""Reading Hunspell's .aff and .dic files. What serves only suggestions or compounds is left out."""

import math
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import chain, islice
from typing import NamedTuple

from jotto.engine import InputError

MAX_WORD = 100  # Hunspell checks none so long.
MAX_CONDITION = 1_000
MAX_FLAGS = 5_000  # On one stem or affix.
MAX_CONVERSIONS = 100
MAX_CONVERTED = 10  # Characters on each side of a conversion.
MAX_AFFIX_LINES = 500_000
MAX_AFFIX_CHARACTERS = 20_000_000
MAX_ENTRIES = 5_000_000

# These two leave room for Hungarian up to ten letters. A word counts in each family that gives it.
MAX_FORMS = 30_000_000
MAX_STEPS = 80_000_000  # A step is about a look at one affix, or eight bytes that are kept.
FIRST_STEPS, STEPS_AN_ENTRY = 4_000_000, 3_000  # How fast those may be spent.
MAX_HELD = 1_000_000  # The forms of one entry, or of all the forbidden ones.

SHORTER = "Ask for shorter words with --lengths."


def too_many_forms(limit: int) -> InputError:
    return InputError(f"its affixes make over {limit:,} words. {SHORTER}")


# A flag is a 16-bit number, held as a character. A set of them is then a string, which is a tenth
# of the size of a frozenset; Turkish has a different one for most of its stems.
Flag = str
Flags = str

NO_FLAG: Flag = "\U00010000"
NUMBER = re.compile(r"\s*(\d{1,9})", re.ASCII)


@dataclass(frozen=True)
class Notation:
    """How an .aff file writes its flags."""

    kind: str = ""  # What FLAG says: "long", "num", "UTF-8", or nothing for a byte each.
    is_utf8: bool = False  # Whether the files are.
    aliases: tuple[Flags, ...] = ()  # The AF table.

    def flag(self, text: str) -> Flag:
        return self.spelled_out(text)[:1] or NO_FLAG

    def flags(self, text: str) -> Flags:
        """Read the flags that follow a slash. An alias that does not exist stands for none."""
        if not self.aliases:
            return self.spelled_out(text)
        place = number(text)
        return self.aliases[place - 1] if 0 < place <= len(self.aliases) else ""

    def spelled_out(self, text: str) -> Flags:
        flags = "".join(dict.fromkeys(self._decoded(text))) if text else ""
        if len(flags) > MAX_FLAGS:
            raise InputError(f"a line has over {MAX_FLAGS:,} flags. Correct that line.")
        return flags

    def _decoded(self, text: str) -> str:
        if self.kind == "num":
            return "".join(chr(number(part) & 0xFFFF) for part in text.split(","))
        if self.kind == "UTF-8":
            return text.replace(NO_FLAG, "\ufffd")
        # Hunspell reads these flags byte by byte, so that in a UTF-8 file "é" is two of them.
        units = _bytes(text) if self.is_utf8 else [ord(char) & 0xFFFF for char in text]
        if self.kind == "long":
            pairs = zip(units[::2], units[1::2], strict=False)
            return "".join(chr(((high << 8) + low) & 0xFFFF) for high, low in pairs)
        return "".join(map(chr, units))


def number(text: str) -> int:
    """Return the number that the text starts with, or 0, as C's atoi has it."""
    found = NUMBER.match(text)
    return int(found[1]) if found else 0


def _bytes(text: str) -> bytes:
    try:
        return text.encode(errors="surrogateescape")
    except UnicodeEncodeError:
        return text.encode(errors="replace")


class Orthography:
    """Turns words between the way that a dictionary keeps them and the way that they are written.

    That takes in IGNORE, OCONV and COMPLEXPREFIXES.
    COMPLEXPREFIXES allows two prefixes and one suffix instead of the reverse. Like Hunspell, we
    then keep every word backwards, so that prefixes are suffixes and nothing else need know.

    ICONV is not needed: it leads from what people type to what is kept, and we go the other way.
    """

    def __init__(self, ignored: str, conversions: Mapping[str, str], *, backwards: bool) -> None:
        if len(conversions) > MAX_CONVERSIONS:
            raise InputError(
                f"its .aff file has over {MAX_CONVERSIONS:,} OCONV lines. Remove some."
            )
        self.backwards = backwards
        self.converted = frozenset("".join(conversions))
        self._ignored = str.maketrans("", "", ignored)
        self._conversions = conversions
        longest_first = sorted(conversions, key=len, reverse=True)
        self._pattern = re.compile("|".join(map(re.escape, longest_first)))

    def kept(self, text: str) -> str:
        return self.turned(text.translate(self._ignored) if self._ignored else text)

    def written(self, word: str) -> str:
        text = self.turned(word)
        return self._pattern.sub(self._convert, text) if self._conversions else text

    def turned(self, text: str) -> str:
        return text[::-1] if self.backwards else text

    def longest_kept(self, longest: int) -> int:
        """Return how long a word can be that is written with at most `longest` letters."""
        ratios = [len(kept) / len(written) for kept, written in self._conversions.items()]
        return min(math.ceil(longest * max([1, *ratios])), MAX_WORD)

    def _convert(self, found: re.Match[str]) -> str:
        return self._conversions[found[0]]


def is_letters(text: str) -> bool:
    """Say whether text is all letters. Marks count, since Indian scripts write vowels with them."""
    return text.isalpha() or all(unicodedata.category(char)[0] in "LM" for char in text)


POSITION = re.compile(r"\[(\^?)([^\]]*)\]|([^\[])")


class Letters(NamedTuple):
    """One position of a condition: "a", "[aeiou]", "[^aeiou]" or "."."""

    listed: str
    negated: bool = False

    def admits(self, letter: str) -> bool:
        return (letter in self.listed) != self.negated


ANY = Letters("", negated=True)
NONE = Letters("")

Condition = tuple[Letters, ...]  # From the end that takes the affix, inwards.


class Affix(NamedTuple):
    """One rule of a PFX or SFX class."""

    flag: Flag
    strip: str
    append: str
    condition: Condition
    continuation: Flags  # The classes that may join it.
    cross_product: bool  # Whether a prefix and a suffix may go together.
    needs_affix: bool
    only_in_compound: bool
    circumfix: bool
    line: int

    @property
    def growth(self) -> int:
        return len(self.append) - len(self.strip)


def parse_condition(text: str) -> Condition | None:
    """Return the positions from left to right, or None if a bracket is never closed."""
    if text == ".":  # It asks for nothing, not even for a letter.
        return ()
    if text.rfind("[") > text.rfind("]"):
        return None
    return tuple(
        ANY if single == "." else Letters(single or listed, bool(caret))
        for caret, listed, single in POSITION.findall(text)
    )


def with_strip(condition: Condition, strip: str, *, full_strip: bool) -> Condition:
    """Extend a condition to the letters that are stripped, and without FULLSTRIP to one more."""
    letters_needed = len(strip) if full_strip else len(strip) + 1
    padded = condition + (ANY,) * (letters_needed - len(condition))
    edge = zip(strip, padded, strict=False)
    stripped = [Letters(letter) if asked.admits(letter) else NONE for letter, asked in edge]
    return (*stripped, *padded[len(strip) :])


SET = re.compile(rb"(?:^|(?<=\r))(?:\xef\xbb\xbf)?SET[ \t]+([!-~]+)", re.MULTILINE)
FIELD = re.compile(r"[^ \t\r\n\ufeff]+")  # A no-break space can be a flag.
MARKS = ("FORBIDDENWORD", "NEEDAFFIX", "ONLYINCOMPOUND", "NOSUGGEST", "CIRCUMFIX", "WARN")
KEYWORDS = frozenset(
    (
        *MARKS,
        "FORBIDWARN",
        "SET",
        "FLAG",
        "AF",
        "PFX",
        "SFX",
        "IGNORE",
        "OCONV",
        "FULLSTRIP",
        "COMPLEXPREFIXES",
    )
)


class SpecialFlags(NamedTuple):
    """The flags with a meaning of their own, in the order of MARKS."""

    forbidden: Flag
    needs_affix: Flag
    only_in_compound: Flag
    never_suggest: Flag
    circumfix: Flag
    warned: Flag
    """It marks a word that is mostly a slip, and counts only with FORBIDWARN."""


@dataclass(frozen=True)
class AffixFile:
    notation: Notation
    marks: SpecialFlags
    orthography: Orthography
    prefixes: tuple[Affix, ...] = ()
    suffixes: tuple[Affix, ...] = ()


class Directive(NamedTuple):
    line: int
    fields: Sequence[str]  # Those after the keyword.

    def error(self, cause: str) -> InputError:
        return InputError(f"line {self.line} of its .aff file {cause}. Correct that line.")

    def check_length(self, limit: int, *parts: str) -> None:
        if max(map(len, parts)) > limit:
            raise self.error(f"has a part of over {limit:,} characters")


Directives = dict[str, list[Directive]]


def encoding_set_in(affix_file: bytes) -> str | None:
    """Return what SET says, as written."""
    found = SET.search(affix_file)
    return found[1].decode() if found else None


def read_affix_file(lines: Iterable[str]) -> AffixFile:
    """Read an .aff file's settings, prefixes and suffixes."""
    # Settings are gathered first, because FLAG may come after the flags that it governs.
    directives = _directives(lines)
    notation = _notation(directives)
    marks = SpecialFlags(*(notation.flag(_setting(directives, keyword)) for keyword in MARKS))
    if not directives["FORBIDWARN"]:
        marks = marks._replace(warned=NO_FLAG)
    file = AffixFile(notation, marks, _orthography(directives))
    prefixes, suffixes = (tuple(_affixes(directives, keyword, file)) for keyword in ("PFX", "SFX"))
    if file.orthography.backwards:
        prefixes, suffixes = suffixes, prefixes
    return replace(file, prefixes=prefixes, suffixes=suffixes)


def _directives(lines: Iterable[str]) -> Directives:
    """Group the lines of an .aff file by their keywords, and drop those that are not needed."""
    directives: Directives = {keyword: [] for keyword in KEYWORDS}
    directives["PSEUDOROOT"] = directives["NEEDAFFIX"]  # Its former name.
    size = 0
    for line, text in enumerate(lines, 1):
        size += len(text)
        if line > MAX_AFFIX_LINES or size > MAX_AFFIX_CHARACTERS:
            raise InputError("its .aff file is far too large. Use a smaller dictionary.")
        fields = [found[0] for found in islice(FIELD.finditer(text), 5)]
        if fields and fields[0] in directives:
            directives[fields[0]].append(Directive(line, fields[1:]))
    return directives


def _setting(directives: Directives, keyword: str) -> str:
    return next((fields[0] for _, fields in directives[keyword] if fields), "")


def _notation(directives: Directives) -> Notation:
    notation = Notation(_setting(directives, "FLAG"), _setting(directives, "SET") == "UTF-8")
    rows = directives["AF"][1:]  # A table starts with its size.
    aliases = (notation.spelled_out(fields[0] if fields else "") for _, fields in rows)
    return replace(notation, aliases=tuple(aliases))


def _orthography(directives: Directives) -> Orthography:
    rows = [row for row in directives["OCONV"][1:] if len(row.fields) > 1]
    for row in rows:
        row.check_length(MAX_CONVERTED, *row.fields[:2])
    return Orthography(
        _setting(directives, "IGNORE"),
        {row.fields[0]: row.fields[1] for row in rows},
        backwards=bool(directives["COMPLEXPREFIXES"]),
    )


def _affixes(directives: Directives, keyword: str, file: AffixFile) -> Iterator[Affix]:
    """Yield the prefixes or the suffixes, as `keyword` is PFX or SFX."""

    @cache  # Thousands of rules share a condition.
    def condition(text: str, strip: str) -> Condition | None:
        parsed = parse_condition(text)
        step = 1 if keyword == "PFX" else -1
        full_strip = bool(directives["FULLSTRIP"])
        if parsed is None:
            return None
        return with_strip(parsed[::step], strip[::step], full_strip=full_strip)

    flags = cache(file.notation.flags)
    for flag, cross_product, rule in _rules(directives[keyword], file.notation):
        _, strip, affix, asked = [*rule.fields, "."][:4]
        append, _, classes = affix.partition("/")
        strip, append = ("" if text == "0" else text for text in (strip, append))
        rule.check_length(MAX_WORD, strip, append)
        rule.check_length(MAX_CONDITION, asked)
        letters = condition(asked, strip)
        if letters is None:
            raise rule.error("has a bracket that is never closed")
        continuation = flags(classes)
        yield Affix(
            flag,
            file.orthography.turned(strip),
            file.orthography.kept(append),
            letters,
            continuation,
            cross_product,
            needs_affix=file.marks.needs_affix in continuation,
            only_in_compound=file.marks.only_in_compound in continuation,
            circumfix=file.marks.circumfix in continuation,
            line=rule.line,
        )


def _rules(
    directives: Iterable[Directive], notation: Notation
) -> Iterator[tuple[Flag, bool, Directive]]:
    """Yield each rule, with the flag and the cross product of its heading, such as "SFX A Y 2".

    The count in a heading is often wrong, so it only settles what could be a heading or a rule.
    """
    current = NO_FLAG
    cross_product = False
    expected = 0
    for directive in directives:
        if len(directive.fields) < 3:
            raise directive.error("is an affix with a part missing")
        name, second, third = directive.fields[:3]
        flag = notation.flag(name)
        if (flag != current or expected <= 0) and third != "0" and NUMBER.match(third):
            current = flag
            cross_product = second == "Y"
            expected = number(third)
        elif flag == current:
            expected -= 1
            yield flag, cross_product, directive
        elif third != "0" or second not in ("Y", "N"):
            raise directive.error("is an affix that is not under the heading of its class")


COUNT = re.compile(r"\d+(?:\s|$)")
REMARKS = re.compile(r"\t| [^ ]{2}:| #")  # Morphological fields, such as po:noun, or a comment.
SLASH = re.compile(r"(?<!\\)/")


class DicEntry(NamedTuple):
    stem: str  # As the dictionary keeps it.
    flags: Flags


def read_entries(lines: Iterable[str], affix_file: AffixFile) -> list[DicEntry]:
    flags = lru_cache(maxsize=10_000)(affix_file.notation.flags)
    entries = []
    for text in _without_count(_texts(lines)):
        stem, *rest = SLASH.split(text, maxsplit=1)
        kept = affix_file.orthography.kept(stem.replace("\\/", "/").rstrip())
        entries.append(DicEntry(kept, flags(rest[0]) if rest else ""))
        if len(entries) > MAX_ENTRIES:
            raise InputError(f"it has over {MAX_ENTRIES:,} entries. Use a smaller dictionary.")
    return entries


def _texts(lines: Iterable[str]) -> Iterator[str]:
    """Yield the lines that are entries.

    The format has no comments, but people begin them with # or /.
    """
    for line in lines:
        text = REMARKS.split(line.removeprefix("\ufeff"), maxsplit=1)[0].strip(" \r\n")
        if text.strip() and not text.startswith(("#", "/")):
            yield text


def _without_count(texts: Iterator[str]) -> Iterator[str]:
    return chain((text for text in islice(texts, 1) if not COUNT.match(text)), texts)
