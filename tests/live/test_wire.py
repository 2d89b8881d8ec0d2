"""What a host writes is read back whole, and nothing that it could write upsets a view."""

import copy
import json
import os
import random
from functools import cache
from pathlib import Path

import msgspec
import pytest

from jotto.engine import JottoError, Match, Reason
from jotto.live import guest_screen
from jotto.live.guest_lines import GuestLines
from jotto.live.guest_screen import GuestScene
from jotto.live.protocol import VERSION, SentUpdate, checked, decode_update, encode_update
from jotto.play import events as e
from jotto.play.board import Board
from jotto.play.events import Message, Update
from jotto.screen.board.controls import Draft, TypingRow
from jotto.screen.board.table import TablePainter
from jotto.screen.board.talk import heading, paragraphs
from jotto.screen.tiles import Depth
from jotto.ui import guide
from jotto.ui.json_lines import JsonView
from tests.helpers import lobby, setup
from tests.live.mock_host import gathered, opening, view

ODD = [None, True, -1, 0, 1, 2, 21, 999_999, 10**50, 1.5, float("nan"), "", "0", "Bo", "SOLVED"]
ODD += ["\x1b[2J\ud800", "{0}[/]", "x" * 3000, [], [[]], [["Bo", 1]], [0], {}]
PLAYERS = ("Ann", "Bo")

PINNED = Path(__file__).parents[1] / "fixtures" / "protocol-2.json"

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
def updates(game):
    start, typed = GAMES[game]
    session = start()
    told = [session.open(), *map(session.send, typed)]
    if game == "room":
        room = gathered(seconds=9.5).replace(rounds=2)
        ended = e.RoundEnded(2, 2, room.places, "0123")
        told.append(Update((Message(room), Message(ended)), None, {}, False))
    return told


def written(game):
    return json.loads(msgspec.json.encode(list(map(encode_update, updates(game)))))


def believed(values):
    board, read = Board(), list(map(decode_update, values))
    for update in read:
        board = checked(board, update)
    return read


def slots(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from slots(value[key])


def show(read):
    lines, as_json, scene = GuestLines("Ann"), JsonView(), None
    for update in read:
        lines.show(lines.sift(update))
        as_json.show(update)
        if update.prompt:
            lines.label(update.prompt)
        if scene:
            scene.take(update)
            while scene.pause:
                scene.carry_on()
        scene = scene or GuestScene(update, "Ann", paced=False)
        draft = Draft(TypingRow.empty(scene.rules.length))
        heading(scene, 80), paragraphs(scene, draft, ""), guest_screen.room_status(scene, 40)
        (
            guest_screen.waiting(scene),
            guest_screen.gathering(scene),
            guest_screen.progress_lines(scene, 5),
        )
    TablePainter(scene, draft, Depth.FULL).drawn(48, 4)
    guide.how_to_play(scene.board.briefing)
    if scene.board.result:
        (
            guest_screen.standings_lines(scene, scene.board.result),
            guest_screen.outcome_lines(scene, scene.board.result),
        )


@pytest.mark.parametrize("game", GAMES)
def test_real_games_come_through_whole(game):
    for sent, read in zip(updates(game), believed(written(game)), strict=True):
        public = [x.replace(to_allow=()) if isinstance(x, e.Refused) else x for x in sent.events]
        assert (read.events, read.prompt, read.commands) == (public, sent.prompt, sent.commands)


@pytest.mark.parametrize("game", GAMES)
def test_a_changed_message_is_refused_in_a_sentence_or_shown_harmlessly(game, capsys):
    chance, original, refusals = random.Random(game), written(game), []
    tries = int(os.environ.get("JOTTO_FUZZ", 80))
    for _ in range(tries):
        values = copy.deepcopy(original)
        holder, key = chance.choice(places := list(slots(values)))
        if chance.random() < 0.1:
            del holder[key]
        else:
            alike = [x[at] for x, at in places if type(x[at]) is type(holder[key])]
            holder[key] = copy.deepcopy(chance.choice(chance.choice([ODD, alike])))
        try:
            read = believed(values)
        except JottoError as error:
            refusals.append(str(error))
        else:
            show(read)
    assert 0 < len(refusals) < tries
    assert all(each.isprintable() and len(each) < 120 for each in refusals)
    assert "".join(capsys.readouterr()).replace("\n", "").isprintable()


def test_nothing_joins_the_wire_or_changes_its_name_unnoticed():
    """Such a change needs its checks in `checked`, and a new version of the protocol."""
    kinds = msgspec.json.schema(SentUpdate)["$defs"]
    fields = {
        name: " ".join(kind["properties"]) for name, kind in kinds.items() if "properties" in kind
    }
    assert (VERSION, fields) == (2, json.loads(PINNED.read_text()))


def test_nothing_of_the_hosts_own_machine_is_read():
    refusal = e.Refused("x", Reason.NOT_A_WORD, "No.", to_allow=("rm", "-rf"))
    value = view(*opening(), refusal)
    _, started, refused = value["events"]
    assert not refused["to_allow"]
    refused["to_allow"] = ["rm", "-rf"]
    started |= {"unfinished": ["; rm"], "id": "a; rm ~"}
    started["briefing"]["setup"] |= {"path": "/etc/passwd", "dictionary": "$(rm)"}
    update = decode_update(value | {"saved": True})
    _, started, refused = update.events
    assert (refused.to_allow, started.unfinished, started.id) == ((), (), "a__rm__")
    assert (started.briefing.setup.path, started.briefing.setup.dictionary) == (None, "__rm_")
    assert not update.saved


def test_an_event_that_cannot_be_sent_is_not_dropped_in_silence():
    with pytest.raises(TypeError, match="Paused"):
        view(*opening(), e.Paused("id", 0, 0))


@pytest.mark.parametrize(
    "value",
    [
        view(*opening()) | {"events": [{"type": "Paused", "id": "x", "guesses": 0}]},
        view(*opening()) | {"commands": {":quit; rm": "leave"}},
        view(*opening(), e.Refused("", Reason.COMMAND, "No.", command="sudo reboot")),
        view(*opening(), *[e.Clued("")] * 1000),
        view(*opening(), e.Clued("x" * 5000)),
        view(e.Clued("before any rules")),
        view(gathered()),
    ],
)
def test_what_no_host_would_send_is_refused(value):
    with pytest.raises(JottoError, match="The host sent something that jotto cannot use"):
        believed([value])
