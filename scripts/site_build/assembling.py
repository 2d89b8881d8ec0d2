"""Puts the site together, and writes it to a folder.

Everything but the page and its service worker goes in a folder that is named after its content. So
no cache, anywhere, can give a page a file of another build.
"""

import hashlib
import json
import posixpath
import re
import runpy
import shutil
from pathlib import Path
from string import Template
from tempfile import TemporaryDirectory
from typing import Any

from site_build import licences
from site_build.libraries import CHECKOUT, BuildError, Libraries, prepare
from site_build.packing import Files, pack

POLICY = (
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self'; "
    "style-src 'self'; img-src 'self' data:; connect-src 'self'; manifest-src 'self'; "
    "base-uri 'none'; form-action 'none'"
)
A_BUILD = re.compile(r"build-[0-9a-f]{12}")
AN_IMPORT = re.compile(rb'from "([./\w-]+\.js)";')
AT_THE_TOP = ("index.html", "licences.html", "service-worker.js")
ICON_SIZES = (192, 512)


def build(folder: Path, cache: Path) -> None:
    _check_is_free(folder)
    libraries = prepare(cache)
    with TemporaryDirectory() as scratch:
        packed = pack(libraries, Path(scratch))
    files = _page() | {f"python/{name}": content for name, content in packed.files.items()}
    write(folder, _site(files, packed.first_boards, libraries))


def _check_is_free(folder: Path) -> None:
    """Refuse a folder that has another site in it. Other files, such as a CNAME, are left alone."""
    has_pages = any((folder / name).exists() for name in (*AT_THE_TOP, "manifest.json", "_headers"))
    if has_pages and not _builds_in(folder):
        raise BuildError(f"{folder} has another site in it. Name a new folder, or an empty one.")


def _builds_in(folder: Path) -> list[Path]:
    return [path for path in folder.glob("build-*") if A_BUILD.fullmatch(path.name)]


def write(folder: Path, files: Files) -> None:
    """Write a site, and then remove the build that it replaces."""
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    for earlier in _builds_in(folder):
        if not any(name.startswith(f"{earlier.name}/") for name in files):
            shutil.rmtree(earlier)


def _page() -> Files:
    """Return the page's files, without those that only a room uses."""
    # It is run as a file, so that a build needs none of jotto's dependencies to be installed.
    page_files = runpy.run_path(str(CHECKOUT / "jotto" / "page_files.py"))["page_files"]
    shared = CHECKOUT / "jotto" / "page"
    files = {f"page/{name}": content for name, content in page_files(shared).items()}
    files = {name: content for name, content in files.items() if not name.endswith(".html")}
    files |= {f"page/site/{name}": content for name, content in page_files(shared / "site").items()}
    return files


def _site(files: Files, first_boards: dict[str, Any], libraries: Libraries) -> Files:
    """Return every file of the site, with the page last so that it is written last."""
    digest = hashlib.sha256(POLICY.encode() + b"".join(files.values())).hexdigest()
    name = f"build-{digest[:12]}"
    templates = {top: Template(files.pop(f"page/site/{top}").decode()) for top in AT_THE_TOP}
    preloads = (f'<link rel="modulepreload" href="{name}/{each}">' for each in _modules(files))
    blanks = {
        "build": name,
        "policy": POLICY,
        "preloads": "\n  ".join(preloads),
        "first_boards": json.dumps(first_boards, separators=(",", ":")).replace("<", "\\u003c"),
        "works": licences.works(libraries),
    }
    site = {f"{name}/{path}": content for path, content in files.items()}
    site["licences.html"] = templates["licences.html"].substitute(blanks).encode()
    site["manifest.json"] = json.dumps(_manifest(name)).encode()
    kept = json.dumps({"name": name, "files": list(site), "policy": POLICY})
    worker = templates["service-worker.js"].safe_substitute(build=json.dumps(kept)[1:-1])
    return site | {
        ".nojekyll": b"",  # Or GitHub Pages would leave out the files that begin with _.
        "_headers": f"/*\n  Content-Security-Policy: {POLICY}\n".encode(),
        "service-worker.js": worker.encode(),
        "index.html": templates["index.html"].substitute(blanks).encode(),
    }


def _modules(files: Files) -> list[str]:
    """Return every script that the page imports, so that a browser can ask for all at once."""
    found = ["page/site/site.js"]
    for script in found:
        for relative in AN_IMPORT.findall(files[script]):
            path = posixpath.normpath(f"{script}/../{relative.decode()}")
            if path not in found:
                found.append(path)
    return found


def _manifest(build_name: str) -> dict[str, Any]:
    """Return what a browser needs to put the site on a home screen."""
    icons = [
        {
            "src": f"{build_name}/page/site/icon-{size}.png",
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": "any maskable",
        }
        for size in ICON_SIZES
    ]
    return {
        "name": "jotto",
        "description": "Break a secret word, number or row of colours.",
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "background_color": "#f7f3ea",
        "theme_color": "#f7f3ea",
        "icons": icons,
    }
