"""What a mafia rulebook may hold."""

from collections.abc import Callable
from decimal import Decimal
from pathlib import Path

from judgedesk._core import kinds
from judgedesk._core.i18n import LANGUAGES, Msg, Wording
from judgedesk._core.kinds import POINTS, SIGNED_POINTS, STEP, SWITCH, TEXT, Kind, list_of, one_of, whole
from judgedesk._core.rulebook import Default, RuleNames, Schema, Setting
from judgedesk._games.mafia.bonuses import EARNED_BY
from judgedesk._games.mafia.citations import Citations
from judgedesk._games.mafia.layout import LAYOUT
from judgedesk._games.mafia.record import LOST, ROLES, WON
from judgedesk._games.mafia.season_names import SEASON_NAMES

IMAFIA = Path(__file__).parent / "rulebooks" / "imafia-3.0.1.toml"

TIE_BREAK_NAMES = {
    "sigma": Msg("Σ (extras, best move and penalties)"),
    "wins": Msg("Wins"),
    "leader_wins": Msg("Wins as sheriff or don"),
    "killed_first": Msg("Times killed first"),
    "extra": Msg("Extra points"),
    "best_move": Msg("Best move"),
    "don_wins": Msg("Wins as don"),
    "sheriff_wins": Msg("Wins as sheriff"),
}
TIE_BREAKS = tuple(TIE_BREAK_NAMES)
_VALUE_NAMES = TIE_BREAK_NAMES | {
    "auto": Msg("Automatic"),
    "long": Msg("The long table"),
    "series": Msg("The series table"),
    "formula": Msg("By the formula, in every stage"),
    "none": Msg("No compensation"),
    "lost": Msg("After a loss"),
    "not_won": Msg("After a loss or a draw"),
    "always": Msg("Always"),
    "blacks": Msg("Three blacks: a best move"),
    "colours": Msg("Colours, red or black"),
    "nothing": Msg("Nothing"),
    "nobody": Msg("Nobody"),
    "head_judge": Msg("Head judge"),
    "senior": Msg("A Gold head judge, or the judging department"),
    "yes": Msg("Yes"),
    "no": Msg("No"),
}

_MOST_GAMES = 60
_SECONDS = whole(0, 3600)
_YES_NO = one_of("yes", "no")
_LIMIT = kinds.or_nothing(POINTS)


def _added(kind: Kind, meaning: Msg, value: object, clause: str = "table") -> Setting:
    """A setting that the first release lacked. Under `value`, its events score as they did."""
    return Setting(kind, meaning, Default(value, clause))


def _of_a_role(meaning: Msg) -> Setting:
    return _added(kinds.or_nothing(SIGNED_POINTS), meaning, "")


_SETTINGS = {
    "win": Setting(SIGNED_POINTS, Msg("Base points for a win")),
    "loss": Setting(SIGNED_POINTS, Msg("Base points for a loss")),
    "sheriff_win": _of_a_role(Msg("A sheriff's win, if it differs")),
    "mafia_win": _of_a_role(Msg("A mafia's win, if it differs")),
    "don_win": _of_a_role(Msg("A don's win, if it differs")),
    "sheriff_loss": _of_a_role(Msg("A sheriff's loss, if it differs")),
    "mafia_loss": _of_a_role(Msg("A mafia's loss, if it differs")),
    "don_loss": _of_a_role(Msg("A don's loss, if it differs")),
    "draw_at_table": Setting(SIGNED_POINTS, Msg("Base points in a draw, still at the table")),
    "draw_left": Setting(SIGNED_POINTS, Msg("Base points in a draw, after leaving the game")),
    "extra_step": Setting(STEP, Msg("The step of extra points")),
    "extra_max": Setting(POINTS, Msg("The largest extra")),
    "extra_min": _added(kinds.NEGATIVE_POINTS, Msg("The lowest extra: below 0, an extra may be a minus"), 0),
    "extra_approval_from": Setting(kinds.or_nothing(STEP), Msg("The smallest extra that needs approval")),
    "auto_extra": _added(POINTS, Msg("An automatic extra for everyone, which the judge may withhold"), 0),
    "extra_in_draw": _added(_YES_NO, Msg("Extras count in a draw"), "no"),
    "first_killed_names": _added(
        one_of("blacks", "colours", "nothing"), Msg("What the first killed names"), "blacks"
    ),
    "best_move_one": Setting(POINTS, Msg("A best move with one black")),
    "best_move_two": Setting(POINTS, Msg("A best move with two blacks")),
    "best_move_three": Setting(POINTS, Msg("A best move with three blacks")),
    "colours_named": _added(whole(1, 9), Msg("The most colours that the first killed names"), 3),
    "right_black": _added(SIGNED_POINTS, Msg("A colour: a black named black"), 0),
    "wrong_black": _added(SIGNED_POINTS, Msg("A colour: a red named black"), 0),
    "right_red": _added(SIGNED_POINTS, Msg("A colour: a red named red"), 0),
    "wrong_red": _added(SIGNED_POINTS, Msg("A colour: a black named red"), 0),
    "best_move_cap": Setting(_LIMIT, Msg("The most for best move and extra together")),
    "approved_cap": Setting(_LIMIT, Msg("The most for best move and extra, with approval")),
    "compensation": Setting(
        one_of("auto", "long", "series", "formula", "none"), Msg("Compensation in qualifying")
    ),
    "compensation_formula": _added(TEXT, Msg("The formula of compensation for a first kill"), "", "2"),
    "distance": Setting(
        whole(1, or_word="auto"),
        Msg("The distance: qualifying games planned per player"),
        offered=("auto", *map(str, range(1, _MOST_GAMES + 1))),
    ),
    "long_distance": Setting(whole(1), Msg("The shortest distance for the long table")),
    "long_rates": Setting(list_of(POINTS), Msg("The long table's rates for 1, 2, 3… first kills")),
    "series_distance": Setting(whole(1), Msg("The shortest distance for the series table")),
    "series_rates": Setting(list_of(POINTS), Msg("The series table's rates for 1, 2, 3… first kills")),
    "final_rates": Setting(list_of(POINTS), Msg("The final's rates for 1, 2, 3… first kills")),
    "penalty_step": Setting(STEP, Msg("The step of penalties")),
    "penalty_cap": Setting(_LIMIT, Msg("The most that a player loses in a game, apart from discipline")),
    "waiver_approval": _added(
        one_of("nobody", "head_judge", "senior"), Msg("Who approves waiving a penalty"), "senior"
    ),
    "section_4_6": Setting(
        one_of("lost", "not_won", "always"), Msg("When mistakes that cost the town the game count")
    ),
    "tie_breaks": Setting(
        list_of(one_of(*TIE_BREAKS), may_be_empty=True),
        Msg("What breaks a tie, in order"),
        in_order=TIE_BREAKS,
    ),
    "final_games": Setting(whole(1, _MOST_GAMES), Msg("The games of the final that the desk offers")),
    "carry_over": Setting(POINTS, Msg("What a finalist's qualifying points are multiplied by")),
    "final_weight": Setting(POINTS, Msg("What a final game's points are multiplied by")),
    "speech_seconds": Setting(_SECONDS, Msg("Seconds for a speech, a last word and the blacks' meeting")),
    "short_speech_seconds": Setting(_SECONDS, Msg("Seconds for a split's speech")),
    "best_move_seconds": Setting(_SECONDS, Msg("Seconds for the best move")),
    "free_seating_seconds": Setting(_SECONDS, Msg("Seconds of free seating; 0 for none")),
    "check_seconds": Setting(_SECONDS, Msg("Seconds for a check")),
    "withdraw_nomination": Setting(_YES_NO, Msg("A speaker may withdraw their nomination")),
    "lift_three_of_nine": Setting(_YES_NO, Msg("Three of nine may be lifted on day 1")),
    "first_killed_after_miss": Setting(
        _YES_NO, Msg("After a miss on night 1, the next victim is the first killed")
    ),
    "leave_on_day_0": _added(_YES_NO, Msg("Day 0's vote puts a player out"), "yes", "play"),
    "technical_fouls": Setting(whole(1, 10), Msg("The technical fouls that make a removal")),
    "award_places": Setting(whole(1, 100), Msg("Places in each award")),
}


