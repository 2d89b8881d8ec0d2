import pytest

from jotto import RulesError
from jotto.cli.launch import storage
from jotto.engine import Match, Skill
from tests.helpers import Running, events, lines, lobby, only, play, send, setup

MISSES = [f"99{tens}{units}" for tens in "89" for units in "56789"]


def match(jotto, *typed, options=()):
    args = ["match", "number", "--players", "Ann,Bo", "--json", *options]
    return events(jotto(*args, input=lines(*typed)))


def begin(players=("Ann", "Bo"), rules=None, given=None, **terms):
    return (given or lobby()).match(rules or setup(), Match(players, **terms))


def test_solved_on_row_three_and_unsolved(jotto):
    told = match(jotto, "0123", *MISSES[:2], "0123", "4321", *MISSES)
    assert told[-1] == {"event": "match-end", "points": {"Ann": 3, "Bo": 11}, "winner": "Bo"}
    assert [(e["maker"], e["round"]) for e in only("start", told)] == [("Ann", 1), ("Bo", 2)]
    (listed,) = events(jotto("history", "--json"))[0]
    assert (listed["outcome"], listed["winner"]) == ("finished", "Bo")
    (review,) = events(jotto("review", f"{listed['id']}.2", "--json"))
    assert (review["secret"], len(review["turns"])) == ("4321", 10)
    assert events(jotto("stats", "--json")) == [[]]


def test_giving_up_early_saves_no_points():
    assert play(begin(), "0123", ":giveup", "4567", "4567")[-1]["points"] == {"Ann": 11, "Bo": 1}


def test_a_paper_secret_that_broke_the_rules_is_forfeited():
    told = play(begin(manual=True), "1234", "1 0", ":dispute", "1155", ":forfeit")
    assert only("reveal", told) == [{"event": "reveal", "maker": "Ann"}]
    assert ":forfeit" in only("refused", told)[0]["message"]
    assert only("end", told)[0]["points"] == {"Ann": 0, "Bo": 3}
    assert play(lobby().resume(None))[0]["maker"] == "Ann"


def test_nobody_disputes_for_the_computer():
    told = play(begin(("Ann", "computer"), manual=True), "1 0", ":dispute")
    assert told[-1]["reason"] == "command"


def test_solved_on_row_ten_by_both_is_a_draw(jotto):
    told = match(jotto, "0123", *MISSES[:9], "0123", "4321", *MISSES[:9], "4321")
    assert (told[-1]["points"], told[-1]["winner"]) == ({"Ann": 10, "Bo": 10}, None)


def test_a_spoiled_round_is_replayed(jotto):
    spoiled = ["1234", "1 1", "5678", "2 0", ":dispute", "1278"]
    replay, second = ["0123", "4 0", "0123"], ["5678", "0 0", "0123", "yes", "0123"]
    told = match(jotto, *spoiled, *replay, *second, options=["--manual"])
    assert only("end", told)[0]["corrections"] == [{"turn": 1, "bulls": 2, "cows": 0}]
    assert only("end", told)[0]["points"] == {"Ann": 0, "Bo": 3}
    assert [start["maker"] for start in only("start", told)] == ["Ann", "Ann", "Bo"]
    assert told[-1]["points"] == {"Ann": 1, "Bo": 5}


def test_a_race_can_be_drawn(jotto):
    told = match(jotto, "0123", "4567", "4568", "0124", "4567", "0123", options=["--race"])
    assert [e["breaker"] for e in only("feedback", told)] == ["Ann", "Bo", "Ann", "Bo"]
    assert told[-1]["winner"] is None


def test_a_match_killed_and_resumed(jotto):
    with Running("match", "number", "--players", "Ann,Bo") as running:
        running.read()
        running.write("0123")
        assert running.ask("4567")["turn"] == 1
    told = events(jotto("resume", "--json", input=lines("0123", "9876", "9876")))
    assert [turn["guess"] for turn in told[0]["turns"]] == ["4567"]
    assert told[-1]["points"] == {"Ann": 2, "Bo": 1}


