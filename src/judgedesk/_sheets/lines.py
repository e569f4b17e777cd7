"""A list as it is pasted from a chat: a title, numbers or bullets, reserves and judges, and a count."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import zip_longest
from typing import NamedTuple

from judgedesk._sheets.list_words import FREE_PLACE, LABELS, OF_A_TITLE, SECTIONS, Section
from judgedesk._sheets.words import TOTAL, WORD, is_blank

_MARKER = re.compile(
    r"""\s*(?:
        (?P<number>\d{1,6}) (?:
            \s*[.)]-(?!\S*-\s*$)  # “1.-Ana”, but the dashes of “1.-Bo-” are the name's
            | \s*[.)](?!\d)
            | \s*[-–—](?=\s|$)
        )
        | (?:\d\ufe0f?\u20e3|🔟)+ [.)]?
        | [•·●▪◦‣]\ufe0f?
        | [-–—*+](?=\s)
    )\s*""",
    re.VERBOSE,
)
_BARE_NUMBER = re.compile(r"\s*(\d{1,6})(?:\s+|$)")
_NOBODY = re.compile(r"[\s.…?_\-–—]*")
_LABEL_FIRST = re.compile(r"(?P<label>[^:]{1,40}?)(?::|\s[-–—]\s)\s*(?P<names>.*[^\s*_].*)")
_LABEL_LAST = re.compile(r"(?P<names>.{1,200}?)(?:\(|\s[-–—]\s)(?P<label>[^()]{1,40})\)?\s*")
_MAY_BE_LABELLED = re.compile(r"[:(]|\s[-–—]\s")
_BETWEEN_NAMES = re.compile(r"[,;\t](?![^()]{0,60}\))")
_LONGEST_TITLE = 4


class Listed(NamedTuple):
    cell: str
    team: str
    row: int
    club: str = ""
    section: Section = "players"


class Trimmed(NamedTuple):
    names: list[Listed]
    titles: list[Listed]
    """The lines that were taken for titles, counts or free places."""
    unnumbered: list[Listed]
    """Names that have no number or bullet, where the others do."""


def numbered_on_one_line(text: str) -> list[str]:
    """The names of “1. Owl 2. Fox”, and none for any other line."""
    if text[:1].isalpha():
        return []
    parts = re.split(r"(?:^|[\s,;])(\d{1,3})[.)](?!\d)", text.strip())
    numbers = [int(each) for each in parts[1::2]]
    if len(numbers) < 2 or parts[0] or numbers != list(range(1, len(numbers) + 1)):
        return []
    return [name for each in parts[2::2] if not is_blank(name := each.strip(" ,;"))]


def on_one_line(text: str) -> list[str]:
    """The names of “Owl, Fox (Lviv, west)”."""
    return numbered_on_one_line(text) or [
        each.strip() for each in _BETWEEN_NAMES.split(text) if not is_blank(each)
    ]


def section_named(text: str) -> Section | None:
    """The section that a heading names, whatever marks or figures surround it: “⏳ *Резерв* (2):”."""
    words = " ".join(WORD.findall(text))
    return (SECTIONS.meaning(words) or LABELS.meaning(words)) if words else None


def without_trimmings(listed: list[Listed], is_heading: Callable[[str], bool], *, is_headed: bool) -> Trimmed:
    by_section: dict[Section, list[Listed]] = defaultdict(list)
    titles = [each for each in listed if _is_set_off(each.cell) and not section_named(each.cell)]
    for each in _in_sections(listed, titles):
        by_section[each.section].append(each)
    names, unnumbered = [], []
    for section, lines in by_section.items():
        trimmed = _trimmed(lines, is_heading, may_have_title=section == "players" and not is_headed)
        names += trimmed.names
        titles += trimmed.titles
        unnumbered += trimmed.unnumbered
    return Trimmed(*(sorted(each, key=lambda line: line.row) for each in (names, titles, unnumbered)))


def _is_set_off(cell: str) -> bool:
    """Whether a line is marked as a heading, by a colon after it or by Markdown's mark before it."""
    return cell.rstrip(" *_").endswith(":") or cell.startswith(("# ", "## "))


def _section_headed(cell: str, current: Section) -> Section | None:
    """A heading that we do not know, such as “Table 2:”, goes back to the players."""
    if _is_set_off(cell):
        return section_named(cell) or "players"
    section = SECTIONS.meaning(" ".join(WORD.findall(cell)) or "-")
    if section is None or section == current == "players":
        return None
    is_person = _MARKER.match(cell) or re.search(r"[^\W\d]\d|\d[^\W\d]", cell)  # “3. Резерв”, “Host2”
    return None if is_person else section


