"""Whole games in Chromium, against the real host."""

import json

import pytest

from tests.live import browsing
from tests.live.browsing import DESKTOP, PHONE, Host, Player, expect

TURKISH = "ışık,light\nkedi,cat\nçatı,roof\nince,thin\n"


@pytest.fixture(scope="module")
def browser():
    api, path = browsing.playwright(), browsing.browser_path()
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=browsing.OFFLINE)


@pytest.fixture
def host(browser):
    hosts = []

    def start(*args):
        hosts.append(started := Host(*args))
        started.url = started.next("hosting")["url"].replace("127.0.0.1", browsing.LAN_NAME)
        return started

    yield start
    for started in hosts:
        started.stop()


@pytest.fixture
def join(browser):
    """Each player has a browser profile of their own, and must end without a script's error."""
    players = []

    def enter(host, name, device=DESKTOP, prepare=None):
        context = browser.new_context(**device, reduced_motion="reduce")
        players.append(player := Player(context.new_page()))
        if prepare:
            prepare(player.page)
        player.page.goto(host.url)
        player.give_name(name)
        return player

    yield enter
    for player in players:
        player.page.context.close()
        assert player.errors == []


def begin(host, *players):
    for player in players:
        player.sees("#lobby", "You’re in")
    host.type(":start")
    host.next("round")
    for player in players:
        expect(player.page.locator("#line")).to_be_focused()


def test_a_phone_and_a_desktop_play_a_word(host, join):
    room = host("host", "--secret", "float", "--minutes", 5)
    ann, bo = join(room, "Ann", PHONE), join(room, "<b>Bo</b>")
    assert not ann.page.evaluate("isSecureContext")
    ann.sees("#players", "<b>Bo</b>")
    begin(room, ann, bo)
    expect(ann.page.get_by_role("timer")).to_have_text(browsing.A_TIME)

    ann.tap(*"CRANX", "Delete", "E", "Enter")
    ann.has_rows("1 CRANE 0 1")
    expect(ann.page.get_by_role("img", name="1 cow")).to_be_visible()
    ann.sees("#spoken", "1 cow")
    ann.tap("Mark", "C", "In", "A", "Done")
    expect(ann.button("C, marked out")).to_be_visible()
    expect(ann.page.locator(".own [data-mark=in]")).to_have_text("A")
    ann.is_comfortable()

    bo.sees("#players", "1 guess")
    assert "crane" not in bo.page.content().lower()
    bo.type("flozt")
    bo.sees("#message", "flozt")
    bo.has_typed("FLOZT")
    bo.is_comfortable()
    bo.page.keyboard.press("Backspace")
    bo.page.keyboard.press("Backspace")
    bo.type("at")
    bo.sees("#result", "Solved in 1 guess")

    ann.tap("Give up", "Keep playing")
    assert "float" not in ann.page.content().lower()
    ann.tap("Give up")
    ann.page.get_by_role("alertdialog").get_by_text("Give up", exact=True).tap()
    ann.sees(".secret", "FLOAT")
    expect(ann.page.locator("tbody th")).to_have_text(["1 <b>Bo</b>", "2 Ann (you)"])
    assert all(url.startswith(room.url.rpartition("/")[0]) for url in ann.requests)


def test_rounds_of_pegs_by_keyboard_alone(host, join):
    room = host("host", "colour", "--rounds", 2, "--secret", "rgby")
    ann = join(room, "Ann")
    begin(room, ann)
    press = ann.page.keyboard.press
    for key in "Tab", "ArrowRight", "Enter":
        press(key)
    expect(ann.button("blue")).to_be_focused()
    ann.has_typed("b")
    ann.page.keyboard.type("gry\n")
    ann.has_rows("1 bgry 2 2")
    for key in "Tab", "Tab", "Enter", "p", "Escape":
        press(key)
    expect(ann.button("purple, marked out")).to_be_visible()
    ann.type("red green blue yellow")
    ann.sees("caption", "Standings after round 1")

    room.type(":next")
    ann.sees("#title", "Round 2 of 2")
    ann.has_rows()
    expect(ann.button("purple")).to_be_visible()
    ann.type(":giveup")
    ann.sees("caption", "Final standings")


