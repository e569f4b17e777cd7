"""A season's own rulebook, and the events' stored summaries."""

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("desk", "0004_identities"), ("seasons", "0002_identities")]

    operations = [
        migrations.AddField("season", "rulebook", models.TextField(default="")),
        migrations.AddField("season", "rescores", models.BooleanField(default=True)),
        migrations.CreateModel(
            name="StoredSummary",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("under", models.CharField(max_length=32)),
                ("stamp", models.CharField(max_length=80)),
                ("summary", models.TextField()),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="desk.storedevent"
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("event", "under"), name="one_summary_per_rulebook")
                ]
            },
        ),
    ]
