"""What a host writes is read back whole, and nothing that it could write upsets a guest."""

import copy
import json
import os
import random
from functools import cache

import pytest

from jotto import formats
from jotto.engine import JottoError, Match
from jotto.live.trust import ViewReader
from jotto.play import events as e
from jotto.scene.table import RemoteTable
from scripts import page_types
from tests.helpers import lobby, setup
from tests.live.mock_host import gathered, opening, update_of, views_of
from tests.screen.player import Player, piloted

ODD = [None, True, -1, 0, 1, 2, 21, 999_999, 10**50, 1.5, float("nan"), "", "0", "Bo", "SOLVED"]
ODD += ["\x1b[2J\ud800", "{0}[/]", "x" * 3000, [], [[]], [["Bo", 1]], [0], {}]
PLAYERS = ("Ann", "Bo")

GAMES = {
    "word": (
        lambda: lobby(save=False).play(setup("word"), secret="float"),
        ["crane", "flaot", "quit", ":mark cow 1 2", ":mark at a 2", ":help", ":board", "float"],
    ),
    "room": (
        lambda: lobby(save=False).play(setup(), secret="0123"),
        ["4567", ":mark in 01", ":shuffle", ":giveup"],
    ),
    "manual": (
        lambda: lobby(save=False).match(setup(), Match(PLAYERS, manual=True)),
        ["0123", "1 0", ":dispute", "4567", "4567", "yes", "4567", "0123", "yes", "0123"],
    ),
    "race": (
        lambda: lobby(save=False).match(setup("colour"), Match(PLAYERS, race=True)),
        ["rrbb", "ggyy", "ggyy", "rgby"],
    ),
}


@cache
def written(game):
    start, typed = GAMES[game]
    session = start()
    told = [session.open(), *map(session.send, typed)]
    if game == "room":
        room = gathered(seconds=9.5).replace(rounds=2)
        told.append(update_of(room, e.RoundEnded(2, 2, room.places, "0123"), prompt=None))
    return views_of(told, session.activity.setup)


def believed(values):
    return list(map(ViewReader().read, values))


def slots(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from slots(value[key])


def changed(values, chance):
    """A copy in which one value is missing or another."""
    values = copy.deepcopy(values)
    holder, key = chance.choice(places := list(slots(values)))
    if chance.random() < 0.1:
        del holder[key]
    else:
        alike = [x[at] for x, at in places if type(x[at]) is type(holder[key])]
        holder[key] = copy.deepcopy(chance.choice(chance.choice([ODD, alike])))
    return values


class Slides(RemoteTable):
    """Shows whichever scene it is given."""

    def __init__(self, scene):
        self.scene = scene

    def send(self, line):
        return self.scene

    def news(self):
        return self.scene

    def listen(self, wake):
        self.wake = wake

    def leave(self):
        return []


@pytest.mark.parametrize("game", GAMES)
def test_real_games_come_through_whole(game):
    for sent, read in zip(written(game), believed(written(game)), strict=True):
        assert [told.say for told in read.events] == [tuple(x["say"]) for x in sent["events"]]
        assert sent["scene"].items() <= json.loads(formats.dump(read.scene)).items()


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
@piloted
async def test_a_changed_message_is_refused_in_a_sentence_or_shown_harmlessly(game):
    chance, refusals = random.Random(game), []
    tries = int(os.environ.get("JOTTO_FUZZ", 60))
    originals = believed(written(game))
    async with Player(first=(slides := Slides(originals[0].scene))) as player:
        for _ in range(tries):
            try:
                read = believed(changed(written(game), chance))
            except JottoError as error:
                refusals.append(str(error))
                continue
            assert all(text.isprintable() for x in read for told in x.events for text in told.say)
            pairs = zip(read, originals, strict=True)
            for scene in [new.scene for new, old in pairs if new.scene != old.scene][:1]:
                slides.scene = scene
                slides.wake()
                await player.settle()
                assert "".join(player.lines).isprintable()
    assert 0 < len(refusals) < tries
    assert all(each.isprintable() and len(each) < 120 for each in refusals)


def test_the_page_has_the_types_of_todays_scene():
    assert page_types.TARGET.read_text("utf-8") == page_types.source()


def test_a_round_that_is_kept_names_nothing_of_the_hosts_own_machine():
    values = copy.deepcopy(written("word"))
    values[-1]["events"][-1]["kept"]["setup"] |= {"path": "/etc/passwd", "dictionary": "$(rm)"}
    kept = believed(values)[-1].events[-1].kept
    assert (kept.setup.path, kept.setup.dictionary) == (None, "__rm_")


@pytest.mark.parametrize(
    "change",
    [
        {"actions": [{"name": "x", "label": "x", "usage": ":quit; rm", "purpose": "leave"}]},
        {"clue": [""] * 10_000},
        {"clue": ["x" * 5000]},
        {"look": None},
        {"moves_on_after": 0.1},
        {"unknown": json.loads("[" * 100 + "]" * 100)},
    ],
    ids=range(6),
)
def test_what_no_host_would_send_is_refused(change):
    (value,) = views_of([update_of(*opening())])
    value["scene"] |= change
    with pytest.raises(JottoError, match="The host sent something that jotto cannot use"):
        believed([value])
