"""Clubs and players get an identity of their own, and a club can be deleted."""

import hashlib
import secrets

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.models import OuterRef, Subquery


def _uid(*facts: object) -> str:
    """The same on every copy of a database, and in its backups: `backup_upgrade.py` has the same recipes."""
    return "old" + hashlib.sha256("\n".join(map(str, facts)).encode()).hexdigest()[:29]


def _identify(apps: Apps, _editor: object) -> None:
    clubs, players = (apps.get_model("clubs", name).objects for name in ("Club", "Player"))
    for pk, *facts in list(clubs.values_list("pk", "slug", "game", "owner__date_joined")):
        clubs.filter(pk=pk).update(uid=_uid(*facts))
    first = apps.get_model("clubs", "Spelling").objects.filter(player=OuterRef("pk")).order_by("pk")
    rows = players.annotate(first=Subquery(first.values("name")[:1])).values_list("pk", "number", "first")
    for pk, *facts in list(rows):
        players.filter(pk=pk).update(uid=_uid(*facts))


class Migration(migrations.Migration):
    dependencies = [("clubs", "0001_initial"), ("desk", "0004_identities")]

    operations = [
        migrations.AddField("club", "uid", models.CharField(max_length=64, default="")),
        migrations.AddField("club", "deleted", models.DateField(null=True, default=None)),
        migrations.AddField("clubevent", "went_with_club", models.BooleanField(default=False)),
        migrations.AddField("player", "uid", models.CharField(max_length=64, default=secrets.token_hex)),
        migrations.RunPython(_identify, migrations.RunPython.noop),
        migrations.AlterField(
            "club", "uid", models.CharField(max_length=64, unique=True, default=secrets.token_hex)
        ),
        migrations.AddConstraint(
            "player", models.UniqueConstraint(fields=("club", "uid"), name="one_player_per_uid")
        ),
    ]
