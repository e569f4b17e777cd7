"""Texts that look like markup, formulas or a terminal's commands, and checks of where they show."""

import csv
import io
import json
import re
from collections import Counter
from html.parser import HTMLParser
from urllib.parse import urljoin, urlsplit

import openpyxl
from PIL import Image

_POWERS = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def awkward(text):
    return f"=1+1{text}\" zz=\"' zz='</script></title></textarea><zz>\nZZ:\x1b[2J\u202e\x9b{{0}}%s|\\"


def assert_plain(text):
    """Safe in a terminal, and unable to turn its neighbours round."""
    assert not _POWERS.findall(text), text[max(_POWERS.search(text).start() - 150, 0) :][:200]


class _Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.links, self.words, self._inside = [], [], ""
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        named, self._inside = dict(attributes), tag
        assert tag != "zz", self.words[-3:]
        assert "zz" not in named, self.get_starttag_text()
        self.links += filter(None, map(named.get, ("href", "src")))
        self.words += filter(None, map(named.get, ("title", "alt", "aria-label", "content")))

    def handle_data(self, data):
        if self._inside not in ("textarea", "script"):  # what is being edited, or is data, stays as typed
            self.words.append(data)


def _html(data):
    page = _Page(data.decode())
    shown = " ".join(page.words)
    assert_plain(shown)
    assert "&lt;zz" not in shown, "escaped twice"
    return page.links


def _csv(data):
    assert_plain(text := data.decode("utf-8-sig"))
    assert [cell for row in csv.reader(io.StringIO(text)) for cell in row if cell.startswith("=")] == []


def _xlsx(data):
    cells = [cell for sheet in openpyxl.load_workbook(io.BytesIO(data)) for row in sheet for cell in row]
    assert [cell.value for cell in cells if cell.data_type == "f" and "1+1" in cell.value] == []
    assert_plain(" ".join(str(cell.value) for cell in cells).replace("_x001B_", "\x1b"))


def _calendar(data):
    assert not re.search(rb"[\r\n]ZZ:", data), "a text began a line of its own"
    assert_plain(data.decode())


def _markdown(data):
    assert_plain(data.decode())
    assert b"<zz" not in data


CHECKS = {
    "html": _html,
    "csv": _csv,
    "xlsx": _xlsx,
    "json": lambda data: json.loads(data) and None,
    "png": lambda data: Image.open(io.BytesIO(data)).verify(),
    "calendar": _calendar,
    "markdown": _markdown,
    "table": lambda data: assert_plain(data.decode()),
}


def _form(answer):
    kind = answer["Content-Type"].partition(";")[0]
    return "xlsx" if "spreadsheetml" in kind else kind.partition("/")[2]


def tour(browser, starts, *, within, alike=1):
    """Follows links under the given paths, to `alike` pages of each shape. Counts the answers by form."""
    waiting, shapes, seen, forms, faults = list(starts), Counter(), set(), Counter(), {}
    while waiting:
        path = waiting.pop(0)
        shape = re.sub(r"\d+|=[^&]*", "", path)
        if path in seen or shapes[shape] >= alike:
            continue
        seen.add(path)
        shapes[shape] += 1
        answer = browser.get(path)
        try:
            assert answer.status_code < 500
            assert_plain(headers := " ".join(answer.headers.values()))
            assert not re.search("<zz|\n", headers)
            links = [answer["Location"]] if answer.status_code == 302 else []
            if answer.status_code == 200 and _form(answer) in CHECKS:
                forms[_form(answer)] += 1
                forms["showing the text"] += b"zz" in answer.content
                links = CHECKS[_form(answer)](answer.content) or []
        except AssertionError as error:
            faults[path], links = str(error)[:400], []
        for link in (urlsplit(urljoin(path, each)) for each in links):
            if link.netloc in ("", "localhost") and link.path.startswith(within):
                query = re.sub(r"&?lang=\w+", "", link.query)
                waiting.append(f"{link.path}?{query}".removesuffix("?"))
    return forms, faults
