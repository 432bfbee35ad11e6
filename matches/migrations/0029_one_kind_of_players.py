"""One model for the players of notebooks and groups. The old one only repeated seats' names."""

from typing import Any

from django.db import migrations, models
from django.db.models import F, Q


def owner(model: str) -> Any:
    return models.ForeignKey(
        f"matches.{model}", models.CASCADE, null=True, related_name="players", db_index=False
    )


class Migration(migrations.Migration):
    dependencies = [("matches", "0028_drop_copied_rights")]

    operations = [
        migrations.RemoveField("seat", "player"),
        migrations.DeleteModel("Player"),
        migrations.CreateModel(
            "Player",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("notebook", owner("notebook")),
                ("group", owner("group")),
                ("name", models.CharField(max_length=20)),
                (
                    "alias_of",
                    models.ForeignKey(
                        "matches.player", models.CASCADE, null=True, related_name="aliases"
                    ),
                ),
                ("is_edited", models.BooleanField(default=False)),
                ("is_me", models.BooleanField(default=False)),
                ("is_regular", models.BooleanField(default=False)),
            ],
            options={
                "ordering": ["pk"],
                "constraints": [
                    models.CheckConstraint(
                        condition=Q(notebook__isnull=False, group=None, is_regular=False)
                        | Q(group__isnull=False, notebook=None, is_me=False),
                        name="player_of_a_notebook_or_a_group",
                    ),
                    models.CheckConstraint(
                        condition=Q(alias_of=None)
                        | (Q(is_edited=True, is_me=False) & ~Q(alias_of=F("pk"))),
                        name="alias_is_only_a_spelling",
                    ),
                    models.UniqueConstraint(
                        fields=["notebook", "name"], name="one_name_per_notebook"
                    ),
                    models.UniqueConstraint(fields=["group", "name"], name="one_name_per_group"),
                    models.UniqueConstraint(
                        fields=["notebook"], condition=Q(is_me=True), name="one_me_per_notebook"
                    ),
                ],
            },
        ),
        migrations.AddField(
            "evening", "players", models.ManyToManyField("matches.player", related_name="evenings")
        ),
        # So that the next migration can delete a group's notebook and keep the group.
        migrations.AlterField(
            "group",
            "notebook",
            models.OneToOneField(
                "matches.notebook", models.SET_NULL, null=True, related_name="group"
            ),
        ),
    ]
