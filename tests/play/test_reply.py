import csv
import json
from dataclasses import replace

import pytest

from jotto import InputError
from jotto.cli.launch import library
from jotto.lobby import Lobby
from jotto.overview import Overview
from jotto.play.challenge import read_challenge, read_reply, write_challenge, write_reply
from jotto.records import Origin
from jotto.store import challenge_codes, transfer
from jotto.store.database import Storage
from jotto.store.settings import Settings
from jotto.store.transfer import write_table
from jotto.ui import reports
from tests.helpers import events, lines, lobby, only, play, setup
from tests.screen.player import Player, piloted

UNSIGNED = "04YS-ZK7N-51HF-8VGF-P75Y8"


@pytest.fixture
def machine(tmp_path):
    def make(folder, name=None, **options):
        storage = Storage(tmp_path / folder / "games.db")
        return Lobby(storage, library(), Settings(name=name), **options)

    return make


def code(secret="0123", sender="Ann", **options):
    return write_challenge(setup(**options), secret, sender)


def reply(home, challenge, *typed, name=None):
    return play(home.challenge(challenge, name), *typed)[-1]["reply"]


def opened(home, reply_code, name=""):
    return Overview(home).open_reply(reply_code, name)


def games(home):
    with home.storage.open() as archive:
        return archive.everything()


def export(home):
    return transfer.write_history(games(home))


def as_released(data):
    """An export with only what the first release knew of a challenge."""
    value = json.loads(data) | {"version": 1}
    for record in value["records"]:
        del record["challenge"]
    return json.dumps(value).encode()


def merge(home, data, **names):
    with home.storage.open(write=True) as archive:
        records = transfer.read_history(data)
        return dict(transfer.merge(archive, records, me=home.signature(), **names))


@pytest.mark.slow
def test_a_challenge_says_so_and_its_reply_comes_back(jotto, tmp_path):
    bo = {"JOTTO_HOME": str(tmp_path / "bo")}
    (made,) = events(jotto("challenge", "--secret", "float", "--name", "Ann", "--json"))
    begun = jotto("play", "--challenge", made["code"], "--name", "Bo", input="crane\n", env=bo)
    ended = jotto("resume", input="float\n", env=bo)
    assert all("A challenge from Ann." in each.stdout for each in (begun, ended))
    command = ended.stdout.splitlines()[-1]
    assert command in jotto("review", env=bo).stdout.splitlines()
    shown = jotto(*command.split()[1:]).stdout
    assert " 1  crane  0 bulls, 1 cow" in shown
    assert "Bo solved 1 of 1 of yours, mean 2.0." in shown
    (again,) = events(jotto(*command.split()[1:], "--json"))
    assert (again["name"], again["guesses"], again["new"]) == ("Bo", 2, False)
    assert "played by Bo" in jotto("review", again["id"]).stdout
    assert "Bo" in jotto("stats").stdout
    assert events(jotto("stats", "--friends", "--json")) == [[again["head_to_head"]]]
    assert events(jotto("stats", "--json")) == [[]]


def test_a_name_leaves_the_numbers_and_the_id_of_a_challenge_alone():
    """Which is why the first release can play a signed one."""
    signed = code("0427", "Zoë", limit=8, guess_repeats=False)
    assert code("0427", "", limit=8, guess_repeats=False) == UNSIGNED
    assert challenge_codes.read_code(signed).numbers == challenge_codes.read_code(UNSIGNED).numbers
    assert read_challenge(signed, library()).id == read_challenge(UNSIGNED, library()).id


def test_codes_are_pinned():
    """No release may stop reading these."""
    assert code() == "046X-4MNK1-DJ4RA-5EW0-1WV57-CC2V0"
    game = read_reply("G548B-T8WW9-9PJ65-4S3BA-DMV8Q-HZ997-H2Z0E-EFDJT-NGKYR-X9VV0", library())
    assert (game.player, game.challenge.sender, game.outcome) == ("Bo", "Ann", "solved")
    assert ([turn.guess for turn in game.turns], game.hints) == (["4567", "0123"], ((2, "count"),))


