"""The short form of the limits in `benchmarks/guards.py`."""

import json
import re
from pathlib import Path

from django.core.files.uploadedfile import SimpleUploadedFile
from hypothesis import given
from hypothesis import strategies as st

from judgedesk._api.logs import replay
from judgedesk._core import limits
from tests.support.slips import fault
from tests.support.trials import oversize

_SLOW = (
    "a fault in every cell",
    "a list of empty texts",
    "an endless log",
    "deep JSON",
    "far columns",
    "shared texts",
    "an event of 50,000",
)


def test_each_oversized_file_is_refused_under_a_cap_on_memory(tmp_path):
    expected = {name: code for name, (code, _) in oversize.CASES.items() if name not in _SLOW}
    assert {name: code for name, (code, _) in oversize.refusals(tmp_path, expected).items()} == expected


def test_the_desk_holds_uploads_lists_and_commands_to_its_own_limits(desk):
    venue = desk.Venue("swiss", 4)

    def upload(data):
        answer = venue.client("organiser").post("/upload/", {"file": SimpleUploadedFile("a.csv", data)})
        assert answer.status_code == 422
        return answer.text

    assert "limit of 8 MB" in upload(bytes(oversize.UPLOAD + 1))
    assert "2002, and the limit is 2000" in upload(oversize.CASES["2002 players"][1]().encode())
    listed = venue.post("organiser", "add_entrants", names_file=SimpleUploadedFile("a.csv", b"A\n" * 10_001))
    assert (listed.status_code, "limit of 10000 rows" in listed.text) == (422, True)
    assert venue.call("head", "add_entrants", {"names": " " * limits.COMMAND_BYTES}).status_code == 413
    assert len(venue.event.entrants) == 4


@given(st.integers(30, 34), st.lists(st.text('"\\[]{}é', max_size=6), min_size=1, max_size=3))
def test_nesting_is_counted_outside_strings_alone(depth, texts):
    nested = texts
    for level in range(depth - 1):
        nested = [texts[0], nested] if level % 2 else {texts[-1]: nested}
    too_deep = (
        fault(json.dumps(nested).encode(), replay, rulebook=None, settings=None, lang="en").code == "too_deep"
    )
    assert too_deep == (depth > 32)


def test_the_manual_states_each_limit():
    docs = Path(__file__).parents[2] / "docs"
    language = (docs / "formulas.md").read_text("utf-8").partition("A formula may have")[2]
    manual = (docs / "limits.md").read_text("utf-8") + language.partition("\n\n")[0]
    stated = {int(figure.replace(",", "")) for figure in re.findall(r"\d[\d,]*", manual)}
    figures = [value for name, value in vars(limits).items() if name.isupper() and isinstance(value, int)]
    for sizes in (limits.FILES, limits.UPLOADS, limits.ARCHIVES, limits.LISTS):
        figures += sizes
    assert {figure // limits.MB if figure % limits.MB == 0 else figure for figure in figures} <= stated
