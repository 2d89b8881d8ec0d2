"""Study as a spelling game, and over days: what comes back, and when."""

import json
from collections import Counter
from datetime import UTC, date, datetime, timedelta

import pytest

from jotto.modes import Options
from jotto.overview import Overview
from jotto.play.study.sitting import MOST_MISSES, NEW_A_DAY, NothingDueError
from tests.helpers import events, lines, lobby, only, play, send
from tests.test_releases import restore

TWELVE = [
    "plant",
    "house",
    "cloud",
    "brick",
    "storm",
    "water",
    "light",
    "sound",
    "frame",
    "whisk",
    "cat",
    "monkey",
]
MONDAY = datetime(2026, 3, 2, 12, tzinfo=UTC)


@pytest.fixture
def build(jotto, tmp_path):
    def run(name, *rows, options=()):
        (tmp_path / f"{name}.csv").write_text(lines("Word,Meaning", *rows), "utf-8")
        source = ["--from", f"{name}.csv", "--repeats", "--force"]
        assert jotto("dict", "build", name, *source, *options).returncode == 0
        return Options(dictionary=name)

    return run


@pytest.fixture
def twelve(build):
    return build("twelve", *(f"{word},thing {number}" for number, word in enumerate(TWELVE)))


def on(day):
    return lobby(clock=lambda: MONDAY + timedelta(day))


def secret(session):
    return session.activity.saveable.secret


def sit(session, knows):
    """Answer each word that is known and give up the others. Gives the words in their order."""
    play(session)
    asked = []
    while session.prompt:
        asked.append(word := secret(session))
        send(session, word if knows(word) else ":giveup")
    return asked


def progress(home, options):
    return home.study_of(options, home.studied()).memories


@pytest.mark.slow
@pytest.mark.parametrize("slip", ["recieve", "xxxxxxx"])
@pytest.mark.parametrize("clues", [True, False])
def test_any_attempt_is_scored_and_a_misspelt_word_comes_back(build, slip, clues):
    options = build("one", "receive,to get", options=["--base", "en"])
    told = play(lobby().study(options, clues=clues), slip)
    assert (told[-1]["event"], "receive" in str(told)) == ("feedback", False)
    told = play(lobby().study(options, clues=clues), "receive")
    comes_back = clues or slip == "recieve"
    assert only("end", told)[0].get("returns", False) == comes_back
    assert progress(lobby(), options)["receive"].known != comes_back


def test_no_hint_or_refusal_names_the_word(build):
    options = build("one", "receive,to get", options=["--base", "en"])
    strict = Options(any_word=False).over(options)
    told = play(
        lobby().study(strict), "recieve", "perfect", *[":hint"] * 5, *[":why"] * 12, ":quit"
    )
    assert "receive" not in str(told).lower()
    assert "dict add" not in str(told)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("language", "entry", "typed", "form"),
    [
        ("fr", "la chèvre", "chévre", "chèvre"),
        ("fr", "la chèvre", "chevre", "chèvre"),
        ("fr", "la chèvre", "Chèvre", None),
        ("fr", "la chèvre", "la chèvre", None),
        ("fr", "le chat", "la chat", "le chat"),
        ("fr", "le chat", "lechat", None),
        ("fr", "l'âne (m)", "l’âne", None),
        ("de", "der Käfig", "kafig", "Käfig"),
    ],
)
def test_an_accent_or_an_article_is_accepted_and_pointed_out(build, language, entry, typed, form):
    options = build("one", f"{entry},an animal", options=["--lang", language, "--column", "1"])
    (end,) = only("end", play(lobby().study(options, clues=True), typed))
    assert (end["outcome"], end["guesses"], end.get("true_form")) == ("solved", 1, form)


def test_an_accent_that_makes_another_word_of_the_list_is_not_forgiven(build):
    options = build(
        "two", "schon,already", "schön,beautiful", options=["--lang", "de", "--column", "1"]
    )
    session = lobby().study(options)
    other = "schon" if secret(session) == "schön" else "schön"
    assert not play(session, other)[-1]["solved"]


@pytest.mark.parametrize("meaning", ["table", "[media]", ""])
def test_a_nudge_takes_the_place_of_a_clue_that_is_none(build, meaning):
    options = build("one", f"table,{meaning}")
    for told in (
        play(lobby(save=False).study(options), ":clue"),
        play(lobby().study(options, clues=True)),
    ):
        assert only("clue", told)[0]["meaning"] is None
        assert only("nudge", told)[0]["facts"][0]["symbol"] in "table"


def test_a_word_found_in_nine_guesses_comes_back(build):
    options = build("one", "plant,it grows")
    told = play(lobby().study(options), *(letter * 5 for letter in "bcdefghi"), "plant")
    assert (only("end", told)[0]["returns"], told[-1]["event"]) == (True, "start")