@pytest.mark.parametrize(
    ("options", "secret", "typed"),
    [
        ({}, "0123", ["0000", "1230", ":hint", ":why", "0123"]),
        ({}, "0123", [":giveup"]),
        ({"strict": True}, "0123", ["4567", ":assist", ":giveup"]),
        ({"mode": "colour", "limit": 2, "blanks": True}, "r_bb", ["bb_r", "rrrr"]),
        ({"mode": "word", "jots": True}, "spear", ["pears", "spear"]),
        ({"length": 20, "repeats": True}, "9" * 20, [*(f"{n:9>20}" for n in range(9)), ":giveup"]),
    ],
)
def test_a_reply_holds_the_whole_game(options, secret, typed):
    sent = reply(lobby(), code(secret, **options), *typed, name="李 Zoë")
    (own,), game = games(lobby()), read_reply(sent, library())
    assert (game.turns, game.outcome, game.hints) == (own.turns, own.outcome, own.hints)
    assert (game.challenge, game.setup) == (own.challenge, own.setup)
    assert not any(turn.guess.upper() in sent.replace("-", "") for turn in game.turns)


def test_typing_is_forgiven_and_slips_are_refused():
    sent = reply(lobby(), code(), "4567", "0123")
    game, bare = read_reply(sent, library()), sent.replace("-", "")
    for typed in (sent.lower(), " ".join(bare), sent.replace("0", "o").replace("-", "–")):
        assert read_reply(typed, library()) == game
    for at in range(len(bare)):
        for other in {"", *challenge_codes.CROCKFORD} - {bare[at]}:
            with pytest.raises(InputError, match="reply code is mistyped"):
                read_reply(bare[:at] + other + bare[at + 1 :], library())


def test_a_code_of_the_other_kind_or_a_newer_one_says_what_to_do(monkeypatch):
    with pytest.raises(InputError, match="jotto reply CODE"):
        lobby().challenge(reply(lobby(), code(), "0123"))
    with pytest.raises(InputError, match="jotto play --challenge CODE"):
        opened(lobby(), code())
    with monkeypatch.context() as future:
        future.setattr(challenge_codes, "VERSION", 2)
        newer = write_reply(games(lobby())[0])
    with pytest.raises(InputError, match="newer"):
        opened(lobby(), newer)


def test_a_second_try_does_not_pass_as_a_first(machine):
    ann, bo = machine("ann", "Ann"), machine("bo", "Bo")
    reply(bo, code(), "4567", ":giveup")
    unsaved = reply(replace(bo, save=False), code(), "0123")
    for sent in reply(bo, code(), "0123"), reply(bo, code(sender=""), "0123"), unsaved:
        shown = opened(ann, sent)
        assert not shown.counts
        assert "not a first try" in reports.reply_remarks(shown)[-1]


def test_nor_does_one_from_another_machine(machine):
    ann = machine("ann", "Ann")
    first = reply(machine("one", "Bo"), code(), "4567", "0123")
    second = reply(machine("two", "bo"), code(), "0123")
    assert [opened(ann, sent).counts for sent in (first, second)] == [True, False]


def test_an_unsaved_try_says_so(machine):
    sent = reply(machine("bo", "Bo", save=False), code(), "0123")
    assert "--no-save" in reports.reply_remarks(opened(machine("ann"), sent))[0]


def test_a_first_try_is_carried_on_and_no_reply_gives_it_away(machine):
    bo, sent = machine("bo", "Bo"), reply(machine("cy", "Cy"), code(), "0123")
    play(bo.challenge(code()), "4567")
    with pytest.raises(InputError, match="give away"):
        opened(bo, sent)
    assert play(bo.challenge(code()), "0123")[-1]["guesses"] == 2
    assert not opened(bo, sent).counts  # It was Ann's challenge.


def test_a_reply_that_was_seen_first_makes_a_second_try(machine):
    opened(machine("bo"), reply(machine("cy"), code(), "0123"))
    assert play(machine("bo").challenge(code()))[0]["challenge"]["attempt"] == "again"


