"""The organiser's list of the game's cards. judgedesk ships none."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated

from msgspec import Meta, Struct

from judgedesk._core import limits
from judgedesk._core.files import refuse_past
from judgedesk._core.i18n import Msg
from judgedesk._core.problems import Place, Problem, RefusedError
from judgedesk._games.swiss.decks.words import COLUMNS, EVERY, FACTION_NAMES, FACTIONS, TYPES, CardType
from judgedesk._sheets.cells import whole_number
from judgedesk._sheets.delimited import unguarded, write_delimited
from judgedesk._sheets.grid import Dialect, Sheet, missing_columns
from judgedesk._sheets.headings import Layout, ignored_columns, shifted_rows, top_rows
from judgedesk._sheets.opening import open_sheets
from judgedesk._sheets.words import TOTAL, YES_NO, is_blank

MOST_LISTED = 3000
_LARGEST = 10**9
_UNIT = re.compile(r"(?<=\d) ?(?:pr|rp|pts?|points?|puntos?|очк\w+|очок)\.?\s*$", re.IGNORECASE)
_BETWEEN = re.compile(r"[,;/|+&\n]| (?:y|and|і|та|и) ")

_Figure = Annotated[int, Meta(ge=0, le=_LARGEST)]
_Name = Annotated[str, Meta(max_length=limits.NAME_LENGTH)]
_Factions = Annotated[tuple[_Name, ...], Meta(max_length=20)]


class Card(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Events store it, so a new field needs a default."""

    id: _Figure
    type: CardType
    cost: _Figure | None = None
    factions: _Factions = ()
    """Those that may take it. With none, all may."""
    preset: _Factions = ()
    """The factions whose preset deck holds it."""
    name: _Name = ""


def read_cards(data: bytes, file: str, encoding: str | None = None) -> tuple[list[Card], list[Problem]]:
    with limits.within(limits.LISTS):
        sheets = open_sheets(data, file, encoding, lambda cell: bool(COLUMNS.field(cell)))
    shown = [sheet for sheet in sheets if not sheet.hidden]
    layouts = [
        Layout(sheet, at, COLUMNS) for sheet in shown if (at := COLUMNS.first_heading(sheet)) is not None
    ]
    if not layouts:
        raise RefusedError(_no_headings(shown, file))
    reader = _Reader()
    for layout in layouts:
        reader.read(layout)
    if reader.faults:
        raise RefusedError(*reader.faults)
    if not reader.cards:
        raise RefusedError(Problem("no_cards", Msg("The list has no cards."), place=Place(file)))
    refuse_past(MOST_LISTED, len(reader.cards), Msg("Cards"), file)
    read = [layout.sheet.name for layout in layouts]
    if others := [sheet.name for sheet in sheets if sheet.name not in read and any(map(any, sheet.rows))]:
        cause = Msg("These sheets are hidden or list no cards, and were ignored: {sheets}.", sheets=others)
        reader.warnings.append(Problem("ignored_sheets", cause, place=Place(file)))
    return list(reader.cards.values()), reader.warnings


def as_text(cards: Iterable[Card]) -> str:
    """What `read_cards` reads back."""
    rows = [
        (each.id, each.name, each.type, each.cost, _spelled(each.factions), _spelled(each.preset))
        for each in cards
    ]
    return write_delimited([("id", "name", "type", "cost", "factions", "preset"), *rows], Dialect())


def _spelled(factions: Sequence[str]) -> str:
    return " / ".join(factions)


def _no_headings(sheets: Sequence[Sheet], file: str) -> Problem:
    tries = [(COLUMNS.fields(sheet.rows[at]), sheet.place(at)) for sheet in sheets for at in top_rows(sheet)]
    fields, place = max(tries, key=lambda each: len(each[0]), default=(set(), Place(file)))
    missing = missing_columns(
        [each for each in ("id", "type", "cost", "factions") if each not in fields], place
    )
    return missing._replace(fix=Msg("Add them, or give them exactly these headings."))


def _factions(cell: str) -> Iterator[str]:
    """A name that is not the game's own stays as typed, since an expansion may have added it."""
    for name in _BETWEEN.split(cell):
        by_word = [FACTIONS.meaning(word) or "" for word in name.split()]
        if not is_blank(name):
            known = FACTIONS.meaning(name.strip())
            yield from [known] if known else by_word if all(by_word) else [name.strip()[: limits.NAME_LENGTH]]


