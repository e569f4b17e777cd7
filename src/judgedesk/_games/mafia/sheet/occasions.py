"""When each game was played, and who hosted it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from judgedesk._games.mafia.sheet.blocks import Block
from judgedesk._games.mafia.sheet.labels import read_labels
from judgedesk._games.mafia.sheet.notes import Noted, noted_at
from judgedesk._sheets.dates import is_bare_date
from judgedesk._sheets.grid import Sheet


class Occasion(NamedTuple):
    date: Noted | None
    host: Noted | None


def occasions(blocks: Sequence[Block]) -> Iterator[Occasion]:
    """One sheet's games, top down. A date holds until the next, and a host until the next host or date."""
    sheet = blocks[0].layout.sheet
    starts = [0, *(max(block.indexes) + 1 for block in blocks)]
    ends = [*(min(block.indexes) for block in blocks), len(sheet.rows)]
    gaps = [_between(sheet, range(start, end), blocks[0]) for start, end in zip(starts, ends, strict=True)]
    date = host = None
    for at, block in enumerate(blocks):
        # Labels stand above their block, unless the first block has them only below.
        own_date, own_host = (
            block.own.get(field)
            or _in_column(block, field)
            or gaps[at + (field not in gaps[0] and field in gaps[-1])].get(field)
            for field in ("date", "judge")
        )
        if own_date and own_date.value:
            date, host = own_date, host if date and date.value == own_date.value else None
        if own_host:
            host = own_host if own_host.value else None
        yield Occasion(date, host)


def _in_column(block: Block, field: str) -> Noted | None:
    layout = block.layout
    for index in block.indexes if field in layout.columns else ():
        if text := " ".join(layout.cell(index, field).split()):
            return Noted(text, layout.place(index, field), ((index, layout.columns[field]),))
    return None


def _between(sheet: Sheet, indexes: range, first: Block) -> dict[str, Noted]:
    """The date and the host given between two games. A date with a label outranks a bare one."""
    bare: dict[str, Noted] = {}
    said: dict[str, Noted] = {}
    layout = first.layout
    for index in indexes:
        row = sheet.rows[index]
        if (
            not any(row)
            or [" ".join(cell.split()) for cell in row[: layout.end]] == layout.typed[: layout.end]
        ):
            continue
        labels = read_labels(row, layout.end).found
        title = next((at for at, cell in enumerate(row) if cell.strip()), None)
        is_title = not labels or any(each.field in ("game", "stage", "round") for each in labels)
        dated = next((at for at, cell in enumerate(row[: layout.end]) if cell and is_bare_date(cell)), None)
        # A date before a remark is really a comment's seats, such as 3.5, which a spreadsheet converted.
        is_comment = dated is not None and dated > 0 and not labels and any(row[dated + 1 : layout.end])
        if dated is not None and is_title and (dated == title or labels) and not is_comment:
            bare["date"] = Noted(row[dated].strip(), sheet.place(index, "", row[dated]), ((index, dated),))
        said |= {
            each.field: noted_at(sheet, index, each) for each in labels if each.field in ("date", "judge")
        }
    return bare | {field: each for field, each in said.items() if each.value or field not in bare}
