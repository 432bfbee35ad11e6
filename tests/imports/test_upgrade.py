"""Uploads, merges and spare copies that version 1.1 left open."""

import json
import zlib
from uuid import uuid4

import pytest

from matches.imports.pipeline import clear_old_imports
from matches.models import Import
from matches.records import write_notebook
from tests.core.helpers import let_workers_finish
from tests.games import NAMES
from tests.hosting.old_schema import LAST_OF_1_1, old_schema
from tests.notebook.helpers import confirm, matches_of, sheets, url, when_done
from tests.sharing.test_upgrade import browser_with

from .test_counted_once import choose
from .test_groups_in_files import GROUP, groups_of

STAGES = ("reading", "planning", "preview", "saving", "refused", "closed")


def content(record_id):
    sheet = {"format": "batak-record/1", "id": record_id, "players": NAMES, "first_announcer": 0}
    sheet |= {"rules": {}, "deals": [{"announcement": "spades", "tricks": [9, 4, 3]}]}
    return zlib.compress(json.dumps([sheet, [["", ""]], f"id:{record_id}", False]).encode())


def store_as_in_1_1(old):
    def create(model, **fields):
        return old.get_model("matches", model).objects.create(**fields)

    def sheet(notebook, record_id):
        match = create(
            "Match", id=uuid4(), kind="sheet", first_announcer=0, origin=f"id:{record_id}"
        )
        for index, name in enumerate(NAMES):
            match.seats.create(index=index, name=name)
        match.accesses.create(notebook=notebook, role="keep", is_host=True)
        return match

    uploads = {s: create("Upload", notebook=create("Notebook"), stage=s, total=2) for s in STAGES}
    file = write_notebook(sheets(2, "spades 9 4 3"))
    for piece in (file[:100], file[100:]):
        uploads["reading"].chunks.create(data=piece)
    glance = {"totals_by_name": [[name, 0] for name in NAMES], "deals_played": 1, "entries": 1}
    for stage in ("planning", "preview", "saving", "closed"):
        for index in (0, 1):
            uploads[stage].matches.create(
                index=index,
                digest=index,
                record_id=index,
                group="" if stage == "planning" else "new",
                becomes_sheet=False,
                cut_short=False,
                glance=glance | {"started_at": None},
                content=content(str(index)),
            )
    saving = uploads["saving"]
    saving.matches.filter(index=0).update(outcome="added", saved_as=sheet(saving.notebook, 0).pk)
    saving.done, saving.choices = 1, {"new": "add", "same": "keep"}
    saving.save()
    create("UploadedCompany", upload=saving, data=json.dumps({"groups": [GROUP]}).encode())
    uploads["refused"].refusal = {"en": "The file is empty."}
    uploads["refused"].save()

    merged = create("Notebook")
    merged.spare_copies.create(twin=sheet(merged, "ours"), content=content("ours"))

    merging = []
    for stage in ("moving", "renaming", "weeding"):
        source, target = create("Notebook"), create("Notebook")
        merge = create("Merge", source=source, target=target, stage=stage)
        ours, theirs = (
            sheet(target, "twice"),
            sheet(source if stage == "moving" else target, "twice"),
        )
        if stage == "renaming":
            merge.arrivals.add(theirs)
        if stage == "weeding":
            merge.done, merge.doubles = 1, [[str(theirs.pk), str(ours.pk)]]
            merge.save()
        merging.append(target.pk)
    by_stage = {stage: (each.notebook_id, each.pk) for stage, each in uploads.items()}
    return by_stage, merged.pk, merging


@pytest.mark.slow
def test_they_go_on_after_the_upgrade(transactional_db):
    with old_schema(LAST_OF_1_1) as old:
        uploads, merged, merging = store_as_in_1_1(old)
    clear_old_imports()
    let_workers_finish()

    assert [len(matches_of(browser_with(notebook_id))) for notebook_id in merging] == [1, 1, 1]
    assert not Import.objects.filter(pk=uploads.pop("closed")[1]).exists()
    for stage, (notebook_id, upload_id) in uploads.items():
        client = browser_with(notebook_id)
        page = client.get(f"{url('upload')}{upload_id}/")
        if stage == "refused":
            assert "The file is empty." in page.text
            continue
        if stage == "saving":
            assert groups_of(client)[0].evenings.get().matches.get().origin == "id:0"
        else:
            page = when_done(client, confirm(client, page))
        assert "2 matches were added." in page.text
        assert sorted(match.origin for match in matches_of(client)) == ["id:0", "id:1"]

    client = browser_with(merged)
    assert "Copies that differ (1)" in client.get(url("list")).text
    choose(client, client.get(url("conflicts")), "replace")
    assert [match.deals_played for match in matches_of(client)] == [1]