def test_two_friends_may_set_the_same_secret():
    reply(lobby(), code(), "0123")
    attempts = [play(lobby().challenge(code(sender="Cy")), "0123")[0] for _ in range(2)]
    assert [start["challenge"]["attempt"] for start in attempts] == ["first", "again"]


def test_opening_twice_changes_nothing_and_the_game_is_never_ones_own(machine):
    ann, sent = machine("ann"), reply(machine("bo", "Bo"), code(), "4567", "0123")
    game, before = opened(ann, sent).game, ann.storage.path.read_bytes()
    assert not opened(ann, sent.lower()).is_new
    assert ann.storage.path.read_bytes() == before
    figures = Overview(ann).figures()
    assert (figures.glance.by_rules, figures.glance.calendar) == ([], {})
    assert Overview(ann).reviews(game.id)[0].solved
    with pytest.raises(InputError, match="no finished game"):
        Overview(ann).reviews(None)


def test_ones_own_reply_is_not_kept_again():
    shown = opened(lobby(), reply(lobby(), code(), "0123"))
    assert "your own" in reports.reply_remarks(shown)[0]
    assert len(games(lobby())) == 1


def test_a_reply_without_a_name_can_be_given_one(machine):
    ann, sent = machine("ann"), reply(machine("bo"), code(), "0123")
    assert opened(ann, sent).head_to_head is None
    assert opened(ann, sent, "Bo").counts
    assert opened(ann, sent).game.player == "Bo"
    assert len(games(ann)) == 1


def test_the_score_is_of_both_directions(machine):
    ann, bo = machine("ann", "Ann"), machine("bo", "Bo")
    rounds = {
        "0123": (["0123"], ["4567", "0123"]),
        "1234": (["1234"], ["1234"]),
        "2345": (["0189", ":hint", "2345"], ["0189", "0167", "2345"]),
        "3456": (["0189", ":hint", "3456"], [":giveup"]),
    }
    for secret, (hers, his) in rounds.items():
        opened(bo, reply(ann, code(secret, "Bo"), *hers))
        opened(ann, reply(bo, code(secret, "Ann"), *his))
    scores = [Overview(home).figures().friends[0] for home in (ann, bo)]
    assert [(x.name, x.won, x.drawn, x.lost) for x in scores] == [("Bo", 2, 1, 1), ("Ann", 1, 1, 2)]
    Overview(ann).start_afresh()
    assert not Overview(ann).figures().friends


def test_it_opens_where_the_dictionary_is_missing(jotto, machine, tmp_path):
    (tmp_path / "wörter.txt").write_text("käfigs\nlöwins\n", "utf-8")
    challenge = code("käfigs", mode="word", dictionary=str(tmp_path / "wörter.txt"))
    sent = reply(machine("bo"), challenge, "ääääää", "käfigs")
    (shown,) = events(jotto("reply", sent, "--json"))
    assert read_reply(sent, library()).challenge.id == read_challenge(challenge, library()).id
    assert len(events(jotto("review", shown["id"], "--json"))[0]["turns"]) == 2


def test_it_opens_where_a_guess_is_no_word(jotto, tmp_path):
    bo = {"JOTTO_HOME": str(tmp_path / "bo")}
    jotto("dict", "add", "zxcvb", env=bo)
    challenge, typed = code("float", mode="word"), lines("zxcvb", "float")
    sent = events(jotto("play", "--challenge", challenge, "--json", input=typed, env=bo))[-1]
    assert Overview(lobby()).reviews(opened(lobby(), sent["reply"]).game.id)[0].solved


def test_a_reply_is_shown_where_it_cannot_be_kept(machine, tmp_path):
    (tmp_path / "ann").write_text("no folder")
    shown = opened(machine("ann"), reply(machine("bo"), code(), "0123"))
    assert (shown.game.guesses, shown.kept) == (1, False)
    assert "could not be kept" in shown.trouble


