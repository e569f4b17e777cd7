"""Who is in line for the semifinals, or for the final."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from judgedesk._core.dice import Dice
from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._events.facts import Stage
from judgedesk._events.mafia.event import MafiaEvent
from judgedesk._games.mafia.record import FINAL, SEATS, STAGES
from judgedesk._games.mafia.rules import Rules
from judgedesk._games.mafia.scored import ScoredMafia


class Selection(NamedTuple):
    chosen: list[int]
    """The best first. There are fewer than the seats if too few may go through."""
    tied: list[int]
    """Those among whom the seed gave the last place."""
    passed_over: list[int]
    """Good enough, but their team has a player for every table already."""


def in_line(event: MafiaEvent, rules: Rules, stage: Stage, seed: int) -> dict[int, int]:
    """All who may reach a stage, with their ranks before it. The best come first, and equals by the seed."""
    earlier = (number for each in STAGES[: STAGES.index(stage)] for number in event.stage(each))
    standings = ScoredMafia(event.record(rules, upto=max(earlier, default=0))[0], rules).standings
    ids = {name: number for number, name in event.names().items()}
    ranks = {ids[row["player"]]: row["rank"] for row in standings if row["rank"] and row["games"]}
    cuts = event.cuts()
    declined = {each for made, cut in cuts.items() if stage in (made, FINAL) for each in cut.declined}
    chosen = cuts[stage].finalists if stage in cuts else ()
    lots = sorted(event.entrants)
    Dice(seed, "cut").shuffle(lots)
    order = [
        each
        for each in lots
        if each in ranks
        and each not in declined
        and (each in chosen or event.entrants[each].status != "left")
    ]
    return {each: ranks[each] for each in sorted(order, key=ranks.__getitem__)}


def seatable(event: MafiaEvent, players: Iterable[int], tables: int) -> list[int]:
    """The first of each team, one for each table, and all who have no team."""
    team_of = event.team_of()
    taken: Counter[str] = Counter()
    kept = []
    for player in players:
        taken[team := team_of.get(player, "")] += 1
        if not team or taken[team] <= tables:
            kept.append(player)
    return kept


def select(event: MafiaEvent, rules: Rules, stage: Stage, seed: int, tables: int) -> Selection:
    ranks, seats = in_line(event, rules, stage, seed), tables * SEATS
    order = seatable(event, ranks, tables)
    chosen, last = order[:seats], ranks[order[:seats][-1]] if order else 0
    is_tied = len(order) > seats and ranks[order[seats]] == last
    return Selection(
        chosen,
        [each for each in order if is_tied and ranks[each] == last],
        [each for each, rank in ranks.items() if rank <= last and each not in order],
    )


def tables_in(event: MafiaEvent, stage: Stage) -> int:
    return max((len(event.rounds[number].tables) for number in event.stage(stage)), default=1)


def cut_doubt(event: MafiaEvent, rules: Rules) -> Text:
    """Says so, if corrections since a cut would have changed it."""
    names, doubts = event.names(), []
    for stage, cut in event.cuts().items():
        today = select(event, rules, stage, cut.seed, tables_in(event, stage))
        went = [each for each in cut.finalists if each not in event.thrown_out()]
        if passed := [names[each] for each in went if each not in (*today.chosen, *today.tied)]:
            doubts.append(
                Msg(
                    "On today's figures, the cut would take {missed} instead of {passed}. The draw stands.",
                    missed=[names[each] for each in today.chosen if each not in went] or "–",
                    passed=passed,
                )
            )
    return Joined(" ", *doubts) if doubts else ""
