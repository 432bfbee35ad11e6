import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("matches", "0031_drop_old_players")]

    operations = [
        migrations.RemoveConstraint("uploadedmatch", "one_match_per_index"),
        migrations.RemoveConstraint("uploadedmatch", "a_repeat_is_held_once"),
        migrations.RenameModel("Upload", "Import"),
        migrations.RenameField("import", "stage", "status"),
        migrations.RenameField("import", "touched_at", "updated_at"),
        migrations.RenameField("import", "refusal", "error"),
        migrations.RenameField("import", "reading", "report"),
        migrations.AddField(
            "import",
            "kind",
            models.CharField(
                choices=[("file", "File"), ("duplicates", "Duplicates")],
                default="file",
                max_length=12,
            ),
        ),
        migrations.AddField("import", "is_small", models.BooleanField(default=False)),
        migrations.AddField("import", "restored_groups", models.BooleanField(default=False)),
        migrations.AddField("import", "restored_personal", models.BooleanField(default=False)),
        migrations.AlterField(
            "import",
            "status",
            models.CharField(
                choices=[
                    ("receiving", "Receiving"),
                    ("reading", "Reading"),
                    ("comparing", "Comparing"),
                    ("preview", "Preview"),
                    ("saving", "Saving"),
                    ("done", "Done"),
                    ("failed", "Failed"),
                ],
                max_length=12,
            ),
        ),
        migrations.AlterField(
            "import",
            "notebook",
            models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="imports",
                to="matches.notebook",
            ),
        ),
        migrations.RenameModel("UploadedMatch", "ImportItem"),
        migrations.RenameField("importitem", "upload", "job"),
        migrations.RenameField("importitem", "group", "category"),
        migrations.RenameField("importitem", "twin_id", "existing_id"),
        migrations.RenameField("importitem", "twin_version", "existing_version"),
        migrations.RenameField("importitem", "glance", "summary"),
        migrations.AddField(
            "importitem",
            "kind",
            models.CharField(
                choices=[("input", "Input"), ("metadata", "Metadata"), ("match", "Match")],
                default="match",
                max_length=8,
            ),
        ),
        migrations.AlterField(
            "importitem",
            "job",
            models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="items",
                to="matches.import",
            ),
        ),
        migrations.AlterField("importitem", "index", models.PositiveIntegerField(default=0)),
        migrations.AlterField("importitem", "digest", models.CharField(blank=True, max_length=64)),
        migrations.AlterField("importitem", "becomes_sheet", models.BooleanField(default=False)),
        migrations.AlterField("importitem", "cut_short", models.BooleanField(default=False)),
        migrations.AlterField("importitem", "summary", models.JSONField(default=dict)),
    ]
