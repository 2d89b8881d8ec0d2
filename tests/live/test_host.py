"""The real host, on loopback."""

import asyncio
import socket
import sqlite3
from contextlib import closing

import aiohttp
import pytest

from jotto.live import protocol, server
from tests.helpers import events, only
from tests.live.hosting import Network

LOCAL = "--bind", "127.0.0.1"


@pytest.fixture
def net():
    with Network() as network:
        yield network


@pytest.mark.slow
def test_a_room_keeps_its_secret_and_every_guess_to_itself(net, tmp_path, home):
    host = net.host("host", "--secret", "float", "--results", tmp_path / "class.csv")
    ann, bo = net.connect(host.url, "Ann"), net.connect(host.url, "Bo", client="jotto")
    cy, di = net.connect(host.url, "Cy"), net.connect(host.url, "Di")
    assert host.until("joined") == {"event": "joined", "name": "Ann"}
    assert ann.play("crane")["events"][0]["reason"] == "turn"
    host.type(":start")
    assert ann.until("start")["keyboard"][0] == list("qwertyuiop")
    assert ann.play("moist")["events"][0]["say"] == ["Row 1, moist: 1 bull, 1 cow."]
    assert only("end", cy.play("float")["events"])[0]["outcome"] == "solved"
    for player in ann, bo:
        for line in "flaot", ":hint", ":next", ":kick Di", ":giveup", ":board":
            player.play(line)
    again = net.connect(host.url, seat=ann.seat)
    assert ann.until("rejected")["reason"] == "replaced"
    for player in ann, again, bo, di:
        assert "float" not in player.heard
        assert "dict add" not in player.heard
        assert cy.seat not in player.heard
    assert "moist" not in cy.heard + bo.heard
    assert "on water" not in bo.heard
    assert not any(b"float" in path.read_bytes() for path in (home / "rooms").glob("*-wal"))

    di.play("crane")
    di.play("float")
    standings = host.until("standings")
    best = [(each["name"], each["guesses"], each["solved"]) for each in standings["players"]]
    assert best == [("Cy", 1, True), ("Di", 2, True), ("Ann", 1, False), ("Bo", 0, False)]
    assert again.until("end")["secret"] == bo.until("standings")["secret"] == "float"
    assert "water" in cy.until("standings")["meaning"]
    host.type(":quit")
    assert host.wait() == (0, "")
    assert len((tmp_path / "class.csv").read_text("utf-8").splitlines()) == 5
    assert list((home / "rooms").iterdir()) == []


@pytest.mark.slow
def test_a_killed_host_resumes_with_every_acknowledged_line(net):
    command = "host", "number", "--rounds", 2, "--secret", "1234", "--minutes", 10
    host = net.host(*command)
    ann, bo = net.connect(host.url, "Ann"), net.connect(host.url, "Bo")
    assert net.host(*command).url != host.url, "a room that is being hosted is not resumed"
    host.type(":kick bo", ":start")
    assert bo.until("rejected")["reason"] == "removed"
    ann.until("start")
    for line in "5678", "56", ":mark out 5", "0123":
        ann.play(line)
    assert ann.play("0123", id_=4)["events"] == []
    host.close()

    resumed = net.host(*command)
    assert resumed.url == host.url
    ann = net.connect(host.url, seat=ann.seat)
    room, start, marks = ann.opening["events"]
    assert [turn["guess"] for turn in start["turns"]] == ["5678", "0123"]
    assert (ann.last, marks["marks"], room["seconds"] > 500) == (4, {"5": "out"}, True)
    assert net.connect(host.url, seat=bo.seat).greeting["reason"] == "removed"
    assert "choose another name" in net.connect(host.url, "BO").greeting["message"]
    ann.play("1234")
    resumed.type(":next")
    assert ann.until("standings")["players"][0]["guesses"] == 3
    assert ann.until("start")["turns"] == []
    resumed.process.stdin.close()
    assert resumed.wait() == (0, "Stopped, with every move kept. To go on: jotto host --resume\n")
    assert net.host("host", "--resume").url == host.url


@pytest.mark.slow
def test_the_host_turns_away_whoever_may_not_join(net):
    url = net.host("host", "colour").url
    site = url.rpartition("/")[0]
    status, headers, page = net.get(url.lower())
    assert (status, "<html" in page) == (200, True)
    assert headers["Content-Security-Policy"].startswith("default-src 'none'; script-src 'self';")
    assert net.get(f"{site}/page/room.js")[1]["Content-Type"].startswith("text/javascript")
    assert net.get(f"{site}/page/..%2Fwire.py")[0] == net.get(f"{site}/AAAAAA")[0] == 404
    assert net.get(url, Host="elsewhere.example")[0] == 403
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        net.run(net.client.ws_connect(f"{url}/socket", origin="http://elsewhere.example"))

    ann = net.connect(url, "  Ann ")
    red = {"symbol": "r", "label": "r", "name": "red", "colour": "#d70000", "ink": "#ffffff"}
    assert ann.opening["events"][0]["tiles"][0] == red
    for reason, hello in [
        ("name", {"name": "ＡＮＮ"}),
        ("version", {"name": ["Bo"]}),
        ("seat", {"seat": "mine"}),
        ("version", {"name": "Bo", "protocol": 4}),
        ("version", {"name": "Bo", "client": "fax"}),
    ]:
        turned = net.connect(url, **hello)
        assert (turned.greeting["reason"], turned.receive()) == (reason, None)
    for nonsense in "[" * 5000, "null", '{"type": "line", "id": "1", "text": 2}':
        again = net.connect(url, seat=ann.seat)
        net.run(again.socket.send_str(nonsense))
        assert again.until("rejected")["reason"] == "version"

    wordy = net.connect(url, "Wordy")
    wordy.send(type="line", id=1, text="r" * server.LARGEST_MESSAGE)
    assert all(message["ack"] is None for message in iter(wordy.receive, None))
    hasty = net.connect(url, "Hasty")
    for id_ in range(1, 2 * protocol.LINES_AT_ONCE):
        hasty.send(type="line", id=id_, text="")
    assert hasty.until("rejected")["reason"] == "rate"
    assert net.connect(url, "Bo").greeting["name"] == "Bo"


