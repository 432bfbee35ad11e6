from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def mark_outdated(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Release 1.0 stored reviews without luck. They are worked out again when asked for."""
    reviews = apps.get_model("matches", "Review").objects.using(schema_editor.connection.alias)
    reviews.filter(summary__isnull=False, summary__seats__0__luck__isnull=True).update(
        is_outdated=True
    )


class Migration(migrations.Migration):
    dependencies = [("matches", "0024_outdated_reviews")]

    operations = [migrations.RunPython(mark_outdated, migrations.RunPython.noop)]
