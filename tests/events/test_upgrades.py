"""A file of an earlier version is upgraded as it is read."""

import json

import pytest
from msgspec import Struct

from judgedesk._core.json_file import json_text, read_versioned
from judgedesk._core.problems import RefusedError


class Third(Struct, forbid_unknown_fields=True):
    format: str
    version: int
    names: list[str]


def rename(document):
    document["name"] = document.pop("nick")


def make_a_list(document):
    document["names"] = [document.pop("name")]


def read(**document):
    text = json_text(json.dumps({"format": "judgedesk-event", **document}).encode(), "a.json")
    return read_versioned(text, "a.json", "judgedesk-event", Third, 3, [rename, make_a_list])


@pytest.mark.parametrize(
    "document",
    [{"version": 1, "nick": "Owl"}, {"version": 2, "name": "Owl"}, {"version": 3, "names": ["Owl"]}],
)
def test_each_version_takes_the_steps_after_it(document):
    assert read(**document) == Third("judgedesk-event", 3, ["Owl"])


@pytest.mark.parametrize(("version", "code"), [(1, "bad_json"), ("1", "bad_json"), (4, "newer_format")])
def test_a_file_that_no_step_fits_is_refused(version, code):
    with pytest.raises(RefusedError) as refused:
        read(version=version)
    assert [fault.code for fault in refused.value.faults] == [code]
