from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0023_streamed_downloads"),
    ]

    operations = [
        migrations.AddField(
            model_name="review",
            name="is_outdated",
            field=models.BooleanField(db_default=False, default=False),
        ),
    ]
