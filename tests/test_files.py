"""One rule holds for every file that a user names for jotto to write."""

import csv
import os
import shutil
import stat
from pathlib import Path

import pytest

from jotto import InputError, JottoError
from jotto.files import Output
from tests.live.hosting import Network

WORDS = "horse\nmouse\ntiger\nplant\ncloud\nsea lion\n"
HERE = "--bind 127.0.0.1 --port 0"
# Each reads a.csv, if it reads anything, and writes the file that is put in for {}.
COMMANDS = {
    "results": f"host --dict a.csv {HERE} --results {{}}",
    "report": f"host --dict a.csv {HERE} --report {{}}",
    "sheet": "puzzle --dict a.csv --count 1 --sheet {}",
    "skipped": "dict build y --from a.csv --skipped {}",
    "tree": "bench --dict a.csv --jobs 1 --tree {}",
    "pack": "dict pack a.csv {}",
    "export": "history export {}",
}
every_command = pytest.mark.parametrize("command", COMMANDS)


@pytest.fixture
def writing(jotto, tmp_path):
    (tmp_path / "a.csv").write_text(WORDS)
    return lambda command, name, *more: jotto(*COMMANDS[command].format(name).split(), *more)


def everything_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@every_command
def test_a_file_that_exists_is_refused_before_any_work(writing, command, tmp_path):
    (tmp_path / "old.html").write_text("a term's work")
    before = everything_in(tmp_path)
    result = writing(command, "old.html")
    assert (result.returncode, result.stdout) == (2, "")
    assert "old.html exists already" in result.stderr
    assert "--force" in result.stderr
    assert everything_in(tmp_path) == before


@pytest.mark.parametrize("command", sorted(COMMANDS.keys() - {"results", "report"}))
def test_force_replaces_it(writing, command, tmp_path):
    (tmp_path / "old.html").write_text("a term's work")
    assert writing(command, "old.html", "--force").returncode == 0
    assert b"term" not in (tmp_path / "old.html").read_bytes()


@pytest.mark.parametrize("name", ["a.csv", "./a.csv", "link.html"])
@pytest.mark.parametrize("command", sorted(COMMANDS.keys() - {"export"}))
def test_an_input_is_refused_even_with_force(writing, command, name, tmp_path):
    (tmp_path / "link.html").hardlink_to(tmp_path / "a.csv")
    result = writing(command, name, "--force")
    assert (result.returncode, "is read by this command" in result.stderr) == (2, True)
    assert (tmp_path / "a.csv").read_text() == WORDS


@every_command
def test_jottos_own_files_are_refused_even_with_force(writing, jotto, command, home):
    jotto("number", "--secret", "0123", input="0123\n")
    jotto("dict", "build", "own", "--from", "a.csv")
    before = everything_in(home)
    names = "games.sqlite config.toml word-changes.sqlite3 dictionaries/own/manifest.json rooms/A"
    for name in names.split():
        result = writing(command, Path(home.name, name), "--force")
        assert (result.returncode, "jotto's own files" in result.stderr) == (2, True), name
    assert everything_in(home) == before


def test_a_checkpoint_is_none_of_jottos_other_files_either(jotto, home):
    home.mkdir()
    result = jotto("bench", "colour", "--checkpoint", home / "games.sqlite")
    assert (result.returncode, "jotto's own files" in result.stderr) == (2, True)


@every_command
@pytest.mark.parametrize(
    ("name", "cause"),
    [
        (".", "is a folder"),
        ("no/such.html", "folder does not exist"),
        ("-", "name of a file"),
        ("x" * 300 + ".html", "cannot be written"),
    ],
    ids=["folder", "no-folder", "dash", "long"],
)
def test_a_name_that_cannot_be_written_is_refused_at_once(writing, command, name, cause):
    result = writing(command, name, "--force")
    assert (result.returncode, result.stdout, cause in result.stderr) == (2, "", True)


@every_command
def test_a_name_may_begin_with_a_tilde(writing, command, tmp_path):
    assert writing(command, "~class.html").returncode == 0
    assert (tmp_path / "~class.html").exists() == (command not in ("results", "report"))


