"""Who won. A label, the players' rows, their points and a title may each say it, and all must agree."""

from bisect import bisect
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal

from judgedesk._core.i18n import Msg
from judgedesk._core.points import ZERO
from judgedesk._core.problems import Problem
from judgedesk._games.mafia.record import DRAW, LOST, OTHER_TEAM, SEATS, TEAM, WON, GameRecord
from judgedesk._games.mafia.sheet.blocks import Block
from judgedesk._games.mafia.sheet.label_cells import fits
from judgedesk._games.mafia.sheet.notes import Noted, address, disagreement
from judgedesk._games.mafia.sheet.scan import Scan
from judgedesk._games.mafia.sheet.taught import Taught
from judgedesk._games.mafia.sheet.vocabulary import RESULT_WORDS, UNRATED
from judgedesk._sheets import cells
from judgedesk._sheets.grid import letter
from judgedesk._sheets.headings import Layout
from judgedesk._sheets.words import YES_NO, Memo, is_blank

Columns = dict[str, Sequence[str]]
"""A game's cells, by field."""

_WRITE_IT = Msg("Write who won: red, black or draw; or unrated.")
_HABIT = 0.75


def _result_word(cell: str) -> str | None:
    if is_blank(cell):
        return ""
    ticked = YES_NO.meaning(cell)
    return RESULT_WORDS.meaning(cell) or (
        None if ticked is None or cell.strip() in "xXхХ" else WON if ticked else LOST
    )


def _in_row(block: Block, at: int, field: str) -> Noted:
    index, layout = block.indexes[at], block.layout
    return Noted(
        layout.cell(index, field).strip(), layout.place(index, field), ((index, layout.columns[field]),)
    )


def _source(block: Block) -> Noted:
    """The first cell that gives the result of a game that has one."""
    filled = (
        at for at, index in enumerate(block.indexes) if not is_blank(block.layout.cell(index, "result"))
    )
    return block.labels.get("result") or _in_row(block, next(filled, 0), "result")


def _two_results(first: Noted, second: Noted) -> Problem:
    if first.value != second.value:
        return disagreement("two_results", first, second)
    cause = Msg(
        "Players of both teams have “{value}”, as in cells {cell} and {other_cell}.",
        value=second.value,
        cell=address(first.cells[0]),
        other_cell=address(second.cells[0]),
    )
    return Problem("two_results", cause, Msg("Check the result and the roles."), place=second.place)