def test_names_stay_text(machine):
    with pytest.raises(InputError, match="printable"):
        lobby().challenge(code(), "\x1b[2J")
    with pytest.raises(InputError, match="holds no game"):
        lobby().challenge(code(sender="\x1b[2J"))
    assert machine("bo", "\x1b" + "x" * 30).signature() == "x" * 20
    opened(lobby(), reply(machine("bo", "=1+1"), code(sender="@A1"), "0123"))
    (row,) = csv.DictReader(write_table(games(lobby())).decode().splitlines())
    assert (row["codemaker"], row["codebreaker"]) == ("'@A1", "'=1+1")


@pytest.mark.parametrize("released", [False, True])
def test_three_pupils_stay_apart(machine, released):
    teacher, exports = machine("teacher", "Ann"), []
    for name, typed in {"Bo": ["0123"], "Cy": ["0123"], "Di": ["4567"]}.items():
        play(machine(name, name).challenge(code()), *typed)
        exports.append((as_released if released else bytes)(export(machine(name))))
    assert [merge(teacher, data) for data in exports] == [{"added": 1}] * 3
    assert [merge(teacher, data) for data in exports] == [{"known": 1}] * 3
    assert [x.player for x in games(teacher)] == ([""] * 3 if released else ["Bo", "Cy", "Di"])
    assert Overview(teacher).unfinished() == []
    with pytest.raises(InputError, match="friend's game"):
        teacher.resume(games(teacher)[-1].id)
    play(machine("Di").resume(None), "0123")
    assert merge(teacher, export(machine("Di"))) == {"advanced": 1}
    assert merge(machine("copy"), export(teacher)) == {"added": 3}
    assert merge(machine("Bo"), export(teacher)) == {"added": 2, "known": 1}


def test_a_game_of_a_challenge_that_was_set_here_is_a_friends(machine):
    teacher = machine("teacher")
    play(machine("bo").challenge(Overview(teacher).challenge_code(setup(), "0123")), "0123")
    merge(teacher, as_released(export(machine("bo"))))
    assert [game.origin for game in games(teacher)] == [Origin.FRIEND]


def test_an_export_can_be_named_as_a_friends(machine):
    play(machine("bo").challenge(code()), "0123")
    ann, data = machine("ann"), as_released(export(machine("bo")))
    merge(ann, data)
    assert merge(ann, data, friend="Bo") == {"advanced": 1}
    assert merge(ann, data, friend="Bo") == merge(ann, data) == {"known": 1}
    assert [(x.player, x.origin) for x in games(ann)] == [("Bo", Origin.FRIEND)]


def test_ones_own_game_moves_between_machines(machine):
    home, away = machine("home", "Bo"), machine("away")
    play(home.challenge(code()), "4567")
    assert merge(away, export(home)) == {"added": 1}
    play(away.resume(None), "0123")
    assert merge(home, export(away)) == {"advanced": 1}
    assert Overview(home).figures().glance.by_rules[0].unaided.guesses == (2,)


@pytest.mark.parametrize("reply_first", [False, True])
def test_a_reply_and_an_export_of_one_game_are_one_game(machine, reply_first):
    ann, bo = machine("ann", "Ann"), machine("bo", "Bo")
    sent = reply(bo, code(), "4567", "0123")
    if reply_first:
        opened(ann, sent)
    merge(ann, export(bo))
    assert opened(ann, sent).counts
    assert len(games(ann)) == 1


def test_no_other_game_has_a_reply():
    told = play(lobby().play(setup(), secret="0123"), "0123")
    assert "challenge" not in only("start", told)[0]
    assert "reply" not in told[-1]


@pytest.mark.slow
@piloted
async def test_the_board_names_the_sender_and_copies_the_reply(tmp_path):
    bo = Lobby(Storage(tmp_path / "bo.db"), library(), Settings(name="[b]Bo", motion=False))
    async with Player(bo.challenge(code()), given=bo) as player:
        player.must_see("challenge from Ann")
        await player.play("4567", "0123")
        await player.press("y")
        command = player.app.clipboard
        player.must_see(command)
    assert command in player.farewell
    async with Player() as player:
        await player.press("f")
        await player.choose("Open a reply")
        await player.paste(command)
        await player.press("enter")
        player.must_see("[b]Bo played", "4567", "Head to head")
