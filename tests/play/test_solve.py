import pytest

from jotto import InputError, score
from tests.helpers import events, lobby, play, send, setup


def solve(mode, *clues, **options):
    return lobby().solve(setup(mode, **options), list(clues))


@pytest.mark.parametrize(
    ("mode", "secret"), [("colour", "oppy"), ("number", "9071"), ("word", "hands")]
)
def test_the_computer_breaks_a_code(mode, secret):
    session = solve(mode)
    told = play(session)
    while session.prompt:
        told += send(session, "{} {}".format(*score(secret, told[-1]["guess"])))
    assert (told[-1]["outcome"], told[-1]["secret"]) == ("solved", secret)


def test_a_conflict_names_every_row_that_could_be_wrong(jotto, home):
    typed = "1 1\n:fix 2 4 1\n:fix 2 2 0\n:undo\n:undo\n"
    clues = ["rrbb=0,0", "ggyy=0,0", "ppoo=0,0"]
    told = events(jotto("solve", "colour", *clues, "--json", input=typed))
    kinds = ["conflict", "refused", "refused", "suggestion", "conflict", "suggestion", "end"]
    assert [event["event"] for event in told] == kinds
    assert told[0]["suspects"] == [1, 2, 3]
    assert told[-2]["remaining"] == 16
    assert not home.exists()


def test_clues_for_a_guess_of_ones_own():
    told = play(solve("colour"), "red red blue blue 0 0", "ggyy=1,0", "3 1", "ggyy 00")
    assert [event.get("remaining") for event in told] == [1296, 256, 32, None, 16]
    assert told[3]["reason"] == "feedback"


def test_few_secrets_are_listed():
    (told,) = play(solve("number", "0123=2,2"))
    assert told["candidates"] == ["0132", "0213", "0321", "1023", "2103", "3120"]


def test_it_widens_to_the_whole_dictionary_and_says_so():
    (told,) = play(solve("word", "hando=4,0", "xxxxs=1,0"))
    assert (told["guess"], told["widened"]) == ("hands", True)


def test_a_win_that_contradicts_a_row_is_a_conflict():
    told = play(solve("number"), "0123 0 0", "0456 4 0", ":fix 1 1 0")
    assert told[-2]["suspects"] == [1, 2]
    assert told[-1]["secret"] == "0456"


def test_with_jots_a_full_count_is_an_anagram_and_yes_is_the_win():
    told = play(solve("word", jots=True), "pears 5", "spear yes")
    assert sorted(told[1]["guess"]) == sorted("pears")
    assert told[-1]["secret"] == "spear"


@pytest.mark.parametrize("clue", ["1234", "123=1,1", "1234=3,1", "1234=x"])
def test_a_bad_clue_is_named(clue):
    with pytest.raises(InputError, match=clue):
        solve("number", clue)
