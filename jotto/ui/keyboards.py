"""Symbols in rows of keys, for the board and the page."""

KEYBOARDS = (
    ("qwertyuiopü", "asdfghjklñöä", "zxcvbnmß"),
    ("qwertyuıopğü", "asdfghjklşi", "zxcvbnmöç"),
    ("йцукенгшщзхъї", "фыівапролджэє", "ячсмитьбюё"),
    ("ερτυθιοπ", "ασδφγηξκλ", "ζχψωβνμ"),
)


def as_on_a_keyboard(symbols: str) -> list[str]:
    """Nothing, unless a known keyboard has most of them."""
    best = max(KEYBOARDS, key=lambda lines: len(set(symbols) & set("".join(lines))))
    lines = ["".join(key for key in line if key in symbols) for line in best]
    others = "".join(symbol for symbol in symbols if symbol not in "".join(lines))
    return [*lines, *filter(None, [others])] if len(symbols) - len(others) >= 20 else []


def in_order(symbols: str, most: int) -> list[str]:
    """In lines of about equal length."""
    each = -(-len(symbols) // -(-len(symbols) // most))
    return [symbols[at : at + each] for at in range(0, len(symbols), each)]
