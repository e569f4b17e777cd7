"""Tests, benchmarks and tools share helpers only through `tests/support`."""

import ast
import re
import subprocess
import sys

import pytest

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


@pytest.mark.parametrize(
    "name", sorted({each.stem for each in (ROOT / "benchmarks").glob("*.py")} - {"taps"})
)
def test_a_benchmark_finds_its_helpers_when_run_as_a_script(name):
    """Python then looks in the script's folder, and not in the project's. `taps` is run as a module."""
    line = [sys.executable, "-c", f"import {name}"]
    started = subprocess.run(line, cwd=ROOT / "benchmarks", capture_output=True, text=True, check=False)
    assert started.returncode == 0, started.stderr
