"""judgedesk.pair and judgedesk.check_pairing"""

from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from typing import TYPE_CHECKING, Any, NamedTuple

from judgedesk._api.draws import PeopleSource, known, people_from, seed_or_fresh, teams_note, too_many, within
from judgedesk._api.opening import open_results
from judgedesk._api.outcome import Result, operation
from judgedesk._api.sources import (
    RulebookName,
    Settings,
    Source,
    changed_settings,
    rulebook_for,
)
from judgedesk._api.wishes import with_wishes
from judgedesk._core.counted import so_many_rounds
from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._core.problems import Problem, RefusedError, refusal, suggest
from judgedesk._games.registry import GAMES
from judgedesk._games.swiss import round_report
from judgedesk._games.swiss.apart import group_text, holds_in
from judgedesk._games.swiss.checks import size_warnings
from judgedesk._games.swiss.pairing import Outlook, Round
from judgedesk._games.swiss.record import (
    FINAL,
    MOST_ROUNDS,
    Entered,
    Match,
    Record,
    entries_of,
    is_cut,
    is_swiss,
    wishes_of,
)
from judgedesk._games.swiss.rounds import (
    MOST_PLAYERS,
    Field,
    draw_warnings,
    last_round,
    matches_of,
    outlook_warnings,
)
from judgedesk._games.swiss.rules import Rules, rules_of
from judgedesk._games.swiss.sheet.byes import reserved_name
from judgedesk._games.swiss.sheet.writer import write
from judgedesk._reports.report import Report, Table
from judgedesk._sheets.headings import Layout
from judgedesk._sheets.names import Roster
from judgedesk._sheets.people import People, people_named

if TYPE_CHECKING:  # a plain round starts sooner without the top cut, the reasons and the check
    from judgedesk._api.knockout import CutPairing
    from judgedesk._games.swiss.pairing.check import Verdict

_SUGGESTED_UP_TO = 200


class _Event(NamedTuple):
    rules: Rules
    record: Record
    roster: Roster
    layout: Layout | None
    warnings: list[Problem]
    byes_in_sheet: Sequence[Match] = ()


def _event(
    results: Source | None,
    rulebook: RulebookName,
    settings: Settings,
    encoding: str | None,
    sheet: str | None,
) -> _Event:
    if results is None:
        return _Event(
            rules_of(rulebook_for(GAMES["swiss"], rulebook, settings)[1]),
            [],
            people_named([]).roster,
            None,
            [],
        )
    opened = open_results(results, rulebook, settings, encoding, sheet, GAMES["swiss"])
    reading = opened.reading
    if reading.faults:
        raise RefusedError(*reading.faults)
    return _Event(opened.rules, reading.record, reading.roster, reading.layout, opened.warnings)


def _refuse_open_tables(event: _Event, before: int) -> None:
    """An open table's result could change every pair."""
    matches = [match for match in event.record if match.score_a is None and match.is_open()]
    warnings = [warning for warning in event.warnings if warning.code == "open_table"]
    faults = [
        warning._replace(
            cause=Msg(
                "The table of {first} and {second} is still open.",
                first=match.player_a,
                second=match.player_b,
            )
        )
        for match, warning in zip(matches, warnings, strict=True)
        if match.round < before
    ]
    if faults:
        raise RefusedError(*faults)


def _entered(event: _Event) -> set[str]:
    return {match.player_a for match in event.record}.union(match.player_b for match in event.record) - {""}


