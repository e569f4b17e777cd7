"""A mafia event's seating, counted anew. No seating is provably the best, so this gives its figures."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations

from judgedesk._core.i18n import Msg
from judgedesk._events.audit.finding import Finding
from judgedesk._games.mafia.event.event import MafiaEvent


def stages(event: MafiaEvent) -> Iterator[Finding]:
    names = event.names()
    drawn = [(number, each) for number, each in event.rounds_in_order() if each.seed is not None]
    for number, each in drawn:
        seated = Counter(player for table in each.tables for player in table.players)
        if twice := [names[player] for player, count in seated.items() if count > 1]:
            said = Msg("Seated twice: {players}.", players=twice)
            yield Finding("seated_twice", "fault", event.round_name(number), said, number)
        elif each.edited:
            yield Finding(
                "edited", "note", event.round_name(number), Msg("Changed by hand after the draw."), number
            )
    tables = [table.players for _, each in drawn if each.stage == "qualifying" for table in each.tables]
    games = Counter(player for table in tables for player in table)
    meetings = Counter(pair for table in tables for pair in combinations(sorted(table), 2))
    if not meetings:
        return
    everyone_met = len(meetings) == len(games) * (len(games) - 1) // 2
    said = Msg(
        "Games a player: {fewest}–{most}. Meetings of two players: {rarest}–{commonest}.",
        fewest=min(games.values()),
        most=max(games.values()),
        rarest=min(meetings.values()) if everyone_met else 0,
        commonest=max(meetings.values()),
    )
    is_even = max(games.values()) - min(games.values()) <= 1
    yield Finding("seating", "ok" if is_even else "note", Msg("Seating"), said)
