"""What a game looks up in its dictionary only when it needs it, so that it starts at once."""

from contextlib import suppress
from pathlib import Path

from jotto.engine import JottoError
from jotto.modes import Setup
from jotto.store.folders import data_folder
from jotto.words import Dictionary, Gloss, open_dictionary, registry


def gloss(setup: Setup, word: str) -> Gloss:
    """A game outlives its dictionary, and then there is little to say."""
    found = Gloss()
    with suppress(JottoError, OSError):
        if dictionary := _dictionary(setup):
            found = dictionary.gloss(word)
    written = setup.rules.alphabet.write(word)
    return found if found.spelling or written == word else found._replace(spelling=written)


def common_words(setup: Setup) -> tuple[str, ...]:
    with suppress(JottoError, OSError):
        if dictionary := _dictionary(setup):
            return dictionary.common_words()
    return ()


def _dictionary(setup: Setup) -> Dictionary | None:
    home = data_folder()
    if setup.path:  # A pipe cannot be read again.
        path = Path(setup.path)
        return open_dictionary(setup.path, home) if path.is_file() or path.is_dir() else None
    # A name, and never a path: a friend's code does not choose which files are read.
    return registry.open_named(setup.dictionary or "", home)
