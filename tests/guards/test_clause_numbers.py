"""A clause's number belongs to its rulebook: only a comment may cite one."""

import ast
import re
from pathlib import Path

import pytest

import judgedesk
from judgedesk._games.registry import GAMES, load_rulebook

PACKAGE = Path(judgedesk.__file__).parent
CLAUSES = {number for name in GAMES["mafia"].rulebooks for number in load_rulebook(None, name, {})[1].clauses}
NUMBER = re.compile(r"(?<![\d./])\d+(?:\.\d+)+(?![\d\w%])")
COMMENT = re.compile(r"(?s)\{#.*?#\}|<!--.*?-->|/\*.*?\*/|(?<![:\w])//[^\n]*")
# These are written like a clause, and are none.
OTHER_NUMBERS = ("1, 1.2 and 1.3 are all in use", 'Decimal("1.8")', "HTTP/1.1", "line-height: 1.2")
DRAWING = re.compile(r'(?<= d=")[^"]*')


def texts(path):
    source = path.read_text("utf-8")
    for other in OTHER_NUMBERS:
        source = source.replace(other, "other")
    if path.suffix != ".py":
        return [DRAWING.sub("", COMMENT.sub("", source))]
    nodes = list(ast.walk(ast.parse(source)))
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    constants = (node.value for node in nodes if isinstance(node, ast.Constant) and node not in docstrings)
    return [each for each in constants if isinstance(each, str)]


def cited(path):
    return [number for text in texts(path) for number in NUMBER.findall(text) if number in CLAUSES]


def test_no_clause_number_is_in_code_templates_or_scripts():
    sources = [path for path in PACKAGE.rglob("*") if path.suffix in (".py", ".html", ".js")]
    assert {str(path.relative_to(PACKAGE)): found for path in sources if (found := cited(path))} == {}


@pytest.mark.parametrize(
    ("name", "source", "expected"),
    [
        ("a.py", '"""1.9"""\nsay("Waived under 3.6.", f"{x} 1.6–1.8")  # 6.7', ["3.6", "1.6", "1.8"]),
        ("a.js", 'const rule = "6.3"; // 6.1', ["6.3"]),
        ("a.html", '{# 1.10 #}{{ _("Forfeit (6.5)") }}', ["6.5"]),
        ("b.html", '<path d="m17 13.5 3.5 3.5z"/><p id="6.3">6.5</p>', ["6.3", "6.5"]),
    ],
)
def test_a_number_is_found_anywhere_but_in_a_comment(tmp_path, name, source, expected):
    (tmp_path / name).write_text(source, "utf-8")
    assert cited(tmp_path / name) == expected
