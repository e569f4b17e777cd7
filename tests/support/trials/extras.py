"""What a release's kept data holds beside `furnished`: the options that most events leave off."""

import random
from decimal import Decimal

from judgedesk._desk.clubs import reading
from judgedesk._desk.seasons import rules
from judgedesk._desk.seasons.models import Season
from judgedesk._desk.storage import access, creating
from judgedesk._events.running import ChangeSettings, RevealPrize, StartCeremony
from judgedesk._games.swiss.event.apart import PairApart
from judgedesk._games.swiss.event.byes import GiveBye
from judgedesk._games.swiss.event.cut import DeclineCut, DrawCut
from judgedesk._games.swiss.event.matches import EnterResult
from judgedesk._games.swiss.event.spec import NewSwiss
from tests.support.events.table import Swiss
from tests.support.trials.furnished import NAMES, begun

_OPTIONS = {
    "top_cut": "4",
    "third_place": "yes",
    "tie_breaks": "opponents_average, victory_points",
    "clubs_apart": "1",
    "spread_pair_downs": "yes",
}
_HOUSE_RULES = """extends = "club-rating"
[season]
min_games = 1
weights = { cup = 2 }
teams = { Owls = ["Owl", "Comet"], Foxes = ["Maple", "Pixel"] }
outside = [{ name = "Far cup", size = 40, places = { Owl = 3 } }]
worth = "weight * (size + 1 - place)"
rating = "worth + wins / games"
"""


def add_extras(made):
    masters = _masters()
    staff = masters.staff("Wren", "organiser").staff
    stored = creating.create(masters.event, masters.log, made.owner, slug="masters")
    made.tokens["masters"] = access.tokens(stored, "staff", [staff])[staff]
    season = Season.objects.create(club=reading.find(made.club), number=3, name="House rules")
    rules.give(season, _HOUSE_RULES)
    season.save()


def _masters():
    swiss, chance = begun(Swiss, NewSwiss, "Masters", str, NAMES), random.Random(2)
    swiss.do(ChangeSettings(_OPTIONS))
    swiss.do(PairApart((1, 3)))
    swiss.do(GiveBye(4, 1, Decimal(1)))
    for _ in range(4):
        number = swiss.start_round()
        for table in swiss.event.rounds[number].tables:
            if len(table.players) == 2:
                swiss.do(EnterResult(number, table.number, *chance.sample(range(10, 60), 2)))
    swiss.do(DeclineCut(swiss.view.ids[swiss.view.scored().rows[1].name]))
    for _ in range(2):
        swiss.do(DrawCut())
        swiss.play_on()
    for command in (StartCeremony(3), RevealPrize(0), RevealPrize(1)):
        swiss.do(command)
    return swiss
