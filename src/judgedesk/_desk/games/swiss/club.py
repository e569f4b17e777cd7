"""The Swiss's parts of a club's pages."""

from judgedesk._core.i18n import Msg
from judgedesk._desk.clubs.game_parts import ClubParts

CLUB = ClubParts(
    pitch=Msg(
        "Krynea Battlefield, one against one. The desk pairs each round, "
        "players report their scores from their phones, and the standings follow."
    ),
    icon="swords",
    answered_by_rulebook=["close_loss"],
    career="swiss/career.html",
)
