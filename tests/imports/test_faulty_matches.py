"""One faulty match does not keep the rest of a notebook's file from being restored."""

import json

import pytest

from matches.imports import parsing, pipeline
from matches.models import Group, Import, Match
from tests.notebook.helpers import confirm, preview, send, when_done

from .test_groups_in_files import GROUP
from .test_unfit_values import notebook


def with_faults(count, *faulty):
    source = notebook(count)
    for index in faulty:
        source["matches"][index]["deals"][0]["tricks"] = [9, 4, 4]
    return source


@pytest.mark.parametrize("is_large", [False, True])
def test_the_preview_names_it_and_the_rest_is_saved(client, monkeypatch, is_large):
    if is_large:
        monkeypatch.setattr(parsing, "SMALL_FILE_BYTES", 0)
    source = with_faults(4, 1) | {"groups": [GROUP | {"matches": ["1"]}]}
    source["matches"][3] = 7
    previewed = preview(client, json.dumps(source).encode())
    assert previewed.context["left_out"] == [
        "Match 2, entry 1: A deal has 16 tricks, and these add up to 17. (Ayşe, Mehmet, Işıl)",
        "Match 4: This is not a match record: a record is a JSON object.",
    ]
    assert "2 matches could not be read" in previewed.text
    when_done(client, confirm(client, previewed))
    assert sorted(Match.objects.values_list("origin", flat=True)) == ["id:0", "id:2"]
    assert Group.objects.get().matches.count() == 1

    when_done(client, confirm(client, preview(client, json.dumps(notebook(4)).encode())))
    assert Match.objects.count() == 4


def test_each_fault_is_counted_once_however_often_the_work_stops(client, monkeypatch, one_step):
    monkeypatch.setattr(parsing, "SMALL_FILE_BYTES", 0)
    monkeypatch.setattr(pipeline, "_ITEMS_AT_ONCE", 7)
    sent = send(client, json.dumps(with_faults(25, *range(2, 25))).encode())
    while Import.objects.get().is_due:
        one_step()
    page = client.get(sent.request["PATH_INFO"])
    assert (len(page.context["left_out"]), page.context["more_left_out"]) == (20, 3)
    assert "New to the notebook (2)" in page.text


def test_a_small_file_with_nothing_to_save_is_refused(client):
    assert send(client, json.dumps(with_faults(2, 0, 1)).encode()).status_code == 422
    assert not Import.objects.exists()
