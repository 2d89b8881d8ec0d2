import pytest

from jotto.live.hosted_game import RejectedError
from jotto.live.names import NameLook, is_rude, read_seat_name


@pytest.mark.parametrize(
    "name",
    ["", " ", "x" * 21, "A\x1b[2J", "\u202eAnn", "\u3164", "\u200c", "Computer", "Latecomer 1"],
)
def test_a_name_that_no_player_may_have_is_rejected(name):
    with pytest.raises(RejectedError):
        read_seat_name(name)


def test_a_persian_name_keeps_its_joiner():
    assert read_seat_name(" علی\u200cرضا ") == "علی\u200cرضا"


@pytest.mark.parametrize(
    "other",
    ["ALI", "Ali\u3164", "Ali\ufe0f", "\u0410li", "\u0430li", "AIi", "A li", "Ａｌｉ", "A\u200dli"],
)
def test_names_that_look_alike_are_one(other):
    assert NameLook.of("Ali").is_like(NameLook.of(other))


@pytest.mark.parametrize("pair", [("Ian", "Lan"), ("Zoe", "Zoë"), ("P1", "P11"), ("Ann", "Anna")])
def test_names_that_differ_are_two(pair):
    assert not NameLook.of(pair[0]).is_like(NameLook.of(pair[1]))


@pytest.mark.parametrize(
    "name", ["Mr Shit", "BigShit", "sh1t", "s.h.i.t", "shiiiit", "\u0455hit", "xXfuckXx", "a$$hole"]
)
def test_a_rude_name_is_known_through_its_disguise(name):
    assert is_rude(name, "en")


@pytest.mark.parametrize(
    "name",
    [
        "Yamashita",
        "Harshit",
        "Scunthorpe",
        "Cassandra",
        "Hancock",
        "Pornthip",
        "Yusuf Uckan",
        "Ana L",
        "Nancy",
        "Wang",
        "Dick",
        "Peter",
    ],
)
def test_a_real_name_is_welcome(name):
    assert not is_rude(name, "fr")


def test_the_dictionarys_language_counts_and_no_other():
    assert (is_rude("Putain", "fr"), is_rude("Putain", "en")) == (True, False)
