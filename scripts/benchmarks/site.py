"""The site in Chromium: what arrives before it can be played, and how soon a later visit starts."""

import shutil
import statistics
import tempfile
import threading
from collections.abc import Iterator
from functools import partial
from http.server import ThreadingHTTPServer
from pathlib import Path
from typing import ClassVar

from playwright.sync_api import BrowserContext, Page, sync_playwright
from site_build.assembling import build
from site_build.libraries import CHECKOUT, prepare
from site_build.serving import SiteHandler

LATER_VISITS = 7
STAY_MS = 6000
"""How long each visit lasts. A browser keeps the machine code that it has made in that time."""
STOCK = {
    "index.html": '<script type="module" src="page.js"></script>',
    "page.js": 'new Worker("worker.js", {type: "module"}).onmessage = '
    '() => performance.mark("first prompt");',
    "worker.js": 'import {loadPyodide} from "./pyodide.mjs"; await loadPyodide(); postMessage(0);',
}
PROMPTS = "performance.getEntriesByName('first prompt')"
CACHE = CHECKOUT / "build" / "site-cache"


class CountingHandler(SiteHandler):
    sent: ClassVar[list[tuple[str, int]]] = []

    def send_body(self, body: bytes) -> None:
        self.sent.append((self.path, len(body)))
        super().send_body(body)


def measure() -> Iterator[tuple[str, str, str, bool]]:
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        root = Path(scratch, "www")
        _build_both(root)
        handler = partial(CountingHandler, directory=str(root))
        with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
            threading.Thread(target=server.serve_forever, daemon=True).start()
            browser = playwright.chromium.launch_persistent_context(
                Path(scratch, "profile"), executable_path=shutil.which("chromium")
            )
            yield from _visits(browser, f"http://localhost:{server.server_port}")
            browser.close()
            server.shutdown()


def _build_both(root: Path) -> None:
    build(root / "jotto", CACHE)
    shutil.copytree(prepare(CACHE).pyodide, root / "stock")
    for name, text in STOCK.items():
        (root / "stock" / name).write_text(text, "utf-8")


def _visits(browser: BrowserContext, host: str) -> Iterator[tuple[str, str, str, bool]]:
    first = _visit(browser, f"{host}/jotto/")
    sizes = dict(CountingHandler.sent)
    late = min(list(sizes).index(path) for path in sizes if path.endswith("solver.zip"))
    page = sum(size for path, size in sizes.items() if _is_for_the_board(path))
    python = sum(list(sizes.values())[:late])
    yield "sent before the board takes keys", f"{page / 1e3:.0f} KB", "150 KB", page <= 150e3
    yield "sent before a guess is scored", f"{python / 1e6:.2f} MB", "7 MB", python <= 7e6
    yield "the whole site", f"{sum(sizes.values()) / 1e6:.1f} MB", "none", True
    yield "first prompt of a first visit", f"{first:.2f} s", "none", True

    _visit(browser, f"{host}/stock/")
    pairs = [
        (_visit(browser, f"{host}/jotto/"), _visit(browser, f"{host}/stock/"))
        for _ in range(LATER_VISITS)
    ]
    stock = statistics.median(stock for _, stock in pairs)
    later = statistics.median(own for own, _ in pairs)
    for what, seconds in ("the second visit", pairs[0][0]), ("later visits", later):
        figure = f"{seconds:.2f} s, {seconds / stock:.2f} of stock Pyodide's {stock:.2f} s"
        yield f"first prompt of {what}", figure, "0.5", seconds <= stock / 2


def _is_for_the_board(path: str) -> bool:
    return path == "/jotto/" or ("/page/" in path and path.endswith((".js", ".css")))


def _visit(browser: BrowserContext, address: str) -> float:
    """Return the seconds from asking for a page to its first prompt."""
    page: Page = browser.new_page()
    page.goto(address)
    page.wait_for_function(f"() => {PROMPTS}.length", polling=500)
    milliseconds: float = page.evaluate(f"{PROMPTS}[0].startTime")
    page.wait_for_timeout(STAY_MS)
    page.close()
    return milliseconds / 1000
