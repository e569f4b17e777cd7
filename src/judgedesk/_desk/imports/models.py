"""What a club's imports leave behind, besides events."""

import msgspec
from django.db import models

from judgedesk._desk.clubs.models import Club
from judgedesk._desk.models import StoredEvent


class ClubLayout(models.Model):
    club = models.OneToOneField(Club, on_delete=models.CASCADE, related_name="layout")
    toml = models.TextField()
    """What the club has taught the reader, as the file that the command line takes."""


class Import(models.Model):
    club = models.ForeignKey(Club, on_delete=models.CASCADE, related_name="imports")
    key = models.CharField(max_length=64, unique=True)
    """Random, and its name in addresses."""
    at = models.CharField(max_length=32)
    """In ISO form, with its offset."""
    who = models.TextField()
    files = models.TextField()
    """Their names, a line each."""
    joined = models.TextField(default="[]")
    """JSON: each pair of names that it made one player's, and whether the first was only an alias."""
    undone = models.BooleanField(default=False)

    def joins(self) -> list[tuple[str, str, bool]]:
        return msgspec.json.decode(self.joined, type=list[tuple[str, str, bool]])

    def file_names(self) -> list[str]:
        return self.files.split("\n")


class Step(models.Model):
    """What an import did to one event."""

    class Kind(models.TextChoices):
        MADE = "made"
        AMENDED = "amended"
        EMPTIED = "emptied"

    batch = models.ForeignKey(Import, on_delete=models.CASCADE, related_name="steps")
    event = models.ForeignKey(StoredEvent, on_delete=models.CASCADE, related_name="import_steps")
    kind = models.CharField(max_length=12, choices=Kind)
    entry = models.PositiveIntegerField()
    """The number of the event's last entry in its history, once this was done."""
    games = models.IntegerField(default=0)
    """How many it gained."""
    marks_before = models.TextField(default="")
    undone = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["batch", "event", "entry"], name="one_step_per_entry")]
