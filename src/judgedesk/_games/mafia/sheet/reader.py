"""From a file's mafia sheets to a record."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from operator import itemgetter

from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._core.problems import Place, Problem, RefusedError
from judgedesk._core.surface import by_surface
from judgedesk._events.entries import Entries
from judgedesk._events.game import Reading
from judgedesk._games.mafia.checks import Checker, Finding
from judgedesk._games.mafia.marks import record_with_marks
from judgedesk._games.mafia.record import GameRecord, Record, Ruling, SeatRecord, game_name
from judgedesk._games.mafia.rules import Rules
from judgedesk._games.mafia.sheet.arithmetic import Arithmetic, with_likely_step
from judgedesk._games.mafia.sheet.as_read import GameAsRead, Outcome, as_read
from judgedesk._games.mafia.sheet.blocks import Block, find_final, gather, stage_of
from judgedesk._games.mafia.sheet.guests import Players, is_guest
from judgedesk._games.mafia.sheet.left_out import left_out_numbers, unknown_labels, unrated_notes
from judgedesk._games.mafia.sheet.margins import join_merged, label_columns, read_margins
from judgedesk._games.mafia.sheet.misplaced import doubt_labels
from judgedesk._games.mafia.sheet.pointed_cells import give, lift, overruled
from judgedesk._games.mafia.sheet.protocol import (
    DOUBTFUL,
    EMPTY,
    UNKNOWN_STAGE,
    ProtocolReader,
    filled_field,
    of_game,
)
from judgedesk._games.mafia.sheet.reasons import find_reasons
from judgedesk._games.mafia.sheet.results import against_titles
from judgedesk._games.mafia.sheet.scan import RulingRow, Scan, is_keyed, is_list
from judgedesk._games.mafia.sheet.taught import UNTAUGHT, Taught
from judgedesk._games.mafia.sheet.vocabulary import UNRATED
from judgedesk._sheets.grid import Sheet
from judgedesk._sheets.headings import Layout, ignored_columns, ignored_rows
from judgedesk._sheets.words import is_blank

_GAME_FIELDS = (
    "result",
    "first_killed",
    "best_move",
    "best_move_hits",
    "named_red",
    "extra",
    "bonus_clauses",
)
_NAMED_GAMES = 6


def read(sheets: Sequence[Sheet], rules: Rules, taught: Taught = UNTAUGHT) -> Reading[Record]:
    reading = FileReader(sheets, rules, taught).reading()
    if not any(each.code in DOUBTFUL for each in reading.warnings):
        return reading
    return reading._replace(
        without_doubtful=lambda: FileReader(sheets, rules, taught).reading(sound_only=True)
    )


class FileReader:
    """Reads a file's games. It does not change the sheets that it is given."""

    def __init__(
        self, sheets: Sequence[Sheet], rules: Rules, taught: Taught = UNTAUGHT, *, dated: bool = False
    ) -> None:
        """With `dated`, the caller has a use for dates and hosts, which scoring alone passes over."""
        self._rules = rules
        self._taught = taught
        self._dated = dated
        self._file = Place(sheets[0].file)
        self.outcomes: list[tuple[Block, GameRecord | str]] = []
        """Each sound game, or UNRATED or EMPTY for it, once `reading` has run."""
        self._read: dict[Block, Outcome] = {}
        self._faults: list[Problem] = []
        self._warnings: list[Problem] = []
        self._scans = dict(map(self._scan, sheets))
        self.blocks = [block for blocks in self._scans.values() for block in blocks]
        _name_apart(self.blocks)
        indexes: dict[Layout, list[int]] = defaultdict(list)
        for block in self.blocks:
            indexes[block.layout] += block.indexes
        self._warnings += left_out_numbers(indexes, self._warnings)
        for scan in self._scans:
            for ruling in scan.rulings:
                indexes[ruling.layout].append(ruling.at)
            self._warn_of_ignored(scan, indexes)
        typed: Counter[str] = Counter()
        for layout, listed in indexes.items():
            rows, column = layout.sheet.rows, layout.columns["player"]
            typed.update(map(itemgetter(column), map(rows.__getitem__, listed)))
        self._players = Players(typed, self._file)
        self._roster = self._players.roster
        for scan, blocks in self._scans.items():
            find_reasons(blocks, scan.asides, self._roster.shown)
        self._readers = {
            layout: ProtocolReader(layout, rules, listed, self._players, taught)
            for layout, listed in indexes.items()
        }

    def _scan(self, given: Sheet) -> tuple[Scan, list[Block]]:
        sheet = given._replace(rows=given.rows.copy())
        lifted = lift(sheet, self._taught)
        scan = Scan(sheet, self._taught, self._rules)
        if fatal := [fault for layout in scan.layouts.values() for fault in layout.faults]:
            raise RefusedError(*fatal)
        blocks = gather(scan.runs, self._warnings)
        by_layout = defaultdict(list)
        for block in blocks:
            by_layout[block.layout].append(block)
        for layout, same in by_layout.items():
            self._warnings += [
                *overruled(layout),
                *join_merged(layout, same, self._rules),
                *read_margins(layout, same),
            ]
        doubt_labels(blocks)
        for block in blocks:
            if lifted:
                give(block, lifted, self._taught)
            if block.table or not block.label.isdigit():
                find_final(block, self._warnings)
        self._warnings += unknown_labels(scan, blocks)
        return scan, blocks

    def games(self) -> list[GameAsRead]:
        """Every game, sound or not, once `reading` has run."""
        return list(as_read(self._read))

    def reading(self, *, sound_only: bool = False) -> Reading[Record]:
        """With `sound_only`, a doubtful game's warning is a fault."""
        self._read = {
            block: self._readers[block.layout].read(block, sound_only=sound_only) for block in self.blocks
        }
        for scan, blocks in self._scans.items():
            outcomes = {block: self._read[block] for block in blocks}
            self._warnings += unrated_notes(scan, outcomes)
            for block, fault in against_titles(scan, outcomes):
                self._read[block] = of_game(block, [fault])
        for block, game in self._read.items():
            if isinstance(game, list):
                self._faults += game
            else:
                self.outcomes.append((block, game))
        games = [game for _, game in self.outcomes if isinstance(game, GameRecord)]
        sound = [block for block, game in self.outcomes if isinstance(game, GameRecord)]
        skipped = {
            kind: [block for block, game in self.outcomes if game is kind] for kind in (UNRATED, EMPTY)
        }
        rulings = [ruling for scan in self._scans for row in scan.rulings if (ruling := self._ruling(row))]
        guests = frozenset(filter(is_guest, self._roster.shown))
        guests = guests and guests.intersection(player for game in games for player in game.players)
        record = Record(games, rulings, entries=Entries(guests))
        record = record_with_marks(record, next(iter(self._scans)).sheet, self._roster, self._warnings)
        warnings = [
            *self._warnings,
            *self._players.warnings(guests),
            *_skipped(skipped[UNRATED], skipped[EMPTY], self._file),
            *_bare_amounts(record, self._rules.cites.listed_penalties, self._file),
            *_repeats(games, sound),
            *_strangers(record, self._file),
            *(warning for reader in self._readers.values() for warning in reader.warnings),
            *Arithmetic(record, sound, self._rules).warnings,
        ]
        faults = with_likely_step(self._faults, self._rules)
        return Reading(record, not games and not rulings, self._roster, faults, warnings, games=self.games)

    def _warn_of_ignored(self, scan: Scan, indexes: dict[Layout, list[int]]) -> None:
        ignored = []
        labelled = label_columns(self._scans[scan])
        for layout in scan.layouts.values():
            # “seat --judges” writes the column “judge” itself.
            unused = {"date"} if layout.is_canonical("judge") else {"judge", "date"}
            ignored += layout.ignored({"fouls"} if self._dated else {"fouls", *unused})
            if is_list(layout):
                unheaded = layout.unheaded([scan.sheet.rows[index] for index in indexes.get(layout, ())])
                ignored += [each for each in unheaded if each not in labelled]
        self._warnings += ignored_columns(ignored, scan.sheet.place())
        self._warnings += ignored_rows(scan.sheet, scan.notes) + scan.warnings

    def _ruling(self, row: RulingRow) -> Ruling | None:
        layout, reader = row.layout, self._readers[row.layout].seat_reader
        seat, found = reader.read[tuple(layout.cell(row.at, field) for field in reader.fields)]
        findings = [finding for finding in found if finding.field != "role"]
        player, stage = self._roster.by_cell[layout.cell(row.at, "player")], stage_of(row.stage)
        # With no game there is no game penalty: a bare minus can only be discipline.
        ruling = Ruling(str(player), stage or "", seat.penalties, seat.minus + seat.discipline)
        findings += Checker(self._rules).ruling(ruling)
        if isinstance(player, Problem):
            findings.append(Finding("player", player))
        if stage is None:
            findings.append(Finding("stage", UNKNOWN_STAGE))
        cause = Msg("A row with no game, seat or role is a ruling, and can hold only a penalty.")
        fix = Msg("Clear the cell, or add the game and the role.")
        stray = Problem("ruling_with_game", cause, fix, self._rules.cites.ruling)
        for field in _GAME_FIELDS:
            if not is_blank(cell := layout.cell(row.at, field)) and cell.strip() not in ("0", "FALSE"):
                findings.append(Finding(field, stray))
        for finding in findings:
            place = layout.place(row.at, filled_field(layout, row.at, finding.field))
            (self._faults if finding.is_fault else self._warnings).append(finding.problem.at(place))
        is_sound = not any(finding.is_fault for finding in findings)
        return ruling if is_sound and (ruling.penalties or ruling.discipline) else None


