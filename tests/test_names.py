"""The package's source keeps one name for each thing."""

import ast
from collections import Counter
from pathlib import Path

import jotto


def test_no_two_classes_have_the_same_name():
    names = Counter(
        node.name
        for path in Path(jotto.__file__).parent.rglob("*.py")
        for node in ast.parse(path.read_bytes()).body
        if isinstance(node, ast.ClassDef)
    )
    assert [name for name, count in names.items() if count > 1] == []
