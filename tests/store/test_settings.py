import pytest

from jotto import InputError
from jotto.modes import Mode, Options
from jotto.store.settings import change_setting, load_settings, read_settings
from tests.helpers import events

SETTINGS = 'mode = "color"\nlimit = 12\nlevel = "easy"\n[colour]\ncolors = 8\nlimit = 9\n'


def test_options_override_a_table_which_overrides_the_top(jotto, home):
    home.mkdir()
    (home / "config.toml").write_text(SETTINGS)

    def start(*args):
        event = events(jotto(*args, "--json"))[0]
        return event["mode"], event["limit"], event.get("level") or event["symbols"]

    assert start() == ("colour", 9, "rbgypocw")
    assert start("word") == ("word", 12, "easy")
    assert start("word", "--limit", "0", "--level", "hard") == ("word", None, "hard")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_as_editors_save_it(encoding):
    settings = read_settings(SETTINGS.replace("\n", "\r\n").encode(encoding))
    assert settings.options[Mode.NUMBER] == Options(limit=12)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("mood = 1", '"mood" is no setting'),
        ('mode = "chess"', 'mode must be "word".*"chess"'),
        ('plain = "yes"', "plain must be true or false"),
        ("length = true", "length must be a whole number"),
        ("[word]\nblanks = true", "does not fit word"),
        ("word = 1", "must be a table"),
        ("mode = number", "line 1"),
        ("version = 2", "Upgrade"),
        pytest.param("a = " + "[" * 5000, "recursion", id="deep"),
    ],
)
def test_a_fault_is_named_with_the_path(home, text, words):
    home.mkdir()
    (home / "config.toml").write_text(text)
    with pytest.raises(InputError, match=words) as error:
        load_settings()
    assert str(home / "config.toml") in str(error.value)


def test_a_setting_that_makes_the_rules_impossible_is_traced(jotto, home):
    home.mkdir()
    (home / "config.toml").write_text("length = 99")
    result = jotto("number")
    assert result.returncode == 2
    assert f"{home / 'config.toml'} sets length" in result.stderr


def test_changing_a_setting_keeps_the_rest_of_the_file(tmp_path):
    file = tmp_path / "settings.toml"
    file.write_text('# mine\nname = "Ann"  # so there\n\n[word]\nlength = 6\n')
    change_setting(file, "motion", False, None)
    change_setting(file, "length", None, Mode.WORD)
    settings = change_setting(file, "length", 5, Mode.NUMBER)
    assert (settings.name, settings.motion) == ("Ann", False)
    assert [settings.options[mode].length for mode in (Mode.WORD, Mode.NUMBER)] == [None, 5]
    assert '# mine\nname = "Ann"  # so there' in file.read_text()


def test_a_setting_that_would_not_load_is_not_written(tmp_path):
    file = tmp_path / "settings.toml"
    with pytest.raises(InputError, match="motion"):
        change_setting(file, "motion", "fast", None)
    assert not file.exists()
