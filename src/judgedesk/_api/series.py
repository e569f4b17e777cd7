"""judgedesk.series"""

import os
from collections import Counter
from collections.abc import Iterable
from pathlib import PurePath
from typing import Any, NamedTuple

from judgedesk._api.opening import open_data
from judgedesk._api.outcome import Result, operation
from judgedesk._api.scoring import accepted
from judgedesk._api.sources import (
    RulebookName,
    Settings,
    Source,
    changed_settings,
    is_json,
    read_source,
    title_of,
)
from judgedesk._clubs import season, season_report
from judgedesk._clubs.results import outsiders
from judgedesk._clubs.season import USUAL_MINIMUM, Method, Placing, Row
from judgedesk._clubs.season_ranking import ByFormulas, Counted, ranking
from judgedesk._clubs.season_working import Step, working, worth_of_events
from judgedesk._core.i18n import Joined, Msg
from judgedesk._core.json_file import json_text
from judgedesk._core.problems import Place, Problem, RefusedError, refusal, suggest
from judgedesk._core.rulebook import Rulebook
from judgedesk._core.season_rules import SeasonRules
from judgedesk._core.text import clipped, harmless
from judgedesk._events.entries import Entries
from judgedesk._games import event_file as file
from judgedesk._reports.formats import TERMINAL_WIDTH
from judgedesk._reports.report import Cell, Column, Form, Report, Table, flat_rows
from judgedesk._sheets.names import Roster

_LONGEST_HEADING = 10


class _Event(NamedTuple):
    file: str
    game: str
    book: Rulebook
    placings: dict[str, Placing]
    warnings: list[Problem]


def series(
    sources: Iterable[Source],
    *,
    best: int | None = None,
    average: bool = False,
    min_games: int | None = None,
    cut: int | None = None,
    rulebook: RulebookName = None,
    settings: Settings = None,
    skip_invalid: bool = False,
    encoding: str | None = None,
    sheet: str | None = None,
    lang: str = "en",
) -> "Series":
    """The table over several events of one game, a source each. Raises BadInputError."""
    listed = (
        [sources] if isinstance(sources, str | bytes | os.PathLike) or hasattr(sources, "read") else sources
    )
    with operation(lang):
        method = _method(best, average, min_games, cut)
        events, faults = [], list[Problem]()
        for number, source in enumerate(listed, start=1):
            try:
                data, name = read_source(source)  # type: ignore[arg-type]
                name = name or f"#{number}"
                events.append(_event(data, name, rulebook, settings, encoding, sheet, skip_invalid))
            except RefusedError as error:  # a bad option is the same fault for every file
                known = {(str(each.place), each.message()) for each in faults}
                faults += (each for each in error.faults if (str(each.place), each.message()) not in known)
        if faults := faults + _other_games(events):
            raise RefusedError(*faults)
        if not events:
            fix = Msg("Run it as in: judgedesk series spring.xlsx summer.xlsx")
            raise refusal("no_file", Msg("No file was named."), fix)
        return Series(events, method, _under_options(events[0].book, method, min_games), lang)


def _under_options(book: Rulebook, method: Method, min_games: int | None) -> SeasonRules | None:
    """An option that is given wins over the rulebook."""
    rules = book.season
    if rules and method.average:
        rules = rules._replace(rating=None, worth=None, best=None, outside=())
    if rules and method.best:
        rules = rules._replace(best=None)
    return rules._replace(min_games=None) if rules and min_games is not None else rules


def _method(best: int | None, average: bool, min_games: int | None, cut: int | None) -> Method:
    for name, value, least in (("--best", best, 1), ("--min-games", min_games, 0), ("--cut", cut, 1)):
        if value is not None and (type(value) is not int or value < least):
            cause = Msg("{option} cannot be {value}.", option=name, value=clipped(str(value)))
            raise refusal("bad_options", cause, Msg("Give a whole number from {least}.", least=least))
    if average and best is not None:
        cause = Msg("--best adds up events, and --average takes every game.")
        raise refusal("bad_options", cause, Msg("Choose one of them."))
    return Method(average, best, USUAL_MINIMUM * average if min_games is None else min_games, cut)