def _size(value: object) -> Decimal:
    """A penalty's sign is optional, here as in a sheet."""
    size: Decimal = abs(SIGNED_POINTS.read(value))
    return size


def _set_amount(figure: Callable[[object], Decimal]) -> Kind:
    def read(value: object) -> Decimal | dict[str, Decimal]:
        if not isinstance(value, dict):
            return figure(value)
        if value.keys() != {WON, LOST} and not (value and value.keys() <= set(ROLES)):
            raise ValueError
        return {key: figure(amount) for key, amount in value.items()}

    return Kind(Msg("a number, or a table of numbers by won and lost, or by role"), read)


def _range(value: object) -> tuple[Decimal, Decimal]:
    least, most = sorted(list_of(_AMOUNT).read(value))
    return least, most


def _wording(value: object) -> Wording:
    texts = kinds.TABLE.read(value)
    if not texts or not texts.keys() <= set(LANGUAGES):
        raise ValueError
    return Wording({lang: TEXT.read(text) for lang, text in texts.items()})


_AMOUNT = Kind(POINTS.expected, _size)
_AMOUNT_TERMS = ("minus", "range", "choices", "default")

SCHEMA = Schema(
    _SETTINGS,
    {
        "who": list_of(one_of("anyone", "red", "black", *ROLES)),
        "first_killed": SWITCH,
        "minus": _set_amount(_size),
        "grows": one_of("no", "game", "event"),
        "plus": _set_amount(POINTS.read),
        "earned_by": one_of(*EARNED_BY),
        "range": Kind(Msg("two numbers, as in [0.1, 0.4]"), _range),
        "choices": list_of(_AMOUNT),
        "default": _AMOUNT,
        "only_if": one_of("lost", "won", "not_won", "always", "section_4_6"),
        "approval": one_of("none", "head_judge", "senior"),
        "optional": SWITCH,
        "discipline": SWITCH,
        "away": SWITCH,
        "withdrawn": SWITCH,
        "ends_game": SWITCH,
        "twice_is": TEXT,
        "overlaps": TEXT,
        "exempts": list_of(TEXT, may_be_empty=True),
        "exempts_after": list_of(TEXT, may_be_empty=True),
        "exempts_after_role": one_of(*ROLES),
        "exempts_winners": SWITCH,
        "exemption": Kind(Msg("a table of texts under en, uk or es"), _wording),
    },
    rivals=_AMOUNT_TERMS,
    unsigned=_AMOUNT_TERMS,
    never_below=(
        ("win", "loss"),
        ("win", 0),
        ("best_move_two", "best_move_one"),
        ("best_move_three", "best_move_two"),
    ),
    value_names=_VALUE_NAMES,
    rules=RuleNames(Citations._fields, Citations._field_defaults, upgrade=IMAFIA),
    usual=IMAFIA.stem,
    season=SEASON_NAMES,
    layout=LAYOUT,
)
