"""judgedesk.score"""

from decimal import Decimal
from typing import Any

from judgedesk._api.layouts import open_laid_out
from judgedesk._api.outcome import Result, operation
from judgedesk._api.sources import Opened, RulebookName, Settings, Source, changed_settings, title_of
from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._core.problems import PROMINENT, SKIPPED, Place, Problem, RefusedError, refusal, suggest
from judgedesk._reports.report import Report, Table, flat_rows


def score(
    source: Source,
    *,
    rulebook: RulebookName = None,
    settings: Settings = None,
    skip_invalid: bool = False,
    encoding: str | None = None,
    sheet: str | None = None,
    lang: str = "en",
    layout: Source | None = None,
) -> "Standings":
    """Scores a sheet of either game, given as a path, bytes or a binary file. Raises BadInputError.

    `layout` is a TOML file that says what a mafia sheet's columns, cells and words mean.
    """
    with operation(lang):
        opened = open_laid_out(source, rulebook, settings, encoding, sheet, layout, sound_only=skip_invalid)
        return Standings(opened, accepted(opened, skip_invalid=skip_invalid), lang)


def accepted(opened: Opened, *, skip_invalid: bool) -> list[Problem]:
    """Refuses a file that cannot be scored. Otherwise gives its warnings."""
    reading = opened.reading
    if reading.faults and (reading.is_empty or not skip_invalid):
        raise RefusedError(*reading.faults)
    if reading.is_empty:
        fix = Msg("Fill in at least one, below the headings.")
        skipped = (each.cause for each in opened.warnings if each.code == "games_skipped")
        cause = Joined(" ", Msg("The file holds no results to score."), *skipped)
        raise refusal("no_results", cause, fix, place=Place(opened.file))
    return [*map(_as_skipped, reading.faults), *opened.warnings]


def _as_skipped(fault: Problem) -> Problem:
    return fault._replace(code=SKIPPED, origin=fault.code, cause=Joined(" ", Msg("Left out:"), fault.cause))


class Standings(Result):
    """`standings` and `awards` are as in the JSON, with Decimal points."""

    def __init__(self, opened: Opened, warnings: list[Problem], lang: str) -> None:
        self._opened = opened
        self._scored = opened.game.score(opened.reading.record, opened.rules)
        super().__init__([*warnings, *self._scored.warnings], lang)
        self.game: str = opened.game.name
        self.rulebook: str = opened.book.name
        self.standings: list[dict[str, Any]] = self._scored.standings
        self.awards: dict[str, list[dict[str, Any]]] = self._scored.more.get("awards", {})

    def explain(self, player: str) -> "Explanation":
        """Every line of a player's points. The name may be in any spelling that the sheet would accept."""
        with operation(self._lang):
            players = [row.name for row in self._scored.rows]
            found = self._opened.reading.roster.find(player)
            if found is None or found not in players:
                fix = suggest(player, players, Msg("Write one of: {names}.", names=players))
                raise refusal(
                    "unknown_player", Msg("“{player}” is not in the standings.", player=player), fix
                )
            return Explanation(self, found)

    def _left_out(self) -> list[Text]:
        """Said with the standings themselves, which may be wrong without these columns."""
        columns = [each.place.column for each in self._warnings if each.code in PROMINENT]
        said = Msg(
            "Not counted: the numbers in {count} column ({columns}).",
            "Not counted: the numbers in {count} columns ({columns}).",
            count=len(columns),
            columns=columns,
        )
        return [said] if columns else []

    def _report(self) -> Report:
        game, book, rules, _, reading, _ = self._opened
        scored = self._scored
        head = {"rulebook": book.name, "game": game.name, "settings": book.changed}

        def details() -> list[Table]:
            explained = {row.name: scored.explain(row.name) for row in scored.rows}
            return [
                table._replace(title=Joined(" · ", name, table.title) if table.title else name)
                for name, each in explained.items()
                for table in (each.table, *each.more)
            ]

        return Report(
            Joined(" · ", Msg("Standings"), title_of(book)),
            data=lambda: self._with_warnings({**head, "standings": self.standings, **scored.more}),
            flat=lambda: flat_rows(self.standings, list(next(iter(self.standings), ("rank", "player")))),
            tables=scored.tables(),
            notes=[*self._left_out(), *scored.notes, *changed_settings(book)],
            details=details,
            form=(lambda: game.write(reading.record, rules)) if game.vocabulary else None,
        )


class Explanation(Result):
    """The amounts of `lines` add up to `total`."""

    def __init__(self, standings: Standings, player: str) -> None:
        super().__init__(standings._warnings, standings._lang)
        self._book = standings._opened.book
        self._notes = standings._scored.notes
        self._explained = standings._scored.explain(player)
        self._rank = standings._scored.by_name[player].rank
        self.player: str = player
        self.total: Decimal = self._explained.totals["total"]
        self.lines: list[dict[str, Any]] = self._explained.lines

    def _report(self) -> Report:
        rank = self._rank
        head = {"rulebook": self._book.name, "player": self.player, "rank": rank}
        return Report(
            Joined(" · ", self.player, rank and Msg("rank {rank}", rank=rank), title_of(self._book)),
            data=lambda: self._with_warnings({**head, **self._explained.totals, "lines": self.lines}),
            flat=lambda: flat_rows(self.lines, list(self.lines[0])),
            tables=[self._explained.table._replace(title=Msg("Points, line by line")), *self._explained.more],
            notes=[*self._notes, *changed_settings(self._book)],
        )