def test_a_dictionarys_own_letters_and_meanings(host, join, jotto, tmp_path):
    (tmp_path / "tr.csv").write_text(f"word,meaning\n{TURKISH}", encoding="utf-8")
    assert jotto("dict", "build", "tr", "--from", "tr.csv", "--lang", "tr").returncode == 0
    room = host("host", "--dict", "tr", "--length", 4, "--secret", "kedi")
    ann = join(room, "Ann", PHONE)
    begin(room, ann)
    ann.tap("I", "Ş", "I", "K", "Enter")
    ann.has_rows("1 IŞIK 0 1")

    # An input method, or a dead key, changes its mind about a letter before it commits to it.
    method = ann.page.context.new_cdp_session(ann.page)
    method.send("Input.imeSetComposition", {"text": "¸", "selectionStart": 1, "selectionEnd": 1})
    method.send("Input.insertText", {"text": "ç"})
    ann.type("atI")
    ann.has_rows("1 IŞIK 0 1", "2 ÇATI 0 0")
    ann.type("KEDİ")
    ann.sees(".gloss", "cat")


def test_twenty_letters_from_right_to_left(host, join):
    letters = "אבגדהוזחטיכלמנסעפצקרשת"
    room = host("host", "number", "--symbols", letters, "--length", 20, "--secret", letters[:20])
    ann = join(room, "Ann", PHONE)
    begin(room, ann)
    ann.type(letters[1:21])
    ann.has_rows(f"1 {letters[1:21]} 0 19")
    first, second = (ann.page.locator(".own .tile").nth(n).bounding_box() for n in (0, 1))
    assert first["x"] > second["x"]
    ann.is_comfortable()


class Line:
    """Stands between a page and its host, and can lose what the host says."""

    def __init__(self):
        self.sent, self.sockets, self.deaf = [], [], False

    def lay(self, page):
        page.clock.install()
        page.route_web_socket("**/socket", self._connect)

    def _connect(self, socket):
        self.sockets.append(socket)
        self.deaf, server = False, socket.connect_to_server()
        socket.on_message(lambda text: (self.sent.append(json.loads(text)), server.send(text)))
        server.on_message(lambda text: self.deaf or socket.send(text))


def test_a_seat_outlives_a_reload_a_drop_and_a_silent_link(host, join):
    room, line = host("host", "number", "--secret", "1234", "--jots"), Line()
    ann, bo = join(room, "Ann", PHONE, line.lay), join(room, "Bo")
    begin(room, ann, bo)
    ann.page.clock.fast_forward(16000)  # An idle page asks whether the host is still there.
    ann.tap(*"1567", "Enter")
    ann.has_rows("1 1567 1")
    assert [sent.get("id") for sent in line.sent] == [None, 0, 1]
    ann.tap("Mark", "5", "Done", "4", "3")
    expect(ann.button("5, marked out")).to_be_visible()

    ann.page.reload()
    ann.has_rows("1 1567 1")
    ann.has_typed("43")
    expect(ann.button("5, marked out")).to_be_visible()

    line.deaf = True
    ann.tap("2", "1", "Enter")
    bo.sees("#players", "2 guesses")
    ann.page.clock.fast_forward(6000)
    ann.has_rows("1 1567 1", "2 4321 4")
    ann.has_typed("")
    first, again = (sent for sent in line.sent if sent.get("text") == "4321")
    assert first == again

    line.sockets[-1].close()
    ann.tap(*"1234", "Enter")
    ann.sees("#result", "Solved in 3 guesses")


