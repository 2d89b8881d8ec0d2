"""What each release stored still opens, and its options and JSON keys are still there."""

import json
import re
import shutil

import pytest
from typer.testing import CliRunner

from jotto.cli.commands import app
from jotto.cli.launch import storage
from scripts.record_release import RELEASES, ask
from tests.helpers import COMMAND, lobby, play

ANSWERS = {
    path.parent: json.loads(path.read_text("utf-8")) for path in RELEASES.glob("*/answers.json")
}
ASKED = [(release, *each) for release, answers in ANSWERS.items() for each in answers["asked"]]


@pytest.mark.parametrize(
    ("release", "arguments", "lines", "keys"), ASKED, ids=[each[1] for each in ASKED]
)
def test_every_json_key_is_still_there_on_a_releases_own_files(release, arguments, lines, keys):
    assert keys
    assert set(keys) - ask(COMMAND, release, arguments, lines) == set()


@pytest.mark.parametrize("release", ANSWERS, ids=lambda path: path.name)
def test_every_option_is_still_there(release):
    for name, options in ANSWERS[release]["options"].items():
        shown = CliRunner().invoke(app, [*name.split(), "--help"]).output
        assert set(options) - set(re.findall(r"--[a-z-]+", shown)) == set(), name


@pytest.mark.parametrize("release", ANSWERS, ids=lambda path: path.name)
def test_stored_games_are_read_as_they_are_and_come_through_an_upgrade_whole(release, home):
    shutil.copytree(release / "home", home)
    stored = (home / "games.sqlite").read_bytes()
    with storage().open() as archive:
        before = archive.everything()
    assert (len(before), archive.complaints) == (5, [])
    assert (home / "games.sqlite").read_bytes() == stored
    play(lobby().play(before[0].setup))
    with storage().open() as archive:
        assert archive.everything()[:5] == before