def pair(
    results: Source | None = None,
    *,
    players: PeopleSource | None = None,
    drop: Sequence[str] = (),
    byes: Mapping[str, Decimal | int | str] | None = None,
    apart: Sequence[Sequence[str]] = (),
    apart_rounds: int | None = None,
    rounds: int | None = None,
    seed: int | None = None,
    explain: bool = False,
    rulebook: RulebookName = None,
    settings: Settings = None,
    encoding: str | None = None,
    sheet: str | None = None,
    lang: str = "en",
) -> "Pairing | CutPairing":
    """Pairs the next Swiss round, or after the last the top cut's. Raises BadInputError.

    `players` is a list of names, or a file of them. `byes` gives the points of those who sit this round
    out. Each group in `apart` is kept apart, up to the round `apart_rounds`.
    """
    with operation(lang):
        seed = seed_or_fresh(seed)
        if rounds is not None:
            within("--rounds", rounds, 1, MOST_ROUNDS)
        listed = None if players is None else people_from(players, encoding, MOST_PLAYERS)
        event = _event(results, rulebook, settings, encoding, sheet)
        number = last_round(event.record) + 1
        _refuse_open_tables(event, FINAL + 1)
        warnings = list(event.warnings)
        entered = _entered(event)
        drop = [drop] if isinstance(drop, str) else drop
        active = _active(event, entered, listed, drop, warnings)
        record = with_wishes(
            event.record, event.rules, event.roster, listed, number, apart, apart_rounds, byes or {}, warnings
        )
        sitting = {bye.player_a for bye in wishes_of(record).byes if bye.round == number}
        if both := sorted(sitting & {event.roster.find(name) or name for name in drop}):
            cause = Msg("Both dropped and given a bye: {players}.", players=both)
            raise refusal("bad_bye", cause, Msg("Correct one of them."), event.rules.cites.bye)
        size = len(entered | active | sitting)
        as_saved = wishes_of(record).rounds
        is_over = number > (rounds or as_saved or min(event.rules.rounds_for(size), size - 1 + size % 2))
        if (event.rules.top_cut and is_over) or any(map(is_cut, {match.round for match in event.record})):
            if byes:
                cause = Msg("The Swiss rounds are over, and a top cut has no requested byes.")
                raise refusal(
                    "bad_bye", cause, Msg("Use --drop for one who has left."), event.rules.cites.bye
                )
            from judgedesk._api.knockout import CutPairing

            return CutPairing(event.record, event.rules, event.layout, active, seed, warnings, lang)
        planned = rounds or max(as_saved or event.rules.rounds_for(size), number)
        _refuse_too_few(active - sitting, event.rules)
        _check_plan(rounds, number, len(active | sitting), event.rules)
        in_sheet = wishes_of(event.record).byes if event.layout else ()
        event = _with_teams(event._replace(record=record, byes_in_sheet=in_sheet), listed)
        field = Field(event.record, event.rules, sorted(active - sitting), number, sitting)
        drawn = field.draw(seed, planned - number)
        warnings += [*size_warnings(size, planned, event.rules), *draw_warnings(drawn, field, planned)]
        absent = sorted(entered - active - sitting)
        return Pairing(event, field, drawn, seed, planned, absent, explain, warnings, lang)


def _with_teams(event: _Event, listed: People | None) -> _Event:
    """A player whom the list puts in a team is in that one, and the others keep the event's own."""
    if not listed or not listed.teams:
        return event
    entries = entries_of(event.record)
    team_of = {player: team for team, members in entries.teams.items() for player in members}
    for team, members in listed.teams.items():
        team_of |= {event.roster.find(name) or name: team for name in members}
    teams: dict[str, list[str]] = {}
    for player, team in team_of.items():
        teams.setdefault(team, []).append(player)
    return event._replace(
        record=Entered(event.record, entries._replace(teams=teams), wishes_of(event.record))
    )


def _active(
    event: _Event, entered: set[str], listed: People | None, drop: Sequence[str], warnings: list[Problem]
) -> set[str]:
    expelled = {player for match in event.record for player in match.expelled}
    rosters = [event.roster, listed.roster] if listed else [event.roster]
    saved = wishes_of(event.record)
    active = (entered - saved.away) | saved.waiting
    if saved.away and not listed:
        cause = Msg(
            "The file says that these have left, or are not here: {players}.", players=sorted(saved.away)
        )
        warnings.append(
            Problem("saved_away", cause, Msg("To pair them, list everyone who plays in --players."))
        )
    if listed:
        active = {event.roster.find(name) or name for name in listed.names}
        if reserved := list(filter(None, map(reserved_name, active - entered))):
            raise RefusedError(*reserved)
        warnings += listed.warnings
        absent = sorted(entered - active)[:_SUGGESTED_UP_TO]
        late = sorted(active - entered) if entered else []
        for player in late:
            cause = Msg("{player} has no match so far, and enters late with 0 points.", player=player)
            warnings.append(
                Problem(
                    "late_entry", cause, suggest(player, absent, "") if len(late) < _SUGGESTED_UP_TO else ""
                )
            )
        if barred := sorted(active & expelled):
            cause = Msg("Expelled, and so not paired: {players}.", players=barred)
            warnings.append(Problem("expelled_listed", cause, clause=event.rules.cites.expulsion))
    dropped = {known(name, "--drop", *rosters) for name in drop}
    active -= expelled | dropped | {event.roster.find(name) for name in dropped}
    too_many(len(active), MOST_PLAYERS)
    _refuse_too_few(active, event.rules)
    return active