@pytest.mark.slow
def test_every_word_is_reached_though_each_is_given_up(twelve):
    asked = sit(session := lobby().study(twelve), knows=lambda _: False)
    assert set(asked[:24]) == set(TWELVE)
    assert set(Counter(asked).values()) == {MOST_MISSES}
    assert asked[4] == asked[0]
    assert sorted(word for word, _ in session.activity.closing()[-1].missed) == sorted(TWELVE)


def test_short_sittings_reach_every_word_too(twelve):
    asked = []
    for _ in range(8):
        play(session := lobby().study(twelve))
        for _ in range(3):
            asked.append(secret(session))
            send(session, ":giveup")
        assert set(send(session, ":quit")[-1]["missed"]) <= set(asked)
    assert set(asked) == set(TWELVE)


@pytest.mark.slow
def test_over_a_month_known_words_grow_rare_and_missed_ones_return(twelve):
    known, days = set(TWELVE[::2]), {word: [] for word in TWELVE}
    for day in range(30):
        for word in set(sit(on(day).study(twelve, clues=True, due=True), known.__contains__)):
            days[word].append(day)
    assert sum(own[0] == 0 for own in days.values()) == NEW_A_DAY
    for word, own in days.items():
        if word in known:
            assert len(own) == 3
            assert own[2] - own[1] > 2 * (own[1] - own[0])
        else:
            assert own == list(range(own[0], 30))
    assert {word for word, memory in progress(on(30), twelve).items() if memory.known} == known


def test_with_nothing_due_it_says_when(jotto, build):
    options = build("one", "plant,it grows")
    sit(lobby().study(options, due=True), lambda _: True)
    then = str(date.today() + timedelta(2))
    with pytest.raises(NothingDueError):
        lobby().study(options, due=True)
    said = jotto("study", "one", "--due")
    assert (said.returncode, then in said.stdout) == (0, True)
    assert events(jotto("study", "one", "--due", "--json"))[0]["next"] == then
    assert json.loads(jotto("study", "one", "--progress", "--json").stdout) == [
        {"word": "plant", "seen": 1, "known": True, "due": then}
    ]
    assert "1 of 1 word known" in jotto("study", "one", "--progress").stdout


def test_home_says_how_many_are_due(jotto, twelve):
    sit(on(0).study(twelve, clues=True), lambda _: True)
    assert Overview(on(1)).due() == []
    assert [(each.name, each.words) for each in Overview(on(2)).due()] == [("twelve", 12)]
    assert "jotto study twelve --due --clues" in jotto("menu", "--plain").stdout


def test_progress_outlives_a_rebuild_and_moves_to_a_pack_in_another_home(jotto, build, tmp_path):
    sit(lobby().study(build("week", "plant,it grows", "river,it flows")), lambda w: w == "plant")
    build("week", "plant,a green thing", "river,it flows", "cloud,it rains")
    jotto("dict", "pack", "week", "next.jotto")
    jotto("history", "export", "games.json")
    school = {"JOTTO_HOME": str(tmp_path / "school")}
    jotto("history", "import", "games.json", env=school)
    here, there = (
        json.loads(jotto("study", name, "--progress", "--json", env=env).stdout)
        for name, env in (("week", {}), ("next.jotto", school))
    )
    assert here == there
    assert {x["word"]: (x["seen"], x["known"]) for x in here} == {
        "plant": (1, True),
        "river": (MOST_MISSES, False),
        "cloud": (0, False),
    }


def test_the_same_letters_in_another_language_are_another_word(build):
    french = build("fr1", "pain,bread", options=["--lang", "fr", "--column", "1"])
    english = build("en1", "pain,it hurts", options=["--base", "en"])
    sit(lobby().study(french), lambda _: True)
    assert [progress(lobby(), each)["pain"].seen for each in (french, english)] == [1, 0]


def test_what_was_studied_with_the_second_release_still_counts(home):
    restore("1.1.0", home)
    (game, *_) = (game for game in lobby().studied() if game.outcome != "paused")
    memory = progress(lobby(), Options(dictionary=game.setup.dictionary))[game.secret]
    assert (memory.seen, memory.due is not None) == (1, True)


@pytest.mark.parametrize("wrong_day", [3650, -20_000])
def test_a_wrong_clock_spoils_nothing(build, wrong_day):
    options = build("one", "plant,it grows")
    sit(on(0).study(options), lambda _: True)
    sit(on(wrong_day).study(options, restart=True), lambda _: True)
    assert progress(on(1), options)["plant"].due == (MONDAY + timedelta(1)).date()
    sit(on(2).study(options, due=True), lambda _: True)
    memory = progress(on(3), options)["plant"]
    assert (memory.seen, memory.known, memory.due) == (3, True, (MONDAY + timedelta(13)).date())


def test_new_options_apply_from_the_next_word_and_that_is_said(twelve):
    play(session := lobby().study(twelve), ":quit")
    again = lobby().study(Options(jots=True).over(twelve))
    told = play(again, secret(session))
    assert [start["jots"] for start in only("start", told)] == [False, True]
    assert "from the next" in only("note", told)[0]["message"]


