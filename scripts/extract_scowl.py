"""Make wordlists/sources/scowl.txt.gz and copy its copyright file, from Debian's scowl package."""

import argparse
import gzip
import shutil
from pathlib import Path

from jotto.engine import JottoError
from jotto.words.building import lexicons

SOURCES = Path(__file__).resolve().parent.parent / "wordlists" / "sources"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scowl", type=Path, default=Path("/usr/share/dict/scowl"))
    parser.add_argument("--copyright", type=Path, default=Path("/usr/share/doc/scowl/copyright"))
    parser.add_argument("--output", type=Path, default=SOURCES, help="the folder to write to")
    options = parser.parse_args()
    try:
        words = lexicons.extract_scowl(options.scowl)
        options.output.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(options.copyright, options.output / "SCOWL-COPYRIGHT.txt")
        (options.output / lexicons.SCOWL_EXTRACT).write_bytes(gzip.compress(words, mtime=0))
    except (JottoError, OSError) as error:
        parser.exit(2, f"{error}\n")


if __name__ == "__main__":
    main()
