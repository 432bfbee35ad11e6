"""Uploads that are left to a worker."""

import io
from dataclasses import replace
from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from xlsxwriter import Workbook

from batak_site.body_size import LARGEST_BODY
from matches.imports import forms, parsing, pipeline
from matches.imports.pipeline import IMPORTS, clear_old_imports
from matches.models import Deal, Import, ImportItem, Match
from matches.records import write_notebook
from tests.core.helpers import let_workers_finish, let_workers_give_up, make_sheet, notebook_of
from tests.notebook.helpers import (
    confirm,
    matches_of,
    preview,
    send,
    sheets,
    upload,
    url,
    when_done,
)

RECORDS = sheets(pipeline.FEW_TO_SAVE + 2, "spades 9 4 3")
LARGE = write_notebook(RECORDS).ljust(parsing.SMALL_FILE_BYTES + 1)


@pytest.fixture(autouse=True)
def _small_pieces(monkeypatch):
    monkeypatch.setattr(pipeline, "_BYTES_AT_ONCE", 10_000)
    monkeypatch.setattr(pipeline, "_ITEMS_AT_ONCE", 2)


def streamed(client, address):
    return client.get(address, headers={"Accept": "text/event-stream"})


def test_a_small_file_needs_no_worker(client):
    confirm(client, send(client, write_notebook(RECORDS[:2])))
    assert len(matches_of(client)) == 2


def test_no_request_reads_or_saves_a_large_file(client):
    sent = send(client, LARGE)
    assert "Reading the file" in sent.text
    assert not ImportItem.objects.filter(kind="match").exists()
    saving = confirm(client, when_done(client, sent))
    assert "Saving the matches" in saving.text
    assert not Match.objects.exists()
    assert f"{len(RECORDS)} matches were added." in when_done(client, saving).text


def test_nor_compares_with_a_large_notebook(client, monkeypatch):
    monkeypatch.setattr(pipeline, "SMALL_NOTEBOOK_MATCHES", 0)
    make_sheet(client)
    assert "Comparing it with the notebook" in send(client, write_notebook(RECORDS[:1])).text


@pytest.mark.parametrize("records", [RECORDS, sheets(1, *["pas"] * 100)], ids=["many", "long"])
def test_nor_saves_much_from_a_small_file(client, records):
    assert "Saving the matches" in confirm(client, send(client, write_notebook(records))).text


def test_an_open_page_is_told_the_progress_and_then_to_go_on(client, other, one_step):
    address = send(client, LARGE, "eski.json").request["PATH_INFO"]
    one_step()
    update = streamed(client, address)
    assert 'value="33"' in update.text
    assert "data-go" not in update.text
    assert Import.objects.get().topic in update.topics
    assert all(text in client.get(url("upload")).text for text in (address, "eski.json"))
    let_workers_finish()
    assert f'data-go="{address}"' in streamed(client, address).text
    assert f'data-go="{address}"' in client.get(address, headers={"HX-Request": "true"}).text
    assert streamed(other, address).status_code == 404


def test_every_step_resumes_where_a_worker_left_it(client, one_step, monkeypatch):
    monkeypatch.setattr(pipeline, "_ITEMS_AT_ONCE", 1)
    sent = send(client, LARGE)
    while IMPORTS.due():
        one_step()
    confirm(client, when_done(client, sent))
    for saved in range(1, len(RECORDS) + 1):
        one_step()
        origins = sorted(match.origin for match in matches_of(client))
        assert origins == [f"id:{record.id}" for record in RECORDS[:saved]]


def test_notebooks_take_turns(client, other, one_step):
    send(client, LARGE)
    send(other, LARGE)
    one_step()
    one_step()
    assert [each.done for each in Import.objects.all()] == [2, 2]


def test_a_job_gives_way_only_to_another(client, other, monkeypatch):
    monkeypatch.setattr(pipeline, "_TIME_SLICE", 0)
    send(client, LARGE)
    pipeline.run_import(Import.objects.get())
    assert Import.objects.get().status == Import.Status.PREVIEW
    for browser in (client, other):
        send(browser, LARGE)
    pipeline.run_import(Import.objects.get(notebook=notebook_of(client)))
    assert len(IMPORTS.due()) == 2


def test_a_workers_refusal_is_in_the_readers_language(client):
    refused = preview(client, LARGE.replace(b"[9, 4, 3]", b"[9, 4, 4]"))
    assert "Match 1, entry 1" in refused.text
    turkish = client.get(refused.request["PATH_INFO"], headers={"Accept-Language": "tr"})
    assert turkish.context["refusal"] not in ("", None, refused.context["refusal"])


