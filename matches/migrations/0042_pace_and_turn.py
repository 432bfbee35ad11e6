from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0041_rulings"),
    ]

    operations = [
        migrations.AddField(
            model_name="access",
            name="is_archived",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="match",
            name="pace",
            field=models.CharField(
                choices=[("live", "Live"), ("correspondence", "Correspondence")],
                db_default="live",
                default="live",
                max_length=16,
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="pace_proposed_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="match",
            name="pace_votes",
            field=models.CharField(blank=True, db_default="", default="", max_length=3),
        ),
        migrations.AddField(
            model_name="match",
            name="turn",
            field=models.PositiveSmallIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="match",
            name="turn_since",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="seat",
            name="away_from",
            field=models.CharField(blank=True, db_default="", default="", max_length=12),
        ),
        migrations.AddIndex(
            model_name="access",
            index=models.Index(
                condition=models.Q(("is_archived", False), ("seat__isnull", False)),
                fields=["notebook", "seat"],
                name="current_seats",
            ),
        ),
    ]
