import pytest

from jotto.words import installing, registry
from jotto.words.building.build import BuildPlan, build
from jotto.words.importing.table import ReadOptions


@pytest.fixture
def write(tmp_path):
    """Save text or bytes in the test's folder."""

    def save(content, name="words.txt"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


@pytest.fixture
def read(write):
    """The secrets of a file with this content, shortest first and then in their order."""

    def secrets(content, name="words.txt", **hints):
        contents, _ = build(BuildPlan([write(content, name)], ReadOptions(**hints)))
        return " ".join(word for words in contents.words.values() for word in words.secrets)

    return secrets


@pytest.fixture
def install(write, home):
    """Build a dictionary from a list, as `jotto dict build --force` does, and open it."""

    def built(content, name="mine", **options):
        contents, _ = build(BuildPlan([write(content)], **options))
        installing.install(registry.place_for(name, home), contents, home, force=True)
        return registry.open_dictionary(name, home)

    return built