def test_a_match_is_saved_whole_or_not_at_all_and_a_lasting_fault_is_told(client, monkeypatch):
    saving = confirm(client, preview(client, LARGE))
    with monkeypatch.context() as patch:
        patch.setattr(ImportItem.objects, "bulk_create", lambda *_, **__: 1 / 0)
        let_workers_give_up(ZeroDivisionError)
    assert not Match.objects.exists()
    assert not Deal.objects.exists()
    assert "could not be finished" in when_done(client, saving).text
    upload(client, LARGE)
    assert len(matches_of(client)) == len(RECORDS)


def test_saving_is_not_cut_short_by_another_file_a_late_cancel_or_the_clock(client):
    previewed = preview(client, LARGE)
    confirm(client, previewed)
    assert "is still being saved" in send(client, LARGE).text
    confirm(client, previewed, cancel="")
    Import.objects.update(updated_at=timezone.now() - timedelta(days=9))
    clear_old_imports()
    let_workers_finish()
    assert len(matches_of(client)) == len(RECORDS)


def test_a_worker_lets_go_of_a_cancelled_upload(client):
    address = send(client, LARGE).request["PATH_INFO"]
    as_the_worker_saw_it = Import.objects.get()
    client.post(address, {"cancel": ""})
    pipeline.run_import(as_the_worker_saw_it)
    assert Import.objects.get().notebook is None
    assert not ImportItem.objects.filter(kind="match").exists()


def test_the_chore_clears_what_is_over_and_nothing_else(client, other):
    late = Client()
    expired = preview(late, LARGE)
    Import.objects.update(updated_at=timezone.now() - timedelta(hours=2))
    assert "That preview is closed" in confirm(late, expired).text
    preview(client, LARGE)
    previewed = preview(client, LARGE)
    unread = send(other, LARGE)
    clear_old_imports()
    assert {each.notebook for each in Import.objects.all()} == set(
        map(notebook_of, (client, other))
    )
    assert {item.job.notebook for item in ImportItem.objects.filter(kind="input")} == {
        notebook_of(other)
    }
    for browser, page in ((client, previewed), (other, when_done(other, unread))):
        when_done(browser, confirm(browser, page))
        assert len(matches_of(browser)) == len(RECORDS)


def test_no_statement_stores_or_clears_more_than_a_piece(client):
    client.post(send(client, LARGE).request["PATH_INFO"], {"cancel": ""})
    assert ImportItem.objects.count() == 4
    with CaptureQueriesContext(connection) as queries:
        clear_old_imports()
    deletes = 'DELETE FROM "matches_importitem" WHERE "matches_importitem"."id"'
    assert sum(query["sql"].startswith(deletes) for query in queries) == 4


def test_a_preview_shows_the_first_of_many(client):
    many = [replace(RECORDS[0], id=str(number)) for number in range(23)]
    assert "and 3 more" in preview(client, write_notebook(many)).text


def test_a_file_just_over_the_limit_is_refused(client, monkeypatch):
    monkeypatch.setattr(forms, "MAX_FILE_BYTES", len(LARGE) - 1)
    assert "The file is larger than" in send(client, LARGE).text
    assert not Import.objects.exists()


@pytest.mark.parametrize(
    ("page", "language", "said"),
    [("upload", "en", "larger than 64 MB"), ("upload", "tr", "64 MB"), ("list", "en", "64 MB")],
)
def test_an_oversized_body_is_refused_by_its_length_alone(page, language, said):
    body = io.BytesIO(b"the start of a very long body")
    response = Client(enforce_csrf_checks=True).post(
        url(page),
        headers={"Accept-Language": language},
        CONTENT_LENGTH=str(LARGEST_BODY + 1),
        **{"wsgi.input": body},
    )
    assert response.status_code == 413
    assert body.read() == b""
    if page == "upload":
        assert said in response.context["form"].errors["file"][0]
    assert said in response.text
    assert f'lang="{language}"' in response.text


@pytest.mark.parametrize("shape", ["one far cell", "many cells"])
def test_a_small_workbook_that_is_costly_to_parse_is_left_to_the_worker(client, monkeypatch, shape):
    file = io.BytesIO()
    with Workbook(file) as book:
        tab, notes = book.add_worksheet(), book.add_worksheet()
        tab.write_row(0, 0, ["deal", "announcer", "announcement", "Ayşe", "Mehmet", "Işıl"])
        tab.write_row(1, 0, [1, "Ayşe", "spades", 9, 4, 3])
        for row in [299] if shape == "one far cell" else range(100):
            notes.write_row(row, 0, ["a note that is repeated"] * 40)
    assert len(file.getvalue()) < parsing.SMALL_FILE_BYTES
    with monkeypatch.context() as patch:
        patch.setattr(parsing, "read_sheets", lambda *_: pytest.fail("The request parsed it."))
        sent = send(client, file.getvalue())
    assert "Reading the file" in sent.text
    assert "New to the notebook" in when_done(client, sent).text
