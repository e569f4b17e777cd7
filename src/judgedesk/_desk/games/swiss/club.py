"""The Swiss's parts of a club's pages."""

from judgedesk._desk.clubs.game_parts import ClubParts

CLUB = ClubParts(answered_by_rulebook=["close_loss"], career="swiss/career.html")
