import base64
import csv
import json
import shutil
import zlib
from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest

from jotto import InputError
from jotto.cli.launch import storage
from jotto.engine import Match
from jotto.files import games_file
from jotto.play.challenge import write_challenge
from jotto.play.statistics import glance
from jotto.records import Mark
from jotto.store import transfer, vocabularies
from jotto.ui.reports import statistics_lines
from tests.helpers import events, lobby, play, setup

FORMAT_1 = Path(__file__).parents[1] / "fixtures" / "format1"


def everything():
    with storage().open() as archive:
        return archive.everything()


def merge(records):
    with storage().open(write=True) as archive:
        return transfer.merge(archive, records)


def win(guesses, *first, **options):
    session = lobby().play(setup(**options))
    misses = [str(digit) * session.activity.rules.length for digit in range(guesses - 1)]
    play(session, *first, *misses, session.activity.game.secret)


def figures(name=None):
    with storage().open() as archive:
        return glance(archive.summaries(), archive.matches(), name, date.today()).by_rules


def test_statistics_are_per_set_of_rules(jotto):
    for guesses in (3, 5, 5):
        win(guesses)
    win(2, ":hint", ":hint")
    win(1, length=3)
    play(lobby().play(setup()), ":giveup")
    play(lobby().play(setup()), "0000")
    play(lobby().play(setup(), secret="0123"), "0123")
    play(lobby().play(setup(), seed=1), ":giveup")
    ((four, three),) = events(jotto("stats", "--json"))
    assert (four["played"], four["solved"], four["best"]) == (4, 3, 3)
    assert (four["mean"], four["histogram"]) == (pytest.approx(13 / 3), {"3": 1, "5": 2})
    assert (four["with_hints"]["played"], three["played"], three["length"]) == (1, 1, 3)
    assert len(events(jotto("history", "--json"))[0]) == 9


def test_the_trend_sets_the_last_ten_against_those_before():
    for guesses in [6] * 2 + [2] * 10:
        win(guesses)
    assert "(mean 2.0, before 6.0)" in statistics_lines(figures()[0])[-1]


def test_a_challenge_counts_once():
    code = write_challenge(setup(), "0123")
    play(lobby().challenge(code), "4567", "0123")
    assert play(lobby().challenge(code.lower()), "0123")[-1]["guesses"] == 1
    assert figures()[0].unaided.guesses == (2,)


def test_only_the_players_own_rounds_count():
    play(lobby().match(setup(), Match(("Ann", "Bo"))), "0123", "0123", "4567", "0123", "4567")
    assert figures() == []
    assert figures("ann")[0].unaided.guesses == (2,)
    play(lobby().match(setup(), Match(("computer", "Cy"))), ":giveup", "0123")
    assert (figures()[0].unaided.played, figures()[0].unaided.solved) == (1, 0)


def test_moving_to_another_machine(jotto, tmp_path):
    play(lobby().play(setup("word"), secret="float"), "crane", ":mark out c")
    play(lobby().match(setup(), Match(("Ann", "Bo"), manual=True)), "1234")
    win(3)
    assert jotto("history", "export", "games.json").returncode == 0
    assert "float" not in (tmp_path / "games.json").read_text()
    before = everything()
    games_file().unlink()
    assert "Imported 3 games." in jotto("history", "import", "games.json").stdout
    assert everything() == before
    stored = games_file().read_bytes()
    assert "3 already here" in jotto("history", "import", "games.json").stdout
    assert games_file().read_bytes() == stored


