"""The meanings that come with a language's secrets.

`meanings/CODE.txt` has `word: meaning` on each line, and comments that begin with `#`. The file of
a region, such as en-GB, adds to its language's, and respells those with lines like `gray = grey`.
"""

import re

from jotto.words.folder import SOURCES
from jotto.words.languages import Language


def load_meanings(language: Language) -> dict[str, str]:
    codes = dict.fromkeys([language.primary, language.code])
    paths = (SOURCES / "meanings" / f"{code}.txt" for code in codes)
    text = "".join(path.read_text("utf-8") for path in paths if path.exists())
    respellings = dict(re.findall(r"^(\w+) = (\w+)$", text, re.MULTILINE))
    return {
        word: re.sub(r"\w+", lambda found: respellings.get(found[0], found[0]), meaning)
        for word, meaning in re.findall(r"^(\w+): (.+)$", text, re.MULTILINE)
    }
