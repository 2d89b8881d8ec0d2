"""The site's application, as the worker drives it."""

import json
import re
from datetime import timedelta

import pytest

from jotto.modes import STANDARD_TITLES, Mode
from jotto.site import messages as m
from jotto.site.keeping import Folder
from jotto.site.wording import without_the_shell
from tests.helpers import events, lines, only, setup
from tests.site.visiting import SITE, Visitor

A_COMMAND = re.compile(r"jotto (play|dict|reply|resume|learn|history|review)\b|\s--[a-z]")


def daily_secret(jotto, mode, day):
    told = events(jotto("daily", mode, "--date", day, "--no-save", "--json", input=":giveup\n"))
    return only("end", told)[0]["secret"]


def challenge(jotto, *arguments):
    return json.loads(jotto("challenge", *arguments, "--json").stdout)["code"]


@pytest.mark.parametrize("mode", Mode)
def test_the_daily_is_the_terminals(visitor, jotto, mode):
    visitor.open(f"daily/{mode}")
    assert visitor.send(daily_secret(jotto, mode, visitor.today)).ending.is_won
    assert visitor.to_copy("result").endswith(f"\n{SITE}#daily/{mode}")


def test_the_bare_address_is_the_word_daily_until_that_is_finished(visitor):
    assert visitor.open("").address == "daily/word"
    visitor.send(":giveup")
    assert visitor.open("").is_home


def test_a_first_game_spells_out_its_first_two_rows(visitor):
    visitor.open("")
    for guess, is_explained in ("crane", True), ("moist", True), ("dumpy", False):
        visitor.send(guess)
        assert (f"of {guess}" in visitor.text) == is_explained


@pytest.mark.parametrize("link", ["play/number", "puzzle/number", "daily/number"])
def test_a_pages_own_address_leads_back_to_the_same_game(visitor, link):
    visitor.open(link)
    before = visitor.send(":mark out 1")
    visitor.restart()
    after = visitor.open(visitor.view.address).scene
    assert after.sides == before.sides
    assert after.marks["1"] == "out"


def test_early_guesses_are_played_and_a_refused_one_comes_back(visitor):
    view = visitor.open("", early=("crane", "zzzzz", "moist"))
    assert visitor.rows == ["crane", "moist"]
    assert view.passing.retype == "zzzzz"
    assert "not in the dictionary" in view.scene.refusal.cause


def test_an_early_guess_is_not_played_on_a_board_that_the_player_has_not_seen(visitor):
    visitor.open("", early=("crane",))
    view = visitor.open("", early=("moist",), rows_seen=0)
    assert (visitor.rows, view.passing.retype) == (["crane"], "moist")


def test_a_second_click_does_nothing_on_the_page_that_the_first_has_opened(visitor):
    home = visitor.open("home")
    click = m.Choose(home.visit, visitor.labels.index("Settings"), "Settings")
    assert visitor.ask(click).visit == visitor.ask(click).visit != home.visit


def test_going_back_finds_a_form_as_it_was_left(visitor):
    visitor.open("home")
    form = visitor.choose("New game")
    visitor.choose("Mode", "colour")
    visitor.choose("Start")
    visitor.ask(m.Open(form.address, form.visit))
    assert visitor.item("Mode").detail == "colour"


def test_a_tab_that_returns_on_a_new_day_moves_on_unless_the_game_is_begun(visitor):
    visitor.open("")
    visitor.today += timedelta(days=1)
    assert "16 January" in visitor.tell(m.Return).scene.status

    visitor.send("crane")
    visitor.today += timedelta(days=1)
    assert visitor.tell(m.Return).address.startswith("game/")
    assert visitor.rows == ["crane"]


def test_a_challenge_goes_from_the_site_to_the_terminal_and_its_reply_comes_back(visitor, jotto):
    visitor.open("home")
    visitor.choose("Play with others")
    visitor.choose("Send a challenge")
    visitor.choose("Choose the secret…")
    assert visitor.answer("zzz").passing.asking.trouble
    visitor.answer("float")
    link = visitor.answer("float").passing.to_copy.text
    assert link.startswith(f"{SITE}#challenge/")

    played = jotto("play", "--challenge", link, "--json", input=lines("crane", "float"))
    visitor.open(f"reply/{only('end', events(played))[0]['reply']}")
    assert "Solved in 2 guesses" in visitor.text
    assert not A_COMMAND.search(visitor.text)

    visitor.choose("Say whose it is")
    visitor.answer("Bo")
    assert "Head to head" in visitor.text
    assert len(visitor.choose("Review").review.sheets[0].rows) == 2


def test_a_challenge_goes_from_the_terminal_to_the_site_and_its_reply_goes_back(visitor, jotto):
    visitor.open(f"challenge/{challenge(jotto, '--secret', 'float')}")
    visitor.send("float")
    assert not A_COMMAND.search(visitor.text)
    assert "Solved in 1 guess" in jotto("reply", visitor.to_copy("reply")).stdout