def at(*moment):
    return lobby(clock=lambda: datetime(*moment).astimezone())


def test_a_word_that_has_just_been_shown_is_known_only_after_a_later_day(build):
    options = build("one", "necessary,needed")
    play(on(0).study(options, clues=True), ":giveup", "necessary")
    assert not progress(on(0), options)["necessary"].known
    play(on(1).study(options, clues=True), "necessary")
    assert progress(on(1), options)["necessary"].known


def test_a_sitting_across_midnight_is_one_day(build):
    late, early = build("late", "necessary,needed"), build("early", "rhythm,a beat")
    for options, first, second in (
        (late, (2026, 3, 2, 23, 58), (2026, 3, 3, 0, 2)),
        (early, (2026, 3, 2, 20, 58), (2026, 3, 2, 21, 2)),
    ):
        play(at(*first).study(options, clues=True), ":giveup", ":quit")
        session = at(*second).study(options, clues=True)
        play(session, secret(session))
    morning = at(2026, 3, 3, 9, 0)
    across_midnight = progress(morning, late)["necessary"]
    within_a_day = progress(morning, early)["rhythm"]
    assert across_midnight._replace(latest=None) == within_a_day._replace(latest=None)


@pytest.mark.parametrize("language", [[], ["--base", "en"]])
def test_a_list_with_no_language_does_not_inherit_another_lists_words(build, language):
    english = build("english", "pain,it hurts", "chat,a talk", "coin,money", options=language)
    sit(lobby().study(english, clues=True), lambda _: True)
    french = build("french", "pain,bread", "chat,cat", "coin,corner")
    assert [memory.seen for memory in progress(lobby(), french).values()] == [0, 0, 0]


def test_slips_of_the_wrong_length_take_no_row_and_bring_the_word_back(build):
    options = build("one", "necessary,needed")
    told = play(lobby().study(options, clues=True), "neccessary")
    told += play(lobby().study(options, clues=True), "necesary", "necessary")
    assert [each["reason"] for each in only("refused", told)] == ["length"] * 2
    (end,) = only("end", told)
    assert (end["guesses"], end["returns"]) == (1, True)
    assert not progress(lobby(), options)["necessary"].known


@pytest.mark.parametrize("rows", [("large,big", "great,big"), ("grey/gray,like ash",)])
def test_another_word_that_fits_the_clue_costs_nothing(build, rows):
    options = build("two", *rows)
    session = lobby().study(options, clues=True)
    word = secret(session)
    other = {"large": "great", "great": "large", "grey": "gray", "gray": "grey"}[word]
    told = play(session, other, word)
    assert only("refused", told)[0]["message"] == "That is right too, but another word is wanted."
    assert only("end", told)[0]["guesses"] == 1
    assert progress(lobby(), options)[word].known


@pytest.mark.parametrize(
    ("language", "entry", "typed", "known"),
    [
        ("es", "la caña", "cana", False),
        ("fr", "la fenêtre", "le fenêtre", False),
        ("fr", "la fenêtre", "fenetre", False),
        ("de", "der Fußball", "fussball", False),
        ("fr", "la fenêtre", "la fenêtre", True),
        ("fr", "un œuf", "oeuf", True),
        ("es", "¿qué tal?", "¿qué tal?", True),
        ("en", "o'clock", "o‘clock", True),
        ("en", "o'clock", "oʼclock", True),
        ("en", "run", "to run", True),
    ],
)
def test_only_an_exact_spelling_is_known(build, language, entry, typed, known):
    options = build("one", f"{entry},a thing", options=["--lang", language, "--column", "1"])
    (end,) = only("end", play(lobby().study(options, clues=True), typed))
    assert (end["outcome"], end["guesses"], "true_form" not in end) == ("solved", 1, known)
    assert progress(lobby(), options)[end["secret"]].known == known


def test_a_word_is_not_taken_for_an_article_and_another_word(build):
    options = build("one", "live,to dwell", options=["--base", "en"])
    assert play(lobby().study(options, clues=True), "alive")[-1]["event"] == "refused"


def test_entries_that_are_played_alike_each_have_their_own_clue(build):
    rows = "la côte,coast", "le côté,side"
    options = build("two", *rows, options=["--lang", "fr", "--column", "1"])
    answers, asked = {"coast": "côte", "side": "côté"}, []
    for day in 0, 5:
        session = on(day).study(options, clues=True)
        asked.append(only("clue", play(session))[0]["meaning"])
        assert "true_form" not in only("end", send(session, answers[asked[-1]]))[0]
    assert sorted(asked) == ["coast", "side"]


def test_a_kana_that_the_list_lacks_is_scored(build):
    options = build("kana", "ねこ,cat", options=["--column", "1"])
    assert play(lobby().study(options, clues=True), "ぬこ")[-1]["bulls"] == 1
