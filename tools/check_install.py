"""Installs judgedesk outside the checkout, from a wheel and from git, and uses it there.

Run it as `uv run python tools/check_install.py`. The git install takes the last commit.
"""

import json
import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path
from urllib.request import urlopen

ROOT = Path(__file__).resolve().parent.parent
UV = os.environ["UV"]


def run(*command, cwd):
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def check(name, source, folder):
    environment = folder / name
    run(UV, "venv", "--quiet", environment, cwd=folder)
    run(UV, "pip", "install", "--quiet", "--python", environment, source, cwd=folder)
    judgedesk = shutil.which("judgedesk", path=environment / ("Scripts" if os.name == "nt" else "bin"))

    def say(*arguments):
        return run(judgedesk, *arguments, cwd=folder)

    assert say("--version").startswith("judgedesk ")
    assert "Гравець" in say("score", ROOT / "examples" / "mafia.csv", "--lang", "uk")
    assert "<style>" in say("score", ROOT / "examples" / "swiss.csv", "--lang", "es", "--format", "html")
    assert "Jugador" in say("pair", ROOT / "examples" / "swiss.csv", "--lang", "es")
    assert len(json.loads(say("seat", "--players", "10", "--rounds", "2", "--format", "json"))["rounds"]) == 2
    say("import", ROOT / "examples" / "swiss.csv", "--event", "open", "--data", folder / f"{name}-data")
    serve = [judgedesk, "serve", "--host", "127.0.0.1", "--port", "0", "--data", folder / f"{name}-data"]
    with subprocess.Popen(serve, cwd=folder, stdout=subprocess.PIPE, encoding="utf-8") as desk:
        try:
            address = next(
                found[0] for line in desk.stdout if (found := re.search(r"http://[\d.:]+(?=/join/)", line))
            )
            assert "Столи" in urlopen(f"{address}/e/open/?lang=uk", timeout=60).read().decode()
            assert urlopen(f"{address}/static/1/desk.css", timeout=60).read()
        finally:
            desk.terminate()
    print(f"Installed from {name}, and it works.")


if __name__ == "__main__":
    os.environ.pop("DATABASE_URL", None)
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        run(UV, "build", "--quiet", "--out-dir", folder / "dist", cwd=ROOT)
        check("wheel", next(folder.glob("dist/*.whl")), folder)
        check("git", f"judgedesk @ git+{ROOT.as_uri()}", folder)
