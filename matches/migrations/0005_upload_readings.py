from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0004_the_family_of_games"),
    ]

    operations = [
        migrations.AddField(
            model_name="upload",
            name="readings",
            field=models.JSONField(default=list),
        ),
    ]
