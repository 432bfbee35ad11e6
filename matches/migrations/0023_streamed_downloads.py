from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("matches", "0022_standard_names")]

    operations = [migrations.DeleteModel("ExportPart"), migrations.DeleteModel("Export")]
