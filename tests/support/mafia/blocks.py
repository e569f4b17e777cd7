"""A game as a block of rows, as clubs write it."""

import judgedesk
from judgedesk._games.registry import load_rulebook
from tests.support.slips import (
    ROLES,
    SEATS,
    codes,
    game,
    killed,
    sheet,
)

WON = "Перемога:;Місто"
CLEAN = judgedesk.score(sheet(game("red", citizen=killed("8 9 10")))).standings


def block(*under, above=(), headings="Доп;Штраф", **tails):
    players = [
        f"{seat};{name};{role};{tails.get(name, '')}".removesuffix(";")
        for seat, (name, role) in enumerate(zip(SEATS, ROLES, strict=True), start=1)
    ]
    return "\n".join(
        [*above, f"№;Гравець;Роль;{headings}" if headings else "№;Гравець;Роль", *players, *under, ""]
    ).encode()


def doubts(result):
    return [code for code in codes(result) if code not in ("short_distance", "ignored_columns")]


MAFIA, BOOK = load_rulebook(None, "mafia", {})
RULES = MAFIA.rules(BOOK)
