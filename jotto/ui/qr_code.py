"""Makes QR codes, for the terminal, the teacher's desk and the site to draw."""


def qr_modules(text: str, border: int = 0) -> tuple[str, ...]:
    """Return a QR code a row at a time, with a 1 for each dark module and a 0 for each light one.

    Raises ValueError if the text is too long for any QR code.
    """
    import segno

    rows = segno.make_qr(text, error="l").matrix_iter(border=border)
    return tuple("".join("1" if module else "0" for module in row) for row in rows)
