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
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

RELEASES = Path(__file__).resolve().parents[1] / "tests" / "fixtures" / "releases"
CHALLENGE = "04YS-ZK7N-51HF-8VGF-P75Y8"
SEARCH = "bench colour --colours 7 --strategy optimal --jobs 1"
FILES = {
    "config.toml": 'version = 1\nname = "Ann"\nrepeats = true\n\n'
    "[number]\nrepeats = false\nlimit = 12\n",
    "zoo.txt": "horse\nmouse\ntiger\nsheep\n",
    "week.csv": "Mot,Sens\nla forêt,forest\nle chien,dog\nla pluie,rain\n",
    "sea.csv": "Word,Meaning\nsea lion,a seal\nwhale,it spouts\nshell,a case\ncrab,it pinches\n"
    "crab,a sour apple\n",
    "farm.csv": "Word,Meaning\nhorse,it neighs\nsheep,it bleats\ngoose,it honks\n",
}
# Each is a command and the lines typed at it. Together they fill the home folder.
STORING = [
    ("dict build zoo --from zoo.txt", ""),
    ("dict add zorbs --dict zoo", ""),
    ("dict ban crypt", ""),
    ("dict build week --from week.csv --column Mot --lang fr", ""),
    ("dict pack week ../week.jotto", ""),
    ("dict build sea --from sea.csv --phrases --repeats", ""),
    ("dict add whale --meaning enormous --dict sea", ""),
    ("dict add squid --secret --meaning inky --dict sea", ""),
    ("dict pack sea ../sea.jotto", ""),
    ("dict build farm --from farm.csv", ""),
    ("dict pack farm ../farm.jotto", ""),
    ("play --dict zoo --secret horse", "mouse|:mark out m|:mark at h 1|:mark cow 1 2|:hint|:why"),
    ("play --dict zoo.txt --secret tiger", "horse|tiger"),
    ("play colour --blanks --secret rb_y", "rrbb|:assist|:giveup"),
    ("play number --strict --secret 0427", "0123|0427"),
    (f"play --challenge {CHALLENGE}", "0123|0427"),
    ("challenge --secret cloud", ""),
    ("daily number --date 2026-10-01", "0123|1796"),
    ("match number --players Ann,Bo", "1234|5678|1234|9876|9876"),
    ("match number --players Ann,Bo --manual", "0123|1 1|4567"),
    ("study week", ":clue|:giveup"),
    ("puzzle number --grade medium --seed 1", ":hint|:giveup"),
    ("study sea --clues --length 7", "sealoin|sea lion|sea lion"),
    ("puzzle colour --rated", ":giveup"),
    ("play --secret brick", "crane|:nudge|:why|brick"),
    ("history export ../history.json", ""),
]
# Each of these is run with --json on a copy of that folder.
ASKING = [
    ("history", ""),
    ("stats", ""),
    ("stats --friends", ""),
    ("menu", ""),
    ("resume", "1 0|:board|:help|:dispute|8901"),
    ("review", ""),
    ("history import ../history.json", ""),
    ("history export ../again.csv", ""),
    ("daily --date 2026-10-01", "crane|layer"),
    ("play --jots --secret spear", "zzzzz|pears|:hint|:hint|:hint|:why|:assist|:mark at s 1"),
    (f"play --challenge {CHALLENGE}", "0427"),
    ("challenge --secret cloud", ""),
    ("match number --players Ann,Bo --manual", "0123|1 1|:dispute|4567"),
    ("match colour --players Ann,Bo --race", "rrbb|ggyy|ggyy|rrbb"),
    ("solve number 0123=2,2", "0123 0 0|4567 0 0|:undo|4567 4 0"),
    ("solve word hando=4,0 xxxxs=1,0", ""),
    ("study week --clues", ":giveup"),
    ("puzzle number --grade hard --seed 1", ":hint|:giveup"),
    ("puzzle number --sheet ../sheet.html --count 1 --seed 1", ""),
    ("learn 1", ":skip"),
    ("learn --list", ""),
    ("explain number 0123=0,0 4567=1,2", ""),
    ("score word float balsa", ""),
    ("rules colour", ""),
    ("bench colour --colours 3", ""),
    ("dict list", ""),
    ("dict show week", ""),
    ("dict check crypt", ""),
    ("dict check foret --dict week", ""),
    ("dict add glamp", ""),
    ("dict build more --from zoo.txt --base zoo", ""),
    ("dict audit zoo --lang en", ""),
    ("dict diff zoo week", ""),
    ("dict pack zoo ../zoo.jotto", ""),
    ("dict install ../week.jotto --name copy", ""),
    ("dict remove zoo", ""),
    ("dict rebuild sea --from sea.csv --lengths 4-5", ""),
    ("dict export sea --table", ""),
    ("dict check crab --dict sea", ""),
    ("study sea --progress", ""),
    ("stats --overview", ""),
    ("review --left 1", ""),
]

