"""The launchers for macOS and Linux, with stand-ins for the programs that they start."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="they are shell scripts")


def launched(folder, name, *, python):
    checkout = folder / "Мої турніри"
    shutil.copytree(Path(__file__).parent.parent / "launchers", checkout / "launchers")
    (checkout / "run.py").touch()
    for program, script in {"python3": python, "xdg-open": 'cat "$1"'}.items():
        (folder / program).write_text(f"#!/bin/sh\n{script}\n", "utf-8")
        (folder / program).chmod(0o755)
    environment = {"PATH": f"{folder}:{os.defpath}"}
    return subprocess.check_output(
        [checkout / "launchers" / name], cwd="/", env=environment, encoding="utf-8"
    )


@pytest.mark.parametrize("suffix", ["sh", "command"])
@pytest.mark.parametrize(
    ("name", "command"), [("start", "start"), ("reset-password", "start --reset-password")]
)
def test_each_runs_its_command_from_wherever_it_is_clicked(tmp_path, suffix, name, command):
    assert launched(tmp_path, f"{name}.{suffix}", python='test -f "$1" && echo "$@"') == f"run.py {command}\n"


def test_a_failed_first_run_is_shown_without_a_terminal(tmp_path):
    assert launched(tmp_path, "start.sh", python="echo No internet >&2; exit 1") == "No internet\n"
