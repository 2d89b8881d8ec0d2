import pytest

from jotto import InputError, preset, suggest, survey


def test_clues_may_be_written_by_hand():
    assert survey(preset("number"), iter([("0 1 2 3", (0, 0))])).count == 360
    assert suggest(preset(), [("CRANE", (1, 1))]).remaining > 0
    jots = preset("number", jots=True)
    assert survey(jots, [("0123", (1, 3))]).count == survey(jots, [("0123", (0, 4))]).count == 23


@pytest.mark.parametrize("clue", [("012", (1, 1)), ("012x", (1, 1)), ("0123", (4, 1))])
def test_a_bad_clue_is_refused(clue):
    with pytest.raises(InputError):
        suggest(preset("number"), [clue])


def test_options_are_spelled_as_on_the_command_line(tmp_path):
    (tmp_path / "words.txt").write_text("plant\nhouse\n")
    assert preset(dictionary=tmp_path / "words.txt").secret_count == 2
    assert preset("color", colors=8).secret_count == 8**4
    with pytest.raises(InputError, match="no option"):
        preset(size=4)
