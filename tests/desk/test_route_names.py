"""A mistyped route would fail only on the rare page that links to it."""

import re
from pathlib import Path

from django.urls import get_resolver

import judgedesk

NAMED = re.compile(r"""(?:\burl\(|\bStep\([^\n]*\bpage=)\s*["']([^"']*)["']""")


def test_every_route_that_the_source_names_exists(desk):
    package = Path(judgedesk.__file__).parent
    sources = [*package.rglob("*.py"), *package.rglob("*.html")]
    named = {name for path in sources for name in NAMED.findall(path.read_text("utf-8"))}
    assert {"home", "table", "entry_list", "club"} <= named
    of_the_demo = re.findall(r'name="(\w+)"', (package / "_desk/demo/urls.py").read_text("utf-8"))
    assert named - get_resolver().reverse_dict.keys() - {*of_the_demo} == set()
