"""A web host for a built site, and a visitor's tab."""

import re
import threading
from functools import partial
from http.server import ThreadingHTTPServer

from site_build.serving import SiteHandler

from tests.live.page.browsing import Player, expect

SUB_PATH = "games/jotto"
STARTING_MS = 60_000


class _Handler(SiteHandler):
    def do_GET(self):  # noqa: N802
        host = self.server.host
        for ending, gate in host.gates.items():
            if self.path.endswith(ending):
                gate.wait()
        if host.is_down or self.path.endswith(host.missing):
            self.close_connection = True
        else:
            super().do_GET()

    def send_body(self, body):
        self.server.host.sent[self.path] = len(body)
        super().send_body(body)


class WebHost:
    """Serves a site under a sub-path. It can hold files back, lose some, and go down."""

    def __init__(self, root, site):
        self._link = root / SUB_PATH
        self._link.parent.mkdir(parents=True)
        self.publish(site)
        self.sent = {}
        self.gates = {}
        self.missing = ()
        self.is_down = False
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, directory=root))
        self._server.host = self
        self.origin = f"http://localhost:{self._server.server_port}/"
        self.url = f"{self.origin}{SUB_PATH}/"
        threading.Thread(target=self._server.serve_forever, daemon=True).start()

    def publish(self, site):
        self._link.unlink(missing_ok=True)
        self._link.symlink_to(site)

    def hold(self, *endings):
        """Keep the files with these endings waiting, until the gate that is returned is set."""
        self.gates[endings] = gate = threading.Event()
        return gate

    def close(self):
        for gate in self.gates.values():
            gate.set()
        self._server.shutdown()
        self._server.server_close()


class Tab(Player):
    def waits_for_python(self):
        started = "() => performance.getEntriesByName('first prompt').length"
        self.page.wait_for_function(started, timeout=STARTING_MS)
        return self

    def waits_until_kept_for_offline(self):
        controlled = "() => navigator.serviceWorker.controller?.state === 'activated'"
        self.page.wait_for_function(controlled, timeout=STARTING_MS)

    def reload(self):
        self.page.reload()
        self.waits_for_python()

    def go(self, address):
        self.page.evaluate("(address) => { location.hash = address; }", address)

    def press(self, name):
        """Press the button whose name begins so. A menu's has its description after it."""
        self.page.get_by_role("button", name=re.compile(f"^{re.escape(name)}")).first.click()

    def is_on(self, title):
        expect(self.page.locator("h1:visible")).to_contain_text(title)

    def has_scored(self, count):
        scored = self.page.locator("#boards li:not(:has(.open))")
        expect(scored).to_have_count(count, timeout=STARTING_MS)

    def answer(self, text):
        self.page.locator("#asking .field:visible").fill(text)
        self.page.locator("#asking").get_by_role("button", name="OK").click()

    def downloads(self, name):
        with self.page.expect_download() as download:
            self.press(name)
        return download.value.path()

    def looks_right(self):
        self.is_accessible()
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
