"""A club's own facts. Its games stay in its events' documents."""

import secrets
from collections.abc import Collection

from django.contrib.auth.models import User
from django.db import models
from django.dispatch import Signal

from judgedesk._desk.models import StoredEvent, StoredImage, Undeleted
from judgedesk._desk.web.routes import url
from judgedesk._games.registry import GAMES
from judgedesk._games.spec import GameSpec

event_hidden = Signal()
"""Sent with `stored`, in the transaction that deletes that event by itself."""


class Club(models.Model):
    uid = models.CharField(max_length=64, unique=True, default=secrets.token_hex)
    slug = models.SlugField(max_length=60, unique=True)
    owner = models.ForeignKey(User, null=True, on_delete=models.PROTECT)
    """None for a club made from the command line, which the desk's owner runs."""
    game = models.CharField(max_length=20)
    name = models.CharField(max_length=100)
    venue = models.CharField(max_length=300, default="")
    about = models.TextField(default="")
    public = models.BooleanField(default=True)
    accent = models.CharField(max_length=6, default="")
    rulebook = models.TextField(default="")
    """TOML that extends a built-in rulebook, or empty for that one as it is. New events copy it."""
    revision = models.CharField(max_length=32)
    """Renewed at random by any change to the club, its players or its events."""
    identity_revision = models.CharField(max_length=32, default="")
    """Renewed by a merge, a split or an event's leaving, which change no event's own revision."""
    last_change = models.PositiveIntegerField(default=0)
    last_number = models.PositiveIntegerField(default=0)
    deleted = models.DateField(null=True, default=None)

    objects = Undeleted["Club"]()
    with_deleted = models.Manager["Club"]()

    @property
    def spec(self) -> GameSpec:
        return GAMES[self.game]

    @property
    def url(self) -> str:
        return url("club", self.slug)


class Player(models.Model):
    club = models.ForeignKey(Club, on_delete=models.CASCADE, related_name="players")
    uid = models.CharField(max_length=64, default=secrets.token_hex)
    number = models.PositiveIntegerField()
    """The id in addresses. It is never used twice in a club, so a restore may give a newcomer another."""
    name = models.CharField(max_length=100)
    merged_into = models.PositiveIntegerField(null=True)
    """Another player's number. A merge changes nothing else, so that a split can restore both."""
    listed = models.BooleanField(default=False)
    """Typed in by the club, and so kept without any event."""

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["club", "number"], name="one_player_per_number"),
            models.UniqueConstraint(fields=["club", "uid"], name="one_player_per_uid"),
        ]


class Spelling(models.Model):
    """A player's name, or one of their aliases."""

    club = models.ForeignKey(Club, on_delete=models.CASCADE, related_name="spellings")
    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="spellings")
    name = models.CharField(max_length=100)
    key = models.TextField()

    class Meta:
        indexes = [models.Index(fields=["club", "key"], name="spelling_by_key")]
        constraints = [models.UniqueConstraint(fields=["club", "name"], name="one_player_per_spelling")]


class ClubImage(StoredImage):
    """A removed one leaves its row with no digest, so that an older backup cannot bring it back unasked."""

    club = models.ForeignKey(Club, on_delete=models.CASCADE, related_name="images")
    player = models.OneToOneField(Player, null=True, on_delete=models.CASCADE, related_name="photo")
    """None for the logo."""
    changed = models.PositiveIntegerField(default=0)
    """The club's `last_change` when it was set."""

    @staticmethod
    def needed_by(events: Collection[int]) -> models.Q:
        """An event is backed up after every round, so it takes only its own players' photos along."""
        return models.Q(player=None) | models.Q(player__appearances__event__in=events)


class Host(models.Model):
    """Runs the club's evenings, and comes in by a link, whose token is stored only as a hash."""

    club = models.ForeignKey(Club, on_delete=models.CASCADE, related_name="hosts")
    name = models.CharField(max_length=100)
    is_organiser = models.BooleanField(default=False)
    nonce = models.CharField(max_length=32)
    token_hash = models.CharField(max_length=64, unique=True)
    revoked = models.BooleanField(default=False)
    """The row is kept, so that an older backup cannot bring its link back."""


class ClubEvent(models.Model):
    club = models.ForeignKey(Club, on_delete=models.CASCADE, related_name="events")
    event = models.OneToOneField(StoredEvent, on_delete=models.CASCADE, related_name="in_club")
    is_evening = models.BooleanField(default=False)
    """The event's kind, copied here so that a list of events need not read their documents."""
    imported = models.TextField(default="")
    """The fingerprints of the games as they were imported, so that a corrected one is still known."""
    changed = models.PositiveIntegerField(default=0)
    """The club's `last_change` when the event last changed."""
    went_with_club = models.BooleanField(default=False)
    """It was deleted along with its club, and comes back with it."""

    class Meta:
        indexes = [models.Index(fields=["club", "changed"], name="event_by_change")]


class Appearance(models.Model):
    """Which player an entrant is. A guest has none."""

    event = models.ForeignKey(StoredEvent, on_delete=models.CASCADE, related_name="appearances")
    entrant = models.PositiveIntegerField()
    name = models.TextField()
    """As the event spelled it then. An entrant who is renamed is looked up again."""
    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="appearances")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["event", "entrant"], name="one_player_per_entrant")]
