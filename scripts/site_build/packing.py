"""Packs Python's files into the zip files that the worker fetches.

Two come first: the part of the standard library that a visit begins with, and jotto's core. All
else is in late parts, which jotto/site/late_parts.py unpacks when they are first used.
"""

import gzip
import io
import json
import re
import shutil
import zipfile
from collections import defaultdict
from collections.abc import Collection
from pathlib import Path
from typing import Any, NamedTuple

from site_build.libraries import CHECKOUT, BuildError, Libraries

Files = dict[str, bytes]
"""The content of each file, by its path."""

CORE = "core"
STANDARD = "python_stdlib"
REST_OF_STANDARD = "standard"
TERMINAL_ONLY = ("cli", "live", "page", "screen", "bench", "__pycache__", "__main__.py")
PARTS = {
    r"jotto/wordlists/en/(manifest\.json|\w+-5\.txt)|jotto/wordlists/sources/verdicts/en\.": CORE,
    r"rich/(__init__|_extension|_?palettes?|color|color_triplet|repr|terminal_theme)\.": CORE,
    r"numpy/|jotto/solver/": "solver",
    r"jotto/wordlists/en/": "words",
    r"jotto/wordlists/sources/(verdicts/|[\w-]+\.toml|loans)": "languages",
    r"jotto/wordlists/sources/scowl\.": "spelling",
    r"jotto/wordlists/": None,  # The rest is for building whole languages.
    r"jotto/words/importing/(__init__|grammars|identification)\.": CORE,
    r"jotto/(words/importing|words/building|teach/sheets)/": "importer",
    r"tomlkit/": "settings",
    r"(chardet|segno)/": "teaching",
    r"(openpyxl|et_xmlfile|xlrd)/": "workbooks",
    r"(jotto|msgspec|fsrs)/|typing_extensions\.": CORE,
}
"""Each file goes in the part of the first pattern that its path begins with."""
WANTED_SOONEST = ("solver", REST_OF_STANDARD, "settings")
LATE_ORDER = WANTED_SOONEST + tuple(
    name for name in PARTS.values() if name and name not in (CORE, *WANTED_SOONEST)
)
"""The parts that come after the first guess, in the order in which they are downloaded."""
FOR_ERRORS = ("_colorize", "ast", "codeop", "linecache", "token", "tokenize", "traceback")
"""Reporting that a part could not be fetched must not need another part."""
NEVER_USED = re.compile(r"(_pyrepl|xmlrpc|wsgiref|dbm|pydoc_data|_pyodide/_?docs)/|(doctest|pdb)\.")
PYODIDE_FILES = {
    # Some hosts give a .mjs file a type that browsers refuse.
    "pyodide.js": "pyodide.mjs",
    "pyodide.asm.js": "pyodide.asm.mjs",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
}


class Packed(NamedTuple):
    files: Files
    first_boards: dict[str, Any]
    """The blank scene of each mode, which the page draws while Python starts."""


def pack(libraries: Libraries, scratch: Path) -> Packed:
    """Compile jotto in a scratch folder, and return all the files of the site's python folder."""
    left_out = shutil.ignore_patterns(*TERMINAL_ONLY)
    shutil.copytree(CHECKOUT / "jotto", scratch / "jotto", ignore=left_out)
    shutil.copytree(CHECKOUT / "wordlists", scratch / "jotto" / "wordlists")
    libraries.run_in_pyodide("compile_all", scratch)
    rehearsal = json.loads(libraries.run_in_pyodide("rehearse", scratch, libraries.wheels))

    parts = _parts(read_folder(scratch) | read_folder(libraries.wheels))
    parts |= _standard_parts(read_folder(libraries.standard), rehearsal["modules"])
    _check_nothing_is_late(parts, rehearsal["modules"])
    files = {f"{name}.zip": _zipped(part) for name, part in parts.items()}
    files |= _pyodide(libraries)
    files["contents.json"] = json.dumps(_contents(files, parts)).encode()
    return Packed(files, rehearsal["boards"])


def read_folder(folder: Path) -> Files:
    paths = (path for path in sorted(folder.rglob("*")) if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def _parts(files: Files) -> dict[str, Files]:
    parts: dict[str, Files] = defaultdict(dict)
    for path, content in files.items():
        if name := next((name for start, name in PARTS.items() if re.match(start, path)), None):
            parts[name][path] = content
    return dict(parts)


def _standard_parts(files: Files, imported: Collection[str]) -> dict[str, Files]:
    """Part the standard library into what the rehearsal imported, and the rest."""
    first = {name.partition(".")[0] for name in (*imported, *FOR_ERRORS)}
    parts: dict[str, Files] = {STANDARD: {}, REST_OF_STANDARD: {}}
    for path, content in files.items():
        if path.split("/")[0].removesuffix(".pyc") in first:
            parts[STANDARD][path] = content
        elif not NEVER_USED.match(path):
            parts[REST_OF_STANDARD][path] = content
    return parts


def _check_nothing_is_late(parts: dict[str, Files], imported: Collection[str]) -> None:
    for name in LATE_ORDER:
        if too_late := set(_late_part(name, parts[name])["modules"]).intersection(imported):
            raise BuildError(f"A visit begins by importing {too_late}, of the late part {name}.")


def _zipped(files: Files) -> bytes:
    """Return a zip file that has no dates, so that the same files give the same build."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path, content in files.items():
            archive.writestr(zipfile.ZipInfo(path), content, zipfile.ZIP_DEFLATED, compresslevel=9)
    return buffer.getvalue()


def _pyodide(libraries: Libraries) -> Files:
    files = {name: (libraries.pyodide / own).read_bytes() for name, own in PYODIDE_FILES.items()}
    lock = json.loads((libraries.pyodide / "pyodide-lock.json").read_bytes())
    # With no packages listed, Pyodide has nothing that it could fetch from elsewhere.
    files["pyodide-lock.json"] = json.dumps({"info": lock["info"], "packages": {}}).encode()
    return files


def _contents(files: Files, parts: dict[str, Files]) -> dict[str, Any]:
    """List the first downloads for the progress bar, and what is in each late part."""
    counted = ("pyodide.asm.wasm", f"{STANDARD}.zip", f"{CORE}.zip")
    first = {
        name: {"bytes": len(files[name]), "compressed": len(gzip.compress(files[name], 6))}
        for name in counted
    }
    return {"first": first, "late": [_late_part(name, parts[name]) for name in LATE_ORDER]}


def _late_part(name: str, files: Files) -> dict[str, Any]:
    """Name the outermost modules of a part, and the word lists, which belong to no module."""
    code = (path.removesuffix(".pyc") for path in files if path.endswith(".pyc"))
    modules = {path.removesuffix("/__init__").replace("/", ".") for path in code}
    outermost = [each for each in sorted(modules) if each.rpartition(".")[0] not in modules]
    lists = [path for path in files if path.startswith("jotto/wordlists/")]
    return {"name": name, "modules": outermost, "files": lists}
