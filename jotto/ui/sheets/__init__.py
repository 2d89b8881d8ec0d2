"""Puzzles on paper, as a web page or a PDF, with the answers apart."""

from jotto.engine import InputError
from jotto.engine.phrases import quote
from jotto.extras import PRINT, require
from jotto.ui.sheets.sheet import Sheet, SheetPuzzle
from jotto.ui.sheets.web_page import web_page

__all__ = ["Sheet", "SheetPuzzle", "check_kind", "render"]

HTML, PDF = ".html", ".pdf"
PDF_MODULES = ("fpdf", "pymupdf_fonts")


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
    for module in PDF_MODULES if suffix.lower() == PDF else ():
        require(module, f"Unlike an {HTML} sheet, a {PDF} sheet", PRINT)
