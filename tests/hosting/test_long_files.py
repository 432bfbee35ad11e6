"""Large files on real servers, with real workers."""

import json
import os
import shutil
import sqlite3
import time
import zlib
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from urllib.parse import urlsplit
from uuid import uuid4

import pytest
from django.core.files.base import ContentFile
from django.test import Client
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from batak_site.benchmark.server import Server
from batak_site.body_size import LARGEST_BODY
from matches.imports.copies import MatchCopy
from matches.models import Access, Deal, Import, Match
from matches.records import read_file, record_as_json, write_notebook
from tests.core.helpers import notebook_of
from tests.notebook.helpers import lines_ending_at, preview, sheets, url

from .conftest import CHECKOUT

pytestmark = pytest.mark.slow

KEPT = Path(__file__).parent / "kept" / "1.0-full"
# Takes long enough to be interrupted twice.
COUNT = 100


def wait_for(condition):
    for _ in range(6000):
        if result := condition():
            return result
        time.sleep(0.01)
    pytest.fail("It never happened.")


def browser_of(client, server):
    browser = server.browser("en")
    browser.cookies = {name: cookie.value for name, cookie in client.cookies.items()}
    return browser


def test_an_import_outlasts_a_kill_and_a_stop_and_downloads_whole(new_server):
    client, records = Client(), sheets(COUNT, *lines_ending_at(1, 0, -1))
    address = preview(client, write_notebook(records)).request["PATH_INFO"]
    held = Access.objects.filter(notebook=notebook_of(client))

    with new_server() as server:
        browser = browser_of(client, server)
        confirm = browser.open(address).presses[0]
        assert "Saving the matches" in browser.open(address, confirm.fields).text
        wait_for(held.exists)
        server.process.kill()
    with new_server():
        before = held.count()
        wait_for(lambda: held.count() > before)
    assert Import.objects.get().status == Import.Status.SAVING

    with new_server() as server:
        browser = browser_of(client, server)
        wait_for(
            lambda: f"{COUNT} matches were added" in browser.open(address, confirm.fields).text
        )
        downloaded = read_file(browser.open(url("download")).text.encode())
        assert [(each.id, each.entries) for each in downloaded] == [
            (each.id, each.entries) for each in records
        ]

        body = encode_multipart(BOUNDARY, {"file": ContentFile(b" " * LARGEST_BODY, "large.json")})
        refusal = browser.transport(
            "POST", url("upload"), {"Content-Type": MULTIPART_CONTENT}, body
        )
        assert (refusal.status, "larger than 64 MB" in refusal.text) == (413, True)
    assert (Match.objects.count(), Deal.objects.count()) == (COUNT, COUNT * 15)


def test_an_upload_that_version_1_0_was_killed_in_can_be_confirmed_again(tmp_path):
    facts = json.loads((KEPT / "facts.json").read_text())
    source = json.loads((KEPT / "record.json").read_text("utf-8")) | {"id": "held"}
    (record,) = read_file(json.dumps(source).encode())
    copy, upload_id = MatchCopy.of(record), uuid4()
    content = json.dumps([(record_as_json(copy.sheet), copy.cards, copy.origin, copy.cut_short)])
    shutil.copy(KEPT / "batak.sqlite3", tmp_path)
    (tmp_path / "batak.sqlite3").chmod(0o600)

    def query(sql, *values):
        with closing(sqlite3.connect(tmp_path / "batak.sqlite3")) as database, database:
            return database.execute(sql, values).fetchall()

    # A staged match is one without an access row.
    staged, kept = (facts[key].split("/")[2].replace("-", "") for key in ("sheet", "table"))
    ((owner,),) = query("SELECT notebook_id FROM matches_access WHERE match_id = ?", staged)
    ((another,),) = query("SELECT max(id) FROM matches_notebook WHERE id != ?", owner)
    query("DELETE FROM matches_access WHERE match_id = ?", staged)
    for pk, notebook, hours in ((upload_id, owner, 0), (uuid4(), another, 2)):
        query(
            "INSERT INTO matches_upload"
            " (id, notebook_id, file_name, content, created_at, staged_ids)"
            " VALUES (?, ?, 'held.json', ?, ?, ?)",
            *(pk.hex, notebook, zlib.compress(content.encode())),
            f"{datetime.now(UTC) - timedelta(hours=hours):%F %T}",
            json.dumps([staged, kept]),
        )

    environment = {"BATAK_DATA_DIR": os.fspath(tmp_path), "DATABASE_URL": ""}
    with Server(environment=environment, folder=CHECKOUT) as server:
        assert query("SELECT id FROM matches_match WHERE id IN (?, ?)", staged, kept) == [(kept,)]
        assert query("SELECT id FROM matches_import") == [(upload_id.hex,)]
        browser, address = server.browser("en"), f"{url('upload')}{upload_id}/"
        browser.cookies = dict(facts["cookies"])
        wait_for(lambda: "New to the notebook" in browser.open(address).text)
        assert "1 match was added" in browser.submit(address).text
        summary = urlsplit(browser.location).path
        (saved,) = read_file(browser.open(f"{summary}record.json").text.encode())
        assert saved.entries == copy.record.entries
