"""Every release's data opens, and scores as it did."""

import msgspec
import pytest

import judgedesk
from judgedesk._events.history import reverted
from judgedesk._games.event_file import file_type
from tests.support.desks import Desk
from tests.support.trials.old_data import VERSIONS, assert_same, assert_served_as_then, copy_of, expected_of

each_version = pytest.mark.parametrize("version", VERSIONS, ids=lambda path: path.name)


def test_this_versions_data_is_kept():
    assert judgedesk.__version__ in [each.name for each in VERSIONS], "run tools/keep_version.py"


@each_version
def test_a_database(version, tmp_path):
    with Desk(copy_of(version, tmp_path / "desk"), "").serving() as served:
        assert_served_as_then(served.url, version)


@each_version
def test_event_files_a_game_log_and_a_backup(version, cli):
    expected = expected_of(version)
    for slug in expected["tokens"]:
        scored = cli("score", version / f"{slug}.json", "--format", "json")
        assert_same(scored.data, expected["pages"][f"/api/v1/events/{slug}/standings"])
        assert cli("check", version / f"{slug}.json").status == 0
    assert_same(cli("replay", version / "game.json", "--format", "json").data, expected["replay"])
    assert_same(cli("score", version / "game.json", "--format", "json").data, expected["game"])
    assert cli("check", version / "backup.json").status == 0


@each_version
def test_a_history_can_be_undone_to_its_start(version):
    for slug in expected_of(version)["tokens"]:
        kept = msgspec.json.decode((version / f"{slug}.json").read_bytes(), type=file_type())
        event = kept.event
        for entry in reversed(kept.history):
            event = reverted(event, entry)
        assert (event.entrants, event.staff, event.rounds, event.results) == ({}, {}, {}, {})
