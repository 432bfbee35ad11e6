"""Adds `Match.group`, and lets `Link` open groups and evenings."""

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("matches", "0025_mark_reviews_without_luck")]

    operations = [
        migrations.RemoveConstraint(
            model_name="link",
            name="link_opens_one_thing",
        ),
        migrations.AddField(
            model_name="link",
            name="evening",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="links",
                to="matches.evening",
            ),
        ),
        migrations.AddField(
            model_name="link",
            name="group",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="links",
                to="matches.group",
            ),
        ),
        migrations.AddField(
            model_name="link",
            name="reason",
            field=models.CharField(
                blank=True,
                choices=[("replaced", "Replaced"), ("merged", "Merged")],
                default="",
                max_length=8,
            ),
        ),
        migrations.AddField(
            model_name="link",
            name="revoked_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="match",
            name="former_evening",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="former_matches",
                to="matches.evening",
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="group",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="matches",
                to="matches.group",
            ),
        ),
        migrations.AlterField(
            model_name="link",
            name="notebook",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="links",
                to="matches.notebook",
            ),
        ),
        migrations.AddConstraint(
            model_name="link",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(
                        ("evening__isnull", True),
                        ("group__isnull", True),
                        ("match__isnull", False),
                        ("notebook__isnull", True),
                        ("role__in", ["keep", "play", "watch"]),
                    ),
                    models.Q(
                        ("evening__isnull", True),
                        ("group__isnull", False),
                        ("match__isnull", True),
                        ("notebook__isnull", True),
                        ("role__in", ["keep", "watch"]),
                    ),
                    models.Q(
                        ("evening__isnull", False),
                        ("group__isnull", True),
                        ("match__isnull", True),
                        ("notebook__isnull", True),
                        ("role", "watch"),
                    ),
                    models.Q(
                        ("evening__isnull", True),
                        ("group__isnull", True),
                        ("match__isnull", True),
                        ("notebook__isnull", False),
                        ("role", ""),
                    ),
                    _connector="OR",
                ),
                name="link_opens_one_thing",
            ),
        ),
        migrations.AddConstraint(
            model_name="link",
            constraint=models.UniqueConstraint(
                condition=models.Q(("revoked_at", None)),
                fields=("notebook",),
                name="one_link_per_notebook",
            ),
        ),
    ]
