"""Homework from the terminal. Each person has a folder of their own."""

import csv
import io
import json
from functools import partial

import pytest

from tests.homework.lists import ANIMALS, ENTRY_FOR, as_csv

SITE = "https://example.org/jotto"


@pytest.fixture
def person(jotto, tmp_path):
    return lambda name: partial(jotto, env={"JOTTO_HOME": str(tmp_path / name)})


@pytest.fixture
def teacher(person, tmp_path):
    (tmp_path / "week3.csv").write_text(as_csv(ANIMALS), "utf-8")
    run = person("teacher")
    assert run("dict", "build", "week3", "--from", "week3.csv").returncode == 0
    return run


def link_from(teacher, name="week3"):
    return json.loads(teacher("dict", "link", name, "--site", SITE, "--json").stdout)["link"]


def study(pupil, name, *, knows, words=3):
    """Meet some words, by trying every entry in turn on each or by giving up."""
    told = pupil("study", name, "--clues", "--json", input=":quit\n").stdout
    for _ in range(words):
        meaning = next(
            json.loads(x)["meaning"] for x in reversed(told.splitlines()) if '"clue"' in x
        )
        answer = ENTRY_FOR[meaning] if knows else ":giveup"
        told = pupil("study", name, "--clues", "--json", input=f"{answer}\n:quit\n").stdout


def hand_in(pupil, name, *options):
    return json.loads(pupil("study", name, "--hand-in", "--json", *options).stdout)["code"]


def progress(pupil, name):
    words = json.loads(pupil("study", name, "--progress", "--json").stdout)
    return {each["word"]: (each["known"], each["due"]) for each in words if each["seen"]}


def report(teacher, *codes, name="week3"):
    result = teacher("dict", "report", name, "-", input="\n".join(codes))
    return list(csv.reader(io.StringIO(result.stdout))), result.stderr


@pytest.mark.slow
def test_a_link_is_taken_wherever_a_pack_is(teacher, person):
    link, pupil = link_from(teacher), person("ann")
    assert link == link_from(teacher)
    assert link.startswith(f"{SITE}/#list/")
    table = teacher("dict", "export", "week3", "--table").stdout
    assert pupil("dict", "export", link, "--table").stdout == table
    assert "Solved" in pupil("play", "--dict", link, "--secret", "katze", input="katze\n").stdout
    assert "Installed week3, with 12 entries" in pupil("dict", "install", link).stdout
    assert link_from(pupil) == link_from(pupil, link) == link


def test_a_link_needs_a_site_and_a_long_one_offers_the_pack(teacher, tmp_path):
    assert "--site URL" in teacher("dict", "link", "week3").stderr
    words = teacher("dict", "export", "en", "--table", "--length", "3").stdout
    (tmp_path / "long.csv").write_text(words, "utf-8")
    assert "some apps cut" in teacher("dict", "link", "long.csv", "--site", SITE).stderr
    assert "Hand out a pack" in teacher("dict", "link", "en", "--site", SITE).stderr
    assert "no list in it" in teacher("study", f"{SITE}/").stderr


def test_a_correction_replaces_the_list_and_an_old_link_does_not_undo_it(teacher, person, tmp_path):
    old, pupil = link_from(teacher), person("ann")
    pupil("dict", "install", old)
    study(pupil, old, knows=True)
    before = progress(pupil, old)
    (tmp_path / "week3.csv").write_text(as_csv(ANIMALS | {"der Igel": "hedgehog"}), "utf-8")
    teacher("dict", "rebuild", "week3")
    new = link_from(teacher)

    assert progress(pupil, new) == before
    assert "hedgehog" in pupil("dict", "export", old, "--table").stdout
    assert "13 entries" in pupil("dict", "install", new).stdout
    assert "already a dictionary" in pupil("dict", "install", old).stderr


@pytest.mark.slow
def test_a_code_restores_progress_and_the_newer_of_the_two_wins(teacher, person):
    link, ann, elsewhere = link_from(teacher), person("ann"), person("elsewhere")
    assert "--name NAME" in ann("study", link, "--hand-in").stderr
    study(ann, link, knows=False, words=12)
    early = hand_in(ann, link, "--name", "Ann")
    assert "progress on 0 words" in ann("study", link, "--restore", early).stdout

    elsewhere("study", link, "--restore", early)
    assert progress(elsewhere, link) == progress(ann, link)
    study(elsewhere, link, knows=True)
    later = progress(elsewhere, link)
    assert later != progress(ann, link)
    elsewhere("study", link, "--restore", early)
    assert progress(elsewhere, link) == later

    rows, _ = report(teacher, early, hand_in(elsewhere, link))
    assert [row[0] for row in rows] == ["name", "Ann"]
    assert rows[1].count("learning") == 3


def test_a_report_has_the_hardest_word_first_and_keeps_two_sams_apart(teacher, person):
    link = link_from(teacher)
    teacher("dict", "pack", "week3", "week3.jotto")
    codes = []
    for home, name, source, knows in [
        ("one", "Sam", link, True),
        ("two", "Sam", "week3.jotto", False),
        ("three", "=1+1", "week3.csv", True),
    ]:
        study(person(home), source, knows=knows)
        codes.append(hand_in(person(home), source, "--name", name))

    (heading, *rows), complaints = report(teacher, *codes)
    assert (sorted(row[0] for row in rows), complaints) == (["'=1+1", "Sam", "Sam (2)"], "")
    assert sorted(row.count("known") for row in rows) == [0, 3, 3]
    columns = [[mark for mark in column if mark] for column in list(zip(*rows, strict=True))[1:]]
    shares = [marks.count("known") / len(marks) if marks else 2 for marks in columns]
    assert shares == sorted(shares)
    assert {"Bär", "guten Morgen"} < set(heading)


def test_a_damaged_code_and_one_for_a_copy_are_named_and_skipped(teacher, person, tmp_path):
    teacher("dict", "build", "copy", "--from", "week3.csv")
    link = link_from(teacher)
    study(person("cy"), link, knows=True)
    cut = hand_in(person("cy"), link, "--name", "Cy")[:-5]
    other = hand_in(person("bo"), link_from(teacher, "copy"), "--name", "Bo")
    rows, complaints = report(teacher, hand_in(person("ann"), link, "--name", "Ann"), other, cut)
    assert [row[0] for row in rows[1:]] == ["Ann"]
    assert 'line 2 of the input, from "Bo": it is for another list' in complaints
    assert 'line 3 of the input, perhaps from "Cy": it is cut short' in complaints
    assert "another list" in person("bo")("study", link, "--restore", other).stderr


def test_a_list_that_is_removed_and_built_again_is_another_list(teacher, person):
    code = hand_in(person("ann"), link_from(teacher), "--name", "Ann")
    teacher("dict", "remove", "week3")
    teacher("dict", "build", "week3", "--from", "week3.csv")
    assert "for another list" in report(teacher, code)[1]


def test_a_report_reads_text_as_windows_saves_it_and_never_writes_over_it(
    teacher, person, tmp_path
):
    code = hand_in(person("ann"), link_from(teacher), "--name", "Zoë")
    (tmp_path / "mail.txt").write_text(f"Grüße!\r\n{code}\r\n", "utf-16")
    refused = teacher("dict", "report", "week3", "mail.txt", "--output", "mail.txt", "--force")
    assert "is read by this command" in refused.stderr
    teacher("dict", "report", "week3", "mail.txt", "--output", "marks.csv")
    assert "\nZoë," in (tmp_path / "marks.csv").read_text("utf-8-sig")
