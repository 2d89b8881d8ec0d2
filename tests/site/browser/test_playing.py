"""The site in Chromium, as a player meets it."""

import json
import re
from datetime import date

import pytest

from jotto import formats
from jotto.site.messages import read_request
from tests.helpers import events, only
from tests.live.page.browsing import PHONE, SMALL_PHONE, expect
from tests.site.visiting import Visitor

LATE_PARTS = (
    "solver",
    "standard",
    "settings",
    "words",
    "importer",
    "languages",
    "teaching",
    "spelling",
    "workbooks",
)


def test_a_first_visit_takes_guesses_at_once_and_scores_them_with_no_late_part(visit, web, jotto):
    python = web.hold("pyodide.js", "pyodide.asm.js", "core.zip")
    late = web.hold(*(f"/{name}.zip" for name in LATE_PARTS))
    tab = visit(device=PHONE)
    tab.tap(*"CRANE", "Enter")
    tab.has_rows("1 CRANE ? ?")
    tab.sees("#waiting", "Your guess will be scored")
    assert sum(web.sent.values()) <= 150_000
    tab.looks_right()

    tab.page.reload()
    tab.has_rows("1 CRANE ? ?")
    tab.tap("M", "O")
    python.set()
    tab.has_scored(1)
    assert sum(web.sent.values()) <= 7_000_000
    tab.sees("#talk", "of crane")
    tab.has_typed("MO")
    tab.is_comfortable()

    late.set()
    tab.tap("Delete", "Delete")
    told = events(jotto("daily", "--no-save", "--json", input=":giveup\n"))
    tab.tap(*only("end", told)[0]["secret"].upper(), "Enter")
    tab.sees("#result", "Solved in 2 guesses")
    tab.press("Share")
    tab.sees("#to-copy pre", f"{web.url}#daily/word")
    tab.looks_right()


def test_every_screen_suits_a_small_phone_and_a_screen_reader(visit):
    tab = visit("play/colour", SMALL_PHONE).waits_for_python()
    tab.tap("red", "red", "blue", "blue", "Enter")
    tab.has_scored(1)
    tab.tap("Hint")
    tab.sees("#talk", "still fit")
    tab.is_comfortable()
    tab.looks_right()
    tab.tap("More")
    tab.looks_right()
    tab.press("Give up")
    tab.press("Give up")
    tab.sees("#result", "Accuracy")
    tab.looks_right()
    tab.tap("Review")
    tab.sees(".report", "Row 1")
    tab.looks_right()

    for address in "statistics", "history", "settings", "backup", "lessons":
        tab.go(address)
        tab.is_on(address.capitalize())
        tab.looks_right()
    tab.go("puzzle/word")
    tab.sees("#talk", "fits these rows")
    tab.looks_right()
    tab.go("learn")
    tab.tap("Begin")
    expect(tab.page.locator("#line")).to_have_attribute("inputmode", "text")
    tab.looks_right()
    tab.tap("Home")
    tab.is_on("Jotto")
    tab.looks_right()
    tab.page.get_by_role("link", name="Licences").click()
    for work in "Pyodide", "numpy", "The word lists", "msgspec":
        tab.sees("main", work)
    tab.looks_right()


def test_a_match_against_the_computer_is_played_by_keyboard_alone(visit):
    tab = visit("home").waits_for_python()

    def tab_to(name):
        for _ in range(20):
            tab.page.keyboard.press("Tab")
            if tab.page.locator(":focus").text_content().startswith(name):
                return tab.page.keyboard.press("Enter")
        pytest.fail(f"Tab does not reach {name}")

    for name in "Play with others", "Play the computer":
        tab_to(name)
        tab.is_on(name)
    tab.looks_right()
    tab_to("Start")
    tab.type(":giveup")
    expect(tab.button("Next round")).to_be_focused()
    tab.page.keyboard.press("Enter")
    tab.type("float")
    tab.sees("#result", "wins the match")
    tab.looks_right()


