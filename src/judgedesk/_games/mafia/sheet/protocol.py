"""From the rows of one game to its record."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from judgedesk._core.i18n import Joined, Msg
from judgedesk._core.points import ZERO
from judgedesk._core.problems import Problem
from judgedesk._games.mafia.checks import Checker, Finding, table_faults
from judgedesk._games.mafia.record import LOST, SEATS, WON, GameRecord, SeatRecord
from judgedesk._games.mafia.rules import Rules
from judgedesk._games.mafia.sheet.blocks import Block, stage_of
from judgedesk._games.mafia.sheet.first_kill import FirstKillReader
from judgedesk._games.mafia.sheet.guests import Players
from judgedesk._games.mafia.sheet.reasons import with_reasons
from judgedesk._games.mafia.sheet.results import Columns, ResultReader
from judgedesk._games.mafia.sheet.scan import PENALTY_FIELDS
from judgedesk._games.mafia.sheet.seat_rows import ReadSeat, SeatReader, unsaid_automatic
from judgedesk._games.mafia.sheet.taught import Taught
from judgedesk._games.mafia.sheet.vocabulary import UNRATED
from judgedesk._sheets import cells
from judgedesk._sheets.headings import Layout, shifted_rows
from judgedesk._sheets.words import Memo, is_blank

EMPTY = "empty"
UNKNOWN_STAGE = Problem(
    "bad_stage", Msg("This is not a stage."), Msg("Write qualifying, semifinal or final.")
)

DOUBTFUL = frozenset({"best_move_unowned"})
"""The warnings of a doubtful game. It can be scored, but something is missing from it, so it is not sound."""

_IN_ORDER = tuple(range(1, SEATS + 1))
_PLAYED_FIELDS: tuple[str, ...] = ("role", "result", "extra", "best_move", "best_move_hits", *PENALTY_FIELDS)


def of_game(block: Block, faults: Sequence[Problem]) -> list[Problem]:
    name = Joined("", "[", block.name(), "]")
    return [fault._replace(cause=Joined(" ", name, fault.cause)) for fault in _once_each(faults)]


def _once_each(faults: Sequence[Problem]) -> Iterator[Problem]:
    """One wrong value in many rows of a column is one fault."""
    alike = defaultdict(list)
    for fault in faults:
        alike[fault.code, fault.place.column, fault.place.value].append(fault)
    for first, *others in alike.values():
        rows = sorted({each.place.row for each in others} - {first.place.row})
        if len(rows) == len(others) > 1:
            yield first._replace(cause=Joined(" ", first.cause, Msg("Likewise in rows {rows}.", rows=rows)))
        else:
            yield from (first, *others)


def _with_automatic(fault: Problem, cell: str) -> Problem:
    """The fault is about a sum, and shows the cell of only one part."""
    automatic = cells.number(cell) or ZERO
    said = Msg("That includes the automatic extra of {amount}.", amount=automatic)
    return fault._replace(cause=Joined(" ", fault.cause, said)) if automatic > 0 else fault


class ProtocolReader:
    """Reads the games under one row of headings."""

    def __init__(
        self, layout: Layout, rules: Rules, indexes: Sequence[int], players: Players, taught: Taught
    ) -> None:
        self._layout = layout
        self._players = players
        self._blank_is_role = bool(taught.word("roles", ""))
        self._rules = rules
        self._checker = Checker(rules)
        self.seat_reader = SeatReader(layout, rules, taught)
        self._first_kill = FirstKillReader(layout, rules, indexes, taught)
        self._shifted = shifted_rows(layout, indexes)
        self._seats = Memo[Sequence[str], tuple[int | None, ...]](
            lambda seats: tuple(map(cells.whole_number, seats))
        )
        self._results = ResultReader(layout, taught)
        self.warnings = self._first_kill.warnings

    def read(self, block: Block, *, sound_only: bool) -> GameRecord | str | list[Problem]:
        """The game; or UNRATED or EMPTY; or its faults."""
        columns = self._columns(block)
        said = self._results.said(block, columns)
        clashes = [each.fault for each in block.labels.values() if each.fault] if block.labels else []
        # A sheet's formulas go on saying who won and who lost in a game that does not count.
        if said - {WON, LOST} == {UNRATED} and not (
            "result" in block.labels and block.labels["result"].fault
        ):
            return UNRATED
        # A template may offer both results, for the judge to strike one out.
        is_open = said <= {LOST} or clashes or (said <= {WON, LOST} and all(map(is_blank, columns["role"])))
        if is_open and self._is_empty(columns):
            return EMPTY
        warned = len(self.warnings)
        faults = [self._shifted[at] for at in block.indexes if at in self._shifted] if self._shifted else []
        if clashes and not faults:
            # Where roles are missing, one that a formula shows can pass for a result, so gaps come first.
            faults += self._gaps(block, columns) or clashes
        else:
            faults += clashes
        game = self._game(block, columns, said, faults) if not faults else None
        if sound_only:
            faults += (each for each in self.warnings[warned:] if each.code in DOUBTFUL)
        if game and not faults:
            return with_reasons(game, block) if block.comments else game
        del self.warnings[warned:]
        return of_game(block, faults)

    def _columns(self, block: Block) -> Columns:
        rows = self._layout.sheet.rows
        table = list(zip(*map(rows.__getitem__, block.indexes), strict=False))
        return {field: table[column] for field, column in self._layout.columns.items()}

    def _is_empty(self, columns: Columns) -> bool:
        """A template, or a game that is seated but not yet played. Formulas leave zeros in both."""
        fields = _PLAYED_FIELDS[2:] if all(map(is_blank, columns["player"])) else _PLAYED_FIELDS
        if len(set(columns["role"])) == 1 and len(columns["role"]) == SEATS:  # a template's default role
            fields = tuple(field for field in fields if field != "role")
        return all(is_blank(cell) or cell == "0" for field in fields for cell in columns.get(field, ()))

    def _gaps(self, block: Block, columns: Columns) -> list[Problem]:
        """The faults of a table that lacks players or roles."""
        faults: list[Problem] = []
        if seated := self._seat(block, columns, faults):
            for seat, (_, found) in enumerate(self._read_seats(seated), start=1):
                self._file(
                    block, [each._replace(seat=seat) for each in found if each.field == "role"], faults
                )
        return faults

    def _read_seats(self, columns: Columns) -> list[ReadSeat]:
        rows = zip(*[columns[field] for field in self.seat_reader.fields], strict=True)
        return list(map(self.seat_reader.read.__getitem__, rows))

    def _lapsed(
        self, block: Block, seats: Sequence[SeatRecord], automatic: Sequence[str]
    ) -> tuple[SeatRecord, ...]:
        """A template fills in the automatic extra before the game, so in a draw it is no fault."""
        amounts = [
            min(seat.extra, max(cells.number(cell) or ZERO, ZERO))
            for seat, cell in zip(seats, automatic, strict=True)
        ]
        if given := [at for at, amount in enumerate(amounts) if amount]:
            cause = Msg("A draw has no extra points, so its automatic extras lapse.")
            lapsed = Problem("auto_extra_lapsed", cause, clause=self._rules.cites.no_extra_in_draw)
            self.warnings.append(lapsed.at(block.place("auto_extra", given[0])))
        return tuple(
            seat._replace(extra=seat.extra - each) for seat, each in zip(seats, amounts, strict=True)
        )

    def _game(
        self, block: Block, columns: Columns, said: set[str | None], faults: list[Problem]
    ) -> GameRecord | None:
        stage = stage_of(block.stage)
        if stage is None:
            faults.append(UNKNOWN_STAGE.at(block.place("stage")))
        if not block.label:
            faults.append(
                Problem(
                    "no_game", Msg("The game is not named."), Msg("Type it in."), place=block.place("game")
                )
            )
        seated = self._seat(block, columns, faults)
        if faults and faults[-1].code == "not_ten" and len(block.indexes) == SEATS:
            return None  # all else that is wrong with its empty seats follows from that
        columns = seated or columns
        players = self._players.at_table(block, columns["player"], faults)
        seats, findings = zip(*self._read_seats(columns), strict=True)
        if any(findings):
            self._file(
                block,
                [each._replace(seat=at) for at, found in enumerate(findings, 1) for each in found],
                faults,
            )
        result = self._results.result(block, columns, said, [seat.role for seat in seats], faults)
        if "auto_extra" in columns and self._rules.auto_extra:
            self._file(block, unsaid_automatic(columns["auto_extra"], self._rules), faults)
        elif "auto_extra" in columns and not self._rules.has_extras(result):
            seats = self._lapsed(block, seats, columns["auto_extra"])
        game = GameRecord(stage or "", block.label, block.table, result, players, seats)
        if seated:
            game = self._first_kill.read(game, block, columns, faults)
            if "named_red" in columns:
                game = self._first_kill.with_reds(game, block, columns["named_red"], faults)
        if result and seated and not (faults and not all(seat.role for seat in seats)):
            self._file(block, self._checker.game(game), faults)
        else:
            self._file(
                block,
                [*table_faults(players, [seat.role for seat in seats]), *self._checker.seats(game)],
                faults,
            )
        return game

    def _file(self, block: Block, findings: Sequence[Finding], faults: list[Problem]) -> None:
        for finding in findings:
            at = max(finding.seat - 1, 0)
            field = filled_field(self._layout, block.indexes[at], finding.field)
            place = block.place(field, at)
            if not finding.seat:
                place = place._replace(value="")
            problem = finding.problem.at(place)
            is_a_sum = field == "extra" and not self._rules.auto_extra
            if is_a_sum and problem.code in ("bad_extra", "extra_not_approved"):
                problem = _with_automatic(problem, self._layout.cell(block.indexes[at], "auto_extra"))
            (faults if finding.is_fault else self.warnings).append(problem)

    def _seat(self, block: Block, columns: Columns, faults: list[Problem]) -> Columns | None:
        """Puts the block's rows in seat order. None where the table is not one of ten seats."""
        before = len(faults)
        seats = self._seats[columns["seat"]] if "seat" in columns else _IN_ORDER
        count = len(block.indexes)
        if count == SEATS and not all(columns["player"]) and not self._blank_is_role:
            count = sum(
                not (is_blank(name) and is_blank(role))
                for name, role in zip(columns["player"], columns["role"], strict=True)
            )
        if count != SEATS:
            cause = Msg("There is {count} player, not 10.", "There are {count} players, not 10.", count=count)
            fix = Msg(
                "Add or remove rows, give each game its own number or table, or mark the game as unrated."
            )
            faults.append(Problem("not_ten", cause, fix, place=block.place("player")._replace(value="")))
        if seats == _IN_ORDER or all(map(is_blank, columns["seat"])):
            return columns if len(faults) == before else None
        for at, seat in enumerate(seats if len(seats) < 2 * SEATS else ()):
            if seat not in _IN_ORDER or seat in seats[:at]:
                cause = Msg("This seat is taken twice.") if seat in _IN_ORDER else Msg("This is not a seat.")
                fix = Msg("Number the seats from 1 to 10, each once.")
                faults.append(Problem("bad_seat", cause, fix, place=block.place("seat", at)))
        if len(faults) > before:
            return None
        block.indexes = [block.indexes[seats.index(seat)] for seat in _IN_ORDER]
        return self._columns(block)


def filled_field(layout: Layout, index: int, field: str) -> str:
    """Clauses may stand in any of the columns for penalties."""
    if field == "extra" and is_blank(layout.cell(index, field)) and "auto_extra" in layout.columns:
        return "auto_extra"
    if field != "penalties":
        return "bonus_clauses" if field == "bonuses" else field
    return next((each for each in PENALTY_FIELDS if not is_blank(layout.cell(index, each))), field)
