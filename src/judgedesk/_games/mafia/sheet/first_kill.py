"""Who was killed first, and their best move: in the rows, under the block, or both."""

import re
from collections.abc import Sequence
from decimal import Decimal
from operator import itemgetter
from typing import NamedTuple

from judgedesk._core.i18n import Joined, Msg
from judgedesk._core.problems import Place, Problem, RefusedError, refusal
from judgedesk._core.surface import by_surface
from judgedesk._games.mafia.record import BEST_MOVE_SEATS, SEATS, GameRecord
from judgedesk._games.mafia.rules import Rules
from judgedesk._games.mafia.sheet.blocks import Block
from judgedesk._games.mafia.sheet.seat_rows import mark
from judgedesk._games.mafia.sheet.taught import Taught
from judgedesk._sheets import cells, names
from judgedesk._sheets.headings import Layout
from judgedesk._sheets.words import YES_NO, Memo, is_blank

_MISSES = re.compile(r"(?i)промах|miss|fallo")
_OUT_OF_THREE = re.compile(r"(?i)([0-3])\s*(/|з|із|из|of|de)\s*3")
_MARK_OR_CLEAR = Msg("Mark who was killed first, or clear the best move.")
_IF_SKIPPED = by_surface(command=Msg("With --skip-invalid, such a game does not count."))


class BestMoveCell(NamedTuple):
    seats: tuple[int, ...] = ()
    hits: int | None = None
    points: Decimal | None = None
    warning: Problem | None = None

    def is_zero(self) -> bool:
        return not (self.seats or self.hits or self.points)


class Said(NamedTuple):
    move: BestMoveCell
    field: str
    seat: int
    """The seat in whose row it stands, or 0 if it is under the block."""