@pytest.mark.slow
def test_many_wrong_codes_are_refused_and_the_class_still_gets_in(net):
    url = net.host("host", "number").url

    async def status(code):
        async with net.client.get(f"{url.rpartition('/')[0]}/{code}") as response:
            return response.status

    async def guess_codes():
        return await asyncio.gather(*map(status, range(server.WRONG_CODES_AT_ONCE + 5)))

    assert set(net.run(guess_codes())) == {404}
    assert net.connect(url, "Ann").greeting["type"] == "welcome"


@pytest.mark.slow
def test_a_large_room_sends_each_player_the_leaders_and_waits_for_no_reader(net):
    host = net.host("host", "number", "--secret", "1234")
    *_, last = [net.connect(host.url, f"P{number}") for number in range(45)]
    room = last.opening["events"][0]
    assert (room["present"], len(room["players"]), room["players"][-1]["name"]) == (45, 11, "P44")
    host.type(":start")
    last.until("start")
    last.play("1234")
    host.type(":next")
    assert len(last.until("standings")["players"]) == 45


def test_jotto_join_plays_in_a_room(net):
    host = net.host("host", "number", "--secret", "1234")
    ann = net.start("join", host.url, "--name", "Ann")
    host.until("joined")
    host.type(":what", ":start")
    assert host.until("refused")["reason"] == "command"
    ann.until("start")
    ann.type("1243", "1234")
    assert ann.until("feedback")["cows"] == 2
    assert ann.until("end")["guesses"] == ann.until("standings")["players"][0]["guesses"] == 2
    assert ann.wait()[0] == 0


@pytest.mark.slow
def test_a_race_outlives_its_host_and_goes_into_the_history(net, jotto):
    command = "match", "number", "--host", "--race", "--players", "Ann"
    host = net.host(*command)
    host.type("9871")
    assert net.connect(host.url, "ann").greeting["reason"] == "name"
    bo = net.connect(host.url, "Bo")
    assert net.connect(host.url, "Cy").greeting["reason"] == "full"
    assert bo.opening["prompt"] == {"wanted": "nothing", "row": 1, "label": "Waiting for Ann"}
    bo.until("start")
    bo.play("5678")
    assert bo.play("0123")["events"][0]["reason"] == "turn"
    host.type(":mark out 3", "0123")
    assert bo.until("feedback")["breaker"] == "Ann"
    assert '"marks"' not in bo.heard
    bo.play("0123")
    host.close()

    host = net.host(*command)
    again = net.connect(host.url, seat=bo.seat)
    assert [len(start["turns"]) for start in only("start", again.opening["events"])] == [1, 1]
    host.type("5678")
    again.until("end")
    assert "9871" not in bo.heard + again.heard
    assert '"marks"' not in again.heard
    assert again.play("4567")["events"][-1]["winner"] == host.until("match-end")["winner"] == "Ann"
    assert host.wait() == (0, "")
    assert '"match"' in jotto("history", "--json").stdout


@pytest.mark.slow
def test_a_manual_match_between_two_terminals(net):
    host = net.host("match", "number", "--host", "--manual")
    guest = net.start("join", host.url, "--name", "Bo")
    assert host.until("joined")["name"] == "Bo"
    for maker, breaker in (host, guest), (guest, host):
        assert breaker.until("start")["maker"] in ("Host", "Bo")
        breaker.type("1234")
        assert maker.until("guess")["guess"] == "1234"
        maker.type("4 0")
        maker.until("reveal")
        maker.type("1234")
        assert breaker.until("end")["outcome"] == maker.until("end")["outcome"] == "solved"
    assert guest.until("match-end")["points"] == {"Host": 1, "Bo": 1}
    assert host.wait()[0] == guest.wait()[0] == 0


def test_a_busy_port_is_named_with_the_remedy(jotto):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = jotto("host", "number", *LOCAL, "--port", taken.getsockname()[1])
    assert (result.returncode, "Give another --port" in result.stderr) == (1, True)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["host", "--port", "70000"], "A port is"),
        (["host", "number", "--minutes", "nan"], "--minutes"),
        (["host", "number", "--rounds", "0"], "1 to 100 rounds"),
        (["host", "number", "--secret", "1123"], "may not repeat"),
        (["host", "--results", "nowhere/class.csv"], "its folder does not exist"),
        (["host", "--resume"], "no room to resume"),
        (["match", "--host", "--players", "Ann,computer"], "two people"),
        (["match"], "go with --host"),
    ],
)
def test_a_bad_option_for_a_host_is_refused_with_its_cause(jotto, arguments, cause):
    result = jotto(*arguments, *LOCAL)
    assert (result.returncode, cause in result.stderr) == (2, True), result.stderr


def test_a_room_of_a_newer_jotto_is_left_alone(jotto, home):
    command = "host", "number", *LOCAL, "--port", 0
    assert "Join in a browser: http://127.0.0.1:" in jotto(*command).stdout
    (path,) = (home / "rooms").iterdir()
    with closing(sqlite3.connect(path)) as file:
        file.execute("PRAGMA user_version = 4")
    assert "newer jotto" in jotto("host", "--resume").stderr
    assert "resumed" not in events(jotto(*command, "--json", input=":quit\n"))[0]
    assert list((home / "rooms").iterdir()) == [path]
