"""However a build ends, one whole dictionary is left. JOTTO_KILLS sets the number of kills."""

import os
import random
import subprocess
import sys
import time
from pathlib import Path

import pytest

from jotto.engine import Level
from jotto.words import folder, registry
from jotto.words.building.build import BuildPlan, build
from jotto.words.registry import open_dictionary

KILLS = int(os.environ.get("JOTTO_KILLS", "3"))
OLD, NEW = "fox\nwolf\ntiger\n", "cat\nzebra\nmonkey\n"
START = """
import shutil, sys
from pathlib import Path
from jotto.words import folder
from jotto.words.building.build import BuildPlan, build


place, *files = map(Path, sys.argv[1:])
versions = [build(BuildPlan([file]))[0] for file in files]
"""
# A copy taken before a file operation is what a crash at that moment would leave.
COPY_AT_EVERY_STEP = """
home, steps, busy = place.parents[1], 0, False

def copy(event, _):
    global steps, busy
    if not busy and event in ("open", "os.mkdir", "os.rename", "os.remove", "os.rmdir"):
        busy, steps = True, steps + 1
        shutil.copytree(home, home.with_name(f"crash-{steps:03}"))
        busy = False

sys.addaudithook(copy)
folder.write(place, versions[0], force=True)
"""
REBUILD_FOR_EVER = """
print(flush=True)
while True:
    for version in versions:
        folder.write(place, version, force=True)
"""


def words_of(home):
    dictionary = open_dictionary("mine", home)
    vocabularies = (dictionary.vocabulary(n, Level.HARD) for n in dictionary.manifest.counts)
    return "".join(f"{word}\n" for vocabulary in vocabularies for word in vocabulary.guesses)


def rebuild(how, place, *files):
    command = [sys.executable, "-c", START + how, place, *files]
    return subprocess.Popen(command, stdout=subprocess.PIPE)


@pytest.mark.slow
def test_a_crash_at_any_step_leaves_the_old_or_the_new(install, write, home):
    with rebuild(COPY_AT_EVERY_STEP, install(OLD).path, write(NEW, "new.txt")) as process:
        assert process.wait() == 0
    crashes = sorted(home.parent.glob("crash-*"))
    found = list(map(words_of, crashes))
    assert found == [OLD] * found.count(OLD) + [NEW] * found.count(NEW)
    assert min(found.count(OLD), found.count(NEW)) > 5
    contents, _ = build(BuildPlan([write("lynx\n")]))
    for crashed in crashes:
        assert registry.names(crashed) == ["en", "mine"]
        folder.write(registry.place_for("mine", crashed), contents, force=True)
        assert words_of(crashed) == "lynx\n"


@pytest.mark.slow
def test_kills_at_random_moments(install, write, home):
    place, chance = install(OLD).path, random.Random(1)
    for _ in range(KILLS):
        with rebuild(REBUILD_FOR_EVER, place, write(NEW, "new.txt"), write(OLD)) as process:
            process.stdout.readline()
            time.sleep(chance.uniform(0, 0.05))
            assert process.poll() is None
            process.kill()
        assert words_of(home) in (OLD, NEW)


@pytest.mark.parametrize("failure", [OSError("disk full"), KeyboardInterrupt()])
def test_a_failure_while_writing_leaves_nothing_behind(install, home, monkeypatch, failure):
    place = install(OLD).path

    def fail(_):
        raise failure

    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(type(failure)):
        install(NEW)
    assert (words_of(home), list(place.parent.iterdir())) == (OLD, [place])


def test_replacing_works_where_a_rename_cannot_overwrite(install, home, monkeypatch):
    """As on Windows, where a virus scanner may also hold the folder for a moment."""
    rename, held = Path.rename, [True]

    def windows_rename(source, target):
        if target.exists():
            raise FileExistsError(target)
        if held and held.pop():
            raise PermissionError(source)
        return rename(source, target)

    monkeypatch.setattr(Path, "rename", windows_rename)
    registry.place_for("mine", home).mkdir(parents=True)
    install(OLD)
    install(NEW)
    assert words_of(home) == NEW


def test_what_a_killed_build_left_is_cleared_later(install):
    place = install(OLD).path
    abandoned = place.rename(place.with_name(".mine.0000.new"))
    long_ago = time.time() - 2 * folder.ABANDONED_AFTER_SECONDS
    os.utime(abandoned, (long_ago, long_ago))
    install(NEW)
    assert list(place.parent.iterdir()) == [place]
