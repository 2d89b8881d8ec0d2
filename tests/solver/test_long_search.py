"""Jobs, progress, and stopping a search and carrying it on."""

import itertools
import json
import os
import signal
import subprocess
import sys
import time
from functools import cache
from weakref import ref

import pytest

from jotto.cli import options
from jotto.engine import InputError
from jotto.solver import Strategy
from jotto.solver.bench import campaign, checkpoint, strategies, tasks
from jotto.solver.bench.checkpoint import Checkpoint
from jotto.solver.bench.strategies import Bench
from jotto.solver.search import exact
from jotto.solver.search.measures import NEVER
from jotto.solver.search.plans import Node
from jotto.solver.search.space import SECOND, whole_space
from tests.helpers import COMMAND, events
from tests.solver.games import colour, number

SMALL = Bench(colour(4, 5), Strategy.OPTIMAL)
LONG = ["bench", "colour", "-n", "5", "--colours", "5", "--strategy", "optimal", "--json"]
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and process groups")


@pytest.fixture
def little_work(monkeypatch):
    """So that a small game goes through every stage, and is cut short in each."""
    monkeypatch.setattr(campaign, "SHORT_PROOF_WORK", SECOND // 20)
    monkeypatch.setattr(campaign, "FIRST_ROLLOUTS_WORK", SECOND // 4)
    monkeypatch.setattr(strategies, "BEST_WORK", SECOND * 2 // 5)


@pytest.mark.slow
@pytest.mark.parametrize(
    "bench",
    [
        Bench(colour(), Strategy.OPTIMAL),
        Bench(number(), Strategy.FIRST),
        Bench(number(3, 7, jots=True), Strategy.BEST, opening="001"),
        pytest.param(Bench(colour(), Strategy.BEST, max_depth=6, effort=1), marks=pytest.mark.slow),
        pytest.param(Bench(number(), Strategy.ENTROPY), marks=pytest.mark.slow),
    ],
)
def test_the_tree_is_the_same_for_any_number_of_jobs(bench, little_work):
    assert bench.run(jobs=1) == bench.run(jobs=3)


@pytest.fixture
def begun(monkeypatch):
    handed_out, begin = [], tasks.Workers.begin

    def noting(workers, task, heed):
        handed_out.append(task)
        return begin(workers, task, heed)

    monkeypatch.setattr(tasks.Workers, "begin", noting)
    return handed_out


@pytest.mark.slow
def test_best_is_optimal_cut_short(little_work, begun):
    """So an optimal that ends first has taken no step that best has not."""
    assert not Bench(colour(), Strategy.BEST, effort=1).run().proved
    by_best = [task.name for task in begun]
    begun.clear()
    assert Bench(colour(), Strategy.OPTIMAL).run().proved
    assert by_best == [task.name for task in begun[: len(by_best)]]
    assert {name.split()[0] for name in by_best} == {"solve", "play"}


def test_no_task_is_passed_over_for_a_later_one(little_work, begun, monkeypatch):
    """Other processes would have run it first, and in vain if the work then ran out."""
    played, run = [], tasks.PlayOut.run
    monkeypatch.setattr(
        tasks.PlayOut, "run", lambda task, space: played.append(task.name) or run(task, space)
    )
    Bench(number(3, 7, jots=True), Strategy.BEST).run()
    handed_out = [task.name for task in begun if isinstance(task, tasks.PlayOut)]
    assert len(played) > 50
    assert played == handed_out[: len(played)]


def test_far_from_its_bound_a_proof_takes_turns_with_rollouts(begun, monkeypatch):
    bench = Bench(number(2, 10), Strategy.OPTIMAL)
    least = bench.run().total
    begun.clear()
    monkeypatch.setattr(campaign, "SHORT_PROOF_WORK", SECOND // 200)
    monkeypatch.setattr(campaign, "FIRST_ROLLOUTS_WORK", SECOND // 200)
    monkeypatch.setattr(campaign, "BEST_WORK", SECOND // 50)
    tree = bench.run()
    assert (tree.total, tree.proved) == (least, True)
    turns = [kind for kind, _ in itertools.groupby(begun, type)]
    assert turns[:5] == [tasks.Solve, tasks.PlayOut, tasks.Solve, tasks.PlayOut, tasks.Solve]


@pytest.mark.parametrize(
    ("tables", "most_bytes", "kept"), [(2, 10**9, 2), (8, 1, 1), (8, 10**9, 5)]
)
def test_a_job_keeps_only_its_latest_tables(tables, most_bytes, kept, monkeypatch):
    monkeypatch.setattr(tasks, "MOST_TABLES", tables)
    monkeypatch.setattr(tasks, "MOST_TABLE_BYTES", most_bytes)
    space, made, run = whole_space(colour()), [], exact.ExactSearch
    monkeypatch.setattr(
        tasks, "ExactSearch", lambda table, depth: made.append(ref(table)) or run(table, depth)
    )
    for node in Node(space.everything).children(space, space.guess_id("rrbb"))[:5]:
        tasks.Solve(node, NEVER, 0).run(space)
    assert [table() is not None for table in made] == [False] * (5 - kept) + [True] * kept


@pytest.fixture
def finished(tmp_path):
    """The checkpoint of a whole search."""
    kept = Checkpoint(tmp_path / "kept.jsonl", SMALL.name)
    assert SMALL.run(checkpoint=kept).total == 2463
    kept.write()
    return kept.path


@pytest.fixture
def performed(monkeypatch):
    names, run = [], tasks.Solve.run
    monkeypatch.setattr(
        tasks.Solve, "run", lambda task, space: names.append(task.name) or run(task, space)
    )
    return names


@cache
def uninterrupted(bench):
    return bench.run()


@pytest.mark.parametrize(
    ("damage", "redone"),
    [
        (lambda text: text, 0),
        (lambda text: "\ufeff" + text.replace("\n", "\r\n") + "\r\n", 0),
        (lambda text: text[:-5], 1),
        (lambda text: text.replace(", null]", "0, null]", 2), 2),
        (lambda text: text + "\n\0\0\n[]\n[1, 2, 3, 4, 5]\n" + "[" * 5000, 0),
    ],
)
def test_only_tasks_that_are_lost_or_damaged_are_done_again(finished, performed, damage, redone):
    expected = uninterrupted(SMALL)
    finished.write_bytes(damage(finished.read_text()).encode())
    for wanted in redone, 0:
        performed.clear()
        kept = Checkpoint(finished, SMALL.name)
        assert (SMALL.run(checkpoint=kept), len(performed)) == (expected, wanted)
        kept.write()


def test_a_checkpoint_of_format_1_opens(tmp_path):
    (path := tmp_path / "old.jsonl").write_text(
        '{"format": "jotto-checkpoint", "version": 1, "search": "optimal-0"}\n'
        '[2431777799, "solve (1, 0) [] 9", 5000, 5, ["rrbb"]]'
    )
    outcome = Checkpoint(path, "optimal-0").get("solve (1, 0) [] 9")
    assert outcome == checkpoint.TaskResult((5, ("rrbb",)), 5000)


@pytest.mark.parametrize(
    ("contents", "message"),
    [
        (b"my homework\n", "is not a checkpoint"),
        (b"\xff\xfe\0\x01" * 900, "is not a checkpoint"),
        (b'{"format": "jotto-checkpoint", "version": 1, "search": "x"}', "of another search"),
        (b'{"format": "jotto-checkpoint", "version": 2}', "from a later release"),
    ],
)
def test_another_file_is_refused_and_left_alone(jotto, tmp_path, contents, message):
    (tmp_path / "mine").write_bytes(contents)
    result = jotto("bench", "colour", "--strategy", "optimal", "--checkpoint", "mine")
    assert (result.returncode, result.stdout) == (2, "")
    assert message in result.stderr
    assert (tmp_path / "mine").read_bytes() == contents


def test_a_checkpoint_serves_one_search_alone(finished):
    others = [
        Bench(colour(4, 4), Strategy.OPTIMAL),
        Bench(colour(4, 5, repeats=False), Strategy.OPTIMAL),
        Bench(colour(4, 5), Strategy.BEST),
        Bench(colour(4, 5), Strategy.OPTIMAL, opening="rrbb"),
        Bench(colour(4, 5), Strategy.OPTIMAL, max_depth=5),
    ]
    for other in others:
        with pytest.raises(InputError, match="another search"):
            Checkpoint(finished, other.name)


def test_a_search_goes_on_when_its_checkpoint_cannot_be_written(tmp_path, monkeypatch):
    monkeypatch.setattr(checkpoint, "SECOND", 1)
    (tmp_path / "file").touch()
    warnings = []
    kept = Checkpoint(tmp_path / "file" / "kept.jsonl", SMALL.name, warnings.append)
    assert SMALL.run(checkpoint=kept) == uninterrupted(SMALL)
    [warning] = warnings
    assert "Cannot write the checkpoint" in warning


@posix
@pytest.mark.slow
@pytest.mark.parametrize(
    ("stop", "status", "says"),
    [
        (lambda pid: os.killpg(pid, signal.SIGINT), 130, "Run the same command again"),
        (lambda pid: os.kill(pid, signal.SIGTERM), 143, "Run the same command again"),
        (lambda pid: os.kill(pid, signal.SIGKILL), -9, ""),
    ],
    ids=["Ctrl-C", "kill", "kill -9"],
)
def test_a_stopped_search_carries_on_to_the_same_tree(jotto, home, tmp_path, stop, status, says):
    search = subprocess.Popen(
        [*COMMAND, *LONG, "--jobs", "2"], stderr=subprocess.PIPE, text=True, start_new_session=True
    )
    while search.poll() is None and not any(p.stat().st_size for p in home.glob("checkpoints/*")):
        time.sleep(0.01)
    stop(search.pid)
    _, errors = search.communicate(timeout=60)  # The workers hold the pipe, so they have gone too.
    assert search.returncode == status
    assert says in errors
    assert "Traceback" not in errors

    result = jotto(*LONG, "--jobs", "1", "--tree", "t.json")
    assert "Carrying on from" in result.stderr
    assert events(result)[0]["total"] == 13496
    tree = uninterrupted(Bench(colour(5, 5), Strategy.OPTIMAL))
    assert json.loads((tmp_path / "t.json").read_text()) == tree.as_json(colour(5, 5))
    assert not list(home.glob("checkpoints/*"))


PRESS_AS_A_WORKER_STARTS = """
import os, signal, sys
if "--multiprocessing-fork" in sys.orig_argv:
    os.killpg(0, signal.SIGINT)
"""


@pytest.mark.slow
@posix
def test_ctrl_c_while_the_workers_start_shows_no_traceback(home, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(PRESS_AS_A_WORKER_STARTS)
    paths = os.pathsep.join(filter(None, [str(tmp_path), os.environ.get("PYTHONPATH")]))
    result = subprocess.run(
        [*COMMAND, *LONG, "--jobs", "3"],
        env=os.environ | {"PYTHONPATH": paths},
        capture_output=True,
        text=True,
        start_new_session=True,
    )
    assert (result.returncode, result.stdout, result.stderr.strip()) == (130, "", "")


@pytest.mark.parametrize("strategy", Strategy)
def test_progress_only_moves_forward(strategy):
    reports = []
    Bench(colour(4, 4), strategy).run(progress=lambda done, of, _: reports.append(done / of))
    assert reports == sorted(reports)
    assert reports[0] < reports[-1] == 1


def test_the_lowest_total_so_far_is_reported(little_work, monkeypatch):
    monkeypatch.setattr(campaign, "SECOND", 1)
    totals = []
    Bench(colour(), Strategy.OPTIMAL).run(progress=lambda *report: totals.append(report[2]))
    found = [total for total in totals if total]
    assert found == sorted(found, reverse=True)
    assert found[0] > found[-1] == 5625


def test_without_a_terminal_long_work_gets_a_line_now_and_then(monkeypatch, capsys):
    clock = iter([0, 3, 11, 12, 30])
    with monkeypatch.context() as patch:
        patch.setattr(options.time, "monotonic", lambda: next(clock))
        with options.progress("Playing", long=True) as report:
            for done in 1, 2, 3, 4:
                report(done, 5, "best so far 9")
    assert capsys.readouterr().err.splitlines() == [
        "Playing: 40% after 0:00:11, best so far 9",
        "Playing: 80% after 0:00:30, best so far 9",
    ]