def test_a_player_is_told_why_they_are_turned_away(host, join):
    room = host("host", "number", "--secret", "1234")
    ann = join(room, "Ann")
    ann.sees("#lobby", "Ann")
    bo = join(room, "Ann", PHONE)
    bo.sees("#door-message", "Ann")
    bo.is_comfortable()
    bo.give_name("Bo")
    begin(room, ann, bo)

    tab = Player(ann.page.context.new_page())
    tab.page.goto(room.url)
    tab.type("5678")
    tab.has_rows("1 5678 0 0")
    ann.button("Play here").click()
    ann.has_rows("1 5678 0 0")
    expect(tab.button("Play here")).to_be_visible()

    room.type(":kick Bo")
    bo.sees("#door-message", "removed")
    room.type(":quit")
    expect(ann.page.locator("#entry")).to_be_hidden()
    ann.has_rows("1 5678 0 0")


def test_the_clock_ends_the_round_of_a_class(host, join):
    room = host("host", "number", "--secret", "1234", "--minutes", 0.02)
    ann = join(room, "Ann", PHONE)
    ann.page.evaluate(browsing.CLASSMATES, 14)
    ann.sees("#count", "15 here")
    assert ann.page.locator("#others").bounding_box()["height"] < 44
    room.type(":start")
    ann.sees("#result", "The round ended before you found it.")
    expect(ann.page.locator("tbody tr")).to_have_count(15)
    expect(ann.page.locator("tbody .me")).to_be_in_viewport()


def test_each_rejection_has_its_remedy(host, join):
    remedies = {"full": "Join", "seat": "Join", "version": "Reload", "rate": "Trying again"}
    reasons = list(remedies)

    def reject(socket):
        rejection = {"type": "rejected", "reason": reasons[0], "message": f"<i>{reasons[0]}</i>"}
        socket.on_message(lambda _: socket.send(json.dumps(rejection)))

    room = host("host", "number")
    ann = join(room, "Ann", prepare=lambda page: page.route_web_socket("**/socket", reject))
    for reason, remedy in remedies.items():
        ann.sees("#door-message", f"<i>{reason}</i>")
        expect(ann.page.get_by_text(remedy)).to_be_visible()
        if reason == "version":
            ann.button(remedy).click()
        if reason != "rate":
            reasons.pop(0)
            ann.give_name("Ann")


def test_a_race_with_a_secret_typed_unseen(host, join):
    match = host("match", "number", "--host", "--players", "Ann", "--race")
    bo = join(match, "Bo", PHONE)
    bo.sees("#waiting", "Waiting for Ann")
    match.type("1234")
    bo.tap(*"5678")
    bo.has_typed("••••")
    assert "5678" not in bo.page.evaluate("JSON.stringify([localStorage, sessionStorage])")
    bo.tap("Show")
    bo.has_typed("5678")
    bo.tap("Enter")
    bo.sees("#waiting", "Waiting for Ann")

    match.type("5690")
    bo.has_rows("1 5690 2 0", whose="rival")
    bo.tap(*"1234", "Enter")
    bo.sees("#result", "Bo wins the race")
    bo.has_rows("1 1234 4 0")


def test_a_match_scored_by_hand(host, join):
    match = host("match", "number", "--host", "--players", "Ann", "--manual")
    bo = join(match, "Bo", PHONE)
    bo.type("1234")
    bo.has_rows("1 1234 ? ? not scored yet")
    match.type("4 0")
    match.type("1234")
    bo.sees("#earlier", "Bo solved it")
    bo.sees("#title", "Round 2 of 2")

    match.type("5687")
    bo.sees("#scoring", "5687")
    bo.is_comfortable()
    bo.page.keyboard.type("31\n")
    bo.sees("#message", "cannot occur")
    for kind in "bulls", "cows":
        bo.page.get_by_role("group", name=kind).get_by_label("2").tap()
    bo.tap("Send")
    bo.has_rows("1 5687 2 2", whose="rival")
    match.type("5678")
    bo.sees("#scoring", "5678")
    bo.page.keyboard.type("40\n")
    bo.sees("#request", "reveal")
    bo.type("5678")
    bo.tap("Reveal it")
    bo.sees("#result", "Bo wins the match, 2 to 1")
