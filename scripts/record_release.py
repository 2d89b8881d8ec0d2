"""Record what a release stores and prints, so that the tests can hold later ones to it.

python scripts/record_release.py /path/to/the/release/bin/jotto
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

RELEASES = Path(__file__).resolve().parents[1] / "tests" / "fixtures" / "releases"
SETTINGS = 'version = 1\nname = "Ann"\nrepeats = true\n\n[number]\nrepeats = false\nlimit = 12\n'
# A command and the lines typed at it. These fill the home folder.
STORING = [
    ("dict build zoo --from zoo.txt", ""),
    ("dict add zorbs --dict zoo", ""),
    ("dict ban crypt", ""),
    ("play --dict zoo --secret horse", "mouse|:mark out m|:hint"),
    ("play --dict zoo.txt --secret tiger", "horse|tiger"),
    ("play colour --blanks --secret rb_y", "rrbb|:assist|:giveup"),
    ("daily number --date 2026-10-01", "0123|1796"),
    ("match number --players Ann,Bo", "1234|5678|1234|9876|9876"),
    ("history export ../history.json", ""),
]
# Each of these is run with --json on a copy of that folder.
ASKING = [
    ("history", ""),
    ("stats", ""),
    ("resume", "zorbs|hoose|:hint|:hint|:hint|:assist|:board|:help|horse"),
    ("review", ""),
    ("history import ../history.json", ""),
    ("daily --date 2026-10-01", "crane|layer"),
    ("play --jots --secret spear", "pears"),
    ("play --challenge 04YS-ZK7N-51HF-8VGF-P75Y8", "0427"),
    ("challenge --secret cloud", ""),
    ("match number --players Ann,Bo --manual", "0123|1 1|:dispute|4567"),
    ("match colour --players Ann,Bo --race", "rrbb|ggyy|ggyy|rrbb"),
    ("solve number 0123=2,2", "0123 0 0|4567 0 0|:undo|4567 4 0"),
    ("solve word hando=4,0 xxxxs=1,0", ""),
    ("score word float balsa", ""),
    ("rules colour", ""),
    ("bench colour --colours 3", ""),
    ("dict list", ""),
    ("dict check crypt", ""),
    ("dict add glamp", ""),
    ("dict build more --from zoo.txt --base zoo", ""),
    ("dict remove zoo", ""),
]


def run(command: list[str], home: Path, arguments: str, lines: str) -> str:
    return subprocess.run(
        [*command, *arguments.split()],
        input=lines.replace("|", "\n") + "\n",
        cwd=home,
        env=os.environ | {"JOTTO_HOME": str(home)},
        capture_output=True,
        encoding="utf-8",
        check=True,
    ).stdout


def keys(output: str) -> set[str]:
    """Every path to a value, with the value's kind: "end.secret: str"."""

    def paths(value: object, path: str) -> Iterator[str]:
        if isinstance(value, dict):
            for key, inner in value.items():
                yield from paths(inner, f"{path or value.get('event', '')}.{key}")
        elif isinstance(value, list):
            yield from (found for inner in value for found in paths(inner, f"{path}[]"))
        elif value is not None:
            yield f"{path}: {'number' if type(value) in (int, float) else type(value).__name__}"

    return {path for line in output.splitlines() for path in paths(json.loads(line), "")}


def ask(command: list[str], release: Path, arguments: str, lines: str) -> set[str]:
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(shutil.copytree(release, Path(scratch, "release")))
        return keys(run(command, copy / "home", f"{arguments} --json", lines))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("jotto", type=Path, help="the release's command")
    command = [str(parser.parse_args().jotto.resolve())]
    release = RELEASES / run(command, RELEASES.parent, "--version", "").split()[-1]
    if release.exists():
        parser.error(f"{release} is there already, and is never made again")
    (home := release / "home").mkdir(parents=True)
    (home / "zoo.txt").write_text("horse\nmouse\ntiger\nsheep\n")
    (home / "config.toml").write_text(SETTINGS)
    for arguments, lines in STORING:
        run(command, home, arguments, lines)
    asked = [[*each, sorted(ask(command, release, *each))] for each in ASKING]
    names = {re.sub(r"^((dict|history) [a-z]+|\w+).*", r"\1", arguments) for arguments, _ in ASKING}
    helps = {name: run(command, home, f"{name} --help", "") for name in sorted(names)}
    options = {name: sorted(set(re.findall(r"--[a-z-]+", text))) for name, text in helps.items()}
    text = json.dumps({"asked": asked, "options": options}, indent=1)
    (release / "answers.json").write_text(text + "\n", "utf-8")


if __name__ == "__main__":
    main()
