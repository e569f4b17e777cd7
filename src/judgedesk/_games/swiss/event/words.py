"""The words for a Swiss event's own facts."""

from judgedesk._core.i18n import Msg
from judgedesk._events.words import SAVE, Words
from judgedesk._games.swiss.cut.stages import NAMES
from judgedesk._games.swiss.decks.words import FACTION_NAMES
from judgedesk._games.swiss.event.event import FOR_THIRD, MODES
from judgedesk._games.swiss.event.matches import INCIDENTS, SANCTIONS
from judgedesk._games.swiss.record import THIRD

_SIDES = {"0": "A", "1": "B"}

WORDS = Words(
    labels={
        **dict.fromkeys(("totals", "score_a", "score_b"), Msg("Casualties")),
        **dict.fromkeys(("decks", "cards"), Msg("Deck list")),
        "apart": Msg("Kept apart"),
        "apart.rounds": Msg("Up to round"),
        "byes": Msg("Bye"),
        "card_list": Msg("Card list"),
        "checked_by": Msg("By"),
        "claims": Msg("Claim"),
        "declined": Msg("Declined the top cut"),
        "faction": Msg("Faction"),
        "fixed_tables": Msg("Table"),
        "incident": Msg("What happened"),
        "minutes": Msg("Minutes"),
        "mode": Msg("Mode"),
        "override": Msg("Reason"),
        "plan": Msg("Rounds, mode and clock"),
        "sanction": Msg("Decision"),
        "score": "",
        "side": Msg("Player"),
        "typed": "",
        "winner": Msg("Winner"),
        "plan.rounds": Msg("Rounds"),
    },
    values={
        "mode": MODES,
        "faction": FACTION_NAMES,
        "incident": INCIDENTS,
        "sanction": SANCTIONS,
        "side": _SIDES,
        "winner": _SIDES,
        "round": {str(number): name for number, name in NAMES.items()},
        "label": {FOR_THIRD: NAMES[THIRD]},
    },
    joiners={"totals": "–"},
    entrants=("declined",),
    by_entrant=("decks", "fixed_tables"),
    unshown=("paired_on", "yielded", "card_list"),
    zero_counts=("side", "winner", "score_a", "score_b"),
    buttons={
        **dict.fromkeys(
            ("save_deck", "load_cards", "set_plan", "fix_table", "pair_apart", "decline_cut"), SAVE
        ),
        "enter_result": Msg("Save the result"),
    },
)
