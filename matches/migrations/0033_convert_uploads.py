"""Uploads go on, spare copies become conflicts, and open merges become checks for duplicates."""

import json
from typing import Any

from django.db import migrations

SMALL_FILE_BYTES = 32 * 1024


def convert_uploads(apps: Any, schema_editor: Any) -> None:
    imports = apps.get_model("matches", "Import").objects
    imports.filter(status="planning").update(status="comparing")
    imports.filter(status="refused").update(status="failed")
    imports.filter(status="closed").update(status="failed", notebook=None)
    imports.filter(size__lte=SMALL_FILE_BYTES).update(is_small=True)
    imports.filter(company__is_restored=True).update(restored_groups=True)
    imports.filter(company__is_personal_restored=True).update(restored_personal=True)
    for job in imports.exclude(notebook=None):
        for index, chunk in enumerate(job.chunks.order_by("pk").iterator(1)):
            job.items.create(kind="input", index=index, content=chunk.data)
    for company in apps.get_model("matches", "UploadedCompany").objects.iterator(1):
        company.upload.items.create(kind="metadata", content=company.data)


def convert_spare_copies(apps: Any, schema_editor: Any) -> None:
    imports, jobs = apps.get_model("matches", "Import").objects, {}
    spares = apps.get_model("matches", "SpareCopy").objects.order_by("pk")
    for index, spare in enumerate(spares.iterator(100)):
        if spare.notebook_id not in jobs:
            jobs[spare.notebook_id] = imports.create(
                notebook_id=spare.notebook_id, kind="duplicates", status="preview"
            )
        job = jobs[spare.notebook_id]
        job.items.create(index=index, existing_id=spare.twin_id, content=spare.content)


def convert_merges(apps: Any, schema_editor: Any) -> None:
    imports = apps.get_model("matches", "Import").objects
    for merge in list(apps.get_model("matches", "Merge").objects.order_by("touched_at")):
        # A merge that had found its duplicates kept only those pairs, with the arrival first.
        arrivals = [str(pk) for pk in merge.arrivals.values_list("pk", flat=True)]
        arrivals += [arrival for arrival, _existing in merge.doubles]
        job = imports.create(notebook_id=merge.target_id, kind="duplicates", status="comparing")
        job.items.create(kind="input", content=json.dumps(arrivals).encode())
        merge.source.delete()


class Migration(migrations.Migration):
    dependencies = [("matches", "0032_one_import")]

    operations = [
        migrations.RunPython(convert_uploads),
        migrations.RunPython(convert_spare_copies),
        migrations.RunPython(convert_merges),
    ]