def _refuse_too_few(active: set[str], rules: Rules) -> None:
    if len(active) < 2:
        cause = Msg(
            "A round needs at least two players, and there is {count}.",
            "A round needs at least two players, and there are {count}.",
            count=len(active),
        )
        raise refusal(
            "too_few_players",
            cause,
            Msg("Give the sheet of results, or a list with --players."),
            rules.cites.pairing,
        )


def _check_plan(rounds: int | None, number: int, players: int, rules: Rules) -> None:
    if number > (rounds or MOST_ROUNDS):
        cause = Msg(
            "The {count} planned round is in the sheet already.",
            "All {count} planned rounds are in the sheet already.",
            count=rounds or MOST_ROUNDS,
        )
        raise refusal("event_over", cause, Msg("To play on, raise --rounds."), rules.cites.rounds)
    most = players - 1 + players % 2
    if number == 1 and rounds and rounds > most:
        cause = Msg(
            "{count} player cannot play {rounds} without a rematch.",
            "{count} players cannot play {rounds} without a rematch.",
            count=players,
            rounds=so_many_rounds(rounds),
        )
        raise refusal("too_many_rounds", cause, Msg("Plan at most {most}.", most=most), rules.cites.rounds)


class Pairing(Result):
    """`pairs` are in the order of the tables. `explanation` is as in the JSON, if it was asked for."""

    def __init__(
        self,
        event: _Event,
        field: Field,
        drawn: Round,
        seed: int,
        planned: int,
        absent: list[str],
        explain: bool,
        warnings: list[Problem],
        lang: str,
    ) -> None:
        super().__init__(warnings, lang)
        self._event, self._field, self._drawn, self._planned, self._absent = (
            event,
            field,
            drawn,
            planned,
            absent,
        )
        stated = [bye for bye in wishes_of(event.record).byes if bye.round == field.number]
        self._matches = [*matches_of(drawn, field.number), *stated]
        self._new_rows = [match for match in self._matches if match not in event.byes_in_sheet]
        self.round: int = field.number
        self.seed: int = seed
        self.pairs: list[tuple[str, str]] = drawn.pairs
        self.bye: str | None = drawn.bye
        self.explanation: dict[str, Any] | None = None
        self._reasons: Callable[[], list[Table]] = list
        if explain:
            from judgedesk._games.swiss import reasons
            from judgedesk._games.swiss.pairing.explain import explain_round

            explained = explain_round(field.entrants, drawn, rounds_after=planned - field.number)
            self.explanation = reasons.reasons_data(explained, field)
            self._reasons = lambda: [reasons.reasons_table(explained, field)]

    def _appendix(self, *, on_screen: bool) -> bytes | None:
        layout = self._event.layout
        return round_report.appendix(self._new_rows, layout, on_screen=on_screen) if layout else None

    def _report(self) -> Report:
        rules, record, _, layout, *_ = self._event
        wishes = wishes_of(record)
        later = wishes._replace(
            byes=[bye for bye in wishes.byes if bye.round > self.round],
            away=wishes.away.difference(self._field.totals),
        )
        stated = {bye.player_a: bye.stated for bye in self._matches if bye.stated is not None}
        optimal = self._drawn.outlook is not Outlook.UNKNOWN
        data = {"round": self.round, "seed": self.seed, "pairs": self.pairs, "bye": self.bye}
        data |= {
            "rounds": self._planned,
            "optimal": optimal,
            **({"sitting_out": stated} if stated else {}),
            **({"not_kept_apart": self._drawn.yielded} if self._drawn.yielded else {}),
            **({"explanation": self.explanation} if self.explanation else {}),
        }
        notes: list[Text] = [
            Msg("No pairing that the rules allow is better than this one.") if optimal else "",
            Msg("A closer pairing would have made a planned round impossible.")
            if self._drawn.limited_by_plan
            else "",
            Msg("To draw the same round again, add --seed {seed}.", seed=self.seed),
            Msg("Not playing this round: {players}.", players=self._absent) if self._absent else "",
            teams_note(entries_of(record).teams),
            *(
                Joined("", group_text(each), ".")
                for each in wishes.apart
                if holds_in(each.rounds, self.round)
            ),
            *changed_settings(rules.book),
        ]
        tables = [
            round_report.by_table(self._matches, self._field, Msg("By table")),
            round_report.by_player(self._matches),
        ]
        return Report(
            Msg("Round {round} of {rounds}", round=self.round, rounds=self._planned),
            data=lambda: self._with_warnings(data),
            flat=lambda: round_report.sheet_rows(self._new_rows, layout),
            tables=tables + self._reasons(),
            notes=[note for note in notes if note],
            form=lambda: write(Entered([*record, *self._matches], entries_of(record), later), rules),
            form_first=True,
        )


