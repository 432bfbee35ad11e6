"""Drops what `Match.group` and `Link` have replaced."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("matches", "0027_convert_rights_and_links")]

    operations = [
        migrations.RemoveField(
            model_name="formerlink",
            name="notebook",
        ),
        migrations.RemoveField(
            model_name="access",
            name="member",
        ),
        migrations.RemoveField(
            model_name="evening",
            name="token",
        ),
        migrations.RemoveField(
            model_name="group",
            name="keeper_token",
        ),
        migrations.RemoveField(
            model_name="group",
            name="watcher_token",
        ),
        migrations.DeleteModel(
            name="FormerLink",
        ),
    ]
