"""A real host, and players who use its page as people do."""

import json
import os
import queue
import re
import shutil
import subprocess
import threading
import time

import pytest

from tests.helpers import COMMAND

PHONE = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}
SMALL_PHONE = PHONE | {"viewport": {"width": 320, "height": 568}}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
BROWSERS = "chromium", "chromium-browser", "google-chrome"
LAN_NAME = "classroom.local"
"""Still the loopback, but a browser trusts it no more than any address on a school's network."""
OFFLINE = [
    f"--host-resolver-rules=MAP {LAN_NAME} 127.0.0.1",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]
PATIENCE = 20
A_TIME = re.compile(r"[45]:\d\d")


def missing(reason):
    if os.environ.get("JOTTO_REQUIRE_BROWSER") == "1":
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)


def browser_path():
    names = [os.environ["JOTTO_BROWSER"]] if os.environ.get("JOTTO_BROWSER") else BROWSERS
    path = next(filter(None, map(shutil.which, names)), None)
    return path or missing("No browser: put Chromium on the PATH, or name it in JOTTO_BROWSER.")


def playwright():
    try:
        from playwright import sync_api
    except ImportError:
        missing('No Playwright: pip install -e ".[dev]"')
    sync_api.expect.set_options(timeout=PATIENCE * 1000)
    return sync_api


def expect(locator):
    return playwright().expect(locator)


class Host:
    def __init__(self, *args):
        self._args = list(map(str, args))
        self.start()

    def start(self, *more):
        """Again, if it has stopped."""
        command = [*COMMAND, *self._args, "--json", "--bind", "127.0.0.1", "--port", "0", *more]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self.process = subprocess.Popen(command, encoding="utf-8", **pipes)
        self.told = queue.Queue()
        self.reader = threading.Thread(target=self._read, daemon=True)
        self.reader.start()
        hosting = self.next("hosting")
        self.url, self.desk = hosting["url"].replace("127.0.0.1", LAN_NAME), hosting.get("desk")

    def _read(self):
        for line in self.process.stdout:
            self.told.put(json.loads(line))

    def next(self, *kinds):
        while (event := self.told.get(timeout=PATIENCE))["event"] not in kinds:
            pass
        return event

    def type(self, line):
        print(line, file=self.process.stdin, flush=True)

    def stop(self):
        self.process.kill()
        self.process.wait()
        self.reader.join()
        self.process.stdin.close()
        self.process.stdout.close()


class Player:
    def __init__(self, page):
        self.page = page
        self.errors = []
        self.requests = []
        page.set_default_timeout(PATIENCE * 1000)
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", self._logged)
        page.on("request", lambda request: self.requests.append(request.url))

    def _logged(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)

    def give_name(self, name):
        self.page.get_by_label("Your name").fill(name)
        self.page.keyboard.press("Enter")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def tap(self, *names):
        for name in names:
            self.button(name).tap()

    def type(self, line):
        """With a real keyboard, and wherever the focus happens to be."""
        expect(self.page.locator("#line")).to_be_focused()
        self.page.keyboard.type(f"{line}\n")

    def sees(self, selector, text):
        expect(self.page.locator(f"{selector}:visible")).to_contain_text(text)

    def has_rows(self, *rows, whose="own"):
        """Each as its number, its tiles and its counts, such as "1 CRANE 1 0"."""
        written = [re.compile(f"^Row {' ?'.join(map(re.escape, row.split()))}$") for row in rows]
        expect(self.page.locator(f".{whose} li")).to_have_text(written)

    def has_typed(self, labels):
        expect(self.page.locator("#entry:not(.sent) #typed")).to_have_text(labels)

    def is_comfortable(self):
        """Nothing needs scrolling sideways, and every control is in sight and big enough."""
        assert self.page.evaluate(MISFITS) == []

    def is_accessible(self):
        """By axe-core's rules, in light and dark. JOTTO_PICTURES names a folder for pictures."""
        from axe_playwright_python.sync_playwright import Axe

        for scheme in "dark", "light":
            self.page.emulate_media(color_scheme=scheme)
            if folder := os.environ.get("JOTTO_PICTURES"):
                self.page.screenshot(path=f"{folder}/{time.time_ns()}-{scheme}.png")
            found = Axe().run(self.page)
            assert not found.violations_count, found.generate_report()


def begin(host, *players):
    for player in players:
        player.sees("#opening", "You are in")
    host.type(":start")
    host.next("round")
    for player in players:
        expect(player.page.locator("#line")).to_be_focused()


class Line:
    """Stands between a page and its host. It can stall either way, and drop what it holds."""

    def __init__(self):
        self.sent, self.sockets, self._held, self._stalled = [], [], [], ()

    def lay(self, page):
        page.route_web_socket("**/socket", self._connect)

    def stall(self, *ways):
        self._stalled = ways

    def heal(self):
        held, self._held, self._stalled = self._held, [], ()
        for end, text in held:
            end.send(text)

    def drop(self):
        self._held, self._stalled = [], ()
        if self.sockets:
            self.sockets[-1].close()

    def _connect(self, socket):
        self.sockets.append(socket)
        self._held, self._stalled, server = [], (), socket.connect_to_server()
        socket.on_message(lambda text: self._pass("up", server, text))
        server.on_message(lambda text: self._pass("down", socket, text))

    def _pass(self, way, end, text):
        if way == "up":
            self.sent.append(json.loads(text))
        self._held.append((end, text)) if way in self._stalled else end.send(text)


MISFITS = """() => {
  const { width, height } = visualViewport, page = document.documentElement;
  const misfits = [...document.querySelectorAll("button, input")].filter((control) => {
    const box = control.getBoundingClientRect();
    const inSight = box.left >= 0 && box.right <= width + 1 && box.bottom <= height + 1;
    const least = control.matches(".key") ? 23.9 : 43.9;
    return box.width && !(inSight && Math.min(box.width, box.height) >= least);
  });
  const scrolling = [page, document.getElementById("sheet")];
  const wide = scrolling.filter((each) => each.scrollWidth > each.clientWidth);
  return [...misfits, ...wide].map((element) => element.outerHTML.slice(0, 80));
}"""

CLASSMATES = """(count) => {
  window.classmates = Array.from({ length: count }, (_, number) => {
    const socket = new WebSocket(`ws://${location.host}${location.pathname}/socket`);
    const hello = { type: "hello", protocol: 1, client: "page", name: `P${number}`, seat: null };
    socket.onopen = () => socket.send(JSON.stringify(hello));
    return socket;
  });
}"""


TRANSLATED = """() => [...document.querySelectorAll(".face, .name bdi, #line, #clue")]
  .filter((element) => element.translate).map((element) => element.outerHTML)"""

ROWS_IN_SIGHT = """() => {
  const sheet = document.getElementById("sheet").getBoundingClientRect();
  const boxes = [...document.querySelectorAll(".own li")].map((row) => row.getBoundingClientRect());
  return boxes.filter(({ top, bottom }) => top >= sheet.top && bottom <= sheet.bottom + 1).length;
}"""
