"""Seasons get an identity of their own, and a deleted one keeps its number."""

import hashlib
import secrets

from django.apps.registry import Apps
from django.db import migrations, models


def _uid(*facts: object) -> str:
    """The same on every copy of a database, and in its backups: `backup_upgrade.py` has the same recipes."""
    return "old" + hashlib.sha256("\n".join(map(str, facts)).encode()).hexdigest()[:29]


def _identify(apps: Apps, _editor: object) -> None:
    seasons = apps.get_model("seasons", "Season").objects
    for pk, *facts in list(seasons.values_list("pk", "number", "name", "is_series")):
        seasons.filter(pk=pk).update(uid=_uid(*facts))


class Migration(migrations.Migration):
    dependencies = [("seasons", "0001_initial"), ("clubs", "0002_identities")]

    operations = [
        migrations.AddField("season", "uid", models.CharField(max_length=64, default=secrets.token_hex)),
        migrations.AddField("season", "deleted", models.DateField(null=True, default=None)),
        migrations.AddField("season", "last_edit", models.PositiveIntegerField(default=0)),
        migrations.RunPython(_identify, migrations.RunPython.noop),
        migrations.AddConstraint(
            "season", models.UniqueConstraint(fields=("club", "uid"), name="one_season_per_uid")
        ),
    ]
