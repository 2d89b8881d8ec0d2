"""A teacher's jobs, followed to their end with the real host."""

import csv
import os
import re
import signal
import subprocess
import sys
import time

import pytest

from tests.helpers import events, only
from tests.live.hosting import Network

WEEK = "word,meaning\nla forêt,forest\nle chien,dog\nl'anniversaire,birthday\nla poire,\n"
WORDS = {"forest": "foret", "dog": "chien", "birthday": "anniversaire", None: "poire"}
HERE = "--bind", "127.0.0.1", "--port", 0
TWO_ROUNDS = "host", "number", "--secret", "1234", "--secret", "5678"


@pytest.fixture
def net():
    with Network() as network:
        yield network


@pytest.fixture
def week(jotto, tmp_path):
    (tmp_path / "week.csv").write_text(WEEK, encoding="utf-8")
    jotto("dict", "build", "week", "--from", "week.csv", "--lang", "fr", "--repeats")
    return "--dict", "week"


def table(path):
    with path.open(encoding="utf-8-sig") as file:
        return list(csv.reader(file))


def begin(net, host, *names):
    players = [net.connect(host.url, name) for name in names]
    host.type(":start")
    host.until("round")
    return players


def points(event):
    return {each["name"]: each["points"] for each in event["players"]}


@pytest.mark.slow
def test_a_whole_list_with_clues_and_its_report(net, week, tmp_path):
    report, results = tmp_path / "report.csv", tmp_path / "results.csv"
    host = net.host("host", *week, "--all", "--clues", "--report", report, "--results", results)
    ann, bo = net.connect(host.url, "Ann"), net.connect(host.url, "=Bo")
    for _ in WORDS:
        host.type(":start")
        word = WORDS[host.until("clue")["meaning"]]
        assert WORDS[ann.until("clue")["meaning"]] == word
        assert word not in bo.heard
        for slip in "xy"[: len(word) // 6 + (word == "foret")]:
            assert ann.play(word[:-1] + slip)["events"][0]["bulls"] == len(word) - 1
        ann.play(f"le {word}")
        bo.play(":giveup" if word == "chien" else word)
        standings = host.until("standings")
    assert [each["word"] for each in standings["hardest"]] == ["chien", "anniversaire", "forêt"]
    assert table(report) == [
        ["name", "chien", "anniversaire", "forêt", "poire"],
        ["'=Bo", "missed", "1", "1", "1"],
        ["Ann", "1", "3", "2", "1"],
    ]
    assert "forêt" in {row[7] for row in table(results)}


@pytest.mark.slow
def test_a_room_of_several_lengths_outlives_its_host_and_its_list(net, jotto, week):
    host = net.host("host", *week, "--secret", "chien", "--secret", "anniversaire")
    (ann,) = begin(net, host, "Ann")
    ann.play("chien")
    host.until("standings")
    host.close()
    assert jotto("dict", "remove", "week", input="y\n").returncode == 0
    host = net.host("host", "--resume")
    ann = net.connect(host.url, seat=ann.seat)
    host.type(":next")
    assert ann.until("start")["length"] == 12
    assert ann.play("anniversaire")["events"][0]["solved"]


@pytest.mark.slow
def test_a_terminal_plays_every_length_and_keeps_its_rounds(net, jotto, week):
    host = net.host("host", *week, "--clues", "--secret", "chien", "--secret", "anniversaire")
    ann = net.start("join", host.url, "--name", "Ann")
    host.until("joined")
    host.type(":start")
    assert ann.until("clue")["meaning"] == "dog"
    ann.type("chein", "chien")
    host.until("standings")
    host.type(":next")
    ann.type("aniversairre")
    assert ann.until("start")["length"] == 12
    ann.until("feedback")
    host.type(":next")
    assert ann.wait() == (0, "")
    (games,) = events(jotto("history", "--json"))
    assert [(x["outcome"], x["guesses"]) for x in games] == [("unfinished", 1), ("solved", 2)]
    review = jotto("review", games[1]["id"])
    assert ("chein" in review.stdout, "cannot be rated" in review.stderr) == (True, True)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["number", "--all"], "for words"),
        (["--all"], "--rounds"),
        (["--dict", "week", "--all", "--secret", "chein"], "must be a word"),
        (["--dict", "week", "--rounds", 9], "--all"),
        (["--results", "a.csv", "--report", "a.csv"], "a file each"),
    ],
)
def test_a_bad_option_for_a_class_is_refused_with_its_cause(jotto, week, arguments, cause):
    result = jotto("host", *arguments, *HERE)
    assert (result.returncode, cause in result.stderr) == (2, True), result.stderr


