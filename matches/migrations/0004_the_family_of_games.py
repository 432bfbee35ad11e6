from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0003_jobs_on_notebooks"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="deal",
            name="no_contract_twice",
        ),
        migrations.RemoveConstraint(
            model_name="deal",
            name="one_contract_per_deal",
        ),
        migrations.RemoveConstraint(
            model_name="deal",
            name="deal_is_in_the_match",
        ),
        migrations.RemoveConstraint(
            model_name="deal",
            name="announcement_is_known",
        ),
        migrations.RemoveConstraint(
            model_name="dealseat",
            name="seat_and_target_exist",
        ),
        migrations.RemoveConstraint(
            model_name="drawentitlement",
            name="draw_is_possible",
        ),
        migrations.RemoveConstraint(
            model_name="match",
            name="at_most_15_deals",
        ),
        migrations.RemoveConstraint(
            model_name="match",
            name="house_rules_are_known",
        ),
        migrations.AddField(
            model_name="deal",
            name="may_repeat",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="match",
            name="announce_on",
            field=models.PositiveSmallIntegerField(default=16),
        ),
        migrations.AddField(
            model_name="match",
            name="clockwise",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="match",
            name="contracts",
            field=models.CharField(default="five", max_length=12),
        ),
        migrations.AddField(
            model_name="match",
            name="draw_early",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="match",
            name="knockout",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="match",
            name="kupon",
            field=models.CharField(default="open", max_length=12),
        ),
        migrations.AddField(
            model_name="match",
            name="leader",
            field=models.CharField(default="announcer", max_length=12),
        ),
        migrations.AddField(
            model_name="match",
            name="length",
            field=models.PositiveSmallIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="match",
            name="race_to",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="match",
            name="repeat",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="match",
            name="rotation",
            field=models.CharField(default="next", max_length=12),
        ),
        migrations.AddField(
            model_name="match",
            name="targets",
            field=models.CharField(default="8-5-3", max_length=12),
        ),
        migrations.AddConstraint(
            model_name="deal",
            constraint=models.UniqueConstraint(
                condition=models.Q(
                    (
                        "announcement__in",
                        ["clubs", "diamonds", "hearts", "spades", "no-trump", "misere"],
                    ),
                    ("may_repeat", False),
                ),
                fields=("match", "announcer", "announcement"),
                name="no_contract_twice",
            ),
        ),
        migrations.AddConstraint(
            model_name="deal",
            constraint=models.UniqueConstraint(
                condition=models.Q(
                    (
                        "announcement__in",
                        ["clubs", "diamonds", "hearts", "spades", "no-trump", "misere"],
                    )
                ),
                fields=("match", "number"),
                name="one_contract_per_deal",
            ),
        ),
        migrations.AddConstraint(
            model_name="deal",
            constraint=models.CheckConstraint(
                condition=models.Q(("announcer__in", (0, 1, 2)), ("number__range", (1, 99))),
                name="deal_is_in_the_match",
            ),
        ),
        migrations.AddConstraint(
            model_name="deal",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    (
                        "announcement__in",
                        ["", "clubs", "diamonds", "hearts", "spades", "no-trump", "misere", "pas"],
                    )
                ),
                name="announcement_is_known",
            ),
        ),
        migrations.AddConstraint(
            model_name="dealseat",
            constraint=models.CheckConstraint(
                condition=models.Q(("seat__in", (0, 1, 2)), ("target__in", [2, 3, 5, 8, 9])),
                name="seat_and_target_exist",
            ),
        ),
        migrations.AddConstraint(
            model_name="drawentitlement",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("by__in", (0, 1, 2)),
                    ("cards__range", (1, 9)),
                    ("source__in", (0, 1, 2)),
                    models.Q(("by", models.F("source")), _negated=True),
                ),
                name="draw_is_possible",
            ),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.CheckConstraint(
                condition=models.Q(("deals_played__lte", 99)), name="at_most_99_deals"
            ),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("contracts__in", ["five", "six", "suits"]),
                    ("kupon__in", ["open", "blind"]),
                    ("leader__in", ["announcer", "next"]),
                    ("must_beat__in", ["never", "trumps", "always"]),
                    ("passes__in", ["once", "unlimited", "none"]),
                    ("rotation__in", ["next", "previous"]),
                    ("targets__in", ["8-5-3", "9-5-2"]),
                ),
                name="house_rules_are_known",
            ),
        ),
    ]
