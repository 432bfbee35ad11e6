from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("matches", "0030_copy_players")]

    operations = [
        migrations.DeleteModel("Spelling"),
        migrations.DeleteModel("Person"),
        migrations.DeleteModel("Regular"),
        migrations.DeleteModel("Attendee"),
        migrations.RemoveField("group", "notebook"),
    ]
