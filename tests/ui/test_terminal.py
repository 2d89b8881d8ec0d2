"""Whole games through a real terminal, read from the screen as a player would."""

import os
import re
import signal
import sys
import threading
import time

import pyte
import pytest

from tests.helpers import COMMAND

pexpect = pytest.importorskip("pexpect")  # Not installed on Windows.


class Terminal:
    def __init__(self, *args, nohup=False, **env):
        env = os.environ | {"TERM": "xterm-256color", "LC_ALL": "C.UTF-8"} | env
        self.child = pexpect.spawn(
            COMMAND[0],
            [*COMMAND[1:], *args],
            env=env,
            dimensions=(24, 80),
            encoding="utf-8",
            ignore_sighup=nohup,
        )
        self.screen = pyte.Screen(80, 24)
        self.stream = pyte.Stream(self.screen)
        self.raw = ""

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.child.close(force=True)

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def see(self, words, then=""):
        """Wait until the words are on the screen, then type."""
        deadline = time.monotonic() + 60
        while words not in self.text:
            assert time.monotonic() < deadline, self.text
            try:
                self._take(self.child.read_nonblocking(10_000, 0.1))
            except pexpect.TIMEOUT:
                continue
        self.child.send(then)

    def end(self):
        self._take(self.child.read())
        self.child.close()
        return self.child.exitstatus

    def _take(self, output):
        self.raw += output
        self.stream.feed(re.sub(r"\x1b\[[<>]\d*u", "", output))  # pyte would print kitty's codes.


@pytest.mark.slow
def test_a_word_game_with_line_editing():
    with Terminal("--plain", "--secret", "float") as terminal:
        terminal.see("Guess 1:", "rane\x01c\r")
        terminal.see("Guess 2:", "floax\x7ft\r")
        assert terminal.end() == 0
        assert " 1  crane  0 bulls, 1 cow" in terminal.screen.display[3]
        assert " 2  float  5 bulls" in terminal.screen.display[6]


@pytest.mark.parametrize("env", [{}, {"NO_COLOR": "1"}, {"TERM": "dumb"}])
def test_pegs_have_letters_and_colour_only_where_it_is_wanted(env):
    plain = [] if "TERM" in env else ["--plain"]
    with Terminal("colour", "--secret", "rbgy", *plain, **env) as terminal:
        terminal.see("Guess 1 of 10:", "rgpb\r")
        terminal.see("Guess 2 of 10:", "\x04")
        assert terminal.end() == 0
        assert "rgpb●○○·" in terminal.text.replace(" ", "")
        assert ("\x1b" in terminal.raw) == (not env)
        assert "jotto resume" in terminal.text


def test_earlier_rows_come_back_when_they_scroll_away():
    with Terminal("number", "--plain", "--secret", "0123") as terminal:
        terminal.see("Guess 1:", "4567\r" + ":help\r" * 3 + "8901\r")
        terminal.see("Guess 3:", "\x03")
        assert terminal.end() == 130
        assert " 1  4567" in terminal.text


@pytest.mark.slow
def test_a_secret_is_never_shown_or_recalled():
    with Terminal("match", "--plain", "--players", "Ann,Bo") as terminal:
        terminal.see("type your secret", "float\r")
        terminal.see("once more", "float\r")
        terminal.see("Bo, guess 1", "\x1b[Acrane\r")
        terminal.see("Bo, guess 2", "\x04")
        assert terminal.end() == 0
        assert "float" not in terminal.raw


@pytest.mark.slow
def test_a_challenge_is_typed_unseen():
    with Terminal("challenge") as terminal:
        terminal.see("Secret", "float\r")
        terminal.see("Once more", "float\r")
        assert terminal.end() == 0
        assert "--challenge" in terminal.text
        assert "float" not in terminal.raw


def test_a_whole_game_on_the_board():
    with Terminal("--secret", "float") as terminal:
        terminal.see("Notes", "crane\rbalsa\rfloat\r")
        terminal.see("Accuracy", "q")
        assert terminal.end() == 0
        assert "Solved in 3 guesses" in terminal.raw.rpartition("\x1b[?1049l")[2]


