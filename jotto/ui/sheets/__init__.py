"""Puzzles on paper, as a web page or a PDF, with the answers apart."""

import importlib.util
import sys

from jotto.engine import InputError, JottoError
from jotto.engine.phrases import quote
from jotto.shell import command_line
from jotto.ui.sheets.sheet import Sheet, SheetPuzzle
from jotto.ui.sheets.web_page import web_page

__all__ = ["Sheet", "SheetPuzzle", "check_kind", "render"]

HTML, PDF = ".html", ".pdf"
PRINT_EXTRA = {"fpdf": "fpdf2>=2.8.5", "pymupdf_fonts": "pymupdf-fonts>=1.0.5"}
"""Each module that a PDF needs, and the requirement that brings it."""


def render(sheet: Sheet, suffix: str) -> bytes:
    """The contents of a file whose name ends with `suffix`."""
    check_kind(suffix)
    if suffix.lower() == HTML:
        return web_page(sheet).encode()
    from jotto.ui.sheets.pdf import pdf

    return pdf(sheet)


def check_kind(suffix: str) -> None:
    """Refuse a kind of file that cannot be made here, before any puzzle is."""
    if suffix.lower() not in (HTML, PDF):
        instead = f", not {quote(suffix)}" if suffix else ""
        raise InputError(f"A sheet's name must end with {HTML} or {PDF}{instead}.")
    if suffix.lower() == PDF and not all(map(importlib.util.find_spec, PRINT_EXTRA)):
        raise JottoError(
            f"A {PDF} sheet needs jotto's print extra; an {HTML} sheet needs nothing. "
            f"Install the extra with: {_install_command()}"
        )


def _install_command() -> str:
    return command_line(sys.executable, "-m", "pip", "install", *PRINT_EXTRA.values())
