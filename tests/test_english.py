import os
import subprocess

import pytest

from jotto.english import command_line, windows_line

NAMES = ["words(1).txt", "week 3.txt", "it's $HOME; `x` & *", "wörter.txt"]


@pytest.mark.skipif(os.name == "nt", reason="needs a POSIX shell")
@pytest.mark.parametrize("name", NAMES)
def test_the_shell_reads_a_suggested_command_as_it_was_meant(name):
    line = command_line("printf", "%s", name)
    assert subprocess.check_output(["sh", "-c", line], encoding="utf-8") == name


def test_each_windows_shell_gets_its_own_quoting():
    texts = [r"C:\Program Files\python.exe", "-m", "it's", "a>=1"]
    assert (
        windows_line(texts, powershell=True) == r"& 'C:\Program Files\python.exe' -m 'it''s' 'a>=1'"
    )
    assert (
        windows_line(texts, powershell=False) == '"C:\\Program Files\\python.exe" -m "it\'s" "a>=1"'
    )
