from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0005_upload_readings"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="last_claim",
            field=models.CharField(blank=True, default="", max_length=12),
        ),
    ]
