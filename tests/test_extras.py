"""The advice on a missing extra suits the way that jotto was installed."""

import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from jotto import extras


@pytest.fixture
def prefix(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "prefix", str(tmp_path))
    return tmp_path


@pytest.mark.parametrize("extra", extras.REQUIREMENTS)
def test_the_advice_names_what_the_extra_holds(extra):
    project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))
    declared = map(Requirement, project["project"]["optional-dependencies"][extra])
    needed = {(r.name, r.specifier) for r in declared if not r.marker or r.marker.evaluate()}
    assert {(r.name, r.specifier) for r in map(Requirement, extras.REQUIREMENTS[extra])} == needed


def test_pip_and_pipx_install_into_this_environment(prefix):
    assert sys.executable in extras.install_command()
    (prefix / "pipx_metadata.json").touch()
    assert extras.install_command().startswith(f"pipx inject {prefix.name} ")


def test_a_uv_tool_is_installed_again_with_every_extra_that_it_had(prefix):
    (prefix / "uv-receipt.toml").write_text(
        '[tool]\nrequirements = [{ name = "jotto", extras = ["print"], directory = "/src" }]\n'
    )
    command = extras.install_command()
    assert command.startswith("uv tool install --force ")
    assert "jotto[build,print] @ /src" in command
