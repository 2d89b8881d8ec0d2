"""The part of a scene that comes from the rules: the keys, and how to play."""

import unicodedata
from collections.abc import Sequence

from jotto.engine import Turn
from jotto.modes import Mode, Setup
from jotto.play.board import BoardSide
from jotto.play.events import Briefing
from jotto.scene.sides import side_of
from jotto.scene.values import Block, Example, Key, Look, prose
from jotto.ui import guide, pegs
from jotto.ui.keyboards import accents_of, as_on_a_keyboard, in_order

KEYS_IN_A_ROW = 10
PEGS_IN_A_ROW = 6
FEW_SYMBOLS = 16


def look_of(briefing: Briefing, language: str = "", rules_text: Sequence[str] = ()) -> Look:
    """Return the look of a game. A room or a match gives its own `rules_text`."""
    setup = briefing.setup
    alphabet = briefing.rules.alphabet
    directions = set(map(unicodedata.bidirectional, alphabet.symbols))
    return Look(
        setup=setup,
        length=setup.rules.length,
        counts=("jot",) if setup.rules.jots else ("bull", "cow"),
        keys=tuple(_key(setup, symbol) for symbol in alphabet.symbols),
        keyboard=tuple(_keyboard(setup, language)),
        accents=accents_of(language, alphabet.symbols),
        is_right_to_left=bool(directions & {"R", "AL"}),
        guide=_guide(briefing, rules_text),
    )


def _key(setup: Setup, symbol: str) -> Key:
    alphabet = setup.rules.alphabet
    label = alphabet.spelling.capital(symbol) if setup.mode is Mode.WORD else symbol
    if setup.mode is not Mode.COLOUR:
        return Key(symbol, label, alphabet.name(symbol))
    colour, ink = map(pegs.as_hex, pegs.paint(symbol))
    return Key(symbol, label, alphabet.name(symbol), colour, ink)


def _keyboard(setup: Setup, language: str) -> list[str]:
    symbols = setup.rules.alphabet.symbols
    is_word = setup.mode is Mode.WORD
    if is_word and (familiar := as_on_a_keyboard(symbols, language)):
        return familiar
    is_long = is_word or len(symbols) > FEW_SYMBOLS
    return in_order(symbols, KEYS_IN_A_ROW if is_long else PEGS_IN_A_ROW)


def _guide(briefing: Briefing, rules_text: Sequence[str]) -> tuple[Block, ...]:
    """Return the rules, and an example whose tiles show what scored."""
    setup = briefing.setup
    rules = briefing.rules
    secret, *guesses = briefing.examples
    turns = tuple(Turn(guess, rules.reply(secret, guess)) for guess in guesses)
    rows = side_of(setup, BoardSide(turns, secret=secret)).replace(secret=None)
    repeats = (guide.explain_repeats(rules, secret, guess) or "" for guess in guesses)
    paragraphs = rules_text or guide.rules_text(briefing)
    blocks = [block for text in paragraphs for block in prose(text)]
    blocks.append(Example(f"If the secret were {rules.alphabet.write(secret)}:", rows))
    blocks += prose(*repeats)
    return tuple(blocks)