@pytest.mark.slow
@pytest.mark.parametrize(("key", "status"), [("\x03", 130), ("\x11", 0), ("\x1b[1081;5u", 0)])
def test_leaving_the_board_gives_the_terminal_back(key, status):
    with Terminal("number") as terminal:
        terminal.see("Notes", "0000\r")
        terminal.see("›2", key)
        assert terminal.end() == status
        assert "jotto resume" in terminal.raw.partition("\x1b[?1049l")[2]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["SIGHUP", "SIGQUIT", "SIGTERM"])
def test_a_kill_gives_the_terminal_back(name):
    with Terminal("number") as terminal:
        terminal.see("Notes")
        terminal.child.kill(getattr(signal, name))
        terminal.end()
        assert "jotto resume" in terminal.raw.partition("\x1b[?1049l")[2]


@pytest.mark.slow
def test_closing_the_window_ends_a_game_that_ignores_hang_ups():
    with Terminal("number", nohup=True) as terminal:
        terminal.see("Notes")
        with open(os.devnull) as nothing:  # noqa: PTH123
            os.dup2(nothing.fileno(), terminal.child.child_fd)
        deadline = time.monotonic() + 60
        while terminal.child.isalive() and time.monotonic() < deadline:
            time.sleep(0.05)
        assert terminal.child.exitstatus == 0


@pytest.mark.slow
def test_a_flood_of_keys_does_not_keep_a_player_from_leaving():
    with Terminal() as terminal:
        terminal.see("Notes")
        typist = threading.Thread(target=terminal.child.send, args=["ab" * 50_000 + "\x11"])
        typist.start()
        assert terminal.end() == 0
        typist.join()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("env", "colours"),
    [({"NO_COLOR": ""}, 4), ({"TERM": "xterm", "COLORTERM": ""}, 4), ({"NO_COLOR": "1"}, 1)],
)
def test_red_orange_and_yellow_are_told_apart(env, colours):
    with Terminal("colour", "--secret", "bbbb", **env) as terminal:
        terminal.see("Notes", "royb\r")
        terminal.see("●")
        row = next(y for y, line in enumerate(terminal.screen.display) if "●" in line)
        cells = [terminal.screen.buffer[row][x] for x in range(30)]
        pegs = [cell for cell in cells if cell.data.isalpha()]
        assert [peg.data for peg in pegs] == list("ROYB")
        assert len({peg.bg for peg in pegs}) == colours


@pytest.mark.slow
def test_the_menu_opens_the_home_screen():
    with Terminal("menu") as terminal:
        terminal.see("More dailies", "m")
        terminal.see("Daily colour", "\x1b[B\x1b[B\r")
        terminal.see("10 rows left", "\x11")
        assert terminal.end() == 0


@pytest.mark.slow
@pytest.mark.parametrize(
    "broken",
    [
        "jotto.screen.board.controls.Controls.type",
        "textual.message_pump.MessagePump.on_event",
    ],
)
def test_a_crash_of_the_full_screen_prints_a_sentence_and_no_secret(broken, monkeypatch):
    """Whether it is in jotto's code or in Textual's."""
    program = f"""
import pkgutil
owner, name = {broken!r}.rsplit(".", 1)
owner = pkgutil.resolve_name(owner)
real = getattr(owner, name)
def crash(self, event):
    secret = "fl" + "oat"
    if event == "x" or type(event).__name__ == "AppBlur":
        raise KeyError(secret)
    return real(self, event)
setattr(owner, name, crash)
from jotto.cli.main import main
main()
"""
    monkeypatch.setattr(sys.modules[__name__], "COMMAND", [sys.executable, "-c", program])
    with Terminal("--secret", "float") as terminal:
        terminal.see("Notes", "x\x1b[O")
        assert terminal.end() == 1
        assert "failed" in terminal.raw.rpartition("\x1b[?1049l")[2]
        assert not any(text in terminal.raw for text in ("float", "Traceback"))