def _name_apart(blocks: list[Block]) -> None:
    """Blocks and sheets may repeat a number, but an explanation or an export must tell the games apart."""

    def names() -> list[tuple[str | None, str, str]]:
        return [(stage_of(block.stage), block.label.casefold(), block.table) for block in blocks]

    if len(set(names())) == len(blocks):
        return
    if len({block.layout.sheet.name for block in blocks}) > 1:
        for block in blocks:
            block.label = block.label and f"{block.layout.sheet.name}: {block.label}"
    seen: Counter[object] = Counter()
    for block, name in zip(blocks, names(), strict=True):
        seen[name] += 1
        if seen[name] > 1 and block.label:
            block.label += f" ({seen[name]})"


def _skipped(unrated: list[Block], empty: list[Block], file: Place) -> list[Problem]:
    if not unrated and not empty:
        return []
    cause = Joined(
        " ",
        Msg(
            "{count} game is skipped as unrated: {games}.",
            "{count} games are skipped as unrated: {games}.",
            count=len(unrated),
            games=_listed(unrated),
        )
        if unrated
        else "",
        Msg(
            "{count} game is skipped as empty or not played yet: {games}.",
            "{count} games are skipped as empty or not played yet: {games}.",
            count=len(empty),
            games=_listed(empty),
        )
        if empty
        else "",
    )
    return [Problem("games_skipped", cause, place=file)]


