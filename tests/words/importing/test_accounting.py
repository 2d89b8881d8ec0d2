"""Nothing vanishes: every entry is kept or counted, and the summary says which."""

import csv
import json
import random
from string import ascii_lowercase

import pytest

from jotto.engine import InputError
from jotto.words.building.from_files import from_files
from jotto.words.importing.report import Report
from jotto.words.importing.table import Condition, ReadOptions
from jotto.words.languages import LANGUAGES
from tests.words.importing import files
from tests.words.test_commands import run

SEEDS = range(8)
PLAYABLE = ["{}", "{}", "{}", "der {}", "{} (m)", "sich {}n"]
UNPLAYABLE = ["{0} {0} {0} {0}", "{0}-{0}-7", "{}7", "q", "{0}{0}{0}{0}"]
LISTS = {
    "plain": lambda entries: "\n".join(entries),
    "numbered": lambda entries: "".join(f"{n}. {e}\n" for n, e in enumerate(entries, 1)),
    "worksheet": lambda entries: "".join(f"{entry} ______\n" for entry in entries),
    "one line": ", ".join,
    "counts": lambda entries: "".join(f"{entry} 70\n" for entry in entries),
    "definitions": lambda entries: "".join(f"{entry} - it is a thing\n" for entry in entries),
    "quizlet": lambda entries: ";".join(f"{entry},it is a thing" for entry in entries),
    "json": json.dumps,
    "javascript": lambda entries: f"const WORDS = {json.dumps(entries)};",
    "docx": lambda entries: files.docx("".join(map(files.paragraph, entries))),
}


def random_entries(seed, playable=PLAYABLE, unplayable=UNPLAYABLE):
    """Entries, each with the word that it should give. There are more than any sample has."""
    chance = random.Random(seed)
    stems = ["".join(chance.choices(ascii_lowercase, k=6)) for _ in range(300)]
    for _ in range(chance.choice([40, 350])):
        stem, is_playable = chance.choice(stems), chance.random() < 0.8
        template = chance.choice(playable if is_playable else unplayable)
        yield template.format(stem), stem + "n" * template.endswith("}n") if is_playable else None


def check(path, pairs, titles=0, **hints):
    skipped = []
    report, options = (
        Report(on_skip=skipped.append),
        ReadOptions(base_language=LANGUAGES["de"], **hints),
    )
    selection = from_files([path], options, str.lower, report, repeats=True, lengths=None)
    words = {word for _, word in pairs if word}
    assert set(selection.secrets) == words
    assert report.kept_entries == len(words)
    assert report.skipped.total() == len(skipped) == len(pairs) + titles - len(words)
    assert all(each.file == path.name and each.entry for each in skipped)


@pytest.mark.slow
@pytest.mark.parametrize("kind", LISTS)
def test_every_entry_of_a_list_is_accounted_for(write, kind):
    for seed in SEEDS:
        pairs = list(random_entries(seed))
        check(write(LISTS[kind]([entry for entry, _ in pairs])), pairs)


@pytest.mark.slow
@pytest.mark.parametrize("kind", files.TABLES)
def test_every_entry_of_a_table_is_accounted_for(write, kind):
    for seed in SEEDS[:4]:
        pairs = [*random_entries(seed), ("", None)]
        rows = [[entry, str(place % 3)] for place, (entry, _) in enumerate(pairs)]
        path, titles = write(files.TABLES[kind]([["Word", "Week"], *rows])), kind in files.HEADED
        check(path, pairs, titles)
        taken = [(entry, word if n % 3 else None) for n, (entry, word) in enumerate(pairs)]
        check(path, taken, titles, where=(Condition("Week", "1"), Condition("week", "02")))


@pytest.mark.parametrize("seed", SEEDS)
def test_running_text_and_hunspell(write, seed):
    pairs = list(random_entries(seed, ["{}"], UNPLAYABLE[2:]))
    entries = [entry for entry, _ in pairs]
    check(write(" ".join(entries)), pairs, text=True)
    check(write("\n".join(["9", *entries]), "de.dic"), pairs)


def test_the_json_says_what_was_trimmed(write):
    command = "build", "x", "--force", "--from", write("der Hund\ndie Blume, -n\nPferd\n")
    assert json.loads(run(*command, "--json").stdout)["trimmed"]["grammar note"] == {
        "count": 1,
        "examples": [{"entry": "die Blume, -n", "words": ["Blume"]}],
    }


@pytest.mark.parametrize(
    ("content", "options", "warns"),
    [
        ("tiger\nzebra\ncamel\nr2d2\n", [], True),
        ("tiger\nzebra\ncamel\nhorse\nr2d2\n", [], False),
        ("# zoo\nWeek,Word\n1,tiger\n2,zebra\n2,camel\n", ["--where", "Week=1"], False),
        ("tiger tiger tiger zebra", ["--text"], False),
        ("3\ntiger/S\ncat\ndog\n", ["--lengths", "5"], False),
    ],
)
def test_losing_over_a_fifth_is_said_first(write, content, options, warns):
    first = run("build", "x", "--from", write(content), *options).stdout.splitlines()[0]
    assert first.startswith("Warning: 1 of the 4 entries in words.txt" if warns else "Kept")


def test_skipped_entries_are_written_as_text(write, tmp_path):
    path = write("tiger\n=1+1\nsea lion 2b\n\x1b[2J\nzebra\ntiger\ncamel\n")
    run("build", "x", "--from", path, "--skipped", tmp_path / "out.csv")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        assert list(csv.reader(file)) == [
            ["file", "entry", "reason"],
            ["words.txt", "'=1+1", "a formula with no saved value"],
            ["words.txt", "sea lion 2b", "not a word or a short phrase"],
            ["words.txt", "'\\x1b[2J", "not only letters"],
            ["words.txt", "tiger", "listed before"],
        ]


@pytest.mark.parametrize("name", ["en.dic", "en.aff", "link.csv", "none/../en.dic", "none/x.csv"])
def test_skipped_entries_never_overwrite_an_input(write, tmp_path, home, name):
    dic, aff = write("1\ntiger\n", "en.dic"), write("SET UTF-8\n", "en.aff")
    (tmp_path / "link.csv").hardlink_to(dic)
    with pytest.raises(InputError, match="Give --skipped another name"):
        run("build", "x", "--from", dic, "--skipped", tmp_path / name)
    assert (dic.read_text(), aff.read_text(), home.exists()) == ("1\ntiger\n", "SET UTF-8\n", False)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--where", "Week"], "no COLUMN=VALUE"),
        (["--where", "Term=1"], 'no column "Term"'),
        (["--where", "Week=9"], 'Column "Week" has "1" and "2"'),
        (["--meanings", "French"], 'no column "French"'),
        (["--text", "--column", "2"], "Running text has no columns"),
    ],
)
def test_options_that_fit_no_row_are_refused(write, options, message):
    with pytest.raises(InputError, match=message):
        run("build", "x", "--from", write("Week,Word\n1,tiger\n2,zebra\n"), *options)