Run = Callable[[Path, str, str], str]
"""Runs a command in a home folder, types lines that are joined by "|", and gives the output."""


def run(program: Path, home: Path, arguments: str, lines: str = "") -> str:
    with started(program, home, arguments) as process:
        output, _ = process.communicate(lines.replace("|", "\n") + "\n")
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, arguments)
    return output


@contextmanager
def started(program: Path, home: Path, arguments: str) -> Iterator[subprocess.Popen[str]]:
    with subprocess.Popen(
        [program, *arguments.split()],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        cwd=home,
        env=os.environ | {"JOTTO_HOME": str(home)},
        encoding="utf-8",
        bufsize=1,
    ) as process:
        yield process


def keys(output: str) -> set[str]:
    """Return every path to a value, with the value's kind: "end.secret: str"."""

    def paths(value: object, path: str) -> Iterator[str]:
        if isinstance(value, dict):
            for key, inner in value.items():
                yield from paths(inner, f"{path or value.get('event', '')}.{key}")
        elif isinstance(value, list):
            yield from (found for inner in value for found in paths(inner, f"{path}[]"))
        elif value is not None:
            yield f"{path}: {'number' if type(value) in (int, float) else type(value).__name__}"

    return {path for line in output.splitlines() for path in paths(json.loads(line), "")}


def ask(jotto: Run, release: Path, arguments: str, lines: str) -> set[str]:
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(shutil.copytree(release, Path(scratch, "release")))
        return keys(jotto(copy / "home", f"{arguments} --json", lines))


def until(process: subprocess.Popen[str], kind: str) -> Any:
    assert process.stdout
    return next(event for event in map(json.loads, process.stdout) if event["event"] == kind)


def leave_a_room(program: Path, home: Path) -> str:
    """Bo guesses once in the first of two rounds, and the host stops. Gives the room's address."""
    room = "host number --secret 0427 --secret 1234 --bind 127.0.0.1 --port 0 --json"
    with started(program, home, room) as host:
        address = str(until(host, "hosting")["url"])
        with started(program, home, f"join {address} --name Bo --json") as guest:
            until(host, "joined")
            print(":start", file=host.stdin)
            print("0123", file=guest.stdin)
            until(guest, "feedback")
            host.terminate()
            host.wait()
            guest.terminate()
    return address


def leave_a_search(program: Path, home: Path) -> None:
    with started(program, home, SEARCH) as search:
        while search.poll() is None and not any(home.glob("checkpoints/*")):
            time.sleep(0.01)
        search.terminate()


def options(jotto: Run, home: Path, command: str = "") -> Iterator[tuple[str, list[str]]]:
    """Yield the options of a command, and then of every command beneath it."""
    text = jotto(home, f"{command} --help", "")
    yield command, sorted(set(re.findall(r"--[a-z-]+", text)))
    listing = text.partition("\n\nOptions:")[2].partition("\n\n")[2]
    for name in re.findall(r"^  ([a-z]+)  ", listing, re.MULTILINE):
        yield from options(jotto, home, f"{command} {name}".strip())


def record(program: Path, release: Path) -> None:
    jotto = partial(run, program)
    home = release / "home"
    home.mkdir()
    for name, text in FILES.items():
        (home / name).write_text(text, "utf-8")
    for arguments, lines in STORING:
        jotto(home, arguments, lines)
    friend = f"play --challenge {CHALLENGE} --name Bo --no-save --json"
    reply = json.loads(jotto(home, friend, "1234|0427").splitlines()[-1])["reply"]
    room = leave_a_room(program, home)
    leave_a_search(program, home)
    questions = [*ASKING, (f"reply {reply}", "")]
    answers = {
        "asked": [[*each, sorted(ask(jotto, release, *each))] for each in questions],
        "options": dict(options(jotto, home)),
        "room": room,
    }
    (release / "answers.json").write_text(json.dumps(answers, indent=1) + "\n", "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("jotto", type=Path, help="the release's command")
    program = parser.parse_args().jotto.resolve()
    release = RELEASES / run(program, RELEASES.parent, "--version").split()[-1]
    if release.exists():
        parser.error(f"{release} is there already, and is never made again")
    # A game remembers where its word file was, which must not be anybody's own folder.
    with tempfile.TemporaryDirectory(prefix="jotto-release-") as scratch:
        record(program, Path(scratch))
        shutil.copytree(scratch, release)


if __name__ == "__main__":
    main()
