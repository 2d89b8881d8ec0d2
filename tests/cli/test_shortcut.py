"""A command line that is read without Typer means what it would mean to Typer."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from jotto.cli import commands, games
from jotto.cli.launch import RuleRequest
from jotto.cli.main import SWITCHES, VALUES, QuickStart, read_quick_start
from jotto.modes import DECLARATIONS

FLAGS = [flag for each in DECLARATIONS.values() for flag in each.flags.replace("/", " ").split()]
VALUE = st.sampled_from(["5", "007", "1_0", "1.5", "easy", "EASY", "de", "-1", "", "number"])
OPTION = st.tuples(st.sampled_from([*FLAGS, *VALUES]), VALUE) | st.tuples(
    st.sampled_from([*FLAGS, *SWITCHES, "--help"])
)


class Echo:
    def play(self, setup, **secret):
        return setup, secret


def as_typer_reads(arguments):
    found = []

    def launch(start, _, *, assist, **view):
        request, secret = start(Echo())
        found.append(QuickStart(request.named, request.given, **secret, **view))

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(games, "launch", launch)
        patch.setattr(RuleRequest, "setup", lambda request: request)
        commands.run(arguments)
    return found[0]


@pytest.mark.slow
@given(st.sampled_from([[], ["play"], ["color"], ["play", "number"]]), st.lists(OPTION, max_size=2))
def test_it_agrees_with_typer_or_leaves_the_line_to_it(start, options):
    arguments = [*start, *(word for option in options for word in option)]
    assert (shortcut := read_quick_start(arguments)) is None or shortcut == as_typer_reads(
        arguments
    )


def test_a_usual_line_is_read_and_an_odd_one_is_not():
    arguments = ["colour", "-n", "5", "--no-repeats", "--seed", "3", "--json"]
    assert read_quick_start(arguments) == as_typer_reads(arguments)
    odd = ["stats"], ["--length"], ["--length", "x"], ["--seed", "1", "--secret", "a"], ["-h"]
    assert [read_quick_start(each) for each in odd] == [None] * len(odd)
