from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("matches", "0035_access_ends_with_membership")]

    operations = [
        migrations.AddField("notebook", "bot_choice", models.JSONField(blank=True, null=True)),
    ]
