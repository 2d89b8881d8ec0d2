"""Reading the .aff file. What serves only suggestions or compounds is passed over."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice
from typing import NamedTuple

from jotto.engine import InputError
from jotto.words.hunspell import limits
from jotto.words.hunspell.affixes import Affix, Condition, parse_condition, with_strip
from jotto.words.hunspell.flags import NO_FLAG, NUMBER, Flag, Notation, number
from jotto.words.hunspell.orthography import Orthography

SET = re.compile(rb"(?:^|(?<=\r))(?:\xef\xbb\xbf)?SET[ \t]+([!-~]+)", re.MULTILINE)
FIELD = re.compile(r"[^ \t\r\n\ufeff]+")  # A no-break space can be a flag.
MARKS = ("FORBIDDENWORD", "NEEDAFFIX", "ONLYINCOMPOUND", "NOSUGGEST", "CIRCUMFIX")
KEYWORDS = frozenset(
    (*MARKS, "SET", "FLAG", "AF", "PFX", "SFX", "IGNORE", "OCONV", "FULLSTRIP", "COMPLEXPREFIXES")
)


class Marks(NamedTuple):
    """The flags with a meaning of their own, in the order of MARKS."""

    forbidden: Flag
    needs_affix: Flag
    only_in_compound: Flag
    never_suggest: Flag
    circumfix: Flag


@dataclass(frozen=True)
class AffixFile:
    notation: Notation
    marks: Marks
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


def declared_encoding(affix_file: bytes) -> str | None:
    """What SET says, as written."""
    found = SET.search(affix_file)
    return found[1].decode() if found else None


def read_affix_file(lines: Iterable[str]) -> AffixFile:
    # Settings are gathered first, because FLAG may come after the flags that it governs.
    directives = _directives(lines)
    notation = _notation(directives)
    marks = Marks(*(notation.flag(_setting(directives, keyword)) for keyword in MARKS))
    file = AffixFile(notation, marks, _orthography(directives))
    prefixes, suffixes = (tuple(_affixes(directives, keyword, file)) for keyword in ("PFX", "SFX"))
    if file.orthography.backwards:
        prefixes, suffixes = suffixes, prefixes
    return replace(file, prefixes=prefixes, suffixes=suffixes)


def _directives(lines: Iterable[str]) -> Directives:
    directives: Directives = {keyword: [] for keyword in KEYWORDS}
    directives["PSEUDOROOT"] = directives["NEEDAFFIX"]  # Its former name.
    size = 0
    for line, text in enumerate(lines, 1):
        size += len(text)
        if line > limits.MAX_AFFIX_LINES or size > limits.MAX_AFFIX_CHARACTERS:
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
        row.check_length(limits.MAX_CONVERTED, *row.fields[:2])
    return Orthography(
        _setting(directives, "IGNORE"),
        {row.fields[0]: row.fields[1] for row in rows},
        backwards=bool(directives["COMPLEXPREFIXES"]),
    )


def _affixes(directives: Directives, keyword: str, file: AffixFile) -> Iterator[Affix]:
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
        rule.check_length(limits.MAX_WORD, strip, append)
        rule.check_length(limits.MAX_CONDITION, asked)
        if (letters := condition(asked, strip)) is None:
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
    """Each rule, with the flag and the cross product of its heading, such as "SFX A Y 2".

    The count in a heading is often wrong, so it only settles what could be a heading or a rule.
    """
    current, cross_product, expected = NO_FLAG, False, 0
    for directive in directives:
        if len(directive.fields) < 3:
            raise directive.error("is an affix with a part missing")
        name, second, third = directive.fields[:3]
        flag = notation.flag(name)
        if (flag != current or expected <= 0) and third != "0" and NUMBER.match(third):
            current, cross_product, expected = flag, second == "Y", number(third)
        elif flag == current:
            expected -= 1
            yield flag, cross_product, directive
        elif third != "0" or second not in ("Y", "N"):
            raise directive.error("is an affix that is not under the heading of its class")
