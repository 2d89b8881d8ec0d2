import pytest

from jotto import InputError
from jotto.cli.launch import library
from jotto.play.challenge import read_challenge, write_challenge
from jotto.store import challenge_codes
from tests.helpers import events, lobby, only, play, setup

PINNED = [
    ("word", {}, "float", "067D-NHJE-WGHE2-DS4M-W242-ADJCR"),
    ("word", {"length": 4, "level": "hard", "jots": True}, "lamp", "0495-TBWEN-QDSMG-NT25D-GNVKW"),
    ("number", {"limit": 8, "guess_repeats": False}, "0427", "04YS-ZK7N-51HF-8VGF-P75Y8"),
    ("number", {"symbols": "0123456789abcdef"}, "c0de", "04C3-GHDQ8-68GK1-NED26-6DXB1-9Z42P"),
    (
        "colour",
        {"colours": 8, "blanks": True, "length": 5},
        "w_rrc",
        "04JN-XT8P7-PHZN5-AX10J-7VMNX",
    ),
]


@pytest.mark.parametrize(("mode", "options", "secret", "code"), PINNED)
def test_codes_are_pinned(mode, options, secret, code):
    """No release may stop reading these."""
    assert write_challenge(setup(mode, **options), secret) == code
    record = read_challenge(code, library())
    assert (record.setup, record.game.secret) == (setup(mode, **options), secret)


def test_case_spaces_and_dashes_do_not_matter():
    code = PINNED[0][-1]
    for typed in (code.lower(), code.replace("-", ""), " ".join(code), code.replace("-", "–")):
        assert read_challenge(typed, library()).game.secret == "float"


def test_every_slip_is_refused():
    code = PINNED[2][-1].replace("-", "")
    slips = {code[:at] + code[at + 1 :] for at in range(len(code))}
    for at in range(len(code)):
        slips |= {code[:at] + other + code[at + 1 :] for other in challenge_codes.CROCKFORD}
        slips |= {code[: at + 1] + other + code[at + 1 :] for other in challenge_codes.CROCKFORD}
        slips.add(code[:at] + code[at : at + 2][::-1] + code[at + 2 :])
    for slip in slips - {code}:
        with pytest.raises(InputError, match="mistyped"):
            read_challenge(slip, library())


def test_a_newer_code_asks_for_an_upgrade(monkeypatch):
    with monkeypatch.context() as future:
        future.setattr(challenge_codes, "VERSION", 2)
        code = write_challenge(setup(), "0123")
    with pytest.raises(InputError, match="newer"):
        read_challenge(code, library())


def test_it_plays_where_the_dictionary_lacks_the_word(jotto, tmp_path):
    jotto("dict", "add", "zxcvb")
    (made,) = events(jotto("challenge", "--json", input="zxcvb\n"))
    elsewhere = {"JOTTO_HOME": str(tmp_path / "elsewhere")}
    typed = "qwert\nzxcvb\n"
    told = events(jotto("play", "--challenge", made["code"], "--json", input=typed, env=elsewhere))
    assert [event["event"] for event in told] == ["start", "refused", "feedback", "end"]


def test_it_plays_where_the_whole_dictionary_is_missing(tmp_path, monkeypatch):
    words = tmp_path / "wörter.txt"
    words.write_text("käfig\nlöwin\n", "utf-8")
    code = write_challenge(setup("word", dictionary=str(words)), "Käfig")
    monkeypatch.chdir(tmp_path)  # The file is at hand, but a code must not have it opened.
    told = play(lobby().challenge(code), "äbcde", "KÄFIG")
    assert "is not here" in only("note", told)[0]["message"]
    assert told[-1]["guesses"] == 2
