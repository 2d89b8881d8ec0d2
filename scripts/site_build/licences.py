"""Gathers the licence of everything that the site hands on, as the body of one page."""

import json
import re
from html import escape
from pathlib import Path
from typing import NamedTuple

from site_build.libraries import CHECKOUT, Libraries

A_LICENCE = re.compile(r"licen[cs]e|copying|copyright|notice", re.IGNORECASE)


class Component(NamedTuple):
    """A work that is compiled into Pyodide, whose package carries no licence files."""

    name: str
    holders: str
    licence: str
    """Its name in the SPDX list."""
    source: str


IN_PYODIDE = (
    Component(
        "Pyodide", "the Pyodide contributors and Mozilla", "MPL-2.0", "github.com/pyodide/pyodide"
    ),
    Component("Hiwire", "Hood Chatham", "MPL-2.0", "github.com/pyodide/hiwire"),
    Component(
        "Python", "the Python Software Foundation", "Python-2.0.1", "github.com/python/cpython"
    ),
    Component("Emscripten", "the Emscripten authors", "MIT", "emscripten.org"),
    Component("musl", "Rich Felker and others", "MIT", "musl.libc.org"),
    Component("LLVM's runtime libraries", "the LLVM contributors", "Apache-2.0", "llvm.org"),
    Component("libffi", "Anthony Green, Red Hat and others", "MIT", "github.com/libffi/libffi"),
    Component(
        "Expat",
        "Thai Open Source Software Center, Clark Cooper and the Expat maintainers",
        "MIT",
        "libexpat.github.io",
    ),
    Component(
        "HACL*",
        "INRIA, CMU, Microsoft and the HACL* contributors",
        "MIT",
        "github.com/hacl-star/hacl-star",
    ),
    Component("mpdecimal", "Stefan Krah", "BSD-2-Clause", "bytereef.org/mpdecimal"),
    Component("SQLite", "nobody: it is in the public domain", "blessing", "sqlite.org"),
    Component("zlib", "Jean-loup Gailly and Mark Adler", "Zlib", "zlib.net"),
    Component("bzip2", "Julian Seward", "bzip2-1.0.6", "sourceware.org/bzip2"),
    Component("XZ Utils", "the XZ Utils authors", "0BSD", "tukaani.org/xz"),
    Component(
        "Zstandard", "Meta Platforms and its affiliates", "BSD-3-Clause", "github.com/facebook/zstd"
    ),
    Component("The Unicode Character Database", "Unicode, Inc.", "Unicode-3.0", "unicode.org/ucd"),
)


def works(libraries: Libraries) -> str:
    """Return HTML with each work's licence folded under its name."""
    wordlists = _licence_files(CHECKOUT / "wordlists" / "sources")
    own = [
        _folded("jotto", _read(CHECKOUT / "LICENSE")),
        _folded("The word lists", *wordlists, _standard_text(libraries, "CC-BY-SA-4.0")),
    ]
    compiled_in = [_component(libraries, component) for component in IN_PYODIDE]
    wheels = [
        _folded(folder.stem.replace("-", " "), *_licence_files(folder))
        for folder in sorted(libraries.wheels.glob("*.dist-info"))
    ]
    return "\n".join([*own, *compiled_in, *wheels])


def _component(libraries: Libraries, component: Component) -> str:
    credit = f"Copyright {component.holders}. Its source code is at https://{component.source}"
    return _folded(component.name, credit, _standard_text(libraries, component.licence))


def _standard_text(libraries: Libraries, licence: str) -> str:
    return str(json.loads(_read(libraries.licence_texts / f"{licence}.json"))["licenseText"])


def _licence_files(folder: Path) -> list[str]:
    paths = (path for path in sorted(folder.rglob("*")) if path.is_file())
    return [_read(path) for path in paths if A_LICENCE.search(path.name)]


def _read(path: Path) -> str:
    return path.read_text("utf-8", "replace")


def _folded(name: str, *texts: str) -> str:
    body = "".join(f"<pre>{escape(text)}</pre>" for text in texts)
    return f"<details><summary>{escape(name)}</summary>{body}</details>"
