"""Nothing acknowledged is lost, and nothing is half written. JOTTO_KILLS sets how many kills."""

import json
import os
import random
import sqlite3
import subprocess
import time
from contextlib import closing

import pytest

from jotto.cli.launch import storage
from jotto.files import games_file
from jotto.records import GameRecord
from jotto.store import transfer
from tests.helpers import COMMAND, Running, lines, setup

KILLS = int(os.environ.get("JOTTO_KILLS", "3"))


def stored():
    with storage().open() as archive:
        records = {record.id: record for record in archive.everything()}
    with closing(sqlite3.connect(games_file())) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchone() == ("ok",)
    return records


def test_killed_in_mid_game():
    dice = random.Random(1)
    for _ in range(KILLS):
        with Running("number", "--secret", "0123") as game:
            id_ = game.read()["id"]
            game.write(lines(*range(5000, 5400)))
            time.sleep(dice.uniform(0, 0.1))
            game.process.kill()
            told = [line for line in game.process.stdout if line.endswith("\n")]
        shown = [json.loads(line)["guess"] for line in told]
        kept = [turn.guess for turn in stored()[id_].game.turns]
        assert kept[: len(shown)] == shown


@pytest.mark.slow
def test_killed_in_mid_import(tmp_path, home):
    dice, number = random.Random(1), setup()
    records = [GameRecord(setup=number, secret="0123") for _ in range(2000)]
    (tmp_path / "games.json").write_bytes(transfer.write_history(records))
    journal = home / "games.sqlite-journal"
    for _ in range(KILLS):
        for file in home.glob("*"):
            file.unlink()
        with storage().open(write=True) as archive:
            archive.save(GameRecord(setup=number, secret="4567"), 0)
        command = [*COMMAND, "history", "import", tmp_path / "games.json"]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
            while not journal.exists() and process.poll() is None:  # Until the writing begins.
                time.sleep(0.002)
            time.sleep(dice.uniform(0, 0.6))
            process.kill()
            acknowledged = b"Imported" in process.stdout.read()
        assert len(stored()) in ([2001] if acknowledged else [1, 2001])
