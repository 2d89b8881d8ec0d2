"""Reading what a learner types. A line that is no answer is refused, and is never a mistake."""

import re

from jotto.engine import Feedback, Reason, RefusedError, Rules
from jotto.engine.prose import NUMBERS, ORDINALS

FILLERS = frozenset({"and", "or", "the", "place", "places", "peg", "pegs"})
NOTHING = ("none", "nothing")
COUNTS = {
    **dict.fromkeys(("zero", "neither", *NOTHING), 0),
    "both": 2,
    **{word: count for count, word in enumerate(NUMBERS)},
    **{str(count): count for count in range(10)},
}


def _words(text: str) -> list[str]:
    """Each digit counts as a word, so that "12" is "1 2"."""
    return [word for word in re.findall(r"\d|[^\W\d]+", text.lower()) if word not in FILLERS]


def read_symbols(rules: Rules, text: str) -> str:
    """Each symbol once, in the order typed. "none" is no symbol at all."""
    words = re.findall(r"[^\s,.;&]+", text.lower())
    if len(words) == 1 and words[0] in NOTHING:
        return ""
    # Only between two others, since by itself it may mean the letters A, N and D.
    words[1:-1] = [word for word in words[1:-1] if word != "and"]
    if not words:
        raise RefusedError(Reason.SYMBOL, f"Type at least one {rules.alphabet.noun}.")
    return "".join(dict.fromkeys(rules.alphabet.read(" ".join(words))))


def read_places(rules: Rules, text: str) -> set[int]:
    """Counted from 0, though they are typed as "1", "1st", "first" or "last"."""
    known = {"last": rules.length - 1}
    for place in range(rules.length):
        known |= dict.fromkeys((str(place + 1), NUMBERS[place + 1], ORDINALS[place]), place)
    words = [word for word in _words(text) if word not in ("st", "nd", "rd", "th")]
    if not words or not known.keys() >= set(words):
        raise RefusedError(Reason.SYMBOL, f"Type a place as a number from 1 to {rules.length}.")
    return {known[word] for word in words}


def read_count(text: str, most: int) -> int:
    """As "2", "two" or "2 blue pegs"."""
    first, *rest = text.lower().strip(" .").split() or [""]
    if COUNTS.get(first, most + 1) > most or not COUNTS.keys().isdisjoint(rest):
        raise RefusedError(Reason.SYMBOL, f"Type a number from 0 to {most}.")
    return COUNTS[first]


def read_score(rules: Rules, text: str) -> Feedback:
    """As "1 2" or "2 cows, 1 bull". A score that cannot occur is an answer, if a wrong one."""
    words = [word.removesuffix("s") for word in _words(text)]
    counts = [COUNTS[word] for word in words if word in COUNTS]
    kinds = [word for word in words if word not in COUNTS]
    if kinds in (["bull"], ["cow"]) and len(counts) == 1:
        counts.append(0)
    if kinds[:1] == ["cow"]:
        counts.reverse()
    if len(counts) != 2 or max(counts) > rules.length or set(kinds) - {"bull", "cow"}:
        message = f'Type bulls then cows, each from 0 to {rules.length}, such as "1 0".'
        raise RefusedError(Reason.FEEDBACK, message)
    return Feedback(*counts)
