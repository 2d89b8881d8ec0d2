"""Files that are too big are refused, in a process that has only 1 GB."""

import gzip
import subprocess
import sys
import zipfile

import pytest

from tests.helpers import COMMAND
from tests.words.importing import files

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


def repeats_bomb(path):
    cell = '<table:table-cell table:number-columns-repeated="9999"><text:p>a</text:p>'
    row = f'<table:table-row table:number-rows-repeated="99999">{cell}</table:table-cell>'
    path.write_bytes(
        files.open_document("spreadsheet", f"<table:table>{row}</table:table-row></table:table>")
    )


def entity_bomb(path):
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    xml = f'<!DOCTYPE p [<!ENTITY e0 "tiger">{entities}]><p><t>&e10;</t></p>'
    path.write_bytes(files.zipped({"word/document.xml": xml}))


def zstd_bomb(path):
    path.write_bytes(files.zipped({"collection.anki21b": files.zstd.compress(bytes(MB)) * 5000}))


def endless_string(path):
    path.write_text('["' + '\\"' * MB)


def deep_code(path):
    path.write_text("WORDS = [\n" + "[" * MB)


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
        (repeats_bomb, "500 MB"),
        (entity_bomb, "damaged"),
        (zstd_bomb, "500 MB"),
        (endless_string, "JSON is broken"),
        (deep_code, "nested too deeply"),
        (deep_json, "nested too deeply"),
        (wide_json, "50 MB for JSON"),
        (endless_line, "a line has over"),
    ],
)
@pytest.mark.slow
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
