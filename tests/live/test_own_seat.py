"""The host of a match plays too, so its server's news shares a screen with its own game."""

import re
import sys
import time

import pytest

from tests.live.hosting import PATIENCE, Network

RACE = "match", "number", "--host", "--race", "--players", "Ann"
STALLING_OUTPUT = """
import pathlib, sys, time

class Stalling:
    '''Stops half way through the first room event, for as long as a file exists.'''

    output, stall = sys.stdout, pathlib.Path(__file__).with_name("stalled")

    def __getattr__(self, name):
        return getattr(self.output, name)

    def write(self, text):
        if self.stall and '"room"' in text:
            stall, self.stall = self.stall, None
            self.output.write(text[:10])
            stall.touch()
            while stall.exists():
                time.sleep(0.01)
            text = text[10:]
        self.output.write(text)

sys.stdout = Stalling()
"""


def test_a_guest_who_joins_while_a_line_is_being_written_does_not_break_it(tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(STALLING_OUTPUT)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with Network() as net:
        host, deadline = net.host(*RACE), time.monotonic() + PATIENCE
        while not (tmp_path / "stalled").exists():
            assert time.monotonic() < deadline
            time.sleep(0.01)
        bo = net.connect(host.url, "Bo")
        (tmp_path / "stalled").unlink()
        host.type("9871")
        bo.until("start")
        bo.play("5678")
        host.until("start")
    told = [event for event in host.printed if event["event"] != "room"]
    assert [event["event"] for event in told] == ["hosting", "joined", "start"]
    assert told[1] == {"event": "joined", "name": "Bo"}


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux limits a running process.")
@pytest.mark.parametrize("view", [["--plain"], []], ids=["lines", "board"])
def test_a_full_disk_is_told_on_a_line_of_its_own(view):
    import resource

    from tests.ui.test_terminal import Terminal

    with Network() as net, Terminal(*RACE, *view, "--bind", "127.0.0.1", "--port", "0") as ann:
        ann.see("Waiting for the other player")
        bo = net.connect(re.search(r"http://\S+", ann.text)[0], "Bo")
        ann.see("type your secret", "9871\r")
        ann.see("once more", "9871\r")
        bo.until("start")
        ann.see("Waiting for Bo")
        resource.prlimit(ann.child.pid, resource.RLIMIT_FSIZE, (0, 0))
        bo.play("5678")
        ann.see("could not be resumed")
        assert re.search(r"^\W*Play goes on, but could not be resumed", ann.text, re.MULTILINE)