class _Reader:
    def __init__(self) -> None:
        self.cards: dict[int, Card] = {}
        self.faults: list[Problem] = []
        self.warnings: list[Problem] = []
        self._strangers: set[str] = set()

    def read(self, layout: Layout) -> None:
        sheet, place = layout.sheet, layout.sheet.place(layout.index)
        ticks = {
            at: faction
            for at, heading in enumerate(layout.headings)
            if (faction := FACTIONS.meaning(heading)) and "factions" not in layout.columns
        }
        rows = [at for at in range(layout.index + 1, len(sheet.rows)) if _is_card(layout, at)]
        self.faults += [*layout.faults, *shifted_rows(layout, rows).values()]
        self.warnings += sheet.warnings
        if lacking := [
            each
            for each in ("cost", "factions")
            if each not in layout.columns and not (ticks and each != "cost")
        ]:
            cause = Msg("The sheet lacks these columns: {columns}.", columns=lacking)
            self.warnings.append(
                Problem("unchecked_rule", cause, Msg("That part of the rule is not checked."), place=place)
            )
            unused = [each for each in layout.ignored() if not FACTIONS.meaning(each)]
            self.warnings += [each._replace(fix="") for each in ignored_columns(unused, place)]
        has_costs = any(not is_blank(layout.cell(at, "cost")) for at in rows)
        for at in rows:
            self._add(layout, at, ticks, has_costs=has_costs)

    def _add(self, layout: Layout, at: int, ticks: dict[int, str], *, has_costs: bool) -> None:
        number = _figure(layout.cell(at, "id").strip().lstrip("#"))
        cost = _figure(_UNIT.sub("", layout.cell(at, "cost")))
        kind = TYPES.meaning(layout.cell(at, "type").strip())
        if number is None:
            self._fault(layout, at, "id", Msg("A card's ID must be a whole number."))
        if kind is None:
            self._fault(layout, at, "type", Msg("A card's type must be action, troop, ability or monolith."))
        if kind == "troop" and cost is None and has_costs:
            self._fault(layout, at, "cost", Msg("A troop's cost must be a whole number."))
        if number is None or kind is None:
            return
        cells = dict(enumerate(layout.sheet.rows[at]))
        ticked = [
            faction
            for column, faction in ticks.items()
            if not is_blank(cell := cells.get(column, "")) and YES_NO.meaning(cell) is not False
        ]
        factions = self._named(layout, at, "factions") or ticked
        factions = [] if EVERY in factions else factions
        is_preset = YES_NO.meaning(layout.cell(at, "preset"))
        preset = self._named(layout, at, "preset") if is_preset is None else factions or [EVERY]
        preset = [] if is_preset is False else list(FACTION_NAMES) if EVERY in preset else preset
        name = " ".join(unguarded(layout.cell(at, "name")).split())[: limits.NAME_LENGTH]
        card = Card(number, kind, cost, tuple(factions), tuple(preset), name)
        if self.cards.setdefault(number, card) != card:
            self._fault(layout, at, "id", Msg("Another card above has the same ID."))

    def _named(self, layout: Layout, at: int, field: str) -> list[str]:
        names = sorted(set(_factions(unguarded(layout.cell(at, field)))))[:20]
        for name in sorted(set(names) - {EVERY, *FACTION_NAMES} - self._strangers):
            self._strangers.add(name)
            cause = Msg("“{name}” is none of the game's factions, and counts as another one.", name=name)
            fix = Msg("If it is a slip, write one of: {names}.", names=list(FACTION_NAMES.values()))
            self.warnings.append(Problem("unknown_faction", cause, fix, place=layout.place(at, field)))
        return names

    def _fault(self, layout: Layout, at: int, field: str, cause: Msg) -> None:
        self.faults.append(Problem(f"bad_card_{field}", cause, place=layout.place(at, field)))


def _is_card(layout: Layout, at: int) -> bool:
    """Not an empty row, a title between two parts, a total, or the headings again."""
    filled = [cell for cell in layout.sheet.rows[at] if not is_blank(cell)]
    if not filled or TOTAL.meaning(filled[0]) or COLUMNS.heads(filled):
        return False
    return len(filled) > 1 or _figure(layout.cell(at, "id")) is not None


def _figure(cell: str) -> int | None:
    number = whole_number(cell)
    return number if number is not None and 0 <= number <= _LARGEST else None
