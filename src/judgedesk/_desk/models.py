"""What the database holds."""

import secrets
from typing import TypeVar

from django.contrib.auth.models import User
from django.db import models

LOGO = 0
"""No entrant has this id."""

_Row = TypeVar("_Row", bound=models.Model)


class Undeleted(models.Manager[_Row]):
    def get_queryset(self) -> models.QuerySet[_Row]:
        return super().get_queryset().filter(deleted=None)


class StoredEvent(models.Model):
    uid = models.CharField(max_length=80, unique=True, default=secrets.token_hex)
    """What it is known by on every desk. Its address and its row's id are only labels."""
    slug = models.SlugField(max_length=60, unique=True)
    owner = models.ForeignKey(User, null=True, on_delete=models.PROTECT)
    """None for an event imported from the command line, which the desk's owner runs."""
    # Random, since a restored backup would use a counter's values again.
    revision = models.CharField(max_length=32)
    creation_key = models.CharField(max_length=64, unique=True)
    # Copied from the document, for lists.
    game = models.CharField(max_length=20)
    name = models.CharField(max_length=100)
    date = models.DateField(null=True)
    public = models.BooleanField()
    overlay_nonce = models.CharField(max_length=32, default="")
    """Overlays' links are made from it, so a new one ends them all."""
    deleted = models.DateField(null=True, default=None)
    last_backup = models.PositiveIntegerField(default=0)
    """Counts its automatic backups. Unlike a clock or the history's length, it never goes back."""
    is_copy = models.BooleanField(default=False)
    """A mirror's. Everyone is a spectator of it, and only its laptop's pushes change it."""
    accent = models.CharField(max_length=6, default="")

    objects = Undeleted["StoredEvent"]()
    with_deleted = models.Manager["StoredEvent"]()


class Checkpoint(models.Model):
    """An event's document as it was after one entry of its history. Read it through `storage.checkpoints`."""

    event = models.OneToOneField(StoredEvent, on_delete=models.CASCADE, primary_key=True)
    entry = models.PositiveIntegerField()
    due = models.PositiveIntegerField()
    """The entry with which it is written again."""
    document = models.TextField()

    travels = False  # a backup has the whole document, in its event's row


class LogEntry(models.Model):
    event = models.ForeignKey(StoredEvent, on_delete=models.CASCADE, related_name="log")
    number = models.PositiveIntegerField()
    entry = models.TextField()
    # With these, a request that arrives twice gets its first answer again.
    key = models.CharField(max_length=64, null=True)
    digest = models.CharField(max_length=64, default="")
    created = models.PositiveIntegerField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["event", "number"], name="one_entry_per_number"),
            models.UniqueConstraint(fields=["event", "key"], name="one_entry_per_key"),
        ]


class StoredLog(models.Model):
    """A game's steps. They are kept beside the event, so that a tap costs its spectators nothing."""

    event = models.ForeignKey(StoredEvent, on_delete=models.CASCADE, related_name="game_logs")
    game = models.CharField(max_length=64)
    document = models.TextField()
    revision = models.CharField(max_length=32)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["event", "game"], name="one_log_per_game")]


class StoredImage(models.Model):
    """A logo or a photo, as `web.images` made it."""

    digest = models.CharField(max_length=32, db_index=True)
    """Of its content. Its address has this, so a browser never needs to ask for it again."""
    webp = models.TextField()
    """In base 64, which a backup can hold as it is."""
    width = models.PositiveIntegerField()
    height = models.PositiveIntegerField()

    class Meta:
        abstract = True


class EventImage(StoredImage):
    event = models.ForeignKey(StoredEvent, on_delete=models.CASCADE, related_name="images")
    entrant = models.PositiveIntegerField()
    """Whose photo it is, or `LOGO`."""
    mark = models.CharField(max_length=32, default="")
    """On a mirror, what the laptop calls it."""

    class Meta:
        constraints = [models.UniqueConstraint(fields=["event", "entrant"], name="one_image_per_entrant")]


class Mirror(models.Model):
    """A hosted desk's place for the spectators' copy of one event, which a laptop runs."""

    uid = models.CharField(max_length=32, unique=True)
    """Its links have this as their nonce. Their tokens are random, and are shown only once."""
    name = models.CharField(max_length=100)
    owner = models.ForeignKey(User, on_delete=models.PROTECT)
    event = models.OneToOneField(StoredEvent, null=True, on_delete=models.CASCADE)
    original = models.CharField(max_length=64, default="")
    """A mark of the event that was sent first. No other is taken."""
    sender = models.CharField(max_length=64, default="")
    """A mark of the laptop at which the link was pasted last."""
    revision = models.CharField(max_length=32, default="")
    """A push must name it, and gets a new one. So none counts twice, or after a later one."""
    renewed = models.BigIntegerField(null=True)
    """In seconds since 1970."""


class Link(models.Model):
    """A way in. The token itself is never stored: it is made again from the nonce and the desk's secret."""

    token_hash = models.CharField(max_length=64, unique=True)
    nonce = models.CharField(max_length=32)
    kind = models.CharField(max_length=12)
    """staff or entrant, in an event; owner, organiser, password or demo, for an account; or mirror."""
    event = models.ForeignKey(StoredEvent, null=True, on_delete=models.CASCADE, related_name="links")
    subject = models.PositiveIntegerField(null=True)
    """The id of the staff member, entrant or user."""
    revoked = models.BooleanField(default=False)
    suspended = models.BooleanField(default=False)
    """Revoked only by a restore of a version that lacks its subject. Undoing that restore revives it."""

    class Meta:
        indexes = [models.Index(fields=["event", "revoked", "subject"], name="links_of_an_event")]
