from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def mark_outdated(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Earlier reviews could charge a trick twice. They are worked out again when asked for."""
    reviews = apps.get_model("matches", "Review").objects.using(schema_editor.connection.alias)
    reviews.filter(summary__isnull=False).update(is_outdated=True)


class Migration(migrations.Migration):
    dependencies = [("matches", "0043_find_turns")]

    operations = [migrations.RunPython(mark_outdated, migrations.RunPython.noop)]
