"""A seating as tables for the wall, a fairness report, and a sheet that waits for its results."""

from collections.abc import Sequence
from math import gcd
from typing import Any

from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._core.problems import Problem
from judgedesk._core.text import alphabetical
from judgedesk._games.mafia.record import SEATS
from judgedesk._games.mafia.seating import Fairness, Impossible, Reason, Seating
from judgedesk._reports.report import Cell, Column, Table

MOST_PLAYERS = 1000
MOST_ROUNDS = 60


def many_wait(players: int, tables: int) -> bool:
    """With two in five off or more, the shortest waits would split the field into groups that seldom meet."""
    return 5 * (players - tables * SEATS) >= 2 * players


def in_name_order(players: Sequence[str]) -> list[str]:
    """Numbers by size, so that 2 comes before 10."""
    return sorted(
        players, key=lambda name: (0, len(name), name) if name.isdecimal() else (1, 0, alphabetical(name))
    )


def by_round(seating: Seating) -> Table:
    width = max(map(len, seating.rounds))
    rows: list[list[Cell]] = []
    for at, tables in enumerate(seating.rounds):
        spare: list[Cell] = [None] * (width - len(tables))
        if seating.judges and any(seating.judges[at]):
            rows.append([at + 1, Msg("Judge"), *seating.judges[at], *spare])
        rows += ([at + 1, seat + 1, *(table[seat] for table in tables), *spare] for seat in range(SEATS))
    columns = [
        Column(Msg("Table {table}", table=at + 1), is_text=True, starts_group=True) for at in range(width)
    ]
    return Table(
        Msg("By round"),
        [Column(Msg("Round")), Column(Msg("Seat")), *columns],
        rows,
        leading=2,
        sectioned=True,
    )


def by_player(seating: Seating, players: Sequence[str]) -> Table:
    places: dict[str, list[Cell]] = {player: ["–"] * len(seating.rounds) for player in in_name_order(players)}
    for at, tables in enumerate(seating.rounds):
        for number, table in enumerate(tables, start=1):
            for seat, player in enumerate(table, start=1):
                places[player][at] = f"{number}/{seat}"
    columns = [Column(str(at + 1), starts_group=True) for at in range(len(seating.rounds))]
    first = Column(Msg("Player"), Msg("(and a column per round) table/seat; – is a round off"), is_text=True)
    return Table(Msg("By player"), [first, *columns], [[player, *cells] for player, cells in places.items()])


def fairness_data(fairness: Fairness) -> dict[str, Any]:
    return {name: value for name, value in fairness._asdict().items() if name not in ("players", "meetings")}


def fairness_table(fairness: Fairness, *, with_judges: bool) -> Table:
    def span(least: int, most: int) -> Cell:
        return least if least == most else f"{least}–{most}"

    rows: list[list[Cell]] = [
        [Msg("S: the sum over all pairs of (times met)²"), fairness.squares],
        [Msg("The lower bound on S, which no seating can beat"), fairness.bound],
        [Msg("Times that two players meet"), span(fairness.fewest_meetings, fairness.most_meetings)],
        [Msg("Games per player"), span(fairness.fewest_games, fairness.most_games)],
        [Msg("Most rounds off in a row"), fairness.longest_wait],
        [Msg("Largest gap between a player's counts of seats"), fairness.seat_spread],
        [Msg("Largest gap between a player's counts of tables"), fairness.table_spread],
    ]
    if with_judges:
        rows.append([Msg("Largest gap between a player's counts of judges"), fairness.judge_spread])
    return Table(Msg("Fairness"), [Column(Msg("Measure"), is_text=True), Column(Msg("Value"))], rows)


def fairness_verdict(fairness: Fairness) -> Text:
    if fairness.squares == fairness.bound:
        return Msg("No seating spreads the meetings between players more evenly than this one.")
    hundredths = -((fairness.bound - fairness.squares) * 10_000 // fairness.bound)  # rounded up
    return Msg(
        "Meetings between players are spread within {percent}% of the best that any seating could do.",
        percent=f"{hundredths // 100}.{hundredths % 100:02}",
    )


def heat_map(fairness: Fairness) -> Table:
    position = {player: at for at, player in enumerate(fairness.players)}
    order = [position[player] for player in in_name_order(fairness.players)]
    rows: list[list[Cell]] = [
        [
            str(number),
            fairness.players[row],
            *(None if row == other else fairness.meetings[row][other] for other in order),
        ]
        for number, row in enumerate(order, start=1)
    ]
    player = Column(Msg("Player"), Msg("(and a column per player, by number) times met"), is_text=True)
    return Table(
        Msg("Meetings"),
        [Column("#"), player, *(Column(str(at + 1)) for at in range(len(order)))],
        rows,
        2,
        heat=True,
    )


def uneven_games(
    fairness: Fairness, players: int, tables: int, rounds: int, *, reseated: bool
) -> list[Problem]:
    if fairness.fewest_games == fairness.most_games:
        return []
    cause = Msg(
        "Players have from {least} to {count} game.",
        "Players have from {least} to {count} games.",
        least=fairness.fewest_games,
        count=fairness.most_games,
    )
    step = players // gcd(players, tables * SEATS)
    even = [count for count in (rounds // step * step, (rounds // step + 1) * step) if count]
    return [
        Problem(
            "uneven_games",
            cause,
            "" if reseated else Msg("These numbers of rounds would be even: {rounds}.", rounds=even),
        )
    ]


def impossible_fault(refused: Impossible, tables: int) -> Problem:
    names = in_name_order(refused.names) if refused.reason is not Reason.ODD_CIRCLE else refused.names
    why = {
        Reason.TEAM_TOO_LARGE: Msg(
            "{names} are teammates or kept apart, and {count} table cannot give each their games.",
            "{names} are teammates or kept apart, and {count} tables cannot give each their games.",
            names=names,
            count=tables,
        ),
        Reason.TOO_MANY_TEAMS: Msg(
            "The teams of {names} would sit out so often that the others could not fill the seats.",
            names=names,
        ),
        Reason.ODD_CIRCLE: Msg(
            "Each of {names} is kept from the next, and the last from the first; {count} table is"
            " too few for that.",
            "Each of {names} is kept from the next, and the last from the first; {count} tables "
            "are too few for that.",
            names=names,
            count=tables,
        ),
        Reason.KEPT_FROM_TOO_MANY: Msg(
            "{names} is kept from so many that no table can be filled around them.", names=names
        ),
        Reason.TOO_FEW_JUDGES: Msg("Too few judges may judge {names}.", names=names),
        Reason.JUDGE_AVOIDS_TOO_MANY: Msg(
            "{names} must judge, but too few players are left for their tables.", names=names
        ),
        Reason.NO_ARRANGEMENT: Msg("The conditions on {names} cannot all be kept.", names=names),
    }[refused.reason]
    cause: Text = Joined(" ", Msg("No seating is possible."), why)
    if not refused.proved:
        cause = Msg(
            "No seating was found that keeps the conditions on {names}, though one may exist.", names=names
        )
    return Problem(
        "no_seating",
        cause,
        Msg("A table needs players of ten teams. Make the teams smaller, or keep fewer people apart.")
        if refused.reason is Reason.TEAM_TOO_LARGE
        else Msg("Keep fewer people apart, or change the number of tables, rounds or judges."),
    )
