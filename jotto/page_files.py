"""Reads the files of the page, for a room's server and for the site."""

import re
from pathlib import Path

PAGE = Path(__file__).with_name("page")
PART = ".part.html"
SUFFIXES = (".html", ".css", ".js", ".svg", ".png")
INCLUDE = re.compile(rb" *<!-- include ([a-z]+) -->\r?\n")


def page_files(folder: Path = PAGE) -> dict[str, bytes]:
    """Return the files of one folder by name. Each page has the parts that it includes put in."""
    paths = [path for path in sorted(folder.glob("*")) if path.suffix in SUFFIXES]
    return {
        path.name: INCLUDE.sub(_part, path.read_bytes())
        for path in paths
        if not path.name.endswith(PART)
    }


def _part(include: re.Match[bytes]) -> bytes:
    return (PAGE / f"{include[1].decode()}{PART}").read_bytes()
