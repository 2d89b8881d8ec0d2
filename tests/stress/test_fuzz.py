"""Every parser gives a value or a clear error. JOTTO_FUZZ sets how many inputs each one gets."""

import copy
import json
import os
import random
from pathlib import Path

import pytest

from jotto import Game, InputError, preset
from jotto.cli.launch import library
from jotto.engine import Match
from jotto.play.challenge import read_challenge, read_reply, write_challenge
from jotto.play.events import Refused
from jotto.records import Summary
from jotto.store import challenge_codes, transfer
from jotto.store.settings import read_settings
from jotto.store.transfer import write_table
from tests.helpers import lobby, play, setup

INPUTS = int(os.environ.get("JOTTO_FUZZ", "500"))
EXPORT = Path(__file__).parents[1] / "fixtures" / "format1" / "history.json"
ODDITIES = [
    *"0129rbg_az ,:=-.\"'[]{}\n\t\0²４éßİς\u0301\u202e\ufeff\udcff😀",
    *("[/bold]", "\x1b[2J", "red", "yes", "10", "true", "9" * 5000, "1e999", "[word]", "\\u0000"),
]
VALUES = [
    None,
    True,
    -1,
    0,
    1,
    2,
    21,
    10**30,
    1.5,
    "",
    "\x1b",
    "\udcff",
    "0123",
    "daily",
    [],
    [[]],
    {},
]


@pytest.fixture
def dice():
    return random.Random(1)


def mangled(dice, text):
    for _ in range(dice.randrange(4)):
        at = dice.randrange(len(text) + 1)
        text = text[:at] + dice.choice(["", *ODDITIES]) + text[at + dice.randrange(3) :]
    return text


def survives(parse, inputs):
    """Both results must occur, or the inputs would be too wild or too tame to show anything."""
    results = set()
    for each in inputs:
        try:
            parse(each)
            results.add("value")
        except InputError as error:
            message = str(error)
            results.add("error" if message and "\x1b" not in message else message)
    assert results == {"value", "error"}


def test_a_mangled_guess_is_played_or_refused(dice):
    games = [
        (Game(preset("word"), "float"), "crane"),
        (Game(preset("number"), "0123"), "1 2 3 4"),
        (Game(preset("colour", colours=10, blanks=True), "rbgy"), "red, 10 blank y"),
    ]
    chosen = (dice.choice(games) for _ in range(INPUTS))
    survives(lambda each: each[0].guess(mangled(dice, each[1])), chosen)


def test_a_mangled_clue_is_read_or_refused(dice):
    puzzles = [(setup(length=3), "123=1,1"), (setup("colour", length=3, jots=True), "rrb=2")]
    chosen = (dice.choice(puzzles) for _ in range(INPUTS))
    survives(lambda each: lobby().solve(each[0], [mangled(dice, each[1])]), chosen)


def test_lines_in_every_activity(dice):
    unsaved, small = lobby(save=False, confirm=True), setup(length=3, symbols="01234", limit=4)
    starts = [
        lambda: unsaved.play(small, seed=1),
        lambda: unsaved.solve(small, []),
        lambda: unsaved.match(small, Match(("Ann", "Bo"), race=True)),
        lambda: unsaved.match(small, Match(("Ann", "Bo"), manual=True)),
        lambda: unsaved.match(small, Match(("Ann", "computer"), manual=True)),
    ]
    typical = ["012", "012", "340", "114", "1 1", "0 2", "3 0", "012 1 0", ":undo", ":fix 1 0 1"]
    typical += [":hint", ":assist", ":try 012", ":mark out 1", ":dispute", ":forfeit", ":giveup"]
    kinds, session = set(), None
    for _ in range(INPUTS):
        if not session or not session.prompt or dice.random() < 0.02:
            session = dice.choice(starts)()
            session.open()
        line = dice.choice(typical)
        for event in session.send(line if dice.random() < 0.5 else mangled(dice, line)).events:
            kinds.add(type(event).__name__)
            assert not isinstance(event, Refused) or event.cause.isprintable()
        if record := session.activity.saveable:
            assert transfer.read_history(transfer.write_history([record])) == [record]
    assert kinds >= {"Refused", "Scored", "Ended", "Suggested"}


