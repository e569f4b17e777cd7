"""A game's cells beside its protocol. Here a cell is retyped, and a layout is taught by pointing."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from django.http import Http404, HttpResponse, QueryDict
from msgspec.structs import replace

from judgedesk._api.archive_cells import Shown, shown
from judgedesk._api.archive_files import FileReader, archive_of
from judgedesk._clubs.archive.choices import Mend
from judgedesk._core import limits
from judgedesk._core.i18n import Msg, Text
from judgedesk._core.problems import Place, Problem, RefusedError, refusal
from judgedesk._desk.clubs import club_events
from judgedesk._desk.clubs.linking import changing
from judgedesk._desk.clubs.models import Club
from judgedesk._desk.clubs.visit import ClubVisit
from judgedesk._desk.imports import planning, uploads
from judgedesk._desk.imports.models import ClubLayout
from judgedesk._desk.imports.pages import GONE, import_page, start_page
from judgedesk._desk.imports.reviewing import Links
from judgedesk._desk.imports.uploads import Upload
from judgedesk._desk.web import queues, responses
from judgedesk._sheets import cells as typed
from judgedesk._sheets.grid import Sheet, letter

_CELL = re.compile(r"([0-9]{1,7})-([0-9]{1,3})")


class Cell(NamedTuple):
    key: str
    """Its row and its column, as the form sends them back."""
    address: str
    text: str
    is_used: bool
    holds: Text
    """Said only in the first of a column's cells that hold the same."""
    is_wrong: bool
    is_mended: bool

    @property
    def line(self) -> str:
        return " ".join(self.text.split())

    @property
    def size(self) -> int:
        return min(max(len(self.line), 2), 14)


@queues.an_archives_review
@import_page(posts=True)
def cells(visit: ClubVisit, upload_id: str) -> HttpResponse:
    club, request = visit.club, visit.request
    if not (upload := uploads.find(club, upload_id)):
        return start_page(visit, GONE, 404)
    file = typed.whole_number(request.GET.get("file", "0"))
    if file is None or not 0 <= file < len(upload.names):
        raise Http404
    name, row = upload.names[file], max(0, typed.whole_number(request.GET.get("row", "")) or 0)
    layout, teaching = planning.layout_of(club), archive_of(club.game).teaching
    reader = FileReader(club.game, club_events.rulebook_of(club), upload.evenings, layout=layout)
    reader = reader.for_file(name, upload.choices)
    links, refused, view = Links(visit, upload), list[Problem](), None
    with limits.within(limits.ARCHIVES):
        sheets = _sheets(reader, name, uploads.data_of(club, upload, file), refused)
        if sheet := _chosen(sheets, request.GET.get("sheet")):
            if request.method == "POST":
                try:
                    _act(club, upload, sheet, request.POST)
                    return responses.saved(links.cells(Place(name, sheet.name, row)))
                except RefusedError as error:
                    refused += error.faults
            view = shown(reader, sheets, sheet, row - 1 if row else None)
    return visit.render(
        "imports/cells.html",
        Msg("How it was read"),
        422 if refused and request.method == "POST" else 200,
        links=links,
        name=name,
        sheets=[each.place() for each in sheets],
        refused=refused,
        view=view,
        is_mending="mend" in request.GET or not teaching,
        sayings=teaching.sayings() if teaching else {},
        lessons=teaching.lessons(layout) if teaching else {},
        is_untaught=name in upload.choices.untaught,
        **(_about(view, reader.mends) if view else {}),
    )


def _sheets(reader: FileReader, name: str, data: bytes, refused: list[Problem]) -> list[Sheet]:
    try:
        return reader.sheets(name, data)
    except RefusedError as error:
        refused += error.faults
        return []


def _chosen(sheets: Sequence[Sheet], name: str | None) -> Sheet | None:
    named = [each for each in sheets if each.name == name]
    filled = [each for each in sheets if not each.hidden and any(map(any, each.rows))]
    return next(iter([*named, *filled]), None)


