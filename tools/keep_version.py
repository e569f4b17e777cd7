"""Keeps this version's data in tests/old/VERSION, for every later version to open: run it once a release.

A released version's folder must never change, so rewriting one takes --again.
"""

import json
import os
import shutil
import sys
import tempfile
from pathlib import Path

from django.db import connection

import judgedesk
from judgedesk._desk.server.startup import open_desk

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))


def keep(folder):
    from judgedesk._api.logs import replay
    from judgedesk._desk.backup import backups
    from tests.support.desk.venue import client
    from tests.support.trials.extras import add_extras
    from tests.support.trials.furnished import furnish

    made, browser = furnish(), client()
    add_extras(made)
    browser.force_login(made.owner)

    def got(path, browser=browser):
        answer = browser.get(path)
        assert answer.status_code == 200, path
        return answer.content

    pages = [f"/c/{made.club}/seasons/{number}/table.json" for number in (1, 2, 3)]
    for slug in made.tokens:
        (folder / f"{slug}.json").write_bytes(got(f"/api/v1/events/{slug}/export"))
        pages += [f"/api/v1/events/{slug}", f"/api/v1/events/{slug}/standings"]
    game = (ROOT / "examples" / "game.json").read_bytes()
    (folder / "game.json").write_bytes(game)
    (folder / "backup.json").write_bytes(backups.contents())
    expected = {
        "tokens": made.tokens,
        "others": made.others,
        "pages": {path: json.loads(got(path, client())) for path in pages},
        "replay": json.loads(replay(game, None, None, "en").render("json")),
        "game": json.loads(judgedesk.score(game).render("json")),
    }
    (folder / "expected.json").write_text(json.dumps(expected, ensure_ascii=False, indent=1) + "\n", "utf-8")
    browser.logout()
    connection.cursor().execute("VACUUM INTO %s", [str(folder / "desk.sqlite3")])


if __name__ == "__main__":
    kept = ROOT / "tests" / "old" / judgedesk.__version__
    if kept.exists() and sys.argv[1:] != ["--again"]:
        sys.exit(f"{kept} exists. If that version is not released yet, add --again.")
    os.environ.pop("DATABASE_URL", None)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        open_desk(Path(scratch, "desk"))
        Path(scratch, "kept").mkdir()
        keep(Path(scratch, "kept"))
        shutil.rmtree(kept, ignore_errors=True)
        shutil.copytree(Path(scratch, "kept"), kept)
