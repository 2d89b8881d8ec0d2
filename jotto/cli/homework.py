"""The commands for homework: a teacher's link and report, and a pupil's code."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from jotto import homework
from jotto.api.dictionaries import Dictionary, pack_of
from jotto.cli.launch import lobby
from jotto.cli.options import AsJson, Force, examples, option
from jotto.engine import InputError
from jotto.english import counted, listed, printable
from jotto.files import STANDARD_STREAM, Output, decoded, expanded
from jotto.homework import HomeworkList
from jotto.links import LinkKind, Venue, read_site
from jotto.lobby import Lobby
from jotto.modes import Options
from jotto.records import read_name, same_name
from jotto.store.progress import Pupil, load_pupils, put_pupil_first
from jotto.store.settings import load_settings
from jotto.ui.terminal import emit, is_a_file, say, say_in_utf8, warn, wrap
from jotto.words.list_link import length_warning, write_list

Name = Annotated[
    str, typer.Argument(metavar="NAME", help="A dictionary, a pack, a link or a word file.")
]


@examples("jotto dict link week3 --site https://example.org/jotto/")
def link(
    name: Name,
    site: Annotated[
        str | None, option("--site", "URL", "Where the site is, if the settings do not say.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Make a link that holds a whole list, for pupils to study in a browser.

    After a correction, make the link again. The new one replaces the list and keeps their progress.
    """
    home = lobby(load_settings())
    venue = Venue(read_site(site)) if site else home.venue
    if not venue.site:
        raise InputError("Say where the site is published, with --site URL or the setting site.")
    dictionary = home.library.open(Options(dictionary=name))
    for remark in dictionary.remarks:
        warn(printable(remark))
    address = venue.link(LinkKind.LIST, write_list(pack_of(Dictionary(dictionary))))
    if warning := length_warning(address):
        warn(warning)
    if as_json:
        emit({"link": address})
    else:
        say(address)


@examples(
    "jotto dict report week3 messages.txt", "jotto dict report week3 inbox/*.eml --output week3.csv"
)
def report(
    name: Name,
    files: Annotated[
        list[Path],
        typer.Argument(
            metavar="FILE...", help="Any text with codes in it, or - for standard input."
        ),
    ],
    output: Annotated[
        Path | None, option("--output", "FILE", "Write to this file, and not to the screen.")
    ] = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Show who knows which word, as CSV, from the codes that pupils have handed in.

    The hardest word comes first. A determined pupil could forge a code, so this is for practice and
    not for exams.
    """
    listing = HomeworkList.open(lobby(load_settings()), name)
    inputs = [*map(expanded, files), *Dictionary(listing.dictionary).inputs()]
    file = Output(output, "--output", force=force, inputs=inputs) if output else None
    texts = {_label(path): _text_of(path) for path in files}
    codes, complaints = homework.collect(listing, texts)
    for complaint in complaints:
        warn(complaint)
    if not codes:
        raise InputError(
            f"There is no code for {listing.dictionary.name} in {listed(texts, 'or')}."
        )
    made = homework.class_report(listing, codes.values())
    if file:
        file.write(made.as_csv())
    if as_json:
        emit(_report_json(made, complaints))
    elif file:
        say(f"Wrote the marks of {counted(len(codes), 'pupil')} to {file}.")
    else:
        # Excel needs a byte order mark to see UTF-8 in a file, and a pipe has no use for one.
        text = made.as_csv().decode("utf-8" if is_a_file(sys.stdout) else "utf-8-sig")
        say_in_utf8("\n".join(text.splitlines()))


def _label(path: Path) -> str:
    return "the input" if path == STANDARD_STREAM else printable(str(path))


def _text_of(path: Path) -> str:
    """Read a file that has codes in it, or raise InputError if it is too large or is not text."""
    most = homework.MOST_TEXT
    try:
        if path == STANDARD_STREAM:
            data = sys.stdin.buffer.read(most + 1)
        else:
            with expanded(path).open("rb") as file:
                data = file.read(most + 1)
    except OSError as error:
        raise InputError(f"Cannot read {_label(path)}: {error.strerror}.") from None
    if len(data) > most:
        raise InputError(f"{_label(path)} is over the limit of {most // 10**6} MB.")
    if data.startswith((b"PK\x03\x04", b"%PDF-")):
        raise InputError(f"{_label(path)} is not text. Save it as text or CSV, and use that.")
    return decoded(data)


def _report_json(made: homework.ClassReport, complaints: list[str]) -> dict[str, object]:
    pupils = [
        {
            "name": name,
            "handed_in": code.made.isoformat(),
            "marks": {column.word: column.marks.get(name) for column in made.columns},
        }
        for name, code in made.pupils.items()
    ]
    words = [column.word for column in made.columns]
    return {"words": words, "pupils": pupils, "skipped": complaints}


def hand_in(home: Lobby, name: str, pupil_name: str | None, as_json: bool) -> None:
    """Print the code that holds the pupil's progress on a list."""
    listing = HomeworkList.open(home, name)
    study = home.study_of(Options(dictionary=name), home.studied())
    pupil = _pupil(home, pupil_name)
    put_pupil_first(home.library.home, pupil)
    code = homework.hand_in(listing, study, pupil)
    if as_json:
        emit({"code": code})
        return
    known = sum(memory.known for memory in study.memories.values())
    met = sum(1 for memory in study.memories.values() if memory.seen)
    holds = f"{pupil.name} has met {met:,} of {counted(len(study.memories), 'word')}"
    say(*wrap(printable(f"{holds}, and knows {known:,}. Send your teacher this code:")), code)


def _pupil(home: Lobby, given: str | None) -> Pupil:
    """Return the pupil of this name. Without one, it is whoever handed in last."""
    pupils = load_pupils(home.library.home)
    name = read_name(given) if given is not None else ""
    name = name or (pupils[0].name if pupils else home.signature())
    if not name:
        raise InputError("A code needs your name. Add --name NAME.")
    known = next((pupil for pupil in pupils if same_name(pupil.name, name)), None)
    return known.replace(name=name) if known else Pupil.new(name)


def restore(home: Lobby, name: str, text: str, as_json: bool) -> None:
    """Take up the progress in a code, and hand in as its pupil from now on."""
    code = homework.read_own_code(HomeworkList.open(home, name), text)
    study = home.study_of(Options(dictionary=name), home.studied())
    said = homework.restore(home, study, code)
    put_pupil_first(home.library.home, Pupil(code.pupil_id, code.name))
    if as_json:
        emit({"name": code.name, "words": len(code.schedules_of(study.memories))})
    else:
        say(*wrap(printable(said)))
