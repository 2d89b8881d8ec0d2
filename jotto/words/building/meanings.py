"""The meanings that come with a language's secrets.

`meanings/CODE.txt` has `word: meaning` on each line, and comments that begin with `#`. The file of
a region, such as en-GB, adds to its language's.
"""

from jotto.words.folder import SOURCES
from jotto.words.languages import Language


def load_meanings(language: Language) -> dict[str, str]:
    paths = (SOURCES / "meanings" / f"{code}.txt" for code in (language.primary, language.code))
    lines = (
        line for path in paths if path.exists() for line in path.read_text("utf-8").splitlines()
    )
    parts = (line.partition(": ") for line in lines if not line.startswith("#"))
    return {word: meaning for word, _, meaning in parts}
