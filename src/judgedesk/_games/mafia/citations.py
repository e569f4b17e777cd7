"""The rules that the code knows by name. A rulebook's table [rules] says which clause each stands under."""

from typing import NamedTuple


class Citations(NamedTuple):
    """A name that is added later needs a default, since stored events keep the rulebook that they pinned."""

    base: str
    winner_extra: str
    loser_extra: str
    extra_approval: str
    smallest_best_move: str
    largest_best_move: str
    best_move_cap: str
    draw_base: str
    no_extra_in_draw: str
    short_distance: str
    unpaid_first_kill: str
    listed_penalties: str
    penalty_step: str
    penalties_stack: str
    penalty_cap: str
    waiver: str

    # A rulebook may lack any of these penalties. It is then never proposed or cited.
    fixed_example: str = ""
    chosen_example: str = ""
    three_v_three: str = ""
    three_v_three_past_balance: str = ""
    three_v_three_past_will: str = ""
    sheriff_removed_early: str = ""
    sheriff_slept: str = ""
    sheriff_slept_twice: str = ""
    don_slept: str = ""
    signalled_miss: str = ""
    prearranged_miss: str = ""
    decisive_miss: str = ""
    unclear_signals: str = ""
    no_signals_left: str = ""
    miss_without_signals: str = ""
    deliberate_miss: str = ""
    removal: str = ""
    critical_removal: str = ""
    best_move_removal: str = ""
    forfeit: str = ""
    ruling: str = ""
    needs_recommendation: str = ""
    needs_referral: str = ""

    clean_win: str = ""
    """A bonus for reds who win with none of them voted out."""

    def best_move(self) -> str:
        return "–".join(dict.fromkeys((self.smallest_best_move, self.largest_best_move)))

    def extras(self) -> str:
        return ", ".join(dict.fromkeys((self.winner_extra, self.loser_extra)))
