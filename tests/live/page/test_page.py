"""Whole games in Chromium, against the real host."""

import json

import pytest

from tests.live.page import browsing
from tests.live.page.browsing import PHONE, Line, Player, begin, expect

TURKISH = "ışık,light\nkedi,cat\nçatı,roof\nince,thin\n"


def test_a_phone_and_a_desktop_play_a_word(host, join):
    room = host("host", "--secret", "float", "--minutes", 5)
    ann, bo = join(room, "Ann", PHONE), join(room, "<b>Bo</b>")
    assert not ann.page.evaluate("isSecureContext")
    ann.sees("#players", "<b>Bo</b>")
    for rule in "A guess is a word of 5 letters", "never which", "earns a point":
        ann.sees("#opening", rule)
    expect(ann.page.get_by_text("You are in")).to_be_in_viewport()
    ann.is_accessible()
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
    ann.is_accessible()
    assert ann.page.evaluate(browsing.TRANSLATED) == []

    bo.sees("#players", "1 guess")
    assert "crane" not in bo.page.content().lower()
    bo.type("flozt")
    bo.sees("#message", "flozt")
    bo.has_typed("FLOZT")
    bo.is_comfortable()
    bo.is_accessible()
    bo.page.keyboard.press("Backspace")
    bo.page.keyboard.press("Backspace")
    bo.type("at")
    bo.sees("#result", "Solved in 1 guess")

    assert "left" not in bo.page.locator("#result").inner_text()

    ann.tap("Give up")
    ann.sees("#consequence", "no points")
    ann.is_accessible()
    ann.tap("Go back")
    assert "float" not in ann.page.content().lower()
    ann.tap("Give up")
    ann.page.get_by_role("alertdialog").get_by_text("Give up", exact=True).tap()
    ann.sees(".secret", "FLOAT")
    expect(ann.page.locator("tbody th")).to_have_text(["1 <b>Bo</b>", "2 Ann (you)"])
    ann.is_accessible()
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
    ann.has_rows("1 BGRY 2 2")
    for key in "Tab", "Tab", "Enter", "p", "Escape":
        press(key)
    expect(ann.button("purple, marked out")).to_be_visible()
    ann.is_accessible()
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
    ann.sees("#result", "cat")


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


def test_a_seat_outlives_a_reload_a_drop_and_a_silent_link(host, join):
    room, line = host("host", "number", "--secret", "1234", "--jots"), Line()
    ann, bo = (
        join(room, "Ann", PHONE, lambda page: (page.clock.install(), line.lay(page))),
        join(room, "Bo"),
    )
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

    line.stall("down")
    ann.tap("2", "1", "Enter")
    bo.sees("#players", "2 guesses")
    ann.page.clock.fast_forward(6000)
    ann.has_rows("1 1567 1", "2 4321 4")
    ann.has_typed("")
    first, again = (sent for sent in line.sent if sent.get("text") == "4321")
    assert first == again

    line.drop()
    ann.tap(*"1234", "Enter")
    ann.sees("#result", "Solved in 3 guesses")


def test_a_player_is_told_why_they_are_turned_away(host, join):
    room = host("host", "number", "--secret", "1234")
    ann = join(room, "Ann")
    ann.sees("#opening", "Ann")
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
    bo.sees("#door-message", "removed you")
    bo.is_accessible()
    bo.give_name("Bo")
    bo.sees("#door-message", "choose another name")
    bo.give_name("Bob")
    bo.sees("#players", "Bob (you)")
    ann.sees("#players", "Latecomer 1")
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
    ann.sees("#result", "Time is up.")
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
    bo.sees("#table main", "Waiting for Ann")
    bo.sees("#opening", "This is a race")
    match.type("1234")
    bo.sees("#opening", "It must be a code of 4 different digits.")
    bo.is_accessible()
    bo.tap(*"5678")
    bo.has_typed("••••")
    assert "5678" not in bo.page.evaluate("JSON.stringify([localStorage, sessionStorage])")
    bo.tap("Show")
    bo.has_typed("5678")
    bo.tap("Enter")
    bo.sees("#table main", "Waiting for Ann")

    match.type("5690")
    bo.has_rows("1 5690 2 0", whose="rival")
    bo.tap(*"1230", "Enter")
    match.type("5678")
    bo.sees("#request", "one last guess to draw")
    bo.is_accessible()
    bo.tap(*"1234", "Enter")
    bo.sees("#result", "The race is drawn")
    bo.has_rows("1 1230 3 0", "2 1234 4 0")
    bo.is_accessible()
    assert match.process.wait(browsing.PATIENCE) == 0


