import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("matches", "0021_work_that_is_given_up")]

    operations = [
        migrations.RenameModel("Notice", "Notification"),
        migrations.RenameModel("Usage", "RateLimitCounter"),
        migrations.RenameModel("Receipt", "IdempotencyKey"),
        migrations.RenameModel("Callout", "TableEvent"),
        migrations.RenameField("match", "callouts_made", "table_event_count"),
        migrations.AlterField(
            "idempotencykey",
            "match",
            models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="idempotency_keys",
                to="matches.match",
            ),
        ),
        migrations.AlterField(
            "tableevent",
            "match",
            models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="table_events",
                to="matches.match",
            ),
        ),
        migrations.RemoveConstraint("tableevent", "one_callout_per_number"),
        migrations.AddConstraint(
            "tableevent",
            models.UniqueConstraint(fields=("match", "number"), name="one_table_event_per_number"),
        ),
    ]
