"""Events get an identity of their own."""

import hashlib
import secrets

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.models import OuterRef, Subquery


def _uid(*facts: object) -> str:
    """The same on every copy of a database, and in its backups: `backup_upgrade.py` has the same recipes."""
    return "old" + hashlib.sha256("\n".join(map(str, facts)).encode()).hexdigest()[:29]


def _identify(apps: Apps, _editor: object) -> None:
    events = apps.get_model("desk", "StoredEvent").objects
    first = apps.get_model("desk", "LogEntry").objects.filter(event=OuterRef("pk"), number=1)
    rows = events.annotate(first=Subquery(first.values("entry"))).values_list("pk", "creation_key", "first")
    for pk, key, entry in list(rows):
        events.filter(pk=pk).update(uid=_uid(key, entry))


class Migration(migrations.Migration):
    dependencies = [("desk", "0003_storedevent_deleted")]

    operations = [
        migrations.AddField("storedevent", "uid", models.CharField(max_length=64, default="")),
        migrations.AddField("storedevent", "last_backup", models.PositiveIntegerField(default=0)),
        migrations.AddField("link", "suspended", models.BooleanField(default=False)),
        migrations.RunPython(_identify, migrations.RunPython.noop),
        migrations.AlterField(
            "storedevent", "uid", models.CharField(max_length=80, unique=True, default=secrets.token_hex)
        ),
    ]
