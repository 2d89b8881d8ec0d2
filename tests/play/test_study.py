"""Going round a list: in study, in ordinary play and in dailies."""

import json
from datetime import date, timedelta
from itertools import pairwise

import pytest

from jotto.cli.launch import library
from jotto.engine import RulesError
from jotto.modes import Mode, Options
from jotto.play.challenge import write_challenge
from jotto.play.daily import daily_game
from tests.helpers import events, lines, lobby, only, play, send, setup

WORDS = ["cat", "bird", "horse", "monkey", "tiger", "zebra"]
TEN = ["plant", "house", "cloud", "brick", "storm", "water", "light", "sound", "frame", "whisk"]


@pytest.fixture
def words(tmp_path):
    def save(*entries, name="words.txt"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(lines(*entries), "utf-8")
        return str(path)

    return save


def study(path, given=None, **options):
    session = (given or lobby()).study(Options(dictionary=path, **options))
    return session, play(session)


def secret(session):
    return session.activity.saveable.game.secret


@pytest.mark.parametrize("save", [True, False])
def test_study_goes_through_every_length_and_brings_back_what_was_missed(words, save):
    session, told = study(words(*WORDS), lobby(save=save))
    missed, order = secret(session), []
    told += send(session, ":giveup")
    while session.prompt:
        order.append(secret(session))
        told += send(session, "x" * len(order[-1]), order[-1])
    assert sorted(order) == sorted(WORDS)
    assert order[3] == missed
    assert [start["progress"]["done"] for start in only("start", told)] == [0, 0, 1, 2, 3, 4, 5]
    assert told[-1] == {
        "event": "study-end",
        "progress": {"done": 6, "total": 6},
        "missed": [missed],
        "next": str(date.today() + timedelta(1)),
    }


def test_study_survives_a_restart_and_begins_again_when_it_is_done(words):
    path = words(*WORDS)
    session, _ = study(path)
    send(session, secret(session))
    send(session, "x" * len(word := secret(session)), ":quit")
    for again in study(path)[0], lobby().resume(None):
        (start,) = only("start", play(again))
        assert (start["progress"]["done"], len(start["turns"]), secret(again)) == (1, 1, word)
    while again.prompt:
        send(again, secret(again))
    _, told = study(path)
    assert (told[0]["progress"]["done"], "afresh" in told[-1]["message"]) == (0, True)


def test_a_clue_is_the_meaning_without_the_word(jotto, words):
    path = words("Word,Meaning", "table,a table to eat at", name="one.csv")
    told = events(jotto("study", path, "--json", input=":clue\n"))
    assert only("clue", told)[0]["meaning"] == "a ___ to eat at"
    assert only("clue", events(jotto("study", path, "--json")))  # It is still there on return.
    assert json.loads(jotto("history", "--json").stdout)[0]["hinted"]


def test_a_study_has_every_entry_unless_repeats_are_ruled_out(words):
    path = words("cat", "school", "letter", "sea lion")
    assert study(path)[1][0]["progress"]["total"] == 4
    assert study(path, repeats=False)[1][0]["progress"]["total"] == 2
    assert study(path, guess_repeats=False)[1][0]["progress"]["total"] == 2


def test_no_secret_returns_until_the_rest_have_had_a_turn(words):
    rules = setup("word", dictionary=words(*TEN))
    drawn = []
    for _ in range(30):
        play(session := lobby().play(rules))
        drawn.append(secret(session))
    assert [sorted(drawn[at : at + 10]) for at in (0, 10, 20)] == [sorted(TEN)] * 3
    assert all(one != other for one, other in pairwise(drawn))
    assert secret(lobby().play(rules, seed=4)) == rules.rules.draw(4)


def test_dailies_go_round_any_other_list(words):
    options = Options(dictionary=words(*TEN))
    days = (date(2026, 3, 3) + timedelta(day) for day in range(10))
    assert sorted(
        daily_game(Mode.WORD, options, day, library()).game.secret for day in days
    ) == sorted(TEN)


def test_a_dictionary_with_repeats_has_hints_reviews_and_challenges(jotto, words):
    path = words("sheep", "geese", "tiger", "otter")
    jotto("dict", "build", "few", "--from", path)
    jotto("dict", "build", "zoo", "--from", path, "--repeats")
    code = write_challenge(setup("word", dictionary="zoo"), "sheep")
    told = play(lobby().challenge(code), "otter", ":hint", ":hint", ":hint", "sheep")
    assert (told[0]["repeats"], only("hint", told)[-1]["guess"]) == (True, "sheep")
    assert json.loads(jotto("review", "--json").stdout)["turns"][0]["before"] == 4
    assert setup("word", dictionary="zoo", repeats=False).rules.vocabulary.secrets == ("tiger",)
    with pytest.raises(RulesError, match="--from FILE --repeats"):
        setup("word", dictionary="few", repeats=True)


def test_a_setting_for_repeats_in_every_mode_leaves_words_alone(jotto, home):
    home.mkdir()
    (home / "config.toml").write_text("repeats = true")
    assert [events(jotto(mode, "--json"))[0]["repeats"] for mode in ("word", "number")] == [
        False,
        True,
    ]


def test_files_of_one_name_have_changes_of_their_own(jotto, words, home):
    first, second = (words("plant", "house", name=f"{each}/words.txt") for each in "ab")
    jotto("--dict", first, "--secret", "plant", input="house\n")
    jotto("dict", "add", "crane", "--dict", first)
    assert "crane" not in setup("word", dictionary=second).rules.vocabulary.guesses
    assert events(jotto("resume", "--json", input="crane\n"))[1]["event"] == "feedback"
    jotto("history", "export", "all.json")
    assert "a/words.txt" not in (home.parent / "all.json").read_text()


def test_the_meaning_and_the_entry_are_shown_at_the_end_even_after_a_pause(jotto, words):
    words("der Hund,dog", "die Katze,cat", "das Pferd,horse", name="tiere.csv")
    jotto("dict", "build", "tiere", "--from", "tiere.csv", "--lang", "de")
    jotto("--dict", "tiere", "--secret", "katze", input="pferd\n")
    assert "The secret was Katze.\ndie Katze: cat\n" in jotto("resume", input="katze\n").stdout
    checked = json.loads(jotto("dict", "check", "hund", "--dict", "tiere", "--json").stdout)
    assert [checked[key] for key in ("word", "spelling", "meaning")] == ["hund", "Hund", "dog"]
