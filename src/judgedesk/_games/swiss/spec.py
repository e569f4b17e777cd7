"""Where each part of the Swiss is."""

from judgedesk._core.i18n import Msg
from judgedesk._games.spec import GameSpec, facet
from judgedesk._games.swiss.game import Swiss


class SwissSpec(Swiss, GameSpec):
    title = Msg("Compensated Swiss")
    events = facet("judgedesk._games.swiss.event.spec:EVENTS")
    careers = facet("judgedesk._games.swiss.careers:CAREERS")
    archive = facet("judgedesk._games.swiss.archive.facet:ARCHIVE")
    pages = "judgedesk._desk.games.swiss"


SPEC = SwissSpec()
