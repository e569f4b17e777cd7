"""Where each part of mafia is."""

from judgedesk._core.i18n import Msg
from judgedesk._games.mafia.game import Mafia
from judgedesk._games.spec import GameSpec, facet


class MafiaSpec(Mafia, GameSpec):
    title = Msg("Sport mafia")
    events = facet("judgedesk._games.mafia.event.spec:EVENTS")
    careers = facet("judgedesk._games.mafia.careers:CAREERS")
    archive = facet("judgedesk._games.mafia.archive.facet:ARCHIVE")
    pages = "judgedesk._desk.games.mafia"


SPEC = MafiaSpec()
