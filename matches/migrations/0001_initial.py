import uuid

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import matches.models.access


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Deal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.PositiveIntegerField()),
                ("number", models.PositiveSmallIntegerField()),
                ("announcer", models.PositiveSmallIntegerField()),
                ("announcement", models.CharField(blank=True, max_length=8)),
                ("trump", models.CharField(blank=True, max_length=8)),
                ("cards", models.TextField(blank=True)),
                ("moves", models.TextField(blank=True)),
                ("note", models.CharField(blank=True, max_length=140)),
                ("corrected", models.BooleanField(default=False)),
                ("was_announcement", models.CharField(blank=True, max_length=8)),
                ("was_tricks", models.JSONField(blank=True, null=True)),
            ],
            options={
                "ordering": ["position"],
            },
        ),
        migrations.CreateModel(
            name="Notebook",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("own_name", models.CharField(blank=True, max_length=20)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
            ],
        ),
        migrations.CreateModel(
            name="Usage",
            fields=[
                ("key", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("count", models.PositiveIntegerField(default=0)),
                ("ends_at", models.DateTimeField(db_index=True)),
            ],
        ),
        migrations.CreateModel(
            name="Review",
            fields=[
                (
                    "deal",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="review",
                        serialize=False,
                        to="matches.deal",
                    ),
                ),
                ("par", models.JSONField(blank=True, null=True)),
                ("summary", models.JSONField(blank=True, null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Match",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[("sheet", "Score sheet"), ("table", "Card table")],
                        max_length=8,
                        verbose_name="kind",
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("seating", "Seating"),
                            ("running", "Running"),
                            ("finished", "Finished"),
                            ("ended-early", "Ended early"),
                        ],
                        default="running",
                        max_length=12,
                        verbose_name="status",
                    ),
                ),
                ("first_announcer", models.PositiveSmallIntegerField()),
                ("by_lot", models.BooleanField(default=True)),
                ("passes", models.CharField(default="once", max_length=12)),
                ("draw_first", models.BooleanField(default=False)),
                ("must_trump", models.BooleanField(default=False)),
                ("must_beat", models.CharField(default="never", max_length=12)),
                ("version", models.PositiveIntegerField(default=0)),
                (
                    "deals_played",
                    models.PositiveSmallIntegerField(default=0, verbose_name="deals played"),
                ),
                ("taken_back", models.BooleanField(default=False)),
                (
                    "started_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="started"),
                ),
                (
                    "changed_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, verbose_name="last change"
                    ),
                ),
                ("origin", models.CharField(blank=True, max_length=80)),
                (
                    "rematch",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="previous",
                        to="matches.match",
                    ),
                ),
            ],
            options={
                "verbose_name": "match",
                "verbose_name_plural": "matches",
            },
        ),
        migrations.CreateModel(
            name="Link",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "token",
                    models.CharField(
                        default=matches.models.access.new_token, max_length=32, unique=True
                    ),
                ),
                (
                    "role",
                    models.CharField(
                        blank=True,
                        choices=[("keep", "Keep"), ("play", "Play"), ("watch", "Watch")],
                        max_length=8,
                    ),
                ),
                ("seat", models.PositiveSmallIntegerField(null=True)),
                (
                    "match",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="links",
                        to="matches.match",
                    ),
                ),
                (
                    "notebook",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="link",
                        to="matches.notebook",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="deal",
            name="match",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="deals",
                to="matches.match",
            ),
        ),
        migrations.CreateModel(
            name="Device",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=64, unique=True)),
                (
                    "link",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="devices",
                        to="matches.link",
                    ),
                ),
                (
                    "notebook",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="devices",
                        to="matches.notebook",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Access",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "role",
                    models.CharField(
                        choices=[("keep", "Keep"), ("play", "Play"), ("watch", "Watch")],
                        max_length=8,
                    ),
                ),
                ("seat", models.PositiveSmallIntegerField(null=True)),
                ("is_host", models.BooleanField(default=False)),
                ("results_seen", models.PositiveSmallIntegerField(default=0)),
                (
                    "link",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="accesses",
                        to="matches.link",
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="accesses",
                        to="matches.match",
                    ),
                ),
                (
                    "notebook",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="accesses",
                        to="matches.notebook",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "accesses",
            },
        ),
        migrations.CreateModel(
            name="Player",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=20)),
                ("key", models.CharField(max_length=60)),
                (
                    "notebook",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="players",
                        to="matches.notebook",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Receipt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.UUIDField()),
                ("version", models.PositiveIntegerField()),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="receipts",
                        to="matches.match",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ReviewSlice",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("engine", models.CharField(max_length=64)),
                ("index", models.PositiveSmallIntegerField()),
                ("result", models.JSONField()),
                (
                    "deal",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="review_slices",
                        to="matches.deal",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("index", models.PositiveSmallIntegerField()),
                ("name", models.CharField(blank=True, max_length=20)),
                ("bot_level", models.CharField(blank=True, max_length=12)),
                ("away", models.BooleanField(default=False)),
                ("total", models.SmallIntegerField(default=0)),
                ("place", models.PositiveSmallIntegerField(blank=True, null=True)),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="matches.match",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="seats",
                        to="matches.player",
                    ),
                ),
            ],
            options={
                "ordering": ["index"],
            },
        ),
        migrations.CreateModel(
            name="Upload",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("file_name", models.CharField(max_length=255)),
                ("content", models.BinaryField()),
                (
                    "created_at",
                    models.DateTimeField(db_index=True, default=django.utils.timezone.now),
                ),
                ("staged_ids", models.JSONField(blank=True, null=True)),
                (
                    "notebook",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="upload",
                        to="matches.notebook",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="DealSeat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seat", models.PositiveSmallIntegerField()),
                ("target", models.PositiveSmallIntegerField()),
                ("tricks", models.PositiveSmallIntegerField(blank=True, null=True)),
                (
                    "deal",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="matches.deal",
                    ),
                ),
            ],
            options={
                "ordering": ["seat"],
                "constraints": [
                    models.UniqueConstraint(fields=("deal", "seat"), name="one_result_per_seat"),
                    models.UniqueConstraint(fields=("deal", "target"), name="one_seat_per_target"),
                    models.CheckConstraint(
                        condition=models.Q(("seat__in", (0, 1, 2)), ("target__in", (8, 5, 3))),
                        name="seat_and_target_exist",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("tricks__lte", 16)), name="at_most_16_tricks"
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="DrawEntitlement",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("by", models.PositiveSmallIntegerField()),
                ("source", models.PositiveSmallIntegerField()),
                ("cards", models.PositiveSmallIntegerField()),
                (
                    "deal",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="draws",
                        to="matches.deal",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("deal", "by", "source"), name="one_draw_per_pair"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            ("by__in", (0, 1, 2)),
                            ("cards__range", (1, 8)),
                            ("source__in", (0, 1, 2)),
                            models.Q(("by", models.F("source")), _negated=True),
                        ),
                        name="draw_is_possible",
                    ),
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.CheckConstraint(
                condition=models.Q(("first_announcer__in", (0, 1, 2))),
                name="first_announcer_is_a_seat",
            ),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.CheckConstraint(
                condition=models.Q(("deals_played__lte", 15)), name="at_most_15_deals"
            ),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("passes__in", ["once", "unlimited", "none"]),
                    ("must_beat__in", ["never", "trumps", "always"]),
                ),
                name="house_rules_are_known",
            ),
        ),
        migrations.AddConstraint(
            model_name="deal",
            constraint=models.UniqueConstraint(
                fields=("match", "position"), name="one_deal_per_position"
            ),
        ),
        migrations.AddConstraint(
            model_name="deal",
            constraint=models.UniqueConstraint(
                condition=models.Q(
                    ("announcement__in", ["clubs", "diamonds", "hearts", "spades", "no-trump"])
                ),
                fields=("match", "announcer", "announcement"),
                name="no_contract_twice",
            ),
        ),
        migrations.AddConstraint(
            model_name="deal",
            constraint=models.UniqueConstraint(
                condition=models.Q(
                    ("announcement__in", ["clubs", "diamonds", "hearts", "spades", "no-trump"])
                ),
                fields=("match", "number"),
                name="one_contract_per_deal",
            ),
        ),
        migrations.AddConstraint(
            model_name="deal",
            constraint=models.CheckConstraint(
                condition=models.Q(("announcer__in", (0, 1, 2)), ("number__range", (1, 15))),
                name="deal_is_in_the_match",
            ),
        ),
        migrations.AddConstraint(
            model_name="deal",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    (
                        "announcement__in",
                        ["", "clubs", "diamonds", "hearts", "spades", "no-trump", "pas"],
                    )
                ),
                name="announcement_is_known",
            ),
        ),
        migrations.AddConstraint(
            model_name="link",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(
                        ("match__isnull", False),
                        ("notebook__isnull", True),
                        ("role__in", ["keep", "play", "watch"]),
                    ),
                    models.Q(("match__isnull", True), ("notebook__isnull", False), ("role", "")),
                    _connector="OR",
                ),
                name="link_opens_one_thing",
            ),
        ),
        migrations.AddConstraint(
            model_name="access",
            constraint=models.UniqueConstraint(
                fields=("notebook", "match"), name="one_access_per_match"
            ),
        ),
        migrations.AddConstraint(
            model_name="access",
            constraint=models.UniqueConstraint(
                fields=("match", "seat"), name="one_notebook_per_seat"
            ),
        ),
        migrations.AddConstraint(
            model_name="access",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("role", "play"), ("seat__in", (0, 1, 2)), ("seat__isnull", False)),
                    models.Q(("role__in", ["keep", "watch"]), ("seat__isnull", True)),
                    _connector="OR",
                ),
                name="only_players_have_seats",
            ),
        ),
        migrations.AddConstraint(
            model_name="player",
            constraint=models.UniqueConstraint(
                fields=("notebook", "key"), name="one_player_per_name"
            ),
        ),
        migrations.AddConstraint(
            model_name="receipt",
            constraint=models.UniqueConstraint(
                fields=("match", "key"), name="a_write_takes_effect_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="reviewslice",
            constraint=models.UniqueConstraint(
                fields=("deal", "engine", "index"), name="each_slice_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                fields=("match", "index"), name="one_seat_per_index"
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.CheckConstraint(
                condition=models.Q(("index__in", (0, 1, 2))), name="three_seats"
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("away", False), models.Q(("bot_level", ""), _negated=True), _connector="OR"
                ),
                name="a_bot_covers_an_away_seat",
            ),
        ),
    ]