def _listed(blocks: list[Block]) -> Text:
    """A game's name may hold a comma, so semicolons part them."""
    names = (game_name(stage_of(each.stage) or "", each.label, each.table) for each in blocks[:_NAMED_GAMES])
    listed, more = Joined("; ", *names), len(blocks) - _NAMED_GAMES
    return Msg("{listed} and {count} more", listed=listed, count=more) if more > 0 else listed


def _bare_amounts(record: Record, clause: str, file: Place) -> list[Problem]:
    count = sum(1 for game in record.games for seat in game.seats if seat.minus or seat.discipline)
    count += sum(1 for ruling in record.rulings if ruling.discipline)
    cause = Msg(
        "{count} row has a penalty but no clause. It counts, and is shown as unattributed.",
        "{count} rows have a penalty but no clause. They count, and are shown as unattributed.",
        count=count,
    )
    return [Problem("unattributed_penalties", cause, clause=clause, place=file)] if count else []


def _repeats(games: list[GameRecord], blocks: list[Block]) -> list[Problem]:
    """A copied sheet or block would count its games twice. In a list, a copy has a number of its own."""
    layouts = {block.layout for block in blocks}
    if len({layout.sheet.name for layout in layouts}) < 2 and all(map(is_keyed, layouts)):
        return []
    first: dict[tuple[tuple[str, ...], tuple[SeatRecord, ...], str], Block] = {}
    warnings = []
    for game, block in zip(games, blocks, strict=True):
        players = tuple("" if is_guest(player) else player for player in game.players)
        original, sheet = first.setdefault((players, game.seats, game.result), block), block.layout.sheet
        if original.layout.sheet is not sheet:
            name = original.layout.sheet.name
            cause = Msg("This game is also on the sheet “{sheet}”, and counts twice.", sheet=name)
            fix = by_surface(
                command=Msg("If it is a copy, remove it, or choose one sheet with --sheet."),
                page=Msg("If it is a copy, remove it."),
            )
        elif original is not block and not is_keyed(block.layout):
            row = min(original.indexes) + 1
            cause = Msg("This game is the same as the one in row {row}, and counts twice.", row=row)
            fix = Msg("If it is a copy, remove it.")
        else:
            continue
        warnings.append(Problem("game_repeated", cause, fix, place=sheet.place(block.indexes[0])))
    return warnings


def _strangers(record: Record, file: Place) -> list[Problem]:
    if not record.rulings:
        return []
    played = {player for game in record.games for player in game.players}
    return [
        Problem(
            "ruling_without_games",
            Msg("{player} has a ruling but no game.", player=player),
            Msg("Check the name."),
            place=file,
        )
        for player in sorted({ruling.player for ruling in record.rulings} - played)
    ]