@pytest.mark.parametrize("content", ["Word,Count\nhorse,1\n", "12\n34\n"])
def test_a_build_that_fails_leaves_the_old_list_of_skipped_entries(jotto, tmp_path, content):
    (tmp_path / "a.csv").write_text(content)
    (tmp_path / "b.csv").write_text("kept")
    build = "dict build y --from a.csv --column Nope --skipped b.csv --force"
    assert jotto(*build.split()).returncode == 2
    assert (tmp_path / "b.csv").read_text() == "kept"


def test_a_write_that_fails_leaves_the_old_file_and_no_other(tmp_path, monkeypatch):
    def fill_the_disk(source, target):
        target.write(source.read(2))
        raise OSError(28, "No space left on device")

    (path := tmp_path / "old.csv").write_text("kept")
    monkeypatch.setattr(shutil, "copyfileobj", fill_the_disk)
    with pytest.raises(JottoError, match="No space left"):
        Output(path, "--tree", force=True).write(b"something new")
    assert everything_in(tmp_path) == {path: b"kept"}


def test_a_file_that_appears_while_the_work_is_done_is_not_replaced(tmp_path):
    first, second = (Output(tmp_path / "class.csv", "--results", force=False) for _ in range(2))
    first.write(b"round 1")
    first.write(b"rounds 1 and 2")
    with pytest.raises(InputError, match="exists already"):
        second.write(b"another class")
    assert (tmp_path / "class.csv").read_bytes() == b"rounds 1 and 2"


@pytest.mark.skipif(os.name == "nt", reason="it needs links, modes and /dev/stdout")
def test_links_modes_and_devices_stay_what_they_are(jotto, jotto_process, tmp_path):
    (private := tmp_path / "private.json").touch(0o600)
    (tmp_path / "link.json").symlink_to(private)
    jotto("history", "export", "link.json", "--force")
    assert "jotto-history" in private.read_text()
    assert stat.S_IMODE(private.stat().st_mode) == 0o600
    assert "jotto-history" in jotto_process("history", "export", "/dev/stdout").stdout


def play_a_round(network, name, *options, seat=None):
    """In a room of two rounds, which is then left unfinished. Gives the player's seat."""
    host = network.host("host", "number", "--secret", "0123", "--secret", "4567", *options)
    player = network.connect(host.url, name, seat=seat)
    host.type(":start")
    host.until("round")
    player.until("start")
    player.play("4567" if seat else "0123")
    host.until("standings")
    host.close()
    return player.seat


def marks(path):
    with path.open(encoding="utf-8-sig") as file:
        return [(row["round"], row["name"]) for row in csv.DictReader(file)]


@pytest.mark.slow
def test_a_resumed_room_goes_on_with_its_own_results_and_a_second_class_may_not(jotto, tmp_path):
    results = tmp_path / "class.csv"
    with Network() as network:
        seat = play_a_round(network, "Ann", "--results", results)
        second = jotto("host", "number", "--fresh", "--results", results, *HERE.split())
        assert (second.returncode, "exists already" in second.stderr) == (2, True)
        play_a_round(network, "Ann", "--results", results, seat=seat)
    assert marks(results) == [("1", "Ann"), ("2", "Ann")]


@pytest.mark.slow
def test_a_room_is_not_resumed_over_the_marks_of_a_later_class(jotto, tmp_path):
    results = tmp_path / "class.csv"
    with Network() as network:
        play_a_round(network, "Ann", "--results", results)
        play_a_round(network, "Bo", "--results", results, "--fresh", "--force", "--no-save")
    resumed = jotto("host", "--resume")
    assert "class-2.csv" in resumed.stderr
    assert marks(results) == [("1", "Bo")]
    assert marks(tmp_path / "class-2.csv") == [("1", "Ann")]


@pytest.mark.slow
def test_another_file_of_results_is_another_class(tmp_path):
    with Network() as network:
        play_a_round(network, "Ann", "--results", tmp_path / "7A.csv")
        play_a_round(network, "Bo", "--results", tmp_path / "7B.csv")
    assert marks(tmp_path / "7A.csv") == [("1", "Ann")]
    assert marks(tmp_path / "7B.csv") == [("1", "Bo")]
