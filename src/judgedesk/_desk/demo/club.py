"""The demo's club: two seasons that have champions, one under way, and an evening tonight."""

import datetime
import random

from django.contrib.auth.models import User

from judgedesk._desk.clubs import club_events
from judgedesk._desk.clubs.linking import changing
from judgedesk._desk.clubs.models import Club
from judgedesk._desk.demo import mafia
from judgedesk._desk.demo.names import Names
from judgedesk._desk.demo.playing import Playing
from judgedesk._desk.seasons import rules
from judgedesk._desk.seasons.models import Season
from judgedesk._events.history import night_of, now

_RULEBOOK = """extends = "imafia-club"

[season.awards.mvp]
formula = "sigma / games"

[season.awards.sheriff]
formula = "sheriff_sigma / sheriff_games"
min_games = 2

[season.awards.don]
formula = "don_sigma / don_games"
min_games = 2
"""
_SEASONS = ((10, 8), (7, 5), (4, -4))
"""How many weeks ago each had its first evening, and its last."""
WEEKS = range(_SEASONS[0][0], -1, -1)


def evening_slug(weeks_ago: int) -> str:
    return f"evening-{WEEKS.start + 1 - weeks_ago}" if weeks_ago else "evening"


def found(names: Names, owner: User, suffix: str, chance: random.Random) -> tuple[Club, Playing]:
    """With tonight's evening."""
    details = {"venue": names.hall, "about": names.about, "rulebook": _RULEBOOK}
    club = club_events.create_club(names.club, "mafia", owner, slug=f"club{suffix}", **details)
    for weeks_ago in WEEKS:
        desk = mafia.evening(club, names, weeks_ago, chance)
        club_events.create_event(club, desk.event, desk.history, slug=evening_slug(weeks_ago) + suffix)
    today = night_of(now())
    for number, (name, weeks) in enumerate(zip(names.seasons, _SEASONS, strict=True), start=1):
        first, last = (today - datetime.timedelta(weeks=each) for each in weeks)
        season = Season(club=club, number=number, name=name, first_day=first, last_day=last, cut=10)
        rules.give(season, _RULEBOOK)
        with changing(club):
            season.save()
    return club, desk