def _event(
    data: bytes,
    name: str,
    rulebook: RulebookName,
    settings: Settings,
    encoding: str | None,
    sheet: str | None,
    skip_invalid: bool,
) -> _Event:
    opened = open_data(data, name, rulebook, settings, encoding, sheet, sound_only=skip_invalid)
    warnings = accepted(opened, skip_invalid=skip_invalid)
    scored = opened.game.score(opened.reading.record, opened.rules)
    entries = getattr(opened.reading.record, "entries", Entries())
    outside = _outsiders(data, name, encoding) | entries.unranked
    placings = {
        player: placing._replace(counts=player not in outside)
        for player, placing in opened.game.careers.placings(scored, opened.book).items()
    }
    warnings += scored.warnings
    if left_out := [player for player, placing in placings.items() if not placing.counts]:
        cause = Msg("Guests and players outside the ranking are left out: {players}.", players=left_out)
        warnings.append(Problem("not_in_series", cause))
    if barred := [player for player, placing in placings.items() if placing.counts and placing.rank is None]:
        cause = Msg("Thrown out of this event, but their points in it count: {players}.", players=barred)
        warnings.append(Problem("thrown_out_counted", cause))
    placed = [each if each.place.file else each.at(each.place._replace(file=name)) for each in warnings]
    return _Event(name, opened.game.name, opened.book, placings, placed)


def _outsiders(data: bytes, name: str, encoding: str | None) -> set[str]:
    """Only an event's own file says who its guests are."""
    if not is_json(data) or file.game_of_logs(text := json_text(data, name, encoding)):
        return set()
    event = file.read_event_file(text, name).event
    names = event.names()
    return {names[each] for each in outsiders(event)}


def _other_games(events: list[_Event]) -> list[Problem]:
    return [
        Problem(
            "two_games",
            Msg(
                "This file is for {other}, and {first} is for {game}.",
                other=each.game,
                first=events[0].file,
                game=events[0].game,
            ),
            Msg("A series is of one game."),
            place=Place(each.file),
        )
        for each in events
        if each.game != events[0].game
    ]


def _doubts(events: list[_Event]) -> Iterable[Problem]:
    first: dict[object, _Event] = {}  # by standings, so that an export of an event is known too
    for each in events:
        if (earlier := first.setdefault(frozenset(each.placings.items()), each)) is not each:
            cause = Msg("This is the same as {file}, and is counted again.", file=earlier.file)
            yield Problem("same_event", cause, Msg("Name each event once."), place=Place(each.file))
        if each.book.settings != events[0].book.settings:
            cause = Msg("This event is scored under other settings than {file}.", file=events[0].file)
            fix = Msg("To score them all alike, name a rulebook with --rulebook.")
            yield Problem("mixed_rulebooks", cause, fix, place=Place(each.file))
        elif each.book.season and _season_of(each) != _season_of(events[0]):
            cause = Msg(
                "This event's rulebook has another season than {file}, whose is used.", file=events[0].file
            )
            fix = Msg("To score them all alike, name a rulebook with --rulebook.")
            yield Problem("mixed_rulebooks", cause, fix, place=Place(each.file))


def _season_of(event: _Event) -> object:
    return event.book.season and event.book.season.written


def _nobody_ranked(rows: list[Row[str]], method: Method) -> Problem | None:
    if not rows or rows[0].rank:
        return None
    cause = Msg(
        "Nobody has the {count} game needed for a rank.",
        "Nobody has the {count} games needed for a rank.",
        count=max(method.min_games, 1),
    )
    return Problem("nobody_ranked", cause, Msg("Lower it with --min-games."))


class Series(Result):
    """`standings` is as in the JSON, with Decimal points. `finalists` are those above the cut line."""

    def __init__(self, events: list[_Event], method: Method, rules: SeasonRules | None, lang: str) -> None:
        self._events = events
        typed = Counter(player for each in events for player in each.placings)
        # Those who played only elsewhere are players too. With a count of 0, the sheets choose the spelling.
        typed.update({name: 0 for each in (rules.outside if rules else ()) for name in each.places})
        self._roster = roster = Roster(typed, Place())
        counted = [_counted(each, roster) for each in events]
        self._ranking = table = ranking(counted, method, rules, str, roster.find)
        own = [warning for each in events for warning in each.warnings]
        said = {each.message() for each in own}
        across = [each for each in roster.warnings if each.message() not in said]
        whole = filter(
            None, [season.tie_at_cut(table.rows, method), _nobody_ranked(table.rows, table.method)]
        )
        super().__init__([*own, *_doubts(events), *across, *table.warnings, *whole], lang)
        self.game: str = events[0].game
        self.standings: list[dict[str, Any]] = season_report.standings(table)
        self.finalists: list[str] = [row.name for row in table.rows if row.qualified]

    def _report(self) -> Report:
        events, book = self._events, self._events[0].book
        is_alike = all(each.book.settings == book.settings for each in events)
        head = {"game": self.game, "files": [each.file for each in events]}
        return season_report.report(
            Joined(" · ", Msg("Series"), title_of(book) if is_alike else ""),
            self._ranking,
            _columns([each.file for each in events]),
            lambda: self._with_warnings(head | season_report.as_json(self._ranking)),
            changed_settings(book) if is_alike else (),
        )


