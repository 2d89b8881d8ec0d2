"""The worked examples in the package's docstrings run."""

import doctest
import importlib
from pathlib import Path

import pytest

import jotto

PACKAGE = Path(jotto.__file__).parent
WITH_EXAMPLES = sorted(
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts)
    for path in PACKAGE.rglob("*.py")
    if ">>> " in path.read_text("utf-8")
)


@pytest.mark.parametrize("name", WITH_EXAMPLES)
def test_the_worked_examples_give_what_they_show(name):
    module = importlib.import_module(name)
    failed, attempted = doctest.testmod(module)
    assert attempted == Path(module.__file__).read_text("utf-8").count(">>> ")
    assert not failed
