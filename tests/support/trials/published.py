"""Reading published files as a browser would from a disk. It shares no code with the publisher."""

import re
from html.parser import HTMLParser
from pathlib import PureWindowsPath
from urllib.parse import unquote, urljoin, urlsplit

_NEED_A_DESK = ("script", "form", "button", "textarea", "select", "iframe", "template")
_UNLINKED = {".judgedesk-files", "static/font-licence.txt", "static/icons-licence.txt"}


class _Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.links, self.ids, self.faults = [], set(), []
        self.feed(text)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        self.ids.add(attrs.get("id"))
        self.links += [attrs[each] for each in ("href", "src", "action", "poster") if each in attrs]
        self.links += [each.split()[0] for each in attrs.get("srcset", "").split(",") if each]
        if tag in _NEED_A_DESK or (tag == "input" and attrs.get("type") != "checkbox"):
            self.faults.append(f"<{tag}>")
        if tag == "a" and "href" not in attrs:
            self.faults.append("a link to nowhere")


def files_in(folder):
    paths = (each for each in folder.rglob("*") if each.is_file())
    return {each.relative_to(folder).as_posix(): each.read_bytes() for each in paths}


def faults_of(files):
    """Broken links, fragments and names, what needs a desk, and files that no link leads to."""
    pages = {name: _Page(files[name].decode()) for name in files if name.endswith(".html")}
    faults, reached, waiting = [], {"index.html"}, ["index.html"]
    while waiting:
        name = waiting.pop()
        text = files[name].decode() if name.endswith((".html", ".css")) else ""
        if name in pages:
            links = pages[name].links
            faults += [f"{name}: {each}" for each in pages[name].faults]
            faults += [f"{name}: {each}" for each in re.findall(r"https?://(?!www\.w3\.org)\S+", text)]
        else:
            links = [quoted or bare for quoted, bare in re.findall(r'url\((?:"([^"]*)"|([^)]*))\)', text)]
        for link in (each for each in links if not each.startswith("data:")):
            found = urlsplit(urljoin(f"file:///stick/site/{name}", link))
            target = unquote(found.path).removeprefix("/stick/site/")
            if found.scheme != "file" or found.query or target not in files:
                faults.append(f"{name}: broken {link}")
            elif found.fragment and found.fragment not in pages[target].ids:
                faults.append(f"{name}: no such fragment {link}")
            elif target not in reached:
                reached.add(target)
                waiting.append(target)
    for name in files:
        is_reserved = any(PureWindowsPath(part).is_reserved() for part in name.split("/"))
        if is_reserved or len(name) > 150 or not re.fullmatch("[a-z0-9._/-]+", name):
            faults.append(f"{name}: an unsafe name")
    return faults + [f"{name}: not linked" for name in files.keys() - reached - _UNLINKED]
