"""The manual's examples run, and its links lead somewhere."""

import doctest
import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

from jotto.store.settings import read_settings
from tests.helpers import COMMAND

ROOT = Path(__file__).parents[1]
PAGES = {path.name: path for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}


def blocks(page, kind):
    return re.findall(rf"^```{kind}\n(.*?)^```", PAGES[page].read_text("utf-8"), re.M | re.S)


def pages_with(kind):
    return [page for page in PAGES if blocks(page, kind)]


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt" or not shutil.which("bash"), reason="examples are for bash")
@pytest.mark.parametrize("page", pages_with("console"))
def test_each_command_prints_what_the_page_shows(page, tmp_path):
    define = f'jotto() {{ {shlex.join(COMMAND)} "$@"; }}\n'
    for example in re.split(r"^\$ ", "".join(blocks(page, "console")), flags=re.M)[1:]:
        command, _, expected = example.partition("\n")
        printed = subprocess.run(
            ["bash", "-c", define + command],
            cwd=tmp_path,
            input="",
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        ).stdout
        matches = doctest.OutputChecker().check_output(expected, printed, doctest.ELLIPSIS)
        assert matches, f"$ {command}\n{printed}"


@pytest.mark.parametrize("page", pages_with("pycon"))
def test_each_python_example_gives_what_the_page_shows(page):
    text = "\n".join(blocks(page, "pycon"))
    examples = doctest.DocTestParser().get_doctest(text, {}, page, page, 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert attempted
    assert not failed


def test_the_example_of_settings_can_be_read():
    (example,) = blocks("commands.md", "toml")
    assert read_settings(example.encode()).name == "Ann"


@pytest.mark.parametrize("page", PAGES)
def test_each_link_leads_to_a_file(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", PAGES[page].read_text("utf-8"))
    assert [target for target in targets if not (PAGES[page].parent / target).exists()] == []
