"""judgedesk.seat"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from judgedesk._api.draws import PeopleSource, known, people_from, seed_or_fresh, teams_note, too_many, within
from judgedesk._api.opening import open_sheets_of
from judgedesk._api.outcome import Result, operation
from judgedesk._api.saved import rulebook_of
from judgedesk._api.sources import RulebookName, Settings, Source, read_source, rulebook_for
from judgedesk._core.counted import so_many_rounds, so_many_tables
from judgedesk._core.i18n import Msg, Text
from judgedesk._core.problems import Problem, RefusedError, refusal
from judgedesk._core.text import alphabetical, nearest
from judgedesk._games.mafia import seating as engine
from judgedesk._games.mafia import seating_report as report
from judgedesk._games.mafia.marks import form_with_marks
from judgedesk._games.mafia.record import QUALIFYING, SEATS, GameRecord, Record
from judgedesk._games.mafia.rules import Rules
from judgedesk._games.mafia.seating_grid import Grid, NoGridError, grid_sheet, read_grid
from judgedesk._games.mafia.seating_report import MOST_PLAYERS, MOST_ROUNDS
from judgedesk._games.mafia.sheet import writer
from judgedesk._games.mafia.sheet.protocol import EMPTY
from judgedesk._games.mafia.sheet.reader import FileReader
from judgedesk._games.mafia.sheet.seated import Seated, begun, seated_rounds
from judgedesk._games.registry import GAMES
from judgedesk._reports.report import Form, Report
from judgedesk._sheets.names import Roster
from judgedesk._sheets.people import People, people_named

MOST_SECONDS = 3600
_SUGGESTED_UP_TO = 50


class _Past(NamedTuple):
    rounds: list[list[Seated]]
    record: Record
    roster: Roster
    warnings: Sequence[Problem] = ()
    rules: Rules | None = None
    """Those that a sheet of results was saved with. A grid of names has none."""


def seat(
    players: int | PeopleSource,
    rounds: int,
    *,
    tables: int | None = None,
    apart: Sequence[Sequence[str]] = (),
    even_tables: bool = False,
    short_waits: bool = False,
    judges: int | PeopleSource = (),
    avoid: Mapping[str, Sequence[str]] | None = None,
    played: Source | None = None,
    keep: int | None = None,
    seconds: float | None = None,
    seed: int | None = None,
    progress: Callable[[int, int], None] | None = None,
    rulebook: RulebookName = None,
    settings: Settings = None,
    encoding: str | None = None,
    sheet: str | None = None,
    lang: str = "en",
) -> "Seating":
    """Seats a mafia stage of `rounds` rounds in all. Raises BadInputError."""
    with operation(lang):
        seed = seed_or_fresh(seed)
        within("--rounds", rounds, 1, MOST_ROUNDS)
        if seconds is not None and not 0 < seconds <= MOST_SECONDS:
            cause = Msg("{key} cannot be “{value}”.", key="--seconds", value=seconds)
            raise refusal(
                "out_of_range", cause, Msg("It must be above 0, and at most {most}.", most=MOST_SECONDS)
            )
        field, bench = _people(players, "", encoding), _people(judges, "J", encoding, of_judges=True)
        tables = _tables(len(field.names), tables, len(bench.names))
        rules = Rules(rulebook_for(GAMES["mafia"], rulebook, settings)[1])
        past = _Past([], Record([]), people_named([]).roster)
        if played is not None:
            past = _kept(_seated(*read_source(played), rulebook, settings, encoding, sheet), keep, rounds)
        elif keep is not None:
            raise refusal("bad_options", Msg("--keep goes only with --played."), Msg("Add --played FILE."))

        def as_before(player: str) -> str:
            return past.roster.find(player) or player

        def named(names: Sequence[str], option: str) -> list[str]:
            found = [as_before(known(name, option, field.roster)) for name in names]
            return list(dict.fromkeys(found))

        request = engine.Request(
            list(map(as_before, field.names)),
            rounds - len(past.rounds),
            tables,
            apart=[
                *(_group(named(group, "--apart"), group) for group in apart),
                *(named(team, "") for team in field.teams.values()),
            ],
            even_tables=even_tables,
            longer_waits=not short_waits and report.many_wait(len(field.names), tables),
            judges=bench.names,
            judge_avoids=_avoided(
                [
                    (known(judge, "--avoid", bench.roster), named(names, "--avoid"))
                    for judge, names in (avoid or {}).items()
                ]
            ),
            played=[[table.players for table in each] for each in past.rounds],
            played_judges=[
                [bench.roster.find(table.judge) or table.judge for table in each] for each in past.rounds
            ]
            if bench.names
            else (),
        )
        _refuse_playing_judges(field, bench)
        try:
            drawn = engine.draw_seating(request, seed=seed, seconds=seconds, progress=progress)
        except engine.Impossible as refused:
            raise RefusedError(report.impossible_fault(refused, tables)) from None
        warnings = [*field.warnings, *bench.warnings, *past.warnings, *_strangers(past, request.players)]
        return Seating(
            request, drawn, past, field.teams, past.rules or rules, seed, seconds is None, warnings, lang
        )


def _people(
    given: int | PeopleSource, prefix: str, encoding: str | None, *, of_judges: bool = False
) -> People:
    if not isinstance(given, int):
        return people_from(given, encoding, MOST_PLAYERS, of_judges=of_judges)
    too_many(given, MOST_PLAYERS)
    return people_named([f"{prefix}{number + 1}" for number in range(given)])


def _tables(players: int, tables: int | None, judges: int) -> int:
    if players < SEATS:
        cause = Msg(
            "A table needs ten players, and there is {count}.",
            "A table needs ten players, and there are {count}.",
            count=players,
        )
        raise refusal("too_few_players", cause, Msg("Check --players."))
    tables = players // SEATS if tables is None else within("--tables", tables, 1, players // SEATS)
    if 0 < judges < tables:
        cause = Msg(
            "There is {count} judge for {tables}, which is too few.",
            "There are {count} judges for {tables}, which is too few.",
            count=judges,
            tables=so_many_tables(tables),
        )
        raise refusal("too_few_judges", cause, Msg("Add judges, or lower --tables."))
    return tables


def _group(found: list[str], typed: Sequence[str]) -> list[str]:
    if len(found) < 2:
        cause = Msg("--apart {names} does not name two different players.", names=",".join(typed))
        raise refusal("bad_apart", cause, Msg("Write it as in --apart Owl,Comet."))
    return found


def _avoided(pairs: list[tuple[str, list[str]]]) -> dict[str, list[str]]:
    return {judge: [name for same, names in pairs if same == judge for name in names] for judge, _ in pairs}


def _refuse_playing_judges(field: People, bench: People) -> None:
    if both := [judge for judge in bench.names if field.roster.find(judge)]:
        cause = Msg("Listed both as players and as judges: {names}.", names=both)
        raise refusal("judge_plays", cause, Msg("Keep each on one list."))


def _kept(past: _Past, keep: int | None, rounds: int) -> _Past:
    """By default, a sheet's rounds up to its last result stand, or all of a grid's."""
    least = begun(past.rounds) if past.rules else len(past.rounds)
    kept = least if keep is None else within("--keep", keep, begun(past.rounds), len(past.rounds))
    if keep is None and not kept:
        raise refusal(
            "nothing_played",
            Msg("The sheet of --played has no results."),
            Msg("Say how many of its rounds stand with --keep."),
        )
    if kept >= rounds:
        cause = Msg(
            "The {count} planned round is in the sheet already.",
            "All {count} planned rounds are in the sheet already.",
            count=rounds,
        )
        raise refusal("event_over", cause, Msg("To play on, raise --rounds."))
    too_many(len(past.roster.shown) // 2, MOST_PLAYERS)
    return past._replace(rounds=past.rounds[:kept])


def _seated(
    data: bytes,
    file: str,
    rulebook: RulebookName,
    settings: Settings,
    encoding: str | None,
    sheet: str | None,
) -> _Past:
    try:
        _, sheets, warnings = open_sheets_of(data, file, encoding, sheet, GAMES["mafia"])
    except RefusedError as not_a_sheet:
        cells, warnings = _grid_or(not_a_sheet, data, file, encoding, sheet)
        rounds = [[Seated(table, "", EMPTY) for table in tables] for tables in cells.rounds]
        return _Past(rounds, Record([]), cells.roster, warnings + cells.warnings)
    book, said = rulebook_of(sheets[0], GAMES["mafia"], rulebook, settings)
    rules = Rules(book)
    reader = FileReader(sheets, rules)
    reading = reader.reading()
    if reading.faults:
        raise RefusedError(*reading.faults)
    rounds = seated_rounds(reader.outcomes, reading.roster)
    return _Past(rounds, reading.record, reading.roster, [*warnings, *said, *reading.roster.warnings], rules)


def _grid_or(
    not_a_sheet: RefusedError, data: bytes, file: str, encoding: str | None, sheet: str | None
) -> tuple[Grid, list[Problem]]:
    """A file that is neither is told why it is not a sheet of results, and why it is not a grid."""
    if not_a_sheet.faults[0].code == "wrong_game":
        raise not_a_sheet
    try:
        found, warnings = grid_sheet(data, file, encoding, sheet)
    except RefusedError:
        raise not_a_sheet from None
    try:
        return read_grid(found), warnings
    except NoGridError as no_grid:
        raise RefusedError(*not_a_sheet.faults, *no_grid.faults) from None


def _strangers(past: _Past, players: Sequence[str]) -> list[Problem]:
    """A misspelt name would be taken for one player who left and another who joined."""
    before = {name for tables in past.rounds for table in tables for name in table.players}
    gone = sorted(before.difference(players), key=alphabetical)
    new = [name for name in players if name not in before]
    if before and len(gone) == len(before):
        cause = Msg("Nobody in the rounds of --played is among the players.")
        return [Problem("played_by_others", cause, Msg("Give --players a list with the same names."))]
    return [
        Problem(
            "maybe_misspelt",
            Msg("{player} has played, but is not among the players, and is taken to have left.", player=name),
            Msg("Did you mean “{guess}”?", guess=guess),
        )
        for name in gone[:_SUGGESTED_UP_TO]
        if (guess := nearest(name, new))
    ]


class Seating(Result):
    """`rounds[r][t]` is a table in seat order, and `judges[r][t]` its judge. `fairness` is as in the JSON."""

    def __init__(
        self,
        request: engine.Request,
        drawn: engine.Seating,
        past: _Past,
        teams: Mapping[str, Sequence[str]],
        rules: Rules,
        seed: int,
        repeatable: bool,
        warnings: list[Problem],
        lang: str,
    ) -> None:
        self._fairness = engine.measure(drawn, request.players)
        uneven = report.uneven_games(
            self._fairness, len(request.players), request.tables, request.rounds, reseated=bool(past.rounds)
        )
        super().__init__(warnings + uneven, lang)
        self._request, self._drawn, self._past = request, drawn, past
        self._teams, self._rules, self._repeatable = teams, rules, repeatable
        self.seed: int = seed
        self.rounds: list[list[list[str]]] = drawn.rounds
        self.judges: list[list[str]] = drawn.judges
        self.fairness: dict[str, Any] = report.fairness_data(self._fairness)

    def _form(self) -> Form:
        """The games played keep their results, so that this sheet can replace the old one."""
        rows: list[writer.Row] = []
        past, record = self._past.rounds, self._past.record
        for at, tables in enumerate(self.rounds):
            for number, players in enumerate(tables):
                before = past[at][number] if at < len(past) else Seated(players, "", EMPTY)
                judge = self.judges[at][number] if self.judges else before.judge
                named = {
                    "stage": QUALIFYING,
                    "game": str(at + 1),
                    "table": str(number + 1),
                    "judge": judge or None,
                }
                if isinstance(before.game, GameRecord):
                    rows += ({**row, **named} for row in writer.game_rows(before.game))
                else:
                    result = None if before.game == EMPTY else before.game
                    rows += (
                        {**named, "seat": seat, "player": name, "result": result}
                        for seat, name in enumerate(players, 1)
                    )
        rest = Record([game for game in record.games if game.stage != QUALIFYING], record.rulings)
        form = writer.form([*rows, *writer.record_rows(rest)], self._rules)
        return form_with_marks(form, record)._replace(book=self._rules.book)

    def _notes(self) -> list[Text]:
        again = Msg("To draw the same seating again, add --seed {seed}.", seed=self.seed)
        by_clock = Msg(
            "The seed was {seed}, but a search by the clock cannot be repeated exactly.", seed=self.seed
        )
        notes = report.fairness_verdict(self._fairness), teams_note(self._teams)
        return [*filter(None, notes), again if self._repeatable else by_clock]

    def _report(self) -> Report:
        everyone = {
            *self._request.players,
            *(name for tables in self.rounds for table in tables for name in table),
        }
        data = {"seed": self.seed, "rounds": self.rounds, "judges": self.judges, "fairness": self.fairness}

        def flat() -> list[Any]:
            form = self._form()
            return [form.headings, *form.rows]

        return Report(
            Msg(
                "Seating: {count} player, {rounds}",
                "Seating: {count} players, {rounds}",
                count=len(self._request.players),
                rounds=so_many_rounds(len(self.rounds)),
            ),
            data=lambda: self._with_warnings(data),
            flat=flat,
            tables=[
                report.by_round(self._drawn),
                report.by_player(self._drawn, list(everyone)),
                report.fairness_table(self._fairness, with_judges=bool(self.judges)),
            ],
            notes=self._notes(),
            large_tables=lambda: [report.heat_map(self._fairness)],
            form=self._form,
            form_first=True,
        )