@pytest.mark.slow
def test_a_short_list_leaves_a_move_to_make_and_its_example_is_words(net, jotto, tmp_path):
    (words := tmp_path / "five.txt").write_text("zebra\nhorse\ncamel\ntiger\nmouse\n")
    (ann,) = begin(net, net.host("host", "--dict", words), "Ann")
    example = ann.until("start")["example"]
    for word in example["secret"], *(turn["guess"] for turn in example["turns"]):
        assert word not in words.read_text()
        assert jotto("dict", "check", word).returncode == 0
    assert ann.play("plant")["events"][0]["event"] == "feedback"


@pytest.mark.slow
def test_a_line_is_played_once_in_its_own_round_or_its_sender_is_told(net):
    host = net.host(*TWO_ROUNDS)
    (ann,) = begin(net, host, "Ann")
    ann.play("0123")
    typed_at = ann.stage
    host.type(":next", ":next")
    host.until("round")
    for _ in range(2):  # The first answer may never arrive.
        ann = net.connect(host.url, seat=ann.seat, protocol=2, since=typed_at)
        assert only("end", ann.opening["events"])[0]["secret"] == "1234"
        (refusal,) = ann.play("4567", id_=2, stage=typed_at)["events"]
        assert (refusal["reason"], refusal["input"]) == ("late", "4567")
    assert ann.play("4567", stage=ann.stage)["events"][0]["turn"] == 1
    assert ann.play("4567", id_=3)["events"] == []
    assert "another window" in ann.play("7654", id_=3)["events"][0]["message"]
    assert ann.play("\ud83d")["events"][0]["event"] == "refused"


@pytest.mark.slow
def test_a_pause_and_a_lock_outlive_the_host(net):
    command = *TWO_ROUNDS, "--minutes", 1
    host = net.host(*command)
    (ann,) = begin(net, host, "Ann")
    host.type(":pause", ":lock")
    assert host.until("locked") == {"event": "locked", "locked": True}
    before = net.connect(host.url, seat=ann.seat).opening["events"][0]["seconds"]
    host.close()
    host = net.host(*command)
    assert net.connect(host.url, "Bo").greeting["reason"] == "locked"
    ann = net.connect(host.url, seat=ann.seat)
    room = ann.opening["events"][0]
    assert (room["paused"], room["seconds"], ann.opening["prompt"]["wanted"]) == (
        True,
        before,
        "nothing",
    )
    assert "paused" in ann.play("1234")["events"][0]["message"]
    host.type(":pause", ":lock")
    host.until("locked")
    assert net.connect(host.url, "Bo").greeting["type"] == "welcome"
    assert ann.play("1234")["events"][0]["solved"]


@pytest.mark.slow
def test_a_seat_moves_only_once_it_is_released(net):
    host = net.host(*TWO_ROUNDS)
    ann, _ = begin(net, host, "Ann", "Bo")
    ann.play("0123")
    ann.play(":quit")
    assert "the host is being asked" in net.connect(host.url, "Ann").greeting["message"]
    assert host.until("claimed")["name"] == "Ann"
    host.type(":lock", ":release ann")
    host.until("released")
    moved = net.connect(host.url, "ANN")
    assert (moved.greeting["name"], len(moved.opening["events"][1]["turns"])) == ("Ann", 1)
    assert net.connect(host.url, seat=ann.seat).greeting["reason"] == "moved"
    assert net.connect(host.url, "Ann").greeting["reason"] == "name"


def test_a_lost_welcome_does_not_take_the_name(net):
    url, offer = net.host("host", "number").url, "a-token-of-its-own-making"
    assert [net.connect(url, "Ann", offer=offer).seat for _ in range(2)] == [offer] * 2


