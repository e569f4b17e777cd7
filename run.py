"""Runs judgedesk from a checkout, on a machine that has only Python.

    python3 run.py demo      or any other judgedesk command
    python3 run.py test      the tests; further arguments go to pytest
    python3 run.py uv ...    uv itself, for the linters and benchmarks

Everything is installed inside the checkout, in .tools and .venv.
"""

import hashlib
import importlib.util
import os
import shutil
import signal
import subprocess
import sys
import urllib.request
from pathlib import Path

ROOT = Path(__file__).resolve().parent
TOOLS = ROOT / ".tools"
UV_VERSION = "0.13.15"
PIP_URL = "https://files.pythonhosted.org/packages/b7/3f/945ef7ab14dc4f9d7f40288d2df998d1837ee0888ec3659c813487572faa/pip-25.2-py3-none-any.whl"
PIP_SHA256 = "6d67a2b4e7f14d8b31b8b52648866fa717f45a1eb70e83002f4331d07e953717"


def pip():
    """Debian's Python comes without pip, but pip runs from its own wheel."""
    if importlib.util.find_spec("pip"):
        return [sys.executable, "-m", "pip"]
    with urllib.request.urlopen(PIP_URL, timeout=120) as response:
        wheel = response.read()
    if hashlib.sha256(wheel).hexdigest() != PIP_SHA256:
        raise OSError("the download of pip is damaged")
    TOOLS.mkdir(exist_ok=True)
    (TOOLS / "pip.whl").write_bytes(wheel)
    return [sys.executable, str(TOOLS / "pip.whl" / "pip")]


def uv():
    folder = TOOLS / f"uv-{UV_VERSION}"
    places = os.pathsep.join(str(folder / name) for name in ("bin", "Scripts"))
    found = shutil.which("uv", path=places) or shutil.which("uv")
    if found is None:
        print(f"Installing uv into {TOOLS} (only this once)", file=sys.stderr)
        install = ["install", "--quiet", "--upgrade", "--disable-pip-version-check", "--target", str(folder)]
        subprocess.run([*pip(), *install, f"uv=={UV_VERSION}"], check=True, stdout=sys.stderr)
        found = shutil.which("uv", path=places)
    return found


def call(command, **options):
    """Ctrl+C reaches the child too, which is left to finish in its own way."""
    with subprocess.Popen(command, **options) as child:
        signal.signal(signal.SIGINT, lambda *_: None)
        signal.signal(signal.SIGTERM, lambda *_: child.terminate())
        return child.wait()


def main(arguments):
    try:
        tool = uv()
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"Could not install uv: {error}\nThe first run needs the internet.")
    if not (ROOT / ".venv").exists():
        print("Installing judgedesk's libraries (only this once)", file=sys.stderr)
    run = [tool, "run", "--quiet", "--frozen", "--project", str(ROOT)]
    if arguments[:1] == ["test"]:
        # The browser's tests often wait, so there is a worker more than there are cores.
        # Files go out whole and in order: each starts its desk once, and the browser's long ones come first.
        count = str(min((os.cpu_count() or 1) + 1, 4))
        workers = ["-n", count, "--dist", "loadfile", "--no-loadscope-reorder"]
        return call([*run, "pytest", *workers, *arguments[1:]], cwd=ROOT)
    if arguments[:1] == ["uv"]:
        return call([tool, *arguments[1:]], cwd=ROOT)
    extra = ["--extra", "postgres"] if os.environ.get("DATABASE_URL") else []
    return call([*run, "--no-dev", *extra, "python", "-m", "judgedesk", *arguments])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
