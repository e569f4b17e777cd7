"""Builds the Windows installer into dist: `uv run python tools/windows/build.py`. It needs NSIS's makensis.

Python comes from conda-forge, as python.txt pins it, and the libraries from PyPI, as uv.lock pins them.
"""

import argparse
import hashlib
import importlib.metadata
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.request import urlopen

from conda_package_streaming.extract import extract_stream
from conda_package_streaming.package_streaming import stream_conda_component
from PIL import Image, ImageDraw

from judgedesk import __version__
from judgedesk._core.i18n import LANGUAGES

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
DOWNLOADS = ROOT / ".tools" / "windows"
LICENCE = re.compile(r"licen[cs]e|copying|notice|ofl", re.IGNORECASE)

UNUSED_IN_PYTHON = (
    "**/__pycache__",
    "Lib/test",
    "Lib/ensurepip",
    "Lib/idlelib",
    "Lib/tkinter",
    "Lib/turtledemo",
    "Lib/venv",
    "DLLs/_test*",
    "DLLs/_tkinter.pyd",
    # Without it, `platform` asks Windows for its version directly. Wine 8 crashes on its query.
    "DLLs/_wmi.pyd",
)
UNUSED_IN_LIBRARIES = (
    "bin",
    "django/contrib/admin",
    "django/contrib/admindocs",
    "django/contrib/gis",
    "networkx/**/tests",
    "numpy/**/tests",
    "**/*.po",
    "**/*.pyi",
    # It names the folder in which the installer was built.
    "judgedesk-*.dist-info/direct_url.json",
)
BY_LANGUAGE = ("babel/locale-data/*", "django/**/locale/*/")


def uv(*arguments):
    subprocess.run([os.environ.get("UV", "uv"), "--quiet", *arguments], cwd=ROOT, check=True)


def downloaded(pin):
    address, digest = pin.split("#")
    path = DOWNLOADS / address.rpartition("/")[2]
    if not path.exists() or hashlib.sha256(path.read_bytes()).hexdigest() != digest:
        with urlopen(address, timeout=120) as answer:
            data = answer.read()
        if hashlib.sha256(data).hexdigest() != digest:
            sys.exit(f"{address} is not the file that python.txt pins.")
        DOWNLOADS.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    return path


def remove(path):
    if path.is_dir():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def prune(folder, patterns):
    for path in [path for pattern in patterns for path in folder.glob(pattern)]:
        remove(path)


def add_python(runtime, licences, scratch):
    """Gives each package's name, version and licence."""
    runtime.mkdir(parents=True)
    carried = []
    for pin in re.findall(r"^https:\S+", (HERE / "python.txt").read_text("utf-8"), re.MULTILINE):
        archive = downloaded(pin)
        unpacked = scratch / archive.stem
        for component in ("pkg", "info"):
            extract_stream(stream_conda_component(archive, component=component), unpacked)
        about = json.loads((unpacked / "info" / "index.json").read_bytes())
        carried.append((about["name"], about["version"], about["license"]))
        if about["license"] != "blessing":  # SQLite is in the public domain
            shutil.copytree(unpacked / "info" / "licenses", licences / about["name"])
        for folder in ("Lib", "DLLs"):
            if (unpacked / folder).exists():
                shutil.copytree(unpacked / folder, runtime / folder, dirs_exist_ok=True)
        # Beside python.exe, Windows finds a library with no environment activated.
        for pattern in ("*.exe", "*.dll", "Library/bin/*.dll"):
            for path in unpacked.glob(pattern):
                shutil.copy(path, runtime)
    prune(runtime, UNUSED_IN_PYTHON)
    return carried


def add_libraries(site, python_version, scratch):
    locked = scratch / "locked.txt"
    uv("export", "--frozen", "--no-dev", "--no-emit-project", "--output-file", locked)
    uv("build", "--wheel", "--out-dir", scratch)
    install = ["pip", "install", "--target", site, "--no-deps", "--no-compile-bytecode", "--link-mode=copy"]
    install += ["--python-platform", "x86_64-pc-windows-msvc", "--python-version", python_version]
    uv(*install, "--require-hashes", "--requirement", locked)
    uv(*install, *scratch.glob("judgedesk-*.whl"))
    prune(site, UNUSED_IN_LIBRARIES)
    for path in [path for pattern in BY_LANGUAGE for path in site.glob(pattern)]:
        language = re.match(r"[a-z]{2,3}(?=$|[_.])", path.name)
        if language and language[0] not in LANGUAGES:
            remove(path)


def add_licences(site, licences):
    """Gives each library's name, version and licence."""
    carried = []
    for library in importlib.metadata.distributions(path=[str(site)]):
        about, folder = library.metadata, licences / library.name
        texts = [each for each in library.files if LICENCE.search(str(each)) and each.suffix != ".py"]
        for text in texts:
            if text.locate().is_file():
                copy = folder.joinpath(*(part for part in text.parts[1:] if part != "licenses"))
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(text.locate(), copy)
        if not folder.exists():
            sys.exit(f"{library.name} comes with no licence, so it cannot be passed on.")
        named = about.get("License-Expression") or about.get("License", "").partition("\n")[0]
        carried.append((library.name, library.version, named))
    return carried


def draw_icon(path):
    """The pages' icon.svg, which Windows cannot show, at eight times its size."""
    icon = Image.new("RGBA", (256, 256))
    pen = ImageDraw.Draw(icon)
    pen.rounded_rectangle((0, 0, 255, 255), 56, "#f5c542")
    for left, top in ((40, 136), (102, 104), (164, 160)):
        pen.rectangle((left, top, left + 51, 207), "#14161c")
    pen.circle((127.5, 64), 24, "#14161c")
    icon.save(path)


def assemble(program, scratch):
    runtime, licences = program / "runtime", program / "licences"
    carried = add_python(runtime, licences, scratch)
    site = runtime / "Lib" / "site-packages"
    add_libraries(site, next(version for name, version, _ in carried if name == "python"), scratch)
    carried += add_licences(site, licences)
    lines = ["judgedesk carries these. Each one's licence is in the folder of its name.", ""]
    lines += [f"{name} {version}  {licence}".strip() for name, version, licence in sorted(carried)]
    (licences / "README.txt").write_text("\n".join(lines) + "\n", "utf-8", newline="\r\n")
    (program / "judgedesk.cmd").write_bytes(b'@"%~dp0runtime\\python.exe" -I -m judgedesk %*\r\n')
    draw_icon(program / "judgedesk.ico")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="compress lightly, for a trial")
    parser.add_argument("--output", type=Path, default=ROOT / "dist" / f"judgedesk-{__version__}-setup.exe")
    options = parser.parse_args()
    if not shutil.which("makensis"):
        sys.exit("makensis is missing. On Debian and Ubuntu: apt install nsis")
    output = options.output.resolve()
    output.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as temporary:
        program = Path(temporary, "program")
        assemble(program, Path(temporary))
        size = sum(each.stat().st_size for each in program.rglob("*") if each.is_file())
        defined = {
            "VERSION": __version__,
            "PROGRAM": program,
            "KILOBYTES": size // 1024,
            "OUTPUT": output,
            "COMPRESSOR": "zlib" if options.quick else "/SOLID lzma",
        }
        flags = [f"-D{name}={value}" for name, value in defined.items()]
        subprocess.run(
            ["makensis", "-V2", "-WX", "-INPUTCHARSET", "UTF8", *flags, HERE / "installer.nsi"], check=True
        )
    print(f"{output}: {output.stat().st_size / 1e6:.1f} MB, and {size / 1e6:.0f} MB once installed")


if __name__ == "__main__":
    main()
