"""How a season is made up. Its table is never stored."""

import secrets

from django.db import models
from django.dispatch import receiver

from judgedesk._clubs.season import Method
from judgedesk._desk.clubs.models import Club, event_hidden
from judgedesk._desk.models import StoredEvent, Undeleted

COUNTED, LEFT_OUT, FINAL = "counted", "left_out", "final"
EVENINGS, TOURNAMENTS = "evenings", "tournaments"


class Season(models.Model):
    club = models.ForeignKey(Club, on_delete=models.CASCADE, related_name="seasons")
    uid = models.CharField(max_length=64, default=secrets.token_hex)
    number = models.PositiveIntegerField()
    name = models.CharField(max_length=100)
    is_series = models.BooleanField(default=False)
    """A series has the events that were chosen for it. A season has those between its days."""
    first_day = models.DateField(null=True)
    last_day = models.DateField(null=True)
    only = models.CharField(max_length=12, default="")
    """evenings or tournaments; empty for both."""
    average = models.BooleanField(default=False)
    best = models.PositiveIntegerField(null=True)
    min_games = models.PositiveIntegerField(default=0)
    cut = models.PositiveIntegerField(null=True)
    rulebook = models.TextField(default="")
    """Its own, as JSON of the pinned files; see `rules`. Its [season] wins over the fields above."""
    rescores = models.BooleanField(default=True)
    """Whether that rulebook also gives each game's points. If not, they are those of the event's own."""
    last_edit = models.PositiveIntegerField(default=0)
    """Counts its edits, so that a restore can tell a tick that was taken away from one that is new."""
    deleted = models.DateField(null=True, default=None)
    """The row stays, so that its number is not given again and its old link opens no other table."""

    objects = Undeleted["Season"]()
    with_deleted = models.Manager["Season"]()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["club", "number"], name="one_season_per_number"),
            models.UniqueConstraint(fields=["club", "uid"], name="one_season_per_uid"),
        ]

    @property
    def method(self) -> Method:
        return Method(self.average, self.best, self.min_games, self.cut)


class Part(models.Model):
    """What an event is to a season: counted, left_out, or its final."""

    season = models.ForeignKey(Season, on_delete=models.CASCADE, related_name="parts")
    event = models.ForeignKey(StoredEvent, on_delete=models.CASCADE, related_name="season_parts")
    role = models.CharField(max_length=10)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["season", "event"], name="one_part_per_event")]


class StoredSummary(models.Model):
    """Derived from an event, and kept only to spare scoring it after a restart; see `summaries`."""

    travels = False

    event = models.ForeignKey(StoredEvent, on_delete=models.CASCADE, related_name="+")
    under = models.CharField(max_length=32)
    """The key of a season's rulebook, or empty for the event's own."""
    stamp = models.CharField(max_length=80)
    summary = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["event", "under"], name="one_summary_per_rulebook")]


def last_number(club: Club) -> int:
    return int(Season.with_deleted.filter(club=club).aggregate(last=models.Max("number"))["last"] or 0)


def detach_finals(parts: models.QuerySet[Part]) -> None:
    """A series forgets its final. A season would then count it by its date, and so marks it as left out."""
    finals = parts.filter(role=FINAL)
    Season.with_deleted.filter(parts__in=finals).update(last_edit=models.F("last_edit") + 1)
    finals.filter(season__is_series=True).delete()
    finals.update(role=LEFT_OUT)


@receiver(event_hidden)
def _detach_deleted_final(stored: StoredEvent, **_signal: object) -> None:
    """So that another final can be seeded."""
    detach_finals(stored.season_parts.all())
