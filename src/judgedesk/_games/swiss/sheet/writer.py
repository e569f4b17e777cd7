"""The canonical Swiss sheet."""

from judgedesk._core.i18n import Msg
from judgedesk._core.points import show
from judgedesk._games.swiss.apart import as_marks
from judgedesk._games.swiss.cut.stages import KEYS, key_of
from judgedesk._games.swiss.record import Match, Record, entries_of, wishes_of
from judgedesk._games.swiss.rules import Rules
from judgedesk._reports.report import Cell, Choices, Form

_ROUNDS_OFFERED = 15

_HINTS = {
    "round": Msg("1, 2, 3… or playoff. In a top cut: top32, top16, quarterfinal, semifinal, third or final."),
    "player_a": Msg("The name, spelled the same way in every round."),
    "player_b": Msg("The opponent. Empty for a bye. For a requested or earned bye, its points, as in bye=1."),
    "score_a": Msg("The casualties that player A inflicted, in resource points."),
    "score_b": Msg("The casualties that player B inflicted, in resource points."),
    "winner": Msg("Only where the totals do not show it: after a concession, or with equal totals."),
    "forfeit": Msg("The offender's name, or both."),
    "expelled": Msg("The name of a player expelled in this match."),
}


def match_cells(match: Match) -> dict[str, Cell]:
    def named(players: tuple[str, ...]) -> str:
        return "both" if len(players) > 1 else "".join(players)

    values = (key_of(match.round), *match[1:6], named(match.forfeit), named(match.expelled))
    cells: dict[str, Cell] = dict(zip(_HINTS, values, strict=True))
    return cells if match.stated is None else cells | {"player_b": f"bye={show(match.stated)}"}


def write(record: Record, rules: Rules) -> Form:
    pick = Choices(beside=("player_a", "player_b"), strict=False)
    choices = {
        "round": Choices([*range(1, _ROUNDS_OFFERED + 1), "playoff", *KEYS.values()], strict=False),
        **dict.fromkeys(("winner", "forfeit", "expelled"), pick),
    }
    rows = [list(match_cells(match).values()) for match in (*record, *wishes_of(record).byes)]
    return Form(
        Msg("Matches"),
        list(_HINTS),
        rows,
        rules.book,
        choices,
        _HINTS,
        frozenset(("round", "score_a", "score_b")),
        marks={**entries_of(record).marks(), **as_marks(wishes_of(record))},
        planned=wishes_of(record).rounds,
    )


def blank(rules: Rules) -> Form:
    return write((), rules)
