from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0044_mark_reviews_outdated"),
    ]

    operations = [
        migrations.AddField(
            model_name="deal",
            name="stand_in_moves",
            field=models.TextField(blank=True, db_default="", default=""),
        ),
    ]
