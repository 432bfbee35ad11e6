import json
import uuid
import zlib
from datetime import timedelta
from typing import Any

import django.db.models.deletion
import django.utils.timezone
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

CHUNK_BYTES = 512 * 1024


def carry_uploads_over(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """An open preview of version 1.0 becomes a file again, which a worker reads.

    That version saved all of an upload or nothing, so what a dead request had staged is deleted.
    """
    uploads: Any = apps.get_model("matches", "Upload").objects
    staged = apps.get_model("matches", "Match").objects.filter(accesses=None)
    for pk in list(uploads.values_list("pk", flat=True)):
        upload = uploads.get(pk=pk)
        for match_id in upload.staged_ids or []:
            staged.filter(pk=match_id).delete()
        if upload.touched_at <= django.utils.timezone.now() - timedelta(hours=1):
            upload.delete()
            continue
        held = json.loads(zlib.decompress(upload.content))
        matches = [_with_cards(sheet, cards) for sheet, cards, _origin, _cut_short in held]
        notebook = {"format": "batak-notebook/1", "matches": matches}
        data = json.dumps(notebook, ensure_ascii=False, separators=(",", ":")).encode()
        for start in range(0, len(data), CHUNK_BYTES):
            upload.chunks.create(data=data[start : start + CHUNK_BYTES])
        uploads.filter(pk=pk).update(size=len(data))
    if schema_editor.connection.vendor == "postgresql":
        # It alters no table whose deferred checks are pending.
        schema_editor.connection.check_constraints()


def _with_cards(sheet: dict[str, Any], cards: list[list[str]]) -> dict[str, Any]:
    for entry, (dealt, moves) in zip(sheet["deals"], cards, strict=True):
        if dealt:
            *hands, kupon = dealt.splitlines()
            entry.update(hands=hands, kupon=kupon, moves=moves.splitlines())
            entry.update(announcement=None, tricks=None)
    return sheet


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0002_live_pages_and_due_work"),
    ]

    operations = [
        migrations.RenameField(
            model_name="upload",
            old_name="created_at",
            new_name="touched_at",
        ),
        migrations.AddField(
            model_name="upload",
            name="choices",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="upload",
            name="done",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="upload",
            name="failures",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="upload",
            name="refusal",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="upload",
            name="size",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="upload",
            name="stage",
            field=models.CharField(default="reading", max_length=12),
            preserve_default=False,
        ),
        migrations.AddField(
            model_name="upload",
            name="total",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AlterField(
            model_name="upload",
            name="notebook",
            field=models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="upload",
                to="matches.notebook",
            ),
        ),
        migrations.CreateModel(
            name="Export",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("stage", models.CharField(max_length=12)),
                ("done", models.PositiveBigIntegerField(default=0)),
                ("total", models.PositiveIntegerField(default=0)),
                ("failures", models.PositiveSmallIntegerField(default=0)),
                (
                    "touched_at",
                    models.DateTimeField(db_index=True, default=django.utils.timezone.now),
                ),
                ("state", models.CharField(blank=True, max_length=80)),
                ("size", models.PositiveBigIntegerField(default=0)),
                ("crc", models.PositiveBigIntegerField(default=0)),
                (
                    "notebook",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="exports",
                        to="matches.notebook",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ExportPart",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("index", models.PositiveIntegerField()),
                ("match_ids", models.JSONField()),
                ("data", models.BinaryField(default=b"")),
                (
                    "export",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="parts",
                        to="matches.export",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Merge",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("stage", models.CharField(max_length=12)),
                ("done", models.PositiveBigIntegerField(default=0)),
                ("total", models.PositiveIntegerField(default=0)),
                ("failures", models.PositiveSmallIntegerField(default=0)),
                (
                    "touched_at",
                    models.DateTimeField(db_index=True, default=django.utils.timezone.now),
                ),
                (
                    "source",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="merge",
                        to="matches.notebook",
                    ),
                ),
                (
                    "target",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="merges",
                        to="matches.notebook",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="UploadChunk",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("data", models.BinaryField()),
                (
                    "upload",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="chunks",
                        to="matches.upload",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="UploadedMatch",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("index", models.PositiveIntegerField()),
                ("digest", models.CharField(max_length=64)),
                ("group", models.CharField(blank=True, max_length=12)),
                ("twin_id", models.UUIDField(null=True)),
                ("twin_version", models.PositiveBigIntegerField(null=True)),
                (
                    "outcome",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("added", "Added"),
                            ("replaced", "Replaced"),
                            ("skipped", "Skipped"),
                        ],
                        max_length=8,
                    ),
                ),
                ("saved_as", models.UUIDField(null=True)),
                ("becomes_sheet", models.BooleanField()),
                ("cut_short", models.BooleanField()),
                ("glance", models.JSONField()),
                ("content", models.BinaryField()),
                (
                    "upload",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="matches",
                        to="matches.upload",
                    ),
                ),
            ],
            options={
                "ordering": ["index"],
            },
        ),
        migrations.AddConstraint(
            model_name="export",
            constraint=models.UniqueConstraint(
                condition=models.Q(("stage", "waiting")),
                fields=("notebook",),
                name="one_export_waits",
            ),
        ),
        migrations.AddConstraint(
            model_name="exportpart",
            constraint=models.UniqueConstraint(
                fields=("export", "index"), name="one_part_per_index"
            ),
        ),
        migrations.AddConstraint(
            model_name="uploadedmatch",
            constraint=models.UniqueConstraint(
                fields=("upload", "index"), name="one_match_per_index"
            ),
        ),
        migrations.AddConstraint(
            model_name="uploadedmatch",
            constraint=models.UniqueConstraint(
                fields=("upload", "digest"), name="a_repeat_is_held_once"
            ),
        ),
        migrations.RunPython(carry_uploads_over),
        migrations.RemoveField(
            model_name="upload",
            name="content",
        ),
        migrations.RemoveField(
            model_name="upload",
            name="staged_ids",
        ),
    ]
