"""What a season's formulas may ask of a mafia player."""

from judgedesk._core.i18n import Joined, Msg, Text
from judgedesk._core.season_names import SeasonNames
from judgedesk._games.mafia.record import ROLE_NAMES

AWARD_NAMES = {
    "mvp": Msg("MVP"),
    "citizen": Msg("Best citizen"),
    "sheriff": Msg("Best sheriff"),
    "mafia": Msg("Best mafia"),
    "don": Msg("Best don"),
    "red": Msg("Best red"),
    "black": Msg("Best black"),
    "killed_first": Msg("Most killed first"),
}
_SIGMA = Msg("Σ (extras, best move and penalties)")
_SUMS: dict[str, Text] = {
    "losses": Msg("Games lost"),
    "draws": Msg("Games drawn"),
    "base": Msg("Base points"),
    "extra": Msg("Extra points"),
    "best_move": Msg("Best move"),
    "compensation": Msg("Compensation"),
    "penalty": Joined(" ", Msg("Penalties"), "(−)"),
    "discipline": Msg("Penalties for discipline, as a negative number"),
    "sigma": _SIGMA,
    "killed_first": Msg("Times killed first"),
    "killed_first_lost": Msg("Killed first and lost"),
    "killed_first_won": Msg("Killed first and won"),
    "killed_first_lost_hit": Msg("Killed first, named a black and lost"),
    "killed_first_won_hit": Msg("Killed first, named a black and won"),
    "best_move_hits": Msg("Blacks named in best moves"),
}
_AS = {**ROLE_NAMES, "red": Msg("a red player"), "black": Msg("a black player")}
_BY_ROLE = {
    "games": Msg("Games"),
    "wins": Msg("Wins"),
    "total": Msg("Points"),
    "extra": Msg("Extra points"),
    "sigma": _SIGMA,
}

SEASON_NAMES = SeasonNames(
    _SUMS
    | {
        f"{role}_{key}": Joined(": ", said, who)
        for role, who in _AS.items()
        for key, said in _BY_ROLE.items()
    },
    AWARD_NAMES,
)
