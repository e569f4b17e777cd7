from judgedesk._games.spec import GameSpec, facet
from tests.third_game.rules.game import Wrestling


class WrestlingSpec(Wrestling, GameSpec):
    title = "Arm wrestling"
    events = facet("tests.third_game.rules.event:EVENTS")
    pages = "tests.third_game.pages"


SPEC = WrestlingSpec()