def _about(view: Shown, mends: Sequence[Mend]) -> dict[str, Any]:
    top = view.game.top if view.game else max(view.rows[1:], default=0)
    faulty = [each for each in view.games if each.state == "faulty"]
    others = {
        Msg("Previous game"): next((each for each in reversed(view.games) if each.top < top), None),
        Msg("Next game"): next((each for each in view.games if each.top > top), None),
        Msg("Next faulty game"): next((each for each in faulty if each.top > top), None),
    }
    return {
        "others": [(label, view.sheet.place(each.top)) for label, each in others.items() if each],
        "this_game": view.sheet.place(view.game.top if view.game else min(view.rows[1:], default=-2) + 1),
        "sound": sum(each.state == "sound" for each in view.games),
        "faulty": len(faulty),
        "letters": list(map(letter, range(view.width))),
        "grid": list(_grid(view, mends)),
    }


def _grid(view: Shown, mends: Sequence[Mend]) -> Iterator[tuple[int, list[Cell]]]:
    """Each row's number, from 1, with its cells."""
    fields = view.game.fields() if view.game else {}
    wrong = {(each.place.row - 1, each.place.value) for each in view.faults if each.place.value}
    mended = {(each.row, each.column) for each in mends if each.sheet == view.sheet.name}
    said: set[tuple[int, str]] = set()

    def cell(row: int, column: int) -> Cell:
        text, holds = view.cell(row, column), fields.get((row, column), "")
        is_first = (column, str(holds)) not in said
        said.add((column, str(holds)))
        return Cell(
            key=f"{row}-{column}",
            address=f"{letter(column)}{row + 1}",
            text=text,
            is_used=(row, column) in fields,
            holds=holds if is_first else "",
            is_wrong=(row, text.strip()) in wrong,
            is_mended=(row, column) in mended,
        )

    return ((row + 1, [cell(row, column) for column in range(view.width)]) for row in view.rows)


def _act(club: Club, upload: Upload, sheet: Sheet, posted: QueryDict) -> None:
    if posted.get("do") == "mend":
        _mend(club, upload, sheet, posted)
        return
    untaught = upload.choices.untaught - {sheet.file}
    uploads.choose(
        club, upload, untaught=untaught | {sheet.file} if posted.get("do") == "without" else untaught
    )
    if posted.get("do") in ("with", "without"):
        return
    teaching, at = archive_of(club.game).teaching, _CELL.fullmatch(posted.get("cell", ""))
    with changing(club):
        layout = planning.layout_of(club)
        if teaching and "forget" in posted:
            layout = teaching.forget(layout, str(posted["forget"]))
        elif teaching and at and (saying := posted.get("says")):
            top = typed.whole_number(posted.get("top", ""))
            layout = teaching.teach(layout, sheet, (int(at[1]), int(at[2])), saying, top)
        else:
            raise refusal("bad_layout", Msg("Choose a cell of the sheet, and say what it holds."))
        ClubLayout.objects.update_or_create(club=club, defaults={"toml": layout})


def _mend(club: Club, upload: Upload, sheet: Sheet, posted: QueryDict) -> None:
    """Only the cells that were retyped in this form count, so that a stale one undoes nothing."""
    new = {}
    for field in posted:
        if field.startswith("cell-") and (at := _CELL.fullmatch(field.removeprefix("cell-"))):
            row, column, text = int(at[1]), int(at[2]), str(posted[field])
            if text.split() != posted.get(f"was-{at[0]}", "").split() and row < len(sheet.rows):
                new[sheet.file, sheet.name, row, column] = text.strip()[: limits.NOTE_LENGTH]

    def with_mends(old: Upload) -> Upload:
        mends = {
            (each.file, each.sheet, each.row, each.column): each.text for each in old.choices.mends
        } | new
        listed = tuple(Mend(*at, text) for at, text in mends.items())
        return replace(old, choices=replace(old.choices, mends=listed), is_imported=False)

    uploads.change(club, upload, with_mends)