@pytest.mark.parametrize(
    ("typed", "winner"),
    [(["4567", "0124"], "Ann"), (["4568", "0123"], "Bo"), ([":giveup"], "Bo")],
)
def test_a_race_goes_to_the_right_winner(typed, winner):
    told = play(begin(race=True), "0123", "4567", *typed)
    assert told[-1]["winner"] == winner
    assert {end["secret"] for end in only("end", told)} == {"0123", "4567"}
    with storage().open() as archive:
        assert "paused" not in [game.outcome for game in archive.everything()[0].games]


def test_a_race_resumes_with_the_right_player():
    play(begin(race=True), "0123", "4567", "4567")
    session = lobby().resume(None)
    assert play(session, "0123")[-1]["winner"] is None


def test_a_dispute_that_finds_no_error_is_giving_up():
    end = only("end", play(begin(manual=True), "1234", "0 0", ":dispute", "5678"))[0]
    assert (end["outcome"], end["points"]) == ("gave-up", {"Ann": 11, "Bo": 0})


def test_the_secret_is_revealed_when_no_code_fits():
    told = play(begin(manual=True), "0123", "0 0", "4567", "0 0", "4589")
    assert "No secret fits" in only("note", told)[0]["message"]
    assert only("end", told)[0]["spoiled"]


def test_a_guess_that_waits_for_feedback_survives_a_resume():
    play(begin(manual=True), "1234")
    told = play(lobby().resume(None), "3 1", "1 2")
    assert [event["event"] for event in told] == ["start", "guess", "refused", "feedback"]


def test_no_event_repeats_a_refused_secret():
    told = play(begin(rules=setup("word")), "hello", "qzjxv", ":float", "float", "crane")
    assert [e["reason"] for e in only("refused", told)] == ["repeats", "not-a-word", "command"]
    assert not any(word in str(told) for word in ("hello", "qzjxv", "float"))
    assert told[0]["limit"] == 20


def test_a_secret_typed_unseen_is_confirmed():
    session = begin(given=lobby(confirm=True))
    assert "did not match" in play(session, "0123", "0124")[-1]["message"]
    assert send(session, "4567", "4 5 6 7", "4567")[0]["solved"]


def test_hints_are_only_for_playing_the_computer():
    assert play(begin(), "0123", ":hint")[-1]["event"] == "refused"
    assert play(begin(("computer", "Bo")), ":hint")[-1]["event"] == "hint"


@pytest.mark.parametrize("skill", list(Skill))
def test_the_computer_finds_an_obscure_word(skill):
    told = play(begin(("Ann", "computer"), setup("word", limit=40), skill=skill), "quoth")
    assert only("end", told)[0]["outcome"] == "solved"
    assert told[-1]["maker"] == "computer"


@pytest.mark.parametrize(
    ("mode", "options", "secret"),
    [("colour", {}, "rbgy"), ("word", {"length": 6, "any_word": True}, "tailor")],
)
def test_the_computer_catches_wrong_feedback(mode, options, secret):
    session = begin(("Ann", "computer"), setup(mode, **options), manual=True)
    told = play(session)
    while session.prompt.guess:
        told += send(session, "0 0")
    told += send(session, secret)
    assert only("end", told)[0]["points"] == {"Ann": 0, "computer": 3}


@pytest.mark.parametrize(
    ("terms", "words"),
    [
        ({"rounds": 3}, "even number"),
        ({"players": ("Ann", "ann")}, "two different"),
        ({"players": ("Ann", "\x1b[2J")}, "printable"),
        ({"race": True, "manual": True}, "Choose"),
        ({"players": ("Ann", "computer"), "rules": setup(length=9)}, "cannot play"),
    ],
)
def test_a_match_on_impossible_terms_is_refused(terms, words):
    with pytest.raises(RulesError, match=words):
        begin(**terms)
