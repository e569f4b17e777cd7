"""Tiny builders, so that a test reads like a result slip."""

import csv
import io
from decimal import Decimal

import openpyxl
import pytest

import judgedesk
from tests.support import ROOT

EXAMPLES = ROOT / "examples"

# Seats 1–6 are citizens, 7 the sheriff, 8 and 9 the mafia, and 10 the don. Players are named after that.
SEATS = ("citizen", "c2", "c3", "c4", "c5", "c6", "sheriff", "mafia", "m2", "don")
ROLES = ("citizen",) * 6 + ("sheriff", "mafia", "mafia", "don")


def game(result, *, stage="", **slips):
    """game("red", don={"extra": "0.4"})"""
    assert slips.keys() <= set(SEATS)
    return [
        {"stage": stage, "seat": seat, "player": name, "role": role, "result": result, **slips.get(name, {})}
        for seat, (name, role) in enumerate(zip(SEATS, ROLES, strict=True), start=1)
    ]


def killed(best_move="", **more):
    return {"first_killed": "yes", "best_move": best_move, **more}


def table(rows, delimiter=","):
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter, lineterminator="\n").writerows(rows)
    return out.getvalue()


def grid(*games):
    """Numbers the games. A lone row, such as a ruling, is taken as it is."""
    rows = [
        row
        for number, each in enumerate(games, start=1)
        for row in ([each] if isinstance(each, dict) else ({"game": number, **row} for row in each))
    ]
    headings = list(dict.fromkeys(key for row in rows for key in row))
    return [headings, *([row.get(key, "") for key in headings] for row in rows)]


def sheet(*games):
    return table(grid(*games)).encode()


def matches(*rows):
    """matches("1,Ana,Bo,50,35")"""
    return "\n".join(["round,player_a,player_b,score_a,score_b,winner,forfeit,expelled", *rows]).encode()


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        page = book.create_sheet(name)
        for row in rows:
            page.append([None if cell == "" else cell for cell in row])
    return saved(book)


def saved(book):
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def scored(*games, **settings):
    return judgedesk.score(sheet(*games), settings=settings)


def row(result, player):
    return next(each for each in result.standings if each["player"] == player)


def figures(result, player, *keys):
    return [row(result, player)[key] for key in keys]


def points(*amounts):
    return [Decimal(amount) for amount in amounts]


def codes(result):
    return [warning.code for warning in result.warnings]


def faults(data, operation=judgedesk.score, **options):
    with pytest.raises(judgedesk.BadInputError) as refused:
        operation(data, **options)
    return refused.value.problems


def fault(data, operation=judgedesk.score, **options):
    (only,) = faults(data, operation, **options)
    return only
