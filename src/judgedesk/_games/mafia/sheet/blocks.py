"""Gathering players' rows into games."""

from collections import Counter
from collections.abc import Iterator, Mapping
from decimal import Decimal
from itertools import accumulate, groupby, pairwise
from types import MappingProxyType
from typing import Any

from judgedesk._core.i18n import Msg, Text
from judgedesk._core.problems import Place, Problem
from judgedesk._games.mafia.record import FINAL, QUALIFYING, SEATS, SEMIFINAL, game_name
from judgedesk._games.mafia.sheet.label_cells import NAMING, TELLING
from judgedesk._games.mafia.sheet.notes import Cell, Noted, note
from judgedesk._games.mafia.sheet.scan import Run, is_keyed
from judgedesk._games.mafia.sheet.stages import UNCLEAR_STAGE, is_unclear, stage_in
from judgedesk._games.mafia.sheet.vocabulary import SEMIFINAL_WORDS
from judgedesk._sheets import cells
from judgedesk._sheets.headings import Layout

_NOTHING: Mapping[Any, Any] = MappingProxyType({})


class Block:
    """The rows of one game."""

    __slots__ = (
        "comments",
        "indexes",
        "joined",
        "label",
        "labels",
        "layout",
        "move_points",
        "own",
        "stage",
        "table",
    )

    def __init__(
        self, layout: Layout, naming: dict[str, str], indexes: list[int], labels: dict[str, Noted]
    ) -> None:
        self.layout = layout
        self.stage = naming.get("stage", "")
        self.label = "-".join(filter(None, (naming.get("round"), naming.get("game"))))
        self.table = naming.get("table", "")
        self.indexes = indexes
        self.labels = labels
        self.own: Mapping[str, Noted] = _NOTHING
        """A date, a host or a name that stands beside the players or in a taught cell."""
        self.joined: Mapping[Cell, str] = _NOTHING
        """The further cells under a merged heading, and its field."""
        self.comments: tuple[tuple[int, Noted], ...] = ()
        """The reasons written under the block, each with its seat."""
        self.move_points: tuple[Decimal, Place] | None = None
        """What the sheet itself gives for the best move."""

    def name(self) -> Text:
        return game_name(stage_of(self.stage) or "", self.label or "?", self.table)

    def take(self, field: str, noted: Noted) -> None:
        """Adds a label that certainly belongs to this game."""
        if field in TELLING:
            note(self.labels, field, noted)
            return
        self.own = {**self.own, field: noted}
        if noted.value and field not in self.layout.columns:
            if field == "stage":
                self.stage, self.labels[field] = noted.value, noted
            elif field == "table":
                self.table = noted.value
            elif field == "game" and not is_keyed(self.layout):
                self.label = noted.value

    def place(self, field: str, at: int = 0) -> Place:
        """Where the field is for the block's row `at`; under the block, if it is given there."""
        if field in self.labels and not self.layout.cell(self.indexes[at], field).strip():
            return self.labels[field].place
        return self.layout.place(self.indexes[at], field)


def stage_of(cell: str) -> str | None:
    return (stage_in(cell) or SEMIFINAL_WORDS.meaning(cell)) if cell else QUALIFYING


def gather(runs: list[Run], warnings: list[Problem]) -> list[Block]:
    blocks: list[Block] = []
    for layout, same in groupby(runs, key=lambda run: run.layout):
        part = list(same)
        _forget_row_numbers(layout, part)
        blocks += _by_name(part, warnings) if is_keyed(layout) else _by_position(part)
    for number, block in enumerate(blocks, start=1):
        if not block.label and not is_keyed(block.layout):
            block.label = str(number)
    return blocks


def find_final(block: Block, warnings: list[Problem]) -> None:
    """A game, a round or a table called “Фінал” is the final, unless the game's stage is written out."""
    for field, name in (("game", block.label), ("table", block.table)):
        is_final = stage_in(name) == FINAL
        if (is_final or is_unclear(name)) and not any(
            block.layout.cell(index, "stage").strip() for index in block.indexes
        ):
            if is_final:
                block.stage = FINAL
            elif stage_of(block.stage) != FINAL:
                place = block.place(field if field in block.layout.columns else "round")
                warnings.append(UNCLEAR_STAGE.at(place._replace(value=name)))


def _forget_row_numbers(layout: Layout, runs: list[Run]) -> None:
    """A column “№” that counts on past ten numbers the rows, not the seats."""
    if "seat" in layout.columns and not layout.is_canonical("seat"):
        first = [index for run in runs[: 2 * SEATS] for index in run.indexes][: 2 * SEATS]
        if [cells.whole_number(layout.cell(index, "seat")) for index in first] == list(
            range(1, 2 * SEATS + 1)
        ):
            del layout.columns["seat"]


def _titled(run: Run) -> dict[str, str]:
    """The run's own cells, and for the empty ones what the titles above it say."""
    if not run.labels:
        return run.naming
    titles = {field: run.labels[field].value for field in NAMING if field in run.labels}
    if is_keyed(run.layout):
        titles.pop("game", None)
    return titles | {field: cell for field, cell in run.naming.items() if cell}


def _by_name(runs: list[Run], warnings: list[Problem]) -> list[Block]:
    namings = [run.naming for run in runs]
    if any(run.labels or "" in run.naming.values() for run in runs):
        namings = _filled_down(runs, warnings)
    blocks = _grouped(runs, namings, by_date=False)
    if any(len(block.indexes) > SEATS for block in blocks) and any(naming.get("date") for naming in namings):
        runs[0].layout.used.add("date")
        return _grouped(runs, namings, by_date=True)  # the numbers begin again each evening
    return blocks


