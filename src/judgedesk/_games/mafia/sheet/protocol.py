"""From the rows of one game to its record."""

from collections.abc import Sequence

from judgedesk._core.i18n import Joined, Msg
from judgedesk._core.problems import Problem
from judgedesk._games.mafia.checks import Checker, Finding, table_faults
from judgedesk._games.mafia.record import LOST, SEATS, WON, Game
from judgedesk._games.mafia.rules import Rules
from judgedesk._games.mafia.sheet.blocks import Block, stage_of
from judgedesk._games.mafia.sheet.first_kill import FirstKillReader
from judgedesk._games.mafia.sheet.guests import Players
from judgedesk._games.mafia.sheet.reasons import with_reasons
from judgedesk._games.mafia.sheet.results import Columns, ResultReader
from judgedesk._games.mafia.sheet.scan import PENALTY_FIELDS
from judgedesk._games.mafia.sheet.slips import SlipReader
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
_PLAYED_FIELDS = ("role", "result", "extra", "best_move", "best_move_hits", *PENALTY_FIELDS)


def of_game(block: Block, faults: Sequence[Problem]) -> list[Problem]:
    name = Joined("", "[", block.name(), "]")
    return [fault._replace(cause=Joined(" ", name, fault.cause)) for fault in faults]


class ProtocolReader:
    """Reads the games under one row of headings."""

    def __init__(
        self, layout: Layout, rules: Rules, indexes: Sequence[int], players: Players, taught: Taught
    ) -> None:
        self._layout = layout
        self._players = players
        self._checker = Checker(rules)
        self.slips = SlipReader(layout, rules, taught)
        self._first_kill = FirstKillReader(layout, rules, indexes, taught)
        self._shifted = shifted_rows(layout, indexes)
        self._seats = Memo[Sequence[str], tuple[int | None, ...]](
            lambda seats: tuple(map(cells.whole_number, seats))
        )
        self._results = ResultReader(layout, taught)
        self.warnings = self._first_kill.warnings

    def read(self, block: Block, *, sound_only: bool) -> Game | str | list[Problem]:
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
        if (said <= {LOST} or clashes) and self._is_empty(columns):
            return EMPTY
        warned = len(self.warnings)
        faults = [self._shifted[at] for at in block.indexes if at in self._shifted] if self._shifted else []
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
        return all(is_blank(cell) or cell == "0" for field in fields for cell in columns.get(field, ()))

    def _game(
        self, block: Block, columns: Columns, said: set[str | None], faults: list[Problem]
    ) -> Game | None:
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
        columns = seated or columns
        players = self._players.at_table(block, columns["player"], faults)
        read = list(
            map(
                self.slips.slips.__getitem__,
                zip(*[columns[field] for field in self.slips.fields], strict=True),
            )
        )
        slips, findings = zip(*read, strict=True)
        if any(findings):
            self._file(
                block,
                [each._replace(seat=at) for at, found in enumerate(findings, 1) for each in found],
                faults,
            )
        result = self._results.result(block, columns, said, [slip.role for slip in slips], faults)
        game = Game(stage or "", block.label, block.table, result, players, slips)
        if seated:
            game = self._first_kill.read(game, block, columns, faults)
        if result and seated and not (faults and not all(slip.role for slip in slips)):
            self._file(block, self._checker.game(game), faults)
        else:
            self._file(
                block,
                [*table_faults(players, [slip.role for slip in slips]), *self._checker.seats(game)],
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
            (faults if finding.is_fault else self.warnings).append(finding.problem.at(place))

    def _seat(self, block: Block, columns: Columns, faults: list[Problem]) -> Columns | None:
        """Puts the block's rows in seat order. None where the table is not one of ten seats."""
        before = len(faults)
        seats = self._seats[columns["seat"]] if "seat" in columns else _IN_ORDER
        if len(block.indexes) != SEATS:
            cause = Msg("The number of players is {count}, not 10.", count=len(block.indexes))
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
        return field
    return next((each for each in PENALTY_FIELDS if not is_blank(layout.cell(index, each))), field)
