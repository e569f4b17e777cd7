"""The words for a mafia event's own facts."""

from judgedesk._core.i18n import Msg
from judgedesk._events.words import SAVE, Words
from judgedesk._games.mafia.record import RESULT_NAMES, ROLE_NAMES

WORDS = Words(
    labels={
        **dict.fromkeys(("charges", "penalties"), Msg("Penalty")),
        **dict.fromkeys(("approval", "extra_approval"), Msg("Approval")),
        **dict.fromkeys(("best_move", "best_move_hits"), Msg("Best move")),
        "amount": Msg("Amount"),
        "apart": Msg("Kept apart"),
        "bonuses": Msg("Bonuses"),
        "clause": Msg("Clause"),
        "comment": Msg("Comment"),
        "confirmed": Msg("Confirmed"),
        "cut": Msg("The cut"),
        "declined": Msg("Declined"),
        "discipline": Msg("Unattributed discipline"),
        "disqualified": Msg("Disqualified"),
        "drawn_among": Msg("Tied for the last place"),
        "even_tables": Msg("Tables"),
        "evening": Msg("The next game"),
        "extra": Msg("Extra"),
        "finalists": Msg("Went through"),
        "first_killed": Msg("Killed first"),
        "granted": Msg("Approved"),
        "host": Msg("Host"),
        "left": Msg("Had left"),
        "lift_cap": Msg("Ask to lift the cap on best move and extra"),
        "minus": Msg("Unattributed penalty"),
        "named_red": Msg("Named red"),
        "protocol": "",
        "result": Msg("Result"),
        "seats": Msg("Seat"),
        "semi_cut": Msg("The semifinals"),
        "voided": Msg("Voided"),
        "waived": Msg("waived"),
        "withheld": Msg("No automatic extra"),
    },
    values={"role": ROLE_NAMES, "result": RESULT_NAMES},
    entrants=("finalists", "declined", "drawn_among", "apart", "host"),
    by_entrant=("disqualified",),
    unshown=("only_final", "answers"),
    zero_counts=("granted",),
    buttons={
        **dict.fromkeys(("keep_apart", "assign_judge", "swap_seat", "decide"), SAVE),
        "give_ruling": Msg("Give the penalty"),
        "decline_final": Msg("Call up the next in line"),
    },
)
