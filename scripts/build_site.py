"""Build the static site: python scripts/build_site.py FOLDER [--serve]

It needs Node 20 or later with npm, and Python with pip. The first build downloads Pyodide and
some wheels, checks them against their checksums, and keeps them in build/site-cache.
"""

import argparse
import sys
from contextlib import suppress
from pathlib import Path

from site_build.assembling import build
from site_build.libraries import CHECKOUT, BuildError
from site_build.serving import site_server


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path, metavar="FOLDER", help="where to write the site")
    parser.add_argument("--serve", action="store_true", help="then serve it on this machine")
    arguments = parser.parse_args()
    try:
        build(arguments.folder, CHECKOUT / "build" / "site-cache")
        print(f"The site is in {arguments.folder}. Any web host can serve that folder.", flush=True)
        if arguments.serve:
            serve(arguments.folder)
    except (BuildError, OSError) as error:
        print(error, file=sys.stderr)
        return 1
    return 0


def serve(folder: Path) -> None:
    with site_server(folder) as server, suppress(KeyboardInterrupt):
        print(f"Play at http://localhost:{server.server_port}/ (Ctrl-C stops it)", flush=True)
        server.serve_forever()


if __name__ == "__main__":
    sys.exit(main())