def _grouped(runs: list[Run], namings: list[dict[str, str]], *, by_date: bool) -> list[Block]:
    blocks: dict[tuple[str, str, str], Block] = {}
    for run, naming in zip(runs, namings, strict=True):
        block = Block(run.layout, naming, [], dict(run.labels))
        if by_date:
            block.label = f"{naming.get('date', '')} {block.label}".strip()
        block = blocks.setdefault(
            (stage_of(block.stage) or block.stage, block.label.casefold(), block.table), block
        )
        block.indexes += run.indexes
        block.labels |= run.labels
    return list(blocks.values())


def _is_merged(field: str, runs: list[Run]) -> bool:
    """Whether a column is filled only on first rows, as merged cells are."""
    filled = [run for run in runs if run.naming.get(field)]
    if not filled or any(len(run.indexes) > 1 for run in filled):
        return False
    named = Counter(
        tuple(run.naming.values()) for run in filled if run.naming.get("game") or run.naming.get("round")
    )
    return max(named.values(), default=1) == 1


def _filled_down(runs: list[Run], warnings: list[Problem]) -> list[dict[str, str]]:
    merged = {field for field in ("stage", "table", "date") if _is_merged(field, runs)}
    stages = [stage_of(run.naming["stage"]) for run in runs if run.naming.get("stage")]
    # Where only the final's games are marked, each by itself, an unmarked game is a qualifying one.
    stage_runs_on = "stage" in merged and (QUALIFYING in stages or len(stages) == 1)
    namings: list[dict[str, str]] = []
    above: dict[str, str] = {}
    carried = None
    for run in runs:
        naming = dict(_titled(run))
        unnamed = not (run.naming.get("game") or run.naming.get("round"))
        same_game = unnamed or all(
            naming.get(key) in (None, "", above.get(key)) for key in ("game", "round", "table")
        )
        for field, value in above.items():
            if naming.get(field):
                continue
            if field == "stage" and not (unnamed or (same_game and field in merged)):
                if stage_runs_on:
                    naming[field] = value
                    carried = carried or (run if stage_of(value) in (SEMIFINAL, FINAL) else None)
            elif unnamed or field in merged or field in ("game", "round"):
                naming[field] = value
        namings.append(above := naming)
    if carried:
        cause = Msg("The stage is not given from here on, and is taken to be the same as above.")
        place = carried.layout.place(carried.indexes[0], "stage")
        warnings.append(
            Problem("stage_carried", cause, Msg("Write the stage on each game's first row."), place=place)
        )
    return namings


def _by_position(runs: list[Run]) -> Iterator[Block]:
    """With no column for the game, headings, labels and seat numbers show where one ends."""
    starts = [at for at, run in enumerate(runs) if run.follows_break or not at]
    for start, end in pairwise([*starts, len(runs)]):
        first, last = runs[start], runs[end - 1]
        naming_at = {index: run for run in runs[start:end] for index in run.indexes}
        pieces = _pieces(first.layout, list(naming_at))
        for at, indexes in enumerate(pieces):
            naming = _titled(naming_at[indexes[0]]) | ({"game": ""} if at else {})
            # A label above several games is the first one's, and one under them the last one's.
            labels = {
                field: noted
                for field, noted in (first.labels | last.labels).items()
                if field not in TELLING or at == (0 if noted.place.row <= pieces[0][0] else len(pieces) - 1)
            }
            yield Block(first.layout, naming, indexes, labels)


def _rejoined(pieces: list[list[int]]) -> list[list[int]]:
    """An empty row ends a game, unless the rows around it make exactly ten."""
    games, at = [], 0
    while at < len(pieces):
        sizes = accumulate(map(len, pieces[at : at + SEATS]))
        count = next((count for count, size in enumerate(sizes, start=1) if size % SEATS == 0), 1)
        if count > 1 and any(len(piece) > SEATS for piece in pieces[at : at + count]):
            count = 1
        games.append([index for piece in pieces[at : at + count] for index in piece])
        at += count
    return games


def _pieces(layout: Layout, indexes: list[int]) -> list[list[int]]:
    """A fault in one game must not move the rows of those after it."""
    if len(indexes) <= SEATS:
        return [indexes]
    unbroken: list[list[int]] = []
    for index in indexes:
        if not unbroken or index > unbroken[-1][-1] + 1:
            unbroken.append([])
        unbroken[-1].append(index)
    if "seat" in layout.columns:
        return [game for piece in _rejoined(unbroken) for game in _by_seats(layout, piece)]
    return [
        piece[at : at + size]
        for piece in _rejoined(unbroken)
        for size in [len(piece) if len(piece) % SEATS else SEATS]
        for at in range(0, len(piece), size)
    ]


def _by_seats(layout: Layout, indexes: list[int]) -> list[list[int]]:
    if len(indexes) <= SEATS:
        return [indexes]
    games: list[list[int]] = [[]]
    taken: set[int | None] = set()
    for index in indexes:
        seat = cells.whole_number(layout.cell(index, "seat"))
        is_full = len(games[-1]) >= SEATS
        if (seat == 1 and (is_full or seat in taken)) or (is_full and (seat in taken or seat is None)):
            games.append([])
            taken.clear()
        taken.add(seat)
        games[-1].append(index)
    return games
