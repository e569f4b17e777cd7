"""Who is in line for the semifinals, or for the final."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from judgedesk._core.dice import Dice
from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._events.facts import Stage
from judgedesk._games.mafia.event.event import MafiaEvent
from judgedesk._games.mafia.event.facts import Cut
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
    left: dict[int, int]
    """The ranks of those who are good enough, but marked as having left."""


def _ranked(event: MafiaEvent, rules: Rules, stage: Stage, seed: int) -> dict[int, int]:
    """The ranks before a stage, without those who declined. The best come first, and equals by the seed."""
    earlier = (number for each in STAGES[: STAGES.index(stage)] for number in event.stage(each))
    standings = ScoredMafia(event.record(rules, upto=max(earlier, default=0))[0], rules).rows
    ids = {name: number for number, name in event.names().items()}
    ranks = {ids[row.name]: row.rank for row in standings if row.rank and row.figures["games"]}
    declined = {each for made, cut in event.cuts().items() if stage in (made, FINAL) for each in cut.declined}
    lots = sorted(event.entrants)
    Dice(seed, "cut").shuffle(lots)
    order = [each for each in lots if each in ranks and each not in declined]
    return {each: ranks[each] for each in sorted(order, key=ranks.__getitem__)}


def _staying(event: MafiaEvent, stage: Stage, ranks: dict[int, int]) -> dict[int, int]:
    """Leaving after the cut does not undo having made it."""
    cut = event.cuts().get(stage)
    through = cut.finalists if cut else ()
    return {
        each: rank for each, rank in ranks.items() if each in through or event.entrants[each].status != "left"
    }


def in_line(event: MafiaEvent, rules: Rules, stage: Stage, seed: int) -> dict[int, int]:
    """All who may reach a stage, with their ranks before it, the best first."""
    return _staying(event, stage, _ranked(event, rules, stage, seed))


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
    everyone, seats = _ranked(event, rules, stage, seed), tables * SEATS
    ranks = _staying(event, stage, everyone)
    order = seatable(event, ranks, tables)
    chosen, last = order[:seats], ranks[order[:seats][-1]] if order else 0
    is_tied = len(order) > seats and ranks[order[seats]] == last
    return Selection(
        chosen,
        [each for each in order if is_tied and ranks[each] == last],
        [each for each, rank in ranks.items() if rank <= last and each not in order],
        {
            each: rank
            for each, rank in everyone.items()
            if each not in ranks and (rank <= last or len(chosen) < seats)
        },
    )


def next_in_line(event: MafiaEvent, rules: Rules, stage: Stage, declining: int) -> Selection:
    """The one player who would take a place that is given up, if there is one."""
    cut = event.cuts()[stage]
    everyone = _ranked(event, rules, stage, cut.seed)
    ranks, staying = _staying(event, stage, everyone), [each for each in cut.finalists if each != declining]
    others = [each for each in ranks if each not in cut.finalists]
    order = [each for each in seatable(event, (*staying, *others), tables_in(cut)) if each not in staying]
    last = ranks[order[0]] if order else 0
    return Selection(
        order[:1],
        tied if len(tied := [each for each in order if ranks[each] == last]) > 1 else [],
        [each for each in others if ranks[each] <= last and each not in order],
        {each: rank for each, rank in everyone.items() if each not in ranks and rank <= last},
    )


def tables_in(cut: Cut) -> int:
    return max(len(cut.finalists) // SEATS, 1)


def left_out(name: str, rank: int) -> Text:
    return Msg(
        "{player} is in place {rank}, but is marked as having left, and so is passed over.",
        player=name,
        rank=rank,
    )


def cut_doubt(event: MafiaEvent, rules: Rules) -> Text:
    """Says so, if corrections since a cut would have changed it."""
    names, doubts = event.names(), []
    for stage, cut in event.cuts().items():
        today = select(event, rules, stage, cut.seed, tables_in(cut))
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