def test_an_import_brings_a_game_forward_and_never_back():
    play(lobby().play(setup(), secret="0123"), "4567")
    (early,) = everything()
    late = replace(early, turns=early.game.guess("8901").turns)
    other = replace(early, turns=early.game.guess("2345").turns)
    assert [*merge([late]), *merge([early]), *merge([other])] == ["advanced", "known", "different"]
    assert everything() == [late]


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda export: export.update(version=99), "newer jotto"),
        (lambda export: export.update(format="other"), "not the JSON"),
        (lambda export: export.update(vocabularies={}), "word list is missing"),
        (lambda export: export["records"][1].pop("turns"), "game 2 .* missing .*turns"),
        (lambda export: export["records"][1].update(turns=[["crane", 2, 2]]), "game 2"),
        (lambda export: export["records"][1].update(id="\x1b[2J"), "game 2"),
    ],
)
def test_a_bad_export_is_refused_whole(tmp_path, spoil, words):
    win(2)
    play(lobby().play(setup("word"), secret="float"))
    export = json.loads(transfer.write_history(everything()))
    spoil(export)
    (tmp_path / "bad.json").write_text(json.dumps(export))
    with pytest.raises(InputError, match=f"Nothing was imported.*{words}"):
        transfer.load_history(tmp_path / "bad.json")


def test_deep_and_huge_files_are_refused(tmp_path):
    path = tmp_path / "games.json"
    path.write_text('{"a":' * 100_000)
    with pytest.raises(InputError, match="not the JSON"):
        transfer.load_history(path)
    with path.open("wb") as file:
        file.truncate(vocabularies.MAX_BYTES + 1)
    with pytest.raises(InputError, match="500 MB"):
        transfer.load_history(path)


def test_word_lists_that_unpack_past_the_limit_are_refused(monkeypatch, tmp_path):
    monkeypatch.setattr(vocabularies, "MAX_BYTES", 10_000)
    export = json.loads(transfer.write_history([]))
    export["vocabularies"] = {"big": base64.b64encode(zlib.compress(bytes(10_001))).decode()}
    (tmp_path / "games.json").write_text(json.dumps(export))
    with pytest.raises(InputError, match="unpack to over the limit"):
        transfer.load_history(tmp_path / "games.json")


def test_in_a_spreadsheet_text_stays_text(jotto, tmp_path):
    play(lobby().match(setup(), Match(("=1+1", "@Bo"))), "0123", "0123", "9876", "1234")
    jotto("history", "export", "games.CSV")
    with (tmp_path / "games.CSV").open(encoding="utf-8-sig", newline="") as file:
        done, paused = csv.DictReader(file)
    assert (done["codemaker"], done["codebreaker"], done["secret"]) == ("'=1+1", "'@Bo", "'0123")
    assert (paused["outcome"], paused["secret"], paused["guesses"]) == ("paused", "", "1")


@pytest.mark.parametrize("source", ["games.sqlite", "history.json"])
def test_format_1_opens_whole(home, source):
    """These files are never regenerated: every later release must open them as they are."""
    home.mkdir()
    if source.endswith(".json"):
        merge(transfer.load_history(FORMAT_1 / source))
    else:
        shutil.copy(FORMAT_1 / source, games_file())
    word, lost, daily, match = everything()
    assert (lost.outcome, lost.game.secret, daily.day) == ("gave-up", "r_gy", date(2026, 10, 1))
    assert (word.notes.marks, word.hints) == ({"t": "out"}, ((2, "count"),))
    assert play(lobby().resume(word.id), "cloud", "house")[-1]["guesses"] == 3
    told = play(lobby().resume(match.id), "4 0", "0123", "4567", "4 0", "4567")
    assert told[-1]["points"] == {"Ann": 1, "Bo": 4}


def test_of_two_copies_with_the_same_rows_the_later_marks_win():
    play(lobby().play(setup(), secret="0123"), "4567", ":mark out 4567")
    early = transfer.read_history(transfer.write_history(everything()))
    play(lobby().resume(None), ":mark clear", ":mark in 0")
    late = transfer.read_history(transfer.write_history(everything()))
    assert ([*merge(early)], everything()[0].notes.marks) == (["known"], {"0": Mark.IN})
    games_file().unlink()
    assert [*merge(early), *merge(late)] == ["added", "advanced"]
    assert everything()[0].notes.marks == {"0": Mark.IN}
