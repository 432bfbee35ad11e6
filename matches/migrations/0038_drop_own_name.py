from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("matches", "0037_copy_own_names_and_bot_choices")]

    operations = [migrations.RemoveField("notebook", "own_name")]
