"""Why a round is as it is, and a verdict on one, for people and for programs."""

from decimal import Decimal
from typing import Any

from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._games.swiss.pairing.check import Verdict
from judgedesk._games.swiss.pairing.cost import GroupCost
from judgedesk._games.swiss.pairing.reasons import (
    ByeReason,
    Explanation,
    Move,
    WhyDown,
    WhyOpponent,
    WhyPassed,
)
from judgedesk._games.swiss.rounds import Field
from judgedesk._reports.report import Cell, Column, Table


def reasons_data(explained: Explanation, field: Field) -> dict[str, Any]:
    points, bye = field.points, explained.bye
    moves = [
        {
            "player": move.player,
            "points": points[move.points],
            "opponent": move.opponent,
            "opponent_points": points[move.opponent_points],
            "reason": move.why.name.lower(),
            "opponent_reason": move.why_opponent.name.lower(),
            "alternative": move.alternative,
            **({"spared": move.spared} if move.spared else {}),
        }
        for move in explained.moves
    ]
    if bye is None:
        return {"moves": moves, "bye": None}
    passed = [
        {
            "byes": each.byes,
            "points": points[each.points],
            "players": each.players,
            "reason": each.why.name.lower(),
        }
        for each in bye.passed_over
    ]
    facts = {"player": bye.player, "points": points[bye.points], "byes": bye.byes, "shared_by": bye.shared_by}
    return {"moves": moves, "bye": facts | {"passed_over": passed}}


def reasons_table(explained: Explanation, field: Field) -> Table:
    rows: list[list[Cell]] = [[move.player, _why_moved(move, field)] for move in explained.moves]
    if explained.bye:
        rows.append([explained.bye.player, _why_bye(explained.bye, field)])
    if (field.apart or field.teammates) and rows:
        also = Msg("In these reasons, teammates and players who are kept apart count as having met.")
        rows.append([Msg("All tables"), also])
    if not explained.moves:
        rows.append([Msg("All tables"), Msg("Everyone meets an opponent on equal points.")])
    return Table(
        Msg("Why this draw"), [Column(Msg("Player"), is_text=True), Column(Msg("Why"), is_text=True)], rows
    )


def _why_moved(move: Move, field: Field) -> Text:
    points = field.points[move.points]
    down = {
        WhyDown.ALONE: Msg("Nobody else on {points} was left to meet.", points=points),
        WhyDown.MET_ALL: Msg("They have met everyone else left on {points}.", points=points),
        WhyDown.ODD_GROUP: Msg(
            "{count} player was left on {points}, an odd number, so one had to move down.",
            "{count} players were left on {points}, an odd number, so one had to move down.",
            count=move.left,
            points=points,
        ),
        WhyDown.REMATCH_INSIDE: Msg(
            "Those on {points} cannot all meet each other without a rematch.", points=points
        ),
        WhyDown.REST_UNPAIRABLE: Msg(
            "Keeping more of them on {points} would force a rematch lower down.", points=points
        ),
        WhyDown.PLANNED_ROUNDS: Msg(
            "Keeping more of them on {points} would make a planned round impossible.", points=points
        ),
    }[move.why]
    opponent = {
        WhyOpponent.NEAREST: Msg("The opponent is on the nearest total."),
        WhyOpponent.NEARER_TAKEN: Msg("Everyone nearer meets someone from this total or above."),
        WhyOpponent.NEARER_MET: Msg("They have already met everyone nearer who was free."),
        WhyOpponent.REST_UNPAIRABLE: Msg("A nearer opponent would force a rematch lower down."),
        WhyOpponent.PLANNED_ROUNDS: Msg("A nearer opponent would make a planned round impossible."),
    }[move.why_opponent]
    meets = Msg(
        "On {points}, meets {rival} on {rival_points}.",
        points=points,
        rival=move.opponent,
        rival_points=field.points[move.opponent_points],
    )
    chance = move.alternative and Msg(
        "{player} could equally have moved; the seed chose.", player=move.alternative
    )
    spared = move.spared and Msg(
        "{player} has been paired down more often, and so stays.", player=move.spared
    )
    return Joined(" ", meets, down, opponent, spared, chance)


