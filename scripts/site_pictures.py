"""Regenerate the manual's pictures of the site: python scripts/site_pictures.py FOLDER

FOLDER is a site that build_site.py has built. The pictures are taken in Chromium, by playing it.
"""

import base64
import re
import shutil
import sys
import threading
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright
from site_build.serving import site_server

PICTURES = Path(__file__).parents[1] / "docs" / "pictures"
WIDTH = 360
HEIGHT = 640
GAP = 20
STARTING_MS = 60_000
SETTLING_MS = 700
WORD_CHALLENGE = "07SW-7WK9-1KJKE-ZH13-CJKA-3G8TR"  # Its secret is "layer".
COLOUR_CHALLENGE = "04BZ-NJVNM-RN7R-VQ1XS-9WEZG"
GUESSES = ("moist", "crane", "relay")
WORDS = {
    "le chien": "dog",
    "la forêt": "forest",
    "l'école": "school",
    "le jardin": "garden",
    "la fenêtre": "window",
}
MISSES = {"Ann": (), "Bo": ("window",), "Cy": ("window", "forest")}


def open_phone(browser: Browser, link: str, *, is_dark: bool = False) -> Page:
    """Open a link on a phone that has never been to the site, and wait for Python."""
    phone = browser.new_context(
        viewport={"width": WIDTH, "height": HEIGHT},
        device_scale_factor=2,
        is_mobile=True,
        has_touch=True,
        reduced_motion="reduce",
        color_scheme="dark" if is_dark else "light",
    )
    page = phone.new_page()
    page.goto(link)
    has_started = "() => performance.getEntriesByName('first prompt').length"
    page.wait_for_function(has_started, timeout=STARTING_MS)
    return page


def settle(page: Page) -> None:
    page.wait_for_timeout(SETTLING_MS)
    page.wait_for_function("() => !document.querySelector('#waiting').textContent")


def press(page: Page, name: str) -> None:
    page.get_by_role("button", name=re.compile(f"^{re.escape(name)}")).first.click()
    settle(page)


def type_line(page: Page, line: str) -> None:
    page.locator("#line").focus()
    page.keyboard.type(f"{line}\n")
    settle(page)


def answer(page: Page, text: str) -> None:
    page.locator("#asking .field:visible").fill(text)
    press(page, "OK")


def playing(browser: Browser, site: str) -> list[bytes]:
    """Photograph the home menu, a word game with a hint, and a game of Mastermind."""
    page = open_phone(browser, f"{site}#home")
    home = page.screenshot()

    page = open_phone(browser, f"{site}#challenge/{WORD_CHALLENGE}")
    for guess in GUESSES:
        type_line(page, guess)
    type_line(page, ":why")
    words = page.screenshot()

    page = open_phone(browser, f"{site}#challenge/{COLOUR_CHALLENGE}", is_dark=True)
    for guess in ("rrbb", "ggyy", "rgpo", "bgry"):
        type_line(page, guess)
    return [home, words, page.screenshot()]


def homework(browser: Browser, site: str) -> list[bytes]:
    """Photograph a teacher checking a list, a pupil studying it, and the teacher's report."""
    teacher = open_phone(browser, f"{site}#teach")
    rows = "".join(f"{word},{meaning}\n" for word, meaning in WORDS.items())
    table = f"Word,Meaning\n{rows}".encode()
    teacher.locator("input[type=file]").set_input_files(
        {"name": "Week 3.csv", "mimeType": "text/csv", "buffer": table}
    )
    teacher.get_by_label("Language").select_option("French")
    settle(teacher)
    checking = teacher.screenshot()
    press(teacher, "Make the link")
    link = teacher.locator("#sections pre").inner_text()

    codes = []
    for name, misses in MISSES.items():
        pupil = open_phone(browser, link)
        studying = pupil.screenshot()
        codes.append(do_the_homework(pupil, name, misses))

    press(teacher, "See who knows what")
    press(teacher, "Paste codes")
    answer(teacher, "\n".join(codes))
    press(teacher, "OK")
    return [checking, studying, teacher.screenshot()]


def do_the_homework(page: Page, name: str, misses: tuple[str, ...]) -> str:
    """Spell each word, after passing once on each miss, and return the code to hand in."""
    word_for = {meaning: word for word, meaning in WORDS.items()}
    asked = set()
    while page.locator("#clue").is_visible():
        meaning = page.locator("#clue").inner_text().removeprefix("Clue: ")
        passes = meaning in misses and meaning not in asked
        asked.add(meaning)
        type_line(page, ":giveup" if passes else word_for[meaning])
        if page.locator("#way-on button").inner_text() == "Next word":
            press(page, "Next word")
    press(page, "Hand in")
    answer(page, name)
    return page.locator("#sections pre").inner_text()


def save_side_by_side(browser: Browser, screens: list[bytes], name: str) -> None:
    style = f"width: {WIDTH}px; border-radius: 18px; outline: 1px solid #999"
    images = "".join(
        f'<img style="{style}" src="data:image/png;base64,{base64.b64encode(screen).decode()}">'
        for screen in screens
    )
    width = len(screens) * (WIDTH + GAP) - GAP
    page = browser.new_page(viewport={"width": width + 4, "height": HEIGHT + 4})
    page.set_content(f'<body style="margin: 2px; display: flex; gap: {GAP}px">{images}')
    page.screenshot(path=PICTURES / name, omit_background=True)


def main(folder: Path) -> None:
    with site_server(folder) as server, sync_playwright() as playwright:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        site = f"http://localhost:{server.server_port}/"
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        save_side_by_side(browser, playing(browser, site), "site.png")
        save_side_by_side(browser, homework(browser, site), "homework.png")
        server.shutdown()


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
