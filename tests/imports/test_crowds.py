"""Many matches that share an id, or their players."""

from dataclasses import replace

import pytest

from matches.imports import matching
from matches.imports.copies import MatchCopy
from matches.imports.matching import Category, Outline
from matches.records import write_notebook, write_sheet
from tests.notebook.helpers import preview, sheets, upload
from tests.records.counting import growth


@pytest.mark.parametrize("record_id", ["one", None])
def test_pairing_is_linear_in_copies_that_are_all_alike(record_id, monkeypatch):
    monkeypatch.setattr(matching, "MOST_PER_BUCKET", 3)
    (record,) = sheets(1, "spades 9 4 3")
    outline = Outline.of(MatchCopy.of(replace(record, id=record_id)), str)

    def pairing(count):
        crowd = dict.fromkeys(range(count), outline)
        assert len(matching.pair_up(crowd, crowd)) == count
        return lambda: matching.pair_up(crowd, crowd)

    assert growth(pairing, 10) < 4.2


@pytest.mark.parametrize(
    ("deals", "group"), [(4, Category.SHORTER), (5, Category.SAME), (6, Category.DIFFERENT)]
)
def test_a_sheet_without_an_id_finds_its_match_among_many_of_the_same_players(
    client, deals, group, monkeypatch
):
    monkeypatch.setattr(matching, "MOST_PER_BUCKET", 3)
    lines = ["spades 9 4 3", "clubs 4 8 4", "hearts 5 3 8", "hearts 8 5 3"]
    lines += ["spades 3 8 5", "clubs 5 3 8"]
    (ours,) = sheets(1, *lines[:5])
    others = sheets(4, lines[0], "hearts 3 8 5")
    upload(client, write_notebook([replace(ours, id="ours"), *others]))
    page = preview(client, write_sheet(sheets(1, *lines[:deals])[0]))
    assert [each.category for each in page.context["job"].matches.all()] == [group]
