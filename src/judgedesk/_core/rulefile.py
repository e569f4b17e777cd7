"""Finding a rulebook's TOML file, and those that it extends."""

import re
import tomllib
from collections.abc import Mapping
from decimal import Decimal
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from judgedesk._core import limits
from judgedesk._core.encoding import IF_GARBLED, decoded
from judgedesk._core.files import read_file, too_deep
from judgedesk._core.i18n import Msg
from judgedesk._core.problems import Place, Problem, refusal, suggest


class RuleFile(NamedTuple):
    source: str
    """The name of a built-in rulebook, or the path of a club's."""
    text: str
    content: Mapping[str, Any]
    warnings: tuple[Problem, ...] = ()
    is_built_in: bool = False


def read_chain(name_or_path: str, built_in: Mapping[str, Path]) -> list[RuleFile]:
    """The built-in rulebook first, then each file that extends the one before it."""
    chain: list[RuleFile] = []
    folder, wanted, asked_by = Path(), name_or_path, Place()
    while wanted not in built_in:
        path = folder / wanted
        if not wanted.lower().endswith(".toml") and not _is_file(path):
            fix = Msg("Name a TOML file, or one of: {names}.", names=list(built_in))
            cause = Msg("There is no rulebook “{name}”.", name=wanted)
            raise refusal("unknown_rulebook", cause, suggest(wanted, built_in, fix), place=asked_by)
        text, _, guessed = decoded(read_file(path, limits.RULEBOOK_BYTES), str(path))
        warnings = tuple(each._replace(fix=IF_GARBLED) for each in guessed)  # --encoding is for the sheet
        chain.append(parsed(str(path), text)._replace(warnings=warnings))
        folder, wanted, asked_by = path.parent, chain[-1].content.get("extends", ""), Place(str(path))
        fix = Msg('Begin it with a line such as extends = "{name}".', name=next(iter(built_in)))
        if not wanted or not isinstance(wanted, str) or "\0" in wanted:
            cause = Msg("The rulebook does not say which one it extends.")
            raise refusal("no_extends", cause, fix, place=asked_by)
        if len(chain) > limits.RULEBOOK_CHAIN:
            cause = Msg(
                "The rulebooks extend each other in a circle, or more than {most} deep.",
                most=limits.RULEBOOK_CHAIN,
            )
            raise refusal("extends_circle", cause, fix, place=asked_by)
    while wanted:  # a preset extends another built-in rulebook
        chain.append(built_in_file(wanted, built_in[wanted]))
        wanted = chain[-1].content.get("extends", "")
    return chain[::-1]


@cache
def built_in_file(name: str, path: Path) -> RuleFile:
    text = path.read_text("utf-8")
    return RuleFile(name, text, tomllib.loads(text, parse_float=Decimal), is_built_in=True)


def _is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:  # a name too long to be a file's
        return False


def parsed(source: str, text: str) -> RuleFile:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    # tomllib takes quadratic time and memory over a key of very many dotted parts.
    if re.search(rf"""(?m)^[ \t\[]*(?:[\w"' \t-]++\.){{{limits.NESTING}}}""", text):
        raise too_deep(source)
    try:
        content = tomllib.loads(text, parse_float=Decimal)
    except RecursionError:
        raise too_deep(source) from None
    except (ValueError, ArithmeticError) as error:
        found = re.search(r"at line (\d+)", str(error))
        row = int(found[1]) if found else 0
        raise refusal(
            "bad_toml",
            Msg("This is not valid TOML: {reason}.", reason=error),
            Msg('Write a setting a line, with a point in numbers and "straight quotes" around words.'),
            place=Place(source, row=row, value=text.split("\n")[row - 1] if row else ""),
        ) from None
    level: list[Any] = [content]
    for _depth in range(limits.NESTING):
        nests = [item for item in level if isinstance(item, dict | list)]
        level = [inner for nest in nests for inner in (nest.values() if isinstance(nest, dict) else nest)]
    if level:
        raise too_deep(source)
    return RuleFile(source, text, content)
