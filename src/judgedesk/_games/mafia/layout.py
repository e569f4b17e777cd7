"""A mafia rulebook as a form."""

from collections.abc import Mapping, Sequence
from typing import Any

from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._core.rulebook_layout import Asked, ClauseKind, Layout, Split
from judgedesk._games.mafia.bonuses import EARNED_BY, TICK
from judgedesk._games.mafia.compensation import FORMULA, FORMULA_NAMES
from judgedesk._games.mafia.record import LOST, ROLE_NAMES, WON

_WHO = {"anyone": Msg("anyone"), "red": Msg("a red player"), "black": Msg("a black player"), **ROLE_NAMES}
_RESULTS = {
    "always": Msg("Always"),
    "won": Msg("After a win"),
    "lost": Msg("After a loss"),
    "not_won": Msg("After a loss or a draw"),
}
_OF_ANY_CLAUSE = {
    "who": Asked(Msg("Who can get it"), ("anyone",), _WHO),
    "only_if": Asked(Msg("When it counts"), "always", _RESULTS),
    "first_killed": Asked(Msg("Only for the first killed")),
}
_GROWTH = {
    "no": Msg("The same each time"),
    "game": Msg("twice that for the second in a game, and so on"),
    "event": Msg("twice that for the second in an event, and so on"),
}
_APPROVERS = {
    "none": Msg("Nobody"),
    "head_judge": Msg("Head judge"),
    "senior": Msg("A Gold head judge, or the judging department"),
}
_OF_A_PENALTY = {
    "grows": Asked(Msg("If it is given again"), "no", _GROWTH),
    "approval": Asked(Msg("Who must approve it"), "none", _APPROVERS),
    **_OF_ANY_CLAUSE,
    "discipline": Asked(Msg("Discipline: it comes on top of a game's cap")),
    "optional": Asked(Msg("The judge may waive it without approval")),
    "away": Asked(Msg("It may be given outside a game")),
    "ends_game": Asked(Msg("It gives the game to the other team")),
}
_OF_A_BONUS = {"earned_by": Asked(Msg("How it is earned"), TICK, EARNED_BY), **_OF_ANY_CLAUSE}
_BEST_MOVES = ("best_move_one", "best_move_two", "best_move_three")
_COLOURS = ("colours_named", "right_black", "wrong_black", "right_red", "wrong_red")
_BY_TABLES = ("auto", "long", "series", "none")


def _outline(given: Mapping[str, Any], used: Sequence[Mapping[str, Any]]) -> Text:
    def by_role(ending: str) -> Text:
        own = ((name, given.get(f"{role}_{ending}", "")) for role, name in ROLE_NAMES.items())
        return Joined(", ", given[ending], *(Joined(" ", *each) for each in own if each[1] != ""))

    penalties = sum(bool(terms.keys() & {"minus", "range", "choices"}) for terms in used)
    bonuses = sum("plus" in terms for terms in used)
    moves = [given[name] for name in _BEST_MOVES]
    named: dict[str, Text] = {
        "blacks": Msg("best move {amounts}", amounts=Joined(" / ", *moves)) if any(moves) else "",
        "colours": Msg("points for named colours"),
    }
    return Joined(
        " · ",
        Msg("Win {amounts}", amounts=by_role("win")),
        Msg("loss {amounts}", amounts=by_role("loss")),
        Msg("extras from {least} to {most}", least=given["extra_min"], most=given["extra_max"])
        if given["extra_max"]
        else "",
        Msg("an automatic {amount}", amount=given["auto_extra"]) if given["auto_extra"] else "",
        named.get(given["first_killed_names"], ""),
        Msg("compensation for the first killed") if given["compensation"] != "none" else "",
        Msg("{count} penalty", "{count} penalties", count=penalties) if penalties else "",
        Msg("{count} bonus", "{count} bonuses", count=bonuses) if bonuses else "",
    )


LAYOUT = Layout(
    sections={
        "win": Msg("Base points"),
        "extra_step": Msg("Extra points"),
        "first_killed_names": Msg("The first killed"),
        "compensation": Msg("Compensation"),
        "penalty_step": Msg("Penalties in general"),
        "tie_breaks": Msg("Ties and the final"),
        "speech_seconds": Msg("At the table, and awards"),
    },
    only_when={
        **dict.fromkeys(_BEST_MOVES, ("first_killed_names", ("blacks",))),
        **dict.fromkeys(_COLOURS, ("first_killed_names", ("colours",))),
        **dict.fromkeys(("best_move_cap", "approved_cap"), ("first_killed_names", ("blacks", "colours"))),
        **dict.fromkeys(("long_distance", "series_distance"), ("compensation", ("auto",))),
        "compensation_formula": ("compensation", (FORMULA,)),
        "distance": ("compensation", ("auto", FORMULA)),
        "long_rates": ("compensation", ("auto", "long")),
        "series_rates": ("compensation", ("auto", "series")),
        "final_rates": ("compensation", _BY_TABLES),
    },
    formulas={"compensation_formula": FORMULA_NAMES},
    clauses={
        "penalty": ClauseKind(Msg("Penalty"), "minus", "F", _OF_A_PENALTY),
        "bonus": ClauseKind(Msg("Bonus", context="a clause"), "plus", "G", _OF_A_BONUS),
    },
    splits={
        "result": Split(
            Msg("By the result"), {WON: Msg("won", context="a game"), LOST: Msg("lost", context="a game")}
        ),
        "role": Split(Msg("By the role"), ROLE_NAMES),
    },
    proposed={
        "removal": Msg("The penalty that the console proposes for a removal"),
        "critical_removal": Msg("The one for a removal in a critical round"),
        "forfeit": Msg("The one for giving the game to the other team"),
    },
    outline=_outline,
)