@pytest.mark.slow
def test_a_kick_between_rounds_leaves_all_in_agreement_and_can_be_taken_back(net, tmp_path):
    host = net.host(*TWO_ROUNDS, "--results", results := tmp_path / "s.csv")
    ann, bo = begin(net, host, "Ann", "Bo")
    bo.play("0123")
    bo.play(":giveup")
    ann.play("1234")
    assert points(ann.until("standings")) == {"Ann": 2, "Bo": 0}
    host.type(":kick Bo")
    assert points(ann.until("standings")) == points(host.until("removed")) == {"Ann": 1}
    assert [row[1:5] for row in table(results)[1:]] == [["Ann", "yes", "1", "1"]]
    host.type(":release Bo")
    host.until("released")
    net.connect(host.url, "Bo")
    assert points(ann.until("standings")) == points(host.until("restored")) == {"Ann": 2, "Bo": 0}
    assert len(table(results)) == 3


@pytest.mark.slow
def test_no_name_offends_or_passes_on_the_secret(net):
    host = net.host("host", "--secret", "float")
    (ann,) = begin(net, host, "Ann")
    assert net.connect(host.url, "Mr Sh1t").greeting["reason"] == "name"
    late = net.connect(host.url, "it is FLOAT")
    assert [*points(late.opening["events"][0])] == ["Ann", "it is FLOAT"]
    again = net.connect(host.url, seat=ann.seat)
    assert [*points(again.opening["events"][0])] == ["Ann", "Latecomer 1"]
    assert "FLOAT" not in again.heard
    host.type(":next")
    assert "it is FLOAT" in points(again.until("standings"))
    assert net.connect(net.host("host", "--any-name").url, "Mr Sh1t").greeting["type"] == "welcome"


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="It has no SIGHUP.")
@pytest.mark.parametrize("end", ["SIGHUP", "SIGKILL"])
def test_a_finished_room_is_not_the_next_classs(net, end):
    host = net.host("host", "number", "--secret", "1234")
    begin(net, host, "Ann")[0].play("1234")
    host.until("standings")
    host.process.send_signal(getattr(signal, end))
    host.wait()
    assert net.host("host", "number", "--secret", "1234").url != host.url


@pytest.mark.slow
def test_a_room_with_a_file_is_not_resumed_without_it(net, tmp_path):
    host = net.host(*TWO_ROUNDS, "--report", tmp_path / "7A.csv")
    host.close()
    assert net.host(*TWO_ROUNDS).url != host.url


@pytest.mark.slow
@pytest.mark.parametrize(("answer", "resumed", "minutes"), [("y", True, 10), ("n", False, 2)])
def test_after_a_break_the_teacher_is_asked_whose_room_it_is(net, home, answer, resumed, minutes):
    from tests.ui.test_terminal import Terminal

    host = net.host(*TWO_ROUNDS)
    begin(net, host, "Ann", "Bo")
    host.close()
    for path in (home / "rooms").iterdir():
        os.utime(path, (time.time() - 60 * minutes,) * 2)
    with Terminal(*TWO_ROUNDS, *map(str, HERE), "--plain") as teacher:
        teacher.see(f"stopped {minutes} minutes ago in round 1, with Ann and Bo.")
        teacher.see("start anew (n)?", f"{answer}\r")
        teacher.see("Type :start")
        assert (re.search(r"http://\S+", teacher.text)[0] == host.url) == resumed


@pytest.mark.slow
def test_the_guest_of_a_match_changes_device_and_sleeps_through_its_end(net):
    host = net.host("match", "number", "--host", "--race", "--players", "Ann")
    bo = net.connect(host.url, "Bo", protocol=2)
    bo.play(":quit")
    assert net.connect(host.url, "Bo").greeting["reason"] == "name"
    assert "type :release" in host.until("note")["message"]
    host.type(":release Ann", ":release Bo")
    assert "your own seat" in host.until("refused")["message"]
    host.until("note")
    bo = net.connect(host.url, "Bo", protocol=2)
    host.type("1234")
    bo.until("start")
    bo.play("5678")
    host.type("0123")
    bo.until("feedback")
    bo.send(type="line", id=2, text="1234")
    assert host.until("match-end")["winner"] == "Bo"
    with pytest.raises(subprocess.TimeoutExpired):
        host.process.wait(1.5)
    awake = net.connect(host.url, seat=bo.seat, protocol=2)
    assert awake.opening["events"][-1]["winner"] == "Bo"
    awake.play(":quit")
    assert host.wait()[0] == 0


