"""Files that are past a limit, or built to cost far more than their size. Each must be refused.

Another process reads them as the desk reads an upload, under a cap on its memory.
"""

import io
import json
import subprocess
import sys
import time
import zipfile
from functools import cache
from pathlib import Path

from judgedesk._api.events import imported
from judgedesk._core import limits
from judgedesk._core.json_file import dumps
from judgedesk._core.limits import MB
from judgedesk._core.problems import RefusedError
from tests.support import ROOT

CAP_MB = 300
UPLOAD = 8 * MB
HEADINGS = "round,player_a,player_b,score_a,score_b\n"
EXAMPLES = ROOT / "examples"
_SHEET, _STYLES, _TEXTS = "xl/worksheets/sheet1.xml", "xl/styles.xml", "xl/sharedStrings.xml"


@cache
def _sound_parts():
    import xlsxwriter

    out = io.BytesIO()
    with xlsxwriter.Workbook(out, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, HEADINGS.strip().split(","))
        sheet.write_row(1, 0, [1, "Ana", "Bo", 5, 0])
    with zipfile.ZipFile(out) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def workbook(*insertions, sheet=_SHEET, method=zipfile.ZIP_DEFLATED, more=()):
    """A sound one, with each (part, marker, text) put in before the marker."""
    parts = dict(_sound_parts())
    for name, marker, text in insertions:
        parts[name] = parts[name].replace(marker, text + marker, 1)
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", method, compresslevel=1) as archive:
        for name, text in (*parts.items(), *more):
            renamed = text.replace(_SHEET.removeprefix("xl/"), sheet.removeprefix("xl/"))
            archive.writestr(sheet if name == _SHEET else name, renamed)
    return out.getvalue()


def rows(text):
    return _SHEET, "</sheetData>", text


def event_with(**parts):
    content = json.loads(dumps(imported((EXAMPLES / "swiss.csv").read_bytes(), "", "").content))
    content["event"] |= {name: content["event"][name] | more for name, more in parts.items()} | {
        "last_id": 10**6
    }
    return json.dumps(content)


def log_with(**parts):
    return json.dumps(json.loads((EXAMPLES / "game.json").read_bytes()) | parts)


_ENTITIES = (
    '<!DOCTYPE a [<!ENTITY a0 "ha">'
    + "".join(f'<!ENTITY a{n + 1} "{f"&a{n};" * 10}">' for n in range(9))
    + "]>"
)
_SHARED = "".join(f'<sheet name="S{n}" sheetId="{n + 2}" r:id="rId1"/>' for n in range(400))