class FirstKillReader:
    def __init__(self, layout: Layout, rules: Rules, indexes: Sequence[int], taught: Taught) -> None:
        self._rules = rules
        self._clause = rules.cites.best_move()
        self._taught = taught
        self.warnings: list[Problem] = []

        rows = list(map(layout.sheet.rows.__getitem__, indexes))

        def values(field: str) -> set[str]:
            column = layout.columns.get(field)
            return set() if column is None else set(map(itemgetter(column), rows))

        # A 1 can be a tick, a seat or a club's points for the move. The rest of its column tells which.
        self._marks_are_seats = any(
            1 < (cells.whole_number(cell) or 0) <= SEATS for cell in values("first_killed")
        )
        amounts = [cells.number(cell) for cell in values("best_move") if not is_blank(cell)]
        self._moves_are_points = None not in amounts and any(
            amount in rules.best_move and amount % 1 for amount in amounts if amount
        )
        counts_only = None not in amounts and set(amounts) <= {0, 1, 2, 3} and any(amounts)
        if counts_only and not layout.is_canonical("best_move"):
            cause = Msg("The column holds only 0 to 3. These are read as seats, not as blacks named.")
            fix = Msg("If they count blacks, rename the column to “best_move_hits”.")
            place = layout.place(layout.index, "best_move")._replace(value="")
            self.warnings.append(Problem("seats_or_hits", cause, fix, self._clause, place))
        self._cells = {
            "best_move": Memo[str, BestMoveCell | None](self._move),
            "best_move_hits": Memo[str, BestMoveCell | None](self._hits),
            "best_move_points": Memo[str, BestMoveCell | None](self._points),
        }
        self._marks = Memo[str, int | bool | None](self._mark)

    def read(
        self, game: GameRecord, block: Block, columns: dict[str, Sequence[str]], faults: list[Problem]
    ) -> GameRecord:
        """`columns` and the block's rows are in seat order."""
        before = len(faults)
        killed = self._killed(game, block, columns.get("first_killed", ()), faults)
        said = self._said(block, columns, faults)
        if len(faults) > before:
            return game
        if len(said) == 1 and said[0].seat == killed != 0 and said[0].move.seats:  # as nearly always
            return game._replace(first_killed=killed, best_move=said[0].move.seats)
        if sum(each.move.is_zero() for each in said) > 1 or (
            killed and any(e.move.points == 0 for e in said)
        ):
            # A formula leaves zeros in the other players' rows.
            said = [each for each in said if not each.move.is_zero() or each.seat in (0, killed)]
        movers = {each.seat for each in said if each.seat}
        if not killed and len(movers) == 1:
            (killed,) = movers
            cause = Msg("Nobody is marked as killed first, so this best move is taken to show who was.")
            place = _place(block, next(each for each in said if each.seat))
            self.warnings.append(Problem("first_killed_inferred", cause, _MARK_OR_CLEAR, self._clause, place))
        stated = [each for each in said if each.seat in (0, killed)]
        named = next((each.move.seats for each in stated if each.move.seats), ())
        for each in said:
            if each.seat and each.seat != killed:
                self._stray(game, block, each, faults, is_copy=bool(killed and named))
        if not killed:
            if not movers and not all(each.move.is_zero() for each in stated):
                cause = Msg("There is a best move, but nobody is marked as killed first.")
                fix, place = Joined(" ", _MARK_OR_CLEAR, _IF_SKIPPED), _place(block, stated[0])
                self.warnings.append(Problem("best_move_unowned", cause, fix, self._clause, place))
            return game
        game = game._replace(first_killed=killed, best_move=named)
        return game if named and len(stated) == 1 else self._counted(game, block, stated, faults)

    def with_reds(
        self, game: GameRecord, block: Block, column: Sequence[str], faults: list[Problem]
    ) -> GameRecord:
        """Adds the seats that the first killed named red."""
        for seat, cell in enumerate(column, start=1):
            if is_blank(cell) or cell == "0":
                continue
            try:
                move = self._move(cell) or BestMoveCell()
                move = move if move.seats else BestMoveCell(self._seats(cell))
            except RefusedError as error:
                faults += (fault.at(block.place("named_red", seat - 1)) for fault in error.faults)
                continue
            said = Said(move, "named_red", seat)
            if seat != game.first_killed:
                self._stray(game, block, said, faults, is_copy=False)
                continue
            game = game._replace(named_red=move.seats)
            self.warnings += [move.warning.at(_place(block, said))] if move.warning else []
        return game

    def _killed(self, game: GameRecord, block: Block, marks: Sequence[str], faults: list[Problem]) -> int:
        seats = {}
        for at, cell in enumerate(marks):
            try:
                if cell and (marked := self._marks[cell]):
                    seats[at + 1 if marked is True else marked] = at
                    if marked is not True and marked == 1 and at and not self._marks[marks[0]]:
                        cause = Msg("This could be a tick for this player, or seat 1.")
                        raise refusal(
                            "bad_mark", cause, Msg("Write yes in the row of the player killed first.")
                        )
            except RefusedError as error:
                if seat := _seat_of(game, cell):
                    seats[seat] = at
                else:
                    faults += (fault.at(block.place("first_killed", at)) for fault in error.faults)
        noted = block.labels.get("first_killed")
        if (
            noted
            and noted.value
            and YES_NO.meaning(noted.value) is not False
            and not _MISSES.match(noted.value)
        ):
            seat = cells.whole_number(noted.value) or _seat_of(game, noted.value)
            if 1 <= seat <= SEATS:
                seats.setdefault(seat, 0)
            else:
                cause = Msg("This is not a seat.")
                faults.append(
                    Problem("bad_seat", cause, Msg("Write a number from 1 to 10."), place=noted.place)
                )
        if len(seats) > 1:
            cause = Msg(
                "More than one player is killed first: {players}.",
                players=[game.players[s - 1] for s in seats],
            )
            place = block.place("first_killed", max(seats.values()))
            faults.append(Problem("two_first_killed", cause, Msg("Keep one mark."), place=place))
        return next(iter(seats), 0)

    def _mark(self, cell: str) -> int | bool | None:
        seat = cells.whole_number(cell) or 0
        return (
            seat
            if self._marks_are_seats and 1 <= seat <= SEATS
            else mark(self._taught.word("marks", cell), "first_killed")
        )

    def _said(self, block: Block, columns: dict[str, Sequence[str]], faults: list[Problem]) -> list[Said]:
        given = [
            (field, at + 1, cell)
            for field in self._cells
            for at, cell in enumerate(columns.get(field, ()))
            if cell
        ]
        if "best_move" in block.labels:
            given.append(("best_move", 0, block.labels["best_move"].value))
        said = []
        for field, seat, cell in given:
            try:
                if move := self._cells[field][cell]:
                    said.append(Said(move, field, seat))
                    if move.warning:
                        self.warnings.append(move.warning.at(_place(block, said[-1])))
            except RefusedError as error:
                faults += (
                    fault.at(_place(block, Said(BestMoveCell(), field, seat))) for fault in error.faults
                )
        return said

    def _stray(
        self, game: GameRecord, block: Block, said: Said, faults: list[Problem], *, is_copy: bool
    ) -> None:
        cause = Msg(
            "{player} has a best move, but is not the one killed first.", player=game.players[said.seat - 1]
        )
        fix = Msg("Mark the one player who was killed first, and keep only their best move.")
        problem = Problem("best_move_misplaced", cause, fix, self._clause, _place(block, said))
        (self.warnings if is_copy and said.move.points is not None else faults).append(problem)

    def _counted(
        self, game: GameRecord, block: Block, stated: list[Said], faults: list[Problem]
    ) -> GameRecord:
        """Counts the blacks named: from the seats, else from a count of hits, else from the points."""
        if not all(1 <= seat <= SEATS for seat in game.best_move) or not all(
            record.role for record in game.seats
        ):
            return game  # reported with the game's other faults
        table = self._rules.best_move
        for said in sorted(stated, key=lambda each: each.move.points is not None):
            move, hits = said.move, game.hits()
            if hits is None and (move.points is None or move.points in table):
                hits = move.hits if move.points is None else table.index(move.points)
                game = game._replace(best_move_hits=hits)
            elif hits is None:
                cause = Msg("A best move cannot earn {points}.", points=move.points)
                fix = Msg("Write the seats named, or one of: {amounts}.", amounts=sorted(set(table)))
                faults.append(Problem("bad_best_move", cause, fix, self._clause, _place(block, said)))
            elif move.points is not None:
                block.move_points = move.points, _place(block, said)
            elif move.hits not in (None, hits) or (move.seats and set(move.seats) != set(game.best_move)):
                cause = Msg("This disagrees with the seats named: {seats}.", seats=game.best_move)
                fix = Msg("Correct one of them.")
                faults.append(Problem("best_move_differs", cause, fix, self._clause, _place(block, said)))
        return game

    def _move(self, cell: str) -> BestMoveCell | None:
        text = cells.tidy(cell)
        amount = cells.number(text)
        if is_blank(text) or (amount is None and YES_NO.meaning(text) is False):
            return None
        if amount is not None and 0 <= amount < 10:
            is_figure = amount in self._rules.best_move and (self._moves_are_points or amount % 1 != 0)
            if amount < 1 or is_figure:
                return BestMoveCell(points=amount)
        if counted := _OUT_OF_THREE.fullmatch(text):
            if counted[2] == "/" and counted[1] in "12":
                cause = Msg("This could be two seats, or how many of three were black.")
                fix = Msg("Write seats with a space between them, and a count as in “2 of 3”.")
                raise refusal("bad_best_move", cause, fix, self._clause)
            return BestMoveCell(hits=int(counted[1]))
        if (date := cells.date(text)) and not re.fullmatch(r"\d\d?\W\d\d?\W\d\d?", text):
            if date.year is None or not 2001 <= date.year <= 2000 + SEATS:
                raise RefusedError(cells.DATED)
            seats = (date.day, date.month, date.year % 100)
            return BestMoveCell(seats, warning=cells.undated(" ".join(map(str, seats))))
        return BestMoveCell(self._seats(cells.label(text)))

    def _seats(self, text: str) -> tuple[int, ...]:
        fix = Msg("Write the seats with spaces between them, as in 2 5 9.")
        if re.fullmatch(r"\d+\.1", text):
            cause = Msg("A spreadsheet made a number of this, and the second seat could be 1 or 10.")
            raise refusal("bad_best_move", cause, fix, self._clause)
        if re.fullmatch(r"(10|[1-9]){3}", text):
            return tuple(map(int, re.findall(r"10|[1-9]", text)))
        words = re.findall(r"[^\s,;./|+&#\[\]-]+", re.sub(r"\s(і|и|й|та|y|and)\s", " ", text))
        if not words or text.startswith("-") or not all(re.fullmatch(r"[0-9]{1,3}", word) for word in words):
            raise refusal("bad_best_move", Msg("This is not a best move."), fix, self._clause)
        return tuple(map(int, words))

    def _points(self, cell: str) -> BestMoveCell | None:
        if is_blank(cell):
            return None
        if (amount := cells.number(cell)) is None:
            raise refusal(
                "bad_number", Msg("This is not a number."), Msg("Write one such as 0.4."), self._clause
            )
        return BestMoveCell(points=amount)

    def _hits(self, cell: str) -> BestMoveCell | None:
        if is_blank(cell):
            return None
        hits = cells.whole_number(cell.removesuffix("/3"))
        if hits is None or not 0 <= hits <= BEST_MOVE_SEATS:
            raise refusal(
                "bad_hits",
                Msg("This is not a count of blacks named."),
                Msg("Write 0, 1, 2 or 3."),
                self._clause,
            )
        return BestMoveCell(hits=hits)


def _seat_of(game: GameRecord, name: str) -> int:
    key = names.key(names.clean(name))
    return next((seat for seat, player in enumerate(game.players, start=1) if names.key(player) == key), 0)


def _place(block: Block, said: Said) -> Place:
    if said.seat:
        return block.layout.place(block.indexes[said.seat - 1], said.field)
    return block.labels[said.field].place
