"""An event's document leaves its row, which every write changes."""

from django.db import migrations, models

_MOVE = """
INSERT INTO desk_checkpoint (event_id, entry, due, document)
SELECT id, (SELECT COALESCE(MAX(number), 0) FROM desk_logentry WHERE event_id = event.id), 0, document
FROM desk_storedevent AS event
"""


class Migration(migrations.Migration):
    dependencies = [("desk", "0004_identities")]

    operations = [
        migrations.CreateModel(
            "Checkpoint",
            [
                (
                    "event",
                    models.OneToOneField(
                        on_delete=models.CASCADE, primary_key=True, serialize=False, to="desk.storedevent"
                    ),
                ),
                ("entry", models.PositiveIntegerField()),
                ("due", models.PositiveIntegerField()),
                ("document", models.TextField()),
            ],
        ),
        migrations.AddIndex(
            "link", models.Index(fields=["event", "revoked", "subject"], name="links_of_an_event")
        ),
        migrations.RunSQL(_MOVE),
        migrations.RemoveField("storedevent", "document"),
    ]
