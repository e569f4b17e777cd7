"""A round as tables for the wall, and as rows for the sheet of results."""

from collections.abc import Sequence
from decimal import Decimal

from judgedesk._core.i18n import Msg, Text
from judgedesk._core.problems import Place, refusal
from judgedesk._core.text import alphabetical
from judgedesk._games.swiss.cut.stages import KEYS
from judgedesk._games.swiss.record import Match
from judgedesk._games.swiss.rounds import Field
from judgedesk._games.swiss.sheet.writer import match_cells
from judgedesk._reports.report import Cell, Column, Table
from judgedesk._sheets.delimited import write_delimited
from judgedesk._sheets.grid import Dialect
from judgedesk._sheets.headings import Layout

_CANONICAL = ("round", "player_a", "player_b", "score_a", "score_b")
_TABLE = Column(Msg("Table"))
_PLAYER = Column(Msg("Player"), is_text=True)
_OPPONENT = Column(Msg("Opponent"), is_text=True)
_POINTS = Column(Msg("Points", context="swiss"))


def _bye(stated: Decimal | None) -> Text:
    return Msg("Bye") if stated is None else sits_out(stated)


def sits_out(points: Decimal) -> Text:
    return Msg("Sits out (+{points})", points=points)


def by_table(matches: Sequence[Match], field: Field, title: Text) -> Table:
    rows: list[list[Cell]] = [
        [number, first, field.totals[first][0], second, field.totals[second][0]]
        if second
        else [None, first, field.totals[first][0] if stated is None else None, _bye(stated), None]
        for number, (_, first, second, *_, stated) in enumerate(matches, start=1)
    ]
    return Table(title, [_TABLE, _PLAYER, _POINTS, _OPPONENT, _POINTS], rows)


def by_player(matches: Sequence[Match]) -> Table:
    rows: dict[str, list[Cell]] = {}
    for number, (_, first, second, *_, stated) in enumerate(matches, start=1):
        rows[first] = [first, number, second] if second else [first, None, _bye(stated)]
        rows[second] = [second, number, first]
    rows.pop("", None)
    return Table(
        Msg("By player"),
        [_PLAYER, _TABLE, _OPPONENT],
        [rows[name] for name in sorted(rows, key=alphabetical)],
    )


def sheet_rows(matches: Sequence[Match], layout: Layout | None) -> list[list[Cell]]:
    """With the headings first, in the order of the sheet that the rows are for."""
    columns = layout.columns if layout else {field: at for at, field in enumerate(_CANONICAL)}
    headings: list[Cell] = list(layout.headings if layout else _CANONICAL)
    rows = [headings]
    for number, match in enumerate(matches, start=1):
        if "round" not in columns and (number == 1 or match.round != matches[number - 2].round):
            rows.append([KEYS.get(match.round, f"Round {match.round}")])
        row: list[Cell] = [None] * len(headings)
        for field, cell in (match_cells(match) | {"table": number if match.player_b else None}).items():
            if field in columns:
                row[columns[field]] = cell
        rows.append(row)
    return rows


def appendix(matches: Sequence[Match], layout: Layout, *, on_screen: bool) -> bytes:
    """Rows that can go straight onto the end of the sheet's file: in its columns, separator and encoding."""
    dialect = layout.sheet.dialect or Dialect()
    text = dialect.newline * dialect.ends_open + write_delimited(sheet_rows(matches, layout)[1:], dialect)
    try:
        return text.encode("utf-8" if on_screen else dialect.encoding)
    except UnicodeEncodeError as error:
        cause = Msg(
            "The sheet is in {encoding}, which cannot hold “{text}”.",
            encoding=dialect.encoding,
            text=text[error.start : error.end],
        )
        raise refusal(
            "bad_encoding", cause, Msg("Save it again as “CSV UTF-8”."), place=Place(layout.sheet.file)
        ) from None