def test_a_match_scored_by_hand(host, join):
    match = host("match", "number", "--host", "--players", "Ann", "--manual")
    bo = join(match, "Bo", PHONE)
    bo.type("1234")
    bo.has_rows("1 1234 ? ?")
    match.type("4 0")
    match.type("1234")
    match.type("5687")  # The host's first guess waits until Bo has a secret.
    bo.sees("#result", "Bo solved it")
    bo.tap("Next round")
    bo.sees("#title", "Round 2 of 2")
    bo.sees("#opening", "write it down now")
    bo.is_accessible()
    bo.tap("I have written it down")
    bo.sees("#scoring", "5687")
    bo.is_accessible()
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
    bo.type("5679")
    bo.sees("#question", "5679")
    bo.tap("Go back", "Delete", "8", "Enter", "Send it")
    bo.sees("#result", "Bo wins the match, 2 to 1")


WEEK = "word,meaning\nla forêt,forest\nl'anniversaire,birthday\n"


def test_a_whole_list_with_clues_a_pause_and_the_round_before(host, join, tmp_path):
    (words := tmp_path / "week.csv").write_text(WEEK, encoding="utf-8")
    room = host("host", "--dict", words, "--all", "--clues", "--secret", "forêt", "--minutes", 5)
    ann, bo = join(room, "Ann", PHONE), join(room, "Bo")
    begin(room, ann, bo)
    ann.sees("#clue", "forest")
    ann.tap(*"FORRE", "Enter", *"FO")
    ann.has_rows("1 FORRE 3 0")
    room.type(":pause")
    ann.sees("#table main", "paused")
    ann.is_accessible()
    room.type(":pause")
    ann.has_typed("FO")
    ann.tap(*"RET", "Enter")
    ann.sees("#table main", "forêt")

    bo.type("fleur")
    bo.has_rows("1 FLEUR 1 1")
    bo.page.goto("about:blank")
    room.type(":next")
    room.type(":next")
    ann.sees("#clue", "birthday")
    bo.page.goto(room.url)
    bo.sees("#earlier", "The secret was forêt")
    bo.sees("#earlier li", "FLEUR")
    bo.is_accessible()
    bo.type("l'anniversaire")
    ann.type("aniversairre")
    ann.page.get_by_text("Previous round").tap()
    expect(ann.page.locator("#earlier li:visible")).to_have_count(2)
    ann.page.keyboard.type("anniversaire\n")
    ann.sees("#result", "forêt: 1 of 2 found it")
    ann.is_accessible()


def test_notes_on_places_and_a_row_that_scores_nothing(host, join):
    room = host("host", "number", "--secret", "1234")
    ann = join(room, "Ann", PHONE)
    begin(room, ann)
    ann.type("5678")
    expect(ann.button("5, marked out")).to_be_visible()
    ann.type("1920")
    ann.tap("Mark", "Here")
    ann.page.locator(".own [data-symbol='1']").tap()
    ann.tap("Not here", "Place 3", "2", "9")
    expect(ann.button("Place 3, not 2, not 9")).to_be_visible()
    ann.is_accessible()
    ann.tap("9", "Done")
    expect(ann.button("Place 3, not 2")).to_be_visible()
    ann.page.reload()
    expect(ann.button("Place 1, is 1")).to_be_visible()
    expect(ann.page.locator(".own [data-mark=bull]")).to_have_text("1")


@pytest.mark.parametrize(("width", "height", "rows"), [(1366, 620, 9), (844, 340, 6)])
def test_on_a_low_screen_the_rows_come_first(host, join, width, height, rows):
    room = host("host", "--secret", "float")
    ann = join(room, "Ann", {"viewport": {"width": width, "height": height}})
    begin(room, ann)
    for word in [
        "crane",
        "moist",
        "bulky",
        "wedge",
        "night",
        "party",
        "scrub",
        "vixen",
        "jumbo",
        "fjord",
    ]:
        ann.type(word)
    ann.sees("#request", "Guess 11")
    ann.page.wait_for_function(f"() => ({browsing.ROWS_IN_SIGHT})() >= {rows}")
    ann.is_comfortable()
    ann.is_accessible()
    ann.button("Show the keys").click()
    expect(ann.page.locator("#keys")).to_be_hidden()
    ann.type("float")
    ann.sees("#result", "Solved in 11")


def test_a_guess_that_a_stalled_link_delivers_late_is_not_charged_to_the_next_round(host, join):
    room, line = host("host", "number", "--secret", "1234", "--secret", "5678"), Line()
    ann = join(room, "Ann", prepare=line.lay)
    begin(room, ann)
    line.stall("up")
    ann.type("0123")
    room.type(":next")
    room.type(":next")
    ann.sees("#title", "Round 2 of 2")
    line.heal()
    ann.sees("#message", '"0123" came too late for its round')
    ann.has_rows()