def test_the_site_setting_puts_links_in_what_the_terminal_shares(jotto, home):
    home.mkdir()
    (home / "config.toml").write_text('site = "https://example.org/jotto"')
    assert f"\n{SITE}#challenge/" in jotto("challenge", "--secret", "float").stdout
    assert f"\n{SITE}#daily/number\n" in jotto("daily", "number", input=":giveup\n").stdout
    variant = jotto("daily", "number", "--length", "5", input=":giveup\n")
    assert f"\n{SITE}#play/number\n" in variant.stdout

    (home / "config.toml").write_text('site = "example.org"')
    assert "must begin with https://" in jotto("challenge", "--secret", "float").stderr


def test_the_standard_titles_are_those_of_the_modes():
    assert tuple(setup(mode).title for mode in Mode) == STANDARD_TITLES


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("challenge/ABCDE", "mistyped or incomplete"),
        ("reply/", "mistyped or incomplete"),
        ("daily/chess", "no mode"),
        ("learn/juggling", "no lesson"),
        ("game/nothing", "No game has"),
        ("review/%00", "No game has"),
        ("<img src=x>", "no page"),
        pytest.param("x" * 200_001, "over the limit", id="long"),
    ],
)
def test_a_bad_link_leads_home_and_says_why(visitor, link, cause):
    assert visitor.open(link).is_home
    assert cause in visitor.notice
    assert not A_COMMAND.search(visitor.text)


def test_a_pasted_link_opens(visitor):
    visitor.open("home")
    visitor.choose("Open a link")
    assert "not a link" in visitor.answer("hello").passing.asking.trouble
    assert visitor.answer(f" {SITE}#daily/colour\n").address == "daily/colour"


def test_no_menu_or_refusal_speaks_of_a_shell(visitor):
    visitor.open("")
    assert visitor.send("qqqqq").refusal.remedy == ""
    visitor.open("home")
    for label in visitor.labels:
        visitor.open("home")
        visitor.choose(label)
        assert not A_COMMAND.search(visitor.text)

    visitor.open("home")
    visitor.choose("New game")
    visitor.choose("Mode", "colour")
    visitor.choose("More rules")
    visitor.choose("Guess may repeat", "no")
    visitor.tell(m.Leave)
    visitor.choose("Start")
    assert "Allow repeats in guesses or in neither" in visitor.notice


def test_a_users_own_text_is_not_taken_for_a_command():
    message = 'There is no word "jotto play. --x". Add it with jotto dict add.'
    assert without_the_shell(message) == 'There is no word "jotto play. --x".'


def test_a_finished_game_gets_its_review_and_can_be_tried_again(visitor, jotto):
    visitor.open(f"challenge/{challenge(jotto, 'number', '--secret', '1234')}")
    visitor.send("5678", "5679", "1234")
    assert visitor.finish_the_work().scene.action("review")
    address = visitor.tell(m.Follow, "review").address
    visitor.restart()
    assert len(visitor.open(address).review.sheets[0].rows) == 3
    visitor.tell(m.Retry, 0, 2)
    assert visitor.rows == ["5678"]


def test_a_backup_moves_either_way_between_the_site_and_the_terminal(visitor, jotto, tmp_path):
    visitor.open("daily/number")
    visitor.send("1234", ":giveup")
    visitor.open("backup")
    (tmp_path / "site.json").write_bytes(visitor.choose("Download a backup").passing.download.data)
    assert "Imported 1 game" in jotto("history", "import", "site.json").stdout

    jotto("play", "--secret", "float", input="float\n")
    jotto("history", "export", "all.json")
    visitor.choose("Open a backup…", "all.json", (tmp_path / "all.json").read_bytes())
    assert visitor.notice == "Imported 1 game; 1 already here."
    visitor.choose("Open a backup…", "../x.json", b"{")
    assert visitor.notice.startswith("Nothing was imported")


def test_a_backup_is_suggested_at_home_while_the_games_are_at_risk(visitor):
    visitor.keeping = m.Keeping.AT_RISK
    assert not visitor.open("home").warning
    for mode in "number", "colour":
        visitor.open(f"daily/{mode}")
        visitor.send(":giveup")
        assert not visitor.view.warning
    assert "may clear them" in visitor.open("home").warning
    assert not visitor.tell(m.Follow, "backup").warning


def test_settings_outlive_a_restart(visitor):
    visitor.open("settings")
    visitor.choose("Emoji", "no")
    visitor.choose("Motion", "no")
    again = Visitor(visitor.home)
    assert not again.open("daily/number").has_motion
    again.send("1234", ":giveup")
    assert "B bulls" in again.to_copy("result")


def test_a_folder_reports_each_change_once(tmp_path):
    (tmp_path / "old").write_bytes(b"1")
    folder = Folder(tmp_path)
    assert folder.changes() == {}
    (tmp_path / "old").write_bytes(b"2")
    assert folder.changes() == {"old": b"2"}
    (tmp_path / "old").rename(tmp_path / "new")
    assert folder.changes() == {"old": None, "new": b"2"}
    assert folder.changes() == {}
