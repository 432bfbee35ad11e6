"""The notebook's file is streamed."""

import gzip
import json

import pytest

from matches.notebook import exports
from matches.records import RecordError, read_file, write_notebook
from tests.core.helpers import make_sheet

from .helpers import matches_of, sheets, upload, url


@pytest.fixture(autouse=True)
def _three_matches_in_three_pieces(client, monkeypatch):
    upload(client, write_notebook(sheets(3, "spades 9 4 3")))
    monkeypatch.setattr(exports, "MATCHES_PER_PIECE", 1)


def test_the_file_is_the_same_with_gzip_and_in_pieces_of_any_size(client, monkeypatch):
    assert url("download") in client.get(url("devices")).text
    packed = client.get(url("download"), headers={"Accept-Encoding": "gzip, br"})
    assert packed["Content-Encoding"] == "gzip"
    assert "attachment" in packed["Content-Disposition"]
    in_pieces = gzip.decompress(packed.getvalue())
    monkeypatch.setattr(exports, "MATCHES_PER_PIECE", 3)
    assert in_pieces == client.get(url("download")).getvalue()
    assert len(read_file(in_pieces)) == 3


def test_each_piece_is_loaded_only_when_it_is_wanted(client, django_assert_max_num_queries):
    pieces = iter(client.get(url("download")))
    next(pieces)
    with django_assert_max_num_queries(4):
        assert len(json.loads(next(pieces))["deals"]) == 1


@pytest.mark.parametrize("gone", [0, 1, 2])
def test_a_match_that_is_deleted_or_added_meanwhile_leaves_a_sound_file(client, gone):
    pieces = iter(client.get(url("download")))
    head = next(pieces)
    client.post(url("delete", matches_of(client)[gone]))
    make_sheet(client)
    assert len(read_file(head + b"".join(pieces))) == 2


@pytest.mark.parametrize("failing", ["load_copies", "metadata.of_notebook"])
def test_a_failure_midway_never_looks_like_a_whole_file(client, monkeypatch, failing):
    pieces = iter(client.get(url("download")))
    arrived = [next(pieces), next(pieces)]
    monkeypatch.setattr(f"matches.notebook.exports.{failing}", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        arrived.extend(pieces)
    with pytest.raises(RecordError, match="cut-off"):
        read_file(b"".join(arrived))
