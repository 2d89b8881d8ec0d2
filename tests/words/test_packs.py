"""One file to hand out."""

import io
import json
import random
import zipfile

import pytest

from jotto.engine import InputError, JottoError, Level
from jotto.words import registry
from jotto.words.editing import add, ban, check
from jotto.words.pack import read_pack
from jotto.words.registry import open_dictionary
from tests.helpers import change, events
from tests.words.importing.test_fuzz import INPUTS, mutated
from tests.words.test_commands import run


@pytest.fixture
def pupil(tmp_path, monkeypatch):
    """Move to another machine."""

    def move():
        monkeypatch.setenv("JOTTO_HOME", str(tmp_path / "pupil"))
        return tmp_path / "pupil"

    return move


@pytest.fixture
def packed(install, home, tmp_path):
    teacher = install("tiger\nzebra\ncamel\nsheep\n", base=open_dictionary("en", home))
    change(add, teacher, ["zorbs"], secret=False)
    change(add, teacher, ["glamp"], secret=True)
    change(ban, teacher, ["zebra", "crypt"])
    run("pack", "mine", tmp_path / "zoo.jotto")
    return tmp_path / "zoo.jotto"


def repacked(path, **changes):
    with zipfile.ZipFile(path) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in (files | changes).items():
            if data is not None:
                archive.writestr(name, data)
    return path


@pytest.mark.slow
@pytest.mark.parametrize("installed", [True, False])
def test_a_pack_carries_all_that_its_maker_had(packed, home, pupil, installed):
    before = open_dictionary("mine", home).vocabulary(5, Level.HARD)
    assert packed.stat().st_size < 15_000  # English is named, and not copied.
    there = pupil()
    if installed:
        run("install", packed)
        assert {path.name for path in there.iterdir()} <= {"dictionaries", "lists.json"}
    received = open_dictionary("mine" if installed else str(packed), there)
    assert received.vocabulary(5, Level.HARD) == before
    assert before.secrets == ("tiger", "camel", "glamp")
    assert "cat" in received.gloss("tiger").meaning
    assert "maker banned" in check(received, "zebra").message
    assert "Atkinson" in received.notices()["SCOWL-COPYRIGHT.txt"]


def test_three_commands_from_a_file_to_a_pupil(jotto, write, pupil):
    write("Word,Meaning\nschool,where you learn\n", "week.csv")
    jotto("dict", "build", "week", "--from", "week.csv", "--repeats")
    assert "jotto study week.jotto" in jotto("dict", "pack", "week", "week.jotto").stdout
    pupil()
    end = events(jotto("study", "week.jotto", "--json", input="school\n"))[-2]
    assert (end["outcome"], end["meaning"]) == ("solved", "where you learn")


def test_a_built_base_is_copied_unless_pupils_have_it(install, tmp_path, pupil):
    install("tiger\n", base=install("zebra\ncamel\n", name="zoo"))
    run("pack", "mine", tmp_path / "whole.jotto")
    run("pack", "mine", tmp_path / "thin.jotto", "--without-base")
    there = pupil()
    assert "camel" in open_dictionary(str(tmp_path / "whole.jotto"), there).words(5)
    with pytest.raises(InputError, match='needs the dictionary "zoo"'):
        run("install", tmp_path / "thin.jotto")
    assert not there.exists()


@pytest.mark.slow
def test_nothing_is_replaced_without_force(packed, install, write, home):
    install("wolf\n")
    with pytest.raises(InputError, match="--force"):
        run("install", packed)
    assert run("export", "mine").stdout.startswith("wolf")
    run("install", packed, "--name", "other")
    run("install", packed, "--force")
    assert registry.names(home) == ["en", "mine", "other"]
    essay = write("my essay", "essay.txt")
    with pytest.raises(InputError, match="exists already"):
        run("pack", "mine", essay)
    assert essay.read_text() == "my essay"


def header(**changes):
    fields = {"format": "jotto-pack", "version": 1, "name": "mine", "base": ""}
    return {"pack.json": json.dumps(fields | changes)}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"../outside.txt": "x"}, "no part of a dictionary"),
        ({"secrets-5.txt": None}, "secrets-5.txt is missing"),
        ({"secrets-5.txt": "ti\x1ber easy"}, r"ti\\x1ber"),
        ({"guesses-9.txt": "\n" * 101_000_000}, "limit of 100 MB"),
        (header(version=2), "Upgrade jotto"),
        (header(name="../up"), "cannot name a dictionary"),
        (header(name="en"), "comes with jotto"),
        (header(base="/etc/passwd"), "needs the dictionary"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_pack_installs_nothing(packed, pupil, changes, message):
    there = pupil()
    with pytest.raises(JottoError, match=message):
        run("install", repacked(packed, **changes))
    assert not there.exists()


def test_a_pack_that_was_cut_short_is_known_for_one(packed, home, write):
    with pytest.raises(InputError, match="cut short"):
        open_dictionary(str(write(packed.read_bytes()[:900], "download.bin")), home)


def test_any_damage_gives_a_pack_or_a_clear_error(install, tmp_path):
    install("tiger\nzebra\nsheep\n")
    path, chance, refusals = tmp_path / "a.jotto", random.Random(3), []
    run("pack", "mine", path)
    whole = path.read_bytes()
    for _ in range(INPUTS):
        path.write_bytes(whole if chance.random() < 0.7 else mutated(whole, chance))
        if path.read_bytes() == whole:
            archive = zipfile.ZipFile(io.BytesIO(whole))
            name = chance.choice(archive.namelist())
            repacked(path, **{name: mutated(archive.read(name), chance)})
        try:
            read_pack(path)
        except JottoError as error:
            refusals.append(str(error))
    assert 0 < len(refusals) < INPUTS
    assert all(map(str.isprintable, refusals))
