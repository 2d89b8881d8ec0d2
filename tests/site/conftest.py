import pytest

from tests.site.visiting import Visitor


@pytest.fixture
def visitor(tmp_path):
    return Visitor(tmp_path / "browser")
