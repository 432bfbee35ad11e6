import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models


def look_at_running_tables(apps: Apps, schema_editor: object) -> None:
    """Version 1.0 left a due bot to the next request. A worker clears the mark where none is."""
    running = apps.get_model("matches", "Match").objects.filter(kind="table", status="running")
    running.update(bot_is_due=True)


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Hint",
            fields=[
                (
                    "access",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="hint",
                        serialize=False,
                        to="matches.access",
                    ),
                ),
                ("version", models.PositiveBigIntegerField()),
                ("swaps", models.PositiveSmallIntegerField()),
                ("language", models.CharField(max_length=8)),
                ("asked_at", models.DateTimeField()),
                ("move", models.CharField(blank=True, max_length=32)),
                ("text", models.TextField(blank=True)),
            ],
        ),
        migrations.CreateModel(
            name="Notice",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("topics", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="Presence",
            fields=[
                ("tab", models.CharField(max_length=32, primary_key=True, serialize=False)),
                ("in_view", models.BooleanField()),
                ("until", models.DateTimeField()),
            ],
        ),
        migrations.AddField(
            model_name="match",
            name="bot_is_due",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="review",
            name="waiting_since",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="review",
            name="wanted",
            field=models.PositiveSmallIntegerField(
                blank=True, choices=[(1, "Par"), (2, "Summary")], null=True
            ),
        ),
        migrations.AlterField(
            model_name="match",
            name="version",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AlterField(
            model_name="receipt",
            name="version",
            field=models.PositiveBigIntegerField(),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("bot_is_due", True)), fields=["version"], name="due_bots"
            ),
        ),
        migrations.AddIndex(
            model_name="review",
            index=models.Index(
                condition=models.Q(("wanted__isnull", False)),
                fields=["wanted", "waiting_since"],
                name="due_reviews",
            ),
        ),
        migrations.AddIndex(
            model_name="hint",
            index=models.Index(
                condition=models.Q(("move", "")), fields=["asked_at"], name="due_hints"
            ),
        ),
        migrations.AddField(
            model_name="presence",
            name="access",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="presences",
                to="matches.access",
            ),
        ),
        migrations.RunPython(look_at_running_tables, migrations.RunPython.noop),
    ]
