from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("matches", "0033_convert_uploads")]

    operations = [
        migrations.DeleteModel("UploadChunk"),
        migrations.DeleteModel("UploadedCompany"),
        migrations.DeleteModel("SpareCopy"),
        migrations.DeleteModel("Merge"),
        migrations.RemoveField("import", "size"),
        migrations.AddConstraint(
            "import",
            models.UniqueConstraint(
                condition=models.Q(("kind", "file")),
                fields=("notebook",),
                name="one_file_at_a_time",
            ),
        ),
        migrations.AddConstraint(
            "importitem",
            models.UniqueConstraint(fields=("job", "kind", "index"), name="one_item_per_index"),
        ),
        migrations.AddConstraint(
            "importitem",
            models.UniqueConstraint(
                condition=models.Q(("digest", ""), _negated=True),
                fields=("job", "digest"),
                name="one_item_per_digest",
            ),
        ),
    ]
