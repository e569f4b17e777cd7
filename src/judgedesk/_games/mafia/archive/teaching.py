"""A club's taught layout, as the import's pages change it. The module is a `Teaching`."""

from judgedesk._core.i18n import Msg, Text
from judgedesk._games.mafia.sheet import heading_rows, pointing
from judgedesk._games.mafia.sheet.taught import Taught
from judgedesk._sheets.grid import Sheet

_SAYINGS = {
    "columns": Msg("Its column holds"),
    "cells": Msg("In every game, this cell holds"),
    "roles": Msg("Its word is a role"),
    "results": Msg("Its word is a result"),
    "marks": Msg("Its word is a mark"),
}


def sayings() -> dict[Text, dict[str, Text]]:
    return {
        _SAYINGS[kind]: {f"{kind} {key}": meaning for key, meaning in meanings.items()}
        for kind, meanings in pointing.CHOICES.items()
    }


def teach(layout: str, sheet: Sheet, cell: tuple[int, int], saying: str, top: int | None) -> str:
    kind, _, meaning = saying.partition(" ")
    return pointing.teach(Taught.from_toml(layout), sheet, cell, kind, meaning, top).to_toml()


def lessons(layout: str) -> dict[str, Text]:
    return {f"{each.kind} {each.subject}": each.in_words() for each in Taught.from_toml(layout).lessons}


def forget(layout: str, lesson: str) -> str:
    kind, _, subject = lesson.partition(" ")
    return Taught.from_toml(layout).without(kind, subject).to_toml()


def holds_games(layout: str, sheet: Sheet) -> bool:
    return heading_rows.holds_games(sheet, Taught.from_toml(layout))
