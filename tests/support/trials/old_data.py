"""What each release left in tests/old, and what it said of that data. `tools/keep_version.py` adds one."""

import json
import shutil

from tests.support import ROOT
from tests.support.trials.visitor import PASSWORD, Visitor

VERSIONS = sorted((ROOT / "tests" / "old").iterdir())


def expected_of(version):
    return json.loads((version / "expected.json").read_bytes())


def copy_of(version, folder):
    folder.mkdir()
    shutil.copy(version / "desk.sqlite3", folder)
    return folder


def as_then(now, then):
    """A later version may add keys, and word a message anew."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {
            key: then[key] if key == "message" else as_then(value, then[key])
            for key, value in now.items()
            if key in then
        }
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(as_then, now, then))
    return now


def assert_same(data, then):
    assert as_then(json.loads(data), then) == then


def assert_served_as_then(url, version):
    """Its standings, seasons, histories and game logs; and its links and its password still let people in."""
    expected = expected_of(version)
    for path, then in expected["pages"].items():
        assert_same(Visitor(url).get(path), then)
    for slug, token in expected["tokens"].items():
        then = json.loads((version / f"{slug}.json").read_bytes())
        del then["version"]
        assert_same(Visitor(url, token).get(f"/api/v1/events/{slug}/export"), then)
        assert Visitor(url, token).call(slug, "save_staff", name="Newcomer")[0] == 200
    owner = Visitor(url)
    owner.submit("/sign-in/", username="owner", password=PASSWORD)
    owner.get("/backup/")
