"""A list as it is pasted from a chat: a title, numbers or bullets, and a count at the end."""

import re
from collections.abc import Callable
from typing import NamedTuple

from judgedesk._sheets.words import TOTAL, WORD, Words

_MARKER = re.compile(r"\s*(?:\d{1,6}(?:\s*[.)](?:\s+|(?=[^\W\d]))|\s+[-–—]\s+)|[•·●▪◦‣]\s*|[-–—*+]\s+)(?=\S)")
_LONGEST_TITLE = 4
_OF_A_TITLE = Words(
    {
        True: "tournament, list, cup, league, championship, entries, players, participants, judges, torneo, "
        "lista, listado, copa, liga, campeonato, inscritos, jugadores, participantes, árbitros, турнір, "
        "турніру, список, кубок, ліга, чемпіонат, гравці, гравців, учасники, учасників, судді, турнир, "
        "турнира, лига, чемпионат, игроки, игроков, участники, участников, судьи"
    }
)


class Listed(NamedTuple):
    cell: str
    team: str
    row: int


def without_trimmings(
    listed: list[Listed], is_heading: Callable[[str], bool], *, is_headed: bool
) -> tuple[list[Listed], list[Listed]]:
    """The names, and the lines that were taken for titles or counts."""
    kept = [each for each in listed if not each.cell.rstrip().endswith(":")]
    if kept and _is_count(kept[-1].cell):
        kept.pop()
    marked = [at for at, each in enumerate(kept) if _MARKER.match(each.cell)]
    if (
        marked
        and marked[0] <= _LONGEST_TITLE
        and 2 * len(marked) > len(kept) - marked[0]
        and (len(marked) > 1 or len(kept) == 1)
    ):
        kept = [each._replace(cell=_unmarked(each.cell)) for each in kept[marked[0] :]]
    elif not is_headed:
        kept = kept[_title_lines(kept, is_heading) :]
    rows = {each.row for each in kept}
    return kept, [each for each in listed if each.row not in rows]


def _unmarked(cell: str) -> str:
    marker = _MARKER.match(cell)
    return cell[marker.end() :] if marker else cell


def _is_count(cell: str) -> bool:
    """“Total”, “Total: 4”, “4 jugadores”."""
    words = WORD.findall(cell)
    if not any(map(str.isdigit, cell)):
        return bool(TOTAL.meaning(cell))
    return bool(words) and all(TOTAL.meaning(word) or _OF_A_TITLE.meaning(word) for word in words)


def _is_title(cell: str) -> bool:
    return any(map(_OF_A_TITLE.meaning, WORD.findall(cell)))


def _title_lines(listed: list[Listed], is_heading: Callable[[str], bool]) -> int:
    """Lines with a title's word, or those above a heading that stands apart from them."""
    count = 0
    for at, each in enumerate(listed[: min(_LONGEST_TITLE, len(listed) - 1)]):
        if is_heading(each.cell):
            is_apart = at > 0 and each.row > listed[at - 1].row + 1 and listed[at + 1].row == each.row + 1
            if at == count or is_apart or _is_title(each.cell):
                return at + 1
        elif _is_title(each.cell) and at == count and len(each.cell.split()) > 1:
            count += 1
    # Where the word goes on down the list, it is part of the names: “Liga Norte”, “Liga Sur”.
    return 0 if any(_is_title(each.cell) for each in listed[count:]) else count