def _in_sections(listed: list[Listed], titles: list[Listed]) -> Iterator[Listed]:
    """A heading with no colon and nobody under it may have been a nickname, so it joins the `titles`."""
    current: Section = "players"
    last: Listed | None = None
    for each, following in zip_longest(listed, listed[1:]):
        if section := _section_headed(each.cell, current):
            if not _is_set_off(each.cell) and (not following or _section_headed(following.cell, section)):
                titles.append(each)
            current, last = section, None
            continue
        # The judges often come first, and the players then follow an empty line, numbered from 1.
        if last and each.row > last.row + 1 and _number(each.cell) == 1 and current == "judges":
            current = "players"
        last = each
        yield from _labelled(each if current == "players" else each._replace(section=current))


def _labelled(line: Listed) -> list[Listed]:
    """“Judge: Owl”, “Reserves: Fox, Comet” and “7. Fox (reserve)” speak for their own line alone."""
    if not _MAY_BE_LABELLED.search(line.cell):
        return [line]
    first, last = _LABEL_FIRST.fullmatch(line.cell), _LABEL_LAST.fullmatch(line.cell)
    if first and not _is_count(line.cell) and (section := section_named(first["label"])):
        names = [each.strip("*_ ") for each in on_one_line(first["names"])]
        return [line._replace(cell=name, section=section) for name in names]
    if last and (section := section_named(last["label"])) and section != "players":
        return [line._replace(cell=_unmarked(last["names"]).strip(), section=section)]
    return [line]


def _number(cell: str) -> int | None:
    marker = _MARKER.match(cell)
    return int(marker["number"]) if marker and marker["number"] else None


def _unmarked(cell: str) -> str:
    marker = _MARKER.match(cell)
    return cell[marker.end() :] if marker else cell


def _with_full_stops(lines: list[Listed]) -> list[Listed]:
    """“1 Owl” is numbered only where the numbers count on, since “50 Cent” is a name."""
    found = [(at, bare) for at, each in enumerate(lines) if (bare := _BARE_NUMBER.match(each.cell))]
    numbers = [int(bare[1]) for _, bare in found]
    if (
        len(found) < 2
        or numbers != list(range(numbers[0], numbers[0] + len(numbers)))
        or all(lines[at].cell.strip().isdigit() for at, _ in found)
        or any(_MARKER.match(lines[at].cell) for at, _ in found)
    ):
        return lines
    dotted = {at: f"{bare[1]}. {lines[at].cell[bare.end() :]}" for at, bare in found}
    return [each._replace(cell=dotted.get(at, each.cell)) for at, each in enumerate(lines)]


def _trimmed(lines: list[Listed], is_heading: Callable[[str], bool], *, may_have_title: bool) -> Trimmed:
    counts = lines[-1:] if _is_count(lines[-1].cell) else []
    lines = _with_full_stops(lines[: len(lines) - len(counts)])
    marked = [at for at, each in enumerate(lines) if _MARKER.match(each.cell)]
    if not marked or 2 * len(marked) <= len(lines) - marked[0]:
        title = _title_lines(lines, is_heading) if may_have_title else 0
        names = [each for each in lines[title:] if not (_MARKER.fullmatch(each.cell) and _number(each.cell))]
        return Trimmed(names, [*lines[:title], *counts], [])
    is_title = may_have_title and len(marked) > 1 and marked[0] <= max(_LONGEST_TITLE, len(marked) - 1)
    title = marked[0] if is_title else _title_lines(lines, is_heading) if may_have_title else 0
    names, titles, unnumbered = [], [*lines[:title], *counts], []
    for each in lines[title:]:
        name = _unmarked(each.cell)
        if _NOBODY.fullmatch(name) or (name == each.cell and name.strip().isdigit()):
            continue
        if FREE_PLACE.meaning(name) and len(lines) > 1:
            titles.append(each)
            continue
        names.append(each._replace(cell=name))
        if name == each.cell:
            unnumbered.append(each)
    return Trimmed(names, titles, unnumbered)


def _is_count(cell: str) -> bool:
    """“Total”, “Total: 4”, “4 jugadores”."""
    words = WORD.findall(cell)
    if not any(map(str.isdigit, cell)):
        return bool(TOTAL.meaning(cell))
    is_wordy = bool(words) and all(TOTAL.meaning(word) or OF_A_TITLE.meaning(word) for word in words)
    return is_wordy and not _MARKER.match(cell)


def _is_title(cell: str) -> bool:
    return any(map(OF_A_TITLE.meaning, WORD.findall(cell)))


def _title_lines(listed: list[Listed], is_heading: Callable[[str], bool]) -> int:
    """How many opening lines are a title: those with a title's word, or down to a heading set apart."""
    count = 0
    for at, each in enumerate(listed[: min(_LONGEST_TITLE, len(listed) - 1)]):
        if is_heading(each.cell):
            is_apart = at > 0 and each.row > listed[at - 1].row + 1 and listed[at + 1].row == each.row + 1
            if at == count or is_apart or _is_title(each.cell):
                return at + 1
        elif _is_title(each.cell) and at == count and len(each.cell.split()) > 1:
            count += 1
    # Where the word goes on down the list, it is part of the names: “Liga Norte”, “Liga Sur”.
    return 0 if count and any(_is_title(each.cell) for each in listed[count:]) else count
