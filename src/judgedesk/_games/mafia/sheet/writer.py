"""The canonical mafia sheet: filled from a record, or waiting for results."""

from collections.abc import Iterator, Mapping, Sequence

from judgedesk._core.i18n import Msg
from judgedesk._games.mafia.marks import form_with_marks
from judgedesk._games.mafia.record import DRAW, ROLES, SEATS, STAGES, GameRecord, Record, SeatRecord
from judgedesk._games.mafia.rules import Rules
from judgedesk._games.mafia.sheet.vocabulary import UNRATED
from judgedesk._reports.report import Cell, Choices, Form

_BLANK_GAMES = 20
_LONGEST_LIST = 200
_FOR_OLD_SHEETS = ("best_move_hits", "minus", "discipline")
_ONLY_IF_FILLED = ("judge", "comment", *_FOR_OLD_SHEETS)

Row = Mapping[str, Cell]


def _hints(rules: Rules) -> dict[str, Msg]:
    """By column, in the sheet's order."""
    hints = {
        "stage": Msg("Empty or qualifying; semifinal or final for those stages' games."),
        "game": Msg("The game's number. Ten rows make a game."),
        "table": Msg("Only where several tables share a game's number."),
        "judge": Msg("The table's judge."),
        "seat": Msg("1 to 10."),
        "player": Msg("The nickname, spelled the same way in every game."),
        "role": Msg("citizen, sheriff, mafia or don."),
        "result": Msg(
            "Who won: red, black or draw; unrated leaves the game out. One row of the game is enough."
        ),
        "first_killed": Msg("yes for the player killed first."),
        "best_move": Msg("The seats that the first killed named, as in 2 5 9."),
        "best_move_hits": Msg("Only where the seats were not kept: how many blacks were named."),
        "named_red": Msg("The seats that the first killed named red."),
        "extra": Msg("The judge's extra points."),
        "auto_extra": Msg("no where the judge withheld the automatic extra."),
        "bonus_clauses": Msg(
            "The bonuses that the judge gave, from: {clauses}.", clauses=list(rules.bonuses)
        ),
        "penalties": Msg("Clauses, as in {example}. An amount of 0 waives one.", example=rules.example()),
        "minus": Msg("A penalty with no clause."),
        "discipline": Msg("A disciplinary penalty with no clause."),
        "left": Msg("In a draw: yes for those who were out before the end."),
        "approved_by": Msg("Who approved what needs approval in this row."),
        "extra_approved_by": Msg("Who approved the extra, and a higher cap with the best move."),
        "comment": Msg("What the extra or the penalty is for."),
    }
    if rules.names_colours:
        hints["best_move"] = Msg("The seats that the first killed named black.")
    if rules.derives_bonuses:
        hints["left"] = Msg("yes for everyone who was out before the end.")
    if not rules.offences:
        hints["penalties"] = Msg("These rules list no penalties. Write an amount, as in -0.5.")
    has = {"named_red": rules.names_colours, "auto_extra": rules.auto_extra, "bonus_clauses": rules.bonuses}
    return {name: hint for name, hint in hints.items() if has.get(name, True)}


def form(rows: Sequence[Row], rules: Rules) -> Form:
    hints = _hints(rules)
    headings = [
        name
        for name in hints
        if name not in _ONLY_IF_FILLED or any(row.get(name) is not None for row in rows)
    ]
    extras = list(filter(None, rules.extras(_LONGEST_LIST + 1)))
    choices = {
        "stage": Choices(STAGES),
        "role": Choices(ROLES),
        "result": Choices(("red", "black", DRAW, UNRATED)),
        "first_killed": Choices(("yes",)),
        "left": Choices(("yes", "no")),
        "extra": Choices(extras if len(extras) <= _LONGEST_LIST else []),
        "auto_extra": Choices(("no",), strict=False),
        "bonus_clauses": Choices(list(rules.bonuses), strict=False),
        "penalties": Choices(list(rules.offences), strict=False),
    }
    table = [[row.get(heading) for heading in headings] for row in rows]
    numeric = frozenset(("seat", "extra", *_FOR_OLD_SHEETS))
    return Form(Msg("Games"), headings, table, rules.book, choices, hints, numeric, SEATS)


def blank(rules: Rules) -> Form:
    rows: list[Row] = [
        {"game": str(game + 1), "seat": seat + 1} for game in range(_BLANK_GAMES) for seat in range(SEATS)
    ]
    return form(rows, rules)


def write(record: Record, rules: Rules) -> Form:
    return form_with_marks(form(record_rows(record), rules), record)


def record_rows(record: Record) -> list[Row]:
    rows = [row for game in record.games for row in game_rows(game)]
    rows += (row for game in record.unrated for row in game_rows(game._replace(result=UNRATED)))
    for ruling in record.rulings:
        seat = SeatRecord("", penalties=ruling.penalties, discipline=ruling.discipline)
        rows.append({"stage": ruling.stage, "player": ruling.player, **_seat_cells(seat)})
    return rows


def game_rows(game: GameRecord) -> Iterator[Row]:
    for seat, (player, record) in enumerate(zip(game.players, game.seats, strict=True), start=1):
        yield {
            "stage": game.stage,
            "game": game.label,
            "table": game.table,
            "seat": seat,
            "player": player,
            "result": game.result,
            **_seat_cells(record),
            **(_first_kill_cells(game) if seat == game.first_killed else {}),
        }


def _first_kill_cells(game: GameRecord) -> Row:
    named = " ".join(map(str, game.best_move))
    return {
        "first_killed": "yes",
        "best_move": named,
        "best_move_hits": game.best_move_hits,
        "named_red": " ".join(map(str, game.named_red)),
    }


def _seat_cells(seat: SeatRecord) -> Row:
    approvers = dict.fromkeys(each.approved_by for each in seat.penalties if each.approved_by)
    return {
        "role": seat.role,
        "extra": seat.extra or None,
        "auto_extra": "no" if seat.withheld else None,
        "bonus_clauses": "; ".join(seat.bonuses),
        "penalties": "; ".join(each.written() for each in seat.penalties),
        "minus": -seat.minus or None,
        "discipline": -seat.discipline or None,
        "left": {True: "yes", False: "no", None: None}[seat.left],
        "approved_by": ", ".join(approvers),
        "extra_approved_by": seat.extra_approved_by,
        "comment": seat.comment or None,
    }
