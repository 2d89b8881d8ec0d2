"""A teacher runs a room from the desk, without typing a command."""

from tests.live.page.browsing import PHONE, SMALL_PHONE, Player, expect

WEEK = "word,meaning\nforest,many trees\nbirthday,a yearly feast\n"
SPY = """(secret) => new Promise((resolve) => {
  const socket = new WebSocket(`ws://${location.host}/desk/socket`), heard = [];
  socket.onopen = () => [{ secret }, { line: ":start" }].map((x) => socket.send(JSON.stringify(x)));
  socket.onmessage = ({ data }) => heard.push(data);
  socket.onclose = () => resolve(heard);
})"""


def confirm(teacher, label):
    teacher.page.get_by_role("alertdialog").get_by_text(label, exact=True).click()


def test_a_lesson_from_start_to_report(host, join, tmp_path):
    (words := tmp_path / "week.csv").write_text(WEEK, encoding="utf-8")
    room = host("host", "--dict", words, "--all", "--clues", "--secret", "forest", "--minutes", 5)
    teacher = join(room)
    ann, bo = join(room, "Ann", PHONE), join(room, "<b>Bo</b>")
    teacher.sees("#progress", "2 here")
    teacher.sees("#address", room.url[-6:])
    assert room.desk.partition("#")[2] not in teacher.page.url + teacher.page.content()
    teacher.is_accessible()

    teacher.button("Start").click()
    teacher.sees("#clue", "many trees")
    bo.type("forset")
    ann.type("forest")
    teacher.sees("#progress", "1 of 2 done")
    assert not any(word in teacher.page.content().lower() for word in ("forest", "forset"))
    teacher.is_accessible()
    teacher.button("Pause").click()
    bo.sees("#table main", "paused")
    teacher.button("Go on").click()
    teacher.button("End the round").click()
    confirm(teacher, "End the round")
    teacher.sees("#outcome", "The secret was forest")

    teacher.page.reload()
    teacher.button("Lock the room").click()
    teacher.sees("#remarks", "locked")
    teacher.button("Next round").click()
    for pupil in ann, bo:
        pupil.type("birthday")
    teacher.sees("#outcome", "Final standings")
    teacher.sees("#outcome", "forest: 1 of 2 found it")
    teacher.is_accessible()
    with teacher.page.expect_download() as download:
        teacher.button("Download the report").click()
    report = download.value.path().read_text("utf-8-sig").splitlines()
    assert report == ["name,forest,birthday", "'<b>Bo</b>,missed,1", "Ann,1,1"]
    teacher.button("Close the room").click()
    confirm(teacher, "Close the room")
    teacher.sees("#banner", "The room is closed")
    assert room.process.wait(20) == 0


def test_one_click_answers_a_pupil_and_their_page_follows(host, join):
    room = host("host", "number", "--secret", "1234")
    teacher, old = join(room), join(room, "Ann")
    teacher.sees("#progress", "1 here")
    teacher.button("Start").click()
    old.type("5678")
    old.has_rows("1 5678 0 0")

    new = join(room, "Ann", SMALL_PHONE)
    teacher.sees("#requests", "Ann is still connected")
    teacher.is_accessible()
    teacher.button("Let them in").click()
    new.has_rows("1 5678 0 0")
    old.sees("#door-message", "moved to another device")

    old.give_name("Ann")
    teacher.button("No").click()
    old.sees("#door-message", "The host has said no")

    teacher.page.get_by_text("Remove a pupil").click()
    teacher.page.locator("#removals button").click()
    confirm(teacher, "Remove")
    new.sees("#door-message", "removed you")
    new.is_accessible()
    teacher.page.get_by_text("Let a pupil back").click()
    teacher.page.locator("#returns button").click()
    new.has_rows("1 5678 0 0")


def test_a_pupil_cannot_open_the_desk(host, join):
    room = host("host", "number")
    ann = join(room, "Ann")
    ann.sees("#opening", "You are in")
    seat = ann.page.evaluate("Object.values(localStorage).map(JSON.parse)")
    for guess in "", room.url[-6:], *seat:
        assert ann.page.evaluate(SPY, guess) == []
    ann.sees("#opening", "Waiting for the host to start")

    tab = Player(ann.page.context.new_page())
    tab.page.goto(f"{room.url.rpartition('/')[0]}/desk")
    tab.sees("#banner", "does not open the desk")
    expect(tab.page.locator("#desk")).to_be_hidden()