def test_no_remark_on_a_word_file_names_a_secret(jotto, tmp_path):
    (tmp_path / "week.csv").write_text(WEEK + "poire 2b,pear\n", encoding="utf-8")
    assert "poire" in jotto("dict", "show", "./week.csv").stdout
    result = jotto("host", "--dict", "week.csv", "--all", "--clues", *HERE)
    assert "jotto dict show" in result.stderr
    assert "poire" not in result.stdout + result.stderr


@pytest.mark.slow
def test_a_latecomer_who_was_kicked_is_let_back_by_the_name_that_the_host_saw(net):
    host = net.host(*TWO_ROUNDS)
    begin(net, host, "Zoé")
    net.connect(host.url, "Bo")
    host.type(":kick latecomer 1", ":next", ":release Latecomer 1", ":release zoe")
    assert [host.until("released")["name"] for _ in range(2)] == ["Bo", "Zoé"]


@pytest.mark.slow
def test_a_report_that_somebody_has_edited_is_left_alone(net, tmp_path):
    host = net.host(*TWO_ROUNDS, "--report", report := tmp_path / "7A.csv")
    (ann,) = begin(net, host, "Ann")
    ann.play("1234")
    host.until("standings")
    report.write_bytes(edited := report.read_bytes() + b"Ann was late\r\n")
    host.type(":next", ":next")
    host.until("standings")
    host.type(":quit")
    assert "7A-2.csv" in host.wait()[1]
    assert report.read_bytes() == edited
    assert len(table(tmp_path / "7A-2.csv")[0]) == 3


@pytest.mark.slow
def test_a_resumed_room_never_replaces_another_file(net, tmp_path):
    (register := tmp_path / "register.csv").write_text("name\nZoe\n")
    host = net.host(*TWO_ROUNDS)
    begin(net, host, "Ann")[0].play("1234")
    host.until("standings")
    host.close()
    host = net.host("host", "--resume", "--report", register)
    host.type(":quit")
    assert "register-2.csv" in host.wait()[1]
    assert register.read_text() == "name\nZoe\n"
    assert table(tmp_path / "register-2.csv")[1] == ["Ann", "1"]


def test_a_second_class_is_offered_new_names_in_one_message(jotto, tmp_path):
    for name in "a.csv", "b.csv":
        (tmp_path / name).write_text("the first class")
    result = jotto(*TWO_ROUNDS, "--report", "a.csv", "--results", "b.csv", *HERE)
    assert result.returncode == 2
    assert ("a-2.csv" in result.stderr, "b-2.csv" in result.stderr) == (True, True)


@pytest.mark.slow
def test_a_word_is_hard_only_by_those_who_played_it(net, tmp_path):
    host = net.host(*TWO_ROUNDS, "--secret", "9012", "--report", report := tmp_path / "r.csv")
    ann, bo = begin(net, host, "Ann", "Bo")
    ann.play("1234")  # Bo is out of the room.
    host.type(":next", ":next")
    host.until("round")
    for player in ann, bo:
        player.play("0123")
        player.play("5678")
    host.until("standings")
    host.type(":next", ":next")  # Nobody plays the last.
    assert [each["word"] for each in host.until("standings")["hardest"]] == ["5678"]
    assert table(report)[0][1] == "'5678"


@pytest.mark.slow
def test_a_pupil_who_was_removed_and_joined_again_gets_their_marks_back(net, tmp_path):
    host = net.host(*TWO_ROUNDS, "--results", results := tmp_path / "s.csv")
    (ann,) = begin(net, host, "Ann")
    ann.play("1234")
    host.until("standings")
    ann.play(":quit")
    host.type(":kick Ann")
    host.until("removed")
    net.connect(host.url, "Ann")
    host.type(":release Ann")
    host.until("released")
    net.connect(host.url, "Ann")
    assert points(host.until("restored")) == {"Ann": 1}
    assert [row[1:5] for row in table(results)[1:]] == [["Ann", "yes", "1", "1"]]