def _counted(event: _Event, roster: Roster) -> Counted[str]:
    path, size = PurePath(event.file), sum(bool(each.rank) for each in event.placings.values())
    return Counted([path.stem, path.name], size, _by_player(event, roster))


class Working(Result):
    """One player's place in a series: each event, and each formula with their numbers put in."""

    def __init__(self, of: Series, player: str) -> None:
        super().__init__(of._warnings, of._lang)
        self._table = table = of._ranking
        rows = {row.name: row for row in table.rows}
        with operation(of._lang):
            if (found := player if player in rows else of._roster.find(player)) not in rows:
                fix = suggest(player, rows, Msg("Write one of: {names}.", names=list(rows)))
                raise refusal(
                    "unknown_player", Msg("“{player}” is not in the standings.", player=player), fix
                )
            self._row = row = rows[found]
            self._steps = working(table, row) if isinstance(table, ByFormulas) else []
            self._by_event = dict(worth_of_events(table, row)) if isinstance(table, ByFormulas) else {}
        self._by_event = self._by_event or {
            at: Step("total", of._events[at].file, points) for at, points in row.points.items()
        }

    def _report(self) -> Report:
        row, left = self._row, self._table.games_left(self._row)
        own = season_report.standings(self._table)[self._table.rows.index(row)]
        lines = [each.as_json() for each in (*self._by_event.values(), *self._steps)]
        values = season_report.bracketed(
            row, [season_report.earned(row, at) for at in range(max(row.points) + 1)]
        )
        events: list[list[Cell]] = [
            [each.meaning, values[at], each.filled] for at, each in self._by_event.items()
        ]
        steps: list[list[Cell]] = [
            [
                each.name,
                each.value,
                Joined(" = ", each.formula, each.filled) if each.formula else each.meaning,
            ]
            for each in self._steps
        ]
        columns = [Column("", is_text=True), Column("="), Column(Msg("Why"), is_text=True)]
        tables = [
            Table(Msg("Event by event"), columns, events),
            Table(Msg("Rating", context="season"), columns, steps),
        ]
        return Report(
            Joined(" · ", row.name, row.rank and Msg("rank {rank}", rank=row.rank)),
            data=lambda: self._with_warnings({**own, "games_left": left, "lines": lines}),
            flat=lambda: flat_rows(lines, Step._fields),
            tables=[each for each in tables if each.rows],
            notes=[
                *season_report.statement(self._table),
                *[season_report.DROPPED] * bool(row.dropped),
                *[
                    Msg(
                        "{count} more game is needed for a rank.",
                        "{count} more games are needed for a rank.",
                        count=left,
                    )
                ]
                * bool(left),
            ],
        )


def _columns(files: list[str]) -> list[Column]:
    stems = [PurePath(each).stem for each in files]
    if len(set(stems)) == len(stems) and max(map(len, stems)) <= _LONGEST_HEADING:
        return list(map(Column, stems))
    return [Column(str(number), each) for number, each in enumerate(files, start=1)]


def _by_player(event: _Event, roster: Roster) -> dict[str, Placing]:
    """Those whom one event tells apart are two people, however alike their names."""
    shown = {name: roster.shown.get(name, name) for name in event.placings}
    sharing = Counter(shown.values())
    return {
        (shown[name] if sharing[shown[name]] == 1 else name): each for name, each in event.placings.items()
    }


class Finalists(Result):
    """A list of players, as `seat` and `pair` read it."""

    def __init__(self, of: Series) -> None:
        super().__init__(of._warnings, of._lang)
        self._names, self._book = of.finalists, of._events[0].book

    def _render(self, form: str, width: int = TERMINAL_WIDTH, *, styled: bool = False) -> bytes:
        if form == "table":
            return "".join(f"{harmless(name)}\n" for name in self._names).encode()
        return super()._render(form, width, styled=styled)

    def _report(self) -> Report:
        rows: list[list[Cell]] = [[name] for name in self._names]
        return Report(
            Msg("Finalists"),
            data=lambda: self._with_warnings({"finalists": self._names}),
            flat=lambda: [["player"], *rows],
            tables=[Table("", [Column(Msg("Player"), is_text=True)], rows)],
            form=lambda: Form(Msg("Players"), ["player"], rows, self._book),
            form_first=True,
        )
