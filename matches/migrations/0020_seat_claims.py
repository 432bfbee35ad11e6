from datetime import timedelta
from typing import Any

import django.db.models.deletion
from django.db import migrations, models
from django.utils import timezone


def expect_pages(apps: Any, _schema_editor: Any) -> None:
    """Others can allow an open request only once its seat's page counts as gone."""
    seats, pages = (apps.get_model("matches", name).objects for name in ("Seat", "Presence"))
    now = timezone.now()
    for asked in apps.get_model("matches", "SeatRequest").objects.filter(answer="", until__gt=now):
        if not pages.filter(access__match=asked.match_id, access__seat=asked.seat).exists():
            seat = seats.filter(match=asked.match_id, index=asked.seat, without_scripts=False)
            seat.filter(gone_at=None).update(gone_at=now + timedelta(seconds=30))


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0019_restored_seats_and_dailies"),
    ]

    operations = [
        migrations.AddField(
            model_name="access",
            name="plays_from",
            field=models.PositiveSmallIntegerField(db_default=0, default=0),
        ),
        migrations.CreateModel(
            name="SeatClaim",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seat", models.PositiveSmallIntegerField()),
                ("name", models.CharField(max_length=20)),
                ("hand", models.PositiveSmallIntegerField(null=True)),
                (
                    "access",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="claim",
                        to="matches.access",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.RunPython(expect_pages, migrations.RunPython.noop),
    ]
