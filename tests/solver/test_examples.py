"""The worked examples in the solver's docstrings run."""

import doctest
import importlib
import pkgutil

import pytest

from jotto import solver

MODULES = [module.name for module in pkgutil.walk_packages(solver.__path__, "jotto.solver.")]


@pytest.mark.parametrize("name", MODULES)
def test_worked_examples(name):
    assert not doctest.testmod(importlib.import_module(name)).failed
