"""A Swiss rulebook: what it may hold, and the shape that scoring needs."""

from decimal import Decimal
from typing import NamedTuple

from judgedesk._core.i18n import Msg, Text
from judgedesk._core.kinds import POINTS, SIGNED_POINTS, Kind, list_of, one_of, spell_value, whole
from judgedesk._core.rulebook import Default, Rulebook, RuleNames, Schema, Setting
from judgedesk._core.rulebook_layout import Layout
from judgedesk._core.season_names import SeasonNames
from judgedesk._games.swiss.citations import Citations
from judgedesk._games.swiss.record import MOST_ROUNDS

TIE_BREAKS: dict[str, Text] = {
    "victory_points": Msg("Victory points"),
    "opponents_points": Msg("Opponents' points"),
    "opponents_average": Msg("Opponents' average"),
    "head_to_head": Msg("Head to head"),
    "wins": Msg("Wins"),
    "scored": Msg("Casualties inflicted"),
}
_SOURCE_TIE_BREAKS = ("victory_points",)
_CUT_WORDS = one_of("none", "2", "4", "8", "16", "32")


def _cut_size(value: object) -> object:
    """TOML gives a size as a number, and a form as text."""
    typed = spell_value(value)
    return _CUT_WORDS.read("none" if typed == "0" else typed)


def _yes_or_no(value: object) -> object:
    """TOML and scripts also say true and false."""
    typed = spell_value(value).strip().lower()
    return _YES_NO.read({"true": "yes", "false": "no"}.get(typed, typed))


_YES_NO = one_of("yes", "no")
_SWITCH = _YES_NO._replace(read=_yes_or_no)

SCHEMA = Schema(
    {
        "tie_breaks": Setting(
            list_of(one_of(*TIE_BREAKS), may_be_empty=True),
            Msg("What breaks a tie, in order"),
            Default(_SOURCE_TIE_BREAKS, "standings"),
            in_order=tuple(TIE_BREAKS),
        ),
        "top_cut": Setting(
            Kind(_CUT_WORDS.expected, _cut_size, _CUT_WORDS.words),
            Msg("The top cut: how many play a knockout"),
            Default("none", "standings"),
        ),
        "third_place": Setting(_SWITCH, Msg("The top cut has a match for third"), Default("no", "standings")),
        "min_rounds": Setting(whole(1, 1000), Msg("The fewest rounds advised")),
        "min_players": Setting(whole(), Msg("The fewest players advised")),
        "round_minutes": Setting(whole(1), Msg("The longest round advised, in minutes")),
        "win": Setting(POINTS, Msg("Points for a win")),
        "close_loss": Setting(POINTS, Msg("Points for a close loss")),
        "close_loss_margin": Setting(whole(), Msg("The widest margin of a close loss")),
        "example_margin": Setting(
            whole(), Msg("The margin in the source's example; only explanations use it")
        ),
        "loss": Setting(SIGNED_POINTS, Msg("Points for any other loss")),
        "draw": Setting(POINTS, Msg("Points for a draw")),
        "bye": Setting(POINTS, Msg("Points for a bye")),
        "bye_victory_points": Setting(whole(), Msg("Victory points for a bye")),
        "forfeit_win": Setting(POINTS, Msg("Points when the opponent forfeits")),
        "forfeit_victory_points": Setting(whole(), Msg("Victory points when the opponent forfeits")),
        "forfeit_loss": Setting(SIGNED_POINTS, Msg("Points for the player who forfeits")),
        "no_show_minutes": Setting(
            whole(0, 1440), Msg("Minutes that the desk waits before a no-show's forfeit")
        ),
        "clubs_apart": Setting(
            whole(0, MOST_ROUNDS, or_word="all"),
            Msg("Keep clubmates apart for so many rounds (“all” for every round)"),
            Default(0, "pairing"),
        ),
        "spread_pair_downs": Setting(
            _SWITCH, Msg("Pair down those who have been paired down least"), Default("no", "pairing")
        ),
        "bye_requests": Setting(_SWITCH, Msg("Players may ask for a bye"), Default("no", "bye")),
        "deck_actions": Setting(whole(0, 1000), Msg("Actions in a deck"), Default(30, "mode")),
        "deck_troops": Setting(whole(0, 1000), Msg("Troops in a deck"), Default(25, "mode")),
        "deck_abilities": Setting(whole(0, 1000), Msg("Abilities in a deck"), Default(2, "mode")),
        "deck_troop_points": Setting(
            whole(), Msg("The least that a deck's troops are worth, in resource points"), Default(60, "mode")
        ),
    },
    terms={},
    season=SeasonNames(
        {
            "draws": Msg("Games drawn"),
            "losses": Msg("Games lost"),
            "byes": Msg("Byes"),
            "victory_points": Msg("Victory points"),
        }
    ),
    never_below=(("win", "draw"), ("win", "close_loss"), ("win", "loss"), ("forfeit_win", "forfeit_loss")),
    value_names=TIE_BREAKS | {"none": Msg("No top cut"), "yes": Msg("Yes"), "no": Msg("No")},
    layout=Layout(
        sections={
            "tie_breaks": Msg("Ties and the top cut"),
            "min_rounds": Msg("Rounds"),
            "win": Msg("Points"),
            "clubs_apart": Msg("Pairing"),
            "deck_actions": Msg("Decks"),
        },
        only_when={"third_place": ("top_cut", ("4", "8", "16", "32"))},
    ),
    rules=RuleNames(Citations._fields, Citations._fields),
)


class Rules(NamedTuple):
    book: Rulebook
    cites: Citations
    min_rounds: int
    min_players: int
    round_minutes: int
    win: Decimal
    close_loss: Decimal
    close_loss_margin: int
    example_margin: int
    loss: Decimal
    draw: Decimal
    bye: Decimal
    bye_victory_points: int
    forfeit_win: Decimal
    forfeit_victory_points: int
    forfeit_loss: Decimal
    no_show_minutes: int
    tie_breaks: tuple[str, ...]
    top_cut: int
    """0 for none."""
    third_place: bool
    clubs_apart: int | str
    """A number of rounds, or “all”."""
    spread_pair_downs: bool
    bye_requests: bool
    deck_actions: int
    deck_troops: int
    deck_abilities: int
    deck_troop_points: int

    def has_own_tie_breaks(self) -> bool:
        return self.tie_breaks != _SOURCE_TIE_BREAKS

    def rounds_for(self, players: int) -> int:
        return max(self.min_rounds, rounds_needed(players))


def rules_of(book: Rulebook) -> Rules:
    settings = dict(book.settings)
    settings["tie_breaks"] = tuple(dict.fromkeys(settings["tie_breaks"]))
    settings["top_cut"] = 0 if settings["top_cut"] == "none" else int(settings["top_cut"])
    settings |= {key: settings[key] == "yes" for key in ("third_place", "spread_pair_downs", "bye_requests")}
    return Rules(book, Citations(**book.citations), **settings)


def rounds_needed(players: int) -> int:
    """The smallest r with players ≤ 2^r."""
    return max(players - 1, 0).bit_length()
