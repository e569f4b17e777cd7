"""One game as it was read: each fact, with the cells that it came from."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._core.points import show
from judgedesk._games.mafia.record import RESULT_NAMES, ROLE_NAMES, GameRecord, SeatRecord
from judgedesk._games.mafia.sheet.as_read import Fact, GameAsRead
from judgedesk._games.mafia.sheet.heading_rows import cell_at
from judgedesk._games.mafia.sheet.label_cells import NAMING, TELLING
from judgedesk._games.mafia.sheet.notes import Cell, address
from judgedesk._games.mafia.sheet.scan import PENALTY_FIELDS
from judgedesk._games.mafia.sheet.taught import FIELD_NAMES
from judgedesk._reports.report import Column, Table
from judgedesk._sheets import cells

_OF_THE_GAME = (*TELLING, "best_move_hits", "best_move_points", "named_red", *NAMING, "judge")
_SEAT_FIELDS = (
    "player",
    "role",
    "extra",
    "bonus_clauses",
    "penalties",
    "left",
    "approved_by",
    "extra_approved_by",
    "points",
)
_WORDS = {"role": ROLE_NAMES, "result": RESULT_NAMES}


class Shown(NamedTuple):
    field: str
    seat: int | None
    value: str
    """What was made of the cells; in a game that was not read, what they say."""
    cells: list[Cell]

    def as_json(self) -> dict[str, object]:
        return {**self._asdict(), "cells": list(map(address, self.cells))}

    def in_words(self) -> Text:
        return _WORDS.get(self.field, {}).get(self.value) or self.value or "–"

    def where(self) -> str:
        """Cells in a line are given as a range."""
        first, last = self.cells[0], self.cells[-1]
        is_line = (last[0] - first[0] + 1) * (last[1] - first[1] + 1) == len(self.cells) > 2
        return f"{address(first)}:{address(last)}" if is_line else ", ".join(map(address, self.cells))


def facts_of(game: GameAsRead) -> list[Shown]:
    rows = game.block.layout.sheet.rows
    sources: dict[Fact, list[Cell]] = defaultdict(list)
    for cell, (field, seat) in sorted(game.cells().items()):
        typed = cell_at(rows[cell[0]], cell[1])
        if field in _OF_THE_GAME:
            sources[Fact(field)].append(cell)
        elif field in ("extra", "auto_extra"):
            sources[Fact("penalties" if (cells.number(typed) or 0) < 0 else "extra", seat)].append(cell)
        elif field != "seat":
            sources[Fact("penalties" if field in PENALTY_FIELDS else field, seat)].append(cell)
    labels = {**game.block.labels, **game.block.own, "date": game.date, "judge": game.hosted}
    shown = []
    for (field, seat), where in sources.items():
        value = _value(game.outcome, field, seat) if isinstance(game.outcome, GameRecord) else None
        if value is None:
            noted = None if seat else labels.get(field)
            typed_values = dict.fromkeys(cell_at(rows[row], column) for row, column in where)
            value = noted.value if noted else "; ".join(filter(None, typed_values))
        shown.append(Shown(field, seat, value, where))
    order = [*_OF_THE_GAME, *_SEAT_FIELDS, "comment"]
    return sorted(shown, key=lambda each: (each.seat or 0, order.index(each.field)))


def _value(game: GameRecord, field: str, seat: int | None) -> str | None:
    """What was read for a field, or None for one that is only checked or passed on."""
    if seat is None:
        hits = game.best_move_hits
        return {
            "result": game.result,
            "stage": game.stage,
            "first_killed": str(game.first_killed or ""),
            "best_move": " ".join(map(str, game.best_move)) if hits is None else f"{hits}/3",
        }.get(field)
    record = game.seats[seat - 1]
    return {
        "player": game.players[seat - 1],
        "role": record.role,
        "extra": show(record.extra),
        "bonus_clauses": "; ".join(record.bonuses),
        "penalties": _charged(record),
        "comment": record.comment,
    }.get(field)


def _charged(seat: SeatRecord) -> str:
    clauses = (each.written() for each in seat.penalties)
    return "; ".join([*clauses, *(show(-amount) for amount in (seat.minus, seat.discipline) if amount)])


def tables_of(game: GameAsRead, facts: Sequence[Shown]) -> list[Table]:
    def text(heading: Text) -> Column:
        return Column(heading, is_text=True)

    whole = [[FIELD_NAMES[each.field], each.in_words(), each.where()] for each in facts if not each.seat]
    comments = [[each.seat, each.value, each.where()] for each in facts if each.field == "comment"]
    by_seat = {
        (each.seat, each.field): Joined("", each.in_words(), " [", each.where(), "]") for each in facts
    }
    fields = [field for field in _SEAT_FIELDS if any(each.field == field for each in facts)]
    seats = range(1, len(game.block.indexes) + 1)
    read_as, where = text(Msg("Read as")), text(Msg("Cells"))
    tables = [
        Table(Joined(" · ", game.name, game.sheet), [text(Msg("Fact")), read_as, where], whole),
        Table(
            Msg("Players"),
            [Column("#"), *(text(FIELD_NAMES[field]) for field in fields)],
            [[seat, *(by_seat.get((seat, field)) for field in fields)] for seat in seats],
        ),
        Table(Msg("Comments"), [Column("#"), read_as, where], comments),
    ]
    return [table for table in tables if table.rows]
