"""Parsing JSON as people write it: with comments, trailing commas, or a value on each line."""

import json
import re
from collections.abc import Iterator
from typing import Any

from jotto.engine import InputError
from jotto.engine.phrases import printable
from jotto.words.reading.formats import literals

# JSON is parsed whole, and can take twenty times its size in memory.
MAX_CHARACTERS = 50_000_000
FENCE = "```"  # What a chat program puts around code.
SCRIPT_STYLE = re.compile(r"[\[{]\s*'|\{\s*\w+\s*:")  # As in ['plant'] and {word: "plant"}.


class NotJsonError(InputError):
    """The text only began like JSON."""


def whole(lines: Iterator[str]) -> str:
    kept, size = [], 0
    for line in lines:
        kept.append("\n" if line.startswith(FENCE) else line)
        if (size := size + len(line)) > MAX_CHARACTERS:
            raise InputError(
                f"it is over the limit of {MAX_CHARACTERS // 10**6} MB for JSON and source code. "
                "Save the words as text or CSV."
            )
    return "".join(kept)


def parsed(text: str) -> Any:
    try:
        try:
            return _loaded(text)
        except json.JSONDecodeError:
            return _loaded(literals.strict_json(text))
    except RecursionError:
        raise literals.too_deep() from None
    except ValueError as error:
        if SCRIPT_STYLE.search(text[:1000]):
            return literals.literals(text)
        raise NotJsonError(f"its JSON is broken: {printable(str(error))}. Correct it.") from None


def _loaded(text: str) -> Any:
    """One value, or a list of the values in JSON Lines."""
    try:
        return json.loads(text, object_pairs_hook=literals.mapping)
    except json.JSONDecodeError as error:
        if error.msg != "Extra data":
            raise
        return json.loads(f"[{','.join(filter(str.strip, text.splitlines()))}]")