def test_the_page_follows_its_host_through_a_stop_and_into_a_new_room(host, join):
    room = host("host", "number", "--secret", "1234")
    ann = join(room, "Ann")
    begin(room, ann)
    room.stop()
    ann.sees("#banner", "Reconnecting")
    ann.type("5678")
    ann.is_accessible()
    room.start()
    ann.has_rows("1 5678 0 0")

    port = room.url.split(":")[2].partition("/")[0]
    room.stop()
    room.start("--fresh", "--port", port)
    ann.button("Type its code").click()
    ann.is_accessible()
    for code in "nosuch", room.url[-6:].lower():
        ann.page.get_by_label("The room’s code").fill(code)
        with ann.page.expect_navigation():
            ann.page.keyboard.press("Enter")
    ann.is_accessible()
    ann.give_name("Ann")
    ann.sees("#opening", "You are in")


def test_typed_commands_show_something(host, join):
    room = host("host", "number")
    ann = join(room, "Ann")
    begin(room, ann)
    ann.type(":help")
    ann.sees("#help", "How to play")
    ann.is_accessible()
    ann.button("Close").click()
    ann.type(":quit")
    ann.sees("#door-status", "Your seat is kept")
    ann.button("Come back").click()
    ann.sees("#request", "Guess 1")


def test_the_wrong_row_of_a_spoiled_round_can_be_read_after_a_reload(host, join):
    match = host("match", "number", "--host", "--players", "Ann", "--manual")
    bo = join(match, "Bo")
    bo.type("1243")
    match.type("4 0")
    match.type("1234")
    bo.sees("#result", "the right score is 2 bulls, 2 cows")
    bo.button("Next round").click()
    bo.sees("#title", "replayed")
    bo.page.reload()
    bo.sees("#earlier", "the right score is 2 bulls, 2 cows")
    bo.page.get_by_text("Previous round").click()
    bo.sees("#earlier .wrong", "1243")


def test_on_a_phone_on_its_side_every_refusal_is_in_sight(host, join):
    low = {"viewport": {"width": 844, "height": 340}}
    match = host("match", "number", "--host", "--players", "Ann", "--manual")
    bo = join(match, "Ann", low)
    expect(bo.page.get_by_text("is taken")).to_be_in_viewport(ratio=1)
    bo.give_name("Bo")
    bo.type("1234")
    for line in "4 0", "1234", "5678":
        match.type(line)
    for label in "Next round", "I have written it down":
        bo.button(label).click()
    bo.sees("#scoring", "5678")
    bo.page.keyboard.type("31\n")
    expect(bo.page.locator("#message", has_text="cannot occur")).to_be_in_viewport(ratio=1)
    bo.is_comfortable()


def test_a_browser_without_dialogs_says_what_it_needs(host, browser):
    page = browser.new_page()
    page.add_init_script("delete window.HTMLDialogElement")
    page.goto(host("host", "number").url)
    expect(page.get_by_text("Safari 15.4")).to_be_visible()
    page.close()


def test_a_phrase_and_an_article_on_the_keys_of_a_small_phone(host, join, jotto, tmp_path):
    words = "word,meaning\nle château,castle\nla pomme de terre,potato\n"
    (tmp_path / "fr.csv").write_text(words, encoding="utf-8")
    assert jotto("dict", "build", "fr", "--from", "fr.csv", "--lang", "fr").returncode == 0
    secrets = "--secret", "château", "--secret", "pomme de terre"
    room = host("host", "--dict", "fr", "--all", "--clues", *secrets, "--minutes", 5)
    ann, bo = join(room, "Ann", browsing.SMALL_PHONE), join(room, "Bartholomew Longname")
    begin(room, ann, bo)
    expect(ann.page.locator("#keys > div").nth(-3)).to_have_text("AZERTYUIOP")
    ann.tap(*"LE", "space", *"CHÂTEAU")
    ann.has_typed("LECHÂTEAU")
    ann.tap("Enter")
    ann.sees("#result", "Solved in 1 guess")
    room.type(":next")
    room.type(":next")
    ann.sees("#clue", "potato")
    for row, guess in enumerate(["poire de terre", "pomme de verre"], 1):
        ann.type(guess)
        expect(ann.page.locator(".own li")).to_have_count(row)
    ann.page.wait_for_function(f"() => ({browsing.ROWS_IN_SIGHT})() == 2")
    tiles = ann.page.locator(".own li").first.locator(".tile").all()
    tops = [tile.bounding_box()["y"] for tile in tiles]
    assert tops.count(tops[0]) in (len("pomme"), len("pommede"))
    ann.is_comfortable()
    ann.is_accessible()
    ann.type("pomme de terre")
    bo.type(":giveup")
    ann.sees("#result", "pomme de terre")
    ann.sees("caption", "Final standings")
    ann.is_comfortable()
    ann.is_accessible()


def test_the_host_of_a_match_lets_its_guest_in_from_another_device(host, join):
    match = host("match", "number", "--host", "--players", "Ann")
    old = join(match, "Bo")
    old.sees("#opening", "Waiting for Ann")
    new = join(match, "Bo", PHONE)
    assert ":release" in match.next("note")["message"]
    match.type(":release")
    new.sees("#opening", "Waiting for Ann")
    old.sees("#door-message", "moved to another device")