class ResultReader:
    def __init__(self, layout: Layout, taught: Taught) -> None:
        self._words = Memo[str, str | None](lambda cell: _result_word(taught.word("results", cell)))
        self._numbers = Memo[str, Decimal | None](lambda cell: ZERO if is_blank(cell) else cells.number(cell))
        self._has_points = "points" in layout.columns

    def said(self, block: Block, columns: Columns) -> set[str | None]:
        """None stands for a word that is no result."""
        said = {self._words[cell] for cell in set(columns.get("result", ()))}
        if "result" in block.labels:
            said.add(self._words[block.labels["result"].value])
        return said - {""}

    def result(
        self, block: Block, columns: Columns, said: set[str | None], roles: list[str], faults: list[Problem]
    ) -> str:
        if len(said) == 1 and not said & {None, WON, LOST}:
            result = next(iter(said)) or ""
        else:
            result = self._agreed(block, columns, roles, faults)
        if not said:
            faults.append(
                Problem("no_result", Msg("The game has no result."), _WRITE_IT, place=block.place("result"))
            )
        if self._has_points and result in OTHER_TEAM and len(roles) == SEATS and all(roles):
            faults += self._against_points(block, columns, [TEAM[role] == result for role in roles])
        return result

    def _agreed(self, block: Block, columns: Columns, roles: list[str], faults: list[Problem]) -> str:
        given = [(block.labels["result"], None)] if "result" in block.labels else []
        in_rows = [(_in_row(block, at, "result"), roles[at]) for at in range(len(columns.get("result", ())))]
        results: dict[str, Noted] = {}
        unread: dict[str, Noted] = {}
        is_draw = any(self._words[noted.value] == DRAW for noted, _ in given)
        for noted, role in (*given, *in_rows):
            word = self._words[noted.value]
            if word is None or (word in (WON, LOST) and role is None):
                unread.setdefault(noted.value, noted)
            elif word in (WON, LOST):
                # Under the heading “Won”, a draw has “no” for everyone.
                if role and not (is_draw and YES_NO.meaning(noted.value) is False):
                    results.setdefault(TEAM[role] if word == WON else OTHER_TEAM[TEAM[role]], noted)
            elif word:
                results.setdefault(word, noted)
        faults += (
            Problem("bad_result", Msg("This is not a result."), _WRITE_IT, place=each.place)
            for each in unread.values()
        )
        if len(results) > 1:
            faults.append(_two_results(*list(results.values())[:2]))
        elif results and not given and not unread and not self._covers_a_team(in_rows):
            cause = Msg(
                "Only some of a team are marked as having won or lost, so this may mean something else."
            )
            faults.append(Problem("bad_result", cause, _WRITE_IT, place=next(iter(results.values())).place))
            return ""
        return next(iter(results)) if len(results) == 1 and not unread else ""

    def _covers_a_team(self, in_rows: Sequence[tuple[Noted, str]]) -> bool:
        """A lone 1 in a game's first row may be that player's win, or the number of a team."""
        words = [(self._words[noted.value], TEAM.get(role)) for noted, role in in_rows]
        unmarked = {team for word, team in words if not word}
        return not unmarked >= OTHER_TEAM.keys() or any(word not in ("", WON, LOST) for word, _ in words)

    def _against_points(self, block: Block, columns: Columns, won: list[bool]) -> Iterator[Problem]:
        """Whatever a club gives for a win, it is more than for a loss: with the extras, or without them."""
        points = [self._numbers[cell] for cell in columns["points"]]
        if None in points or len(set(won)) < 2:
            return
        totals = [each or ZERO for each in points]
        bases = totals
        for field in ("extra", "auto_extra", "penalties", "minus", "discipline"):
            amounts = [self._numbers[cell] or ZERO for cell in columns.get(field, [""] * SEATS)]
            bases = [
                base - amount if "extra" in field else base + abs(amount)
                for base, amount in zip(bases, amounts, strict=True)
            ]
        winners, losers = ([at for at in range(SEATS) if won[at] is side] for side in (True, False))
        is_reversed = all(totals[at] for at in losers) and any(
            min(figures[at] for at in losers) > max(figures[at] for at in winners)
            for figures in (totals, bases)
        )
        given = {at: totals[at] for at in range(SEATS) if not is_blank(columns["points"][at])}
        # One player with the other team's points is a typing mistake. Two suggest that the roles are wrong.
        strays = losers if is_reversed else _on_the_wrong_side(given, bases, won)
        if len(strays) > 1:
            source, shown = _source(block), _in_row(block, strays[0], "points")
            cause = Msg(
                "The players' points, as in cell {cell}, disagree with “{value}” in cell {other_cell} "
                "about who won.",
                cell=address(shown.cells[0]),
                value=source.value,
                other_cell=address(source.cells[0]),
            )
            yield Problem("two_results", cause, Msg("Check the result and the roles."), place=shown.place)


def _on_the_wrong_side(
    points: Mapping[int, Decimal], bases: Sequence[Decimal], won: Sequence[bool]
) -> list[int]:
    """Where a game has one figure for a win and one for a loss, the players who have the wrong one."""
    if len(set(points.values())) != 2:
        return []
    most = max(points.values())
    for side in (True, False):
        if not any(won[at] is side and (figure == most) is side for at, figure in points.items()):
            return []
    right = {True: most, False: min(points.values())}
    return [at for at, figure in points.items() if right[won[at]] not in (figure, bases[at])]


def against_titles(scan: Scan, outcomes: Mapping[Block, object]) -> Iterator[tuple[Block, Problem]]:
    """Checks results against the games' titles. “Мафія” may be a club's name, so one title proves nothing."""
    blocks = sorted(outcomes, key=lambda block: min(block.indexes)) if scan.titles else []
    tops = [min(block.indexes) for block in blocks]
    pairs = []
    for index in scan.titles:
        at = bisect(tops, index)
        if (
            at < len(blocks)
            and isinstance(game := outcomes[blocks[at]], GameRecord)
            and tops[at] - index <= 2
        ):
            pairs += [
                (
                    blocks[at],
                    game.result,
                    Noted(cell, scan.sheet.place(index, letter(column), cell), ((index, column),)),
                )
                for column, cell in enumerate(scan.sheet.rows[index])
                if cell and fits("result", cell)
            ]
    agreeing = [result for _, result, noted in pairs if RESULT_WORDS.meaning(noted.value) == result]
    is_habit = len(set(agreeing)) > 1 and len(agreeing) >= _HABIT * len(pairs)
    for block, result, noted in pairs:
        word = RESULT_WORDS.meaning(noted.value)
        if word != result and (is_habit or word == UNRATED):
            yield block, disagreement("two_results", _source(block), noted)