def _why_bye(bye: ByeReason, field: Field) -> Text:
    facts = Msg(
        "Has the bye: the fewest byes ({byes}), then the fewest points ({points}), "
        "of those who can be spared.",
        byes=bye.byes,
        points=field.points[bye.points],
    )
    passed = [
        Msg("Without {players}, the rest cannot be paired.", players=Joined(" / ", *each.players[:12]))
        if each.why is WhyPassed.REST_UNPAIRABLE
        else Msg(
            "A bye for {players} would make a planned round impossible.",
            players=Joined(" / ", *each.players[:12]),
        )
        for each in bye.passed_over
    ]
    shared = Msg(
        "{count} player was in the same position. The closest pairing of the rest decided, "
        "and then the seed.",
        "{count} players were in the same position. The closest pairing of the rest decided, "
        "and then the seed.",
        count=bye.shared_by,
    )
    return Joined(" ", facts, *passed, shared if bye.shared_by > 1 else "")


def verdict_data(verdict: Verdict, field: Field) -> dict[str, Any]:
    def cost(group: GroupCost) -> dict[str, Any]:
        return {"movers": group.movers, "squared_gaps": Decimal(group.squared_gaps) / field.scale**2}

    short, best = verdict.shortfall, verdict.best
    return {
        "optimal": verdict.optimal,
        "certain": verdict.certain,
        "broken_priority": verdict.broken,
        "rematches": verdict.rematches,
        **({"not_kept_apart": verdict.not_apart} if verdict.not_apart else {}),
        "shortfall": short
        and {"points": field.points[short.points], "given": cost(short.given), "best": cost(short.best)},
        "best": best and {"pairs": field.by_standing(best.pairs), "bye": best.bye},
    }


def verdict_text(verdict: Verdict, field: Field) -> Text:
    number, short = field.number, verdict.shortfall
    if verdict.optimal:
        return Msg("Round {round} is optimal: the rules allow no better one.", round=number)
    why: Text = Msg(
        "It makes a planned round impossible, or gives a second bye, and another pairing would not."
    )
    if verdict.not_apart:
        pairs = [" – ".join(pair) for pair in verdict.not_apart]
        why = Msg("More of those who are kept apart meet than need to: {pairs}.", pairs=pairs)
    elif verdict.broken == 5:
        why = Msg("An equal round pairs down players who have been paired down less often.")
    elif verdict.broken == 1:
        why = Msg("It has rematches: {pairs}.", pairs=[" – ".join(pair) for pair in verdict.rematches])
    elif verdict.broken == 3 and verdict.bye and verdict.best_bye:
        why = Msg(
            "The bye went to a player with {count} bye and a score of {points}; one with "
            "{best_byes} and {best_points} could have had it.",
            "The bye went to a player with {count} byes and a score of {points}; one with "
            "{best_byes} and {best_points} could have had it.",
            count=verdict.bye.byes,
            points=field.points[verdict.bye.points],
            best_byes=verdict.best_bye.byes,
            best_points=field.points[verdict.best_bye.points],
        )
    elif verdict.broken == 3:
        why = Msg("It has more than one bye.")
    elif short and short.given.movers != short.best.movers:
        why = Msg(
            "Of those on {points}, {count} meets someone lower, where {best} would do.",
            "Of those on {points}, {count} meet someone lower, where {best} would do.",
            points=field.points[short.points],
            count=short.given.movers,
            best=short.best.movers,
        )
    elif short:
        why = Msg(
            "Those who move down from {points} could have met nearer opponents.",
            points=field.points[short.points],
        )
    return Joined(
        " ",
        Msg(
            "Round {round} is not optimal: it breaks priority {priority}.",
            round=number,
            priority=verdict.broken,
        ),
        why,
    )
