"""What the demo's first page suggests. Each stop opens a page through the right person's eyes."""

from typing import NamedTuple

from judgedesk._core.i18n import Msg, language
from judgedesk._desk.demo import contents, mafia
from judgedesk._desk.web.routes import url


class Stop(NamedTuple):
    label: Msg
    icon: str
    eyes: str
    stem: str
    route: str = ""
    """With none, that person's own first page."""
    at: tuple[int, ...] = ()

    def slug(self) -> str:
        return contents.slug_in(language(), self.stem)

    def address(self) -> str:
        return self.route and url(self.route, self.slug(), *self.at)


STOPS = {
    "desk": Stop(Msg("Run a mafia tournament"), "clipboard-list", "organiser", "mafia"),
    "console": Stop(
        Msg("Judge a game on the console"), "timer", "judge", "mafia", "table_console", mafia.NEXT_GAME
    ),
    "approval": Stop(Msg("Approve an extra as the head judge"), "gavel", "head_judge", "mafia"),
    "standings": Stop(Msg("Follow the standings"), "chart-no-axes-column", "spectator", "mafia"),
    "report": Stop(Msg("Confirm your score in a Swiss round"), "user-round", "player", "swiss"),
    "bracket": Stop(Msg("See a top cut's bracket"), "network", "spectator", "top-cut"),
    "prizes": Stop(Msg("Hold a prize ceremony"), "trophy", "organiser", "prizes", "ceremony"),
    "club": Stop(Msg("See a club's season and records"), "users", "spectator", "club", "club"),
}
