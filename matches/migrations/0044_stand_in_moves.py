from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0043_find_turns"),
    ]

    operations = [
        migrations.AddField(
            model_name="deal",
            name="stand_in_moves",
            field=models.TextField(blank=True, db_default="", default=""),
        ),
    ]
