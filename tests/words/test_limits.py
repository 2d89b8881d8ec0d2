"""Files that are too big are refused, in a process that has only 1 GB."""

import gzip
import subprocess
import sys
import zipfile

import pytest

from tests.helpers import COMMAND

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")

MB = 10**6


def sparse(path):
    with path.open("wb") as file:
        file.truncate(501 * MB)


def gzip_bomb(path):
    """Its last member states a size of one megabyte."""
    path.write_bytes(gzip.compress(b"\n" * MB) * 5000)


def workbook_bomb(path):
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("xl/sharedStrings.xml", "<sst/>")
        archive.filelist[0].file_size = 2000 * MB


def deep_json(path):
    path.write_text("[" * MB + "]" * MB)


def wide_json(path):
    path.write_bytes(gzip.compress(b"[\n") + gzip.compress(b"[]," * MB + b"\n") * 20)


def endless_line(path):
    path.write_bytes(gzip.compress(b"a" * MB) * 20)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (sparse, "500 MB"),
        (gzip_bomb, "500 MB"),
        (workbook_bomb, "500 MB"),
        (deep_json, "nested too deeply"),
        (wide_json, "50 MB for JSON"),
        (endless_line, "a line has over"),
    ],
)
def test_refused_within_a_gigabyte(tmp_path, home, make, message):
    import resource

    make(tmp_path / "big")
    result = subprocess.run(
        [*COMMAND, "dict", "build", "big", "--from", tmp_path / "big"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (1000 * MB, 1000 * MB)),
        capture_output=True,
        text=True,
    )
    assert (result.returncode, message in result.stderr) == (2, True), result.stderr
    assert not home.exists()
