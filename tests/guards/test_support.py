"""Tests, benchmarks and tools share helpers only through `tests/support`."""

import ast
import re

from tests.support import ROOT

A_TESTS_OWN = re.compile(r"(^|\.)(test_\w+|conftest)(\.|$)")


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (each.name for each in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module or ''}.{each.name}" for each in node.names)


def test_nothing_imports_a_module_of_tests():
    paths = [path for folder in ("tests", "benchmarks", "tools") for path in (ROOT / folder).rglob("*.py")]
    assert len(paths) > 100
    assert [(path, name) for path in paths for name in imported_by(path) if A_TESTS_OWN.search(name)] == []