def test_a_challenge_is_a_link_and_so_is_its_reply(visit):
    ann = visit("settings").waits_for_python()
    ann.page.get_by_label("Your name").fill("<b>Ann</b>")
    for name in "Back", "Play with others", "Send a challenge":
        ann.press(name)
    ann.page.get_by_label("Length").select_option("7")
    ann.press("Choose the secret")
    ann.answer("kingdom")
    ann.sees("#asking", "Once more")
    ann.looks_right()
    ann.answer("kingdom")
    ann.sees("#to-copy", "#challenge/")

    bo = visit(ann.page.locator("#to-copy pre").inner_text().partition("#")[2]).waits_for_python()
    bo.sees("#opening", "A challenge from <b>Ann</b>")
    bo.type("kingdom")
    bo.press("Reply")
    ann.press("Close")
    ann.go(bo.page.locator("#to-copy pre").inner_text().partition("#")[2])
    ann.sees("#sections", "Solved in 1 guess")
    ann.looks_right()
    ann.page.go_back()
    ann.is_on("Send a challenge")


THROUGH_THE_WORKER = """async (requests) => {
  const { Engine } = await import(document.querySelector("script[type=module]").src
    .replace("site.js", "engine.js"));
  const store = { files: new Map(), save: async () => "safe" };
  const engine = new Engine(store, Promise.resolve(), { progress() {}, failed() {} });
  const views = [];
  for (const request of requests) {
    views.push(await engine.request({ visit: views.at(-1)?.visit, ...request }));
  }
  return views;
}"""
GAMES = {
    ("word", "--secret", "float"): ["crane", "moist", "dumpy", "float"],
    ("word", "--secret", "planet", "--length", "6", "--jots"): ["stripe", "cloudy", "planet"],
    ("number", "--secret", "7305"): ["0123", "4567", "7305"],
    ("colour", "--secret", "rgbb"): ["rrbb", "ggyy", "rgbb"],
}
LARGE_BOARD = ("colour", "--secret", "rgbbmtwc", "--length", "8", "--colours", "10")


def test_the_browser_gives_the_same_hints_reviews_and_puzzles_as_the_terminal(
    visit, jotto, tmp_path
):
    def opening(rules):
        code = json.loads(jotto("challenge", *rules, "--json").stdout)["code"]
        return {"type": "Open", "visit": "", "address": f"challenge/{code}"}

    def sending(*lines):
        return [{"type": "Send", "line": line} for line in lines]

    requests = [opening(LARGE_BOARD), *sending("rrbbggyy", "ppooccww", ":why", ":hint")]
    for rules, guesses in GAMES.items():
        requests.append(opening(rules))
        for guess in guesses[:-1]:
            requests += sending(guess, ":hint", ":why", ":hint guess")
        requests += [
            *sending(guesses[-1]),
            {"type": "WorkOn"},
            {"type": "Follow", "name": "review"},
        ]
    visitor = Visitor(tmp_path / "terminal", date.today())
    for mode in "word", "number", "colour":
        requests += [
            {"type": "Open", "visit": "", "address": "puzzles"},
            {"type": "Choose", "position": 4, "label": "Mode", "value": mode},
            {"type": "Choose", "position": 2, "label": "Today's puzzle"},
            *sending(":hint", ":giveup"),
        ]

    in_the_browser = visit("home").page.evaluate(THROUGH_THE_WORKER, requests)
    visitor.open("home")
    for request, view in zip(requests, in_the_browser, strict=True):
        expected = visitor.ask(read_request(json.dumps({"visit": visitor.view.visit, **request})))
        assert not expected.passing.notice, request
        assert coaching(view) == coaching(formats.plain(expected)), request
    assert "How it is worked out" in coaching(in_the_browser[-1])


def coaching(view):
    """All that a view says of a game, without its links and ids, which differ between machines."""
    scene = view["scene"] or {}
    said = [scene.get(key) for key in ("sides", "talk", "ending", "refusal")]
    return re.sub(r'http[^"]*', "", json.dumps([said, view["review"] and view["review"]["sheets"]]))