def check_pairing(
    results: Source,
    *,
    round: int | None = None,  # noqa: A002
    apart: Sequence[Sequence[str]] = (),
    apart_rounds: int | None = None,
    rounds: int | None = None,
    rulebook: RulebookName = None,
    settings: Settings = None,
    encoding: str | None = None,
    sheet: str | None = None,
    lang: str = "en",
) -> "PairingCheck":
    """Judges a round of the sheet, by default the last, against the best that its players could have had."""
    from judgedesk._games.swiss.pairing.check import Verdict, check_round

    with operation(lang):
        event = _event(results, rulebook, settings, encoding, sheet)
        number = last_round(event.record) if round is None else round
        matches = [
            match
            for match in event.record
            if match.round == number and is_swiss(number) and match.stated is None
        ]
        players = sorted(player for match in matches for player in match.players())
        if len(players) < 2:
            cause = Msg("The sheet has no round {round} to check.", round=number)
            raise refusal("no_such_round", cause, Msg("Choose another with --round."))
        too_many(len(players), MOST_PLAYERS)
        _refuse_open_tables(event, number)
        size = len({player for match in event.record if match.round <= number for player in match.players()})
        planned = (
            max(wishes_of(event.record).rounds or event.rules.rounds_for(size), number)
            if rounds is None
            else within("--rounds", rounds, number, MOST_ROUNDS)
        )
        warnings = [warning for warning in event.warnings if warning.code != "open_table"]
        record = with_wishes(
            event.record, event.rules, event.roster, None, number, apart, apart_rounds, {}, warnings
        )
        sitting = [each.player_a for each in record if each.round == number and each.stated is not None]
        field = Field(record, event.rules, players, number, sitting)
        pairs = [(match.player_a, match.player_b) for match in matches if match.player_b]
        byes = [match.player_a for match in matches if not match.player_b]
        if len(byes) > 1:
            verdict = Verdict(False, 3, [], None, None, None, None, True)
        else:
            verdict = check_round(
                field.entrants, pairs, byes[0] if byes else None, rounds_after=planned - number
            )
        if not verdict.certain:
            warnings += outlook_warnings(Outlook.UNKNOWN, planned, event.rules.cites)
        return PairingCheck(field, verdict, planned, warnings, lang)


class PairingCheck(Result):
    """`broken_priority` is the first of the rulebook's priorities that the round breaks, or None."""

    def __init__(
        self, field: Field, verdict: "Verdict", planned: int, warnings: list[Problem], lang: str
    ) -> None:
        super().__init__(warnings, lang)
        self._field, self._verdict, self._planned = field, verdict, planned
        self.round: int = field.number
        self.optimal: bool = verdict.optimal
        self.broken_priority: int | None = verdict.broken

    def _report(self) -> Report:
        from judgedesk._games.swiss import reasons

        field, best = self._field, self._verdict.best
        tables = []
        if best and not self.optimal:
            matches = matches_of(best._replace(pairs=field.by_standing(best.pairs)), self.round)
            tables.append(round_report.by_table(matches, field, Msg("An optimal round")))
        verdict = reasons.verdict_text(self._verdict, field)
        head = {"round": self.round, "rounds": self._planned}
        return Report(
            verdict,
            data=lambda: self._with_warnings(head | reasons.verdict_data(self._verdict, field)),
            flat=lambda: [
                ["round", "optimal", "broken_priority"],
                [self.round, "yes" if self.optimal else "no", self.broken_priority],
            ],
            tables=tables,
            notes=[
                Msg(
                    "Judged for the players of that round, with {count} round planned.",
                    "Judged for the players of that round, with {count} rounds planned.",
                    count=self._planned,
                )
            ],
        )