def test_mangled_settings_are_read_or_refused(dice):
    sample = 'mode = "word"\nplain = true\nlength = 5\n[colour]\ncolours = 8\n'
    texts = (mangled(dice, sample).encode(errors="surrogateescape") for _ in range(INPUTS))
    survives(read_settings, texts)


def test_a_mangled_challenge_code_is_read_or_refused(dice, tmp_path):
    (tmp_path / "de.txt").write_text("käfig\nlöwin\n", "utf-8")
    samples = [
        write_challenge(setup("word", dictionary=str(tmp_path / "de.txt")), "käfig"),
        write_challenge(setup(symbols="abc123"), "a1b2"),
        write_challenge(setup("colour"), "rrbb", "Zoë"),
    ]

    def forged(code):
        """With a right checksum, to reach what lies behind it."""
        numbers = challenge_codes.read_code(code).numbers
        at = dice.randrange(len(numbers))
        numbers[at : at + dice.randrange(3)] = [dice.getrandbits(dice.choice([1, 2, 5, 16, 80]))]
        return challenge_codes.write_code(numbers, dice.choice(["", "Ann", "\x1b[2J", "x" * 21]))

    chosen = (dice.choice(samples) for _ in range(INPUTS))
    survives(
        lambda code: read_challenge(code, library()),
        (forged(c) if dice.random() < 0.7 else mangled(dice, c) for c in chosen),
    )


def test_a_mangled_reply_code_is_read_or_refused(dice, tmp_path):
    (tmp_path / "de.txt").write_text("käfig\nlöwin\n", "utf-8")
    games = [
        (setup("word", dictionary=str(tmp_path / "de.txt")), "käfig", ["löwin", "käfig"]),
        (setup(strict=True), "0123", ["4567", ":hint", ":giveup"]),
        (setup("colour", limit=2, jots=True), "rrbb", ["bbrr", "gggg"]),
    ]
    samples = [
        play(lobby().challenge(write_challenge(rules, secret, "Ann"), "Zoë"), *typed)[-1]["reply"]
        for rules, secret, typed in games
    ]

    def forged(code):
        numbers = challenge_codes.read_code(code, challenge_codes.Kind.REPLY).numbers
        at = dice.randrange(len(numbers))
        numbers[at : at + dice.randrange(3)] = [dice.getrandbits(dice.choice([1, 2, 5, 16, 80]))]
        name = dice.choice(["", "Bo", "Bo", "\x1b[2J", "x" * 21])
        return challenge_codes.write_code(numbers, name, challenge_codes.Kind.REPLY)

    def survives_an_export(code):
        game = read_reply(code, library())
        assert game.outcome != "paused"
        try:
            (again,) = transfer.read_history(transfer.write_history([game]))
        except InputError as error:
            raise AssertionError(code) from error
        assert (again.turns, again.challenge) == (game.turns, game.challenge)

    chosen = (dice.choice(samples) for _ in range(INPUTS))
    survives(
        survives_an_export,
        (forged(c) if dice.random() < 0.7 else mangled(dice, c) for c in chosen),
    )


@pytest.mark.slow
def test_a_mangled_history_is_imported_or_refused(dice):
    text = EXPORT.read_text()
    sample = json.loads(text)

    def altered():
        export = node = copy.deepcopy(sample)
        while True:
            key = dice.choice(list(node) if isinstance(node, dict) else range(len(node)))
            if not isinstance(node[key], dict | list) or not node[key] or dice.random() < 0.1:
                node[key] = dice.choice([*VALUES, mangled(dice, str(node[key]))])
                return json.dumps(export)
            node = node[key]

    def use(data):
        records = transfer.read_history(data.encode(errors="surrogateescape"))
        assert write_table(records)
        assert all(Summary.of(record).setup.title for record in records)
        assert all(lobby(save=False)._begin(record).open().events for record in records)

    survives(
        use, (altered() if dice.random() < 0.9 else mangled(dice, text) for _ in range(INPUTS))
    )