CASES = {
    "empty lines": ("too_many_rows", lambda: HEADINGS + "\n" * (UPLOAD - 100)),
    "commas": ("too_many_rows", lambda: HEADINGS + "," * (UPLOAD - 100)),
    "columns": ("too_many_rows", lambda: HEADINGS + "1,Ana,Bo,5,0" + "," * 1000),
    "one endless cell": ("open_quote", lambda: HEADINGS + '"' + "x" * (UPLOAD - 100)),
    "a fault in every cell": ("bad_round", lambda: HEADINGS + "x,A,B,x,x\n" * 149_000),
    "a long name": ("long_name", lambda: HEADINGS + f"1,{'é' * 101},Bo,5,0"),
    "round 1001": ("bad_round", lambda: HEADINGS + "1001,Ana,Bo,5,0"),
    "2002 players": ("too_many", lambda: HEADINGS + "".join(f"1,A{n},B{n},5,0\n" for n in range(1001))),
    "a zip bomb": ("too_large", lambda: workbook(rows(" " * 41 * MB))),
    "a bzip2 bomb": ("other_format", lambda: workbook(method=zipfile.ZIP_BZIP2)),
    "entities": ("other_format", lambda: workbook((_SHEET, "<worksheet", _ENTITIES), rows("&a9;"))),
    "deep XML": ("too_deep", lambda: workbook(rows("<a>" * 100_000 + "</a>" * 100_000))),
    "rows in a renamed part": (
        "too_many_rows",
        lambda: workbook(rows("<row/>" * 6_000_000), sheet="xl/data.bin"),
    ),
    "one endless row": ("too_ornate", lambda: workbook(rows(f"<row>{'<c/>' * 9_000_000}</row>"))),
    "one endless tag": (
        "too_ornate",
        lambda: workbook(rows("<row " + " ".join(f'a{n}=""' for n in range(400_000)) + "/>")),
    ),
    "styles": ("too_ornate", lambda: workbook((_STYLES, "</cellXfs>", "<xf/>" * 7_000_000))),
    "shared texts": ("too_many_rows", lambda: workbook((_TEXTS, "</sst>", "<si/>" * 7_000_000))),
    "one text in every cell": (
        "too_large",
        lambda: workbook(
            (_TEXTS, "</sst>", f"<si><t>{'x' * MB}</t></si>"),
            rows('<row><c t="s"><v>7</v></c></row>' * 10_000),
        ),
    ),
    "far columns": (
        "too_many_rows",
        lambda: workbook(
            rows("".join(f'<row r="{n}"><c r="ALL{n}"><v>1</v></c></row>' for n in range(3, 40_000)))
        ),
    ),
    "a far row": ("too_many_rows", lambda: workbook(rows('<row r="999999999"><c><v>1</v></c></row>'))),
    "sheets that share a part": (
        "too_large",
        lambda: workbook(("xl/workbook.xml", "</sheets>", _SHARED), rows(" " * MB)),
    ),
    "parts": ("too_ornate", lambda: workbook(more=[(str(n), "") for n in range(20_001)])),
    "deep JSON": ("too_deep", lambda: "[" * UPLOAD),
    "a list of empty logs": ("too_many", lambda: "[" + "{}," * (UPLOAD // 3 - 1) + "{}]"),
    "a list of empty texts": ("bad_json", lambda: log_with(players=[""] * 2_000_000)),
    "15,001 logs": ("too_many", lambda: "[" + "{}," * 15_000 + "{}]"),
    "an endless log": ("bad_json", lambda: log_with(steps=[{}] * 900_000)),
    "an endless number": ("bad_json", lambda: '{"format": "judgedesk-event", "version": ' + "9" * MB + "}"),
    "an event of 50,000": (
        "too_many",
        lambda: event_with(entrants={n: {"name": f"P{n}"} for n in range(100, 50_000)}),
    ),
    "an event of 5,000 rounds": (
        "too_many",
        lambda: event_with(rounds={n: {"tables": [{"number": 0, "players": [1]}]} for n in range(9, 5000)}),
    ),
}


def refusals(folder, names):
    """For each, the code of its refusal and the processor's seconds."""
    for name in names:
        data = CASES[name][1]()
        data = data.encode() if isinstance(data, str) else data
        assert len(data) <= UPLOAD, name
        (folder / name).write_bytes(data)
    line = [sys.executable, "-m", __name__, folder, *names]
    ran = subprocess.run(line, cwd=EXAMPLES.parent, stdout=subprocess.PIPE, check=True, timeout=600)
    return {name: (code, seconds) for name, code, seconds in map(json.loads, ran.stdout.splitlines())}


def _refusal_of(path):
    try:
        with limits.within(limits.UPLOADS):
            imported(path.read_bytes(), path.name, "")
    except RefusedError as error:
        return error.faults[0].code
    except MemoryError:
        return "out of memory"
    return "accepted"


if __name__ == "__main__":
    import resource

    resource.setrlimit(resource.RLIMIT_DATA, (CAP_MB * MB, CAP_MB * MB))
    for name in sys.argv[2:]:
        start = time.process_time()
        print(
            json.dumps([name, _refusal_of(Path(sys.argv[1], name)), time.process_time() - start]), flush=True
        )
